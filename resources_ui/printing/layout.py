"""A column down which headings and rows flow, from page to page."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLine, QRect

from resources_ui.printing.pages import MARGIN, Booklet, Page, Printout, Rule, Shape
from resources_ui.printing.typesetting import Run, SetLine, extent, set_lines

GAP = 90  # between the two ends of a row
_KEPT_TOGETHER = 8  # lines of a row, which moves to the next page whole rather than being split


class Pips(NamedTuple):
    """Filled means held. The rest are for a pencil."""

    held: int
    room: int
    square: bool = False

    @property
    def total(self) -> int:
        return self.held + self.room


class Flow:
    def __init__(self, printout: Printout, booklet: Booklet) -> None:
        self.booklet, self.styles = booklet, printout.styles
        self.left, self.width = MARGIN, printout.size.width() - 2 * MARGIN
        self.top, self.bottom = MARGIN, printout.size.height() - MARGIN - 160
        self.number, self.y = 0, self.top
        self.page: Page = booklet.page(0)
        self.padding = self.scaled(22)
        self.pitch = self.scaled(104)  # from one pip to the next
        self.on_new_page: Callable[[], object] | None = None
        self._columns: list[tuple[int, int]] = []  # the left and width of each, where pages have several
        self._waiting: list[tuple[int, int, int]] = []  # those still empty on this page, with their tops

    @classmethod
    def opening(cls, printout: Printout, booklet: Booklet) -> "Flow":
        printout.booklets.append(booklet)
        return cls(printout, booklet)

    def scaled(self, length: int) -> int:
        return round(length * self.styles.scale)

    def part(self, offset: int, width: int) -> "Flow":
        """A narrower column, from here on down."""
        part = copy(self)
        part.left, part.width, part.on_new_page = self.left + offset, width, None
        part._columns, part._waiting = [], []
        return part

    def columns(self, count: int, gap: int) -> list["Flow"]:
        width = (self.width - gap * (count - 1)) // count
        return [self.part(at * (width + gap), width) for at in range(count)]

    def go_below(self, parts: Sequence["Flow"]) -> None:
        self.number, self.y = max((part.number, part.y) for part in (self, *parts))
        self.page = self.booklet.page(self.number)

    def height_of(self, fill: Callable[["Flow"], object]) -> int:
        trial = self.part(0, self.width)
        trial.booklet, trial.page, trial.y, trial.bottom = Booklet(""), Page(), 0, 10**9
        fill(trial)
        return trial.y

    def run_in_columns(self, count: int, gap: int) -> None:
        """From here on it fills one column after another."""
        self._columns = [(each.left, each.width) for each in self.columns(count, gap)]
        self._open_columns()

    def make_room(self, height: int) -> None:
        if self.y + height <= self.bottom or self.y <= self.top:
            return
        if self._waiting:
            self.left, self.width, self.y = self._waiting.pop(0)
            return
        self.number, self.y = self.number + 1, self.top
        self.page = self.booklet.page(self.number)
        if self._columns:
            self.left, self.width = self._columns[0][0], sum(self._columns[-1]) - self._columns[0][0]
        if self.on_new_page:
            self.on_new_page()
        if self._columns:
            self._open_columns()

    def _open_columns(self) -> None:
        (self.left, self.width), *others = self._columns
        self._waiting = [(left, width, self.y) for left, width in others]

    def rule(self, rule: Rule) -> None:
        self.page.rules[rule].append(QLine(self.left, self.y, self.left + self.width, self.y))

    def paragraph(self, *runs: Run, right: bool = False) -> None:
        style = max((style for style, _ in runs), key=lambda style: style.leading)
        for line in set_lines(runs, self.width):
            self.make_room(style.leading)
            self.put(line, self.left + (self.width - extent(line)) * right, self.y + style.ascent)
            self.y += style.leading

    def heading(self, text: str) -> None:
        gap = self.scaled(120)
        self.make_room(gap + self.styles.body.leading * 5)  # never the last thing on a page
        self.y += gap * (self.y > self.top)  # a second column may begin under a rule
        self.paragraph((self.styles.caption, text.upper()))
        self.y += self.scaled(24)
        self.rule(Rule.firm)

    def row(self, start: Sequence[Run], end: Sequence[Run] = (), pips: Pips | None = None) -> None:
        """Words on the left; words and then pips on the right; and a line to write on."""
        taken = pips.total * self.pitch + GAP // 3 if pips and pips.total else 0
        lefts, rights = self.set_row(start, end, self.width - taken)
        leading = self.styles.body.leading
        self.make_room(min(max(len(lefts), len(rights), 1), _KEPT_TOGETHER) * leading + 2 * self.padding)
        if pips:
            middle = self.y + self.padding + leading // 2
            self.pips(pips, self.left + self.width - pips.total * self.pitch + self.pitch // 5, middle)
        self.lines(lefts, rights, leading, Rule.pencil)

    def set_row(
        self, start: Sequence[Run], end: Sequence[Run], width: int
    ) -> tuple[list[SetLine], list[SetLine]]:
        if not (rights := set_lines(end, width * 9 // 20)):
            return set_lines(start, width), rights
        extents = list(map(extent, rights))
        rights = [
            [(style, x + width - used, text) for style, x, text in line]
            for line, used in zip(rights, extents, strict=True)
        ]
        return set_lines(start, width, len(rights), max(extents) + GAP), rights

    def lines(self, lefts: list[SetLine], rights: list[SetLine], leading: int, rule: Rule) -> None:
        """A row that has been set already."""
        count, padding = max(len(lefts), len(rights), 1), self.padding
        if count <= _KEPT_TOGETHER:
            self.make_room(count * leading + 2 * padding)
            texts, left = self.page.texts, self.left
            for side in (lefts, rights):
                baseline = self.y + padding + leading * 4 // 5
                for line in side:
                    for style, x, text in line:
                        texts.append((style, left + x, baseline, text))
                    baseline += leading
            self.y += count * leading + 2 * padding
            self.rule(rule)
            return
        for line, end in zip_longest(lefts, rights, fillvalue=SetLine()):
            self.make_room(leading + 2 * padding)
            self.put(line + end, self.left, self.y + padding + leading * 4 // 5)
            self.y += leading
        self.y += 2 * padding
        self.rule(rule)

    def put(self, line: SetLine, left: int, baseline: int) -> None:
        texts = self.page.texts
        for style, x, text in line:
            texts.append((style, left + x, baseline, text))

    def pips(self, pips: Pips, left: int, middle: int, across: int = 0) -> None:
        """On one line, or so many `across` on each."""
        side = self.pitch * 4 // 5
        rounding, inset = side // 6 if pips.square else side, side // 4
        for at in range(pips.total):
            down, along = divmod(at, across or pips.total)
            box = QRect(left + along * self.pitch, middle + down * self.pitch - side // 2, side, side)
            self.page.shapes.append(Shape(box, rounding))
            if at < pips.held:
                inner = box.adjusted(inset, inset, -inset, -inset)
                self.page.shapes.append(Shape(inner, rounding // 2, filled=True))

    def beside(self, parts: Sequence["Flow"], rule: Rule) -> None:
        """Ends a row of cells, each of which was filled as a part."""
        self.go_below(parts)
        self.y += self.padding
        self.rule(rule)
