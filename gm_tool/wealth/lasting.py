"""What lasts ends by itself, and is then offered again."""

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Belonging, Cost, Renewal, Term
from gm_tool.wealth.chart import lasts_of, name_key
from gm_tool.wealth.events import CameToAnEnd, LetGo, Price


def term_of(campaign: Campaign, item: Cost, price: Price) -> Term | None:
    """Of something bought today."""
    lasts, today = lasts_of(item), campaign.today
    if lasts in ("kept", "used up"):
        return None
    ends = today + lasts if isinstance(lasts, int) else campaign.calendar.a_month_after(today)
    return Term(ends=ends, lasts=lasts, level=price.level, difficulty=price.difficulty, line=item.id)


def running(campaign: Campaign) -> list[tuple[Belonging, Term]]:
    return [(item, item.term) for item in campaign.all(Belonging) if item.term]


def coming(campaign: Campaign) -> list[tuple[int, str, int]]:
    owners: dict[int | None, str] = {each.id: each.name for each in campaign.active}
    owners[None] = "the party"
    theirs = ((item, term) for item, term in running(campaign) if item.owner in owners)
    return [(term.ends, f"{item.name} ends: {owners[item.owner]}", item.id) for item, term in theirs]


def run_out(draft: Draft) -> None:
    """An offer stands for a month, which keeps the state small however many are ignored."""
    campaign = draft.campaign
    for item, term in running(campaign):
        if term.ends <= campaign.today:
            owner = None if item.owner is None else Ref.to(campaign.character(item.owner))
            draft.remove(item)
            draft.tell(CameToAnEnd(Ref.to(item), owner))
            renewed(draft, item.owner, item.name)
            draft.add(
                Renewal(goods=item.name, owner=item.owner, term=term, quantity=item.quantity, was=item.id)
            )
            draft.pass_over()
    for offer in list(campaign.all(Renewal)):
        if campaign.calendar.a_month_after(offer.term.ends) <= campaign.today:
            draft.remove(offer)
            draft.pass_over()


def renewed(draft: Draft, buyer: int | None, goods: str) -> None:
    """Buying it again takes up the offer, by whatever way it was come to."""
    for offer in list(draft.campaign.all(Renewal)):
        if offer.owner in (buyer, None) and name_key(offer.goods) == name_key(goods):
            draft.remove(offer)


def offers(campaign: Campaign) -> list[Renewal]:
    owners = {None, *(each.id for each in campaign.active)}
    return [offer for offer in campaign.all(Renewal) if offer.owner in owners]


def cost_again(campaign: Campaign, offer: Renewal) -> Cost:
    """Its line of the chart, or else what it cost last time."""
    term = offer.term
    line = campaign.table(Cost).get(term.line)
    made_up = Cost(name=offer.goods, level=term.level, difficulty=term.difficulty)
    return line if line and line.name == offer.goods else replace(made_up, lasts=term.lasts)


def let_go(campaign: Campaign, offer: Renewal) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.remove(offer)
    draft.tell(LetGo(offer.goods))
    return draft
