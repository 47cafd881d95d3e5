"""Input fields. Each takes its accessible name, and none changes under an idle scroll wheel."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from gm_tool import limits
from resources_ui import theme
from resources_ui.widgets.layouts import column
from resources_ui.widgets.text import Label, literal, shortened
from resources_ui.widgets.wings import wings

T = TypeVar("T")


class TextField(QLineEdit):
    def __init__(self, name: str, value: str = "", hint: str = "", known: Iterable[str] = ()) -> None:
        super().__init__(value, wings())
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        if suggestions := list(known):
            completer = QCompleter(suggestions, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.setCompleter(completer)

    @property
    def value(self) -> str:
        return " ".join(self.text().split())

    def event(self, event: QEvent) -> bool:
        # A field with no typing to take back leaves Undo and Redo to the campaign.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if undoing and not (self.text() and self.isModified()):
                return False
        return super().event(event)


class Notes(QPlainTextEdit):
    def __init__(self, name: str, value: str = "", hint: str = "") -> None:
        super().__init__(value, wings())
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setFixedHeight(theme.em(4))

    @property
    def value(self) -> str:
        return self.toPlainText().strip()


class Number(QSpinBox):
    def __init__(self, name: str, value: int, lowest: int = 0, highest: int = limits.COUNT) -> None:
        super().__init__(wings())
        self.setAccessibleName(name)
        self.setRange(min(lowest, value), max(highest, value))
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.ems = 3 + 0.6 * max(3, len(str(highest)))  # its width, which follows the size of the text

    def sizeHint(self) -> QSize:
        return QSize(theme.em(self.ems), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class OptionalNumber(Number):
    """One step below zero it has no value, and says so in a word."""

    def __init__(self, name: str, value: int | None, highest: int, without: str) -> None:
        super().__init__(name, -1 if value is None else value, -1, highest)
        self.setSpecialValueText(without)
        self.ems = max(self.ems, 3 + 0.6 * len(without))

    @property
    def number(self) -> int | None:
        return None if self.value() < 0 else self.value()


class Tick(QCheckBox):
    def __init__(self, text: str, ticked: bool = False) -> None:
        super().__init__(wings())
        self.relabel(text)
        self.setChecked(ticked)

    def relabel(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)


class Dropdown(QComboBox, Generic[T]):
    """Keeps its values in Python, since item data comes back from Qt as other types."""

    def __init__(self, name: str, options: Iterable[tuple[str, T]] = (), current: T | None = None) -> None:
        super().__init__(wings())
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(16)
        self._options: list[tuple[str, T]] = []
        self.offer(options, current)

    @property
    def value(self) -> T:
        return self._options[self.currentIndex()][1]

    def offer(self, options: Iterable[tuple[str, T]], current: T | None = None) -> None:
        """Sends no signal. The first option is chosen if `current` is not among them."""
        options = list(options)
        with QSignalBlocker(self):
            if options != self._options:
                self.clear()
                self.addItems([shortened(text, 60) for text, _ in options])
                self._options = options
            self.setCurrentIndex(next((at for at, (_, value) in enumerate(options) if value == current), 0))

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(QSize(theme.em(6), theme.em(9)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def captioned(field: QWidget) -> QLayout:
    return column(Label(field.accessibleName(), "caption"), field, gap=2)
