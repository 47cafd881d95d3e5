from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Cost, Plan, Purse
from gm_tool.stats import Stat
from gm_tool.wealth import buying
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.debts import debt_offered
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.routes import Route, Verdict, explain, open_routes
from gm_tool.wealth.stunts import BARGAIN_BONUS
from resources_ui import dialogs
from resources_ui.commands.wealth import ADVANTAGE
from resources_ui.dialogs.campaign_fields import by_name
from resources_ui.dialogs.fate_dice import EndingButton
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.session import Session, StagedRoll
from resources_ui.tabs.cost_chart.purchase_options import PurchaseOptions
from resources_ui.widgets.card_row import Act, CardRow, caption, link
from resources_ui.widgets.cards import Card
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import MARGIN, STRETCH, Panel, Scrolled, column, focus_in_view, holder, row
from resources_ui.widgets.text import Button, Label, restyle, shortened


class PurchasePanel(Panel):
    """Once dice are showing, the purchase is held as it was until it is settled or discarded."""

    purse_changed = Signal()
    settled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.purchase: Purchase | None = None
        self._item: Cost | None = None
        self._route: Route | None = None  # one that the GM chose
        self._buyer: int | None = None  # for whom they chose it
        self._document: Document | None = None
        self._settling = False

        self.buyer: Dropdown[int] = Dropdown("Buyer")
        self.purse: Dropdown[int] = Dropdown("Purse")
        self.title, self.terms = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.obstacle = Label(wrap=True)
        self.options = PurchaseOptions()
        self.routes = Card()
        self.dice = RollPanel(session)
        self.dice.objections = self._objections
        self.buy, self.walk_away = EndingButton(self._buy), EndingButton(self._walk_away)
        self.discard = Button(
            "Discard the roll", self._discard, "link", "Nothing is spent, and the ledger notes it"
        )

        payer = row(self.buyer, Label("pays from", "muted"), self.purse, grow=self.purse)
        heading = column(self.title, self.terms, gap=2)
        self._stages = column(heading, self.obstacle, self.options, self.dice, self.routes, STRETCH, gap=10)
        stages = Scrolled(holder(self._stages))
        endings = column(row(self.buy, self.walk_away), row(STRETCH, self.discard), gap=4)
        column(payer, stages, endings, on=self, grow=stages, margin=MARGIN, gap=10)

        self.buyer.activated.connect(self._buyer_chosen)
        self.purse.activated.connect(self._purse_chosen)
        self.options.changed.connect(self.refresh)
        self.dice.rolled.connect(self._rolled)

    @property
    def paying(self) -> Purse | None:
        """The selected character's purse against which the chart is judged."""
        if self.session.selected is None:
            return None
        purses = self.session.campaign.purses_of(self.session.selected)
        return next((purse for purse in purses if self._route and purse.id == self._route.purse), purses[0])

    def show_item(self, item: Cost | None) -> None:
        if item != self._item and not self.dice.roll:
            self._item = item
            self._route = self._route and Route(self._route.purse)
            self.options.for_another_item()
            self.refresh()

    def begin(self) -> None:
        """Puts the keyboard where the next step is."""
        choices = [button for view in self.routes.views for button in view.buttons if button.isVisible()]
        if choices and self._objections():
            focus_in_view(choices[0])
        elif self.purchase and not self.dice.roll and self.purchase.challenge(self.session.campaign):
            self.dice.take_focus()
        else:
            self.buy.setFocus()

    def buy_now(self) -> None:
        """Buys at once what takes no roll and breaks no rule. A Secret tick may be left over, so it waits."""
        campaign, purchase = self.session.campaign, self.purchase
        if purchase and not (purchase.secret or purchase.challenge(campaign) or purchase.obstacle(campaign)):
            self._buy()
        else:
            self.begin()

    def refresh(self) -> None:
        if self._settling:
            return
        campaign, roll = self.session.campaign, self.dice.roll
        if not roll:
            self.purchase = self._planned(campaign)
        purchase = self.purchase
        self._show_payer(campaign)
        self.options.setVisible(bool(purchase and not roll))
        self.discard.setVisible(bool(roll))
        if purchase is None:
            self.title.setText("Nothing chosen")
            self.terms.setText("Pick something from the chart, or make it up with Other.")
            self._hide_stages()
            return
        try:
            self._show_purchase(campaign, purchase, roll)
        except Refusal as refusal:
            # With dice showing, something that they rest on may have been undone or removed.
            self._hide_stages(str(refusal))

    def _hide_stages(self, why: str = "") -> None:
        self.obstacle.say(why, "bad")
        self.routes.show_rows([])
        for widget in (self.dice, self.buy, self.walk_away):
            widget.hide()

    def _planned(self, campaign: Campaign) -> Purchase | None:
        if self._document is not self.session.opened:
            self._document = self.session.opened
            self._end()
        if self._buyer != self.session.selected:
            self._buyer, self._route = self.session.selected, None
            self.options.for_another_buyer()
            self.dice.follow_setting()
        buyer, purse = self.session.selected, self.paying
        if self._item is None or buyer is None or purse is None:
            return None
        purchase = self.options.applied_to(buying.usual_purchase(campaign, buyer, self._item))
        still_open = self._route and self._route in open_routes(campaign, buyer, purchase.level)
        return replace(purchase, route=self._route if self._route and still_open else Route(purse.id))

    def _show_payer(self, campaign: Campaign) -> None:
        buyer = self.purchase.buyer if self.purchase else self.session.selected
        cast = (each for each in campaign.all(Character) if not each.retired or each.id == buyer)
        self.buyer.offer(by_name(cast, 9), buyer)
        purses = [
            (f"Level {effective_level(campaign, each)} · {shortened(each.name, 22)}", each.id)
            for each in campaign.purses_of(buyer or 0)
        ]
        paying = self.paying
        self.purse.offer(
            purses, self.purchase.route.purse if self.purchase else paying.id if paying else None
        )
        for choice in (self.buyer, self.purse):
            choice.setEnabled(not self.dice.roll)

    def _show_purchase(self, campaign: Campaign, purchase: Purchase, roll: Roll | None) -> None:
        obstacle, route = purchase.obstacle(campaign), purchase.route
        challenge = purchase.spending_roll if roll else purchase.challenge(campaign)
        how = explain(campaign, campaign.get(Purse, route.purse), purchase.level) if not obstacle else ""
        if route.way != "purse":
            how = "{}: {}.".format(*route.describe(campaign, purchase.level))
        if roll and purchase.bargain:
            how += f" Bargain Hunter adds {BARGAIN_BONUS}."
        self.title.setText(purchase.name + " in bulk" * purchase.bulk + ", in secret" * purchase.secret)
        self.terms.setText(f"Level {purchase.level}, difficulty {purchase.item.difficulty}. {how}")
        self.obstacle.say(
            f"Allowed anyway. {obstacle}" if roll and obstacle in self.dice.allowed else obstacle, "bad"
        )
        self.options.show_terms(campaign, purchase)
        self.routes.show_rows([] if roll else self._route_rows(campaign, purchase))
        # What the rules allow comes before what they forbid.
        if self._stages.indexOf(self.routes) != (place := 2 if obstacle else 4):
            self._stages.removeWidget(self.routes)
            self._stages.insertWidget(place, self.routes)
        self.dice.setVisible(challenge is not None)
        if challenge:
            self.dice.roll_button.relabel("Roll anyway…" if obstacle else "Roll")
            restyle(self.dice.roll_button, "tone", "plain" * bool(obstacle))
            self.dice.show_challenge(campaign, challenge)
        self.buy.setVisible(bool(roll or not challenge))
        self.walk_away.setVisible(bool(roll))
        if roll:
            costly = purchase.spending_roll.outcome(roll) in (Outcome.failure, Outcome.tie)
            self.buy.spell_out(
                "Buy anyway" if costly else "Buy", buying.buy(campaign, purchase, roll).consequence
            )
            self.walk_away.spell_out("Walk away", buying.decline(campaign, purchase, roll).consequence)
        else:
            self.buy.spell_out("Buy" + " in secret" * purchase.secret, "No roll and no penalty")

    def _route_rows(self, campaign: Campaign, purchase: Purchase) -> list[CardRow]:
        others = [
            route
            for route in open_routes(campaign, purchase.buyer, purchase.level)
            if route != purchase.route
        ]
        rows = [caption("Other ways to pay")] if others else []
        for route in others:
            title, detail = route.describe(campaign, purchase.level)
            words = f"{title}: {detail}"
            rows.append(
                CardRow(Stat(title, detail=detail), (Act("Choose", partial(self._choose, route), words),))
            )
        if (
            Verdict.of(campaign, campaign.get(Purse, purchase.route.purse), purchase.level)
            is Verdict.advantage
        ):
            rows.append(link(ADVANTAGE.name, ADVANTAGE.press(self.session)))
        return rows

    def _objections(self) -> list[str]:
        return list(filter(None, [self.purchase.obstacle(self.session.campaign)])) if self.purchase else []

    def _buyer_chosen(self) -> None:
        self.session.select(self.buyer.value)

    def _purse_chosen(self) -> None:
        self._route = Route(self.purse.value)
        self.purse_changed.emit()

    def _choose(self, route: Route) -> None:
        self._route = route
        self.purse_changed.emit()
        self.begin()

    def _rolled(self) -> None:
        entries = len(self.session.document.journal)
        self.session.staged = self.session.staged or StagedRoll(entries, self.dice.take_back, self._discard)
        self.refresh()
        self.buy.setFocus()

    def _buy(self) -> None:
        if self.purchase:
            debt = debt_offered(self.session.campaign, self.purchase)
            self._offer(buying.buy(self.session.campaign, self.purchase, self.dice.roll).draft, debt)

    def _walk_away(self) -> None:
        if self.purchase and self.dice.roll:
            self._offer(buying.decline(self.session.campaign, self.purchase, self.dice.roll).draft)

    def _discard(self) -> None:
        if self.purchase and self.dice.roll:
            self._offer(buying.discard(self.session.campaign, self.purchase, self.dice.roll))

    def _offer(self, draft: Draft, debt: Plan | None = None) -> None:
        """A rule may have come into the way since the dice fell."""
        already = self.dice.allowed if self.dice.roll else []
        self.session.attempt(
            partial(self.session.allowing, draft.objections, partial(self._settle, draft, debt), already)
        )

    def _settle(self, draft: Draft, debt: Plan | None, allowed: list[str]) -> None:
        # The dice stay until the commit has succeeded, but are not shown against what it makes.
        self._settling = True
        try:
            self.session.commit(draft, allowed)
        finally:
            self._settling = False
        self.dice.clear()
        self.session.staged = None
        self._end()
        self.settled.emit()
        if debt:
            dialogs.plans.edit_plan(self.session, debt)

    def start_afresh(self) -> None:
        """Back to the personal purse and the usual terms."""
        self._route = None
        self.options.for_another_item()
        self.dice.follow_setting()

    def _end(self) -> None:
        """A choice made for one purchase ends with it."""
        self.start_afresh()
        self.options.secret.setChecked(False)
