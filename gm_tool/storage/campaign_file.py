"""A campaign's place on disk, which is never overwritten once someone else has changed it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_tool.document import Document
from gm_tool.errors import GmToolError
from gm_tool.storage import files
from gm_tool.storage.backups import back_up
from gm_tool.storage.format import FORMAT, Encoder, Snapshot
from gm_tool.storage.lock import Lock
from gm_tool.storage.reading import Unreadable, decode, read_bytes


class ChangedOnDisk(GmToolError):
    pass


class CampaignFile:
    """Holds the campaign's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._lock = Lock(path)
        # The file as it was last read or written. The status is only a short cut: the checksum decides.
        self._status: tuple[int, ...] | None = None
        self._checksum: int | None = None

    def __enter__(self) -> "CampaignFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.release()

    def read(self) -> Document:
        status = self._status_now()
        data = read_bytes(self.path)
        document = decode(data, self.path.name)
        self._status, self._checksum = status, files.checksum([data])
        return document

    def changed(self) -> bool:
        """Whether something else has written here. A file that is merely gone can be put back."""
        status = self._status_now()
        if status is None or status == self._status:
            return False
        try:
            if files.checksum([read_bytes(self.path)]) != self._checksum:
                return True
        except Unreadable:
            return True
        self._status = status
        return False

    def write(self, chunks: list[bytes]) -> None:
        checksum = files.checksum(chunks)
        # The rename keeps this status, and taking it first leaves no gap for another writer to hide in.
        status = files.write(self.path, chunks, self._refuse_if_changed)
        self._status, self._checksum = _signature(status), checksum

    def overwrite(self, document: Document) -> None:
        """Replaces what is here, which the GM has agreed to, but keeps a backup of it."""
        if self.path.is_file():
            back_up(self.path, [read_bytes(self.path)], document.clock(), "kept")
        chunks = encoded(document)
        self._status, self._checksum = _signature(files.write(self.path, chunks)), files.checksum(chunks)

    def _refuse_if_changed(self) -> None:
        if self.changed():
            raise ChangedOnDisk(f"{self.path.name} was changed by another program, and was left as it is.")

    def _status_now(self) -> tuple[int, ...] | None:
        try:
            return _signature(self.path.stat())
        except OSError:
            return None


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def encoded(document: Document) -> list[bytes]:
    return Encoder().encode(Snapshot.of(document))


def create(path: Path, document: Document) -> None:
    files.write_new(path, encoded(document))


@contextmanager
def editing(path: Path) -> Iterator[Document]:
    """For one change from the command line, under the window's own rules: lock, backup, check, replace."""
    with CampaignFile(path) as file:
        document = file.read()
        before = Snapshot.of(document)
        yield document
        if document.campaign is not before.campaign:
            encoder = Encoder()
            with suppress(GmToolError):  # as in the window, a broken data folder does not stop the work
                back_up(path, encoder.encode(before), document.clock())
            file.write(encoder.encode(Snapshot.of(document)))


def save_copy(path: Path, document: Document) -> None:
    with CampaignFile(path) as file:
        file.overwrite(document)


def refuse_campaign_as_output(path: Path) -> None:
    """A slip in choosing where a printout or spreadsheet goes must not cost a campaign."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if path.suffix.lower() == ".json" or FORMAT.encode() in file.read(200):
                    raise GmToolError(f"{path.name} looks like a campaign, and was left as it is.")
