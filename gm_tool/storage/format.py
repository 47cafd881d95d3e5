"""A campaign as bytes: JSON, one record or entry to a line."""

from collections.abc import Iterable, Iterator
from itertools import islice
from zlib import crc32

import msgspec

from gm_tool.document import Document

FORMAT = "gm-tool-campaign"
VERSION = 2

# Few enough that joining a block never keeps the window waiting for the interpreter.
_BLOCK = 256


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


def _seal(checksum: int) -> bytes:
    return b'"checksum": "%08x"\n}\n' % checksum


def _body(document: Document) -> Iterator[bytes]:
    yield f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"identity": "{document.identity}",\n'.encode()
    yield from _list(b"records", map(msgspec.json.encode, document.campaign.records()))
    yield from _list(b"journal", document.journal.lines)
    yield from _list(b"undone", document.undone.lines)


def _list(name: bytes, lines: Iterable[bytes]) -> Iterator[bytes]:
    yield b'"%s": [' % name
    lines, between = iter(lines), b"\n"
    while block := list(islice(lines, _BLOCK)):
        yield between
        yield b",\n".join(block)
        between = b",\n"
    yield b"\n],\n"
