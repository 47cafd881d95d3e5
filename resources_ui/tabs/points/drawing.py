"""How the fight's cells and headings are painted."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gm_tool.model.records import RESOURCES, Belonging
from gm_tool.points.fight import Move
from gm_tool.words import counted
from resources_ui import theme
from resources_ui.tabs.points.lineup import (
    FIRST_MOVE,
    MOVES_HEADING,
    GiveCell,
    Lineup,
    MoreCell,
    MoveCell,
    NameCell,
    PointsCell,
)
from resources_ui.theme import Face, colour, face
from resources_ui.widgets import emblems, painting
from resources_ui.widgets.tables import ModelIndex

PADDING = 8
_FOCUSED = QStyle.StateFlag.State_HasFocus


def pips_of(cell: PointsCell, box: QRect) -> emblems.Pips:
    """Tension has no limit, and always a ring or more with which to raise it."""
    limit = max(6, cell.held + 1) if cell.limit is None else cell.limit
    return emblems.Pips(cell.held, limit, box.adjusted(PADDING, 0, -2, -1))


def chip_width(move: Move) -> int:
    """With room for Momentum to stand in, so that paying never moves a column under the pointer."""
    small = face("small")
    return small.width(move.name) + 2 * (emblems.icon_size(small) + small.width("0") + 6) + 2 * PADDING + 6


def rule_rows(table: QTableView, lineup: Lineup) -> None:
    """The rows' washes and lines, a row at a time: most cells are empty, and need no more."""
    width, current = table.viewport().width(), table.currentIndex().row()
    with QPainter(table.viewport()) as painter:
        for row, rank in enumerate(lineup.things):
            top, height = table.rowViewportPosition(row), table.rowHeight(row)
            if row == current or rank.character is None:
                painter.fillRect(
                    0, top, width, height, colour("selection" if row == current else "tension_wash")
                )
            painter.fillRect(0, top + height - 1, width, 1, colour("line"))


class FightDelegate(QStyledItemDelegate):
    def __init__(self, table: QTableView, lineup: Lineup) -> None:
        super().__init__(table)
        self._lineup = lineup

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if not (cell := self._lineup.cell(index)).text:
            return
        box, tension = option.rect, self._lineup.things[index.row()].character is None
        inner, frame = box.adjusted(PADDING, 0, -2, -1), box.adjusted(2, 2, -1, -3)
        match cell:
            case NameCell():
                _name(painter, inner, cell, tension)
            case PointsCell():
                numbers = f"{cell.held}" if cell.limit is None else f"{cell.held} of {cell.limit}"
                pips_of(cell, box).paint(painter, "tension" if tension else cell.resource, numbers)
            case MoveCell():
                height = theme.em(1.35)
                frame = QRect(
                    box.left() + 3, box.top() + (box.height() - 1 - height) // 2, box.width() - 6, height
                )
                ratio = painter.device().devicePixelRatio()
                painter.drawPixmap(
                    frame.topLeft(), _chip(cell.move, frame.width(), frame.height(), ratio, face())
                )
            case MoreCell():
                painting.write(painter, inner, f"+{len(cell.moves)}", face("small", True), "accent")
            case GiveCell():
                painting.write(painter, inner, "Give features…", face("small"), "muted")
        if _FOCUSED in option.state:
            _outline(painter, frame, QPen(colour("accent"), 2))


def _outline(painter: QPainter, box: QRect, pen: QPen) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _name(painter: QPainter, box: QRect, cell: NameCell, tension: bool) -> None:
    name, bold = " ".join(str(cell.text).split()), face(bold=True)
    if tension:
        emblems.icon(painter, box.adjusted(4, 0, 0, 0), "tension", bold)
        box.setLeft(box.left() + theme.em(1.3) + 8)
    else:
        box.setLeft(box.left() + emblems.badge(painter, box, name, "faint" if cell.faded else cell.ink))
    painting.write(painter, box, name, bold, "tension" if tension else "muted" if cell.faded else "text")
    box.setLeft(box.left() + bold.width(name) + 5)
    if cell.aside and box.width() > theme.em(1):
        painting.write(painter, box, "absent" if cell.faded else "rested", face("small"), "muted")


@lru_cache(maxsize=256)
def _chip(move: Move, width: int, height: int, ratio: float, look: Face) -> QPixmap:
    """Drawn once, since fifty of them take a frame. A change of theme makes a new `look`."""
    pixmap = painting.blank(QSize(width, height), ratio)
    with QPainter(pixmap) as painter:
        _draw_chip(painter, QRect(0, 0, width, height), move)
    return pixmap


def _draw_chip(painter: QPainter, box: QRect, move: Move) -> None:
    small, bold, blocked = face("small"), face("small", True), bool(move.obstacle)
    if blocked:
        _outline(painter, box, QPen(colour("faint"), 1, Qt.PenStyle.DashLine))
    else:
        painting.rounded(painter, box, 6, "surface", "edge")
    parts: list[tuple[str, str]] = [
        ("tension" if resource == "momentum" and move.with_tension else resource, str(amount))
        for resource, amount in move.pays.items()
    ]
    if isinstance(move.uses, Belonging):
        parts.append(("potion", f"×{move.left}"))
    elif move.left is not None:
        uses = counted(move.left, "use")
        needed = small.width(move.name + uses) + len(parts) * theme.em(1.6) + 2 * PADDING
        parts.append(("", uses if needed <= box.width() else f"×{move.left}"))
    right = box.right() - 3
    for icon, text in reversed(parts):
        font, ink = (bold, icon) if icon in (*RESOURCES, "tension") else (small, "muted")
        width = font.width(text) + 3 + (emblems.icon_size(small) + 2 if icon else 0)
        if right - width < box.left() + theme.em(1.5):
            break
        right -= width
        part = QRect(right, box.top(), width, box.height())
        if icon:
            part.setLeft(part.left() + emblems.icon(painter, part, icon, small, ink))
        painting.write(painter, part, text, font, ink)
    name = QRect(box.left() + 7, box.top(), right - box.left() - 9, box.height())
    painting.write(painter, name, " ".join(move.name.split()), small, "muted" if blocked else "text")


class Headings(QHeaderView):
    """Each resource's icon beside its name, and one heading over all the features."""

    def paintEvent(self, event: QPaintEvent) -> None:
        font, whole = face("small", True), self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, whole.bottom(), whole.width(), 1, colour("line"))
            for section, resource in enumerate(RESOURCES, start=1):
                if self.sectionSize(section) > PADDING:
                    box = self._box(section, self.sectionSize(section))
                    box.setLeft(box.left() + emblems.icon(painter, box, resource, face()) + 2)
                    painting.write(painter, box, resource.title(), font, "muted")
            rest = whole.width() - self.sectionViewportPosition(FIRST_MOVE)
            painting.write(painter, self._box(FIRST_MOVE, rest), MOVES_HEADING, font, "muted")

    def _box(self, section: int, width: int) -> QRect:
        return QRect(self.sectionViewportPosition(section) + PADDING, 0, width - PADDING, self.height())
