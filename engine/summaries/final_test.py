"""The final test's score beside that of the folds, and what may make it mislead."""

import math
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.scorers import SCORERS
from engine.summaries.units import digits_to_tell, score_text
from engine.summaries.weights import qualified
from engine.tables.audit.holdout import wording
from engine.tables.audit.problem import Problem
from engine.tables.cells import Cells
from engine.training.result import Result

# A smaller share of the test's rows hardly moves its score.
_NOTABLE_SHARE = 0.01


@dataclass(frozen=True)
class FinalScore:
    """The delivered model on the final test, in the lead measure."""

    metric: Metric
    score: float
    interval: tuple[float, float]
    cross_validated: float
    # Beyond what luck explains on both sides, and by enough to matter.
    is_worse: bool

    @staticmethod
    def of(result: Result) -> "FinalScore":
        assert result.final_test is not None
        found, metric, folds = result.final_test, result.lead_metric, result.leaderboard_row
        scorer, targets = SCORERS[metric], found.targets
        given = metric, found.predictions, found.predicted(result.model)
        score = targets.score(*given)
        interval = targets.interval(metric, score, targets.influences(*given))
        # Zou and Donner's interval of a difference, from the arms that face each other.
        sign, better = (1, 1) if scorer.greater_is_better else (-1, 0)
        luck = math.hypot(interval[better] - score, folds.score - folds.interval[1 - better])
        is_worse = sign * (folds.score - score) > max(luck, scorer.negligible_gap(folds.score))
        return FinalScore(metric, score, interval, folds.score, bool(is_worse))

    def texts(self, result: Result) -> dict[str, str]:
        (low, high), unit = self.interval, result.model.target_format
        figures = {"score": self.score, "low": low, "high": high, "folds": self.cross_validated}
        digits = digits_to_tell(low, high)
        return {key: score_text(self.metric, each, unit, digits) for key, each in figures.items()}


def evidence(result: Result) -> list[str]:
    if (found := result.final_test) is None:
        return []
    final, which = FinalScore.of(result), wording.which_rows(found.design, len(found.predictions))
    text = tr(
        "Final test on {which}: {metric} {score} (95% interval {low} to {high}), against {folds} "
        "in cross-validation.",
        which=qualified(which, result.model, found.targets),
        metric=SCORERS[final.metric].caption,
        **final.texts(result),
    )
    return [text]


def cautions(result: Result) -> list[str]:
    if (found := result.final_test) is None:
        return []
    final, design, texts = FinalScore.of(result), found.design, []
    if final.is_worse:
        text = tr(
            "The model is clearly worse on the final test: {metric} {score}, against {folds} in "
            "cross-validation. Expect the worse figure on rows like those.",
            metric=SCORERS[final.metric].caption,
            **final.texts(result),
        )
        texts.append(text)
    for count, say in (
        (design.copies, wording.on_copies),
        (design.related, wording.on_related),
        (design.unknown, wording.on_unknown),
    ):
        if count >= _NOTABLE_SHARE * len(found.predictions):
            texts.append(say(design))
    return texts


def row_uses(problem: Problem) -> Cells | None:
    """What each of the table's rows is for, if some are set aside for a final test."""
    if problem.holdout is None or problem.held_rows is None:
        return None
    uses = np.zeros(problem.table.rows, dtype=np.int8)
    uses[problem.rows], uses[problem.holdout.rows] = 1, 2
    return pa.array([tr("not used"), tr("training"), tr("final test")]).take(uses)


def on_folds(result: Result) -> list[str]:
    """Why there are fewer folds than the user asked for."""
    wanted = result.settings.folds
    if wanted is None or result.folds == wanted:
        return []
    if result.scheme == "time":
        cause = tr("there are too few different dates, or too few later rows of new groups")
    elif result.scheme == "grouped":
        cause = tr("there are too few groups")
    else:
        cause = tr("there are too few rows")
    text = tr(
        "Only {made} of the {wanted} folds could be made: {cause}.",
        made=result.folds,
        wanted=wanted,
        cause=cause,
    )
    return [text]
