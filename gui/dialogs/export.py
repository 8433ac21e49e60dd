"""Exporting a model as SQL or ONNX."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QTabBar, QWidget

from engine.base.language import tr
from engine.deployment.formats import ExportFormat, OnnxFormat, SqlFormat
from engine.deployment.wording import CLEAN_VALUES, decision_sentence
from engine.export.sql import Dialect
from engine.summaries.held_rows import about_held_rows
from engine.summaries.names import title
from engine.tables.notices import quoted
from engine.workspace.exporting import Exportable, Offer
from gui.controllers.exporting import Exporting
from gui.dialogs import files as file_dialogs
from gui.widgets.basics import Line, across, button, down, label, styled, tooltip
from gui.widgets.inputs import Choice
from gui.widgets.messages import Banner

_WIDTH = 600
_SQL = 0


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, exporting: Exporting, source: Exportable) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._exporting, self._source = exporting, source
        # None while it is being worked out.
        self._offer: Offer | None = None
        self._is_saving = False
        self.saved: Sequence[Path] = ()
        self.formats = styled(QTabBar(expanding=False), "switch")
        self.formats.setAccessibleName(tr("Format"))
        self.formats.addTab(tr("SQL, for a database"))
        self.formats.addTab(tr("ONNX, for a program or service"))
        self.formats.currentChanged.connect(self._find_offer)
        self.dialect = Choice(self._find_offer, ((each.label, each) for each in Dialect))
        self.table = QLineEdit(source.usual_table)
        self.table.textEdited.connect(self._on_edit)
        keys = ((name, name) for name in source.possible_keys)
        self.key = Choice(self._on_edit, [(tr("None"), None), *keys], letters=12)
        self.models = Choice(self._on_edit, letters=12)
        self.train_without = button(tr("Train without it"), self._train_without)
        self.obstacle = Banner("warning", self.train_without)
        self.cost, self._notes = label(wrap=True), label(look="muted", wrap=True)
        self.held_rows = Banner("warning")
        self.guide = button(tr("Open the guide"), self._open_guide)
        self.outcome, self.error = Banner("notice", self.guide), Banner("error")
        self.save = button(tr("Export…"), self._save, "primary")
        self.save.setDefault(True)
        self._arrange()
        self._show_offer(Offer(None))
        self.finished.connect(exporting.cancel)
        exporting.find_identifier(source, self.key.select)
        self._find_offer()

    def _arrange(self) -> None:
        self._form = form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        form.setFieldGrowthPolicy(form.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, editor, tip in (
            (tr("Database"), self.dialect, tr("The kind of database that will run the query.")),
            (tr("Table"), self.table, tr("The table or view to score, as name or schema.name.")),
            (tr("Key column"), self.key, tr("Passed on, to tell which row each score is for.")),
            (tr("Model"), self.models, tr("The model on Results stays as it is.")),
        ):
            editor.setAccessibleName(name)
            editor.setToolTip(tooltip(tip))
            if editor is self.models:
                form.addRow(self.obstacle)
            form.addRow(label(name, "muted"), editor)
        form.addRow("", self.cost)
        source, stale = self._source, Banner("warning")
        subject = tr(
            "{model}, from {file}, predicts “{target}”",
            model=title(source.model.method),
            file=source.file_name,
            target=source.model.labelling.target,
        )
        heading = label(tr("Run this model without Discern"), "answer")
        content = down(
            down(heading, Line(subject, "muted"), spacing=2),
            stale,
            across(self.formats, None),
            form,
            self.held_rows,
            self._notes,
            self.outcome,
            self.error,
            across(None, button(tr("Close"), self.reject), self.save),
            spacing=14,
            margin=20,
        )
        self.setLayout(content)
        self.setFixedWidth(_WIDTH)
        if self._exporting.is_out_of_date(source):
            stale.say(tr("This model was trained before your last changes."))

    @property
    def _wanted(self) -> ExportFormat:
        if self.formats.currentIndex() != _SQL:
            return OnnxFormat()
        keys = () if self.key.value is None else (self.key.value,)
        return SqlFormat(self.dialect.value, self.table.text().strip(), keys)

    def _find_offer(self, *_: object) -> None:
        self._offer = None
        self._exporting.find_offer(self._source, self._wanted, self._show_offer)
        self._on_edit()

    def _show_offer(self, offer: Offer) -> None:
        self._offer, before, own = offer, self.models.value, self._source.model.method
        choices = [(f"{title(each.name)} ({each.score})", each.name) for each in offer.alternatives]
        self.models.offer(choices if offer.obstacle else [(title(own), own)])
        if before in (name for _, name in choices):
            self.models.select(before)
        can_train = self._exporting.can_train_without(self._source, offer.unwanted)
        self.train_without.setVisible(bool(offer.unwanted) and can_train)
        self.obstacle.say(offer.obstacle and f"{offer.obstacle} {self._advice(offer)}".strip())
        self._refresh()

    def _advice(self, offer: Offer) -> str:
        is_saved = self._source.result is None
        if offer.needs_training:
            text = tr("Open its table, set that aside on Data, and run again.")
            return text if is_saved and offer.unwanted else ""
        if offer.alternatives:
            return tr("The best one that fits is chosen below; Results keeps its own.")
        if is_saved:
            return tr("A saved model has no others to offer: open its project, or choose ONNX.")
        return tr("No model of this run fits: choose ONNX, or train a scorecard.")

    def _on_edit(self, *_: object) -> None:
        self.outcome.say(None)
        self.error.say(None)
        self._refresh()

    def _refresh(self) -> None:
        wanted, offer, name = self._wanted, self._offer, self.models.value
        is_sql = isinstance(wanted, SqlFormat)
        for editor in (self.dialect, self.table, self.key):
            self._form.setRowVisible(editor, is_sql)
        if offer:
            self._form.setRowVisible(self.models, bool(offer.alternatives))
            other = next((each for each in offer.alternatives if each.name == name), None)
            self.cost.setText(tr("The cost: {cost}.", cost=other.cost) if other else "")
            self._form.setRowVisible(self.cost, other is not None)
            self._form.setRowVisible(self.obstacle, offer.obstacle is not None)
            self._notes.setText("\n".join(self._remarks(is_other=other is not None)))
        self._notes.setVisible(name is not None)
        # The others are offered for SQL, which cannot hold the parts that hold rows.
        model = self._source.model
        self.held_rows.say(" ".join(about_held_rows(model)) if name == model.method else None)
        for part in (self.formats, self.dialect, self.table, self.key, self.models):
            part.setEnabled(not self._is_saving)
        has_table = not is_sql or self.table.text().strip()
        self.save.setEnabled(bool(offer and name and has_table and not self._is_saving))
        self.save.setText(tr("Working…") if self._is_saving or not offer else tr("Export…"))
        self._fit()

    def _fit(self) -> None:
        """The top stays where it is, unless the buttons would leave the screen."""
        if layout := self.layout():
            layout.activate()
            self.setFixedHeight(layout.totalHeightForWidth(_WIDTH))
        below = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
        if self.isVisible() and below > 0:
            self.move(self.x(), self.y() - below)

    def _remarks(self, is_other: bool) -> list[str]:
        model = self._source.model
        decision = decision_sentence(model)
        if is_other and not model.is_number and model.policy.threshold is None:
            # A threshold that follows from costs or from the aim is found anew for each model.
            decision = tr("It decides by your choices on Decision.")
        beside = tr("A guide, and invented rows to check it with, are saved beside it.")
        return [decision, tr(CLEAN_VALUES), beside]

    def _save(self) -> None:
        suffix = self._wanted.suffix
        kinds = f"{suffix[1:].upper()} (*{suffix})"
        if path := file_dialogs.ask_to_save(self, self.windowTitle(), self._source.stem, kinds):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        self._is_saving = True
        self._exporting.save(self._source, self._wanted, path, self.models.value, self._on_saved)
        self._on_edit()

    def _on_saved(self, outcome: list[Path] | str) -> None:
        self._is_saving = False
        if isinstance(outcome, str):
            self.error.say(outcome)
        else:
            self.saved = outcome
            names = quoted((path.name for path in outcome), len(outcome))
            self.outcome.say(tr("Saved {files}.", files=names))
        self._refresh()

    def _open_guide(self) -> None:
        guide = next(path for path in self.saved if path.suffix == ".html")
        QDesktopServices.openUrl(QUrl.fromLocalFile(guide))

    def _train_without(self) -> None:
        if self._offer:
            self.accept()
            self._exporting.train_without(self._offer.unwanted)
