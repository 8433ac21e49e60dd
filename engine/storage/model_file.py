"""The .dmodel file. docs/files.md describes the format."""

from pathlib import Path

import numpy as np

from engine.correction.pair import Corrected, Pair, Referee
from engine.ensemble.blending import Blend, Ensemble
from engine.evaluation.profiles import Profile
from engine.evolution.prototypes import Committee, Prototypes
from engine.language import marked
from engine.learners import views
from engine.learners.bagging import Bag
from engine.learners.boosted_trees import BoostedTrees
from engine.learners.forest import Forest
from engine.learners.network import Network
from engine.learners.training import FoldModel
from engine.model import Model
from engine.roughset.rules import Condition, Rule, RuleBook
from engine.settings import Kind, Policy
from engine.storage.container import FileFormat
from engine.tables.cells import Codebook
from engine.tables.column import Format, Sizes
from engine.tables.encoding import ColumnEncoder
from engine.tables.target import Labelling

MODELS = FileFormat(
    "model",
    marked("“{name}” is damaged, or is not a Discern model."),
    version=3,
    root=Model,
    # These tags and their classes' field names are the format: changing one needs a migration.
    tags={
        "model": Model,
        "labelling": Labelling,
        "format": Format,
        "sizes": Sizes,
        "codebook": Codebook,
        "encoder": ColumnEncoder,
        "ensemble": Ensemble,
        "blend": Blend,
        "bag": Bag,
        "fold_model": FoldModel,
        "boosted_trees": BoostedTrees,
        "forest": Forest,
        "network": Network,
        "rule_book": RuleBook,
        "rule": Rule,
        "condition": Condition,
        "committee": Committee,
        "prototypes": Prototypes,
        "corrected": Corrected,
        "pair": Pair,
        "referee": Referee,
        "policy": Policy,
        "profile": Profile,
        "rectified": views.Rectified,
        "joined": views.Joined,
        "picked": views.Picked,
        "plain": views.Plain,
        "scaled": views.Scaled,
        "ramps": views.Ramps,
        "indicators": views.Indicators,
        "ratios": views.Ratios,
        "rates": views.Rates,
        "projected": views.Projected,
        "waves": views.Waves,
    },
)


def save_model(model: Model, path: Path) -> None:
    MODELS.save(model, path)


def load_model(path: Path) -> Model:
    return MODELS.load(path, try_out)


def try_out(model: Model) -> Model:
    classes = len(model.classes)
    model.predictor.check(model.width, classes)
    trial = model.predictor.probabilities(np.zeros((2, model.width), dtype=np.float32))
    names = {encoder.name for encoder in model.encoders}
    if not (
        trial.shape == (2, classes)
        and np.isfinite(trial).all()
        and model.class_weights.shape == (classes,)
        and set(model.columns_used) <= names
        and len(model.accuracy_interval) == 2
        and (model.class_weights > 0).all()
        and model.labelling.positive in ((None, 0, 1) if classes == 2 else (None,))
        and all(-1 < label < classes for label in model.labelling.class_of_key)
        and len(model.labelling.keys) == len(model.labelling.class_of_key)
        and len(model.labelling.cuts) < classes
        and all(_fits(profile, model) for profile in model.profiles)
    ):
        raise ValueError("the parts do not fit together")
    return model


def _fits(profile: Profile, model: Model) -> bool:
    encoder, features = model.places[profile.name]
    codes = np.nan_to_num(profile.stand_ins[:, 0], nan=-1)
    return (
        profile.counts.shape == (len(profile.edges) + 2,)
        and profile.counts.dtype == np.int64
        and profile.stand_ins.shape == (len(profile.shares), features.stop - features.start)
        and (
            encoder.format.kind is not Kind.CATEGORY or bool((codes < len(profile.spellings)).all())
        )
    )
