"""Makes the cost pack from its list of prices: python -m gm_tool.exchange.pack_making assets/pack

The importer turns the prices into levels. The categories and what is used up are model-labelled, here.
"""

import re
import sys
from pathlib import Path

import msgspec

from gm_tool.copying import replace
from gm_tool.exchange import tables
from gm_tool.exchange.choices import Choices
from gm_tool.exchange.price_list import Reading
from gm_tool.model.records import Cost, Lasts
from gm_tool.wealth.chart import standard_chart
from gm_tool.wealth.pack import lacking_from

SOURCE, PACK = "srd-5.2-prices.csv", "pack.json"

# By the start of the name, where the list's own category would mislead.
_BY_NAME = {
    "Airship": "Boats",
    "Acid|Alchemist's Fire|Oil|Torch|Case, Map": "Gear",
    "Clothes|Costume|Robe": "Clothing",
    "Holy|Druidic": "Worship",
    "Horse|Warhorse|Pony|Saddle|Feed|Stabling": "Horses",
    "Meal|Rations": "Food",
    "Poison,|Perfume": "Herbs and drugs",
    "Quiver|Case, Crossbow": "Arms and armour",
    r"\w+ Hireling": "Retinue",
}
_BY_CATEGORY = {
    "adventuring-gear": "Gear",
    "ammunition": "Arms and armour",
    "armor": "Arms and armour",
    "equipment-pack": "Gear",
    "land-vehicle": "Travel",
    "mount": "Livestock",
    "potion": "Herbs and drugs",
    "scroll": "Gear",
    "service": "Services",
    "tools": "Tools",
    "waterborne-vehicle": "Boats",
    "weapon": "Arms and armour",
}


def _category(cost: Cost) -> str:
    named = (category for start, category in _BY_NAME.items() if re.match(start, cost.name))
    return next(named, None) or _BY_CATEGORY[cost.category]


def _lasts(cost: Cost) -> Lasts | None:
    if cost.category == "service":
        return 1 if "day" in cost.name + cost.notes else "used up"
    return "used up" if cost.name.startswith("Feed") else None


def made_from(source: Path) -> bytes:
    items = Reading(tables.from_file(source), Choices()).items()
    costs = lacking_from(standard_chart(), [Cost(name=item.name, **item.fields) for item in items])
    lines = (
        replace(
            cost, category=_category(cost), lasts=_lasts(cost), notes=cost.notes * ("day" not in cost.notes)
        )
        for cost in costs
    )
    return b"[\n%s\n]\n" % b",\n".join(
        msgspec.json.encode(line).replace(b'"type":"cost",', b"") for line in lines
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / PACK).write_bytes(made_from(folder / SOURCE))
