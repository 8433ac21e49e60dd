"""What measuring its speed gains on a simulated machine four times slower than the reference."""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
sys.path.append(str(Path(__file__).parents[2]))

import pandas as pd
from helpers import problem_of
from simulation import simulated_machine
from sklearn.metrics import log_loss

from engine import study
from engine.base.settings import TrainSettings
from engine.parallel.speed import REFERENCE, ByKind

SLOW = ByKind(4, 4, 4)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path, help="CSV files with the classes last")
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    print("table: seconds and out-of-fold log loss, unmeasured and then measured")
    for path in options.tables:
        frame = pd.read_csv(path)
        problem, figures = problem_of(frame, frame.columns[-1]), []
        for measured in (REFERENCE, SLOW):
            with simulated_machine(SLOW, measured):
                result = study.train(problem, TrainSettings(seconds=options.seconds))
            loss = log_loss(result.targets.truth, result.oof_predictions)
            figures.append(f"{result.seconds:.2f} s {loss:.4f}")
        print(f"{path.stem}:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    main()
