"""The frozen Linux app beside an empty frozen window, and beside Discern run from source."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import suite

from build_spec.proofs.screen import watched_display
from engine.parallel.threads import usable_cores
from engine.tables.samples import fictional_loans

STARTS, RUNS = 21, 5
FROM_SOURCE = [sys.executable, Path(__file__).parents[2] / "main.py"]
EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow

application = QApplication([])
window = QMainWindow()
window.resize(1280, 800)
window.show()
application.exec()
"""
# The first ends by itself, so its time is its speed. The second fills its time with members.
JOBS = {
    "Evolution, 40 generations": ["--method=evolution", "--generations=40", "--seconds=600"],
    "Ensemble, 10 s": ["--method=ensemble", "--columns=all", "--seconds=10"],
}


def freeze_empty_window(folder):
    Path(folder, "empty.py").write_text(EMPTY_WINDOW)
    command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "--noupx", "empty.py"]
    subprocess.run(command, cwd=folder, check=True)
    return Path(folder, "dist", "empty", "empty")


def seconds_to_first_paint(program, screen, folder):
    while not screen.is_blank():
        time.sleep(0.01)
    started = time.perf_counter()
    with subprocess.Popen([program], env=screen.environment | {"XDG_CONFIG_HOME": folder}) as app:
        while screen.is_blank():
            if app.poll() is not None:
                sys.exit(f"{program} ended before it painted.")
            time.sleep(0.001)
        seconds = time.perf_counter() - started
        app.kill()
    return seconds


def first_window(frozen, folder):
    programs = (frozen, freeze_empty_window(folder))
    with watched_display() as screen:
        starts = [
            [seconds_to_first_paint(program, screen, folder) for program in programs]
            for _ in range(STARTS)
        ]
    ours, empty = map(median, zip(*starts, strict=True))
    suite.print_table(
        ("Discern", "Empty window", "Ratio"),
        [(f"{ours:.3f} s", f"{empty:.3f} s", f"{ours / empty:.2f}")],
    )


def train(program, options, folder):
    def busy_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [*program, "train", "loans.csv", "--target=outcome", "--out=m.dmodel", "--json"]
    started, busy = time.perf_counter(), busy_seconds()
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, check=True)
    whole = time.perf_counter() - started
    facts = json.loads(done.stdout)
    return facts["seconds"], (busy_seconds() - busy) / whole, len(facts["leaderboard"])


def training(frozen, folder):
    fictional_loans(10_000).to_csv(Path(folder, "loans.csv"), index=False)
    programs = {"frozen": [frozen], "source": FROM_SOURCE}
    rows = []
    for job, options in JOBS.items():
        runs = [
            {name: train(program, options, folder) for name, program in programs.items()}
            for _ in range(RUNS)
        ]
        for name in programs:
            seconds, busy, models = zip(*(run[name] for run in runs), strict=True)
            spread = f"{median(seconds):.1f} ({min(seconds):.1f}–{max(seconds):.1f})"
            rows.append((job, name, spread, f"{median(busy):.2f}", median(models)))
    cores = f"Busy cores of {usable_cores()}"
    suite.print_table(("Job", "Run", "Seconds (range)", cores, "Models"), rows)


if __name__ == "__main__":
    parts = {"window": first_window, "training": training}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frozen", type=Path, help="the frozen `discern` program")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in given.only or parts:
            parts[part](given.frozen.absolute(), folder)
