from PySide6.QtCore import QPoint, QRect

from gm_tool.model.records import Character
from gm_tool.play import scene
from gm_tool.stats import Stat, tags
from gm_tool.views import sheet
from resources_ui import theme
from resources_ui.commands.buttons import Tools, button_for
from resources_ui.commands.party import EDIT_GAME_SESSION
from resources_ui.commands.table import offers_for, on_toolbar
from resources_ui.session import Session
from resources_ui.tabs.editable import editable, giving
from resources_ui.tabs.live import Invitation, Live
from resources_ui.tabs.party.goods import belongings_rows, loot_rows
from resources_ui.widgets.card_row import Act, CardRow, caption, quiet
from resources_ui.widgets.cards import GAP, Card, CardGrid
from resources_ui.widgets.dragging import Drops
from resources_ui.widgets.layouts import MARGIN, STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Press, shortened, tooltip

_ROOMY = 4  # characters; with more, the side gives way so that six fit in a row


class PartyTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.game_session = button_for(session, EDIT_GAME_SESSION, role="link")
        tools = row(Tools(session, "party"), STRETCH, self.game_session)
        self._cast: list[Character] = []
        self.grid = CardGrid(13, squeezed=9.4)
        Drops(self.grid, self._takes)
        self.shared, self.coming = Card(framed=True), Card(framed=True)
        self.belongings, self.loot = Card(framed=True), Card(framed=True)
        side = column(self.shared, self.belongings, self.loot, self.coming, STRETCH, gap=GAP)
        self._side = Scrolled(holder(side))
        cards = Scrolled(self.grid)
        both = row(cards, self._side, grow=cards, gap=GAP)
        self._content = holder(column(tools, both, grow=both, gap=10))
        purpose = "Everyone on one screen: what they have, and what is coming. Start with a character."
        self.invitation = Invitation(session, "The party at a glance", purpose)
        column(self._content, self.invitation, on=self, margin=MARGIN)

    def refresh(self) -> None:
        session, campaign = self.session, self.session.campaign
        cast = self._cast = campaign.active
        self.invitation.stand_in_for(self._content, not cast)
        self.game_session.relabel(shortened(campaign.game_session().name))
        self.game_session.setToolTip(
            tooltip(campaign.game_session().gm_notes or "Give it a title, a number or notes")
        )
        selected = cast.index(session.character) if session.character in cast else None
        seats = campaign.seats
        self.grid.show_cards([self._card(each, seats.get(each.id)) for each in cast], selected)

        shared = [editable(session, stat) for stat in sheet.shared(campaign)]
        add = [
            Act(each.name, each.press(session), role="link")
            for each in on_toolbar("shared")
            if each.applies(session)
        ]
        self.shared.show_rows([caption("Shared", *add), *(shared or [quiet("Nothing is shared yet.")])])
        coming = [editable(session, stat) for stat in sheet.coming(campaign)]
        self.coming.show_rows(
            [caption("Coming up"), *(coming or [quiet("No penalties, and no upkeep due.")])]
        )
        self.coming.setVisible(campaign.uses("wealth") or bool(coming))
        for card, rows in ((self.belongings, belongings_rows(session)), (self.loot, loot_rows(session))):
            card.show_rows(rows)
            card.setVisible(bool(rows))
        self._side.setFixedWidth(theme.em(16 if len(cast) <= _ROOMY else 13.5))

    def _takes(self, record: int, at: QPoint) -> tuple[QRect, Press] | None:
        for card, character in zip(self.grid.cards, self._cast, strict=True):
            if card.geometry().contains(at) and (give := giving(self.session, record, character)):
                return card.geometry(), give
        return None

    def _card(self, character: Character, seat: int | None) -> list[CardRow]:
        session, campaign = self.session, self.session.campaign
        marks = tags((character.absent, "Absent tonight", "warn"), (character.secret, "Secret", "plain"))
        mark = session.acting(scene.mark_absent, character, not character.absent)
        text = "Mark here" if character.absent else "Mark absent"
        acts = () if character.gms_own else (Act(text, mark, f"{text}: {character.name}", role="link"),)
        title = Stat(character.name, character.id, detail=sheet.byline(campaign, character), tags=marks)
        ink = theme.person(seat)
        rows = [CardRow(title, style="title", offers=lambda _: offers_for(session, character), ink=ink)]
        for system, stats in sheet.at_a_glance(campaign, character).items():
            rows += [
                editable(session, stat, line_of=system) if stat.record else CardRow(stat) for stat in stats
            ]
        return [*rows, CardRow(Stat(""), acts)] if acts else rows
