"""Which next steps a diagnosis supports."""

from enum import StrEnum, auto

from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import Grade
from engine.difficulty.outliers import Outliers
from engine.evaluation.scorers import SCORERS

# Correct labels seldom give this many suspects, as a count and as a share of the rows measured.
_MANY_SUSPECTS, _SUSPECT_SHARE = 5, 0.01
# Two classes are worth merging when they are often mixed up, make much of all the mistakes, and
# would not become nearly the whole table.
_MIXED_UP, _OF_MISTAKES, _OF_ROWS = 0.2, 0.4, 0.7
_HARD = (Grade.HARD, Grade.VERY_HARD)


class Step(StrEnum):
    """The cheapest remedy comes first."""

    CHECK_LABELS = auto()
    MERGE_CLASSES = auto()
    MORE_ROWS = auto()
    OTHER_COLUMNS = auto()
    RUN = auto()


def next_steps(found: Diagnosis) -> list[Step]:
    """The steps that the evidence supports, or else just to run."""
    lead, curve, suspects = found.forecast, found.curve, len(found.suspects.rows)
    is_rising = lead.beats_guessing and curve.excess > curve.excess_error
    is_supported = {
        Step.CHECK_LABELS: is_swamped(found)
        or suspects >= max(_MANY_SUSPECTS, _SUSPECT_SHARE * found.measured_rows),
        Step.MERGE_CLASSES: lead.beats_guessing
        and any(
            pair.share >= _MIXED_UP
            and pair.of_mistakes >= _OF_MISTAKES
            and pair.of_rows <= _OF_ROWS
            for pair in found.confused[:1]
        ),
        Step.MORE_ROWS: is_too_small(found) or (is_rising and gain_matters(found)),
        Step.OTHER_COLUMNS: curve.has_slope and lead.grade in _HARD and not is_swamped(found),
    }
    return [step for step, holds in is_supported.items() if holds] or [Step.RUN]


def gain_matters(found: Diagnosis) -> bool:
    """Whether twice the rows are expected to add more than a negligible amount."""
    lead, gain = found.forecast, found.curve.gain_at(2).expected
    return gain > 0 and gain >= SCORERS[lead.metric].negligible_gap(lead.expected)


def is_swamped(found: Diagnosis) -> bool:
    """Whether a number's suspects make most of the error, and so hide what can be predicted."""
    suspects = found.suspects
    return isinstance(suspects, Outliers) and suspects.error_share > 0.5 and suspects.has_signal


def is_too_small(found: Diagnosis) -> bool:
    """Whether there is no curve, or even a good score could be luck."""
    lead = found.forecast
    return not found.curve.has_slope or not (lead.beats_guessing or lead.grade in _HARD)
