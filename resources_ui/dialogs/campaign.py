"""A new campaign, and the settings of one under way."""

from collections.abc import Callable
from pathlib import Path

from gm_tool import limits
from gm_tool.calendar import PRESETS
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import HIGHEST_PERSONAL_LEVEL, Settings, System
from gm_tool.play import setup
from gm_tool.systems import RULE_SYSTEMS
from resources_ui import dialogs
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.other_campaign import OtherCampaign, recent_campaigns
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.text import Button, Label, shortened

SettingsEdit = Callable[[Settings], Settings]
_AFRESH = "All of this can be changed later. The campaign saves itself in your documents folder."
_FROM_ANOTHER = (
    "It takes the settings, the date, all that you have prepared, and the ticked characters with what they "
    "own and share. The history stays behind, and the old campaign is left as it is."
)


class _Basics:
    """The rule systems and the starting level."""

    def __init__(self, form: Form, settings: Settings) -> None:
        self._systems = {each.key: Tick(f"{each.title}: {each.blurb}") for each in RULE_SYSTEMS}
        form.add_row("Rule systems", column(*self._systems.values(), margin=4))
        self._level = form.add(Number("Starting level", settings.starting_level, 0, HIGHEST_PERSONAL_LEVEL))
        self._level.setToolTip("The Resources level of each new character")
        form.reveal(self._level, False)
        self._systems["wealth"].toggled.connect(lambda ticked: form.reveal(self._level, ticked))
        self.show(settings)

    def show(self, settings: Settings) -> None:
        self._settings = settings
        self._level.setValue(settings.starting_level)
        for system, tick in self._systems.items():
            tick.setChecked(system in settings.systems)

    def read(self, name: str) -> Settings:
        chosen = tuple(system for system, tick in self._systems.items() if tick.isChecked())
        if not chosen:
            raise Refusal("Tick at least one rule system.")
        return replace(self._settings, name=name, systems=chosen, starting_level=self._level.value())


def new_campaign(session: Session, start: Callable[[Campaign], None], from_latest: bool = False) -> None:
    form, afresh = Form(session, "New campaign", "Start", 35), Settings(name="My campaign")
    name = form.add(TextField("Name", afresh.name))

    def follow(source: Campaign | None) -> None:
        basics.show(source.settings if source else afresh)
        form.reveal(calendar, source is None)
        advice.setText(_FROM_ANOTHER if source else _AFRESH)
        if not name.isModified():
            name.setText(f"{shortened(source.settings.name, 200)}, continued" if source else afresh.name)

    options: list[tuple[str, Path | None]] = [("Scratch", None), *recent_campaigns(session)]
    old = OtherCampaign(form, "Start from", options, follow, tick_party=True)
    basics = _Basics(form, afresh)
    calendar = form.add(Dropdown("Calendar", PRESETS.items()))
    advice = form.hint(_AFRESH)
    if from_latest and len(options) > 1:
        old.file.setCurrentIndex(1)

    def campaign() -> Campaign:
        if old.source is None:
            return setup.new_campaign(replace(basics.read(name.value), calendar=calendar.value))
        from gm_tool.play.newcomers import campaign_from

        return campaign_from(old.source, basics.read(name.value), [each.id for each in old.people.value])

    form.run(lambda: start(campaign()))


def edit_settings(session: Session) -> None:
    campaign, old = session.campaign, session.campaign.settings
    form = Form(session, "Campaign settings", width=38)
    name = form.add(TextField("Name", old.name))
    basics = _Basics(form, old)
    calendar = Button("Edit calendar and date…", lambda: dialogs.calendar.edit_calendar(session))
    form.add_row("Calendar", row(calendar, STRETCH))
    rules = [_real_dice(form)] if campaign.uses("wealth") or campaign.uses("reservoirs") else []
    rules += [house_rules(form) for system, house_rules in _HOUSE_RULES.items() if campaign.uses(system)]

    def rule() -> Draft:
        # The calendar has its own dialog, which may have changed it meanwhile.
        new = replace(basics.read(name.value), calendar=session.campaign.calendar)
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
