"""One dialog for each action in the rules' table that rolls dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.records import Belonging, Character, Reservoir
from gm_tool.model.typed_items import as_meant, typed_items
from gm_tool.reservoirs import stocking, using
from gm_tool.reservoirs.stocking import Share
from gm_tool.reservoirs.task import Task
from gm_tool.words import dice
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field, secret_field
from resources_ui.dialogs.task_form import TaskForm, throw
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick
from resources_ui.widgets.layouts import holder
from resources_ui.widgets.text import shortened


def _who(form: Form, name: str, reservoir: Reservoir | None = None) -> Dropdown[Character]:
    campaign = form.session.campaign
    cast = using.may_roll(campaign, reservoir) if reservoir else campaign.active
    if not cast:
        form.deleteLater()
        raise Refusal("Add a character first.")
    field = form.add(Dropdown(name, [(each.name, each) for each in cast], form.session.character))
    form.reveal(field, reservoir is None or reservoir.owner is None)
    return field


def spend(session: Session, reservoir: Reservoir) -> None:
    form = TaskForm(session, f"Spend {using.title_of(session.campaign, reservoir)}")
    risk = form.add(Number("Risk", 1, 1, limits.DICE_IN_A_ROLL))
    who = _who(form, "Who rolls", reservoir)
    on = form.add(TextField("On what", hint="Optional"))
    keep = form.add(Tick("Keep it as a belonging"))
    keep.setEnabled(False)
    on.textChanged.connect(lambda: keep.setEnabled(bool(on.value)))
    form.start(
        lambda: using.spend(
            session.campaign,
            reservoir,
            who.value,
            risk.value(),
            on.value,
            keep=keep.isChecked() and keep.isEnabled(),
        )
    )


def use_one(session: Session, reservoir: Reservoir, typing: bool | None = None) -> None:
    """A portion takes one click. General Resource has none, so it asks for a Risk."""
    user = using.roller_of(session.campaign, reservoir, session.character)
    if user is None:
        raise Refusal("Add a player’s character first.")
    if reservoir.general:
        spend(session, reservoir)
    else:
        throw(session, using.consume(session.campaign, reservoir, user), typing)


def use_portions(session: Session, reservoir: Reservoir) -> None:
    form = TaskForm(session, f"Use {using.title_of(session.campaign, reservoir)}")
    portions = form.add(Number("Portions", 1, 1, 99))
    who = _who(form, "Who uses it", reservoir)
    form.start(lambda: using.consume(session.campaign, reservoir, who.value, portions.value()))


def refill(session: Session, reservoir: Reservoir) -> None:
    form = Form(session, f"Refill {using.title_of(session.campaign, reservoir)}", "Refill")
    form.hint(f"It holds {dice(reservoir.dice)}. Nothing is rolled, and nobody pays.")
    gained = form.add(Number("Dice gained", 1, 1))
    note = note_field(form)
    form.commits(lambda: stocking.refill(session.campaign, reservoir, gained.value(), note.value))


def find_item(session: Session) -> None:
    form = TaskForm(session, "Find an item")
    form.hint("It was in the pack all along, at some risk to General Resource.")
    name = form.add(TextField("Item", hint="Such as: Rope, or 3 torches"))
    who = _who(form, "Who")
    risk = form.add(Number("Risk", 1, 1, limits.DICE_IN_A_ROLL))
    form.start(
        lambda: using.find_item(
            session.campaign,
            as_meant(session.campaign, Belonging(name=name.value, owner=who.value.id)),
            risk.value(),
        )
    )


def _loot_field(form: Form, taker: Dropdown[Character]) -> Callable[[], list[Belonging]]:
    items = form.add(TextField("Items", hint="Optional, such as: 3 torches, rope"))
    return lambda: typed_items(form.session.campaign, taker.value.id, items.value)


def treasure_chest(session: Session) -> None:
    campaign = session.campaign
    form = TaskForm(session, "Treasure chest")
    size = form.add(Number("Dice", 5, 1, limits.DICE_IN_A_ROLL))
    finders = form.add(People("Each gains all", campaign.party, [each.id for each in campaign.present]))
    items = _loot_field(form, _who(form, "Items go to"))
    form.start(lambda: stocking.treasure_chest(session.campaign, size.value(), finders.value, items()))


def notable_enemy(session: Session) -> None:
    form = TaskForm(session, "Loot a notable enemy")
    size = form.add(Number("Dice", 3, 1, limits.DICE_IN_A_ROLL))
    looter = _who(form, "Looter")
    enemy = form.add(TextField("Enemy", hint="Optional"))
    items = _loot_field(form, looter)
    form.start(
        lambda: stocking.notable_enemy(session.campaign, size.value(), looter.value, items(), enemy.value)
    )


def create_reservoir(session: Session) -> None:
    form = CreateForm(session, None)
    form.start(form.plan)


def run_short(session: Session, item: Belonging) -> None:
    form = CreateForm(session, item)
    form.start(form.plan)


class CreateForm(TaskForm):
    def __init__(self, session: Session, item: Belonging | None) -> None:
        super().__init__(session, f"{item.name} runs short" if item else "Create a reservoir")
        campaign, self._item = session.campaign, item
        self.name = self.add(
            TextField("Name", item.name if item else "", "What is getting scarce, such as Water")
        )
        ways: list[tuple[str, str]] = [(f"Roll {name}", name) for name in stocking.attribute_names(campaign)]
        self.attribute = self.add(Dropdown("Dice", [*ways, ("Set them outright", "")]))
        owners: list[Character | None] = [*campaign.active, None]
        if item:
            owners = [None if item.owner is None else campaign.owner_of(item)]
        self.shares: list[tuple[Character | None, Tick, Number]] = []
        grid, across = QGridLayout(), 1 + len(owners) // 7
        grid.setContentsMargins(0, 0, 0, 0)
        for line, owner in enumerate(owners):
            name = owner.name if owner else "The party, shared"
            tick = Tick(shortened(name, 18), bool(item) or owner in campaign.present)
            tick.setEnabled(item is None)
            size = Number(f"Dice for {name}", 3)
            grid.addWidget(tick, line // across, line % across * 2)
            grid.addWidget(size, line // across, line % across * 2 + 1)
            self.shares.append((owner, tick, size))
        self.add_row("For", holder(grid))
        self.secret = secret_field(self, bool(item and item.secret))
        self.secret.setEnabled(not self.secret.isChecked())  # secrecy follows the item, whatever is ticked
        self.attribute.currentIndexChanged.connect(self._use_attribute)
        self._use_attribute()

    def plan(self) -> Task:
        shares = [
            Share(owner.id if owner else None, size.value())
            for owner, tick, size in self.shares
            if tick.isChecked()
        ]
        return stocking.create(
            self.session.campaign,
            self.name.value,
            shares,
            outright=not self.attribute.value,
            secret=self.secret.isChecked(),
            replacing=self._item,
        )

    def _use_attribute(self) -> None:
        for owner, _, size in self.shares:
            new = Reservoir(name="", owner=owner.id if owner else None, dice=0)
            roller = using.roller_of(self.session.campaign, new, self.session.character)
            if roller and self.attribute.value:
                size.setValue(stocking.attribute(roller, self.attribute.value))
