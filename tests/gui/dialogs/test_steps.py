"""Each kind of step, through its form, against pandas."""

import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QPushButton

from engine.base.settings import Kind, Role
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from gui.dialogs.related_files import RelatedFilesDialog
from gui.dialogs.steps.base import StepDialog

ROWS = 240


def loans(seed=0):
    random = np.random.default_rng(seed)
    debt, income = random.integers(10, 400, ROWS), random.integers(200, 900, ROWS)
    return pd.DataFrame(
        {
            "customer": [f"C{seed}{n:03}" for n in range(ROWS)],
            "debt": debt,
            "net income": income,
            "age": np.where(np.arange(ROWS) % 20, random.integers(20, 70, ROWS), -999),
            "region": random.choice(["east", "north", "o'south", None], ROWS),
            "bad": np.where(debt / income + random.normal(0, 0.05, ROWS) > 0.4, "yes", "no"),
        }
    )


def orders(customers):
    """Those who go bad order often, whatever the year."""
    random = np.random.default_rng(1)
    counts = random.integers(1, 6, ROWS) + 8 * (customers.bad == "yes")
    who = customers.customer.repeat(counts).to_numpy()
    days = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(0, 730, len(who)), "D")
    return pd.DataFrame({"customer": who, "ordered": days})


def counted_before(customers, day):
    some = orders(customers).query("ordered < @day")
    return some.groupby("customer").size().reindex(customers.customer, fill_value=0).tolist()


class Analyst:
    def __init__(self, user, folder, monkeypatch):
        self.user, self.folder, self.monkeypatch = user, folder, monkeypatch
        user.open(self.write("loans.csv", loans()))

    @property
    def table(self):
        return self.user.session.problem.table

    def write(self, name, frame):
        """The next file dialog is answered with it."""
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        frame.to_csv(path, index=False)
        self.monkeypatch.setattr("gui.dialogs.files.ask_to_open", lambda *_: path)
        return path

    def dialog(self, kind=QDialog):
        return next((d for d in self.user.window.findChildren(kind) if d.isVisible()), None)

    def form(self, kind):
        self.user.visit("data").steps.adders[kind].trigger()
        return self.settled()

    def edit(self):
        self.user.press(self.user.visit("data").steps, "Edit")
        return self.settled()

    def settled(self):
        form = self.dialog(StepDialog)
        self.user.wait(lambda: self.user.window.runner.is_idle and not form.is_waiting)
        return form

    def type(self, widget, text):
        self.user.qtbot.keyClicks(widget, text)

    def pick(self, listing, row, modifier=Qt.KeyboardModifier.NoModifier):
        place = listing.visualRect(listing.content.index(row, 0)).center()
        self.user.qtbot.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, modifier, place)

    def keep(self, form):
        self.user.click(form.ok)
        self.user.wait(lambda: self.user.window.runner.is_idle and not self.dialog(StepDialog))
        self.user.qtbot.wait(1)

    def derive(self, name, formula, is_target=False):
        form = self.form(Derive)
        form.name.setText(name)
        form.formula.put(formula)
        form.is_target.setChecked(is_target)
        self.keep(form)

    def undo(self):
        self.user.window.activateWindow()
        self.user.wait(self.user.window.isActiveWindow)
        self.user.qtbot.keyClick(self.user.window, "z", Qt.KeyboardModifier.ControlModifier)
        self.user.wait()

    def answer_related(self, day):
        asked = self.dialog(RelatedFilesDialog)
        asked.day.setText(day)
        self.user.click(asked.ok)
        self.user.wait()


@pytest.fixture
def analyst(user, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.dialogs.steps.base._ERROR_PAUSE_MS", 1)
    return Analyst(user, tmp_path, monkeypatch)


def test_a_filter_is_previewed_mutes_rows_and_can_be_edited_removed_and_undone(analyst, user):
    tab, frame = user.wizard.data, loans()
    assert tab.steps.isHidden()
    form = analyst.form(Filter)
    user.choose(form.column, "region")
    user.choose(form.comparison, "is not")
    analyst.type(form.value, "o'south")
    kept = frame.region != "o'south"
    assert analyst.settled().headline.text().startswith(f"Keeps {kept.sum()} of 240 rows")
    assert analyst.table.steps == ()
    analyst.keep(form)
    assert [tab.grid.content.cell(row, 1).muted for row in range(ROWS)] == (~kept).tolist()
    first = analyst.table.steps

    form = analyst.edit()
    form.formula.put("debt > 100")
    analyst.keep(form)
    assert analyst.table.outside.tolist() == (frame.debt <= 100).tolist()
    user.press(tab.steps, "Remove")
    assert (analyst.table.steps, tab.steps.isHidden()) == ((), True)
    for steps in ((Filter("debt > 100"),), first, (), ()):
        analyst.undo()
        assert analyst.table.steps == steps


def test_mistakes_are_shown_in_place_and_change_nothing(analyst, user):
    problem, form = user.session.problem, analyst.form(Filter)
    for formula, marked, words in (
        ("region = '😀' OR dept > 1", "dept", "“dept”"),
        ("debt > 9999", "", "leaves no rows"),
        ("debt + 1", "", "true or false"),
    ):
        form.formula.put(formula)
        user.qtbot.keyClick(form.formula, Qt.Key.Key_Return)
        user.wait(lambda words=words: words in form.mistake.text)
        marks = form.formula.extraSelections()
        assert "".join(each.cursor.selectedText() for each in marks) == marked
        assert not form.ok.isEnabled()
    assert (user.session.problem, user.window.error.text) == (problem, "")


def test_a_formula_is_completed_and_its_column_becomes_the_target(analyst, user):
    form, frame = analyst.form(Derive), loans()
    analyst.type(form.name, "burden")
    analyst.pick(form.words.columns, 1)
    analyst.type(form.formula, " / inc")
    user.qtbot.keyClick(form.formula.popup, Qt.Key.Key_Return)
    assert form.formula.text == 'debt / "net income"'
    expected = frame.debt / frame["net income"]
    assert float(analyst.settled().grid.text_at(3, 0)) == pytest.approx(expected[3])
    form.is_target.click()
    analyst.keep(form)
    assert user.wizard.data.target.value == "burden"
    np.testing.assert_allclose(user.session.problem.target.values, expected)
    analyst.undo()
    assert user.wizard.data.target.value == "bad"


def test_a_function_is_listed_completed_and_explained(analyst, user):
    form = analyst.form(Derive)
    analyst.type(form.formula, "sqr")
    user.qtbot.keyClick(form.formula.popup, Qt.Key.Key_Tab)
    assert form.words.hint.text().startswith("SQRT(")
    user.qtbot.keyClick(form.formula, Qt.Key.Key_End)
    form.words.switch.setCurrentIndex(1)
    analyst.pick(form.words.functions, 0)
    analyst.type(form.formula, "debt")
    form.formula.moveCursor(QTextCursor.MoveOperation.End)
    analyst.type(form.formula, ")")
    analyst.keep(form)
    np.testing.assert_allclose(analyst.table.column("new column").values, loans().debt ** 0.5)


def test_a_step_that_a_later_one_needs_stays(analyst, user):
    analyst.derive("twice", "debt * 2")
    analyst.derive("more", "twice + 1")
    problem, form = user.session.problem, analyst.edit()
    form.name.setText("double")
    user.click(form.ok)
    user.wait(lambda: "later step" in form.mistake.text)
    form.reject()
    user.press(user.wizard.data.steps, "Remove")
    assert "more = twice + 1" in user.window.error.text
    assert (user.session.problem, user.session.choices.steps) == (problem, problem.table.steps)


def test_a_column_from_the_target_is_never_offered_as_an_input(analyst, user):
    analyst.derive("is bad", "bad = 'yes'")
    tab = user.wizard.data
    assert (tab.role.currentText(), tab.role.findText("input")) == ("set aside", -1)
    links = [each.text() for each in tab.notices.findChildren(QPushButton) if each.isVisible()]
    # The one link is that of the customer's code.
    assert links.count("Restore") == 1


def test_categories_are_grouped_and_codes_become_gaps(analyst, user):
    frame, form = loans(), analyst.form(Recode)
    analyst.pick(form.values, 0)
    analyst.pick(form.values, 2, Qt.KeyboardModifier.ControlModifier)
    analyst.type(form.values, "r")
    analyst.type(form.name, "est")
    analyst.keep(form)
    expected = frame.region.replace({"east": "rest", "o'south": "rest"})
    assert analyst.table.column("region").shown.to_pylist().count("rest") == sum(expected == "rest")
    form = analyst.edit()
    assert [row[2] for row in form.values.whole_rows()] == ["rest", "", "rest"]
    form.reject()

    user.press(user.wizard.data.notices, "Mark as gap")
    assert analyst.table.column("age").gaps.tolist() == (frame.age == -999).tolist()
    form = analyst.form(MarkGaps)
    user.choose(form.column, "debt")
    analyst.pick(form.values, 0)
    analyst.type(form.other, str(frame.debt[0]))
    marked = frame.debt.isin([int(form.listed[0]), frame.debt[0]])
    analyst.keep(form)
    assert analyst.table.column("debt").gaps.tolist() == marked.tolist()


def test_a_file_is_stacked_only_if_it_has_the_same_columns(analyst, user):
    analyst.write("short.csv", loans(1).drop(columns="age"))
    form = analyst.form(Stack)
    user.wait(lambda: "lacks “age”" in form.mistake.text)
    analyst.write("more.csv", loans(1))
    user.click(form.choose)
    analyst.keep(form)
    assert analyst.table.column("debt").values.tolist() == [*loans().debt, *loans(1).debt]


def test_a_preview_waits_for_the_engine_and_a_form_closes_with_its_table(analyst, user, table):
    release = threading.Event()
    user.window.runner.submit("save", lambda _: release.wait(30), lambda _: None)
    user.wizard.data.steps.adders[Filter].trigger()
    form = analyst.dialog()
    form.formula.put("debt > 100")
    user.click(form.ok)
    user.wait(lambda: form.remarks.text() == "Working…")
    user.window.open_path(table)
    release.set()
    user.wait()
    assert (analyst.dialog(), analyst.table.steps) == (None, ())


def test_a_step_that_is_being_applied_can_be_cancelled(analyst, user):
    release, form = threading.Event(), analyst.form(Filter)
    form.formula.put("debt > 100")
    analyst.settled()
    user.window.runner.submit("save", lambda _: release.wait(30), lambda _: None)
    user.click(form.ok)
    user.click(form.cancel)
    release.set()
    user.wait()
    assert (analyst.dialog(), user.session.choices.steps) == (None, ())


def test_what_if_takes_raw_columns_and_a_step_outdates_the_results(analyst, user):
    analyst.derive("burden", 'debt / "net income"')
    user.train()
    tab = user.score(analyst.write("new.csv", loans(2)))
    user.wait(lambda: tab.case.answer.text())
    assert tab.case.answer.text().endswith("%)") and "yes" in tab.case.answer.text()
    tab.case.fields["debt"].setText("20")
    tab.case.fields["net income"].setText("800")
    user.wait()
    assert tab.case.derived["burden"].text() == "0.025"
    assert "as changed: no" in tab.case.answer.text()
    assert user.visit("results").stale.isHidden()
    analyst.derive("twice", "debt * 2")
    assert user.visit("results").stale.isVisible()


def test_a_dated_table_needs_an_as_of_date_in_training_and_wherever_rows_are_new(analyst, user):
    analyst.write("orders.csv", orders(loans()))
    form = analyst.form(Relate)
    assert (form.key.value, form.dated.value, form.as_of.value) == ("customer", "ordered", None)
    assert "100%" in form.matched.text() and not form.ok.isEnabled()
    user.choose(form.as_of, "one date for all rows")
    analyst.type(form.day, "2023-06-01")
    count = analyst.settled().columns.text_at(0, 0)
    analyst.keep(form)
    assert analyst.table.column(count).values.tolist() == counted_before(loans(), "2023-06-01")
    form = analyst.edit()
    form.day.setText("2024-01-01")
    analyst.keep(form)
    assert analyst.table.column(count).values.tolist() == counted_before(loans(), "2024-01-01")
    user.train()

    newer = loans(3)
    path = analyst.write("later/new.csv", newer)
    user.score(path)
    asked = analyst.dialog(RelatedFilesDialog)
    asked.day.setText("June")
    assert not asked.ok.isEnabled()
    related = analyst.write("later/purchases.csv", orders(newer))
    user.click(asked.buttons["orders"])
    user.click(asked.ok)
    assert "2024-01-31" in asked.mistake.text
    analyst.answer_related("2024-06-01")
    scored, case = user.wizard.predicting.scored, user.wizard.predict.case
    assert scored.table.column(count).values.tolist() == counted_before(newer, "2024-06-01")
    user.wait(lambda: case.reasons.content.rows)
    assert "customer" not in case.fields and related in user.session.inputs

    related.rename(related.with_name("orders.csv"))
    analyst.write("later/new.csv", newer)
    user.press(user.visit("results"), "Test on a file…")
    analyst.answer_related("2024-09-01")
    # The file is scored again by the changed model, and keeps its own date.
    user.training.decide_by(decided=0.9)
    user.wait()
    tested = user.training.validation.file.scored.table
    assert tested.column(count).values.tolist() == counted_before(newer, "2024-09-01")

    user.act("Run on a newer table…")
    analyst.answer_related("2024-12-01")
    assert user.training.is_current and analyst.table.source.path == path
    assert analyst.table.column(count).values.tolist() == counted_before(newer, "2024-12-01")
    assert not user.window.error.text

    user.score(path)
    analyst.answer_related("2025-01-01")
    assert "have a match" not in user.wizard.predict.warning.text
    user.click(user.wizard.predict.related)
    analyst.answer_related("2023-02-01")
    assert "have a match" in user.wizard.predict.warning.text


def test_a_lookup_leaves_out_ticked_columns_and_follows_its_key_in_what_if(analyst, user):
    rates = {"east": 1, "north": 2, "o'south": 3}
    lookup = pd.DataFrame({"region": [*rates], "rate": rates.values(), "R&D": [4, 9, 5]})
    analyst.user.open(
        analyst.write(
            "regional.csv", loans().assign(bad=np.where(loans().region == "east", "yes", "no"))
        )
    )
    analyst.write("regions.csv", lookup)
    form = analyst.form(Relate)
    key, _, research = form.left_out.actions()
    assert not key.isEnabled()
    research.trigger()
    analyst.keep(analyst.settled())
    assert "regions: rate" in analyst.table.names and "regions: R&D" not in analyst.table.names
    for name in ("region", "regions: rate"):
        user.session.revise(lambda own, problem, n=name: own.with_role(problem, n, Role.INPUT))
        user.wait()
    user.train()
    case = user.score(user.session.problem.table.source.path).case
    if asked := analyst.dialog(RelatedFilesDialog):
        user.click(asked.ok)
    user.wait(lambda: case.answer.text())
    own = case.fields["regions: rate"].text()
    for region, rate in rates.items():
        case.fields["region"].setText(region)
        user.wait()
        assert case.fields["regions: rate"].text() == str(rate)
    case.reset.click()
    assert case.fields["regions: rate"].text() == own


def test_an_as_of_date_in_digits_is_read_as_a_date_until_the_step_is_undone(analyst, user):
    user.open(analyst.write("dated.csv", loans().assign(date=980701 + np.arange(ROWS) % 28)))
    analyst.write("orders.csv", orders(loans()).assign(ordered="1997-03-04"))
    form = analyst.form(Relate)
    user.choose(form.as_of, "the date in “date”")
    analyst.keep(analyst.settled())
    assert analyst.table.column("date").kind is Kind.DATE
    user.session.undo_step()
    user.wait()
    assert analyst.table.column("date").kind is Kind.NUMBER


def test_one_day_can_stand_for_the_as_of_column_and_long_names_are_wrapped(analyst, user):
    user.open(analyst.write("dated.csv", loans().assign(seen="2024-06-01")))
    analyst.write("orders.csv", orders(loans()))
    form = analyst.form(Relate)
    user.choose(form.as_of, "the date in “seen”")
    analyst.keep(analyst.settled())
    listing = user.wizard.data.columns
    heights = {name: listing.rowHeight(row) for row, name in enumerate(listing.names)}
    assert heights["orders: days since first ordered"] > heights["debt"] == 22
    user.train()
    path = analyst.write("new.csv", loans())
    user.score(path)
    analyst.answer_related("2023-09-01")
    expected = counted_before(loans(), "2023-09-01")
    assert user.wizard.predicting.scored.table.column("orders: count").values.tolist() == expected
    user.press(user.visit("results"), "Test on a file…")
    analyst.answer_related("2023-09-01")
    assert not user.window.error.text
    user.training.decide_by(decided=0.9)
    user.wait()
    tested = user.training.validation.file.scored.table
    assert tested.column("orders: count").values.tolist() == expected
