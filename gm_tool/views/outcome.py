"""An entry in a line or two, for the GM: the status line, the quick bar and the command line."""

from gm_tool.model.entry import Entry


def headline(entry: Entry) -> str:
    return entry.name


def moved(entry: Entry) -> list[str]:
    moves = ((event.words().actor, event.change) for event in entry.events if event.balances)
    return [f"{actor.name}: {change}" if actor else change for actor, change in moves]


def touched(entry: Entry) -> list[int]:
    """The ids of the characters and records that it concerns."""
    return list(dict.fromkeys(id for event in entry.events for id in (*event.who, *event.about()) if id))
