"""What binding columns to their true directions costs, on rows that training never saw.

python tests/benchmarks/directions.py DATA [SECONDS] [TABLE ...]

Each table is trained without and with its directions, on one core of the tests' simulated clock,
so that a busy machine does as much work as a quiet one.
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
sys.path.append(str(Path(__file__).parents[2]))

from simulation import simulated_machine

from engine import study
from engine.base.settings import Direction, HoldoutSpec, Metric, TargetSpec, TrainSettings
from engine.evaluation.scorers import SCORERS
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

# The table, its target, the measure, and the increasing and the decreasing columns.
TABLES = [
    ("suite/credit-g", "class", Metric.AUC, "duration installment_commitment", "age"),
    ("suite/diabetes", "class", Metric.AUC, "plas mass pedi preg", ""),
    ("suite/telco-churn", "Churn", Metric.AUC, "MonthlyCharges", "tenure"),
    ("regression/auto_mpg", "mpg", Metric.RMSE, "model", "weight horsepower displacement"),
    ("regression/power_plant", "PE", Metric.RMSE, "", "AT"),
    ("regression/power_plant", "PE", Metric.RMSE, "", "AT V"),
    ("regression/king_county", "price", Metric.MAE, "sqft_living grade condition view", ""),
]


def score(path, target, metric, directions, seconds):
    spec = TargetSpec(target, holdout=HoldoutSpec(0.3), directions=directions)
    problem = audit(read_table(Source.file(path)), spec)
    settings = TrainSettings(
        seconds=seconds, cores=1, metric=metric if metric.task == "number" else None
    )
    with simulated_machine():
        result = study.train(problem, settings)
    assert result.failure is None, result.failure
    found = result.final_test
    given = found.predictions, found.predicted(result.model), found.targets.truth
    return SCORERS[metric].score(*given, found.targets.positive)


def main(folder, seconds=20, *names):
    for name, target, metric, *columns in TABLES:
        if names and name not in names:
            continue
        bound = {c: way for way, own in zip(Direction, columns, strict=True) for c in own.split()}
        path = Path(folder, f"{name}.csv")
        free, obeying = (score(path, target, metric, each, float(seconds)) for each in ({}, bound))
        print(f"{name:26} {metric:5} free {free:.5g}  bound {obeying:.5g}", *bound, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
