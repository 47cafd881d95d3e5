"""Who does what in one stretch of a loosely told line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gm_tool.quick.chunks import Chunk, is_adverb
from gm_tool.quick.english import BE, DETERMINERS, HAVE, SETTINGS, is_finite, is_past, word_set
from gm_tool.quick.vocabulary import DICE, KINDS, MONEY, PARTICLES, PLAIN, PORTIONS, PREPOSITIONS, VERBS

_GETS = word_set("get gets got")
_PAYS = word_set("pay pays paid paying")
_SOURCES, _GOALS = word_set("from off"), word_set("to into onto with")
_MOST_IN_A_SUBJECT = 5
# The kinds of verb that reach their thing through each preposition: "feasts on", but not "gives up on".
_THROUGH = {
    "for": word_set("buy rest"),
    "to": word_set("buy"),
    "on": word_set("buy consume"),
    "from": word_set("consume"),
    "with": word_set("get give raise lower"),
    "by": word_set("wield"),
    "over": word_set("give"),
    "off": word_set("lower lose use wield"),
    "through": word_set("use consume"),
}
_MOVES = {"up": frozenset(["raise"]), "down": frozenset(["lower"])}

# An "outsider" is anyone or anything that the campaign lacks. An order has "nobody".
Subject = Literal["person", "thing", "outsider", "nobody"]


class Telling(NamedTuple):
    """In the active voice, however it was typed."""

    subject: Subject
    doer: Chunk | None
    verb: Chunk | None
    kinds: frozenset[str]
    owners: list[Chunk]  # whose the thing is, or from whom it comes
    others: list[Chunk]  # to, for or on whom
    to_an_outsider: bool


def telling_of(chunks: Sequence[Chunk], earlier: Chunk | None) -> Telling | None:
    """`earlier` is whom "she" or a missing subject stands for. None if the subject is not plain."""
    chunks = [
        earlier if earlier and each.word in ("he", "she", "him") else each
        for each in chunks
        if not (each.kind == "word" and is_adverb(each.word))
    ]
    if chunks and chunks[0].word in SETTINGS:
        chunks = chunks[next((at for at, each in enumerate(chunks) if each.kind == "who"), 0) :]
    if not chunks or any(each.word in ("he", "she") for each in chunks):
        return None
    subject, at = _subject(chunks)
    following = chunks[1].word if chunks[1:] else ""
    if earlier and chunks[0].kind == "thing" and is_finite(chunks[0].word) and following not in VERBS | BE:
        subject, at = "nobody", 0  # "...and roars"
    doer = chunks[0] if subject == "person" else None
    if subject == "nobody" and earlier and not at and (is_finite(chunks[0].word) or _is_plural(earlier)):
        subject, doer = "person", earlier
    words = [*(each.word for each in chunks), "", ""]
    passive = words[at] in BE | _GETS and is_past(words[at + 1]) and words[at + 1] not in ("got", "left")
    helped = (words[at] in BE and words[at + 1].endswith("ing")) or (
        words[at] in HAVE and is_past(words[at + 1]) and words[at + 1] != "got"
    )
    at += passive or helped
    verb = chunks[at] if at < len(chunks) else None
    if words[at].endswith("ing") and not helped and verb and verb.kind == "word":
        return None
    kinds = (
        _kinds(words[at:], subject)
        if verb and verb.kind == "word" and words[at - 1] not in HAVE - {words[at - 1] * helped}
        else frozenset()
    )
    if oblique := _oblique(chunks[at:]):
        kinds &= _THROUGH.get(oblique, frozenset())
    owners, others, agents = _people(chunks, at * (subject != "thing"), at)
    if passive:
        others += [doer] if doer else []
        doer = agents[0] if len(agents) == 1 else None
        subject = "person" if doer else "thing" if subject == "thing" else "outsider"
    else:
        others += agents
    given = any(
        (word == "to" or place == at)
        and words[place + 1] in ("the", "a", "an")
        and _is_no_thing(chunks, place + 2)
        for place, word in enumerate(words[at : len(chunks)], at)
    )
    return Telling(subject, doer, verb, kinds, owners, others, given)


def _oblique(chunks: Sequence[Chunk]) -> str:
    """The preposition, if any, that keeps the thing from being the object of the verb, which comes first."""
    found = ""
    for at, each in enumerate(chunks):
        if each.kind == "thing":
            return found
        if each.kind == "number" or each.word in DICE:
            break  # "adds 2 to Tension"
        if at and each.word in PREPOSITIONS - {"of"} and (chunks[0].word, each.word) not in KINDS:
            found = each.word
    return found if any(each.kind == "thing" for each in chunks) else ""


def _is_plural(person: Chunk) -> bool:
    return any(not isinstance(each.value, tuple) or len(each.value) > 1 for _, each in person.filled)


def _is_no_thing(chunks: Sequence[Chunk], at: int) -> bool:
    return all(each.kind == "word" and each.word not in DICE | PLAIN for each in chunks[at : at + 1]) and all(
        each.kind != "thing" for each in chunks[at + 1 : at + 2]
    )


def _subject(chunks: Sequence[Chunk]) -> tuple[Subject, int]:
    """And where it ends."""
    words = [each.word for each in chunks]
    if chunks[0].kind == "who":
        return "person", 1
    if words[0] in ("i", "gm") or words[:2] == ["the", "gm"]:
        return "nobody", 1 + (words[0] == "the")
    for at, each in enumerate(chunks):
        if each.kind == "thing":
            return "thing", at + 1
        if each.kind == "who" or (
            each.kind == "word" and each.word not in DETERMINERS | DICE | PLAIN | {"of"}
        ):
            break
    described = words[0] in DETERMINERS or chunks[0].kind == "owner"
    if words[0] in VERBS and not described:
        return "nobody", 0
    for at, each in enumerate(chunks[: _MOST_IN_A_SUBJECT + 1]):
        agrees = is_finite(each.word) or words[at - 1].endswith("s")
        if at > described and each.kind == "word" and each.word in VERBS | BE and agrees:
            return "outsider", at
        if at and (each.kind != "word" or each.word == "to"):
            break
    return ("outsider", len(chunks)) if described else ("nobody", 0)


def _kinds(words: Sequence[str], subject: Subject) -> frozenset[str]:
    """Of the verb that these words begin with. Its particle may come after its object."""
    verb, after = words[0], [words[1], *(word for word in words[2:] if word in PARTICLES | {"off", "behind"})]
    if ("for" in words and verb in _PAYS) or (
        MONEY.intersection(words) and verb in VERBS and {"on", "for"} & {*words}
    ):
        return frozenset(
            ["buy"]
            if verb in _PAYS or {"lose", "give", "use", "wield"} & KINDS.get((verb, ""), frozenset())
            else []
        )
    if found := next((KINDS[verb, each] for each in after if each and (verb, each) in KINDS), None):
        return found
    if verb in _MOVES and subject != "person":
        return _MOVES[verb]
    moved = next((_MOVES[each] for each in after if each in _MOVES), None)
    if moved and (subject in ("thing", "nobody") or verb in BE):
        return moved
    if PORTIONS.intersection(words[1:5]) and "rest" in KINDS.get((verb, ""), ()):
        return frozenset(["consume"])  # "takes a swig"
    return KINDS.get((verb, ""), frozenset())


def _people(chunks: Sequence[Chunk], start: int, verb: int) -> tuple[list[Chunk], list[Chunk], list[Chunk]]:
    """Those from whom, those to whom, and those by whom."""
    owners: list[Chunk] = []
    others: list[Chunk] = []
    agents: list[Chunk] = []
    for at, each in enumerate(chunks[start:], start):
        before = chunks[at - 1].word if at else ""
        if before == "of" and chunks[at - 2].word in ("out", "off"):
            before = "from"
        if each.kind == "owner":
            following = (each for each in chunks[at + 1 :] if each.word not in PLAIN)
            theirs = any(each.kind == "thing" for each in list(following)[:1])
            to = before in _GOALS or (before in PREPOSITIONS - _SOURCES - {"of"} and not theirs)
            (others if to or not (theirs or before in _SOURCES) else owners).append(each)
        elif each.kind == "who" and (at or verb == 0):
            (owners if before in _SOURCES else agents if before == "by" else others).append(each)
    return owners, others, agents
