"""What each of the six measures means, and where a value stands among the reference tables."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import reference
from engine.evaluation.metrics import Z_95


@dataclass(frozen=True)
class Gloss:
    title: str
    # Marked, with places for the measured {share} and for what {chance} would give. It draws no
    # conclusion, since a rare class or idle columns can make any one measure mislead.
    meaning: str
    # The same for a number that is cut into ranges.
    meaning_on_ranges: str
    # The article's correlation with accuracy, as it gives it.
    published_r: str


_CLUSTERS = marked(
    "Over all columns at once, rows are {share:.0%} undecided between cluster centres. "
    "A few columns alone, as on a map, can still form clumps."
)
GLOSSES = {
    "inconsistency": Gloss(
        tr("Inconsistency"),
        marked(
            "{share:.1%} of rows have a near twin of another class. "
            "With shuffled labels, {chance:.1%} would."
        ),
        marked(
            "{share:.1%} of rows have a near twin in another range. "
            "With shuffled values, {chance:.1%} would."
        ),
        tr("about −0.7"),
    ),
    "boundary_complexity": Gloss(
        tr("Boundary complexity"),
        marked(
            "{share:.1%} of rows are outvoted by their five nearest rows. "
            "With shuffled labels, {chance:.1%} would be."
        ),
        marked(
            "For {share:.1%} of rows, the five nearest rows point to another range. "
            "With shuffled values, it would be {chance:.1%}."
        ),
        "−0.97",
    ),
    "output_uncertainty": Gloss(
        tr("Output uncertainty"),
        marked(
            "Neighbourhoods are {share:.0%} as mixed as they could be. "
            "With shuffled labels, they would be {chance:.0%}."
        ),
        marked(
            "Neighbourhoods are {share:.0%} as mixed as they could be. "
            "With shuffled values, they would be {chance:.0%}."
        ),
        tr("0.97 in size"),
    ),
    "linear_separability": Gloss(
        tr("Linear separability"),
        marked(
            "Straight boundaries get {share:.1%} of held-out rows right. "
            "Always naming the largest class gets {chance:.1%}."
        ),
        marked(
            "Straight boundaries put {share:.1%} of held-out rows in the right range. "
            "Always naming the largest range gets {chance:.1%}."
        ),
        tr("positive"),
    ),
    "attribute_overlap": Gloss(
        tr("Attribute overlap"),
        marked(
            "Classes overlap in {share:.1%} of the box that the columns span. "
            "More columns lower this, and stray rows raise it."
        ),
        marked(
            "Ranges overlap in {share:.1%} of the box that the columns span. "
            "More columns lower this, and stray rows raise it."
        ),
        "−0.65",
    ),
    "feature_space_uncertainty": Gloss(
        tr("Feature-space uncertainty"),
        _CLUSTERS,
        _CLUSTERS,
        tr("about 0.7 in size"),
    ),
}


def reference_values(name: str) -> Array:
    return np.array(reference()["measures"][name])


def higher_than(name: str, value: float) -> float:
    """The share of reference tables that have a lower value; a tie counts half."""
    return float(np.mean(np.sign(round(value, 3) - reference_values(name)) + 1) / 2)


def sentence(diagnosis: Diagnosis, name: str) -> str:
    share, chance = diagnosis.measures[name].value, diagnosis.by_chance.get(name)
    gloss = GLOSSES[name]
    meaning = gloss.meaning_on_ranges if diagnosis.is_number else gloss.meaning
    return tr(meaning, share=share, chance=chance)


def figure(diagnosis: Diagnosis, name: str, on_reduct: bool = False) -> str:
    """With its 95% margin when only a sample was measured."""
    found = ((diagnosis.reduct_measures or {}) if on_reduct else diagnosis.measures)[name]
    is_sampled = found.error is not None and diagnosis.measured_rows < 0.9 * diagnosis.rows
    return f"{found.value:.3f}" + (f" ± {Z_95 * (found.error or 0):.3f}" if is_sampled else "")
