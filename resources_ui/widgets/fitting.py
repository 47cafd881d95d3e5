"""Keeping a window on its screen. At 150%, a small laptop leaves one about 910 by 430."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QVBoxLayout, QWidget

from resources_ui import theme
from resources_ui.widgets.layouts import Scrolled, holder

# A window's title bar and borders cannot be measured until it is shown.
_FRAME = QSize(20, 50)
_BARS_AND_MARGINS = 240  # pixels, which do not grow with the text


def room_for(window: QWidget) -> QSize:
    return window.screen().availableSize() - _FRAME


def is_low(widget: QWidget) -> bool:
    """Whether its window has room for only one thing at a time between the bars."""
    return widget.window().height() < theme.em(16) + _BARS_AND_MARGINS


class _Stack(QVBoxLayout):
    def hasHeightForWidth(self) -> bool:
        """Or a scroll area would give it the height that it would like, rather than the least."""
        return False


class WithinTheScreen(Scrolled):
    """A window's contents, which scroll only once the screen is too small for them."""

    def __init__(self, *parts: QWidget, grow: QWidget) -> None:
        stack = _Stack()
        stack.setContentsMargins(0, 0, 0, 0)
        stack.setSpacing(0)
        for part in parts:
            stack.addWidget(part, int(part is grow))
        self.contents = holder(stack)
        super().__init__(self.contents)
        self.setHorizontalScrollBarPolicy(self.verticalScrollBarPolicy())

    def minimumSizeHint(self) -> QSize:
        above = QSize(0, self.y())
        return self.contents.minimumSizeHint().boundedTo(room_for(self) - above)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)
