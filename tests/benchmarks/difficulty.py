"""Difficulty: correlations, both forecasts, suspect rows, and speed beside pymfe."""

import json
import tempfile
import tracemalloc
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import suite

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, Metric, TrainSettings
from engine.difficulty.correlation_study import run_survey
from engine.difficulty.measures import measure
from engine.difficulty.space import Space
from engine.evaluation.scores import ScoredTargets, assess
from engine.experiments.uncertainty import correlate_measures
from engine.inference.scoring import score_table
from engine.parallel.threads import one_thread_per_task
from engine.tables.table import Source

# Written by ensemble.py, whose 30 s models are the truth for the forecast.
TRAINED = Path("build/ensemble-benchmark.json")
ARENA = ("bank_customer_churn", "coupon", "ecommerce_shipping", "fitness_club", "student_dropout")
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
        seconds, found = suite.timed(lambda problem=problem: study.diagnose(problem).accuracy, 1)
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


def trained_score(frame, test, metric, seconds):
    problem = suite.problem_of(frame)
    settings = TrainSettings(
        MethodName.ENSEMBLE, seconds, metric=Metric.LOG_LOSS, columns=ColumnChoice.ALL, cores=1
    )
    scored = score_table(study.train(problem, settings).model, Source("test", frame=test))
    labels = problem.labelling.labels(scored.table.column(problem.target.name))
    known = np.flatnonzero(labels >= 0)
    targets = ScoredTargets(labels[known], known % 5, None, problem.labelling.positive)
    return assess(scored.probabilities[known], targets, metric).score


def more_rows(given):
    """Diagnose n rows, then train on n and on 2n, and score both on rows held back."""
    paths = suite.suite_paths(given.data) | {n: given.data / f"arena/{n}.train.csv" for n in ARENA}
    trials = []
    for name, path in paths.items():
        pool, test = suite.split(suite.load(path))
        most = min(len(pool) // 2, 3000)
        for rows in (most, most // 4) if most >= 600 else (most,):
            found, seconds = study.diagnose(suite.problem_of(pool[:rows])), 0.7 + rows / 3000
            lead, gain = found.forecast, found.curve.gain_at(2)
            before, after = (
                trained_score(pool[:size], test[:5000], lead.metric, budget)
                for size, budget in (
                    (rows, seconds),
                    (2 * rows, seconds * (2 if rows > 1000 else 1.4)),
                )
            )
            trials.append(
                {
                    "Tuned on": name in suite.TUNING_TABLES,
                    "Gain missed by": abs(gain.expected - (after - before)),
                    "“No gain” missed by": abs(after - before),
                    "Gain in range": gain.low <= after - before <= gain.high,
                    "Score missed by": abs(lead.expected - before),
                    "Score in range": lead.low <= before <= lead.high,
                }
            )
    groups = pd.DataFrame(trials).groupby("Tuned on")
    print(groups.mean().round(4).assign(Trials=groups.size()).to_string())


def suspects(given):
    paths, beans, random = suite.suite_paths(given.data), dry_beans(given), np.random.default_rng(0)
    frames = {n: suite.load(paths[n]) for n in ("LoanStats3a_16cols", "telco-churn", "credit-g")}
    inputs = pd.DataFrame(random.normal(size=(5000, 6))).add_prefix("x")
    for slope in (1, 2, 4, 8):
        labels = slope * inputs.x0 + random.logistic(size=5000) > 0
        frames[f"Logistic, slope {slope}"] = inputs.assign(y=labels)
    leaves = ((inputs.x0 > 0) + 2 * (inputs.x1 > 0.3) + 4 * (inputs.x2 > -0.2)).to_numpy()
    for n_classes, purity in product((2, 5), (0.8, 0.9, 0.95)):
        strays = (random.random(5000) > purity) * random.integers(1, n_classes, 5000)
        labels = (np.array([0, 1, 1, 0, 2, 3, 4, 5])[leaves] + strays) % n_classes
        frames[f"Tree, {n_classes} classes, {purity:.0%} pure"] = inputs.assign(y=labels)
    for name, frame in {**frames, "Dry Bean": beans}.items():
        found = study.diagnose(suite.problem_of(frame))
        print(f"{name}: {len(found.suspects.rows) / found.measured_rows:.2%} of rows are suspects.")
    for share in (0.01, 0.05, 0.1):
        random = np.random.default_rng(0)
        flipped = random.choice(len(beans), int(share * len(beans)), replace=False)
        classes, labels = np.unique(beans.Class, return_inverse=True)
        labels[flipped] += random.integers(1, len(classes), len(flipped))
        found = study.diagnose(suite.problem_of(beans.assign(Class=classes[labels % len(classes)])))
        hits = np.isin(found.suspects.rows, flipped)
        recall = hits.sum() / len(flipped)
        print(f"Dry Bean, {share:.0%} flipped: recall {recall:.0%}, precision {hits.mean():.0%}.")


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
    given, parts = suite.arguments(
        __doc__, ["correlations", "forecast", "more_rows", "suspects", "speed"]
    )
    for part in parts:
        globals()[part](given)
