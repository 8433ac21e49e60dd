"""Each metric that a run can aim at, with all that depends on the choice."""

from engine.base.settings import Metric
from engine.evaluation.scorers.base import Scorer
from engine.evaluation.scorers.classification import F1, Accuracy, Auc, BalancedAccuracy, LogLoss
from engine.evaluation.scorers.regression import R2, Mae, NumberScorer, Rmse

# not translated: names in code
__all__ = ["SCORERS", "NumberScorer", "Scorer"]

SCORERS: dict[Metric, Scorer] = {
    Metric.LOG_LOSS: LogLoss(),
    Metric.ACCURACY: Accuracy(),
    Metric.BALANCED_ACCURACY: BalancedAccuracy(),
    Metric.F1: F1(),
    Metric.AUC: Auc(),
    Metric.RMSE: Rmse(),
    Metric.MAE: Mae(),
    Metric.R2: R2(),
}
