"""The campaign as it stood at any line of the journal."""

from collections.abc import Sequence
from contextlib import suppress

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import Scratch
from gm_tool.model.entry import Entry

_BETWEEN_STOPS = 1000  # entries, which take about a frame to wind back


class Past:
    """Winds changes back from the nearest later stop. Stops cost little, since they share their records."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._stops: dict[int, Campaign] = {}  # by how many entries had been made
        self._winding: Scratch | None = None

    def start_winding(self) -> None:
        self._winding = Scratch(self._document.campaign)

    def wind_back(self, entries: Sequence[Entry], position: int) -> None:
        """Over the entries from `position` up to where the winding has got."""
        scratch, self._winding = self._winding, None
        # A record that was deleted from the file by hand ends the way back.
        with suppress(Refusal):
            if scratch:
                scratch.take_back([change for entry in entries for change in entry.changes])
                if min(self._stops, default=len(self._document.journal)) - position >= _BETWEEN_STOPS:
                    self._stops[position] = scratch.campaign
                    scratch = Scratch(scratch.campaign)
                self._winding = scratch

    def forget_after(self, position: int) -> None:
        self._stops = {at: campaign for at, campaign in self._stops.items() if at <= position}

    def at(self, position: int, number: int) -> Campaign:
        """Just after this event of the entry at this position."""
        journal = self._document.journal
        stop = min((at for at in self._stops if at > position), default=len(journal))
        scratch = Scratch(self._stops.get(stop, self._document.campaign))
        scratch.take_back([change for entry in journal[position + 1 : stop] for change in entry.changes])
        entry = journal[position]
        # A character is not whole until the entry in which they join has ended.
        if (did := entry.events[number].did) and not entry.founds_a_character:
            scratch.take_back(entry.changes[did[1] :])
        return scratch.campaign
