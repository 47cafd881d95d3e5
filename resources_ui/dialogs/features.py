"""Features, points and limits, by hand."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from gm_tool.copying import replace
from gm_tool.model.records import THE_FOUR, Amounts, Character, Feature, LibraryFeature, Refill, Resource
from gm_tool.points.library import on_terms, terms_of
from gm_tool.points.paying import flexible_name
from gm_tool.points.refills import usual_refill, with_uses
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import item_field, rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Label

_REFILLS: list[tuple[str, Refill]] = [("Any rest", "short"), ("A long rest", "long"), ("Nothing", "never")]


class TermsFields:
    """What a feature is, whoever holds it."""

    def __init__(self, form: Form, terms: LibraryFeature, flexible: str, *, new: bool) -> None:
        self._name = form.add(TextField("Name", terms.name, "Such as: Firebolt"))
        self._description = form.add(
            Notes("Description", terms.description, "Its holder’s player can see it")
        )
        rows = {"Costs": terms.cost, "Raises limit": terms.raises, "Restores": terms.restores}
        self._amounts = amounts_field(form, flexible, rows)
        self.uses = Number("Uses", terms.uses, 0, 999)
        self.uses.setSpecialValueText("Any")
        self.beside_uses = row(self.uses)
        form.add_row("Uses", row(self.beside_uses, STRETCH))
        self._refill = form.add(Dropdown("Refilled by", _REFILLS, terms.refill))
        self._chosen = not new
        self._refill.activated.connect(self._choose)
        for number in form.findChildren(Number):
            number.valueChanged.connect(self._suggest)

    def read(self) -> LibraryFeature:
        cost, raises, restores = self._amounts()
        return LibraryFeature(
            name=self._name.value,
            cost=cost,
            raises=raises,
            restores=restores,
            uses=self.uses.value(),
            refill=self._refill.value,
            description=self._description.value,
        )

    def _choose(self) -> None:
        self._chosen = True

    def _suggest(self) -> None:
        if not self._chosen:
            self._refill.offer(_REFILLS, usual_refill(self._amounts()[2]))


def edit_feature(session: Session, feature: Feature) -> None:
    owner = session.campaign.owner_of(feature)
    title = f"Edit {owner.name}’s {feature.name}" if feature.id else f"Add a feature for {owner.name}"
    form = Form(session, title, width=38)
    terms = replace(terms_of(feature), refill=feature.refill)
    fields = TermsFields(form, terms, flexible_name(owner), new=not feature.id)
    left = Number("Uses left", feature.uses_left, 0, 999)
    fields.uses.valueChanged.connect(lambda count: left.setValue(with_uses(feature, count).uses_left))
    for each in (Label("with"), left, Label("left")):
        fields.beside_uses.addWidget(each)
    form.setTabOrder(fields.uses, left)
    item = item_field(form, owner.id, feature.item)
    secret = secret_field(form, feature.secret)

    def read() -> Feature:
        counted = with_uses(on_terms(feature, fields.read()), fields.uses.value(), left.value())
        return replace(counted, item=item.value, secret=secret.isChecked())

    rule_on(form, feature, read)


def edit_points(session: Session, character: Character) -> None:
    form = Form(session, f"{character.name}’s points", width=38)
    amounts = amounts_field(
        form,
        "" if character.gms_own else "Momentum",
        {"Points": character.held, "Own limit": character.limits},
    )
    form.hint("Features raise the limits from here.", "small")
    rested = form.add(Tick("Has had a short rest since the last long one", character.rested))

    def read() -> Character:
        points, limits = amounts()
        return replace(character.holding(points), limits=limits, rested=rested.isChecked())

    rule_on(form, character, read, remove="")


def edit_tension(session: Session) -> None:
    scene = session.campaign.scene
    form = Form(session, "Tension")
    tension = form.add(Number("Tension", scene.tension))
    rule_on(form, scene, lambda: replace(scene, tension=tension.value()), remove="")


def amounts_field(form: Form, flexible: str, rows: dict[str, Amounts]) -> Callable[[], list[Amounts]]:
    """A row of numbers for each title. With no name for the flexible pool, it has no column."""
    names = {resource: resource.title() for resource in THE_FOUR}
    if flexible:
        names["momentum"] = flexible
    grid = QGridLayout()
    for column, name in enumerate(names.values(), start=1):
        grid.addWidget(Label(name, "caption"), 0, column)
    numbers = []
    for line, (title, amounts) in enumerate(rows.items(), start=1):
        grid.addWidget(Label(title), line, 0)
        numbers.append(
            {each: Number(f"{title}: {name}", amounts[each], 0, 999) for each, name in names.items()}
        )
        for column, number in enumerate(numbers[-1].values(), start=1):
            grid.addWidget(number, line, column)
    form.fields.addRow(grid)

    def read(old: Amounts, line: dict[Resource, Number]) -> Amounts:
        return Amounts.each(lambda resource: line[resource].value() if resource in line else old[resource])

    return lambda: list(map(read, rows.values(), numbers))
