"""Each way in which a phrase accounts for a whole line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gm_tool.model.command import Command, Filled
from gm_tool.model.phrasing import CHARACTER, EVERYONE, NAMES
from gm_tool.model.slots import FreeText, Quantity, Several, Slot
from gm_tool.quick.asides import CIRCUMSTANCE, LINK, MANNER
from gm_tool.quick.english import DETERMINERS, POSSESSIVES, PURPOSES
from gm_tool.quick.grammar import Fork, Grammar, Phrase
from gm_tool.quick.matching import Fit, Matcher
from gm_tool.quick.spelling import FREE_TEXT, GUESS, INFLECTED, PART

_SOURCES = ("from", "at", "in", "to")


# Only a gist has these: the 5 of "5 -> 3", and several who each get as much.
WAS, RECIPIENTS = Quantity("number", counts=False), Several(CHARACTER)


class Parse(NamedTuple):
    command: Command
    filled: dict[Slot[Any], Filled]
    nobody: bool  # it needs someone, and names no one
    note: str = ""
    doubted: bool = False  # by a phrase that is declared to be a guess
    gist: bool = False  # then the note is the whole line


def parses_of(grammar: Grammar, matcher: Matcher, root: Fork) -> dict[int, list[Parse]]:
    """By distance, the closest first."""
    best: dict[object, tuple[int, Parse]] = {}
    for distance, parse in _every_parse(grammar, matcher, root):
        said = frozenset((slot, _identity(each.value)) for slot, each in worth_saying(parse.filled).items())
        key = parse.command, said, parse.note
        if key not in best or distance < best[key][0]:
            best[key] = distance, parse
    parses = defaultdict(list)
    for distance, parse in sorted(best.values(), key=lambda each: (each[0], grammar.order[each[1].command])):
        parses[distance].append(parse)
    return dict(parses)


def _every_parse(grammar: Grammar, matcher: Matcher, root: Fork) -> Iterator[tuple[int, Parse]]:
    line = matcher.line
    starts = {fit.end for fit in matcher.fits(grammar.opening, 0) if not fit.distance}
    for fork, fits in (each for start in starts for each in matcher.walk(root, start)):
        for phrase in fork.ending:
            command = phrase.command
            for fit in fits:
                if line.is_question and not command.asks and not any(_is_verbatim(s) for s, _ in fit.filled):
                    continue
                for closing in matcher.fits(grammar.closing, fit.end):
                    if closing.end == len(line.words):
                        for distance, parse in _closed(grammar, matcher, phrase, fit, closing):
                            parse = parse._replace(doubted=phrase.handicap == GUESS)
                            yield distance + phrase.handicap + INFLECTED * parse.nobody, parse


def _closed(
    grammar: Grammar, matcher: Matcher, phrase: Phrase, fit: Fit, closing: Fit
) -> Iterator[tuple[int, Parse]]:
    """The phrase with what follows it, if the two go together."""
    command, filled, after = phrase.command, dict(fit.filled), dict(closing.filled)
    personal = NAMES in grammar.leaves[command]
    if not after:
        if not closing.distance:
            yield fit.distance, Parse(command, filled, personal and not _names_someone(filled))
        return
    if command.asks or (_names_someone(after) and (_names_someone(filled) or not personal)):
        return
    filled |= {slot: each for slot, each in after.items() if slot not in (LINK, CIRCUMSTANCE, MANNER)}
    # A phrase that has its own place for these words comes first.
    distance, note = fit.distance + closing.distance + PART, after[MANNER].value if MANNER in after else ""
    if CIRCUMSTANCE in after:
        line = matcher.line
        link = next(
            at for at in range(fit.end + _names_someone(after), closing.end) if matcher.fits(LINK, at)
        )
        if after[LINK].value == "purpose" and not (
            personal and _names_someone(filled) and _is_a_purpose(line.words[link:])
        ):
            return
        ending = min(matcher.fits(LINK, link), key=lambda each: (each.distance, -each.end))
        if ending.distance:
            return
        note = f"{line.typed(link, ending.end)} {after[CIRCUMSTANCE].value}"
        # A fallback leaves something unsaid, which this may be: "drinks from the river", "at the tavern".
        fills_in = (
            phrase.handicap and line.words[link] in _SOURCES and line.words[link + 1] not in POSSESSIVES
        )
        if distance < GUESS and (fills_in or _holds_an_act(grammar, matcher, ending.end)):
            distance += GUESS
    yield distance, Parse(command, filled, personal and not _names_someone(filled), note)


def _is_a_purpose(words: list[str]) -> bool:
    """ "For the road" and "to force the lock" are, and "for Gareth" may be someone who was never added."""
    infinitive = words[0] == "to" and (words[1] in PURPOSES or not DETERMINERS.isdisjoint(words[2:4]))
    return infinitive or words[1] in DETERMINERS or words[1].endswith("ing") or words[1].startswith('"')


def _holds_an_act(grammar: Grammar, matcher: Matcher, start: int) -> bool:
    return any(
        fit.end == len(matcher.line.words)
        and (fit.distance <= INFLECTED or (FREE_TEXT <= fit.distance < GUESS and not fit.filled[1:]))
        and any(not phrase.command.asks and not phrase.handicap for phrase in fork.ending)
        for fork, fits in matcher.walk(grammar.root, start)
        for fit in fits
    )


def worth_saying(filled: Mapping[Slot[Any], Filled]) -> dict[Slot[Any], Filled]:
    """All but a count of one."""
    return {
        slot: each
        for slot, each in filled.items()
        if not (isinstance(slot, Quantity) and slot.counts and each.value == 1)
    }


def _names_someone(filled: Mapping[Slot[Any], Filled]) -> bool:
    return NAMES in filled or EVERYONE in filled


def _is_verbatim(slot: Slot[Any]) -> bool:
    return isinstance(slot, FreeText) and slot.kind == "verbatim"


def _identity(value: object) -> object:
    """Records hold dictionaries, and so cannot be keys themselves."""
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return value if isinstance(value, int | str) else id(value)
