"""Telling a campaign that has moved from a copy of it, so that backups and the lock follow the right one."""

import os
from hashlib import sha256
from pathlib import Path

from gm_tool.document import Document
from gm_tool.storage import files
from gm_tool.storage.backups import Backups
from gm_tool.storage.reading import Unreadable, decode_with_header, read_bytes


def identity_at(path: Path, written: str, document: Document, checksum: int) -> str:
    """Who the file is, given the identity that is written in it."""
    identity = written or _derived("", path)
    while _is_anothers(identity, path, document, checksum):
        identity = _derived(identity, path)
    return identity


def _is_anothers(identity: str, path: Path, document: Document, checksum: int) -> bool:
    backups = Backups(identity)
    home = backups.home
    if home is None or home == files.real(path):
        return False
    # A campaign that has merely moved has left nothing behind, and lacks none of its own play.
    return _still_at(home, identity, path) or bool(backups.displaced_by(document, checksum))


def _derived(written: str, path: Path) -> str:
    """The same each time, since a file that is only looked at is never written to."""
    seed = written.encode() + os.fsencode(os.path.normcase(files.real(path)))
    return sha256(seed).hexdigest()[:24]


def _still_at(home: Path, identity: str, path: Path) -> bool:
    if not os.path.exists(home) or os.path.samefile(home, path):  # noqa: PTH110, PTH121 - Path's can raise
        return False
    try:
        _, header = decode_with_header(read_bytes(home), home.name)
    except Unreadable:
        return True
    return identity == (header.identity or _derived("", home))
