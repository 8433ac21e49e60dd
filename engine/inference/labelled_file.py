"""A scored file as a test of the model: which of its rows count, and what to beware of."""

from dataclasses import dataclass

import numpy as np

from engine.base.errors import InputError
from engine.base.language import tr
from engine.inference.class_summary import ClassSummary
from engine.inference.held_out import HeldOut, labelled_rows
from engine.inference.number_summary import NumberSummary
from engine.inference.scoring import Scored
from engine.tables.audit.weights import on_weightless, weights_in
from engine.tables.cells import as_text
from engine.tables.labels import locate
from engine.tables.notices import counted, quoted
from engine.tables.preparation.repeat import lacking

_EXAMPLE_ROWS = 1000


@dataclass(frozen=True, eq=False)
class LabelledFile:
    scored: Scored
    held_out: HeldOut
    # The rows that are left out: without a label, with one that the model does not know or that
    # is no number, and those that look like totals or remarks.
    unlabelled: int
    unknown_labels: int
    note_rows: int
    cautions: tuple[str, ...]
    # Those whose weight is zero or missing.
    weightless: int = 0

    @property
    def training_overlap(self) -> float | None:
        """The share of the rows that the model was trained on, if it can tell."""
        summary = self.scored.summary
        assert isinstance(summary, ClassSummary | NumberSummary)
        found = summary.judgement
        return found.overlap.share if found and found.overlap else None

    @staticmethod
    def of(scored: Scored) -> "LabelledFile":
        model, table, target = scored.model, scored.table, scored.model.labelling.target
        names = {"file": quoted([table.source.name]), "target": quoted([target])}
        if (place := locate([target], table.names)[0]) is None:
            text = tr("{file} has no column {target} to check the predictions against.", **names)
            if (absent := lacking(model.steps, [target], table)) not in ([], [target]):
                text = tr(
                    "{file} lacks {names}, from which the target {target} is derived.",
                    names=quoted(absent, 8),
                    **names,
                )
            raise InputError(text)
        column = table.columns[place]
        if column.doubt:
            raise InputError(column.doubt)
        held_out = HeldOut.of_scored(scored)
        is_left, is_filled = np.ones(table.rows, dtype=bool), ~column.gaps
        is_left[list(table.note_rows)] = False
        is_left[held_out.rows if held_out else []] = False
        if table.outside is not None:
            is_left &= ~table.outside
            if held_out is None and table.outside.any() and not (is_left & is_filled).any():
                raise InputError(
                    tr("Every labelled row of {file} is outside the training filter.", **names)
                )
        weights, weightless = weights_in(table, model.weight_column), np.arange(0)
        if weights and held_out:
            weightless = np.setdiff1d(labelled_rows(model, table), held_out.rows)
        is_left[weightless] = False
        is_filled[column.unreadable] = True
        unknown = np.flatnonzero(is_left & is_filled)
        examples = quoted(as_text(column.shown.take(unknown[:_EXAMPLE_ROWS])).unique().to_pylist())
        if held_out is None:
            raise InputError(
                tr(
                    "{file} has no value of {target} that the model knows, only {values}.",
                    values=examples,
                    **names,
                )
                if len(unknown)
                else tr("{target} is empty in every row of {file}.", **names)
            )
        n_unlabelled, n_notes = int(is_left.sum()) - len(unknown), len(table.note_rows)
        summary = scored.summary
        said = [
            _on_one_value(held_out),
            *summary.cautions_if(held_out.targets.sample_weight is None),
        ]
        if weights and len(weightless):
            rows = on_weightless(weights, weightless)
            said.append(tr("These figures leave out {rows}.", rows=rows))
        if n_unlabelled:
            rows = counted(n_unlabelled, "row")
            said.append(tr("These figures leave out {rows} without a label.", rows=rows))
        # The summary of a number has said so already, unless training left those values out.
        n_said = summary.unreadable_labels if isinstance(summary, NumberSummary) else 0
        if len(unknown) > n_said:
            said.append(
                tr(
                    "These figures leave out {rows} with a label that the model does not know: "
                    "{values}.",
                    rows=counted(len(unknown), "row"),
                    values=examples,
                )
            )
        if n_notes and not model.is_number:
            rows = counted(n_notes, "row")
            said.append(tr("These figures leave out {rows} of totals or remarks.", rows=rows))
        cautions = tuple(filter(None, said))
        return LabelledFile(
            scored, held_out, n_unlabelled, len(unknown), n_notes, cautions, len(weightless)
        )


def _on_one_value(held_out: HeldOut) -> str:
    truth, model = held_out.targets.truth, held_out.model
    if np.ptp(truth):
        return ""
    if model.is_number:
        return tr("Every label here is the same, so R² and Gini cannot be measured.")
    return tr(
        "Every label here is {label}, so AUC, Gini and KS cannot be measured.",
        label=quoted([model.classes[truth[0]]]),
    )
