"""Numbers that follow from the records and are never stored."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    RESOURCES,
    Amounts,
    Aspect,
    Belonging,
    Character,
    Feature,
    Penalty,
    Purse,
    Record,
    Reservoir,
    Scene,
)


def penalties(campaign: Campaign, purse: Purse) -> list[Penalty]:
    """Those in force, the soonest to end first."""
    today = campaign.today
    in_force = (each for each in campaign.all(Penalty) if each.purse == purse.id and each.until > today)
    return sorted(in_force, key=lambda penalty: penalty.until)


def effective_level(campaign: Campaign, purse: Purse) -> int:
    return max(0, purse.level - sum(penalty.kind == "drop" for penalty in penalties(campaign, purse)))


def restricted_until(campaign: Campaign, purse: Purse) -> int | None:
    return max(
        (each.until for each in penalties(campaign, purse) if each.kind == "restriction"), default=None
    )


def limits_of(campaign: Campaign, character: Character) -> Amounts:
    features = campaign.owned(Feature, character.id)
    return Amounts.sum([character.limits, *(feature.raises for feature in features)])


def counts(campaign: Campaign, record: Record | None) -> dict[str, tuple[str, int]]:
    """The numbers of a record that a ledger follows: field → (what players call it, how many)."""
    match record:
        case Character():
            points = {str(resource): (resource.title(), record.held[resource]) for resource in RESOURCES}
            return {"fate_points": ("Fate points", record.fate_points), **points}
        case Purse():
            name = "Resources" if record.kind == "personal" else record.name
            return {
                "level": (name, effective_level(campaign, record)),
                "invokes": (f"{record.name} invokes", record.invokes),
            }
        case Aspect():
            return {"invokes": (f"{record.name} invokes", record.invokes)}
        case Belonging():
            return {"quantity": (record.name, record.quantity)}
        case Reservoir():
            return {"dice": ("General" if record.general else record.name, record.dice)}
        case Feature():
            return {"uses_left": (f"{record.name} uses", record.uses_left)}
        case Scene():
            return {"tension": ("Tension", record.tension)}
    return {}


def holders(campaign: Campaign, record: Record | None) -> list[int]:
    """The characters whose ledgers show what happens to a record."""
    match record:
        case Character():
            return [record.id]
        case Purse(kind="personal"):
            return list(record.members)
        case Purse():
            return [character.id for character in campaign.active if character.id in record.members]
        case Reservoir(owner=None):
            return [character.id for character in campaign.party]
    owner: int | None = getattr(record, "owner", None)
    return [] if owner is None else [owner]
