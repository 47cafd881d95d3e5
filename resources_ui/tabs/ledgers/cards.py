"""The cards above a character's history."""

from PySide6.QtWidgets import QWidget

from gm_tool.model.records import Character, System
from gm_tool.stats import Section, SectionKey, Stat
from gm_tool.views import sheet
from gm_tool.views.ledger_index import LedgerIndex
from gm_tool.wealth.levels import effective_level
from resources_ui.commands.table import additions
from resources_ui.session import Session
from resources_ui.tabs.editable import adding, editable
from resources_ui.widgets.card_row import CardRow, caption, quiet
from resources_ui.widgets.cards import GAP, Card
from resources_ui.widgets.layouts import Panel, Scrolled, column, row
from resources_ui.widgets.plots import Steps
from resources_ui.widgets.text import Label
from resources_ui.widgets.wings import wings

_WITH_WEALTH: list[list[SectionKey]] = [["purses"], ["fate", "stunts"], ["belongings"]]
_LINES_OF: dict[SectionKey, System] = {"fate": "wealth", "points": "points"}  # those of the character
_PLOTTED = 60  # changes of level
_PAST_CARDS: dict[SectionKey, int] = {
    "purses": 0, "fate": 1, "stunts": 1, "reservoirs": 2, "points": 3, "features": 3, "belongings": 4
}  # fmt: skip


class SheetCards(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self.cards = [Card() for _ in range(5)]
        self._panels = [Panel() for _ in self.cards]
        self._layout = row(*self._panels, on=self, gap=GAP)
        for panel, card, share in zip(self._panels, self.cards, (6, 5, 5, 4, 4), strict=True):
            column(Scrolled(card), on=panel, margin=6)
            self._layout.setStretchFactor(panel, share)
        self.plot = Steps("Resources over time")
        self._plot_panel = Panel()
        column(
            Label("Resources over time", "caption"), self.plot, on=self._plot_panel, grow=self.plot, margin=12
        )
        self._layout.addWidget(self._plot_panel, 4)

    def show_character(self, character: Character, index: LedgerIndex) -> None:
        campaign = self.session.campaign
        sections = {each.key: each for each in sheet.sections(campaign, character)}
        # With Wealth in play, dice and points are a tab away; without it, they are the sheet.
        cards = _WITH_WEALTH if campaign.uses("wealth") else [[key] for key in sections]
        self._show(
            [[each for key in keys for each in self._rows(character, sections[key])] for keys in cards]
        )
        self._plot_panel.setVisible(campaign.uses("wealth"))
        purse = campaign.personal_purse(character.id)
        steps = [*index.levels(purse.id, _PLOTTED), (campaign.today, effective_level(campaign, purse))]
        self.plot.show_steps(steps, campaign.label(steps[0][0]))

    def show_past(self, sections: list[Section]) -> None:
        """Every system's numbers, since no other tab looks back; and nothing to click."""
        cards: list[list[CardRow]] = [[] for _ in self.cards]
        for section in sections:
            if section.stats:
                cards[_PAST_CARDS[section.key]] += [caption(section.title), *map(CardRow, section.stats)]
        self._show([rows for rows in cards if rows])
        self._plot_panel.hide()

    def _show(self, cards: list[list[CardRow]]) -> None:
        for at, (panel, card) in enumerate(zip(self._panels, self.cards, strict=True)):
            panel.setVisible(at < len(cards))
            card.show_rows(cards[at] if at < len(cards) else [])

    def _rows(self, character: Character, section: Section) -> list[CardRow]:
        session = self.session
        rows = [editable(session, stat, line_of=_LINES_OF.get(section.key)) for stat in section.stats]
        title = "Fate and aspects" if section.key == "fate" else section.title
        if section.key == "stunts":
            more = additions(session, character, section.key)
            take = CardRow(Stat("Take a stunt…"), style="link", offers=lambda _: more)
            return [caption(section.title), *rows, take]
        return [adding(session, character, section.key, title), *(rows or [quiet("Nothing yet.")])]
