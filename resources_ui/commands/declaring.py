"""How a thing that the GM can do in the window is declared. See docs/commands.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from PySide6.QtGui import QAction

from gm_tool.model.records import Character, System
from gm_tool.stats import SectionKey
from resources_ui.session import Session
from resources_ui.widgets.text import Offers, Press

S = TypeVar("S")
Run = Callable[[Session], object]
Toolbar = Literal["party", "shared", "chart", "ledger", "history", "reservoirs", "points", "calendar"]


class Menu(Enum):
    """The groups of the menu bar, in order, each with its menu and any submenu."""

    OPENING = auto(), "&File"
    RECENT = auto(), "&File", "Recent files"
    SAVING = auto(), "&File"
    EXCHANGE = auto(), "&File"
    PRINTING = auto(), "&File"
    CLOSING = auto(), "&File"
    UNDOING = auto(), "&Edit"
    FINDING = auto(), "&Edit"
    CLIPBOARD = auto(), "&Edit"
    TABLE = auto(), "&Campaign"
    TIME = auto(), "&Campaign"
    RULES = auto(), "&Campaign"
    SETTINGS = auto(), "&Campaign"
    TABS = auto(), "&View"
    WINDOWS = auto(), "&View"
    THEME = auto(), "&View", "Theme"
    TEXT_SIZE = auto(), "&View", "Text size"
    HELP = auto(), "&Help"

    def __init__(self, _: int, title: str, submenu: str = "") -> None:
        self.title, self.submenu = title, submenu


class Spot(NamedTuple):
    """A command's button on a tab."""

    toolbar: Toolbar
    text: str = ""  # if not the command's name
    role: str = ""


@dataclass(frozen=True, eq=False)
class WindowCommand:
    name: str
    run: Run
    menu: Menu | None = None
    keys: Sequence[str] = ()
    button: Spot | None = None
    system: System | None = None  # while that is off, it shows nowhere
    needs_campaign: bool = True
    when: Callable[[Session], object] | None = None  # greyed out unless this holds
    label: Callable[[Session], str] | None = None  # for a menu text that changes
    checked: Callable[[Session], bool] | None = None  # for one of several alternatives
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # where macOS puts it

    def shown(self, session: Session) -> bool:
        return session.opened is None or session.campaign.uses(self.system)

    def applies(self, session: Session) -> bool:
        if self.needs_campaign and session.opened is None:
            return False
        return self.shown(session) and (self.when is None or bool(self.when(session)))

    def press(self, session: Session) -> Press:
        return partial(session.attempt, partial(self.run, session))


@dataclass(frozen=True)
class RecordCommand(Generic[S]):
    """Offered wherever a record of its kind is clicked, or another subject such as a ledger line."""

    kind: type[S]
    offers: Callable[[Session, S], Offers]


def _one(
    name: str | Callable[[Session, S], str],
    run: Callable[[Session, S], object],
    when: Callable[[Session, S], object] | None = None,
) -> Callable[[Session, S], Offers]:
    def offers(session: Session, subject: S) -> Offers:
        if when and not when(session, subject):
            return []
        return [(name if isinstance(name, str) else name(session, subject), partial(run, session, subject))]

    return offers


@dataclass
class CommandSet:
    """The commands of one module, which all belong to its rule system."""

    system: System | None = None
    general: list[WindowCommand] = field(default_factory=list)
    for_records: list[RecordCommand[Any]] = field(default_factory=list)
    for_sections: dict[SectionKey, list[RecordCommand[Character]]] = field(default_factory=dict)

    def add(
        self,
        name: str,
        run: Run,
        menu: Menu | None = None,
        *keys: str,
        button: Spot | None = None,
        needs_campaign: bool = True,
        when: Callable[[Session], object] | None = None,
        label: Callable[[Session], str] | None = None,
        checked: Callable[[Session], bool] | None = None,
        role: QAction.MenuRole = QAction.MenuRole.NoRole,
    ) -> WindowCommand:
        self.general.append(
            WindowCommand(
                name, run, menu, keys, button, self.system, needs_campaign, when, label, checked, role
            )
        )
        return self.general[-1]

    def on(
        self,
        kind: type[S],
        name: str | Callable[[Session, S], str],
        run: Callable[[Session, S], object],
        when: Callable[[Session, S], object] | None = None,
    ) -> RecordCommand[S]:
        command = RecordCommand(kind, _one(name, run, when))
        self.for_records.append(command)
        return command

    def several_on(self, kind: type[S], offers: Callable[[Session, S], Offers]) -> None:
        """For a list whose length depends on the record."""
        self.for_records.append(RecordCommand(kind, offers))

    def adds_to(
        self,
        section: SectionKey,
        name: str | Callable[[Session, Character], str],
        run: Callable[[Session, Character], object],
    ) -> None:
        """Offered at that section of a character's sheet."""
        self.for_sections.setdefault(section, []).append(RecordCommand(Character, _one(name, run)))
