"""From a table of new rows to the columns that a model reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.inference.decisions import add_reason, flag_misread
from engine.tables.notices import counted, quoted
from engine.tables.preparation.effect import StepContext
from engine.tables.preparation.related.as_of import with_trained_as_of
from engine.tables.preparation.related.matching import main_side
from engine.tables.preparation.related.newer import needed_plans
from engine.tables.preparation.repeat import as_read, lacking, repeat, with_target_as
from engine.tables.table import Table
from engine.training.model import Model


def prepared(
    model: Model, table: Table, monitor: Monitor, cache: dict[Any, Any] | None = None
) -> Table:
    """After the model's steps, in place of any that it has had. `cache` is for one whole file."""
    given, target = as_read(table), model.labelling.target
    if not model.steps:
        return given
    absent = lacking(model.steps, model.columns_used, given)
    dates = [name for name in absent if _kind_read(model, name) is Kind.DATE]
    given = with_trained_as_of(given, model.steps, dates)
    if absent := lacking(model.steps, model.columns_used, given):
        raise columns_lacking(absent)
    related = table.related or table.source.related
    context = StepContext(monitor, True, related, {} if cache is None else cache)
    weights = [] if model.weight_column is None else [model.weight_column]
    done = repeat(model.steps, given, context, model.columns_used, target, weights)
    return with_target_as(done, target, model.target_format, monitor)


def _kind_read(model: Model, name: str) -> Kind | None:
    return how.kind if (how := model.source_formats.get(name)) else None


def columns_lacking(names: Sequence[str]) -> InputError:
    return InputError(
        tr(
            "The table lacks {columns} that the model needs: {names}.",
            columns=counted(len(names), "column"),
            names=quoted(names, 8),
        )
    )


def flag_prepared(model: Model, table: Table, review: Array) -> None:
    """Add the reasons for review that a model's inputs do not show after its steps."""
    for name in model.columns_needed if model.steps else ():
        if name not in model.columns_used:
            flag_misread(review, name, table.column(name))
    for plan in needed_plans(model.steps, model.columns_used):
        unmatched = np.flatnonzero(~main_side(table, plan).is_usable)
        add_reason(review, unmatched, tr("no key or date for {name}", name=plan.name))
    if table.outside is not None:
        add_reason(review, np.flatnonzero(table.outside), tr("outside the training filter"))
