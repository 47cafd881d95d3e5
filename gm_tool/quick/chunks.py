"""A loosely told line as people, numbers, one thing and other words, if nothing in it forbids that."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gm_tool.model.command import Filled
from gm_tool.model.phrasing import ALL, CHARACTER, COUNT, NAMES, TIMES, WHO
from gm_tool.model.slots import Slot
from gm_tool.quick.english import (
    ADVERBS,
    BE,
    DETERMINERS,
    HAVE,
    PURPOSES,
    SMALL_WORDS,
    is_finite,
    is_past,
    numbers_at,
    word_set,
)
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.line import Line
from gm_tool.quick.matching import Fit, Matcher
from gm_tool.quick.spelling import INFLECTED, TYPO
from gm_tool.quick.tokens import folded
from gm_tool.quick.vocabulary import (
    DICE,
    HEDGES,
    KINDS,
    PARTICLES,
    PLAIN,
    PREPOSITIONS,
    SELF_CONTAINED,
    VERBS,
)

Kind = Literal["thing", "who", "owner", "number", "article", "times", "all", "unrolled", "word"]
Fillings = tuple[tuple[Slot[Any], Filled], ...]

_BREAKS = word_set("and then & ; . ! so as because - …")
_SIGNS = word_set("+ - = > 's")
_UNROLLED = "(no|without [a]) (roll|rolls|rolling|check) [needed|required]"
_BEFORE_A_PERSON = word_set("to from for with by off")
_NO_NAMES = word_set(
    """i gm he she it him them this these those plus minus only still ok okay let lets please risk
    mould mold rain fire sand heat cold poison fatigue hunger thirst damp acid smoke frost fear magic
    sleep lunch dinner breakfast supper town camp luck"""
)
_ABSTRACT = ("ing", "tion", "ness", "ment", "ity", "ful", "ous", "ive")
_LONGEST_NAME_IN_LY = 5  # Sally, and "holy"


class Chunk(NamedTuple):
    kind: Kind
    word: str  # its last
    filled: Fillings = ()


class Stretch(NamedTuple):
    """What lies between two commas or the like."""

    chunks: list[Chunk]
    joined: bool  # to the one before, by "and"


def is_adverb(word: str) -> bool:
    return (
        word in ADVERBS
        or word in ("only", "still")
        or (word.endswith("ly") and len(word) > _LONGEST_NAME_IN_LY)
    )


def person_at(grammar: Grammar, matcher: Matcher, at: int) -> Fit | None:
    words = matcher.line.words
    fits = [fit for fit in matcher.fits(grammar.patterns[WHO], at) if _is_surely_them(words, at, fit)]
    return max(fits, key=lambda fit: (fit.end, -fit.distance), default=None)


def _is_surely_them(words: list[str], at: int, fit: Fit) -> bool:
    """Each by a whole word of their name: "the old mill" is no Old Tom."""
    typed = [word for word in words[at : fit.end] if word not in ("each", "both", "all")]
    if NAMES not in (filled := dict(fit.filled)):
        return not fit.distance and (bool(typed) or not at)
    names = [[folded(word) for word in each.name.split()] for each in filled[NAMES].value]
    ends = (-1,) if words[at] == "the" or (words[at - 1 : at] and words[at - 1] in DETERMINERS) else (0, -1)
    stems = {*typed, *(word.removesuffix("s") for word in typed)}
    return fit.distance < TYPO * len(names) and all(any(name[end] in stems for end in ends) for name in names)


def stretches_of(grammar: Grammar, matcher: Matcher, start: int, end: int) -> list[Stretch]:
    """With the thing between these places. None if a word may alter the meaning, or be a stranger's name."""
    line, stretches = matcher.line, [Stretch([], False)]
    at = max(fit.end for fit in matcher.fits(grammar.opening, 0) if not fit.distance and fit.end <= start)
    while at < len(line.words):
        word = line.words[at]
        if line.tokens[at].after_pause:
            stretches.append(Stretch([], False))
        signs = word == "-" and (
            line.words[at + 1 : at + 2] == [">"] or numbers_at(line.words, at + 1, False)
        )
        if at != start and word in _BREAKS and not signs:
            stretches.append(Stretch([], word in ("and", "&")))
            at += 1
            continue
        found = [(end, Chunk("thing", line.words[end - 1]))] if at == start else _chunks(grammar, matcher, at)
        if word in SELF_CONTAINED and _is_done_with(line, at, start):
            found = [(at + 1, Chunk("word", word))]
        at, chunk = next((each for each in found if each[0] <= start or at >= start), (at, None))
        if chunk is None:
            return []
        stretches[-1].chunks.append(chunk)
    stretches = [each for each in stretches if each.chunks]
    return [] if any(_names_a_stranger(stretches, each) for each in stretches) else stretches


def _is_done_with(line: Line, verb: int, thing: int) -> bool:
    """Whether the verb has an object, and its stretch ends before the thing."""
    ends = (line.words[at] in _BREAKS or line.tokens[at].after_pause for at in range(verb + 3, thing))
    return any(ends) and line.words[verb + 1] in DETERMINERS


def _chunks(grammar: Grammar, matcher: Matcher, at: int) -> Iterator[tuple[int, Chunk]]:
    """What may begin here and where it ends, the likeliest first."""
    line, word = matcher.line, matcher.line.words[at]
    if fit := person_at(grammar, matcher, at):
        last, (first, second) = line.words[fit.end - 1], [*line.words[fit.end : fit.end + 2], "", ""][:2]
        # The "'s" of "Iris's down to 2" is "is", and "toms spear" has lost its apostrophe.
        marked = first == "'s" and second not in PARTICLES | PREPOSITIONS and not second.endswith("ing")
        unmarked = last.endswith("s") and last[:-1] in line.lexicons[CHARACTER].holding
        yield fit.end + marked, Chunk("owner" if marked or unmarked else "who", last, fit.filled)
        return
    patterns: dict[Kind, str] = {"unrolled": _UNROLLED, "times": TIMES, "all": f"{ALL}"}
    for kind, source in patterns.items():
        fits = [fit for fit in matcher.fits(grammar.patterns[source], at) if not fit.distance]
        if fits and word not in ("every", "once"):
            fit = max(fits, key=lambda fit: fit.end)
            yield fit.end, Chunk(kind, word, fit.filled)
    for value, end in reversed(numbers_at(line.words, at, True)):
        kind = "article" if end == at + 1 and word in ("a", "an", "another") else "number"
        yield end, Chunk(kind, word, ((COUNT, Filled(value, str(value))),))
    contracted = "'" in line.typed(at, at + 1).replace("’", "'")
    plain = word in _SIGNS or (word.isalpha() and word not in HEDGES and not contracted)
    if plain and not _is_a_name(grammar, matcher, at):
        yield at + 1, Chunk("word", word)


def _is_a_name(grammar: Grammar, matcher: Matcher, at: int) -> bool:
    line = matcher.line
    names = (each for slot in line.lexicons if slot.alters_meaning for each in line.names_at(slot, at))
    return any(distance <= INFLECTED or distance == TYPO for _, distance, _ in names) or any(
        not fit.distance and not fit.filled
        for gist in grammar.gists
        if "gain" in gist.senses
        for fit in matcher.fits(gist.thing, at)
    )


def _is_strange(chunk: Chunk) -> bool:
    word = chunk.word
    known = (
        PLAIN,
        SMALL_WORDS,
        DETERMINERS,
        PREPOSITIONS,
        PARTICLES,
        VERBS,
        DICE,
        BE,
        HAVE,
        _NO_NAMES,
        _SIGNS,
    )
    plain = any(word in words for words in known) or word.endswith(_ABSTRACT) or is_adverb(word)
    return chunk.kind == "word" and not plain and not is_past(word)


def _names_a_stranger(stretches: list[Stretch], stretch: Stretch) -> bool:
    """An unknown word with no "the", where a person might stand."""
    chunks, words = stretch.chunks, ["", *(chunk.word for chunk in stretch.chunks), "", ""]
    matters = any(chunk.kind in ("thing", "number") for chunk in chunks)
    for at, chunk in enumerate(chunks):
        before, word, after = words[at : at + 3]
        if not _is_strange(chunk):
            continue
        if after == "'s" and DETERMINERS.isdisjoint(words[max(0, at - 1) : at + 1]):
            return True
        alone = not any(map(_is_strange, chunks[at + 1 : at + 2])) and after not in DETERMINERS
        if before in _BEFORE_A_PERSON and alone and matters and not (before == "to" and word in PURPOSES):
            return True
        if (
            "give" in KINDS.get((before, ""), ())
            and at + 1 < len(chunks)
            and (after in DETERMINERS or chunks[at + 1].kind in ("number", "article"))
        ):
            return True
        if not at and after not in DETERMINERS:
            # "Rats eat", "…and stumbles" and "nice work, …" name nobody.
            remark = bool(after) and not stretch.joined and all(each.kind == "word" for each in chunks)
            if is_finite(after) or not (
                remark or (word.endswith("s") and (after or stretch != stretches[0]))
            ):
                return True
    # "Iris and James drink".
    return (
        stretch is not stretches[-1]
        and [chunk.kind for chunk in chunks] == ["who"]
        and any(each.joined for each in stretches)
    )
