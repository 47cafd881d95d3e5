"""A roll of the Fate dice with its invokes, for purchases, upkeep and advantages alike."""

from dataclasses import dataclass, replace
from fractions import Fraction

from gm_tool import copying
from gm_tool.errors import Refusal, Rule
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Aspect, Character, Purse
from gm_tool.wealth.dice import FateDice, Outcome, odds
from gm_tool.wealth.sheet_events import MovedFatePoints
from gm_tool.wealth.working import INVOKE_BONUS, Invoked, Working
from gm_tool.words import counted, signed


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
    lender: str = ""


@dataclass(frozen=True)
class Challenge:
    """What a character is about to roll against."""

    character: int  # 0 for the GM, who has nothing to invoke
    difficulty: int
    rating: int
    purse: int | None = None
    permit: Invoke | None = None  # spent for the right to roll
    bargain: int = 0  # how much of the rating is Bargain Hunter's
    opposed: bool = True  # a plain roll may have no difficulty, and then only its total counts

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
        return (
            f"{signed(roll.dice.total)} on the dice{added} = {total}"
            + f", against {self.difficulty}" * self.opposed
        )

    def spent(self, roll: Roll) -> tuple[Invoke, ...]:
        return (self.permit, *roll.invokes) if self.permit else roll.invokes

    def options(self, campaign: Campaign, roll: Roll) -> list[InvokeOption]:
        """What can still be invoked, free invokes first, and last those that others could lend."""
        if not self.character:
            return []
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
        lent = [
            InvokeOption(Invoke(aspect.id), aspect.name, left, lender.name)
            for aspect, lender in lendable(campaign, self.character)
            if (left := aspect.invokes - spent.count((aspect.id, False))) > 0
        ]
        return free + paid * (fate_points > 0) + lent

    def charge(self, draft: Draft, roll: Roll) -> Working:
        """Spends the invokes, and returns the roll as the journal will keep it."""
        paid_for = [invoke.aspect for invoke in self.spent(roll) if invoke.paid and invoke.aspect is not None]
        if len(set(paid_for)) < len(paid_for):
            draft.forbid(Rule("In one roll, a fate point invokes each aspect only once.", "Invoke another."))
        permit = spend_invoke(draft, self.character, self.permit) if self.permit else None
        invokes = tuple(spend_invoke(draft, self.character, invoke) for invoke in roll.invokes)
        rating, total, outcome = self.rating - self.bargain, self.total(roll), self.outcome(roll)
        return Working(
            roll.first, rating, self.difficulty, total, outcome, self.bargain, invokes, permit, self.opposed
        )


def lendable(campaign: Campaign, borrower: int) -> list[tuple[Aspect | Purse, Character]]:
    """Whatever has a free invoke among those who are present and on the borrower's side."""
    side = campaign.character(borrower).gms_own
    allies = {each.id: each for each in campaign.active if each.gms_own == side and not each.absent}
    aspects: list[Aspect | Purse] = [*campaign.all(Aspect), *campaign.all(Purse)]
    found = []
    for aspect in aspects:
        if aspect.invokes and borrower not in (users := _users(aspect)):
            found += [(aspect, allies[id]) for id in users if id in allies][:1]
    return sorted(found, key=lambda each: each[1].id)


def usual_user(aspect: Aspect | Purse, selected: int | None) -> int | None:
    return selected if selected in _users(aspect) else next(iter(_users(aspect)), None)


def _users(aspect: Aspect | Purse) -> tuple[int, ...]:
    return aspect.members if isinstance(aspect, Purse) else (aspect.owner,) if aspect.owner else ()


def _lender(campaign: Campaign, aspect: Aspect | Purse, borrower: int) -> Character | None:
    if borrower in _users(aspect):
        return None
    if isinstance(aspect, Aspect):
        return campaign.owner_of(aspect)
    return min(
        map(campaign.character, aspect.members), key=lambda each: (each.retired, each.absent), default=None
    )


def spend_invoke(draft: Draft, character: int, invoke: Invoke) -> Invoked:
    named, lender = Mention(0, ""), None
    if invoke.aspect is not None:
        aspect = draft.campaign.find(invoke.aspect)
        if not isinstance(aspect, Aspect | Purse):
            raise Refusal("That aspect is no longer in the campaign. Invoke another.")
        named = Mention.to(aspect)
        if not invoke.paid:
            if not aspect.invokes:
                raise Refusal(
                    f"{aspect.name} has no free invoke left. Pay a fate point, or invoke another aspect."
                )
            lender = _lender(draft.campaign, aspect, character)
            add_invokes(draft, aspect, -1)
            if isinstance(aspect, Aspect) and aspect.boost and aspect.invokes == 1:
                _use_boost(draft, aspect, lender)
    if paid := invoke.paid or invoke.aspect is None:
        payer = draft.campaign.character(character)
        add_fate_points(draft, payer, -1)
    return Invoked(named, paid, invoke.reroll, Mention.to(lender) if lender else None)


def _use_boost(draft: Draft, boost: Aspect, lender: Character | None) -> None:
    draft.remove(boost)
    if lender:
        # Its name is now on another's line, where it must stay as secret as its lender.
        remains = draft.campaign.remark_on(boost.id)
        draft.remark(copying.replace(remains, follows=(*remains.follows, lender.id)))


def add_invokes(draft: Draft, aspect: Aspect | Purse, count: int) -> None:
    aspect = draft.now(aspect)
    draft.put(copying.replace(aspect, invokes=aspect.invokes + count))


def add_fate_points(draft: Draft, character: Character, count: int) -> None:
    character = draft.now(character)
    if (held := character.fate_points) + count < 0:
        has = f"only {counted(held, 'fate point')}" if held else "no fate point left"
        raise Refusal(f"{character.name} has {has}. Accepting a compel earns one.")
    draft.put(copying.replace(character, fate_points=character.fate_points + count))


def adjust_fate_points(campaign: Campaign, character: Character, by: int) -> Draft:
    """For an invoke outside the program, or whatever else moves them."""
    draft = Draft(campaign)
    add_fate_points(draft, character, by)
    draft.tell(MovedFatePoints(Ref.to(character), by))
    return draft
