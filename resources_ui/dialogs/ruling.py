from collections.abc import Callable

from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Record
from gm_tool.play import rulings
from resources_ui.dialogs.forms import Form
from resources_ui.widgets.fields import Dropdown, TextField, Tick


def secret_field(form: Form, secret: bool = False) -> Tick:
    return form.add(Tick("Secret: keep it from the players", secret))


def note_field(form: Form) -> TextField:
    return form.add(TextField("Ledger note", hint="Optional; the players can see it"))


def item_field(form: Form, owner: int | None, item: int | None) -> Dropdown[int | None]:
    """The belonging with which an aspect or a feature comes and goes."""
    items = [(each.name, each.id) for each in form.session.campaign.owned(Belonging, owner)]
    field: Dropdown[int | None] = form.add(Dropdown("Comes with", [("No item", None), *items], item))
    form.reveal(field, bool(items))
    return field


def rule_on(form: Form, old: Record, read: Callable[[], Record], remove: str = "Remove") -> None:
    """Finishes a form that adds a record or, if it has an id, changes or removes it."""
    session, note = form.session, note_field(form)
    if old.id and remove:
        form.also(remove, lambda: rulings.remove(session.campaign, old, note.value))

    def rule() -> Draft:
        return (rulings.amend if old.id else rulings.add)(session.campaign, read(), note.value)

    form.commits(rule)
