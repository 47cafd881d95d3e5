"""Fonts for paper, and breaking text into lines. Lengths are in tenths of a point."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPen, QTextLayout, QTextOption

RESOLUTION = 720
FAMILY = "GM Tool Inter"
Face = Literal["Regular", "Bold", "Italic"]

_BLACK, _GREY = QPen(QColor("black")), QPen(QColor("#595959"))
_NEEDS_SHAPING = re.compile("[^ -\u02ff\u0384-\u0482\u1e00-\u1eff\u2010-\u2027\u2190-\u25ff]")
_WORDS = re.compile(r"\n|[^ \n]+ *| +")


@cache
def _load(face: Face) -> None:
    font = files("gm_tool_assets") / "fonts" / f"Inter-{face}.ttf"
    QFontDatabase.addApplicationFontFromData(font.read_bytes())


class Style:
    """What the bundled font lacks, Qt takes from the system's."""

    def __init__(
        self, points: float, face: Face = "Regular", *, grey: bool = False, spaced: bool = False
    ) -> None:
        _load(face)
        self.font = QFont(FAMILY)
        self.font.setPixelSize(round(points * 10))
        self.font.setBold(face == "Bold")
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.font.setKerning(False)
        # A ligature would come out of the PDF as one odd character, and spoil searching and copying.
        self.font.setFeature(QFont.Tag("liga"), 0)
        if spaced:
            self.font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 109)
        # Most text needs no shaping, and is a third faster without. The rest stays upright, since an italic
        # fallback may lack its script and draw nothing.
        self._plain = QFont(self.font)
        self._plain.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self._plain.setItalic(face == "Italic")
        self.pen = _GREY if grey else _BLACK
        self.size = round(points * 10)
        self.ascent = round(points * 9.8)
        self.leading = round(points * 12.5)
        self.width = _Widths(QFontMetricsF(self._plain), QFontMetricsF(self.font)).__getitem__

    def font_for(self, text: str) -> QFont:
        return self._plain if text.isascii() or not _NEEDS_SHAPING.search(text) else self.font

    def broken(self, text: str, width: int) -> list[str]:
        """Qt knows where Chinese or one endless word may break, but is too slow to ask about every line."""
        layout = QTextLayout(text, self.font_for(text))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        units, lines = text.encode("utf-16-le"), []
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines


class _Widths(dict[str, float]):
    """Qt is asked about each word once, and a text is as wide as its words."""

    def __init__(self, plain: QFontMetricsF, shaped: QFontMetricsF) -> None:
        super().__init__({" ": plain.horizontalAdvance(" ")})
        self._plain, self._shaped = plain, shaped

    def __missing__(self, text: str) -> float:
        if " " in text:
            words = text.split(" ")
            width = sum(map(self.__getitem__, words)) + self[" "] * (len(words) - 1)
        else:
            width = (self._shaped if _NEEDS_SHAPING.search(text) else self._plain).horizontalAdvance(text)
        self[text] = width
        return width


Run = tuple[Style, str]
SetLine = list[tuple[Style, int, str]]  # each run, with how far in it starts


def set_lines(runs: Sequence[Run], full: int, short: int = 0, by: int = 0) -> list[SetLine]:
    """The first `short` lines are narrower `by` so much."""
    lines: list[SetLine] = [[]]
    x, width = 0.0, full - by * bool(short)
    for style, text in runs:
        if not text:
            continue
        needed = style.width(text)
        if x + needed <= width and "\n" not in text:
            lines[-1].append((style, round(x), text))
            x += needed
            continue
        start, gathered = x, ""
        words = _WORDS.findall(text)
        if needed > full - by:
            words = [piece for word in words for piece in _pieces(style, word, full - by)]
        for word in words:
            needed = style.width(word)
            if word == "\n" or (x + needed > width and x and x + style.width(word.rstrip()) > width):
                lines[-1] += [(style, round(start), gathered.rstrip())] * bool(gathered.strip())
                lines.append([])
                start, x, gathered, width = 0.0, 0.0, "", full - by * (len(lines) <= short)
                if word.isspace():
                    continue
            gathered += word
            x += needed
        lines[-1] += [(style, round(start), gathered)] * bool(gathered.strip())
    return lines if lines != [[]] else []


def _pieces(style: Style, word: str, width: int) -> list[str]:
    if style.width(word) <= width:
        return [word]
    *head, tail = style.broken(word.rstrip(), width) or [""]
    return [*head, tail + " " * word.endswith(" ")]


def extent(line: SetLine) -> int:
    return line[-1][1] + round(line[-1][0].width(line[-1][2].rstrip())) if line else 0


def elided(style: Style, text: str, width: int) -> str:
    """For running heads, which repeat what is given whole elsewhere."""
    lines = set_lines([(style, text)], width - round(style.width("…")))
    return "".join(run for *_, run in lines[0]) + "…" * (len(lines) > 1) if lines else ""


class Styles:
    def __init__(self, scale: float = 1.0) -> None:
        self.scale = scale
        self.display, self.subtitle = Style(26 * scale, "Bold"), Style(16 * scale, "Bold")
        self.figure = Style(24 * scale, "Bold")
        self.caption = Style(7.5 * scale, "Bold", spaced=True)
        self.body, self.strong = Style(8.5 * scale), Style(8.5 * scale, "Bold")
        self.faint = Style(8.5 * scale, grey=True)
        self.small, self.small_strong = Style(7.7 * scale), Style(7.7 * scale, "Bold")
        self.small_faint, self.narration = Style(7.7 * scale, grey=True), Style(7.7 * scale, "Italic")
        self.tiny, self.tiny_faint = Style(6.5 * scale), Style(6.8 * scale, grey=True)
