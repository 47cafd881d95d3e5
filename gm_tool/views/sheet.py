"""How a character stands, gathered from the rule systems in use."""

from gm_tool.copying import replace
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Belonging, Character, Plan, Settings, System
from gm_tool.stats import Section, Stat, secret_tag, tags


def sections(campaign: Campaign, character: Character) -> list[Section]:
    belongings = list(map(belonging_stat, campaign.owned(Belonging, character.id)))
    found = [section for system in campaign.systems for section in system.sections(campaign, character)]
    theirs = [
        plan_stat(campaign, plan)
        for plan in plans.in_force(campaign)
        if character in plans.concerned(campaign, plan)
    ]
    ahead = [Section("plans", "Coming up", theirs)] if theirs else []
    return [*found, Section("belongings", "Belongings", belongings), *ahead]


def sections_then(now: Campaign, then: Campaign, character: Character) -> list[Section]:
    """As the character stood in an earlier state, under the rule systems that are in use now."""
    settings = replace(then.settings, systems=now.settings.systems)
    then = Campaign({**then.tables, Settings: {settings.id: settings}}, then.next_id, then.all_systems)
    return sections(then, then.character(character.id))


def at_a_glance(campaign: Campaign, character: Character) -> dict[System, list[Stat]]:
    return {system.key: system.at_a_glance(campaign, character) for system in campaign.systems}


def shared(campaign: Campaign) -> list[Stat]:
    return [stat for system in campaign.systems for stat in system.shared(campaign)]


def coming(campaign: Campaign) -> list[Stat]:
    """Soonest first."""
    dues = sorted(due for system in campaign.systems for due in system.coming(campaign))
    ahead = [(day, Stat(title, id, plans.when(campaign, day))) for day, title, id in dues]
    ahead += [(plan.due, plan_stat(campaign, plan)) for plan in plans.in_force(campaign)]
    return [stat for _, stat in sorted(ahead, key=lambda each: each[0])]


def plan_stat(campaign: Campaign, plan: Plan) -> Stat:
    details = [plans.when(campaign, plan.due), *plans.particulars(campaign, plan)]
    return Stat(plan.name, plan.id, " · ".join(details), tags(secret_tag(plan.secret)))


def byline(campaign: Campaign, character: Character) -> str:
    parts = ["the GM’s own" if character.gms_own else character.player and f"played by {character.player}"]
    parts += [part for system in campaign.systems for part in system.byline(character)]
    return " · ".join(filter(None, [*parts, ("dead" if character.dead else "retired") * character.retired]))


def standing(campaign: Campaign, character: Character) -> str:
    """A few words for a list of characters."""
    if character.retired:
        return "Dead" if character.dead else "Retired"
    return campaign.systems[0].in_brief(campaign, character)


def belonging_stat(item: Belonging) -> Stat:
    title = item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}"
    return Stat(title, item.id, item.notes, tags(secret_tag(item.secret)))
