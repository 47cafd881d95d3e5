"""The cost pack: everyday gear that the standard chart lacks, offered when a look-up finds nothing."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost
from gm_tool.search import SearchIndex, words_of
from gm_tool.wealth.chart import change_chart, chart_index, chart_of
from gm_tool.wealth.events import ChangedChart

MARK = "from the cost pack"
_SHORTEST_ENDING = 3
_BEGUN = 2  # how far a query is from a name whose word it begins


@cache
def pack() -> tuple[Cost, ...]:
    data = (files("gm_tool_assets") / "pack" / "pack.json").read_bytes()
    return msgspec.json.decode(data, type=tuple[Cost, ...])


def notice() -> str:
    """Its licence requires these words."""
    return (files("gm_tool_assets") / "pack" / "NOTICE").read_text(encoding="utf-8").strip()


@cache
def _index() -> SearchIndex[Cost]:
    return chart_index(pack())


def _key(cost: Cost) -> frozenset[str]:
    """“Clothes, Fine” is Fine clothes."""
    return frozenset(words_of(cost.name))


def lacking_from(chart: Iterable[Cost], costs: Iterable[Cost]) -> list[Cost]:
    known = set(map(_key, chart))
    return [cost for cost in costs if _key(cost) not in known]


def offered(query: str, found: list[tuple[int, Cost]], withheld: Iterable[Cost] = ()) -> list[Cost]:
    """What the pack has, unless the chart has `found` as good a match: “rope” is no Property.

    It does not bring back what the GM has hidden, which is `withheld`.
    """
    closest = found[0][0] if found else None
    if not query.strip() or (closest is not None and closest <= _BEGUN):
        return []
    closer = [cost for distance, cost in _index().ranked(query) if closest is None or distance < closest]
    return lacking_from(withheld, closer) if closer else []


def called(name: str, withheld: Iterable[Cost] = ()) -> list[Cost]:
    """Those that have each of its words, in the singular too. For a sentence, a near miss will not do."""
    for words in (words_of(name), words_of(name.removesuffix("s")), words_of(name.removesuffix("es"))):
        if words and (found := [cost for key, cost in _keyed() if key.issuperset(words)]):
            return lacking_from(withheld, sorted(found, key=lambda cost: len(_key(cost))))
    return []


def ending_in(name: str, withheld: Iterable[Cost] = ()) -> list[Cost]:
    """A Longbow is a bow."""
    last = name.casefold().removesuffix("s")
    found = [cost for cost in pack() if len(last) >= _SHORTEST_ENDING and cost.name.casefold().endswith(last)]
    return lacking_from(withheld, sorted(found, key=lambda cost: len(cost.name)))


@cache
def kinds() -> list[str]:
    """“Lantern, Hooded” is a Lantern."""
    return list(dict.fromkeys(re.split(r"[,(]", cost.name)[0].strip() for cost in pack()))


@cache
def _keyed() -> list[tuple[frozenset[str], Cost]]:
    return [(_key(cost), cost) for cost in pack()]


def add_pack(campaign: Campaign) -> Draft:
    """No line that the chart has is touched."""
    if not (new := lacking_from(chart_of(campaign, with_hidden=True), pack())):
        raise Refusal("The chart has all of the cost pack already.")
    return change_chart(campaign, ChangedChart("packed", rows=(("added", len(new)),)), put=new)
