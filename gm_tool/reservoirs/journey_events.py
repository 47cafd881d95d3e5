"""What happens to supplies on a journey, and how it is told."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Self

from gm_tool.model.event import Event, Mention, Ref, Role, Topic, Words
from gm_tool.model.records import Daily, Value
from gm_tool.reservoirs.dice import Portion, describe_portions
from gm_tool.reservoirs.events import ReservoirsEvent, done_by
from gm_tool.words import a_few, capitalised, counted, dice, listed

_FACES_IN_A_CELL = 8


def describe_daily(daily: Daily | None) -> str:
    if daily is None or daily.paused:
        return "paused" if daily else ""
    often = "daily" if daily.every == 1 else f"every {daily.every:,} days"
    return f"{daily.portions} portions " * (daily.portions > 1) + often + ", for all" * daily.for_all


def describe_without(days: int) -> str:
    return f"{counted(days, 'day')} without"


class Use(Value, frozen=True):
    """What one user had of one reservoir."""

    reservoir: Mention
    portions: tuple[Portion, ...] = ()
    lost: int = 0
    ran_dry: bool = False
    days_without: int = 0
    shared: bool = False
    lost_by_all: int = 0  # of the party's, over the same days

    @property
    def title(self) -> str:
        return "the party’s " * self.shared + self.reservoir.name

    @property
    def is_by_others(self) -> bool:
        """Whether it only tells what others cost the party's."""
        return not (self.portions or self.days_without)


class UsedSupplies(ReservoirsEvent, frozen=True):
    """One line for all that someone used as days passed. A secret supply drops out of it."""

    character: Ref | None  # nobody, for what the party uses once for all
    uses: tuple[Use, ...]
    die_sides: int = 6
    success_on: int = 4
    discarded: bool = False  # the skip was called off
    lasting = True

    def role(self) -> Role:
        short = any(each.ran_dry or each.days_without for each in self._known)
        return "story" if short and not self.discarded else "tally"

    @property
    def _known(self) -> list[Use]:
        return [each for each in self.uses if each.reservoir.name]

    def topic(self) -> Topic:
        return "ruling" if self.discarded else "play"

    def about(self) -> list[int]:
        supplies = {each.reservoir.id for each in self.uses}
        return [*super().about(), *(supplies if len(supplies) == 1 else ())]

    def is_blank(self) -> bool:
        return not self._known

    def part(self) -> Hashable:
        return None if self.echoes() else self.character.id if self.character else 0

    def echoes(self) -> bool:
        return all(each.is_by_others for each in self.uses)

    def words(self) -> Words:
        had = [each for each in self._known if each.portions]
        amounts = listed(
            f"{len(each.portions):,} of {each.title}"
            if at
            else f"{counted(len(each.portions), 'portion')} of {each.title}"
            for at, each in enumerate(had)
        )
        text = (
            f"discarded the dice for {amounts}; no time passed"
            if self.discarded
            else self._deeds(had, amounts)
        )
        # A reversal takes back nothing of what the others used.
        others = listed(
            f"{each.title} lost {dice(each.lost_by_all)}"
            for each in self._known
            if each.is_by_others and not self.reverses
        )
        if not text:
            return Words(capitalised(others))
        subject = had[0].reservoir.name if had else ""
        words = done_by(self.character, "; ".join(filter(None, [text, others])), subject)
        return words._replace(dice=self._dice(had), working=self._working(had))

    def _deeds(self, had: list[Use], amounts: str) -> str:
        dry = [each.reservoir.name for each in had if each.ran_dry]
        without = [each for each in self._known if each.days_without]
        if dry and len({each.reservoir.name for each in had + without}) == 1:
            went = (f"went {describe_without(each.days_without)}" for each in without)
            return listed([f"used {amounts}", "ran out", *went])
        lacked = listed(f"{describe_without(each.days_without)} {each.reservoir.name}" for each in without)
        deeds = (("used", amounts), ("ran out of", listed(dry)), ("went", lacked))
        return "; ".join(f"{verb} {what}" for verb, what in deeds if what)

    def _dice(self, had: list[Use]) -> str:
        if sum(len(each.portions) for each in had) <= _FACES_IN_A_CELL:
            return "; ".join(describe_portions(each.portions) for each in had)
        return "; ".join(f"{len(each.portions) - each.lost:,} of {len(each.portions):,}" for each in had)

    def _working(self, had: list[Use]) -> str:
        rolls = "; ".join(
            f"{each.title}: {describe_portions(each.portions)}"
            + f" (it lost {dice(each.lost_by_all)} to everyone together)" * (each.lost_by_all > each.lost)
            for each in had
        )
        return rolls and f"{capitalised(rolls)} (d{self.die_sides}, keeps on {self.success_on}+)"

    def headline(self, events: Sequence[Event]) -> str:
        return "Discarded the dice of a skip; no time passed" if self.discarded else super().headline(events)

    def news(self, alike: Sequence[Self]) -> str:
        if self.discarded:
            return ""
        lost: Counter[str] = Counter()
        short: dict[
            tuple[str, str], bool
        ] = {}  # whether someone ran out of a supply, or had none to begin with
        for event in alike:
            for use in event._known:
                name, who = use.reservoir.name, event.character.name if event.character else "the party"
                lost[name] += use.lost
                if use.ran_dry or use.days_without:
                    short[who, name] = use.ran_dry or short.get((who, name), False)
        fates: dict[str, list[str]] = {}
        for (who, name), ran_dry in short.items():
            fates.setdefault(f"{'ran out of' if ran_dry else 'went without'} {name}", []).append(who)
        losses = a_few(f"{dice(count)} of {name}" for name, count in lost.items() if count)
        news = [f"{a_few(names)} {what}" for what, names in fates.items()][:3]
        if any(use.portions for event in alike for use in event._known):
            news.append(f"lost {losses or 'no dice'} on the way")
        return ". ".join(map(capitalised, news))


class SetDaily(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref
    daily: Daily | None

    def topic(self) -> Topic:
        return "aside"

    def words(self) -> Words:
        if self.daily is None or self.daily.paused:
            return Words(f"{self.reservoir.name} is {'paused' if self.daily else 'no longer used daily'}")
        return Words(f"{self.reservoir.name} is now used {describe_daily(self.daily)}")

    def headline(self, events: Sequence[Event]) -> str:
        return self.words().text


class SharedOut(ReservoirsEvent, frozen=True):
    character: Ref
    reservoir: Ref
    by: int

    def words(self) -> Words:
        share = f"{'got' if self.by > 0 else 'gave up'} {dice(abs(self.by))}"
        return Words(f"{share} as {self.reservoir.name} was shared out", self.character, self.reservoir.name)

    def headline(self, events: Sequence[Event]) -> str:
        return f"Shared out {self.reservoir.name} evenly"


class StoppedCounting(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref

    def part(self) -> Hashable:
        return self.reservoir.id

    def words(self) -> Words:
        return done_by(self.owner, f"stopped counting {self.reservoir.name}", self.reservoir.name)


class DiceFellDue(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref
    plan: Ref
    due: int  # below zero, to be paid out
    moved: int

    def part(self) -> Hashable:
        return self.plan.id, self.reservoir.id, self.day

    def words(self) -> Words:
        amount = dice(abs(self.moved)) + f" of the {abs(self.due):,} due" * (self.moved != self.due)
        text = f"was paid {amount} into" if self.due > 0 else f"paid {amount} from"
        return done_by(self.owner, f"{text} {self.reservoir.name}: {self.plan.name}", self.plan.name)

    def news(self, alike: Sequence[Self]) -> str:
        return a_few(each.plan.name + " (short)" * (each.moved != each.due) for each in alike)
