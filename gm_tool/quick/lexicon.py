"""Finding the things of one slot by the words of their names."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import Any, TypeVar

from gm_tool.model.command import Filled
from gm_tool.quick.english import ARTICLES, LINKS, SMALL_WORDS, inflections, plurals
from gm_tool.quick.spelling import EXACT, GUESS, INFLECTED, PART, typos
from gm_tool.quick.tokens import tidied, tokens_of

T = TypeVar("T")

_WEIGHED = 20  # of an open list's names that hold the typed words, the shortest
_NAMESAKES = 8
_LONG_WORD = 8
_QUALIFIER = re.compile(r"[,(].*")


class Lexicon:
    def __init__(self, things: list[tuple[str, Any]], reach: str) -> None:
        self.things, self._reach = things, reach
        self._values = _grouped(things)
        self._names = sorted(self._values, key=len)
        self._words = [_words_of(name) for name in self._names]
        self.holding = _grouped((word, at) for at, words in enumerate(self._words) for word in words)
        self._sorted = sorted(self.holding)
        # Each keystroke asks again about all the words before it.
        self.near = lru_cache(maxsize=200)(self._near)

    def has_together(self, first: str, second: str) -> bool:
        """Whether some name has these two words in a row, give or take a plural."""
        return any(
            one == first and (other == second or second in plurals(other) or other in plurals(second))
            for position in self.holding.get(first, ())
            for one, other in pairwise(self._words[position])
        )

    def _near(self, typed: str, known: bool) -> dict[str, int]:
        """The words that this one may stand for. One that is `known` as it stands is no typo."""
        found: dict[str, int] = {}
        # One Latin letter begins too much of a long list to be worth the time.
        initial = self._reach != "closed" and len(typed) == 1 and typed.isascii()
        if typed.isalpha() and typed not in SMALL_WORDS and not initial:
            if not known and self._reach != "whole":
                for form in {typed, typed.removesuffix("s"), typed.removesuffix("es")}:
                    for word, distance in typos(form, self._sorted, wary=self._reach == "open"):
                        found[word] = min(distance, found.get(word, distance))
            later = islice(self._sorted, bisect_left(self._sorted, typed), None)
            found.update(dict.fromkeys(takewhile(lambda word: word.startswith(typed), later), PART))
            stems = {typed[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y", "f", "fe", "an")}
            forms = inflections if self._reach == "closed" else plurals
            related = [
                stem for stem in stems if len(stem) > 2 and stem in self.holding and typed in forms(stem)
            ]
            related += [word for word in plurals(typed) if word in self.holding]
            found.update(dict.fromkeys(related, INFLECTED))
        if typed in self.holding:
            found[typed] = EXACT
        return found

    def matches(
        self, words: Sequence[str], start: int, is_known: Callable[[str], bool]
    ) -> Iterator[tuple[int, int, Filled]]:
        """Each thing whose name begins at this word, after where it ends and how far off it is."""
        candidates: set[int] = set()
        senses = []
        for end in range(start + 1, len(words) + 1):
            word = words[end - 1]
            # The start of the name vouches for "chain lighting", though that is a word.
            vouched = end > start + 1 and len(word) >= _LONG_WORD
            senses.append(self.near(word, not vouched and is_known(word)))
            holders = set().union(*(self.holding[word] for word in senses[-1]))
            candidates = holders if end == start + 1 else candidates & holders
            candidates = {each for each in candidates if len(self._words[each]) >= len(senses)}
            if not candidates:
                return
            typed = words[start:end]
            crowded = self._reach == "open" and len(candidates) > _WEIGHED
            for position in sorted(candidates)[: _WEIGHED if crowded else None]:
                distance = self._distance(position, typed, senses, start > 0 and words[start - 1] in ARTICLES)
                if distance is None or (distance > INFLECTED and self._reach == "whole"):
                    continue
                name = self._names[position]
                plural = any(not plurals(word).isdisjoint(typed) for word in self._words[position])
                for value in self._values[name][:_NAMESAKES]:
                    yield (
                        end,
                        distance + GUESS * (crowded and distance > INFLECTED),
                        Filled(value, name, plural),
                    )

    def _distance(
        self, position: int, typed: Sequence[str], senses: list[dict[str, int]], after_article: bool
    ) -> int | None:
        name = self._words[position]
        left, used, distances = list(name), [], []
        for sense in senses:
            word = min(left, key=lambda word: sense.get(word, 2 * GUESS))
            if word not in sense:
                return None
            left.remove(word)
            used.append(word)
            distances.append(sense[word])
        if tuple(used) == name:
            distance = max(distances)
        elif (
            (typed[0] in SMALL_WORDS and typed[0] != name[0])
            or not typed[0].isalpha()
            or typed[-1] in SMALL_WORDS
        ):
            return None
        else:
            whole = SMALL_WORDS.issuperset(left)
            distance = max(*distances, INFLECTED if whole else PART)
            if not whole and self._reach == "open":
                # "lantern" is no Lantern oil, and "hor" is a Horse before it is a Fine horse.
                distance += GUESS * self._heads(position).isdisjoint(used) + (max(distances) > INFLECTED)
        # Who troubles to type "a pole" has finished the word, and means no Poleaxe.
        return distance + GUESS * (self._reach == "open" and after_article and PART in distances)

    def _heads(self, position: int) -> set[str]:
        """What the thing is: "stabling" in "Week's stabling for a horse", or either of "Ship or boat"."""
        words = _words_of(_QUALIFIER.sub("", self._names[position]))
        leading = [word for word in takewhile(lambda word: word not in LINKS, words) if word.isalpha()]
        return {word for word, following in pairwise([*leading, "or"]) if following == "or"}


def _words_of(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens_of(tidied(name)))


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, tuple[T, ...]]:
    """In tuples, which the garbage collector learns to skip: a long chart would make its pauses a frame."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return {key: tuple(values) for key, values in groups.items()}
