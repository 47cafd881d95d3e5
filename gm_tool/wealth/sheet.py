"""Purses, aspects and stunts, with every number explaining itself."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    Aspect,
    Character,
    Penalty,
    Plan,
    Purse,
    Stunt,
)
from gm_tool.stats import Meter, Stat, Tag, Tone, secret_tag, tags
from gm_tool.wealth.levels import effective_level, penalties
from gm_tool.wealth.stunts import BARGAIN_BONUS, stunts_of, unspent_reserves
from gm_tool.wealth.upkeep import upkeep_due
from gm_tool.words import counted, listed

_ASPECTS_SHOWN = 3
SPENDING_REMINDER = (
    ("Below your level", "It is yours, with no roll."),
    (
        "At your level",
        "Roll four Fate dice and add 1, against the difficulty. Each invoke is +2 or a re-roll.",
    ),
    ("One above", "An invoke of an advantage that permits it, such as a loan, buys the right to roll."),
    ("Success", "You get it. Beat the difficulty by 3 for a free invoke on its aspect."),
    ("Tie", "Walk away, or buy it and keep to purchases below your level for a month."),
    ("Failure", "Buy it and drop a level for a month, or walk away and keep below your level for a month."),
)


def purse_stat(campaign: Campaign, purse: Purse) -> Stat:
    level = effective_level(campaign, purse)
    detail = ""
    if purse.kind != "personal":
        users = [each for each in campaign.active if each.id in purse.members]
        members = (
            "the whole party"
            if len(users) > 3 and users == campaign.party
            else listed(each.name for each in users)
        )
        detail = f"{'temporary' if purse.kind == 'temporary' else 'permanent'}; {members or 'nobody'}"
    owes = any(upkeep.purse == purse.id for upkeep in upkeep_due(campaign))
    days = campaign.days_to_next_month
    marks = tuple(_penalty_tag(campaign, penalty, level) for penalty in penalties(campaign, purse)) + tags(
        (purse.used_up, "× Used up", "bad"),
        (owes, f"Upkeep in {counted(days, 'day')}", "warn"),
        _invokes(purse.invokes),
        secret_tag(purse.secret),
    )
    return Stat(
        purse.name, purse.id, detail, marks, Meter(level, purse.level, "level", "wealth"), purse.invokes, True
    )


def _penalty_tag(campaign: Campaign, penalty: Penalty, level: int) -> Tag:
    tail = f"until {campaign.label(penalty.until)}" + f" (cause: {penalty.reason})" * bool(penalty.reason)
    if penalty.kind == "drop":
        return Tag(f"↓ Down a level {tail}", "bad", penalty.id)
    rule = f"Restricted to below level {level}" if level else "Restricted: buys nothing"
    return Tag(f"{rule} {tail}", "warn", penalty.id)


def fate_points(character: Character) -> Stat:
    return Stat(
        "Fate points", character.id, meter=Meter(character.fate_points, character.refresh, counts="fate")
    )


def aspect_stat(aspect: Aspect) -> Stat:
    detail = ", ".join(filter(None, ["boost" * aspect.boost, "permits a purchase" * aspect.permits]))
    return Stat(
        aspect.name,
        aspect.id,
        detail,
        tags(_invokes(aspect.invokes), secret_tag(aspect.secret)),
        boxes=aspect.invokes,
    )


def aspects_at_a_glance(campaign: Campaign, character: Character) -> list[Stat]:
    """Loans first, and then those with free invokes."""
    debts = {plan.loan: plan for plan in campaign.all(Plan)}
    aspects = sorted(
        campaign.owned(Aspect, character.id),
        key=lambda each: (each.id not in debts, not each.permits, not each.invokes),
    )
    shown = aspects if len(aspects) <= _ASPECTS_SHOWN + 1 else aspects[:_ASPECTS_SHOWN]
    stats = []
    for aspect in shown:
        debt = debts.get(aspect.id)
        left = debt.due - campaign.today if debt else 0
        marks = tags(
            (debt, f"Due in {counted(left, 'day')}" if left > 0 else "Overdue", "warn"),
            (aspect.permits and not debt, "Permits a purchase", "good"),
            secret_tag(aspect.secret),
        )
        meter = Meter(aspect.invokes, aspect.invokes, counts="invokes") if aspect.invokes else None
        stats.append(Stat(f"“{aspect.name}”", aspect.id, tags=marks, meter=meter))
    more = len(aspects) - len(shown)
    return stats + [Stat("", detail=f"and {more} more aspects")] * bool(more)


def reserves_at_a_glance(campaign: Campaign, character: Character) -> list[Stat]:
    held, ready = stunts_of(campaign, character.id, "reserves"), unspent_reserves(campaign, character.id)
    return (
        [Stat("Reserves", (ready or held)[0].id, meter=Meter(len(ready), len(held), counts="wealth"))]
        if held
        else []
    )


def used_up(campaign: Campaign, character: Character) -> list[Stat]:
    """The purses that have left the cards, until the GM raises them."""
    return [purse_stat(campaign, purse) for purse in campaign.purses_of(character.id) if purse.used_up]


def stunt_stat(campaign: Campaign, stunt: Stunt) -> Stat:
    if stunt.kind == "own":
        return Stat(stunt.name, stunt.id, stunt.notes)
    if stunt.kind == "bargain":
        return Stat(f"{stunt.name} (+{BARGAIN_BONUS})", stunt.id)
    if stunt.kind == "increased":
        return Stat(f"{stunt.name} ({counted(stunt.count, 'stunt')})", stunt.id)
    if stunt in unspent_reserves(campaign, stunt.owner):
        return Stat(stunt.name, stunt.id, tags=(Tag("Ready", "good"),), boxes=1)
    back = campaign.label(campaign.calendar.next_month(campaign.today))
    return Stat(stunt.name, stunt.id, tags=(Tag(f"Used; back on {back}", "warn"),))


def _invokes(count: int) -> tuple[object, str, Tone]:
    return count, counted(count, "free invoke"), "special"


def coming(campaign: Campaign) -> list[tuple[int, str, int]]:
    """Penalties ending and upkeep falling due."""
    ahead = []
    for purse in campaign.all(Purse):
        members = [each.name for each in campaign.active if each.id in purse.members]
        name = listed(members) if purse.kind == "personal" else purse.name
        for penalty in penalties(campaign, purse) if members else []:
            ahead.append((penalty.until, f"{penalty.kind.title()} ends: {name}", penalty.id))
    month_start = campaign.calendar.next_month(campaign.today)
    for id in dict.fromkeys(upkeep.purse for upkeep in upkeep_due(campaign)):
        ahead.append((month_start, f"Upkeep: {campaign.get(Purse, id).name}", id))
    return ahead
