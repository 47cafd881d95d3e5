"""A game session in sum: where it went, what is worth telling, and what each gained and lost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry, Remove
from gm_tool.model.event import Event, refs_in
from gm_tool.model.records import Aspect, Feature, Stunt
from gm_tool.views.chronicle import owners_in, owners_named_in
from gm_tool.views.folding import Deed, FoldedDay, Folder
from gm_tool.views.ledger import LedgerLine, is_reversed, note_on
from gm_tool.words import several


class Fortune(NamedTuple):
    name: str
    gained: list[str]
    lost: list[str]


class Summary(NamedTuple):
    days: list[FoldedDay]  # every day and place, with only the lines that are stories
    fortunes: list[Fortune]


def summary_of(
    campaign: Campaign, lines: Iterable[tuple[LedgerLine, bool]], removals: Iterable[Entry]
) -> Summary:
    """Each line comes with whether all of its entry is told. `removals` say whose was what has gone since."""
    kept = [
        (line, whole)
        for line, whole in lines
        if not (
            line.event.reverses or is_reversed(campaign, line) or line.event.topic() in ("setup", "session")
        )
    ]
    days, noted = [], None
    for heading, that_day in groupby(
        kept, lambda it: (it[0].entry.session, it[0].event.date, it[0].entry.place)
    ):
        folder = Folder(None)
        for (entry, _, event), whole in that_day:
            if event.role() == "story":
                folder.add(Deed.of(event, note_on(campaign, entry) * (whole and entry is not noted)), ())
                noted = entry
        days.append(FoldedDay(*heading, folder.lines()))
    owners = dict(each for entry in removals for each in owners_named_in(entry)) | owners_in(campaign)
    return Summary(days, _fortunes(campaign, [line for line, _ in kept], owners))


def _fortunes(campaign: Campaign, lines: list[LedgerLine], owners: dict[int, int | None]) -> list[Fortune]:
    # What was renamed on the way is still one thing.
    names = {(each.record, each.field): each.name for line in lines for each in line.event.balances}
    # By name, since a pile that is split or bought again is another record.
    moved: dict[int | None, Counter[tuple[str, str]]] = defaultdict(Counter)
    acquired: dict[int | None, list[str]] = defaultdict(list)
    forfeited: dict[int | None, list[str]] = defaultdict(list)
    for entry, _, event in lines:
        for holder, title in _taken_away(entry, event):
            if title in acquired[holder]:
                acquired[holder].remove(title)
            else:
                forfeited[holder].append(title)
        if event.role() == "gain" and (words := event.words()).actor:
            acquired[words.actor.id].append(words.subject)
        for balance in event.balances if event.role() != "bookkeeping" else ():
            # Failing all else, it was theirs whose ledger alone shows it.
            owner = owners.get(balance.record, event.who[0] if len(event.who) == 1 else None)
            name = names[balance.record, balance.field]
            moved[owner][balance.field, name] += balance.after - balance.before
    fortunes = []
    for owner, name in [*((each.id, each.name) for each in campaign.cast), (None, "The party")]:
        gained, lost = acquired[owner], forfeited[owner]
        for (field, counter), by in sorted(moved[owner].items(), key=lambda each: each[0][0] != "quantity"):
            if by and (amount := _amount(campaign, field, counter, abs(by))):
                (gained if by > 0 else lost).append(amount)
        if gained or lost:
            fortunes.append(Fortune(name, gained, lost))
    return fortunes


def _taken_away(entry: Entry, event: Event) -> Iterator[tuple[int | None, str]]:
    """The aspects, stunts and features that a ruling removed, by the names that the event tells."""
    if event.topic() != "ruling" or event.did is None:
        return
    told = {ref.id: ref.name for ref in refs_in(event)}
    for change in entry.changes[slice(*event.did)]:
        it = change.record if isinstance(change, Remove) else None
        if isinstance(it, Aspect | Feature | Stunt) and told.get(it.id):
            yield it.owner, told[it.id]


def _amount(campaign: Campaign, field: str, name: str, count: int) -> str:
    if field == "quantity":
        return several(name, count)
    return "".join(system.amount(field, name, count) for system in campaign.systems)
