"""What the self-test does, in order. Each step checks its result against something else."""

import numpy as np
from PySide6.QtWidgets import QApplication
from sklearn.metrics import roc_auc_score

from engine.base.language import tr
from engine.base.settings import MethodName
from engine.inference.held_out import Origin
from engine.tables.preparation.steps import Derive
from engine.tables.reading.reader import read_table
from engine.tables.samples import fictional_loans
from engine.tables.table import Source
from gui.app import language
from gui.dialogs.steps.formulas import DeriveDialog
from gui.plots.pictures import picture_of
from gui.selftest import files
from gui.selftest.driver import Driver
from gui.selftest.export import export_the_model
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.stability import StabilityPage
from gui.tabs.results import PAGES


def start(driver: Driver) -> None:
    driver.wait(lambda: driver.window.wizard)
    driver.look("start")


def read_each_format(driver: Driver) -> None:
    (folder := driver.folder / "formats").mkdir()
    total = fictional_loans(files.ROWS)["amount"].sum()
    for path in files.write_each_format(folder):
        driver.window.open_path(path)
        driver.wait()
        problem = driver.wizard.session.problem
        driver.expect(
            problem
            and problem.table.source.path == path
            and problem.table.names == files.COLUMNS
            and problem.table.column("amount").values.sum() == total
            and problem.classes == ("defaulted", "repaid"),
            f"{path.name} was misread.",
        )


def open_the_sample(driver: Driver) -> None:
    driver.window.open_sample("loans")
    driver.wait()
    driver.expect(driver.wizard.data.headline.text().startswith("3,000 rows"), "it is not shown.")
    driver.look("data")


def derive_and_undo(driver: Driver) -> None:
    session, steps = driver.wizard.session, driver.wizard.data.steps
    steps.adders[Derive].trigger()
    form = driver.window.findChild(DeriveDialog)
    assert form is not None
    form.name.setText("burden")
    form.formula.put('amount / "yearly income"')
    driver.wait(lambda: not form.is_waiting)
    driver.look("derive")
    driver.click(form.ok)
    assert session.problem is not None
    burden, amount, income = (
        session.problem.table.column(name).values for name in ("burden", "amount", "yearly income")
    )
    driver.expect(np.allclose(burden, amount / income, equal_nan=True), "the ratio is wrong.")
    steps.undo.trigger()
    driver.wait()
    driver.expect(not session.problem.table.steps, "the step was not undone.")


def diagnose(driver: Driver) -> None:
    driver.click(driver.wizard.next)
    driver.expect("guessing gives" in driver.wizard.difficulty.headline.text(), "no forecast.")
    driver.look("difficulty")


def reduce(driver: Driver) -> None:
    driver.click(driver.wizard.next)
    made = driver.wizard.session.analyses.get("reduce")
    driver.expect(made and "credit score" in made.value.reduction.reduct, "the reduct is wrong.")
    driver.look("reduce")


def train_every_method(driver: Driver) -> None:
    wizard = driver.wizard
    for method in reversed(MethodName):
        wizard.session.change_settings(
            method=method, seconds=6 if method is MethodName.AUTO else 1.5
        )
        driver.click(wizard.run_button)
        trained = wizard.training.trained
        driver.expect(
            trained and trained.result.settings.method is method, f"{method} gave nothing."
        )
        assert trained is not None
        driver.expect(not trained.result.failure, trained.result.failure or "")
        driver.expect(trained.result.leaderboard_row.beats_guessing, f"{method} learned nothing.")
        driver.visit("train")
        driver.look(f"train-{method}")


def _open_each_page(driver: Driver, prefix: str = "") -> None:
    driver.visit("results")
    trained = driver.wizard.training.trained
    for kind in PAGES:
        if trained and kind.suits(trained.result):
            driver.wizard.results.open_page(kind)
            driver.wait()
            driver.look(prefix + kind.title.lower().replace(" ", "-"))
    driver.expect(driver.wizard.training.effects, "no column has an importance.")


def show_the_results(driver: Driver) -> None:
    _open_each_page(driver)
    plot = driver.wizard.results.open_page(ComparePage).plot
    png, svg = (picture_of(plot, driver.folder / name) for name in ("p.png", "p.svg"))
    driver.expect(png.startswith(b"\x89PNG") and b"Ensemble" in svg, "a plot cannot be exported.")


def save_reopen_and_predict(driver: Driver) -> None:
    wizard, folder = driver.wizard, driver.folder
    fictional_loans(500, seed=1).to_csv(rows := folder / "new rows.csv", index=False)
    wizard.project_controller.save_model(folder / "loans.dmodel")
    wizard.project_controller.save_project(folder / "loans.discern")
    driver.wait()
    answers = []
    for path in (None, folder / "loans.discern", folder / "loans.dmodel"):
        before = wizard.predicting.model
        if path:
            driver.window.open_path(path)
            driver.wait()
            driver.expect(wizard.predicting.model is not before, f"{path.name} did not open.")
        driver.visit("predict")
        wizard.drop(rows)
        driver.wait(lambda: wizard.predict.case.reasons.content.rows)
        scored = wizard.predicting.scored
        assert scored is not None
        driver.expect((scored.summary.accuracy or 0) > 0.8, "the new rows are predicted badly.")
        answers.append(scored.probabilities)
    driver.expect(
        all(np.array_equal(answers[0], each) for each in answers), "saving changed the model."
    )
    driver.look("predict")
    assert scored is not None
    for name in ("scored.csv", "scored.xlsx", "scored.parquet"):
        scored.save(folder / name)
        read = read_table(Source.file(folder / name)).column("p_repaid").values
        driver.expect(np.allclose(read, answers[0][:, 1], atol=1e-8), f"{name} is wrong.")


def validate_the_saved_model(driver: Driver) -> None:
    training, scored = driver.wizard.training, driver.wizard.predicting.scored
    assert scored is not None
    training.show_scored(scored)
    driver.wait(lambda: driver.wizard.current == "results" and training.figures)
    assert training.figures is not None
    performance = training.figures.performance
    expected = roc_auc_score(performance.held_out.targets.truth, scored.probabilities[:, 1])
    driver.expect(np.isclose(performance.scores["auc"].value, expected), "the AUC is wrong.")
    page = driver.wizard.results.open_page(StabilityPage)
    driver.expect(page.finding.text().startswith("No column"), "like rows are said to differ.")
    driver.look("stability")
    training.choose_rows(Origin.FOLDS)


def write_the_report(driver: Driver) -> None:
    for name, mark in (("report.html", b"credit score"), ("report.pdf", b"/Subtype /Image")):
        driver.wizard.reporting.save(path := driver.folder / name)
        driver.wait()
        driver.expect(mark in path.read_bytes(), f"{name} is incomplete.")


def predict_a_number(driver: Driver) -> None:
    wizard = driver.wizard
    driver.window.open_sample("homes")
    driver.wait()
    wizard.session.change_settings(method=MethodName.AUTO, seconds=2)
    driver.click(wizard.run_button)
    trained = wizard.training.trained
    driver.expect(trained and trained.problem.is_number, "the price was not taken for a number.")
    assert trained is not None
    result = trained.result
    driver.expect(not result.failure, result.failure or "")
    errors = result.oof_predictions[:, 0] - trained.problem.target.values[result.scored_rows]
    driver.expect(errors.std() < trained.problem.labels.std() / 2, "prices are predicted badly.")
    _open_each_page(driver, "number-")
    headline = wizard.results.headline.text()
    driver.expect("typically off by $" in headline, "the verdict is not in dollars.")
    wizard.reporting.save(path := driver.folder / "prices.html")
    driver.wait()
    driver.expect(headline.encode() in path.read_bytes(), f"{path.name} is incomplete.")


def find_help_and_chinese(driver: Driver) -> None:
    driver.window.show_help()
    page = driver.window.help
    driver.expect(page and "Save report" in page.text.toPlainText(), "the help page is missing.")
    application = QApplication.instance()
    assert application is not None
    language.install(application, "zh_CN")
    words = tr("Run"), application.translate("QPlatformTheme", "Cancel")
    language.install(application, "en")
    driver.expect(not any(word.isascii() for word in words), "a translation file is missing.")


STEPS = (
    start, read_each_format, open_the_sample, derive_and_undo, diagnose, reduce,
    train_every_method, show_the_results, save_reopen_and_predict, validate_the_saved_model,
    write_the_report, export_the_model, predict_a_number, find_help_and_chinese,
)  # fmt: skip
