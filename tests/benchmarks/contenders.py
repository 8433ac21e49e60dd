"""Fit one contender on one table and print its scores as JSON.

Runs in a process of its own, so that the peers' libraries may live in another environment.
Every contender's imports are done before its clock starts.
"""

import importlib
import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pandas as pd
import suite


def autogluon(train, test, limit, metric="log_loss", **options):
    from autogluon.tabular import TabularPredictor

    for library in ("torch", "fastai.tabular.all", "catboost", "lightgbm", "xgboost"):
        importlib.import_module(library)
    numeric = suite.is_numeric(train)
    aim = {"problem_type": "regression"} if numeric else {"eval_metric": metric}
    with tempfile.TemporaryDirectory() as folder:
        predictor = TabularPredictor(train.columns[-1], path=f"{folder}/model", verbosity=0, **aim)
        started = time.perf_counter()
        predictor.fit(train, time_limit=limit, **options)
        seconds = time.perf_counter() - started
        predict = predictor.predict if numeric else predictor.predict_proba
        return predict(test.iloc[:, :-1]), {"seconds": seconds}


def flaml(train, test, limit):
    from flaml import AutoML

    # FLAML hands the names to LightGBM, which refuses some of their characters.
    train, test = (
        each.set_axis([f"x{n}" for n in range(each.shape[1])], axis=1) for each in (train, test)
    )
    automl = AutoML()
    started = time.perf_counter()
    automl.fit(
        train.iloc[:, :-1],
        train.iloc[:, -1],
        task="classification",
        metric="log_loss",
        time_budget=limit,
        verbose=0,
    )
    seconds = time.perf_counter() - started
    probabilities = automl.predict_proba(test.iloc[:, :-1])
    classes = [str(name) for name in automl.classes_]
    return pd.DataFrame(probabilities, columns=classes), {"seconds": seconds}


def discern(train, test, limit, method="auto"):
    from engine import study
    from engine.base.settings import MethodName, TargetSpec, TaskKind, TrainSettings
    from engine.inference.scoring import score_table
    from engine.tables.audit.problem import audit
    from engine.tables.reading.reader import read_table
    from engine.tables.table import Source

    table = read_table(Source("train", frame=train))
    started = time.perf_counter()
    task = TaskKind.NUMBER if suite.is_numeric(train) else None
    problem = audit(table, TargetSpec(train.columns[-1], task=task))
    result = study.train(problem, TrainSettings(MethodName(method), limit), started=started)
    seconds = time.perf_counter() - started
    scores = score_table(result.model, Source("test", frame=test.iloc[:, :-1]))
    if problem.is_number:
        import intervals

        truth = test.iloc[:, -1].to_numpy()
        return scores.predicted, {
            "seconds": seconds,
            "shown_rmse": result.scores.rmse,
            "total": scores.predicted.sum() / truth.sum(),
            "least": scores.predicted.min(),
            "ranges": intervals.measure(result, scores.predicted, scores.bounds, truth),
        }
    probabilities = pd.DataFrame(scores.probabilities, columns=result.model.classes)
    return probabilities, {"seconds": seconds, "shown_accuracy": result.scores.accuracy}


CONTENDERS = {
    "autogluon": autogluon,
    "autogluon_best": partial(autogluon, presets="best_quality"),
    "autogluon_best_auc": partial(autogluon, presets="best_quality", metric="roc_auc"),
    "flaml": flaml,
    "discern": discern,
    "discern_ensemble": partial(discern, method="ensemble"),
}

if __name__ == "__main__":
    contender, path, limit, task = sys.argv[1:]
    train, test = suite.load_split(Path(path), numeric=task == "number")
    predictions, facts = CONTENDERS[contender](train, test, float(limit))
    score = suite.score_numbers if task == "number" else suite.score
    print(json.dumps({**score(predictions, test), **facts}))
