"""What players may know of a campaign. Whatever is not listed here stays with the GM."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.event import Event, Mention, Ref, ref_fields, refs_in
from gm_tool.model.records import (
    KINDS,
    Amounts,
    Aspect,
    Belonging,
    Character,
    Cost,
    DaysWithout,
    Feature,
    GameSession,
    Kin,
    LibraryFeature,
    LocalPrice,
    Penalty,
    Plan,
    Purse,
    Record,
    Remark,
    ReservesUse,
    Reservoir,
    Scene,
    SecretName,
    Settings,
    Stunt,
    Value,
)
from gm_tool.model.secrets import is_secret
from gm_tool.model.ticking import kin_of
from gm_tool.model.typed_items import same_thing

# Too many to look through, and nothing of them is shown from here.
_UNASKED = (Cost, LocalPrice, Kin)


class PlayersCopy:
    def __init__(self, whole: Campaign) -> None:
        self._whole = whole
        records = [record for kind in KINDS.values() if kind not in _UNASKED for record in whole.all(kind)]
        self.hidden = {record.id for record in records if is_secret(whole, record.id)}
        self._renames: dict[int, list[SecretName]] = defaultdict(list)
        for rename in whole.all(SecretName):
            for id in kin_of(whole, rename.of):
                self._renames[id].append(rename)
        self._guarded = self.hidden | set(self._renames)
        shown = (each for record in records if record.id not in self.hidden for each in self._shown(record))
        self.campaign = Campaign.of(shown, whole.all_systems, whole.next_id)

    def event(self, entry: int, event: Event) -> Event | None:
        """Nothing if it is secret, and otherwise with no secret name in it for its wording to tell."""
        if event.gm_only() or entry in self.hidden:
            return None
        if not self._guarded:
            return event
        if not self.hidden.isdisjoint(event.about()) or (event.who and self.hidden.issuperset(event.who)):
            return None
        ids = [*(ref.id for ref in refs_in(event)), *(balance.record for balance in event.balances)]
        if self._guarded.isdisjoint(ids):
            return event
        balances = tuple(
            replace(balance, name=self._renamed(balance.name, entry, balance.record))
            for balance in event.balances
            if balance.record not in self.hidden
        )
        told: Event = self._without_secrets(event, entry)
        if told.is_blank():
            return None
        return replace(told, balances=balances, overruled=self._renamed(event.overruled, entry, *ids))

    def _without_secrets(self, value: Any, entry: int) -> Any:
        if isinstance(value, Ref):
            hidden = value.id in self.hidden
            return (
                Mention(0, "")
                if hidden
                else type(value)(value.id, self._renamed(value.name, entry, value.id))
            )
        if type(value) is tuple:
            return tuple(self._without_secrets(each, entry) for each in value)
        if isinstance(value, Value):
            fields = {
                field: self._without_secrets(getattr(value, field), entry)
                for field in ref_fields(type(value))
            }
            return msgspec.structs.replace(value, **fields)
        return value

    def _renamed(self, text: str, written: int, *ids: int) -> str:
        """Ids rise with time, so those of the renames say which came after the text was `written`."""
        for id in dict.fromkeys(ids):
            for rename in (each for each in self._renames.get(id, ()) if each.id > written):
                # The new name may hold the old one, as “Gold ring” holds “ring”.
                parts = text.split(rename.became) if rename.was in rename.became else [text]
                text = rename.became.join(part.replace(rename.was, rename.became) for part in parts)
        return text

    def _shown(self, it: Record) -> Iterator[Record]:
        match it:
            case Settings():
                yield Settings(id=it.id, name=it.name, systems=it.systems, calendar=it.calendar)
            case Scene():
                yield Scene(id=it.id, day=it.day, place=it.place, session=it.session, tension=it.tension)
            case GameSession():
                yield GameSession(id=it.id, session=it.session, number=it.number, title=it.title)
            case Character():
                yield self._character(it)
            case Purse():
                members = tuple(id for id in it.members if id not in self.hidden)
                yield Purse(
                    id=it.id,
                    name=it.name,
                    kind=it.kind,
                    members=members,
                    level=it.level,
                    invokes=it.invokes,
                    used_up=it.used_up,
                )
            case Penalty():
                reason = (
                    self._renamed(it.reason, it.id, *it.causes) if self.hidden.isdisjoint(it.causes) else ""
                )
                yield Penalty(id=it.id, purse=it.purse, kind=it.kind, until=it.until, reason=reason)
            case Belonging():
                yield Belonging(
                    id=it.id,
                    name=it.name,
                    owner=it.owner,
                    quantity=it.quantity,
                    notes=it.notes,
                    level=it.level,
                    term=it.term,
                )
            case Aspect():
                yield Aspect(
                    id=it.id,
                    name=it.name,
                    owner=it.owner,
                    invokes=it.invokes,
                    permits=it.permits,
                    boost=it.boost,
                )
            case Stunt():
                yield Stunt(
                    id=it.id,
                    owner=it.owner,
                    kind=it.kind,
                    count=it.count,
                    goods=it.goods,
                    place=it.place,
                    title=it.title,
                    notes=it.notes,
                )
            case ReservesUse():
                yield ReservesUse(id=it.id, stunt=it.stunt)
            case Reservoir():
                yield Reservoir(
                    id=it.id, name=it.name, owner=it.owner, dice=it.dice, general=it.general, daily=it.daily
                )
            case DaysWithout():
                yield DaysWithout(id=it.id, owner=it.owner, reservoir=it.reservoir, days=it.days)
            case Plan():
                yield Plan(
                    id=it.id,
                    name=it.name,
                    due=it.due,
                    kind=it.kind,
                    members=tuple(id for id in it.members if id not in self.hidden),
                    repeat=it.repeat,
                    every=it.every,
                    last_day=it.last_day,
                    level=it.level,
                    creditor=it.creditor,
                    dice=it.dice,
                    reservoir=it.reservoir,
                )
            case Feature():
                yield Feature(
                    id=it.id,
                    name=it.name,
                    owner=it.owner,
                    cost=it.cost,
                    raises=it.raises,
                    restores=it.restores,
                    uses=it.uses,
                    uses_left=it.uses_left,
                    refill=it.refill,
                    description=it.description,
                )
            case LibraryFeature(potion=True) if self._is_carried(it):
                yield LibraryFeature(
                    id=it.id, name=it.name, restores=it.restores, description=it.description, potion=True
                )
            case Remark():
                yield Remark(id=it.id, note=it.note, reversed=it.reversed, reversed_lines=it.reversed_lines)

    def _is_carried(self, potion: LibraryFeature) -> bool:
        public = {each.name for each in self._whole.all(Belonging) if each.id not in self.hidden}
        return any(same_thing(potion.name, name) for name in public)

    def _character(self, it: Character) -> Character:
        # A limit stays true even where a secret feature raised it.
        raises = [each.raises for each in self._whole.owned(Feature, it.id) if each.id in self.hidden]
        return Character(
            id=it.id,
            name=it.name,
            player=it.player,
            notes=it.notes,
            absent=it.absent,
            retired=it.retired,
            dead=it.dead,
            fate_points=it.fate_points,
            refresh=it.refresh,
            wisdom=it.wisdom,
            attributes=it.attributes,
            limits=Amounts.sum([it.limits, *raises]),
        ).holding(it.held)
