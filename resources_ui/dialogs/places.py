from gm_tool.copying import replace
from gm_tool.model.records import Cost, Place
from gm_tool.wealth import places
from gm_tool.wealth.places import Market
from gm_tool.words import in_place
from resources_ui.dialogs.costs import price_fields
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes, TextField, Tick


def edit_place(session: Session, place: Place) -> None:
    form = Form(session, f"Edit {place.name}" if place.id else "Give a place its own market")
    name = form.add(TextField("Name", place.name))
    notes = form.add(Notes("GM notes", place.gm_notes, "Optional; never shown to the players"))
    form.hint("While its prices are on show, a level or difficulty that you edit changes there alone.")
    if place.id:
        form.also("Remove", lambda: places.remove_place(session.campaign, place))

    def submit() -> None:
        form.commit(
            places.save_place(session.campaign, replace(place, name=name.value, gm_notes=notes.value))
        )
        session.browse(places.place_called(session.campaign, name.value))

    form.run(submit)


def edit_local_price(session: Session, place: Place, usual: Cost) -> None:
    """A place with no id gets its market by this."""
    market = Market(session.campaign, place)
    form = Form(session, f"{usual.name} {in_place(place.name)}")
    priced = price_fields(form, market.priced(usual))
    lacking = form.add(Tick("Not sold here", market.lacks(usual)))
    form.hint(f"Elsewhere it stays at level {usual.level}, difficulty {usual.difficulty}.")
    form.commits(lambda: places.set_price(session.campaign, place, priced(), lacking=lacking.isChecked()))
