"""A phrase's pattern as a tree: words, `verb~`, slots, `(this|that)` and `[what may be left out]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gm_tool.model.slots import OneOf, Several, Slot
from gm_tool.quick.english import inflections
from gm_tool.quick.tokens import folded

_PIECE = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


@dataclass(eq=False)
class Keyword:
    """Any one of these words. Only the first may be cut short, or synonyms would swallow every beginning."""

    first: str  # as declared, for showing
    forms: frozenset[str]
    verb: bool


class Beginning(NamedTuple):
    """How a pattern may begin, so that most are dismissed by one look-up."""

    words: frozenset[str] = frozenset()
    slots: frozenset[Slot[Any]] = frozenset()
    optional: bool = False


@dataclass(eq=False)
class Series:
    parts: tuple["Pattern", ...]

    @cached_property
    def beginning(self) -> Beginning:
        each = [_beginning(part) for part in self.parts]
        needed = next((at for at, part in enumerate(each) if not part.optional), len(each))
        return _any_of(each[: needed + 1], needed == len(each))


@dataclass(eq=False)
class Either:
    branches: tuple["Pattern", ...]
    optional: bool = False
    shown: bool = False  # though optional, since the form would not be a sentence without it

    @cached_property
    def beginning(self) -> Beginning:
        each = [_beginning(branch) for branch in self.branches]
        return _any_of(each, self.optional or any(branch.optional for branch in each))


Pattern = Keyword | Series | Either | Slot[Any]


def _beginning(pattern: Pattern) -> Beginning:
    if isinstance(pattern, Series | Either):
        return pattern.beginning
    return Beginning(pattern.forms) if isinstance(pattern, Keyword) else Beginning(slots=frozenset([pattern]))


def _any_of(ways: list[Beginning], optional: bool) -> Beginning:
    words = frozenset(word for way in ways for word in way.words)
    return Beginning(words, frozenset(slot for way in ways for slot in way.slots), optional)


@dataclass
class Patterns:
    """Parses each piece once, so that what phrases share is matched once too."""

    _parsed: dict[tuple[str, ...], Pattern] = field(default_factory=dict)
    _whole: dict[str, Pattern] = field(default_factory=dict)

    def __getitem__(self, source: str) -> Pattern:
        if source not in self._whole:
            self._whole[source] = self._parse(tuple(_PIECE.findall(source)))
        return self._whole[source]

    def leaves(self, pattern: Pattern, seen: set[Pattern]) -> Iterator[Keyword | Slot[Any]]:
        if pattern in seen:
            return
        seen.add(pattern)
        inner: tuple[Pattern, ...] = ()
        if isinstance(pattern, Series | Either):
            inner = pattern.parts if isinstance(pattern, Series) else pattern.branches
        else:
            yield pattern
            if isinstance(pattern, OneOf):
                inner = tuple(self[source] for source in pattern.patterns)
            elif isinstance(pattern, Several):
                inner = (pattern.each,)
        for each in inner:
            yield from self.leaves(each, seen)

    def _parse(self, pieces: tuple[str, ...]) -> Pattern:
        if pieces not in self._parsed:
            self._parsed[pieces] = self._build(pieces)
        return self._parsed[pieces]

    def _build(self, pieces: tuple[str, ...]) -> Pattern:
        items = _items(pieces)
        if ("|",) in items:
            branches: list[tuple[str, ...]] = [()]
            for item in items:
                if item == ("|",):
                    branches.append(())
                else:
                    branches[-1] += item
            return _either([self._parse(branch) for branch in branches])
        if len(items) != 1:
            return Series(tuple(map(self._parse, items)))
        if len(pieces) > 1:
            shown = pieces[:2] == ("[", "*")
            inner = self._parse(pieces[1 + shown : -1])
            return Either((inner,), optional=True, shown=shown) if pieces[0] == "[" else inner
        if pieces[0].startswith("<"):
            return Slot.by_mark[pieces[0]]
        word, verb = pieces[0].removesuffix("~"), pieces[0].endswith("~")
        return Keyword(word, frozenset(map(folded, {word, *(inflections(word) if verb else ())})), verb)


def _items(pieces: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The pieces, with each bracket and all that it holds as one."""
    items, depth, start = [], 0, 0
    for at, piece in enumerate(pieces):
        depth += (piece in "([") - (piece in ")]")
        if not depth:
            items.append(pieces[start : at + 1])
            start = at + 1
    if depth:
        raise ValueError(f"Unmatched bracket in {' '.join(pieces)}")
    return items


def _either(branches: list[Pattern]) -> Pattern:
    """Single words merge, to be found by one look-up."""
    merged: list[Pattern] = []
    places: dict[bool, tuple[int, Keyword]] = {}
    for branch in branches:
        if isinstance(branch, Keyword) and branch.verb in places:
            at, first = places[branch.verb]
            merged[at] = first = Keyword(first.first, first.forms | branch.forms, first.verb)
            places[branch.verb] = at, first
            continue
        if isinstance(branch, Keyword):
            places[branch.verb] = len(merged), branch
        merged.append(branch)
    return merged[0] if len(merged) == 1 else Either(tuple(merged))
