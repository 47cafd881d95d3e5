from collections.abc import Callable
from functools import partial

from gm_tool.model.records import Character, Feature, Resource
from gm_tool.points import paying, sheet
from gm_tool.stats import Meter, Stat, Tag
from resources_ui import theme
from resources_ui.commands.buttons import Tools
from resources_ui.commands.points import Gauge
from resources_ui.commands.table import offers_for
from resources_ui.session import Session
from resources_ui.tabs.editable import adding, editable
from resources_ui.tabs.live import Invitation, Live
from resources_ui.widgets.card_row import Act, CardRow, quiet
from resources_ui.widgets.cards import Card, CardGrid
from resources_ui.widgets.layouts import MARGIN, STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Offers


class PointsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tension = Card()
        self.grid = CardGrid(17)
        tools = row(Tools(session, "points"), STRETCH, self.tension)
        cards = Scrolled(self.grid)
        self._content = holder(column(tools, cards, grow=cards, gap=10))
        purpose = "Stamina, Mana, Drive, Favor and Momentum for each character, and your Tension."
        self.invitation = Invitation(session, "Points", purpose)
        column(self._content, self.invitation, on=self, margin=MARGIN)

    def refresh(self) -> None:
        session, campaign = self.session, self.session.campaign
        cast = campaign.active
        self.invitation.stand_in_for(self._content, not cast)
        tension = campaign.scene.tension
        acts = (
            Act("−", session.acting(paying.adjust_tension, -1), "Spend Tension", tension > 0),
            Act("+", session.acting(paying.adjust_tension, 1), "Gain Tension"),
        )
        stat = Stat("Tension", campaign.scene.id, meter=Meter(tension, shape="level"), strong=True)
        self.tension.setFixedWidth(theme.em(11.5 + min(tension, 10)))
        self.tension.show_rows([CardRow(stat, acts, offers=self._offers(Gauge(None, "momentum")))])
        selected = cast.index(session.character) if session.character in cast else None
        self.grid.show_cards([self._card(character) for character in cast], selected)

    def _card(self, character: Character) -> list[CardRow]:
        session, campaign = self.session, self.session.campaign
        rest = Tag("Short rest used", "warn") if character.rested else Tag("Short rest available", "good")
        state = (
            Tag("Pays with Tension", "special")
            if character.gms_own
            else Tag("Absent")
            if character.absent
            else rest
        )
        select: Offers = [("Select", partial(session.select, character.id))]
        rows = [
            CardRow(Stat(character.name, character.id, tags=(state,)), style="title", offers=lambda _: select)
        ]
        for resource, stat in sheet.point_stats(campaign, character).items():
            acts = self._steppers(character, resource, stat.meter) if stat.meter else ()
            rows.append(CardRow(stat, acts, "gauge", self._offers(Gauge(character, resource))))
        rows.append(adding(session, character, "features", "Features"))
        features = [self._feature(character, feature) for feature in campaign.owned(Feature, character.id)]
        return rows + (
            features
            or [quiet("A feature costs points or raises a limit. Click a resource to set it by hand.")]
        )

    def _steppers(self, character: Character, resource: Resource, meter: Meter) -> tuple[Act, Act]:
        what = f"{resource.title()} for {character.name}"
        return (
            Act(
                "−",
                self.session.acting(paying.adjust, character, resource, -1),
                f"Spend {what}",
                meter.count > 0,
            ),
            Act(
                "+",
                self.session.acting(paying.adjust, character, resource, 1),
                f"Gain {what}",
                meter.count < (meter.limit or 0),
            ),
        )

    def _feature(self, character: Character, feature: Feature) -> CardRow:
        stat = sheet.feature_stat(character, feature)
        if not paying.is_usable(feature):
            return editable(self.session, stat)
        next_use = paying.next_use(self.session.campaign, feature)
        text, role = "Use", "blocked" if next_use.blocked else "compact"
        if next_use.used_up:
            text = "× No uses left"
        elif next_use.short:
            text = f"× {next_use.short} short"
        elif next_use.standing_in:
            text = f"Use with {next_use.standing_in} {paying.flexible_name(character)}"
        use = self.session.acting(paying.use_feature, feature)
        return editable(self.session, stat, Act(text, use, f"{feature.name}: {text}", role=role))

    def _offers(self, gauge: Gauge) -> Callable[[int], Offers]:
        return lambda _: offers_for(self.session, gauge)
