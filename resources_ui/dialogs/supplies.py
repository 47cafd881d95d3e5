"""Forms for a whole row of reservoirs, and for dice that move along one."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Daily, DaysWithout, Reservoir
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.daily import daily_of, row_of, uncounted
from gm_tool.reservoirs.using import title_of
from gm_tool.words import a_few, dice
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, Tick
from resources_ui.widgets.text import shortened


def daily_use(session: Session, name: str) -> None:
    row = row_of(session.campaign, name)
    old = daily_of(row)
    daily, form = old or Daily(), Form(session, f"Daily use of {name}")
    form.hint("As time passes, each character present uses their own, or else the party’s.")
    portions = form.add(Number("Portions", daily.portions, 1, limits.PORTIONS_A_DAY))
    every = form.add(Number("Every so many days", daily.every, 1, limits.SKIP_DAYS))
    for_all = form.add(Tick("The party’s is used once for all", daily.for_all))
    form.reveal(for_all, any(each.owner is None for each in row))
    paused = form.add(Tick("Paused", daily.paused))
    if old:
        form.also("Not daily", lambda: rows.use_daily(session.campaign, name, None))
    form.commits(
        lambda: rows.use_daily(
            session.campaign,
            name,
            Daily(
                portions=portions.value(),
                every=every.value(),
                for_all=for_all.isChecked(),
                paused=paused.isChecked(),
            ),
        )
    )


def refill_everyone(session: Session, name: str) -> None:
    held = rows.at_hand(session.campaign, name)
    form = Form(session, f"Refill everyone’s {name}", "Refill")
    form.hint("For those who are present. Whoever has more keeps it.")
    count = form.add(Number("Up to", max(1, *(each.dice for each in held)), 1))
    lacking = uncounted(session.campaign, name)
    names = shortened(a_few(each.name for each in lacking))
    also = form.add(Tick(f"Also for {names}, who had none")) if lacking else None
    form.commits(
        lambda: rows.refill_everyone(
            session.campaign, name, count.value(), lacking if also and also.isChecked() else ()
        )
    )


def hand_over(session: Session, source: Reservoir, to: int | None = 0) -> None:
    """`to` is a character, or None for the party."""
    campaign = session.campaign
    owners: list[tuple[str, int | None]] = [(each.name, each.id) for each in campaign.active]
    takers = [
        each for each in owners + [("The party", None)] * (not source.general) if each[1] != source.owner
    ]
    if not takers:
        raise Refusal("There is nobody to hand dice to. Add a character first.")
    form = Form(session, f"Hand over {title_of(campaign, source)}", "Hand over")
    taker = form.add(Dropdown("To", takers, to))
    count = form.add(Number("Dice", 1, 1))
    form.hint(f"It holds {dice(source.dice)}. Nothing is rolled.")
    form.commits(lambda: rows.hand_over(session.campaign, source, taker.value, count.value()))


def edit_days_without(session: Session, without: DaysWithout) -> None:
    form = Form(session, f"Days without {session.campaign.get(Reservoir, without.reservoir).name}")
    days = form.add(Number("Days", min(without.days, limits.YEAR), 1, limits.YEAR))
    rule_on(form, without, lambda: replace(without, days=days.value()), remove="Clear")
