"""A method plugs in with one package and one line, as docs/development.md says."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import MethodName, TrainSettings
from engine.training.registry import PLUGINS

ROOT = Path(__file__).parents[3]
LOWER_LAYERS = {"learners", "evaluation", "tables", "parallel", "base"}
# Prints each command's output, and whether NumPy has been imported. The first only asks for help.
DRIVER = """
import contextlib, io, json, sys
import main

def run(command):
    sys.argv = ["discern", *command.split()]
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main.main()
    print(json.dumps([out.getvalue(), "numpy" in sys.modules]))

first, *others = sys.argv[1:]
run(first)
from simulation import simulated_machine
with simulated_machine():
    for command in others:
        run(command)
"""
COMMANDS = {
    "help": "train --help",
    "train": "train old.csv --target y --method centroid --seconds 2 --threshold 0.4 "
    "--out first.dmodel --project p.discern --json",
    "replay": "replay p.discern --cores 1 --out again.dmodel --json",
    "predict": "predict first.dmodel new.csv --out first.csv --json",
    "predict again": "predict again.dmodel new.csv --out again.csv --json",
    "automatic": "train old.csv --target y --seconds 1.5 --columns all --out auto.dmodel "
    "--project auto.discern --json",
    "export": "export auto.discern --use nearest_mean --out chosen.dmodel --json",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the program with the documented method added."""
    folder = tmp_path_factory.mktemp("plugged")
    for package in ("engine", "resources"):
        shutil.copytree(ROOT / package, folder / package)
    for script in ("main.py", "tests/simulation.py"):
        shutil.copy(ROOT / script, folder)
    section = (ROOT / "docs/development.md").read_text("utf-8").split("## Adding a method")[1]
    blocks = re.findall(r"```python\n(.*?) *```", section, re.S)
    line, scoring, method = map(textwrap.dedent, blocks[:3])
    settings = folder / "engine/base/settings.py"
    text = settings.read_text("utf-8")
    text = text.replace(f"    {line}", "")  # The reader may have followed the page already.
    end = text.index("\n\n\n", text.index("class MethodName"))
    settings.write_text(f"{text[:end]}\n    {line}{text[end:]}", "utf-8")
    (package := folder / "engine/centroid").mkdir(exist_ok=True)
    (package / "__init__.py").write_text('"""The nearest mean."""\n')
    (package / "scoring.py").write_text(scoring, "utf-8")
    (package / "method.py").write_text(method, "utf-8")
    mixed_frame().to_csv(folder / "old.csv", index=False)
    mixed_frame(seed=1).to_csv(folder / "new.csv", index=False)
    return folder


@pytest.fixture(scope="module")
def answers(folder):
    done = subprocess.run(
        [sys.executable, "-c", DRIVER, *COMMANDS.values()],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
        check=True,
    )
    answers = dict(zip(COMMANDS, map(json.loads, done.stdout.splitlines()), strict=True))
    assert all(output for output, _ in answers.values()), done.stderr
    return answers


def answer(answers, command):
    return json.loads(answers[command][0])


def test_the_help_lists_it_without_importing_numpy(answers):
    text, has_numpy = answers["help"]
    assert "|centroid" in text
    assert not has_numpy


def test_it_trains_and_its_saved_model_scores_new_rows(answers):
    trained = answer(answers, "train")
    assert (trained["method"], trained["threshold"]) == ("Nearest mean", pytest.approx(0.4))
    assert trained["accuracy"] > 0.75
    assert answer(answers, "predict")["accuracy"] > 0.75


def test_its_project_reopens_and_replays(answers, folder):
    assert answer(answers, "replay")["identical"]
    assert (folder / "again.csv").read_bytes() == (folder / "first.csv").read_bytes()


def test_an_automatic_run_compares_it_and_can_deliver_it(answers):
    assert answer(answers, "export")["method"] == "Nearest mean"


def test_a_method_for_another_task_is_refused_or_left_out(monkeypatch):
    monkeypatch.setattr(PLUGINS[MethodName.RULES], "tasks", ())
    problem = problem_of(mixed_frame(100))
    with pytest.raises(InputError, match="“Rules” cannot predict this kind of target"):
        study.train(problem, TrainSettings(MethodName.RULES))
    result = study.train(problem, TrainSettings(seconds=0.3))
    assert "Evolution" in result.skipped
    assert "Rules" not in {*result.skipped, *(row.name for row in result.comparison)}


@pytest.mark.parametrize("method", PLUGINS)
def test_a_method_imports_only_lower_layers(method):
    package = type(PLUGINS[method]).__module__.split(".")[1]
    imported = {
        name.split(".")[1]
        for path in (ROOT / "engine" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (name := f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")).startswith("engine.")
    }
    assert imported - LOWER_LAYERS <= {package}
