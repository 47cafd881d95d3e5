"""Actions on all the reservoirs of one name at once."""

from collections.abc import Iterable, Sequence
from functools import partial

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft, together
from gm_tool.model.event import Ref
from gm_tool.model.records import Character, Daily, DaysWithout, Reservoir
from gm_tool.reservoirs import stocking
from gm_tool.reservoirs.daily import like_its_row, row_of
from gm_tool.reservoirs.journey_events import SetDaily, SharedOut, StoppedCounting
from gm_tool.reservoirs.stocking import owner_of
from gm_tool.reservoirs.using import add_dice, named
from gm_tool.words import dice


def use_daily(campaign: Campaign, name: str, daily: Daily | None) -> Draft:
    """None stops it. What is used once for all is the party's alone."""
    row = _row(campaign, name)
    if row[0].general:
        raise Refusal("General Resource is spent at a Risk, and never used daily.")
    if daily and not (1 <= daily.portions <= limits.PORTIONS_A_DAY and 1 <= daily.every <= limits.SKIP_DAYS):
        raise Refusal(
            f"Use from 1 to {limits.PORTIONS_A_DAY} portions, every 1 to {limits.SKIP_DAYS:,} days."
        )
    if daily and daily.for_all and all(each.owner for each in row):
        raise Refusal(
            f"The party has no {row[0].name} of its own to use once for all. Create one for it first."
        )
    draft = Draft(campaign, reversible=False)
    for reservoir in row:
        terms = None if daily is None or (daily.for_all and reservoir.owner) else daily
        if terms:
            # A count of days that is under way goes on.
            old = reservoir.daily
            since = old.since if old and old.every == terms.every else campaign.today * (terms.every > 1)
            terms = replace(terms, since=since)
        _set_daily(draft, reservoir, terms)
    # So that the entry is named after the terms that were asked for.
    draft.events.sort(key=lambda event: isinstance(event, SetDaily) and event.daily is not None)
    return draft


def pause(campaign: Campaign, name: str, paused: bool = True) -> Draft:
    draft, row = Draft(campaign, reversible=False), _row(campaign, name)
    if not any(each.daily for each in row):
        raise Refusal(f"{row[0].name} is not used daily. Set its daily use first.")
    for reservoir in row:
        _set_daily(draft, reservoir, reservoir.daily and replace(reservoir.daily, paused=paused))
    return draft


def _set_daily(draft: Draft, reservoir: Reservoir, daily: Daily | None) -> None:
    if daily == reservoir.daily:
        return
    draft.put(replace(reservoir, daily=daily))
    if daily is None or (reservoir.daily and reservoir.daily.for_all != daily.for_all):
        for without in [each for each in draft.campaign.all(DaysWithout) if each.reservoir == reservoir.id]:
            draft.remove(without)
    draft.tell(SetDaily(owner_of(draft.campaign, reservoir), Ref.to(reservoir), daily))


def at_hand(campaign: Campaign, name: str) -> list[Reservoir]:
    """Those of the characters present, or else the party's."""
    row, present = _row(campaign, name), {each.id for each in campaign.present}
    if held := [each for each in row if each.owner in present] or [each for each in row if not each.owner]:
        return held
    raise Refusal(f"Nobody present has {row[0].name}. Create it, or mark its owner here.")


def refill_to(campaign: Campaign, reservoirs: Iterable[Reservoir], count: int) -> Draft:
    """Whoever has more keeps it."""
    if not 1 <= count <= limits.COUNT:
        raise Refusal(f"Give a number of dice from 1 to {limits.COUNT:,}.")
    if not (low := [each for each in reservoirs if each.dice < count]):
        raise Refusal(f"Nobody has fewer than {dice(count)}. Give a higher number.")
    return together(
        campaign, [partial(stocking.refill, reservoir=each, by=count - each.dice) for each in low]
    )


def refill_everyone(campaign: Campaign, name: str, count: int, newcomers: Sequence[Character] = ()) -> Draft:
    """The `newcomers` begin to count it."""
    held, draft = at_hand(campaign, name), Draft(campaign)
    if not newcomers or any(each.dice < count for each in held):
        draft.include(partial(refill_to, reservoirs=held, count=count))
    if newcomers:
        shares = [stocking.Share(each.id, count) for each in newcomers]
        secret = all(each.secret for each in held)
        draft.include(
            lambda now: stocking.create(now, held[0].name, shares, outright=True, secret=secret).settle([])
        )
    return draft


def all_lose_a_die(campaign: Campaign, name: str) -> Draft:
    if not (held := [each for each in at_hand(campaign, name) if each.dice]):
        raise Refusal("Nobody has a die to lose.")
    return together(campaign, [partial(stocking.refill, reservoir=each, by=-1) for each in held])


def even_shares(campaign: Campaign, name: str) -> list[tuple[Reservoir, int]]:
    """Among those present who count it. Odd dice stay with who had most, and a secret store stays out."""
    present = {each.id for each in campaign.present}
    held = [each for each in row_of(campaign, name) if each.owner in present]
    held = sorted([each for each in held if not each.secret] or held, key=lambda each: -each.dice)
    share, odd = divmod(sum(each.dice for each in held), len(held) or 1)
    return [(each, share + (place < odd)) for place, each in enumerate(held)]


def share_out(campaign: Campaign, name: str) -> Draft:
    draft, shares, name = Draft(campaign), even_shares(campaign, name), _row(campaign, name)[0].name
    if len(shares) < 2:
        raise Refusal(
            f"Sharing out takes two characters present with their own {name}. Hand dice over instead."
        )
    for reservoir, count in shares:
        if (by := count - reservoir.dice) and (owner := owner_of(campaign, reservoir)):
            add_dice(draft, reservoir, by)
            draft.tell(SharedOut(owner, Ref.to(reservoir), by))
    if not draft.events:
        raise Refusal(f"{name} is already shared as evenly as it can be.")
    return draft


def stop_counting(campaign: Campaign, name: str) -> Draft:
    draft = Draft(campaign)
    for reservoir in _row(campaign, name):
        if reservoir.general:
            raise Refusal("General Resource cannot be removed. Set its dice to 0 instead.")
        draft.remove(reservoir)
        draft.tell(StoppedCounting(owner_of(campaign, reservoir), Ref.to(reservoir)))
    return draft


def hand_over(campaign: Campaign, source: Reservoir, to: int | None, count: int, note: str = "") -> Draft:
    """To a character or the party, who begin to count it if they did not."""
    draft = Draft(campaign)
    target = named(campaign, to, source.name)
    if target is None:
        if source.general:
            raise Refusal("The party has no General Resource of its own. Choose a character.")
        target = draft.add(
            like_its_row(campaign, Reservoir(name=source.name, owner=to, dice=0, secret=source.secret))
        )
        draft.pass_over()
    draft.include(partial(stocking.pay, amount=count, source=source, target=target, note=note))
    return draft


def _row(campaign: Campaign, name: str) -> list[Reservoir]:
    if row := row_of(campaign, name):
        return row
    raise Refusal(f"Nobody in the party has {name}. Create the reservoir first.")
