"""Drop-downs, numbers and sliders that report only what the user does."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSlider,
)

from gui.widgets.basics import tooltip


class Choice(QComboBox):
    """A drop-down of Python values. `changed` hears only the user's own choices."""

    def __init__(
        self,
        changed: Callable[[Any], object],
        options: Iterable[tuple[str, Any]] = (),
        letters: int = 0,
    ) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.items = QStandardItemModel(self)
        self.setModel(self.items)
        self.setMaxVisibleItems(16)
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        if letters:
            self.setMinimumContentsLength(letters)
            self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options)
        self.activated.connect(lambda index: changed(self._values[index]))

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        listed = list(options)
        self.clear()
        # PySide is not told when an item that Qt made is deleted. Its wrapper would live on, and
        # crash the process when it was taken for the next event at that address.
        for text, _ in listed:
            self.items.appendRow(QStandardItem(text))
        self._values = [value for _, value in listed]

    def select(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None


class Number(QDoubleSpinBox):
    """`changed` hears a value once it has been typed in full, and never one that `put` sets."""

    def __init__(
        self, changed: Callable[[float], object], low: float, high: float, decimals: int = 0
    ) -> None:
        super().__init__(decimals=decimals, minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(changed)

    def put(self, value: float) -> None:
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)


class Entry(QLineEdit):
    """A number that may be left empty. `changed` is called once the user has finished an edit."""

    def __init__(self, changed: Callable[[], object], placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._changed = changed
        self.editingFinished.connect(self._on_finished)

    @property
    def value(self) -> float | None:
        """None if it is empty, and NaN if it is no number."""
        if not (text := self.text().strip()):
            return None
        value, is_number = self.locale().toDouble(text.strip("$£€¥% "))
        return float(value) if is_number and math.isfinite(value) else math.nan

    def put(self, value: float | None) -> None:
        """Text that the user is still typing stays."""
        if self.isModified():
            return
        shortest = QLocale.FloatingPointPrecisionOption.FloatingPointShortest.value
        # The stubs take the format for an integer.
        text = self.locale().toString(float(value or 0), "f", shortest)  # type: ignore[call-overload]
        self.setText("" if value is None else text)

    def _on_finished(self) -> None:
        self.setModified(False)
        self._changed()


class Slider(QSlider):
    """`moved` hears every step, and `settled` the one at which the user comes to rest."""

    def __init__(
        self,
        name: str,
        most: int,
        moved: Callable[[int], object],
        settled: Callable[[int], object],
        least: int = 0,
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(least, most)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self._rest = QTimer(self, singleShot=True, interval=150)
        self._rest.timeout.connect(lambda: self.isSliderDown() or settled(self.value()))
        self.valueChanged.connect(moved)
        self.valueChanged.connect(lambda: self._rest.start())
        self.sliderReleased.connect(self._rest.start)

    def put(self, value: int) -> None:
        if not (self.isSliderDown() or self._rest.isActive()):
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)
