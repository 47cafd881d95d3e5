"""Opening, creating and putting away campaign files, and keeping the GM told how saving goes."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from gm_tool.document import Document
from gm_tool.errors import GmToolError
from gm_tool.model.campaign import Campaign
from gm_tool.storage import backups, files
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.backups import Backup, Backups
from gm_tool.storage.campaign_file import create, save_copy
from gm_tool.storage.lock import InUse
from gm_tool.storage.reading import TooNew, load
from gm_tool.words import counted
from resources_ui.dialogs.file_pickers import CAMPAIGNS, pick_to_open, pick_to_save
from resources_ui.session import Session
from resources_ui.widgets.messages import ask, inform
from resources_ui.widgets.text import Press


class CampaignFiles(QObject):
    news = Signal()  # of the file, or of how saving goes
    _worker_news = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.autosave: Autosave | None = None
        self.notice = ""  # stays until the GM dismisses it
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=300)
        self._watcher.fileChanged.connect(self.look_soon)
        self._watcher.directoryChanged.connect(self.look_soon)
        self._settling.timeout.connect(self.look_at_disk)
        self._worker_news.connect(self._follow_saving, Qt.ConnectionType.QueuedConnection)

    @property
    def path(self) -> Path | None:
        return self.autosave.file.path if self.autosave else None

    def start(self, campaign: Campaign) -> None:
        self._begin(Document(campaign), files.campaigns_folder(), campaign.settings.name)

    def open_demo(self) -> None:
        from gm_tool.demo import demo

        document = demo()
        self._begin(document, files.data_folder() / "demos", document.campaign.settings.name)

    def pick(self) -> None:
        pick_to_open(self.session, "Open a campaign", CAMPAIGNS, self.open)

    def open(self, path: Path) -> None:
        if not self._is_open(path):
            self.leave(partial(self._open, path))

    def restore(self, backup: Backup) -> None:
        self.open_copy(backup.path, f"restored {backup.made:%Y-%m-%d %H.%M}")
        if backup.on_offer:
            backup.mark_as("seen")

    def open_copy(self, path: Path, label: str = "copy") -> None:
        document = load(path)
        self._begin(document, files.campaigns_folder(), f"{document.campaign.settings.name} ({label})")

    def offer_recovered_work(self, among: list[Backup] | None = None) -> None:
        """Work that is in no campaign file: the open campaign's, or else any."""
        own = self.autosave.file.on_offer() if self.autosave else []
        waiting = own + [
            each for each in (backups.every_backup() if among is None else among) if each.on_offer
        ]
        if not waiting:
            return
        backup = waiting[0]
        name, date, last = backup.describe()
        what = (
            f"Work on “{name}” could not be saved to its file, and was kept among the backups"
            if backup.mark == "unsaved"
            else f"The file of “{name}” lacks some of your play: an older copy may have replaced it. "
            "That play was backed up"
        )
        text = f"{what} on {backup.made:%d %B %Y at %H:%M}.\n\nIt reaches {date}: {last}"
        if backup in own:
            with suppress(GmToolError):
                text += _compared(self.session.document, load(backup.path))
        answers: dict[str, Press] = (
            {"Carry on from it": partial(self._take_up, backup)} if backup in own else {}
        )
        answers["Open it as a copy"] = partial(self.restore, backup)
        answers["Leave it"] = partial(backup.mark_as, "seen")
        attempts: dict[str, Press] = {
            label: partial(self.session.attempt, run) for label, run in answers.items()
        }
        ask(self.session.window, text, attempts, "Ask me next time")

    def _take_up(self, backup: Backup) -> None:
        if self.autosave:
            self.autosave.take_up(load(backup.path))
            backup.mark_as("seen")
            self.session.said.emit(f"Carried on from the backup of {backup.made:%d %B %Y at %H:%M}", "")

    def save_a_copy(self) -> None:
        name = f"{self.session.campaign.settings.name} (copy)"
        pick_to_save(self.session, "Save a copy", CAMPAIGNS, name, self._save_copy)

    def save_as(self) -> None:
        pick_to_save(self.session, "Save as", CAMPAIGNS, self.session.campaign.settings.name, self._save_as)

    def close_campaign(self) -> None:
        self.leave(self._to_welcome)

    def leave(self, go_on: Press) -> None:
        """Goes on once nothing would be lost by putting the open campaign away."""
        self.session.leaving(partial(self._once_safe, go_on))

    def save_now(self) -> None:
        if self.autosave:
            self.autosave.flush()

    def put_away(self) -> None:
        if self.autosave:
            self.autosave.close()
            self.autosave = None
        self.notice = ""

    def dismiss(self) -> None:
        self.notice = ""
        self.news.emit()

    def look_soon(self) -> None:
        self._settling.start()

    def look_at_disk(self) -> None:
        if self.autosave is None:
            return
        self.autosave.look_for_the_file()
        try:
            if QApplication.activeModalWidget() or self.session.rolling:
                # Not under the GM's hands. Should they act first, the save will keep both versions.
                if self.autosave.saved and self.autosave.file.changed():
                    self.look_soon()
            elif self.autosave.reload_if_changed():
                self.notice = ""
                self.session.said.emit("The file was changed by another program, and has been reloaded", "")
        except OSError:
            self.look_soon()  # another program holds it, which is not to say that it has changed
        except GmToolError as error:
            self.notice = (
                f"The file was changed by another program. {error} Your next action will go to a copy."
            )
        self._follow_saving()

    def _is_open(self, path: Path) -> bool:
        return self.path is not None and files.real(path) == files.real(self.path)

    def _once_safe(self, go_on: Press) -> None:
        self.save_now()
        if self.autosave is None or self.autosave.safe:
            go_on()
            return
        text = (
            f"{self.autosave.state.failure} No backup could be made either, so the latest work is only here."
        )
        ask(self.session.window, text, {"Save as…": self.save_as, "Go on and lose it": go_on}, "Go back")

    def _begin(self, document: Document, folder: Path, name: str) -> None:
        path = files.unused_path(folder, name)
        create(path, document)
        self.open(path)

    def _open(self, path: Path) -> None:
        window, attempt = self.session.window, self.session.attempt
        try:
            autosave = Autosave.open(path)
        except InUse as error:
            text = f"{error} Two windows on one file would overwrite each other’s work."
            ask(window, text, {"Open a copy": partial(attempt, partial(self.open_copy, path))})
        except GmToolError as error:
            if backup := None if isinstance(error, TooNew) else Backups.at(path).newest_good():
                text = f"{error}\n\nThe newest good backup is from {backup.made:%d %B %Y at %H:%M}."
                ask(
                    window,
                    text,
                    {"Open the backup as a copy": partial(attempt, partial(self.restore, backup))},
                )
            else:
                inform(window, str(error))
        else:
            self._show(autosave)
            if window.isVisible():  # start-up makes the offer once there is a window to make it in
                self.offer_recovered_work(among=[])

    def _show(self, autosave: Autosave) -> None:
        preferences = self.session.preferences
        selected = preferences.character if preferences.last == str(autosave.file.path) else None
        self.put_away()
        self.autosave = autosave
        autosave.on_change = self._worker_news.emit
        # The tab that is remembered is the latest campaign's.
        if another := preferences.recent[:1] != [str(autosave.file.path)]:
            preferences.tab = "party"
        self.session.show(autosave.document, selected)
        if another:
            self.session.go_to("party")
        self.session.said.emit(f"Opened {autosave.file.path}", "")
        self._follow_saving()

    def _to_welcome(self) -> None:
        self.put_away()
        self.session.preferences.last = ""
        self.session.show(None)
        self.session.said.emit("", "")
        self._follow_saving()

    def _save_copy(self, path: Path) -> None:
        if not self._is_open(path):
            save_copy(path, self.session.document)
        self.session.said.emit(f"Saved a copy as {path}", "")

    def _save_as(self, path: Path) -> None:
        if self.autosave:
            self.autosave.save_as(path)
            self._follow_saving()

    def _follow_saving(self) -> None:
        wanted = set()
        if self.autosave and self.path:
            while self.autosave.notices:
                self.notice = self.autosave.notices.pop(0)
            self.session.preferences.opened(self.path)
            # A save replaces the file, which ends the watch on it.
            real = files.real(self.path)
            wanted = {str(each) for each in (real, real.parent) if each.exists()}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self._watcher.addPaths(list(wanted - watched))
        self.news.emit()


def _compared(opened: Document, backup: Document) -> str:
    text = f"\n\nThe backup has {counted(opened.lacks(backup), 'entry', 'entries')} that the file lacks."
    own = backup.lacks(opened)
    return text + f" The file has {own:,} of its own, which would be kept among the backups." * bool(own)
