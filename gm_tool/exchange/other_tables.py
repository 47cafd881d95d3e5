"""Which tables are no lists of goods, though they have names and numbers."""

import re

from gm_tool.exchange.headings import hint, plain
from gm_tool.exchange.layouts import Layout


def leave_out_others(layouts: list[Layout]) -> None:
    """Tables that say they hold prices speak for the list: a rule book has rewards and purses too."""
    for layout in layouts:
        layout.left_out = "" if layout.chosen else _what_else(layout)
    read = [it for it in layouts if not it.left_out]
    # Rivals count too, or the answer between them would bring new questions.
    headed = [(it, at) for it in read if it.is_complete or it.ticked is not False for at in it.headed_prices]
    priced = [(it, it.columns["price"]) for it in read if it.is_complete and "price" in it.columns]
    sure = headed + [(it, at) for it, at in priced if it.chosen]
    sure = sure or [(it, at) for it, at in priced if it.kinds[at] == "money" or hint(it.heading(at))]
    stems = {it.stem(at) for it, at in sure}
    named = {(it.key, at): it.coins(at) for it, at in sure}
    coins = set[str]().union(*named.values())
    in_coins = len({it.key for it, at in headed if named[it.key, at]}) * 2 > len({it.key for it, _ in headed})
    dearer = in_coins or any(re.search(r"(?<![.,\d])\d\d", " ".join(it.values(at))) for it, at in sure)
    for layout in (each for each in layouts if not each.left_out):
        if not (layout.is_complete or (layout.maybe and "name" in layout.columns)):
            layout.left_out = "a die table" if layout.numbered else "no names with prices"
        elif sure and not layout.chosen and not _sells(layout, stems):
            near = not layout.header.cells or any(it.key.block == layout.key.block for it, _ in sure)
            if not (near or any(_is_money(layout, at, coins) for at in layout.maybe)):
                layout.left_out = "its numbers are unlike the list's prices"
            elif not layout.ticked:
                layout.assign(None, "price")  # so that the GM is asked
        elif dearer and not (layout.chosen or layout.ticked) and _may_be_points(layout, in_coins):
            layout.assign(None, "price")
    for layout in (each for each in layouts if each.ticked is not None):
        layout.left_out = "" if layout.ticked else layout.left_out or "not chosen"


def _sells(layout: Layout, stems: set[str]) -> bool:
    """It has a heading of price, or its levels are of goods or of Resources."""
    if not layout.header.cells:
        # Plain numbers may be abilities, unless they go on from the last table or others like them are read.
        return not layout.prose or "" in stems or {layout.kinds[at] for at in layout.maybe} != {"numbers"}
    head = layout.header.at
    of_goods = any(hint(it) in ("name", "goods") or "resource" in plain(it) for it in layout.header.cells)
    priced = any(hint(head(at)) or layout.stem(at) in stems for at in layout.maybe)
    return priced or bool(layout.grid) or (of_goods and bool(hint(head(layout.columns.get("level")))))


def _may_be_points(layout: Layout, in_coins: bool) -> bool:
    """Small plain numbers may be what a power costs to use, beside coins or where there are many."""
    at, of_goods = layout.columns.get("price"), hint(layout.header.at(layout.columns.get("name")))
    if at is None or "level" in layout.columns or not layout.prose or layout.coins(at):
        return False
    costs = [it for it in layout.values(at) if re.search(r"\d", it)]
    if in_coins and not of_goods:
        return all(re.fullmatch(r"1?\d", it) for it in costs)
    return len(costs) > 7 and set(costs) <= set("012345") and layout.stem(at) != "price"


def _is_money(layout: Layout, column: int, coins: set[str]) -> bool:
    return layout.kinds[column] == "money" or bool({*layout.coins(column), layout.stem(column)} & coins)


def _what_else(layout: Layout) -> str:
    rows = len(layout.body)
    # In a table of rates, each coin is worth one of itself.
    rates = rows > 1 and all(row.at(at) == "1" for at, row in enumerate(layout.body, start=1))
    over_names = [layout.header.at(layout.columns.get("name")), layout.title * (rows < 7)]
    if rates or "currency" in map(hint, over_names):
        return "a table of coins"
    if not layout.columns.keys() >= {"name", "price"}:
        return ""
    names, prices = (layout.values(layout.columns[role]) for role in ("name", "price"))
    signs = [price[0].replace("−", "-") for price in prices if re.match(r"[-−+]\d|0$", price)]
    factors = [re.fullmatch(r"([x×]?) ?\d(?:[.,]\d+)? ?([x×]?)", price) for price in prices]
    multiplies = all(factors) and sum(any(it.groups()) for it in factors if it) > 1
    if multiplies or ({"+", "-"} <= set(signs) and len(signs) * 2 > len(prices)):
        return "a table of modifiers"
    ranges = all(re.search(r"\d ?[-–+]|\+$|^\D*$", price) for price in prices)
    several = sum(name.count(", ") > 1 for name in names) * 2 > len(names)
    return "examples of price ranges" if ranges and several else ""
