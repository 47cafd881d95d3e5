"""The cost chart."""

from gm_tool.model.records import Cost, Place
from gm_tool.wealth import chart, places
from gm_tool.words import in_place
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session
from resources_ui.widgets.text import shortened

COMMANDS = CommandSet("wealth")


def _add_an_item(session: Session) -> None:
    place = session.market.place
    dialogs.costs.edit_cost(session, Cost(name="", level=2, market=place.id if place else None))


def _add_the_pack(session: Session) -> None:
    from gm_tool.wealth.pack import add_pack

    session.act(add_pack)


def _place(session: Session) -> Place:
    """The one whose prices are on show, or else where the party is."""
    return session.market.place or places.unfounded(session.campaign) or Place(name="")


COMMANDS.add("Add an item…", _add_an_item, button=Spot("chart"))
COMMANDS.add(
    "Import a price list…",
    lambda s: dialogs.price_list.pick_price_list(s),
    Menu.EXCHANGE,
    button=Spot("chart"),
)
COMMANDS.add(
    "Export the cost chart…", lambda s: dialogs.exports.export_chart(s), Menu.EXCHANGE, needs_campaign=False
)
PASTE = COMMANDS.add("Paste a price list…", lambda s: dialogs.price_list.paste_price_list(s), Menu.CLIPBOARD)
COMMANDS.add("Add the cost pack", _add_the_pack, button=Spot("chart"))
COMMANDS.add(
    "Add a place with its own prices…",
    lambda s: dialogs.places.edit_place(s, places.unfounded(s.campaign) or Place(name="")),
    Menu.TIME,
    button=Spot("chart"),
)
EDIT_PLACE = COMMANDS.add(
    "Edit this place…",
    lambda s: dialogs.places.edit_place(s, _place(s)),
    button=Spot("chart"),
    when=lambda s: s.market.place,
)
COMMANDS.add("Reset to the standard chart", lambda s: s.act(chart.reset_chart), button=Spot("chart"))

COMMANDS.on(
    Cost,
    lambda _, cost: (
        f"Edit {shortened(cost.name)}…" if cost.id else f"Add {shortened(cost.name)} to the chart…"
    ),
    lambda s, cost: dialogs.costs.edit_cost(s, cost),
)
COMMANDS.on(
    Cost,
    lambda s, cost: f"Price {shortened(cost.name)} {in_place(shortened(_place(s).name, 24))}…",
    lambda s, cost: dialogs.places.edit_local_price(s, _place(s), cost),
    lambda s, cost: cost.id and cost.market is None and _place(s).name,
)
COMMANDS.on(
    Cost,
    lambda _, cost: f"{'Show' if cost.hidden else 'Hide'} {shortened(cost.name)}",
    lambda s, cost: s.act(chart.hide_cost, cost, not cost.hidden),
    lambda _, cost: cost.id,
)
