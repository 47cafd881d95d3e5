"""What a typed passing of time leads to."""

from dataclasses import dataclass
from random import Random

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Step
from gm_tool.model.draft import Draft
from gm_tool.play.skip import Skip


@dataclass(frozen=True)
class PassTime(Step):
    campaign: Campaign
    days: int

    def preview(self) -> str:
        skip = Skip(self.campaign, self.days)
        upkeep = ", rolling upkeep on the way" if skip.waiting else ""
        return f"Move on to {self.campaign.calendar.label(skip.last_day)}{upkeep}"

    def finish(self, rng: Random) -> Draft:
        skip = Skip(self.campaign, self.days)
        if skip.waiting:
            raise Refusal("Upkeep falls due on the way, and has to be rolled in the window.")
        return skip.draft
