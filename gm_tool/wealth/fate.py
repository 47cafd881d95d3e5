"""The rest of a Fate table: a roll for anything at all, and compels."""

from dataclasses import dataclass, replace
from random import Random

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Step
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Aspect, Character
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.rolls import Challenge, Roll, add_fate_points
from gm_tool.wealth.table_events import Compelled, DiscardedFate, RolledFate
from gm_tool.words import percent, signed


def plain_challenge(character: int | None, rating: int = 0, difficulty: int | None = None) -> Challenge:
    """With no character the GM rolls, and with no difficulty only the total counts."""
    return Challenge(character or 0, difficulty or 0, rating, opposed=difficulty is not None)


def settle(campaign: Campaign, challenge: Challenge, roll: Roll, note: str = "") -> Draft:
    draft = Draft(campaign, note=note)
    draft.tell(RolledFate(_roller(campaign, challenge), challenge.charge(draft, roll)))
    return draft


def discard(campaign: Campaign, challenge: Challenge, roll: Roll) -> Draft:
    draft = Draft(campaign)
    draft.tell(DiscardedFate(_roller(campaign, challenge), tuple(roll.throws)))
    return draft


def _roller(campaign: Campaign, challenge: Challenge) -> Ref | None:
    return Ref.to(campaign.character(challenge.character)) if challenge.character else None


@dataclass(frozen=True)
class RollFate(Step):
    """In the window, invokes can follow the dice."""

    campaign: Campaign
    challenge: Challenge
    note: str = ""

    def preview(self) -> str:
        challenge, roller = self.challenge, _roller(self.campaign, self.challenge)
        text = f"{roller.name if roller else 'The GM'} rolls four Fate dice"
        text += f" {signed(challenge.rating)}" * bool(challenge.rating)
        if challenge.opposed:
            chance = challenge.odds[Outcome.success] + challenge.odds[Outcome.style]
            text += f" against {challenge.difficulty}: {percent(chance)} to succeed"
        return text

    def noted(self, note: str) -> "RollFate":
        return replace(self, note=" ".join(filter(None, [self.note, note])))

    def finish(self, rng: Random) -> Draft:
        return settle(self.campaign, self.challenge, Roll(FateDice.rolled(rng)), self.note)


def compel(
    campaign: Campaign,
    character: Character,
    aspect: Aspect | None = None,
    *,
    refused: bool = False,
    note: str = "",
) -> Draft:
    """Accepting one earns a fate point, and refusing it costs one."""
    draft = Draft(campaign, note=note)
    if refused and not draft.now(character).fate_points:
        raise Refusal(
            f"{character.name} has no fate point to pay for refusing, and so must accept the compel."
        )
    add_fate_points(draft, character, -1 if refused else 1)
    draft.tell(Compelled(Ref.to(character), Mention.to(aspect) if aspect else None, refused))
    return draft
