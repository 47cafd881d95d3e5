"""Headings and tables flowed onto pages, which the preview, the printer and the PDF all paint."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from PySide6.QtCore import QLine, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPen

from resources_ui.printing.typesetting import RESOLUTION, Style

MARGIN = 450
_GUTTER = 70


@dataclass(frozen=True)
class Boxes:
    """For a pencil. Those that are spent already are crossed out."""

    open: int
    spent: int = 0


Content = str | Boxes


@dataclass
class Page:
    footer: str
    texts: list[tuple[Style, int, int, str]] = field(default_factory=list)
    strokes: list[QLine] = field(default_factory=list)
    hairlines: list[QLine] = field(default_factory=list)
    boxes: list[QRect] = field(default_factory=list)


class Printout:
    def __init__(self, title: str, paper: QPageSize, scale: float = 1.0) -> None:
        self.title, self.paper = title, paper
        self.size: QSize = paper.sizePixels(RESOLUTION)
        self.pages: list[Page] = []
        self.display, self.strong = Style(20 * scale, True), Style(9.5 * scale, True)
        self.heading_style, self.body = Style(11.5 * scale, True), Style(9.5 * scale)
        self.small, self.small_strong = Style(8 * scale), Style(8 * scale, True)
        self.tiny = Style(6.5 * scale)
        self._width = self.size.width() - 2 * MARGIN
        self._bottom = self.size.height() - MARGIN - 200
        self._padding = round(22 * scale)
        self._y = MARGIN

    def new_page(self, footer: str | None = None) -> None:
        self.pages.append(Page(self.pages[-1].footer if footer is None else footer))
        self._y = MARGIN

    def paragraph(self, text: str, style: Style) -> None:
        for line in style.lines(text, self._width):
            self._make_room(style.leading)
            self.pages[-1].texts.append((style, MARGIN, self._y + style.ascent, line))
            self._y += style.leading

    def heading(self, text: str) -> None:
        self._y += self.body.leading
        self._make_room(self.body.leading * 6)  # never the last thing on a page
        self.paragraph(text, self.heading_style)
        self._y += self._padding
        self._rule(self.pages[-1].strokes)

    def table(
        self,
        columns: Sequence[tuple[float, Style]],
        rows: Iterable[Sequence[Content]],
        header: Sequence[str] = (),
    ) -> None:
        """Each column is its share of the width with its style. The header repeats on every page."""
        total = sum(share for share, _ in columns)
        widths = [round(self._width * share / total) for share, _ in columns]
        lefts = list(accumulate(widths[:-1], initial=MARGIN))
        grid = [
            _Column(left, width - _GUTTER, style)
            for left, width, (_, style) in zip(lefts, widths, columns, strict=True)
        ]
        head = [_Column(each.left, each.width, self.small_strong) for each in grid]
        leading = max(style.leading for _, style in columns)

        def start() -> None:
            if header:
                self._row(head, [each.lines(text) for each, text in zip(head, header, strict=True)], leading)
                self._rule(self.pages[-1].strokes)

        start()
        for row in rows:
            cells = [each.lines(content) for each, content in zip(grid, row, strict=True)]
            while True:
                height = max(map(len, cells))
                room = (self._bottom - self._y - 2 * self._padding) // leading
                if height <= room:
                    break
                # A short row moves to the next page whole; a long one is split.
                if height > 8 and room > 2:
                    self._row(grid, [lines[:room] for lines in cells], leading)
                    cells = [lines[room:] for lines in cells]
                self.new_page()
                start()
            self._row(grid, cells, leading)
            self._rule(self.pages[-1].hairlines)

    def grid(self, header: Sequence[str], rows: Sequence[Sequence[tuple[str, Sequence[str]] | None]]) -> None:
        """Boxes of one size, each with a title and as many of its texts as fit. They fill the page."""
        width, style = self._width // len(header), self.tiny
        columns = [
            _Column(MARGIN + at * width + _GUTTER // 2, width - _GUTTER, style) for at in range(len(header))
        ]
        self._y += self.body.leading
        if any(header):
            heads = [_Column(each.left, each.width, self.small_strong) for each in columns]
            self._row(
                heads,
                [each.lines(text)[:1] for each, text in zip(heads, header, strict=True)],
                self.small.leading,
            )
        height = max(style.leading * 8, min((self._bottom - self._y) // len(rows), style.leading * 18))
        room = (height - self.strong.leading - 3 * self._padding) // style.leading
        for row in rows:
            self._make_room(height)
            page, top = self.pages[-1], self._y
            for column, cell in zip(columns, row, strict=True):
                if cell is None:
                    continue
                page.boxes.append(QRect(column.left - _GUTTER // 2, top, width, height))
                page.texts.append(
                    (self.strong, column.left, top + self._padding + self.strong.ascent, cell[0])
                )
                lines = [line for text in cell[1] for line in column.lines(text)]
                self._y = top + self.strong.leading + self._padding
                self._row(
                    [column], [lines if len(lines) <= room else [*lines[: room - 1], "…"]], style.leading
                )
            self._y = top + height

    def paint(self, painter: QPainter, number: int) -> None:
        """`painter` must be scaled to tenths of a point, with its origin at the corner of the paper."""
        page = self.pages[number]
        # Or a line that opens with a Hebrew name would be set backwards as a whole.
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        if page.hairlines:
            painter.setPen(QPen(QColor(Qt.GlobalColor.gray), 3))
            painter.drawLines(page.hairlines)
        painter.setPen(QPen(QColor(Qt.GlobalColor.black), 7))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for stroke in page.strokes:
            painter.drawLine(stroke)
        for box in page.boxes:
            painter.drawRect(box)
        current = None
        for style, x, y, text in [*page.texts, *self._footer(number)]:
            if style is not current:
                painter.setFont(style.font)
                current = style
            painter.drawText(x, y, text)

    def _footer(self, number: int) -> list[tuple[Style, int, int, str]]:
        count, y = f"page {number + 1} of {len(self.pages)}", self.size.height() - MARGIN
        first, *more = self.small.lines(self.pages[number].footer, self._width * 3 // 4) or [""]
        right = MARGIN + self._width - round(self.small.width(count))
        return [(self.small, MARGIN, y, first + "…" * bool(more)), (self.small, right, y, count)]

    def _row(self, grid: Sequence["_Column"], cells: Sequence[Sequence[Content]], leading: int) -> None:
        page, top = self.pages[-1], self._y + self._padding
        for column, lines in zip(grid, cells, strict=True):
            y = top + leading * 3 // 4
            for line in lines:
                if isinstance(line, str):
                    page.texts.append((column.style, column.left, y, line))
                else:
                    self._boxes(column, y, line)
                y += leading
        self._y = top + max(map(len, cells)) * leading + self._padding

    def _boxes(self, column: "_Column", baseline: int, boxes: Boxes) -> None:
        side = column.style.leading * 3 // 4
        for index in range(boxes.open + boxes.spent):
            box = QRect(column.left + index * column.style.leading, baseline + side // 8 - side, side, side)
            self.pages[-1].boxes.append(box)
            if index >= boxes.open:
                self.pages[-1].strokes += [
                    QLine(box.topLeft(), box.bottomRight()),
                    QLine(box.bottomLeft(), box.topRight()),
                ]

    def _rule(self, lines: list[QLine]) -> None:
        lines.append(QLine(MARGIN, self._y, MARGIN + self._width, self._y))

    def _make_room(self, height: int) -> None:
        if self._y + height > self._bottom:
            self.new_page()


class _Column:
    def __init__(self, left: int, width: int, style: Style) -> None:
        self.left, self.width, self.style = left, width, style
        self._known: dict[Content, Sequence[Content]] = {}

    def lines(self, content: Content) -> Sequence[Content]:
        # A ledger says the same things many times over.
        if content not in self._known:
            self._known[content] = (
                self.style.lines(content, self.width) if isinstance(content, str) else self._rows_of(content)
            )
        return self._known[content]

    def _rows_of(self, boxes: Boxes) -> list[Boxes]:
        each = max(1, self.width // self.style.leading)
        marks = [True] * boxes.open + [False] * boxes.spent
        rows = (marks[start : start + each] for start in range(0, len(marks), each))
        return [Boxes(row.count(True), row.count(False)) for row in rows]
