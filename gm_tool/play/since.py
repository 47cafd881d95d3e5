"""What has been done to a record since an entry."""

from collections.abc import Callable, Iterator

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Change, Entry, Set
from gm_tool.model.event import Event
from gm_tool.model.journal import Journal


def changes_of(entry: Entry, event: Event) -> tuple[Change, ...]:
    """Where an entry does not say which event made which, each has them all."""
    return entry.changes[slice(*event.did)] if event.did else entry.changes


def id_of(change: Change) -> int:
    return change.id if isinstance(change, Set) else change.record.id


class Since:
    def __init__(self, campaign: Campaign, journal: Journal, entry: Entry) -> None:
        self._campaign = campaign
        self._later = journal[journal.position_of(entry.id + 1) :]

    def changes(self, id: int) -> Iterator[Change]:
        """All of them, oldest first."""
        for entry in self._later.holding(f'"id":{id}[,}}]'):
            yield from (change for change in entry.changes if id_of(change) == id)

    def reset_of(self, id: int, field: str) -> Entry | None:
        """The entry that refilled or reset a count, or set it by hand."""
        entries = self._later.holding(f'"id":{id},"field":"{field}"')

        def sets_it(change: Change) -> bool:
            return isinstance(change, Set) and (change.id, change.field) == (id, field)

        return self._first(entries, lambda event, change: event.resets() and sets_it(change))

    def in_the_way(self, id: int, matters: Callable[[Change], bool]) -> str:
        """Names the latest entry with such a change to the record, as the end of a refusal."""
        entries = self._later[::-1].holding(f'"(?:id|item|purse|stunt|reservoir)":{id}[,}}]')
        entry = self._first(entries, lambda _, change: matters(change))
        return f" In the way: “{entry.name}”, on {entry.events[0].date}. Reverse that first." if entry else ""

    def _first(self, entries: Iterator[Entry], wanted: Callable[[Event, Change], bool]) -> Entry | None:
        """What has been reversed, and its reversal, count for nothing."""
        for entry in entries:
            remark = self._campaign.remark_on(entry.id)
            for number, event in enumerate(() if remark.reversed else entry.events):
                stands = not event.reverses and number not in remark.reversed_lines
                if stands and any(wanted(event, change) for change in changes_of(entry, event)):
                    return entry
        return None
