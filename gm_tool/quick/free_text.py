"""A reason, a target or a name in the GM's own words, which must not swallow what alters the meaning."""

from collections.abc import Iterator

from gm_tool.model.command import Filled
from gm_tool.model.phrasing import CHARACTER
from gm_tool.model.slots import FreeText
from gm_tool.quick.english import ALTERING, ARTICLES, JOINING, NUMBERS, SMALL_WORDS
from gm_tool.quick.line import Line
from gm_tool.quick.spelling import FREE_TEXT, GUESS, INFLECTED, PART, TYPO

_MOST_WORDS = 12


def texts_at(line: Line, slot: FreeText, start: int) -> Iterator[tuple[int, int, Filled]]:
    """Each text that begins at this word, after where it ends and how far off that makes a reading."""
    if start >= len(line.words):
        return
    quoted = line.words[start].startswith('"') and line.typed(start, start + 1)[1:-1].strip()
    if quoted and (slot.kind != "verbatim" or start + 1 == len(line.words)):
        yield start + 1, FREE_TEXT, Filled(quoted, f'"{quoted}"')
        return
    if slot.kind == "verbatim":
        rest = line.text[line.tokens[start - 1].end if start else 0 :].removeprefix(":").strip()
        yield len(line.words), FREE_TEXT, Filled(rest, rest)
        return
    doubtful = False
    for end in range(start + 1, min(len(line.words), start + _MOST_WORDS) + 1):
        word = line.words[end - 1]
        if not (word.isalnum() or word == "'s"):
            return
        doubtful = doubtful or _alters(line, slot, start, end - 1)
        if word not in SMALL_WORDS or word == "it":
            text = line.typed(start, end)
            guess = doubtful or _is_a_name(line, start, end) or (slot.kind == "proper" and text.islower())
            yield end, FREE_TEXT + end - start + GUESS * guess, Filled(text, f'"{text}"' if guess else text)


def _alters(line: Line, slot: FreeText, start: int, at: int) -> bool:
    word = line.words[at]
    if (line.tokens[at].after_pause and at > start) or word.isdigit():
        return True
    title = slot.kind in ("title", "proper")
    if title and line.typed(at, at + 1)[0].isupper() and not line.text.isupper():
        return word in JOINING
    if word in ALTERING or word in NUMBERS:
        return True
    if word in SMALL_WORDS:
        return slot.kind != "marked" and at == start and word not in (("the",) if title else ARTICLES)
    reserved = line.verbs if title else line.keywords
    if slot.kind != "marked" and not reserved.isdisjoint({word, *line.keywords_meant(word)}):
        return True
    return any(
        # After "because", part of a thing's name is likelier to be just a word: "the fire", with Fire Wall.
        distance <= TYPO and (distance != PART or slot.kind != "marked" or names is CHARACTER)
        for names in line.lexicons
        if names.alters_meaning
        for _, distance, _ in line.names_at(names, at)
    )


def _is_a_name(line: Line, start: int, end: int) -> bool:
    found = (each for names in line.lexicons if names.alters_meaning for each in line.names_at(names, start))
    return any(until == end and distance <= INFLECTED for until, distance, _ in found)
