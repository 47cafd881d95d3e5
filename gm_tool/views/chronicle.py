"""Several characters' folded ledgers, from one reading of the journal."""

from collections.abc import Collection, Iterable, Iterator

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry, Set
from gm_tool.model.records import Aspect, Belonging, Character, Feature, Purse, Reservoir
from gm_tool.views.folding import Deed, FoldedDay, Folder
from gm_tool.views.ledger import LedgerLine, is_reversed, notes_on

_Heading = tuple[int, str, str]  # game session, date and place


def owners_in(campaign: Campaign) -> dict[int, int | None]:
    """Whose each record with a count is. What is shared is nobody's."""
    owners: dict[int, int | None] = {id: id for id in campaign.table(Character)}
    for kind in (Aspect, Belonging, Feature, Reservoir):
        owners |= {id: record.owner for id, record in campaign.tables[kind].items()}
    return owners | {
        each.id: each.members[0] if len(each.members) == 1 else None for each in campaign.all(Purse)
    }


def owners_named_in(entry: Entry) -> Iterator[tuple[int, int | None]]:
    """The same of what an entry adds or removes, which the campaign may no longer have."""
    for change in entry.changes:
        if not isinstance(change, Set):
            record = change.record
            if isinstance(record, Aspect | Belonging | Feature | Reservoir):
                yield record.id, record.owner
            elif isinstance(record, Purse):
                yield record.id, record.members[0] if len(record.members) == 1 else None


def _dates_of(campaign: Campaign, line: LedgerLine) -> str:
    """A journey's line is headed by all the days that it sums up."""
    entry, _, event = line
    if not event.lasting or event.reverses:
        return event.date
    set_out = [each.day - each.days_passed() for each in entry.events if each.days_passed()]
    if not set_out:
        return event.date
    legs = (each.day for each in entry.events if each.lasting and each.who == event.who)
    first = 1 + max([*set_out, *(day for day in legs if day < event.day)])
    if first >= event.day:
        return event.date
    if campaign.calendar.label(event.day) != event.date:  # the calendar has been changed since
        return f"{event.day - first + 1:,} days to {event.date}"
    return campaign.calendar.label_days(first, event.day)


class Chronicle:
    def __init__(self, campaign: Campaign, readers: Collection[int]) -> None:
        self._campaign = campaign
        self._owners = owners_in(campaign)
        self._open: dict[int, tuple[_Heading, Folder]] = {}
        self._ended: dict[int, list[FoldedDay]] = {reader: [] for reader in readers}
        self._noted: dict[int, int] = {}  # for each reader, the last entry whose note they have had

    def read(self, lines: Iterable[tuple[LedgerLine, bool]]) -> None:
        """Each line comes with whether all of its entry is told."""
        campaign, owners = self._campaign, self._owners
        for line, whole in lines:
            entry, _, event = line
            if any(each.record not in owners for each in event.balances):
                for id, owner in owners_named_in(entry):
                    owners.setdefault(id, owner)
            readers = [each for each in event.who if each in self._ended]
            # The start of a game session is a heading.
            if not readers or event.topic() == "session":
                continue
            # A note on a partly secret entry may well be about the secret part.
            notes, taken_back = notes_on(campaign, line, note=whole), is_reversed(campaign, line)
            deed = again = Deed.of(event, " · ".join(notes), taken_back=taken_back)
            if notes:
                again = Deed.of(
                    event, " · ".join(notes_on(campaign, line, note=False)), taken_back=taken_back
                )
            heading = entry.session, _dates_of(campaign, line), entry.place
            for reader in readers:
                # Another's fate points, spent on a shared purse, would read as the reader's own.
                balances = event.balances and [
                    each for each in event.balances if owners.get(each.record) in (None, reader)
                ]
                told = again if self._noted.get(reader) == entry.id else deed
                self._folder(reader, heading).add(told, balances)
                self._noted[reader] = entry.id

    def take(self, *, last: bool) -> dict[int, list[FoldedDay]]:
        """The days that have ended since it was last asked."""
        for reader in list(self._open) if last else ():
            self._end_day(reader)
        ended, self._ended = self._ended, {reader: [] for reader in self._ended}
        return ended

    def _folder(self, reader: int, heading: _Heading) -> Folder:
        if day := self._open.get(reader):
            if day[0] == heading:
                return day[1]
            self._end_day(reader)
        self._open[reader] = heading, (folder := Folder(reader))
        return folder

    def _end_day(self, reader: int) -> None:
        heading, folder = self._open.pop(reader)
        self._ended[reader].append(FoldedDay(*heading, folder.lines()))
