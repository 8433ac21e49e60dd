"""A plot's readouts and its export."""

from xml.etree import ElementTree

from PySide6.QtGui import QImage

from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.curves import CurvesPage


def test_a_plot_tells_its_values_and_exports(trained, tmp_path):
    plot = trained.page(CurvesPage).plots["roc"]
    assert plot.describe(0.999, 0.999).endswith("False alarm rate: 1\nShare found: 1")
    assert plot.describe(0.7, 0.1) == ""
    bars = trained.page(ColumnsPage).importance
    points = f"{100 * trained.training.effects[0].importance:.4g}"
    assert bars.describe(1, 0) == f"a\nMean change in probability (points): {points}"
    trained.qtbot.wait(20)
    for name in ("p.png", "p.svg"):
        trained.save_as(tmp_path / name)
        bars.export()
        trained.wait()
    assert QImage(str(tmp_path / "p.png")).size() == 2 * bars.size()
    assert "colour" in "".join(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    histogram = trained.visit("data").histogram
    assert "Rows: " in histogram.describe(-0.62, 0.5) + histogram.describe(-0.67, 0.5)
