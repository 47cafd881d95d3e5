from collections.abc import Callable

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.changes import checked
from gm_tool.model.records import HIGHEST_LEVEL, Cost
from gm_tool.wealth import chart, places
from gm_tool.wealth.lasts import USUAL, lasts_in_words, typed_lasts
from gm_tool.words import in_place
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick


def edit_cost(session: Session, cost: Cost) -> None:
    form = Form(session, f"Edit {cost.name}" if cost.id else "Add to the cost chart")
    read = _fields(form, cost)
    sellers = [(f"Only {in_place(each.name)}", each.id) for each in places.places_of(session.campaign)]
    sold: Dropdown[int | None] = form.add(Dropdown("Sold", [("Anywhere", None), *sellers], cost.market))
    form.reveal(sold, bool(sellers))
    notes = form.add(Notes("Notes", cost.notes, "Optional; the players can see them"))
    if cost.id:
        form.also("Remove", lambda: chart.remove_cost(session.campaign, cost))
    form.commits(
        lambda: chart.save_cost(session.campaign, replace(read(), notes=notes.value, market=sold.value))
    )


def make_up(session: Session, guess: Cost, then: Callable[[Cost], None]) -> None:
    """Something to buy that is not on the chart."""
    form = Form(session, "Buy something else", "Continue")
    read = _fields(form, guess)
    keep = form.add(Tick("Add it to the chart too"))

    def submit() -> None:
        cost = checked(read())
        if keep.isChecked():
            form.commit(chart.save_cost(session.campaign, cost))
        then(cost)

    form.run(submit)


def price_fields(form: Form, cost: Cost) -> Callable[[], Cost]:
    level = form.add(Number("Level", cost.level, 0, HIGHEST_LEVEL))
    difficulty = form.add(Number("Difficulty", cost.difficulty, -limits.LEVEL, limits.LEVEL))
    return lambda: replace(cost, level=level.value(), difficulty=difficulty.value())


def _fields(form: Form, cost: Cost) -> Callable[[], Cost]:
    name = form.add(TextField("Name", cost.name))
    priced = price_fields(form, cost)
    category = form.add(
        TextField("Category", cost.category, "Optional", chart.categories(form.session.chart))
    )
    now = lasts_in_words(chart.lasts_of(cost))
    lasts = form.add(
        TextField(
            "Lasts", now * (now != "kept"), "Kept; or: used up, 7 days, a month", map(lasts_in_words, USUAL)
        )
    )
    return lambda: replace(
        priced(), name=name.value, category=category.value, lasts=typed_lasts(lasts.value or "kept")
    )
