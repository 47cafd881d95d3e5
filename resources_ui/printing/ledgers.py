"""A booklet for each character: their sheet, and then their history."""

from collections.abc import Sequence

from PySide6.QtGui import QPageSize

from gm_tool.errors import Refusal
from gm_tool.views.handout import Handout, Sheet, Span
from resources_ui.printing.character_sheet import character_sheet
from resources_ui.printing.history import History, SetRows
from resources_ui.printing.layout import Flow
from resources_ui.printing.pages import Booklet, Printout, Steps
from resources_ui.printing.parts import LEGEND, footer_of, printout_of, room_for_notes


def ledgers(handout: Handout, characters: Sequence[Sheet], span: Span, paper: QPageSize) -> Printout:
    """The sheets are laid out at once, and the histories are the printout's `rest`."""
    if not characters:
        raise Refusal("Tick the characters whose ledgers you want.")
    by_id = {each.id: each for each in characters}
    out = printout_of(handout, f"{characters[0].name if len(by_id) == 1 else handout.title} ledger", paper)
    histories, known = {}, SetRows()
    for id, each in by_id.items():
        flow = Flow.opening(out, Booklet(footer_of(handout, each.name, LEGEND), each.name, each.player))
        character_sheet(flow, handout, each)
        histories[id] = History(flow, handout, known)
    out.rest = _histories(handout, histories, span)
    return out


def _histories(handout: Handout, histories: dict[int, History], span: Span) -> Steps:
    for instalment in handout.chronicle(histories, span):
        for character, days in instalment.days.items():
            histories[character].add(days, last=instalment.share == 1)
        if instalment.share < 1:
            yield instalment.share
    for history in histories.values():
        room_for_notes(history.flow)
