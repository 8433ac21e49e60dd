"""The corrected network's two models against each other."""

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.correction.disputes import Disputes
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import Ink
from engine.tables.notices import quoted
from engine.training.result import Result

_NEAR_EVEN = 0.02


def disputes_chart(found: Disputes, result: Result) -> Chart:
    classes, positive, edge = result.model.classes, result.targets.positive, found.boundary
    if positive is None:
        x_label, y_label = tr("Network: true class against its rival"), tr("Forest: true class")
    else:
        x_label = tr("Network: chance of {label}", label=classes[positive])
        y_label = tr("Forest: chance of {label}", label=classes[positive])
    low, high = (0, edge, edge, 0), (edge, edge, 1, 1)
    series = [Series(Mark.AREA, low, high, Ink.BORDER), Series(Mark.AREA, high, low, Ink.BORDER)]
    truth = result.targets.truth[found.plotted]
    # The largest class first, so that it hides no other.
    for label in np.argsort(-np.bincount(truth)).tolist():
        x, y = found.places[truth == label].T
        series.append(Series(Mark.POINTS, x, y, label, classes[label], dot_size=5, opacity=0.59))
    right, top = np.maximum(found.places.max(axis=0), 1.2 * edge).clip(0, 1).tolist()
    return Chart(
        tr("The corrected network's two opinions of each row"),
        Axis(x_label, (0, right)),
        Axis(y_label, (0, top)),
        series,
        legend=[(tr("Disputed region"), Ink.BORDER), *((c, at) for at, c in enumerate(classes))],
        has_grid=False,
    )


def boundary_note(found: Disputes, result: Result) -> str:
    """Why a model's answer in a dispute need not be the class that it would name alone."""
    positive = result.targets.positive
    if positive is None or abs(found.boundary - 0.5) < _NEAR_EVEN:
        return ""
    return tr(
        "To find disputes, each model says {label} above {boundary}, that class's share. The "
        "referee, and the model that it is counted against, use their own thresholds.",
        label=quoted([result.model.classes[positive]]),
        boundary=f"{found.boundary:.1%}",
    )


def disputed_rows(found: Disputes, result: Result) -> tuple[Array, dict[str, Array]]:
    """Their positions in the table, and the class that each model predicted: (n_disputed,) each."""
    predicted = {
        tr("network"): found.network,
        tr("forest"): found.forest,
        tr("referee"): found.referee,
    }
    return result.scored_rows[found.rows], predicted
