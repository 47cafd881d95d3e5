from collections.abc import Callable, Collection, Iterable
from datetime import datetime

from gm_tool import limits
from gm_tool.errors import Objection, Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import Scratch, plain
from gm_tool.model.checks import problems
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Change, Entry


def local_time() -> datetime:
    return datetime.now().astimezone()


class Document:
    """A campaign and its journal. Each method happens whole or not at all."""

    def __init__(
        self, campaign: Campaign, journal: Iterable[Entry] = (), clock: Callable[[], datetime] = local_time
    ) -> None:
        self.campaign = campaign
        self.journal = list(journal)
        self.undone: list[Entry] = []
        self.clock = clock
        self.listeners: list[Callable[[], None]] = []

    def commit(self, draft: Draft, allowed: Collection[str] = ()) -> Entry | None:
        """Makes the draft fact, if the GM has `allowed` each rule that stands in its way.

        One that changes and tells nothing leaves no entry.
        """
        if draft.base is not self.campaign and draft.base != self.campaign:
            raise Refusal("The campaign has changed since this was prepared. Please try again.")
        if standing := [rule for rule in draft.objections if rule not in allowed]:
            raise Objection(standing)
        if not draft.changes and not draft.events:
            return None
        if len(draft.note) > limits.NOTE_LENGTH:
            raise Refusal(f"A note cannot be longer than {limits.NOTE_LENGTH:,} characters.")
        entry = draft.entry(self.clock().isoformat(timespec="seconds"))
        plain((entry.title, entry.note, entry.events))  # refuses text that could not be saved
        self.campaign = self._after(entry.changes, entry.next_id)
        self.journal.append(entry)
        self.undone.clear()
        self._announce()
        return entry

    def undo(self) -> Entry:
        if not self.journal:
            raise Refusal("There is nothing to undo.")
        entry = self.journal[-1]
        self.campaign = self._after((change.inverse() for change in reversed(entry.changes)), entry.id)
        self.undone.append(self.journal.pop())
        self._announce()
        return entry

    def redo(self) -> Entry:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        entry = self.undone[-1]
        self.campaign = self._after(entry.changes, entry.next_id)
        self.journal.append(self.undone.pop())
        self._announce()
        return entry

    def replace(self, other: "Document") -> None:
        """Takes on another's contents, as when the file has changed on disk."""
        self.campaign, self.journal, self.undone = other.campaign, other.journal, []
        self._announce()

    def _after(self, changes: Iterable[Change], next_id: int) -> Campaign:
        scratch = Scratch(self.campaign)
        scratch.apply(changes)
        for _, problem in problems(scratch.campaign):
            raise Refusal(f"That cannot be done: {problem}.")
        return scratch.campaign.resuming_at(next_id)

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
