"""What every step that prepares a table has. The steps are in `engine/tables/preparation/`."""

from dataclasses import dataclass
from typing import Any, Protocol

from engine.base.schema import stored

MAX_STEPS = 200


class Step(Protocol):
    """A `@stored` frozen dataclass that compares by value."""

    def describe(self) -> str:
        """A short phrase for a list of steps."""

    def apply_to(self, table: Any, context: Any) -> Any:
        """From a `Table` and a `StepContext` to a `StepEffect`. Raises InputError."""

    def check_stored(self) -> None:
        """Raises ValueError if no table could be prepared by it. Run on opening a model."""


@stored("applied_step")
@dataclass(frozen=True)
class AppliedStep:
    """A step as new rows repeat it. It holds no table's cells."""

    step: Step
    # Columns under their own names. One that is changed in place is in both.
    reads: tuple[str, ...]
    makes: tuple[str, ...]

    @property
    def adds(self) -> tuple[str, ...]:
        return tuple(name for name in self.makes if name not in self.reads)
