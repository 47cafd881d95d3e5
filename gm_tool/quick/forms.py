"""A pattern put back into words: what Tab completes to, and the forms that help shows."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gm_tool.model.command import Filled
from gm_tool.model.slots import Quantity, Slot
from gm_tool.quick.patterns import Either, Keyword, Pattern, Series

_LOOSE_SIGN = re.compile(r"(?<![^ ])([-+x]) (?=\d|NUMBER)| (?='s)")


class _Form(NamedTuple):
    words: tuple[str, ...] = ()
    used: int = 0  # slots that were filled
    gaps: int = 0  # slots that were not


def usual_words(pattern: Pattern) -> str:
    return worded([pattern], {})


def worded(patterns: Iterable[Pattern], filled: Mapping[Slot[Any], Filled]) -> str:
    """By the first pattern that has a place for all that is filled. A slot that is not shows its label."""
    best = None
    for pattern in patterns:
        form = _form(pattern, filled)
        if best is None or _merit(form) > _merit(best):
            best = form
        if _merit(best) == (len(filled), 0):
            break
    return _LOOSE_SIGN.sub(lambda match: match[1] or "", " ".join(best.words if best else ()))


def _merit(form: _Form) -> tuple[int, int]:
    return form.used, -form.gaps


def _form(pattern: Pattern, filled: Mapping[Slot[Any], Filled]) -> _Form:
    if isinstance(pattern, Keyword):
        return _Form((pattern.first,))
    if isinstance(pattern, Series):
        parts = [_form(part, filled) for part in pattern.parts]
        words = tuple(word for part in parts for word in part.words)
        return _Form(words, sum(part.used for part in parts), sum(part.gaps for part in parts))
    if isinstance(pattern, Either):
        best = max((_form(branch, filled) for branch in pattern.branches), key=_merit)
        return _Form() if pattern.optional and not best.used else best
    if pattern in filled:
        return _Form((filled[pattern].words,), used=1)
    return _Form(("1",)) if isinstance(pattern, Quantity) else _Form((pattern.label.upper(),), gaps=1)
