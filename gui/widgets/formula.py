"""A box for a formula that completes names and marks a mistake, and a list of what it may name."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QCompleter,
    QFrame,
    QListView,
    QPlainTextEdit,
    QStackedWidget,
    QTabBar,
    QTextEdit,
)

from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.preparation.formula.completion import Completion, complete, function_at
from engine.tables.preparation.formula.errors import FormulaError
from engine.tables.preparation.formula.functions import FUNCTIONS
from engine.tables.preparation.formula.parsing import MAX_LENGTH
from engine.tables.preparation.formula.tokens import KEYWORDS, spell_name
from gui.app import theme
from gui.widgets.basics import across, down, label, styled
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_LINES, _MOST_COMPLETIONS = 3, 50
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


def _units(text: str) -> int:
    """Qt counts a text's places in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class FormulaEdit(QPlainTextEdit):
    # Enter was pressed. With Shift it starts a new line.
    entered = Signal()

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(tr("Formula"))
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 24)
        self._names = names
        self.completions: list[Completion] = []
        self._labels = QStringListModel(self)
        self._completer = QCompleter(self._labels, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.popup = styled(QListView(), "completions")
        self._completer.setPopup(self.popup)
        # As a child it has the window's theme.
        self.popup.setParent(self, Qt.WindowType.Popup)
        self._completer.setWidget(self)
        self._completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]

    @property
    def text(self) -> str:
        return self.toPlainText()

    @property
    def place(self) -> int:
        """Of the cursor, in `text`."""
        before = self.text.encode("utf-16-le", "surrogatepass")[: 2 * self.textCursor().position()]
        return len(before.decode("utf-16-le", "surrogatepass"))

    def put(self, text: str) -> None:
        if text != self.text:
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def insert(self, word: str) -> None:
        """At the cursor. After a function, the cursor stands between its brackets."""
        before = self.text[: self.place][-1:]
        is_apart = before in ("", " ", "(", "\n") or self.textCursor().hasSelection()
        self.insertPlainText(word if is_apart else f" {word}")
        if word.endswith("()"):
            self.moveCursor(QTextCursor.MoveOperation.Left)
        self.setFocus()

    def mark(self, error: InputError | None) -> None:
        marks = []
        if isinstance(error, FormulaError):
            # What is missing has no text of its own, so the character before it is marked.
            end = min(max(error.end, 1), len(self.text))
            mark, look = QTextEdit.ExtraSelection(), QTextCharFormat()
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setBackground(QColor(theme.colours().error))
            span = self._span(min(error.start, end - 1), end)
            # The stubs lack these two.
            mark.cursor, mark.format = span, look  # type: ignore[attr-defined]
            marks.append(mark)
        self.setExtraSelections(marks)

    def _span(self, start: int, end: int) -> QTextCursor:
        cursor = self.textCursor()
        cursor.setPosition(_units(self.text[: max(0, start)]))
        cursor.setPosition(_units(self.text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        if self.popup.isVisible() and key in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            # The completer takes these.
            event.ignore()
        elif key in _ENTER and not modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        elif key == Qt.Key.Key_Space and modifiers & Qt.KeyboardModifier.ControlModifier:
            self._offer(is_asked=True)
        else:
            before = self.text, self.place
            super().keyPressEvent(event)
            if self.text != before[0]:
                self._offer()
            elif self.place != before[1]:
                self.popup.hide()

    def focusNextPrevChild(self, is_next: bool) -> bool:
        return not self.popup.isVisible() and super().focusNextPrevChild(is_next)

    def _offer(self, is_asked: bool = False) -> None:
        text = self.text
        found = complete(text, self.place, self._names) if len(text) <= MAX_LENGTH else []
        typed = text[found[0].start : found[0].end] if found else ""
        # After a whole name or keyword, Enter must add the step and not change the word.
        is_whole = typed.upper() in KEYWORDS or any(each.insertion == typed for each in found)
        self.completions = found[:_MOST_COMPLETIONS] if is_asked or (typed and not is_whole) else []
        if not self.completions:
            self.popup.hide()
            return
        self._labels.setStringList([each.label for each in self.completions])
        below = self.cursorRect(self._span(0, found[0].start)).translated(0, 8)
        below.setWidth(min(420, max(160, self.popup.sizeHintForColumn(0) + 24)))
        self._completer.complete(below)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _complete(self, index: QModelIndex) -> None:
        if index.isValid():
            chosen = self.completions[index.row()]
            self.setTextCursor(self._span(chosen.start, chosen.end))
            self.insertPlainText(chosen.insertion)


class FormulaWords(QFrame):
    """A click writes a column or a function. Below, the function in hand is explained."""

    def __init__(self, names: Sequence[str], editor: FormulaEdit) -> None:
        super().__init__()
        styled(self, "card")
        self.setFixedWidth(280)
        self._editor = editor
        functions = list(FUNCTIONS.values())
        self.switch = styled(QTabBar(expanding=False, usesScrollButtons=False), "switch")
        self.switch.setAccessibleName(tr("View"))
        self._pages = QStackedWidget()
        self.columns = self._page(
            tr("Columns"), [Cell(name) for name in names], [spell_name(name) for name in names]
        )
        self.functions = self._page(
            tr("Functions"),
            [Cell(each.signature, exact=tr(each.summary)) for each in functions],
            [f"{each.name}()" for each in functions],
        )
        self.switch.currentChanged.connect(self._pages.setCurrentIndex)
        self.hint = label(look="muted", wrap=True)
        self.hint.setContentsMargins(6, 0, 6, 4)
        self.setLayout(
            down(across(self.switch, None), (self._pages, 1), self.hint, spacing=6, margin=6)
        )
        editor.cursorPositionChanged.connect(self._explain)
        self._explain()

    def _page(self, name: str, cells: Sequence[Cell], words: Sequence[str]) -> Listing:
        page = Listing(name, sortable=False)
        page.horizontalHeader().hide()
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        page.fill([name], [[cell] for cell in cells])
        page.clicked.connect(lambda index: self._editor.insert(words[index.row()]))
        self.switch.addTab(name)
        self._pages.addWidget(page)
        return page

    def _explain(self) -> None:
        function = function_at(self._editor.text[:MAX_LENGTH], self._editor.place)
        self.hint.setText(
            f"{function.signature}\n{tr(function.summary)}"
            if function
            else tr("Write text as 'north', a date as '2024-01-31', and a gap as NULL.")
        )
