"""An entry in a line or two, for the GM: the status line, the quick bar and the command line."""

from gm_tool.model.entry import Entry


def headline(entry: Entry) -> str:
    return entry.name


def moved(entry: Entry) -> list[str]:
    return [
        f"{event.actor}: {event.change}" if event.actor else event.change
        for event in entry.events
        if event.balances
    ]


def touched(entry: Entry) -> list[int]:
    """The ids of the characters and records that it concerns."""
    return list(dict.fromkeys(id for event in entry.events for id in (*event.who, *event.about)))
