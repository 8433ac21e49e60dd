"""In words: how long a run needs, how long it has left, and what it had no time for."""

import math
from collections.abc import Sequence

from engine.base.language import tr
from engine.learners.method import Shortfall

# A run that is later than this is no longer said to be about to end.
_GRACE_SECONDS = 3


def duration(seconds: float) -> str:
    if seconds < 100:
        return tr("{count} s", count=round(seconds))
    if seconds < 100 * 60:
        return tr("{count} min", count=round(seconds / 60))
    return tr("{count} h", count=f"{seconds / 3600:,.1f}")


def outlook(needed: float, budget: float) -> str:
    """What to expect of a published run."""
    time = duration(max(1, needed))
    if math.isinf(budget):
        return tr(
            "As published, this run needs about {time}. It runs to its end unless you stop it.",
            time=time,
        )
    limit = tr("{count} s", count=f"{budget:,g}") if budget < 100 else duration(budget)
    if needed > budget:
        return tr(
            "As published, this run needs about {time}, so expect the limit of {limit} to cut it "
            "short.",
            time=time,
            limit=limit,
        )
    return tr(
        "As published, this run needs about {time}, within the limit of {limit}.",
        time=time,
        limit=limit,
    )


def time_left(seconds: float) -> str:
    """`seconds` is infinite if it is not known yet, and negative if the run is overdue."""
    if math.isinf(seconds):
        return tr("Estimating the time")
    if seconds < -_GRACE_SECONDS:
        return tr("Taking longer than expected")
    return tr("{time} left", time=duration(max(0, seconds)))


def cut_short(shortfalls: Sequence[Shortfall]) -> str:
    if not shortfalls:
        return ""
    counts = (
        tr(
            "{work}: {done} of {planned}",
            work=tr(each.work),
            done=f"{each.done:,}",
            planned=f"{each.planned:,}",
        )
        for each in shortfalls
    )
    return tr(
        "The run was cut short ({counts}), so this is not the method in full as published.",
        counts="; ".join(counts),
    )
