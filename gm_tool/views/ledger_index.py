"""Finding ledger lines within a frame, however long the journal."""

from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from gm_tool.document import Document
from gm_tool.model.entry import Entry
from gm_tool.model.event import Topic
from gm_tool.model.records import Remark, System
from gm_tool.search import fold
from gm_tool.views.ledger import LedgerLine, lines_of, working_of
from gm_tool.views.past import Past

_AT_A_TIME = 100  # entries, which take a few milliseconds


@dataclass(frozen=True)
class Filter:
    words: str = ""
    kind: Topic | System | None = None
    session: int | None = None


class Bookmark(NamedTuple):
    """Where a line is, and what it is found by."""

    position: int
    number: int
    entry: int
    session: int
    topic: Topic
    system: System | None
    words: str


class LedgerIndex:
    """Reads the newest entries first and the rest when asked to, and follows commits and undos."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.systems = document.campaign.settings.systems
        self.past = Past(document)
        self._read: deque[bytes] = deque()  # the journal's lines from `_first` on
        self._first = 0
        self._ledgers: dict[int | None, deque[Bookmark]] = defaultdict(deque)  # None has the whole campaign's
        self._levels: dict[int, deque[tuple[int, int, int]]] = defaultdict(deque)  # position, day and level
        self.follow()

    @property
    def complete(self) -> bool:
        return self._first == 0

    def follow(self) -> None:
        journal = self.document.journal
        end = self._first + len(self._read)
        while self._read and (end > len(journal) or self._read[-1] is not journal.lines[end - 1]):
            self._read.pop()
            end -= 1
        self.past.forget_after(end if self._read else -1)
        kept: list[deque[Any]] = [*self._ledgers.values(), *self._levels.values()]
        for marks in kept:
            while marks and marks[-1][0] >= end:
                marks.pop()
        if not self._read:
            self._first = len(journal)
            self.past.start_winding()
            self.read_older()
            return
        for position, entry in enumerate(journal[end:], end):
            for line in lines_of(self.document.campaign, [entry]):
                self._mark(position, line, older=False)
        self._read += journal.lines[end:]

    def read_older(self) -> None:
        start = max(0, self._first - _AT_A_TIME)
        part = self.document.journal[start : self._first]
        entries = list(part)
        positions = {entry.id: position for position, entry in enumerate(entries, start)}
        for line in reversed(list(lines_of(self.document.campaign, entries))):
            self._mark(positions[line.entry.id], line, older=True)
        self.past.wind_back(entries, start)
        self._read.extendleft(reversed(part.lines))
        self._first = start

    def has(self, mark: Bookmark) -> bool:
        """One from before an undo may point at another entry, or at none."""
        journal = self.document.journal
        if mark.position >= len(journal) or (entry := journal[mark.position]).id != mark.entry:
            return False
        return any(line.number == mark.number for line in lines_of(self.document.campaign, [entry]))

    def line(self, mark: Bookmark) -> LedgerLine:
        entry: Entry = self.document.journal[mark.position]
        return next(line for line in lines_of(self.document.campaign, [entry]) if line.number == mark.number)

    def levels(self, purse: int, most: int) -> list[tuple[int, int]]:
        """The latest days on which a purse's effective level moved, and where to."""
        return [(day, level) for _, day, level in islice(reversed(self._levels[purse]), most)][::-1]

    def matching(self, character: int | None, wanted: Filter) -> list[Bookmark]:
        """Newest first."""
        marks = list(reversed(self._ledgers[character]))
        if wanted.session is not None:
            marks = [mark for mark in marks if mark.session == wanted.session]
        if wanted.kind:
            marks = [mark for mark in marks if wanted.kind in (mark.topic, mark.system)]
        remarks = [each for each in self.document.campaign.all(Remark) if each.note or each.gm_note]
        for word in fold(wanted.words).split():
            noted = {each.id for each in remarks if word in fold(f"{each.note or ''} {each.gm_note}")}
            marks = [mark for mark in marks if word in mark.words or mark.entry in noted]
        return marks

    def _mark(self, position: int, line: LedgerLine, *, older: bool) -> None:
        entry, number, event = line
        words = event.told()
        texts = [words.sentence, event.date, working_of(line, words), event.overruled, entry.note]
        texts += [balance.name for balance in event.balances]
        found_by = fold(" ".join(texts))
        mark = Bookmark(position, number, entry.id, entry.session, event.kind(), event.system, found_by)
        for character in (None, *event.who):
            ledger = self._ledgers[character]
            (ledger.appendleft if older else ledger.append)(mark)
        for balance in event.balances:
            if balance.field == "level":
                levels = self._levels[balance.record]
                (levels.appendleft if older else levels.append)((position, event.day, balance.after))
