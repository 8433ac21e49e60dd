"""From a run to a decision: the verdict, the delivered model, explanations, replay, the report."""

import base64
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import ColumnChoice, MethodName, Policy, TrainSettings
from engine.inference.explanation import Case, column_effects
from engine.inference.scoring import score_table
from engine.report.page import report_html
from engine.summaries import verdict
from engine.tables.table import Source
from engine.training import delivery

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


@pytest.fixture(scope="module")
def run():
    """An automatic run with time for every method."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.training.run.GUEST_SHARE", 0.2)
        problem = problem_of(mixed_frame(800))
        return problem, study.train(problem, TrainSettings(seconds=6, columns=ColumnChoice.ALL))


def test_an_automatic_run_compares_every_method_on_the_same_rows(run):
    _, result = run
    names = [row.name for row in result.comparison]
    assert {"Rules", "Corrected network", "Evolution", "Linear model"} < set(names)
    assert (names[0], names[-1], result.skipped) == ("Ensemble", "Always the largest class", ())
    assert {contender.held_out.shape for contender in result.contenders} == {(800, 2)}
    assert "simpler and practically tied" in verdict.advice(result) or not verdict.simpler_tie(
        result
    )


def test_each_kept_model_can_be_delivered_and_its_score_holds(run):
    problem, result = run
    new = mixed_frame(4000, seed=1)
    for contender in result.contenders:
        chosen = delivery.choose(problem, result, contender.name)
        assert chosen.scores.score == chosen.standing.score
        found = score(chosen.model, new[[*chosen.model.columns_used, "y"]]).tally.accuracy
        assert found == pytest.approx(chosen.scores.accuracy, abs=0.04)
    with pytest.raises(InputError, match="no model called"):
        delivery.choose(problem, result, "Oracle")


def test_the_threshold_and_the_band_travel_with_the_model(run):
    result = delivery.decide_by(run[1], Policy(threshold=0.1, decided=0.7))
    scored = score(result.model, mixed_frame(3000, seed=1))
    np.testing.assert_array_equal(scored.predicted, scored.probabilities[:, 1] > 0.1)
    assert np.mean(["too unsure" in reason for reason in scored.review]) == pytest.approx(
        0.3, abs=0.06
    )
    assert scored.tally.accuracy == pytest.approx(result.model.accuracy, abs=0.035)
    with pytest.raises(InputError, match="two classes"):
        study.train(problem_of(mixed_frame(), "colour"), BRIEF, policy=Policy(cheapest=True))


def test_the_verdict_on_noise_and_on_a_model_that_only_names_the_large_class():
    result = study.train(problem_of(noise_frame(300, 4)), BRIEF)
    assert verdict.headline(result).startswith("Nothing beats guessing")
    assert verdict.advice(result).startswith("Do not rely")
    frame = noise_frame(4000, 2)
    frame["y"] = np.random.default_rng(1).random(4000) < 0.04 * np.exp(0.6 * frame.x0)
    result = study.train(problem_of(frame), BRIEF)
    assert result.scores.accuracy > 0.94
    assert verdict.headline(result) == "Ensemble nearly always says “false”"
    costly = delivery.decide_by(result, Policy(miss_cost=20, cheapest=True))
    assert verdict.headline(costly).startswith("Ensemble finds")


def test_a_linear_table_is_told_that_the_linear_model_will_do():
    frame = noise_frame(4000, 3)
    frame["y"] = frame.x0 - frame.x1 + np.random.default_rng(1).logistic(size=4000) > 0
    result = study.train(problem_of(frame), TrainSettings(seconds=1.5))
    assert "Linear model is simpler and practically tied" in verdict.advice(result)


def test_importance_and_effects_follow_how_the_table_was_made(run):
    problem, result = run
    effects = {effect.column: effect for effect in column_effects(result.model, problem.table)}
    assert (next(iter(effects)), list(effects)[-1]) == ("a", "noise")
    assert effects["noise"].importance < effects["a"].importance / 10
    assert (np.diff(effects["a"].probabilities[:, 1]) > -0.005).all()
    assert effects["b"].captions[-1] == "(missing)"
    assert effects["colour"].captions[effects["colour"].probabilities[:, 1].argmax()] == "red"


def test_what_if_equals_scoring_the_changed_row_and_reasons_name_the_cause(run):
    model = run[1].model
    frame = pd.DataFrame(
        {"a": [0.1, 2.0], "b": [None, 0.1], "noise": 0.0, "colour": ["blue", "green"]}
    )
    scored = score(model, frame)
    case = Case.of(model, scored.inputs, 0)
    assert case.values == {"a": "0.1", "b": "", "noise": "0", "colour": "blue"}
    for changes in ({}, {"a": "1,5", "b": "-2"}, {"colour": " RED "}, {"colour": "pink", "a": ""}):
        typed = pd.DataFrame([case.values | changes])
        expected, found = score(model, typed), case.changed(changes).decide()
        np.testing.assert_allclose(found.probabilities, expected.probabilities, atol=1e-6)
        assert found.review.tolist() == expected.review.tolist()
    first = Case.of(model, scored.inputs, 1).reasons()[0]
    assert (first.column, first.value, first.push > 0) == ("a", "2", True)


def test_dates_and_text_are_explained_in_the_users_own_columns():
    random = np.random.default_rng(0)
    late = random.random(600) < 0.4
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(900, size=600), "D")
    notes = [
        f"parcel {n} came {'late' if is_late else 'early'} again" for n, is_late in enumerate(late)
    ]
    frame = pd.DataFrame({"sent": days, "note": notes, "y": late ^ (random.random(600) < 0.1)})
    problem = problem_of(frame)
    model = study.train(problem, replace(BRIEF, columns=ColumnChoice.ALL)).model
    note, sent = column_effects(model, problem.table)
    assert (note.column, "“late”" in note.captions, sent.captions[0][:4]) == ("note", True, "2020")
    case = Case.of(model, score(model, frame).inputs, int(late.argmax()))
    assert case.changed(case.values).matrix.tolist() == case.matrix.tolist()
    assert case.changed({"note": "it came early"}).decide().predicted[0] == 0


def test_drift_and_a_score_that_is_not_as_expected_are_said(run):
    model, new = run[1].model, mixed_frame(1000, seed=3)
    assert score(model, new).tally.cautions == []
    moved = score(model, new.assign(a=new.a + 1.5, colour=new.colour.replace("red", "pink"))).tally
    assert {drift.column for drift in moved.drift} == {"a", "colour"}
    assert "clearly worse" in moved.cautions[1]


def test_an_automatic_run_replays_exactly_with_the_users_choices(run):
    problem, result = run
    again = study.replay(problem, result, cores=1)
    assert delivery.are_identical(again, result)
    new = mixed_frame(seed=5)
    np.testing.assert_array_equal(
        score(again.model, new).probabilities, score(result.model, new).probabilities
    )


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("method", list(MethodName)[1:])
def test_every_method_replays_exactly(method, published):
    problem = problem_of(mixed_frame(250))
    result = study.train(
        problem, TrainSettings(method, 0.6, published=published), policy=Policy(0.3)
    )
    if result.evolved:
        result = delivery.pick(problem, result, len(result.evolved.options) - 1)
    again = study.replay(problem, result, cores=1)
    assert delivery.are_identical(again, result)
    first, second = (score(each.model, mixed_frame(seed=5)) for each in (result, again))
    np.testing.assert_array_equal(first.probabilities, second.probabilities)
    np.testing.assert_array_equal(first.predicted, second.predicted)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_leads_with_the_verdict_loads_nothing_and_keeps_text_as_text():
    markup = '<script>x</script>"\x01&'
    frame = mixed_frame().rename(columns={"a": markup}).replace({"yes": "<b>yes", "red": "</text>"})
    problem = problem_of(frame.assign(key=range(300)))
    result = study.train(problem, replace(BRIEF, seed=41), policy=Policy(0.4, decided=0.8))
    page = Page(report_html(problem, result))
    order = (
        verdict.headline(result),
        "Set aside “key”",
        "How hard",
        "Which columns",
        "compared",
        "seed41",
    )
    places = [page.text.index(part) for part in order]
    assert places == sorted(places)
    assert markup in page.text
    assert re.search(r"lightgbm \d", page.text)
    assert not page.tags & {"script", "b", "link"}
    assert len(page.addresses) >= 8
    for address in page.addresses:
        chart = ElementTree.fromstring(
            base64.b64decode(address.removeprefix("data:image/svg+xml;base64,"))
        )
        assert {each.tag.rpartition("}")[2] for each in chart} <= {"text", "polyline", "circle"}
