"""The report: a manager's page, the validation, and the method."""

import re
from dataclasses import fields, is_dataclass, replace
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from number_results import dollar_frame
from reports import MARKUP, Page, loan_frame, loan_run, price_run
from sklearn.metrics import roc_auc_score

from engine import study
from engine.base.settings import Discretiser, MethodName, Policy, ReduceSettings, TrainSettings
from engine.inference.labelled_file import LabelledFile
from engine.inference.scoring import score_table
from engine.report import settings
from engine.report.blocks import Note, Section
from engine.report.options import ReportOptions
from engine.report.page import render_page, report_html
from engine.report.run import Run
from engine.summaries import verdict
from engine.tables.table import Source
from engine.training.model import DecisionRule

SHAPES = {"text", "polygon", "polyline", "circle", "rect"}


@cache
def loan_report():
    return report_html(loan_run(), None, ReportOptions(MARKUP, "<i>Risk"))


@cache
def price_report():
    return report_html(price_run())


def saved_report(run, frame, **options):
    file = LabelledFile.of(score_table(run.result.model, Source("new", frame=frame)))
    return report_html(None, file, ReportOptions(**options))


def test_the_manager_comes_first_then_the_validation_and_the_method():
    texts = Page(loan_report()).texts
    order = (
        "The question", "How good the answer is", "The decision, and what it is worth",
        "The main drivers", "The risks", "Validation", "Scores", "Gains", "Ranking and calibration",
        "Stability", "Weak segments", "By “colour”", "Sign-off", "Method", "The model itself",
        "Which columns matter", "The data, and what was set aside", "The models compared",
    )  # fmt: skip
    places = [texts.index(part) for part in order]
    assert places == sorted(places)
    assert verdict.headline(loan_run().result) in "".join(texts)
    assert re.search(r"lightgbm \d", texts[-1])


def test_it_loads_nothing_and_keeps_text_as_text():
    page = Page(loan_report())
    assert page.texts[0] == MARKUP
    assert ["Prepared by", "<i>Risk"] in page.rows
    assert not page.tags & {"script", "b", "i", "link"}
    assert len(page.charts) >= 8
    for chart in page.charts:
        assert {each.tag.rpartition("}")[2] for each in ElementTree.fromstring(chart)} <= SHAPES


def test_the_first_page_is_of_the_final_test_and_the_folds_stand_beside_it():
    result, first = loan_run().result, Page.first(loan_report())
    positive, test = result.targets.positive, result.final_test
    chances, is_yes = test.predictions[:, positive], test.targets.truth == positive
    auc = roc_auc_score(is_yes, chances)
    on_folds = roc_auc_score(result.targets.truth == positive, result.oof_predictions[:, positive])
    rows = Page(loan_report()).rows
    assert ["Measure", "Final test", "95% interval", "Cross-validation", "95% interval"] in rows
    assert next(r[1::2] for r in rows if r[0] == "AUC") == [f"{auc:.3f}", f"{on_folds:.3f}"]

    top = is_yes[np.argsort(-chances)]
    assert "a final test that training never saw: 150 rows" in first.text
    assert f"{top[:15].mean():.0%} are “<b>yes”, against {top.mean():.0%}" in first.text
    assert f"{top[:30].sum() / top.sum():.0%}\nof the “<b>yes” rows are in the top" in first.text
    called = chances > 0.4
    cost = 5 * (is_yes & ~called).sum() + (called & ~is_yes).sum()
    saving = 1000 * (min(5 * is_yes.sum(), (~is_yes).sum()) - cost) / 150
    assert f"The model saves about {saving:,.0f} per 1,000 rows" in first.texts
    assert "A contact costs 10" in first.text
    assert "send the rest to a person" in first.text


def test_the_prose_names_no_flag_or_variable():
    for html in (loan_report(), price_report()):
        prose = "\n".join(Page(html).texts[:-1])
        assert not re.findall(r"--\w+|\w+_\w+|[a-z]\.[a-z]+|None|(?:True|False)\n|\bnan\b", prose)
    text = "Aim for AUC (--metric auc)."
    blocks = [text, Note(text, "small"), Note(text, "caution"), [text]]
    assert Page(render_page("", "", [Section("", blocks)], [])).texts[1:] == ["Aim for AUC."] * 4


def test_every_setting_has_words():
    def names(owner):
        for name, value in ((each.name, getattr(owner, each.name)) for each in fields(owner)):
            yield from names(value) if is_dataclass(value) else [name]

    assert set(names(TrainSettings())) <= {*settings._MAIN, *settings._OTHERS}
    reduce = ReduceSettings(Discretiser.WIDTH, cuts={"age": (30.0, 50.5)}, pinned=("a", "b"))
    assert settings.settings_table(TrainSettings(published=True, reduce=reduce)).texts[5:] == [
        ["As published", "yes"],
        ["How numbers are cut into ranges", "equal width"],
        ["Cuts set by hand", "“age”: 30, 50.5"],
        ["Columns always kept", "“a”, “b”"],
    ]


def test_a_report_on_a_number_shows_single_rows_only_if_asked():
    run = price_run()
    plain = Page(price_report())
    full = Page(saved_report(run, dollar_frame(), with_rows=True))
    predicted = score_table(run.result.model, Source("new", frame=dollar_frame())).predicted
    actual = dollar_frame().y.str.replace(r"\D", "", regex=True).astype(float)
    row = dollar_frame().iloc[np.abs(predicted - actual).argmax()]

    def most_dots(page):
        return max(chart.count("<circle") for chart in page.charts)

    assert "typically off by $" in Page.first(price_report()).text
    assert "No rows were set aside for a final test" in plain.text
    for cell in (row.y, str(row.a)):
        assert cell in full.texts
        assert cell not in plain.texts
    assert most_dots(plain) < 30 < 300 <= most_dots(full)


@pytest.mark.parametrize("n_rows", [1, 10])
def test_a_few_rows_of_a_number_are_not_shown_as_tenths(n_rows):
    page = Page(saved_report(price_run(), dollar_frame().head(n_rows), by=("a",)))
    assert page.text.count("too few rows to show") >= 2
    assert not any(row[0] == "Tenth" for row in page.rows)


def test_a_saved_model_on_a_shifted_file_shows_the_shift_and_no_rare_value():
    frame = loan_frame(400, seed=1).astype({"b": object})
    frame[MARKUP] += 1.5
    frame.loc[:1, "y"], frame.loc[2:3, "colour"], frame.loc[4, "b"] = "zq1", "zq2", "zq3"
    html = saved_report(loan_run(), frame, by=("colour", "y"))
    page = Page(html)
    assert "Measured on 398 rows of “new”" in Page.first(html).text
    assert "<script>" in Page.first(html).text.partition("The risks")[2].partition("Make sure")[0]
    assert any(row[0] == MARKUP and row[-1] == "Large shift" for row in page.rows)
    assert "a label that the model does not know: “…”" in page.text
    assert "zq" not in page.text + "".join(page.charts)
    assert "The models compared" not in page.texts


def test_the_first_page_says_when_its_figures_mean_little():
    frame = loan_frame(300, seed=2)
    shuffled = frame.assign(y=np.random.default_rng(0).permutation(frame.y))
    for rows, warning in (
        (shuffled, "not clearly better than guessing"),
        (frame[frame.y == "no"], "all of one class"),
        (loan_frame(), "which flatters it here"),
    ):
        assert warning in Page.first(saved_report(loan_run(), rows)).text
        assert warning not in Page.first(loan_report()).text


def test_a_model_that_never_names_the_rare_class_is_for_ranking():
    frame = loan_frame(400, seed=4)
    frame = frame[(frame.y == "no") | (frame.index < 60)]
    rule = DecisionRule(
        Policy(), np.where(np.array(loan_run().result.model.classes) == "no", 1, 1e-9)
    )
    model = replace(loan_run().result.model, decision_rule=rule, profit_plan=None)
    file = LabelledFile.of(score_table(model, Source("new", frame=frame)))
    text = Page.first(report_html(None, file)).text
    assert "seldom calls a row “<b>yes”" in text
    assert "puts no worth on it" in text


def test_a_model_without_profiles_gets_a_report():
    model = replace(loan_run().result.model, profiles=(), score_profile=None, background=None)
    file = LabelledFile.of(score_table(model, Source("new", frame=loan_frame(100, seed=3))))
    assert "from an earlier Discern" in Page.first(report_html(None, file)).text


def test_a_scorecard_is_printed_whole_of_a_run_and_of_a_saved_model():
    problem = problem_of(loan_frame(600))
    run = Run(problem, study.train(problem, TrainSettings(MethodName.SCORECARD, seconds=1)))
    columns = run.result.model.predictor.characteristics
    points = [str(each) for column in columns for each in column.points[:, 0]]
    for html in (report_html(run), saved_report(run, loan_frame(200, 1))):
        rows = Page(html).rows
        start = 1 + next(at for at, row in enumerate(rows) if "WoE" in row)
        assert len(points) > 4
        assert all(each in row for each, row in zip(points, rows[start:], strict=False))


def test_a_drivers_values_have_their_units():
    frame = mixed_frame()
    problem = problem_of(frame.assign(a=[f"{50 + 10 * a:.1f}%" for a in frame.a]))
    run = Run(problem, study.train(problem, TrainSettings(MethodName.SCORECARD, seconds=1)))
    (span,) = (row[2] for row in Page.first(report_html(run)).rows if row[:1] == ["a"])
    assert len(re.findall(r" at [\d.]+%", span)) == 2
