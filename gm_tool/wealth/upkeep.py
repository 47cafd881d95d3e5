from dataclasses import dataclass

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Purse
from gm_tool.wealth import setbacks
from gm_tool.wealth.buying import SPENDING_RATING
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.rolls import Challenge, Roll

DIFFICULTY = 4
WARNING = "Unaided, 76 upkeep rolls in 81 fail."
SHARING_ADVICE = (
    f"Every member rolls upkeep each month, and each failure costs a level. {WARNING} "
    "A house rule in Campaign settings limits the loss to one level a month."
)


@dataclass(frozen=True)
class Upkeep:
    purse: int
    character: int

    @property
    def challenge(self) -> Challenge:
        return Challenge(self.character, DIFFICULTY, SPENDING_RATING, self.purse)


def upkeep_due(campaign: Campaign) -> list[Upkeep]:
    """The rolls that a month start would call for."""
    if not campaign.uses("wealth"):
        return []
    return [
        Upkeep(purse.id, character.id)
        for purse in campaign.all(Purse)
        if purse.kind == "temporary" and not purse.used_up
        for character in campaign.active
        if character.id in purse.members
    ]


def roll_upkeep(draft: Draft, upkeep: Upkeep, roll: Roll, *, spared: bool) -> str:
    """Returns the consequence. A purse is `spared` when the house rule says it has lost enough this month."""
    upkeep.challenge.charge(draft, roll, [upkeep.purse])
    purse = draft.campaign.get(Purse, upkeep.purse)
    outcome = upkeep.challenge.outcome(roll)
    draft.watch(purse)
    setback = "no loss"
    if outcome is Outcome.tie:
        setback = setbacks.restrict(draft, purse, "upkeep")
    elif outcome is Outcome.failure:
        setback = "no further loss this month" if spared else setbacks.drop(draft, purse, "upkeep")
    _tell(draft, upkeep, f"rolled upkeep of {purse.name}: {outcome.value}, {setback}", str(roll))
    return setback


def waive_upkeep(draft: Draft, upkeep: Upkeep, seen: Roll | None = None) -> None:
    purse = draft.campaign.get(Purse, upkeep.purse)
    draft.watch(purse)
    _tell(draft, upkeep, f"had the upkeep of {purse.name} waived by the GM", str(seen or ""))


def _tell(draft: Draft, upkeep: Upkeep, text: str, dice: str) -> None:
    name = draft.campaign.get(Purse, upkeep.purse).name
    character = draft.campaign.character(upkeep.character)
    draft.tell(text, character, subject=name, dice=dice, topic="upkeep", system="wealth")
