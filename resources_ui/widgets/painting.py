"""Pills, pips and dice."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from gm_tool.stats import Meter, Tag
from resources_ui.theme import Face, colour, face

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
WRAPPED = LEFT | int(Qt.TextFlag.TextWordWrap)
MOST_DRAWN = 10

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_SPOTS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def write(painter: QPainter, box: QRect, text: str, font: Face, ink: str = "text", flags: int = LEFT) -> None:
    painter.setFont(font.font)
    painter.setPen(colour(ink))
    if flags == LEFT or (flags == WRAPPED and font.width(text) <= box.width() and "\n" not in text):
        line, height = font.shaped(text, box.width())
        painter.drawStaticText(box.left(), box.top() + (box.height() - height) // 2, line)
    else:
        painter.drawText(box, flags, text if flags == WRAPPED else font.elided(text, box.width()))


def wrapped_size(text: str, font: Face, width: int) -> QSize:
    if (natural := font.width(text)) <= width and "\n" not in text:
        return QSize(natural, font.height)
    return QSize(width, font.metrics.boundingRect(QRect(0, 0, width, 10_000), WRAPPED, text).height())


def rounded(painter: QPainter, box: QRect | QRectF, radius: float, fill: str, edge: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(edge)) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = 0.5 if edge else 0
    painter.drawRoundedRect(QRectF(box).adjusted(inset, inset, -inset, -inset), radius, radius)


def pill_size(tag: Tag, most: int = 10_000) -> QSize:
    return wrapped_size(tag.text, face("small", True), most - 16) + QSize(16, 5)


def pill(painter: QPainter, box: QRect, tag: Tag) -> None:
    font = face("small", True)
    rounded(painter, box, (font.height + 5) / 2, f"{tag.tone}_wash")
    flags = WRAPPED if box.height() > font.height * 1.8 else LEFT
    write(painter, box.adjusted(8, 0, -8, 0), tag.text, font, tag.tone, flags)


def pill_within(painter: QPainter, box: QRect, tag: Tag) -> None:
    size = pill_size(tag).boundedTo(box.size())
    pill(
        painter,
        QRect(box.left(), box.top() + (box.height() - size.height()) // 2, size.width(), size.height()),
        tag,
    )


def die(
    painter: QPainter, box: QRect, spots: int, fill: str = "accent", ink: str = "on_accent", edge: str = ""
) -> None:
    rounded(painter, box, box.width() / 5, fill, edge)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(ink))
    centre, reach, radius = QRectF(box).center(), box.width() / 4.2, box.width() / 11
    for x, y in _SPOTS.get(spots, []):
        painter.drawEllipse(centre + QPointF(x * reach, y * reach), radius, radius)


def blank(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=256)
def mark(shape: str, size: int, ratio: float, look: Face, ink: str = "accent") -> QPixmap:
    """Drawn once, since a tab shows hundreds. A change of theme makes a new `look`."""
    pixmap, box = blank(QSize(size, size), ratio), QRect(0, 0, size, size)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if shape == "die":
            die(painter, box, 3, ink, "surface")
        else:
            painter.setPen(QPen(colour(ink), size / 7))
            painter.setBrush(colour(ink) if shape == "pip" else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QRectF(box).adjusted(size / 13, size / 13, -size / 13, -size / 13))
    return pixmap


class MeterShape:
    """A meter fitted to a width: a mark for each point or die, or a mark and a number if they are many."""

    def __init__(self, meter: Meter, most: int) -> None:
        self.meter = meter
        self._font = face("normal", meter.shape == "level")
        self._size = round(self._font.height * (1.1 if meter.shape == "dice" else 0.78))
        self._step = self._size + max(3, self._size // 5)
        self._marks = max(meter.count, meter.limit or 0)
        self._text = "" if meter.shape == "pips" and meter.limit else str(meter.count)
        if meter.shape == "dice" and self.width > most:
            self._size = self._size * 3 // 4
            self._step = self._size + 2
        if self._marks > MOST_DRAWN or (self._marks > 1 and self.width > most):
            self._marks = 1
            self._text = f"× {meter.count:,}" if meter.shape == "dice" else str(meter)

    @property
    def width(self) -> int:
        return self._marks * self._step + (self._font.width(self._text) + 3 if self._text else 0)

    def paint(self, painter: QPainter, box: QRect, ink: str = "") -> None:
        ink = ink or self.meter.counts or "accent"
        spot = QRect(box.left(), box.top() + (box.height() - self._size) // 2, self._size, self._size)
        ratio = painter.device().devicePixelRatio()
        for index in range(self._marks):
            shape = "die" if self.meter.shape == "dice" else "pip" if index < self.meter.count else "ring"
            painter.drawPixmap(spot.topLeft(), mark(shape, self._size, ratio, self._font, ink))
            spot.translate(self._step, 0)
        if self._text:
            number = QRect(spot.left() + 3, box.top(), self._font.width(self._text), box.height())
            write(painter, number, self._text, self._font, "muted" if self.meter.shape == "dice" else "text")
