from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Mention, Ref
from gm_tool.model.passage import Passage, Stretch
from gm_tool.model.records import (
    HIGHEST_LEVEL,
    HIGHEST_PERSONAL_LEVEL,
    Aspect,
    Character,
    Cost,
    LocalPrice,
    Penalty,
    Place,
    Plan,
    Purse,
    Record,
    Renewal,
    ReservesUse,
    Settings,
    Stunt,
)
from gm_tool.model.sale import Gain, Sale
from gm_tool.model.system import Counts, Problem, RuleSystem
from gm_tool.stats import Meter, Section, Stat
from gm_tool.wealth import lasting, sheet, sheet_events
from gm_tool.wealth.chart import standard_chart
from gm_tool.wealth.gains import appraisal, gains
from gm_tool.wealth.levels import effective_level, restricted_until
from gm_tool.wealth.stunts import stunts_of
from gm_tool.words import counted

if TYPE_CHECKING:
    from gm_tool.model.typed_sheet import Box


class Wealth(RuleSystem):
    key = "wealth"
    title = "Wealth"
    blurb = "Resources levels and spending rolls"
    terms = "buy buys bought afford purse fate compel invoke invokes aspect"
    kinds = (Purse, Penalty, Aspect, Stunt, ReservesUse, Renewal, Cost, Place, LocalPrice)
    fields = ("fate_points", "refresh", "level")
    lapsing = (Penalty, ReservesUse)
    plans = ("bill", "debt")
    counted = ("fate_points", "level", "invokes")

    def counts(self, campaign: Campaign, record: Record) -> Counts:
        match record:
            case Character():
                return {"fate_points": ("Fate points", record.fate_points)}
            case Purse():
                name = "Resources" if record.kind == "personal" else record.name
                # A drop counts until it is lifted, so that its ending shows the level that it gave back.
                drops = sum(each.purse == record.id and each.kind == "drop" for each in campaign.all(Penalty))
                return {
                    "level": (name, max(0, record.level - drops)),
                    "invokes": (f"{record.name} invokes", record.invokes),
                }
            case Aspect():
                return {"invokes": (f"{record.name} invokes", record.invokes)}
        return {}

    def problems(self, campaign: Campaign) -> Iterator[Problem]:
        personal: Counter[int] = Counter()
        for purse in campaign.all(Purse):
            if len(set(purse.members)) != len(purse.members):
                yield purse, "a member is listed twice"
            if purse.kind == "personal":
                personal.update(purse.members)
                if len(purse.members) != 1:
                    yield purse, "a personal purse has exactly one member"
        for character in campaign.cast:
            if personal[character.id] != 1:
                yield character, "a character has exactly one personal purse"
        # Not among the links, whose general check would take a frame on a long chart.
        markets, lines = {None, *campaign.table(Place)}, campaign.table(Cost)
        for cost in [each for each in lines.values() if each.market not in markets]:
            yield cost, f"“market” names place {cost.market}, which does not exist"
        for price in [e for e in campaign.all(LocalPrice) if e.market not in markets or e.line not in lines]:
            yield price, "a local price names a place or a line that does not exist"

    def caps_passed(self, campaign: Campaign, record: Record, old: Record | None) -> Iterator[str]:
        if isinstance(record, Purse):
            highest = HIGHEST_PERSONAL_LEVEL if record.kind == "personal" else HIGHEST_LEVEL
            if record.level > max(highest, old.level if isinstance(old, Purse) else 0):
                yield f"A {record.kind} purse goes up to level {highest}."

    def by_hand(self, draft: Draft, record: Record, old: Record | None) -> Record:
        if isinstance(record, Purse):
            if not record.members:
                raise Refusal("Choose who uses the purse.")
            if record.kind != "temporary" or (isinstance(old, Purse) and record.level > old.level):
                return replace(record, used_up=False)
        if isinstance(record, Stunt) and not record.name:
            raise Refusal("Give the stunt a name.")
        if isinstance(record, Penalty):
            if record.until <= draft.campaign.today:
                raise Refusal("A penalty ends after today. To end it now, lift it.")
            if not isinstance(old, Penalty) or record.reason != old.reason:
                return replace(record, causes=(*record.causes, draft.id))
        return record

    def removing(self, draft: Draft, record: Record) -> None:
        if isinstance(record, Purse) and record.kind == "personal":
            raise Refusal("Every character keeps a personal purse. Rename it or set its level instead.")
        if isinstance(record, Stunt) and record.kind == "increased":
            purse = draft.campaign.personal_purse(record.owner)
            draft.put(replace(purse, level=max(0, purse.level - 1)))

    def resting_on(self, campaign: Campaign, record: Record) -> Record | None:
        levels = stunts_of(campaign, record.owner, "increased") if isinstance(record, Stunt) else []
        return levels[-1] if record in levels[:-1] else None

    def has_lapsed(self, campaign: Campaign, record: Record, day: int) -> bool:
        if isinstance(record, Penalty):
            return record.until <= campaign.today
        return isinstance(record, ReservesUse) and campaign.calendar.next_month(day) <= campaign.today

    def starting_records(self) -> Iterable[Record]:
        return standard_chart()

    def welcome(self, draft: Draft, character: Character, purse_name: str) -> None:
        level = draft.campaign.settings.starting_level
        purse = Purse(name=purse_name or "Resources", kind="personal", members=(character.id,), level=level)
        draft.tell(sheet_events.StartedAtLevel(Ref.to(character), Ref.to(draft.add(purse)), level))

    def begin_session(self, draft: Draft) -> None:
        for character in draft.campaign.active:
            if character.fate_points < character.refresh:
                draft.put(replace(character, fate_points=character.refresh))
                draft.tell(sheet_events.Refreshed(Ref.to(character)))

    def arrival(self, campaign: Campaign, record: Record) -> Event | None:
        if isinstance(record, Aspect):
            return sheet_events.GainedAspect(Ref.to(campaign.owner_of(record)), Ref.to(record))
        if isinstance(record, Purse):
            return sheet_events.CameInto(
                Ref.to(record), tuple(Mention.to(campaign.character(id)) for id in record.members)
            )
        return None

    def passage(self, stretch: Stretch) -> Passage:
        from gm_tool.wealth.passage import WealthPassage

        return WealthPassage(stretch)

    def terms_of(self, campaign: Campaign, plan: Plan) -> str:
        return f"level {plan.level}" + f", owed to {plan.creditor}" * bool(plan.creditor)

    def gains(self, campaign: Campaign, sale: Sale) -> Iterable[Gain]:
        return gains(campaign, sale)

    def appraisal(self, campaign: Campaign, sale: Sale) -> str:
        return appraisal(campaign, sale)

    def boxes(self) -> "list[Box]":
        from gm_tool.wealth.boxes import BOXES

        return BOXES

    def commands(self) -> list[Command]:
        from gm_tool.wealth import commands, fate_commands

        return [*commands.COMMANDS, *fate_commands.COMMANDS]

    def sections(self, campaign: Campaign, character: Character) -> list[Section]:
        purses = [
            sheet.purse_stat(campaign, purse)
            for purse in campaign.purses_of(character.id)
            if not purse.used_up
        ]
        aspects = map(sheet.aspect_stat, campaign.owned(Aspect, character.id))
        stunts = [sheet.stunt_stat(campaign, stunt) for stunt in campaign.owned(Stunt, character.id)]
        return [
            Section("purses", "Purses", purses),
            Section("fate", "Fate", [sheet.fate_points(character), *aspects]),
            Section("stunts", "Stunts", stunts),
        ]

    def at_a_glance(self, campaign: Campaign, character: Character) -> list[Stat]:
        # The players' copy lacks a personal purse that is secret.
        own = [purse for purse in campaign.purses_of(character.id) if purse.kind == "personal"]
        return [
            *(sheet.purse_stat(campaign, purse) for purse in own),
            *sheet.reserves_at_a_glance(campaign, character),
            sheet.fate_points(character),
            *sheet.aspects_at_a_glance(campaign, character),
        ]

    def shared(self, campaign: Campaign) -> list[Stat]:
        return [
            sheet.purse_stat(campaign, purse)
            for purse in campaign.all(Purse)
            if purse.kind != "personal" and not purse.used_up
        ]

    def coming(self, campaign: Campaign) -> list[tuple[int, str, int]]:
        return sheet.coming(campaign) + lasting.coming(campaign)

    def amount(self, field: str, name: str, count: int) -> str:
        amounts = {
            "level": f"{counted(count, 'level')} of {name}",
            "fate_points": counted(count, "fate point"),
        }
        return amounts.get(field, "")

    def reminder(self, settings: Settings) -> Sequence[tuple[str, str]]:
        return sheet.SPENDING_REMINDER

    def in_brief(self, campaign: Campaign, character: Character) -> str:
        purse = campaign.personal_purse(character.id)
        level = Meter(effective_level(campaign, purse), purse.level, "level", "wealth")
        return f"Resources {level}" + ", restricted" * (restricted_until(campaign, purse) is not None)
