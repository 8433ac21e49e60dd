"""Laying terms out as a chain of SELECTs, so that none is written twice or nests too deeply."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.export.graph import TextOp
from engine.export.sql.dialects import MAX_CASE_NESTING, MAX_EXPRESSION_SIZE, MAX_PARSER_STACK
from engine.export.sql.terms import CONDITIONS, LEAVES, TESTS, Op, Term

_NAME_LENGTH = 40
_REPEATING = TextOp.NUMBER, TextOp.RIGHT
_FLOAT32_SIZE = 15
# The symbols that SQLite's parser holds while it reads an argument: CASE, its operand, the earlier
# branches, WHEN, the condition and THEN. No other term needs more than a call's five.
_CASE_SYMBOLS, _SYMBOLS = 6, 5


@dataclass(frozen=True)
class Step:
    # From the step before, and new in this one.
    carried: list[Term]
    computed: list[Term]


class _Extent(NamedTuple):
    """Of a term as it is written, with a name in place of whatever an earlier step computes."""

    # How many steps must come before the one that it is written in.
    level: int
    stack: int = _SYMBOLS
    cases: int = 0
    size: int = 1

    @property
    def load(self) -> float:
        """Above 1, it is too much for some database."""
        return max(
            self.stack / MAX_PARSER_STACK,
            self.cases / MAX_CASE_NESTING,
            self.size / MAX_EXPRESSION_SIZE,
        )


class Layout:
    """The steps ahead of the SELECT that gives `outputs`. Only the first reads the user's table."""

    def __init__(self, outputs: Sequence[Term]) -> None:
        self._uses = Counter(outputs)
        # Each term after its arguments.
        self._order: dict[Term, None] = {}
        for output in outputs:
            self._visit(output)
        self._extents: dict[Term, _Extent] = {}
        self._computed: set[Term] = set()
        for each in self._order:
            self._measure(each)
        # The size of the largest expression, which only a very long list can push past the limit.
        self.largest = max(extent.size for extent in self._extents.values())
        self.names = _names([each for each in self._order if each in self._computed])
        self.steps = self._steps(outputs)

    def _visit(self, term: Term) -> None:
        if term in self._order:
            return
        for arg in term.args:
            # These name their argument several times, or are written out wherever they are used.
            repeats = term.op is Op.FLOAT32 or (
                term.op is Op.TEXT_CALL and term.value in _REPEATING
            )
            self._uses[arg] += 2 if repeats or term.op in TESTS else 1
            self._visit(arg)
        self._order[term] = None

    def _measure(self, term: Term) -> None:
        while (extent := self._extent(term)).load > 1 and (parts := self._inner(term)):
            self._computed.add(max(parts, key=lambda part: self._extents[part].load))
        self._extents[term] = extent
        if term.op not in LEAVES and term.op not in CONDITIONS:
            is_input, is_slight = not term.args, term.op is Op.SUM and extent.size == 2
            if is_input or term.op is Op.NAMED or (self._uses[term] > 1 and not is_slight):
                self._computed.add(term)

    def _inner(self, term: Term) -> list[Term]:
        """Its arguments that are written in place, and that a step could compute instead."""
        return [
            arg
            for arg in term.args
            if arg.args and arg.op not in CONDITIONS and arg not in self._computed
        ]

    def _extent(self, term: Term) -> _Extent:
        if not term.args:
            return _Extent(0)
        level = stack = cases = size = 0
        for arg in term.args:
            own = self._extents[arg]
            if arg in self._computed:
                own = _Extent(own.level + 1)
            level, stack = max(level, own.level), max(stack, own.stack)
            cases, size = max(cases, own.cases), size + own.size
        if term.op is Op.FLOAT32:
            stack, size = stack + _SYMBOLS, size + _FLOAT32_SIZE
        if term.op in (Op.CASE, Op.FLOAT32, Op.TEXT_CALL):
            return _Extent(level, stack + _CASE_SYMBOLS, cases + 1, size)
        return _Extent(level, stack + _SYMBOLS, cases, size + (term.op in TESTS))

    def _steps(self, outputs: Sequence[Term]) -> list[Step]:
        """Inputs are read first. All else is computed as late as may be, so less is carried."""
        n_steps = max(
            1, *(self._extents[each].level + (each in self._computed) for each in outputs)
        )
        # For each term, the first and the last step whose SELECT has it written out or named.
        first = dict.fromkeys(outputs, n_steps)
        last = dict(first)
        steps = [Step([], []) for _ in range(n_steps)]
        for each in reversed(self._order):
            span = first[each], last[each]
            if each in self._computed:
                own = span[0] - 1 if each.args else 0
                steps[own].computed.append(each)
                for step in steps[own + 1 : span[1]]:
                    step.carried.append(each)
                span = own, own
            for arg in each.args:
                first[arg] = min(first.get(arg, n_steps), span[0])
                last[arg] = max(last.get(arg, 0), span[1])
        return [Step(step.carried[::-1], step.computed[::-1]) for step in steps]


def _names(terms: Sequence[Term]) -> dict[Term, str]:
    """Lower-case ASCII that needs no quotes. The underscore keeps each from being a keyword."""
    names: dict[Term, str] = {}
    counts: Counter[str] = Counter()
    for each in terms:
        stem, role = "v", ""
        if each.op is Op.NAMED:
            stem, role = each.value
        elif not each.args:
            stem, role = each.value, "key" if each.op is Op.COLUMN else "input"
        words = re.findall(r"[a-z0-9]+", stem.lower())
        stem = re.sub(r"^(?=\d)", "x", "_".join(words))[:_NAME_LENGTH]
        name = "_".join(filter(None, [stem, role]))
        counts[name] += 1
        names[each] = name if stem and role and counts[name] == 1 else f"{name}_{counts[name]}"
    return names
