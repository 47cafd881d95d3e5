"""What can be done with a record, wherever it is clicked."""

from functools import partial

from gm_tool.model.records import (
    Aspect,
    Belonging,
    Character,
    Feature,
    Penalty,
    Purse,
    Reservoir,
    Scene,
    Stunt,
)
from gm_tool.play import rulings
from gm_tool.play.belongings import use_up
from gm_tool.points.paying import flexible_name
from gm_tool.wealth.levels import penalties
from gm_tool.wealth.rolls import adjust_fate_points
from gm_tool.wealth.stunts import set_reserves_spent, unspent_reserves
from resources_ui.dialogs import belongings, characters, edit_reservoir, features, stunts, wealth
from resources_ui.dialogs import reservoirs as reservoir_dialogs
from resources_ui.dialogs.points import use_with_momentum
from resources_ui.session import Session
from resources_ui.widgets.text import Offers


def commands_for(session: Session, id: int) -> Offers:
    record = session.campaign.find(id)
    match record:
        case Character():
            return [
                ("Spend a fate point", partial(session.act, adjust_fate_points, record, -1)),
                ("Gain a fate point", partial(session.act, adjust_fate_points, record, 1)),
                ("Edit…", partial(characters.edit_character, session, record)),
            ]
        case Scene():
            return [("Set Tension…", partial(features.edit_tension, session))]
        case Penalty():
            return [("Edit…", partial(wealth.edit_penalty, session, record))]
        case Purse():
            return _for_purse(session, record)
        case Aspect():
            owner = [session.campaign.character(record.owner)]
            return [
                ("Edit…", partial(wealth.edit_aspect, session, record)),
                *_invoking(session, record, owner),
            ]
        case Stunt():
            return _for_stunt(session, record)
        case Belonging():
            return _for_belonging(session, record)
        case Reservoir():
            return [
                ("Use portions…", partial(reservoir_dialogs.use_portions, session, record)),
                ("Spend at a Risk…", partial(reservoir_dialogs.spend, session, record)),
                ("Restock, rename or remove…", partial(edit_reservoir.edit_reservoir, session, record)),
            ]
        case Feature():
            return _for_feature(session, record)
    return []


def _for_purse(session: Session, purse: Purse) -> Offers:
    campaign = session.campaign
    commands: Offers = [("Edit…", partial(wealth.edit_purse, session, purse))]
    commands += _invoking(session, purse, [campaign.character(member) for member in purse.members])
    commands.append(("Add a penalty…", partial(wealth.add_penalty, session, purse)))
    for penalty in penalties(campaign, purse):
        text = f"Lift or re-date the {penalty.kind} until {campaign.label(penalty.until)}…"
        commands.append((text, partial(wealth.edit_penalty, session, penalty)))
    return commands


def _invoking(session: Session, aspect: Aspect | Purse, users: list[Character]) -> Offers:
    if not aspect.invokes or not users:
        return []
    return [
        ("Spend a free invoke on another roll…", partial(wealth.invoke_elsewhere, session, aspect, users))
    ]


def _for_stunt(session: Session, stunt: Stunt) -> Offers:
    if stunt.kind != "reserves":
        edit = stunts.edit_bargain if stunt.kind == "bargain" else stunts.edit_increase
        return [("Edit…", partial(edit, session, stunt))]
    ready = stunt in unspent_reserves(session.campaign, stunt.owner)
    mark = "Mark as used this month" if ready else "Mark as ready"
    return [
        (mark, partial(session.act, set_reserves_spent, stunt, ready)),
        ("Remove", partial(session.act, rulings.remove, stunt)),
    ]


def _for_belonging(session: Session, item: Belonging) -> Offers:
    commands: Offers = [("Edit…", partial(belongings.edit_belonging, session, item))]
    if others := [each for each in session.campaign.active if each.id != item.owner]:
        commands.append(("Give to…", partial(belongings.give, session, item, others)))
    commands.append(("Use one up", partial(session.act, use_up, item)))
    if session.campaign.uses("reservoirs"):
        commands.append(("It runs short…", partial(reservoir_dialogs.run_short, session, item)))
    return commands


def _for_feature(session: Session, feature: Feature) -> Offers:
    commands: Offers = [("Edit…", partial(features.edit_feature, session, feature))]
    if feature.cost.items():
        flexible = flexible_name(session.campaign.character(feature.owner))
        commands.append((f"Use, paying with {flexible} first…", partial(use_with_momentum, session, feature)))
    return commands
