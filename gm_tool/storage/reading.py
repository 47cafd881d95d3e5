"""Opening a campaign file, or saying exactly why not."""

import json
import re
import stat
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gm_tool import limits
from gm_tool.document import Document
from gm_tool.errors import GmToolError
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import field_types
from gm_tool.model.checks import problems
from gm_tool.model.entry import Entry, Set
from gm_tool.model.records import AnyRecord, Character, Record, Remark
from gm_tool.storage.format import FORMAT, VERSION, Contents
from gm_tool.systems import RULE_SYSTEMS

# Which list, which item of it, and what is wrong there.
Problem = tuple[str, int | None, str]

# Beyond this size, going through the whole journal again would slow every start. `check` still does, and
# undo checks each change as it comes to it.
_THOROUGH_BYTES = 1_000_000


class Unreadable(GmToolError):
    def __init__(self, name: str, *found: str) -> None:
        self.problems = found
        more = f" (and {len(found) - 1:,} more problems)" if len(found) > 1 else ""
        super().__init__(f"{name} cannot be opened: {found[0]}{more}.")


class TooNew(Unreadable):
    """Nothing is wrong with the file, so no backup should be pressed on the GM."""


class Outline(msgspec.Struct):
    """The file with its records and entries left unparsed."""

    format: Any = None
    version: Any = None
    records: list[msgspec.Raw] = []
    journal: list[msgspec.Raw] = []


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


def read_bytes(path: Path, most: int = limits.CAMPAIGN_BYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(path.name or str(path), "it is a folder or a device, not a file")
        if status.st_size > most:
            raise Unreadable(path.name, f"it is larger than the limit of {most // 1_000_000} MB")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(path.name, f"{(error.strerror or str(error)).lower()} ({path})") from error


def load(path: Path, *, thorough: bool = False) -> Document:
    return decode(read_bytes(path), path.name, thorough=thorough)


def decode(data: bytes, name: str, *, thorough: bool = False) -> Document:
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        return _decode(data, name, thorough)
    except UnicodeError as error:
        raise Unreadable(name, _encoding_problem(data)) from error
    except RecursionError:
        raise Unreadable(name, "its brackets are nested far deeper than a campaign's") from None


def _decode(data: bytes, name: str, thorough: bool) -> Document:
    try:
        contents = msgspec.json.decode(data, type=Contents)
    except (msgspec.ValidationError, msgspec.DecodeError) as error:
        _check_header(_header(data, name), name)
        data.decode()  # a wrong encoding is one problem, however many names it spoils
        raise Unreadable(name, *(_placed(data, _type_problems(data)) or [_reworded(error)])) from error
    _check_header(_Header(contents.format, contents.version), name)

    journal = contents.journal
    campaign = Campaign.of(contents.records, RULE_SYSTEMS, journal[-1].next_id if journal else 1)
    found = [*_record_problems(contents, campaign), *_journal_problems(campaign, journal)]
    if thorough or len(data) <= _THOROUGH_BYTES:
        found += [*_change_problems(campaign, journal), *_repeated_fields(data)]
    elif (end := data.find(b'\n],\n"journal": [')) > 0:
        found += _repeated_fields(data[:end] + b"]}")
    if found:
        raise Unreadable(name, *_placed(data, found))
    return Document(campaign, journal)


def _header(data: bytes, name: str) -> _Header:
    if not data.strip():
        raise Unreadable(name, "the file is empty")
    try:
        return msgspec.json.decode(data, type=_Header)
    except msgspec.ValidationError:
        return _Header()
    except msgspec.DecodeError as error:
        if not data.lstrip().startswith(b"{") and FORMAT.encode() not in data:
            return _Header()
        raise Unreadable(name, _syntax_problem(data, error)) from error


def _check_header(header: _Header, name: str) -> None:
    if header.format != FORMAT:
        raise Unreadable(name, "it is not a GM Tool campaign")
    if type(header.version) is not int or header.version < 1:
        raise Unreadable(name, "its “version” must be a whole number from 1 up")
    if header.version > VERSION:
        newer = f"a newer GM Tool saved it in format {header.version}, and this one reads format {VERSION}"
        raise TooNew(name, f"{newer}. Update GM Tool to open it; the file has not been touched")


def _syntax_problem(data: bytes, error: msgspec.DecodeError) -> str:
    if "truncated" in str(error):
        return f"it is cut off at line {_line_at(data, len(data))}"
    if not (found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))):
        return str(error)
    position = int(found[2])
    column = position - data.rfind(b"\n", 0, position)
    return f"line {_line_at(data, position)}, near column {column}, is not valid JSON ({found[1]})"


def _encoding_problem(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return f"line {_line_at(data, error.start)} is not UTF-8 text. Save the file as UTF-8"
    return "it holds a broken character"


def _type_problems(data: bytes) -> list[Problem]:
    try:
        outline = msgspec.json.decode(data, type=Outline)
    except msgspec.ValidationError:
        return []
    found: list[Problem] = []
    for section, kind in (("records", AnyRecord), ("journal", Entry)):
        decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(kind)
        for index, raw in enumerate(getattr(outline, section)):
            try:
                decoder.decode(raw)
            except (msgspec.ValidationError, msgspec.DecodeError) as error:
                found.append((section, index, _reworded(error)))
    return found


def _reworded(error: Exception) -> str:
    problem, _, path = str(error).partition(" - at ")
    field = path.strip("`").removeprefix("$").removeprefix(".")
    problem = problem.replace("Object contains", "it has the").replace("Object missing", "it lacks the")
    problem = problem[0].lower() + problem[1:].replace("`", "")
    return f"in “{field}”, {problem}" if field else problem


def _record_problems(contents: Contents, campaign: Campaign) -> Iterator[Problem]:
    places: dict[int, int] = {}
    entries = {entry.id for entry in contents.journal}
    for index, record in enumerate(contents.records):
        if not record.id:
            yield "records", index, "it needs an id above 0"
        elif record.id in places or (record.id in entries and not isinstance(record, Remark)):
            yield (
                "records",
                index,
                f"its id {record.id} is a duplicate of a record's or an entry's; {campaign.next_id} is free",
            )
        places[record.id] = index
    for culprit, problem in problems(campaign):
        yield "records", places[culprit.id] if culprit else None, problem


def _journal_problems(campaign: Campaign, journal: list[Entry]) -> Iterator[Problem]:
    characters = set(campaign.table(Character))
    earlier = 0
    for index, entry in enumerate(journal):
        if entry.id <= earlier:
            yield "journal", index, f"its id {entry.id} is a duplicate, or out of order"
        earlier = entry.id
        for event in entry.events:
            if not characters.issuperset(event.who):
                stranger = min(set(event.who) - characters)
                yield "journal", index, f"“who” names {stranger}, which is no character"


def _change_problems(campaign: Campaign, journal: list[Entry]) -> Iterator[Problem]:
    kinds: dict[int, type[Record]] = {record.id: type(record) for record in campaign.records()}
    # Newest first, as undo would go, so that a removed record is met before the changes to it.
    for index, entry in reversed(list(enumerate(journal))):
        for change in reversed(entry.changes):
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
        return f"in its change of “{change.field}”, {_reworded(error)}"
    return ""


def _repeated_fields(data: bytes) -> list[Problem]:
    """A parser keeps the last of two fields with one name, and would drop the other unannounced."""
    found: list[Problem] = []

    def look(pairs: list[tuple[str, Any]]) -> None:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            twice = Counter(field for field, _ in pairs).most_common(1)[0][0]
            where = f"the object with id {fields['id']}" if "id" in fields else "one object"
            found.append(("", None, f"{where} has the field “{twice}” twice"))

    json.loads(data, object_pairs_hook=look)
    return found


def _placed(data: bytes, found: list[Problem]) -> list[str]:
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
