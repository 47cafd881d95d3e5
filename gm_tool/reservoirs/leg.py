"""The days of a journey that become one line in each ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Mention, Ref
from gm_tool.model.records import Character, DaysWithout, Reservoir
from gm_tool.reservoirs.daily import Need, gone_without
from gm_tool.reservoirs.dice import Portion, is_lost
from gm_tool.reservoirs.journey_events import Use, UsedSupplies, describe_without
from gm_tool.reservoirs.using import add_dice
from gm_tool.stats import Stat, Tag


class Leg:
    """Counts dice apart from the draft until it is told, which is before anything else moves them."""

    def __init__(self, draft: Draft, needs: Sequence[Need]) -> None:
        self._draft, self._needs = draft, needs
        campaign = draft.campaign
        self._settings = campaign.settings
        self.dice = {each.id: draft.now(each).dice for need in needs for each in need.sources}
        self._had: dict[tuple[Need, int], list[Portion]] = defaultdict(list)
        self._lost: Counter[tuple[Need, int]] = Counter()
        self._ran_dry: set[Need] = set()
        self._missed: Counter[Need] = Counter()  # days, in this leg
        found = ((need, gone_without(campaign, need.owner, need.name)) for need in needs)
        self._without = {need: record.days if record else 0 for need, record in found}  # days, on end

    def source_for(self, need: Need) -> Reservoir | None:
        for source in need.sources:
            if self.dice[source.id]:
                return source
        return None

    def spend_day(self, day: int, portions: Iterable[tuple[Need, Portion]]) -> list[Need]:
        """Returns those who have run dry today."""
        supplied = [need for need in self._needs if self.source_for(need)]
        had: Counter[Need] = Counter()
        for need, portion in portions:
            if source := self.source_for(need):
                had[need] += 1
                self._had[need, source.id].append(portion)
                if is_lost(portion, self._settings):
                    self._lost[need, source.id] += 1
                    self.dice[source.id] -= 1
        for need in self._needs:
            if had[need] == need.daily.portions:
                self._without[need] = 0
            elif need.falls_on(day):
                self._without[need] += need.daily.every
                self._missed[need] += need.daily.every
        dry = [need for need in supplied if not self.source_for(need)]
        self._ran_dry.update(dry)
        return dry

    def tell(self) -> None:
        self._tell(self._draft)

    def rehearsed(self) -> Campaign:
        """The campaign as it will be once this is told."""
        trial = Draft(self._draft.campaign.resuming_at(0))
        self._tell(trial)
        return trial.campaign

    def standing(self) -> list[Stat]:
        """For each supply, who has how much."""
        rows: dict[str, dict[int, Tag]] = {}
        for need in self._needs:
            row = rows.setdefault(need.name, {})
            for source in need.sources:
                whose, count = "The party" if source.owner is None else need.who, self.dice[source.id]
                row[source.id] = Tag(f"{whose} {count:,}", "plain" if count else "bad")
            if days := self._without[need]:
                own = need.sources[0].owner == need.owner and not self.dice[need.sources[0].id]
                row[need.sources[0].id if own else need.owner or 0] = Tag(
                    f"{need.who}: {describe_without(days)}", "bad"
                )
        return [Stat(name, tags=tuple(row.values())) for name, row in rows.items()]

    def discard(self, log: Draft) -> None:
        for needs in self._by_user():
            if uses := tuple(use for need in needs for use in self._uses(need) if use.portions):
                log.tell(replace(self._event(needs[0].user, uses), discarded=True))

    def _tell(self, draft: Draft) -> None:
        """What is shared shows in every ledger, so each one's own line tells what the party's lost."""
        untold, losses = {each.id for each in draft.campaign.party}, self._party_losses()
        for needs in self._by_user():
            uses = tuple(use for need in needs for use in self._uses(need))
            if not uses:
                continue
            for use in uses:
                if use.lost:
                    add_dice(draft, draft.campaign.get(Reservoir, use.reservoir.id), -use.lost)
            for need in needs:
                self._count_days_without(draft, need)
            if user := needs[0].user:
                drawn = {use.reservoir.id for use in uses if use.portions}
                others = tuple(use for use in losses if use.reservoir.id not in drawn)
                tell_only(draft, self._event(user, uses + others), [user.id])
                untold.discard(user.id)
            else:
                draft.tell(self._event(None, uses))
        if untold and losses:
            tell_only(draft, self._event(None, losses), sorted(untold))

    def _party_losses(self) -> tuple[Use, ...]:
        """What characters have cost the party's reservoirs."""
        lost: Counter[Reservoir] = Counter()
        for need in self._needs:
            if (source := need.sources[-1]).owner != need.owner:
                lost[source] += self._lost[need, source.id]
        return tuple(Use(Mention.to(each), shared=True, lost_by_all=count) for each, count in (+lost).items())

    def _by_user(self) -> Iterable[list[Need]]:
        users: dict[int | None, list[Need]] = defaultdict(list)
        for need in self._needs:
            users[need.owner].append(need)
        return users.values()

    def _uses(self, need: Need) -> list[Use]:
        drawn = [each for each in need.sources if (need, each.id) in self._had]
        missed = need.known_as(self._draft.campaign) if self._missed[need] else None
        return [
            Use(
                Mention.to(source),
                tuple(self._had.get((need, source.id), ())),
                self._lost[need, source.id],
                need in self._ran_dry and drawn[-1:] == [source],
                self._missed[need] * (source == missed),
                shared := source.owner != need.owner,
                shared * (source in drawn) * sum(self._lost[each, source.id] for each in self._needs),
            )
            for source in need.sources
            if source in drawn or source == missed
        ]

    def _event(self, user: Character | None, uses: tuple[Use, ...]) -> UsedSupplies:
        settings = self._settings
        return UsedSupplies(Ref.to(user) if user else None, uses, settings.die_sides, settings.success_on)

    def _count_days_without(self, draft: Draft, need: Need) -> None:
        days, record = self._without[need], gone_without(draft.campaign, need.owner, need.name)
        if record and days:
            draft.put(replace(record, days=days))
        elif record:
            draft.remove(record)
        elif days:
            draft.add(DaysWithout(owner=need.owner, reservoir=need.known_as(draft.campaign).id, days=days))


def tell_only(draft: Draft, event: Event, who: Iterable[int]) -> None:
    """In these ledgers alone, whomever else it names or changed."""
    draft.tell(event)
    draft.events[-1] = replace(draft.events[-1], who=tuple(who))
