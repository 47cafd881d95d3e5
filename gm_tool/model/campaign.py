from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gm_tool.calendar import Calendar
from gm_tool.errors import Refusal
from gm_tool.model.records import (
    KINDS,
    LINKED_KINDS,
    Aspect,
    Belonging,
    Character,
    Feature,
    GameSession,
    Plan,
    Purse,
    Record,
    Remark,
    Reservoir,
    Scene,
    Settings,
    Stunt,
    System,
    links,
)
from gm_tool.model.system import Counts, RuleSystem

R = TypeVar("R", bound=Record)
Owned = TypeVar("Owned", Aspect, Belonging, Feature, Reservoir, Stunt)


@dataclass(frozen=True, slots=True)
class Campaign:
    """The present state. Only a Draft writes to the tables, and only to copies of its own."""

    tables: dict[type[Record], dict[int, Any]]  # each in order of id, which is the order of creation
    next_id: int  # entries and records draw on this one counter
    all_systems: tuple[RuleSystem, ...] = field(compare=False, repr=False)
    entry_id: int = 0  # of the entry in the making, while a rule is being made part of it

    @classmethod
    def of(
        cls, records: Iterable[Record], all_systems: tuple[RuleSystem, ...], next_id: int = 1
    ) -> "Campaign":
        tables: dict[type[Record], dict[int, Any]] = {kind: {} for kind in KINDS.values()}
        for record in sorted(records, key=lambda record: record.id):
            tables[type(record)][record.id] = record
        return cls(tables, next_id, all_systems).resuming_at(next_id)

    def resuming_at(self, next_id: int) -> "Campaign":
        """With the counter set, though never to an id that a record has."""
        highest = max((next(reversed(table)) for table in self.tables.values() if table), default=0)
        return Campaign(self.tables, max(next_id, highest + 1), self.all_systems)

    def table(self, kind: type[R]) -> dict[int, R]:
        return self.tables[kind]

    def all(self, kind: type[R]) -> Iterable[R]:
        return self.table(kind).values()

    def get(self, kind: type[R], id: int) -> R:
        try:
            return self.table(kind)[id]
        except KeyError:
            raise Refusal(f"That {kind.__name__.lower()} is no longer in the campaign.") from None

    def find(self, id: int) -> Record | None:
        for table in self.tables.values():
            if id in table:
                record: Record = table[id]
                return record
        return None

    def records(self) -> Iterator[Record]:
        for table in self.tables.values():
            yield from table.values()

    def dependents(self, id: int) -> list[Record]:
        return [
            record
            for kind in LINKED_KINDS
            for record in self.all(kind)
            if any(target == id for _, target in links(record))
        ]

    @property
    def settings(self) -> Settings:
        return next(iter(self.all(Settings)))

    @property
    def scene(self) -> Scene:
        return next(iter(self.all(Scene)))

    @property
    def calendar(self) -> Calendar:
        return self.settings.calendar

    @property
    def today(self) -> int:
        return self.scene.day

    @property
    def days_to_next_month(self) -> int:
        return self.calendar.next_month(self.today) - self.today

    def game_session(self, session: int | None = None) -> GameSession:
        """The present one by default."""
        session = self.scene.session if session is None else session
        earlier = (each for each in self.all(GameSession) if each.session <= session)
        known = max(earlier, key=lambda each: each.session, default=GameSession(session=0, number=0))
        if known.session == session:
            return known
        return GameSession(session=session, number=known.number + session - known.session)

    def remark_on(self, entry: int) -> Remark:
        return self.table(Remark).get(entry) or Remark(id=entry)

    @property
    def seats(self) -> dict[int, int]:
        """The place of each player's character in the order of joining, which gives them their colour."""
        return {id: at for at, id in enumerate(each.id for each in self.cast if not each.gms_own)}

    @property
    def systems(self) -> list[RuleSystem]:
        """Those in use."""
        return [system for system in self.all_systems if system.key in self.settings.systems]

    def system_of(self, record: Record, field: str = "") -> System | None:
        if isinstance(record, Plan):
            return next((each.key for each in self.all_systems if record.kind in each.plans), None)
        owners = (each for each in self.all_systems if type(record) in each.kinds or field in each.fields)
        return next((system.key for system in owners), None)

    def counts(self, record: Record | None) -> Counts:
        if record is None:
            return {}
        if isinstance(record, Belonging):
            return {"quantity": (record.name, record.quantity)}
        return {
            field: count for each in self.all_systems for field, count in each.counts(self, record).items()
        }

    def holders(self, record: Record | None) -> list[int]:
        """The characters whose ledgers show what happens to a record."""
        if isinstance(record, Character):
            return [record.id]
        if isinstance(record, Plan) and not record.members and record.reservoir is None:
            return [character.id for character in self.party]
        if members := getattr(record, "members", ()):
            sharers = [character.id for character in self.active if character.id in members]
            return list(members) if len(members) == 1 else sharers
        owner: int | None = getattr(record, "owner", 0)
        return [character.id for character in self.party] if owner is None else [owner] if owner else []

    def uses(self, system: System | None) -> bool:
        return system is None or system in self.settings.systems

    def label(self, day: int) -> str:
        """A date near today, where the year goes without saying."""
        far = abs(day - self.today) * 2 > self.calendar.year_length(self.calendar.date(self.today).year)
        return self.calendar.label(day, with_year=far)

    def character(self, id: int) -> Character:
        return self.get(Character, id)

    def owner_of(self, thing: Aspect | Belonging | Feature) -> Character:
        """For what only a character can do with it."""
        if thing.owner is None:
            raise Refusal(f"{thing.name} is with the party’s belongings. Give it to someone first.")
        return self.character(thing.owner)

    @property
    def cast(self) -> list[Character]:
        """With the retired, and without the enemies, who are only in a fight."""
        return [each for each in self.all(Character) if not each.enemy]

    @property
    def enemies(self) -> list[Character]:
        """Those who have not been cleared, each kind together and in the order of their numbers."""
        here = [each for each in self.all(Character) if each.enemy and not each.retired]
        return sorted(here, key=lambda each: (each.enemy, len(each.name), each.name))

    @property
    def active(self) -> list[Character]:
        """Everyone who is not retired, the GM's own characters last."""
        return sorted((each for each in self.cast if not each.retired), key=lambda each: each.gms_own)

    @property
    def party(self) -> list[Character]:
        return [character for character in self.active if not character.gms_own]

    @property
    def present(self) -> list[Character]:
        return [character for character in self.party if not character.absent]

    def owned(self, kind: type[Owned], owner: int | None) -> list[Owned]:
        return [record for record in self.all(kind) if record.owner == owner]

    def purses_of(self, character: int) -> list[Purse]:
        """The personal purse first."""
        purses = (purse for purse in self.all(Purse) if character in purse.members)
        return sorted(purses, key=lambda purse: purse.kind != "personal")

    def personal_purse(self, character: int) -> Purse:
        self._refuse_an_enemy(character)
        return self.purses_of(character)[0]

    def general_resource(self, character: int) -> Reservoir:
        self._refuse_an_enemy(character)
        return next(reservoir for reservoir in self.owned(Reservoir, character) if reservoir.general)

    def _refuse_an_enemy(self, id: int) -> None:
        if (character := self.character(id)).enemy:
            raise Refusal(
                f"{character.name} is an enemy, and has only points and features. Choose a character."
            )
