"""A reason, a target or a name in the GM's own words, which must not swallow what alters the meaning."""

from collections.abc import Iterator

from gm_tool.model.command import Filled
from gm_tool.model.phrasing import CHARACTER
from gm_tool.model.slots import FreeText
from gm_tool.quick.english import (
    ALTERING,
    BE,
    DETERMINERS,
    DOINGS,
    FIGURATIVE,
    GEAR,
    JOINING,
    NOUNS_TOO,
    NUMBERS,
    PLACE_ENDINGS,
    PLACES,
    SETTINGS,
    SMALL_WORDS,
    goes_with,
    is_finite,
    numbers_at,
    plurals,
    word_set,
)
from gm_tool.quick.line import Line
from gm_tool.quick.spelling import FREE_TEXT, GUESS, INFLECTED, PART, TYPO
from gm_tool.quick.tokens import folded
from gm_tool.quick.vocabulary import HEDGES

_MOST_WORDS = 12
_AGENT_WORDS = 4
_SCENERY = PLACES | word_set("spring stream river pool well trap door path passage body corpse shelter spot")
_UNKNOWN_WORDS = 2
_GEAR_WORDS = 3
_GEAR = GEAR.union(*map(plurals, GEAR))
_NO_ADJECTIVES = (
    SMALL_WORDS | ALTERING | SETTINGS | {*NUMBERS, "spare", "second", "new", "extra", "dice", "die"}
)
_OBJECT = DETERMINERS | SETTINGS
_DOING = ("deed", "manner")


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
    if slot.kind == "gear":
        yield from _gear_at(line, start)
        return
    if slot.kind == "unknown":
        yield from _unknown_at(line, start)
        return
    doubtful = False
    most = _AGENT_WORDS if slot.kind == "agent" else _MOST_WORDS
    for end in range(start + 1, min(len(line.words), start + most) + 1):
        word = line.words[end - 1]
        if not (word.isalnum() or word == "'s"):
            return
        doubtful = doubtful or _alters(line, slot, start, end - 1)
        if doubtful and (slot.kind == "agent" or slot.kind in _DOING):
            return  # these may begin any line, so are not worth a guess
        if (word not in SMALL_WORDS or word == "it") and _has_the_form(line, slot, start, end):
            text = line.typed(start, end)
            guess = (
                doubtful
                or _is_a_name(line, start, end)
                or (slot.kind == "proper" and text.islower() and not _is_a_place(line.words[start:end]))
            )
            guess = guess or (
                slot.literal
                and text.islower()
                and (word in FIGURATIVE or (slot.kind == "bare" and word in _SCENERY))
            )
            yield end, FREE_TEXT + end - start + GUESS * guess, Filled(text, f'"{text}"' if guess else text)


def _is_a_place(words: list[str]) -> bool:
    return any(word in PLACES or (len(word) > 6 and word.endswith(PLACE_ENDINGS)) for word in words)


def _gear_at(line: Line, start: int) -> Iterator[tuple[int, int, Filled]]:
    for end in range(start + 1, min(len(line.words), start + _GEAR_WORDS) + 1):
        word = line.words[end - 1]
        if (
            not word.isalpha()
            or word in _NO_ADJECTIVES
            or (end > start + 1 and line.tokens[end - 1].after_pause)
        ):
            return
        counted = start > 0 and any(numbers_at(line.words, start - 1, True))
        if counted and word in _GEAR and not any(_is_a_name(line, start, at + 1) for at in range(start, end)):
            yield end, FREE_TEXT + 1, Filled(line.typed(start, end), line.typed(start, end))


def _unknown_at(line: Line, start: int) -> Iterator[tuple[int, int, Filled]]:
    for end, word in enumerate(line.words[start : start + _UNKNOWN_WORDS], start + 1):
        named = any(line.names_at(names, end - 1) for names in line.lexicons if names.reach == "closed")
        if named or not word.isalpha() or word in line.keywords:
            return
        yield end, FREE_TEXT, Filled(line.typed(start, end), line.typed(start, end))


def _has_the_form(line: Line, slot: FreeText, start: int, end: int) -> bool:
    if slot.kind == "manner":
        if end == start + 1 and line.words[start].endswith("ly"):
            return line.words[start] not in HEDGES and line.words[start] not in line.keywords
        # "Climbing the wall", but not the "barding" of horse barding.
        return line.words[start].endswith("ing") and not _OBJECT.isdisjoint(line.words[start + 1 : end][:1])
    if slot.kind == "deed":
        first, *others = line.words[start:end]
        if first in BE:  # "is hit" is done to them
            return any(goes_with(first, verb) for verb in others[:1])
        return is_finite(first) or first in DOINGS
    if slot.kind == "agent" and line.words[start] not in DETERMINERS:
        # "Rats eat" is plural, whereas "Marcus eats" may be a character who was never added.
        return line.words[end - 1].endswith("s") and not any(map(is_finite, line.words[end : end + 1]))
    return True


def _alters(line: Line, slot: FreeText, start: int, at: int) -> bool:
    word, kind = line.words[at], slot.kind
    if (line.tokens[at].after_pause and at > start) or word.isdigit():
        return True
    title = kind in ("title", "proper")
    if title and line.typed(at, at + 1)[0].isupper() and not line.text.isupper():
        return word in JOINING
    if word in ("from", "off") and kind == "thing" and at > start:
        return True
    if slot.literal and kind == "bare" and word in ("by", "from", "off", "for"):
        return True
    described = not DETERMINERS.isdisjoint(line.words[max(0, at - 2) : at])
    innocent = (at, word) == (start, "some") or (described and word in NOUNS_TOO)
    if kind == "deed" and at == start and word in HEDGES:
        return True
    if (word in NUMBERS or word in ALTERING) and not innocent:
        return True
    if (
        (word in SETTINGS or (title and word in ("by", "for", "to")))
        and kind != "marked"
        and kind not in _DOING
    ):
        # "The Inn at the Ford" is all name, and "Greywater at dusk" is not.
        return not title or at == start or line.typed(at, len(line.words)).islower()
    if word in SMALL_WORDS or word in DETERMINERS:
        if kind in _DOING:
            return word == "to"  # what someone is told to do has not been done
        return kind != "marked" and at == start and word not in (("the",) if title else DETERMINERS)
    noun = (title and described) or (at > 0 and line.words[at - 1] in DETERMINERS)
    harmless = noun or (kind in _DOING and word in DOINGS)
    reserved = (
        line.keywords if kind == "bare" else () if harmless or kind in ("marked", "thing") else line.verbs
    )
    # "Healing" is a word, and no typo for "heading".
    if word in reserved or not (word.endswith("ing") or line.keywords_meant(word).isdisjoint(reserved)):
        return True
    return any(
        distance <= TYPO and (distance != PART or _part_matters(line, slot, at, names is CHARACTER, filled))
        for names in line.lexicons
        if names.alters_meaning
        for _, distance, filled in line.names_at(names, at)
        # A "jewelled dagger" is a thing of its own, and "the goblin's shield" no Shield Bash.
        if not (
            slot.literal and at > start and (names.label == slot.label or (names.verb and distance == PART))
        )
    )


def _part_matters(line: Line, slot: FreeText, at: int, person: bool, name: Filled) -> bool:
    """Part of a name is often just a word: "the fire" with Fire Wall, and "the old mill" with Old Tom."""
    if slot.kind == "title" and line.words[at + 1 : at + 2] == ["'s"]:
        return False
    if not DETERMINERS.isdisjoint(line.words[max(0, at - 1) : at]):
        return (person or slot.kind == "bare") and folded(name.words.split()[-1]) == line.words[at]
    return person or slot.kind not in ("marked", "thing")


def _is_a_name(line: Line, start: int, end: int) -> bool:
    found = (each for names in line.lexicons if names.alters_meaning for each in line.names_at(names, start))
    return any(until == end and distance <= INFLECTED for until, distance, _ in found)
