"""Belongings as a GM types them: “3 torches, rope, arrow ×20”."""

import re

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import pile_for
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Belonging, Goods
from gm_tool.words import capitalised, several

_COUNT = r"(?P<count>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})"
# In “10 foot pole” and “50 ft of rope” the number is a size.
_MEASURE = r"(?:ft|foot|feet|inch|yard|yd|mile|league|m|cm|meter|metre|lb|pound|oz|kg|gallon)(?:e?s)?\b"
_COUNTED = (
    re.compile(rf"(?:{_COUNT})(?:\s*×\s*|\s*x\s+|\s+(?!{_MEASURE}))(?P<name>[^\W\d].*)", re.I),
    re.compile(rf"(?P<name>.*\S)(?:\s*×|\s+x)\s*{_COUNT}", re.I),
)
_SEPARATOR = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3}\b)")
_LEVEL = re.compile(r"\((?:level )?(\d{1,2})\)$", re.I)
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ves", "ff"))


def typed_items(campaign: Campaign, owner: int, text: str) -> list[Belonging]:
    return [as_meant(campaign, Belonging(name=name, owner=owner)) for name in _pieces(text)]


def typed_goods(text: str) -> tuple[Goods, ...]:
    """Each may end in its level, as “Crown (level 5)” and “Crown (5)” do."""
    if len(pieces := _pieces(text)) > limits.LOOT_ITEMS:
        raise Refusal(f"Loot holds at most {limits.LOOT_ITEMS} kinds of item.")
    return tuple(map(one_kind_of_goods, pieces))


def one_kind_of_goods(piece: str) -> Goods:
    priced = _LEVEL.search(piece)
    item = _counted(Belonging(name=piece[: priced.start()].rstrip() if priced else piece, owner=None))
    return Goods(
        name=capitalised(item.name), quantity=item.quantity, level=int(priced[1]) if priced else None
    )


def as_typed(goods: Goods, *, with_level: bool) -> str:
    """What `typed_goods` would read as this."""
    return several(goods.name, goods.quantity) + f" (level {goods.level})" * (
        with_level and goods.level is not None
    )


def _pieces(text: str) -> list[str]:
    return [" ".join(piece.split()) for piece in _SEPARATOR.split(text) if piece.strip()]


def as_meant(campaign: Campaign, item: Belonging) -> Belonging:
    """Moves a count out of a new item's name, and names it after its owner's pile of the same thing."""
    return onto_its_pile(campaign, _counted(item))


def _counted(item: Belonging) -> Belonging:
    if match := next(filter(None, (pattern.fullmatch(item.name) for pattern in _COUNTED)), None):
        count = int(match["count"].replace(",", ""))
        if not 1 <= count <= limits.COUNT:
            raise Refusal(f"“{item.name}”: a quantity is from 1 to {limits.COUNT:,}.")
        if item.quantity not in (1, count):
            raise Refusal(f"“{item.name}” says {count:,}, and the quantity says {item.quantity:,}.")
        item = replace(item, name=capitalised(match["name"]), quantity=count)
    return item


def onto_its_pile(campaign: Campaign, item: Belonging) -> Belonging:
    names = [item.name, *(each.name for each in campaign.owned(Belonging, item.owner))]
    namesakes = (replace(item, name=name) for name in names if same_thing(name, item.name))
    return next((each for each in namesakes if pile_for(campaign, each)), item)


def same_thing(one: str, other: str) -> bool:
    """Word by word, since the plural of “flask of oil” is not at its end."""
    these, those = one.casefold().split(), other.casefold().split()
    return len(these) == len(those) and all(
        this in _singulars(that) or that in _singulars(this) for this, that in zip(these, those, strict=True)
    )


def _singulars(word: str) -> set[str]:
    return {word, *(word.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if word.endswith(many))}
