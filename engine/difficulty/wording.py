"""A diagnosis in words: the verdict, and what each measure means here."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import reference
from engine.evaluation.metrics import Z_95
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted
from engine.tables.table import unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table


@dataclass(frozen=True)
class Gloss:
    title: str
    # Marked, with a place for the measured {share}.
    meaning: str
    # What to make of a value below the turning point, and of one above it.
    turning_point: float
    when_low: str
    when_high: str
    # The article's correlation with accuracy, as it gives it.
    published_r: str


GLOSSES = {
    "inconsistency": Gloss(
        tr("Inconsistency"),
        marked("{share:.1%} of rows have a near twin of another class."),
        0.06,
        tr("The labels agree with the columns."),
        tr("Check the suspect rows, or add a column that tells such twins apart."),
        tr("about −0.7"),
    ),
    "boundary_complexity": Gloss(
        tr("Boundary complexity"),
        marked("{share:.1%} of rows are outvoted by their five nearest rows."),
        0.15,
        tr("The classes keep to their own regions."),
        tr("Dropping columns that are only noise may help; see Reduce."),
        "−0.97",
    ),
    "output_uncertainty": Gloss(
        tr("Output uncertainty"),
        marked("Neighbourhoods are {share:.0%} as mixed as they could be."),
        0.2,
        tr("Most predictions will be confident."),
        tr("Expect many unsure predictions; use the probabilities, not just the class."),
        tr("0.97 in size"),
    ),
    "linear_separability": Gloss(
        tr("Linear separability"),
        marked("Straight boundaries get {share:.1%} of held-out rows right."),
        0.9,
        tr("If the forecast is higher, trees and networks will earn their time."),
        tr("A simple model is a strong start."),
        tr("positive"),
    ),
    "attribute_overlap": Gloss(
        tr("Attribute overlap"),
        marked("Classes overlap in {share:.1%} of the box that the columns span."),
        0.3,
        tr("Many columns alone bring this near 0, so see each column's overlap."),
        tr("No single column parts the classes; it will take several together."),
        "−0.65",
    ),
    "feature_space_uncertainty": Gloss(
        tr("Feature-space uncertainty"),
        marked("Ignoring labels, rows are {share:.0%} undecided between clusters."),
        0.7,
        tr("The rows fall into natural groups."),
        tr("There are no natural groups; with many columns that is usual, and harmless."),
        tr("about 0.7 in size"),
    ),
}
_GRADES = ((0.15, tr("Easy")), (0.5, tr("Moderate")), (0.93, tr("Hard")))


def reference_values(name: str) -> Array:
    return np.array(reference()["measures"][name])


def harder_than(name: str, value: float) -> float:
    """The share of reference tables that are easier by this measure; a tie counts half."""
    values = reference_values(name)
    below = float(np.mean(np.sign(round(value, 3) - values) + 1) / 2)
    return 1 - below if name == "linear_separability" else below


def sentence(name: str, value: float) -> str:
    gloss = GLOSSES[name]
    advice = gloss.when_high if value > gloss.turning_point else gloss.when_low
    return tr("{finding} {advice}", finding=tr(gloss.meaning, share=value), advice=advice)


def figure(diagnosis: Diagnosis, name: str, on_reduct: bool = False) -> str:
    """With its 95% margin when only a sample was measured."""
    found = ((diagnosis.reduct_measures or {}) if on_reduct else diagnosis.measures)[name]
    is_sampled = found.error is not None and diagnosis.measured_rows < 0.9 * diagnosis.rows
    return f"{found.value:.3f}" + (f" ± {Z_95 * (found.error or 0):.3f}" if is_sampled else "")


def grade(diagnosis: Diagnosis) -> str:
    """By the share of guessing's mistakes that are expected to remain."""
    remaining = (1 - diagnosis.forecast.expected) / max(1e-9, 1 - diagnosis.baseline_accuracy)
    return next((word for most, word in _GRADES if remaining <= most), tr("Very hard"))


def headline(diagnosis: Diagnosis) -> str:
    found = diagnosis.forecast
    low, high = np.floor(100 * found.low), np.ceil(100 * found.high)
    return tr(
        "{grade}: expect {low:.0f}–{high:.0f}%; guessing gives {guessing:.0%}",
        grade=grade(diagnosis),
        low=low,
        high=high,
        guessing=diagnosis.baseline_accuracy,
    )


def detail(diagnosis: Diagnosis) -> str:
    expected, rows = diagnosis.forecast.expected, counted(diagnosis.rows, "row")
    if diagnosis.measured_rows < diagnosis.rows:
        return tr(
            "A forecast of accuracy, most likely {expected:.0%}, from {measured:,} of {rows}. "
            "Guessing means always naming the largest class.",
            expected=expected,
            measured=diagnosis.measured_rows,
            rows=rows,
        )
    return tr(
        "A forecast of accuracy, most likely {expected:.0%}, from all {rows}. "
        "Guessing means always naming the largest class.",
        expected=expected,
        rows=rows,
    )


def save_suspects(diagnosis: Diagnosis, problem: Problem, path: Path) -> None:
    suspects, table = diagnosis.suspects, problem.table
    added = {
        "row": pa.array(suspects.rows + 1),
        "likely_class": pa.array(problem.classes).take(suspects.likely_labels),
        "belief_in_label": pa.array(suspects.beliefs.round(4)),
    }
    learned = {column.name: column.format for column in problem.inputs}
    cells = [passed_on(c, path, learned.get(c.name), suspects.rows) for c in table.columns]
    shares = {len(added) + at for at in table.shares}
    write_table(
        path, [*added, *unique_names(table.names, added)], [*added.values(), *cells], shares=shares
    )
