"""The uncertainty measures: correlations, the forecast, suspect rows, and speed beside pymfe."""

import json
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import suite

from engine import study
from engine.base.progress import Monitor
from engine.difficulty.correlation_study import run_survey
from engine.difficulty.measures import measure
from engine.difficulty.space import Space
from engine.experiments.uncertainty import correlate_measures
from engine.parallel.threads import one_thread_per_task

# Written by ensemble.py, whose 30 s models are the truth for the forecast.
TRAINED = Path("build/ensemble-benchmark.json")
PYMFE = """
import json, sys, time
import numpy as np
from pymfe.mfe import MFE
data = np.load(sys.argv[1])
started = time.perf_counter()
extractor = MFE(groups=["complexity"], features=["n1", "n3", "f2", "l2"], random_state=0)
names, _ = extractor.fit(data["x"], data["y"]).extract()
assert len(names) >= 4, names
print(json.dumps(time.perf_counter() - started))
"""


def course_of(frame):
    return study.prepare(suite.problem_of(frame))[1]


def dry_beans(given):
    return suite.load(suite.suite_paths(given.data)["Dry_Bean_Dataset"])


def correlations(given):
    makers = [
        (name, partial(course_of, suite.load(path)))
        for name, path in suite.suite_paths(given.data).items()
    ]
    with one_thread_per_task():
        on_suite = run_survey(makers, Monitor()).listings()[0][1]
    generated = correlate_measures(None).study.listings()[0][1]
    rows = [
        (ours[0], ours[-1], ours[-2], theirs[-2])
        for ours, theirs in zip(generated, on_suite, strict=True)
    ]
    suite.print_table(("r with mean accuracy", "Published", "290 generated tables", "Suite"), rows)


def forecast(given):
    trained, rows, misses, held = json.loads(TRAINED.read_text())["discern_standard"], [], [], []
    for name, path in suite.suite_paths(given.data).items():
        problem = suite.problem_of(suite.split(suite.load(path))[0])
        seconds, found = suite.timed(lambda problem=problem: study.diagnose(problem).forecast, 1)
        truth = trained[name]["accuracy"]
        misses.append(abs(found.expected - truth))
        held.append(found.low <= truth <= found.high)
        rows.append(
            (
                name,
                f"{found.expected:.1%}",
                f"{found.low:.1%}–{found.high:.1%}",
                f"{truth:.1%}",
                f"{seconds:.1f}",
            )
        )
    suite.print_table(("Table", "Forecast", "Range", "Test accuracy", "Seconds"), rows)
    print(f"Mean miss {100 * np.mean(misses):.1f} points; in range: {sum(held)} of {len(held)}.")


def suspects(given):
    frame, random = dry_beans(given), np.random.default_rng(0)
    flipped = random.choice(len(frame), len(frame) // 20, replace=False)
    classes, labels = np.unique(frame.Class, return_inverse=True)
    labels[flipped] += random.integers(1, len(classes), len(flipped))
    found = study.diagnose(suite.problem_of(frame.assign(Class=classes[labels % len(classes)])))
    hits = np.isin(found.suspects.rows[: len(flipped)], flipped).sum()
    print(f"{hits / len(flipped):.1%} of the top {len(flipped)} suspects are flipped rows.")


def speed(given):
    frame = dry_beans(given).sample(6000, random_state=0)
    data = course_of(frame)

    def all_six():
        with one_thread_per_task():
            return measure(Space.of(data, np.arange(6000), data.every_feature), Monitor())

    ours, _ = suite.timed(all_six)
    tracemalloc.start()
    all_six()
    peak = tracemalloc.get_traced_memory()[1]
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder, "table.npz"), x=frame.iloc[:, :-1].to_numpy(float), y=data.labels)
        theirs = suite.ask_peer(given.peer_python, PYMFE, Path(folder, "table.npz"))
    print(
        f"Discern {ours:.3f} s and {peak / 1e6:.0f} MB of arrays; "
        f"pymfe {theirs:.1f} s; {theirs / ours:.0f}× as fast."
    )


if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, ["correlations", "forecast", "suspects", "speed"])
    for part in parts:
        globals()[part](given)
