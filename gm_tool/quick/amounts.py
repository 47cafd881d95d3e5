"""How much of the thing a loosely told line speaks of."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.quick.chunks import Chunk, Stretch, is_adverb
from gm_tool.quick.english import BE, DETERMINERS, HAVE, POSSESSIVES, is_finite, is_past
from gm_tool.quick.vocabulary import DICE, PARTICLES, PLAIN, PORTIONS, PREPOSITIONS, VERBS

_SIGNS = {"risk": "risk", "+": "gain", "plus": "gain", "-": "lose", "minus": "lose"}
_BECOMES = frozenset(["to", "at", "=", ">", "now"])
_ARROWS = (["-", ">"], ["to"], ["down", "to"], ["up", "to"])
_MOST_ADJECTIVES = 2
_CHECKS = frozenset(["check", "roll", "test"])
_BETWEEN = DETERMINERS | DICE | PORTIONS | PLAIN | {"of", "from", "worth"}


class Amount(NamedTuple):
    chunk: Chunk | None = None
    sense: str = ""  # where a sign or a word such as "to" fixes it
    beside: bool = True  # "2 spears", as against "for 2"
    unit: str = ""  # "dice" or "portions"
    checked: bool = False  # "water check"
    theirs: bool = False  # "her water"
    described: bool = False  # "a mighty Firebolt"
    was: Chunk | None = None  # the 5 of "5 -> 3"


def amount_of(stretches: Sequence[Stretch]) -> Amount | None:
    """None if there are two, or if a number counts something else or a word makes the thing another."""
    chunks = [each for stretch in stretches for each in (*stretch.chunks, Chunk("word", ""))]
    words = [*(each.word for each in chunks), ""]
    thing = next(at for at, each in enumerate(chunks) if each.kind == "thing")
    start = _start_of_phrase(chunks, thing)
    described = start is None
    start = _article_before(chunks, thing) if described else start
    if start is None or not _may_follow(chunks[thing + 1], not words[start - 1], words[thing + 2]):
        return None
    found = [
        at
        for at, each in enumerate(chunks)
        if each.kind in ("number", "times", "all")
        or (each.kind == "article" and (start <= at < thing or words[at + 1] in DICE))
    ]
    if len(found) == 2 and chunks[found[0]].kind == "article" and words[found[1] + 1] in DICE:
        del found[0]  # "a chest of 5 dice"
    was = None
    if len(found) == 2 and chunks[found[0]].kind == "number" and words[found[0] + 1 : found[1]] in _ARROWS:
        was = chunks[found.pop(0)]
    unit = (
        "portions" if PORTIONS.intersection(words[start:thing]) else "dice" * bool(DICE.intersection(words))
    )
    theirs = any(each.word in POSSESSIVES or each.kind == "owner" for each in chunks[start:thing])
    amount = Amount(
        unit=unit, checked=words[thing + 1] in _CHECKS, theirs=theirs, described=described, was=was
    )
    signs = [at for at, word in enumerate(words) if word in _SIGNS and words[at + 1] != ">"]
    if len(found) != 1 or signs not in ([], [found[0] - 1]):
        return None if found or signs else amount
    at = found[0]
    beside = start <= at < thing or chunks[at].kind == "times"
    if not beside and (chunks[at].kind == "all" or not _may_follow(chunks[at + 1], False, words[at + 2])):
        return None
    rest = [word for word in words[max(at, thing) + 1 :] if word not in DICE]
    sense = _SIGNS.get(words[at - 1], "")
    if chunks[at].kind == "number" and words[at - 1] in _BECOMES:
        sense = "set"
    elif chunks[at].kind == "number" and not sense and rest[0] in ("left", "remaining", "now"):
        sense = "left"
    return amount._replace(chunk=chunks[at], sense=sense, beside=beside)


def _start_of_phrase(chunks: Sequence[Chunk], thing: int) -> int | None:
    """Of "2 dice of her own water". None if an unknown word describes the thing, unless it is someone's."""
    at = thing
    if thing > 1 and chunks[thing - 1].kind == "word" and chunks[thing - 1].word not in PREPOSITIONS | VERBS:
        at -= chunks[thing - 2].word in POSSESSIVES or chunks[thing - 2].kind == "owner"
    while at and (
        chunks[at - 1].kind in ("owner", "number", "article", "all") or _is_between(chunks, at - 1)
    ):
        at -= 1
    before = chunks[at - 1] if at else Chunk("word", "")
    if before.kind != "word" or not before.word.isalpha():
        return at
    known = before.word in PREPOSITIONS | PARTICLES | VERBS | BE | HAVE or is_adverb(before.word)
    opened = chunks[at].kind not in ("thing", "word") or chunks[at].word in DETERMINERS
    follows_a_subject = at > 1 and chunks[at - 2].kind == "who"
    described = at > 1 and chunks[at - 2].word in DETERMINERS and chunks[at].word == "of"
    return at if (known or opened or follows_a_subject) and not described else None


def _article_before(chunks: Sequence[Chunk], thing: int) -> int | None:
    for at in range(thing - 1, max(-1, thing - 2 - _MOST_ADJECTIVES), -1):
        if chunks[at].word in DETERMINERS:
            return at
        if chunks[at].kind != "word" or chunks[at].word in PREPOSITIONS or not chunks[at].word:
            break
    return None


def _is_between(chunks: Sequence[Chunk], at: int) -> bool:
    word = chunks[at].word
    # "Drinks" is a measure only in "2 drinks of".
    return (
        chunks[at].kind == "word"
        and word in _BETWEEN
        and (word not in PORTIONS or (at > 0 and chunks[at - 1].kind != "who" and bool(chunks[at - 1].word)))
    )


def _may_follow(chunk: Chunk, as_subject: bool, then: str) -> bool:
    """A "mana potion" is no Mana, and "2 goblins" no amount."""
    word = chunk.word
    if chunk.kind != "word" or not word.isalpha() or (as_subject and (is_finite(word) or word in VERBS | BE)):
        return True
    known = word in PREPOSITIONS | PARTICLES | DETERMINERS | DICE | _CHECKS | {
        "more",
        "plus",
        "minus",
        "them",
        "risk",
        "worth",
    }
    return known or is_adverb(word) or word.endswith("ing") or (is_past(word) and then in PREPOSITIONS)
