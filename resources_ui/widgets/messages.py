"""Message boxes. None blocks: what happens next is passed in."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from resources_ui import theme
from resources_ui.widgets.fitting import room_for
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.modal import Modal
from resources_ui.widgets.text import Button, Label, Press, shortened


class Message(Modal):
    def __init__(
        self, parent: QWidget | None, text: str, answers: dict[str, Press], dismiss: str, default: str
    ) -> None:
        # Not the child of another message, which takes its children along when it is answered.
        modal = QApplication.activeModalWidget()
        super().__init__(parent if modal is None or isinstance(modal, Message) else modal, "GM Tool")
        self.words = Label(shortened(text, 1500), wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(text)
        presses: dict[str, Press] = {dismiss: self.reject}
        presses |= {label: partial(self._answer, then) for label, then in reversed(answers.items())}
        buttons = {
            label: Button(label, press, "primary" * (label == default)) for label, press in presses.items()
        }
        layout = column(self.words, row(STRETCH, *buttons.values()), on=self, margin=18, gap=16)
        width = max(theme.em(32), layout.minimumSize().width())
        if layout.heightForWidth(width) > room_for(self).height():
            width = room_for(self).width()
        self.resize(width, layout.heightForWidth(width))
        buttons[default].setFocus()
        buttons[default].installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Down and Enter, meant for the next row of a table, must not overrule anything either."""
        return isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)

    def _answer(self, then: Press) -> None:
        self.accept()
        then()


def ask(
    parent: QWidget | None, text: str, answers: dict[str, Press], dismiss: str = "Cancel", default: str = ""
) -> None:
    """Enter dismisses, or gives the `default` answer, which must overrule, discard and replace nothing."""
    message = Message(parent, text, answers, dismiss, default or dismiss)
    if parent is None or parent.window().isVisible():
        message.show()
    else:  # at start-up, when the window would come up over it and take no input
        QTimer.singleShot(0, message, message.show)


def inform(parent: QWidget | None, text: str) -> None:
    ask(parent, text, {}, "OK")


def ask_to_allow(parent: QWidget, rule: str, allow: Press) -> None:
    ask(
        parent,
        f"{rule}\n\nYou have the last word. The ledger will show it as a GM ruling.",
        {"Allow anyway": allow},
    )
