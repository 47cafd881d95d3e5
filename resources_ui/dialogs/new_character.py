from gm_tool.model.records import Character
from gm_tool.play import setup
from resources_ui.dialogs.characters import character_fields
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session


def add_character(session: Session) -> None:
    form = Form(session, "Add a character", "Add", 32)
    read = character_fields(form, Character(name=""))

    def submit() -> None:
        form.commit(setup.add_character(session.campaign, read()))
        session.select(max(session.campaign.table(Character)))

    form.run(submit)
