"""A run as it is tested and reported on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.inference.explanation import Effect
from engine.inference.held_out import HeldOut
from engine.inference.labelled_file import LabelledFile

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem
    from engine.training.history import PastRun
    from engine.training.result import Result


@dataclass(frozen=True, eq=False)
class Run:
    problem: "Problem"
    result: "Result"
    # None if they are yet to be worked out.
    effects: Sequence[Effect] | None = None
    history: "Sequence[PastRun]" = ()


def held_out_sets(run: Run | None, file: LabelledFile | None) -> list[HeldOut]:
    """The furthest from training first."""
    found = [file.held_out if file else None]
    if run:
        found.append(HeldOut.of_final_test(run.problem, run.result))
        found.append(HeldOut.of_run(run.problem, run.result))
    return [each for each in found if each]
