"""Taking records from one campaign into another: which go, and under what ids and dates.

Ids and days are found by their types, `Id` and `Day`, so a new field needs no word here.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, get_args

import msgspec

from gm_tool.copying import replace
from gm_tool.limits import Day, Id
from gm_tool.model import records as kinds
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Character, Cost, Kin, Record, Remark, SecretName, Tickable, Value, links
from gm_tool.model.secrets import is_secret
from gm_tool.model.ticking import kin_of

# Every kind of record is in one of these three, and a test says so.
# A new campaign takes these whole, as it does the settings and the scene.
WORLD: tuple[type[Record], ...] = (
    kinds.Cost,
    kinds.Place,
    kinds.LocalPrice,
    kinds.Loot,
    kinds.LibraryFeature,
    kinds.EnemyTemplate,
)
# These go where the characters go whom their links lead to. One with no links is the party's.
THEIRS: tuple[type[Record], ...] = (
    kinds.Character,
    kinds.Purse,
    kinds.Penalty,
    kinds.Belonging,
    kinds.Renewal,
    kinds.Aspect,
    kinds.Stunt,
    kinds.ReservesUse,
    kinds.Reservoir,
    kinds.DaysWithout,
    kinds.Plan,
    kinds.Feature,
)
# History, and what a campaign has one of. Whatever secrecy rested on them is made anew.
LEFT_BEHIND: tuple[type[Record], ...] = (
    kinds.Settings,
    kinds.Scene,
    kinds.GameSession,
    kinds.Remark,
    kinds.Kin,
    kinds.SecretName,
)


def with_what_is_theirs(source: Campaign, characters: Collection[int], *, shared: bool) -> list[Record]:
    """Oldest first. With `shared`, also what they have in common with others, and the party's."""
    party = shared and any(not source.character(id).gms_own for id in characters)

    @cache
    def goes(id: int) -> bool:
        record = source.find(id)
        if record is None or isinstance(record, Character):
            return id in characters
        if not isinstance(record, THEIRS):
            return True
        found: dict[str, list[bool]] = {}
        for field, target in links(record):
            found.setdefault(field, []).append(goes(target))
        return all(map(any if shared else all, found.values())) if found else party

    return sorted(
        (record for kind in THEIRS for record in source.all(kind) if goes(record.id)),
        key=lambda each: each.id,
    )


def carried(
    source: Campaign, records: Sequence[Record], fresh_id: Callable[[], int], into: Campaign | None = None
) -> list[Record]:
    """Copies that name only each other and the chart of `into`, have as many days left, and are as secret."""
    crossing = _Crossing(source, {record.id: fresh_id() for record in records}, fresh_id, into)
    copies = [crossing.copy(record) for record in records]
    alone = Campaign.of([*copies, *crossing.stand_ins], source.all_systems)
    # One that was secret for the sake of something left behind needs a tick of its own.
    copies = [
        replace(copy, secret=True)
        if isinstance(copy, Tickable) and is_secret(source, old.id) and not is_secret(alone, copy.id)
        else copy
        for old, copy in zip(records, copies, strict=True)
    ]
    return [*copies, *crossing.stand_ins, *crossing.kin()]


class _Crossing:
    def __init__(
        self, source: Campaign, ids: dict[int, int], fresh_id: Callable[[], int], into: Campaign | None
    ) -> None:
        self._source, self._ids, self._fresh_id, self._into = source, ids, fresh_id, into
        self._later = into.today - source.today if into else 0
        self._renamed = {id for each in source.all(SecretName) for id in kin_of(source, each.of)}
        self.stand_ins: list[Remark] = []

    def copy(self, record: Record) -> Record:
        copy: Record = self._value(record, Record, guarded=not isinstance(record, Tickable))
        return copy

    def kin(self) -> Iterator[Kin]:
        """Two may have been tied through a third that stays behind, such as the entry that bought both."""
        waiting = {id for each in self._source.all(Kin) for id in each.of if id in self._ids}
        while waiting:
            family = kin_of(self._source, min(waiting)) & waiting
            waiting -= family
            for one, other in pairwise(sorted(family)):
                yield Kin(id=self._fresh_id(), of=(self._ids[one], self._ids[other]))

    def _value(self, value: Any, hint: object, guarded: bool) -> Any:
        if isinstance(value, Value):
            changed = {}
            for field in _fields_that_move(type(value)):
                old = getattr(value, field.name)
                if field.name == "id":
                    changed["id"] = self._ids.get(old, 0)
                else:
                    # What a record depends on is there, or is a member that it can do without.
                    new = self._value(old, field.type, guarded and field.name not in kinds.LINKS)
                    changed[field.name] = field.default if new is None and old is not None else new
            return msgspec.structs.replace(value, **changed)
        if isinstance(value, tuple):
            each = (self._value(part, hint, guarded) for part in value)
            return tuple(part for part in each if part is not None)
        if value is None:
            return None
        return value + self._later if _holds(hint, Day) else self._id(value, guarded)

    def _id(self, old: int, guarded: bool) -> int | None:
        """Nothing for what stays behind, unless a record that has no tick of its own is as secret as that."""
        if line := self._source.table(Cost).get(old):
            return self._ids.get(old) or self._same_line(line)
        if guarded and (old in self._renamed or (old not in self._ids and is_secret(self._source, old))):
            self.stand_ins.append(Remark(id=self._fresh_id(), secret=True))
            return self.stand_ins[-1].id
        return self._ids.get(old)

    def _same_line(self, line: Cost) -> int | None:
        lines = self._into.all(Cost) if self._into else ()
        return next((each.id for each in lines if each.name == line.name), None)


def _holds(hint: object, wanted: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, Value):
        return bool(_fields_that_move(hint))
    return hint == wanted or any(_holds(each, wanted) for each in get_args(hint))


@cache
def _fields_that_move(kind: type[Value]) -> list[msgspec.structs.FieldInfo]:
    return [each for each in msgspec.structs.fields(kind) if _holds(each.type, Id) or _holds(each.type, Day)]
