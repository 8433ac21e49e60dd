"""The article's comparison: the corrected model beside the usual ones, on the same folds."""

from dataclasses import dataclass

from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.model_names import NAMES
from engine.base.progress import Monitor, Stopped
from engine.base.settings import TrainSettings
from engine.correction import parts
from engine.correction.classifier import NAME, CorrectionClassifier
from engine.correction.feature_split import FeatureSplit
from engine.evaluation.metrics import f1
from engine.learners import configs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.scheduler import FoldScheduler

NETWORK_WITH_PCA = NAMES["network_with_pca"]
UNRETRAINED = NAMES["corrected_network_layer_not_retrained"]
_CORRECTION_SHARE = 0.3


@dataclass(frozen=True)
class AlternativeScore:
    name: str
    # The positive class's F1 if there is one, and the mean over the classes.
    f1: float
    macro_f1: float
    accuracy: float
    seconds: float


def compare_alternatives(
    data: TrainingData, feature_split: FeatureSplit, settings: TrainSettings, monitor: Monitor
) -> list[AlternativeScore]:
    """The alternatives see every column."""
    published, deadline = settings.published, clock.now() + settings.budget

    def alternative(name: str, oof_predictions: Array, seconds: float) -> AlternativeScore:
        scores = data.assess(oof_predictions)
        own, macro = f1(scores.confusion, data.positive), f1(scores.confusion, None)
        return AlternativeScore(name, own, macro, scores.accuracy, seconds)

    monitor.begin(tr(NAME), 0)
    method = CorrectionClassifier(
        settings.budget, settings.cores, settings.seed, published, feature_split
    )
    method_result = method.learn(
        data, monitor, deadline - (1 - _CORRECTION_SHARE) * settings.budget
    )
    monitor.check()
    # With its own output layer the network has the last word on every dispute.
    trainer = method.referee_trainer_
    unretrained = trainer.pool(feature_split.trust).oof_predictions
    unretrained[trainer.disputed] = trainer.member_predictions[0, trainer.disputed]
    found = [
        alternative(each.name, each.oof_predictions, leaderboard_row.seconds)
        for each, leaderboard_row in zip(
            (method_result, *method_result.alternatives), method_result.members, strict=True
        )
    ]
    found.insert(1, alternative(UNRETRAINED, unretrained, found[0].seconds))

    scheduler = FoldScheduler(data, monitor, deadline, settings.cores, refits=False)
    maker = parts.PartMaker(data, scheduler, published, settings.seed)
    shape = maker.shape(())
    listed = (
        configs.logistic(NAMES["logistic_regression"], FeatureSet.SCALED),
        configs.logistic(NAMES["logistic_regression_with_pca"], FeatureSet.COMPONENTS),
        parts.network_config(NAMES["network"], FeatureSet.SCALED, shape, published),
        parts.network_config(NETWORK_WITH_PCA, FeatureSet.COMPONENTS, shape, published),
        parts.forest_config(NAMES["random_forest"], FeatureSet.FILLED, shape, published),
        parts.forest_config(
            NAMES["random_forest_with_pca"], FeatureSet.COMPONENTS, shape, published
        ),
    )
    for done, config in enumerate(listed):
        monitor.begin(tr(config.name), (done + 2) / (len(listed) + 2))
        member = maker.make(config, 0.9 / (len(listed) - done))
        if member is None:
            raise scheduler.error or Stopped
        found.append(alternative(config.name, member.oof_predictions, member.seconds))
    monitor.check()
    return found


def alternatives_table(
    found: list[AlternativeScore],
) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    headings = tr("Model"), "F1", tr("Macro F1"), tr("Accuracy"), tr("Time")
    return headings, [
        (tr(r.name), f"{r.f1:.4f}", f"{r.macro_f1:.4f}", f"{r.accuracy:.2%}", f"{r.seconds:.1f} s")
        for r in found
    ]
