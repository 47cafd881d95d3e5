import os
import sys
from argparse import Namespace

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Place
from gm_tool.storage.reading import load
from gm_tool.views.handout import Handout, Sheet, Span
from gm_tool.views.price_sheet import price_sheet
from gm_tool.wealth.chart import chart_of
from gm_tool.wealth.places import Market, known_place
from gm_tool.words import counted
from resources_ui.cli.collector import collector_paused


@collector_paused()
def print_(arguments: Namespace) -> None:
    campaign, handout = _opened(arguments)
    characters = _characters(handout, arguments) or handout.active
    span = Span(
        since=campaign.calendar.typed(arguments.since) if arguments.since else None,
        session=handout.last_session() if arguments.history == "session" else None,
        nothing=arguments.history == "none",
    )
    # Elsewhere the native platform needs no screen, and is the only one that finds the fonts.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication, QPageSize

    from resources_ui.printing import chart, ledgers, month, output, party

    _application = QGuiApplication.instance() or QGuiApplication([])
    paper = QPageSize(output.PAPERS[arguments.paper or output.local_paper()])
    if arguments.what == "chart":
        printout = chart.cost_chart(price_sheet(campaign, _place(campaign, arguments)), paper)
    elif arguments.what == "month":
        printout = month.month_page(handout, campaign.today if span.since is None else span.since, paper)
    elif arguments.what == "party" or not characters:
        printout = party.party_sheet(handout, paper)
    else:
        printout = ledgers.ledgers(handout, characters, span, paper)
    output.write_pdf(printout, arguments.output)
    print(f"Wrote {arguments.output}: {counted(len(printout.pages), 'page')}")


@collector_paused()
def export(arguments: Namespace) -> None:
    from gm_tool.exchange import exporting

    campaign, handout = _opened(arguments)
    if arguments.what == "chart":
        place = _place(campaign, arguments)
        rows = exporting.chart_rows(
            Market(campaign, place).on_sale() if place else chart_of(campaign, with_hidden=True)
        )
    else:
        rows = exporting.ledger_rows(handout, _characters(handout, arguments) or handout.sheets)
    exporting.export(arguments.output, rows, arguments.what.title())
    print(f"Wrote {arguments.output}: {counted(len(rows) - 1, 'row')}")


def _opened(arguments: Namespace) -> tuple[Campaign, Handout]:
    document = load(arguments.file)
    return document.campaign, Handout(document.campaign, document.journal, for_gm=arguments.gm)


def _place(campaign: Campaign, arguments: Namespace) -> Place | None:
    return known_place(campaign, arguments.place) if arguments.place else None


def _characters(handout: Handout, arguments: Namespace) -> list[Sheet]:
    return [character for name in arguments.character or () for character in handout.called(name)]
