"""Discern's test error on TabArena tasks, over that published for four hours of AutoGluon."""

import argparse
import time
from pathlib import Path

import ensemble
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


def peer_error(python, path, metric):
    """Of AutoGluon's best preset in 60 s, aiming for the benchmark's measure."""
    if metric == "1-auc":
        return 1 - ensemble.measure(python, "autogluon_best_auc", path, 60)["auc"]
    task = "number" if metric == "rmse" else "classes"
    return ensemble.measure(python, "autogluon_best", path, 60, task)[metric]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds arena/")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--keep-rows", action="store_true")
    parser.add_argument("--table", action="append", help="run just this one")
    parser.add_argument("--peer-python", help="also run AutoGluon's best preset, with this Python")
    given = parser.parse_args()
    published = suite.published_errors(given.data).query("method == @REFERENCE")
    settings, rows = TrainSettings(seconds=given.seconds, keeps_rows=given.keep_rows), []
    ratios = {"Classes": [], "Numbers": []}
    for task in published.itertuples():
        if given.table and task.table not in given.table:
            continue
        path, is_number = given.data / f"arena/{task.table}.train.csv", task.metric == "rmse"
        error, shown, seconds = errors_of(path, is_number, settings)
        rivals = [task.error]
        if given.peer_python:
            rivals.append(peer_error(given.peer_python, path, task.metric))
        ratios["Numbers" if is_number else "Classes"].append(own := error / np.array(rivals))
        cells = f"{shown:.5g}", f"{error:.5g}", f"{seconds:.1f}"
        rows.append((task.table, *cells, *(f"{ratio:.3f}" for ratio in own)))
    for kind, own in ratios.items():
        if own:
            rows.append((kind, "", "", "", *(f"{r:.3f}" for r in np.exp(np.log(own).mean(axis=0)))))
    against = ["÷ four hours", *["÷ best preset, 60 s"] * bool(given.peer_python)]
    suite.print_table(("Table", "Shown error", "Test error", "Seconds", *against), rows)


if __name__ == "__main__":
    main()
