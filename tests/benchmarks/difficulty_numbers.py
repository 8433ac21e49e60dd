"""Difficulty on a number: the forecast beside a short run's test error, suspect rows, and speed."""

import time

import numpy as np
import pandas as pd
import suite

from engine import study
from engine.base.settings import MethodName, TrainSettings
from engine.inference.scoring import matched
from engine.tables.amount_text import rounded
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


def trained_rmse(problem, test):
    seconds = min(7, 2.5 + len(problem.rows) / 2000)
    model = study.train(problem, TrainSettings(MethodName.ENSEMBLE, seconds)).model
    unseen = read_table(Source("test", frame=test), None, None, model.expected)
    matrix = encode(model.encoders, matched(model, unseen), np.arange(len(test))).matrix
    return suite.score_numbers(model.predictor.predict(matrix)[:, 0], test)["rmse"]


def forecast(given):
    rows, trials = [], []
    for name, path in suite.numeric_paths(given.data).items():
        train, test = suite.load_split(path, numeric=True)
        problem = suite.problem_of(train)
        if not problem.is_number:
            continue
        found, truth = study.diagnose(problem), trained_rmse(problem, test)
        lead = found.forecast
        figures = lead.guess, found.curve.errors[-1], lead.low, lead.expected, lead.high, truth
        rows.append((name, *map(rounded, figures), len(found.suspects.rows)))
        trials.append(
            {
                "Tuned on": name in suite.NUMERIC_TUNING_TABLES,
                "Test ÷ forecast": truth / lead.expected,
                "Missed by": abs(truth / lead.expected - 1),
                "High ÷ low": lead.high / lead.low,
                "In range": lead.low <= truth <= lead.high,
            }
        )
    headings = "Table", "Guessing", "Quick", "Low", "Forecast", "High", "Test RMSE", "Suspects"
    suite.print_table(headings, rows)
    groups = pd.DataFrame(trials).groupby("Tuned on")
    print(groups.mean().round(3).assign(Tables=groups.size()).to_string())


def generated(rows, columns=6):
    """Columns, and by name some correct targets that follow them."""
    random = np.random.default_rng(0)
    inputs = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    signal = (inputs.x0 + np.sin(2 * inputs.x1) + inputs.x2 * inputs.x3 / 2).to_numpy() / 1.3
    noise, is_paid = random.normal(size=rows), random.logistic(size=rows) + signal > 2
    return inputs, {
        "Measurement": 50 + 10 * signal + 2 * noise,
        "Price": 2e5 * np.exp(0.5 * signal + 0.15 * noise),
        "Noiseless step": 100 * (inputs.x0 > 0.3) + inputs.x1,
        "Student's t, 2 degrees": signal + random.standard_t(2, rows) / 2,
        "Log-normal, σ 1.5": np.exp(signal + 1.5 * noise),
        "Pareto, α 1.5": np.exp(signal / 2) * (1 + random.pareto(1.5, rows)),
        "Counts": random.poisson(np.exp(1 + signal)),
        "Mostly zero": is_paid * np.exp(6 + signal / 3 + 1.3 * noise),
    }


def suspects(_):
    (inputs, targets), rows, spoiled = generated(4000), [], np.arange(0, 4000, 50)
    for name, target in targets.items():
        factors = np.ones(len(inputs))
        factors[spoiled] = np.resize([10, 0.1], len(spoiled))
        clean, found = (
            study.diagnose(suite.problem_of(inputs.assign(y=y))).suspects.rows
            for y in (target, target * factors)
        )
        hits = np.isin(found, spoiled).sum()
        shares = f"{len(clean) / len(inputs):.2%}", f"{hits / len(spoiled):.0%}"
        rows.append((name, *shares, len(found) - hits))
    suite.print_table(("Target", "Suspects if correct", "Slips found", "Others named"), rows)


def speed(_):
    rows = []
    for count in (3000, 1_000_000):
        inputs, targets = generated(count, 10)
        price, seconds = targets["Price"], []
        for target in (price, price > np.median(price), pd.qcut(price, 4, list("abcd"))):
            problem, started = suite.problem_of(inputs.assign(y=target)), time.process_time()
            study.diagnose(problem, cores=1)
            seconds.append(f"{time.process_time() - started:.1f}")
        rows.append((f"{count:,}", *seconds))
    suite.print_table(("Rows", "A number, core-seconds", "Two classes", "Four classes"), rows)


if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, ["forecast", "suspects", "speed"])
    for part in parts:
        globals()[part](given)
