"""Opening a campaign file: read the header, upgrade, decode; or say why not."""

import json
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.document import Document, entry_decoder
from gm_tool.errors import GmToolError
from gm_tool.model.campaign import Campaign
from gm_tool.model.checks import problems
from gm_tool.model.records import AnyRecord, Record
from gm_tool.storage import damage, files
from gm_tool.storage.damage import Damage
from gm_tool.storage.format import FORMAT, VERSION, is_sealed
from gm_tool.storage.upgrade import Complain, Outline, decoded, upgraded
from gm_tool.systems import RULE_SYSTEMS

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


class Header(msgspec.Struct):
    format: Any = None
    version: Any = None
    identity: Any = ""


def contents_of(path: Path, most: int = limits.CAMPAIGN_BYTES) -> bytes:
    """Leaves an OSError to the caller, since the file may be readable again in a moment."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable(path.name or str(path), "it is a folder or a device, not a file")
    if status.st_size > most:
        raise Unreadable(path.name, f"it is larger than the limit of {most // 1_000_000} MB")
    return path.read_bytes()


def read_bytes(path: Path, most: int = limits.CAMPAIGN_BYTES) -> bytes:
    try:
        return files.patiently(lambda: contents_of(path, most))
    except OSError as error:
        # Windows has one error for a file that is not yours to read and for one that is held.
        held = f"; {files.HELD_OPEN}" * (sys.platform == "win32" and isinstance(error, PermissionError))
        raise Unreadable(path.name, f"{files.cause_of(error)} ({path}){held}") from error


def load(path: Path, *, thorough: bool = False) -> Document:
    return decode(read_bytes(path), path.name, thorough=thorough)


def decode(data: bytes, name: str, *, thorough: bool = False) -> Document:
    return decode_with_header(data, name, thorough=thorough)[0]


def decode_with_header(data: bytes, name: str, *, thorough: bool = False) -> tuple[Document, Header]:
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        outline = _outline(data, name)
        return _document(outline, data, name, thorough), Header(FORMAT, outline.version, outline.identity)
    except UnicodeError as error:
        raise Unreadable(name, damage.encoding_problem(data)) from error
    except RecursionError:
        raise Unreadable(name, "its brackets are nested far deeper than a campaign's") from None


def _outline(data: bytes, name: str) -> Outline:
    try:
        outline = msgspec.json.decode(data, type=Outline)
    except (msgspec.ValidationError, msgspec.DecodeError) as error:
        _check_header(_header(data, name), name)
        raise Unreadable(name, damage.reworded(error)) from error
    _check_header(Header(outline.format, outline.version), name)
    return outline


def _document(outline: Outline, data: bytes, name: str, thorough: bool) -> Document:
    found: list[Damage] = []

    def complain(part: str, index: int, error: Exception) -> None:
        found.append((part, index, damage.reworded(error)))

    checking = thorough or outline.version != VERSION or not is_sealed(data)
    if outline.version != VERSION:
        outline = upgraded(outline, complain)
    elif checking:
        journal = _rewritten("journal", outline.journal, complain)
        outline = replace(outline, journal=journal, undone=_rewritten("undone", outline.undone, complain))
    records = list(decoded("records", outline.records, msgspec.json.Decoder(AnyRecord), complain))
    document = Document(Campaign.of(records, RULE_SYSTEMS), outline.journal, outline.undone, outline.identity)
    # With a line missing, these would find faults that are not there.
    if not found:
        if document.journal:
            document.campaign = document.campaign.resuming_at(document.journal[-1].next_id)
        if checking:
            document.campaign = damage.with_deleted_secrets(document)
        found += _record_problems(records, document.campaign)
        found += _journal_problems(document, data, thorough) if checking else ()
    if found:
        data.decode()  # a wrong encoding is one problem, however many names it spoils
        raise Unreadable(name, *damage.placed(data, found))
    return document


def _rewritten(part: str, lines: list[msgspec.Raw], complain: Complain) -> list[msgspec.Raw]:
    """As the program itself writes them, whatever an editor has done, since they are searched as text."""
    return [
        msgspec.Raw(msgspec.json.encode(entry)) for entry in decoded(part, lines, entry_decoder(), complain)
    ]


def _journal_problems(document: Document, data: bytes, thorough: bool) -> Iterator[Damage]:
    yield from damage.entry_problems(document)
    if thorough or len(data) <= _THOROUGH_BYTES:
        yield from damage.change_problems(document)
        yield from damage.repeated_fields(data)
    elif (end := data.find(b'\n],\n"journal": [')) > 0:
        yield from damage.repeated_fields(data[:end] + b"]}")


def _record_problems(records: Sequence[Record], campaign: Campaign) -> Iterator[Damage]:
    places: dict[int, int] = {}
    for index, record in enumerate(records):
        if not record.id:
            yield "records", index, "it needs an id above 0"
        elif record.id in places:
            yield "records", index, f"its id {record.id} is a duplicate; {campaign.next_id} is free"
        places[record.id] = index
    for culprit, problem in problems(campaign):
        yield "records", places[culprit.id] if culprit else None, problem


def _header(data: bytes, name: str) -> Header:
    if not data.strip():
        raise Unreadable(name, "the file is empty")
    try:
        return msgspec.json.decode(data, type=Header)
    except msgspec.ValidationError:
        return Header()
    except msgspec.DecodeError as error:
        if not data.lstrip().startswith(b"{") and FORMAT.encode() not in data:
            return Header()
        raise Unreadable(name, damage.syntax_problem(data, error)) from error


def _check_header(header: Header, name: str) -> None:
    if header.format != FORMAT:
        raise Unreadable(name, "it is not a GM Tool campaign")
    if type(header.version) is not int or header.version < 1:
        raise Unreadable(name, "its “version” must be a whole number from 1 up")
    if header.version > VERSION:
        newer = f"a newer GM Tool saved it in format {header.version}, and this one reads format {VERSION}"
        raise TooNew(name, f"{newer}. Update GM Tool to open it; the file has not been touched")
