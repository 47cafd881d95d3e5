"""Actions that draw on a reservoir."""

from collections.abc import Sequence

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Character, Reservoir
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.odds import Forecast
from gm_tool.reservoirs.task import Task
from gm_tool.words import capitalised, counted, dice, listed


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


def forecast(campaign: Campaign, reservoir: Reservoir, user: Character) -> Forecast:
    return Forecast.of(campaign.settings, reservoir.dice, _portion(campaign, user).rerolls)


def spend(campaign: Campaign, reservoir: Reservoir, user: Character, risk: int, on: str = "") -> Task:
    return _spend(campaign, reservoir, user, risk, on, None)


def find_item(campaign: Campaign, item: Belonging, risk: int) -> Task:
    user = campaign.character(item.owner)
    return _spend(campaign, campaign.general_resource(user.id), user, risk, item.name, item)


def _spend(
    campaign: Campaign, reservoir: Reservoir, user: Character, risk: int, on: str, item: Belonging | None
) -> Task:
    if risk < 1:
        raise Refusal("Risk is at least 1.")
    rerolls = user.wisdom if campaign.settings.wisdom_rerolls else 0
    pool = Pool(user.name, min(risk, reservoir.dice), rerolls, campaign.settings)

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        if risk > reservoir.dice:
            draft.forbid(f"Risk {risk} is more than the {dice(reservoir.dice)} held.")
        text = f"spent {reservoir.name}{f' on {on}' if on else ''} at Risk {risk}"
        if item:
            gain(draft, item)
            text = f"found {item.name} in the pack at Risk {risk}"
        text += _lose(draft, reservoir, pool.size - throws[0].kept)
        draft.say(text, user, subject=on or reservoir.name, dice=pool.describe(throws[0]))

    return Task(
        f"{user.name} finds {on}" if item else f"{user.name} spends {reservoir.name}",
        [pool],
        True,
        campaign,
        outcome,
    )


def consume(campaign: Campaign, reservoir: Reservoir, user: Character, portions: int = 1) -> Task:
    if not 1 <= portions <= limits.DICE_IN_A_ROLL:
        raise Refusal(f"Use from 1 to {limits.DICE_IN_A_ROLL} portions at a time.")
    labels = [user.name] if portions == 1 else [f"Portion {number + 1}" for number in range(portions)]
    pools = [_portion(campaign, user, label) for label in labels] if reservoir.dice else []

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        if not reservoir.dice:
            draft.forbid(f"{reservoir.name} has no dice left.")
        had, lost = [], 0
        for pool, throw in zip(pools, throws, strict=True):
            if lost < draft.now(reservoir).dice:
                had.append(pool.describe(throw))
                lost += 1 - throw.kept
        _tell_portions(draft, reservoir, user, had, lost)

    return Task(f"{user.name} uses {reservoir.name}", pools, True, campaign, outcome)


def everyone_uses(campaign: Campaign, name: str, portions: int = 1) -> Task:
    return Task.joined([_everyone_uses_one(campaign, name)] * portions)


def _everyone_uses_one(campaign: Campaign, name: str) -> Task:
    sources = [(each, source_for(campaign, each.id, name)) for each in campaign.present]
    if not any(source for _, source in sources):
        raise Refusal(f"Nobody present has {name}.")
    pools = {each.id: _portion(campaign, each) for each, source in sources if source and source.dice}

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        thrown = dict(zip(pools, throws, strict=True))
        losers, dry, without = [], [], []
        for user, _ in sources:
            source = source_for(draft.campaign, user.id, name)
            if source is None or not source.dice:
                without.append(user.name)
                known = [each.id for _, each in sources if each]
                draft.say(f"had no {name}", user, subject=name, about=[source.id] if source else known)
                continue
            throw = thrown[user.id]
            _tell_portions(draft, source, user, [pools[user.id].describe(throw)], 1 - throw.kept)
            if not throw.kept:
                losers.append(user.name)
                if source.dice == 1:
                    dry.append(title_of(campaign, source))
        news = [f"Everyone used {name}", f"{listed(losers) or 'Nobody'} lost a die"]
        news += [f"{listed(dry)} ran dry"] if dry else []
        news += [f"{listed(without)} had none"] if without else []
        draft.title = ". ".join(map(capitalised, news))

    return Task(f"Everyone uses {name}", list(pools.values()), True, campaign, outcome)


def _portion(campaign: Campaign, user: Character, label: str = "") -> Pool:
    settings = campaign.settings
    rerolls = user.wisdom if settings.portion_rerolls and settings.wisdom_rerolls else 0
    return Pool(label or user.name, 1, rerolls, settings)


def _tell_portions(draft: Draft, reservoir: Reservoir, user: Character, had: list[str], lost: int) -> None:
    whose = "the party’s " if reservoir.owner is None else ""
    amount = counted(len(had), "portion") if len(had) > 1 else "a portion"
    text = f"used {amount} of {whose}{reservoir.name}{_lose(draft, reservoir, lost)}"
    draft.say(text, user, subject=reservoir.name, dice="; ".join(had))


def _lose(draft: Draft, reservoir: Reservoir, lost: int) -> str:
    left = add_dice(draft, reservoir, -lost).dice
    if not lost:
        return ", lost nothing"
    return f", lost {'a die' if lost == 1 else dice(lost)}" + (
        "" if left else f": {reservoir.name} has run dry"
    )
