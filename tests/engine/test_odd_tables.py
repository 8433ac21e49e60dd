"""Odd tables through every method, and all that follows a run."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of
from seeds import seeds

from engine import study
from engine.base.errors import InputError
from engine.base.settings import (
    ColumnChoice,
    MethodName,
    Metric,
    Policy,
    Role,
    TaskKind,
    TrainSettings,
)
from engine.inference.case import Case
from engine.inference.scoring import score_table
from engine.report.page import report_html
from engine.report.run import Run
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project, save_project
from engine.summaries import verdict
from engine.tables.table import Source
from engine.training.registry import PLUGINS

METHODS = list(MethodName)
CLASS_METRICS = [metric for metric in Metric if metric.task is TaskKind.CLASSES]


def odd_frame(random):
    rows = int(random.choice([10, 11, 14, 30, 90]))
    normal = random.normal(size=rows)
    makers = {
        "constant": lambda: np.full(rows, 3.0),
        "all gaps": lambda: np.full(rows, np.nan),
        "one value": lambda: np.where(np.arange(rows) == 0, 1.0, np.nan),
        "infinite": lambda: (
            np.where(random.random(rows) < 0.3, np.inf, normal) * random.choice([-1, 1], rows)
        ),
        "huge": lambda: normal * 1e300,
        "minute": lambda: normal * 1e-300,
        "one outlier": lambda: np.where(np.arange(rows) == 3, 1e38, normal),
        "plain": lambda: normal,
        "flag": lambda: (normal > 1).astype(int),
        "all different": lambda: [f"v{n}" for n in range(rows)],
        "one category": lambda: ["same"] * rows,
        "gappy category": lambda: random.choice(["p", "q", None], rows),
        "dates": lambda: (
            pd.Timestamp("1900-01-01") + pd.to_timedelta(random.integers(70_000, size=rows), "D")
        ),
        "text": lambda: [f"word{n % 3} and {n} more words here" for n in range(rows)],
    }
    names = random.choice(list(makers), random.integers(1, 5), replace=False)
    labels = [
        np.where(normal > 0, "a", "b"),
        np.array(["rare"] + ["usual"] * (rows - 1)),
        np.array(["one", "two", *np.where(normal[2:] > 0, "a", "b")]),
        (np.arange(rows) % 5).astype(str),
    ][random.integers(4)]
    return pd.DataFrame({str(name): makers[name]() for name in names}).assign(y=labels)


@pytest.mark.parametrize("seed", seeds(30))
def test_an_odd_table_gives_a_sound_model_or_a_clear_refusal(seed, tmp_path):
    random = np.random.default_rng(seed)
    frame = odd_frame(random)
    problem = problem_of(frame, roles=dict.fromkeys(frame.columns[:-1], Role.INPUT))
    settings = TrainSettings(
        METHODS[seed % len(METHODS)],
        0.15,
        CLASS_METRICS[random.integers(len(CLASS_METRICS))],
        list(ColumnChoice)[random.integers(3)],
        published=bool(random.random() < 0.3),
    )
    policy = Policy(cheapest=len(problem.classes) == 2 and bool(seed % 2), decided=0.8)
    try:
        result = study.train(problem, settings, policy=policy)
    except InputError as refusal:
        assert "copies of one row" in str(refusal) or "without gaps" in str(refusal)
        return
    assert result.failure is None
    assert all(
        np.isfinite([row.score, *row.interval, row.p_value]).all() for row in result.comparison
    )
    save_project(ProjectState(problem, result=result), tmp_path / "p.discern")
    model = open_project(tmp_path / "p.discern").result.model
    scored = score_table(model, Source("new", frame=frame))
    assert scored.probabilities.shape == (len(frame), frame.y.nunique())
    np.testing.assert_allclose(scored.probabilities.sum(axis=1), 1)
    assert np.isfinite(Case.of(model, scored.inputs, 0).explain().rest)
    page = report_html(Run(problem, result))
    assert verdict.detail(result) in page
    assert "nan" not in page.replace("%", " ").replace(">", " ").replace("<", " ").split()


@pytest.mark.parametrize("seed", seeds(12))
def test_an_odd_table_with_an_odd_number_gives_a_sound_model(seed, tmp_path):
    random = np.random.default_rng([seed, 1])
    frame = odd_frame(random)
    normal = random.normal(size=len(frame))
    frame["y"] = [
        1e12 + normal,
        1e-20 * np.exp(normal),
        np.where(np.arange(len(frame)) < 2, 500.0, 0),
        -np.abs(normal).round(1),
        np.arange(len(frame)) % 2,
        1e28 * normal,
    ][seed % 6]
    roles = dict.fromkeys(frame.columns[:-1], Role.INPUT)
    problem = problem_of(frame, roles=roles, task=TaskKind.NUMBER)
    method = [MethodName.AUTO, MethodName.ENSEMBLE, MethodName.RULES][random.integers(3)]
    aim = [None, Metric.MAE, Metric.R2][random.integers(3)]
    settings = TrainSettings(method, 0.3, aim, list(ColumnChoice)[random.integers(3)])
    try:
        result = study.train(problem, settings)
    except InputError as refusal:
        assert "copies of one row" in str(refusal)
        return
    assert result.failure is None
    save_project(ProjectState(problem, result=result), tmp_path / "p.discern")
    model = open_project(tmp_path / "p.discern").result.model
    scored = score_table(model, Source("new", frame=frame))
    low, high = scored.bounds.T
    assert ((low <= scored.predicted) & (scored.predicted <= high)).all()
    assert frame.y.min() < 0 or low.min() >= 0
    assert np.isfinite(Case.of(model, scored.inputs, 0).explain().rest)
    page = report_html(Run(problem, result))
    assert "nan" not in page.replace("%", " ").replace(">", " ").replace("<", " ").split()


SMALL = mixed_frame(40)


ODD_TABLES = {
    "ten rows": SMALL[:10],
    "one-row class": SMALL.assign(y=["rare", *SMALL.y[1:]]),
    "one row of the second class": SMALL.assign(y=["rare"] + ["usual"] * 39),
    "one column": SMALL[["a", "y"]],
    "one category": SMALL[["colour", "y"]],
    "huge and infinite": SMALL.assign(a=SMALL.a * 1e300, b=[np.inf, -1e308, 1e308, *SMALL.b[3:]]),
    "awkward names": SMALL.set_axis(['a "b", [c]: {d}', "a b", "a_b", "颜色", "y"], axis=1),
    "restored constant": SMALL.assign(noise=np.nan, b=3.0, colour="red"),
}


@pytest.mark.parametrize("method", PLUGINS)
@pytest.mark.parametrize("case", ODD_TABLES)
def test_a_named_odd_table_is_learned_and_scored(case, method):
    frame = ODD_TABLES[case]
    problem = problem_of(frame, roles=dict.fromkeys(frame.columns[:-1], Role.INPUT))
    result = study.train(problem, TrainSettings(method, 0.4))
    probabilities = score_table(result.model, Source("new", frame=frame)).probabilities
    assert probabilities.shape == (len(frame), frame.y.nunique())
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert method is not MethodName.RULES or study.reduce(problem).reduction.reduct
