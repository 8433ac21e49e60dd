"""A widget as a PNG or an SVG."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from gui.app import theme

_SCALE = 2


def _paint(widget: QWidget, device: QImage | QSvgGenerator) -> None:
    with QPainter(device) as painter:
        painter.fillRect(widget.rect(), QColor(theme.colours().surface))
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)


def image_of(widget: QWidget) -> QImage:
    image = QImage(widget.size() * _SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SCALE)
    _paint(widget, image)
    return image


def picture_of(widget: QWidget, path: Path) -> bytes:
    """In the format that the path's suffix names."""
    buffer, suffix = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image_of(widget).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(widget.size())
        drawing.setViewBox(widget.rect())
        drawing.setResolution(widget.logicalDpiX())
        drawing.setTitle(widget.accessibleName())
        _paint(widget, drawing)
    else:
        raise InputError(
            tr("Cannot save a plot as “{name}”; end it in .png or .svg.", name=path.name)
        )
    return bytes(buffer.data().data())
