"""Each system's icon file, drawn from the one SVG."""

import struct
from collections.abc import Mapping

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from build_spec.product import ICONS, ROOT, fresh_folder

SOURCE = ROOT / "resources" / "icon.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_TYPES = {32: b"ic11", 64: b"ic12", 128: b"ic07", 256: b"ic08", 512: b"ic09", 1024: b"ic10"}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico(images: Mapping[int, bytes]) -> bytes:
    directory = struct.pack("<3H", 0, 1, len(images))
    offset = 6 + 16 * len(images)
    for size, image in images.items():
        side = size % 256  # One byte, in which 0 means 256.
        directory += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return directory + b"".join(images.values())


def icns(images: Mapping[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(_ICNS_TYPES[size], png) for size, png in images.items()))


def installer_panel() -> QImage:
    """For the side of the installer's last page, at twice its size so that it scales well."""
    image = QImage(328, 628, QImage.Format.Format_RGB888)
    image.fill(QColor("#e8effa"))
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter, QRectF(84, 84, 160, 160))
    return image


def write_icons() -> None:
    fresh_folder(ICONS)
    (ICONS / "discern.ico").write_bytes(ico({size: png(size) for size in _ICO_SIZES}))
    (ICONS / "discern.icns").write_bytes(icns({size: png(size) for size in _ICNS_TYPES}))
    installer_panel().save(str(ICONS / "panel.bmp"))
