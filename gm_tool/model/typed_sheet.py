"""The boxes of a whole character's form, and their lines as people paste them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character

# The quotes and the invisible marks that word processors and web pages leave in text.
_PLAIN = str.maketrans("‘’‚“”„", "'''\"\"\"", "\u200b\u200e\u200f\u2060\ufeff\u00ad")
_MARKER = re.compile(
    r"(?:(?:[•‣◦▪▫■□●○·∙☐☑☒✓✔➢➤►→\uf0a7\uf0b7>]|[-*+–—](?![\d*])|#+\s|o\t|\[[ xX]?\]"
    r"|\(?\d{1,3}[.)](?!\d)|\(?[a-z]\)|[a-z]\.\s)\s*)*"
)
_EMPHASIS = re.compile(r"(\*{1,3}|__)(\S.*?)\1")
_QUOTED = re.compile(r"""^(["'])([^"]+)\1(?!\w)""")
_SECRET = re.compile(r"\s*[(\[]secret[)\]]|^secret:\s*|,\s*secret(?=\)?$)|(?<=\()secret,\s*", re.I)
_TIMES = re.compile(r"(?:\s*×|\s+x)\s*(\d{1,12})$|^(\d{1,12})(?:\s*×\s*|\s*x\s+)", re.I)
_OUTSIDE_BRACKETS = re.compile(r"\s*(?:;|(?<!\d),|,(?!\d{3}\b))\s*(?![^()]*\))")


class TypedLine(NamedTuple):
    text: str
    secret: bool = False


@dataclass(frozen=True)
class Box:
    """`read` does to the draft what a line says, and returns how it took it. It need tell no event."""

    title: str
    example: str
    read: Callable[[Draft, Character, TypedLine], str]
    headings: tuple[str, ...] = ()  # besides its title, in lower case
    secrets: bool = True  # whether a line can be marked secret
    one_line: bool = False
    late: bool = False  # read after the others, on which it builds
    shown: bool = True  # or else the form has a field for it, and only a pasted heading leads here
    prose: bool = False  # keeps its full stops
    claims: Callable[[str], object] = lambda _: False  # a line among the belongings that is its to read


def number_field(title: str, most: int, put: Callable[[Character, int], Character]) -> Box:
    """For a pasted line such as “Wisdom 4”."""

    def read(draft: Draft, character: Character, line: TypedLine) -> str:
        draft.put(put(character, number := within(line.text, most)))
        return f"{title} {number}"

    return Box(title, "", read, secrets=False, one_line=True, shown=False)


def tidied(line: str) -> TypedLine:
    """Without its bullet or number. A spreadsheet's cells become “name ×count: more”."""
    line = line.translate(_PLAIN).strip()
    marker = _MARKER.match(line)
    line = _EMPHASIS.sub(r"\2", line[marker.end() if marker else 0 :])
    first, *cells = [" ".join(cell.split()) for cell in line.split("\t") if cell.strip()] or [""]
    secret = "secret" in map(str.casefold, cells)
    cells = [cell for cell in cells if cell.casefold() != "secret"]
    if cells and first.isdecimal():
        first = f"{cells.pop(0)} ×{first}"
    elif cells and re.fullmatch(r"[x×]?\d+", cells[0]):
        first = f"{first.rstrip(':')} ×{cells.pop(0).lstrip('x×')}"
    text = f"{first.rstrip(':')}: {', '.join(cells)}" if cells else first
    text, marks = _SECRET.subn("", text)
    text = re.sub(r"^[x×](\d+) (.+)", r"\2 ×\1", re.sub(r"\(([x×] ?\d+)\)", r"\1", text))
    text = _QUOTED.sub(r"\2", text).strip(" ,;")
    return TypedLine(text if text.strip("-=_*.") else "", secret or bool(marks))


def pieces_of(text: str) -> list[str]:
    """For what may come several to a line."""
    return [piece for piece in _OUTSIDE_BRACKETS.split(text) if piece]


def times(text: str) -> tuple[str, int | None]:
    """“Financial Reserves x2” as the name and the count."""
    match = _TIMES.search(text)
    return (_TIMES.sub("", text, 1), within(match[1] or match[2], limits.COUNT)) if match else (text, None)


def within(digits: str, most: int, least: int = 0) -> int:
    if len(digits) > 12 or not digits.isdecimal() or not least <= int(digits) <= most:
        raise Refusal(f"The number must be from {least} to {most:,}.")
    return int(digits)
