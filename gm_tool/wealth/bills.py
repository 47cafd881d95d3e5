"""Bills and debts: ordinary purchases that a plan calls for."""

import dataclasses
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.passage import Halt
from gm_tool.model.records import Aspect, Cost, Plan
from gm_tool.model.ticking import tie
from gm_tool.wealth import buying
from gm_tool.wealth.buying import Ending, Purchase
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.dues_events import LeftUnpaid, LoanEnded, SettledDebt
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.routes import open_routes


def ways_to_pay(campaign: Campaign, plan: Plan) -> list[Purchase]:
    """Each open route of each whom it concerns, or else their closed one.

    Those that use nothing up come first, and among them the surest.
    """
    ways = []
    for payer in plans.concerned(campaign, plan):
        cost = Cost(name=plan.name, level=plan.level, difficulty=plan.difficulty)
        usual = buying.usual_purchase(campaign, payer.id, cost)
        routes = open_routes(campaign, payer.id, plan.level) or [usual.route]
        ways += [dataclasses.replace(usual, route=route, used_at_once=True, bill=plan.id) for route in routes]

    def rank(way: Purchase) -> tuple[bool, bool, Fraction]:
        challenge = way.challenge(campaign)
        failure = challenge.odds[Outcome.failure] if challenge else Fraction(-1)
        return bool(way.obstacle(campaign)), way.route.way != "purse", failure

    return sorted(ways, key=rank)


@dataclass(eq=False)
class Bill(Halt):
    """A bill or a debt that has fallen due."""

    plan: Plan
    purchase: Purchase  # who pays, and how
    roll: Roll | None = None  # the dice that are showing

    @classmethod
    def of(cls, campaign: Campaign, plan: Plan) -> "Bill":
        if not (ways := ways_to_pay(campaign, plan)):
            raise Refusal(f"Nobody is left to pay {plan.name}. Waive it, or end the plan.")
        return cls(plan, ways[0])

    def describe(self, campaign: Campaign) -> str:
        return f"{self.plan.name} falls due"

    def is_trifling(self, campaign: Campaign) -> bool:
        """Whether paying takes no roll and uses nothing up."""
        way = self.purchase
        return way.route.way == "purse" and not way.obstacle(campaign) and not way.challenge(campaign)

    def rehearsed(self, skip: Draft, *, paying: bool = True) -> Ending:
        """What paying or declining would do. The skip's own counter has not moved past its new records."""
        return self._ending(skip.campaign.resuming_at(0), paying=paying)

    def _ending(self, campaign: Campaign, *, paying: bool = True) -> Ending:
        if paying or self.roll is None:
            return buying.buy(campaign, self.purchase, self.roll)
        return buying.decline(campaign, self.purchase, self.roll)

    def settle_by_itself(self, draft: Draft, rng: Random) -> None:
        if self.purchase.obstacle(draft.campaign):
            self.leave_unpaid(draft)
            return
        if self.roll is None and self.purchase.challenge(draft.campaign):
            self.roll = Roll(FateDice.rolled(rng))
        self.pay(draft)

    def pay(self, draft: Draft) -> None:
        draft.include(lambda campaign: self._ending(campaign).draft)
        self._close_debt(draft)

    def decline(self, draft: Draft) -> None:
        """Having seen the dice. A debt is still owed."""
        if self.roll is None:
            raise Refusal("Roll first, or postpone it.")
        draft.include(lambda campaign: self._ending(campaign, paying=False).draft)
        if self.plan.kind == "debt":
            self.leave_unpaid(draft)

    def waive(self, draft: Draft) -> None:
        self._tell(draft, "waived")
        self._close_debt(draft)

    def end(self, draft: Draft) -> None:
        self._tell(draft, "ended")
        draft.remove(self.plan)
        draft.pass_over()

    def postpone(self, draft: Draft, days: int) -> None:
        """Only this once: a bill that repeats keeps its later dates."""
        if not 1 <= days <= limits.SKIP_DAYS:
            raise Refusal(f"Postpone it by 1 to {limits.SKIP_DAYS:,} days.")
        plan, due = self.plan, max(self.plan.due, draft.campaign.today) + days
        if plan.repeat == "never":
            draft.put(replace(plan, due=due))
        else:
            tie(draft, plan.id, draft.add(replace(plan, id=0, due=due, repeat="never", last_day=None)).id)
        self._tell(draft, "postponed", due)

    def leave_unpaid(self, draft: Draft) -> None:
        again = None
        if self.plan.kind == "debt":
            campaign = draft.campaign
            early = self.plan.due > campaign.today
            again = self.plan.due if early else campaign.calendar.a_month_after(campaign.today)
            draft.put(replace(self.plan, due=again))
        draft.tell(
            LeftUnpaid(Ref.to(self.plan), "missed", "" if again is None else draft.campaign.label(again))
        )

    def _tell(
        self, draft: Draft, how: Literal["waived", "ended", "postponed"], due: int | None = None
    ) -> None:
        until, seen = "" if due is None else draft.campaign.label(due), self.roll.throws if self.roll else ()
        draft.tell(LeftUnpaid(Ref.to(self.plan), how, until, tuple(seen)))

    def _close_debt(self, draft: Draft) -> None:
        if self.plan.kind != "debt":
            return
        draft.remove(self.plan)
        draft.tell(SettledDebt(Ref.to(self.plan), self.plan.creditor))
        if loan := draft.campaign.table(Aspect).get(self.plan.loan or 0):
            draft.remove(loan)
            draft.tell(LoanEnded(Ref.to(draft.campaign.owner_of(loan)), Ref.to(loan), Mention.to(self.plan)))
