"""A published run on the command line: its estimate, its limit, and what was cut short."""

import json
from pathlib import Path

import pytest

from engine.cli.run import run

EVOLVE = "--method evolution --published --clusters 6 --runs 2 --population 8 --generations 5"


@pytest.fixture(autouse=True)
def _slow_generations(monkeypatch):
    monkeypatch.setattr("simulation.STEP_SECONDS", 2)


def test_it_says_what_it_needs_and_runs_to_its_end(ask, capsys):
    assert run(f"train t.csv --target y --out m.dmodel --json {EVOLVE}".split()) == 0
    said = capsys.readouterr()
    answer = json.loads(said.out)
    assert said.err.count("this run needs about") == 1
    assert said.err.index("runs to its end") < said.err.index("Generation")
    assert (answer["generations"], answer["cut_short"]) == (10, [])
    assert answer["seconds"] > 30


def test_a_limit_is_kept_by_rerun_and_lifted_by_resume(ask):
    saving = "--out m.dmodel --project p.discern"
    cut = ask(f"train t.csv --target y {saving} {EVOLVE} --preset standard")
    assert cut["cut_short"] == [{"work": "generations", "done": cut["generations"], "planned": 10}]
    assert ask("export p.discern --report r.html")["cut_short"] == cut["cut_short"]
    assert "was cut short" in Path("r.html").read_text(encoding="utf-8")
    assert ask("rerun p.discern t.csv --out m.dmodel")["cut_short"] == cut["cut_short"]
    finished = ask(f"resume p.discern {saving}")
    assert (finished["generations"], finished["cut_short"]) == (10, [])
    assert ask("rerun p.discern t.csv --out m.dmodel")["cut_short"] == []
