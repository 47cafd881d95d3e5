from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from gm_tool.model.campaign import Campaign
from gm_tool.views.outcome import touched
from resources_ui import keys, shell, theme
from resources_ui.session import Session
from resources_ui.shell.menus import Available
from resources_ui.widgets.fields import TextField
from resources_ui.widgets.text import ENTER

if TYPE_CHECKING:
    from gm_tool.quick.reader import Reader
    from resources_ui.shell.suggestion_list import SuggestionList

_REMEMBERED = 100


class QuickBar(TextField):
    """Type what happens, see what it will do, press Enter."""

    shop = Signal(object)
    done = Signal(object)  # the ids of what a line has changed

    def __init__(self, session: Session, menu_commands: Callable[[], list[Available]]) -> None:
        super().__init__("Quick bar", hint=keys.named("Type what happens (Ctrl+K)"))
        self.setToolTip("Click for examples from this campaign")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Far past the reader's own limit, so that a long paste is refused rather than cut short and obeyed.
        self.setMaxLength(1000)
        self.session = session
        self._menu_commands = menu_commands
        self._came_from: QWidget | None = None
        self._list: SuggestionList | None = None
        self._earlier: list[str] = []
        self._recalled = 0  # how many lines back the text is from, until it is edited
        self._awaited = 0  # the id that the last line's entry will have, perhaps after a dialog
        self.textChanged.connect(self._suggest)
        self.textEdited.connect(self._stop_recalling)
        session.changed.connect(self._suggest)
        session.changed.connect(self._changed)

    @property
    def candidates(self) -> "SuggestionList":
        if self._list is None:
            self._list = shell.suggestion_list.SuggestionList(self)
            self._list.clicked.connect(self._take)
        return self._list

    @cached_property
    def reader(self) -> "Reader":
        return shell.quick_actions.reader_with(self._menu_commands)

    def prepare(self) -> None:
        """Readies the first keystroke."""
        self.reader.read(self._campaign, "spelling")
        self.candidates.ensurePolished()

    def sizeHint(self) -> QSize:
        spare = self.window().width() - theme.em(56)  # the date and its buttons come first
        return QSize(max(theme.em(8), min(theme.em(20), spare)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(7), super().sizeHint().height())

    def summon(self) -> None:
        self._came_from = self.window().focusWidget()
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()
        self._invite()

    def begin(self, typed: str) -> None:
        self.summon()
        self.insert(typed)

    def event(self, event: QEvent) -> bool:
        tab = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        )
        if tab and self._list and (reading := self._list.reading):
            self._complete(reading.words)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key())):
            self._step(step)
        elif event.key() in ENTER:
            if not event.isAutoRepeat():
                self._take()
        elif event.key() == Qt.Key.Key_Escape:
            self._empty()
            if self._came_from and isValid(self._came_from):
                self._came_from.setFocus()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._invite()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._suggest()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._hide_list()

    @property
    def _campaign(self) -> Campaign | None:
        return self.session.opened.campaign if self.session.opened else None

    def _suggest(self) -> None:
        if self.value and self.window().focusWidget() is self:
            self.candidates.offer(self.reader.read(self._campaign, self.text(), self.session.selected))
        else:
            self._hide_list()

    def _changed(self) -> None:
        if self._awaited:
            QTimer.singleShot(0, self, self._report)  # once the tabs have been laid out afresh

    def _report(self) -> None:
        journal = self.session.opened.journal if self.session.opened else ()
        if journal and journal[-1].id == self._awaited:
            self._awaited = 0
            self.done.emit(touched(journal[-1]))

    def _invite(self) -> None:
        """Only when the bar is asked for: it also has the focus at start-up and after each line."""
        if not self.value and (examples := self.reader.invitations(self._campaign)):
            self.candidates.invite(examples)

    def _hide_list(self) -> None:
        if self._list:
            self._list.hide()

    def _step(self, by: int) -> None:
        choosing = self.value or (self._list and self._list.reading)
        if self._recalled or (by < 0 and not choosing):
            self._recalled = min(self._recalled - by, len(self._earlier))
            self.setText(self._earlier[-self._recalled] if self._recalled else "")
        elif self.candidates.isHidden():
            self._invite()
        else:
            self.candidates.step(by)

    def _stop_recalling(self) -> None:
        self._recalled = 0

    def _complete(self, words: str) -> None:
        self._stop_recalling()
        self.setText(words)

    def _empty(self) -> None:
        self._complete("")
        self._hide_list()

    def _take(self) -> None:
        reading = self._list.reading if self._list else None
        if reading is None:
            self._stop_recalling()  # so that the arrows can choose
        elif not self.value:
            self._complete(reading.words)  # an example is to be looked at before it is done
        elif reading.action:
            line = self.value
            self._earlier = [*(each for each in self._earlier[-_REMEMBERED:] if each != line), line]
            self._empty()
            campaign = self._campaign
            self._awaited = campaign.next_id if campaign and not reading.command.asks else 0
            self.session.attempt(
                partial(shell.quick_actions.carry_out, self.session, reading.action, self.shop.emit)
            )
