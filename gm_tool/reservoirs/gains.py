"""What a sale can do for General Resource."""

from gm_tool import limits
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref, Words
from gm_tool.model.records import GENERAL_RESOURCE, Reservoir, System
from gm_tool.model.sale import Amount, Cause, Gain, Gained, Sale
from gm_tool.reservoirs.using import add_dice
from gm_tool.words import dice


class GainedDice(Gained, frozen=True, kw_only=True):
    system: System | None = "reservoirs"
    character: Ref
    reservoir: Ref
    count: int

    @property
    def what(self) -> str:
        return f"{dice(self.count)} of {self.reservoir.name}"

    def without_sale(self) -> Words:
        return Words(f"gained {self.what}", self.character, self.reservoir.name)


def general_resource(campaign: Campaign, sale: Sale) -> Gain:
    """Offered first where no purse could gain instead."""

    def grant(draft: Draft, gain: Gain, cause: Cause) -> None:
        general = draft.campaign.get(Reservoir, gain.record)
        add_dice(draft, general, gain.amount)
        seller = Ref.to(sale.seller)
        draft.tell(GainedDice(sale=cause, character=seller, reservoir=Ref.to(general), count=gain.amount))

    return Gain(
        GENERAL_RESOURCE,
        grant,
        campaign.general_resource(sale.seller.id).id,
        usual=not campaign.uses("wealth"),
        range=Amount("dice", 1, limits.COUNT),
    )
