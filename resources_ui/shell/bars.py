"""What is always in view: the date and its controls, any warning, and the status line."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from gm_tool.words import a_few, in_place
from resources_ui import theme
from resources_ui.commands import time_and_place
from resources_ui.commands.buttons import button_for
from resources_ui.commands.players import BLANK, SECRET_ROLL
from resources_ui.dialogs.campaign_fields import by_name
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.shell.commands import PRINT, UNDO
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import MARGIN, STRETCH, holder, row
from resources_ui.widgets.text import Button, ElidedLabel, Label, restyle, shortened, tooltip


class _Bar(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)

    def hold(self, *items: QWidget | None, grow: QWidget | None = None, padding: int) -> None:
        row(*items, on=self, grow=grow).setContentsMargins(MARGIN, padding, MARGIN, padding)


class TopBar(_Bar):
    def __init__(self, session: Session, quick_bar: QWidget) -> None:
        super().__init__("top")
        self.session = session
        self._quick_bar = quick_bar
        self.date = ElidedLabel(role="strong")
        self.place = Button("", time_and_place.MOVE.press(session), tip="Where the party is")
        self.who: Dropdown[int] = Dropdown("Selected character")
        self.who.setToolTip("Who is selected, on every tab")
        self.who.activated.connect(self._select)
        self.undo = button_for(session, UNDO)
        # The menus can do what these do, so they make room when the text is large or the screen small.
        self._spare = (button_for(session, time_and_place.NEXT_WEEK), button_for(session, PRINT, "Print"))
        self._month = button_for(session, time_and_place.NEXT_MONTH)
        self._time = holder(
            row(
                self.date,
                button_for(session, time_and_place.NEXT_DAY, "+1 day"),
                self._spare[0],
                self._month,
                button_for(session, time_and_place.SKIP, "Skip…"),
                self.place,
                gap=6,
            )
        )
        self.hold(
            self._time,
            STRETCH,
            quick_bar,
            self.who,
            self.undo,
            self._spare[1],
            padding=6,
        )
        session.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._quick_bar.updateGeometry()
        self.refresh()

    def refresh(self) -> None:
        for button in self._spare:
            button.setVisible(self.window().width() > theme.em(58))
        self._month.setVisible(self.window().width() > min(theme.em(58), 1000))
        document = self.session.opened
        self._time.setVisible(document is not None)
        self.undo.setVisible(document is not None)
        character = self.session.character
        self.who.setVisible(character is not None)
        if document is None:
            return
        campaign = document.campaign
        self.date.setText(campaign.calendar.label(campaign.today, with_weekday=True))
        self.place.relabel(
            in_place(shortened(campaign.scene.place, 18)) if campaign.scene.place else "Place…"
        )
        cast = campaign.active + [character] * (character is not None and character.retired)
        self.who.offer(by_name(filter(None, cast), 12), self.session.selected)
        self.undo.setEnabled(UNDO.applies(self.session))
        self.undo.setToolTip(tooltip(f"Undo: {document.journal[-1].name}") if document.journal else "")

    def _select(self) -> None:
        self.session.select(self.who.value)


class Banner(_Bar):
    def __init__(self, files: CampaignFiles) -> None:
        super().__init__("banner")
        self.files = files
        self.words = Label(wrap=True)
        self.save_as, self.dismiss = Button("Save as…", files.save_as), Button("Dismiss", files.dismiss)
        self.hold(self.words, self.save_as, self.dismiss, grow=self.words, padding=6)
        files.news.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        state = self.files.autosave.state if self.files.autosave else None
        text = self.files.notice
        if state and state.failure:
            kept = (
                "Your work is kept among the backups" if state.rescued else "No backup could be made either"
            )
            text = f"Not saved. {state.failure} {kept}, and saving is tried again every few seconds."
        elif state and state.backup_failure and not text:
            text = f"The campaign is saved, but no backup could be made. {state.backup_failure}"
        failing = bool(state and state.failure)
        self.words.setText(text)
        restyle(self, "tone", "bad" * failing)
        self.save_as.setVisible(failing)
        self.dismiss.setVisible(bool(self.files.notice) and not failing)
        self.setVisible(bool(text))


class StatusLine(_Bar):
    def __init__(self, session: Session, files: CampaignFiles) -> None:
        super().__init__("status")
        self.files = files
        self._session = session
        self.words, self.saving = ElidedLabel(), Label(role="muted")
        self.offer = Button("Undo", role="link")
        policy = self.offer.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.offer.setSizePolicy(policy)
        self.rolls = Button("", partial(session.go_to, "cost_chart"), "link")
        self.rolls.hide()
        session.shopping.connect(self._show_rolls)
        session.changed.connect(self._show_rolls)
        # Each undoes what it says, and is there only while that holds.
        self.secret = Button("Next roll is secret", SECRET_ROLL.press(session), "link", "Make it public")
        self.blank = Button("Player window is blank", BLANK.press(session), "link", "Bring it back")
        session.changed.connect(self._show_secrecy)
        self.hold(
            self.words, self.offer, STRETCH, self.secret, self.blank, self.rolls, self.saving, padding=3
        )
        self.offer.hide()
        session.said.connect(self._say)
        session.changed.connect(self._show_saving)
        files.news.connect(self._show_saving)
        self._show_secrecy()

    def _show_secrecy(self) -> None:
        self.secret.setVisible(self._session.secret_roll)
        self.blank.setVisible(self._session.blanked)

    def _say(self, text: str, offer: str) -> None:
        self.words.setText(text)
        self.offer.relabel(offer or "Undo")
        self.offer.press = self._session.redo if offer == "Redo" else self._session.undo
        self.offer.setVisible(bool(offer))

    def _show_rolls(self) -> None:
        """On every tab, so that nobody's dice are forgotten."""
        if rolling := self._session.rolling:
            self.rolls.relabel(f"Dice showing: {a_few(shortened(each.name, 12) for each in rolling)}")
        self.rolls.setVisible(bool(rolling) and self._session.campaign.uses("wealth"))

    def _show_saving(self) -> None:
        autosave = self.files.autosave
        if autosave is None:
            self.saving.setText("")
            return
        self.saving.setText(
            "× Not saved" if autosave.state.failure else "✓ Saved" if autosave.saved else "Saving…"
        )
        self.saving.setToolTip(tooltip(str(autosave.file.path)))
