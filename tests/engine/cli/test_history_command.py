"""discern history, and export --run."""

from pathlib import Path

from helpers import mixed_frame

from engine.base.files import Watched
from engine.base.progress import Monitor
from engine.base.settings import Role
from engine.cli.run import run
from engine.storage.model_file import load_model
from engine.workspace.workspace import Workspace


def test_runs_are_listed_compared_and_exported(ask, capsys):
    mixed_frame(80).to_csv("t.csv", index=False)
    first = ask("train t.csv --target y --method rules --out 1.dmodel --project p.discern")
    workspace = Workspace.from_project(Path("p.discern"), Monitor())
    workspace.revise(workspace.choices.with_role(workspace.problem, "a", Role.IGNORED)).run()
    second = workspace.train().run()
    workspace.save_project(Watched(Path("p.discern"))).run()

    found = ask("history p.discern --compare 2 1")
    assert (found["runs"], found["changes"]) == ([1, 2], ["without “a”"])
    assert found["scores"]["accuracy"]["values"] == [first["accuracy"], second.scores.accuracy]
    assert found["scores"]["accuracy"]["p_value"] < 0.05
    again = ask("export p.discern --run 1 --out m.dmodel --project p.discern")
    assert again["lead"] == first["lead"]
    assert [each["current"] for each in ask("history p.discern")["runs"]] == [True, False]

    mixed_frame(60, seed=1).to_csv("new.csv", index=False)
    ask("rerun p.discern new.csv --out 3.dmodel --project p.discern")
    runs = ask("history p.discern")["runs"]
    assert [(r["has_model"], r["can_restore"]) for r in runs] == [(1, 0), (1, 0), (1, 1)]
    assert ask("history p.discern --compare 1 3")["scores"]["accuracy"]["p_value"] is None
    ask("export p.discern --run 2 --out m.dmodel --threshold 0.3")
    model = load_model(Path("m.dmodel"))
    assert (model.columns_used, model.policy.threshold) == (second.model.columns_used, 0.3)
    for line, status, said in (
        ("history p.discern", 0, "Kept, other table"),
        ("history p.discern --compare 1 2", 0, "Run 1 is clearly better"),
        ("history p.discern --compare 1 1", 2, "two different runs"),
        ("export p.discern --run 9 --out m.dmodel", 2, "has no run 9"),
        ("export p.discern --run 1 --report r.html", 2, "cannot be restored"),
    ):
        assert run(line.split()) == status
        assert said in "".join(capsys.readouterr())
