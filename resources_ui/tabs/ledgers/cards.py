"""The cards above a character's history."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tool.model.records import Character, System
from gm_tool.stats import Section, SectionKey, Stat
from gm_tool.views import sheet
from gm_tool.views.ledger_index import LedgerIndex
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.sheet import used_up
from gm_tool.words import counted
from resources_ui.commands.table import additions
from resources_ui.session import Session
from resources_ui.tabs.editable import adding, editable, folded, giving
from resources_ui.widgets.card_row import CardRow, caption, quiet
from resources_ui.widgets.cards import GAP, Card
from resources_ui.widgets.dragging import Drops
from resources_ui.widgets.layouts import Panel, Scrolled, column, row
from resources_ui.widgets.plots import Steps
from resources_ui.widgets.text import Label, Press, restyle
from resources_ui.widgets.wings import wings

_WITH_BELONGINGS: list[SectionKey] = ["party_belongings", "plans"]
_WITH_WEALTH: list[list[SectionKey]] = [["purses", "stunts"], ["fate"], ["belongings", *_WITH_BELONGINGS]]
_LINES_OF: dict[SectionKey, System] = {"fate": "wealth", "points": "points"}  # those of the character
_SHARES = (6, 6, 5, 4)  # of the width, for each card
_PLOTTED = 60  # changes of level


class SheetCards(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self.cards = [Card() for _ in _SHARES]
        self._keys: dict[Card, list[SectionKey]] = {}  # of the sections on each card
        self._panels = [Panel() for _ in (*_SHARES, "plot")]
        *for_cards, self._plot_panel = self._panels
        for panel, card in zip(for_cards, self.cards, strict=True):
            column(Scrolled(card), on=panel, margin=6)
            Drops(card, partial(self._takes, card))
        self.plot = Steps("Resources over time")
        column(
            Label("Resources over time", "caption", wrap=True),
            self.plot,
            on=self._plot_panel,
            grow=self.plot,
            margin=12,
        )
        layout = row(*self._panels, on=self, gap=GAP)
        # The plot and the last card take turns, so they have the same share.
        for panel, share in zip(self._panels, (*_SHARES, _SHARES[-1]), strict=True):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            layout.setStretchFactor(panel, share)

    def show_character(self, character: Character, index: LedgerIndex) -> None:
        campaign = self.session.campaign
        sections = sheet.sections(campaign, character)
        keys = [each.key for each in sections]
        if "party_belongings" not in keys and character in campaign.party and len(campaign.party) > 1:
            # Its caption is somewhere to drop the first of them.
            empty = Section("party_belongings", sheet.PARTYS_BELONGINGS, [])
            sections.insert(keys.index("belongings") + 1, empty)
        cards, _ = self._arranged(sections)
        self._keys = {
            card: [each.key for each in held] for card, held in zip(self.cards, cards, strict=False)
        }
        self._show([[line for each in card for line in self._rows(character, each)] for card in cards], "")
        purse = campaign.personal_purse(character.id)
        steps = [*index.levels(purse.id, _PLOTTED), (campaign.today, effective_level(campaign, purse))]
        self.plot.show_steps(steps, campaign.label(steps[0][0]))

    def height_wanted(self) -> int:
        """For the first two cards. Belongings have no end, and scroll."""
        return max(card.heightForWidth(card.width()) for card in self.cards[:2]) + 16

    def show_past(self, sections: list[Section]) -> None:
        """Each card in its usual place, with nothing to click. No other tab looks back, so all is here."""
        cards, rest = self._arranged(sections)
        cards += [rest] if rest else []
        self._show([[line for each in card for line in _fixed_rows(each)] for card in cards], "past")

    def _takes(self, card: Card, record: int, at: QPoint) -> tuple[QRect, Press] | None:
        """Each of the two lists of belongings takes from the other."""
        takers = {"belongings": self.session.character, "party_belongings": None}
        tops = [each.y() for each in card.views if each.row.style == "caption"]
        for key, (top, bottom) in zip(
            self._keys.get(card, ()), pairwise([*tops, card.height()]), strict=False
        ):
            box = QRect(0, top, card.width(), bottom - top)
            if key in takers and box.contains(at) and (give := giving(self.session, record, takers[key])):
                return box, give
        return None

    def _arranged(self, sections: list[Section]) -> tuple[list[list[Section]], list[Section]]:
        """The cards, and what is on none. With Wealth in play, dice and points are a tab away."""
        if not self.session.campaign.uses("wealth"):
            below = [each for each in sections if each.key in _WITH_BELONGINGS]
            *cards, last = [[each] for each in sections if each.key not in _WITH_BELONGINGS]
            return [*cards, last + below], []
        cards = [[each for each in sections if each.key in keys] for keys in _WITH_WEALTH]
        return cards, [each for each in sections if not any(each.key in keys for keys in _WITH_WEALTH)]

    def _show(self, cards: list[list[CardRow]], tone: str) -> None:
        for at, card in enumerate(self.cards):
            self._panels[at].setVisible(at < len(cards))
            card.show_rows(cards[at] if at < len(cards) else [])
        self._plot_panel.setVisible(self.session.campaign.uses("wealth") and len(cards) < len(self.cards))
        for panel in self._panels:
            restyle(panel, "tone", tone)

    def _rows(self, character: Character, section: Section) -> list[CardRow]:
        session = self.session
        rows = [editable(session, stat, line_of=_LINES_OF.get(section.key)) for stat in section.stats]
        if section.key == "stunts":
            more = additions(session, character, section.key)
            take = CardRow(Stat("Take a stunt…"), style="link", offers=lambda _: more)
            return [caption(section.title), *rows, take]
        if section.key == "purses" and (spent := used_up(session.campaign, character)):
            rows.append(folded(session, f"{counted(len(spent), 'used-up purse')}…", spent))
        return [adding(session, character, section.key, _title(section)), *(rows or [quiet("Nothing yet.")])]


def _title(section: Section) -> str:
    return "Fate and aspects" if section.key == "fate" else section.title


def _fixed_rows(section: Section) -> list[CardRow]:
    return [
        caption(_title(section)),
        *(map(CardRow, section.stats) if section.stats else [quiet("Nothing.")]),
    ]
