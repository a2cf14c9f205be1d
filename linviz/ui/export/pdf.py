"""Pages into a PDF, without keeping the window waiting.

Qt compresses a page as it ends, which takes seconds for 200,000 points. Painting on a QPdfWriter
directly holds Python's lock for all that time, and printing a text document does not. So the
pages pose as a text document.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from linviz.jobs import tracked

DPI = 96


class Paintable(Protocol):
    def paint(self, painter: QPainter, width: float, height: float) -> None: ...


class _Pages(QAbstractTextDocumentLayout):
    def __init__(self, document: QTextDocument, pages: Iterator[Paintable], count: int) -> None:
        super().__init__(document)
        self.error: BaseException | None = None
        self._pages, self._count, self._size = pages, count, document.pageSize()

    def pageCount(self) -> int:
        return self._count

    def documentChanged(self, *_: Any) -> None:
        pass

    def draw(self, painter: QPainter, _: Any) -> None:
        if self.error:
            return
        try:
            painter.resetTransform()
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            next(self._pages).paint(painter, self._size.width(), self._size.height())
        except BaseException as error:  # it must not pass through Qt
            self.error = error


def pdf_bytes(pages: Iterator[Paintable], count: int, size: tuple[int, int]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("linviz")
    writer.setResolution(DPI)
    points, exact = QSizeF(*size) * 72 / DPI, QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    document = QTextDocument()
    document.setPageSize(QSizeF(*size))
    document.setDocumentLayout(layout := _Pages(document, pages, count))
    document.print_(writer)
    if layout.error:
        raise layout.error
    return bytes(buffer.data().data())


def laid_out_pdf(lay_out: Callable[[], Sequence[Paintable]], size: tuple[int, int]) -> bytes:
    """For pages whose number is not known beforehand. Laying them out is half the progress."""
    pages: Sequence[Paintable] = ()
    content = b""
    for is_painting in tracked((False, True)):
        if is_painting:
            content = pdf_bytes(tracked(pages), len(pages), size)
        else:
            pages = lay_out()
    return content
