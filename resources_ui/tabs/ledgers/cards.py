"""The cards above a character's history."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tool.model.records import Aspect, Belonging, Character, Stunt
from gm_tool.stats import Section, SectionKey, Stat
from gm_tool.views import sheet
from gm_tool.views.ledger_index import LedgerIndex
from gm_tool.wealth.levels import effective_level
from resources_ui.dialogs import stunts, wealth
from resources_ui.dialogs.belongings import edit_belonging
from resources_ui.dialogs.features import edit_points
from resources_ui.session import Session
from resources_ui.tabs.editable import editable
from resources_ui.widgets.card_row import Act, CardRow, caption, quiet
from resources_ui.widgets.cards import GAP, Card
from resources_ui.widgets.layouts import Panel, Scrolled, column, row
from resources_ui.widgets.plots import Steps
from resources_ui.widgets.text import Label, Offers, Press
from resources_ui.widgets.wings import wings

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
        sections = sheet.sections(campaign, character)
        rows = {each.key: [editable(self.session, stat) for stat in each.stats] for each in sections}
        new_item = Belonging(name="", owner=character.id)
        items = [_adding("Belongings", "belonging", partial(edit_belonging, self.session, new_item))]
        items += rows["belongings"] or [quiet("Nothing yet.")]
        # With Wealth in play, dice and points are a tab away; without it, they are the sheet.
        cards = (
            self._wealth(character, rows) if campaign.uses("wealth") else self._others(character, sections)
        )
        self._show([*cards, items])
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

    def _wealth(self, character: Character, rows: dict[SectionKey, list[CardRow]]) -> list[list[CardRow]]:
        session, id = self.session, character.id
        level = session.campaign.personal_purse(id).level + 1
        more_stunts: Offers = [
            (f"Increased Resources, to level {level}…", partial(stunts.raise_resources, session, character)),
            ("Financial Reserves…", partial(stunts.take_reserves, session, character)),
            ("Bargain Hunter…", partial(stunts.edit_bargain, session, Stunt(owner=id, kind="bargain"))),
        ]
        new_aspect = partial(wealth.edit_aspect, session, Aspect(name="", owner=id, invokes=1))
        return [
            [_adding("Purses", "purse", partial(wealth.add_purse, session, [character])), *rows["purses"]],
            [
                _adding("Fate and aspects", "aspect", new_aspect),
                *rows["fate"],
                caption("Stunts"),
                *rows["stunts"],
                CardRow(Stat("Take a stunt…"), style="link", commands=lambda _: more_stunts),
            ],
        ]

    def _others(self, character: Character, sections: list[Section]) -> list[list[CardRow]]:
        edit: Offers = [("Edit…", partial(edit_points, self.session, character))]

        def row_of(section: Section, stat: Stat) -> CardRow:
            return (
                CardRow(stat, commands=lambda _: edit)
                if section.key == "points"
                else editable(self.session, stat)
            )

        return [
            [caption(each.title), *([row_of(each, stat) for stat in each.stats] or [quiet("None yet.")])]
            for each in sections
            if each.key != "belongings"
        ]


def _adding(title: str, thing: str, add: Press) -> CardRow:
    return caption(title, Act("Add…", add, f"Add {thing}", role="link"))
