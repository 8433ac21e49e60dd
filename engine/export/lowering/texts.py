"""Text on its way through a table's steps.

In the end a text is only ever told apart from others. That is done where the text comes from, by
a `Lookup` on an input, so renaming categories or choosing among texts needs no text function.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.export.graph import (
    Bins,
    Constant,
    Gather,
    Input,
    Literal,
    Lookup,
    Node,
    TextCall,
    TextOp,
    Where,
    where,
)
from engine.tables.cells import Cells
from engine.tables.preparation.formula.texts import NUMBER_PATTERN, keys


class Unheld(Exception):
    """The format cannot compute this as Discern does."""


@dataclass(frozen=True)
class TextSupport:
    """A format, and the text functions that it has."""

    label: str
    ops: Container[TextOp] = ()

    def call(self, op: TextOp, *operands: Node | str) -> Node:
        if op not in self.ops:
            raise Unheld
        return TextCall(op, tuple(Literal(o) if isinstance(o, str) else o for o in operands))


@dataclass(frozen=True, eq=False)
class Classifier:
    """Gives each text a whole number from 0, or NaN. A gap always has NaN."""

    # Case aside, any other text has the default.
    spellings: frozenset[str]
    # From the texts' keys.
    codes_of: Callable[[Cells], Array]
    default: float
    matches_case: bool

    def codes(self, texts: Sequence[str | None]) -> Array:
        found = self.codes_of(
            keys(pa.array([t or "" for t in texts], pa.string()), self.matches_case)
        )
        return np.where([each is None for each in texts], np.nan, found).astype(np.float32)


def listed_codes(spellings: Sequence[str], found: Array, default: float) -> dict[str, float]:
    """For a `Lookup`, which needs only "" and those that differ from its default."""
    is_news = ~np.isclose(found, default, rtol=0, equal_nan=True)
    listed = zip(spellings, found.tolist(), is_news, strict=True)
    return {spelling: code for spelling, code, is_new in listed if is_new or not spelling}


def spellings_of(values: Iterable[str]) -> frozenset[str]:
    """With the endings that Discern takes no account of. Not all are spellings of these values."""
    values = [each.strip() for each in values]
    stems = keys(pa.array(values, pa.string()), True).to_pylist()
    return frozenset(values).union(stem + end for stem in stems for end in ("", ".", ".0", ".00"))


def membership(values: Sequence[str], matches_case: bool) -> Classifier:
    """1 for these values, and 0 for any other."""
    wanted = set(keys(pa.array(values, pa.string()), matches_case).to_pylist())

    def codes_of(own: Cells) -> Array:
        return np.array([key in wanted for key in own.to_pylist()], float)

    return Classifier(spellings_of(values), codes_of, 0.0, matches_case)


@dataclass(frozen=True, eq=False)
class Text:
    # Steps may use a text many times, and each be used many times in turn.
    _known: dict[Classifier | None, Node] = field(default_factory=dict, init=False)

    def classified(self, classifier: Classifier) -> Node:
        """FLOAT."""
        if classifier not in self._known:
            self._known[classifier] = self._classified(classifier)
        return self._known[classifier]

    def node(self, support: TextSupport) -> Node:
        """TEXT, for a text function to read."""
        if None not in self._known:
            self._known[None] = self._node(support)
        return self._known[None]

    def is_gap(self) -> Node:
        return self.classified(_ANY).is_nan()

    def _classified(self, classifier: Classifier) -> Node:
        raise NotImplementedError

    def _node(self, support: TextSupport) -> Node:
        raise NotImplementedError


_ANY = Classifier(frozenset(), lambda own: np.zeros(len(own)), 0.0, False)


@dataclass(frozen=True, eq=False)
class Computed(Text):
    """An input, or what a text function gives."""

    source: Node

    def _classified(self, classifier: Classifier) -> Node:
        spellings = sorted({"", *classifier.spellings})
        codes = listed_codes(spellings, classifier.codes(spellings), classifier.default)
        cased = () if classifier.matches_case else (s for s in codes if s.lower() != s.upper())
        caseless = {spelling.lower(): codes[spelling] for spelling in cased}
        return Lookup(self.source, codes, classifier.default, caseless, classifier.matches_case)

    def _node(self, support: TextSupport) -> Node:
        return self.source


@dataclass(frozen=True, eq=False)
class Fixed(Text):
    value: str | None

    def _classified(self, classifier: Classifier) -> Node:
        return Constant(classifier.codes([self.value]))

    def _node(self, support: TextSupport) -> Node:
        return Literal(self.value)


@dataclass(frozen=True, eq=False)
class Chosen(Text):
    """The text of the first condition that holds."""

    branches: Sequence[tuple[Node, Text]]
    otherwise: Text

    def _classified(self, classifier: Classifier) -> Node:
        found = self.otherwise.classified(classifier)
        for condition, text in reversed(self.branches):
            found = where(condition, text.classified(classifier), found)
        return found

    def _node(self, support: TextSupport) -> Node:
        found = self.otherwise.node(support)
        for condition, text in reversed(self.branches):
            found = Where(condition, text.node(support), found)
        return found


@dataclass(frozen=True, eq=False)
class Renamed(Text):
    """A column: without outer spaces, and with new names for some values. None is a gap."""

    source: Text
    new_names: Mapping[str, str | None]
    matches_case: bool
    # Of the old names.
    spellings: frozenset[str]

    def _renamed(self, own: Cells, matches_case: bool) -> list[str | None]:
        olds = keys(pa.array(self.new_names, pa.string()), matches_case).to_pylist()
        by_key = dict(zip(olds, self.new_names.values(), strict=True))
        pairs = zip(keys(own, matches_case).to_pylist(), own.to_pylist(), strict=True)
        return [by_key.get(key, text) for key, text in pairs]

    def _as_choice(self) -> Text:
        groups: dict[str | None, list[str]] = defaultdict(list)
        olds = pa.array(self.new_names, pa.string())
        for old, new in zip(self.new_names, self._renamed(olds, self.matches_case), strict=True):
            groups[new].append(old)

        def is_among(values: list[str]) -> Node:
            among = membership(values, self.matches_case)
            own = Classifier(self.spellings, among.codes_of, 0.0, self.matches_case)
            return self.source.classified(own).equals(1)

        return Chosen([(is_among(own), Fixed(new)) for new, own in groups.items()], self.source)

    def _classified(self, classifier: Classifier) -> Node:
        if self.matches_case and not classifier.matches_case:
            return self._as_choice().classified(classifier)
        before = Classifier(
            classifier.spellings | self.spellings,
            lambda own: classifier.codes(self._renamed(own, self.matches_case)),
            classifier.default,
            classifier.matches_case,
        )
        return self.source.classified(before)

    def _node(self, support: TextSupport) -> Node:
        found, source = self._as_choice().node(support), self.source
        is_input = isinstance(source, Computed) and isinstance(source.source, Input)
        return (
            found if is_input or isinstance(source, Renamed) else support.call(TextOp.TRIM, found)
        )


@dataclass(frozen=True, eq=False)
class Spelled(Text):
    """A number as text. Databases spell numbers each in their own way, so it is never written."""

    number: Node
    spell: Callable[[Array], Cells]

    def _classified(self, classifier: Classifier) -> Node:
        numerals = (each for each in classifier.spellings if re.fullmatch(NUMBER_PATTERN, each))
        values = np.unique([float(each) for each in numerals])
        if (values != np.floor(values)).any():
            # Discern takes fractions that agree to 15 digits for one category.
            raise Unheld
        # A bin for each value, between bins for all the others.
        table = np.full(2 * len(values) + 2, classifier.default, np.float32)
        table[1:-1:2], table[-1] = classifier.codes(self.spell(values).to_pylist()), np.nan
        cuts = np.column_stack([values, np.nextafter(values, np.inf)]).ravel()
        return Gather(Bins(self.number, cuts), table[:, None])

    def _node(self, support: TextSupport) -> Node:
        raise Unheld
