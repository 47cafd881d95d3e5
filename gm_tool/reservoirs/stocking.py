"""Actions that make or fill a reservoir."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm_tool.errors import Refusal, Rule
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Belonging, Character, Reservoir
from gm_tool.model.ticking import tie
from gm_tool.reservoirs import events
from gm_tool.reservoirs.daily import like_its_row
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.task import Task
from gm_tool.reservoirs.using import add_dice, named, title_of
from gm_tool.words import dice

CHEST_DICE = range(3, 16)
WISDOM = "Wisdom"


@dataclass(frozen=True)
class Share:
    """One new reservoir: whose it is, and the dice that are rolled for it or set outright."""

    owner: int | None
    dice: int


def attribute_names(campaign: Campaign) -> list[str]:
    return [WISDOM, *sorted({name for each in campaign.active for name in each.attributes} - {WISDOM})]


def attribute(character: Character, name: str) -> int:
    return character.wisdom if name == WISDOM else character.attributes.get(name, 0)


def create(
    campaign: Campaign,
    name: str,
    shares: Sequence[Share],
    *,
    outright: bool = False,
    secret: bool = False,
    replacing: Belonging | None = None,
) -> Task:
    """Create Reservoir; `replacing` is the item that has run short."""
    if not shares:
        raise Refusal("Choose who gets the reservoir.")
    for share in shares:
        if existing := named(campaign, share.owner, name):
            raise Refusal(f"{title_of(campaign, existing)} exists already. Refill it instead.")
    owners = [None if share.owner is None else campaign.character(share.owner) for share in shares]
    names = [owner.name if owner else "The party" for owner in owners]
    sizes = [] if outright else [share.dice for share in shares]
    pools = [Pool(label, size, 0, campaign.settings) for label, size in zip(names, sizes, strict=False)]
    secret = secret or bool(replacing and replacing.secret)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        for index, share in enumerate(shares):
            held = share.dice if outright else throws[index].kept
            made = draft.add(
                like_its_row(campaign, Reservoir(name=name, owner=share.owner, dice=held, secret=secret))
            )
            item = None if index else replacing
            if item:
                draft.remove(item)
                tie(draft, item.id, made.id)
            fall = None if outright else pools[index].fell(throws[index])
            draft.tell(
                events.BeganToCount(
                    owner_of(campaign, made), Ref.to(made), held, fall, Ref.to(item) if item else None
                )
            )

    return Task(f"Create {name}", pools, False, campaign, outcome)


def pay(
    campaign: Campaign, amount: int, source: Reservoir | None, target: Reservoir | None, note: str = ""
) -> Draft:
    """A set number of dice changes hands. None stands for someone outside the campaign's books."""
    if source == target:
        raise Refusal("Choose two different sides for the payment.")
    if amount < 1:
        raise Refusal("A payment is at least one die.")
    if target and not source and not target.general:
        return refill(campaign, target, amount, note)
    draft = Draft(campaign, note=note)
    if source:
        source = draft.now(source)
        amount = _taken(draft, source, amount)
        side = owner_of(campaign, source), Ref.to(source)
        draft.tell(events.Paid(*side, amount, _other_side(campaign, target), not source.general))
    if target:
        add_dice(draft, target, amount)
        side = owner_of(campaign, target), Ref.to(target)
        draft.tell(events.WasPaid(*side, amount, _other_side(campaign, source), not target.general))
    return draft


def refill(campaign: Campaign, reservoir: Reservoir, by: int, note: str = "") -> Draft:
    """Dice gained or lost in play, with no roll and nobody on the other side."""
    if not by:
        raise Refusal("Gain or lose at least one die.")
    draft = Draft(campaign, note=note)
    if by > 0:
        add_dice(draft, reservoir, by)
    else:
        by = -_taken(draft, draft.now(reservoir), -by)
    draft.tell(events.Refilled(owner_of(campaign, reservoir), Ref.to(reservoir), by, not reservoir.general))
    return draft


def owner_of(campaign: Campaign, reservoir: Reservoir) -> Ref | None:
    return None if reservoir.owner is None else Ref.to(campaign.character(reservoir.owner))


def _taken(draft: Draft, reservoir: Reservoir, amount: int) -> int:
    if amount > reservoir.dice:
        draft.forbid(
            Rule(
                f"{dice(amount)} is more than the {reservoir.dice} held.",
                "Give a smaller number." if reservoir.dice else "Gain dice first.",
                owner.name if (owner := owner_of(draft.campaign, reservoir)) else "The party",
                f"have fewer than {dice(amount)}.",
            )
        )
    add_dice(draft, reservoir, -min(amount, reservoir.dice))
    return min(amount, reservoir.dice)


def _other_side(campaign: Campaign, reservoir: Reservoir | None) -> Mention | None:
    if reservoir is None:
        return None
    return (
        Mention(0, "the party")
        if reservoir.owner is None
        else Mention.to(campaign.character(reservoir.owner))
    )


def treasure_chest(
    campaign: Campaign, size: int, finders: Sequence[Character], items: Sequence[Belonging] = ()
) -> Task:
    unusual = (
        "" if size in CHEST_DICE else f"A treasure chest holds {CHEST_DICE[0]} to {CHEST_DICE[-1]} dice."
    )
    return _loot(campaign, "a treasure chest", size, finders, items, unusual)


def notable_enemy(
    campaign: Campaign, size: int, looter: Character, items: Sequence[Belonging] = (), enemy: str = ""
) -> Task:
    return _loot(campaign, enemy or "a notable enemy", size, [looter], items)


def _loot(
    campaign: Campaign,
    source: str,
    size: int,
    finders: Sequence[Character],
    items: Sequence[Belonging],
    objection: str = "",
) -> Task:
    if not finders:
        raise Refusal("Nobody is present to take the loot. Mark someone here on the Party tab.")
    pool = Pool(finders[0].name if len(finders) == 1 else "Everyone", size, 0, campaign.settings)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        for finder in finders:
            if objection:
                draft.forbid(objection)
            add_dice(draft, campaign.general_resource(finder.id), throws[0].kept)
            draft.tell(events.Looted(Ref.to(finder), source, pool.fell(throws[0])))
        for item in items:
            taker = Ref.to(campaign.owner_of(item))
            draft.tell(events.TookLoot(taker, Ref.to(gain(draft, item)), source, item.quantity))

    return Task(f"Loot {source}", [pool], False, campaign, outcome)
