"""A mistake in a formula, with its place in the text."""

from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.language import tr


class Span(NamedTuple):
    """The characters `text[start:end]`."""

    start: int
    end: int


class FormulaError(InputError):
    """`problem` is the sentence without its place, for where the place can be marked."""

    def __init__(self, problem: str, span: Span) -> None:
        self.problem, (self.start, self.end) = problem, span
        super().__init__(
            tr(
                "{problem} (character {place} of the formula).",
                problem=problem.rstrip(".。"),
                place=span.start + 1,
            )
        )
