"""A campaign as bytes: JSON, one record or entry to a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from zlib import crc32

import msgspec

from gm_tool.document import Document

FORMAT = "gm-tool-campaign"
VERSION = 2

# Few enough that joining a block never keeps the window waiting for the interpreter.
_BLOCK = 256
_OPEN, _CLOSE = b'"%s": [', b"\n],\n"


def encoded(document: Document) -> Iterator[bytes]:
    """Piece by piece, so that a long campaign is never in memory twice."""
    checksum = 0
    for chunk in _body(document):
        checksum = crc32(chunk, checksum)
        yield chunk
    yield _seal(checksum)


def is_sealed(data: bytes) -> bool:
    """Whether this is just as it was written, and so needs no checking."""
    end = len(data) - len(_seal(0))
    return end > 0 and data[end:] == _seal(crc32(memoryview(data)[:end]))


def last_entry_in(tail: bytes) -> bytes | None:
    """The journal's last line, if the end of a file is laid out as we write it."""
    journal, _, rest = tail.rpartition(_CLOSE + _OPEN % b"undone")
    sealed = re.fullmatch(re.escape(_seal(0)).replace(b"0", rb"\w"), rest.rpartition(_CLOSE)[2])
    return journal.rpartition(b"\n")[2] if journal and sealed else None


def _seal(checksum: int) -> bytes:
    return b'"checksum": "%08x"\n}\n' % checksum


def _body(document: Document) -> Iterator[bytes]:
    yield f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"identity": "{document.identity}",\n'.encode()
    yield from _list(b"records", map(msgspec.json.encode, document.campaign.records()))
    yield from _list(b"journal", document.journal.lines)
    yield from _list(b"undone", document.undone.lines)


def _list(name: bytes, lines: Iterable[bytes]) -> Iterator[bytes]:
    yield _OPEN % name
    lines, between = iter(lines), b"\n"
    while block := list(islice(lines, _BLOCK)):
        yield between
        yield b",\n".join(block)
        between = b",\n"
    yield _CLOSE
