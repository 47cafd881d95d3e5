"""One line of a card: a stat, painted, with real buttons beside it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_tool.stats import Stat, Tag
from resources_ui import theme
from resources_ui.theme import Face, face
from resources_ui.widgets import emblems, painting
from resources_ui.widgets.dragging import drag
from resources_ui.widgets.painting import MeterShape
from resources_ui.widgets.text import ENTER, Button, Offers, Press, pop_up, restyle, shortened, tooltip

PAD = 6  # room for the hover and focus marks around the text
_ROOM_FOR_ICONS = 11  # ems; in a narrower row the name needs the space


@dataclass(frozen=True)
class Act:
    text: str
    press: Press = field(compare=False)
    name: str = ""  # for screen readers
    enabled: bool = True
    role: str = "compact"


@dataclass(frozen=True)
class CardRow:
    stat: Stat
    acts: tuple[Act, ...] = ()
    style: Literal["line", "title", "caption", "link"] = "line"
    # What a click offers, given the record that was clicked. A lone offer runs at once.
    offers: Callable[[int], Offers] | None = field(default=None, compare=False)
    draggable: bool = False
    ink: str = ""  # of the character whom it names


def caption(text: str, *acts: Act) -> CardRow:
    return CardRow(Stat(text), acts, "caption")


def quiet(text: str) -> CardRow:
    return CardRow(Stat("", detail=text))


def link(text: str, press: Press) -> CardRow:
    return CardRow(Stat(text), style="link", offers=lambda _: [(text, press)])


@dataclass
class _Places:
    height: int = 0
    emblem: QRect | None = None
    title: QRect = field(default_factory=QRect)
    detail: QRect = field(default_factory=QRect)
    meter: tuple[MeterShape, QRect] | None = None
    tags: list[tuple[Tag, QRect]] = field(default_factory=list)
    buttons: list[QRect] = field(default_factory=list)


class CardRowView(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.row = CardRow(Stat(""))
        self.buttons: list[Button] = []
        self._grip: QPoint | None = None  # where the mouse went down
        self._placed: dict[tuple[int, Face], _Places] = {}

    @property
    def record(self) -> int:
        return self.row.stat.record

    def show_row(self, row: CardRow) -> bool:
        """Returns whether it looks any different."""
        same = row == self.row and bool(row.offers) == bool(self.row.offers)
        self.row = row
        while len(self.buttons) < len(row.acts):
            self.buttons.append(Button("", role=row.acts[len(self.buttons)].role))
            self.buttons[-1].setParent(self)
        for button, act in zip(self.buttons, row.acts, strict=False):
            button.press = act.press
        if same:
            return False
        for button, act in zip(self.buttons, row.acts, strict=False):
            button.relabel(act.text, act.name)
            restyle(button, "role", act.role)
            button.setEnabled(act.enabled)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(row.acts))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if row.offers else Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover, bool(row.offers))
        self.setCursor(Qt.CursorShape.PointingHandCursor if row.offers else Qt.CursorShape.ArrowCursor)
        self.setAccessibleName(str(row.stat))
        self.setToolTip(tooltip(str(row.stat)) if row.stat.title and row.style in ("line", "title") else "")
        self._placed.clear()
        self.update()
        return True

    def heightForWidth(self, width: int) -> int:
        return self._places(width).height

    def place(self, box: QRect) -> None:
        self.setGeometry(box)
        for button, spot in zip(self.buttons, self._places(box.width()).buttons, strict=False):
            button.setGeometry(spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        stat, style, places = self.row.stat, self.row.style, self._places(self.width())
        with QPainter(self) as painter:
            if self.row.offers and (self.underMouse() or self.hasFocus()):
                painting.rounded(painter, self.rect(), 5, "selection", "accent" if self.hasFocus() else "")
            ink = {"caption": "muted", "link": "accent"}.get(style, "text")
            if places.emblem and stat.meter:
                emblems.icon(painter, places.emblem, stat.meter.counts, self._face())
            elif places.emblem:
                emblems.badge(painter, places.emblem, stat.title, self.row.ink)
            painting.write(painter, places.title, stat.title, self._face(), ink)
            if stat.detail:
                painting.write(
                    painter, places.detail, self._detail(), self._small(), "muted", painting.WRAPPED
                )
            if places.meter:
                places.meter[0].paint(painter, places.meter[1])
            for tag, box in places.tags:
                painting.pill(painter, box, tag)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.row.draggable and self._grip is not None and event.buttons() & Qt.MouseButton.LeftButton:
            grip = self._grip
            if (event.position().toPoint() - grip).manhattanLength() >= QApplication.startDragDistance():
                self._grip = None
                drag(self, self.record, grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        clicked, self._grip = self._grip is not None, None
        if clicked and self.rect().contains(point):
            tags = (tag.record for tag, box in self._places(self.width()).tags if box.contains(point))
            self._open(next(tags, 0), point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open(0, event.pos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._open(0, self.rect().bottomLeft())
        else:
            super().keyPressEvent(event)

    def _open(self, record: int, at: QPoint) -> None:
        offers = self.row.offers(record or self.record) if self.row.offers else []
        if len(offers) == 1:
            offers[0][1]()
        elif offers:
            pop_up(self, offers, self.mapToGlobal(at))

    def _face(self) -> Face:
        size = {"title": "title", "caption": "small"}.get(self.row.style, "normal")
        return face(size, self.row.stat.strong or self.row.style in ("title", "caption", "link"))

    def _small(self) -> Face:
        return face("small")

    def _detail(self) -> str:
        return shortened(self.row.stat.detail, 400)

    def _places(self, width: int) -> _Places:
        key = width, self._face()
        if key not in self._placed:
            if len(self._placed) > 3:
                self._placed.clear()
            self._placed[key] = self._lay_out(width)
        return self._placed[key]

    def _lay_out(self, width: int) -> _Places:
        stat, font, places = self.row.stat, self._face(), _Places()
        hints = [button.sizeHint() for button in self.buttons[: len(self.row.acts)]]
        sizes = [hint.expandedTo(QSize(hint.height(), 0)) for hint in hints]
        buttons_width = sum(size.width() + 6 for size in sizes)
        buttons_height = max((size.height() for size in sizes), default=0)
        # Buttons that would crowd out the text go below it.
        below = buttons_width > width * 0.6
        right = width - PAD - (0 if below else buttons_width)
        line = font.height + 6 if stat.title else 0
        if not stat.detail and not below:
            line = max(line, buttons_height + 4)

        free = self._lay_out_first_line(places, right, line)
        y = line
        if stat.detail:
            size = painting.wrapped_size(self._detail(), self._small(), right - PAD)
            places.detail = QRect(PAD, y - 2 if line else 2, right - PAD, size.height())
            y = places.detail.bottom() + 4
        y = self._lay_out_tags(places, free, right, y)

        top = y if below else max(2, (y - buttons_height) // 2)
        x = width - PAD - buttons_width + 6
        for size in sizes:
            places.buttons.append(QRect(QPoint(x, top), size))
            x += size.width() + 6
        places.height = max(y, top + buttons_height + 2)
        return places

    def _lay_out_first_line(self, places: _Places, right: int, height: int) -> QRect:
        """Returns the room left on it."""
        stat = self.row.stat
        title_width = self._face().width(stat.title)
        start, end = PAD, right
        if self.row.ink:
            places.emblem = QRect(PAD, 0, emblems.badge_width(), height)
        elif stat.meter and stat.meter.counts and right >= theme.em(_ROOM_FOR_ICONS):
            places.emblem = QRect(PAD, 0, emblems.icon_size(self._face()) + 5, height)
        if places.emblem:
            start += places.emblem.width()
        if stat.meter:
            shape = MeterShape(stat.meter, right - start - min(title_width + 8, right * 6 // 10))
            left = right - shape.width
            places.meter = shape, QRect(left, 0, shape.width, height)
            end = left - 8
        places.title = QRect(start, 0, min(title_width, end - start), height)
        return QRect(QPoint(places.title.right() + 9, 0), QPoint(end, height - 1))

    def _lay_out_tags(self, places: _Places, free: QRect, right: int, y: int) -> int:
        tags = self.row.stat.tags
        sizes = [painting.pill_size(tag, right - PAD) for tag in tags]
        needed = sum(size.width() + 4 for size in sizes) - 4
        if tags and needed <= free.width():
            x = free.right() - needed if self.row.style == "title" else free.left()
            for tag, size in zip(tags, sizes, strict=True):
                places.tags.append((tag, QRect(QPoint(x, (free.height() - size.height()) // 2), size)))
                x += size.width() + 4
            return y
        x, bottom = PAD, y
        for tag, size in zip(tags, sizes, strict=True):
            if x > PAD and x + size.width() > right:
                x, y = PAD, bottom
            places.tags.append((tag, QRect(QPoint(x, y), size)))
            x, bottom = x + size.width() + 4, max(bottom, y + size.height() + 3)
        return bottom
