"""Sort, filter and search a grid of a million rows by 30, and print each wait and longest stall.

python tests/benchmarks/grids.py [ROWS]
"""

import gc
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from PySide6.QtCore import QEventLoop, Qt, QTimer

from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.tables.views.filters import RangeFilter, ValueFilter
from gui.app import theme
from gui.app.launch import start_application
from gui.widgets.grid import Grid, GridColumn


def columns_of(rows):
    """A text file's: a code, a date, 7 categories and 20 numbers; then a model's chances."""
    rng = np.random.default_rng(0)
    words = pa.array([f"{word} {n}" for word in ("North", "South", "East") for n in range(9)])
    cells = {
        "code": pa.array([f"C{n}" for n in rng.permutation(rows).tolist()]),
        "day": pa.array(rng.integers(18_000, 20_000, rows, np.int32), pa.date32()),
        **{f"c{n}": words.take(rng.integers(len(words), size=rows)) for n in range(7)},
        **{f"x{n}": pa.array(rng.integers(1_000_000, size=rows) / 100) for n in range(20)},
    }
    with tempfile.TemporaryDirectory() as folder:
        pyarrow.csv.write_csv(pa.table(cells), path := Path(folder, "t.csv"))
        table = read_table(Source.file(path))
    return [*map(GridColumn.of, table.columns), GridColumn.of_shares("p", rng.random(rows))]


def measure(name, grid, act):
    """A stall is the time between two turns of the event loop; `busy` is its processor time."""
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    used, marks = time.process_time(), [(time.perf_counter(), time.thread_time())]

    def tick():
        if not grid.is_busy:
            grid.repaint()
            loop.quit()
        marks.append((time.perf_counter(), time.thread_time()))

    act()
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    stall, busy = 1000 * np.diff(marks, axis=0).max(axis=0)
    waited = marks[-1][0] - marks[0][0]
    print(
        f"{name:24}{waited:6.2f} s, processor {time.process_time() - used:5.2f} s,"
        f" stall {stall:4.0f} ms, busy {busy:4.0f} ms, {len(grid.rows):9,} rows"
    )


def main(rows):
    application = start_application("en")
    columns, grid = columns_of(rows), Grid("Rows")
    gc.disable()
    theme.apply_theme("light", grid)
    grid.resize(1280, 600)
    grid.show()
    for name, act in {
        "fill": lambda: grid.fill(columns, range(rows)),
        "sort numbers": lambda: grid.sort_by(9),
        "sort categories": lambda: grid.sort_by(2),
        "sort distinct codes": lambda: grid.sort_by(0),
        "sort chances": lambda: grid.sort_by(29),
        "scroll to the end": grid.scrollToBottom,
        "select all": grid.selectAll,
        "filter a range": lambda: grid.set_filter(9, RangeFilter("100", "5000")),
        "and a category": lambda: grid.set_filter(2, ValueFilter(text="north")),
        "clear": grid.clear_filters,
        "search a word": lambda: grid.search("south 3"),
        "search digits": lambda: grid.search("123"),
        "type on": lambda: grid.search("1234"),
        "open a list of codes": lambda: grid.open_filter(0),
    }.items():
        measure(name, grid, act)
    application.closeAllWindows()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
