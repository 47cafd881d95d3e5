"""How a character stands, gathered from the rule systems in use."""

from gm_tool.copying import replace
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.loot import contents
from gm_tool.model.records import Belonging, Character, Loot, Plan, Settings, System, name_of
from gm_tool.stats import Section, Stat, secret_tag, tags
from gm_tool.words import a_few

PARTYS_BELONGINGS = "Party belongings"


def sections(campaign: Campaign, character: Character) -> list[Section]:
    belongings = _belongings(campaign, character.id)
    common = party_belongings(campaign) if character in campaign.party else []
    stashed = [Section("party_belongings", PARTYS_BELONGINGS, common)] if common else []
    found = [section for system in campaign.systems for section in system.sections(campaign, character)]
    theirs = [
        plan_stat(campaign, plan)
        for plan in plans.in_force(campaign)
        if character in plans.concerned(campaign, plan)
    ]
    ahead = [Section("plans", "Coming up", theirs)] if theirs else []
    return [*found, Section("belongings", "Belongings", belongings), *stashed, *ahead]


def sections_then(now: Campaign, then: Campaign, character: Character) -> list[Section]:
    """As the character stood in an earlier state, under the rule systems that are in use now."""
    settings = replace(then.settings, systems=now.settings.systems)
    then = Campaign({**then.tables, Settings: {settings.id: settings}}, then.next_id, then.all_systems)
    return sections(then, then.character(character.id))


def at_a_glance(campaign: Campaign, character: Character) -> dict[System, list[Stat]]:
    return {system.key: system.at_a_glance(campaign, character) for system in campaign.systems}


def shared(campaign: Campaign) -> list[Stat]:
    return [stat for system in campaign.systems for stat in system.shared(campaign)]


def party_belongings(campaign: Campaign) -> list[Stat]:
    return _belongings(campaign, None)


def prepared_loot(campaign: Campaign) -> list[Stat]:
    return [Stat(each.name, each.id, a_few(contents(campaign, each), 2)) for each in campaign.all(Loot)]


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


def _belongings(campaign: Campaign, owner: int | None) -> list[Stat]:
    items = campaign.owned(Belonging, owner)
    effects = {id: words for each in campaign.systems for id, words in each.effects(campaign, items).items()}
    return [_belonging_stat(campaign, item, effects.get(item.id, "")) for item in items]


def _belonging_stat(campaign: Campaign, item: Belonging, effect: str) -> Stat:
    title = item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}"
    # What comes with it has no other place on any sheet while it is the party's.
    waiting = campaign.dependents(item.id) if item.owner is None else []
    names = [name_of(each) for each in waiting if campaign.uses(campaign.system_of(each))]
    detail = "; ".join(filter(None, [effect, item.notes, f"with {a_few(names)}" * bool(names)]))
    ends = f"Until {campaign.label(item.term.ends)}" if item.term else ""
    level = "" if item.level is None else f"level {item.level}"
    return Stat(title, item.id, detail, tags((ends, ends, "warn"), secret_tag(item.secret)), aside=level)
