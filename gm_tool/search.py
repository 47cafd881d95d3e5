"""Search that forgives case, accents, typos and American spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")

# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\w+")
_BRITISH_OUR = re.compile(r"(?<=\w\w)our")

_WHOLE, _START, _INSIDE, _TYPO = 0, 1, 3, 4
_IN_DETAIL = 8


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_PLAIN_LETTERS)


def words_of(text: str) -> list[str]:
    plain = _BRITISH_OUR.sub("or", fold(text).replace("'", "")).replace("jewellery", "jewelry")
    return _WORD.findall(plain) or plain.split()


class SearchIndex(Generic[T]):
    """Things by the words of their name and, ranked lower, of a detail such as their category."""

    def __init__(
        self, things: Iterable[T], name: Callable[[T], str], detail: Callable[[T], str] | None = None
    ) -> None:
        self.things = list(things)
        self._names = [words_of(name(thing)) for thing in self.things]
        self._in_names: dict[str, list[int]] = defaultdict(list)
        self._in_details: dict[str, list[int]] = defaultdict(list)
        for position, words in enumerate(self._names):
            for word in words:
                self._in_names[word].append(position)
        if detail:
            sharing = defaultdict(list)
            for position, thing in enumerate(self.things):
                sharing[detail(thing)].append(position)
            for text, positions in sharing.items():
                for word in words_of(text):
                    self._in_details[word] += positions

    def find(self, query: str) -> list[T]:
        """What matches every word of the query, best first; everything for an empty query."""
        return [thing for _, thing in self.ranked(query)]

    def ranked(self, query: str) -> list[tuple[int, T]]:
        """Each match with its distance from the query, where 0 is the very same name."""
        wanted = words_of(query)
        if not wanted:
            return [(1, thing) for thing in self.things]
        totals = self._distances(wanted[0])
        for word in wanted[1:]:
            more = self._distances(word)
            totals = {
                position: total + more[position] for position, total in totals.items() if position in more
            }
        names = self._names
        order = sorted(
            (0 if names[position] == wanted else total + 1, len(names[position]), position)
            for position, total in totals.items()
        )
        return [(distance, self.things[position]) for distance, _, position in order]

    def _distances(self, wanted: str) -> dict[int, int]:
        best: dict[int, int] = {}
        for vocabulary, handicap in ((self._in_details, _IN_DETAIL), (self._in_names, 0)):
            matches = _literal_matches(wanted, vocabulary) or _typos(wanted, vocabulary)
            for distance, word in sorted(matches, reverse=True):
                best.update(dict.fromkeys(vocabulary[word], distance + handicap))
        return best


def _literal_matches(wanted: str, vocabulary: Iterable[str]) -> list[tuple[int, str]]:
    # One or two Latin letters are inside almost anything; a CJK character is a word by itself.
    inside = len(wanted) > 2 or not wanted.isascii()
    return [
        (_WHOLE if word == wanted else _START if word.startswith(wanted) else _INSIDE, word)
        for word in vocabulary
        if wanted in word and (inside or word.startswith(wanted))
    ]


def _typos(wanted: str, vocabulary: Iterable[str]) -> list[tuple[int, str]]:
    if len(wanted) < 4 or wanted.isdigit():
        return []
    # Imported on use: most searches never get this far.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    words = list(vocabulary)
    allowed = 1 if len(wanted) < 7 else 2
    beginnings = [word[: len(wanted)] for word in words] if len(wanted) > 4 else []
    return [
        (_TYPO + int(slips) + unfinished, words[position])
        for unfinished, choices in enumerate((words, beginnings))
        for _, slips, position in extract(
            wanted, choices, scorer=OSA.distance, score_cutoff=allowed, limit=None
        )
    ]
