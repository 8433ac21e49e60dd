"""Saying which figures are weighted."""

from engine.base.language import tr
from engine.evaluation.scores import ScoredTargets
from engine.tables.notices import counted, quoted
from engine.training.model import Model


def about_weights(model: Model, targets: ScoredTargets) -> list[str]:
    """A sentence on how these rows count, unless the model knows no weights."""
    if model.weight_column is None:
        return []
    name = quoted([model.weight_column])
    if targets.sample_weight is None:
        return [tr("These rows have no weight {name}, so each counts once.", name=name)]
    text = tr(
        "Scores, shares and counts of outcomes are weighted by {name}; the {rows} tell as much as "
        "about {effective:,} equal ones.",
        name=name,
        rows=counted(len(targets.truth), "row"),
        effective=round(targets.effective_rows),
    )
    return [text]


def qualified(rows: str, model: Model, targets: ScoredTargets) -> str:
    """A phrase for some rows, with how they count."""
    if model.weight_column is None:
        return rows
    if targets.sample_weight is None:
        return tr("{rows}, not weighted", rows=rows)
    return tr("{rows}, weighted by {name}", rows=rows, name=quoted([model.weight_column]))


def rows_heading(targets: ScoredTargets) -> str:
    """Over counts that are weighted where the rows are."""
    return tr("Rows") if targets.sample_weight is None else tr("Weighted rows")


def weight_facts(model: Model, targets: ScoredTargets) -> dict[str, str | float | None]:
    is_weighted = targets.sample_weight is not None
    return {
        "weight": model.weight_column if is_weighted else None,
        "effective_rows": targets.effective_rows if is_weighted else None,
    }
