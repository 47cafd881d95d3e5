"""The cards above a character's history."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tool.model.records import Aspect, Belonging, Character, Stunt
from gm_tool.stats import Stat
from gm_tool.views import sheet
from gm_tool.views.ledger import Ledger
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

_PLOTTED = 60  # changes of level


class SheetCards(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cards = [Card() for _ in range(4)]
        self._panels = [Panel() for _ in self.cards]
        self._layout = row(*self._panels, on=self, gap=GAP)
        for panel, card, share in zip(self._panels, self.cards, (6, 5, 5, 4), strict=True):
            column(Scrolled(card), on=panel, margin=6)
            self._layout.setStretchFactor(panel, share)
        self.plot = Steps("Resources over time")
        self._plot_panel = Panel()
        column(
            Label("Resources over time", "caption"), self.plot, on=self._plot_panel, grow=self.plot, margin=12
        )
        self._layout.addWidget(self._plot_panel, 4)

    def show_character(self, character: Character, ledger: Ledger) -> None:
        campaign = self.session.campaign
        rows = {
            section.title: [editable(self.session, stat) for stat in section.stats]
            for section in sheet.sections(campaign, character)
        }
        new_item = Belonging(name="", owner=character.id)
        items = [_adding("Belongings", "belonging", partial(edit_belonging, self.session, new_item))]
        items += rows["Belongings"] or [quiet("Nothing yet.")]
        # With Wealth in play, dice and points are a tab away; without it, they are the sheet.
        cards = self._wealth(character, rows) if campaign.uses("wealth") else self._others(character, rows)
        cards.append(items)
        for index, (panel, card) in enumerate(zip(self._panels, self.cards, strict=True)):
            panel.setVisible(index < len(cards))
            card.show_rows(cards[index] if index < len(cards) else [])
        self._plot_panel.setVisible(campaign.uses("wealth"))
        purse = campaign.personal_purse(character.id)
        steps = [*ledger.levels(purse.id)[-_PLOTTED:], (campaign.today, effective_level(campaign, purse))]
        self.plot.show_steps(steps, campaign.label(steps[0][0]))

    def _wealth(self, character: Character, rows: dict[str, list[CardRow]]) -> list[list[CardRow]]:
        session, id = self.session, character.id
        level = session.campaign.personal_purse(id).level + 1
        more_stunts: Offers = [
            (f"Increased Resources, to level {level}…", partial(stunts.raise_resources, session, character)),
            ("Financial Reserves…", partial(stunts.take_reserves, session, character)),
            ("Bargain Hunter…", partial(stunts.edit_bargain, session, Stunt(owner=id, kind="bargain"))),
        ]
        new_aspect = partial(wealth.edit_aspect, session, Aspect(name="", owner=id, invokes=1))
        return [
            [_adding("Purses", "purse", partial(wealth.add_purse, session, [character])), *rows["Purses"]],
            [
                _adding("Fate and aspects", "aspect", new_aspect),
                *rows["Fate"],
                caption("Stunts"),
                *rows["Stunts"],
                CardRow(Stat("Take a stunt…"), style="link", commands=lambda _: more_stunts),
            ],
        ]

    def _others(self, character: Character, rows: dict[str, list[CardRow]]) -> list[list[CardRow]]:
        if "Points" in rows:
            edit: Offers = [("Edit…", partial(edit_points, self.session, character))]
            held = [each.stat for each in rows["Points"] if each.stat.meter]
            rows["Points"] = [CardRow(stat, commands=lambda _: edit) for stat in held]
        titles = [title for title in rows if title != "Belongings"]
        return [[caption(title), *(rows[title] or [quiet("None yet.")])] for title in titles]


def _adding(title: str, thing: str, add: Press) -> CardRow:
    return caption(title, Act("Add…", add, f"Add {thing}", role="link"))
