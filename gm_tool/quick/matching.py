"""Every way in which a pattern fits the words from some point on."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from gm_tool.model.command import Filled
from gm_tool.model.slots import FreeText, Named, OneOf, Quantity, Several, Slot
from gm_tool.quick.english import ADVERBS, ALTERING, BE, DETERMINERS, HAVE, SMALL_WORDS, goes_with, numbers_at
from gm_tool.quick.forms import usual_words
from gm_tool.quick.free_text import texts_at
from gm_tool.quick.grammar import Fork
from gm_tool.quick.line import Line
from gm_tool.quick.patterns import Either, Keyword, Pattern, Patterns, Series
from gm_tool.quick.spelling import EXACT, GUESS, INFLECTED, PART, TYPO
from gm_tool.words import listed

# Beginnings of names multiply. Past this many ways to fit, none of them is more than a guess.
_MOST_FITS = 150
_MOST_LISTS = 6


class Fit(NamedTuple):
    end: int
    distance: int = EXACT
    filled: tuple[tuple[Slot[Any], Filled], ...] = ()


@lru_cache(maxsize=500)
def _begun_by(word: str, keywords: frozenset[str]) -> tuple[str, ...]:
    return tuple(each for each in keywords if each.startswith(word))


class _Senses(dict[int, frozenset[str]]):
    """At each place in the line, all the keywords that might be found there."""

    def __init__(self, line: Line) -> None:
        self._line = line

    def __missing__(self, at: int) -> frozenset[str]:
        line = self._line
        word = line.words[at] if at < len(line.words) else ""
        senses = set(line.words[at : at + (4 if word in ADVERBS or word in BE or word in HAVE else 1)])
        if word.isalpha() and word not in line.keywords:
            senses.update(line.keywords_meant(word), _begun_by(word, line.keywords))
        self[at] = frozenset(senses)
        return self[at]


class Matcher:
    def __init__(self, line: Line, patterns: Patterns) -> None:
        self.line, self._patterns = line, patterns
        self._words = [*line.words, "", "", ""]
        self._senses = _Senses(line)
        self._fits: dict[tuple[Pattern, int], list[Fit]] = {}
        self._walks: dict[tuple[Fork, int], list[tuple[Fork, list[Fit]]]] = {}

    def fits(self, pattern: Pattern, start: int) -> list[Fit]:
        found = self._fits.get((pattern, start))
        if found is None:
            found = self._fits[pattern, start] = self._find(pattern, start)
        return found

    def walk(self, root: Fork, start: int) -> list[tuple[Fork, list[Fit]]]:
        """Each fork that the words reach, with the ways in which they reach it."""
        if (root, start) not in self._walks:
            reached = self._walks[root, start] = [(root, [Fit(start)])]
            for fork, fits in reached:
                for part, onward in fork.onward.items():
                    if longer := self._extended(fits, part):
                        reached.append((onward, longer))
        return self._walks[root, start]

    def _find(self, pattern: Pattern, start: int) -> list[Fit]:
        if isinstance(pattern, Keyword):
            return [] if pattern.forms.isdisjoint(self._senses[start]) else self._keyword(pattern, start)
        if isinstance(pattern, (Either, Series)):
            words, slots, optional = pattern.beginning
            if words.isdisjoint(self._senses[start]) and not any(self.fits(slot, start) for slot in slots):
                return [Fit(start)] if optional else []
        if isinstance(pattern, Either):
            found = [fit for branch in pattern.branches for fit in self.fits(branch, start)]
            return [Fit(start), *found] if pattern.optional else found
        if isinstance(pattern, Series):
            fits = [Fit(start)]
            for part in pattern.parts:
                if not (fits := self._extended(fits, part)):
                    break
            return fits
        return [Fit(end, far, ((pattern, filled),)) for end, far, filled in self._fillings(pattern, start)]

    def _extended(self, fits: list[Fit], part: Pattern) -> list[Fit]:
        longer = []
        for end, distance, filled in fits:
            for more in self.fits(part, end):
                longer.append(Fit(more.end, distance + more.distance, filled + more.filled))
        return longer if len(longer) <= _MOST_FITS else _closest(longer, _MOST_FITS)

    def _keyword(self, keyword: Keyword, at: int) -> list[Fit]:
        words = self._words
        if keyword.verb:
            at += words[at] in ADVERBS
            verb = at + 1 + (words[at + 1] in ADVERBS)
            if words[verb] in keyword.forms and goes_with(words[at], words[verb]):
                return [Fit(verb + 1)]
        word = words[at]
        if word in keyword.forms:
            return [Fit(at + 1)]
        if not word.isalpha() or keyword.first in SMALL_WORDS:
            return []
        if keyword.first.startswith(word) and not (
            word in self.line.keywords or word in SMALL_WORDS or word in ALTERING
        ):
            return [Fit(at + 1, PART)]
        return [] if keyword.forms.isdisjoint(self.line.keywords_meant(word)) else [Fit(at + 1, TYPO)]

    def _fillings(self, slot: Slot[Any], start: int) -> Iterable[tuple[int, int, Filled]]:
        if isinstance(slot, Named):
            return self._names(slot, start)
        if isinstance(slot, Several):
            return self._lists(slot, start)
        if isinstance(slot, FreeText):
            return texts_at(self.line, slot, start)
        if isinstance(slot, Quantity):
            numbers = numbers_at(self.line.words, start, slot.counts)
            return [(end, EXACT, Filled(value, str(value))) for value, end in numbers]
        assert isinstance(slot, OneOf)
        return [
            (fit.end, fit.distance, Filled(value, usual_words(source)))
            for source, value in slot.patterns.items()
            for fit in self.fits(self._patterns[source], start)
        ]

    def _names(self, slot: Named[Any], start: int) -> Iterator[tuple[int, int, Filled]]:
        for end, distance, filled in self.line.names_at(slot, start):
            # "His shield" is a shield, and no Shield Bash.
            # Nor is "hands the map over" Lay on Hands.
            other = self._words[start - 1] in DETERMINERS or (
                end == start + 1 and self._words[start] in self.line.verbs and self._words[end] in DETERMINERS
            )
            noun = slot.verb and distance == PART and other
            whole = noun and self._words[end - 1] in self.line.lexicons[slot].holding
            yield end, distance + GUESS * whole, filled
        if slot.verb and (auxiliary := self._words[start]) in (BE | HAVE) - {"'s"}:
            for end, distance, filled in self.line.names_at(slot, start + 1):
                if distance == INFLECTED and any(
                    goes_with(auxiliary, w) for w in self._words[start + 1 : end]
                ):
                    yield end, distance, filled

    def _lists(self, slot: Several[Any], start: int) -> Iterator[tuple[int, int, Filled]]:
        lists = self.fits(slot.each, start)
        while lists:
            longer = []
            for fit in lists:
                members = [filled for _, filled in fit.filled]
                values = tuple(member.value for member in members)
                yield fit.end, fit.distance, Filled(values, listed(member.words for member in members))
                if fit.distance >= GUESS:
                    continue
                at = fit.end + (self._words[fit.end] in ("and", "&"))
                if at < len(self.line.words) and (
                    at > fit.end or slot.run_together or self.line.tokens[at].after_pause
                ):
                    more = self._extended([fit._replace(end=at)], slot.each)
                    longer += [each for each in more if each.filled[-1][1].value not in values]
            lists = longer if len(longer) <= _MOST_LISTS else _closest(longer, _MOST_LISTS)


def _closest(fits: list[Fit], most: int) -> list[Fit]:
    fits.sort(key=lambda fit: fit.distance)
    cut = fits[most].distance
    return [fit._replace(distance=fit.distance + GUESS * (fit.distance == cut)) for fit in fits[:most]]
