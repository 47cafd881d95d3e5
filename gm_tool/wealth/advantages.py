from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Aspect, Purse
from gm_tool.wealth import rolls
from gm_tool.wealth.buying import Ending
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.rolls import Challenge, Invoke, Roll, add_invokes, spend_invoke
from gm_tool.words import capitalised, counted

_FREE_INVOKES = {Outcome.failure: 0, Outcome.tie: 1, Outcome.success: 1, Outcome.style: 2}


@dataclass(frozen=True)
class Advantage:
    aspect: Aspect | Purse  # one with no id is new
    challenge: Challenge


def create_advantage(campaign: Campaign, advantage: Advantage, roll: Roll) -> Ending:
    aspect, challenge = advantage.aspect, advantage.challenge
    outcome = challenge.outcome(roll)
    invokes = _FREE_INVOKES[outcome]
    draft = Draft(campaign, "wealth")
    challenge.charge(draft, roll)
    gained = counted(invokes, "free invoke") if invokes else "nothing gained"
    if invokes and aspect.id in draft.campaign.table(type(aspect)):
        add_invokes(draft, aspect, invokes)
    elif invokes and isinstance(aspect, Aspect):
        # A boost that was spent on this very roll comes back as a boost.
        boost = aspect.boost if aspect.id else outcome is Outcome.tie
        draft.add(replace(aspect, invokes=invokes, boost=boost))
        gained = "a boost" if boost else gained
    draft.tell(
        f"rolled for the advantage {aspect.name}: {outcome.value}, {gained}",
        campaign.character(challenge.character),
        subject=aspect.name,
        dice=str(roll),
        about=[aspect.id] if aspect.id else [],
        secret=aspect.secret,
    )
    return Ending(draft, capitalised(gained))


def discard(campaign: Campaign, advantage: Advantage, roll: Roll) -> Draft:
    return rolls.discard(campaign, advantage.challenge.character, str(roll), "a roll to create an advantage")


def invoke_elsewhere(campaign: Campaign, character: int, aspect: int, note: str = "") -> Draft:
    """A free invoke spent on a roll that the program does not run."""
    draft = Draft(campaign, "wealth", note=note)
    spend_invoke(draft, campaign.character(character), Invoke(aspect), "on another roll")
    return draft
