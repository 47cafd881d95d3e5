"""A line of several acts, cut into clauses. A later one may lean on the subject or the verb before it."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gm_tool.model.phrasing import CHARACTER, WHO
from gm_tool.model.slots import FreeText
from gm_tool.quick.asides import ASIDE
from gm_tool.quick.english import ADVERBS, GEAR, SETTINGS
from gm_tool.quick.gist import is_colour
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.line import Line
from gm_tool.quick.matching import Matcher
from gm_tool.quick.parsing import Parse, parses_of
from gm_tool.quick.spelling import GUESS, INFLECTED, PART

MOST_CLAUSES = 6
_MOST_PIECES = 8
_JOINS = frozenset(("and", "then", "&", ";", ".", "!", "so"))
_PRONOUNS = ("he", "she", "they")


class Parsed(NamedTuple):
    line: Line
    parses: dict[int, list[Parse]]


class Clause(NamedTuple):
    text: str
    parses: list[Parse]  # the closest, of which only one may fit the campaign


def clauses_of(grammar: Grammar, parsed: Callable[[str], Parsed], matcher: Matcher) -> list[Clause]:
    """None unless every clause is sure. Each is as short as it can be."""
    line, pieces = matcher.line, _pieces(grammar, matcher)
    if line.is_question or not 1 < len(pieces) <= _MOST_PIECES:
        return []
    clauses: list[Clause] = []
    start = None
    for first, end in pieces:
        start = first if start is None else start
        if end - start == len(line.words):
            return []
        words = line.typed(start, end)
        clause = _clause(grammar, parsed, words, clauses[-1] if clauses else None)
        # After an act, "and the flying carpet" is more of that act.
        apart = not clauses or (line.words[start - 1] not in ("and", "&") and line.words[start] == "the")
        if not clause and apart and _sets_the_scene(grammar, parsed(words).line):
            clause = Clause(words, [Parse(ASIDE, {}, False, words)])
        if clause:
            clauses.append(clause)
            start = None
    acts = [clause for clause in clauses if clause.parses[0].command is not ASIDE]
    if any(_may_be_scenery(one.parses[0], other.parses[0]) for one, other in pairwise(acts)):
        return []
    return clauses if start is None and acts and 1 < len(clauses) <= MOST_CLAUSES else []


def _may_be_scenery(parse: Parse, following: Parse) -> bool:
    """In "finds a bramble, gains 2 Food" the bramble is no belonging."""
    return parse.command is not following.command and any(
        isinstance(slot, FreeText)
        and slot.literal
        and slot.kind == "bare"
        and GEAR.isdisjoint(each.value.lower().split())
        for slot, each in parse.filled.items()
    )


def _sets_the_scene(grammar: Grammar, line: Line) -> bool:
    matcher = Matcher(line, grammar.patterns)
    return min(parses_of(grammar, matcher, grammar.asides), default=GUESS) < GUESS or is_colour(
        grammar, matcher
    )


def _pieces(grammar: Grammar, matcher: Matcher) -> list[tuple[int, int]]:
    line, start = matcher.line, 0
    pieces: list[tuple[int, int]] = []
    for at, token in enumerate(line.tokens):
        # "At the inn Hope rests" has no comma.
        leads = not start and at > 2 and line.words[0] in SETTINGS and _subject_end(grammar, matcher, at) > at
        if (token.word in _JOINS or token.after_pause or leads) and not _within_a_name(line, start, at):
            pieces += [(start, at)] * (start < at)
            start = at + (token.word in _JOINS)
        if len(pieces) > _MOST_PIECES:
            break
    return pieces + [(start, len(line.words))] * (start < len(line.words))


def _within_a_name(line: Line, start: int, at: int) -> bool:
    """As the "and" of Hit and Run."""
    found = (
        each for first in range(start, at) for slot in line.lexicons for each in line.names_at(slot, first)
    )
    return any(end > at and distance <= INFLECTED for end, distance, _ in found)


def _clause(
    grammar: Grammar, parsed: Callable[[str], Parsed], text: str, before: Clause | None
) -> Clause | None:
    for whole in _completions(grammar, parsed, text, before) if before else [text]:
        for distance, parses in parsed(whole).parses.items():
            if acts := [parse for parse in parses if not parse.command.asks and not parse.nobody]:
                return Clause(whole, acts) if distance < GUESS else None
    return None


def _completions(
    grammar: Grammar, parsed: Callable[[str], Parsed], text: str, before: Clause
) -> Iterator[str]:
    """The likeliest first: "and rests" needs the subject, and "and a horse" the verb as well."""
    earlier, line = Matcher(parsed(before.text).line, grammar.patterns), parsed(text).line
    start = max(fit.end for fit in earlier.fits(grammar.opening, 0) if not fit.distance)
    end = _subject_end(grammar, earlier, start)
    subject = earlier.line.typed(start, end)
    if line.words[0] in _PRONOUNS and subject:
        if not any(CHARACTER in parse.filled for parse in before.parses):
            yield f"{subject} {line.typed(1, len(line.words))}"
        return
    if any(end == len(line.words) for end, _, _ in line.names_at(CHARACTER, 0)):
        return  # "and Tom" is no "tomorrow"
    verb_first = _begins_with_a_verb(line, 0)
    yield f"{subject} {text}" if verb_first else text
    if _begins_with_a_verb(earlier.line, end) and before.parses[0].command is not ASIDE:
        end += 1 + (earlier.line.words[end] in ADVERBS)
        end += earlier.line.words[end : end + 1] in (["up"], ["for"])
        yield f"{earlier.line.typed(start, _subject_end(grammar, earlier, end))} {text}"
    yield text if verb_first else f"{subject} {text}"


def _begins_with_a_verb(line: Line, at: int) -> bool:
    return any(word in line.verbs for word in [w for w in line.words[at : at + 2] if w not in ADVERBS][:1])


def _subject_end(grammar: Grammar, matcher: Matcher, start: int) -> int:
    fits = matcher.fits(grammar.patterns[WHO], start)
    return max((fit.end for fit in fits if fit.distance <= 2 * PART), default=start)
