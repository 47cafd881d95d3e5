"""Belongings and loot, under any rule system."""

from gm_tool.model.records import Belonging, Loot
from gm_tool.play.belongings import hand_over, takers, use_up
from gm_tool.play.selling import usual_sale
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet()


def add_belonging(session: Session, owner: int | None) -> None:
    dialogs.belongings.edit_belonging(session, Belonging(name="", owner=owner))


COMMANDS.add("Loot…", lambda s: dialogs.loot.edit_loot(s), Menu.TABLE, "Ctrl+L", button=Spot("party"))
ADD_TO_THE_PARTYS = COMMANDS.add(
    "Add to the party’s belongings…", lambda s: add_belonging(s, None), Menu.TABLE
)

COMMANDS.adds_to("belongings", "Add belonging", lambda s, owner: add_belonging(s, owner.id))
COMMANDS.adds_to("party_belongings", "Add to the party’s belongings", lambda s, _: add_belonging(s, None))
COMMANDS.on(Belonging, "Edit…", lambda s, item: dialogs.belongings.edit_belonging(s, item))
COMMANDS.on(
    Belonging,
    "Give to…",
    lambda s, item: dialogs.belongings.give(s, item, takers(s.campaign, item.owner)),
    when=lambda s, item: takers(s.campaign, item.owner),
)
COMMANDS.on(
    Belonging,
    "Stash with the party",
    lambda s, item: s.act(hand_over, item, None, item.quantity),
    when=lambda _, item: item.owner is not None,
)
COMMANDS.on(
    Belonging, "Sell…", lambda s, item: dialogs.sale.sell(s, usual_sale(s.campaign, item, seller=s.selected))
)
COMMANDS.on(Belonging, "Use one up", lambda s, item: s.act(use_up, item))
COMMANDS.add(
    "Pass on the selected character’s belongings…",
    lambda s: dialogs.belongings.pass_on(s, s.someone),
    Menu.TABLE,
    when=lambda s: s.selected and s.campaign.owned(Belonging, s.selected),
)

COMMANDS.on(Loot, "Hand out…", lambda s, loot: dialogs.loot.hand_out(s, loot))
COMMANDS.on(Loot, "Edit…", lambda s, loot: dialogs.loot.edit_loot(s, loot))
