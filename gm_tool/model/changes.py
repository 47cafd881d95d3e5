"""Carrying changes out, forwards and backwards."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign, R
from gm_tool.model.entry import Add, Change, Remove
from gm_tool.model.journal import stored
from gm_tool.model.records import Record, name_of
from gm_tool.words import capitalised

_BOUNDS = {
    r"Expected `int` >= (-?\d+)": "cannot go below {}",
    r"Expected `int` <= (\d+)": "cannot go above {}",
    r"Expected `\w+` of length >= 1": "cannot be empty",
    r"Expected `str` of length <= (\d+)": "cannot be longer than {} characters",
    r"Expected `array` of length <= (\d+)": "cannot be more than {}",
}


def plain(value: object) -> Any:
    """The value as it will come back from the file."""
    return msgspec.json.decode(stored(value))


@cache
def field_types(kind: type[Record]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def checked(record: R) -> R:
    """The record as the file would give it back, so that nothing is stored that would not open."""
    try:
        return msgspec.convert(plain(record), type(record))
    except msgspec.ValidationError as error:
        raise Refusal(explain(error)) from error


def with_field(record: R, field: str, value: object) -> R:
    """For a field and a value that come from the journal. Rules use `replace`, which mypy can check."""
    try:
        return msgspec.structs.replace(
            record, **{field: msgspec.convert(value, field_types(type(record))[field])}
        )
    except msgspec.ValidationError as error:
        raise Refusal(explain(error, field)) from error


def explain(error: msgspec.ValidationError, field: str = "") -> str:
    problem, _, path = str(error).partition(" - at ")
    field = (re.findall(r"\.(\w+)", path) or [field or "value"])[-1].replace("_", " ")
    for pattern, words in _BOUNDS.items():
        if match := re.fullmatch(pattern, problem):
            return f"{capitalised(field)} {words.format(*match.groups())}."
    return f"{problem}."


class Scratch:
    """A campaign being changed. Each table is copied once, when it is first written to."""

    def __init__(self, base: Campaign) -> None:
        self.campaign = Campaign(dict(base.tables), base.next_id, base.all_systems)
        self._copied: set[type[Record]] = set()

    def apply(self, changes: Iterable[Change]) -> None:
        disordered = set()
        for change in changes:
            if isinstance(change, Add):
                record = change.record
                if self.campaign.find(record.id):
                    raise Refusal(f"Another record has the id of {name_of(record)}.")
                table = self._writable(type(record))
                if table and next(reversed(table)) > record.id:
                    disordered.add(type(record))
                table[record.id] = record
            elif isinstance(change, Remove):
                if not self._writable(type(change.record)).pop(change.record.id, None):
                    raise Refusal(f"{capitalised(name_of(change.record))} is no longer in the campaign.")
            else:
                self._set(change.id, change.field, change.new)
        for kind in disordered:
            self.campaign.tables[kind] = dict(sorted(self.campaign.tables[kind].items()))

    def take_back(self, changes: Sequence[Change]) -> None:
        self.apply(change.inverse() for change in reversed(changes))

    def _set(self, id: int, field: str, value: object) -> None:
        record = self.campaign.find(id)
        if record is None or field == "id" or field not in field_types(type(record)):
            raise Refusal(f"The campaign has no record {id} with a field “{field}”.")
        self._writable(type(record))[id] = with_field(record, field, value)

    def _writable(self, kind: type[Record]) -> dict[int, Any]:
        if kind not in self._copied:
            self._copied.add(kind)
            self.campaign.tables[kind] = dict(self.campaign.tables[kind])
        return self.campaign.tables[kind]
