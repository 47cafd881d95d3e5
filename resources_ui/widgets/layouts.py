from collections.abc import Iterator
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from resources_ui.widgets.wings import wings

STRETCH = None
MARGIN = 14

Piece = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)


def row(
    *items: Piece, on: QWidget | None = None, grow: Piece = None, margin: int = 0, gap: int = 8
) -> QHBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), items, grow, margin, gap)


def column(
    *items: Piece, on: QWidget | None = None, grow: Piece = None, margin: int = 0, gap: int = 8
) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), items, grow, margin, gap)


def _filled(box: Box, items: tuple[Piece, ...], grow: Piece, margin: int, gap: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item, int(item is grow))
        else:
            box.addLayout(item, int(item is grow))
    return box


def holder(layout: QLayout) -> QWidget:
    """A layout that can be hidden as one."""
    widget = QWidget(wings())
    widget.setLayout(layout)
    return widget


class Panel(QFrame):
    def __init__(self) -> None:
        super().__init__(wings())
        self.setObjectName("card")


class Scrolled(QScrollArea):
    def __init__(self, content: QWidget) -> None:
        super().__init__(wings())
        content.setObjectName("scrolled")
        self.viewport().setObjectName("scroll_viewport")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def take_refuge(refuge: QWidget) -> bool:
    """When Qt moves the focus off a control that has gone, it must not land where a key would act."""
    focused = refuge.window().focusWidget()
    gone = focused is not None and not (focused.isVisible() and focused.isEnabled())
    if gone:
        refuge.setFocus()
    return gone


def move_focus(root: QWidget, forward: bool) -> bool:
    """Makes Tab follow the layout where there are cards. Qt would put each new row last in the window."""
    focused = root.window().focusWidget()
    stops = list(tab_stops(root))
    if not stops:
        return False
    # A row holds its buttons, and a spin box its editor: the innermost stop counts.
    here = max((at for at, stop in enumerate(stops) if focused and stop.isAncestorOf(focused)), default=None)
    there = 0 if here is None else (here + (1 if forward else -1)) % len(stops)
    focus_in_view(
        stops[there], Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    )
    return True


def focus_in_view(widget: QWidget, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
    """The next key must not go to something that is scrolled out of sight."""

    def scroll() -> None:
        for area in widget.window().findChildren(Scrolled):
            if area.isAncestorOf(widget):
                middle = widget.mapTo(area.widget() or area, widget.rect().center())
                area.ensureVisible(0, middle.y(), 0, widget.height() // 2 + 8)

    widget.setFocus(reason)
    # Once whatever has just appeared is laid out.
    QTimer.singleShot(0, widget, scroll)


def tab_stops(item: QWidget | QLayout) -> Iterator[QWidget]:
    parts: list[QWidget | QLayout | None]
    if isinstance(item, QLayout):
        held = (item.itemAt(index) for index in range(item.count()))
        parts = [each.widget() or each.layout() for each in held if each]
    elif not item.isVisible():
        return
    elif isinstance(item, QTabWidget):
        parts = [item.tabBar(), item.currentWidget()]
    elif isinstance(item, QScrollArea):
        parts = [item.widget()]
    elif isinstance(item, QSplitter):
        parts = [item.widget(index) for index in range(item.count())]
    else:
        if item.focusPolicy() & Qt.FocusPolicy.TabFocus and not item.focusProxy() and item.isEnabled():
            yield item
        if isinstance(item, QAbstractScrollArea):
            return
        parts = (
            [item.layout()]
            if item.layout()
            else [each for each in item.children() if isinstance(each, QWidget)]
        )
    for part in parts:
        if part is not None:
            yield from tab_stops(part)
