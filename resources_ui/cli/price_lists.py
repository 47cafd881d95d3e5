from argparse import Namespace

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.exchange import tables
from gm_tool.exchange.choices import Choices
from gm_tool.exchange.coins import DEFAULT_BANDS, DEFAULT_COINS, Pricing
from gm_tool.exchange.columns import ROLES
from gm_tool.exchange.importing import STEP_HEADINGS, ImportPlan
from gm_tool.exchange.price_list import Reading
from gm_tool.model.draft import Draft
from gm_tool.model.records import Place
from gm_tool.storage.campaign_file import editing
from gm_tool.storage.reading import load
from gm_tool.wealth.places import place_called
from gm_tool.words import listed
from resources_ui.cli.collector import collector_paused
from resources_ui.cli.console import print_lines, print_table

_ANSWERS = {
    "column": "Say --column ROLE=COLUMN, or choose tables with --table.",
    "basis": "Say --by level or --by price.",
    "coins": "Say --coins 'NAME=WORTH, …' for them all.",
}


@collector_paused()
def import_(arguments: Namespace) -> None:
    if arguments.dry_run:
        _draft(load(arguments.file), arguments)
        print("This was a dry run: nothing has changed.")
        return
    with editing(arguments.file) as document:
        entry = document.commit(_draft(document, arguments))
    print(f"{entry.name}." if entry else "Nothing to change: the chart has all of it already.")


def _draft(document: Document, given: Namespace) -> Draft:
    pairs = (each.partition("=") for each in given.column or ())
    columns = {role.strip().lower(): name for role, _, name in pairs}
    if not all(role in ROLES and name for role, name in columns.items()):
        raise Refusal(f"--column takes ROLE=COLUMN, where the role is {listed(ROLES, 'or')}.")
    pricing = Pricing.typed(given.bands or DEFAULT_BANDS, given.coins or DEFAULT_COINS)
    source = tables.from_file(given.list, given.encoding)
    choices = Choices(given.by, columns, pricing, given.decimals, given.unit, given.table or ())
    reading = Reading(source, choices)
    found = [f"Table {at}: {each}" for at, each in enumerate(reading.layouts, start=1)]
    print_lines([f"Encoding: {source.encoding or 'not needed'}", *found, *reading.remarks.values()])
    name, items = given.place, reading.items(provisional=True)
    place = (place_called(document.campaign, name) or Place(name=name.strip())) if name else None
    plan = ImportPlan(document.campaign, items, replacing=given.replace, place=place)
    if reading.doubts:
        questions = [f"{question} {_ANSWERS[doubt]}" for doubt, question in reading.doubts.items()]
        if (unusable := plan.having("unusable")) and not given.skip_unusable:
            print_table([STEP_HEADINGS, *(step.cells for step in unusable)])
            questions.append("Also mend the unusable rows, or say --skip-unusable.")
        raise Refusal(" ".join(questions))
    if steps := plan.steps if given.dry_run else plan.having("skip", "unusable", "change", "remove"):
        print_table([STEP_HEADINGS, *(step.cells for step in steps)])
    if given.dry_run:
        print(f"To be imported: {plan.summary}.")
    try:
        return plan.draft(skip_unusable=given.skip_unusable)
    except Refusal as refusal:
        if plan.has_items:
            raise Refusal(f"{refusal} Nothing was changed; --skip-unusable imports the rest.") from refusal
        raise
