"""Choosing another campaign and some of its characters, and copying those in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gm_tool.errors import GmToolError, Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Character
from gm_tool.storage.reading import load
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.file_pickers import CAMPAIGNS, pick_to_open
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import row
from resources_ui.widgets.text import Button


class OtherCampaign:
    """Two rows of a form. The file is only read, so it may be open in another window."""

    def __init__(
        self,
        form: Form,
        name: str,
        options: list[tuple[str, Path | None]],
        changed: Callable[[Campaign | None], None],
        *,
        tick_party: bool = False,
    ) -> None:
        self._form, self._options, self._changed, self._tick_party = form, options, changed, tick_party
        self._source: Campaign | None = None
        self._trouble = ""
        self.file: Dropdown[Path | None] = Dropdown(name, options)
        browse = Button("Other file…", partial(pick_to_open, form.session, name, CAMPAIGNS, self._picked))
        form.add_row(name, row(self.file, browse, grow=self.file))
        self.people = form.add(People("Characters", [], ()))
        form.reveal(self.people, False)
        self.file.currentIndexChanged.connect(lambda: self.read())

    @property
    def source(self) -> Campaign | None:
        if self._trouble:
            raise Refusal(self._trouble)
        return self._source

    def read(self) -> None:
        self._source, self._trouble, cast = None, "", []
        try:
            if path := self.file.value:
                from gm_tool.play.newcomers import cast_of  # on use: most new campaigns start afresh

                session = self._form.session
                self._source = (session.document if _is_open(session, path) else load(path)).campaign
                cast = cast_of(self._source)
        except GmToolError as error:
            self._trouble = str(error)
        party = self._source.party if self._source and self._tick_party else []
        self.people.offer(cast, [each.id for each in party])
        self._form.reveal(self.people, bool(cast))
        self._form.problem.say(self._trouble, "bad")
        self._changed(self._source)

    def _picked(self, path: Path) -> None:
        self.file.offer([*(each for each in self._options if each[1] != path), (path.stem, path)], path)
        self.read()


def _is_open(session: Session, path: Path | None) -> bool:
    return session.opened is not None and str(path) == session.preferences.last


def recent_campaigns(session: Session) -> list[tuple[str, Path | None]]:
    paths = [Path(name) for name in session.preferences.recent]
    stems = [path.stem for path in paths]
    return [(path.stem + f" ({path.parent.name})" * (stems.count(path.stem) > 1), path) for path in paths]


def copy_in(session: Session) -> None:
    from gm_tool.play import newcomers

    form = Form(session, "Copy in characters", "Copy in", 36)
    others = [each for each in recent_campaigns(session) if not _is_open(session, each[1])]

    def advise() -> None:
        notes = ["Each comes with what is theirs alone, and with the days left on their penalties."]
        if chosen := other.people.value:
            notes += newcomers.remarks_on_copying(session.campaign, other.source or session.campaign, chosen)
        advice.setText(" ".join(notes))

    other = OtherCampaign(form, "From", others or [("Choose a file", None)], lambda _: advise())
    advice = form.hint()
    other.people.itemChanged.connect(advise)
    other.read()

    def submit() -> None:
        if other.source is None:
            raise Refusal("Choose the campaign to copy from.")
        form.commit(newcomers.copy_all_in(session.campaign, other.source, other.people.value))
        session.select(max(session.campaign.table(Character)))

    form.run(submit)


def duplicate(session: Session) -> None:
    from gm_tool.play import newcomers

    session.commit(newcomers.copy_in(session.campaign, session.campaign, session.someone.id))
    session.select(max(session.campaign.table(Character)))
