from gm_tool.copying import replace
from gm_tool.model.records import Belonging, Character
from gm_tool.model.typed_items import as_meant
from gm_tool.play import belongings
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField


def edit_belonging(session: Session, item: Belonging) -> None:
    form = Form(session, f"Edit {item.name}" if item.id else "Add a belonging")
    name = form.add(TextField("Name", item.name))
    quantity = form.add(Number("Quantity", item.quantity, 1))
    notes = form.add(TextField("Description", item.notes, "Optional"))
    secret = secret_field(form, item.secret)

    def read() -> Belonging:
        typed = replace(
            item, name=name.value, quantity=quantity.value(), notes=notes.value, secret=secret.isChecked()
        )
        return typed if item.id else as_meant(session.campaign, typed)

    rule_on(form, item, read)


def give(session: Session, item: Belonging, others: list[Character]) -> None:
    form = Form(session, f"Give {item.name}", "Give")
    to = form.add(Dropdown("To", [(each.name, each) for each in others]))
    quantity = form.add(Number("Quantity", item.quantity, 1, item.quantity))
    form.commits(lambda: belongings.hand_over(session.campaign, item, to.value, quantity.value()))
