"""A row of headline figures."""

from PySide6.QtWidgets import QWidget

from gui.widgets.basics import Line, across, down, panel


class Tiles(QWidget):
    def __init__(self, count: int) -> None:
        super().__init__()
        self._tiles = [(Line(look="muted"), Line(look="figure")) for _ in range(count)]
        cards = ((panel(down(*tile, spacing=0, margin=10), "card"), 1) for tile in self._tiles)
        self.setLayout(across(*cards))

    def fill(self, *figures: tuple[str, str]) -> None:
        for (caption, figure), (name, value) in zip(self._tiles, figures, strict=True):
            caption.setText(name)
            figure.setText(value)
