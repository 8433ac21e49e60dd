import codecs

from helpers import mixed_frame
from PySide6.QtWidgets import QDialogButtonBox

from engine.base.settings import ReadOptions
from gui.dialogs.import_retry import ImportRetryDialog


def show_settings(user):
    user.click(user.window.retry_import)
    return next(each for each in user.window.findChildren(ImportRetryDialog) if each.isVisible())


def read_again(user, dialog):
    user.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Open))
    user.wait()


def test_the_encoding_that_the_message_names_can_be_chosen(user, tmp_path):
    text = mixed_frame(60).replace({"red": "rosé"}).to_csv(index=False)
    (path := tmp_path / "t.csv").write_bytes(codecs.BOM_UTF8 + text.encode("cp1252"))
    user.open(path)
    assert "encoding" in user.window.error.text
    dialog = show_settings(user)
    user.choose(dialog.settings.encoding, "utf-16")
    read_again(user, dialog)
    assert user.session.problem is None

    dialog = show_settings(user)
    assert dialog.settings.encoding.currentText() == "utf-16"
    user.choose(dialog.settings.encoding, "cp1252")
    read_again(user, dialog)
    assert not user.window.error.isVisible()
    assert user.session.options == ReadOptions(encoding="cp1252")
    assert "rosé" in user.session.problem.table.column("colour").labels.to_pylist()


def test_the_delimiter_and_the_header_row_can_be_chosen_while_a_table_is_open(
    user, table, tmp_path
):
    lines = [f"{n},5 {'ab'[n % 2]}" for n in range(40)]
    lines[20] = "1,5 a,b,c"
    (path := tmp_path / "t.csv").write_text("\n".join(["x,cm y", *lines]))
    user.open(table)
    user.open(path)
    assert "delimiter" in user.window.error.text
    dialog = show_settings(user)
    assert dialog.settings.delimiter.isVisible()
    assert dialog.settings.header_row.isVisible()
    user.choose(dialog.settings.delimiter, "space")
    dialog.settings.header_row.setValue(1)
    read_again(user, dialog)
    assert user.session.options == ReadOptions(delimiter=" ", header_row=1)
    assert user.session.problem.table.names == ["x,cm", "y"]


def test_other_errors_offer_no_import_settings(user, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(codecs.BOM_UTF8 + b"a,b\n\xe9,1\n")
    user.open(path)
    assert user.window.retry_import.isVisible()
    (tmp_path / "p.discern").write_text("damaged")
    for name in ("absent.csv", "p.discern"):
        user.open(tmp_path / name)
        assert user.window.error.isVisible()
        assert not user.window.retry_import.isVisible()
