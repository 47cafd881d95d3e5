"""What a list of campaigns says of each, from the two ends of its file, however long that is."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from gm_tool.document import entry_decoder
from gm_tool.errors import GmToolError
from gm_tool.model.records import Scene, Settings
from gm_tool.storage.format import last_entry_in
from gm_tool.storage.reading import load

_END_BYTES = 200_000  # a calendar at its limits fits, and so do all but the longest entries
_HEAD = re.compile(rb'^(\{"type":"settings".*),\r?\n(\{"type":"scene".*\})', re.M)
_PLAYED = re.compile(rb'^\{"id":\d+,"at":"([^"]+)"', re.M)


class Glance(NamedTuple):
    name: str
    date: str = ""  # in the game
    played: datetime | None = None
    missing: bool = False
    readable: bool = True


def glance_at(path: Path) -> Glance:
    try:
        if not path.is_file():
            return Glance(path.stem, missing=True)
        status = path.stat()
        head, tail = _ends_of(path)
        settings, scene = _as_written(head) or _read_whole(path)[:2]
    except (OSError, GmToolError):
        return Glance(path.stem, readable=False)
    # A file's own time changes when it is copied or restored.
    played = datetime.fromtimestamp(status.st_mtime).astimezone()
    with suppress(ValueError, OverflowError):
        played = max(datetime.fromisoformat(at.decode()).astimezone() for at in _PLAYED.findall(tail))
    return Glance(settings.name, settings.calendar.label(scene.day), played)


def latest_in(path: Path) -> tuple[Settings, Scene, str]:
    """With the name of the last entry. Only a file whose ends are not as we write them is read whole."""
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        head, tail = _ends_of(path)
        if (found := _as_written(head)) and (line := last_entry_in(tail)):
            return *found, entry_decoder().decode(line).name
    return _read_whole(path)


def _ends_of(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        head = file.read(_END_BYTES)
        file.seek(max(0, path.stat().st_size - _END_BYTES))
        return head, file.read()


def _as_written(head: bytes) -> tuple[Settings, Scene] | None:
    if match := _HEAD.search(head):
        with suppress(msgspec.MsgspecError, UnicodeError):
            return msgspec.json.decode(match[1], type=Settings), msgspec.json.decode(match[2], type=Scene)
    return None


def _read_whole(path: Path) -> tuple[Settings, Scene, str]:
    document = load(path)
    campaign, last = document.campaign, document.journal[-1].name if document.journal else ""
    return campaign.settings, campaign.scene, last
