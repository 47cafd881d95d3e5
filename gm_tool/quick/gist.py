"""A line that fits no phrase, but whose people, thing, number and direction leave only one act."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gm_tool.model.command import Filled
from gm_tool.model.phrasing import ALL, CHARACTER, EACH, NAMES, NUMBER
from gm_tool.model.slots import FreeText, Named, Slot
from gm_tool.quick.amounts import Amount, amount_of
from gm_tool.quick.chunks import Chunk, Stretch, person_at, stretches_of
from gm_tool.quick.english import SMALL_WORDS
from gm_tool.quick.grammar import Gist, Grammar
from gm_tool.quick.matching import Fit, Matcher
from gm_tool.quick.parsing import RECIPIENTS, WAS, Parse
from gm_tool.quick.roles import telling_of
from gm_tool.quick.senses import Act, acts_of, holds_another_act
from gm_tool.quick.spelling import FREE_TEXT, GUESS, INFLECTED, PART, TYPO
from gm_tool.quick.tokens import folded
from gm_tool.quick.vocabulary import ACTS, ASKING, CUES

_MOST_WORDS = 24
_MOST_THINGS = 6
_BEGINNING = 2  # letters
_LOSES = frozenset(["lose", "loses", "lost"])
_UNCOUNTED = ("use", "wield", "rest")
_Things = dict[tuple[int, int], list[tuple[Gist, Fit]]]


def gists_of(grammar: Grammar, matcher: Matcher) -> list[Parse]:
    """Those about the longest thing that has any. The line itself becomes the note."""
    line = matcher.line
    if not 1 < len(line.words) <= _MOST_WORDS:
        return []
    things = _things(grammar, matcher)
    if line.is_question or line.words[0] in ASKING - {"have"}:
        return _questions(grammar, matcher, things)
    for span in list(things)[:_MOST_THINGS]:
        stretches = stretches_of(grammar, matcher, *span)
        amount = amount_of(stretches) if stretches else None
        parses = {
            (gist.command, id(fit)): Parse(
                gist.command, filled, _lacks_someone(grammar, gist, act), line.text, gist=True
            )
            for act in (acts_of(stretches, amount) if amount else ())
            for gist, fit in things[span]
            if amount and act.sense in gist.senses
            if (filled := _filled(grammar, gist, fit, act, amount, stretches)) is not None
        }
        if parses:
            return list(parses.values())
    return []


def is_colour(grammar: Grammar, matcher: Matcher) -> bool:
    """Whether it tells of someone doing something that moves no number."""
    count = len(matcher.line.words)
    subject = person_at(grammar, matcher, 0) if 1 < count <= _MOST_WORDS else None
    stretches = stretches_of(grammar, matcher, count, count) if subject else []
    if len(stretches) != 1 or any(
        each.kind not in ("word", "article", "who", "owner") for each in stretches[0].chunks
    ):
        return False
    chunks = stretches[0].chunks
    telling = telling_of(chunks, None)
    told = telling is not None and telling.subject == "person" and telling.verb is not None
    return told and chunks[1].word.isalpha() and not holds_another_act(chunks, set())


def _things(grammar: Grammar, matcher: Matcher) -> _Things:
    """Where each thing stands, the longest first."""
    things: _Things = defaultdict(list)
    line = matcher.line
    # The rest could only be the beginnings of names, which are many and never sure.
    starts = [
        at
        for at, word in enumerate(line.words)
        if word not in SMALL_WORDS and (len(word) > _BEGINNING or line.is_known(word))
    ]
    for gist in grammar.gists:
        for at in starts:
            closest: dict[int, Fit] = {}
            tied = set()
            for fit in matcher.fits(gist.thing, at):
                if fit.end > at and _is_sure(matcher, fit):
                    best = closest.setdefault(fit.end, fit)
                    if fit.distance < best.distance:
                        closest[fit.end] = fit
                        tied.discard(fit.end)
                    elif fit.distance == best.distance and fit.filled != best.filled:
                        tied.add(fit.end)
            for end in closest.keys() - tied:
                things[at, end].append((gist, closest[end]))
    return dict(sorted(things.items(), key=lambda each: each[0][0] - each[0][1]))


def _is_sure(matcher: Matcher, fit: Fit) -> bool:
    """Part of a name will do if it is the last word: "the oil"."""
    if fit.distance == PART and len(fit.filled) == 1 and not _is_countable(fit):
        return folded(fit.filled[0][1].words.split()[-1]) == matcher.line.words[fit.end - 1]
    return (
        fit.distance <= INFLECTED
        or FREE_TEXT < fit.distance < GUESS
        or (fit.distance == TYPO and bool(fit.filled))
    )


def _is_countable(fit: Fit) -> bool:
    """So that "the spear" is one, whereas "the water" is no amount."""
    return any(isinstance(slot, Named) and slot.reach != "closed" for slot, _ in fit.filled)


def _lacks_someone(grammar: Grammar, gist: Gist, act: Act) -> bool:
    return NAMES in grammar.leaves[gist.command] and not act.holder


def _filled(
    grammar: Grammar, gist: Gist, fit: Fit, act: Act, amount: Amount, stretches: Sequence[Stretch]
) -> dict[Slot[Any], Filled] | None:
    chunks = [each for stretch in stretches for each in stretch.chunks]
    thing = next(each for each in chunks if each.kind == "thing")
    countable, plural = _is_countable(fit), any(each.plural for _, each in fit.filled)
    # "Her daggers" are all of them, and so is the Momentum in "loses her momentum".
    if (
        amount.theirs
        and not amount.chunk
        and (plural if countable else any(each.word in _LOSES for each in chunks))
    ):
        amount = amount._replace(chunk=Chunk("all", "", ((ALL, Filled(1, "all")),)))
    single = countable and (act.sense == "buy" or not thing.word.endswith("s"))
    if not _suits(act.sense, amount, single) or (countable and amount.unit):
        return None
    if countable and chunks[-2:-1] == [thing] and chunks[-1].word.endswith("ing"):
        return None  # "horse barding"
    if act.sense == "use" and any(each.kind == "unrolled" for each in chunks):
        return None
    if (
        act.sense == "wield"
        and fit.distance == PART
        and not amount.chunk
        and not any(each.word in ("with", "using") for each in chunks)
    ):
        return None
    filled = dict(fit.filled)
    if any(isinstance(slot, FreeText) for slot in filled) and act.holder is None:
        return None
    if amount.chunk:
        filled |= {
            NUMBER if act.sense in ("set", "size", "risk") else slot: each
            for slot, each in amount.chunk.filled
        }
    if amount.was:
        filled[WAS] = amount.was.filled[0][1]
    if NAMES in grammar.leaves[gist.command]:
        filled |= dict(act.holder.filled if act.holder else ())
        filled |= (
            {EACH: Filled(True, "each")} if any(each.word in ("each", "apiece") for each in chunks) else {}
        )
    elif act.sense != "size" and any(
        act.holder in each.chunks and thing in each.chunks for each in stretches
    ):
        return None
    if act.other and act.sense in ("give", "wield"):
        receivers = dict(act.other.filled).get(NAMES)
        if receivers and len(receivers.value) == 1:
            filled[CHARACTER] = Filled(receivers.value[0], receivers.words)
        elif act.sense == "give":
            if not receivers or not (EACH in filled or EACH in dict(act.other.filled)):
                return None
            filled[RECIPIENTS] = receivers
    return filled


def _suits(sense: str, amount: Amount, single: bool) -> bool:
    kind = amount.chunk.kind if amount.chunk else ""
    if amount.described and sense not in ("wield", "rest", "size"):
        return False  # "the holy water" is no Water
    if sense in _UNCOUNTED:
        counts = ("", "article") if sense == "rest" else ("", "article", "number", "times")
        return kind in counts and amount.beside and amount.unit != "dice"
    if sense in ("set", "size", "risk"):
        return kind == "number" and (sense != "size" or amount.unit == "dice" or amount.beside is False)
    if amount.unit == "portions" or kind == "times":
        return False
    if kind == "all":
        return sense in ("lose", "spend", "give")
    return bool(kind) or (single and sense in ("lose", "give", "buy"))


def _questions(grammar: Grammar, matcher: Matcher, things: _Things) -> list[Parse]:
    """A question changes nothing, so only its thing, its people and what it asks need be plain."""
    words = matcher.line.words
    spans = [
        span for span in things if not any(a <= span[0] and span[1] <= b for a, b in things.keys() - {span})
    ]
    people = (person_at(grammar, matcher, at) for at in range(len(words)))
    found = {fit.end: fit for fit in reversed(list(people)) if fit}
    named = [fit for fit in found.values() if NAMES in dict(fit.filled)] or list(found.values())
    person = dict(max(named, key=lambda fit: fit.end).filled) if named else {}
    if len(named) > 1 or any(word.isdecimal() or (word in ACTS and word != "buy") for word in words):
        return []
    for sense, cues in CUES:
        for span in spans if cues.intersection(words) and (person or sense != "afford") else ():
            parses = [
                Parse(
                    gist.command,
                    dict(fit.filled) | person,
                    NAMES in grammar.leaves[gist.command] and not person,
                )
                for gist, fit in things[span]
                if sense in gist.senses
            ]
            if parses:
                return parses
    return []
