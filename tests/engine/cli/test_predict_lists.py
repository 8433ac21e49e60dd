"""predict with --top and --reasons, and on a project's own table."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame
from scipy.special import logit
from small_pieces import read_in_small_pieces

from engine.cli.run import run
from engine.storage.project_file import open_project

TRAIN = "train t.csv --target y --out m.dmodel --project p.discern --seconds 0.3"


def test_the_top_rows_are_the_best_of_the_whole_file_with_the_same_reasons(ask, monkeypatch):
    ask(TRAIN)
    frame = mixed_frame(100, seed=1).sample(500, replace=True, random_state=0)
    frame.assign(key=range(500)).to_csv("new.csv", index=False)
    ask("predict m.dmodel new.csv --out all.csv --reasons 2")
    read_in_small_pieces(monkeypatch)
    answer = ask("predict m.dmodel --out top.csv new.csv --top 40 --reasons 2")
    values = dict.fromkeys(["reason_1_value", "reason_2_value"], str)
    whole, top = (pd.read_csv(name, dtype=values) for name in ("all.csv", "top.csv"))
    assert (answer["rows"], answer["written"], top.pop("rank").tolist()) == (
        500,
        40,
        [*range(1, 41)],
    )
    best = whole.sort_values("p_yes", ascending=False, kind="stable", ignore_index=True)[:40]
    pd.testing.assert_frame_equal(top, best, check_dtype=False)
    parts = whole[["reasons_base", "reason_1_push", "reason_2_push", "reasons_rest"]].sum(axis=1)
    is_plain = whole.p_yes.between(0.001, 0.999)
    np.testing.assert_allclose(parts[is_plain], logit(whole.p_yes[is_plain]), atol=1e-4)
    of_a = top[top.reason_1 == "a"]
    assert len(of_a) > 20
    assert (of_a.reason_1_value.astype(float) == of_a.a).all()


def test_of_many_classes_one_must_be_named(ask, frame, capsys):
    frame.assign(y=pd.cut(frame.a, [-9, -0.5, 0.5, 9], labels=["lo", "mid", "hi"])).to_csv(
        "t.csv", index=False
    )
    ask(f"{TRAIN} --input a")
    assert run(["predict", "m.dmodel", "t.csv", "--out=top.csv", "--top=5"]) == 2
    assert "Name the class to rank the rows by (--positive)" in capsys.readouterr().err
    answer = ask("predict m.dmodel t.csv --out top.csv --top 5 --positive LO")
    assert (pd.read_csv("top.csv").y == "lo").all()
    assert "The model was trained on" in answer["cautions"][0]
    assert run(["predict", "m.dmodel", "--out=top.csv"]) == 2


def test_the_training_table_gets_its_held_out_predictions_by_any_route(ask, frame, monkeypatch):
    frame.loc[250:, "y"] = None
    text = frame[["key", "a", "b", "noise", "colour", "y"]].to_csv(index=False)
    Path("t.csv").write_text(f"{text}Total,{frame.a.sum():.3f},{frame.b.sum():.3f},,,\n")
    ask(TRAIN)
    result = open_project(Path("p.discern")).result
    answer = ask("predict p.discern --out own.csv")
    ask("predict m.dmodel t.csv --out plain.csv")
    own, plain = pd.read_csv("own.csv"), pd.read_csv("plain.csv")
    assert own.scored_as.tolist() == ["held_out"] * 250 + ["new"] * 50
    np.testing.assert_allclose(own.p_yes[:250], result.oof_predictions[:, 1], atol=1e-6)
    assert own.p_yes[250:].tolist() == plain.p_yes[250:300].tolist()
    assert (answer["accuracy"], answer["cautions"]) == (result.scores.accuracy, [])
    ask("predict p.discern --out calls.csv --top 9 --unlabelled")
    assert pd.read_csv("calls.csv").p_yes.tolist() == own.p_yes[250:].nlargest(9).tolist()
    read_in_small_pieces(monkeypatch)
    ask("predict p.discern t.csv --out file.csv")
    assert pd.read_csv("file.csv").p_yes.tolist() == [*own.p_yes, plain.p_yes[300]]
    Path("other.csv").write_text(text.replace(f",{frame.a[299]},", ",9,"))
    assert ask("predict p.discern other.csv --out file.csv")["scored_as"] is None


def test_rows_that_no_fold_scored_get_a_stand_in_and_a_range(ask):
    days = pd.date_range("2020-01-01", periods=300)
    priced_frame().assign(day=days).to_csv("t.csv", index=False)
    ask(f"{TRAIN} --time day")
    result = open_project(Path("p.discern")).result
    assert ask("predict p.discern --out own.csv")["scored_as"]["stand_in"] == 50
    own = pd.read_csv("own.csv")
    assert own.scored_as.tolist() == ["stand_in"] * 50 + ["held_out"] * 250
    np.testing.assert_allclose(own[["low", "high"]][50:], result.oof_intervals, rtol=1e-5)
    assert own.prediction[:50].corr(own.y[:50]) > 0.7
    assert own.y[:50].between(own.low[:50], own.high[:50]).mean() > 0.7


CAMPAIGN = "--action-cost 10 --success-value 25 --success-class no"


def test_a_campaigns_class_cut_and_earnings_carry_over_to_a_list(ask, monkeypatch, capsys):
    planned = ask(f"{TRAIN} {CAMPAIGN} --top 30")["profit"]
    own = ask("predict p.discern --out own.csv --top 30")["profit"]
    assert own["profit"] == pytest.approx(planned["top"]["profit"])
    assert own["profit"] == 25 * (pd.read_csv("own.csv").y == "no").sum() - 300
    assert own["best_cut"]["contacted"] == planned["contacted"]
    frame = mixed_frame(400, seed=1)
    frame.drop(columns="y").to_csv("new.csv", index=False)
    assert ask("predict m.dmodel new.csv --out all.csv")["profit"] is None
    pays = pd.read_csv("all.csv").p_no > planned["threshold"]
    read_in_small_pieces(monkeypatch)
    cut = ask("predict m.dmodel new.csv --out cut.csv --best-cut --reasons 1")["profit"]
    assert len(pd.read_csv("cut.csv")) == cut["contacted"] == pays.sum()
    earned = 25 * (frame.y[pays] == "no").sum() - 10 * pays.sum()
    assert cut["profit"] == pytest.approx(earned, rel=0.2)
    for budget, count in ((250, 25), (5, 0)):
        ask(f"export p.discern --out m.dmodel --budget {budget}")
        assert ask("predict m.dmodel new.csv --out cut.csv --best-cut")["written"] == count
        assert len(pd.read_csv("cut.csv")) == count
    assert ask("predict m.dmodel new.csv --out cut.csv --top 9 --positive yes")["profit"] is None
    refused = "predict m.dmodel new.csv --out cut.csv --best-cut --positive yes"
    assert run(refused.split()) == 2
    assert "needs a model that was saved with a campaign" in capsys.readouterr().err


def test_explain_gives_a_training_row_the_reasons_that_its_list_has(ask):
    ask(TRAIN)
    ask("predict p.discern --out own.csv --reasons 1 --positive no")
    listed, found = (
        pd.read_csv("own.csv").iloc[6],
        ask("explain p.discern t.csv --row 7 --positive no"),
    )
    assert (found["towards"], found["reasons"][0]["column"]) == ("no", listed.reason_1)
    assert found["reasons"][0]["push"] == pytest.approx(listed.reason_1_push, abs=1e-6)
    assert found["probabilities"]["no"] == pytest.approx(listed.p_no, abs=1e-7)
