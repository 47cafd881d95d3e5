"""The one filtered view from which everything for players is made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event
from gm_tool.model.records import KINDS, Amounts, Character, Cost, Feature, Penalty, Purse, Record, Remark
from gm_tool.model.secrets import is_secret
from gm_tool.search import fold
from gm_tool.views.ledger import LedgerRow, lines_of, worded
from gm_tool.words import listed


@dataclass(frozen=True)
class Span:
    """Which part of the history is wanted; all of it by default."""

    since: int | None = None  # a day
    session: int | None = None
    nothing: bool = False


EVERYTHING = Span()


class Handout:
    """A campaign with its secrets, past and present, taken out, unless it is `for_gm`."""

    def __init__(self, campaign: Campaign, journal: Sequence[Entry] = (), *, for_gm: bool = False) -> None:
        self.for_gm = for_gm
        self._whole = campaign
        self._journal = list(journal)
        self._hidden: set[int] = set()
        self.campaign = campaign
        if not for_gm:
            # Hidden lines of the chart are not secrets; chart_of() leaves them out.
            kinds = [kind for kind in KINDS.values() if kind is not Cost]
            self._hidden = {id for kind in kinds for id in campaign.table(kind) if is_secret(campaign, id)}
            tables = {kind: {each.id: each for each in self._shown(kind)} for kind in kinds}
            self.campaign = Campaign({**campaign.tables, **tables}, campaign.next_id, campaign.all_systems)

    def character(self, character: Character) -> Character:
        """The character as this view has them."""
        if character.id in self._hidden:
            raise Refusal(
                f"{character.name} is secret or the GM's own, and appears only with GM-only matter."
            )
        return self.campaign.character(character.id)

    def called(self, name: str) -> list[Character]:
        cast = list(self._whole.all(Character))
        matches = [each for each in cast if each.name == name] or [
            each for each in cast if fold(each.name) == fold(name.strip())
        ]
        if not matches:
            known = listed(each.name for each in self.campaign.all(Character)) or "nobody yet"
            raise Refusal(f"No character is called “{name}”. The campaign has {known}.")
        return [
            self.character(each)
            for each in [each for each in matches if each.id not in self._hidden] or matches
        ]

    def history(self, character: int | None, span: Span = EVERYTHING) -> Iterator[tuple[Event, LedgerRow]]:
        if span.nothing:
            return
        entries = [entry for entry in self._journal if span.session in (None, entry.session)]
        noted = None
        for line in lines_of(self.campaign, entries):
            entry, _, event = line
            wanted = (character is None or character in event.who) and (
                span.since is None or event.day >= span.since
            )
            if wanted and self._tells(entry, event):
                # A note on a partly secret entry may well be about the secret part.
                note = entry is not noted and all(self._tells(entry, each) for each in entry.events)
                noted = entry
                yield event, worded(self.campaign, line, character, note=note)

    def last_session(self) -> int:
        """The latest game session in which something was played."""
        for entry in reversed(self._journal):
            topics = {event.topic() for event in entry.events} - {"aside"}
            if topics and topics.isdisjoint(("session", "setup")):
                return entry.session
        return self.campaign.scene.session

    def _tells(self, entry: Entry, event: Event) -> bool:
        hidden = self._hidden
        return self.for_gm or not (
            event.gm_only() or entry.id in hidden or not hidden.isdisjoint(event.about())
        )

    def _shown(self, kind: type[Record]) -> Iterator[Record]:
        for record in self._whole.all(kind):
            if record.id in self._hidden:
                continue
            match record:
                case Character():
                    # A limit stays true even where a secret feature raised it.
                    yield replace(record, gm_notes="", limits=self._limits_before_open_features(record))
                case Purse():
                    yield replace(
                        record, members=tuple(id for id in record.members if id not in self._hidden)
                    )
                case Penalty() if not self._hidden.isdisjoint(record.causes):
                    yield replace(record, reason="")
                case Remark():
                    yield replace(record, gm_note="")
                case _:
                    yield record

    def _limits_before_open_features(self, character: Character) -> Amounts:
        features = self._whole.owned(Feature, character.id)
        return Amounts.sum([character.limits, *(each.raises for each in features if each.id in self._hidden)])
