"""How often the audit and Predict's checks are right on generated tables, and what they cost."""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import suite

sys.path.append(str(Path(__file__).parents[1]))

import suspect_tables
from helpers import mixed_frame, problem_of, scored_rows

from engine.base.settings import Metric, TargetSpec
from engine.evaluation.comparison import compare
from engine.evaluation.expectation import LeadScore, expect
from engine.evaluation.overlap import OverlapTally, sketch_rows
from engine.evaluation.scores import assess
from engine.inference.judgement import judge
from engine.inference.tally import LabelTally
from engine.storage.model_file import load_model
from engine.tables.audit.problem import audit

SEEDS = 30


def columns():
    lines = []
    for kind in ("QUANTITIES", "STRONG", "IDENTIFIERS", "LEAKS"):
        for name, make in getattr(suspect_tables, kind).items():
            frames = (make(np.random.default_rng(seed)) for seed in range(SEEDS))
            lines.append((kind.lower(), name, sum("v" in problem_of(f).reasons for f in frames)))
    suite.print_table(("Kind", "Column", f"Set aside, of {SEEDS}"), lines)


def alarms():
    """A model's true chances on 500 held-out rows, and on a new file of the same kind."""
    model = load_model(Path(__file__).parents[1] / "fixtures/conventions-v3.dmodel")
    lines = []
    for metric in (each for each in Metric if each.task == "classes"):
        found = []
        for seed in range(400):
            n_classes, rows = 2 + seed % 2, (10, 50, 300, 3000)[seed // 2 % 4]
            targets, chances = scored_rows(500, n_classes, seed)
            scores = assess(chances, targets, metric)
            row, _ = compare({"model": chances}, targets, metric)
            lead = LeadScore(metric, row.score, row.interval)
            expectation = expect(chances, targets, lead, np.bincount(targets.truth))
            new, chances = scored_rows(rows, n_classes, 1000 + seed)
            tally = LabelTally(n_classes, new.positive)
            tally.add(chances, (chances * scores.class_weights).argmax(axis=1), new.truth)
            each = judge(replace(model, expectation=expectation), tally, None)
            found.append(
                (each.shifted_class is not None, bool(each.ranks_worse), each.scores_worse)
            )
        lines.append((metric, *(f"{share:.1%}" for share in np.mean(found, axis=0))))
    suite.print_table(("False alarms", "Base rate", "Ranking", "Lead measure"), lines)


def overlap():
    shares, lines = (0, 0.25, 0.5, 0.9, 1), []
    for rows in (60, 300, 3000):
        found = np.zeros(len(shares), dtype=int)
        for seed in range(SEEDS):
            problem = problem_of(mixed_frame(2 * rows, seed))
            old = replace(problem, rows=problem.rows[:rows], copies=None)
            sketch = sketch_rows(old, [column.name for column in problem.inputs])
            for at, share in enumerate(shares):
                tally = OverlapTally(sketch)
                chosen = np.arange(rows) + round(rows * (1 - share))
                tally.add({column.name: column for column in problem.inputs}, chosen)
                found[at] += tally.overlap().share > 0
        lines.append((rows, *found))
    suite.print_table((f"Rows; warned, of {SEEDS}", *(f"{s:.0%} seen" for s in shares)), lines)


def cost():
    def seconds(work, *given):
        started = time.process_time()
        work(*given)
        return f"{time.process_time() - started:.2f}"

    random, lines = np.random.default_rng(0), []
    for rows, width in ((100_000, 20), (1_000_000, 20), (1000, 5000)):
        targets, chances = scored_rows(rows)
        cells = random.normal(size=(rows, width)).round(2)
        cells[:, ::2] = cells[:, ::2].clip(0)
        problem = problem_of(pd.DataFrame(cells).add_prefix("x").assign(y=targets.truth))
        lead = LeadScore(Metric.AUC, 0.5, (0.5, 0.5))
        lines.append(
            (
                f"{rows:,} × {width:,}",
                seconds(audit, problem.table, TargetSpec("y")),
                seconds(expect, chances, targets, lead, problem.class_counts),
                seconds(sketch_rows, problem, problem.table.names[:-1]),
                seconds(LabelTally(2, 1).add, chances, targets.truth, targets.truth),
            )
        )
    suite.print_table(("Core-seconds", "Audit", "Held-out facts", "Sketch", "Tally"), lines)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (columns, alarms, overlap, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    for name in parser.parse_args().only or parts:
        parts[name]()
