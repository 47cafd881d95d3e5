"""The entries, kept as the lines of the file and decoded when they are read.

A long campaign so opens at once, saves without encoding its past again, and takes a third of the memory.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast, overload

import msgspec

from gm_tool.errors import Refusal
from gm_tool.model.entry import Entry


def stored(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise Refusal("The text holds a broken character that cannot be saved. Type it again.") from None


class Journal(Sequence[Entry]):
    def __init__(self, lines: Iterable[bytes | msgspec.Raw], decode: Callable[[bytes], Entry]) -> None:
        self.lines = cast(list[bytes], list(lines))  # a Raw is a view of the file, and serves as bytes
        self._decode = decode
        self._last_read: tuple[bytes, Entry] | None = None  # several widgets ask for the newest in turn

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, position: int) -> Entry: ...
    @overload
    def __getitem__(self, position: slice) -> "Journal": ...
    def __getitem__(self, position: int | slice) -> "Entry | Journal":
        if isinstance(position, slice):
            return Journal(self.lines[position], self._decode)
        line, known = self.lines[position], self._last_read
        if known is None or known[0] is not line:
            known = self._last_read = line, self._decode(line)
        return known[1]

    def __iter__(self) -> Iterator[Entry]:
        return map(self._decode, self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Journal) and list(self) == list(other)

    def position_of(self, id: int) -> int:
        """Of the entry with this id, or else of the first one after it."""
        return bisect_left(self, id, key=lambda entry: entry.id)

    def of_session(self, session: int) -> "Journal":
        first, end = (
            bisect_left(self, each, key=lambda entry: entry.session) for each in (session, session + 1)
        )
        return self[first:end]

    def holding(self, pattern: str) -> Iterator[Entry]:
        """The entries whose JSON matches, which is a hundred times as fast as reading them all."""
        return map(self._decode, filter(re.compile(pattern.encode()).search, self.lines))

    def lacks(self, other: "Journal") -> int:
        """How many of the other's entries are not here. A journal changes only at its end."""

        def differs(position: int) -> bool:
            ours, theirs = self[position], other[position]
            return (ours.id, ours.at, ours.changes) != (theirs.id, theirs.at, theirs.changes)

        shared = min(len(self), len(other))
        while shared and differs(shared - 1):
            shared -= 1
        return len(other) - shared
