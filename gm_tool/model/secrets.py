"""What is secret now. History follows: it is hidden while its subjects are, and comes back with them."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event
from gm_tool.model.records import Character, Cost, Loot, Plan, Purse, Record, Remark, Tickable, links


def is_secret(campaign: Campaign, id: int) -> bool:
    """Whether players must not hear of this record or entry: for its own sake, or for whose it is."""
    record = campaign.find(id)
    if record is None:
        return False
    if isinstance(record, Tickable) and record.secret:
        return True
    match record:
        case Character():
            return record.gms_own
        case Loot():
            return True
        case Cost():
            return record.hidden
        case Purse():
            return all(is_secret(campaign, member) for member in record.members)
        case Plan():
            theirs = bool(record.members) and all(is_secret(campaign, member) for member in record.members)
            return theirs or any(is_secret(campaign, id) for id in _rests_on(campaign, record))
        case Remark():
            # An item follows nothing itself, so even a damaged file cannot lead round in a circle.
            return any(is_ticked(campaign, target) for target in record.follows)
    return any(is_secret(campaign, target) for _, target in links(record))


def is_ticked(campaign: Campaign, id: int) -> bool:
    record = campaign.find(id)
    return isinstance(record, Tickable) and record.secret


def is_secret_line(campaign: Campaign, entry: Entry, event: Event) -> bool:
    only_theirs = bool(event.who) and all(is_secret(campaign, id) for id in event.who)
    return only_theirs or event.gm_only() or any(is_secret(campaign, id) for id in (entry.id, *event.about()))


def remains_of(campaign: Campaign, record: Record) -> Remark | None:
    """What must stay of a record that is being removed. The events about it name its owner themselves."""
    if not isinstance(record, Tickable) or isinstance(record, Remark):
        return None
    if isinstance(record, Plan):
        return _remains_of_a_plan(campaign, record)
    item = next((target for field, target in links(record) if field == "item"), None)
    secret = record.secret or (isinstance(record, Purse) and is_secret(campaign, record.id))
    if secret or item:
        return Remark(id=record.id, secret=secret, follows=(item,) if item else ())
    return None


def _rests_on(campaign: Campaign, plan: Plan) -> list[int]:
    """A loan may be gone, and in a damaged file may name a plan, which must not lead round in a circle."""
    return [id for id in (plan.reservoir, plan.loan) if id and id not in campaign.table(Plan)]


def _remains_of_a_plan(campaign: Campaign, plan: Plan) -> Remark | None:
    """One that is secret only for another's tick comes to light with that other."""
    alone = plan.members if len(plan.members) == 1 else ()
    follows = (*alone, *_rests_on(campaign, plan))
    followed = any(is_ticked(campaign, id) for id in follows)
    secret = plan.secret or (is_secret(campaign, plan.id) and not followed)
    return Remark(id=plan.id, secret=secret, follows=follows) if secret or follows else None
