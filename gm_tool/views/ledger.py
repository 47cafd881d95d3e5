"""One character's share of the journal, and searching it."""

from dataclasses import dataclass
from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry, Event
from gm_tool.model.records import SYSTEMS, Remark, System
from gm_tool.search import fold

LedgerLine = tuple[Entry, Event]
HEADINGS = ("Date", "What happened", "Dice", "Change")


class LedgerRow(NamedTuple):
    date: str
    text: str
    dice: str
    change: str
    notes: str


def note_on(campaign: Campaign, entry: Entry) -> str:
    note = campaign.remark_on(entry.id).note
    return entry.note if note is None else note


def worded(
    campaign: Campaign, line: LedgerLine, character: int | None, *, note: bool = True, gm: bool = True
) -> LedgerRow:
    entry, event = line
    remark = campaign.remark_on(entry.id)
    notes = []
    if event.overruled:
        notes.append(f"GM ruling, allowed anyway: {event.overruled}")
    if note and (text := note_on(campaign, entry)):
        notes.append(text)
    if gm and remark.gm_note:
        notes.append(f"GM note: {remark.gm_note}")
    text = event.told_to(character) + " (reversed)" * remark.reversed
    return LedgerRow(event.date, text, event.dice, event.change, " · ".join(notes))


def lines_of(entries: list[Entry], character: int | None, systems: tuple[System, ...]) -> list[LedgerLine]:
    """Oldest first. With no character, the whole campaign's."""
    off = set(SYSTEMS) - set(systems)
    return [
        (entry, event)
        for entry in entries
        for event in entry.events
        if (character is None or character in event.who) and event.system not in off
    ]


@dataclass(frozen=True)
class Filter:
    words: str = ""
    kind: str = ""  # a topic or a system
    session: int | None = None


class Ledger:
    """Follows a journal through commits and undos without reading all of it again."""

    def __init__(self, character: int | None, systems: tuple[System, ...]) -> None:
        self.character = character
        self.systems = systems
        self.lines: list[LedgerLine] = []
        self._read: list[Entry] = []
        self._searched: tuple[str, list[LedgerLine]] = ("", self.lines)
        self._levels: list[tuple[int, int, int, int]] = []  # line, purse, day, level

    def follow(self, journal: list[Entry]) -> None:
        self._searched = ("", self.lines)
        del self._read[len(journal) :]
        while self._read and self._read[-1] is not journal[len(self._read) - 1]:
            self._read.pop()
        last = self._read[-1].id if self._read else -1
        while self.lines and self.lines[-1][0].id > last:
            self.lines.pop()
        while self._levels and self._levels[-1][0] >= len(self.lines):
            self._levels.pop()

        fresh = journal[len(self._read) :]
        lines = lines_of(fresh, self.character, self.systems)
        self._levels += [
            (index, balance.record, event.day, balance.after)
            for index, (_, event) in enumerate(lines, len(self.lines))
            for balance in event.balances
            if balance.field == "level"
        ]
        self._read += fresh
        self.lines += lines

    def levels(self, purse: int) -> list[tuple[int, int]]:
        """Each day on which a purse's effective level moved, and where to."""
        return [(day, level) for _, id, day, level in self._levels if id == purse]

    def matching(self, campaign: Campaign, wanted: Filter) -> list[LedgerLine]:
        """Newest first."""
        words = fold(wanted.words)
        # One more letter can only narrow what was found before.
        before, lines = self._searched if words.startswith(self._searched[0]) else ("", self.lines)
        for word in set(words.split()) - set(before.split()):
            lines = _with_word(campaign, lines, word)
        self._searched = words, lines
        if wanted.kind:
            lines = [line for line in lines if wanted.kind in (line[1].topic, line[1].system)]
        if wanted.session is not None:
            lines = [line for line in lines if line[0].session == wanted.session]
        return lines[::-1]


class _Holds(dict[str, bool]):
    """Whether a text holds a word. A ledger says the same few things over and over, so each is read once."""

    def __init__(self, word: str) -> None:
        super().__init__()
        self._word = word

    def __missing__(self, text: str) -> bool:
        self[text] = found = self._word in fold(text)
        return found


def _with_word(campaign: Campaign, lines: list[LedgerLine], word: str) -> list[LedgerLine]:
    holds = _Holds(word)
    noted = {each.id for each in campaign.all(Remark) if holds[each.note or ""] or holds[each.gm_note]}
    found = []
    for line in lines:
        entry, event = line
        if (
            holds[event.text]
            or holds[event.actor]
            or holds[event.date]
            or holds[event.overruled]
            or holds[entry.note]
            or entry.id in noted
        ):
            found.append(line)
            continue
        for balance in event.balances:
            if holds[balance.name]:
                found.append(line)
                break
    return found
