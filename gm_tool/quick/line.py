"""One typed line, and what each of its words could be."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from gm_tool.model.command import Filled
from gm_tool.model.slots import Named
from gm_tool.quick.english import ALTERING, NUMBERS, SMALL_WORDS, is_past
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.lexicon import Lexicon
from gm_tool.quick.spelling import TYPO, typos
from gm_tool.quick.tokens import tidied, tokens_of


class Line:
    def __init__(self, text: str, grammar: Grammar, lexicons: Mapping[Named[Any], Lexicon]) -> None:
        self.text = tidied(text)
        self.keywords, self.verbs, self.lexicons = grammar.keywords, grammar.verbs, lexicons
        self.tokens = tokens_of(self.text)
        while len(self.tokens) > 1 and self.tokens[-1].word in (".", "!", "…", ";"):
            self.tokens.pop()
        self.words = [token.word for token in self.tokens]
        self._near: dict[tuple[Named[Any], str], dict[str, int]] = {}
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
            found = () if self.is_known(word) else typos(word, list(self.keywords), wary=True)
            self._meant[word] = frozenset(keyword for keyword, distance in found if distance == TYPO)
        return self._meant[word]

    def names_at(self, slot: Named[Any], start: int) -> list[tuple[int, int, Filled]]:
        if (slot, start) not in self._names:
            found = self.lexicons[slot].matches(self.words, start, partial(self._words_near, slot))
            self._names[slot, start] = list(found)
        return self._names[slot, start]

    def _words_near(self, slot: Named[Any], word: str) -> dict[str, int]:
        if (slot, word) not in self._near:
            self._near[slot, word] = self.lexicons[slot].near(word, self.is_known(word))
        return self._near[slot, word]
