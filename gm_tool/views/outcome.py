"""An entry in a line or two, for the GM: the status line, the quick bar and the command line."""

from gm_tool.copying import replace
from gm_tool.model.entry import Entry
from gm_tool.model.event import Balance, Event, refs_in


def headline(entry: Entry) -> str:
    return entry.name


def moved(entry: Entry) -> list[str]:
    """Each number from where it began to where it ended, under its owner's name."""
    net: dict[tuple[int, str], tuple[str, Balance]] = {}
    for event in entry.events:
        owner = _owner_in(event)
        for balance in event.balances:
            first_owner, first = net.get((balance.record, balance.field), (owner, balance))
            # What several draw on is nobody's.
            net[balance.record, balance.field] = (
                owner * (owner == first_owner),
                replace(balance, before=first.before),
            )
    by_owner: dict[str, list[str]] = {}
    for owner, balance in net.values():
        if balance.before != balance.after:
            by_owner.setdefault(owner, []).append(str(balance))
    return [f"{owner}: " * bool(owner) + ", ".join(numbers) for owner, numbers in by_owner.items()]


def _owner_in(event: Event) -> str:
    return next((ref.name for ref in refs_in(event) if ref.id in event.who[:1]), "")


def touched(entry: Entry) -> list[int]:
    """The ids of the characters and records that it concerns."""
    return list(dict.fromkeys(id for event in entry.events for id in (*event.who, *event.about()) if id))
