"""A line of a ledger, in words."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event, Words, refs_in
from gm_tool.model.journal import Journal
from gm_tool.model.records import Remark, System
from gm_tool.model.system import RuleSystem

HEADINGS = ("Date", "What happened", "Dice", "Change")
_NO_REMARK = Remark()
_LATELY, _LOOKED_BACK = 5, 400


class LedgerLine(NamedTuple):
    entry: Entry
    number: int  # among the entry's events
    event: Event


class LedgerRow(NamedTuple):
    date: str
    text: str
    dice: str
    change: str
    notes: str


def lines_of(campaign: Campaign, entries: Iterable[Entry]) -> Iterator[LedgerLine]:
    for entry in entries:
        yield from lines_among(campaign, entry, entry.events)


def lines_among(campaign: Campaign, entry: Entry, events: Iterable[Event | None]) -> Iterator[LedgerLine]:
    """What the ledgers show of an entry's events, which is nothing of a rule system that is off."""
    keys, fields = _switched_off(campaign.all_systems, campaign.settings.systems)
    for number, event in enumerate(events):
        if event is None or event.system in keys or event.topic() == "aside":
            continue
        if fields and event.balances:
            event = replace(
                event, balances=tuple(each for each in event.balances if each.field not in fields)
            )
        yield LedgerLine(entry, number, event)


@cache
def _switched_off(
    systems: tuple[RuleSystem, ...], in_use: tuple[System, ...]
) -> tuple[set[System], set[str]]:
    off = [system for system in systems if system.key not in in_use]
    return {system.key for system in off}, {field for system in off for field in system.counted}


def note_on(campaign: Campaign, entry: Entry) -> str:
    note = campaign.remark_on(entry.id).note
    return entry.note if note is None else note


def working_of(line: LedgerLine, words: Words) -> str:
    """What settles a dispute: how the outcome came about, and where."""
    return " · ".join(filter(None, [words.working, line.entry.place])) if words.working else ""


def is_reversed(campaign: Campaign, line: LedgerLine) -> bool:
    remark = campaign.table(Remark).get(line.entry.id, _NO_REMARK)
    return remark.reversed or line.number in remark.reversed_lines


def notes_on(campaign: Campaign, line: LedgerLine, *, note: bool = True) -> list[str]:
    """Given the players' copy of the campaign, it finds no GM note to tell."""
    entry, _, event = line
    remark = campaign.table(Remark).get(entry.id, _NO_REMARK)
    notes = [
        event.overruled and f"GM ruling, allowed anyway: {event.overruled}",
        (entry.note if remark.note is None else remark.note) if note else "",
        remark.gm_note and f"GM note: {remark.gm_note}",
    ]
    return list(filter(None, notes))


def worded(campaign: Campaign, line: LedgerLine, character: int | None, *, note: bool = True) -> LedgerRow:
    event, words = line.event, line.event.told()
    notes = [working_of(line, words), *notes_on(campaign, line, note=note)]
    if event.topic() == "session":
        session = campaign.game_session(line.entry.session)
        notes += [session.title, session.gm_notes and f"GM note: {session.gm_notes}"]
    text = words.told_to(character) + " (reversed)" * is_reversed(campaign, line)
    return LedgerRow(event.date, text, words.dice, event.change, " · ".join(filter(None, notes)))


def lately(campaign: Campaign, journal: Journal, record: int, character: int | None) -> list[LedgerRow]:
    """The last few lines about a record, newest first."""
    entries = journal[: -_LOOKED_BACK - 1 : -1].holding(str(record))
    lines = (line for entry in entries for line in reversed(list(lines_of(campaign, [entry]))))
    about_it = (
        line for line in lines if record in (*line.event.about(), *(ref.id for ref in refs_in(line.event)))
    )
    return [worded(campaign, line, character) for line in islice(about_it, _LATELY)]
