"""Telling a campaign that has moved from a copy of it, so that backups and the lock follow the right one."""

import os
from pathlib import Path

from gm_tool.document import Document
from gm_tool.storage import files
from gm_tool.storage.backups import Backups
from gm_tool.storage.reading import Unreadable, decode_with_header, read_bytes


def identity_at(path: Path, written: str, document: Document, checksum: int) -> str:
    """Who the file is, given the identity that is written in it."""
    if not written:
        return _derived("", path)
    backups = Backups(written)
    home = backups.home
    if home is None or home == files.real(path):
        return written
    # A campaign that has merely moved has left nothing behind, and lacks none of its own play.
    is_copy = _still_at(home, written, path) or backups.newer_than(document, checksum)
    return _derived(written, path) if is_copy else written


def _derived(written: str, path: Path) -> str:
    """The same each time, since a file that is only looked at is never written to."""
    from hashlib import sha256  # on use, since it loads OpenSSL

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
