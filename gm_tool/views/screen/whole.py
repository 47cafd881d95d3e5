"""The whole of the players' screen, for one state of the campaign."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event
from gm_tool.model.journal import Journal
from gm_tool.model.records import Cost, LocalPrice, Place
from gm_tool.views.screen.dice import Cast, casts_in
from gm_tool.views.screen.market import Ware, wares
from gm_tool.views.screen.party import Glance, glances
from gm_tool.views.screen.public import Public, Sentence
from gm_tool.words import counted, listed

_LOOKED_BACK, _TOLD = 60, 6
_DICE_STAY = 3  # public entries, their own among them
_BOOKKEEPING = ("ruling", "setup")

# The drafts that would settle a roll: as it stands, and then by walking away if that is a choice.
Endings = Callable[[], Sequence[Draft]]


class Coming(NamedTuple):
    what: str
    when: str


class _Told(NamedTuple):
    position: int
    entry: Entry
    events: list[Event]


class Screen:
    def __init__(self, campaign: Campaign, journal: Journal, before: "Screen | None" = None) -> None:
        """`before` lends its market, if that has not changed: listing a large one takes a frame."""
        self._whole, self._public = campaign, Public(campaign)
        self._entries, self._end = len(journal), journal[-_LOOKED_BACK:]
        shown = self._public.campaign
        self.date, self.place = shown.calendar.label(shown.today), shown.scene.place
        self.tension = shown.scene.tension if shown.uses("points") else None
        self.has_market = shown.uses("wealth")
        self._wares: list[Ware] | None = before._wares if before and before._sells_as(campaign) else None

    def is_of(self, campaign: Campaign) -> bool:
        return campaign is self._whole

    @cached_property
    def party(self) -> list[Glance]:
        return glances(self._public)

    @property
    def market(self) -> list[Ware]:
        if self._wares is None:
            self._wares = wares(self._whole)
        return self._wares

    @cached_property
    def coming(self) -> list[Coming]:
        """Soonest first."""
        campaign = self._public.campaign
        ahead = [(day, what) for system in campaign.systems for day, what, _ in system.coming(campaign)]
        ahead += [(plan.due, plan.name) for plan in plans.in_force(campaign)]
        left = ((day - campaign.today, what) for day, what in sorted(ahead)[:_TOLD])
        return [Coming(what, f"in {counted(days, 'day')}" if days > 0 else "overdue") for days, what in left]

    @cached_property
    def lately(self) -> list[Sentence]:
        """Newest first, an entry to a sentence."""
        return [self._sentence(told) for told in self._latest]

    def in_hand(self, rolls: Iterable[Endings], since: int) -> list[Cast]:
        """The first of these rolls that is public, unless others fell once the journal was `since` long."""
        position, thrown = self._thrown
        if thrown and position >= since:
            return []
        return next(filter(None, map(_rehearsed, rolls)), [])

    @property
    def thrown(self) -> list[Cast]:
        """The dice that were last settled, until play has moved on."""
        return self._thrown[1]

    @cached_property
    def _thrown(self) -> tuple[int, list[Cast]]:
        scene = self._whole.scene
        for position, entry, events in self._latest[:_DICE_STAY]:
            today = [event for event in events if event.day == scene.day and entry.session == scene.session]
            if casts := casts_in(self._public, today, settled=True):
                return position, casts
        return 0, []

    @cached_property
    def _latest(self) -> list[_Told]:
        told = (
            _Told(
                self._entries - back,
                entry,
                [e for e in self._public.events(entry) if e.topic() not in _BOOKKEEPING],
            )
            for back, entry in enumerate(reversed(self._end), start=1)
        )
        return list(islice((each for each in told if each.events), _TOLD))

    def _sentence(self, told: _Told) -> Sentence:
        text = replace(told.entry, events=tuple(told.events)).name
        actors = list(dict.fromkeys(filter(None, (event.words().actor for event in told.events))))
        names, actor = [each.name for each in actors], next(iter(actors), None)
        if len(names) > 2 and text.startswith(listed(names)):
            return Sentence(
                self._public.together(names) + text.removeprefix(listed(names)).replace(" each ", " ", 1)
            )
        if actor and text.startswith(f"{actor.name} "):
            return Sentence(text[len(actor.name) + 1 :], self._public.person(actor))
        return Sentence(text)

    def _sells_as(self, other: Campaign) -> bool:
        own = self._whole
        same = all(own.tables[kind] is other.tables[kind] for kind in (Cost, LocalPrice, Place))
        return same and (own.scene.place, own.uses("wealth")) == (other.scene.place, other.uses("wealth"))


def _rehearsed(endings: Endings) -> list[Cast]:
    """Judged as its entry would be, so that a roll is exactly as secret as its line in the ledger."""
    # Something that the dice rest on may have been removed since they fell.
    with suppress(Refusal):
        if drafts := endings():
            public = Public(drafts[0].campaign)
            events, *declined = (public.events(draft.entry()) for draft in drafts)
            return casts_in(public, events, settled=False, declined=declined[0] if declined else ())
    return []
