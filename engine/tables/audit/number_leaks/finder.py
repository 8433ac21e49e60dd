"""All the checks for columns that give a numeric target away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.leaks import Leak
from engine.tables.audit.number_leaks.culprits import culprits
from engine.tables.audit.number_leaks.formulas import find_product, find_sum
from engine.tables.audit.number_leaks.recodings import Pairing
from engine.tables.audit.number_leaks.sample import FEWEST_ROWS, Amounts, is_known_earlier
from engine.tables.audit.number_leaks.zeros import ZeroLeakFinder
from engine.tables.column import Column
from engine.tables.notices import quoted

_MOST_FORMULAS = 4


class NumberLeakFinder:
    def __init__(self, columns: Sequence[Column], amounts: Amounts, monitor: Monitor) -> None:
        columns = [column for column in columns if column.name != amounts.target]
        self._amounts, self._sample = amounts, amounts.sample(len(columns) + 1)
        self._zeros = ZeroLeakFinder(columns, amounts)
        self._recodings: dict[str, Leak] = {}
        # What stands for a column if nothing surer is found.
        self._likenesses: dict[str, Leak] = {}
        self._shares: dict[str, float | None] = {}
        for column in columns:
            monitor.check()
            self._compare(column)
        numbers = [c for c in columns if c.kind is Kind.NUMBER and c.name not in self._recodings]
        with one_thread_per_task():
            self._terms = dict(self._in_formulas(numbers, monitor))

    def find(self, column: Column, is_lenient: bool) -> Leak | None:
        """With `is_lenient`, a telling word or the term of a formula is only pointed out."""
        name = column.name
        if term := self._terms.get(name):
            term = replace(term, is_clear=False, kept_without=None) if is_lenient else term
        if zero := self._zeros.find(column, is_lenient):
            zero = self._unless_earlier(zero, column)
        found = (self._recodings.get(name), term, zero, self._likenesses.get(name))
        return max(filter(None, found), key=lambda leak: leak.is_clear, default=None)

    def why_near_perfect(self, column: Column) -> str | None:
        if not (share := self._shares.get(column.name)):
            return None
        return tr(
            "“{name}” alone accounts for {share} of the variation in “{target}”. It is kept; make "
            "sure that it is known before “{target}” is.",
            name=column.name,
            share=f"{share:.1%}",
            target=self._amounts.target,
        )

    def _compare(self, column: Column) -> None:
        if not (whole := Pairing.of(column, self._sample)):
            return
        # Zeros may stand for gaps.
        for pairing in filter(None, (whole, Pairing.of(column, self._sample, skips_zeros=True))):
            if reason := pairing.why_recoding():
                leak = Leak(reason, is_clear=True)
                # Last year's rent is this year's too, but for a few rows.
                self._recodings[column.name] = (
                    self._unless_earlier(leak, column) if pairing.has_exceptions else leak
                )
                return
        self._shares[column.name] = whole.near_perfect_share()
        if reason := whole.why_noisy_copy():
            self._likenesses[column.name] = self._unless_earlier(Leak(reason, True), column)
        elif (reason := whole.why_part()) and not is_known_earlier(column, self._amounts):
            self._likenesses[column.name] = Leak(reason, is_clear=False)

    def _unless_earlier(self, leak: Leak, column: Column) -> Leak:
        return replace(leak, is_clear=False) if is_known_earlier(column, self._amounts) else leak

    def _in_formulas(self, columns: list[Column], monitor: Monitor) -> Iterator[tuple[str, Leak]]:
        """The search goes on among the columns that are left, which may hold another formula."""
        sample = self._sample.unusual
        for find in (find_sum, find_product):
            for _ in range(_MOST_FORMULAS):
                monitor.check()
                is_possible = len(columns) > 1 and len(sample.rows) >= FEWEST_ROWS
                if not (formula := find(columns, sample) if is_possible else None):
                    break
                names = [term.column.name for term in formula.terms]
                aside = [column.name for column in culprits(formula, self._amounts, sample)]
                reason = formula.statement(self._amounts)
                yield from ((n, Leak(reason, n in aside, quoted(aside) or None)) for n in names)
                columns = [column for column in columns if column.name not in (aside or names)]
