"""ROC, precision-recall, lift and calibration, for one class against the rest."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.evaluation.ranking import top_share

_POINTS = 300
_CALIBRATION_BINS = 10


@dataclass(frozen=True, eq=False)
class Curve:
    title: str
    across: str
    up: str
    x: Array
    y: Array
    # The ends of the line that guessing, or perfect calibration, would give.
    reference: tuple[tuple[float, float], tuple[float, float]]
    reference_name: str
    # The figure in the title: an area, a lift or a mean gap.
    figure: float
    dotted: bool = False


def curves_of(chances: Array, is_member: Array) -> dict[str, Curve]:
    """None at all unless some rows are of the class and some are not."""
    members, rows = int(is_member.sum()), len(chances)
    if not 0 < members < rows:
        return {}
    order = np.argsort(-chances, kind="stable")
    chances, is_member = chances[order], is_member[order]
    named = np.append(np.flatnonzero(np.diff(chances)) + 1, rows)
    hits = np.cumsum(is_member)[named - 1]
    recall, precision, share = hits / members, hits / named, members / rows
    alarms = np.append(0, (named - hits) / (rows - members))
    area = float(np.trapezoid(np.append(0, recall), alarms))
    average = float(np.diff(recall, prepend=0) @ precision)
    top = top_share(chances, is_member, 0.1) / 0.1
    # Evenly along the ROC curve, so that a rare class keeps its corners.
    walked = recall + alarms[1:]
    plotted = np.unique(walked.searchsorted(np.linspace(0, walked[-1], _POINTS)))
    bins = np.array_split(np.arange(rows)[::-1], min(_CALIBRATION_BINS, max(2, rows // 15)))
    predicted, observed = (
        np.array([each[part].mean() for part in bins]) for each in (chances, is_member)
    )
    gap, guessing = float(np.abs(predicted - observed).mean()), tr("Guessing")
    most = float(max(predicted.max(), observed.max()))
    return {
        "roc": Curve(
            tr("ROC: AUC {area}", area=f"{area:.3f}"),
            tr("False alarm rate"),
            tr("Share found"),
            np.append(0, alarms[1:][plotted]),
            np.append(0, recall[plotted]),
            ((0, 1), (0, 1)),
            guessing,
            area,
        ),
        "precision": Curve(
            tr("Precision and recall: average precision {value}", value=f"{average:.3f}"),
            tr("Share found (recall)"),
            tr("Precision"),
            recall[plotted],
            precision[plotted],
            ((0, 1), (share, share)),
            guessing,
            average,
        ),
        "lift": Curve(
            tr("Lift: {value}× in the top tenth", value=f"{top:.1f}"),
            tr("Share of rows, likeliest first"),
            tr("Lift"),
            named[plotted] / rows,
            precision[plotted] / share,
            ((0, 1), (1, 1)),
            guessing,
            top,
        ),
        "calibration": Curve(
            tr("Calibration: {points} points off on average", points=f"{100 * gap:.1f}"),
            tr("Predicted probability"),
            tr("Actual share"),
            predicted,
            observed,
            ((0, most), (0, most)),
            tr("Perfect"),
            gap,
            dotted=True,
        ),
    }
