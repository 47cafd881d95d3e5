from gm_tool.copying import replace
from gm_tool.model.records import Reservoir
from gm_tool.reservoirs.using import title_of
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Number, TextField


def edit_reservoir(session: Session, reservoir: Reservoir) -> None:
    form = Form(session, title_of(session.campaign, reservoir))
    dice = form.add(Number("Dice", reservoir.dice))
    name = form.add(TextField("Name", reservoir.name))
    name.setEnabled(not reservoir.general)
    secret = secret_field(form, reservoir.secret)
    rule_on(
        form,
        reservoir,
        lambda: replace(reservoir, name=name.value, dice=dice.value(), secret=secret.isChecked()),
        remove="" if reservoir.general else "Remove",
    )
