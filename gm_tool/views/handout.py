"""Everything for players is made from a Handout, which holds words and numbers and no record of the GM's."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import is_
from typing import NamedTuple

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Topic
from gm_tool.model.journal import Journal
from gm_tool.search import fold
from gm_tool.stats import Section, Stat
from gm_tool.views import sheet
from gm_tool.views.affording import affordable, examples_of
from gm_tool.views.chronicle import Chronicle
from gm_tool.views.folding import FoldedDay
from gm_tool.views.ledger import LedgerLine, LedgerRow, lines_among, worded
from gm_tool.views.month import Month, month_of
from gm_tool.views.players_copy import PlayersCopy
from gm_tool.views.tally import Summary, summary_of
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.places import Market
from gm_tool.words import listed


@dataclass(frozen=True)
class Span:
    """Which part of the history is wanted; all of it by default."""

    since: int | None = None  # a day
    session: int | None = None
    nothing: bool = False


EVERYTHING = Span()
_AT_A_TIME = 150  # entries, which take about a frame to fold and lay out
_LOOKED_BACK, _MOST_LEVELS = 2000, 24


@dataclass(frozen=True)
class Sheet:
    id: int
    name: str
    byline: str
    absent: bool
    retired: bool
    sections: list[Section]
    at_a_glance: list[Section]  # one for each rule system
    notes: str
    gm_notes: str
    player: str


class Told(NamedTuple):
    topic: Topic
    row: LedgerRow


class Instalment(NamedTuple):
    days: dict[int, list[FoldedDay]]  # by character
    share: float  # of the history that has now been told


class LevelOn(NamedTuple):
    day: int
    date: str
    level: int


class Handout:
    """A campaign with its secrets, past and present, taken out, unless it is `for_gm`."""

    def __init__(self, campaign: Campaign, journal: Journal | None = None, *, for_gm: bool = False) -> None:
        self.for_gm = for_gm
        self._cast = campaign.cast
        self._house_rules = campaign.settings
        self._market = Market.here(campaign)
        self._journal = None if journal is None else journal[:]
        self._players = None if for_gm else PlayersCopy(campaign)
        self._campaign = campaign = self._players.campaign if self._players else campaign
        self.title = campaign.settings.name
        self.date = campaign.calendar.label(campaign.today)
        self.place = campaign.scene.place
        self.shared: list[Stat] = sheet.shared(campaign) + sheet.party_belongings(campaign)
        self.coming: list[Stat] = sheet.coming(campaign)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Of the retired too, in the order of joining."""
        campaign = self._campaign
        return [
            Sheet(
                each.id,
                each.name,
                sheet.byline(campaign, each),
                each.absent,
                each.retired,
                sheet.sections(campaign, each),
                [
                    Section(system.key, system.title, system.at_a_glance(campaign, each))
                    for system in campaign.systems
                ],
                each.notes,
                each.gm_notes,
                each.player,
            )
            for each in campaign.cast
        ]

    @property
    def active(self) -> list[Sheet]:
        return [self.sheet_of(each.id) for each in self._campaign.active]

    def game_session(self, session: int | None = None) -> str:
        return self._campaign.game_session(session).name

    def sheet_of(self, character: int) -> Sheet:
        if found := next((each for each in self.sheets if each.id == character), None):
            return found
        name = next(each.name for each in self._cast if each.id == character)
        raise Refusal(f"{name} is secret or the GM's own, and appears only with GM-only matter.")

    def called(self, name: str) -> list[Sheet]:
        matches = [each.id for each in self._cast if each.name == name] or [
            each.id for each in self._cast if fold(each.name) == fold(name.strip())
        ]
        if not matches:
            known = listed(each.name for each in self.sheets) or "nobody yet"
            raise Refusal(f"No character is called “{name}”. The campaign has {known}.")
        return [each for each in self.sheets if each.id in matches] or [self.sheet_of(matches[0])]

    def history(self, character: int | None, span: Span = EVERYTHING) -> list[Told]:
        """Oldest first. With no character, the whole campaign's."""
        return self.histories([character], span)[character]

    def histories(
        self, characters: Iterable[int | None], span: Span = EVERYTHING
    ) -> dict[int | None, list[Told]]:
        """Several from one reading of the journal, of which only the words are kept."""
        histories: dict[int | None, list[Told]] = {each: [] for each in characters}
        noted: dict[int | None, Entry] = {}
        for line, whole in self._told(self._entries(span), span):
            entry, _, event = line
            wordings: dict[tuple[int | None, bool], Told] = {}
            for character in histories.keys() & (event.who if event.echoes() else (*event.who, None)):
                # A note on a partly secret entry may well be about the secret part.
                note, noted[character] = whole and noted.get(character) is not entry, entry
                # Whoever acted comes first, and a shared line reads the same in all the other ledgers.
                reader = character if event.who[:1] == (character,) else None
                if (reader, note) not in wordings:
                    wordings[reader, note] = Told(
                        event.kind(), worded(self._campaign, line, reader, note=note)
                    )
                histories[character].append(wordings[reader, note])
        return histories

    def chronicle(self, characters: Collection[int], span: Span = EVERYTHING) -> Iterator[Instalment]:
        """Their histories, folded, oldest first and a little at a time."""
        chronicle, entries = Chronicle(self._campaign, characters), self._entries(span)
        for start in range(0, len(entries), _AT_A_TIME):
            end = min(start + _AT_A_TIME, len(entries))
            chronicle.read(self._told(entries[start:end], span))
            yield Instalment(chronicle.take(last=end == len(entries)), end / len(entries))

    def summary(self, session: int) -> Summary:
        span, journal = Span(session=session), self._journal
        entries = self._entries(span)
        since = journal[journal.position_of(entries[0].id) :] if journal and entries else None
        removals = since.holding('"do": ?"remove"') if since else ()
        return summary_of(self._campaign, self._told(entries, span), removals)

    def notes_on_session(self, session: int) -> str:
        """The GM's, of which the players' copy has none."""
        return self._campaign.game_session(session).gm_notes

    def affordable(self, character: int) -> list[Stat]:
        return affordable(self._campaign, character, self._examples) if self._campaign.uses("wealth") else []

    def resources_over_time(self, character: int) -> list[LevelOn]:
        """The latest moves of their own purse, and how it stands today. Nothing, if it has not moved."""
        campaign = self._campaign
        own = [each for each in campaign.purses_of(character) if each.kind == "personal"]
        if not own or self._journal is None:
            return []
        entries = self._journal[-_LOOKED_BACK:].holding(rf'\[{own[0].id}, ?"level"')
        moves = [
            (line.event.day, balance)
            for line, _ in self._told(entries, EVERYTHING)
            for balance in line.event.balances
            if (balance.record, balance.field) == (own[0].id, "level") and line.event.day <= campaign.today
        ][-_MOST_LEVELS:]
        steps = {day: balance.after for day, balance in moves}
        steps[campaign.today] = effective_level(campaign, own[0])
        moved = len(set(steps.values())) > 1
        return [LevelOn(day, campaign.label(day), steps[day]) for day in sorted(steps)] if moved else []

    @property
    def reminder(self) -> Sequence[tuple[str, str]]:
        """The rules in brief, for the sheet of a campaign that has only one system."""
        only, *others = self._campaign.systems
        return () if others else only.reminder(self._house_rules)

    @cached_property
    def _examples(self) -> dict[int, str]:
        return examples_of(self._market.on_sale())

    def month(self, day: int) -> Month:
        players = self._players
        return month_of(self._campaign, self._journal, day, players.event if players else None)

    def last_session(self) -> int:
        """The latest game session in which something was played."""
        for entry in reversed(self._journal or ()):
            topics = {event.topic() for event in entry.events} - {"aside"}
            if topics and topics.isdisjoint(("session", "setup")):
                return entry.session
        return self._campaign.scene.session

    def _entries(self, span: Span) -> Sequence[Entry]:
        if span.nothing or self._journal is None:
            return ()
        return self._journal if span.session is None else self._journal.of_session(span.session)

    def _told(self, entries: Iterable[Entry], span: Span) -> Iterator[tuple[LedgerLine, bool]]:
        """Each line, and whether all of its entry is told."""
        for entry in entries:
            players, events = self._players, entry.events
            told = [players.event(entry.id, event) for event in events] if players else events
            whole = all(map(is_, told, events))
            for line in lines_among(self._campaign, entry, told):
                if span.since is None or line.event.day >= span.since:
                    yield line, whole
