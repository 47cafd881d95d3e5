from functools import partial

from gm_tool.model.records import Character, Feature, Resource
from gm_tool.points import paying, sheet
from gm_tool.stats import Meter, Stat, Tag
from resources_ui import theme
from resources_ui.dialogs import points
from resources_ui.dialogs.characters import add_character
from resources_ui.dialogs.features import edit_feature, edit_points, edit_tension
from resources_ui.session import Session
from resources_ui.tabs.editable import editable
from resources_ui.tabs.live import Invitation, Live
from resources_ui.widgets.card_row import Act, CardRow, caption, quiet
from resources_ui.widgets.cards import Card, CardGrid
from resources_ui.widgets.layouts import MARGIN, STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Button, Offers


class PointsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tension = Card()
        self.grid = CardGrid(17)
        tools = row(
            Button("Short rest…", partial(points.rest, session, "short")),
            Button("Long rest…", partial(points.rest, session, "long")),
            Button("New story…", partial(points.new_story, session)),
            STRETCH,
            self.tension,
        )
        cards = Scrolled(self.grid)
        self._content = holder(column(tools, cards, grow=cards, gap=10))
        purpose = "Stamina, Mana, Drive, Favor and Momentum for each character, and your Tension."
        self.invitation = Invitation("Points", purpose, partial(add_character, session))
        column(self._content, self.invitation, on=self, margin=MARGIN)

    def refresh(self) -> None:
        session, campaign = self.session, self.session.campaign
        cast = campaign.active
        self.invitation.stand_in_for(self._content, not cast)
        tension = campaign.scene.tension
        acts = (
            Act("−", partial(session.act, paying.adjust_tension, -1), "Spend Tension", tension > 0),
            Act("+", partial(session.act, paying.adjust_tension, 1), "Gain Tension"),
        )
        stat = Stat("Tension", campaign.scene.id, meter=Meter(tension, shape="level"), strong=True)
        self.tension.setFixedWidth(theme.em(11.5 + min(tension, 10)))
        self.tension.show_rows([CardRow(stat, acts, commands=partial(self._by_hand, None, "momentum"))])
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
            CardRow(
                Stat(character.name, character.id, tags=(state,)), style="title", commands=lambda _: select
            )
        ]
        for resource, stat in sheet.point_stats(campaign, character).items():
            acts = self._steppers(character, resource, stat.meter) if stat.meter else ()
            rows.append(CardRow(stat, acts, "gauge", partial(self._by_hand, character, resource)))
        add = partial(edit_feature, session, Feature(name="", owner=character.id))
        rows.append(caption("Features", Act("Add…", add, f"Add a feature for {character.name}", role="link")))
        features = [self._feature(character, feature) for feature in campaign.owned(Feature, character.id)]
        return rows + (
            features
            or [quiet("A feature costs points or raises a limit. Click a resource to set it by hand.")]
        )

    def _steppers(self, character: Character, resource: Resource, meter: Meter) -> tuple[Act, Act]:
        def step(by: int) -> None:
            self.session.act(paying.adjust, character, resource, by)

        what = f"{resource.title()} for {character.name}"
        return (
            Act("−", partial(step, -1), f"Spend {what}", meter.count > 0),
            Act("+", partial(step, 1), f"Gain {what}", meter.count < (meter.limit or 0)),
        )

    def _feature(self, character: Character, feature: Feature) -> CardRow:
        stat = sheet.feature_stat(character, feature)
        if not paying.is_usable(feature):
            return editable(self.session, stat)
        paid = paying.payment(self.session.campaign, character, feature.cost)
        text, role = "Use", "compact"
        if feature.uses and not feature.uses_left:
            text, role = "× No uses left", "blocked"
        elif paid.short:
            text, role = f"× {paid.short} short", "blocked"
        elif paid.standing_in:
            text = f"Use with {paid.standing_in} {paying.flexible_name(character)}"
        use = partial(self.session.act, paying.use_feature, feature)
        return editable(self.session, stat, Act(text, use, f"{feature.name}: {text}", role=role))

    def _by_hand(self, character: Character | None, resource: Resource, _: int) -> Offers:
        session = self.session
        by_hand = partial(edit_points, session, character) if character else partial(edit_tension, session)
        return [
            ("Spend, with a reason…", partial(points.adjust, session, character, resource, -1)),
            ("Gain, with a reason…", partial(points.adjust, session, character, resource, 1)),
            ("Set points and limits…" if character else "Set Tension…", by_hand),
        ]
