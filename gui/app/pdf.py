"""The report as a PDF. It uses no widget, so it can run on the engine thread."""

import base64
import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtSvg import QSvgRenderer

from engine.base.files import write_bytes
from engine.report.page import PAGE_BREAK
from engine.summaries.palette import Ink, paper_hex

# The template is measured in a browser's pixels.
_DOTS_PER_INCH = 96
_CHART_SCALE = 3
_FOOTER = 28
_SECTION_LEVEL = 3
# A table of up to so many rows is never split, and a longer one has so many before a break.
_SHORT_TABLE, _FIRST_ROWS = 16, 3
_BREAK_BEFORE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore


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


def _items(document: QTextDocument) -> list[QTextBlock | QTextTable]:
    """Its paragraphs and tables, without the empty paragraphs that Qt puts around a table."""
    items: list[QTextBlock | QTextTable] = []
    block = document.begin()
    while block.isValid():
        if table := QTextCursor(block).currentTable():
            items.append(table)
            block = table.lastCursorPosition().block()
        elif block.text():
            items.append(block)
        block = block.next()
    return items


def _paginate(document: QTextDocument, page: QSizeF) -> None:
    """A paragraph or a short table stays whole, and a heading stays with what it heads."""
    layout = document.documentLayout()

    def page_of(block: QTextBlock, is_end: bool = False) -> int:
        # The block's own rectangle stays behind when its first line moves to the next page.
        top = layout.blockBoundingRect(block).top()
        line = block.layout().lineAt(block.layout().lineCount() - 1 if is_end else 0)
        return int((top + line.rect().center().y()) // page.height())

    def last_kept(item: QTextBlock | QTextTable) -> QTextBlock:
        if isinstance(item, QTextBlock):
            return item
        row = item.rows() - 1 if item.rows() <= _SHORT_TABLE else _FIRST_ROWS
        return item.cellAt(row, 0).lastCursorPosition().block()

    _lay_out(document, page)
    items, at = _items(document), 0
    while at < len(items):
        start = items[at]
        if isinstance(start, QTextBlock) and start.blockFormat().headingLevel() == _SECTION_LEVEL:
            # A sentence under a heading introduces the table or chart that follows it.
            figures = [_is_figure(each) for each in items[at + 1 : at + 3]]
            at += 2 if figures == [False, True] else len(figures[:1])
        first = start if isinstance(start, QTextBlock) else start.firstCursorPosition().block()
        if page_of(first) < page_of(last_kept(items[at]), is_end=True):
            _break_before(start)
            _lay_out(document, page)
        at += 1


def _is_figure(item: QTextBlock | QTextTable) -> bool:
    return isinstance(item, QTextTable) or item.text().startswith(
        "\N{OBJECT REPLACEMENT CHARACTER}"
    )


def _break_before(item: QTextBlock | QTextTable) -> None:
    if isinstance(item, QTextBlock):
        style = item.blockFormat()
        style.setPageBreakPolicy(_BREAK_BEFORE)
        QTextCursor(item).setBlockFormat(style)
    else:
        frame = item.format()
        frame.setPageBreakPolicy(_BREAK_BEFORE)
        item.setFormat(frame)


def _document(html: str, writer: QPdfWriter) -> QTextDocument:
    document = _Report()
    document.setUndoRedoEnabled(False)
    document.documentLayout().setPaintDevice(writer)
    document.setHtml(html)
    return document


def _shrink_to_fit(document: QTextDocument, page: QSizeF) -> float:
    """The scale at which all of it is on one page. It is laid out wider to make up for that."""
    scale = 1.0
    while True:
        document.setTextWidth(page.width() / scale)
        if document.size().height() * scale <= page.height():
            return scale
        scale *= 0.96


def _draw(painter: QPainter, document: QTextDocument, part: QRectF, scale: float = 1) -> None:
    context: Any = QAbstractTextDocumentLayout.PaintContext()
    # Whatever the window's theme, paper is white.
    context.palette, context.clip = QPalette(Qt.GlobalColor.white), part
    painter.save()
    painter.scale(scale, scale)
    painter.translate(0, -part.top())
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _draw_footer(painter: QPainter, page: QSizeF, text: str, number: str) -> None:
    font = QFont("sans-serif")
    font.setPixelSize(10)
    painter.setFont(font)
    painter.setPen(QColor(paper_hex(Ink.MUTED)))
    place = QRectF(4, page.height(), page.width() - 8, _FOOTER)
    text = painter.fontMetrics().elidedText(
        text, Qt.TextElideMode.ElideRight, int(place.width()) - 80
    )
    painter.drawText(place, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, text)
    painter.drawText(place, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, number)


def save_pdf(html: str, path: Path, author: str = "") -> None:
    # The layout starts timers, and this gives the thread what they need.
    QEventLoop()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(13, 15, 13, 10), QPageLayout.Unit.Millimeter)
    page = QSizeF(writer.width(), writer.height() - _FOOTER)
    start, _, end = html.partition(PAGE_BREAK)
    head = "".join(start.partition("<body>")[:2])
    first, rest = _document(start, writer), _document(head + end, writer)
    scale = _shrink_to_fit(first, page)
    _paginate(rest, page)
    title, author = (
        first.metaInformation(first.MetaInformation.DocumentTitle),
        " ".join(author.split()),
    )
    writer.setCreator("Discern")
    writer.setTitle(title)
    writer.setAuthor(author)
    footer, n_pages = " · ".join(filter(None, [title, author])), 1 + rest.pageCount()
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        _draw(painter, first, QRectF(0, 0, page.width() / scale, page.height() / scale), scale)
        for number in range(1, n_pages + 1):
            if number > 1:
                writer.newPage()
                _draw(painter, rest, QRectF(QPointF(0, (number - 2) * page.height()), page))
            _draw_footer(painter, page, footer, f"{number} / {n_pages}")
    write_bytes(path, bytes(buffer.data().data()))


def save_pdf_without_window(html: str, path: Path, author: str) -> None:
    """For a command. Fonts need an application, and off screen Qt finds them only on Linux."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["Discern", *["-platform", "offscreen"] * (sys.platform == "linux")])
    save_pdf(html, path, author)
