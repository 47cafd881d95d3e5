from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from resources_ui.printing.pages import Page, Printout
from resources_ui.theme import colour
from resources_ui.widgets.wings import wings

_GAP = 14


class Preview(QAbstractScrollArea):
    """Paints only the pages in view, so that a thousand pages open as fast as one."""

    def __init__(self) -> None:
        super().__init__(wings())
        self.printout: Printout | None = None
        self._pages: list[Page] = []
        self._painted: list[tuple[int, int]] = []
        self.setAccessibleName("Print preview")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_printout(self, printout: Printout | None) -> None:
        self.printout, self._pages = printout, printout.pages if printout else []
        self._fit()
        # Most steps of a long layout only add pages that are out of sight.
        if printout is None or printout.rest is None or self._painted != self._ink():
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        page, scrolled = self._page_size(), self.verticalScrollBar().value()
        step = page.height() + _GAP
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colour("edge"))
            if self.printout is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._painted = self._ink()
            for number in self._in_view():
                painter.resetTransform()
                painter.translate(_GAP, _GAP + number * step - scrolled)
                painter.fillRect(QRect(0, 0, page.width(), page.height()), Qt.GlobalColor.white)
                scale = page.width() / self.printout.size.width()
                painter.scale(scale, scale)
                self.printout.paint(painter, self._pages[number])

    def _in_view(self) -> range:
        step, top = self._page_size().height() + _GAP, self.verticalScrollBar().value()
        return range(top // step, min(len(self._pages), (top + self.viewport().height()) // step + 1))

    def _ink(self) -> list[tuple[int, int]]:
        """Which pages are in view, and how much is on each."""
        return [(id(self._pages[at]), len(self._pages[at].texts)) for at in self._in_view()]

    def _page_size(self) -> QSize:
        width = max(50, self.viewport().width() - 2 * _GAP)
        shape = self.printout.size if self.printout else QSize(1, 1)
        return QSize(width, width * shape.height() // shape.width())

    def _fit(self) -> None:
        length = len(self._pages) * (self._page_size().height() + _GAP) + _GAP
        self.verticalScrollBar().setRange(0, max(0, length - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
