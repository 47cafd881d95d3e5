from functools import partial

from gm_tool.model.records import Aspect, Character, Penalty, Purse, Stunt
from gm_tool.play import rulings
from gm_tool.wealth.debts import debt_for
from gm_tool.wealth.levels import penalties
from gm_tool.wealth.rolls import adjust_fate_points
from gm_tool.wealth.stunts import set_reserves_spent, unspent_reserves
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session
from resources_ui.widgets.text import Offers

COMMANDS = CommandSet("wealth")
_INVOKE = "Spend a free invoke on another roll…"


def _lifting(session: Session, purse: Purse) -> Offers:
    return [
        (
            f"Lift or re-date the {penalty.kind} until {session.campaign.label(penalty.until)}…",
            partial(dialogs.wealth.edit_penalty, session, penalty),
        )
        for penalty in penalties(session.campaign, purse)
    ]


def _ready(session: Session, stunt: Stunt) -> bool:
    return stunt in unspent_reserves(session.campaign, stunt.owner)


COMMANDS.add("Buy…", lambda s: s.go_to("cost_chart"), button=Spot("ledger", role="primary"))
ADVANTAGE = COMMANDS.add(
    "Create an advantage…",
    lambda s: dialogs.advantage.create_advantage(s, s.someone),
    Menu.RULES,
    button=Spot("ledger", "Create advantage…"),
)
COMMANDS.add("Add a purse…", lambda s: dialogs.wealth.add_purse(s, s.campaign.party), button=Spot("shared"))

COMMANDS.on(Character, "Spend a fate point", lambda s, who: s.act(adjust_fate_points, who, -1))
COMMANDS.on(Character, "Gain a fate point", lambda s, who: s.act(adjust_fate_points, who, 1))
COMMANDS.on(Character, "Edit…", lambda s, who: dialogs.characters.edit_character(s, who))

COMMANDS.adds_to("purses", "Add purse", lambda s, who: dialogs.wealth.add_purse(s, [who]))
COMMANDS.on(Purse, "Edit…", lambda s, purse: dialogs.wealth.edit_purse(s, purse))
COMMANDS.on(
    Purse,
    _INVOKE,
    lambda s, purse: dialogs.wealth.invoke_elsewhere(s, purse),
    when=lambda _, purse: purse.invokes and purse.members,
)
COMMANDS.on(Purse, "Add a penalty…", lambda s, purse: dialogs.wealth.add_penalty(s, purse))
COMMANDS.several_on(Purse, _lifting)
COMMANDS.on(Penalty, "Edit…", lambda s, penalty: dialogs.wealth.edit_penalty(s, penalty))

COMMANDS.adds_to(
    "fate",
    "Add aspect",
    lambda s, who: dialogs.wealth.edit_aspect(s, Aspect(name="", owner=who.id, invokes=1)),
)
COMMANDS.on(Aspect, "Edit…", lambda s, aspect: dialogs.wealth.edit_aspect(s, aspect))
COMMANDS.on(
    Aspect,
    _INVOKE,
    lambda s, aspect: dialogs.wealth.invoke_elsewhere(s, aspect),
    when=lambda _, aspect: aspect.invokes,
)
COMMANDS.on(
    Aspect,
    "Plan its debt…",
    lambda s, loan: dialogs.plans.edit_plan(s, debt_for(s.campaign, loan)),
    when=lambda _, aspect: aspect.permits,
)

COMMANDS.adds_to(
    "stunts",
    lambda s, who: f"Increased Resources, to level {s.campaign.personal_purse(who.id).level + 1}…",
    lambda s, who: dialogs.stunts.raise_resources(s, who),
)
COMMANDS.adds_to("stunts", "Financial Reserves…", lambda s, who: dialogs.stunts.take_reserves(s, who))
COMMANDS.adds_to(
    "stunts",
    "Bargain Hunter…",
    lambda s, who: dialogs.stunts.edit_bargain(s, Stunt(owner=who.id, kind="bargain")),
)
COMMANDS.adds_to(
    "stunts",
    "In your own words…",
    lambda s, who: dialogs.stunts.edit_own_stunt(s, Stunt(owner=who.id, kind="own")),
)
COMMANDS.on(
    Stunt,
    "Edit…",
    lambda s, stunt: dialogs.stunts.edit_own_stunt(s, stunt),
    when=lambda _, stunt: stunt.kind == "own",
)
COMMANDS.on(
    Stunt,
    "Edit…",
    lambda s, stunt: dialogs.stunts.edit_bargain(s, stunt),
    when=lambda _, stunt: stunt.kind == "bargain",
)
COMMANDS.on(
    Stunt,
    "Edit…",
    lambda s, stunt: dialogs.stunts.edit_increase(s, stunt),
    when=lambda _, stunt: stunt.kind == "increased",
)
COMMANDS.on(
    Stunt,
    lambda s, stunt: "Mark as used this month" if _ready(s, stunt) else "Mark as ready",
    lambda s, stunt: s.act(set_reserves_spent, stunt, _ready(s, stunt)),
    when=lambda _, stunt: stunt.kind == "reserves",
)
COMMANDS.on(
    Stunt,
    "Remove",
    lambda s, stunt: s.act(rulings.remove, stunt),
    when=lambda _, stunt: stunt.kind == "reserves",
)
