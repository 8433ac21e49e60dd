"""Discern's ensemble beside AutoGluon and FLAML on the benchmark suite. Takes about an hour."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import suite

HERE = Path(__file__).parent
# Each run's contender and time limit; None is the short budget that AutoGluon's time sets.
RUNS = {
    "autogluon_best": ("autogluon_best", 60),
    "autogluon": ("autogluon", 60),
    "flaml_short": ("flaml", None),
    "discern_short": ("discern", None),
    "discern_quick": ("discern", 5),
    "discern_standard": ("discern", 30),
    "discern_ensemble": ("discern_ensemble", 30),
}
CLASSES_ONLY = ("flaml_short", "discern_quick", "discern_ensemble")
# How many times less than AutoGluon's time the short budget is, on a small and a large table.
SHORTER = {"classes": (50, 10), "number": (20, 5)}


def short_budget(path, autogluon_seconds, task):
    is_large = sum(map(len, suite.load_split(path, task == "number"))) > suite.LARGE_TABLE_ROWS
    return autogluon_seconds / SHORTER[task][is_large]


def measure(python, contender, path, limit, task="classes"):
    command = [python, HERE / "contenders.py", contender, path, str(limit), task]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{contender} failed on {path.name}:\n{done.stderr[-2000:]}")
    return {**json.loads(done.stdout.splitlines()[-1]), "limit": limit}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds suite/ and papers/")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with the peers")
    parser.add_argument("--results", type=Path, default=Path("build/ensemble-benchmark.json"))
    parser.add_argument("--reuse-peers", action="store_true", help="rerun only Discern")
    parser.add_argument("--task", choices=("classes", "number"), default="classes")
    parser.add_argument("--only", choices=RUNS, action="append", help="run just this, no report")
    arguments = parser.parse_args()
    is_number, task = arguments.task == "number", arguments.task
    paths = (suite.numeric_paths if is_number else suite.suite_paths)(arguments.data)

    results = json.loads(arguments.results.read_text()) if arguments.reuse_peers else {}
    arguments.results.parent.mkdir(parents=True, exist_ok=True)
    for run, (contender, seconds) in RUNS.items():
        if (is_number and run in CLASSES_ONLY) or run not in (arguments.only or RUNS):
            continue
        is_peer = not contender.startswith("discern")
        for name, path in paths.items():
            if is_peer and name in results.get(run, {}):
                continue
            limit = seconds or short_budget(path, results["autogluon"][name]["seconds"], task)
            python = arguments.peer_python if is_peer else sys.executable
            results.setdefault(run, {})[name] = measure(python, contender, path, limit, task)
            arguments.results.write_text(json.dumps(results, indent=1))
            print(run, name, results[run][name], file=sys.stderr)

    if arguments.only:
        return
    from ensemble_report import report, report_numbers

    if is_number:
        report_numbers(results, suite.published_errors(arguments.data))
    else:
        report(results, arguments.results.with_suffix(".png"))


if __name__ == "__main__":
    main()
