"""A journal entry: one undo step, told as events and carried out as changes."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gm_tool.limits import Count, Day, Id, Note
from gm_tool.model.records import AnyRecord, System, Value
from gm_tool.words import capitalised

Topic = Literal["play", "purchase", "upkeep", "ruling", "time", "session", "setup"]
Text = Annotated[str, Meta(max_length=100_000)]


class Balance(Value, frozen=True, array_like=True):
    record: Id
    field: Text
    name: Text
    before: Count
    after: Count

    def __str__(self) -> str:
        return f"{self.name} {self.before} → {self.after}"


class Event(Value, frozen=True, kw_only=True):
    """The facts as they stood. Nothing here is looked up again, so history never shifts."""

    day: Day
    date: Text
    actor: Text = ""  # the name of the first of `who`, when the text tells what they did
    text: Text
    subject: Text = ""  # the words of the text that deserve emphasis
    dice: Text = ""
    balances: tuple[Balance, ...] = ()
    overruled: Text = ""  # the rule that the GM set aside
    topic: Topic = "play"
    system: System | None = None
    who: tuple[Id, ...] = ()  # whose ledgers show it
    about: tuple[Id, ...] = ()  # it is as secret as any of these records and entries
    secret: bool = False  # one of them was secret at the time

    @property
    def sentence(self) -> str:
        return f"{self.actor} {self.text}" if self.actor else self.text

    def told_to(self, character: int | None) -> str:
        """A character's own ledger needs no name in front of what they did."""
        return capitalised(self.text) if self.actor and self.who[:1] == (character,) else self.sentence

    @property
    def change(self) -> str:
        return ", ".join(map(str, self.balances))


class Add(Value, frozen=True, tag="add", tag_field="do"):
    record: AnyRecord

    def inverse(self) -> "Remove":
        return Remove(self.record)


class Remove(Value, frozen=True, tag="remove", tag_field="do"):
    record: AnyRecord

    def inverse(self) -> Add:
        return Add(self.record)


class Set(Value, frozen=True, tag="set", tag_field="do"):
    """The values are plain JSON, whatever the field's type, so that they survive the file unchanged."""

    id: Id
    field: str
    old: Any
    new: Any

    def inverse(self) -> "Set":
        return Set(self.id, self.field, self.new, self.old)


Change = Add | Remove | Set


class Entry(Value, frozen=True, kw_only=True):
    id: Id
    at: Text  # the real time, in ISO 8601
    session: Id
    title: Text = ""  # for the GM alone; the last event speaks for an entry that has none
    note: Note = ""
    reversible: bool = True
    events: tuple[Event, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def name(self) -> str:
        return self.title or (self.events[-1].sentence if self.events else "")

    @property
    def summary(self) -> str:
        """One line on what happened, with the numbers that moved."""
        last = self.events[-1] if self.events and not self.title else None
        change = "; ".join(filter(None, [last.dice and f"dice: {last.dice}", last.change])) if last else ""
        return f"{self.name} ({change})" if change else self.name

    @property
    def next_id(self) -> int:
        return max([self.id, *(change.record.id for change in self.changes if isinstance(change, Add))]) + 1
