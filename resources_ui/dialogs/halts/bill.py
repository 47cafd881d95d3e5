from functools import partial

from gm_tool import limits
from gm_tool.model import plans
from gm_tool.model.draft import Draft
from gm_tool.play.skip import Skip
from gm_tool.wealth.bills import Bill, ways_to_pay
from gm_tool.wealth.buying import Purchase
from gm_tool.words import capitalised
from resources_ui.dialogs.halts.page import Page
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, captioned
from resources_ui.widgets.layouts import STRETCH, column, holder, row
from resources_ui.widgets.text import Button, Label

_POSTPONED = 7


class BillPage(Page):
    def __init__(self, session: Session, skip: Skip, bill: Bill) -> None:
        super().__init__(session, skip, bill)
        campaign, plan, self._bill = self.campaign, bill.plan, bill
        terms = " · ".join([*plans.particulars(campaign, plan), *["secret"] * plan.secret])
        ways = ways_to_pay(self.unclaimed, plan)
        self._way = Dropdown("Paid by", [(self._name_of(way), way) for way in ways])
        self._way.currentIndexChanged.connect(self._refresh)
        self._obstacle, self._if_paid, self._if_declined = (Label(wrap=True) for _ in range(3))
        self._panel = RollPanel(session)
        self._panel.objections = lambda: list(filter(None, [bill.purchase.obstacle(campaign)]))
        self._panel.rolled.connect(self._refresh)
        self._panel.rolled.connect(self.rolled)
        self._declining = holder(
            row(
                self._if_declined,
                Button("Decline", partial(self.settle, bill.decline)),
                grow=self._if_declined,
            )
        )
        self._days = Number("Days to postpone it by", _POSTPONED, 1, limits.SKIP_DAYS)
        self._unpaid = Button("Leave unpaid", partial(self.settle, bill.leave_unpaid))
        rulings = row(
            Button("Postpone by", self._postpone),
            self._days,
            Label("days"),
            STRETCH,
            self._unpaid,
            Button("Waive", partial(self.settle, bill.waive), tip="It counts as settled, and costs nothing"),
            Button("End the plan", partial(self.settle, bill.end), tip="It never falls due again"),
        )
        about = Label("\n".join(filter(None, [capitalised(terms), plan.gm_notes])), "muted", wrap=True)
        column(
            about,
            captioned(self._way),
            self._obstacle,
            self._panel,
            self._if_paid,
            self._declining,
            rulings,
            on=self,
        )
        self._refresh()

    @property
    def action(self) -> str:
        return "" if self._awaits_dice else "Pay"

    def act(self) -> None:
        objections = self._bill.rehearsed(self.skip.draft).draft.objections
        self.session.allowing(objections, lambda _: self.settle(self._bill.pay), self._panel.allowed)

    def endings(self) -> list[Draft]:
        return [self._bill.rehearsed(self.skip.draft, paying=paying).draft for paying in (True, False)]

    def take_focus(self) -> bool:
        if self._awaits_dice:
            self._panel.take_focus()
        return self._awaits_dice

    @property
    def _awaits_dice(self) -> bool:
        return self._bill.roll is None and self._bill.purchase.challenge(self.campaign) is not None

    def _name_of(self, way: Purchase) -> str:
        name, takes = way.route.describe(self.campaign, way.level)
        takes = "against the rules" if way.obstacle(self.campaign) else takes
        return f"{self.campaign.character(way.buyer).name}: {name}, {takes}"

    def _postpone(self) -> None:
        self.settle(partial(self._bill.postpone, days=self._days.value()))

    def _refresh(self) -> None:
        bill, campaign = self._bill, self.campaign
        bill.purchase, bill.roll = self._way.value, self._panel.roll
        self._way.setEnabled(bill.roll is None)
        self._obstacle.say(bill.purchase.obstacle(campaign), "bad")
        challenge = bill.purchase.challenge(campaign)
        self._panel.setVisible(challenge is not None)
        if challenge:
            self._panel.show_challenge(self.unclaimed, challenge)
        self._panel.odds.setVisible(bill.roll is None)
        self._unpaid.setVisible(bill.roll is None and bool(bill.purchase.obstacle(campaign)))
        self._declining.setVisible(bill.roll is not None)
        self._if_paid.say(
            f"If it is paid: {bill.rehearsed(self.skip.draft).consequence}." if bill.roll else ""
        )
        if bill.roll:
            owed = " The debt falls due again." * (bill.plan.kind == "debt")
            self._if_declined.setText(
                f"If not: {bill.rehearsed(self.skip.draft, paying=False).consequence}.{owed}"
            )
        self.changed.emit()
