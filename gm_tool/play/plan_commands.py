"""What can be typed about plans."""

from collections.abc import Callable

from gm_tool.copying import replace
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import CHARACTER, COUNT, DAYS, NUMBER, WHAT_IS, days_said
from gm_tool.model.records import Plan, PlanKind
from gm_tool.model.slots import FreeText, OneOf, Several
from gm_tool.play import planning
from gm_tool.play.passing import months_on
from gm_tool.words import capitalised, counted

COMMANDS = Commands()

_MOST_TOLD = 5
# Not the shared slot for names, since a plan that names nobody is the party's and not the selected one's.
_CONCERNED = Several(CHARACTER)
_TEXT, _TITLE, _CREDITOR = (
    FreeText("text", "verbatim"),
    FreeText("name", "title"),
    FreeText("creditor", "title"),
)
_BILL = FreeText("name", "marked")  # "rent" is a verb elsewhere
_SECRET = OneOf("secretly", {"secretly|secret": True})
_MONTHS = OneOf("months", {"months|month": True})
_DATE: OneOf[str] = OneOf(
    "tomorrow",
    {"tomorrow": "tomorrow", "next week": "week", "next month": "month", "(next|in a) year": "year"},
)
_REPEAT: OneOf[str] = OneOf(
    "monthly",
    {
        "monthly|(every|each|a|per) month": "monthly",
        "yearly|(every|each) year": "yearly",
        "weekly|(every|each) week": "weekly",
    },
)
_EVERY = OneOf("every", {"every": True})
_ONCE = f"(in {COUNT} ({DAYS}|{_MONTHS})|{_DATE})"
_WHEN = f"({_ONCE}|{_EVERY} {COUNT} {DAYS}|{_REPEAT})"
_REMIND = f"[{_SECRET}] (remind [me|us|{_CONCERNED}]|reminder|plan)"
_LEVEL = f"[at|of] level {NUMBER}"


def _planned(said: Said, name: str, kind: PlanKind) -> Plan:
    campaign, today = said.campaign, said.campaign.today
    year_on = campaign.calendar.a_year_after(today)
    when = said.get(_DATE, said.get(_REPEAT, ""))
    days = campaign.calendar.week if when in ("week", "weekly") else days_said(said)
    if _MONTHS in said:
        days = months_on(campaign, said[COUNT])
    elif when in ("month", "monthly"):
        days = campaign.days_to_next_month
    elif when in ("year", "yearly"):
        days = year_on - today
    members = tuple(each.id for each in said.get(_CONCERNED, ()))
    plan = Plan(name=capitalised(name), kind=kind, due=today + days, members=members, secret=_SECRET in said)
    if _EVERY in said or when == "weekly":
        return replace(plan, repeat="days", every=days)
    return replace(plan, repeat="monthly" if when == "monthly" else "yearly" if when == "yearly" else "never")


def _has(kind: PlanKind) -> Callable[[Campaign], bool]:
    return lambda campaign: kind in planning.kinds_in_use(campaign)


@COMMANDS.act(
    "Plan a reminder",
    f"{_REMIND} {_WHEN} {_TEXT}",
    f"{_WHEN} [{_SECRET}] remind (me|us|{_CONCERNED}) {_TEXT}",
    f"{_REMIND} [that|to|of|about] {_TITLE} {_WHEN}",
    examples=["remind in 10 days the caravan leaves", "secretly remind tomorrow a sandstorm"],
)
def _remind(said: Said) -> Draft:
    text = said[_TEXT if _TEXT in said else _TITLE]
    for link in ("that ", "to ", "of ", "about "):
        text = text.removeprefix(link)
    return planning.save(said.campaign, _planned(said, text, "reminder"))


@COMMANDS.act(
    "Plan a bill",
    f"[{_SECRET}] bill [{_CONCERNED} for] {_BILL} {_LEVEL} {_WHEN}",
    f"[{_SECRET}] bill [{_CONCERNED} for] {_BILL} {_WHEN} {_LEVEL}",
    examples=["bill rent level 2 monthly"],
    applies=_has("bill"),
)
def _bill(said: Said) -> Draft:
    return planning.save(said.campaign, replace(_planned(said, said[_BILL], "bill"), level=said[NUMBER]))


@COMMANDS.act(
    "Plan a debt",
    f"{_CONCERNED} [{_SECRET}] owe~ {_CREDITOR} {_LEVEL} [[due] {_ONCE}]",
    f"{_CONCERNED} [{_SECRET}] owe~ level {NUMBER} to {_CREDITOR} [[due] {_ONCE}]",
    examples=["iris owes Old Marek level 3"],
    applies=_has("debt"),
)
def _debt(said: Said) -> Draft:
    campaign, creditor = said.campaign, said[_CREDITOR]
    plan = replace(_planned(said, f"Debt to {creditor}", "debt"), level=said[NUMBER], creditor=creditor)
    if not any(slot in said for slot in (DAYS, _MONTHS, _DATE)):
        plan = replace(plan, due=campaign.calendar.a_month_after(campaign.today))
    return planning.save(campaign, plan)


@COMMANDS.question(
    "What is planned?",
    f"[* {WHAT_IS}] (coming [* up]|planned|[the|our] plans)",
    examples=["what's coming up"],
)
def _coming(said: Said) -> Answer:
    campaign = said.campaign
    ahead = plans.in_force(campaign)
    told = [f"{each.name}: {plans.when(campaign, each.due)}" for each in ahead[:_MOST_TOLD]]
    more = [counted(len(ahead) - _MOST_TOLD, "more", "more")] * (len(ahead) > _MOST_TOLD)
    return Answer("; ".join(told + more) or "Nothing is planned")
