"""Carries out in the window what the quick bar has read."""

from collections.abc import Callable
from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.command import Action, Command, Said, Step
from gm_tool.model.draft import Draft
from gm_tool.model.records import Loot
from gm_tool.model.slots import Named
from gm_tool.play.goods_commands import HandOut, Sell
from gm_tool.play.passing import PassTime
from gm_tool.play.scene_commands import ShowLedger
from gm_tool.quick.reader import Reader
from gm_tool.reservoirs.rolling import RollDice
from gm_tool.wealth.fate import RollFate
from gm_tool.wealth.shopping_steps import Quote, Shop, ShopTogether
from resources_ui import dialogs
from resources_ui.session import Session
from resources_ui.shell.menus import Available
from resources_ui.widgets.text import Press


@dataclass(frozen=True)
class _RunMenuItem(Step):
    menu: str
    press: Press

    def preview(self) -> str:
        return f"{self.menu} menu"


def reader_with(available: Callable[[], list[Available]]) -> Reader:
    """Of every phrase, and of the names of the menus' commands."""
    items = Named(
        "menu command",
        lambda _: [
            (name, _RunMenuItem(menu, press))
            for full, menu, press in available()
            for name in dict.fromkeys([full, full.replace("game session", "session")])
        ],
        alters_meaning=False,
    )

    def run(said: Said) -> Step:
        return said[items]

    phrase = f"[open|show|go to|start|begin] [the|a] {items}"
    return Reader([Command("Run a menu command", (), run, fallbacks=[phrase], needs_campaign=False)])


def carry_out(session: Session, action: Action, shop: Callable[[Shop], None]) -> None:
    match action:
        case Draft():
            if session.rolling and (hold := session.open_rolls.hold_on_any(action)):
                raise Refusal(hold)
            session.offer(action)
        case RollDice():
            dialogs.task_form.throw(session, action.task)
        case PassTime():
            dialogs.time_and_place.pass_time(session, action.days, provided=action.provided, note=action.note)
        case RollFate() if action.challenge.character or session.campaign.settings.real_dice:
            dialogs.fate_roll.roll_fate(session, action.challenge, action.note, at_once=True)
        case Sell():
            dialogs.sale.sell(session, action.sale, action.note)
        case HandOut(loot=None):
            dialogs.loot.edit_loot(session)
        case HandOut(loot=Loot() as loot):
            dialogs.loot.hand_out(session, loot)
        case Shop():
            shop(action)
        case ShopTogether():
            dialogs.basket.buy_together(session, action.picks, action.note)
        case Quote():
            # Lines of the standard chart have no ids until a campaign takes them.
            shop(action.shop if session.opened else Shop(replace(action.shop.cost, id=0)))
        case ShowLedger():
            session.show_ledger(action.character)
        case _RunMenuItem():
            action.press()
        case Step():
            session.offer(action.finish(session.rng))
        case _:
            session.said.emit(action.text, "")
