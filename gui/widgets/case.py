"""One scored row: why it got its prediction, and what other values would change."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from engine.base.errors import without_flags
from engine.base.language import marked, tr
from engine.inference.case import Case, Explanation
from engine.inference.decisions import Decisions
from engine.inference.explainer import TOO_OLD
from engine.inference.precision import shown, shown_range
from engine.inference.scoring import Scored
from engine.inference.what_if_fields import what_if_fields
from engine.summaries.reasons import waterfall
from engine.training.model import Model
from gui.controllers.predicting import Predicting
from gui.widgets.basics import Line, across, button, down, label, panel, styled, tooltip
from gui.widgets.colours import legend_html, themed
from gui.widgets.waterfall import WaterfallView

_LISTED_REASONS = 5
# Reasons take longer than the answer, so they wait for a pause in the typing.
_PAUSE_MS = 250


class CaseView(QFrame):
    def __init__(self, predicting: Predicting) -> None:
        super().__init__()
        styled(self, "card")
        self._predicting = predicting
        self._case: Case | None = None
        self._row = 0
        # What each field holds unless it is typed in. A looked-up value follows its key.
        self._values: dict[str, str] = {}
        # Those that are typed in, and those that follow from them.
        self.fields: dict[str, QLineEdit] = {}
        self.derived: dict[str, QLineEdit] = {}
        self.answer, self.review = Line(look="answer"), label(look="muted", wrap=True)
        self.reasons = WaterfallView()
        self.legend = label(look="muted")
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.reset = button(tr("Reset"), self._reset, "link", tr("Back to the row's own values."))
        self._form = QScrollArea(widgetResizable=True)
        self._form.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._form.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._explain)
        heading = across((Line(tr("What if it had other values?"), "heading"), 1), self.reset)
        self.setLayout(
            down(
                self.answer,
                self.review,
                self.reasons,
                self.legend,
                heading,
                (self._form, 1),
                spacing=4,
                margin=10,
            )
        )

    def prepare(self, scored: Scored) -> None:
        """A field for each of the most telling columns."""
        model, form = scored.model, QFormLayout()
        form.setContentsMargins(0, 0, 8, 0)
        form.setVerticalSpacing(4)
        spellings = {profile.name: profile.spellings for profile in model.profiles}
        self._case, self.fields, self.derived = None, {}, {}
        # The two ends, and beyond the listed reasons one row for all other columns.
        self.reasons.fit_rows(2 + min(len(model.columns_used), _LISTED_REASONS + 1))
        for part in (self.reasons, self.legend):
            part.setVisible(bool(model.profiles))
        listed, measure = what_if_fields(model), self.fontMetrics().horizontalAdvance
        widest = max((measure(each.name) + 8 for each in listed), default=0)
        for each in listed:
            name = each.name
            editor: QWidget
            editor = text = QLineEdit(placeholderText=tr("(missing)"))
            if each.formula:
                text.setEnabled(False)
                text.setToolTip(tooltip(f"= {each.formula}"))
            elif spellings.get(name):
                editor = box = QComboBox(minimumContentsLength=8)
                box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                box.setLineEdit(text)
                box.setInsertPolicy(box.InsertPolicy.NoInsert)
                box.addItems(spellings[name])
            caption = Line(name, "muted")
            caption.setFixedWidth(min(max(widest, 150), 260))
            editor.setAccessibleName(name)
            form.addRow(caption, editor)
            if each.formula:
                self.derived[name] = text
            else:
                text.textChanged.connect(self._ask)
                self.fields[name] = text
        self._form.setWidget(panel(form, "clear"))

    def show_row(self, scored: Scored, row: int, label: int | None = None) -> None:
        """`label` is the class that the user wants reasons for, if any."""

        def show(case: Case) -> None:
            self._case = replace(case.as_listed(scored, row), label=label)
            self._reset()

        self._row, self._case = int(scored.positions[row]), None
        self.answer.setText("")
        self.reasons.clear()
        self.legend.setText(tr("Finding the reasons…"))
        self._predicting.look_at(scored, row, show)

    def _reset(self) -> None:
        if self._case is None:
            return
        case, self._case = self._case, None
        self._values = dict(case.values)
        for name, text in self.fields.items():
            text.setText(self._values[name])
            text.setCursorPosition(0)
        self._case = case
        self._ask()
        self._pause.start(0)

    @property
    def _changes(self) -> dict[str, str]:
        return {n: text.text() for n, text in self.fields.items() if text.text() != self._values[n]}

    def _ask(self) -> None:
        if self._case is not None:
            self.reset.setEnabled(bool(self._changes))
            self.reasons.setEnabled(False)
            self._predicting.what_if(
                self._case, self._changes, partial(self._show_answer, self._case)
            )
            self._pause.start(_PAUSE_MS)

    def _show_answer(self, case: Case, decided: Decisions | str, values: dict[str, str]) -> None:
        for name, field in self.derived.items():
            field.setText(values.get(name, ""))
            field.setCursorPosition(0)
        for name in (self.fields.keys() & values.keys()) - self._changes.keys():
            if values[name] != self._values[name]:
                self._values[name], field = values[name], self.fields[name]
                with QSignalBlocker(field):
                    field.setText(values[name])
                field.setCursorPosition(0)
        if isinstance(decided, str):
            self._pause.stop()
            self.answer.setText(tr("No prediction"))
            note = without_flags(decided)
        else:
            answer, likely_range = _in_words(case.model, decided)
            text = (
                marked("Row {row}, as changed: {answer}")
                if self._changes
                else marked("Row {row}: {answer}")
            )
            self.answer.setText(tr(text, row=f"{self._row + 1:,}", answer=answer))
            review = decided.review[0] and tr("Review: {reason}", reason=decided.review[0])
            note = f"{likely_range} {review}".strip()
        if not case.model.profiles:
            note += f" {tr(TOO_OLD)}"
        self.review.setText(note.strip())
        self.review.setVisible(bool(note))

    def _explain(self) -> None:
        scored = self._predicting.scored
        if self._case and scored and self._case.model is scored.model and scored.model.profiles:
            show = partial(self._show_reasons, self._case.model)
            self._predicting.reasons(self._case, self._changes, show)

    def _show_reasons(self, model: Model, explanation: Explanation) -> None:
        steps = waterfall(model, explanation, _LISTED_REASONS)
        self.reasons.show_waterfall(steps)
        self.reasons.setEnabled(True)
        self.legend.setText(legend_html([(name, themed(colour)) for name, colour in steps.legend]))


def _in_words(model: Model, decided: Decisions) -> tuple[str, str]:
    """The only row's answer and, of a number, its range."""
    predicted = decided.predicted[0]
    if decided.bounds is not None:
        low, high = decided.bounds[0].tolist()
        return shown(float(predicted), model), shown_range(low, high, model)
    chance = f"{decided.probabilities[0, predicted]:.1%}"
    return tr("{label} ({chance})", label=model.classes[predicted], chance=chance), ""
