"""Whether the rows, and their scores, are spread as they were in training."""

from itertools import pairwise

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.evaluation.stability import Shift, Stability
from engine.inference.performance import PopulationStability
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import ORANGE, RED, Colour, Ink
from engine.summaries.table import TableCell, TextTable
from engine.summaries.units import level_text
from engine.tables.column import spell
from engine.tables.notices import counted, quoted
from engine.training.model import Model

ON_BANDS = marked(
    "A stability index (PSI) under 0.1 is stable, and one over 0.25 is a large shift. A shift is "
    "named only where it is more than chance gives with so few rows."
)
_SHIFTS: dict[Shift, tuple[str, Colour | None]] = {
    Shift.STABLE: (marked("Stable"), None),
    Shift.UNCLEAR: (marked("Too few rows to tell"), None),
    Shift.MODERATE: (marked("Moderate shift"), ORANGE),
    Shift.LARGE: (marked("Large shift"), RED),
}


def listed(found: PopulationStability) -> list[Stability]:
    """In the order of `stability_table`."""
    return [each for each in (found.score, *found.columns) if each]


def stability_sentence(found: PopulationStability) -> str:
    if not found.columns and not found.score:
        return tr("This model is from an earlier Discern, and has no record of its training rows.")
    columns = [each for each in found.columns if each.name not in found.dates]
    if shifted := [each.name for each in columns if each.has_shifted]:
        said = tr(
            "Shifted since training: {names} ({count} of {columns}).",
            names=quoted(shifted),
            count=len(shifted),
            columns=counted(len(found.columns), "column"),
        )
    elif any(each.shift is Shift.UNCLEAR for each in columns):
        said = tr("No column has clearly shifted since training, but the rows are few.")
    else:
        said = tr("No column has shifted since training.")
    if found.score is None:
        text = marked("A model from an earlier Discern has no record of its scores.")
    elif found.score.has_shifted:
        text = marked("The model's score has shifted.")
    elif found.score.shift is Shift.UNCLEAR:
        text = marked("The model's score has not clearly shifted.")
    else:
        text = marked("The model's score is stable.")
    return f"{said} {tr(text)}"


def _name(found: PopulationStability, own: Stability) -> str:
    return tr("The model's score") if own is found.score else own.name


def stability_table(found: PopulationStability) -> TextTable:
    def finding(own: Stability) -> TableCell:
        if own.has_shifted and own is not found.score and own.name in found.dates:
            return TableCell(tr("Other dates, as expected"))
        text, colour = _SHIFTS[own.shift]
        return TableCell(tr(text), colour)

    rows: list[tuple[str | TableCell, ...]] = [
        (_name(found, own), f"{own.psi:.3f}", f"{own.allowance:.3f}", finding(own))
        for own in listed(found)
    ]
    tips = "", tr(ON_BANDS), tr("The PSI that unchanged rows can reach, when they are so few."), ""
    return TextTable.of((tr("Column"), "PSI", tr("By chance"), tr("Finding")), rows, tips)


def _ranges(texts: list[str]) -> list[str]:
    return [
        tr("Up to {high}", high=texts[0]),
        *(tr("{low} to {high}", low=low, high=high) for low, high in pairwise(texts)),
        tr("Over {low}", low=texts[-1]),
    ]


def _figures(values: list[float]) -> list[str]:
    if all(value.is_integer() and abs(value) < 1e15 for value in values):
        return [f"{value:z,.0f}" for value in values]
    step = float(np.diff(values).min()) if len(values) > 1 else 0.0
    return [level_text(value, 10 * step) for value in values]


def _score_bins(model: Model, edges: list[float]) -> list[str]:
    if model.is_number:
        return _ranges(_figures(edges))
    if model.labelling.positive is None:
        return list(model.classes)
    return _ranges([f"{text}%" for text in _figures([100 * edge for edge in edges])])


def _column_bins(model: Model, name: str, edges: list[float]) -> list[str]:
    encoder, _ = model.places[name]
    if encoder.format.kind is Kind.CATEGORY:
        spellings = next(each.spellings for each in model.profiles if each.name == name)
        return [*(spellings or encoder.words)[: len(edges)], tr("Other values")]
    values = list(map(encoder.restore, edges))
    if encoder.format.kind is Kind.DATE:
        return _ranges([spell(value, Kind.DATE) for value in values])
    return _ranges(_figures(values))


def stability_chart(found: PopulationStability, own: Stability, model: Model) -> Chart:
    """Each bin's share of these rows as a bar, and of the training rows as a dot."""
    edges = own.edges.tolist()
    bins = _score_bins(model, edges) if own is found.score else _column_bins(model, own.name, edges)
    names, kept = [*bins, tr("No value")], np.flatnonzero(own.counts.any(axis=0))
    before, after = 100 * own.counts[:, kept] / np.maximum(1, own.counts.sum(axis=1, keepdims=True))
    places, these, training = np.arange(len(kept)), tr("These rows"), tr("The training rows")
    title = _name(found, own)
    if own is not found.score and model.places[own.name][0].format.kind is Kind.TEXT:
        title = model.places[own.name][0].feature_names[0]
    return Chart(
        title,
        Axis(tr("Rows (%)"), (0, max(before.max(), after.max()))),
        Axis(names=[names[at] for at in kept]),
        [
            Series(Mark.BARS, after, places, Ink.FILL, these, opacity=0.6),
            Series(Mark.POINTS, before, places, Ink.TEXT, training, dot_size=8),
        ],
        legend=[(these, Ink.FILL), (training, Ink.TEXT)],
    )
