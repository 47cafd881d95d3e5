"""Saying exactly what is wrong with a file, and on which line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import field_types
from gm_tool.model.entry import Set
from gm_tool.model.journal import Journal
from gm_tool.model.records import Character, Record, Remark
from gm_tool.storage.upgrade import Outline

# Which list, which item of it, and what is wrong there.
Damage = tuple[str, int | None, str]


def syntax_problem(data: bytes, error: msgspec.DecodeError) -> str:
    if "truncated" in str(error):
        return f"it is cut off at line {_line_at(data, len(data))}"
    if not (found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))):
        return str(error)
    position = int(found[2])
    column = position - data.rfind(b"\n", 0, position)
    return f"line {_line_at(data, position)}, near column {column}, is not valid JSON ({found[1]})"


def encoding_problem(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return f"line {_line_at(data, error.start)} is not UTF-8 text. Save the file as UTF-8"
    return "it holds a broken character"


def reworded(error: Exception) -> str:
    problem, _, path = str(error).partition(" - at ")
    field = path.strip("`").removeprefix("$").removeprefix(".")
    problem = problem.replace("Object contains", "it has the").replace("Object missing", "it lacks the")
    problem = problem[0].lower() + problem[1:].replace("`", "")
    return f"in “{field}”, {problem}" if field else problem


class _Seen(msgspec.Struct, gc=False):
    who: tuple[int, ...] = ()


class _Skimmed(msgspec.Struct, gc=False):
    id: int
    events: tuple[_Seen, ...] = ()


def entry_problems(campaign: Campaign, journal: Journal) -> Iterator[Damage]:
    characters, earlier = set(campaign.table(Character)), 0
    taken = {record.id for record in campaign.records() if not isinstance(record, Remark)}
    for index, entry in enumerate(map(msgspec.json.Decoder(_Skimmed).decode, journal.lines)):
        if entry.id <= earlier or entry.id in taken:
            yield "journal", index, f"its id {entry.id} is a duplicate, or out of order"
        earlier = entry.id
        for event in entry.events:
            if not characters.issuperset(event.who):
                yield (
                    "journal",
                    index,
                    f"“who” names {min(set(event.who) - characters)}, which is no character",
                )


def change_problems(campaign: Campaign, journal: Journal) -> Iterator[Damage]:
    kinds: dict[int, type[Record]] = {record.id: type(record) for record in campaign.records()}
    # Newest first, as undo would go, so that a removed record is met before the changes to it.
    for index in reversed(range(len(journal))):
        for change in reversed(journal[index].changes):
            if not isinstance(change, Set):
                kinds[change.record.id] = type(change.record)
            elif problem := _set_problem(kinds.get(change.id), change):
                yield "journal", index, problem


def _set_problem(kind: type[Record] | None, change: Set) -> str:
    if kind is None:
        return f"it changes record {change.id}, which does not exist"
    if change.field not in field_types(kind):
        return f"it changes the unknown field “{change.field}”"
    try:
        for value in (change.old, change.new):
            msgspec.convert(value, field_types(kind)[change.field])
    except msgspec.ValidationError as error:
        return f"in its change of “{change.field}”, {reworded(error)}"
    return ""


def repeated_fields(data: bytes) -> list[Damage]:
    """A parser keeps the last of two fields with one name, and would drop the other unannounced."""
    found: list[Damage] = []

    def look(pairs: list[tuple[str, Any]]) -> None:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            twice = Counter(field for field, _ in pairs).most_common(1)[0][0]
            where = f"the object with id {fields['id']}" if "id" in fields else "one object"
            found.append(("", None, f"{where} has the field “{twice}” twice"))

    json.loads(data, object_pairs_hook=look)
    return found


def placed(data: bytes, found: list[Damage]) -> list[str]:
    """The problems, each with the line on which its record or entry begins."""

    @cache
    def lines(section: str) -> list[int]:
        numbers, position, line = [], 0, 1
        for raw in getattr(msgspec.json.decode(data, type=Outline), section):
            start = data.find(raw, position)
            line += data.count(b"\n", position, start)
            numbers.append(line)
            position = start + 1
        return numbers

    return [
        problem if index is None else f"line {lines(section)[index]}, {section}[{index}]: {problem}"
        for section, index, problem in found
    ]


def _line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1
