"""What has been done to a record since an entry."""

from collections.abc import Callable, Iterator, Sequence

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Change, Entry, Set
from gm_tool.model.event import Event, kinds_of
from gm_tool.model.journal import Journal


def changes_of(entry: Entry, event: Event) -> tuple[Change, ...]:
    """Where an entry does not say which event made which, each has them all."""
    return entry.changes[slice(*event.did)] if event.did else entry.changes


def id_of(change: Change) -> int:
    return change.id if isinstance(change, Set) else change.record.id


def sets(change: Change, id: int, *fields: str) -> bool:
    return isinstance(change, Set) and change.id == id and change.field in fields


def named_as_in_the_way(entry: Entry) -> str:
    advice = "Reverse that first." if entry.reversible else "Undo back to it, or put things right by hand."
    return f" In the way: “{entry.name}”, on {entry.events[0].date}. {advice}"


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
        covering = (kind.__struct_config__.tag for kind in kinds_of() if kind.covers is not Event.covers)
        patterns = [f'id":{id},"field":"{field}"', *(f'type":"{tag}"' for tag in covering)]

        def resets(event: Event, changes: Sequence[Change]) -> bool:
            return event.covers(id, field) or (
                event.resets() and any(sets(each, id, field) for each in changes)
            )

        return self._first(self._later.holding(f'"(?:{"|".join(patterns)})'), resets)

    def in_the_way(self, id: int, matters: Callable[[Change], bool] | None = None) -> str:
        """Ends a refusal by naming the latest entry with a change to the record, or one that `matters`."""
        entries = self._later[::-1].holding(f'"(?:id|item|purse|stunt|reservoir)":{id}[,}}]')
        wanted = matters or (lambda change: id_of(change) == id)
        entry = self._first(entries, lambda _, changes: any(map(wanted, changes)))
        return named_as_in_the_way(entry) if entry else ""

    def _first(
        self, entries: Iterator[Entry], wanted: Callable[[Event, Sequence[Change]], bool]
    ) -> Entry | None:
        """What has been reversed, and its reversal, count for nothing."""
        for entry in entries:
            remark = self._campaign.remark_on(entry.id)
            for number, event in enumerate(() if remark.reversed else entry.events):
                stands = not event.reverses and number not in remark.reversed_lines
                if stands and wanted(event, changes_of(entry, event)):
                    return entry
        return None
