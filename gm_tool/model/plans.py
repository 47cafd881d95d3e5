"""When plans fall due, and whom they concern."""

from collections.abc import Iterator

from gm_tool.calendar import Calendar
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Character, Plan, Reservoir
from gm_tool.words import counted, listed


def following(calendar: Calendar, plan: Plan, day: int) -> int | None:
    """When it comes again, having fallen due on this day."""
    match plan.repeat:
        case "never":
            return None
        case "days":
            day += plan.every
        case "monthly":
            day = calendar.next_month(day)
        case "yearly":
            day = calendar.a_year_after(day)
    return day if plan.last_day is None or day <= plan.last_day else None


def dates(calendar: Calendar, plan: Plan, days: range) -> Iterator[int]:
    """Those of these days on which it will fall due."""
    day: int | None = plan.due
    if plan.due < days.start and plan.repeat == "days":
        day = following(calendar, plan, days.start - 1 - (days.start - 1 - plan.due) % plan.every)
    elif plan.due < days.start and plan.repeat == "monthly":
        day = following(calendar, plan, days.start - 1)
    while day is not None and day < days.stop:
        if day >= days.start:
            yield day
        day = following(calendar, plan, day)


def concerned(campaign: Campaign, plan: Plan) -> list[Character]:
    """Less any who have retired."""
    members = plan.members
    if plan.reservoir is not None and not members:
        members = tuple(campaign.holders(campaign.get(Reservoir, plan.reservoir)))
    return [each for each in campaign.active if each.id in members] if members else campaign.party


def is_in_force(campaign: Campaign, plan: Plan) -> bool:
    """One whose rule system is off, or that has nobody left to pay or be paid, lies dormant."""
    system = campaign.system_of(plan)
    return system is None or (campaign.uses(system) and bool(concerned(campaign, plan)))


def in_force(campaign: Campaign) -> list[Plan]:
    """Soonest first."""
    return sorted(
        (each for each in campaign.all(Plan) if is_in_force(campaign, each)), key=lambda each: each.due
    )


def particulars(campaign: Campaign, plan: Plan) -> list[str]:
    """Whom it concerns, what it comes to and how it repeats."""
    terms = (each.terms_of(campaign, plan) for each in campaign.all_systems if plan.kind in each.plans)
    repeats = {
        "never": "",
        "days": "every day" if plan.every == 1 else f"every {plan.every:,} days",
        "monthly": "monthly",
        "yearly": "yearly",
    }[plan.repeat]
    if repeats and plan.last_day is not None:
        repeats += f" until {campaign.label(plan.last_day)}"
    return list(filter(None, [listed(campaign.character(id).name for id in plan.members), *terms, repeats]))


def when(campaign: Campaign, day: int) -> str:
    left = day - campaign.today
    return f"{campaign.label(day)}, " + (f"in {counted(left, 'day')}" if left > 0 else "overdue")
