"""The article's comparison: the corrected model beside its usual rivals, on the same folds."""

import time
from dataclasses import dataclass

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.progress import Monitor, Stopped
from engine.base.settings import Metric, TrainSettings
from engine.correction import parts
from engine.correction.classifier import NAME, CorrectionClassifier
from engine.correction.feature_split import Sides
from engine.evaluation.metrics import decision_score
from engine.learners import configs
from engine.learners.features.builder import Style
from engine.learners.method import Course
from engine.learners.scheduler import Workshop

NETWORK_WITH_PCA = marked("Network, with PCA")
UNRETRAINED = marked("Corrected network, layer not retrained")
_CORRECTION_SHARE = 0.3


@dataclass(frozen=True)
class Rival:
    name: str
    # The positive class's F1 if there is one, and the mean over the classes.
    f1: float
    macro_f1: float
    accuracy: float
    seconds: float


def compare_rivals(
    course: Course, sides: Sides, settings: TrainSettings, monitor: Monitor
) -> list[Rival]:
    """The rivals see every column."""
    published, deadline = settings.published, time.perf_counter() + settings.seconds

    def rival(name: str, held_out: Array, seconds: float) -> Rival:
        scores = course.assess(held_out)
        f1, macro = (
            decision_score(Metric.F1, scores.confusion, p) for p in (course.positive, None)
        )
        return Rival(name, f1, macro, scores.accuracy, seconds)

    monitor.begin(tr(NAME), 0)
    method = CorrectionClassifier(settings.seconds, settings.cores, settings.seed, published, sides)
    outcome = method.learn(course, monitor, deadline - (1 - _CORRECTION_SHARE) * settings.seconds)
    monitor.check()
    # With its own output layer the network has the last word on every dispute.
    hearing = method.hearing_
    unretrained = hearing.pool(sides.trust).held_out
    unretrained[hearing.disputed] = hearing.opinions[0, hearing.disputed]
    found = [
        rival(each.name, each.held_out, standing.seconds)
        for each, standing in zip((outcome, *outcome.rivals), outcome.members, strict=True)
    ]
    found.insert(1, rival(UNRETRAINED, unretrained, found[0].seconds))

    workshop = Workshop(course, monitor, deadline, settings.cores, refits=False)
    maker = parts.PartMaker(course, workshop, published, settings.seed)
    shape = maker.shape(())
    listed = (
        configs.logistic(marked("Logistic regression"), Style.SCALED),
        configs.logistic(marked("Logistic regression, with PCA"), Style.COMPONENTS),
        parts.network_recipe(marked("Network"), Style.SCALED, shape, published),
        parts.network_recipe(NETWORK_WITH_PCA, Style.COMPONENTS, shape, published),
        parts.forest_recipe(marked("Random forest"), Style.FILLED, shape, published),
        parts.forest_recipe(marked("Random forest, with PCA"), Style.COMPONENTS, shape, published),
    )
    for done, recipe in enumerate(listed):
        monitor.begin(tr(recipe.name), (done + 2) / (len(listed) + 2))
        member = maker.make(recipe, 0.9 / (len(listed) - done))
        if member is None:
            raise workshop.error or Stopped
        found.append(rival(recipe.name, member.held_out, member.seconds))
    monitor.check()
    return found


def rival_table(found: list[Rival]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    headings = tr("Model"), "F1", tr("Macro F1"), tr("Accuracy"), tr("Time")
    return headings, [
        (tr(r.name), f"{r.f1:.4f}", f"{r.macro_f1:.4f}", f"{r.accuracy:.2%}", f"{r.seconds:.1f} s")
        for r in found
    ]
