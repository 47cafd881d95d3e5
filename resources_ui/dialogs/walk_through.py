"""Time passing, with a stop at each halt."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QProgressBar

from gm_tool.errors import GmToolError, Refusal
from gm_tool.model.passage import Halt, PlanCame
from gm_tool.play.skip import Skip
from gm_tool.reservoirs.journey import DaysDice, RanDry
from gm_tool.stats import Stat
from gm_tool.wealth.bills import Bill
from gm_tool.wealth.upkeep import Upkeep
from resources_ui import theme
from resources_ui.dialogs.forms import Dialog
from resources_ui.dialogs.halts.bill import BillPage
from resources_ui.dialogs.halts.days_dice import DaysDicePage
from resources_ui.dialogs.halts.page import Page, PlanPage, RanDryPage
from resources_ui.dialogs.halts.upkeep import UpkeepPage
from resources_ui.dialogs.secret_roll import hold_dice, secret_tick
from resources_ui.session import Session
from resources_ui.widgets.card_row import CardRow, caption, quiet
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.messages import ask
from resources_ui.widgets.text import Button, ElidedLabel, Label, Press, shortened

_LOGGED = 8


def walk_through(session: Session, skip: Skip) -> None:
    """A skip with no halt takes no dialog."""
    if skip.waiting:
        WalkThrough(session, skip).start()
    else:
        session.commit(skip.draft)


class WalkThrough(Dialog):
    def __init__(self, session: Session, skip: Skip) -> None:
        super().__init__(session, "Time passes" if skip.last_day > skip.first_day else "Falling due early")
        self.skip = skip
        self._rolled_for: set[int | None] = set()
        self.page: Page | None = None
        self.where, self.progress = ElidedLabel(role="caption"), QProgressBar(self, textVisible=False)
        self.progress.setAccessibleName("Days gone")
        self.heading, self.problem, self.log = Label(role="title", wrap=True), Label(wrap=True), Card()
        self._slot = column()
        self.stop = Button("Stop here", partial(self._try, self._stop))
        self.roll_all = Button(
            "Roll them all", partial(self._try, self._roll_all), tip="These, and all that come after"
        )
        self.go = Button("Go on", partial(self._try, self._act), "primary")
        self._body = Scrolled(holder(column(self.heading, self._slot, self.log, STRETCH, gap=10)))
        # A die that is out of reach would count as kept.
        self._body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        buttons = row(self.stop, self.roll_all, STRETCH, Button("Cancel", self.reject), self.go)
        hold_dice(self, lambda: self.page.endings() if self.page else [])
        top = row(self.where, secret_tick(self), grow=self.where)
        column(top, self.progress, self._body, self.problem, buttons, on=self, grow=self._body, margin=18)
        self.fit(theme.em(40), theme.em(33))

    def start(self) -> None:
        # One Enter too many at the last halt must not set out on another skip.
        window = self.session.window
        if window and isinstance(window.focusWidget(), QAbstractButton | QAbstractSpinBox):
            window.setFocus()
        self._turn_the_page()
        self.show()
        self._take_focus()

    def reject(self) -> None:
        if not (self.page and self.page.begun) and not self.skip.discard().events:
            super().reject()
            return
        question = "Dice have been rolled. Calling off the skip discards them, which is noted in the ledgers."
        ask(self, question, {"Discard the rolls": self._discard}, "Go back")

    def _discard(self) -> None:
        if self.page and self.page.begun:
            with suppress(Refusal):  # a face that cannot be read is no roll to log
                self.page.hand_in()
                self.skip.stop_tomorrow()
                self.skip.go_on(self.session.rng)
        self.accept()
        self.session.attempt(partial(self.session.commit, self.skip.discard()))

    def _try(self, action: Press) -> None:
        self.problem.say("")
        try:
            action()
        except GmToolError as error:
            self.problem.say(str(error), "bad")

    def _act(self) -> None:
        if self.page:
            self.page.act()

    def _stop(self) -> None:
        if self.page and self.page.begun:
            self.page.hand_in()  # which may refuse, before the skip is cut short
            self.skip.stop_tomorrow()
            self.page.act()
            return
        waiting = self.skip.waiting
        self.skip.stop_here()
        if self.skip.waiting is waiting:
            self._refresh()
            self._take_focus()
        else:
            self._next()

    def _roll_all(self) -> None:
        # A grid with nothing ticked has not been rolled at the table.
        if self.page and (self.page.begun or not isinstance(self.page, DaysDicePage)):
            self.page.hand_in()
        self.skip.roll_on(self.session.rng)
        self._next()

    def _next(self) -> None:
        if self.skip.waiting:
            self._turn_the_page()
            self._take_focus()
        else:
            self.accept()
            # Each objection was put to the GM at its halt.
            self.session.attempt(partial(self.session.commit, self.skip.draft, self.skip.draft.objections))

    def _turn_the_page(self) -> None:
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        self.page = self._page_for(self.skip.halts[0])
        self._slot.addWidget(self.page)
        self.page.show()
        if (lacking := self.page.minimumSizeHint().width() + theme.em(4) - self.width()) > 0:
            self.fit(self.width() + lacking, self.height())
        self.page.changed.connect(self._refresh)
        self.page.rolled.connect(self._take_focus)
        self.page.settled.connect(self._next)
        self.problem.say("")
        self.log.show_rows(self._log())
        self._body.verticalScrollBar().setValue(0)
        self._refresh()

    def _page_for(self, halt: Halt) -> Page:
        session, skip = self.session, self.skip
        match halt:
            case Upkeep():
                return UpkeepPage(session, skip, [each for each in skip.halts if isinstance(each, Upkeep)])
            case Bill():
                return BillPage(session, skip, halt)
            case DaysDice():
                return DaysDicePage(session, skip, halt, self._rolled_for)
            case RanDry():
                return RanDryPage(session, skip, halt)
            case PlanCame():
                return PlanPage(session, skip, halt)
        return Page(session, skip, halt)

    def _take_focus(self) -> None:
        if self.page and not self.page.take_focus():
            self.go.setFocus()

    def _refresh(self) -> None:
        skip, page, campaign = self.skip, self.page, self.skip.draft.campaign
        if page is None:
            return
        days, gone = skip.last_day - skip.first_day, skip.days_gone
        date = campaign.calendar.label(campaign.today, with_weekday=True)
        self.where.setText(date + f" · {gone:,} of {days:,} days gone" * (days > 1))
        self.progress.setVisible(days > 1)
        self.progress.setRange(0, max(1, days))
        self.progress.setValue(gone)
        self.heading.setText(shortened(page.heading, 200))
        self.stop.relabel("Stop after this day" if page.begun else "Stop here")
        self.stop.setVisible(gone < days and bool(gone or page.begun))
        self.roll_all.setVisible(skip.halts[0].is_roll)
        self.go.setVisible(bool(page.action))
        self.go.relabel(page.action)
        self.session.dice_moved.emit()

    def _log(self) -> list[CardRow]:
        standing, told = self.skip.standing(), self.skip.draft.events
        if isinstance(self.skip.waiting, PlanCame) and self.skip.waiting.plan.kind == "reminder":
            told = told[:-1]  # the heading says it
        rows = [caption("Dice left"), *map(CardRow, standing)] if standing else []
        rows += [caption("So far")] if told else []
        for event in reversed(told[-_LOGGED:]):
            detail = " · ".join(filter(None, [event.date, event.told().dice, event.change]))
            rows.append(CardRow(Stat(event.sentence, detail=detail)))
        return rows + [quiet("The ledgers will have the earlier ones.")] * (len(told) > _LOGGED)
