from dataclasses import replace

import numpy as np
import pytest
from helpers import priced_frame

from engine.base.progress import Monitor
from engine.inference.ranking import ListOptions, keep_best
from engine.inference.row_list import list_rows
from engine.inference.scoring import score_table
from engine.tables.table import Source


@pytest.fixture(scope="module")
def scored(priced):
    """With many ties, a row of totals, and labels on the even rows."""
    frame = priced_frame(25, seed=1).sample(200, replace=True, random_state=0, ignore_index=True)
    frame.loc[1::2, "y"] = np.nan
    found = score_table(priced[1].model, Source("new", frame=frame))
    notes = frozenset([int(found.predicted.argmax())])
    return replace(found, table=replace(found.table, note_rows=notes))


@pytest.mark.parametrize("seed", range(8))
def test_the_best_of_any_pieces_are_those_of_a_plain_sort(scored, seed):
    random = np.random.default_rng(seed)
    options = ListOptions(top=[1, 7, 60, 500][seed % 4], only_unlabelled=seed >= 4)
    cuts = np.sort(random.choice(np.arange(1, 200), 9, replace=False))
    pieces = (scored.take(rows) for rows in np.split(np.arange(200), cuts))
    best = keep_best(pieces, options.top, options)
    rows = range(1, 200, 2) if options.only_unlabelled else range(200)
    rows = (row for row in rows if row not in scored.table.note_rows)
    wanted = sorted(rows, key=lambda row: -scored.predicted[row])[: options.top]
    order = list_rows(best, options, Monitor()).rows
    assert best.table.rows <= options.top
    assert best.positions[order].tolist() == wanted
    assert np.array_equal(best.bounds[order], scored.bounds[wanted])
    assert np.array_equal(
        best.table.columns[0].values[order], scored.table.columns[0].values[wanted]
    )


def test_a_whole_list_ends_with_its_totals_which_have_no_rank(scored):
    listed = list_rows(scored, ListOptions(), Monitor())
    assert {listed.rows[-1]} == scored.table.note_rows
    assert listed.ranks.take(listed.rows).to_pylist() == [*range(1, 200), None]
