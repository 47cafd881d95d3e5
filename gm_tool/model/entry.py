"""A journal entry: one undo step, told as events and carried out as changes."""

from typing import Any, Generic, TypeVar

from gm_tool.limits import Id, Note, OptionalName
from gm_tool.model.event import Event, Text
from gm_tool.model.records import AnyRecord, Character, Value

E = TypeVar("E", bound=Event, covariant=True)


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


class EntryOf(Value, Generic[E], frozen=True, kw_only=True):
    """Generic, since only the code above all the rule systems knows every kind of event."""

    id: Id
    at: Text  # the real time, in ISO 8601
    session: Id
    place: OptionalName = ""
    note: Note = ""
    reversible: bool = True
    events: tuple[E, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def name(self) -> str:
        """For the GM alone."""
        if not (events := self._major()):
            return ""
        if events[-1].reverses:
            return f"Reversed “{events[0].headline(events[::-1])}”"
        return events[-1].headline(events)

    @property
    def summary(self) -> str:
        """One line on what happened, with the numbers that moved."""
        events = self._major()
        if not events or (len(events) > 1 and self.name != events[-1].sentence):
            return self.name
        dice = events[-1].told().dice
        change = "; ".join(filter(None, [dice and f"dice: {dice}", events[-1].change]))
        return f"{self.name} ({change})" if change else self.name

    @property
    def next_id(self) -> int:
        return max([self.id, *(change.record.id for change in self.changes if isinstance(change, Add))]) + 1

    @property
    def founds_a_character(self) -> bool:
        return any(
            isinstance(change, Add) and isinstance(change.record, Character) for change in self.changes
        )

    def _major(self) -> list[E]:
        return [event for event in self.events if not event.minor] or list(self.events)


Entry = EntryOf[Event]
