"""The invokes that a roll offers. Many of one kind fold into one row, whose buttons ask which."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gm_tool.stats import Stat
from gm_tool.wealth.rolls import Invoke, InvokeOption
from gm_tool.words import a_few
from resources_ui.widgets.card_row import Act, CardRow
from resources_ui.widgets.text import Offers

_MOST_FREE, _MOST_PAID, _MOST_LENT = 3, 4, 1


class Use(NamedTuple):
    """What an invoke can be spent on."""

    text: str
    name: str  # for screen readers, before the invoke's own
    spend: Callable[[Invoke], None]


def invoke_rows(
    options: Sequence[InvokeOption], uses: Sequence[Use], ask: Callable[[str, Offers], None]
) -> list[CardRow]:
    """`ask` puts a menu by the button of that name."""
    free = [each for each in options if not each.invoke.paid and not each.lender]
    paid = [each for each in options if each.invoke.paid]
    lent = [each for each in options if each.lender]
    rows = []
    for kind, most, title, detail in (
        (free, _MOST_FREE, "A free invoke", a_few((each.name for each in free), 1)),
        (paid, _MOST_PAID, "Any aspect", _price(paid[0]) if paid else ""),
        (lent, _MOST_LENT, "A lent invoke", f"from {a_few((each.lender for each in lent), 2)}"),
    ):
        if len(kind) <= most:
            rows += [_row(option, uses) for option in kind]
        else:
            rows.append(
                CardRow(Stat(title, detail=detail), tuple(_asking(kind, title, use, ask) for use in uses))
            )
    return rows


def _price(option: InvokeOption) -> str:
    if option.invoke.paid:
        return f"costs a fate point (has {option.left:,})"
    return f"{option.left} free" + f", lent by {option.lender}" * bool(option.lender)


def _row(option: InvokeOption, uses: Sequence[Use]) -> CardRow:
    how = (
        "for a fate point" if option.invoke.paid else f"lent by {option.lender}" if option.lender else "free"
    )
    acts = (
        Act(use.text, partial(use.spend, option.invoke), f"{use.name} {option.name}, {how}") for use in uses
    )
    return CardRow(Stat(option.name, detail=_price(option)), tuple(acts))


def _asking(options: Sequence[InvokeOption], title: str, use: Use, ask: Callable[[str, Offers], None]) -> Act:
    name = f"{use.name} {title.lower()}"
    offers: Offers = [
        (each.name + f" ({_price(each)})" * (not each.invoke.paid), partial(use.spend, each.invoke))
        for each in options
    ]
    return Act(f"{use.text}…", partial(ask, name, offers), name)
