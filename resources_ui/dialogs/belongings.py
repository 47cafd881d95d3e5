from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.records import Belonging, Character
from gm_tool.model.typed_items import as_meant
from gm_tool.play import belongings
from gm_tool.words import several
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on, secret_field
from resources_ui.dialogs.takers import Takers, by_taker
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, OptionalNumber, TextField


def edit_belonging(session: Session, item: Belonging) -> None:
    form = Form(session, f"Edit {item.name}" if item.id else "Add a belonging")
    name = form.add(TextField("Name", item.name))
    quantity = form.add(Number("Quantity", item.quantity, 1))
    notes = form.add(TextField("Description", item.notes, "Optional"))
    level = form.add(OptionalNumber("Level", item.level, limits.LEVEL, "Unknown"))
    form.reveal(level, session.campaign.uses("wealth"))
    secret = secret_field(form, item.secret)

    def read() -> Belonging:
        typed = replace(
            item,
            name=name.value,
            quantity=quantity.value(),
            notes=notes.value,
            level=level.number,
            secret=secret.isChecked(),
        )
        return typed if item.id else as_meant(session.campaign, typed)

    rule_on(form, item, read)


def give(session: Session, item: Belonging, takers: list[Character | None]) -> None:
    form = Form(session, f"Give {item.name}", "Give")
    to = form.add(Dropdown("To", by_taker(takers), next(filter(None, takers), None)))
    quantity = form.add(Number("Quantity", item.quantity, 1, item.quantity))
    form.reveal(quantity, item.quantity > 1)
    form.commits(lambda: belongings.hand_over(session.campaign, item, to.value, quantity.value()))
    if len(takers) == 1 and item.quantity > 1:
        quantity.setFocus()
        quantity.selectAll()


def pass_on(session: Session, character: Character) -> None:
    items = session.campaign.owned(Belonging, character.id)
    form = Form(session, f"Pass on {character.name}’s belongings", "Pass them on")
    form.hint(f"Cancel leaves them with {character.name}.")
    if len(items) > limits.PASSED_ON:
        form.hint(f"These are the first {limits.PASSED_ON}. The Campaign menu passes on the rest.")
        del items[limits.PASSED_ON :]
    goods = [several(each.name, each.quantity) for each in items]
    heirs = Takers(form, goods, belongings.takers(session.campaign, character.id))
    form.commits(lambda: belongings.pass_on(session.campaign, dict(zip(items, heirs.value, strict=True))))
