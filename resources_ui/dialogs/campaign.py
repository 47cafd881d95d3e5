"""A new campaign, and the settings of one under way."""

from collections.abc import Callable
from functools import partial

from gm_tool import limits
from gm_tool.calendar import PRESETS
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import HIGHEST_PERSONAL_LEVEL, Settings, System
from gm_tool.play import setup
from gm_tool.systems import RULE_SYSTEMS
from resources_ui.dialogs.calendar import edit_calendar
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.text import Button, Label

SettingsEdit = Callable[[Settings], Settings]


def _basics(form: Form, settings: Settings) -> Callable[[], Settings]:
    name = form.add(TextField("Name", settings.name))
    systems = {
        each.key: Tick(f"{each.title}: {each.blurb}", each.key in settings.systems) for each in RULE_SYSTEMS
    }
    form.add_row("Rule systems", column(*systems.values(), margin=4))
    level = form.add(Number("Starting level", settings.starting_level, 0, HIGHEST_PERSONAL_LEVEL))
    level.setToolTip("The Resources level of each new character")
    form.reveal(level, systems["wealth"].isChecked())
    systems["wealth"].toggled.connect(lambda ticked: form.reveal(level, ticked))

    def read() -> Settings:
        chosen = tuple(system for system, tick in systems.items() if tick.isChecked())
        if not chosen:
            raise Refusal("Tick at least one rule system.")
        return replace(settings, name=name.value, systems=chosen, starting_level=level.value())

    return read


def new_campaign(session: Session, start: Callable[[Settings], None]) -> None:
    form = Form(session, "New campaign", "Start", 33)
    basics = _basics(form, Settings(name="My campaign"))
    calendar = form.add(Dropdown("Calendar", PRESETS.items()))
    form.hint("All of this can be changed later. The campaign saves itself in your documents folder.")
    form.run(lambda: start(replace(basics(), calendar=calendar.value)))


def edit_settings(session: Session) -> None:
    campaign, old = session.campaign, session.campaign.settings
    form = Form(session, "Campaign settings", width=38)
    basics = _basics(form, old)
    form.add_row("Calendar", row(Button("Edit calendar and date…", partial(edit_calendar, session)), STRETCH))
    rules = [_real_dice(form)] if campaign.uses("wealth") or campaign.uses("reservoirs") else []
    rules += [house_rules(form) for system, house_rules in _HOUSE_RULES.items() if campaign.uses(system)]

    def rule() -> Draft:
        # The calendar has its own dialog, which may have changed it meanwhile.
        new = replace(basics(), calendar=session.campaign.calendar)
        for apply in rules:
            new = apply(new)
        return setup.change_settings(session.campaign, new)

    form.commits(rule)


def _real_dice(form: Form) -> SettingsEdit:
    real = form.add(
        Tick("We roll real dice: ask for results by default", form.session.campaign.settings.real_dice)
    )
    return lambda new: replace(new, real_dice=real.isChecked())


def _wealth(form: Form) -> SettingsEdit:
    old = form.session.campaign.settings
    form.hint("Wealth house rules", "caption")
    gentle = form.add(Tick("Upkeep costs a purse at most one level a month", old.gentle_upkeep))
    return lambda new: replace(new, gentle_upkeep=gentle.isChecked())


def _reservoirs(form: Form) -> SettingsEdit:
    old = form.session.campaign.settings
    form.hint("Reservoirs house rules", "caption")
    form.hint(
        "The rule text does not define the die or the Wisdom re-roll, so these are assumptions.", "small"
    )
    sides = Number("Sides of the die", old.die_sides, 2, limits.DIE_SIDES)
    lowest = Number("Lowest face that is kept", old.success_on, 2, limits.DIE_SIDES)
    form.add_row("Resource die", row(sides, Label("sides, kept on"), lowest, Label("or more"), STRETCH))
    wisdom = form.add(Tick("Spending re-rolls up to Wisdom of the failed dice", old.wisdom_rerolls))
    portions = form.add(Tick("Using a portion re-rolls with Wisdom too", old.portion_rerolls))
    return lambda new: replace(
        new,
        die_sides=sides.value(),
        success_on=lowest.value(),
        wisdom_rerolls=wisdom.isChecked(),
        portion_rerolls=portions.isChecked(),
    )


def _points(form: Form) -> SettingsEdit:
    old = form.session.campaign.settings
    form.hint("Points house rules", "caption")
    full = form.add(Tick("Stories start with the four resources full", old.stories_start_full))
    return lambda new: replace(new, stories_start_full=full.isChecked())


_HOUSE_RULES: dict[System, Callable[[Form], SettingsEdit]] = {
    "wealth": _wealth,
    "reservoirs": _reservoirs,
    "points": _points,
}
