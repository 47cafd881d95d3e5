"""The door between the widgets and the open campaign."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gm_tool.document import Document
from gm_tool.errors import GmToolError, Objection, Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Cost, Reservoir
from gm_tool.reservoirs.dice import Throw
from gm_tool.reservoirs.task import Task
from gm_tool.search import SearchIndex
from gm_tool.wealth.chart import chart_index, chart_of
from resources_ui.preferences import Preferences
from resources_ui.widgets.messages import ask, ask_to_allow, inform

P = ParamSpec("P")
TabKey = Literal["welcome", "party", "cost_chart", "ledgers", "reservoirs", "points", "calendar"]


class StagedRoll(NamedTuple):
    """A purchase that has dice showing."""

    entries: int  # the length of the journal when they were rolled
    take_back: Callable[[], None]
    discard: Callable[[], None]


class Session(QObject):
    changed = Signal()  # the campaign, or who is selected
    said = Signal(str, str)  # for the status line: what happened, and "Undo", "Redo" or nothing to offer
    tab_wanted = Signal(str)
    show_players = Signal()

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.preferences = preferences
        self.rng = Random()
        self.opened: Document | None = None
        self.staged: StagedRoll | None = None
        self.thrown: tuple[Task, list[Throw]] | None = None  # the last resource dice
        self.on_board: int | None = None  # the reservoir that is selected, while the board is in view
        self.on_calendar: int | None = None  # likewise, the day on the Calendar tab
        self._selected: int | None = None
        self._chart: tuple[object, list[Cost]] | None = None
        self._index: SearchIndex[Cost] | None = None

    @property
    def document(self) -> Document:
        if self.opened is None:
            raise Refusal("Start or open a campaign first.")
        return self.opened

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def character(self) -> Character | None:
        """The selected character, whom all tabs share."""
        if self.opened is None:
            return None
        chosen = self.campaign.table(Character).get(self._selected or 0)
        return chosen or next(iter(self.campaign.active), None)

    @property
    def someone(self) -> Character:
        """The selected character, for what cannot be done without one."""
        if self.character is None:
            raise Refusal("Add a character first.")
        return self.character

    @property
    def selected(self) -> int | None:
        return self.character.id if self.character else None

    @property
    def reservoir(self) -> Reservoir | None:
        """The one selected on the board, or else the selected character's General Resource."""
        if self.selected is None:
            return None
        chosen = self.campaign.table(Reservoir).get(self.on_board or 0)
        return chosen or self.campaign.general_resource(self.selected)

    @property
    def chart(self) -> list[Cost]:
        """With its hidden lines, and the very same list until the chart changes."""
        campaign = self.opened.campaign if self.opened else None
        table = campaign.table(Cost) if campaign else None
        if self._chart is None or self._chart[0] is not table:
            self._chart, self._index = (table, chart_of(campaign, with_hidden=True)), None
        return self._chart[1]

    @property
    def chart_index(self) -> SearchIndex[Cost]:
        chart = self.chart
        if self._index is None:
            self._index = chart_index(cost for cost in chart if not cost.hidden)
        return self._index

    def show(self, document: Document | None, character: int | None = None) -> None:
        self.opened, self._selected, self.thrown = document, character, None
        if document:
            document.listeners.append(self.changed.emit)
        self.changed.emit()

    def select(self, character: int) -> None:
        if self.selected != character:
            self._selected = character
            self.changed.emit()

    def go_to(self, tab: TabKey) -> None:
        self.tab_wanted.emit(tab)

    def show_ledger(self, character: int) -> None:
        self.select(character)
        self.go_to("ledgers")

    def commit(self, draft: Draft, allowed: Collection[str] = ()) -> None:
        if entry := self.document.commit(draft, allowed):
            self.said.emit(entry.summary, "Undo")

    def act(
        self, rule: Callable[Concatenate[Campaign, P], Draft], *arguments: P.args, **options: P.kwargs
    ) -> None:
        """Runs a rule on the campaign as it stands, and commits its draft."""
        self.attempt(lambda: self.offer(rule(self.campaign, *arguments, **options)))

    def acting(
        self, rule: Callable[Concatenate[Campaign, P], Draft], *arguments: P.args, **options: P.kwargs
    ) -> Callable[[], None]:
        """`act`, for a button to call. Unlike `partial`, it lets mypy check the arguments."""
        return lambda: self.act(rule, *arguments, **options)

    def offer(self, draft: Draft) -> None:
        """Commits the draft, first putting any objections to the GM."""
        self.allowing(draft.objections, partial(self.commit, draft))

    def allowing(
        self, objections: list[str], go_on: Callable[[list[str]], None], already: Collection[str] = ()
    ) -> None:
        """Asks about the objections not `already` accepted, then goes on with all that have been."""
        if new := [rule for rule in objections if rule not in already]:
            accepted = partial(go_on, [*already, *new])
            ask_to_allow(self.window, str(Objection(new)), partial(self.attempt, accepted))
        else:
            go_on([*already])

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except GmToolError as error:
            inform(self.window, str(error))

    def settle(self, task: Task, throws: list[Throw], allowed: Collection[str] = ()) -> None:
        draft = task.settle(throws)
        # Set first, since the commit has the tabs show it.
        before, self.thrown = self.thrown, (task, throws)
        try:
            self.commit(draft, allowed)
        except GmToolError:
            self.thrown = before
            raise

    def undo(self) -> None:
        if self.staged and len(self.document.journal) <= self.staged.entries:
            self.staged.take_back()
            return
        self.thrown = None
        self.attempt(lambda: self.said.emit(f"Undid: {self.document.undo().name}", "Redo"))

    def redo(self) -> None:
        self.attempt(lambda: self.said.emit(f"Redid: {self.document.redo().name}", "Undo"))

    def leaving(self, go_on: Callable[[], None]) -> None:
        """Before the campaign is put away: dice that are showing go only on purpose."""
        if (staged := self.staged) is None:
            go_on()
            return

        def discard_and_go_on() -> None:
            staged.discard()
            self.attempt(go_on)

        question = (
            "A purchase on the Cost Chart tab has dice showing. Discarding them is noted in the ledger."
        )
        ask(self.window, question, {"Discard the roll": discard_and_go_on}, "Go back")
