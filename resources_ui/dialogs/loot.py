"""Loot is written down in one form and handed out in another."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.loot import has_chest, has_purse
from gm_tool.model.records import Loot
from gm_tool.model.typed_items import as_typed, typed_goods
from gm_tool.play import loot as rules
from gm_tool.play.belongings import takers
from gm_tool.wealth.upkeep import sharing_advice
from gm_tool.words import several
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.takers import Takers
from resources_ui.dialogs.task_form import TaskForm
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes, Number, TextField
from resources_ui.widgets.layouts import holder, row
from resources_ui.widgets.text import Button, Label

_UNNAMED = "Loot"


def edit_loot(session: Session, loot: Loot | None = None) -> None:
    form = LootForm(session, loot or Loot(name="", level=3))
    if loot and loot.id:
        form.also("Remove", lambda: rules.throw_out(session.campaign, loot))
        form.commits(lambda: rules.prepare(session.campaign, form.read()))
        return
    form.also("Keep for later", lambda: rules.prepare(session.campaign, form.read()))
    form.run(form.check)


class LootForm(Form):
    def __init__(self, session: Session, loot: Loot) -> None:
        super().__init__(
            session, f"Edit {loot.name}" if loot.id else "Loot", "Save" if loot.id else "Hand out…", 34
        )
        self._old, wealth = loot, session.campaign.uses("wealth")
        self._listing = ", ".join(as_typed(each, with_level=wealth) for each in loot.items)
        such_as = "Such as: 3 torches, rope, silver crown" + " (level 4)" * wealth
        self.items = self.add(TextField("Items", self._listing, such_as))
        self.hoard = TextField("Temporary purse", loot.hoard, "Its name, if there is one")
        self.level = Number("Purse level", loot.level, 0, limits.LEVEL)
        hoard = holder(row(self.hoard, Label("at level"), self.level))
        self.add_row("Temporary purse", hoard)
        self.dice = self.add(Number("Chest dice", loot.dice, 0, limits.DICE_IN_A_ROLL))
        self.name = self.add(TextField("Name", loot.name, "To find it by; the players never see it"))
        self.gm_notes = self.add(Notes("GM notes", loot.gm_notes, "For your eyes only"))
        self.reveal(hoard, wealth)
        self.reveal(self.dice, session.campaign.uses("reservoirs"))

    def read(self) -> Loot:
        # Levels are not on show without Wealth, and must not be lost for that.
        untouched = self.items.value == self._listing
        return replace(
            self._old,
            name=self.name.value or self.hoard.value or _UNNAMED,
            items=self._old.items if untouched else typed_goods(self.items.value),
            hoard=self.hoard.value,
            level=self.level.value(),
            dice=self.dice.value(),
            gm_notes=self.gm_notes.value,
        )

    def check(self) -> None:
        loot = rules.vetted(self.session.campaign, self.read())
        self.then(lambda: hand_out(self.session, loot))


def hand_out(session: Session, loot: Loot) -> None:
    campaign = session.campaign
    form = HandOutForm(session, f"Hand out {loot.name}")
    if loot.gm_notes:
        form.hint(loot.gm_notes)
    goods = [several(each.name, each.quantity) for each in loot.items]
    given = Takers(form, goods, [None, *takers(campaign, None)])
    finders = form.add(People("Found by", campaign.party, [each.id for each in campaign.present]))
    shared = [f"They share {loot.hoard}, at level {loot.level}."] * has_purse(campaign, loot)
    shared += ["Each gains all of the chest’s successes."] * has_chest(campaign, loot)
    form.reveal(finders, bool(shared))
    if shared:
        form.hint(" ".join(shared))
    if has_purse(campaign, loot) and (advice := sharing_advice(campaign, len(campaign.present))):
        form.hint(advice, "small")
    if not loot.id:

        def back() -> None:
            form.then(lambda: edit_loot(session, loot))
            form.accept()

        form.buttons.insertWidget(0, Button("Back", back))
    form.start(lambda: rules.hand_out(session.campaign, loot, given.value, finders.value))


class HandOutForm(TaskForm):
    def refresh(self) -> None:
        super().refresh()
        self.ok.relabel("Roll and hand out" if self.ok.accessibleName() == "Roll" else "Hand out")
