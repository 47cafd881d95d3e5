from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost
from gm_tool.views.verdicts import Means
from gm_tool.wealth import buying
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.loans import Credit
from gm_tool.wealth.open_rolls import OpenRoll
from gm_tool.wealth.routes import Route, loan_routes, open_routes
from gm_tool.wealth.shopping import terms_of
from resources_ui import dialogs
from resources_ui.dialogs.afterthoughts import AspectWon, Overrule
from resources_ui.dialogs.campaign_fields import by_name
from resources_ui.dialogs.fate_dice import EndingButton, spell_out_endings
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.session import Session
from resources_ui.tabs.cost_chart.credit_fields import CreditFields
from resources_ui.tabs.cost_chart.purchase_options import PurchaseOptions
from resources_ui.tabs.cost_chart.route_rows import route_rows
from resources_ui.widgets.cards import Card
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import MARGIN, STRETCH, Panel, Scrolled, column, focus_in_view, holder, row
from resources_ui.widgets.text import Button, Label, restyle, shortened


class PurchasePanel(Panel):
    """The selected buyer's open roll, or else their purchase of what is picked on the chart."""

    purse_changed = Signal()
    ended = Signal()  # the keyboard is wanted back at the chart

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.purchase: Purchase | None = None
        self.open: OpenRoll | None = None
        self._item: Cost | None = None
        self._purse: int | None = None  # one that the GM chose
        self._route: Route | None = None  # likewise
        self._buyer: int | None = None  # for whom they chose them
        self._document: Document | None = None
        self.settling = False  # the tab waits to refresh until the purchase has ended

        self.buyer: Dropdown[int] = Dropdown("Buyer")
        self.purse: Dropdown[int] = Dropdown("Purse")
        self.title, self.terms = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.obstacle = Label(wrap=True)
        self.options, self.credit, self.routes = PurchaseOptions(), CreditFields(), Card()
        self.dice = RollPanel(session)
        self.dice.objections = self._objections
        self.aspect, self.overrule = AspectWon(), Overrule(self._overrule)
        self.buy, self.walk_away = EndingButton(self._buy), EndingButton(self._walk_away)
        self.to_basket = Button(
            "Add to basket", self._to_basket, "link", "Several things, bought as one step"
        )
        self.everyone = Button("For everyone…", self._for_everyone, "link", "Each who is present buys it")
        self.discard = Button(
            "Discard the roll", self._discard, "link", "Nothing is spent, and the ledger notes it"
        )

        payer = row(self.buyer, Label("pays from", "muted"), self.purse, grow=self.purse)
        heading = column(self.title, self.terms, gap=2)
        self._stages = column(
            heading, self.obstacle, self.options, self.credit, self.dice, self.routes, STRETCH, gap=10
        )
        stages = Scrolled(holder(self._stages))
        links = row(STRETCH, self.to_basket, self.everyone, self.overrule, self.discard)
        endings = column(self.aspect, row(self.buy, self.walk_away), links, gap=4)
        column(payer, stages, endings, on=self, grow=stages, margin=MARGIN, gap=10)

        self.buyer.activated.connect(self._buyer_chosen)
        self.purse.activated.connect(self._purse_chosen)
        self.options.changed.connect(self.refresh)
        self.credit.changed.connect(self._afterthought)
        self.aspect.textEdited.connect(self._afterthought)
        self.aspect.returnPressed.connect(self.buy.setFocus)
        self.dice.rolled.connect(self._rolled)

    def means(self, buyer: int) -> Means:
        """By which the chart is judged: every purse, unless the GM has chosen one."""
        rolls, own = self.session.open_rolls, self.open and self.open.purchase.route.purse
        return Means(rolls.left_for(self.session.campaign, buyer), buyer, rolls.purses - {own}, self._purse)

    def show_item(self, item: Cost | None) -> None:
        if item != self._item:
            self._item, self._route = item, None
            self.options.for_another_item()
            self.refresh()

    def choose(self, route: Route) -> None:
        self._purse, self._route = route.purse, route
        self.credit.show_credit(Credit(self.credit.value.lender, owed=route.way == "loan"))
        self.purse_changed.emit()
        self.begin()

    def begin(self) -> None:
        """Puts the keyboard where the next step is."""
        choices = [button for view in self.routes.views for button in view.buttons if button.isVisible()]
        if self.open or self.purchase is None:
            self.buy.setFocus()
        elif choices and (self._objections() or self._hold()) and self._has_another_way(self.purchase):
            focus_in_view(choices[0])
        elif self.dice.isVisible():
            self.dice.take_focus()
        elif self.buy.isVisible():
            self.buy.setFocus()

    def buy_now(self) -> None:
        """Buys at once what is plain. A Secret tick may be left over, so that waits."""
        if self.purchase and not self._hold() and self.purchase.is_plain(self.session.campaign):
            self._buy()
        else:
            self.begin()

    def start_afresh(self) -> None:
        """Back to the best route and the usual terms."""
        self._purse = self._route = None
        self.options.for_another_item()
        self.dice.follow_setting()
        if not self.open:
            self.credit.show_credit(Credit())

    def refresh(self) -> None:
        self._follow_buyer()
        campaign = self.session.open_rolls.left_for(self.session.campaign, self.session.selected)
        self.purchase = purchase = self.open.purchase if self.open else self._planned(campaign)
        self._show_payer(campaign)
        for widget in (self.options, self.to_basket):
            widget.setVisible(bool(purchase and not self.open))
        self.everyone.setVisible(bool(purchase and not self.open) and len(campaign.present) > 1)
        self.discard.setVisible(bool(self.open))
        if purchase is None:
            self.title.setText("Nothing chosen")
            self.terms.setText("Pick something from the chart, or make it up with Other.")
            self._hide_stages()
            return
        self.title.setText(purchase.name + " in bulk" * purchase.bulk + ", in secret" * purchase.secret)
        try:
            self.terms.setText(terms_of(campaign, purchase, rolled=bool(self.open)))
            self.credit.show_terms(campaign, purchase)
            self._show_roll(campaign, self.open) if self.open else self._show_plan(campaign, purchase)
        except Refusal as refusal:
            # With dice showing, something that they rest on may have been undone or removed.
            self._hide_stages(str(refusal))

    def _follow_buyer(self) -> None:
        session, open = self.session, self.session.open_rolls.of(self.session.selected)
        if self._document is not session.opened:
            self._document = session.opened
            self._end()
        if self._buyer != session.selected or self.open is not open:
            # A key that was meant for the last buyer must not act on this one.
            focused = self.window().focusWidget()
            if any(
                each.isAncestorOf(focused)
                for each in (self.dice, self.buy, self.walk_away, self.discard)
                if focused
            ):
                self.setFocus()
            if self._buyer != session.selected:
                self._buyer, self._purse, self._route = session.selected, None, None
                self.options.for_another_buyer()
                self.dice.follow_setting()
            self.open = open
            self.dice.resume(None)
            self.credit.show_credit(open.credit if open else Credit())
            self.aspect.setText(open.purchase.aspect if open else "")
        if open and self.dice.roll != open.roll:
            self.dice.resume(open.roll)

    def _planned(self, campaign: Campaign) -> Purchase | None:
        buyer = self.session.selected
        if self._item is None or buyer is None:
            return None
        if self._purse not in [purse.id for purse in campaign.purses_of(buyer)]:
            self._purse = self._route = None
        purchase = self.options.applied_to(buying.usual_purchase(campaign, buyer, self._item))
        asked = campaign, buyer, purchase.level
        if self._route and self._route in open_routes(*asked) + loan_routes(*asked):
            return replace(purchase, route=self._route)
        # With no route open, the purse that comes closest says why.
        closest = self._purse or [*loan_routes(*asked), purchase.route][0].purse
        return replace(purchase, route=self.means(buyer).best(purchase.level) or Route(closest))

    def _show_payer(self, campaign: Campaign) -> None:
        buyer, rolling = self.session.selected, self.session.rolling
        cast = (each for each in campaign.cast if not each.retired or each.id == buyer or each in rolling)
        self.buyer.offer(by_name(cast, 9), buyer)
        purses = [
            (f"Level {effective_level(campaign, each)} · {shortened(each.name, 22)}", each.id)
            for each in campaign.purses_of(buyer or 0)
        ]
        self.purse.offer(purses, self.purchase.route.purse if self.purchase else self._purse)
        self.purse.setEnabled(not self.open)

    def _hide_stages(self, why: str = "") -> None:
        self.obstacle.say(why, "bad")
        self.routes.show_rows([])
        for widget in (self.dice, self.credit, self.aspect, self.overrule, self.buy, self.walk_away):
            widget.hide()

    def _show_plan(self, campaign: Campaign, purchase: Purchase) -> None:
        hold, challenge = self._hold(), purchase.challenge(campaign)
        obstacle, spent = hold or purchase.obstacle(campaign), purchase.route.uses_up(campaign)
        wait = "" if hold else self.session.open_rolls.worth_a_wait(campaign, purchase)
        told = filter(None, [obstacle or f"Uses {spent}." * bool(spent), wait])
        self.obstacle.say(" ".join(told), "bad" if obstacle else "special")
        self.options.show_terms(campaign, purchase)
        self.routes.show_rows(route_rows(self.session, campaign, purchase, self.choose, self._pass_to))
        # What the rules allow comes before what they forbid.
        if self._stages.indexOf(self.routes) != (place := 2 if obstacle else 5):
            self._stages.removeWidget(self.routes)
            self._stages.insertWidget(place, self.routes)
        self.dice.setVisible(challenge is not None and not hold)
        if challenge:
            self.dice.roll_button.relabel("Roll anyway…" if obstacle else "Roll")
            restyle(self.dice.roll_button, "tone", "plain" * bool(obstacle))
            self.dice.show_challenge(campaign, challenge)
        for widget in (self.aspect, self.overrule, self.walk_away):
            widget.hide()
        self.buy.setVisible(not challenge and not hold)
        self.buy.spell_out(
            "Buy" + " in secret" * purchase.secret,
            f"No roll; uses {spent}" if spent else "No roll and no penalty",
        )

    def _show_roll(self, campaign: Campaign, open: OpenRoll) -> None:
        purchase, roll = open.purchase, open.roll
        rules = filter(None, [purchase.obstacle(campaign), purchase.overruling(roll)])
        self.obstacle.say(
            " ".join("Allowed anyway. " * (rule in open.allowed) + rule for rule in rules), "bad"
        )
        self.routes.show_rows([])
        self.dice.show_challenge(campaign, purchase.spending_roll, purchase.ruled)
        consequences = (open.ending(campaign, bought=bought).consequence for bought in (True, False))
        spell_out_endings(self.buy, self.walk_away, purchase.outcome(roll), *consequences)
        self.aspect.show_roll(purchase, roll)
        self.overrule.show_roll(purchase, roll)
        for widget in (self.dice, self.buy, self.walk_away):
            widget.show()

    def _has_another_way(self, purchase: Purchase) -> bool:
        """Of the buyer's own. One Enter too many must not pass the purchase to somebody else."""
        asked = self.session.campaign, purchase.buyer, purchase.level, self.session.open_rolls.purses
        return bool(open_routes(*asked) or loan_routes(*asked))

    def _hold(self) -> str:
        """Why the planned purchase must wait for another's roll."""
        if self.purchase is None:
            return ""
        return self.session.open_rolls.hold_on(
            self.session.campaign, self.purchase.buyer, self.purchase.route.purse
        )

    def _objections(self) -> list[str]:
        return list(filter(None, [self.purchase.obstacle(self.session.campaign)])) if self.purchase else []

    def _buyer_chosen(self) -> None:
        self.session.select(self.buyer.value)

    def _pass_to(self, buyer: int) -> None:
        self.session.select(buyer)
        if not self.open:
            self.begin()

    def _purse_chosen(self) -> None:
        self._purse, self._route = self.purse.value, None
        self.purse_changed.emit()

    def _rolled(self) -> None:
        session, roll = self.session, self.dice.roll
        if self.open and roll:
            self.open.roll = roll
        elif self.purchase and roll:
            entries, allowed = len(session.document.journal), list(self.dice.allowed)
            purchase = replace(self.purchase, secret=self.purchase.secret or session.secret_roll)
            self.open = OpenRoll(purchase, roll, entries, allowed, self.credit.value)
            session.open_rolls.open(session.campaign, self.open)
            self.aspect.setText(self.purchase.aspect)
            # Its terms have gone with it, and are not the next buyer's.
            self._purse = self._route = None
            self.options.for_another_item()
            self.options.secret.setChecked(False)
            session.roll_in_secret(False)
        session.shopping.emit()
        self.buy.setFocus()

    def _afterthought(self) -> None:
        if self.open:
            self.open.credit = self.credit.value
            self.open.purchase = replace(self.open.purchase, aspect=self.aspect.value)
            self.refresh()

    def _overrule(self, outcome: Outcome | None) -> None:
        if self.open:
            self.open.overrule(outcome)
            self.session.shopping.emit()

    def _to_basket(self) -> None:
        if purchase := self.purchase:
            self.session.attempt(partial(self._hand_on, dialogs.basket.add_to_basket, purchase))

    def _for_everyone(self) -> None:
        if purchase := self.purchase:
            self.session.attempt(partial(self._hand_on, dialogs.basket.buy_for_everyone, purchase))

    def _hand_on(self, take: Callable[[Session, Purchase, bool], None], purchase: Purchase) -> None:
        take(self.session, purchase, self._purse is not None)
        self.start_afresh()
        self.ended.emit()

    def _buy(self) -> None:
        campaign = self.session.campaign
        if self.open:
            self._offer(self.open.ending(campaign, bought=True).draft)
        elif self.purchase:
            self._offer(buying.buy(campaign, self.purchase).draft)

    def _walk_away(self) -> None:
        if self.open:
            self._offer(self.open.ending(self.session.campaign, bought=False).draft)

    def _discard(self) -> None:
        if self.open:
            self._offer(self.open.discard(self.session.campaign))

    def _offer(self, draft: Draft) -> None:
        """A rule may have come into the way since the dice fell."""
        already, settle = self.open.allowed if self.open else [], partial(self._settle, draft, self.open)
        self.session.attempt(partial(self.session.allowing, draft.objections, settle, already))

    def _settle(self, draft: Draft, open: OpenRoll | None, allowed: list[str]) -> None:
        # The dice stay until the commit has succeeded, but are not shown against what it makes.
        self.settling = True
        try:
            self.session.commit(draft, allowed, rolled_earlier=True)
        finally:
            self.settling = False
        if open:
            self.session.open_rolls.close(open)
        self._end()
        self.ended.emit()

    def _end(self) -> None:
        """A choice made for one purchase ends with it."""
        self.start_afresh()
        self.options.secret.setChecked(False)
