"""Discern's test error on TabArena tasks, over that published for four hours of AutoGluon."""

import argparse
import time
from pathlib import Path

import numpy as np
import suite
from sklearn.metrics import log_loss, roc_auc_score

from engine import study
from engine.base.settings import TargetSpec, TaskKind, TrainSettings
from engine.inference.scoring import score_table
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

REFERENCE = "AutoGluon 1.4 best, 4 h"


def errors_of(path, is_number, settings):
    """The benchmark's own measure on the test rows and on the folds, and the seconds taken."""
    train, test = suite.load_split(path, is_number)
    table, started = read_table(Source("train", frame=train)), time.perf_counter()
    spec = TargetSpec(train.columns[-1], task=TaskKind.NUMBER if is_number else None)
    result = study.train(audit(table, spec), settings, started=started)
    seconds = time.perf_counter() - started
    scored = score_table(result.model, Source("test", frame=test.iloc[:, :-1]))
    truth = test.iloc[:, -1].to_numpy()
    if is_number:
        return suite.score_numbers(scored.predicted, test)["rmse"], result.scores.rmse, seconds

    def error(labels, chances):
        if chances.shape[1] == 2:
            return 1 - roc_auc_score(labels, chances[:, 1])
        return log_loss(labels, chances)

    labels = [result.model.classes.index(each) for each in truth]
    shown = error(result.targets.truth, result.oof_predictions)
    return error(labels, scored.probabilities), shown, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds arena/")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--keep-rows", action="store_true")
    parser.add_argument("--table", action="append", help="run just this one")
    given = parser.parse_args()
    published = suite.published_errors(given.data).query("method == @REFERENCE")
    settings, rows = TrainSettings(seconds=given.seconds, keeps_rows=given.keep_rows), []
    ratios = {"Classes": [], "Numbers": []}
    for task in published.itertuples():
        if given.table and task.table not in given.table:
            continue
        path, is_number = given.data / f"arena/{task.table}.train.csv", task.metric == "rmse"
        error, shown, seconds = errors_of(path, is_number, settings)
        ratios["Numbers" if is_number else "Classes"].append(ratio := error / task.error)
        rows.append((task.table, f"{shown:.5g}", f"{error:.5g}", f"{ratio:.3f}", f"{seconds:.1f}"))
    for kind, own in ratios.items():
        if own:
            rows.append((kind, "", "", f"{np.exp(np.log(own).mean()):.3f}", ""))
    suite.print_table(("Table", "Shown error", "Test error", "Ratio", "Seconds"), rows)


if __name__ == "__main__":
    main()
