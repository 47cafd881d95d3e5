from gm_tool.errors import said_once
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Feature, Resource
from gm_tool.points import paying, rests
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Number


def rest(session: Session, length: rests.Length) -> None:
    campaign = session.campaign
    form = Form(session, f"{length.title()} rest", "Rest")
    again = (
        "Each character gets one short rest between long rests."
        if length == "short"
        else "A short rest is available again."
    )
    form.hint(f"Fills Stamina, Mana, Drive and Favor. {again}")
    who = form.add(
        People("Who rests", campaign.active, [each.id for each in rests.would_rest(campaign, length)])
    )
    form.commits(lambda: rests.rest(session.campaign, who.value, length))


def new_story(session: Session) -> None:
    four = "full" if session.campaign.settings.stories_start_full else "at 0"
    form = Form(session, "New story", "Begin")
    form.hint(
        f"Every player character starts with 1 Momentum and the four resources {four}. Tension goes to 0.", ""
    )
    form.hint("Everyone keeps their features and limits, and may take a short rest again.")
    form.commits(lambda: rests.new_story(session.campaign))


def adjust(session: Session, character: Character | None, resource: Resource, sign: int) -> None:
    """Several points, or one with a reason. With no character, Tension."""
    verb = "Gain" if sign > 0 else "Spend"
    form = Form(session, f"{verb} {resource.title() if character else 'Tension'}", verb)
    amount = form.add(Number("Points", 1, 1, 999))
    note = note_field(form)

    def rule() -> Draft:
        by = sign * amount.value()
        if character is None:
            return paying.adjust_tension(session.campaign, by, note.value)
        return paying.adjust(session.campaign, character, resource, by, note.value)

    form.commits(rule)


def use_with_momentum(session: Session, feature: Feature) -> None:
    form = _SplitPaymentForm(session, feature)
    form.commits(form.rule)


class _SplitPaymentForm(Form):
    def __init__(self, session: Session, feature: Feature) -> None:
        super().__init__(session, f"Use {feature.name}", "Use")
        self._feature = feature
        most = paying.most_standing_in(feature.cost)
        flexible = paying.flexible_name(session.campaign.owner_of(feature))
        self.amount = self.add(Number(f"Pay with {flexible}", most, 0, most))
        self.effect = self.hint(role="")
        self.amount.valueChanged.connect(self._preview)
        self._preview()

    def rule(self) -> Draft:
        return paying.use_feature(self.session.campaign, self._feature, self.amount.value())

    def _preview(self) -> None:
        draft = self.rule()
        self.effect.setText(said_once(draft.objections) or draft.events[-1].change)
