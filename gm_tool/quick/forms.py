"""A pattern put back into words: what Tab completes to, and the forms that help shows."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from gm_tool.model.command import Filled
from gm_tool.model.slots import OneOf, Quantity, Slot
from gm_tool.quick.agreement import Word, agreeing
from gm_tool.quick.patterns import Either, Keyword, Pattern, Patterns, Series

_LOOSE_SIGN = re.compile(r"(?<![^ ])([-+x]) (?=\d|NUMBER)| (?='s)")


class _Form(NamedTuple):
    words: tuple[Word, ...] = ()
    used: int = 0  # slots that were filled
    gaps: int = 0  # slots that were not


@cache
def usual_words(source: str) -> str:
    """As declared: they are made to agree once they are part of a line."""
    return " ".join(word.text for word in _form(Patterns()[source], {}).words)


def worded(patterns: Iterable[Pattern], filled: Mapping[Slot[Any], Filled]) -> str:
    """By the first pattern that has a place for all that is filled. A slot that is not shows its label."""
    best = None
    for pattern in patterns:
        form = _form(pattern, filled)
        if best is None or _merit(form) > _merit(best):
            best = form
        if _merit(best) == (len(filled), 0):
            break
    return _LOOSE_SIGN.sub(lambda match: match[1] or "", " ".join(agreeing(best.words if best else ())))


def _merit(form: _Form) -> tuple[int, int]:
    return form.used, -form.gaps


def _form(pattern: Pattern, filled: Mapping[Slot[Any], Filled]) -> _Form:
    if isinstance(pattern, Keyword):
        return _Form((Word(pattern.first, pattern.verb),))
    if isinstance(pattern, Series):
        parts = [_form(part, filled) for part in pattern.parts]
        words = tuple(word for part in parts for word in part.words)
        return _Form(words, sum(part.used for part in parts), sum(part.gaps for part in parts))
    if isinstance(pattern, Either):
        best = max((_form(branch, filled) for branch in pattern.branches), key=_merit)
        return _Form() if pattern.optional and not (pattern.shown or best.used) else best
    given = filled.get(pattern)
    if isinstance(pattern, OneOf):
        text = given.words if given else usual_words(next(iter(pattern.patterns)))
        sources = " ".join(pattern.patterns)
        words = tuple(Word(each, f"{each}~" in sources, pattern) for each in text.split())
        return _Form(words, used=bool(given), gaps=not given)
    if given:
        return _Form((Word(given.words, slot=pattern, filled=given),), used=1)
    if isinstance(pattern, Quantity):
        # A count of one goes unsaid. Any other number would be made up.
        return _Form((Word("1"),), gaps=not pattern.counts)
    return _Form((Word(pattern.label.upper(), slot=pattern),), gaps=1)
