"""discern diagnose"""

from argparse import Namespace
from dataclasses import asdict

from engine import study
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.opening import open_problem
from engine.cli.related_options import related_files
from engine.cli.shared import announce
from engine.cli.step_options import stacked_files
from engine.cli.steps import step_facts
from engine.difficulty import wording
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.learning_curve import Estimate, as_error
from engine.difficulty.outliers import Outliers
from engine.difficulty.suspects import save_suspects
from engine.summaries import difficulty, difficulty_numbers
from engine.tables.writing.writer import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    if given.suspects:
        check_table_output(
            given.suspects, [given.table, *stacked_files(given), *related_files(given)]
        )
    problem, _ = open_problem(given, console)
    console.start_clock()
    found = study.diagnose(
        problem,
        console.monitor,
        published=given.published,
        reducing=choices.reduce_settings(given) if given.with_reduct else None,
        metric=given.metric,
        seed=given.seed,
        cores=given.cores,
    )
    if given.suspects:
        save_suspects(found.suspects, problem, given.suspects)
    classes, after = problem.classes, found.reduct_measures
    lead, findings = found.forecast, difficulty.findings(found, classes)
    facts = {
        "task": problem.task.value,
        "measures": {name: each.value for name, each in found.measures.items()},
        "forecast": _range(found.accuracy) if found.accuracy else None,
        "verdict": difficulty.GRADES[lead.grade],
        "baseline_accuracy": found.accuracy.guess if found.accuracy else None,
        "metric": lead.metric.value,
        "score_forecast": _range(lead),
        "baseline_score": lead.guess,
        "beats_guessing": lead.beats_guessing,
        "top_tenth_share": found.top_tenth.share if found.top_tenth else None,
        "learning_curve": _curve(found),
        "gain_from_doubling": _range(found.curve.gain_at(2)) if found.curve.has_slope else None,
        "next_step": findings[0].step.value,
        "findings": [asdict(finding) for finding in findings],
        "measured_rows": found.measured_rows,
        "standard_errors": {name: each.error for name, each in found.measures.items()},
        "overlaps": found.overlaps,
        "confused": [
            {"classes": [classes[pair.first], classes[pair.second]], "share": pair.share}
            for pair in found.confused
        ],
        "ranges": _ranges(found) if found.is_number else None,
        "suspect_rows": (found.suspects.rows + 1).tolist(),
        "suspect_values": _values(found.suspects) if isinstance(found.suspects, Outliers) else None,
        "reduct": found.reduct or None,
        "reduct_measures": {name: each.value for name, each in after.items()} if after else None,
        "steps": step_facts(problem.table.applied),
        "notices": announce(problem.notices, console),
    }
    sides = (False, True) if after else (False,)
    listing = tabulate(
        ("Measure", *("Value", "On the reduct")[: len(sides)], "Meaning"),
        (
            (
                wording.GLOSSES[name].title,
                *(wording.figure(found, name, on_reduct) for on_reduct in sides),
                wording.sentence(found, name),
            )
            for name in found.measures
        ),
    )
    lines = [f"{difficulty.headline(found, classes)}.", difficulty.detail(found), ""]
    lines += [f"{finding.title}. {finding.reason}" for finding in findings]
    if len(found.suspects.rows) and not given.suspects:
        lines.append("--suspects saves the rows that stand out.")
    lines += ["", difficulty.measured_rows(found)]
    return Answer(facts, "\n".join([*map(printable, lines), listing]))


def _range(found: Estimate) -> dict[str, float]:
    return {"low": found.low, "expected": found.expected, "high": found.high}


def _ranges(found: Diagnosis) -> list[dict[str, object]]:
    named = zip(difficulty_numbers.range_names(found), found.ranges, strict=True)
    return [{"name": name, **asdict(each)} for name, each in named]


def _values(suspects: Outliers) -> list[dict[str, float]]:
    return [
        {"row": int(row) + 1, "actual": float(actual), "expected": float(expected)}
        for row, actual, expected in zip(
            suspects.rows, suspects.actual, suspects.expected, strict=True
        )
    ]


def _curve(found: Diagnosis) -> list[dict[str, float]]:
    curve = found.curve
    return [
        {
            "rows": round(size * found.rows),
            "score": as_error(curve.metric, error),
            "standard_error": spread,
        }
        for size, error, spread in zip(
            curve.sizes, curve.errors, curve.standard_errors, strict=True
        )
    ]
