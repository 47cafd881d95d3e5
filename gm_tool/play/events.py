"""What happens to the cast, the scene and the records under any rule system, and how it is told."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import starmap
from typing import Literal, Self

from gm_tool.model.event import Event, Mention, Ref, Role, Text, Topic, Words
from gm_tool.model.records import Value
from gm_tool.words import a_few, counted, dice, in_place, listed, says_where, several


class Joined(Event, frozen=True):
    character: Ref

    def role(self) -> Role:
        return "story"

    def words(self) -> Words:
        return Words("joined the campaign", self.character)


class Brought(Value, frozen=True, array_like=True):
    thing: Mention
    field: Text = ""  # that its count is of
    count: int = 0

    def __str__(self) -> str:
        name = self.thing.name
        counts = {
            "quantity": several(name, self.count),
            "level": f"{name} at level {self.count}",
            "dice": f"{dice(self.count)} of {name}",
        }
        return counts.get(self.field, name)


class CameWith(Event, frozen=True):
    """What an established character had on joining."""

    character: Ref
    things: tuple[Brought, ...]
    minor = True

    def role(self) -> Role:
        return "bookkeeping"

    def is_blank(self) -> bool:
        return not any(each.thing.name for each in self.things)

    def words(self) -> Words:
        things = Counter(str(each) for each in self.things if each.thing.name)
        return Words(f"came with {listed(starmap(several, things.items()))}", self.character)


class Left(Event, frozen=True):
    character: Ref
    how: Literal["retired", "died", "came back"]

    def role(self) -> Role:
        return "story"

    def words(self) -> Words:
        return Words(self.how, self.character)


class Attended(Event, frozen=True):
    character: Ref
    absent: bool

    def topic(self) -> Topic:
        return "aside"

    def words(self) -> Words:
        return Words(f"is {'absent' if self.absent else 'here'} tonight", self.character)


class SessionBegan(Event, frozen=True):
    number: int

    def topic(self) -> Topic:
        return "session"

    def words(self) -> Words:
        return Words(f"Game session {self.number} began", subject=f"Game session {self.number}")


class SessionDescribed(Event, frozen=True):
    number: int
    was: int

    def topic(self) -> Topic:
        return "aside" if self.number == self.was else "setup"

    def words(self) -> Words:
        if self.number == self.was:
            return Words(f"Changed the title or notes of game session {self.number}")
        return Words(f"Game session {self.was} is now numbered {self.number}")


class PartyMoved(Event, frozen=True):
    place: Text

    def topic(self) -> Topic:
        return "time"

    def words(self) -> Words:
        if says_where(self.place):
            return Words(f"The party is now {in_place(self.place)}", subject=in_place(self.place))
        return Words(
            f"The party came to {self.place}" if self.place else "The party moved on", subject=self.place
        )


class TimePassed(Event, frozen=True):
    days: int

    def days_passed(self) -> int:
        return self.days

    def topic(self) -> Topic:
        return "time"

    def words(self) -> Words:
        return Words(f"{counted(self.days, 'day')} passed; it is now {self.date}")

    def headline(self, events: Sequence[Event]) -> str:
        upkeep = sum(event.topic() == "upkeep" for event in events)
        kinds: dict[type[Event], list[Event]] = {}
        for event in events:
            kinds.setdefault(type(event), []).append(event)
        passed = self.words().text + f", after {counted(upkeep, 'upkeep roll')}" * bool(upkeep)
        return ". ".join(filter(None, [passed, *(alike[0].news(alike) for alike in kinds.values())]))


class Planned(Event, frozen=True):
    plan: Ref
    due: Text
    owed: bool = False  # a bill or a debt, which belongs in the ledger from the start

    def topic(self) -> Topic:
        return "play" if self.owed else "aside"

    def words(self) -> Words:
        text = (
            f"{self.plan.name} will fall due on {self.due}"
            if self.owed
            else f"Planned for {self.due}: {self.plan.name}"
        )
        return Words(text, subject=self.plan.name)


class Reminded(Event, frozen=True):
    plan: Ref

    def role(self) -> Role:
        return "story"

    def topic(self) -> Topic:
        return "note"

    def words(self) -> Words:
        return Words(self.plan.name, subject=self.plan.name)

    def news(self, alike: Sequence[Self]) -> str:
        return a_few(each.plan.name for each in alike)


class ChangedSettings(Event, frozen=True):
    def topic(self) -> Topic:
        return "setup"

    def words(self) -> Words:
        return Words("Changed the campaign settings")


class ChangedNotes(Event, frozen=True):
    entry: int

    def topic(self) -> Topic:
        return "aside"

    def words(self) -> Words:
        return Words("Changed the notes or secrecy of a ledger entry")


class Edit(Value, frozen=True, array_like=True):
    field: Text
    value: int | Text | None = None  # a new number, an old name or a date; other values are not told

    def __str__(self) -> str:
        name = field_name(self.field)
        if self.field == "secret":
            return "made secret" if self.value else "revealed"
        if isinstance(self.value, str):
            return {"name": "renamed from", "due": "falls due on"}.get(
                self.field, "ends on"
            ) + f" {self.value}"
        return f"changed {name}" if self.value is None else f"{name} set to {self.value}"


class Ruled(Event, frozen=True):
    how: Literal["added", "removed", "lifted", "amended"]
    thing: Ref | None  # nothing, for the scene
    on: Ref | None = None  # what it rests on, if that is no character
    owner: Ref | None = None
    edits: tuple[Edit, ...] = ()
    private: bool = False

    def topic(self) -> Topic:
        return "ruling"

    def gm_only(self) -> bool:
        return self.private

    def resets(self) -> bool:
        return self.how == "amended"

    def part(self) -> Hashable:
        holder = self.owner or self.thing
        return holder.id if holder else None

    def words(self) -> Words:
        edits, whose = listed(map(str, self.edits)), f"{self.owner.name}’s " if self.owner else ""
        if self.thing is None:
            return Words(f"GM ruling: {edits}")
        name = f"{self.thing.name} on {whose}{self.on.name}" if self.on else whose + self.thing.name
        if self.how == "amended":
            return Words(f"GM ruling on {name}: {edits}", subject=self.thing.name)
        return Words(
            f"GM ruling: {self.how} {name}" + f", which {edits}" * bool(edits), subject=self.thing.name
        )


def field_name(field: str) -> str:
    return _FIELD_NAMES.get(field, field.replace("_", " "))


_FIELD_NAMES = {
    **{
        field: field.title()
        for field in ("stamina", "mana", "drive", "favor", "momentum", "wisdom", "tension")
    },
    "gm_notes": "GM notes",
    "secret": "secrecy",
    "until": "end",
    "retired": "retirement",
    "dead": "death",
    "boost": "whether it is a boost",
    "gms_own": "who plays them",
    "used_up": "whether it is used up",
    "permits": "what it permits",
    "rested": "short rest",
    "raises": "limit raises",
    "restores": "points restored",
    "count": "stunts paid",
    "title": "its name",
    "absent": "absence",
    "halts": "whether it halts a skip",
    "every": "days between",
    "item": "what it comes with",
}
