"""Adding characters: by name alone, or each with their whole sheet."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from gm_tool.model.records import Character
from gm_tool.play import setup
from gm_tool.wealth import sharing
from resources_ui import dialogs, keys, theme
from resources_ui.dialogs.characters import character_fields
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes, Number, TextField, Tick
from resources_ui.widgets.text import Button, shortened

if TYPE_CHECKING:
    from resources_ui.dialogs.sheet_boxes import SheetBoxes


def add_character(session: Session) -> None:
    CharacterForm(session).open_up()


def bring_in_a_party(session: Session) -> None:
    CharacterForm(session).open_up(whole=True)


class CharacterForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Add a character", "Add", 32)
        self.sheet: SheetBoxes | None = None
        self._added = self._another = self._warned = False
        self._offered = sharing.on_offer(session.campaign) if session.campaign.uses("wealth") else {}
        self._read = character_fields(self, Character(name=""), self._follow_side)
        self._shares = {
            purse: self.add(Tick(f"Shares in {shortened(purse.name, 30)}", usual))
            for purse, usual in self._offered.items()
        }
        self._resets = [reset for field in self.findChildren(QWidget) if (reset := _resetting(field))]
        self._name = self.findChildren(TextField)[0]
        self._name.textEdited.connect(self._spread)
        self._more = Button("Whole sheet…", self._show_sheet, "link", "Type or paste all that they have")
        another = Button(
            "Add another", self._add_another, tip=keys.named("Add this one and go on to the next: Ctrl+Enter")
        )
        self.buttons.insertWidget(0, self._more)
        self.buttons.insertWidget(self.buttons.indexOf(self.ok), another)
        self.setTabOrder(self.cancel, another)
        for each in keys.bound(["Ctrl+Return", "Ctrl+Enter"]):
            QShortcut(each, self, self._add_another, autoRepeat=False)

    def open_up(self, *, whole: bool = False) -> None:
        if whole:
            self._show_sheet()
        self.run(self._add)

    def submit(self) -> None:
        self._another = False
        if self._added and not self._name.value and not self._has_lines():
            self.accept()
        else:
            super().submit()

    def accept(self) -> None:
        if not self._another:
            super().accept()
            return
        for reset in self._resets:
            reset()
        self._added, self._warned = True, False
        self.allow.hide()
        self.problem.say(f"{self.session.someone.name} has joined. Who is next?", "good")
        self._name.setFocus()

    def reject(self) -> None:
        """A sheet is too much typing to lose to one stray key."""
        if self._has_lines() and not self._warned:
            self._warned = True
            self.problem.say("This character has not been added. Cancel again to discard them.", "warn")
        else:
            super().reject()

    def _has_lines(self) -> bool:
        return self.sheet is not None and any(text.strip() for text in self.sheet.value.values())

    def _add_another(self) -> None:
        self._another = True
        super().submit()

    def _add(self) -> None:
        campaign, character = self.session.campaign, self._read()
        draft = self.sheet.add(character) if self.sheet else setup.add_character(campaign, character)
        self.commit(sharing.admit(draft, [purse for purse, tick in self._shares.items() if tick.isChecked()]))
        self.session.select(max(self.session.campaign.table(Character)))

    def _follow_side(self, gms_own: bool) -> None:
        for purse, tick in self._shares.items():
            tick.setChecked(self._offered[purse] and not gms_own)
        if self.sheet:
            self.sheet.read_soon()

    def _spread(self, text: str) -> None:
        """Several lines in Name are a pasted sheet."""
        if len(text.strip().splitlines()) > 1:
            sheet = self.sheet or self._show_sheet()
            self._name.setText(sheet.take(text))

    def _show_sheet(self) -> "SheetBoxes":
        self.sheet = dialogs.sheet_boxes.SheetBoxes(self.session, self._read)
        self._resets += [field.clear for field in self.sheet.fields.values()]
        self.add_beside(self.sheet, theme.em(84), theme.em(40))
        (next(iter(self.sheet.fields.values())) if self._name.value else self._name).setFocus()
        self._more.hide()
        return self.sheet


def _resetting(field: QWidget) -> Callable[[], None] | None:
    """What puts it back as it is now."""
    if isinstance(field, Number):
        return partial(field.setValue, field.value())
    if isinstance(field, Tick):
        return partial(field.setChecked, field.isChecked())
    return field.clear if isinstance(field, TextField | Notes) else None
