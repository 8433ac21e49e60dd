"""Time everything on tables of many shapes, through the command line and through the window."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import shapes
import suite

HERE = Path(__file__).parent
MAIN = HERE.parents[1] / "main.py"
COMMANDS = {
    "inspect": "inspect t.csv --target y",
    "diagnose": "diagnose t.csv --target y",
    "reduce": "reduce t.csv --target y",
    "train": "train t.csv --target y --out m.dmodel",
    "predict": "predict m.dmodel t.csv --out scored.csv",
}
GROWTH_ONLY = "100,000 × 30"
STREAMED, STREAMED_COPIES = "1,000,000 × 30", (1, 5)


def measured(arguments, folder):
    """Seconds from start to exit, peak memory in MB, and the JSON that it printed."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=errors
        )
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read().decode()[-2000:])
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, json.loads(output)


def by_command(folder):
    cells = []
    for line in COMMANDS.values():
        seconds, megabytes, answer = measured([MAIN, *line.split(), "--json"], folder)
        budget = f" ({answer['seconds']:.1f} s)" if "seconds" in answer else ""
        cells.append(f"{seconds:.1f} s{budget}, {megabytes:,.0f} MB")
    return cells


def by_window(folder):
    *_, found = measured([HERE / "window_timing.py", "t.csv"], folder)
    print(found, file=sys.stderr)
    seconds = found["seconds"]
    what_if = seconds.pop("what-if")
    return list(seconds), [
        *(f"{each:.1f}" for each in seconds.values()),
        f"{1000 * what_if:.0f} ms",
        f"{1000 * found['p99']:.0f}, {1000 * max(found['worst'].values()):.0f} ms",
        f"{max(found['stops'].values()):.2f} s",
        f"{found['peak']:,.0f} MB",
    ]


def streaming(folder):
    for copies in STREAMED_COPIES:
        with (folder / "t.csv").open("rb") as table, (folder / "long.csv").open("wb") as file:
            file.write(header := table.readline())
            for _ in range(copies):
                table.seek(len(header))
                shutil.copyfileobj(table, file)
            size = file.tell()
        line = [MAIN, "predict", "m.dmodel", "long.csv", "--out", "scored.csv", "--json"]
        seconds, megabytes, answer = measured(line, folder)
        yield (
            f"{answer['rows']:,}",
            f"{size / 1e6:,.0f} MB",
            f"{seconds:.1f} s",
            f"{megabytes:,.0f} MB",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="another seed gives other tables")
    parser.add_argument("--shape", choices=shapes.SHAPES, action="append", help="just this table")
    parser.add_argument("--commands-only", action="store_true", help="no window, no streaming")
    given, commands, windows, streamed = parser.parse_args(), [], [], []
    for name in given.shape or shapes.SHAPES:
        shape = shapes.SHAPES[name]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            # In a process of its own: a child's peak memory starts from its parent's.
            script = f"import shapes, sys; shapes.write(shapes.{shape}, sys.argv[1], {given.seed})"
            subprocess.run([sys.executable, "-c", script, folder / "t.csv"], cwd=HERE, check=True)
            commands.append((name, *by_command(folder)))
            print(*commands[-1], file=sys.stderr)
            if given.commands_only:
                continue
            if name != GROWTH_ONLY:
                steps, cells = by_window(folder)
                windows.append((name, *cells))
            if name == STREAMED:
                streamed = list(streaming(folder))
    suite.print_table(("Command line", *COMMANDS), commands)
    if windows:
        others = "what-if", "Delay: 99%, worst", "Stop", "Peak by Run"
        suite.print_table(("Window, seconds", *steps, *others), windows)
    if streamed:
        suite.print_table(("Rows streamed", "File", "Time", "Peak"), streamed)


if __name__ == "__main__":
    main()
