"""Labels, buttons and menus in which a user's text stays text."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSizePolicy, QWidget

from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.wings import wings

Press = Callable[[], object]
Offers = list[tuple[str, Press]]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & would mark a shortcut and a tab would begin one."""
    return " ".join(text.split()).replace("&", "&&")


def tooltip(text: str) -> str:
    """Tooltips guess whether they are HTML; this leaves nothing to guess."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Sets a property that the style sheet selects on."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__(wings())
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            # Or one unbroken word would set the width of the window.
            self.setMinimumWidth(1)

    def say(self, text: str, tone: str = "") -> None:
        """Takes no room while there is nothing to say."""
        self.setText(text)
        restyle(self, "tone", tone)
        self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that gives way, with an ellipsis, when there is no room."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(" ".join(text.split()))
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(40, self.sizeHint().width()), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, text
            )


class Button(QPushButton):
    def __init__(self, text: str, press: Press | None = None, role: str = "", tip: str = "") -> None:
        super().__init__(wings())
        self.press = press
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setToolTip(tooltip(tip))
        self.relabel(text)
        self.clicked.connect(self._pressed)

    def relabel(self, text: str, name: str = "") -> None:
        """`name` is for screen readers, where the text alone would not say enough."""
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def _pressed(self) -> None:
        if self.press:
            self.press()


class MenuItem(QAction):
    def __init__(self, parent: QWidget, text: str, run: Press) -> None:
        super().__init__(literal(text), parent)
        self.run = run
        self.setAutoRepeat(False)
        # Or macOS would move any command that mentions "settings" to the application menu.
        self.setMenuRole(QAction.MenuRole.NoRole)
        self.triggered.connect(self._triggered)

    def _triggered(self) -> None:
        self.run()


def fill_menu(menu: QMenu, offers: Offers) -> QMenu:
    menu.clear()
    ignore_held_keys(menu)
    for text, run in offers:
        menu.addAction(MenuItem(menu, shortened(text, 80), run))
    return menu


def pop_up(parent: QWidget, offers: Offers, at: QPoint, *, first_highlighted: bool = False) -> None:
    menu = fill_menu(QMenu(parent.window()), offers)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)
    if first_highlighted:
        menu.setActiveAction(menu.actions()[0])


class MenuButton(Button):
    """Its menu is made afresh each time it opens."""

    def __init__(self, text: str, offers: Callable[[], Offers]) -> None:
        super().__init__(text, role="menu")
        self._offers = offers
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        fill_menu(self._menu, self._offers())
