"""Actions that draw on a reservoir."""

from collections.abc import Sequence

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal, Rule
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Belonging, Character, Reservoir
from gm_tool.model.secrets import is_secret
from gm_tool.model.typed_items import as_meant
from gm_tool.reservoirs.dice import Fall, Pool, Throw
from gm_tool.reservoirs.events import HadNone, SpentAtRisk, UsedPortions
from gm_tool.reservoirs.odds import Forecast
from gm_tool.reservoirs.task import Task
from gm_tool.words import dice


def title_of(campaign: Campaign, reservoir: Reservoir) -> str:
    owner = "The party" if reservoir.owner is None else campaign.character(reservoir.owner).name
    return f"{owner}’s {reservoir.name}"


def named(campaign: Campaign, owner: int | None, name: str) -> Reservoir | None:
    wanted = name.strip().casefold()
    return next((each for each in campaign.owned(Reservoir, owner) if each.name.casefold() == wanted), None)


def source_for(campaign: Campaign, character: int, name: str) -> Reservoir | None:
    """Their own while it lasts, or else the party's."""
    shared = None if campaign.character(character).gms_own else named(campaign, None, name)
    held = [each for each in (named(campaign, character, name), shared) if each]
    return next((each for each in held if each.dice), held[0] if held else None)


def may_roll(campaign: Campaign, reservoir: Reservoir) -> list[Character]:
    """Its owner; or, for the party's, anyone in the party, those present first."""
    if reservoir.owner is not None:
        return [campaign.character(reservoir.owner)]
    return sorted(campaign.party, key=lambda character: character.absent)


def roller_of(campaign: Campaign, reservoir: Reservoir, wanted: Character | None) -> Character | None:
    """The one who is wanted, if they may roll it, and otherwise the first who may."""
    allowed = may_roll(campaign, reservoir)
    return wanted if wanted in allowed else next(iter(allowed), None)


def add_dice(draft: Draft, reservoir: Reservoir, count: int) -> Reservoir:
    reservoir = draft.now(reservoir)
    return draft.put(replace(reservoir, dice=reservoir.dice + count))


def forecast(campaign: Campaign, reservoir: Reservoir, user: Character | None) -> Forecast:
    return Forecast.of(campaign.settings, reservoir.dice, portion_of(campaign, user).rerolls if user else 0)


def spend(
    campaign: Campaign, reservoir: Reservoir, user: Character, risk: int, on: str = "", *, keep: bool = False
) -> Task:
    """With `keep`, what it is spent on joins their belongings."""
    if keep and not on:
        raise Refusal("Name the thing to keep.")
    item = as_meant(campaign, Belonging(name=on, owner=user.id)) if keep else None
    return _spend(campaign, reservoir, user, risk, on, item)


def find_item(campaign: Campaign, item: Belonging, risk: int) -> Task:
    user = campaign.owner_of(item)
    return _spend(campaign, campaign.general_resource(user.id), user, risk, "", item)


def _spend(
    campaign: Campaign, reservoir: Reservoir, user: Character, risk: int, on: str, item: Belonging | None
) -> Task:
    if risk < 1:
        raise Refusal("Risk is at least 1.")
    _refuse_a_stranger(campaign, reservoir, user)
    rerolls = user.wisdom if campaign.settings.wisdom_rerolls else 0
    pool = Pool(user.name, min(risk, reservoir.dice), rerolls, campaign.settings)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        if risk > reservoir.dice:
            draft.forbid(
                Rule(
                    f"Risk {risk} is more than the {dice(reservoir.dice)} held.",
                    "Lower the Risk, or gain dice first." if reservoir.dice else "Gain dice first.",
                    user.name,
                    f"have too few dice for Risk {risk}.",
                )
            )
        found = Ref.to(gain(draft, item)) if item else None
        left = add_dice(draft, reservoir, throws[0].kept - pool.size).dice
        fall, quantity = pool.fell(throws[0]), item.quantity if item else 1
        draft.tell(
            SpentAtRisk(
                Ref.to(user),
                Ref.to(reservoir),
                risk,
                fall,
                "" if item else on,
                found,
                quantity,
                not left,
                bool(item and on),
            )
        )

    return Task(
        f"{user.name} finds {item.name}" if item and not on else f"{user.name} spends {reservoir.name}",
        [pool],
        True,
        campaign,
        outcome,
    )


def consume(campaign: Campaign, reservoir: Reservoir, user: Character, portions: int = 1) -> Task:
    _check_portions(portions)
    _refuse_a_stranger(campaign, reservoir, user)
    labels = [user.name] if portions == 1 else [f"Portion {number + 1}" for number in range(portions)]
    pools = [portion_of(campaign, user, label) for label in labels] if reservoir.dice else []

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        if not reservoir.dice:
            draft.forbid(Rule(f"{reservoir.name} has no dice left.", "Refill it first."))
        had, lost = [], 0
        for pool, throw in zip(pools, throws, strict=True):
            if lost < draft.now(reservoir).dice:
                had.append(pool.fell(throw))
                lost += 1 - throw.kept
        _use_portions(draft, reservoir, user, had)

    return Task(f"{user.name} uses {reservoir.name}", pools, True, campaign, outcome)


def everyone_uses(campaign: Campaign, name: str, portions: int = 1) -> Task:
    _check_portions(portions)
    return Task.joined([_everyone_uses_one(campaign, name)] * portions)


def _everyone_uses_one(campaign: Campaign, name: str) -> Task:
    sources = [(each, source_for(campaign, each.id, name)) for each in campaign.present]
    if not any(source for _, source in sources):
        raise Refusal(f"Nobody present has {name}. Create it, or mark its owner here.")
    pools = {each.id: portion_of(campaign, each) for each, source in sources if source and source.dice}

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        thrown = dict(zip(pools, throws, strict=True))
        for user, _ in sources:
            source = source_for(draft.campaign, user.id, name)
            if source and source.dice:
                _use_portions(draft, source, user, [pools[user.id].fell(thrown[user.id])], with_everyone=True)
            else:
                # The name is as public as the most public reservoir that bears it.
                known = min(
                    (each for _, each in sources if each), key=lambda each: is_secret(campaign, each.id)
                )
                draft.tell(HadNone(Ref.to(user), Mention.to(source or known)))

    return Task(f"Everyone uses {name}", list(pools.values()), True, campaign, outcome)


def portion_of(campaign: Campaign, user: Character, label: str = "") -> Pool:
    settings = campaign.settings
    rerolls = user.wisdom if settings.portion_rerolls and settings.wisdom_rerolls else 0
    return Pool(label or user.name, 1, rerolls, settings)


def _check_portions(portions: int) -> None:
    if not 1 <= portions <= limits.DICE_IN_A_ROLL:
        raise Refusal(f"Use from 1 to {limits.DICE_IN_A_ROLL} portions at a time.")


def _refuse_a_stranger(campaign: Campaign, reservoir: Reservoir, user: Character) -> None:
    if all(each.id != user.id for each in may_roll(campaign, reservoir)):
        raise Refusal(f"{title_of(campaign, reservoir)} is not {user.name}’s to roll. Choose its owner.")


def _use_portions(
    draft: Draft, reservoir: Reservoir, user: Character, falls: list[Fall], *, with_everyone: bool = False
) -> None:
    left = add_dice(draft, reservoir, -sum(not fall.kept for fall in falls)).dice
    shared = reservoir.owner is None
    draft.tell(UsedPortions(Ref.to(user), Ref.to(reservoir), tuple(falls), shared, not left, with_everyone))
