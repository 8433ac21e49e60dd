"""Explore a long table and a wide one in the window, and print each wait and longest stall.

python tests/benchmarks/exploring.py [ROWS COLUMNS]
"""

import gc
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, Qt, QTimer

from engine.base.settings import Role, TargetSpec
from engine.tables.table import Source
from gui.app import preferences
from gui.app.launch import start_application
from gui.window import MainWindow


def frame_of(n_rows, n_columns):
    """Every fifth column is a category, and the first is behind the target."""
    rng, words = np.random.default_rng(0), [f"{n} years" for n in range(20)]
    columns = {
        f"x{n}": pd.Categorical.from_codes(rng.integers(20, size=n_rows), words)
        if n % 5 == 4
        else rng.normal(size=n_rows).round(3)
        for n in range(n_columns)
    }
    return pd.DataFrame({**columns, "y": columns["x0"] + rng.normal(size=n_rows) > 1})


def measure(name, window, act):
    """A stall is the time between two turns of the event loop; `busy` is its processor time."""
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    used, marks = time.process_time(), [(time.perf_counter(), time.thread_time())]

    def tick():
        data = window.wizard.data
        if window.runner.is_idle and data.exploration.is_done and not data.views.is_busy:
            window.repaint()
            loop.quit()
        marks.append((time.perf_counter(), time.thread_time()))

    act()
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    stall, busy = 1000 * np.diff(marks, axis=0).max(axis=0)
    waited = marks[-1][0] - marks[0][0]
    print(
        f"{name:22}{waited:6.2f} s, processor {time.process_time() - used:5.2f} s,"
        f" stall {stall:4.0f} ms, busy {busy:4.0f} ms"
    )


def explore(n_rows, n_columns):
    print(f"{n_rows:,} rows, {n_columns:,} columns")
    source, window = Source("t", frame=frame_of(n_rows, n_columns)), MainWindow()
    window.resize(1280, 720)
    window.show()
    while window.wizard is None:
        QTimer.singleShot(20, (loop := QEventLoop()).quit)
        loop.exec()
    session = window.wizard.session
    measure("open, audit, compare", window, lambda: session.open(lambda: source, TargetSpec("y")))
    data = window.wizard.data

    def compare_again():
        data.exploration.summaries.clear()
        data.refresh()

    for name, act in {
        "compare alone": compare_again,
        "select a column": lambda: data.columns.selectRow(4),
        "rank": lambda: data.columns.horizontalHeader().setSortIndicator(
            4, Qt.SortOrder.DescendingOrder
        ),
        "charts": lambda: data.views.switch.setCurrentIndex(1),
        "scroll to the end": data.views.gallery.scrollToBottom,
        "search": lambda: data.columns.search.setText("1"),
        "select those": data.columns.selectAll,
        "set them aside": lambda: data.role.activated.emit(data.role.findText("set aside")),
        "scatter": lambda: data.views.switch.setCurrentIndex(2),
        "another pair": lambda: data.views.select(["x4", "x0"]),
    }.items():
        measure(name, window, act)
    print(f"{len(session.problem.with_role(Role.IGNORED)):,} columns set aside\n")
    window.close_for_good()


if __name__ == "__main__":
    application = start_application("en")
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        preferences.keep_in(Path(folder))
        for shape in [map(int, sys.argv[1:])] if sys.argv[1:] else [(1_000_000, 30), (1000, 5000)]:
            explore(*shape)
