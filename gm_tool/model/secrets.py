from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event
from gm_tool.model.records import Character, Cost, Purse, links


def is_secret(campaign: Campaign, id: int) -> bool:
    """Whether players must not hear of this record or entry: for its own sake, or for whose it is."""
    record = campaign.find(id)
    if record is None:
        return False
    if getattr(record, "secret", False):
        return True
    match record:
        case Character():
            return record.gms_own
        case Cost():
            return record.hidden
        case Purse():
            return all(is_secret(campaign, member) for member in record.members)
    return any(is_secret(campaign, target) for _, target in links(record))


def is_secret_line(campaign: Campaign, entry: Entry, event: Event) -> bool:
    return event.gm_only() or any(is_secret(campaign, id) for id in (entry.id, *event.about()))
