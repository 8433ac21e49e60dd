"""Scored rows as a list to hand on: best first, each with its rank and its reasons."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.files import check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.inference.list_profit import ListProfit, list_profit
from engine.inference.ranking import ListOptions, best_first
from engine.inference.reasons import find_reasons, reason_columns
from engine.inference.scoring import Scored
from engine.tables.cells import Cells, in_one_piece
from engine.tables.encoding.encoders import encode
from engine.tables.writing.writer import write_table

_CHUNKS_A_BATCH = 16


@dataclass(frozen=True, eq=False)
class RowList:
    scored: Scored
    options: ListOptions
    # Positions in `scored`, in the list's order.
    rows: Array
    # These have a cell for every row of `scored`, which is null if it has no rank or is not listed.
    ranks: Cells | None
    reasons: Mapping[str, Cells]
    # None for a list that is not ranked, or has no campaign.
    profit: ListProfit | None

    def columns(
        self, path: Path, as_text: Container[int] = (), rows: Array | None = None
    ) -> dict[str, Cells]:
        """Of `rows`, by default the list's. Any `rank` comes first."""
        rows = self.rows if rows is None else rows
        is_all = np.array_equal(rows, np.arange(self.scored.table.rows))
        ranks = {} if self.ranks is None else {"rank": self.ranks}
        found = self.scored.columns(
            path, as_text, None if is_all else rows, {**ranks, **self.reasons}
        )
        return {name: found[name] for name in ranks} | found

    def save(self, path: Path, monitor: Monitor, rows: Array | None = None) -> None:
        check_output(path, [self.scored.table.source.path])
        columns = self.columns(path, rows=rows)
        shares = {at + (self.ranks is not None) for at in self.scored.shares}
        write_table(path, list(columns), list(columns.values()), monitor, shares)


def list_rows(
    scored: Scored, options: ListOptions, monitor: Monitor, is_ranked: bool = True
) -> RowList:
    """Unless it is cut, rows that cannot be ranked come last. With no class, none is ranked."""
    n_rows, ranks, profit, most = scored.table.rows, None, None, options.most_rows(scored.model)
    rows = np.flatnonzero(~scored.is_labelled) if options.only_unlabelled else np.arange(n_rows)
    if is_ranked and options.ranked_output(scored.model) is not None:
        best = best_first(scored, options)[:most]
        ranks = _scattered(pa.array(np.arange(len(best)) + 1), best, n_rows)
        rows = np.append(best, rows[~np.isin(rows, best)]) if most is None else best
        profit = list_profit(scored, options, rows)
    found = _reasons(scored, rows, options, monitor) if options.reasons else {}
    reasons = {name: _scattered(cells, rows, n_rows) for name, cells in found.items()}
    return RowList(scored, options, rows, ranks, reasons, profit)


def _scattered(cells: Cells, rows: Array, n_rows: int) -> Cells:
    """A column of `n_rows` with `cells` in `rows`, and null elsewhere."""
    places = np.full(n_rows, -1)
    places[rows] = np.arange(len(rows))
    return in_one_piece(cells).take(pa.array(places, mask=places < 0))


def _reasons(
    scored: Scored, rows: Array, options: ListOptions, monitor: Monitor
) -> dict[str, Cells]:
    model, inputs, batches = scored.model, scored.inputs, []
    step = _CHUNKS_A_BATCH * model.chunk_rows
    # One batch even of no rows, which still names the columns.
    for start in range(0, max(1, len(rows)), step):
        monitor.begin(tr("Finding the reasons"), start / max(1, len(rows)))
        some = rows[start : start + step]
        matrix = encode(model.encoders, inputs, some, monitor=monitor).matrix
        outputs = scored.probabilities[some]
        found = find_reasons(model, matrix, outputs, options.reasons, monitor, options.label)
        batches.append(reason_columns(model, found, inputs, some))
    return {name: pa.chunked_array([each[name] for each in batches]) for name in batches[0]}
