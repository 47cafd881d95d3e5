"""Game sessions, and what the GM writes of them."""

from gm_tool.copying import replace
from gm_tool.model.records import GameSession
from gm_tool.play import scene
from resources_ui.dialogs.campaign_fields import People, game_sessions
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField


def write_line(session: Session) -> None:
    form = Form(session, "Write in the journal", "Write", 38)
    text = form.add(TextField("What happened", hint="Such as: The caravan reached the salt flats"))
    who = form.add(People("Only for", session.campaign.active, ()))
    form.hint("With nobody ticked, it goes into the ledgers of the whole party.", "small")
    secret = secret_field(form)
    form.commits(
        lambda: scene.write(session.campaign, text.value, [each.id for each in who.value], secret.isChecked())
    )


def new_game_session(session: Session) -> None:
    campaign = session.campaign
    form = Form(session, "New game session", "Begin", 33)
    form.hint(
        "Starts a new heading in the ledgers"
        + ", and raises everyone’s fate points to their refresh" * campaign.uses("wealth")
        + "."
    )
    called = _Naming(form, scene.next_session(campaign))
    here = form.add(People("Here tonight", campaign.party, [each.id for each in campaign.present]))
    form.commits(
        lambda: scene.new_session(
            session.campaign, [each.id for each in campaign.party if each not in here.value], called.read()
        )
    )


def edit_game_session(session: Session, ordinal: int | None = None) -> None:
    """The present one by default."""
    campaign = session.campaign
    form = Form(session, "Edit a game session", width=33)
    which = form.add(Dropdown("Which", game_sessions(campaign), ordinal))
    called = _Naming(form, campaign.game_session(which.value))
    form.hint("Later game sessions count on from its number.", "small")
    which.currentIndexChanged.connect(lambda: called.show(campaign.game_session(which.value)))
    form.commits(lambda: scene.describe_session(session.campaign, called.read()))
    called.title.setFocus()


class _Naming:
    def __init__(self, form: Form, game_session: GameSession) -> None:
        self.title = form.add(TextField("Title", hint="Optional; the players can see it"))
        self._number = form.add(Number("Number", 0))
        self._gm_notes = form.add(Notes("GM notes", hint="For your eyes only"))
        self.show(game_session)

    def show(self, game_session: GameSession) -> None:
        self._old = game_session
        self.title.setText(game_session.title)
        self._number.setValue(game_session.number)
        self._gm_notes.setPlainText(game_session.gm_notes)

    def read(self) -> GameSession:
        return replace(
            self._old, title=self.title.value, number=self._number.value(), gm_notes=self._gm_notes.value
        )
