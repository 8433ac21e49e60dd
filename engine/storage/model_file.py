"""The .dmodel file. docs/model-file.md describes the format."""

import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
from lightgbm.basic import LightGBMError

from engine import __version__
from engine.ensemble.blending import Blend, Ensemble
from engine.errors import InputError, file_error
from engine.files import check_output, replacing
from engine.learners import views
from engine.learners.bagging import Bag
from engine.learners.boosting import BoostedTrees
from engine.learners.forest import Forest
from engine.learners.network import Network
from engine.learners.training import FoldModel
from engine.model import Model
from engine.roughset.rules import Condition, Rule, RuleBook
from engine.storage.archive import MANIFEST, read_content, write_archive
from engine.tables.column import Format
from engine.tables.encoding import ColumnEncoder
from engine.tables.limits import MAX_BYTES
from engine.tables.target import Labelling

FORMAT = "discern-model"
VERSION = 1
# These tags and their classes' field names are the file format: changing one needs a migration.
TAGS: dict[str, type] = {
    "model": Model,
    "labelling": Labelling,
    "format": Format,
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
}
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ArithmeticError,
    RuntimeError, LightGBMError,
)  # fmt: skip


def save_model(model: Model, path: Path) -> None:
    check_output(path)
    manifest = {"format": FORMAT, "version": VERSION, "written_by": __version__}
    with replacing(path) as file:
        write_archive(file, manifest, model, TAGS)


def load_model(path: Path) -> Model:
    try:
        file = path.open("rb")
    except OSError as error:
        raise file_error("open", path, error) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            _check_manifest(archive, path)
            model: Model = read_content(archive, Model, TAGS)
        _try_out(model)
    except InputError:
        raise
    except (*_DAMAGE, OSError) as error:
        raise InputError(f"“{path.name}” is damaged, or is not a Discern model.") from error
    return model


def _check_manifest(archive: zipfile.ZipFile, path: Path) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(
            f"“{path.name}” unpacks to over {MAX_BYTES / 1e9:g} GB, more than any model."
        )
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError("another format")
    if manifest["version"] > VERSION:
        raise InputError(f"“{path.name}” was saved by a newer Discern; update Discern to open it.")


def _try_out(model: Model) -> None:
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
    ):
        raise ValueError("the parts do not fit together")
