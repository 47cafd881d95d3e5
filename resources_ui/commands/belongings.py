from gm_tool.model.records import Belonging, Character
from gm_tool.play.belongings import use_up
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet
from resources_ui.session import Session

COMMANDS = CommandSet()


def _others(session: Session, item: Belonging) -> list[Character]:
    return [each for each in session.campaign.active if each.id != item.owner]


COMMANDS.adds_to(
    "belongings",
    "Add belonging",
    lambda s, owner: dialogs.belongings.edit_belonging(s, Belonging(name="", owner=owner.id)),
)
COMMANDS.on(Belonging, "Edit…", lambda s, item: dialogs.belongings.edit_belonging(s, item))
COMMANDS.on(
    Belonging, "Give to…", lambda s, item: dialogs.belongings.give(s, item, _others(s, item)), when=_others
)
COMMANDS.on(Belonging, "Use one up", lambda s, item: s.act(use_up, item))
