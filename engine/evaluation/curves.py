"""ROC, precision-recall, lift and calibration, for one class against the rest."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.evaluation.gains import N_DECILES, Parts, Ranking

_POINTS = 300
_ROWS_A_BIN = 15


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


def calibration_bins(ranking: Ranking, is_member: Array) -> Parts:
    return Parts.of(ranking, is_member, min(N_DECILES, max(2, len(is_member) // _ROWS_A_BIN)))


def curves_of(chances: Array, is_member: Array, ranking: Ranking | None = None) -> dict[str, Curve]:
    """None at all unless some rows are of the class and some are not.

    Weights, if there are any, come with the `ranking`.
    """
    if is_member.all() or not is_member.any():
        return {}
    ranking = ranking or Ranking.of(chances)
    named, hits = ranking.seen[1:], ranking.running(is_member)[1:]
    members, rows = hits[-1].item(), named[-1].item()
    recall, precision, share = hits / members, hits / named, members / rows
    alarms = np.append(0, (named - hits) / (rows - members))
    area = float(np.trapezoid(np.append(0, recall), alarms))
    average = float(np.diff(recall, prepend=0) @ precision)
    top = float(np.interp(rows / 10, ranking.seen, np.append(0, recall))) * 10
    # Evenly along the ROC curve, so that a rare class keeps its corners.
    walked = recall + alarms[1:]
    plotted = np.unique(walked.searchsorted(np.linspace(0, walked[-1], _POINTS)))
    bins = calibration_bins(ranking, is_member)
    predicted, observed = bins.mean_score[::-1], bins.mean_actual[::-1]
    gap, guessing = bins.gap, tr("Guessing")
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
