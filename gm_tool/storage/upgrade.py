"""Older formats, brought up one version at a time. Nothing else knows what they were like."""

from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from gm_tool.copying import replace
from gm_tool.model.entry import EntryOf, Set
from gm_tool.model.event import Text
from gm_tool.model.noted import Noted
from gm_tool.model.records import Belonging, Kin, Reservoir

T = TypeVar("T")
Complain = Callable[[str, int, Exception], None]  # of this line of this list


class Outline(Struct, forbid_unknown_fields=True):
    """A file with its records and entries left unparsed."""

    format: str
    version: int
    records: list[msgspec.Raw]
    journal: list[msgspec.Raw]
    undone: list[msgspec.Raw] = []
    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,64}\Z")] = ""
    checksum: str = ""


def decoded(
    part: str, lines: list[msgspec.Raw], decoder: "msgspec.json.Decoder[T]", complain: Complain
) -> Iterator[T]:
    for index, line in enumerate(lines):
        try:
            yield decoder.decode(line)
        except (msgspec.ValidationError, msgspec.DecodeError) as error:
            complain(part, index, error)


class _Entry1(EntryOf[Noted], frozen=True, kw_only=True):
    """Format 1 kept finished sentences, with the fields that a Noted has."""

    title: Text = ""


def _from_1(outline: Outline, complain: Complain) -> Outline:
    encode = msgspec.json.encode
    journal, entry = [], None
    pairs: dict[tuple[int, ...], None] = {}
    for entry in decoded("journal", outline.journal, msgspec.json.Decoder(_Entry1), complain):
        if entry.events and entry.events[0].text.startswith(("gave ", "ran short of ")):
            pairs[_goods_in(entry)] = None
        journal.append(msgspec.Raw(encode(_without_title(_with_resets(entry)))))
    ids = (_id_of(line) for line in outline.records)
    first_free = max(entry.next_id if entry else 1, max(ids, default=0) + 1)
    kin = (
        Kin(id=id, of=(one, other))
        for id, (one, other) in enumerate((each for each in pairs if len(each) == 2), first_free)
    )
    records = [*outline.records, *(msgspec.Raw(encode(each)) for each in kin)]
    return replace(outline, version=2, records=records, journal=journal)


def _with_resets(entry: _Entry1) -> _Entry1:
    """Marks rests, game sessions, new stories, refills and numbers set by hand, for the sake of reversals."""
    if not entry.events:
        return entry
    *others, last = entry.events
    fresh_start = not entry.reversible and last.filed_under not in ("time", "ruling")
    if fresh_start or last.text.startswith("GM ruling on ") or _is_refill(last):
        return replace(entry, events=(*others, replace(last, reset=True)))
    return entry


def _is_refill(event: Noted) -> bool:
    from_nobody = event.text.startswith("was paid ") and " by " not in event.text
    return from_nobody and all(balance.name != "General" for balance in event.balances)


def _without_title(entry: _Entry1) -> _Entry1:
    if not entry.title:
        return entry
    return replace(entry, events=(*entry.events, Noted(entry.title, filed_under="aside")), title="")


def _goods_in(entry: _Entry1) -> tuple[int, ...]:
    """A pile that was split or ran short, and what it became."""
    ids = {
        change.id if isinstance(change, Set) else change.record.id
        for change in entry.changes
        if (
            change.field == "quantity"
            if isinstance(change, Set)
            else isinstance(change.record, Belonging | Reservoir)
        )
    }
    return tuple(sorted(ids))


class _Numbered(Struct):
    id: int = 0


def _id_of(record: msgspec.Raw) -> int:
    try:
        return msgspec.json.decode(record, type=_Numbered).id
    except msgspec.ValidationError:
        return 0  # decoding it in earnest will say what is wrong


_STEPS: dict[int, Callable[[Outline, Complain], Outline]] = {1: _from_1}


def upgraded(outline: Outline, complain: Complain) -> Outline:
    while step := _STEPS.get(outline.version):
        outline = step(outline, complain)
    return outline
