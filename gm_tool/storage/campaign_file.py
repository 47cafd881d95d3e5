"""A campaign's place on disk, which is never overwritten once someone else has changed it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_tool.document import Document, new_identity
from gm_tool.errors import GmToolError
from gm_tool.storage import files
from gm_tool.storage.backups import Backup, Backups, drops_undone_work
from gm_tool.storage.format import FORMAT, VERSION, encoded
from gm_tool.storage.identity import identity_at
from gm_tool.storage.lock import InUse, Lock
from gm_tool.storage.reading import Header, Unreadable, contents_of, decode_with_header, read_bytes


class ChangedOnDisk(GmToolError):
    pass


class CampaignFile:
    """Holds the locks, on its place and on its campaign, until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = files.as_spelt(path.absolute())
        self._place_lock = Lock(files.key_of(self.path), path)
        self._campaign_lock: Lock | None = None
        self._identity = ""
        self._earlier: list[Backups] = []  # of a campaign that this file may be an older copy of
        self._older_format = False
        # The file as it was last read or written. The status is only a short cut: the checksum decides.
        self._status: tuple[int, ...] | None = None
        self._checksum: int | None = None

    def __enter__(self) -> "CampaignFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def backups(self) -> Backups:
        return Backups(self._identity)

    def close(self) -> None:
        self._place_lock.release()
        if self._campaign_lock:
            self._campaign_lock.release()

    def read(self) -> Document:
        return self._read()[0]

    def open(self) -> Document:
        """Reads it for play. Work that an older file has displaced is put on offer."""
        last_here = Backups.at(self.path)
        document, header = self._read()
        self._earlier = [last_here]
        if header.identity and (home := Backups(header.identity).home) and not os.path.lexists(home):
            self._earlier.append(Backups(header.identity))
        for backups in self._sources():
            backups.guard_against(document, self._checksum or 0)
        return document

    def on_offer(self) -> list[Backup]:
        return [backup for backups in self._sources() for backup in backups.newest_first() if backup.on_offer]

    def _sources(self) -> list[Backups]:
        return list({each.folder: each for each in (self.backups, *self._earlier)}.values())

    def _read(self) -> tuple[Document, Header]:
        status = None
        with suppress(OSError):
            status = self._status_now()
        data = read_bytes(self.path)
        (document, header), checksum = decode_with_header(data, self.path.name), files.checksum([data])
        document.identity = identity_at(self.path, header.identity, document, checksum)
        self._claim(document.identity)
        self._status, self._checksum, self._older_format = status, checksum, header.version < VERSION
        return document, header

    def is_gone(self) -> bool:
        return not os.path.exists(self.path)  # noqa: PTH110 - Path.exists can raise

    def changed(self) -> bool:
        """Whether something else has written here. Raises OSError while there is no telling.

        A file that is merely gone can be put back.
        """
        status = self._status_now()
        if status is None or status == self._status:
            return False
        try:
            if files.checksum([contents_of(self.path)]) != self._checksum:
                return True
        except Unreadable:
            return True
        self._status = status
        return False

    def follow_rename(self) -> bool:
        """Looks for the file under another name in its folder."""
        with suppress(OSError, InUse):
            for path in files.real(self.path).parent.glob("*.json"):
                if _signature(path.stat()) == self._status:
                    self._go_to(path, Lock(files.key_of(path), path))
                    return True
        return False

    def write(self, document: Document) -> None:
        if self._older_format and not self.is_gone():
            self._keep_original(document)
        self._write(self.path, document, self._refuse_if_changed)

    def carry_on_at(self, path: Path, document: Document) -> None:
        """Lets go of the old place only once the new one is written. The backups come along."""
        lock = Lock(files.key_of(path), path)
        try:
            _keep_what_is_at(path, document)
            self._write(path, document, None)
        except BaseException:
            lock.release()
            raise
        self._go_to(path, lock)

    def _write(self, path: Path, document: Document, last_check: Callable[[], None] | None) -> None:
        checksum = files.checksum(encoded(document))
        # The rename keeps this status, and taking it first leaves no gap for another writer to hide in.
        status = files.write(path, encoded(document), last_check)
        self._status, self._checksum, self._older_format = _signature(status), checksum, False

    def _keep_original(self, document: Document) -> None:
        """An older GM Tool can open nothing else."""
        original = read_bytes(self.path)
        try:
            self.backups.add_bytes(lambda: [original], document.clock(), "kept")
        except GmToolError:
            files.write_new(files.unused_path(self.path.parent, f"{self.path.stem} (original)"), [original])
        self._older_format = False

    def _claim(self, identity: str) -> None:
        if identity != self._identity:
            lock = Lock(identity, self.path)
            if self._campaign_lock:
                self._campaign_lock.release()
            self._campaign_lock, self._identity = lock, identity
        self.backups.settle_at(self.path)

    def _go_to(self, path: Path, lock: Lock) -> None:
        self._place_lock.release()
        self.path, self._place_lock = files.as_spelt(path.absolute()), lock
        self.backups.settle_at(path)

    def _refuse_if_changed(self) -> None:
        if self.changed():
            raise ChangedOnDisk(f"{self.path.name} was changed by another program, and was left as it is.")

    def _status_now(self) -> tuple[int, ...] | None:
        try:
            return _signature(self.path.stat())
        except (FileNotFoundError, NotADirectoryError):
            return None


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _keep_what_is_at(path: Path, document: Document) -> None:
    """The GM has agreed to replace it, and may yet be sorry."""
    if path.is_file():
        data = read_bytes(path)
        Backups.at(path).add_bytes(lambda: [data], document.clock(), "kept")


def create(path: Path, document: Document) -> None:
    """A campaign of its own, even if it begins as another's copy."""
    files.write_new(path, encoded(document.copy(new_identity())))


def save_copy(path: Path, document: Document) -> None:
    with CampaignFile(path):
        _keep_what_is_at(path, document)
        files.write(path, encoded(document.copy(new_identity())))


@contextmanager
def editing(path: Path) -> Iterator[Document]:
    """For one change from the command line, under the window's own rules: lock, backup, check, replace."""
    with CampaignFile(path) as file:
        document = file.open()
        before = document.copy()
        yield document
        if document.campaign is not before.campaign:
            # As in the window, a broken data folder does not stop the work.
            with suppress(GmToolError):
                if drops_undone_work(before, document):
                    file.backups.keep_undone(before, document.clock())
                file.backups.add(before, document.clock())
            file.write(document)
            with suppress(GmToolError):
                file.backups.add(document, document.clock())


def refuse_campaign_as_output(path: Path) -> None:
    """A slip in choosing where a printout or spreadsheet goes must not cost a campaign."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if path.suffix.lower() == ".json" or FORMAT.encode() in file.read(200):
                    raise GmToolError(f"{path.name} looks like a campaign, and was left as it is.")
