"""The audit of a numeric target: leaks, false alarms, honest errors, and its cost.

    python tests/benchmarks/auditing_numbers.py DATA [--only PART]

Errors are those of default LightGBM on the audit's folds, rows and inputs, as an outside judge.
"""

import sys
import time
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
import suite

sys.path.append(str(Path(__file__).parents[1]))
sys.path.append(str(Path(__file__).parents[2]))

from amount_tables import CHANGING, HARMLESS, HONEST, LEAKS, dated_amounts
from helpers import problem_of
from related_rows import KINDS, subjects

from engine import study
from engine.base.settings import Kind, TargetSpec, TaskKind
from engine.tables.audit.problem import audit
from engine.tables.notices import Topic

SEEDS, DRAWS = 5, 3
_FINDINGS = {Topic.SET_ASIDE, Topic.NEAR_PERFECT, Topic.RELATIVES, Topic.TIME_ORDER}


def _aside(frame):
    return set(problem_of(frame, task=TaskKind.NUMBER).reasons)


def leaks(_):
    lines, sizes = [], (150, 1500)
    for name, (make, aside) in (LEAKS | {n: (make, "") for n, make in HONEST.items()}).items():
        right = (
            sum(
                _aside(make(np.random.default_rng(seed), rows)) == set(aside)
                for seed in range(SEEDS)
            )
            for rows in sizes
        )
        lines.append(("leak" if aside else "honest", name, *right))
    suite.print_table(("Kind", f"Right, of {SEEDS}", *(f"{n:,} rows" for n in sizes)), lines)


def real(data):
    lines = []
    for name, path in suite.numeric_paths(data).items():
        train = suite.load_split(path, numeric=True)[0]
        table = suite.problem_of(train).table
        started = time.process_time()
        problem = audit(table, TargetSpec(train.columns[-1], task=TaskKind.NUMBER))
        took = time.process_time() - started
        found = [notice.text for notice in problem.notices if notice.topic in _FINDINGS]
        lines.append((name, f"{took:.2f}", " ".join(found)))
    suite.print_table(("Table", "Core-seconds", "Findings"), lines)


def _errors(train, test, **target_spec):
    """The RMSE that the folds show, the delivered model's on `test`, and the problem."""
    target = train.columns[-1]
    problem = problem_of(train, target, **target_spec)
    plan = study.prepare(problem, cores=1)[1].plan
    both = pd.concat([train, test], ignore_index=True)
    inputs = pd.DataFrame({c.name: _as_numbers(both[c.name], c.kind) for c in problem.inputs})
    inputs, values = inputs.to_numpy(float), both[target].to_numpy()

    def errors(rows, scored):
        model = lightgbm.train({"verbose": -1}, lightgbm.Dataset(inputs[rows], values[rows]), 60)
        return model.predict(inputs[scored]) - values[scored]

    shown = [errors(fold.train, fold.test) for fold in plan.folds]
    fresh = errors(plan.with_whole[-1].train, np.arange(len(train), len(both)))
    return *(np.sqrt(np.mean(each**2)) for each in (np.concatenate(shown), fresh)), problem


def _as_numbers(cells, kind):
    if kind is Kind.DATE:
        return (pd.to_datetime(cells) - pd.Timestamp(0)).dt.days
    return cells if kind is Kind.NUMBER else pd.factorize(cells)[0]


def _print_honesty(kinds, make, is_found, switched_off):
    lines = []
    for name in kinds:
        tables = [make(name, seed) for seed in range(DRAWS)]
        runs = [_errors(*each) for each in tables]
        unaware = _errors(*tables[0], **switched_off)
        lines.append(
            (
                name,
                sum(is_found(problem) for _, _, problem in runs),
                f"{np.mean([shown / fresh for shown, fresh, _ in runs]):.2f}",
                f"{unaware[0] / unaware[1]:.2f}",
                f"{runs[0][1] / unaware[1]:.2f}",
            )
        )
    headings = "Shown ÷ fresh RMSE", "Unchecked (one table)", "Fresh RMSE ÷ unchecked"
    suite.print_table(("Kind", f"Found, of {DRAWS}", *headings), lines)


def relatives(_):
    def make(name, seed):
        kind = {"effect": 1.5, "is_number": True} | KINDS[name]
        fresh = kind | {"count": 2000, "size": 1}
        return subjects(seed, **kind)[0], subjects(seed + 100, **fresh)[0]

    kinds = [name for name, kind in KINDS.items() if not kind.keys() & {"rare", "classes"}]
    _print_honesty(kinds, make, lambda p: p.keeps_relatives, {"finds_relatives": False})


def change(_):
    _print_honesty(
        CHANGING,
        lambda name, seed: dated_amounts(name, seed=seed, fresh=2000),
        lambda problem: bool(problem.time_order),
        {"finds_time_order": False},
    )
    alarms = {
        name: sum(
            bool(problem_of(dated_amounts(name, rows, seed)[0]).time_order)
            for rows in (200, 1000, 6000)
            for seed in range(SEEDS)
        )
        for name in HARMLESS
    }
    suite.print_table(("Harmless date", f"Scored forward, of {3 * SEEDS}"), alarms.items())


def dated(data):
    lines = []
    for name in ("bike_hourly", "king_county"):
        frame = suite.load(suite.numeric_paths(data)[name], numeric=True)
        in_order, cut = frame.sort_values(frame.columns[0], kind="stable"), int(0.8 * len(frame))
        splits = {"at random": suite.split(frame), "later": (in_order[:cut], in_order[cut:])}
        for held_out, split in splits.items():
            shown, fresh, problem = _errors(*split)
            unaware = _errors(*split, finds_time_order=False)[:2]
            plan = problem.time_order and problem.time_order.plan
            lines.append((name, held_out, *(f"{e:,.1f}" for e in (shown, fresh, *unaware)), plan))
    headings = "Shown RMSE", "Test", "Shown, in any order", "Test, in any order", "Plan"
    suite.print_table(("Table", "Test rows", *headings), lines)


def cost(_):
    random, lines = np.random.default_rng(0), []
    for rows, width in ((1000, 20), (100_000, 20), (1_000_000, 20), (1000, 5000)):
        frame = pd.DataFrame(random.lognormal(3, 1, (rows, width)).round(2)).add_prefix("x")
        table = problem_of(frame.assign(y=frame.x1 + frame.x2), ranges=2).table
        seconds = []
        for ranges in (2, None):
            started = time.process_time()
            problem = audit(table, TargetSpec("y", ranges=ranges))
            seconds.append(f"{time.process_time() - started:.2f}")
        lines.append((f"{rows:,} × {width:,}", *seconds, ", ".join(problem.reasons)))
    suite.print_table(("Core-seconds", "Two classes", "Number", "Set aside"), lines)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (leaks, real, relatives, change, dated, cost)}
    given, chosen = suite.arguments(__doc__, list(parts))
    for part in chosen:
        parts[part](given.data)
