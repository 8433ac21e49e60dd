"""The frozen Linux app beside an empty frozen window, and beside Discern run from source;
and commands on a few rows, from source, beside importing pandas."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import suite

from build_spec.proofs.screen import watched_display
from engine.parallel.threads import usable_cores
from engine.tables.samples import fictional_homes, fictional_loans

STARTS, RUNS = 21, 5
SCORED_ROWS = 457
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


def busy_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def train(program, options, folder):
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


def elapsed_and_busy(command, folder):
    started, busy = time.perf_counter(), busy_seconds()
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - started, busy_seconds() - busy


def scoring(_, folder):
    lines = []
    for make, target in ((fictional_loans, "outcome"), (fictional_homes, "price")):
        rows = make(5000 + SCORED_ROWS)
        rows[:5000].to_csv(Path(folder, "old.csv"), index=False)
        rows[5000:].to_csv(Path(folder, f"{target}.csv"), index=False)
        rows[5000:].drop(columns=target).to_csv(Path(folder, f"no-{target}.csv"), index=False)
        line = f"train old.csv --target {target} --seconds 10 --out {target}.dmodel"
        elapsed_and_busy([*FROM_SOURCE, *line.split()], folder)
        lines += [f"predict {target}.dmodel {no}{target}.csv --out out.csv" for no in ("", "no-")]
    lines += [
        "inspect outcome.csv --target outcome",
        "evaluate outcome.dmodel outcome.csv",
        "explain outcome.dmodel outcome.csv --row 1",
        "export outcome.dmodel --onnx out.onnx",
    ]
    commands = {"import pandas": [sys.executable, "-c", "import pandas"]}
    commands |= {line: [*FROM_SOURCE, *line.split()] for line in lines}
    runs = [[elapsed_and_busy(each, folder) for each in commands.values()] for _ in range(RUNS)]
    seconds = np.median(runs, axis=0)
    suite.print_table(
        ("Command", "Seconds", "Processor seconds", "Ratio", "Ratio of processor time"),
        [
            (name, *(f"{value:.2f}" for value in (*own, *own / seconds[0])))
            for name, own in zip(commands, seconds, strict=True)
        ],
    )


if __name__ == "__main__":
    parts = {"window": first_window, "training": training, "scoring": scoring}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frozen", type=Path, nargs="?", help="the frozen `discern` program")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    given = parser.parse_args()
    if not given.frozen and given.only != ["scoring"]:
        parser.error("only scoring can be measured without the frozen program")
    with tempfile.TemporaryDirectory() as folder:
        for part in given.only or parts:
            parts[part](given.frozen and given.frozen.absolute(), folder)
