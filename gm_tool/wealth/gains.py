"""What a sale can do for a purse."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import HIGHEST_LEVEL, Penalty, Purse
from gm_tool.model.sale import Amount, Cause, Gain, Sale
from gm_tool.wealth.levels import penalties
from gm_tool.wealth.rolls import add_invokes
from gm_tool.wealth.table_events import GainedInvoke, GainedPurse, PaidOffPenalty
from gm_tool.wealth.upkeep import sharing_advice

# Never after the goods, whose name may be secret now or later.
_PROCEEDS = "Proceeds"


def gains(campaign: Campaign, sale: Sale) -> Iterator[Gain]:
    """Goods at the seller's level bring a free invoke, and dearer ones a purse. Drops do not count."""
    purses = campaign.purses_of(sale.seller.id)
    own, level = campaign.personal_purse(sale.seller.id), sale.level
    for purse in purses:
        if not purse.used_up:
            usual = purse is own and level == own.level
            yield Gain(f"A free invoke on {purse.name}", _invoke, purse.id, usual)
    for purse in purses:
        for penalty in penalties(campaign, purse):
            title = f"Lift the {penalty.kind} on {purse.name}, until {campaign.label(penalty.until)}"
            yield Gain(title, _lift, penalty.id)
    owners = campaign.party if sale.item.owner is None else [sale.seller]
    yield Gain(
        "A new temporary purse" + " for the party" * (sale.item.owner is None),
        partial(_found, members=tuple(each.id for each in owners)),
        usual=level is not None and level > own.level,
        amount=min(own.level if level is None else level, HIGHEST_LEVEL),
        range=Amount("the purse’s level", 0, limits.LEVEL),
        name=_free_name(campaign),
        advice=sharing_advice(campaign, len(owners)),
    )
    for purse in purses:
        if purse.kind == "temporary":
            title = f"Raise {purse.name} from level {purse.level}"
            yield Gain(title, _raise, purse.id, range=Amount("levels gained", 1, HIGHEST_LEVEL))


def appraisal(campaign: Campaign, sale: Sale) -> str:
    if sale.level is None:
        return "Its level is not known."
    own = campaign.personal_purse(sale.seller.id).level
    side = "below" if sale.level < own else "above" if sale.level > own else "equal to"
    return f"Level {sale.level} is {side} {sale.seller.name}’s {own}."


def _free_name(campaign: Campaign) -> str:
    taken = {purse.name for purse in campaign.all(Purse)}
    names = (_PROCEEDS + f" {number}" * (number > 1) for number in count(1))
    return next(name for name in names if name not in taken)


def _owner(draft: Draft, purse: Purse) -> Ref | None:
    return Ref.to(draft.campaign.character(purse.members[0])) if purse.kind == "personal" else None


def _invoke(draft: Draft, gain: Gain, sale: Cause) -> None:
    purse = draft.campaign.get(Purse, gain.record)
    add_invokes(draft, purse, 1)
    draft.tell(GainedInvoke(sale=sale, purse=Ref.to(purse), owner=_owner(draft, purse)))


def _lift(draft: Draft, gain: Gain, sale: Cause) -> None:
    penalty = draft.campaign.get(Penalty, gain.record)
    purse = draft.campaign.get(Purse, penalty.purse)
    draft.remove(penalty)
    owner = _owner(draft, purse)
    draft.tell(PaidOffPenalty(sale=sale, purse=Ref.to(purse), owner=owner, penalty=penalty.kind))


def _found(draft: Draft, gain: Gain, sale: Cause, members: tuple[int, ...]) -> None:
    purse = draft.add(Purse(name=gain.name or "", kind="temporary", members=members, level=gain.amount))
    _tell_level(draft, purse, None, sale)


def _raise(draft: Draft, gain: Gain, sale: Cause) -> None:
    old = draft.campaign.get(Purse, gain.record)
    _tell_level(draft, draft.put(replace(old, level=old.level + gain.amount, used_up=False)), old, sale)


def _tell_level(draft: Draft, purse: Purse, old: Purse | None, sale: Cause) -> None:
    for system in draft.campaign.systems:
        for rule in system.caps_passed(draft.campaign, purse, old):
            draft.forbid(rule)
    draft.tell(GainedPurse(sale=sale, purse=Ref.to(purse), level=purse.level, raised=old is not None))
