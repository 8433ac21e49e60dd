"""Which models SQL can hold, judged without writing the query."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from engine.base.language import tr
from engine.evolution.prototypes import PrototypeEnsemble
from engine.export.errors import NotExportable
from engine.export.lowering.model import check_steps
from engine.export.lowering.steps import used_through
from engine.export.sql.dialects import Dialect
from engine.export.sql.names import as_held, fault_in, twins
from engine.export.sql.texts import text_support
from engine.learners.features.transforms import CellEncoding, FourierFeatures
from engine.learners.predictors.forest import Forest
from engine.learners.predictors.gaussian_process import GaussianProcess
from engine.learners.predictors.network import Network
from engine.training.model import Model


def check_model(model: Model, dialect: Dialect) -> None:
    if any(map(_is_too_heavy, _parts(model.predictor))):
        raise unsuitable()
    names = [each.name for each in check_steps(model, text_support(dialect)).inputs]
    if fault := fault_in((as_held(name, dialect) for name in names), dialect):
        held = (name for name in names if as_held(name, dialect) == fault[0])
        raise NotExportable(fault[1], used_through(model, held))
    if pair := twins(names, dialect):
        text = tr(
            "{database} cannot tell the column “{first}” from “{second}”.",
            database=dialect.label,
            first=pair[0],
            second=pair[1],
        )
        raise NotExportable(text, used_through(model, pair[1:]))
    if fault := fault_in((f"p_{name}" for name in model.classes), dialect):
        raise NotExportable(fault[1])


def unsuitable() -> NotExportable:
    return NotExportable(
        tr(
            "SQL can hold a scorecard, rules, or a linear, additive or boosted model, but not one "
            "with a network, a forest, a kernel, crosses or prototypes."
        )
    )


def _parts(part: object) -> Iterator[object]:
    if isinstance(part, tuple):
        for each in part:
            yield from _parts(each)
    elif is_dataclass(part):
        yield part
        yield from _parts(tuple(getattr(part, field.name) for field in fields(part)))


def _is_too_heavy(part: object) -> bool:
    """These take many thousands of operations a row, or more columns than a SELECT has."""
    is_deep = isinstance(part, Network) and len(part.weights) > 1
    heavy = Forest | FourierFeatures | GaussianProcess | CellEncoding | PrototypeEnsemble
    return is_deep or isinstance(part, heavy)
