"""How often a row's first reason is that of exact Shapley values, and what reasons cost."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import suite

sys.path.insert(0, str(Path(__file__).parents[1]))
from helpers import problem_of
from shapley import coalition_outputs, shapley_values

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, ReadOptions, TrainSettings
from engine.inference.explainer import to_scale
from engine.inference.ranking import ListOptions
from engine.inference.reasons import find_reasons
from engine.inference.scoring import score_table
from engine.inference.streaming import score_file
from engine.storage.model_file import load_model, save_model
from engine.tables.encoding.encoders import encode
from engine.tables.table import Source

EXPLAINED_ROWS, FIRST_BACKGROUND_ROWS, SCORED_ROWS = 100, 24, 100_000
SMALL = {
    "phoneme": ("suite/phoneme.csv", False),
    "car": ("suite/car.csv", False),
    "power_plant": ("regression/power_plant.csv", True),
}
LARGE = [
    ("telco-churn", MethodName.AUTO),
    ("telco-churn", MethodName.RULES),
    ("segment", MethodName.AUTO),
    ("segment", MethodName.RULES),
]


def generated(rows=2000):
    """Correlated columns, and interactions among numbers and with a category."""
    random = np.random.default_rng(0)
    a, b, c, d = random.normal(size=(4, rows))
    b, kind = 0.8 * a + 0.6 * b, random.choice(list("pqrs"), rows)
    signal = a - b + 1.5 * c * d + np.sin(2 * c) + 2 * a * (kind == "p")
    is_yes = 1.5 * signal + random.logistic(size=rows) > 2
    return pd.DataFrame({"a": a, "b": b, "c": c, "d": d, "kind": kind, "y": is_yes})


def trained(frame, method=MethodName.AUTO):
    problem = problem_of(frame, frame.columns[-1])
    settings = TrainSettings(seconds=2, method=method, columns=ColumnChoice.ALL)
    return problem, study.train(problem, settings).model


def brute_force(model, row, label, background, sources):
    """Shape (n_columns, n_background_rows, 2): on the pushes' scale, and on the outputs'.

    Background rows are added until the first column leads by three standard errors, or all are in.
    """
    values = np.empty((max(sources) + 1, 0, 2))
    while (count := values.shape[1]) < len(background):
        more = background[count : max(FIRST_BACKGROUND_ROWS, 3 * count // 2)]
        (outputs,) = coalition_outputs(model.predictor.predict, [row], more, sources)
        scales = np.stack([to_scale(model, outputs[..., label]), outputs[..., label]], axis=-1)
        values = np.concatenate([values, shapley_values(scales)], axis=1)
        sizes = values[..., 0] * np.sign(values[..., 0].mean(axis=1, keepdims=True))
        gaps = sizes[sizes.mean(axis=1).argmax()] - sizes
        variances = gaps.var(axis=1) * (1 / values.shape[1] - 1 / len(background))
        if (gaps.mean(axis=1) ** 2 >= 9 * variances).all():
            break
    return values


def agreement(frame):
    """The share of new rows with the same first reason: in log-odds or units, and as outputs."""
    frame = frame.sample(frac=1, random_state=0)
    problem, model = trained(frame[EXPLAINED_ROWS:])
    scored = score_table(model, Source("new", frame=frame[:EXPLAINED_ROWS]))
    rows = encode(model.encoders, scored.inputs, np.arange(EXPLAINED_ROWS)).matrix
    found = find_reasons(model, rows, scored.probabilities, 1, Monitor())
    training, random = (
        encode(model.encoders, problem.inputs, problem.rows),
        np.random.default_rng(0),
    )
    agrees = []
    for row, label, (first,) in zip(rows, found.labels, found.columns, strict=True):
        values = brute_force(
            model, row, label, random.permutation(training.matrix), training.sources
        )
        agrees.append(np.abs(values.mean(axis=1)).argmax(axis=0) == first)
    return [f"{share:.0%}" for share in np.mean(agrees, axis=0)]


def stream(folder, count):
    """From file to file, with a model that has yet to fit its surrogate."""
    model, rows = load_model(folder / "m.dmodel"), Source.file(folder / "rows.csv")
    wanted = ListOptions(reasons=count)
    score_file(model, rows, ReadOptions(), folder / "out.csv", Monitor(), wanted)


def speed(frame, method, folder):
    save_model(trained(frame, method)[1], folder / "m.dmodel")
    rows = frame.iloc[:, :-1].sample(SCORED_ROWS, replace=True, random_state=0)
    rows.to_csv(folder / "rows.csv", index=False)
    alone, _ = suite.timed(lambda: stream(folder, 0), 2)
    with_reasons, _ = suite.timed(lambda: stream(folder, 3), 1)
    return f"{alone:.2f} s", f"{with_reasons:.2f} s", f"{with_reasons / alone:.1f}"


if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, ["agreement", "speed"])
    if "agreement" in parts:
        frames = {
            name: suite.load(given.data / at, numeric) for name, (at, numeric) in SMALL.items()
        }
        frames["generated"] = generated()
        lines = ((name, *agreement(frame)) for name, frame in frames.items())
        suite.print_table(("Same first reason", "On the pushes' scale", "On probabilities"), lines)
    if "speed" in parts:
        paths, lines = suite.suite_paths(given.data), []
        with tempfile.TemporaryDirectory() as scratch:
            for name, method in LARGE:
                lines.append((name, method, *speed(suite.load(paths[name]), method, Path(scratch))))
        suite.print_table(("Table", "Method", "Scoring", "With three reasons", "Ratio"), lines)
