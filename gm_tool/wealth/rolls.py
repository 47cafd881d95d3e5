"""A roll of the Fate dice with its invokes, for purchases, upkeep and advantages alike."""

from dataclasses import dataclass, replace
from fractions import Fraction

from gm_tool import copying
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Aspect, Character, Purse
from gm_tool.wealth.dice import FateDice, Outcome, odds
from gm_tool.wealth.events import MovedFatePoints
from gm_tool.wealth.working import INVOKE_BONUS, Invoked, Working
from gm_tool.words import signed


@dataclass(frozen=True)
class Invoke:
    aspect: int | None  # an aspect or a purse; None for one that the campaign does not track
    paid: bool = False  # with a fate point
    reroll: FateDice | None = None  # instead of +2


@dataclass(frozen=True)
class Roll:
    first: FateDice
    invokes: tuple[Invoke, ...] = ()

    @property
    def throws(self) -> list[FateDice]:
        return [self.first, *(invoke.reroll for invoke in self.invokes if invoke.reroll)]

    @property
    def dice(self) -> FateDice:
        return self.throws[-1]

    @property
    def bonus(self) -> int:
        return INVOKE_BONUS * sum(invoke.reroll is None for invoke in self.invokes)

    def invoking(self, invoke: Invoke) -> "Roll":
        return replace(self, invokes=(*self.invokes, invoke))

    def __str__(self) -> str:
        return ", then ".join(map(str, self.throws))


@dataclass(frozen=True)
class InvokeOption:
    invoke: Invoke
    name: str
    left: int  # free invokes, or fate points


@dataclass(frozen=True)
class Challenge:
    """What a character is about to roll against."""

    character: int
    difficulty: int
    rating: int
    purse: int | None = None
    permit: Invoke | None = None  # spent for the right to roll
    bargain: int = 0  # how much of the rating is Bargain Hunter's

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        return odds(self.difficulty, self.rating)

    def total(self, roll: Roll) -> int:
        return roll.dice.total + self.rating + roll.bonus

    def outcome(self, roll: Roll) -> Outcome:
        return Outcome.of(self.total(roll) - self.difficulty)

    def working(self, roll: Roll) -> str:
        added = "".join(
            f" {'+' if term > 0 else '−'} {abs(term)}" for term in (self.rating, roll.bonus) if term
        )
        total = signed(self.total(roll)).lstrip("+")
        return f"{signed(roll.dice.total)} on the dice{added} = {total}, against {self.difficulty}"

    def spent(self, roll: Roll) -> tuple[Invoke, ...]:
        return (self.permit, *roll.invokes) if self.permit else roll.invokes

    def options(self, campaign: Campaign, roll: Roll) -> list[InvokeOption]:
        """What can still be invoked, free invokes first."""
        spent = [(invoke.aspect, invoke.paid) for invoke in self.spent(roll)]
        fate_points = campaign.character(self.character).fate_points - sum(paid for _, paid in spent)
        purses = campaign.purses_of(self.character)
        aspects: list[Purse | Aspect] = [*purses, *campaign.owned(Aspect, self.character)]
        free, paid = [], []
        for aspect in aspects:
            if (left := aspect.invokes - spent.count((aspect.id, False))) > 0:
                free.append(InvokeOption(Invoke(aspect.id), aspect.name, left))
            # A fate point on a purse that is not paying comes under "Another aspect".
            listed = not aspect.boost if isinstance(aspect, Aspect) else self.purse in (None, aspect.id)
            if listed and (aspect.id, True) not in spent:
                paid.append(InvokeOption(Invoke(aspect.id, paid=True), aspect.name, fate_points))
        paid.append(InvokeOption(Invoke(None, paid=True), "Another aspect", fate_points))
        return free + paid if fate_points > 0 else free

    def charge(self, draft: Draft, roll: Roll) -> Working:
        """Spends the invokes, and returns the roll as the journal will keep it."""
        paid_for = [invoke.aspect for invoke in self.spent(roll) if invoke.paid and invoke.aspect is not None]
        if len(set(paid_for)) < len(paid_for):
            draft.forbid("In one roll, a fate point invokes each aspect only once.")
        permit = spend_invoke(draft, self.character, self.permit) if self.permit else None
        invokes = tuple(spend_invoke(draft, self.character, invoke) for invoke in roll.invokes)
        rating, total, outcome = self.rating - self.bargain, self.total(roll), self.outcome(roll)
        return Working(roll.first, rating, self.difficulty, total, outcome, self.bargain, invokes, permit)


def spend_invoke(draft: Draft, character: int, invoke: Invoke) -> Invoked:
    named = Mention(0, "")
    if invoke.aspect is not None:
        aspect = draft.campaign.find(invoke.aspect)
        if not isinstance(aspect, Aspect | Purse):
            raise Refusal("That aspect is no longer in the campaign.")
        named = Mention.to(aspect)
        if not invoke.paid:
            if not aspect.invokes:
                raise Refusal(f"{aspect.name} has no free invoke left.")
            add_invokes(draft, aspect, -1)
            if isinstance(aspect, Aspect) and aspect.boost and aspect.invokes == 1:
                draft.remove(aspect)
    if paid := invoke.paid or invoke.aspect is None:
        payer = draft.campaign.character(character)
        if not payer.fate_points:
            raise Refusal(f"{payer.name} has no fate point left.")
        _add_fate_points(draft, payer, -1)
    return Invoked(named, paid, invoke.reroll)


def add_invokes(draft: Draft, aspect: Aspect | Purse, count: int) -> None:
    aspect = draft.now(aspect)
    draft.put(copying.replace(aspect, invokes=aspect.invokes + count))


def _add_fate_points(draft: Draft, character: Character, count: int) -> None:
    character = draft.now(character)
    draft.put(copying.replace(character, fate_points=character.fate_points + count))


def adjust_fate_points(campaign: Campaign, character: Character, by: int) -> Draft:
    """For a compel, or an invoke outside the program."""
    draft = Draft(campaign)
    _add_fate_points(draft, character, by)
    draft.tell(MovedFatePoints(Ref.to(character), by))
    return draft
