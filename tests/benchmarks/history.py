"""What a full history costs in saving, opening, restoring and comparing.

python tests/benchmarks/history.py TABLE TARGET [SECONDS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

from engine.base.files import Watched
from engine.base.progress import Monitor
from engine.base.settings import Role, TargetSpec, TrainSettings
from engine.summaries.overlay import overlay
from engine.tables.table import Source
from engine.training.history import MOST_MODELS
from engine.workspace.choices import Choices
from engine.workspace.workspace import Workspace

Value = TypeVar("Value")


def timed(name: str, work: Callable[[], Value]) -> Value:
    wall, processor = time.perf_counter(), time.process_time()
    value = work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{name:<36}{wall:6.2f} s ({processor:.2f} s of processor)")
    return value


def save_and_open(workspace: Workspace, path: Path, label: str) -> Workspace:
    for name in ("first save", "later save"):
        timed(f"{label}: {name}", lambda: workspace.save_project(Watched(path)).run())
    opened = timed(f"{label}: open", lambda: Workspace.from_project(path, Monitor()))
    print(f"{label}: {path.stat().st_size / 1e6:.1f} MB on disk")
    return opened


def measure(workspace: Workspace, path: Path) -> None:
    save_and_open(workspace, path, "one run")
    result = workspace.runs.require_last().result
    # The same model stands for each run. Every copy is packed, read and checked for itself.
    with patch("engine.study.train", lambda *_, **__: replace(result)):
        for _ in range(MOST_MODELS):
            workspace.train().run()
    sizes = [run.record.n_bytes for run in workspace.runs.earlier.values()]
    print(f"{len(sizes)} earlier models are kept, {sum(sizes) / 1e6:.1f} MB in all")
    opened = save_and_open(workspace, path, "full history")
    number, problem = min(opened.runs.earlier), opened.problem
    job = opened.revise(opened.choices.with_role(problem, problem.inputs[0].name, Role.IGNORED))
    assert job is not None
    job.run()
    timed("restore, with other roles", lambda: opened.restore(number).run())
    records = dict(list(opened.runs.records.items())[:2])
    timed("compare two", lambda: overlay(records))


def main(table: str, target: str, seconds: str = "15") -> None:
    choices = Choices(
        target_spec=TargetSpec(target), settings=TrainSettings(seconds=float(seconds))
    )
    workspace = Workspace.from_table(Source.file(Path(table)), choices, Monitor())
    workspace.train().run()
    with tempfile.TemporaryDirectory() as folder:
        measure(workspace, Path(folder) / "p.discern")


if __name__ == "__main__":
    main(*sys.argv[1:])
