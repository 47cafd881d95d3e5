"""What waits for the GM below the chart: other buyers' dice, the basket, and what could be bought again."""

from collections.abc import Callable
from functools import partial

from gm_tool.model.records import Renewal
from gm_tool.stats import Stat, Tag
from gm_tool.views.verdicts import OUTCOME_TONES
from gm_tool.wealth import lasting
from gm_tool.words import a_few, capitalised, several
from resources_ui import dialogs
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, CardRow, quiet

_MOST_ROWS = 6


def waiting_rows(
    session: Session, resume: Callable[[int], None], buy_again: Callable[[Renewal], None]
) -> list[CardRow]:
    rows = [*_rolls(session, resume), *_basket(session), *_renewals(session, buy_again)]
    more = len(rows) - _MOST_ROWS
    return [*rows[:_MOST_ROWS], quiet(f"{more} more are waiting")] if more > 1 else rows


def _rolls(session: Session, resume: Callable[[int], None]) -> list[CardRow]:
    """None while the only one is in the panel. Otherwise all, so that each keeps its place."""
    if session.rolling == [session.character]:
        return []
    rows = []
    for buyer, each in zip(session.rolling, session.open_rolls, strict=True):
        outcome, shown = each.purchase.outcome(each.roll), buyer.id == session.selected
        tag = Tag(f"{capitalised(outcome.value)} · {each.roll.dice}", OUTCOME_TONES[outcome])
        act = Act("Resume", partial(resume, buyer.id), f"Resume {buyer.name}’s roll", enabled=not shown)
        rows.append(
            CardRow(Stat(f"{buyer.name} rolled for {each.purchase.name}", tags=(tag,), strong=shown), (act,))
        )
    return rows


def _basket(session: Session) -> list[CardRow]:
    if not session.basket:
        return []
    acts = (
        Act("Buy…", partial(session.attempt, partial(dialogs.basket.buy_basket, session)), "Buy the basket…"),
        Act("Empty", partial(dialogs.basket.empty_basket, session), "Empty the basket"),
    )
    return [CardRow(Stat(f"Basket: {a_few((pick.purchase.name for pick in session.basket), 4)}"), acts)]


def _renewals(session: Session, buy_again: Callable[[Renewal], None]) -> list[CardRow]:
    campaign, rows = session.campaign, []
    for offer in lasting.offers(campaign):
        whose = "The party" if offer.owner is None else campaign.character(offer.owner).name
        goods = f"{whose}’s {several(offer.goods, offer.quantity)}"
        acts = (
            Act("Buy again", partial(buy_again, offer), f"Buy {goods} again"),
            Act("Let it go", session.acting(lasting.let_go, offer), f"Let {goods} go"),
        )
        rows.append(CardRow(Stat(f"{goods} ended on {campaign.label(offer.term.ends)}"), acts))
    return rows
