"""A painted part of the player window. Its text is sized by the screen, since nobody can scroll that."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_tool.views.screen.public import Sentence
from resources_ui import theme
from resources_ui.theme import Face, colour, face
from resources_ui.widgets import painting

T = TypeVar("T")
Stroke = Callable[[QPainter], object]


def sized(pixels: float, bold: bool = False) -> Face:
    return face("normal", bold, max(6, round(pixels)) * 1.38 / face().line)


def wrapped(text: str, font: Face, first: int, rest: int, most: int) -> list[str]:
    """In at most this many lines, of which the last may be too long."""
    text, width = " ".join(text.split())[:400], first
    lines: list[str] = []
    while len(lines) < most - 1 and font.width(text) > width:
        fits = len(font.metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)) - 1
        space = text.rfind(" ", 0, fits + 1)
        # A script without spaces breaks anywhere.
        cut = space if space > 0 else max(0, fits) if width == rest else 0
        lines.append(text[:cut])
        text, width = text[cut:].lstrip(), rest
    return [*lines, text]


class Part(QWidget, Generic[T]):
    """Lays itself out as strokes, and again only when its content, its size or the theme changes."""

    def __init__(self, parent: QWidget, content: T) -> None:
        super().__init__(parent)
        self.content, self.unit = content, 20.0  # the size of ordinary text, in pixels
        self.boxes: list[QRect] = []  # of all that is drawn
        self._strokes: list[Stroke] | None = None
        self._look: Face | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def lay_out(self) -> None:
        raise NotImplementedError

    def describe(self) -> tuple[str, str]:
        """Its name and its contents, for screen readers."""
        raise NotImplementedError

    def present(self, content: T, box: QRect, unit: float) -> None:
        """An empty box hides it."""
        if (content, unit) != (self.content, self.unit) or self._look is not face():
            self.content, self.unit, self._look = content, unit, face()
            self.redraw()
        self.setGeometry(box)
        self.setVisible(not box.isEmpty())

    def redraw(self) -> None:
        self._strokes = None
        name, description = self.describe()
        self.setAccessibleName(name)
        self.setAccessibleDescription(description)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strokes = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._strokes is None:
            self._strokes, self.boxes = [], []
            self.lay_out()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            for stroke in self._strokes:
                stroke(painter)

    def draw(self, box: QRect, stroke: Callable[[QPainter, QRect], object]) -> None:
        assert self._strokes is not None
        self.boxes.append(box)
        self._strokes.append(lambda painter: stroke(painter, box))

    def panel(self, padding: float = 1.3) -> QRect:
        """Draws the ground, and returns the room on it."""
        assert self._strokes is not None
        self._strokes.append(partial(_ground, box=self.rect(), radius=round(self.unit / 2)))
        across, down = round(self.unit * padding), round(self.unit * padding * 0.75)
        return self.rect().adjusted(across, down, -across, -down)

    def write(self, line: QRect, text: str, font: Face, ink: str = "text", *, right: bool = False) -> QRect:
        """At one end of the line, shortened if need be. Returns what is left of the line."""
        text = " ".join(text.split())
        width = min(font.width(text), line.width())
        if not text or width < min(font.height, font.width(text)):
            return line
        box = QRect(line.right() + 1 - width if right else line.left(), line.top(), width, line.height())
        self.draw(box, partial(painting.write, text=text, font=font, ink=ink))
        taken = width + round(font.line / 5)
        return line.adjusted(0, 0, -taken, 0) if right else line.adjusted(taken, 0, 0, 0)

    def tell(self, room: QRect, sentence: Sentence, pixels: float, lines: int = 1, bold: bool = False) -> int:
        """From the top of the room, with the actor in their colour. Returns the height that it takes."""
        font = sized(pixels, bold)
        step = round(font.line)
        line = rest = QRect(room.left(), room.top(), room.width(), step)
        if room.height() < step:
            return 0
        if actor := sentence.actor:
            strong = sized(pixels, True)
            most = max(
                line.width() * (0.8 if lines > 1 else 0.5),
                line.width() - font.width(sentence.text) - step // 2,
            )
            rest = self.write(line, strong.elided(actor.name, round(most)), strong, theme.person(actor.seat))
        texts = wrapped(sentence.text, font, rest.width(), line.width(), min(lines, room.height() // step))
        for at, text in enumerate(texts):
            self.write(line.translated(0, at * step) if at else rest, text, font)
        return step * len(texts)


def _ground(painter: QPainter, box: QRect, radius: int) -> None:
    """Only the ends are antialiased: a whole panel takes milliseconds."""
    painter.fillRect(box.adjusted(0, radius, 0, -radius), colour("surface"))
    for top in (box.top(), box.bottom() + 1 - 2 * radius):
        painting.rounded(painter, QRect(box.left(), top, box.width(), 2 * radius), radius, "surface")


def cut(room: QRect, height: float) -> QRect:
    """Takes a line off the top of the room."""
    line = QRect(room.left(), room.top(), room.width(), round(height))
    room.setTop(line.bottom() + 1)
    return line
