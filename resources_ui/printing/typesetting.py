"""Fonts for paper, and breaking text into lines. Lengths are in tenths of a point."""

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

RESOLUTION = 720


class Style:
    def __init__(self, points: float, bold: bool = False) -> None:
        self.font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        self.font.setPixelSize(round(points * 10))
        self.font.setBold(bold)
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.font.setKerning(False)
        # A ligature would come out of the PDF as one odd character, and spoil searching and copying.
        self.font.setFeature(QFont.Tag("liga"), 0)
        self._metrics = QFontMetricsF(self.font)
        self.ascent = round(points * 9.8)
        self.leading = round(points * 13)
        self._words = _Widths(self._metrics)
        self._space = self._metrics.horizontalAdvance(" ")

    def width(self, text: str) -> float:
        words = text.split(" ")
        return sum(map(self._words.__getitem__, words)) + self._space * (len(words) - 1)

    def lines(self, text: str, width: int) -> list[str]:
        if "\n" in text:
            return [line for part in text.split("\n") for line in self.lines(part, width) or [""]]
        if self.width(text) <= width:
            return [text] if text else []
        lines: list[str] = []
        line: list[str] = []
        used = -self._space
        for word in text.split(" "):
            needed = self._words[word]
            if needed > width:
                return self._broken_anywhere(text, width)
            if used + self._space + needed > width:
                lines.append(" ".join(line))
                line, used = [], -self._space
            line.append(word)
            used += self._space + needed
        return [*lines, " ".join(line)]

    def _broken_anywhere(self, text: str, width: int) -> list[str]:
        """Qt knows where Chinese or one endless word may break, but is too slow to ask about every line."""
        layout = QTextLayout(text, self.font)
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
    def __init__(self, metrics: QFontMetricsF) -> None:
        super().__init__()
        self._metrics = metrics

    def __missing__(self, word: str) -> float:
        self[word] = self._metrics.horizontalAdvance(word)
        return self[word]
