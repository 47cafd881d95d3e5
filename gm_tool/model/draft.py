"""The one way to change a campaign."""

from collections.abc import Callable, Iterable
from typing import cast

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign, R
from gm_tool.model.changes import Scratch, checked, plain
from gm_tool.model.entry import Add, Change, Entry, EntryOf, Remove, Set
from gm_tool.model.event import Balance, Event, Ref, refs_in
from gm_tool.model.records import LINKS, AnyRecord, Record, Remark, Tickable, differences, links
from gm_tool.model.secrets import remains_of
from gm_tool.model.system import Counts


class Draft:
    """An entry in the making, and so its own preview.

    A rule hands it new versions of records and then tells what happened. The draft works out the changes,
    the balances, and whose ledgers show the event.
    """

    def __init__(self, base: Campaign, *, note: str = "", reversible: bool = True) -> None:
        self.base = base
        self.id = base.entry_id or base.next_id
        self.note = note.strip()
        self.reversible = reversible
        self.events: list[Event] = []
        self.changes: list[Change] = []
        self.objections: list[str] = []
        self._scratch = Scratch(base)
        self._next_id = max(self.id + 1, base.next_id)
        self._start_event()

    @property
    def campaign(self) -> Campaign:
        """The campaign as it would be after the changes so far."""
        return self._scratch.campaign

    @property
    def has_dice(self) -> bool:
        return any(event.told().dice for event in self.events)

    def entry(self, at: str = "") -> Entry:
        return EntryOf(
            id=self.id,
            at=at,
            session=self.campaign.scene.session,
            place=self.campaign.scene.place,
            note=self.note,
            reversible=self.reversible,
            events=tuple(self.events),
            changes=tuple(self.changes),
        )

    def now(self, record: R) -> R:
        """The record as it stands after the changes so far."""
        return self.campaign.get(type(record), record.id)

    def fresh_id(self) -> int:
        """For records that must name each other before any is added."""
        self._next_id += 1
        return self._next_id - 1

    def add(self, record: R) -> R:
        """Adds the record, with a fresh id unless it is coming back."""
        if not record.id:
            record = replace(record, id=self.fresh_id())
        elif remains := self.campaign.table(Remark).get(record.id):
            self._apply(Remove(remains))
            if isinstance(record, Tickable):
                record = cast(R, replace(record, secret=remains.secret))
        record = checked(record)
        self._watch(record)
        self._apply(Add(cast(AnyRecord, record)))
        return record

    def put(self, record: R) -> R:
        """Makes the stored record with this id look like this one."""
        current = self.now(record)
        self._watch(current)
        for field in differences(current, record):
            self._apply(Set(record.id, field, plain(getattr(current, field)), plain(getattr(record, field))))
        return self.now(record)

    def remove(self, record: Record) -> None:
        """Removes the record with all that depends on it."""
        record = self.now(record)
        if type(record) in LINKS.values():
            for dependent in self.campaign.dependents(record.id):
                self.remove(dependent)
        self._watch(record)
        remains = remains_of(self.campaign, record)
        self._apply(Remove(cast(AnyRecord, record)))
        if remains:
            self._apply(Add(remains))

    def remark(self, remark: Remark) -> None:
        """Stores what is now said of an entry, whether or not anything was before."""
        if remark.id in self.campaign.table(Remark):
            self.put(remark)
        else:
            self._apply(Add(checked(remark)))

    def conceal(self) -> None:
        """Ticks this entry Secret."""
        self.remark(Remark(id=self.id, secret=True))

    def forbid(self, rule: str) -> None:
        """Notes a rule that stands in the way, and goes on as if the GM allowed it."""
        self.objections.append(rule)
        self._overruled.append(rule)

    def tell(self, event: Event, who: Iterable[int] = ()) -> None:
        """Ends an event. It goes in the ledgers of all whom it names or changed, and of `who`."""
        for system in self.campaign.all_systems:
            system.keep_limits(self)
        campaign, actor = self.campaign, event.words().actor
        watched = {id: campaign.find(id) for id in self._before}
        named = [campaign.find(ref.id) for ref in refs_in(event) if type(ref) is Ref]
        holders = [holder for record in (*named, *watched.values()) for holder in campaign.holders(record)]
        self.events.append(
            replace(
                event,
                day=campaign.today,
                date=campaign.calendar.label(campaign.today),
                who=tuple(dict.fromkeys([*([actor.id] if actor else []), *who, *holders, *self._who])),
                balances=tuple(each for id, record in watched.items() for each in self._balances(id, record)),
                overruled=" ".join(dict.fromkeys(self._overruled)),
                did=(self._first_change, len(self.changes)),
            )
        )
        self._start_event()

    def pass_over(self) -> None:
        """Leaves the changes since the last event untold: housekeeping that no ledger needs."""
        self._start_event()

    def include(self, rule: Callable[[Campaign], "Draft"]) -> None:
        """Goes on with another rule, as part of this one entry."""
        campaign = self.campaign
        other = rule(Campaign(dict(campaign.tables), self._next_id, campaign.all_systems, entry_id=self.id))
        start = len(self.changes)
        for change in other.changes:
            self._apply(change)
        for event in other.events:
            self.events.append(replace(event, did=event.did and (start + event.did[0], start + event.did[1])))
        self.objections += other.objections
        self.note = self.note or other.note
        self.reversible &= other.reversible
        self._next_id = other._next_id
        self._start_event()

    def _start_event(self) -> None:
        self._before: dict[int, Counts] = {}
        self._who: list[int] = []
        self._overruled: list[str] = []
        self._first_change = len(self.changes)

    def _watch(self, record: Record) -> None:
        """Has the next event report on this record and those that it rests on, from how they stand now."""
        if record.id in self._before:
            return
        self._before[record.id] = self.campaign.counts(self.campaign.find(record.id))
        self._who += self.campaign.holders(record)
        for field, target in links(record):
            if field != "members" and (holder := self.campaign.find(target)):
                self._watch(holder)

    def _balances(self, id: int, record: Record | None) -> list[Balance]:
        before, after = self._before[id], self.campaign.counts(record)
        balances = []
        for field, (name, _) in (after or before).items():
            old, new = (side[field][1] if side else 0 for side in (before, after))
            if old != new:
                balances.append(Balance(id, field, name, old, new))
        return balances

    def _apply(self, change: Change) -> None:
        self._scratch.apply([change])
        self.changes.append(change)


def together(campaign: Campaign, rules: Iterable[Callable[[Campaign], Draft]]) -> Draft:
    """Each rule on the result of the one before, as one entry and one undo step."""
    draft = Draft(campaign)
    for rule in rules:
        draft.include(rule)
    return draft
