"""How the scorecard takes part in a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base import clock
from engine.base.arrays import spread
from engine.base.language import marked
from engine.base.progress import CurvePoint, Monitor
from engine.base.schema import stored
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.learners.method import MethodResult
from engine.learners.plugin import MethodPlugin, RunContext
from engine.parallel.threads import in_parallel
from engine.scorecard.candidates import sources_of
from engine.scorecard.card import Scorecard
from engine.scorecard.edits import edited_terms, resolve
from engine.scorecard.points import fit_card
from engine.scorecard.sample import Sample
from engine.scorecard.scoring import BY_HAND, NAME, ScorecardScoring
from engine.scorecard.search import LEAST_SCREENED_ROWS, MAX_CANDIDATES, search

# A card has under a hundred numbers to learn, which more rows than this would hardly change.
_LEAST_ROWS, _MOST_ROWS = 3000, 60_000
_CURVE_ROWS = 1000


@stored("scorecard_record")
@dataclass(frozen=True)
class ScorecardRecord:
    max_rows: int


def _seconds(data: TrainingData, max_rows: int) -> float:
    """Most steps hold the interpreter, so further cores are not counted on."""
    n_rows, width = len(data.labels), len(data.allowed_in(-1))
    n_candidates, n_scores = min(width, MAX_CANDIDATES), data.task.n_free_outputs
    rows = min(n_rows, max_rows)
    screened = width * min(rows, LEAST_SCREENED_ROWS) if width > n_candidates else 0
    card = costs.scorecard(rows, width, n_candidates, n_scores, screened)
    return (len(data.plan.folds) + 1) * card + costs.scorecard_predictions(n_rows, width)


class ScorecardPlugin(ScorecardScoring, MethodPlugin):
    description = marked("A few columns in a few bins, each worth points that add up to a score.")
    phase = marked("Building the scorecard")
    obeys_directions = True
    takes_weights = True
    record_type = ScorecardRecord
    # It chooses few columns itself, in less time than a reduct takes to find.
    tries_reduct = False

    def expected_seconds(self, context: RunContext) -> float:
        return _seconds(context.data, _LEAST_ROWS)

    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        data, settings = context.data, context.settings.scorecard
        record = context.replay or _affordable(data, deadline - clock.now())
        sources, folds = sources_of(context.encoders), data.plan.with_whole
        edits = resolve(settings.by_hand, sources, context.problem.target.name)

        def cards_of(number: int) -> list[Scorecard]:
            sample = Sample.of(data, folds[number].train, record.max_rows)
            found = search(sample, sources, data.allowed_in(number), settings.card_columns, monitor)
            counted = data.delivered_rows if number == len(folds) - 1 else sample.rows
            edited = [edited_terms(found, edits, data.output_directions.tolist())] if edits else []
            return [fit_card(sample, each, settings, counted, monitor) for each in (found, *edited)]

        cards = in_parallel(cards_of, range(len(folds)), context.settings.cores)
        automatic, *by_hand = zip(*cards, strict=True)
        if not context.is_extra:
            for n_columns, loss in enumerate(_losses_by_length(data, automatic[:-1]), 1):
                monitor.report(CurvePoint(NAME, 0, n_columns, data.task.in_units(loss)))
        return replace(
            _result(NAME, data, automatic),
            record=record,
            by_hand=_result(BY_HAND, data, by_hand[0]) if by_hand else None,
        )


def _affordable(data: TrainingData, seconds: float) -> ScorecardRecord:
    rows = _MOST_ROWS
    while rows > _LEAST_ROWS and _seconds(data, rows) > seconds:
        rows = max(_LEAST_ROWS, int(0.8 * rows))
    return ScorecardRecord(rows)


def _losses_by_length(data: TrainingData, cards: Sequence[Scorecard]) -> Iterator[float]:
    """The folds' mean held-out loss with one column, two and so on, and the rest at their means."""
    rows = [fold.test[spread(len(fold.test), _CURVE_ROWS)] for fold in data.plan.folds]
    points = [
        [each.points_of(block) for each in card.characteristics]
        for card, block in zip(cards, (data.features.matrix[own] for own in rows), strict=True)
    ]
    for length in range(1, max(map(len, points)) + 1):
        losses = []
        for card, own, found in zip(cards, rows, points, strict=True):
            rest = sum(each.mean(axis=0) for each in found[length:])
            totals = sum(found[:length], np.tile(card.base_points + rest, (len(own), 1)))
            predictions = card.predict_totals(totals)
            losses.append(data.task.loss(predictions, data.labels[own], data.weights_of(own)))
        yield float(np.mean(losses))


def _result(name: str, data: TrainingData, cards: Sequence[Scorecard]) -> MethodResult:
    """`cards` are each fold's and then the delivered one."""
    plan, matrix = data.plan, data.features.matrix
    shape, dtype = (len(plan.scored), data.n_classes), np.float64 if data.is_number else np.float32
    oof_predictions = np.empty(shape, dtype)
    for number, fold in enumerate(plan.folds):
        oof_predictions[plan.fold_of_scored == number] = cards[number].predict(matrix[fold.test])
    return MethodResult(name, cards[-1], oof_predictions, features=cards[-1].features)


PLUGIN = ScorecardPlugin()
