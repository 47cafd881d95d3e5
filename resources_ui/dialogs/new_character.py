from gm_tool.model.records import Character
from gm_tool.play import setup
from gm_tool.wealth import sharing
from resources_ui.dialogs.characters import character_fields
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Tick
from resources_ui.widgets.text import shortened


def add_character(session: Session) -> None:
    form = Form(session, "Add a character", "Add", 32)
    offered = sharing.on_offer(session.campaign) if session.campaign.uses("wealth") else {}

    def offer(gms_own: bool) -> None:
        for purse, tick in shares.items():
            tick.setChecked(offered[purse] and not gms_own)

    read = character_fields(form, Character(name=""), offer)
    shares = {
        purse: form.add(Tick(f"Shares in {shortened(purse.name, 30)}", offered[purse])) for purse in offered
    }

    def submit() -> None:
        purses = [purse for purse, tick in shares.items() if tick.isChecked()]
        form.commit(sharing.admit(setup.add_character(session.campaign, read()), purses))
        session.select(max(session.campaign.table(Character)))

    form.run(submit)
