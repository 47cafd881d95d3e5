import os
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

import gm_tool.model.noted
import gm_tool.play.events
import gm_tool.play.goods_events
import gm_tool.systems  # noqa: F401 - these three define every kind of event
from gm_tool import limits
from gm_tool.errors import Objection, Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import Scratch, explain
from gm_tool.model.checks import problems
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Change, Entry, EntryOf
from gm_tool.model.event import kinds_of
from gm_tool.model.journal import Journal, stored


def local_time() -> datetime:
    return datetime.now().astimezone()


def new_identity() -> str:
    return os.urandom(12).hex()


@cache
def entry_decoder() -> "msgspec.json.Decoder[Entry]":
    any_event: Any = reduce(or_, kinds_of())
    return msgspec.json.Decoder(EntryOf[any_event])


def _decoded(line: bytes) -> Entry:
    return entry_decoder().decode(line)


class Document:
    """A campaign and its journal. Each method happens whole or not at all."""

    def __init__(
        self,
        campaign: Campaign,
        lines: Iterable[bytes | msgspec.Raw] = (),
        undone: Iterable[bytes | msgspec.Raw] = (),
        identity: str = "",
    ) -> None:
        self.campaign = campaign
        self.journal = Journal(lines, _decoded)
        self.undone = Journal(undone, _decoded)  # the last is the next to be redone
        self.identity = identity or new_identity()
        self.clock: Callable[[], datetime] = local_time
        self.listeners: list[Callable[[], None]] = []

    def copy(self, identity: str = "") -> "Document":
        """As it is now, and safe to hand to another thread."""
        return Document(self.campaign, self.journal.lines, self.undone.lines, identity or self.identity)

    def commit(self, draft: Draft, allowed: Collection[str] = ()) -> Entry | None:
        """Makes the draft fact, if the GM has `allowed` each rule that stands in its way.

        One that changes and tells nothing leaves no entry.
        """
        if draft.base is not self.campaign and draft.base != self.campaign:
            raise Refusal("The campaign has changed since this was prepared. Try again.")
        if standing := [rule for rule in draft.objections if rule not in allowed]:
            raise Objection(standing)
        if not draft.changes and not draft.events:
            return None
        if len(draft.note) > limits.NOTE_LENGTH:
            raise Refusal(f"A note cannot be longer than {limits.NOTE_LENGTH:,} characters.")
        entry = draft.entry(self.clock().isoformat(timespec="seconds"))
        campaign = self._after(entry.changes, entry.next_id)
        try:
            # What is stored is not checked again when the file is opened.
            _decoded(line := stored(entry))
        except msgspec.ValidationError as error:
            raise Refusal(explain(error)) from error
        self.campaign = campaign
        self.journal.lines.append(line)
        self.undone.lines.clear()
        self._announce()
        return entry

    def undo(self) -> Entry:
        if not self.journal:
            raise Refusal("There is nothing to undo.")
        entry = self.journal[-1]
        self.campaign = self._after((change.inverse() for change in reversed(entry.changes)), entry.id)
        self.undone.lines.append(self.journal.lines.pop())
        self._announce()
        return entry

    def redo(self) -> Entry:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        entry = self.undone[-1]
        self.campaign = self._after(entry.changes, entry.next_id)
        self.journal.lines.append(self.undone.lines.pop())
        self._announce()
        return entry

    def replace(self, other: "Document") -> None:
        """Takes on another's contents, as when the file has changed on disk."""
        other = other.copy()
        self.campaign, self.identity = other.campaign, other.identity
        self.journal, self.undone = other.journal, other.undone
        self._announce()

    def lacks(self, other: "Document") -> int:
        """How many entries of the other's journal are neither in this one nor waiting to be redone."""
        return Journal([*self.journal.lines, *reversed(self.undone.lines)], _decoded).lacks(other.journal)

    def _after(self, changes: Iterable[Change], next_id: int) -> Campaign:
        scratch = Scratch(self.campaign)
        scratch.apply(changes)
        for _, problem in problems(scratch.campaign):
            raise Refusal(f"That cannot be done: {problem}.")
        return scratch.campaign.resuming_at(next_id)

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
