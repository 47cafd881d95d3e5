from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Aspect, Purse
from gm_tool.wealth.buying import Ending
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.events import Discarded
from gm_tool.wealth.rolls import Challenge, Invoke, Roll, add_invokes, spend_invoke
from gm_tool.wealth.sheet_events import InvokedElsewhere, RolledAdvantage
from gm_tool.words import capitalised

_FREE_INVOKES = {Outcome.failure: 0, Outcome.tie: 1, Outcome.success: 1, Outcome.style: 2}


@dataclass(frozen=True)
class Advantage:
    aspect: Aspect | Purse  # one with no id is new
    challenge: Challenge


def create_advantage(campaign: Campaign, advantage: Advantage, roll: Roll) -> Ending:
    aspect, challenge = advantage.aspect, advantage.challenge
    draft = Draft(campaign)
    working = challenge.charge(draft, roll)
    invokes, boost = _FREE_INVOKES[working.outcome], False
    if invokes and aspect.id in draft.campaign.table(type(aspect)):
        add_invokes(draft, aspect, invokes)
    elif invokes and isinstance(aspect, Aspect):
        # A boost that was spent on this very roll comes back as a boost.
        boost = aspect.boost if aspect.id else working.outcome is Outcome.tie
        aspect = draft.add(replace(aspect, invokes=invokes, boost=boost))
    if aspect.secret and not aspect.id:
        draft.conceal()
    event = RolledAdvantage(
        Ref.to(campaign.character(challenge.character)), Ref.to(aspect), working, invokes, boost
    )
    draft.tell(event)
    return Ending(draft, capitalised(event.gain))


def discard(campaign: Campaign, advantage: Advantage, roll: Roll) -> Draft:
    draft = Draft(campaign)
    if advantage.aspect.secret:
        draft.conceal()
    draft.tell(Discarded((tuple(roll.throws),), Ref.to(campaign.character(advantage.challenge.character))))
    return draft


def invoke_elsewhere(campaign: Campaign, character: int, aspect: int, note: str = "") -> Draft:
    """A free invoke spent on a roll that the program does not run."""
    draft = Draft(campaign, note=note)
    invoked = spend_invoke(draft, character, Invoke(aspect))
    user = Ref.to(campaign.character(character))
    draft.tell(InvokedElsewhere(user, Ref(aspect, invoked.aspect.name), invoked.lender))
    return draft
