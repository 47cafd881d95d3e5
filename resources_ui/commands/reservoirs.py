from gm_tool.model.records import Belonging, Daily, DaysWithout, Reservoir
from gm_tool.reservoirs import rows, using
from gm_tool.reservoirs.daily import SupplyRow
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet("reservoirs")
_BUTTON = Spot("reservoirs")


def all_use_one(session: Session, supply: SupplyRow, typing: bool | None = None) -> None:
    dialogs.task_form.throw(session, using.everyone_uses(session.campaign, supply.name), typing)


def use_daily(session: Session, supply: SupplyRow) -> None:
    """One click for a portion a day. The form is for other terms."""
    if supply.daily:
        dialogs.supplies.daily_use(session, supply.name)
    else:
        session.act(rows.use_daily, supply.name, Daily())


def share_out(session: Session, supply: SupplyRow) -> None:
    session.act(rows.share_out, supply.name)


def refill_everyone(session: Session, supply: SupplyRow) -> None:
    dialogs.supplies.refill_everyone(session, supply.name)


def _is_paused(supply: SupplyRow) -> bool:
    return bool(supply.daily and supply.daily.paused)


COMMANDS.add(
    "Create a reservoir…",
    lambda s: dialogs.reservoirs.create_reservoir(s),
    Menu.RULES,
    button=Spot("reservoirs", "Create reservoir…", "primary"),
)
COMMANDS.add("Treasure chest…", lambda s: dialogs.reservoirs.treasure_chest(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Notable enemy…", lambda s: dialogs.reservoirs.notable_enemy(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Payment…", lambda s: dialogs.payment.payment(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Find an item…", lambda s: dialogs.reservoirs.find_item(s), Menu.RULES, button=_BUTTON)

COMMANDS.on(Reservoir, "Use portions…", lambda s, held: dialogs.reservoirs.use_portions(s, held))
COMMANDS.on(Reservoir, "Refill…", lambda s, held: dialogs.reservoirs.refill(s, held))
COMMANDS.on(
    Reservoir,
    "Hand over…",
    lambda s, held: dialogs.supplies.hand_over(s, held),
    when=lambda _, held: held.dice,
)
COMMANDS.on(Reservoir, "Spend at a Risk…", lambda s, held: dialogs.reservoirs.spend(s, held))
COMMANDS.on(Reservoir, "Edit…", lambda s, held: dialogs.edit_reservoir.edit_reservoir(s, held))
COMMANDS.on(Belonging, "It runs short…", lambda s, item: dialogs.reservoirs.run_short(s, item))
COMMANDS.on(DaysWithout, "Edit…", lambda s, without: dialogs.supplies.edit_days_without(s, without))

COMMANDS.on(SupplyRow, lambda _, supply: "Daily use…" if supply.daily else "Use daily", use_daily)
COMMANDS.on(
    SupplyRow,
    lambda _, supply: "Resume its daily use" if _is_paused(supply) else "Pause its daily use",
    lambda s, supply: s.act(rows.pause, supply.name, not _is_paused(supply)),
    when=lambda _, supply: supply.daily,
)
COMMANDS.on(SupplyRow, "Share out evenly", share_out)
COMMANDS.on(SupplyRow, "Refill everyone…", refill_everyone)
COMMANDS.on(SupplyRow, "All lose a die", lambda s, supply: s.act(rows.all_lose_a_die, supply.name))
COMMANDS.on(SupplyRow, "Stop counting", lambda s, supply: s.act(rows.stop_counting, supply.name))
