"""The self-test's export step. Neither SQLite nor ONNX Runtime is shipped, so nothing is run."""

from pathlib import Path

import numpy as np
import sqlglot

from engine.export.sql import Dialect
from engine.inference.scoring import score_table
from engine.tables.table import Source
from gui.dialogs.export import ExportDialog
from gui.selftest.driver import Driver


def export_the_model(driver: Driver) -> None:
    wizard = driver.wizard
    driver.visit("results")
    wizard.export_model()
    dialog, trained = wizard.findChild(ExportDialog), wizard.training.trained
    assert dialog is not None and trained is not None

    def save(name: str) -> Path:
        driver.wait(dialog.save.isEnabled)
        dialog.save_to(path := driver.folder / name)
        driver.wait()
        driver.expect(dialog.outcome.text, dialog.error.text)
        return path

    # The smallest model will do: the point is that each dialect was bundled.
    for at, dialect in enumerate(Dialect):
        dialog.dialect.setCurrentIndex(at)
        dialog.dialect.activated.emit(at)
        driver.wait()
        dialog.models.setCurrentIndex(dialog.models.count() - 1)
        query = save(f"{dialect}.sql").read_text("utf-8")
        parsed = sqlglot.parse_one(query, "tsql" if dialect is Dialect.SQLSERVER else dialect.value)
        outputs = ["loan id", "prediction", "p_defaulted", "p_repaid"]
        driver.expect(getattr(parsed, "named_selects", None) == outputs, f"{dialect} is wrong.")
    dialog.formats.setCurrentIndex(1)
    driver.expect(b"credit score" in save("loans.onnx").read_bytes(), "loans.onnx is incomplete.")
    _, guide, rows = dialog.saved
    driver.expect("“defaulted”" in guide.read_text("utf-8"), f"{guide.name} is incomplete.")
    scored = score_table(trained.result.model, Source.file(rows))
    expected = scored.table.column("expected_p_repaid").values
    driver.expect(np.allclose(scored.probabilities[:, 1], expected, atol=1e-5), f"{rows} is wrong.")
    dialog.reject()
