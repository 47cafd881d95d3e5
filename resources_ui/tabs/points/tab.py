from collections.abc import Collection
from functools import partial

from gm_tool.model.records import RESOURCES, Belonging, Character, Feature, Resource
from gm_tool.points import fight, paying, potions
from gm_tool.points.fight import Move
from resources_ui import dialogs, keys
from resources_ui.commands.buttons import Tools
from resources_ui.commands.points import Gauge
from resources_ui.commands.table import additions, offers_for
from resources_ui.session import Session
from resources_ui.tabs.live import Invitation, Live
from resources_ui.tabs.points.lineup import GiveCell, MoreCell, MoveCell, PointsCell, ranks
from resources_ui.tabs.points.reasons import Reasons, in_full
from resources_ui.tabs.points.table import FightTable
from resources_ui.widgets.layouts import MARGIN, column, holder, row
from resources_ui.widgets.spotlight import spotlight_rows
from resources_ui.widgets.text import ElidedLabel, Offers, pop_up


class PointsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._followed: int | None = None  # the selected character, when the cursor last went to them
        self._refreshing = False
        tools = Tools(session, "points")
        self._usual = keys.named(
            "Click a pip to spend or regain points. Right-click or Shift+Enter for more."
        )
        self.hint = ElidedLabel(self._usual, "small")
        self.table = FightTable()
        self.table.offers = self._offers
        self.table.chosen.connect(self._choose)
        self.table.moved.connect(self._moved)
        self.table.moved_points.connect(self._move_points)
        self.table.typed.connect(session.typing)
        self.reasons = Reasons(session)
        top = row(tools, self.hint, grow=self.hint, gap=MARGIN)
        self._content = holder(column(top, self.table, self.reasons, grow=self.table))
        purpose = "Stamina, Mana, Drive, Favor and Momentum for each character, and your Tension."
        self.invitation = Invitation(session, "Points", purpose)
        column(self._content, self.invitation, on=self).setContentsMargins(MARGIN, 10, MARGIN, 8)

    def refresh(self) -> None:
        session, campaign = self.session, self.session.campaign
        self.invitation.stand_in_for(self._content, not (campaign.active or campaign.enemies))
        self._refreshing = True
        self.table.show_ranks(ranks(campaign))
        if session.selected != self._followed or self.table.current is None:
            self._followed = session.selected
            self.table.go_to_name(session.selected or 0)
        self._refreshing = False
        self._describe()

    def take_focus(self) -> None:
        self.table.setFocus()

    def point_out(self, changed: Collection[int]) -> None:
        tension = self.session.campaign.scene.id
        lineup = enumerate(self.table.lineup.things)
        rows = [at for at, rank in lineup if (rank.id or tension) in changed]
        spotlight_rows(self.table, rows)

    @property
    def _who(self) -> Character | None:
        return self.table.current.character if self.table.current else None

    def _moved(self) -> None:
        if self._refreshing:
            return
        if (who := self._who) and not who.enemy and who.id != self._followed:
            self._followed = who.id
            self.session.select(who.id)
        self._describe()

    def _describe(self) -> None:
        cell, notes = self.table.cell, self._who.gm_notes if self._who and self._who.enemy else ""
        self.hint.setText(
            f"{cell.move}. {cell.move.description}" if isinstance(cell, MoveCell) else notes or self._usual
        )
        self.reasons.show_for(self.session.character)

    def _choose(self) -> None:
        cell = self.table.cell
        if isinstance(cell, MoveCell):
            self.session.act(fight.make, cell.move)
        elif isinstance(cell, GiveCell):
            dialogs.library.browse(self.session, self._who)
        elif offers := self._offers():
            pop_up(self.table, offers, self.table.below_the_cell(), first_highlighted=True)

    def _move_points(self, by: int, reason: str = "") -> None:
        who = self._who
        if who is None:
            self.session.act(paying.adjust_tension, by, reason)
        else:
            self.session.act(
                paying.adjust, who, RESOURCES[self.table.currentIndex().column() - 1], by, reason
            )

    def _offers(self) -> Offers:
        cell, who, at = self.table.cell, self._who, self.table.currentIndex().column()
        if isinstance(cell, MoveCell):
            return self._offers_of(cell.move)
        if isinstance(cell, MoreCell):
            return [(str(each), self.session.acting(fight.make, each)) for each in cell.moves]
        if who is None:
            return self._points_offers(None, "momentum")
        if isinstance(cell, PointsCell) or 0 < at <= len(RESOURCES):
            return self._points_offers(who, RESOURCES[at - 1])
        return self._character_offers(who)

    def _offers_of(self, move: Move) -> Offers:
        session = self.session
        if isinstance(move.uses, Belonging):
            return offers_for(session, move.uses, first="points")
        use: Offers = [("Use", session.acting(fight.make, move))]
        return use + (offers_for(session, move.uses[0]) if len(move.uses) == 1 else [])

    def _points_offers(self, who: Character | None, resource: Resource) -> Offers:
        pool = paying.pool_name(who, resource)
        reasons = {"Tension": fight.TENSION_REASONS, "Momentum": fight.MOMENTUM_REASONS}.get(pool, ())
        return [
            (f"Spend 1 {pool}", partial(self._move_points, -1)),
            (f"Gain 1 {pool}", partial(self._move_points, 1)),
            *((in_full(each, pool), partial(self._move_points, each.by, each.note)) for each in reasons),
            *offers_for(self.session, Gauge(who, resource)),
        ]

    def _character_offers(self, who: Character) -> Offers:
        """With the features and potions that have no cell of their own, each leading to its menu."""
        session = self.session
        offers = offers_for(session, who, "points") + additions(session, who, "features")
        in_view = {each.move.uses for each in self.table.cells if isinstance(each, MoveCell)}
        piles = [pile for pile, _ in potions.carried(session.campaign, who.id)]
        things: list[Feature | Belonging] = [*session.campaign.owned(Feature, who.id), *piles]
        for thing in things:
            if in_view.isdisjoint([thing, (thing,)]):
                more = partial(pop_up, self.table, offers_for(session, thing), self.table.below_the_cell())
                offers.append((f"{thing.name}…", more))
        return offers
