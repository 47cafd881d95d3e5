from collections.abc import Sequence

from gm_tool.model.records import Character
from resources_ui.dialogs.forms import Form
from resources_ui.widgets.fields import Dropdown


def by_taker(takers: Sequence[Character | None]) -> list[tuple[str, Character | None]]:
    return [(each.name if each else "The party", each) for each in takers]


class Takers:
    """Rows of a form that say who gets each of some goods, under one that says it for all."""

    def __init__(self, form: Form, goods: Sequence[str], takers: Sequence[Character | None]) -> None:
        options = by_taker(takers)
        everything = form.add(Dropdown("Everything to", options)) if len(goods) > 1 else None
        self._fields = [Dropdown(f"{name} to", options) for name in goods]
        for name, field in zip(goods, self._fields, strict=True):
            form.add_row(name, field)
            if everything:
                everything.activated.connect(field.setCurrentIndex)

    @property
    def value(self) -> list[Character | None]:
        return [field.value for field in self._fields]
