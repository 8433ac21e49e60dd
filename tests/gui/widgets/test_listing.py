"""Listings whose text wraps."""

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
