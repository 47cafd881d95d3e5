"""One typed line, and what each of its words could be."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from gm_tool.model.command import Filled
from gm_tool.model.slots import Named
from gm_tool.quick.english import ALTERING, NUMBERS, SMALL_WORDS, is_past
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.lexicon import Lexicon
from gm_tool.quick.spelling import TYPO, typos
from gm_tool.quick.tokens import Token, tidied, tokens_of

_SHORTEST_HALF, _LONGEST_HALF = 3, 12


@lru_cache(maxsize=500)
def _slips_for(word: str, keywords: frozenset[str]) -> frozenset[str]:
    """Each keystroke asks again about all the words before it."""
    return frozenset(each for each, distance in typos(word, list(keywords), wary=True) if distance == TYPO)


class Line:
    def __init__(self, text: str, grammar: Grammar, lexicons: Mapping[Named[Any], Lexicon]) -> None:
        self.text = tidied(text)
        self.keywords, self.verbs, self.lexicons = grammar.keywords, grammar.verbs, lexicons
        self.tokens = list(self._respaced(tokens_of(self.text)))
        while len(self.tokens) > 1 and self.tokens[-1].word in (".", "!", "…", ";"):
            self.tokens.pop()
        self.words = [token.word for token in self.tokens]
        self._names: dict[tuple[Named[Any], int], list[tuple[int, int, Filled]]] = {}
        self._meant: dict[str, frozenset[str]] = {}

    @property
    def is_question(self) -> bool:
        """Other questions begin with words that no act does. "Have Iris rest" is an order."""
        return "?" in self.words or (self.words[:1] == ["have"] and any(map(is_past, self.words)))

    def typed(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def is_known(self, word: str) -> bool:
        common = word in self.keywords or word in SMALL_WORDS or word in ALTERING or word in NUMBERS
        return common or any(word in lexicon.holding for lexicon in self.lexicons.values())

    def keywords_meant(self, word: str) -> frozenset[str]:
        """Those that this word is surely a typo for."""
        if word not in self._meant:
            self._meant[word] = frozenset() if self.is_known(word) else _slips_for(word, self.keywords)
        return self._meant[word]

    def names_at(self, slot: Named[Any], start: int) -> list[tuple[int, int, Filled]]:
        if (slot, start) not in self._names:
            found = self.lexicons[slot].matches(self.words, start, self.is_known)
            self._names[slot, start] = list(found)
        return self._names[slot, start]

    def _respaced(self, tokens: list[Token]) -> Iterator[Token]:
        """As the names are spaced: "lockpicks" for Lock picks, and "pole axe" for Poleaxe."""
        while tokens:
            token = tokens.pop(0)
            word, start, end, _ = token
            if tokens and not tokens[0].after_pause and self._is_one_word(word, tokens[0].word):
                last = tokens.pop(0)
                yield token._replace(word=word + last.word, end=last.end)
            elif len(word) == end - start and (cut := self._seam(word)):
                yield token._replace(word=word[:cut], end=start + cut)
                yield Token(word[cut:], start + cut, end, False)
            else:
                yield token

    def _is_one_word(self, first: str, second: str) -> bool:
        if min(len(first), len(second)) < _SHORTEST_HALF or (
            self.is_known(first) and second in self.keywords
        ):
            return False
        forms = (first + second, first + second.removesuffix("s"))
        lexicons = self.lexicons.values()
        return any(form in each.holding for each in lexicons for form in forms) and not any(
            each.has_together(first, second) for each in lexicons
        )

    def _seam(self, word: str) -> int:
        if self.is_known(word) or self.is_known(word.removesuffix("s")):
            return 0
        cuts = range(_SHORTEST_HALF, min(len(word) - _SHORTEST_HALF, _LONGEST_HALF) + 1)
        lexicons = self.lexicons.values()
        return next((at for at in cuts if any(e.has_together(word[:at], word[at:]) for e in lexicons)), 0)
