"""What the experiments have in common: the target and time they need, and what they left undone."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from engine.base.errors import InputError
from engine.base.language import tr
from engine.learners.method import Shortfall
from engine.tables.audit.problem import Problem
from engine.training.timing import duration

# Headings, and rows of cells.
Listing: TypeAlias = tuple[Sequence[str], Sequence[Sequence[str]]]


class Findings(Protocol):
    @property
    def cut_short(self) -> tuple[Shortfall, ...]: ...

    @property
    def remarks(self) -> list[str]:
        """Whatever else a reader must know about these figures, as sentences."""

    def listing(self) -> Listing: ...


def require_classes(problem: Problem) -> None:
    problem.require_ready()
    if problem.is_number:
        raise InputError(
            tr(
                "The articles' experiments are for classes, and “{target}” is a number; split it "
                "into ranges (--ranges 3).",
                target=problem.target.name,
            )
        )
    if problem.weight_column is not None:
        raise InputError(
            tr(
                "The articles' experiments count each row once, so they cannot use the weights in "
                "“{name}”; set that column aside (--ignore).",
                name=problem.weight_column,
            )
        )


def forecast(seconds: float, limit: float | None = None) -> str:
    if limit is None or limit >= seconds:
        return tr("This needs about {duration}.", duration=duration(max(1, seconds)))
    return tr(
        "This needs about {duration}, so the limit of {limit:g} s will probably cut it short.",
        duration=duration(max(1, seconds)),
        limit=limit,
    )


def ending(cut_short: Sequence[Shortfall]) -> str:
    if not cut_short:
        return tr("It ran to its end.")
    return " ".join(
        tr(
            "Cut short at {done:,} of {planned:,} {work}.",
            done=each.done,
            planned=each.planned,
            work=tr(each.work),
        )
        for each in cut_short
    )


def with_mark(name: str, is_cut_short: bool) -> str:
    return tr("{name} (cut short)", name=tr(name)) if is_cut_short else tr(name)
