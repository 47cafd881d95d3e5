"""Laid-out pages, which the preview, the printer and the PDF all paint."""

from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QLine, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPen

from resources_ui.printing.typesetting import RESOLUTION, Style, Styles, elided

MARGIN = 380
Steps = Generator[float, None, None]  # a long job, which yields the share of it that is done


class Rule(IntEnum):
    """By its width."""

    hair, pencil, firm, heavy = 3, 4, 6, 12


_INKS = {Rule.hair: "#c8c8c8", Rule.pencil: "#999999"}


class Shape(NamedTuple):
    box: QRect
    rounding: int = 0
    filled: bool = False


@dataclass
class Page:
    booklet: "Booklet | None" = None  # none, for the blank back of a sheet
    number: int = 0
    texts: list[tuple[Style, int, int, str]] = field(default_factory=list)
    rules: dict[Rule, list[QLine]] = field(default_factory=lambda: defaultdict(list))
    shapes: list[Shape] = field(default_factory=list)


@dataclass(eq=False)
class Booklet:
    """Pages that are numbered together and go to one reader."""

    footer: str
    name: str = ""  # of the character
    player: str = ""
    pages: list[Page] = field(default_factory=list, repr=False)

    def page(self, number: int) -> Page:
        while len(self.pages) <= number:
            self.pages.append(Page(self, len(self.pages)))
        return self.pages[number]


class Printout:
    def __init__(self, title: str, paper: QPageSize, scale: float = 1.0) -> None:
        self.title, self.paper = title, paper
        self.size: QSize = paper.sizePixels(RESOLUTION)
        self.styles = Styles(scale)
        self.booklets: list[Booklet] = []
        self.both_sides = False
        self.rest: Iterator[float] | None = None  # the laying out that remains

    @property
    def pages(self) -> list[Page]:
        """Those laid out so far."""
        pages = [page for booklet in self.booklets for page in booklet.pages]
        return on_fresh_sheets(pages) if self.both_sides else pages

    def laying_out(self) -> Steps:
        """May be dropped, and taken up again."""
        while self.rest and (share := next(self.rest, None)) is not None:
            yield share
        self.rest = None

    def whole(self) -> "Printout":
        finish(self.laying_out())
        return self

    def paint(self, painter: QPainter, page: Page) -> None:
        """`painter` must be scaled to tenths of a point, with its origin at the corner of the paper."""
        # Or a line that opens with a Hebrew name would be set backwards as a whole.
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for rule in Rule:
            if lines := page.rules.get(rule):
                painter.setPen(QPen(QColor(_INKS.get(rule, "black")), rule.value))
                painter.drawLines(lines)
        painter.setPen(QPen(QColor("black"), 6))
        for box, rounding, filled in page.shapes:
            painter.setBrush(Qt.BrushStyle.SolidPattern if filled else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, rounding, rounding)
        current, pen = None, None
        for style, x, y, text in [*page.texts, *self._footer(page)]:
            if (font := style.font_for(text)) is not current:
                painter.setFont(current := font)
                if style.pen is not pen:
                    painter.setPen(pen := style.pen)
            painter.drawText(x, y, text)

    def _footer(self, page: Page) -> list[tuple[Style, int, int, str]]:
        if page.booklet is None:
            return []
        style, y, width = self.styles.tiny_faint, self.size.height() - MARGIN, self.size.width() - 2 * MARGIN
        count = f"page {page.number + 1}" + f" of {len(page.booklet.pages)}" * (self.rest is None)
        return [
            (style, MARGIN, y, elided(style, page.booklet.footer, width * 5 // 6)),
            (style, MARGIN + width - round(style.width(count)), y, count),
        ]


def on_fresh_sheets(pages: Iterable[Page]) -> list[Page]:
    """With a blank wherever a booklet would start on the back of another."""
    sides: list[Page] = []
    for page in pages:
        if page.booklet and page.number == 0 and len(sides) % 2:
            sides.append(Page())
        sides.append(page)
    return sides


def finish(steps: Steps) -> None:
    deque(steps, maxlen=0)
