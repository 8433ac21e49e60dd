"""The run's scorecard, which the user can bin by hand."""

from engine.base.language import tr
from engine.base.settings import HandBins
from engine.scorecard.scoring import BY_HAND
from engine.summaries.card_workbook import save_card
from engine.summaries.readable import card_of, model_named, scorecards, standing
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.dialogs import files as file_dialogs
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, button, down, field, label, panel
from gui.widgets.bin_editor import BinEditor
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class ScorecardPage(Page):
    title = tr("Scorecard")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.standing, self.scale = label(wrap=True), label(look="muted", wrap=True)
        self.version = Choice(self._show_card, letters=7)
        self.version.setAccessibleName(self.title)
        self.label = Choice(lambda _: self._draw(), letters=8)
        self._label_field = field(tr("Class"), self.label)
        self.undo = button(tr("Undo"), lambda: self._edit(None), "link")
        self.reset = button(
            tr("Discard edits"), lambda: self._edit(()), "link", tr("Back to the automatic card.")
        )
        self.use = button(tr("Use this model"), lambda: training.choose(self._model.method))
        self.excel = button(
            tr("Save to Excel…"), self._save, tip=tr("The card, its scale and how to add it up.")
        )
        self.listing = Listing(self.title, stretch=1, sortable=False)
        self.listing.picked.connect(self._select)
        self.editor = BinEditor()
        self.editor.edited.connect(self._edit)
        actions = self.undo, self.reset, self.use, self.excel
        top = across(self.version, self._label_field, (self.standing, 1), *actions)
        table = panel(down((self.listing, 1), self.scale, margin=6, spacing=2), "card")
        self.setLayout(down(top, (across((table, 3), (self.editor, 2)), 1), spacing=6))
        # The selected line's feature and bin, which outlast an edit.
        self._selected = -1, 0

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(scorecards(result))

    def state(self, trained: Trained) -> object:
        # An edit is made from the card on screen, so the next must wait for it.
        self.setEnabled(not self.training.session.is_doing("amend"))
        return trained

    def fill(self, trained: Trained) -> None:
        self._trained, names = trained, scorecards(trained.result)
        self.version.offer((tr("By hand") if n == BY_HAND else tr("Automatic"), n) for n in names)
        self.version.setVisible(len(names) > 1)
        self._show_card(names[0])

    def _show_card(self, name: str) -> None:
        result = self._trained.result
        self._model = model = model_named(result, name)
        self.version.select(name)
        self.standing.setText(standing(result, model.method))
        self.use.setVisible(model.method != result.model.method)
        self.undo.setVisible(self.training.can_undo_card_edit)
        # An edit starts from the card on screen.
        self._by_hand = result.settings.scorecard.by_hand if model.method == BY_HAND else ()
        self.reset.setVisible(bool(self._by_hand))
        count, score = card_of(model).card.n_scores, self.label.value or 0
        self.label.offer((name, at) for at, name in enumerate(model.classes[:count]))
        self.label.select(score if score < count else 0)
        self._label_field.setVisible(count > 1)
        self._draw()

    def _draw(self) -> None:
        self._shown = shown = card_of(self._model, self.label.value or 0)
        self.listing.show_table(shown.table())
        self.scale.setText(shown.scale)
        self.editor.setVisible(bool(shown.places))
        if shown.places:
            line = shown.line_of(*self._selected)
            self.listing.pick(line)
            self._select(line)

    def _select(self, line: int) -> None:
        position, at = self._shown.places[line]
        self._selected = self._shown.columns[position].characteristic.bins.feature, at
        self.editor.show_bin(self._shown, line, self._by_hand, self._trained.problem)

    def _edit(self, by_hand: tuple[HandBins, ...] | None) -> None:
        self.training.edit_card(by_hand, refused=self._draw)

    def _save(self) -> None:
        model, result = self._model, self._trained.result
        stem = tr("{target} scorecard", target=model.labelling.target)
        if path := file_dialogs.ask_to_save(
            self, tr("Save to Excel"), stem, file_dialogs.WORKBOOKS
        ):
            self.training.session.save(path, lambda _: save_card(path, model, result))
