"""Goods that each have a heading and a small table of their own, gathered into one list."""

from collections.abc import Iterator
from itertools import chain, groupby

from gm_tool.exchange.headings import hint
from gm_tool.exchange.prices import amounts_in, kind_of
from gm_tool.exchange.tables import Row, Table


def with_cards_joined(tables: list[Table]) -> Iterator[Table]:
    """Cards in a run, with the same heading of price, are one list. Their own headings are its names."""
    for (titles, priced), group in groupby(tables, lambda it: (it.titles[:-1], _price_of(_card(it)))):
        run = list(group)
        cards = list(map(_card, run)) if priced else []
        if not cards[1:] or _name_themselves(cards):
            yield from run
            continue
        names, heads = ["".join(it.titles[-1:]) for it in run], list(cards[0])
        names = names if len(set(names)) > 1 else [""] * len(run)
        rows = [Row(run[0].rows[0].number, ["", *heads])]
        for table, name, card in zip(run, names, cards, strict=True):
            rows.append(Row(table.rows[-1].number, [name, *(card.get(head, "") for head in heads)]))
        yield Table(titles, rows, run[0].prose, in_document=True)


def _card(table: Table) -> dict[str, str]:
    """What it would say of one thing: across in a single row, or down beside a column of labels."""
    cells = [row.cells for row in table.rows]
    across = dict(zip(*cells, strict=False)) if len(cells) == 2 else {}
    # Down the side, “Ferry fee” would be one good among others.
    down = {it[0]: it[1] for it in cells if " " not in it[0]} if {*map(len, cells)} == {2} else {}
    return across if _price_of(across) or table.rows[30:] else down


def _price_of(card: dict[str, str]) -> str:
    return next((head for head, text in card.items() if amounts_in(text) and hint(head) == "price"), "")


def _name_themselves(cards: list[dict[str, str]]) -> bool:
    """So they are lists of one thing each, and their headings are categories."""
    firsts = [next((it for it in card.items() if not it[1].isdigit()), ("", "")) for card in cards]
    names = {text for head, text in firsts if kind_of(text) == "words" and hint(head) in ("", "type")}
    return len(names) == len(cards) or bool({"name", "goods"} & set(map(hint, chain(*cards))))
