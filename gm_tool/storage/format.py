"""A campaign as bytes: JSON, one record or entry to a line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import is_

import msgspec

from gm_tool.document import Document
from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.records import AnyRecord

FORMAT = "gm-tool-campaign"
VERSION = 1

# Few enough that encoding a block never keeps the window waiting for the interpreter.
_BLOCK = 256
_BETWEEN = b",\n"


class Contents(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    records: list[AnyRecord]
    journal: list[Entry]


@dataclass(frozen=True)
class Snapshot:
    """A document at one moment, safe to hand to another thread."""

    campaign: Campaign
    journal: Sequence[Entry]

    @classmethod
    def of(cls, document: Document) -> "Snapshot":
        return cls(document.campaign, tuple(document.journal))


class Encoder:
    """Remembers what it has encoded, so that saving a long campaign costs little more than its news."""

    def __init__(self) -> None:
        self._json = msgspec.json.Encoder()
        self._entries: list[tuple[Entry, bytes]] = []  # each block with its last entry
        self._records: list[tuple[list[object], bytes]] = []

    def encode(self, snapshot: Snapshot) -> list[bytes]:
        head = f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"records": [\n'.encode()
        records, journal = self._state(snapshot.campaign), self._history(snapshot.journal)
        return [head, *_joined(records), b'\n],\n"journal": [\n', *_joined(journal), b"\n]\n}\n"]

    def _state(self, campaign: Campaign) -> list[bytes]:
        blocks = []
        for index, table in enumerate(campaign.tables.values()):
            records = list(table.values())
            known, encoded = self._records[index] if self._records else ([], b"")
            if len(known) != len(records) or not all(map(is_, known, records)):
                encoded = self._lines(records)
            blocks.append((records, encoded))
        self._records = blocks
        return [encoded for _, encoded in blocks if encoded]

    def _history(self, journal: Sequence[Entry]) -> list[bytes]:
        # A journal changes only at its end: where an entry is still in place, so are all before it.
        blocks = self._entries
        del blocks[len(journal) // _BLOCK :]
        while blocks and blocks[-1][0] is not journal[len(blocks) * _BLOCK - 1]:
            blocks.pop()
        for end in range((len(blocks) + 1) * _BLOCK, len(journal) + 1, _BLOCK):
            blocks.append((journal[end - 1], self._lines(journal[end - _BLOCK : end])))
        rest = journal[len(blocks) * _BLOCK :]
        return [encoded for _, encoded in blocks] + ([self._lines(rest)] if rest else [])

    def _lines(self, values: Iterable[object]) -> bytes:
        return _BETWEEN.join(map(self._json.encode, values))


def _joined(blocks: list[bytes]) -> list[bytes]:
    return [piece for block in blocks for piece in (_BETWEEN, block)][1:]
