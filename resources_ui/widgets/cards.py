"""Cards of rows. They reuse their widgets and repaint only what differs, to keep an action within a frame."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from resources_ui import theme
from resources_ui.widgets import painting
from resources_ui.widgets.card_row import CardRow, CardRowView
from resources_ui.widgets.wings import wings

GAP = 12
_NARROW = 14  # ems, below which a card gives most of its side margins to its rows


class _Arranged(QWidget):
    """Places its own children, and is as tall as they need for its width.

    Qt's layouts would add 2 ms to a purchase, which takes it past the frame.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent or wings())
        self._height = 0
        self._heights: dict[tuple[int, int], int] = {}  # Qt's layouts ask many times over
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def boxes(self, width: int) -> list[QRect]:
        raise NotImplementedError

    def arrange(self) -> None:
        raise NotImplementedError

    def heightForWidth(self, width: int) -> int:
        key = width, theme.em(1)
        if key not in self._heights:
            self._heights[key] = max((box.bottom() + 1 for box in self.boxes(width)), default=0)
        return self._heights[key]

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._height = self.heightForWidth(self.width())
        self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            # Once the children too have taken up the new size of text.
            QTimer.singleShot(0, self, self.rearrange)

    def rearrange(self) -> None:
        self._heights.clear()
        self.arrange()
        # Laying out the whole tab again is needed only when the height has changed.
        if self._height != (height := self.heightForWidth(self.width())):
            self._height = height
            self.updateGeometry()


class Card(_Arranged):
    def __init__(self, parent: QWidget | None = None, *, framed: bool = False) -> None:
        self.views: list[CardRowView] = []
        self._spare: list[CardRowView] = []
        self._highlighted = False
        self._margin = 9 if framed else 0
        super().__init__(parent)

    def show_rows(self, rows: Sequence[CardRow]) -> bool:
        """Returns whether they look any different."""
        changed = len(rows) != len(self.views)
        while len(self.views) > len(rows):
            self._spare.append(self.views.pop())
            self._spare[-1].hide()
        while len(self.views) < len(rows):
            self.views.append(self._spare.pop() if self._spare else CardRowView(self))
            self.views[-1].show()
        for view, row in zip(self.views, rows, strict=True):
            changed |= view.show_row(row)
        if changed:
            self.rearrange()
        return changed

    def highlight(self, on: bool) -> None:
        if on != self._highlighted:
            self._highlighted = on
            self.update()

    def boxes(self, width: int) -> list[QRect]:
        boxes: list[QRect] = []
        side = self._margin // 3 if width < theme.em(_NARROW) else self._margin
        y, inner = self._margin, width - 2 * side
        for view in self.views:
            y += 6 if view.row.style == "caption" and boxes else 0
            boxes.append(QRect(side, y, inner, view.heightForWidth(inner)))
            y += boxes[-1].height() + 2
        return boxes

    def heightForWidth(self, width: int) -> int:
        return super().heightForWidth(width) + self._margin

    def arrange(self) -> None:
        for view, box in zip(self.views, self.boxes(self.width()), strict=True):
            view.place(box)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._margin:
            with QPainter(self) as painter:
                painting.rounded(
                    painter, self.rect(), 8, "surface", "accent" if self._highlighted else "line"
                )


class CardGrid(_Arranged):
    """As many columns as fit; cards that share a row share its height."""

    def __init__(self, least_width: float, squeezed: float) -> None:
        """Cards are `squeezed` to as few ems as that before a second row is begun."""
        self.cards: list[Card] = []
        self._widths = least_width, squeezed
        super().__init__()

    def show_cards(self, cards: Sequence[Sequence[CardRow]], highlighted: int | None = None) -> None:
        changed = len(cards) != len(self.cards)
        while len(self.cards) > len(cards):
            self.cards[-1].hide()
            self.cards.pop().deleteLater()
        while len(self.cards) < len(cards):
            self.cards.append(Card(self, framed=True))
            self.cards[-1].show()
        for index, (card, rows) in enumerate(zip(self.cards, cards, strict=True)):
            changed |= card.show_rows(rows)
            card.highlight(index == highlighted)
        if changed:
            self.rearrange()

    def boxes(self, width: int) -> list[QRect]:
        roomy, squeezed = (theme.em(ems) for ems in self._widths)
        fitting = max(1, (width + GAP) // (roomy + GAP))
        gap = GAP if len(self.cards) <= fitting else GAP // 2
        fitting = max(1, (width + gap) // (squeezed + gap)) if gap < GAP else fitting
        # A lone card as wide as the window would be hard to read.
        columns = min(fitting, max(len(self.cards), 2))
        each = (width + gap) // columns - gap
        boxes, y = [], 0
        for start in range(0, len(self.cards), columns):
            cards = self.cards[start : start + columns]
            height = max(card.heightForWidth(each) for card in cards)
            boxes += [QRect(index * (each + gap), y, each, height) for index in range(len(cards))]
            y += height + gap
        return boxes

    def arrange(self) -> None:
        for card, box in zip(self.cards, self.boxes(self.width()), strict=True):
            card.setGeometry(box)
