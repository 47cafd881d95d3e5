"""What stands for a resource or a character: an icon or initials, in its colour. Colour is never alone."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QPainter, QPixmap

from resources_ui import theme
from resources_ui.theme import Face, colour, face
from resources_ui.widgets import painting


@lru_cache(maxsize=64)
def _tinted(name: str, ink: str, size: int, ratio: float, look: Face) -> QPixmap:
    """A change of theme makes a new `look`."""
    pixmap = QIcon(str(theme.asset(f"icons/{theme.ICONS[name]}.svg"))).pixmap(QSize(size, size), ratio)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), colour(ink))
    return pixmap


def icon(painter: QPainter, box: QRect, name: str, font: Face, ink: str = "") -> int:
    """At the left of the box, to go with text in this font. Returns the width that it takes."""
    size = icon_size(font)
    pixmap = _tinted(name, ink or name, size, painter.device().devicePixelRatio(), face())
    painter.drawPixmap(box.left(), box.top() + (box.height() - size) // 2, pixmap)
    return size + 2


def icon_size(font: Face) -> int:
    return round(font.line * 0.85)


def initials(name: str) -> str:
    """“The Ash King” is A, and “Wight 12” W12."""
    name = name.removeprefix("The ") or name
    last = name.rpartition(" ")[2]
    return name.strip()[:1].upper() + (last if last.isdigit() and last != name and len(last) < 3 else "")


@lru_cache(maxsize=128)
def _badge(letters: str, ink: str, size: int, ratio: float, look: Face) -> QPixmap:
    pixmap, box = painting.blank(QSize(size, size), ratio), QRect(0, 0, size, size)
    with QPainter(pixmap) as painter:
        painting.rounded(painter, box, size / 2, ink)
        painter.setFont(face("small", True, (1.0, 0.8, 0.62)[min(len(letters), 3) - 1]).font)
        painter.setPen(colour("surface"))
        painter.drawText(box, painting.CENTRE, letters)
    return pixmap


def badge_width() -> int:
    return theme.em(1.3) + 8


def badge(painter: QPainter, box: QRect, name: str, ink: str) -> int:
    """A character's initials on their colour, at the left of the box. Returns the width that it takes."""
    size = theme.em(1.3)
    pixmap = _badge(initials(name), ink, size, painter.device().devicePixelRatio(), face())
    painter.drawPixmap(box.left(), box.top() + (box.height() - size) // 2, pixmap)
    return badge_width()


class Pips:
    """A pip for each point, filled if it is held, or numbers where there is no room for them."""

    def __init__(self, held: int, limit: int, box: QRect) -> None:
        self._held, self._box = held, box
        self._count = max(held, limit)
        self._step = min(self.step(), box.width() // max(1, self._count))
        self.drawn = self._step >= self.step() * 0.7

    @staticmethod
    def step() -> int:
        return theme.em(0.88)

    def at(self, x: int) -> int | None:
        """Which pip is there, from 0."""
        pip = (x - self._box.left()) // max(1, self._step)
        return pip if self.drawn and 0 <= pip < self._count else None

    def paint(self, painter: QPainter, ink: str, otherwise: str) -> None:
        box = self._box
        if not self.drawn:
            painting.write(painter, box, otherwise, face(bold=True), ink)
            return
        size, ratio = self._step - max(2, self._step // 6), painter.device().devicePixelRatio()
        top = box.top() + (box.height() - size) // 2
        for pip in range(self._count):
            mark = painting.mark("pip" if pip < self._held else "ring", size, ratio, face(), ink)
            painter.drawPixmap(box.left() + pip * self._step, top, mark)
