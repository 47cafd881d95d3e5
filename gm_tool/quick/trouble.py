"""What to say of a line that has no reading."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command
from gm_tool.model.slots import Named
from gm_tool.quick.english import SMALL_WORDS
from gm_tool.quick.forms import worded
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.line import Line
from gm_tool.quick.matching import Matcher
from gm_tool.quick.patterns import Keyword
from gm_tool.quick.readings import Readings
from gm_tool.quick.spelling import FREE_TEXT, GUESS

_SKIPPED = 2  # words at the start that may be a name which nobody has
_LOOKED_AT = 4


def switched_off(campaign: Campaign, matcher: Matcher) -> Readings | None:
    for system in campaign.all_systems:
        if not campaign.uses(system.key) and set(system.terms.split()).intersection(matcher.line.words):
            return Readings(trouble=f"This campaign has {system.title} off. Turn it on in Campaign settings.")
    return None


def lacking(campaign: Campaign, grammar: Grammar, matcher: Matcher) -> Readings | None:
    line, count = matcher.line, len(matcher.line.words)
    for slot, pattern, advice in (lack for system in campaign.systems for lack in system.lacks()):
        # With no campaign open, the grammar has no place for its things.
        if slot not in line.lexicons or any(line.names_at(slot, at) for at in range(count)):
            continue
        if any(
            fit.end == count and fit.distance < GUESS for fit in matcher.fits(grammar.patterns[pattern], 0)
        ):
            return Readings(trouble=advice)
    return None


def explained(grammar: Grammar, matcher: Matcher) -> Readings:
    line, count = matcher.line, len(matcher.line.words)
    first = max(fit.end for fit in matcher.fits(grammar.opening, 0) if not fit.distance)
    for start in range(first, min(first + _SKIPPED + 1, count)):
        reaches = [
            (fit, fork)
            for fork, fits in matcher.walk(grammar.root, start)
            for fit in fits
            if fit.distance < FREE_TEXT
        ]
        end = max(fit.end for fit, _ in reaches)
        if SMALL_WORDS.issuperset(line.words[start:end]):
            continue
        closest = min(fit.distance for fit, _ in reaches if fit.end == end)
        fits = {p: fit for fit, fork in reaches[::-1] if fit[:2] == (end, closest) for p in fork.phrases}
        furthest = [(fits[phrase], phrase) for phrase in grammar.phrases if phrase in fits]
        kinship = {
            command: _kinship(grammar, line, command, end) for command in {p.command for _, p in furthest}
        }
        fit, phrase = max(furthest, key=lambda each: kinship[each[1].command])
        understood, rest = line.typed(start, fit.end), line.typed(fit.end, count)
        if not phrase.command.asks and line.is_question and not rest.strip("? "):
            trouble = "That question has no answer here, and a question never acts."
        elif unknown := [text for text in (line.typed(first, start), rest) if text]:
            trouble = f"Understood “{understood}”, but not “{'” or “'.join(unknown)}”."
        else:
            trouble = f"Understood “{understood}”, but something is missing."
        return Readings(trouble=trouble, nearest=worded([phrase.pattern], dict(fit.filled)))
    return Readings(trouble=f"Did not understand “{line.text}”.")


def _kinship(grammar: Grammar, line: Line, command: Command, start: int) -> int:
    """How many of the next words have some place in the command's phrases."""
    return sum(
        any(
            line.names_at(leaf, at)
            if isinstance(leaf, Named)
            else isinstance(leaf, Keyword) and word in leaf.forms
            for leaf in grammar.leaves[command]
        )
        for at, word in enumerate(line.words[start : start + _LOOKED_AT], start)
        if word not in SMALL_WORDS
    )
