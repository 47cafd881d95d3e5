"""The other ways to come by something: other routes, a loan, or another buyer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gm_tool.model.campaign import Campaign
from gm_tool.stats import Stat
from gm_tool.wealth.buying import Purchase, for_another
from gm_tool.wealth.routes import Route, loan_routes, open_routes, who_could
from gm_tool.wealth.shopping import how_it_pays
from resources_ui.commands.wealth import ADVANTAGE
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, CardRow, caption, link

_MOST_BUYERS = 6


def route_rows(
    session: Session,
    campaign: Campaign,
    purchase: Purchase,
    choose: Callable[[Route], None],
    pass_to: Callable[[int], None],
) -> list[CardRow]:
    asked = campaign, purchase.buyer, purchase.level, session.open_rolls.purses
    routes = open_routes(*asked)
    plain = any(route.way == "purse" for route in routes)
    loans = [] if plain else loan_routes(*asked)
    others = [route for route in routes + loans[:1] if route != purchase.route]
    # Who pays from their own purse with no roll has no use for another way.
    if routes[:1] == [purchase.route] == [Route(campaign.personal_purse(purchase.buyer).id)]:
        others *= purchase.challenge(campaign) is not None
    rows = [caption("Other ways to pay")] if others else []
    for route in others:
        title, detail = how_it_pays(campaign, replace(purchase, route=route))
        rows.append(
            CardRow(
                Stat(title, detail=detail), (Act("Choose", partial(choose, route), f"{title}: {detail}"),)
            )
        )
    if loans:
        rows.append(link(ADVANTAGE.name, ADVANTAGE.press(session)))
    able = (
        []
        if routes or purchase.route.way == "loan"
        else [each for each in who_could(*asked) if not session.open_rolls.of(each[0].id)][:_MOST_BUYERS]
    )
    rows += [caption("Who could")] if able else []
    for other, route in able:
        theirs = replace(for_another(campaign, purchase, other.id), route=route)
        act = Act("Choose", partial(pass_to, other.id), f"{other.name} buys it")
        rows.append(CardRow(Stat(other.name, detail=": ".join(how_it_pays(campaign, theirs))), (act,)))
    return rows
