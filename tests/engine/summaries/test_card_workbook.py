"""Someone with the workbook alone, and a pencil, gets the model's own score."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest
from readable_tables import JOBS, awkward_frame, awkward_problem, encoded, outputs_for, value_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import HandBins, MethodName, ScorecardSettings, TrainSettings
from engine.cli.card_facts import card_facts
from engine.evaluation.comparison import Rank
from engine.summaries.advice import advice
from engine.summaries.card_workbook import save_card
from engine.summaries.readable import card_of, model_itself, model_named

# So that the card has a date's part, a word, a long cut and a group whose caption is shortened.
EDITS = (
    HandBins("y", "joined", "weekday", (2, 5)),
    HandBins("y", "note", "late", (1,)),
    HandBins("y", "pressure", cuts=(101_297.35, 101_302.1)),
    HandBins("y", "job", groups=(JOBS[:1], JOBS[1:3])),
)


@cache
def trained(target):
    scale = ScorecardSettings(700, 12.5, 35, by_hand=EDITS)
    settings = TrainSettings(MethodName.SCORECARD, folds=2, scorecard=scale)
    return study.train(awkward_problem(target), settings, deliver="Scorecard, edited by hand")


def read_back(path):
    book = openpyxl.load_workbook(path)
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


def number_in(text):
    is_date = re.fullmatch(r"\d{4}-\d\d-\d\d", text)
    return (pd.Timestamp(text) - pd.Timestamp(0)).days if is_date else float(text.replace(",", ""))


def cell_for(name, row):
    word, part = re.fullmatch(r"note has “(.*)”", name), re.fullmatch(r"(\w+) \((\w+)\)", name)
    if word:
        return value_of({"column": "note", "kind": "text", "part": "word", "word": word[1]}, row)
    column, part = part.groups() if part else (name, None)
    kind = {"note": "text", "joined": "date"}.get(column)
    return value_of({"column": column, "kind": kind, "part": part}, row)


def is_in(caption, value):
    if pd.isna(value) or caption in ("(missing)", "no", "yes"):
        return caption == ("(missing)" if pd.isna(value) else "yes" if value else "no")
    ends = re.findall(r"([≥<]) (\S+)", caption)
    return all((value >= number_in(end)) == (sign == "≥") for sign, end in ends)


def by_hand(sheets, row):
    headings, base, *lines = sheets["Scorecard"]
    count = sum(heading.startswith("Points") for heading in headings)
    total = np.array(base[2 : 2 + count])
    for name in dict.fromkeys(line[0] for line in lines):
        value = cell_for(name, row)
        if named := {c.lower(): p for own, c, *p in sheets["Categories"] if own == name}:
            total += named.get(
                "(missing)" if pd.isna(value) else value.lower(), named["(any other)"]
            )
        else:
            (line,) = (line for line in lines if line[0] == name and is_in(line[1], value))
            total += line[2 : 2 + count]
    return total


def rows_on_cuts(sheets, row):
    for name, _, *rest in sheets["Scorecard"][2:]:
        cut = rest[sheets["Scorecard"][0].index("At least") - 2]
        if name == "joined" and cut:
            yield from ({**row, name: f"{cut - pd.Timedelta(days=n):%Y-%m-%d}"} for n in (0, 1))
        elif name in row and cut is not None:
            yield from ({**row, name: round(cut - step, 6)} for step in (0, 0.01))


@pytest.mark.parametrize("target", ["two", "three", "price"])
@pytest.mark.parametrize("name", ["Scorecard", "Scorecard, edited by hand"])
def test_the_points_in_the_workbook_add_up_to_the_models_score(target, name, tmp_path):
    model = model_named(trained(target), name)
    save_card(tmp_path / "card.xlsx", model, trained(target))
    sheets = read_back(tmp_path / "card.xlsx")
    rows = awkward_frame(target, 80, seed=1, is_new=True).to_dict("records")
    rows += rows_on_cuts(sheets, rows[20])
    assert len(rows) > 90
    scores, frame = np.array([by_hand(sheets, row) for row in rows]), pd.DataFrame(rows)
    assert scores.tolist() == model.predictor.totals(encoded(model, frame)).tolist()

    about, outputs = dict(sheets["About"]), outputs_for(model, frame)
    assert about["Model"] == name
    assert ("by hand" in [line[-1] for line in sheets["Scorecard"]]) == (name != "Scorecard")
    if target == "price":
        limits = about.get("Lowest prediction"), about.get("Highest prediction")
        wanted = np.clip(scores * about["Value of a point"], *limits)
    elif target == "three":
        weights = 2 ** (scores / about["Points to double"])
        wanted = weights / weights.sum(axis=1, keepdims=True)
    else:
        scale = [about[key] for key in ("Base score", "Base odds", "Points to double")]
        assert scale == [700, 12.5, 35]
        wanted = 1 / (1 + 12.5 * 2 ** ((scores - 700) / 35))
        outputs = outputs[:, [model.classes.index(about["Positive class"])]]
        listed = dict(sheets["Scores"])
        assert [listed[score] for score in scores[:, 0]] == pytest.approx(wanted[:, 0], rel=1e-5)
    np.testing.assert_allclose(outputs, wanted, rtol=1e-5)


def test_counts_rates_and_evidence_are_the_tables():
    frame, facts = awkward_frame("two"), card_facts(card_of(trained("two").model))
    is_positive = frame.y == facts["outputs"][0]
    (column,) = (each for each in facts["columns"] if each["name"] == "pressure")
    middle, is_inside = column["bins"][1], frame.pressure.between(101_297.35, 101_302.1, "left")
    assert middle["bin"] == "≥ 101,297.35 and < 101,302.1"
    assert middle["rows"] == is_inside.sum()
    assert middle["rate"] == pytest.approx([is_positive[is_inside].mean()], abs=1e-6)
    woe = np.log(is_inside[~is_positive].mean() / is_inside[is_positive].mean())
    assert middle["weight_of_evidence"] == pytest.approx([woe], abs=0.03)


def test_the_report_is_told_that_the_card_was_chosen_by_hand():
    (part,) = model_itself(trained("two"))
    assert part.title == "Scorecard, edited by hand"
    assert part.notes[0].startswith("Chosen by hand: held-out")
    assert "pressure (by hand)" in [row[0] for row in part.table.texts]
    assert [each.title[-3:] for each in model_itself(trained("three"))] == ["low", "mid", "top"]


def test_what_is_no_card_or_no_workbook_is_refused(tmp_path):
    model = trained("two").model
    with pytest.raises(InputError, match=r"end it in \.xlsx"):
        save_card(tmp_path / "card.csv", model)
    with pytest.raises(InputError, match="Rules is not a scorecard"):
        save_card(tmp_path / "card.xlsx", replace(model, method="Rules", predictor=None))
    assert not list(tmp_path.iterdir())


def test_the_advice_mentions_a_scorecard_that_is_about_as_good():
    def advice_with(rank):
        result = trained("two")
        card, edited, guess = result.comparison
        rows = replace(edited, rank=Rank.RECOMMENDED), replace(card, name="Network", rank=Rank.TIED)
        comparison = *rows, replace(card, rank=rank), guess
        return advice(replace(result, comparisons={result.lead_metric: comparison}))

    assert "Scorecard is simpler and practically tied" in advice_with(Rank.TIED)
    assert "The scorecard, which adds up by hand, is not clearly" in advice_with(Rank.UNCLEAR)
    assert "adds up" not in advice_with(Rank.WORSE)
