"""A learning curve is about all folds, and ends where the leaderboard says."""

from engine.base.progress import CurvePoint, Leaderboard, LeaderboardRow
from engine.base.settings import Metric
from engine.training.learning_curves import LearningCurves

FOLDS = {1: 8.0, 2: 4.0, 3: 2.0, 4: 6.0}, {1: 6.0, 2: 3.0}


def test_the_folds_are_averaged_and_a_finished_curve_ends_on_the_leaderboards_loss():
    curves = LearningCurves(
        CurvePoint("a", number, *point)
        for number, fold in enumerate(FOLDS)
        for point in fold.items()
    )
    curves.add([CurvePoint("abandoned", 0, 1, 9.0)])
    assert curves.by_model() == {"a": [(1, 7), (2, 3.5), (3, 2.5), (4, 4.5)], "abandoned": [(1, 9)]}
    board = Leaderboard(1, LeaderboardRow("a", 0.9, 0.9, 2.6, 1, 1), ())
    curves.add([board])
    finished = [(1, 7), (2, 3.5), (3, 2.6)]
    assert curves.by_model(finished_only=True) == {"a": finished, "abandoned": []}
    assert LearningCurves([*curves.points(), board]).by_model() == {"a": finished}


def test_the_folds_errors_are_pooled_as_their_rows_would_be():
    events = CurvePoint("m", 0, 1, 1.0), CurvePoint("m", 1, 1, 7.0)
    assert LearningCurves(events, Metric.R2).by_model() == {"m": [(1, 5.0)]}
    assert LearningCurves(events, Metric.MAE).by_model() == {"m": [(1, 4.0)]}
