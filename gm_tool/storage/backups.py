"""Copies of a campaign in the user's data folder, thinned as they age."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec

from gm_tool.errors import GmToolError
from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.records import AnyRecord
from gm_tool.storage import files
from gm_tool.storage.reading import Outline, load, read_bytes
from gm_tool.systems import RULE_SYSTEMS

RECENT = 12
_STAMP = "%Y-%m-%d_%H-%M-%S.%f"

# A marked backup holds work that is in no campaign file, and so is never thinned out.
Mark = Literal["", "unsaved", "kept"]


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    path: Path

    @property
    def unsaved(self) -> bool:
        """It holds work that never reached the campaign's own file."""
        return self.path.stem.endswith("unsaved")

    def describe(self) -> tuple[str, str, str]:
        """The campaign's name, its game date and its last entry."""
        try:
            outline = msgspec.json.decode(read_bytes(self.path), type=Outline)
            decoder: msgspec.json.Decoder[AnyRecord] = msgspec.json.Decoder(AnyRecord)
            campaign = Campaign.of(map(decoder.decode, outline.records), RULE_SYSTEMS)
            last = msgspec.json.decode(outline.journal[-1], type=Entry).name if outline.journal else ""
            return campaign.settings.name, campaign.calendar.label(campaign.today), last
        except (GmToolError, msgspec.MsgspecError, UnicodeError, StopIteration):
            return self.path.parent.name, "", "This backup is damaged"

    def mark_offered(self) -> None:
        """Recovered work stays, but is not offered again."""
        with suppress(OSError):
            self.path.rename(self.path.with_name(self.path.name.replace("unsaved", "kept")))


def backups_folder() -> Path:
    return files.data_folder() / "backups"


def backups_of(campaign: Path | None) -> list[Backup]:
    """Newest first; those of every campaign when given none."""
    return sorted(_backups_in(files.key_of(campaign) if campaign else None), reverse=True)


def _backups_in(key: str | None) -> Iterator[Backup]:
    with suppress(OSError):
        for path in (backups_folder() / key).glob("*.json") if key else backups_folder().glob("*/*.json"):
            with suppress(ValueError):
                yield Backup(datetime.strptime(path.stem.split(" ")[0], _STAMP), path)


def newest_good(campaign: Path) -> Backup | None:
    for backup in backups_of(campaign):
        with suppress(GmToolError):
            load(backup.path)
            return backup
    return None


def back_up(campaign: Path, chunks: list[bytes], now: datetime, mark: Mark = "") -> Path:
    label = f"{files.checksum(chunks):08x} {mark}".strip()
    existing = backups_of(campaign)
    if existing and label in existing[0].path.stem:
        return existing[0].path
    folder = backups_folder() / files.key_of(campaign)
    files.make_folder(folder)
    path = folder / f"{now.strftime(_STAMP)} {label}.json"
    files.write(path, chunks)
    for backup in surplus(backups_of(campaign), now.replace(tzinfo=None)):
        # A clock set back must not make the newest work look the oldest.
        if backup.path != path:
            with suppress(OSError):
                backup.path.unlink()
    return path


def surplus(newest_first: list[Backup], now: datetime) -> list[Backup]:
    """All but the recent ones and the last of each day, then of each week, then of each month."""
    covered, extra = set(), []
    for position, backup in enumerate(newest_first):
        age = now - backup.made
        span = "%F" if age < timedelta(days=14) else "%G week %V" if age < timedelta(weeks=10) else "%Y-%m"
        period = backup.made.strftime(span)
        if period in covered and position >= RECENT and not backup.path.stem.endswith(("unsaved", "kept")):
            extra.append(backup)
        covered.add(period)
    return extra
