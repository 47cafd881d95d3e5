"""Copies of a campaign in the user's data folder, thinned as they age."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from gm_tool.document import Document
from gm_tool.errors import GmToolError, Refusal
from gm_tool.storage import files
from gm_tool.storage.format import encoded
from gm_tool.storage.glance import latest_in
from gm_tool.storage.reading import load

RECENT = 12
_STAMP = "%Y-%m-%d_%H-%M-%S.%f"
_NAME = re.compile(r"(?:(?P<number>\d+) )?(?P<made>\S+) (?P<checksum>[0-9a-f]{8})(?: (?P<mark>\w+))?")

# A marked backup holds work that is in no campaign file, and so is never thinned out. One that could not be
# saved, or is newer than the file, is offered to the GM until they answer, and has then been seen.
Mark = Literal["", "unsaved", "newer", "seen", "kept"]


@dataclass(frozen=True, order=True)
class Backup:
    number: int  # in the order of making, which a wrong clock cannot upset
    made: datetime
    path: Path
    checksum: int = 0
    mark: str = ""

    @property
    def on_offer(self) -> bool:
        return self.mark in ("unsaved", "newer")

    def describe(self) -> tuple[str, str, str]:
        """The campaign's name, its game date and its last entry."""
        try:
            settings, scene, last = latest_in(self.path)
        except GmToolError:
            return self.path.parent.name, "", "This backup is damaged"
        return settings.name, settings.calendar.label(scene.day), last

    def mark_as(self, mark: Mark) -> None:
        with suppress(OSError):
            self.path.rename(self.path.with_stem(f"{self.path.stem.removesuffix(self.mark).strip()} {mark}"))


def backups_folder() -> Path:
    return files.data_folder() / "backups"


def every_backup() -> list[Backup]:
    """Of all campaigns, the latest by the clock first."""
    return sorted(_found("*"), key=lambda backup: backup.made, reverse=True)


def _found(folders: str) -> Iterator[Backup]:
    with suppress(OSError):
        for path in backups_folder().glob(f"{folders}/*.json"):
            if name := _NAME.fullmatch(path.stem):
                with suppress(ValueError):
                    made = datetime.strptime(name["made"], _STAMP)
                    yield Backup(
                        int(name["number"] or 0), made, path, int(name["checksum"], 16), name["mark"] or ""
                    )


class Backups:
    """One campaign's, in a folder named by its identity, with a note of where its file was last seen."""

    def __init__(self, identity: str) -> None:
        self.folder = backups_folder() / identity
        self._note = self.folder / "home"

    @classmethod
    def at(cls, path: Path) -> "Backups":
        """Those of the campaign that was last opened here, for when its file cannot say who it is."""
        notes: list[Path] = []
        with suppress(OSError):
            notes = sorted(backups_folder().glob("*/home"), key=lambda note: -note.stat().st_mtime_ns)
        homes = (cls(note.parent.name) for note in notes)
        return next((each for each in homes if each.home == files.real(path)), cls(files.key_of(path)))

    @property
    def home(self) -> Path | None:
        try:
            return Path(os.fsdecode(self._note.read_bytes()))
        except OSError:
            return None

    def settle_at(self, path: Path) -> None:
        with suppress(GmToolError, OSError):
            if self.home != files.real(path):
                files.make_folder(self.folder)
                files.write(self._note, [os.fsencode(files.real(path))])
            # A campaign with no identity yet had its backups filed by its location.
            for backup in Backups(files.key_of(path)).newest_first():
                backup.path.rename(self.folder / backup.path.name)

    def newest_first(self) -> list[Backup]:
        return sorted(_found(glob.escape(self.folder.name)), reverse=True)

    def newest_good(self) -> Backup | None:
        for backup in self.newest_first():
            with suppress(GmToolError):
                load(backup.path)
                return backup
        return None

    def displaced_by(self, document: Document, checksum: int) -> tuple[Backup, Document] | None:
        """The latest backup and its contents, if it has entries that the campaign's file lacks."""
        for backup in self.newest_first():
            if backup.mark in ("newer", "seen") or (backup.checksum, backup.mark) == (checksum, ""):
                return None
            with suppress(GmToolError):
                if not backup.mark:
                    theirs = load(backup.path)
                    return (
                        (backup, theirs)
                        if document.lacks(theirs) or document.lacks(_redone(theirs)) > 1
                        else None
                    )
        return None

    def guard_against(self, document: Document, checksum: int) -> None:
        """Keeps for good what the file has displaced, and puts it on offer if it is play."""
        for backup in self.newest_first():
            with suppress(GmToolError):
                if backup.mark == "newer" and not document.lacks(load(backup.path)):
                    backup.mark_as("seen")  # the right file is back
        if found := self.displaced_by(document, checksum):
            backup, theirs = found
            missing = document.lacks(theirs)
            if missing and missing == len(theirs.journal) and theirs.identity != document.identity:
                return  # another campaign altogether
            # A last entry undone and played over is a slip mended, on another computer or before a crash.
            mended = missing == 1 and theirs.lacks(document)
            backup.mark_as("newer" if missing and not mended else "seen")

    def keep_undone(self, document: Document, now: datetime) -> None:
        """Keeps the campaign as it was before its entries were undone."""
        self.add(_redone(document), now, "kept")

    def add(self, document: Document, now: datetime, mark: Mark = "") -> Path:
        return self.add_bytes(lambda: encoded(document), now, mark)

    def add_bytes(self, chunks: Callable[[], Iterable[bytes]], now: datetime, mark: Mark = "") -> Path:
        checksum, existing = files.checksum(chunks()), self.newest_first()
        if existing and (existing[0].checksum, existing[0].mark) == (checksum, mark):
            return existing[0].path
        files.make_folder(self.folder)
        number = existing[0].number + 1 if existing else 1
        path = self.folder / (f"{number:05} {now.strftime(_STAMP)} {checksum:08x} {mark}".strip() + ".json")
        files.write(path, chunks())
        for backup in surplus(self.newest_first(), now.replace(tzinfo=None)):
            with suppress(OSError):
                backup.path.unlink()
        return path


def _redone(document: Document) -> Document:
    redone = document.copy()
    with suppress(Refusal):
        while redone.undone:
            redone.redo()
    return redone


def drops_undone_work(before: Document, after: Document) -> bool:
    """One entry undone and replaced is a slip mended. Several may be play that was undone by accident."""
    return len(before.undone) > 1 and not after.undone


def surplus(newest_first: list[Backup], now: datetime) -> list[Backup]:
    """All but the recent ones and the last of each day, then of each week, then of each month."""
    covered, extra = set(), []
    for position, backup in enumerate(backup for backup in newest_first if not backup.mark):
        age = now - backup.made
        span = "%F" if age < timedelta(days=14) else "%G week %V" if age < timedelta(weeks=10) else "%Y-%m"
        period = backup.made.strftime(span)
        if period in covered and position >= RECENT:
            extra.append(backup)
        covered.add(period)
    return extra
