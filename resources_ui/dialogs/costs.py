from collections.abc import Callable

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.changes import checked
from gm_tool.model.records import HIGHEST_LEVEL, Cost
from gm_tool.wealth import chart
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes, Number, TextField, Tick


def edit_cost(session: Session, cost: Cost) -> None:
    form = Form(session, f"Edit {cost.name}" if cost.id else "Add to the cost chart")
    read = _fields(form, cost)
    notes = form.add(Notes("Notes", cost.notes, "Optional; the players can see them"))
    if cost.id:
        form.also("Remove", lambda: chart.remove_cost(session.campaign, cost))
    form.commits(lambda: chart.save_cost(session.campaign, replace(read(), notes=notes.value)))


def make_up(session: Session, name: str, then: Callable[[Cost], None]) -> None:
    """Something to buy that is not on the chart."""
    form = Form(session, "Buy something else", "Continue")
    read = _fields(form, Cost(name=name, level=2))
    keep = form.add(Tick("Add it to the chart too"))

    def submit() -> None:
        cost = checked(read())
        if keep.isChecked():
            form.commit(chart.save_cost(session.campaign, cost))
        then(cost)

    form.run(submit)


def _fields(form: Form, cost: Cost) -> Callable[[], Cost]:
    name = form.add(TextField("Name", cost.name))
    level = form.add(Number("Level", cost.level, 0, HIGHEST_LEVEL))
    difficulty = form.add(Number("Difficulty", cost.difficulty, -limits.LEVEL, limits.LEVEL))
    category = form.add(
        TextField("Category", cost.category, "Optional", chart.categories(form.session.chart))
    )
    return lambda: replace(
        cost, name=name.value, level=level.value(), difficulty=difficulty.value(), category=category.value
    )
