"""What a search has found so far: all that is needed to continue it."""

from dataclasses import dataclass
from typing import Protocol

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evolution.prototypes import Prototypes


@stored("individual")
@dataclass(frozen=True, eq=False)
class Individual:
    prototypes: Prototypes
    # The number of prototypes and the validation log loss.
    objectives: tuple[float, ...]


@stored("search_state")
@dataclass(frozen=True, eq=False)
class SearchState:
    generations: int = 0
    # The generation at which the search last got better.
    improved_at: int = 0
    front: tuple[Individual, ...] = ()
    # A growing child that is bred on even if it is dominated, to get past a local optimum.
    explorer: Prototypes | None = None
    # As published: the memory pool's chromosomes, and those that breed the next generation.
    pool: Array | None = None
    parents: Array | None = None


class SteppedSearch(Protocol):
    """One search on one set of rows; as published, that of one attribute group."""

    @property
    def is_done(self) -> bool: ...

    @property
    def state(self) -> SearchState: ...

    def step(self) -> None:
        """One generation. Its random draws depend on its number, not on the clock."""

    def at(self, level: int) -> Prototypes:
        """One of the non-dominated models; a level means the same in every search of a run."""
