"""A line, or a name, as words, numbers and signs."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from gm_tool.search import words_of

_LETTERS = r"[^\W\d_]+"
_POSSESSIVE = r"(?:'[sS]|(?<=[sS])')(?!\w)"
# "1.5" and "1,000" stay whole, so that neither is read as two numbers.
_TOKEN = re.compile(rf'"[^"]+"|{_POSSESSIVE}|{_LETTERS}(?:(?!{_POSSESSIVE})\'{_LETTERS})*|\d+(?:[.,]\d+)*|\S')
_PLAIN_SIGNS = str.maketrans("’‘“”−–—×", "''\"\"---x")
_PAUSES = frozenset(",:()")


class Token(NamedTuple):
    word: str  # folded
    start: int
    end: int
    after_pause: bool  # a comma or the like comes before it


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def tokens_of(text: str) -> list[Token]:
    """Of text that has been tidied."""
    text = text.translate(_PLAIN_SIGNS)
    tokens, paused = [], False
    for match in _TOKEN.finditer(text):
        typed, (start, end) = match[0], match.span()
        if typed in _PAUSES:
            paused = True
        elif not (typed == "-" and text[start - 1 : start].isalpha() and text[end : end + 1].isalpha()):
            possessive = typed[0] == "'" and text[start - 1 : start].isalnum()
            tokens.append(Token("'s" if possessive else folded(typed), start, end, paused))
            paused = False
    return tokens


@lru_cache(maxsize=20_000)
def folded(word: str) -> str:
    return "".join(words_of(word)) if word[0].isalpha() else word
