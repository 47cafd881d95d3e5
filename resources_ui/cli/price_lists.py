from argparse import Namespace

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.exchange import tables
from gm_tool.exchange.columns import ROLES
from gm_tool.exchange.importing import STEP_HEADINGS, ImportPlan
from gm_tool.exchange.price_list import Ambiguous, Choices, layouts_of, read_items
from gm_tool.exchange.prices import DEFAULT_BANDS, DEFAULT_COINS, Pricing
from gm_tool.model.draft import Draft
from gm_tool.model.records import Place
from gm_tool.storage.campaign_file import editing
from gm_tool.storage.reading import load
from gm_tool.wealth.places import place_called
from gm_tool.words import listed
from resources_ui.cli.console import print_table


def import_(arguments: Namespace) -> None:
    if arguments.dry_run:
        _draft(load(arguments.file), arguments)
        print("This was a dry run: nothing has changed.")
        return
    with editing(arguments.file) as document:
        entry = document.commit(_draft(document, arguments))
    print(f"{entry.name}." if entry else "Nothing to change: the chart has all of it already.")


def _draft(document: Document, arguments: Namespace) -> Draft:
    columns = {
        role.strip().lower(): name
        for role, _, name in (each.partition("=") for each in arguments.column or ())
    }
    if not all(role in ROLES and name for role, name in columns.items()):
        raise Refusal(f"--column takes ROLE=COLUMN, where the role is {listed(ROLES, 'or')}.")
    pricing = Pricing.typed(arguments.bands or DEFAULT_BANDS, arguments.coins or DEFAULT_COINS)
    choices = Choices(arguments.by, columns, pricing, arguments.decimals)
    source = tables.from_file(arguments.list, arguments.encoding)
    layouts = layouts_of(source, choices)
    name = arguments.place
    place = (place_called(document.campaign, name) or Place(name=name.strip())) if name else None
    try:
        plan = ImportPlan(
            document.campaign, read_items(layouts, choices), replacing=arguments.replace, place=place
        )
    except Ambiguous as question:
        raise Refusal(f"{question} Say --by level or --by price.") from question

    if arguments.dry_run:
        print(f"Encoding: {source.encoding or 'not needed'}")
        print("Columns: " + "; ".join(dict.fromkeys(map(str, layouts))))
    if steps := plan.steps if arguments.dry_run else plan.having("skip", "unusable"):
        print_table([STEP_HEADINGS, *(step.cells for step in steps)])
    if arguments.dry_run:
        print(f"To be imported: {plan.summary}.")
    try:
        return plan.draft(skip_unusable=arguments.skip_unusable)
    except Refusal as refusal:
        if plan.has_items:
            raise Refusal(f"{refusal} Nothing was changed; --skip-unusable imports the rest.") from refusal
        raise
