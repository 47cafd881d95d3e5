from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from gm_tool.model.draft import Draft
from gm_tool.quick.suggestions import Action, PassTime, Shop, ShowLedger, Suggestion
from gm_tool.search import SearchIndex
from resources_ui import commands, theme
from resources_ui.dialogs import time_and_place
from resources_ui.session import Session
from resources_ui.widgets.fields import TextField
from resources_ui.widgets.text import ENTER, Press

if TYPE_CHECKING:
    from resources_ui.shell.suggestion_list import Candidate, SuggestionList

_SHOWN = 8


class QuickBar(TextField):
    """Type what happens, see what it will do, press Enter."""

    shop = Signal(object)

    def __init__(self, session: Session, menu_commands: Callable[[], list[tuple[str, str, Press]]]) -> None:
        super().__init__("Quick bar", hint="Type what happens (Ctrl+K)")
        self.setToolTip("Such as: horse · iris buy sword · all water · jasmine mana -2 · +3 days")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setMaxLength(200)
        self.session = session
        self._menu_commands = menu_commands
        self._came_from: QWidget | None = None
        self._list: SuggestionList | None = None
        self.textChanged.connect(self._suggest)
        session.changed.connect(self._suggest)

    @property
    def candidates(self) -> "SuggestionList":
        if self._list is None:
            from resources_ui.shell.suggestion_list import SuggestionList

            self._list = SuggestionList(self)
            self._list.clicked.connect(self._run)
        return self._list

    def sizeHint(self) -> QSize:
        return QSize(theme.em(20 if self.window().width() > theme.em(68) else 8), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(7), super().sizeHint().height())

    def summon(self) -> None:
        self._came_from = self.window().focusWidget()
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        tab = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        )
        if tab and self.text() and (current := self.candidates.current):
            self.setText(current[0].words)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        if step and (count := len(self.candidates.rows.things)):
            self.candidates.go_to((self.candidates.currentIndex().row() + step) % count)
        elif event.key() in ENTER:
            self._run()
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            if self._came_from and isValid(self._came_from):
                self._came_from.setFocus()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._suggest()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._list:
            self._list.hide()

    def _suggest(self) -> None:
        if not self.text().strip() or self.window().focusWidget() is not self:
            if self._list:
                self._list.hide()
            return
        from gm_tool.quick.phrases import suggest

        session = self.session
        campaign = session.opened.campaign if session.opened else None
        acts = suggest(campaign, session.chart_index, self.text(), session.selected)
        found: list[Candidate] = [
            (each, partial(self._do, each.action) if each.action else None) for each in acts
        ]
        for far, (name, menu, run) in SearchIndex(self._menu_commands(), lambda command: command[0]).ranked(
            self.text()
        ):
            found.append((Suggestion(name, f"{menu} menu", None, far), run))
        found.sort(key=lambda candidate: candidate[0].distance)
        self.candidates.offer(found[:_SHOWN])

    def _run(self) -> None:
        current = self.candidates.current
        if self.text().strip() and current and current[1]:
            self.clear()
            self.session.attempt(current[1])

    def _do(self, action: Action) -> None:
        match action:
            case Draft():
                self.session.offer(action)
            case PassTime():
                time_and_place.pass_time(self.session, action.days)
            case ShowLedger():
                commands.show_ledger(self.session, action.character)
            case Shop():
                self.shop.emit(action)
            case _:
                from resources_ui.dialogs.task_form import throw

                throw(self.session, action)
