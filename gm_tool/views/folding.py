"""A ledger as paper and the recap tell it: day by day, with repeats folded into one line."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gm_tool.copying import replace
from gm_tool.model.event import Balance, Event, Words, change_of
from gm_tool.words import capitalised, listed


class Deed(NamedTuple):
    """An event, worded once for all the ledgers that show it."""

    event: Event
    words: Words
    notes: str
    key: Hashable  # it may fold with those that share this; with None it stands alone

    @classmethod
    def of(cls, event: Event, notes: str = "", *, taken_back: bool = False) -> "Deed":
        words = event.told()
        if taken_back:
            words = words._replace(text=f"{words.text} (reversed)")
        if taken_back or notes or event.reverses or event.topic() == "note":
            return cls(event, words, notes, None)
        by = event.folds_by()
        return cls(event, words, "", (words.text, not words.actor) if by is None else (type(event), by))


class FoldedLine(NamedTuple):
    text: str
    subject: str  # the part of the text that deserves emphasis
    working: str
    notes: str
    change: str
    narrated: bool  # the GM's own words


class FoldedDay(NamedTuple):
    session: int
    date: str
    place: str
    lines: list[FoldedLine]


class Folder:
    """Gathers one day of one reader's ledger, or with no reader the whole party's.

    A repeat joins an earlier line only if nothing has moved its numbers in between. Every “3 → 1” is
    therefore true, and each begins where the one above it ended.
    """

    def __init__(self, reader: int | None) -> None:
        self._reader = reader
        self._lines: list[tuple[list[Deed], dict[tuple[int, str], Balance]]] = []
        self._by_key: dict[Hashable, int] = {}
        self._last_moved: dict[tuple[int, str], int] = {}

    def add(self, deed: Deed, balances: Sequence[Balance]) -> None:
        at = self._by_key.get(deed.key)
        if at is None or not all(self._follows(at, each) for each in balances):
            at = len(self._lines)
            self._lines.append(([], {}))
            if deed.key is not None:
                self._by_key[deed.key] = at
        deeds, moved = self._lines[at]
        deeds.append(deed)
        for balance in balances:
            counter = balance.record, balance.field
            earlier = moved.get(counter)
            moved[counter] = replace(balance, before=earlier.before) if earlier else balance
            self._last_moved[counter] = at

    def lines(self) -> list[FoldedLine]:
        return [
            self._line(
                deeds,
                change_of([each for each in moved.values() if each.before != each.after]) if moved else "",
            )
            for deeds, moved in self._lines
        ]

    def _follows(self, at: int, balance: Balance) -> bool:
        counter = balance.record, balance.field
        last = self._last_moved.get(counter, -1)
        return last < at or (last == at and self._lines[at][1][counter].after == balance.before)

    def _line(self, deeds: list[Deed], change: str) -> FoldedLine:
        first, reader = deeds[0], self._reader
        event, words = first.event, first.words
        if len(deeds) == 1:
            own = words.actor is None or words.actor.id == reader
            working = _working(first) if own or words.dice else ""
            narrated = event.topic() == "note"
            return FoldedLine(words.told_to(reader), words.subject, working, first.notes, change, narrated)
        actors = Counter(each.words.actor for each in deeds)
        times = set(actors.values())
        if event.folds_by() is not None:
            words, times = event.folded([each.event for each in deeds]), {1}
        text = words.text
        if len(times) == 1 and times != {1}:
            # "Lost a die twice" would be heard as part of the last clause.
            text += f" ({_times(*times)})" if "," in text else f" {_times(*times)}"
        if words.actor and len(actors) == 1 and words.actor.id == reader:
            text = capitalised(text)
        elif words.actor:
            uneven = len(times) > 1
            names = (
                actor.name + f" ({_times(count)})" * (uneven and count > 1)
                for actor, count in actors.items()
                if actor
            )
            text = f"{listed(names)} {text}"
        # The others have their own rolls in their own ledgers.
        rolls = [
            each for each in deeds if each.words.dice and each.words.actor and each.words.actor.id == reader
        ]
        if any(each.words.working for each in rolls):
            working = " | ".join(map(_working, rolls))
        else:
            working = "Dice " * bool(rolls) + "; ".join(each.words.dice for each in rolls)
        return FoldedLine(text, words.subject, working, "", change, False)


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count:,} times"


def _working(deed: Deed) -> str:
    return deed.words.working or (deed.words.dice and f"Dice {deed.words.dice}")
