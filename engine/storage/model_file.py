"""The .dmodel file. docs/files.md describes the format."""

from pathlib import Path

import numpy as np

from engine.base.errors import InputError
from engine.base.language import marked
from engine.base.settings import Kind
from engine.base.steps import MAX_STEPS
from engine.evaluation.expectation import NumberExpectation
from engine.evaluation.profiles import Profile
from engine.storage import model_parts  # noqa: F401
from engine.storage.container import FileFormat
from engine.storage.model_consistency import is_model_consistent
from engine.tables.preparation.lineage import columns_read
from engine.training.model import Model
from engine.training.predicting import run_predictor

MODELS = FileFormat(
    "model",
    marked("“{name}” is damaged, or is not a Discern model."),
    Model,
)


def save_model(model: Model, path: Path) -> None:
    MODELS.save(model, path, holds_rows=model.holds_rows)


def load_model(path: Path) -> Model:
    return MODELS.load(path, lambda model, _: try_out(model))


def try_out(model: Model) -> Model:
    n_classes = model.labelling.n_outputs
    _check_steps(model)
    model.predictor.check(model.width, n_classes)
    trial = run_predictor(model.predictor, np.zeros((2, model.width), np.float32)).outputs
    rule = model.decision_rule
    names = {encoder.name for encoder in model.encoders}
    if not (
        trial.shape == (2, n_classes)
        and np.isfinite(trial).all()
        and is_model_consistent(model, trial)
        and (rule is None or rule.class_weights.shape == (n_classes,))
        and {*model.columns_used, *model.directions} <= names
        and len(model.accuracy_interval) == (0 if model.is_number else 2)
        and (rule is None or (rule.class_weights > 0).all())
        and model.labelling.positive in ((None, 0, 1) if n_classes == 2 else (None,))
        and all(-1 < label < n_classes for label in model.labelling.class_of_key)
        and len(model.labelling.keys) == len(model.labelling.class_of_key)
        and len(model.labelling.cuts) < n_classes
        and isinstance(model.expectation, NumberExpectation) == model.is_number
        and (model.intervals is not None) == model.is_number
        and (model.expectation is None or model.expectation.fits(n_classes))
        and (model.row_sketch is None or model.row_sketch.fits(model.columns_used))
        and (model.score_profile is None or model.score_profile.fits())
        and (model.profit_plan is None or model.profit_plan.fits(len(model.classes)))
        and all(_fits(profile, model) for profile in model.profiles)
        and (model.background is None or model.background.fits(np.sort(model.used_features)))
    ):
        raise ValueError("the parts do not fit together")
    return model


def _check_steps(model: Model) -> None:
    try:
        for each in model.steps[:MAX_STEPS]:
            each.step.check_stored()
    except InputError as error:
        raise ValueError("a step cannot be done") from error
    # A formula's type follows from its columns' kinds, so each of those must be on record.
    if len(model.steps) > MAX_STEPS or set(columns_read(model.steps)) != set(model.source_formats):
        raise ValueError("the steps do not fit the table")


def _fits(profile: Profile, model: Model) -> bool:
    encoder, features = model.places[profile.name]
    codes = np.nan_to_num(profile.typical_values[:, 0], nan=-1)
    return (
        profile.counts.shape == (len(profile.edges) + 2,)
        and profile.counts.dtype == np.int64
        and profile.typical_values.shape == (len(profile.shares), features.stop - features.start)
        and (
            encoder.format.kind is not Kind.CATEGORY or bool((codes < len(profile.spellings)).all())
        )
    )
