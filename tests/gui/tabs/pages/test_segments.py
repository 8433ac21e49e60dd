"""The Segments view."""

import threading

import pandas as pd
from helpers import mixed_frame

from gui.tabs.pages.segments import SegmentsPage


def test_rows_are_split_by_a_column_or_a_period_and_the_work_can_be_stopped(user, tmp_path):
    dates = pd.Series(pd.date_range("2024-01-01", periods=300)).sample(frac=1, random_state=0)
    frame = mixed_frame().assign(opened=dates.to_numpy())
    frame[["a", "b", "colour", "opened", "y"]].to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.train(0.2)
    page = user.page(SegmentsPage)
    assert page.weak.text().startswith("No segment was found")
    sizes = [[name, str(size)] for name, size in frame.groupby("colour").size().items()]
    assert [row[:2] for row in page.listing.whole_rows()] == [*sizes, ["All", "300"]]
    assert not page.period.isVisible()

    user.choose(page.column, "opened")
    assert page.period.currentText() == "quarter"
    user.choose(page.period, "month")
    user.choose(page.measure, "Selected")
    assert page.listing.whole_rows()[1][:2] == ["2024-02 *", "29"]
    assert page.listing.content.headings[4:6] == ("Selected", "95% interval")
    # February, and the start of October, have too few rows to be drawn.
    assert len(page.plot.chart.series[-1].x) == 8

    # While the engine thread is held, the page's job can be stopped before it starts.
    is_released = threading.Event()
    user.session.runner.submit("trial", lambda _: is_released.wait(), lambda _: None)
    page.column.activated.emit(0)
    user.session.stop()
    is_released.set()
    user.wait()
    assert not page.listing.whole_rows()
    user.press(page, "Try again")
    assert page.listing.content.headings[0] == "a"
