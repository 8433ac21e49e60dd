"""Saving a report from the window."""

from reports import Page, loan_frame, loan_run

from engine.storage.model_file import save_model
from gui.dialogs.report import ReportDialog


def dialog_of(user):
    user.act("Save report…")
    return next(each for each in user.window.findChildren(ReportDialog) if each.isVisible())


def test_the_report_takes_a_title_an_author_and_a_column(trained, tmp_path, qtlog):
    trained.save_as(tmp_path / "r.html")
    dialog_of(trained).reject()
    trained.wait()
    assert not (tmp_path / "r.html").exists()

    dialog = dialog_of(trained)
    trained.qtbot.keyClicks(dialog.title, "Q3 <review>")
    trained.qtbot.keyClicks(dialog.author, "Risk")
    trained.choose(dialog.by, "b")
    trained.press(dialog, "Save…")
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    assert page.texts[0] == "Q3 <review>"
    assert ["Prepared by", "Risk"] in page.rows
    assert "By “b”" in page.texts
    assert trained.wizard.results.headline.text() in page.text

    trained.save_as(tmp_path / "r.pdf")
    dialog = dialog_of(trained)
    assert (dialog.title.text(), dialog.author.text()) == ("Q3 <review>", "Risk")
    trained.press(dialog, "Save…")
    assert (tmp_path / "r.pdf").read_bytes().count(b"/Type /Page\n") >= 5
    assert not [record.message for record in qtlog.records if "Timer" in record.message]


def test_a_saved_model_tested_on_a_file_has_a_report(user, tmp_path):
    save_model(loan_run().result.model, tmp_path / "m.dmodel")
    loan_frame(200, seed=1).to_csv(tmp_path / "new.csv", index=False)
    user.open(tmp_path / "m.dmodel")
    user.score(tmp_path / "new.csv")
    user.wizard.predicting.show_full_results()
    user.wait()
    path = user.save_as(tmp_path / "r.html")
    user.press(user.visit("results"), "Save report…")
    user.press(user.window, "Save…")
    assert "Measured on 200 rows of “new.csv”" in Page.first(path.read_text("utf-8")).text
