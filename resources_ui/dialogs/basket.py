"""One table for several purchases: everyone's, or a basket's."""

from dataclasses import replace
from functools import partial
from typing import Literal

from gm_tool.errors import GmToolError
from gm_tool.model.draft import Draft
from gm_tool.stats import Tag
from gm_tool.views.verdicts import OUTCOME_TONES
from gm_tool.wealth.basket import Basket, Pick, refuse_unless_they_fit
from gm_tool.wealth.buying import Purchase, for_another
from gm_tool.wealth.dice import Outcome, success_in
from gm_tool.wealth.routes import Route
from gm_tool.words import a_few, capitalised, counted, percent
from resources_ui import theme
from resources_ui.dialogs.afterthoughts import AspectWon, Overrule
from resources_ui.dialogs.forms import Dialog
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.dialogs.secret_roll import hold_dice
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Tick
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.messages import ask
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, ElidedLabel, Label, restyle

_HEADINGS = ("Buyer", "Item", "Roll", "What happens")


def add_to_basket(session: Session, purchase: Purchase, route_chosen: bool) -> None:
    refuse_unless_they_fit([*(pick.purchase for pick in session.basket), purchase])
    session.basket.append(replace(Pick.of(purchase, route_chosen), place=session.campaign.scene.place))
    session.said.emit(f"{purchase.name} is in the basket. Nothing is bought yet.", "")
    session.shopping.emit()


def empty_basket(session: Session) -> None:
    session.basket = []
    session.shopping.emit()


def buy_basket(session: Session) -> None:
    dialog = BasketDialog(session, [pick.as_of(session.campaign) for pick in session.basket])
    dialog.accepted.connect(partial(empty_basket, session))
    dialog.show()


def buy_for_everyone(session: Session, purchase: Purchase, route_chosen: bool) -> None:
    campaign = session.campaign
    picks = [
        Pick.of(for_another(campaign, purchase, each.id), route_chosen and each.id == purchase.buyer)
        for each in campaign.present
    ]
    BasketDialog(session, picks).show()


def buy_together(session: Session, picks: list[Pick], note: str = "") -> None:
    """With no table where there is nothing to roll or to choose."""
    basket = Basket(session.campaign, map(replace, picks), session.open_rolls, note)
    if basket.is_plain:
        session.commit(basket.draft())
    else:
        BasketDialog(session, picks, note).show()


class BasketDialog(Dialog):
    def __init__(self, session: Session, picks: list[Pick], note: str = "") -> None:
        if session.secret_roll:
            picks = [replace(pick, purchase=replace(pick.purchase, secret=True)) for pick in picks]
        self.basket = basket = Basket(session.campaign, picks, session.open_rolls, note)
        super().__init__(session, f"Buy {a_few(pick.purchase.item.name for pick in basket.picks)}")
        hold_dice(self, lambda: [basket.so_far])
        self._shown: Pick | None = None
        self._allowed: list[str] = []

        self.table = TableView("Purchases", ListModel(self, _HEADINGS, self._cells), (6, 11, 10, 0))
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        # A column that says the same all the way down is left to the title.
        self.table.setColumnHidden(0, len({pick.purchase.buyer for pick in picks}) == 1)
        self.table.setColumnHidden(1, len(picks) > 1 and len({pick.purchase.name for pick in picks}) == 1)
        self.heading, self.words = ElidedLabel(role="title"), Label(wrap=True)
        self.route: Dropdown[Route | Literal["leave out"]] = Dropdown("Pays with")
        self.route.setSizeAdjustPolicy(Dropdown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.walks_away = Tick("Walks away")
        self.overrule, self.aspect = Overrule(self._overrule), AspectWon()
        self.dice = RollPanel(session)
        self.dice.objections = lambda: [self._shown.obstacle] if self._shown and self._shown.obstacle else []
        # One button is highlighted, and that is the table's.
        self.dice.roll_button.setProperty("role", "")
        self.problem = Label(wrap=True)
        self.rest = Button("Roll the rest", self._roll_the_rest, "primary")
        self.ok = Button("Buy", self._buy, "primary")

        side = Scrolled(
            holder(
                column(
                    self.heading,
                    self.route,
                    self.words,
                    self.walks_away,
                    self.aspect,
                    self.dice,
                    row(STRETCH, self.overrule),
                    STRETCH,
                )
            )
        )
        side.setFixedWidth(min(theme.em(25), self.screen().availableGeometry().width() * 2 // 5))
        both = row(self.table, side, grow=self.table, gap=16)
        buttons = row(self.problem, Button("Cancel", self.reject), self.rest, self.ok, grow=self.problem)
        column(both, buttons, on=self, grow=both, margin=18, gap=12)
        self.table.moved.connect(self._show_pick)
        self.route.activated.connect(self._route_chosen)
        self.walks_away.clicked.connect(self._ending_chosen)
        self.aspect.textEdited.connect(self._aspect_named)
        self.dice.switch.clicked.connect(self._show_pick)
        self.dice.rolled.connect(self._rolled)
        self.fit(theme.em(74), theme.em(29))
        self._refresh()

    def show(self) -> None:
        super().show()
        self._go_on()

    def reject(self) -> None:
        discarded = self.basket.discard(self.session.campaign)
        if not discarded.events:
            super().reject()
            return
        question = "Dice are showing. Discarding them is noted in the ledger, and nothing is bought."
        ask(self, question, {"Discard the rolls": partial(self._discard, discarded)}, "Go back")

    def _discard(self, draft: Draft) -> None:
        self.session.attempt(partial(self.session.commit, draft))
        super().reject()

    def _cells(self, pick: Pick) -> list[Cell]:
        campaign, purchase, out = self.basket.campaign, pick.purchase, pick.stage == "left out"
        tag = (
            Tag("Left out") if out else Tag("Waits") if pick.stage == "waiting" else Tag("✓ No roll", "good")
        )
        if pick.roll:
            outcome = purchase.outcome(pick.roll)
            tag = Tag(f"{capitalised(outcome.name)} · {pick.roll.dice}", OUTCOME_TONES[outcome])
        elif pick.stage == "to roll":
            tag = Tag(f"Roll · {percent(success_in(purchase.spending_roll.odds))} success", "warn")
        what = Cell(pick.words, faded=True)
        if pick.stage in ("ready", "to roll"):
            verb = "Walks away" if pick.walks_away else "Buys" if pick.stage == "ready" else "Rolls"
            penalty = f". {pick.words}" * bool(pick.roll)
            what = Cell(verb + f" with {pick.paid_with}" * bool(pick.paid_with) + penalty, emphasis=verb)
        return [
            Cell(campaign.character(purchase.buyer).name, faded=out),
            Cell(purchase.name, faded=out),
            Cell(tag=tag),
            what,
        ]

    def _refresh(self) -> None:
        basket = self.basket
        basket.rehearse()
        self.table.rows.show(basket.picks)
        to_roll, ready = basket.at("to roll"), basket.at("ready")
        self.rest.setVisible(bool(to_roll))
        self.ok.setVisible(not to_roll)
        self.ok.setEnabled(bool(ready))
        self.ok.relabel(
            f"Settle {counted(len(ready), 'purchase')}" + " in secret" * basket.picks[0].purchase.secret
        )
        self.problem.setText("")
        self.session.dice_moved.emit()
        self._show_pick()

    def _show_pick(self) -> None:
        if (pick := self.table.current) is None:
            return
        basket, purchase, locked = self.basket, pick.purchase, self.basket.is_locked(pick)
        if pick is not self._shown or pick.roll != self.dice.roll:
            self._shown = pick
            self.dice.resume(pick.roll)
            self.aspect.setText(purchase.aspect)
        campaign = basket.left_for(pick)
        self.heading.setText(f"{campaign.character(purchase.buyer).name}: {purchase.name}")
        chosen: Route | Literal["leave out"] = "leave out" if pick.stage == "left out" else purchase.route
        self.route.offer([*pick.ways, ("Leave it out", "leave out")], chosen)
        self.route.setEnabled(not pick.roll and not locked)
        told = "" if pick.stage == "ready" and not pick.roll else pick.words.removesuffix(".")
        lines = [
            pick.obstacle,
            f"{told}." * bool(told),
            "A later roll depends on this one, so it cannot be changed." * locked,
        ]
        self.words.say(" ".join(filter(None, lines)), "bad" * bool(pick.obstacle))
        self.walks_away.setVisible(bool(pick.roll))
        self.walks_away.setChecked(pick.walks_away)
        if pick.roll:
            self.walks_away.relabel(f"Walks away: {pick.if_left[:1].lower()}{pick.if_left[1:]}")
        self.dice.setVisible(bool(pick.roll) or pick.stage == "to roll")
        self.dice.show_challenge(campaign, purchase.spending_roll, purchase.ruled)
        self.aspect.show_roll(purchase, pick.roll)
        self.overrule.show_roll(purchase, pick.roll)
        for widget in (self.dice, self.walks_away, self.overrule):
            widget.setEnabled(not locked)
        # While dice are being typed, Enter enters them.
        for button in (self.rest, self.ok):
            restyle(button, "role", "" if self.dice.typed.isVisibleTo(self) else "primary")

    def _go_on(self) -> None:
        """To the next who has to roll. Real dice are typed one after another, with no other key between."""
        basket = self.basket
        waiting = basket.at("to roll")
        if waiting or self.table.current is None:
            self.table.go_to(basket.picks.index(waiting[0]) if waiting else 0)
        if waiting and self.dice.is_typing:
            self.dice.take_focus()
        else:
            (self.rest if waiting else self.ok).setFocus()

    def _route_chosen(self) -> None:
        if self._shown:
            self._shown.route = self.route.value
            self._refresh()

    def _ending_chosen(self, walks_away: bool) -> None:
        if self._shown:
            self._shown.walks_away = walks_away
            self._refresh()

    def _aspect_named(self) -> None:
        if self._shown:
            self._shown.purchase = replace(self._shown.purchase, aspect=self.aspect.value)
            self._refresh()

    def _overrule(self, outcome: Outcome | None) -> None:
        if (pick := self._shown) and pick.roll:
            pick.purchase = replace(pick.purchase, ruled=outcome)
            self._allowed.append(pick.purchase.overruling(pick.roll))
            self._refresh()

    def _rolled(self) -> None:
        if pick := self._shown:
            first, pick.roll = pick.roll is None, self.dice.roll
            self._allowed += self.dice.allowed
            self._refresh()
            if first and self.dice.is_typing:
                self._go_on()
            else:
                self.table.setFocus()

    def _roll_the_rest(self) -> None:
        def roll(allowed: list[str]) -> None:
            self._allowed = allowed
            rolled = self.basket.at("to roll")
            self.basket.roll_the_rest(self.session.rng)
            self._refresh()
            self.table.go_to(self.basket.picks.index(rolled[0]))
            (self.rest if self.basket.at("to roll") else self.ok).setFocus()

        obstacles = [pick.obstacle for pick in self.basket.at("to roll") if pick.obstacle]
        self.session.allowing(obstacles, roll, self._allowed)

    def _buy(self) -> None:
        def commit(draft: Draft, allowed: list[str]) -> None:
            self.session.commit(draft, allowed)
            self.accept()

        try:
            draft = self.basket.draft()
            self.session.allowing(draft.objections, partial(commit, draft), self._allowed)
        except GmToolError as error:
            self.problem.say(str(error), "bad")
