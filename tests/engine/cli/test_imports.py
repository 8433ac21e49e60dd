"""A command on a saved model loads nothing that only training needs. See docs/development.md."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd

import engine.workspace.workspace  # noqa: F401
from engine.base.schema import PART_OF_TAG

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests/fixtures"
LEARNING = {"sklearn", "lightgbm", "engine.learners.data", "engine.training.result"}
OTHERS = {
    "scipy.special",
    "scipy.sparse",
    "scipy.linalg",
    "chardet",
    "joblib",
    "engine.tables.audit.roles",
}
# Prints the modules that are loaded after each list of commands.
DRIVER = """
import contextlib, io, json, sys
from engine.cli.run import run

for commands in json.loads(sys.argv[1]):
    with contextlib.redirect_stdout(io.StringIO()):
        assert not any(run(command.split()) for command in commands)
    print(json.dumps(list(sys.modules)))
"""
TAGS = """
import json, engine.storage.model_file, engine.base.schema
print(json.dumps(list(engine.base.schema.PART_OF_TAG)))
"""


def in_fresh_process(code, *arguments):
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [set(json.loads(line)) for line in done.stdout.splitlines()]


def test_commands_on_a_model_file_import_no_learner(ask):
    scoring = []
    for name in ("number", "splits", "steps"):
        Path("p.discern").write_bytes((FIXTURES / f"{name}-v3.discern").read_bytes())
        ask(f"export p.discern --out {name}.dmodel")
        ask("predict p.discern --out own.csv")
        pd.read_csv("own.csv", dtype=str)[::2].to_csv(f"{name}.csv", index=False)
        scoring.append(f"predict {name}.dmodel {name}.csv --out scored.csv")
    for name in ("ensemble-v1", "evolution-v1", "rules-v1"):
        for file in (f"{name}.dmodel", f"{name}.csv"):
            Path(file).write_bytes((FIXTURES / file).read_bytes())
        scoring.append(f"predict {name}.dmodel {name}.csv --out scored.csv")
    others = [
        "evaluate splits.dmodel splits.csv",
        "explain number.dmodel number.csv --row 1",
        "show steps.dmodel",
        "export number.dmodel --onnx m.onnx",
        "inspect t.csv --target y",
    ]
    after_scoring, after_others = in_fresh_process(DRIVER, json.dumps([scoring, others]))
    assert "engine.inference.scoring" in after_scoring
    assert not after_scoring & (LEARNING | OTHERS)
    assert not after_others & LEARNING


def test_every_part_that_a_model_can_hold_is_declared_without_the_learners():
    methods = "apply", "predict", "inverse", "combine", "check_stored"
    held = {
        tag
        for tag, part in PART_OF_TAG.items()
        if part.kind.__module__.startswith("engine.")
        and any(callable(getattr(part.kind, name, None)) for name in methods)
    }
    assert {"forest", "scorecard", "relate_step"} <= held
    assert not held - in_fresh_process(TAGS)[0], "list its module in engine/storage/model_parts.py"
