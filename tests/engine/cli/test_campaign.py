"""Profit on the command line."""

from pathlib import Path

import pandas as pd
import pytest

from engine.cli.run import run
from engine.storage.model_file import load_model

CALLS = "--action-cost 10 --success-value 200 --success-rate 25%"
TRAIN = "train t.csv --out m.dmodel --project p.discern --seconds 0.2"


def test_the_entries_are_saved_changed_one_by_one_and_kept_in_a_new_run(ask, frame):
    answer = ask(f"{TRAIN} --target y {CALLS} --budget 500 --top 20 --best-cut")
    found = answer["profit"]
    assert (found["list_size"], found["contacted"], found["cost"]) == (300, 50, 500)
    assert found["profit"] == pytest.approx(found["hits"] * 50 - 500)
    assert found["threshold"] == pytest.approx(answer["threshold"])
    assert found["top"]["contacted"] == 20
    hits = (frame.y.str.lower() == "yes").sum()
    assert found["curve"][-1]["profit"] == pytest.approx(50 * hits - 3000)

    saving = "--out m.dmodel --project p.discern"
    answer = ask(f"export p.discern --budget none --success-class NO {saving}")
    cut = answer["profit"]["threshold"]
    assert (answer["profit"]["action_cost"], answer["threshold"]) == (10, pytest.approx(1 - cut))
    ask("predict m.dmodel t.csv --out s.csv")
    scored = pd.read_csv("s.csv")
    assert ((scored.prediction == "no") == (scored.p_no > cut)).all()

    assert ask(f"export p.discern --threshold 0.6 {saving}")["threshold"] == pytest.approx(0.6)
    frame[:200].to_csv("newer.csv", index=False)
    found = ask("rerun p.discern newer.csv --out m.dmodel")["profit"]
    assert (found["list_size"], found["success_class"], found["budget"]) == (200, "no", None)
    assert load_model(Path("m.dmodel")).profit_plan.best.profit == found["profit"]


@pytest.mark.parametrize(("target", "label"), [("colour --success-class red", "red"), ("a", None)])
def test_many_classes_and_a_number(ask, frame, target, label):
    found = ask(f"{TRAIN} --target {target} {CALLS} --list-size 600")["profit"]
    hits = (frame.colour == "red").sum() if label else frame.a.sum()
    assert found["curve"][-1]["profit"] == pytest.approx(2 * hits * 50 - 6000)
    assert found["success_class"] == label
    model = load_model(Path("m.dmodel"))
    assert model.policy.campaign.list_size == 600
    listed = ask("predict p.discern --top 300 --out all.csv")["profit"]
    assert listed["profit"] == pytest.approx(hits * 50 - 3000)
    assert listed["sentence"].startswith("Contacting the top 300 rows costs 3,000, for a ")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("y --budget 60", "needs both --action-cost and --success-value"),
        ("y --best-cut", "needs the cost of a contact"),
        (f"y {CALLS} --budget lots", "is not a number"),
        (f"y {CALLS} --list-size 2.5", "is not a whole number"),
        (f"y {CALLS} --success-rate 30", "at most 100%"),
        (f"y {CALLS} --success-class maybe", "no class “maybe”"),
        (f"y {CALLS} --best-cut --threshold 0.3", "give one of them"),
        (f"colour {CALLS}", "needs the class to look for"),
    ],
)
def test_a_bad_entry_gets_one_sentence(capsys, options, words):
    assert run(f"{TRAIN} --target {options}".split()) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert words in sentence
