"""Which tables are no lists of goods, though they have names and numbers."""

import re

from gm_tool.exchange.headings import hint
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import may_be_points


def leave_out_others(layouts: list[Layout]) -> None:
    """Tables that say they hold prices speak for the list: a rule book has rewards and purses too."""
    for layout in layouts:
        layout.left_out = "" if layout.chosen else _what_else(layout)
        if not (layout.left_out or layout.is_complete or (layout.maybe and "name" in layout.roles)):
            layout.left_out = "a die table" if layout.has_a_die else "no names with prices"
    read = [it for it in layouts if not it.left_out]
    # Rivals count too, or the answer between them would bring new questions.
    headed = {
        price: it for it in read if it.is_complete or it.ticked is not False for price in it.headed_prices
    }
    priced = {it["price"]: it for it in read if it.is_complete and "price" in it.roles}
    sure = headed | {price: it for price, it in priced.items() if it.chosen}
    sure = sure or {price: it for price, it in priced.items() if price.kind == "money" or price.hint}
    stems, coins = {it.stem for it in sure}, {coin for it in sure for coin in it.coins}
    in_coins = len({it for price, it in headed.items() if price.coins}) * 2 > len({*headed.values()})
    dearer = in_coins or any(re.search(r"(?<![.,\d])\d\d", " ".join(it.values)) for it in sure)
    for layout in (each for each in read if not each.chosen):
        if unlike := sure and not _sells(layout, stems):
            near = not layout.header.cells or any(it.key.block == layout.key.block for it in sure.values())
            if not (near or any(it.kind == "money" or {*it.coins, it.stem} & coins for it in layout.maybe)):
                layout.left_out = "its numbers are unlike the list's prices"
        if not (layout.left_out or layout.ticked) and (unlike or (dearer and _in_points(layout, in_coins))):
            layout.assign(None, "price")  # so that the GM is asked
    for layout in (each for each in layouts if each.ticked is not None):
        layout.left_out = "" if layout.ticked else layout.left_out or "not chosen"


def _sells(layout: Layout, stems: set[str]) -> bool:
    """It has a heading of price, or its levels are of goods or of Resources."""
    if not layout.header.cells:
        # Plain numbers may be abilities, unless they go on from the last table or others like them are read.
        return not layout.prose or "" in stems or {it.kind for it in layout.maybe} != {"numbers"}
    of_goods = any(it.hint in ("name", "goods") or "resource" in it.heading.lower() for it in layout.columns)
    priced = any(it.hint or it.stem in stems for it in layout.maybe)
    return priced or bool(layout.grid) or (of_goods and bool(layout["level"].hint))


def _in_points(layout: Layout, in_coins: bool) -> bool:
    """Small plain numbers may be what a power costs to use, beside coins or where there are many."""
    if "level" in layout.roles or not layout.prose or layout["price"].coins:
        return False
    costs = [it for it in layout["price"].values if re.search(r"\d", it)]
    if in_coins and not layout["name"].hint:
        return all(map(may_be_points, costs))
    return len(costs) > 7 and set(costs) <= set("012345") and layout["price"].stem != "price"


def _what_else(layout: Layout) -> str:
    rows, names, prices = len(layout.body), layout["name"].values, layout["price"].values
    # In a table of rates, each coin is worth one of itself.
    rates = rows > 1 and all(row.at(at) == "1" for at, row in enumerate(layout.body, start=1))
    if rates or "currency" in (layout["name"].hint, hint(layout.title * (rows < 7))):
        return "a table of coins"
    signs = [price[0].replace("−", "-") for price in prices if re.match(r"[-−+]\d|0$", price)]
    factors = [re.fullmatch(r"([x×]?) ?\d(?:[.,]\d+)? ?([x×]?)", price) for price in prices]
    multiplies = all(factors) and sum(any(it.groups()) for it in factors if it) > 1
    if multiplies or ({"+", "-"} <= set(signs) and len(signs) * 2 > len(prices)):
        return "a table of modifiers"
    ranges = prices and all(re.search(r"\d ?[-–+]|\+$|^\D*$", price) for price in prices)
    several = sum(name.count(", ") > 1 for name in names) * 2 > len(names)
    return "examples of price ranges" if ranges and several else ""
