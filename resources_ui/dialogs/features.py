"""Features, points and limits, by hand."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from gm_tool.copying import replace
from gm_tool.model.records import THE_FOUR, Amounts, Character, Feature, Refill, Resource
from gm_tool.points.paying import flexible_name
from gm_tool.points.refills import usual_refill, with_uses
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import item_field, rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Label


def edit_feature(session: Session, feature: Feature) -> None:
    owner = session.campaign.owner_of(feature)
    form = Form(
        session, f"Edit {feature.name}" if feature.id else f"Add a feature for {owner.name}", width=38
    )
    name = form.add(TextField("Name", feature.name, "Such as: Firebolt"))
    rows = {"Costs": feature.cost, "Raises limit": feature.raises, "Restores": feature.restores}
    amounts = _amounts(form, flexible_name(owner), rows)
    uses, left = Number("Uses", feature.uses, 0, 999), Number("Uses left", feature.uses_left, 0, 999)
    uses.setSpecialValueText("Any")
    uses.valueChanged.connect(lambda count: left.setValue(with_uses(feature, count).uses_left))
    form.add_row("Uses", row(uses, Label("with"), left, Label("left"), STRETCH))
    refills: list[tuple[str, Refill]] = [("Any rest", "short"), ("A long rest", "long"), ("Nothing", "never")]
    refill = form.add(Dropdown("Refilled by", refills, feature.refill))
    chosen = bool(feature.id)

    def choose() -> None:
        nonlocal chosen
        chosen = True

    def suggest() -> None:
        if not chosen:
            refill.offer(refills, usual_refill(amounts()[2]))

    refill.activated.connect(choose)
    for number in form.findChildren(Number):
        number.valueChanged.connect(suggest)
    item = item_field(form, owner.id, feature.item)
    secret = secret_field(form, feature.secret)

    def read() -> Feature:
        cost, raises, restores = amounts()
        return replace(
            with_uses(feature, uses.value(), left.value()),
            name=name.value,
            cost=cost,
            raises=raises,
            restores=restores,
            refill=refill.value,
            item=item.value,
            secret=secret.isChecked(),
        )

    rule_on(form, feature, read)


def edit_points(session: Session, character: Character) -> None:
    form = Form(session, f"{character.name}’s points", width=38)
    amounts = _amounts(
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


def _amounts(form: Form, flexible: str, rows: dict[str, Amounts]) -> Callable[[], list[Amounts]]:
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
