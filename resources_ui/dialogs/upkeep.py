"""Time passing, with a stop at each upkeep roll."""

from functools import partial

from gm_tool.model.draft import Draft
from gm_tool.model.records import Purse
from gm_tool.play.skip import Skip
from gm_tool.stats import Stat
from gm_tool.wealth.upkeep import DIFFICULTY, WARNING, Upkeep, rehearsed
from gm_tool.words import capitalised
from resources_ui import theme
from resources_ui.dialogs.fate_dice import EndingButton
from resources_ui.dialogs.forms import Dialog
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.session import Session
from resources_ui.widgets.card_row import CardRow, caption, quiet
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.messages import ask
from resources_ui.widgets.text import Button, Label

_LOGGED = 40


class UpkeepDialog(Dialog):
    def __init__(self, session: Session, skip: Skip) -> None:
        super().__init__(session, "Upkeep")
        self.skip = skip
        self.heading, self.terms = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.panel = RollPanel(session)
        self.panel.rolled.connect(self._refresh)
        self.log = Card()
        self.settle = EndingButton(self._settle)
        self.waive = Button("Waive this roll", self._waive)
        self.roll_all = Button("Roll them all", self._roll_all)
        self.cancel = Button("Cancel", self.reject)
        self.finish = Button("Done", self.accept, "primary")
        body = Scrolled(holder(column(self.heading, self.terms, self.panel, self.log, STRETCH)))
        buttons = row(self.roll_all, self.waive, STRETCH, self.cancel, self.finish)
        column(body, self.settle, buttons, on=self, grow=body, margin=18)
        self.fit(theme.em(32), theme.em(31))
        self._refresh()

    @property
    def _upkeep(self) -> Upkeep | None:
        return self.skip.waiting if isinstance(self.skip.waiting, Upkeep) else None

    def reject(self) -> None:
        if self._upkeep:
            self._upkeep.roll = self.panel.roll
        discarded = self.skip.discard()
        if not self.skip.waiting or not discarded.events:
            super().reject()
            return
        question = "Dice have been rolled. Calling off the skip discards them, which is noted in the journal."
        ask(self, question, {"Discard the rolls": partial(self._discard, discarded)}, "Go back")

    def _discard(self, draft: Draft) -> None:
        self.accept()
        self.session.attempt(partial(self.session.commit, draft))

    def _settle(self) -> None:
        if self._upkeep and self.panel.roll:
            self.skip.settle(partial(self._upkeep.settle, roll=self.panel.roll))
            self._next()

    def _waive(self) -> None:
        if self._upkeep:
            self.skip.settle(partial(self._upkeep.waive, seen=self.panel.roll))
            self._next()

    def _roll_all(self) -> None:
        if self._upkeep and self.panel.roll:
            self.skip.settle(partial(self._upkeep.settle, roll=self.panel.roll))
        self.skip.roll_all(self.session.rng)
        self._next()

    def _next(self) -> None:
        self.panel.clear()
        if not self.skip.waiting:
            self.session.attempt(partial(self.session.commit, self.skip.draft))
        self._refresh()

    def _refresh(self) -> None:
        upkeep, roll, campaign = self._upkeep, self.panel.roll, self.skip.draft.campaign
        date = campaign.calendar.label(campaign.today)
        for widget in (self.panel, self.waive, self.roll_all, self.cancel):
            widget.setVisible(upkeep is not None)
        self.finish.setVisible(upkeep is None)
        self.settle.setVisible(roll is not None)
        self.log.show_rows(self._log())
        if upkeep is None:
            self.heading.setText(f"It is now {date}")
            self.terms.setText("The whole skip is one step, and Undo takes it back.")
            self.finish.setFocus()
            return
        purse = campaign.get(Purse, upkeep.purse)
        self.heading.setText(f"{campaign.character(upkeep.character).name} rolls upkeep of {purse.name}")
        self.terms.setText(
            f"{date}. The purse is at level {purse.level}; the difficulty is {DIFFICULTY}. {WARNING}"
        )
        self.panel.show_challenge(campaign, upkeep.challenge)
        if roll:
            upkeep.roll = roll
            self.settle.spell_out("Settle the roll", capitalised(rehearsed(self.skip.draft, [upkeep])[0]))
            self.settle.setFocus()
        else:
            self.panel.take_focus()

    def _log(self) -> list[CardRow]:
        told = [event for event in self.skip.draft.events if event.topic() != "time"]
        rows = [caption("On the way")] if told else []
        if len(told) > _LOGGED:
            rows.append(quiet(f"The last {_LOGGED}; the ledgers have them all."))
        for event in told[-_LOGGED:]:
            rows.append(
                CardRow(
                    Stat(
                        event.sentence,
                        detail=" · ".join(filter(None, [event.date, event.told().dice, event.change])),
                    )
                )
            )
        return rows
