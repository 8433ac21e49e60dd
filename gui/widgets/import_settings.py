"""Every guess that the reader made, each changeable."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QLineEdit

from engine.base.language import tr
from engine.base.settings import DATE_ORDERS, DECIMAL_MARKS, DELIMITERS, ReadOptions
from engine.tables.reading.formats.encodings import ENCODINGS
from engine.tables.table import Table
from gui.widgets.basics import across, down, field, styled, tick
from gui.widgets.inputs import Choice, Number

_USUAL_ENCODINGS = (
    "utf-8", "utf-16", "cp1252", "gb18030", "cp1250", "cp1251", "cp1254", "cp932", "cp949", "big5",
    "mac-roman",
)  # fmt: skip


def _named(marks: dict[str, str]) -> list[tuple[str, str]]:
    return [(tr(name), mark) for name, mark in marks.items()]


class ImportSettings(QFrame):
    def __init__(self, change: Callable[..., None]) -> None:
        super().__init__()
        styled(self, "card")
        self.sheet = Choice(lambda name: change(sheet=name, header_row=None), letters=12)
        self.encoding = Choice(lambda name: change(encoding=name), letters=8)
        self.delimiter = Choice(lambda mark: change(delimiter=mark), _named(DELIMITERS))
        self.header_row = Number(lambda row: change(header_row=int(row)), 0, 10_000)
        self.header_row.setSpecialValueText(tr("none"))
        self.decimal = Choice(lambda mark: change(decimal=mark), _named(DECIMAL_MARKS))
        orders = ((tr(text), order) for order, text in DATE_ORDERS.items())
        self.date_order = Choice(lambda order: change(date_order=order), orders)
        for unsettled in (self.decimal, self.date_order):
            unsettled.setPlaceholderText(tr("not known"))
        self.keep_notes = tick(
            tr("Read notes and totals as data"),
            lambda on: change(keep_notes=on),
            tr("Keep rows that look like notes or totals."),
        )
        self.gaps = QLineEdit(placeholderText=tr("such as -999; unknown"))
        self.gaps.editingFinished.connect(lambda: change(gaps=self._typed_gaps()))
        self._fields = {
            "sheet": field(tr("Sheet"), self.sheet, tr("The sheet or table to read.")),
            "encoding": field(
                tr("Encoding"), self.encoding, tr("Change this if letters look garbled.")
            ),
            "delimiter": field(tr("Delimiter"), self.delimiter, tr("The character between cells.")),
            "header_row": field(
                tr("Header row"), self.header_row, tr("Blank rows are not counted.")
            ),
        }
        values = (
            field(tr("Decimal mark"), self.decimal, tr("Whether a half is written 0.5 or 0,5.")),
            field(tr("Date order"), self.date_order, tr("How to read a date such as 01/02/03.")),
        )
        gaps = field(tr("Also means missing"), self.gaps, tr("Separate several with semicolons."))
        self.setLayout(
            down(
                across(*self._fields.values(), *values, None, spacing=16),
                across((gaps, 1), self.keep_notes, None, spacing=16),
                margin=10,
            )
        )

    def _typed_gaps(self) -> tuple[str, ...]:
        # A Chinese keyboard types the full-width semicolon.
        words = self.gaps.text().replace("；", ";").split(";")
        return tuple(word.strip() for word in words if word.strip())

    def show_for(self, table: Table | None, given: ReadOptions) -> None:
        """With no table, as after a failed read, only what the user has set is known."""
        found = table.options if table else given
        for name, frame in self._fields.items():
            # A wrong guess at the encoding can be why the read failed.
            frame.setVisible(getattr(found, name) is not None or (name == "encoding" and not table))
        self.sheet.offer((name, name) for name in (table.sheets if table else ()))
        encodings = [found.encoding or "utf-8", *_USUAL_ENCODINGS, *sorted(ENCODINGS)]
        self.encoding.offer((name, name) for name in dict.fromkeys(encodings))
        unusual = {found.delimiter} - {None, *DELIMITERS.values()}
        self.delimiter.offer([*_named(DELIMITERS), *((str(mark), mark) for mark in unusual)])
        for name in ("sheet", "encoding", "delimiter", "decimal", "date_order"):
            getattr(self, name).select(getattr(found, name))
        self.header_row.put(found.header_row or 0)
        self.keep_notes.setChecked(given.keep_notes)
        if not self.gaps.hasFocus():
            self.gaps.setText("; ".join(given.gaps))
