"""What a typed passing of time leads to."""

from dataclasses import dataclass, replace
from random import Random

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Step
from gm_tool.model.draft import Draft
from gm_tool.play.skip import Skip, outlook


@dataclass(frozen=True)
class PassTime(Step):
    campaign: Campaign
    days: int
    provided: bool = False
    note: str = ""

    def noted(self, note: str) -> "PassTime":
        return replace(self, note=note)

    def preview(self) -> str:
        return outlook(self.campaign, self.days, provided=self.provided)

    def finish(self, rng: Random) -> Draft:
        skip = Skip(self.campaign, self.days, rng, provided=self.provided, note=self.note)
        while skip.waiting and skip.waiting.is_news and skip.days_gone == self.days:
            skip.go_on(rng)
        if halt := skip.waiting:
            campaign = skip.draft.campaign
            raise Refusal(
                f"The skip would halt on {campaign.label(campaign.today)}: {halt.describe(campaign)}. "
                "That has to be settled in the window, so no time has passed."
            )
        return skip.draft


def months_on(campaign: Campaign, months: int) -> int:
    """In days. It stops counting once they are too many for a skip."""
    day = campaign.today
    for _ in range(months):
        day = campaign.calendar.a_month_after(day)
        if day - campaign.today > limits.SKIP_DAYS:
            break
    return day - campaign.today
