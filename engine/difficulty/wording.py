"""A diagnosis in words: the verdict, and what each measure means here."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.arrays import Array
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import reference
from engine.evaluation.metrics import Z_95
from engine.tables.audit import Problem
from engine.tables.notices import counted
from engine.tables.table import unique_names
from engine.tables.writing import write_table


@dataclass(frozen=True)
class Gloss:
    title: str
    meaning: str
    # What to make of a value below the turning point, and of one above it.
    turning_point: float
    when_low: str
    when_high: str
    # The article's correlation with accuracy, as it gives it.
    published_r: str


GLOSSES = {
    "inconsistency": Gloss(
        "Inconsistency",
        "{:.1%} of rows have a near twin of another class.",
        0.06,
        "The labels agree with the columns.",
        "Check the suspect rows, or add a column that tells such twins apart.",
        "about −0.7",
    ),
    "boundary_complexity": Gloss(
        "Boundary complexity",
        "{:.1%} of rows are outvoted by their five nearest rows.",
        0.15,
        "The classes keep to their own regions.",
        "Dropping columns that are only noise may help; see Reduce.",
        "−0.97",
    ),
    "output_uncertainty": Gloss(
        "Output uncertainty",
        "Neighbourhoods are {:.0%} as mixed as they could be.",
        0.2,
        "Most predictions will be confident.",
        "Expect many unsure predictions; use the probabilities, not just the class.",
        "0.97 in size",
    ),
    "linear_separability": Gloss(
        "Linear separability",
        "Straight boundaries get {:.1%} of held-out rows right.",
        0.9,
        "If the forecast is higher, trees and networks will earn their time.",
        "A simple model is a strong start.",
        "positive",
    ),
    "attribute_overlap": Gloss(
        "Attribute overlap",
        "Classes overlap in {:.1%} of the box that the columns span.",
        0.3,
        "Many columns alone bring this near 0, so see each column's overlap.",
        "No single column parts the classes; it will take several together.",
        "−0.65",
    ),
    "feature_space_uncertainty": Gloss(
        "Feature-space uncertainty",
        "Ignoring labels, rows are {:.0%} undecided between clusters.",
        0.7,
        "The rows fall into natural groups.",
        "There are no natural groups; with many columns that is usual, and harmless.",
        "about 0.7 in size",
    ),
}
_GRADES = ((0.15, "Easy"), (0.5, "Moderate"), (0.93, "Hard"))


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
    return f"{gloss.meaning.format(value)} {advice}"


def figure(diagnosis: Diagnosis, name: str, on_reduct: bool = False) -> str:
    """With its 95% margin when only a sample was measured."""
    found = ((diagnosis.reduct_measures or {}) if on_reduct else diagnosis.measures)[name]
    is_sampled = found.error is not None and diagnosis.measured_rows < 0.9 * diagnosis.rows
    return f"{found.value:.3f}" + (f" ± {Z_95 * (found.error or 0):.3f}" if is_sampled else "")


def grade(diagnosis: Diagnosis) -> str:
    """By the share of guessing's mistakes that are expected to remain."""
    remaining = (1 - diagnosis.forecast.expected) / max(1e-9, 1 - diagnosis.baseline_accuracy)
    return next((word for most, word in _GRADES if remaining <= most), "Very hard")


def headline(diagnosis: Diagnosis) -> str:
    found = diagnosis.forecast
    low, high = np.floor(100 * found.low), np.ceil(100 * found.high)
    guessing = diagnosis.baseline_accuracy
    return f"{grade(diagnosis)}: expect {low:.0f}–{high:.0f}%; guessing gives {guessing:.0%}"


def detail(diagnosis: Diagnosis) -> str:
    measured = f"all {counted(diagnosis.rows, 'row')}"
    if diagnosis.measured_rows < diagnosis.rows:
        measured = f"{diagnosis.measured_rows:,} of {counted(diagnosis.rows, 'row')}"
    return (
        f"A forecast of accuracy, most likely {diagnosis.forecast.expected:.0%}, from {measured}. "
        "Guessing means always naming the largest class."
    )


def save_suspects(diagnosis: Diagnosis, problem: Problem, path: Path) -> None:
    suspects, table = diagnosis.suspects, problem.table
    added = {
        "row": pa.array(suspects.rows + 1),
        "likely_class": pa.array(problem.classes).take(suspects.likely_labels),
        "belief_in_label": pa.array(suspects.beliefs.round(4)),
    }
    cells = [column.cells.take(suspects.rows) for column in table.columns]
    write_table(path, [*added, *unique_names(table.names, added)], [*added.values(), *cells])
