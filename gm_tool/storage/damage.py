"""Saying exactly what is wrong with a file, and on which line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from gm_tool.document import Document
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import field_types
from gm_tool.model.entry import Add, Set
from gm_tool.model.records import Character, Record, Remark, Tickable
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


def _in_order(document: Document) -> list[tuple[str, int, bytes]]:
    """The entries as they were made, those that wait to be redone last."""
    lines = [("journal", index, line) for index, line in enumerate(document.journal.lines)]
    return lines + [("undone", index, line) for index, line in enumerate(document.undone.lines)][::-1]


def entry_problems(document: Document) -> Iterator[Damage]:
    campaign, skim, earlier = document.campaign, msgspec.json.Decoder(_Skimmed).decode, 0
    joining = (change for entry in document.undone for change in entry.changes if isinstance(change, Add))
    characters = {
        *campaign.table(Character),
        *(each.record.id for each in joining if type(each.record) is Character),
    }
    taken = {record.id for record in campaign.records() if not isinstance(record, Remark)}
    for part, index, line in _in_order(document):
        entry = skim(line)
        if entry.id <= earlier or entry.id in taken:
            yield part, index, f"its id {entry.id} is a duplicate, or out of order"
        earlier = entry.id
        for event in entry.events:
            if not characters.issuperset(event.who):
                yield part, index, f"“who” names {min(set(event.who) - characters)}, which is no character"


def change_problems(document: Document) -> Iterator[Damage]:
    kinds: dict[int, type[Record]] = {record.id: type(record) for record in document.campaign.records()}
    # Each way from the present, so that a record that is not there now is met before the changes to it.
    for part, entries, step in (("journal", document.journal, -1), ("undone", document.undone, 1)):
        known = dict(kinds)
        for index in reversed(range(len(entries))):
            for change in entries[index].changes[::step]:
                if not isinstance(change, Set):
                    known[change.record.id] = type(change.record)
                elif problem := _set_problem(known.get(change.id), change):
                    yield part, index, problem


def with_deleted_secrets(document: Document) -> Campaign:
    """A secret that was deleted from the file by hand must not take its secrecy along."""
    campaign = document.campaign
    secret: dict[int, bool] = {}
    for entry in document.journal.holding('"secret"'):
        for change in entry.changes:
            if isinstance(change, Set):
                secret |= {change.id: change.new is True} if change.field == "secret" else {}
            elif isinstance(change.record, Tickable):
                secret[change.record.id] = change.record.secret and isinstance(change, Add)
    lost = [Remark(id=id, secret=True) for id, ticked in secret.items() if ticked and not campaign.find(id)]
    return (
        Campaign.of([*campaign.records(), *lost], campaign.all_systems, campaign.next_id)
        if lost
        else campaign
    )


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
