"""Who uses what as days pass."""

from dataclasses import dataclass
from typing import NamedTuple

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Character, Daily, DaysWithout, Reservoir
from gm_tool.model.secrets import is_secret
from gm_tool.reservoirs.dice import Pool
from gm_tool.reservoirs.using import portion_of


@dataclass(frozen=True, eq=False)
class Need:
    """One user's daily call on one supply."""

    user: Character | None  # None for what the party uses once for all
    sources: tuple[Reservoir, ...]  # in the order in which they are drawn on
    daily: Daily
    pool: Pool  # one portion's die

    @property
    def owner(self) -> int | None:
        return self.user.id if self.user else None

    @property
    def who(self) -> str:
        return self.user.name if self.user else "The party"

    @property
    def name(self) -> str:
        return self.sources[0].name

    def falls_on(self, day: int) -> bool:
        return (day + 1 - self.daily.since) % self.daily.every == 0

    def days_among(self, first: int, count: int) -> range:
        """Those of `count` days from `first` on which it falls."""
        return range(
            first + (self.daily.since - 1 - first) % self.daily.every, first + count, self.daily.every
        )

    def known_as(self, campaign: Campaign) -> Reservoir:
        """Going without is as public as the most public of its sources."""
        return min(self.sources, key=lambda each: is_secret(campaign, each.id))


class SupplyRow(NamedTuple):
    """All the reservoirs of one name, as something to act on."""

    name: str
    daily: Daily | None = None


def row_of(campaign: Campaign, name: str) -> list[Reservoir]:
    """The party's reservoirs of this name, and those of the characters in it."""
    owners, wanted = {None, *(each.id for each in campaign.party)}, name.strip().casefold()
    return [
        each for each in campaign.all(Reservoir) if each.owner in owners and each.name.casefold() == wanted
    ]


def daily_of(row: list[Reservoir]) -> Daily | None:
    """The terms that stand for a whole row."""
    terms = [each.daily for each in row if each.daily]
    return min(terms, key=lambda each: (each.paused, not each.for_all), default=None)


def like_its_row(campaign: Campaign, new: Reservoir) -> Reservoir:
    """A new reservoir is used as the others of its name are."""
    daily = daily_of(row_of(campaign, new.name))
    return replace(new, daily=daily) if daily and not daily.for_all and not new.daily else new


def daily_names(campaign: Campaign) -> list[str]:
    """The supplies that passing time would use."""
    return list({each.name.casefold(): each.name for each in needs(campaign)}.values())


def needs(campaign: Campaign) -> list[Need]:
    """Supply by supply, in the order of rolling."""
    if not campaign.uses("reservoirs"):
        return []
    names = dict.fromkeys(each.name.casefold() for each in campaign.all(Reservoir) if each.daily)
    return [need for name in names for need in needs_for(campaign, row_of(campaign, name))]


def needs_for(campaign: Campaign, row: list[Reservoir]) -> list[Need]:
    held = {each.owner: each for each in row if not (each.daily and each.daily.paused)}
    found, present = [], campaign.present
    if (shared := held.get(None)) and shared.daily and shared.daily.for_all:
        del held[None]
        if present:
            wisest = max(present, key=lambda each: each.wisdom)
            found.append(Need(None, (shared,), shared.daily, portion_of(campaign, wisest, "The party")))
    for user in present:
        sources = tuple(held[owner] for owner in (user.id, None) if owner in held)
        if daily := next((each.daily for each in sources if each.daily), None):
            found.append(Need(user, sources, daily, portion_of(campaign, user)))
    return found


def uncounted(campaign: Campaign, name: str) -> list[Character]:
    """Those present who have no such reservoir, and none of the party's to draw on."""
    owners = {each.owner for each in row_of(campaign, name)}
    return [] if None in owners else [each for each in campaign.present if each.id not in owners]


def gone_without(campaign: Campaign, owner: int | None, name: str) -> DaysWithout | None:
    theirs = (each for each in campaign.all(DaysWithout) if each.owner == owner)
    return next(
        (
            each
            for each in theirs
            if campaign.get(Reservoir, each.reservoir).name.casefold() == name.casefold()
        ),
        None,
    )
