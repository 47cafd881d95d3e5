"""Wealth, as days pass."""

from collections.abc import Iterator, Sequence

from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.passage import Halt, Passage, Stretch
from gm_tool.model.records import Penalty, Plan, Purse, ReservesUse, Stunt
from gm_tool.model.ticking import kin_of
from gm_tool.wealth import events, lasting, sheet_events
from gm_tool.wealth.bills import Bill
from gm_tool.wealth.upkeep import Upkeep, upkeep_due


class WealthPassage(Passage):
    def __init__(self, stretch: Stretch) -> None:
        super().__init__(stretch)
        self._upkeep: list[Upkeep] = []
        self._bills: list[Bill] = []
        self._month_start = self.campaign.calendar.next_month(self.campaign.today)

    def outlook(self) -> str:
        return "rolling upkeep on the way" * (
            self._month_start <= self.stretch.last_day and bool(upkeep_due(self.campaign))
        )

    def next_stop(self) -> int | None:
        campaign = self.campaign
        if self._month_start <= campaign.today:
            self._month_start = campaign.calendar.next_month(campaign.today)
        stops = [penalty.until for penalty in campaign.all(Penalty) if penalty.until > campaign.today]
        stops += [max(term.ends, campaign.today + 1) for _, term in lasting.running(campaign)]
        if campaign.table(ReservesUse) or upkeep_due(campaign):
            stops.append(self._month_start)
        return min(stops, default=None)

    def arrive(self) -> Iterator[Sequence[Halt]]:
        draft, campaign = self.draft, self.campaign
        for penalty in [each for each in campaign.all(Penalty) if each.until <= campaign.today]:
            purse = campaign.get(Purse, penalty.purse)
            owner = Ref.to(campaign.character(purse.members[0])) if purse.kind == "personal" else None
            draft.remove(penalty)
            draft.tell(sheet_events.PenaltyEnded(Ref.to(purse), penalty.kind, owner))
        lasting.run_out(draft)
        if campaign.today != self._month_start:
            return
        for use in list(campaign.all(ReservesUse)):
            draft.remove(use)
            draft.tell(
                sheet_events.ReservesCameBack(
                    Ref.to(campaign.character(campaign.get(Stunt, use.stunt).owner))
                )
            )
        table = upkeep_due(campaign)
        self._upkeep += table
        yield table

    def fall_due(self, plan: Plan) -> Sequence[Halt]:
        bill = Bill.of(self.campaign, plan)
        if not plan.halts and bill.is_trifling(self.campaign):
            bill.pay(self.draft)
            return ()
        self._bills.append(bill)
        return [bill]

    def discard(self, log: Draft) -> None:
        for purse in dict.fromkeys(each.purse for each in self._upkeep if each.roll):
            throws = tuple(
                tuple(each.roll.throws) for each in self._upkeep if each.roll and each.purse == purse
            )
            log.tell(events.Discarded(throws, purses=(Ref.to(log.base.get(Purse, purse)),)))
        for bill in self._bills:
            if bill.roll:
                payer = Ref.to(log.base.character(bill.purchase.buyer))
                # A bill that was postponed on the way is a record that will now never be.
                plan = min(kin_of(self.campaign, bill.plan.id))
                log.tell(events.Discarded((tuple(bill.roll.throws),), payer, bill=Ref(plan, bill.plan.name)))
