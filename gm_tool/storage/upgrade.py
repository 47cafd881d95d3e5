"""Older formats, brought up one version at a time. Nothing else knows what they were like."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from gm_tool.copying import replace
from gm_tool.model.entry import EntryOf
from gm_tool.model.event import Text
from gm_tool.model.noted import Noted


class Outline(Struct, forbid_unknown_fields=True):
    """A file with its records and entries left unparsed."""

    format: str
    version: int
    records: list[msgspec.Raw]
    journal: list[msgspec.Raw]
    undone: list[msgspec.Raw] = []
    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,64}\Z")] = ""
    checksum: str = ""


class _Entry1(EntryOf[Noted], frozen=True, kw_only=True):
    """Format 1 kept finished sentences, with the fields that a Noted has."""

    title: Text = ""


_decode_1 = msgspec.json.Decoder(_Entry1).decode


def _entry_1_to_2(line: msgspec.Raw) -> msgspec.Raw:
    entry = _decode_1(line)
    events = entry.events
    if (
        events
        and (last := events[-1]).filed_under != "time"
        and (not entry.reversible or _is_amendment(last))
    ):
        # Rests, game sessions, new stories and numbers set by hand.
        events = (*events[:-1], replace(last, reset=not last.text.startswith("Reversed: ")))
    if entry.title:
        events = (*events, Noted(entry.title, filed_under="aside"))
    if events is not entry.events:
        entry = replace(entry, events=events, title="")
    return msgspec.Raw(msgspec.json.encode(entry))


def _is_amendment(event: Noted) -> bool:
    return event.text.startswith("GM ruling on ")


# For each old version: an entry as the next version has it. Records have only gained fields so far.
_STEPS: dict[int, Callable[[msgspec.Raw], msgspec.Raw]] = {1: _entry_1_to_2}


def upgraded(line: msgspec.Raw, version: int) -> msgspec.Raw:
    while step := _STEPS.get(version):
        line, version = step(line), version + 1
    return line
