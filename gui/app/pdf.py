"""The report as a PDF. It uses no widget, so it can run on the engine thread."""

import base64
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtSvg import QSvgRenderer

from engine.base.files import write_bytes

# The template is measured in a browser's pixels.
_DOTS_PER_INCH = 96
_CHART_SCALE = 3


class _Report(QTextDocument):
    def loadResource(self, _: int, address: QUrl | str) -> Any:
        """The charts, drawn finely enough to print. Nothing else is ever loaded."""
        renderer = QSvgRenderer(base64.b64decode(QUrl(address).toString().partition(",")[2]))
        image = QImage(renderer.defaultSize() * _CHART_SCALE, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            renderer.render(painter)
        return image


def _lay_out(document: QTextDocument, page: QSizeF) -> None:
    """From the top to the very end.

    Qt lays out lazily. After an edit to a document that is partly laid out, it takes the rest for
    done, and never draws it.
    """
    document.setPageSize(page)
    document.pageCount()


def _paginate(document: QTextDocument, page: QSizeF) -> None:
    """A heading stays on the page where its text starts."""

    def page_of(block: QTextBlock) -> int:
        # The block's own rectangle stays behind when its first line moves to the next page.
        top = document.documentLayout().blockBoundingRect(block).top()
        return int((top + block.layout().lineAt(0).rect().center().y()) // page.height())

    _lay_out(document, page)
    block = document.begin()
    while block.next().isValid():
        style = block.blockFormat()
        if style.headingLevel() and page_of(block) < page_of(block.next()):
            style.setPageBreakPolicy(style.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(style)
            _lay_out(document, page)
        block = block.next()


def save_pdf(html: str, path: Path) -> None:
    # The layout starts timers, and this gives the thread what they need.
    QEventLoop()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(13, 15, 13, 15), QPageLayout.Unit.Millimeter)
    writer.setCreator("Discern")
    document, page = _Report(), QSizeF(writer.width(), writer.height())
    document.documentLayout().setPaintDevice(writer)
    document.setHtml(html)
    _paginate(document, page)
    writer.setTitle(document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    context: Any = QAbstractTextDocumentLayout.PaintContext()
    # Whatever the window's theme, paper is white.
    context.palette = QPalette(Qt.GlobalColor.white)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
                painter.translate(0, -page.height())
            context.clip = QRectF(0, number * page.height(), page.width(), page.height())
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
    write_bytes(path, bytes(buffer.data().data()))
