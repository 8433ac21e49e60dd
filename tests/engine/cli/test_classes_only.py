"""What is for classes refuses a number at once, and says how to make classes of it."""

import shutil
from pathlib import Path

import pytest
from helpers import priced_frame

from engine.cli.run import run

PROJECT = Path(__file__).parents[2] / "fixtures" / "number-v3.discern"


@pytest.mark.parametrize(
    "line",
    [
        "train t.csv --target y --out m.dmodel --method evolution",
        "train t.csv --target y --out m.dmodel --method correction --published",
        "resume p.discern --out m.dmodel",
        *(
            f"compare t.csv --target y --method {m}"
            for m in ("ensemble", "evolution", "correction")
        ),
    ],
)
def test_a_number_is_refused_before_any_work(line, capsys, monkeypatch):
    priced_frame(60).to_csv("t.csv", index=False)
    shutil.copy(PROJECT, "p.discern")
    monkeypatch.delattr("engine.study.prepare")
    assert run(line.split()) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert "for classes" in sentence
    assert "--ranges" in sentence
