"""Goods that each have a heading and a small table of their own, gathered into one list."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from gm_tool.exchange.headings import hint, speaks_of_prices
from gm_tool.exchange.layouts import MOST_COLUMNS
from gm_tool.exchange.prices import amounts_in, is_amount, kind_of, may_be_points
from gm_tool.exchange.tables import Row, Table


def with_cards_joined(tables: list[Table]) -> Iterator[Table]:
    """Three cards or more in a run are one list. Their own headings are its names."""
    carded = ((table, _card(table)) for table in tables)
    for (titles, priced), group in groupby(carded, lambda it: (it[0].titles[:-1], _price_of(it[1]))):
        run, cards = zip(*group, strict=True)
        names = ["".join(it.titles[-1:]) for it in run]
        # A spell has a card too, with a small plain cost.
        costly = priced and not all(may_be_points(it[priced]) for it in cards)
        if not (costly and len(set(names)) > 2) or _name_themselves(cards):
            yield from run
            continue
        heads = list(dict.fromkeys(chain(*cards)))[: MOST_COLUMNS - 1]
        rows = [Row(run[0].rows[0].number, ["", *heads])]
        for table, name, card in zip(run, names, cards, strict=True):
            rows.append(Row(table.rows[-1].number, [name, *(card.get(head, "") for head in heads)]))
        yield Table(titles, rows, run[0].prose, in_document=True)


def _card(table: Table) -> dict[str, str]:
    """What it would say of one thing: across in a single row, or down beside a column of labels."""
    cells = [row.cells for row in table.rows]
    if len(cells) == 2 and cells[0][2:]:
        return dict(zip(*cells, strict=False))
    # With sums most of the way down, “Fee” is one good among others.
    is_down = {*map(len, cells)} == {2} and sum(is_amount(it[1]) for it in cells) * 2 <= len(cells)
    return {it[0]: it[1] for it in cells} if is_down else {}


def _price_of(card: dict[str, str]) -> str:
    return next((head for head, text in card.items() if speaks_of_prices(head) and amounts_in(text)), "")


def _name_themselves(cards: Sequence[dict[str, str]]) -> bool:
    """So they are lists of one thing each, and their headings are categories."""
    firsts = [next((it for it in card.items() if not it[1].isdigit()), ("", "")) for card in cards]
    names = {
        text for head, text in firsts if hint(head) in ("", "type", "notes") and kind_of(text) == "words"
    }
    return len(names) == len(cards) or bool({"name", "goods"} & set(map(hint, chain(*cards))))
