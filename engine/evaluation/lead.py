"""The one measure that every step leads with."""

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Metric, TaskKind

# Above this share for one class, guessing gets most rows right and accuracy says little.
DOMINANT_SHARE = 2 / 3


def check_aim(aim: Metric | None, task: TaskKind) -> None:
    if aim is not None and aim.task is not task:
        raise InputError(
            tr(
                "The aim {aim} is not for this kind of target; choose from {choices} (--metric).",
                aim=aim,
                choices=", ".join(metric for metric in Metric if metric.task is task),
            )
        )


def lead_metric(
    aim: Metric | None,
    labels: Array,
    task: TaskKind = TaskKind.CLASSES,
    sample_weight: Array | None = None,
) -> Metric:
    """The user's aim, if it suits the task. Otherwise RMSE for a number and, for classes, ranking
    if the other classes are rare and accuracy if not."""
    if aim is not None and aim.task is task:
        return aim
    if task is TaskKind.NUMBER:
        return Metric.RMSE
    is_rare = np.bincount(labels, sample_weight).max(initial=0) > DOMINANT_SHARE * len(labels)
    return Metric.AUC if is_rare else Metric.ACCURACY


def training_loss(lead: Metric) -> Metric:
    """What the learners lower in a run with this lead measure."""
    if lead.task is TaskKind.CLASSES:
        return Metric.LOG_LOSS
    return Metric.MAE if lead is Metric.MAE else Metric.RMSE
