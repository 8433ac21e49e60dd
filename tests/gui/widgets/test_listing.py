"""Listings sort, and their text may wrap."""

from PySide6.QtCore import QPoint, Qt

from gui.widgets.listing import Listing


def test_a_row_grows_as_soon_as_its_last_word_would_wrap(qtbot):
    text, listing = "term is 36 months and inquiries < 2", Listing("Rules")
    qtbot.addWidget(listing)
    listing.setStyleSheet("QTableView::item { padding: 0 5px; }")
    listing.wrap_text()
    listing.fill(["If"], [[text]])
    listing.show()
    measure = listing.fontMetrics()
    frame = listing.width() - listing.viewport().width()
    for spare, lines in ((12, 2), (30, 1)):
        listing.setFixedWidth(frame + measure.horizontalAdvance(text) + spare)
        assert listing.rowHeight(0) // measure.height() == lines


def test_clicks_sort_by_value_then_restore_and_the_picked_row_stays(qtbot):
    qtbot.addWidget(listing := Listing("Errors"))
    listing.fill(["Error"], [["10 kg"], [""], ["9.5 kg"], ["1,200 kg"]])
    listing.show()
    listing.pick(2)
    header = listing.horizontalHeader().viewport()
    for order in ([2, 0, 3, 1], [3, 0, 2, 1], [0, 1, 2, 3]):
        qtbot.mouseClick(header, Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
        assert listing.order == order
        assert listing.text_at(listing.currentIndex().row(), 0) == "9.5 kg"


def test_a_column_fits_its_one_long_text(qtbot):
    qtbot.addWidget(listing := Listing("Card", stretch=1))
    name = "inquiries in six months"
    listing.fill(["Column", "Bin"], [[name if at == 37 else "", "x"] for at in range(200)])
    assert listing.columnWidth(0) > listing.fontMetrics().horizontalAdvance(name)
