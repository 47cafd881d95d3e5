"""Actions that make or fill a reservoir."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Character, Reservoir
from gm_tool.model.secrets import is_secret
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.task import Task
from gm_tool.reservoirs.using import add_dice, named, title_of
from gm_tool.words import dice, listed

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
            raise Refusal(f"{title_of(campaign, existing)} exists already. Restock it instead.")
    owners = [None if share.owner is None else campaign.character(share.owner) for share in shares]
    names = [owner.name if owner else "The party" for owner in owners]
    sizes = [] if outright else [share.dice for share in shares]
    pools = [Pool(label, size, 0, campaign.settings) for label, size in zip(names, sizes, strict=False)]
    secret = secret or bool(replacing and replacing.secret)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        made = []
        for index, (share, owner) in enumerate(zip(shares, owners, strict=True)):
            held = share.dice if outright else throws[index].kept
            text = f"began to count {name}, with {dice(held)}"
            if replacing and index == 0:
                draft.remove(replacing)
                text = f"ran short of {replacing.name}: now {name}, with {dice(held)}"
            draft.add(Reservoir(name=name, owner=share.owner, dice=held, secret=secret))
            shown = "" if outright else pools[index].describe(throws[index])
            draft.say(text if owner else f"The party {text}", owner, subject=name, dice=shown)
            made.append(f"{names[index]} {held}")
        if len(made) > 1:
            draft.title = f"Created {name}: {', '.join(made)}"

    return Task(f"Create {name}", pools, False, campaign, outcome)


def pay(
    campaign: Campaign, amount: int, source: Reservoir | None, target: Reservoir | None, note: str = ""
) -> Draft:
    """A set number of dice changes hands. None stands for someone outside the campaign's books."""
    if source == target:
        raise Refusal("Choose two different sides for the payment.")
    if amount < 1:
        raise Refusal("A payment is at least one die.")
    draft = Draft(campaign, "reservoirs", note=note)
    about = [side.id for side in (source, target) if side]
    if source:
        if amount > source.dice:
            draft.forbid(f"A payment of {dice(amount)} is more than the {source.dice} held.")
            amount = source.dice
        add_dice(draft, source, -amount)
        _tell_side(draft, source, f"paid {dice(amount)}", "to", target, about)
    if target:
        add_dice(draft, target, amount)
        _tell_side(draft, target, f"was paid {dice(amount)}", "by", source, about)
    return draft


def refill(campaign: Campaign, reservoir: Reservoir, by: int, note: str = "") -> Draft:
    """Dice gained or lost in play, with no roll and nobody on the other side."""
    source, target = (None, reservoir) if by > 0 else (reservoir, None)
    return pay(campaign, abs(by), source, target, note)


def _tell_side(
    draft: Draft, side: Reservoir, text: str, link: str, other: Reservoir | None, about: list[int]
) -> None:
    campaign = draft.campaign
    if other and is_secret(campaign, other.id) and not is_secret(campaign, side.id):
        # The player may know of the payment without knowing the other side.
        about = [side.id]
    elif other:
        text += f" {link} {'the party' if other.owner is None else campaign.character(other.owner).name}"
    owner = None if side.owner is None else campaign.character(side.owner)
    draft.say(text if owner else f"The party {text}", owner, about=about)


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
        raise Refusal("Nobody is present to take the loot.")
    pool = Pool(finders[0].name if len(finders) == 1 else "Everyone", size, 0, campaign.settings)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        won = throws[0].kept
        gains = "gained" if len(finders) == 1 else "each gained"
        title = f"{listed(finder.name for finder in finders)} {gains} {dice(won)} from {source}"
        draft.title = title
        for finder in finders:
            if objection:
                draft.forbid(objection)
            add_dice(draft, campaign.general_resource(finder.id), won)
            draft.say(f"looted {source}", finder, dice=pool.describe(throws[0]))
        for item in items:
            gain(draft, item)
            draft.say(f"took {item.name} from {source}", campaign.character(item.owner), subject=item.name)

    return Task(f"Loot {source}", [pool], False, campaign, outcome)
