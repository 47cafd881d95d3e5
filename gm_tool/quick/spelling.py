"""How far a typed word is from the one that it may stand for. The lower a reading's sum, the closer it is."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

EXACT, INFLECTED, PART, TYPO = 0, 1, 2, 4
FREE_TEXT = 20
GUESS = 1000  # a reading this far off is offered, and never taken unless chosen

_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = "aeiou"


def typos(typed: str, words: Sequence[str], *, wary: bool) -> Iterator[tuple[str, int]]:
    """The words that this may be a typo for. Be `wary` where it may as well be a word that the list lacks."""
    if len(typed) < 4 or not typed.isalpha():
        return
    most = 1 if len(typed) < 7 else 2
    for word, slips, _ in extract(typed, words, scorer=OSA.distance, score_cutoff=most, limit=None):
        likely = word[0] == typed[0] and len(typed) >= (7 if wary else 5)
        yield word, TYPO if slips == 1 and (likely or _is_finger_slip(typed, word, wary)) else GUESS


def _is_finger_slip(typed: str, word: str, wary: bool) -> bool:
    """Of two words one edit apart: "swrod" is a slip, whereas "rope" and "robe" are both words."""
    if sorted(typed) == sorted(word):
        return True
    at = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    at = min(len(typed), len(word)) if at is None else at
    if at == 0:
        return False
    if len(typed) < len(word):
        return not wary or word[at] in _VOWELS or word[at] == word[at - 1]
    if len(typed) > len(word):
        return typed[at] == typed[at - 1]
    return len(typed) > 4 and (typed[at] + word[at] in _KEY_ROWS or word[at] + typed[at] in _KEY_ROWS)
