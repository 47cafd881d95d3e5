"""Keeps an open document on disk, from a thread of its own."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Condition, RLock, Thread
from time import monotonic

from gm_tool.document import Document
from gm_tool.errors import GmToolError
from gm_tool.storage import files
from gm_tool.storage.backups import Backups, Mark, drops_undone_work
from gm_tool.storage.campaign_file import CampaignFile, ChangedOnDisk
from gm_tool.storage.reading import Unreadable

SETTLE_SECONDS = 0.2  # lets the repaint go first, and a burst of clicks share one save
RETRY_SECONDS = 3.0
BACKUP_SECONDS = 600.0


@dataclass(frozen=True)
class SaveState:
    failure: str = ""
    rescued: bool = False  # the work that could not be saved is among the backups
    backup_failure: str = ""


class Autosave:
    """`on_change` is called, from any thread, when there is news of the saving."""

    def __init__(self, file: CampaignFile, document: Document) -> None:
        self.file = file
        self.document = document
        self.state = SaveState()
        self.notices: list[str] = []  # what the GM has yet to be told
        self.on_change: Callable[[], None] | None = None
        self._newest = self._saved = document.copy()
        self._to_back_up: Document | None = self._saved
        self._with_undone_work: list[Document] = []  # each to be kept before a save drops that work
        self._backed_up_at = monotonic()
        self._rescue: tuple[Document, Path] | None = None
        self._closed = False
        self._wake = Condition()
        self._disk = RLock()
        document.listeners.append(self._take_snapshot)
        self._worker = Thread(target=self._work, name="autosave", daemon=True)
        self._worker.start()

    @classmethod
    def open(cls, path: Path) -> "Autosave":
        file = CampaignFile(path)
        try:
            return cls(file, file.open())
        except BaseException:
            file.close()
            raise

    @property
    def saved(self) -> bool:
        return self._saved is self._newest

    @property
    def safe(self) -> bool:
        """Closing now would lose nothing."""
        return self.saved or (self._rescue is not None and self._rescue[0] is self._newest)

    def flush(self) -> None:
        """Saves now. A failure is left in `state`."""
        with self._disk:
            if self._to_back_up:
                self._back_up(self._to_back_up)
            with self._wake:
                snapshot, dropping = self._newest, list(self._with_undone_work)
            for each in dropping:
                self._keep_undone(each)
            if snapshot is not self._saved:
                self._save(snapshot)
                if self._saved is snapshot and monotonic() - self._backed_up_at > BACKUP_SECONDS:
                    self._back_up(snapshot)
        if self.on_change:
            self.on_change()

    def reload_if_changed(self) -> bool:
        """Takes up another program's changes, unless there is unsaved work: its save will keep both.

        Raises OSError while another program holds the file.
        """
        # A save under way makes the same check, and must not keep the window waiting.
        if not self._disk.acquire(blocking=False):
            return False
        try:
            if not self.saved or not self.file.changed():
                return False
            ours = self._saved
            try:
                fresh = self.file.read()
            except Unreadable:
                self._back_up(ours, "kept")
                raise
            continues = not fresh.lacks(ours)
            if drops_undone_work(ours, fresh):
                self._keep_undone(ours)
            self._back_up(ours, "" if continues else "kept")
            if not continues:
                self.notices.append(
                    f"Another program replaced {self.file.path.name} with a version that lacks some of your "
                    "entries. It is now open, and yours is kept under File > Restore a backup."
                )
            self._newest = self._saved = fresh.copy()
            self.document.replace(fresh)
            return True
        finally:
            self._disk.release()

    def look_for_the_file(self) -> None:
        """One that has been renamed is followed, and one that has vanished is written again."""
        if self._disk.acquire(blocking=False):
            try:
                if self.saved and self.file.is_gone() and not self._follow_rename():
                    with self._wake:
                        self._newest = self.document.copy()
                        self._wake.notify()
            finally:
                self._disk.release()

    def take_up(self, other: Document) -> None:
        """Carries on from a backup, in the same file. What that displaces is kept."""
        with self._disk:
            if other.lacks(self.document):
                self.file.backups.add(self.document, self.document.clock(), "kept")
            self.document.replace(other.copy(self.document.identity))

    def save_as(self, path: Path) -> None:
        """Goes on in another file. One that is there is replaced, as the GM has agreed, and backed up."""
        with self._disk:
            if files.real(path) != files.real(self.file.path):
                self.file.carry_on_at(path, self._newest)
                self._succeed(self._newest)
        self.flush()

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()
        self._worker.join()
        self.document.listeners.remove(self._take_snapshot)
        self.on_change = None
        self.flush()
        if self.saved:
            self._back_up(self._saved)
        self.file.close()

    def _take_snapshot(self) -> None:
        if self.document.campaign is not self._newest.campaign:
            with self._wake:
                if drops_undone_work(self._newest, self.document):
                    self._with_undone_work.append(self._newest)
                self._newest = self.document.copy()
                self._wake.notify()

    def _work(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._closed or self._to_back_up or not self.saved)
                pause = RETRY_SECONDS if self.state.failure else SETTLE_SECONDS
                if self._wake.wait_for(lambda: self._closed, pause):
                    return
            try:
                self.flush()
            except Exception as error:
                # Saving must outlive a fault of ours, and the GM must hear of it.
                logging.getLogger(__name__).exception("Saving failed")
                self._to_back_up = None
                self.state = replace(self.state, failure=f"Saving met an unexpected error: {error!r}.")
                if self.on_change:
                    self.on_change()

    def _save(self, snapshot: Document) -> None:
        gone = self.file.is_gone() and not self._follow_rename()
        try:
            try:
                self.file.write(snapshot)
            except ChangedOnDisk:
                self._fork(snapshot)
        except GmToolError as error:
            self._keep_among_backups(snapshot)
            self.state = replace(self.state, failure=str(error), rescued=self.safe)
        else:
            if gone:
                self.notices.append(
                    f"{self.file.path} had been moved or deleted, and has been written again."
                )
            self._succeed(snapshot)

    def _fork(self, snapshot: Document) -> None:
        theirs = self.file.path
        name = f"{theirs.stem} (kept {self.document.clock():%Y-%m-%d %H.%M})"
        self.file.carry_on_at(files.unused_path(theirs.parent, name), snapshot)
        self.notices.append(
            f"{theirs.name} was changed by another program while you played. Both versions are kept: "
            f"that file is untouched, and you are now playing in {self.file.path}."
        )

    def _follow_rename(self) -> bool:
        if found := self.file.follow_rename():
            self.notices.append(f"The file has been renamed, and you are now playing in {self.file.path}.")
        return found

    def _keep_undone(self, snapshot: Document) -> None:
        """Tried again at each save until it works."""
        try:
            Backups(snapshot.identity).keep_undone(snapshot, self.document.clock())
        except GmToolError as error:
            self.state = replace(self.state, backup_failure=str(error))
        else:
            with self._wake, suppress(ValueError):
                self._with_undone_work.remove(snapshot)
            # Or after a crash, the latest backup would seem to have newer work.
            self._backed_up_at = -BACKUP_SECONDS - 1

    def _succeed(self, snapshot: Document) -> None:
        self._saved = snapshot
        self._drop_rescue()
        self.state = replace(self.state, failure="", rescued=False)

    def _keep_among_backups(self, snapshot: Document) -> None:
        if self._rescue and self._rescue[0] is snapshot:
            return
        with suppress(GmToolError):
            path = self.file.backups.add(snapshot, self.document.clock(), "unsaved")
            if not self._rescue or self._rescue[1] != path:
                self._drop_rescue()
            self._rescue = snapshot, path

    def _drop_rescue(self) -> None:
        if self._rescue:
            with suppress(OSError):
                self._rescue[1].unlink()
            self._rescue = None

    def _back_up(self, snapshot: Document, mark: Mark = "") -> None:
        failure = ""
        try:
            Backups(snapshot.identity).add(snapshot, self.document.clock(), mark)
        except GmToolError as error:
            failure = str(error)
        self._to_back_up, self._backed_up_at = None, monotonic()
        self.state = replace(self.state, backup_failure=failure)
