"""The door between the widgets and the open campaign."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Concatenate, Literal, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gm_tool.document import Document
from gm_tool.errors import GmToolError, Objection, Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Cost, Place, Reservoir
from gm_tool.reservoirs.dice import Throw
from gm_tool.reservoirs.task import Task
from gm_tool.search import SearchIndex
from gm_tool.wealth.chart import chart_index, chart_of, cheapest_first
from gm_tool.wealth.places import Market
from gm_tool.words import listed
from resources_ui.preferences import Preferences
from resources_ui.widgets.messages import ask, ask_to_allow, inform

if TYPE_CHECKING:
    from gm_tool.wealth.basket import Pick
    from gm_tool.wealth.open_rolls import OpenRolls

P = ParamSpec("P")
TabKey = Literal["welcome", "party", "cost_chart", "ledgers", "reservoirs", "points", "calendar"]


class Session(QObject):
    changed = Signal()  # the campaign, or who is selected
    said = Signal(str, str)  # for the status line: what happened, and "Undo", "Redo" or nothing to offer
    shopping = Signal()  # the open rolls, the basket, or whose prices are on show
    tab_wanted = Signal(str)
    show_players = Signal()
    show_market = Signal()  # which opens the player window, but does not raise it over the GM's
    typing = Signal(str)  # the start of a phrase, for the quick bar to go on with
    dice_moved = Signal()  # those of a dialog

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.preferences = preferences
        self.rng = Random()
        self.opened: Document | None = None
        self.basket: list[Pick] = []
        self.thrown: tuple[Task, list[Throw]] | None = None  # the last resource dice
        self.on_board: int | None = None  # the reservoir that is selected, while the board is in view
        self.on_calendar: int | None = None  # likewise, the day on the Calendar tab
        self.in_hand: Callable[[], Sequence[Draft]] | None = None  # what would settle a dialog's dice
        self.secret_roll = False  # the GM has said so of the next one
        self.blanked = self.market_shown = False  # in the player window
        self._selected: int | None = None
        self._open_rolls: OpenRolls | None = None
        self._browsing: tuple[str, int] | None = None  # a place's prices, and where the party then was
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
        return chosen if chosen and not chosen.enemy else next(iter(self.campaign.active), None)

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
        """At the usual prices, with its hidden lines, and the very same list until the chart changes."""
        campaign = self.opened.campaign if self.opened else None
        table = campaign.table(Cost) if campaign else None
        if self._chart is None or self._chart[0] is not table:
            self._chart, self._index = (table, chart_of(campaign, with_hidden=True)), None
        return self._chart[1]

    @property
    def chart_index(self) -> SearchIndex[Cost]:
        """Of every place's goods and the hidden lines too, so that moving on costs no new index."""
        chart = self.chart
        if self._index is None:
            self._index = chart_index(cheapest_first(self.campaign.all(Cost)) if self.opened else chart)
        return self._index

    @property
    def market(self) -> Market:
        """Whose prices the chart shows: where the party is, unless the GM has looked elsewhere since."""
        campaign = self.campaign
        if self._browsing and self._browsing[0] == campaign.scene.place:
            return Market(campaign, campaign.table(Place).get(self._browsing[1]))
        self._browsing = None
        return Market.here(campaign)

    def browse(self, place: Place | None) -> None:
        self._browsing = self.campaign.scene.place, place.id if place else 0
        self.shopping.emit()

    @property
    def open_rolls(self) -> "OpenRolls":
        if self._open_rolls is None:
            from gm_tool.wealth.open_rolls import OpenRolls

            self._open_rolls = OpenRolls()
        return self._open_rolls

    @property
    def rolling(self) -> list[Character]:
        """Those who have dice showing. Asking loads none of the rules of buying."""
        return [self.campaign.character(each.purchase.buyer) for each in self._open_rolls or ()]

    def show(self, document: Document | None, character: int | None = None) -> None:
        self.opened, self._selected, self.thrown = document, character, None
        self._open_rolls, self._browsing, self.basket = None, None, []
        self.secret_roll = self.market_shown = False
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

    def hold(self, endings: Callable[[], Sequence[Draft]] | None) -> None:
        self.in_hand = endings
        self.dice_moved.emit()

    def roll_in_secret(self, secret: bool) -> None:
        if secret != self.secret_roll:
            self.secret_roll = secret
            self.changed.emit()

    def commit(self, draft: Draft, allowed: Collection[str] = (), *, rolled_earlier: bool = False) -> None:
        """Dice that were `rolled_earlier` are not the next roll, which the GM may have made secret."""
        if secret := self.secret_roll and not rolled_earlier and draft.has_dice:
            draft.conceal()
        if entry := self.document.commit(draft, allowed):
            self.said.emit("In secret: " * secret + entry.summary, "Undo")
        if secret:
            self.roll_in_secret(False)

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
        self.spare_open_rolls(draft)
        self.allowing(draft.objections, partial(self.commit, draft))

    def spare_open_rolls(self, draft: Draft) -> None:
        if self._open_rolls:
            self._open_rolls.refuse_to_strand(draft)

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
        if self.rolling and self._undo_meets_dice():
            return
        self.thrown = None
        self.attempt(lambda: self.said.emit(f"Undid: {self.document.undo().name}", "Redo"))

    def _undo_meets_dice(self) -> bool:
        """It goes no further back than any open roll, and takes a +2 only from the one on show."""
        since = [each for each in self.open_rolls if len(self.document.journal) <= each.entries]
        own = self.open_rolls.of(self.selected)
        if own and own in since and own.take_back():
            self.said.emit(f"Took back the +2 on {self.someone.name}’s roll", "")
            self.shopping.emit()
        elif since:
            whose = listed(self.campaign.character(each.purchase.buyer).name for each in since)
            self.said.emit(
                f"Dice are showing on the Cost Chart tab, for {whose}. Settle or discard them first.", ""
            )
        return bool(since)

    def redo(self) -> None:
        self.attempt(lambda: self.said.emit(f"Redid: {self.document.redo().name}", "Undo"))

    def leaving(self, go_on: Callable[[], None]) -> None:
        """Before the campaign is put away: dice that are showing go only on purpose."""
        if not (rolling := self.rolling):
            go_on()
            return

        def discard_and_go_on() -> None:
            for each in self.open_rolls:
                self.commit(each.discard(self.campaign))
                self.open_rolls.close(each)
            self.shopping.emit()
            go_on()

        whose = listed(each.name for each in rolling)
        question = (
            f"The Cost Chart tab has dice showing, for {whose}. Discarding them is noted in the ledger."
        )
        answer = "Discard the roll" + "s" * (len(rolling) > 1)
        ask(self.window, question, {answer: partial(self.attempt, discard_and_go_on)}, "Go back")
