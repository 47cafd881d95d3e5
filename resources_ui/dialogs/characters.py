import re
from collections.abc import Callable

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Character, System
from gm_tool.play.belongings import leaves_goods
from gm_tool.words import capitalised
from resources_ui.dialogs.belongings import pass_on
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Label

CharacterEdit = Callable[[Character], Character]
_STATUSES = [("In play", (False, False)), ("Retired", (True, False)), ("Dead", (True, True))]


def edit_character(session: Session, character: Character) -> None:
    form = Form(session, f"Edit {character.name}", width=32)
    read = character_fields(form, character)
    status = form.add(Dropdown("Status", _STATUSES, (character.retired, character.dead)))
    status.setToolTip("Out of play, a character keeps their history")

    def offer_to_pass_on() -> None:
        if leaves_goods(character, session.campaign):
            pass_on(session, character)

    form.then(offer_to_pass_on)
    rule_on(
        form, character, lambda: replace(read(), retired=status.value[0], dead=status.value[1]), remove=""
    )


def character_fields(
    form: Form, old: Character, side_changed: Callable[[bool], None] = lambda _: None
) -> Callable[[], Character]:
    campaign = form.session.campaign
    name = form.add(TextField("Name", old.name))
    player = form.add(TextField("Player", old.player, "Optional"))
    sections = [fields(form, old) for system, fields in _SYSTEM_FIELDS.items() if campaign.uses(system)]
    notes = form.add(Notes("Notes", old.notes, "Printed on the ledger"))
    gm_notes = form.add(Notes("GM notes", old.gm_notes, "For your eyes only"))
    gms_own = form.add(Tick("One of the GM’s own characters", old.gms_own))
    gms_own.toggled.connect(side_changed)
    secret = secret_field(form, old.secret)

    def read() -> Character:
        new = replace(
            old,
            name=name.value,
            player=player.value,
            notes=notes.value,
            gm_notes=gm_notes.value,
            gms_own=gms_own.isChecked(),
            secret=secret.isChecked(),
        )
        for apply in sections:
            new = apply(new)
        return new

    return read


def _wealth(form: Form, old: Character) -> CharacterEdit:
    fate_points, refresh = Number("Fate points", old.fate_points), Number("Refresh", old.refresh)
    form.add_row("Fate points", row(fate_points, Label("with a refresh of"), refresh, STRETCH))
    return lambda new: replace(new, fate_points=fate_points.value(), refresh=refresh.value())


def _reservoirs(form: Form, old: Character) -> CharacterEdit:
    wisdom = form.add(Number("Wisdom", old.wisdom, 0, limits.LEVEL))
    listing = ", ".join(f"{name} {value}" for name, value in old.attributes.items())
    attributes = form.add(TextField("Other attributes", listing, "Such as: Strength 4, Charm 2"))
    return lambda new: replace(
        new,
        wisdom=wisdom.value(),
        attributes=old.attributes if attributes.value == listing else _attributes(attributes.value),
    )


_SYSTEM_FIELDS: dict[System, Callable[[Form, Character], CharacterEdit]] = {
    "wealth": _wealth,
    "reservoirs": _reservoirs,
}


def _attributes(text: str) -> dict[str, int]:
    attributes = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        match = re.fullmatch(r"(.*?[^\s\d:=-])[\s:=]*(\d{1,2})", part)
        if not match or match[1].casefold() == "wisdom":
            raise Refusal(
                f"“{part}” must be an attribute other than Wisdom and a number from 0 to {limits.LEVEL}."
            )
        attributes[capitalised(match[1])] = int(match[2])
    return attributes
