"""The scorecard through the commands."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from helpers import mixed_frame

from engine.base.settings import HandBins
from engine.hand_edits import edit_card
from engine.scorecard.scoring import BY_HAND
from engine.storage.model_file import load_model
from engine.storage.project_file import open_project, save_project


def test_a_scored_file_has_the_score_on_the_scale_asked_for(ask, frame):
    scale = "--base-score 300 --base-odds 2 --double-odds 50"
    ask(f"train t.csv --target y --positive yes --method scorecard {scale} --out m.dmodel")
    frame.head(40).assign(colour=["pink", None] * 20).drop(columns="y").to_csv("n.csv", index=False)
    ask("predict m.dmodel n.csv --out s.csv")
    scored = pd.read_csv("s.csv")
    assert scored.score.dtype == "int64" and scored.score.nunique() > 5
    chances = 1 / (1 + 2 * 2 ** ((scored.score - 300) / 50))
    assert scored.filter(like="p_").iloc[:, 1].to_numpy() == pytest.approx(chances, abs=1e-4)


def test_a_project_keeps_its_hand_edits_through_replay_and_rerun(ask):
    ask("train t.csv --target y --method scorecard --out m.dmodel --project p.discern")
    state = open_project(Path("p.discern"))
    result = edit_card(state.problem, state.result, [HandBins("y", "a", cuts=(0.25,))])
    save_project(replace(state, result=result, settings=result.settings), Path("p.discern"))
    mixed_frame(seed=1).assign(key=range(300)).to_csv("newer.csv", index=False)
    for command in ("replay p.discern", "rerun p.discern newer.csv"):
        assert ask(f"{command} --out again.dmodel")
        model = load_model(Path("again.dmodel"))
        assert model.method == BY_HAND
        assert model.predictor.characteristics[0].bins.cuts.tolist() == [0.25]
