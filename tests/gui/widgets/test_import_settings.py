"""The import settings offer every encoding, even when the file could not be read."""

from engine.base.settings import ReadOptions
from engine.tables.reading.formats.encodings import ENCODINGS
from gui.widgets.import_settings import ImportSettings


def test_any_encoding_can_be_chosen_after_a_failed_read(qtbot):
    changes = []
    settings = ImportSettings(lambda **change: changes.append(change))
    qtbot.addWidget(settings)
    settings.show_for(None, ReadOptions())
    choice = settings.encoding
    assert choice.isVisibleTo(settings)
    assert {choice.itemText(at) for at in range(choice.count())} >= {"koi8-r", *ENCODINGS}
    choice.activated.emit(choice.findText("koi8-r"))
    assert changes == [{"encoding": "koi8-r"}]
