from collections.abc import Callable

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Character, Stunt
from gm_tool.wealth import stunts
from gm_tool.wealth.chart import categories
from gm_tool.words import counted
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import rule_on
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField


def raise_resources(session: Session, character: Character) -> None:
    campaign = session.campaign
    cost = stunts.next_level_costs(campaign, character.id)
    level = campaign.personal_purse(character.id).level + 1
    tradeable = stunts.tradeable_reserves(campaign, character.id)
    form = Form(session, "Increased Resources", "Raise")
    form.hint(f"Level {level} costs {character.name} {counted(cost, 'stunt')}.", "")
    traded = form.add(Number("Reserves to trade in", tradeable, 0, tradeable))
    form.reveal(traded, bool(tradeable))
    if tradeable:
        form.hint("Each Financial Reserves counts as one stunt; new stunts pay for the rest.")
    form.commits(lambda: stunts.raise_resources(session.campaign, character.id, traded.value()))


def take_reserves(session: Session, character: Character) -> None:
    form = Form(session, "Financial Reserves", "Take the stunt")
    form.hint("Once a month: buy at your own level with no roll, or roll for something one level higher.", "")
    if advice := stunts.reserves_advice(session.campaign, character.id):
        form.hint(advice)
    form.commits(lambda: stunts.take_stunt(session.campaign, Stunt(owner=character.id, kind="reserves")))


def edit_increase(session: Session, stunt: Stunt) -> None:
    form = Form(session, stunt.name)
    count = form.add(Number("Stunts paid", stunt.count))
    form.hint("Removing it lowers the personal purse by a level.")
    rule_on(form, stunt, lambda: replace(stunt, count=count.value()))


def edit_own_stunt(session: Session, stunt: Stunt) -> None:
    form = Form(session, stunt.name or "A stunt in your own words", "Save" if stunt.id else "Take the stunt")
    title = form.add(TextField("Name", stunt.title, "Such as: Backstab"))
    notes = form.add(TextField("What it does", stunt.notes, "Shown beside this character’s Fate rolls"))

    def read() -> Stunt:
        return replace(stunt, title=title.value, notes=notes.value)

    _finish(form, stunt, read)


def _finish(form: Form, stunt: Stunt, read: Callable[[], Stunt]) -> None:
    if stunt.id:
        rule_on(form, stunt, read)
    else:
        form.commits(lambda: stunts.take_stunt(form.session.campaign, read()))


def edit_bargain(session: Session, stunt: Stunt) -> None:
    form = BargainForm(session, stunt)
    _finish(form, stunt, form.read)


class BargainForm(Form):
    def __init__(self, session: Session, stunt: Stunt) -> None:
        super().__init__(session, "Bargain Hunter", "Save" if stunt.id else "Take the stunt")
        self._old = stunt
        self.kind = self.add(
            Dropdown("+2 for", [("One kind of goods", False), ("One place", True)], bool(stunt.place))
        )
        self.goods = self.add(
            TextField("Goods", stunt.goods, "A category, such as Horses", categories(session.chart))
        )
        self.place = self.add(TextField("Place", stunt.place or session.campaign.scene.place))
        self.reminder = self.hint(stunts.PLACE_REMINDER)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self._show_kind()

    def read(self) -> Stunt:
        goods, place = ("", self.place.value) if self.kind.value else (self.goods.value, "")
        if not goods and not place:
            raise Refusal("Name the goods or the place.")
        return replace(self._old, goods=goods, place=place)

    def _show_kind(self) -> None:
        self.reveal(self.goods, not self.kind.value)
        self.reveal(self.place, self.kind.value)
        self.reveal(self.reminder, self.kind.value)
