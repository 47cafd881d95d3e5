"""From a typed line to its readings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command, Said
from gm_tool.model.records import Settings
from gm_tool.model.slots import FreeText, Named
from gm_tool.play.setup import new_campaign
from gm_tool.quick.clauses import Parsed, clauses_of
from gm_tool.quick.gist import gists_of
from gm_tool.quick.grammar import Grammar, commands_for
from gm_tool.quick.joining import joined
from gm_tool.quick.lexicon import Lexicon
from gm_tool.quick.line import Line
from gm_tool.quick.matching import Matcher
from gm_tool.quick.parsing import Parse, parses_of
from gm_tool.quick.patterns import Patterns
from gm_tool.quick.readings import Reading, Readings
from gm_tool.quick.running import readings_of
from gm_tool.quick.spelling import FREE_TEXT, GUESS, INFLECTED
from gm_tool.quick.trouble import explained, lacking, switched_off

LONGEST_LINE = 300
_MOST_CLOSEST = 8
_MOST_SHOWN = 5  # counting those further off
_REMEMBERED = 40  # clauses


class Reader:
    """Keeps what is slow to make, so use one for many lines. `extra` are the caller's own commands."""

    def __init__(self, extra: Sequence[Command] = ()) -> None:
        self._extra = list(extra)
        self._blank = self._about = new_campaign(Settings(name="No campaign"))
        self._grammar = Grammar([], Patterns())
        self._lexicons: dict[Named[Any], Lexicon] = {}
        # The earlier clauses of a line are the same at each keystroke.
        self._parsed = lru_cache(_REMEMBERED)(self._parse)

    def read(self, campaign: Campaign | None, text: str, selected: int | None = None) -> Readings:
        """`selected` acts where the line names nobody. Nothing is changed, and no die is rolled."""
        if len(text) > LONGEST_LINE:
            return Readings(trouble=f"A phrase is at most {LONGEST_LINE} characters long.")
        self._prepare(campaign)
        campaign = campaign or self._blank
        matcher = self._matcher(text)
        if not matcher.line.words:
            return Readings(trouble="Type what happens.")
        parses = parses_of(self._grammar, matcher, self._grammar.root)
        unsure = min(parses, default=GUESS) >= GUESS
        if unsure and (clauses := clauses_of(self._grammar, self._parsed, matcher)):
            return Readings((joined(self._grammar, campaign, clauses),), 1)
        if unsure and (gists := self._gists(matcher, parses)):
            # Only a phrase may leave it to the selected character.
            gists = [
                p
                for p in gists
                if not p.nobody or p.command.asks or p.command.of_the_party(Said(campaign, p.filled))
            ]
            parses = {FREE_TEXT: gists} if gists else parses
        readings = self._ranked(campaign, parses, selected)
        if readings.found:
            return readings
        return (
            switched_off(campaign, matcher)
            or lacking(campaign, self._grammar, matcher)
            or explained(self._grammar, matcher)
        )

    def _ranked(
        self, campaign: Campaign, by_distance: dict[int, list[Parse]], selected: int | None
    ) -> Readings:
        found: dict[tuple[Command, str, str], Reading] = {}
        closest = 0
        for distance, parses in by_distance.items():
            misfits: list[Reading] = []
            # The same command again, with more of the line taken as free text, is nothing new.
            offered = {reading.command for reading in found.values()}
            parses = [
                parse
                for parse in parses
                if parse.command not in offered
                or not (parse.note or any(isinstance(slot, FreeText) for slot in parse.filled))
            ]
            readings = readings_of(self._grammar, campaign, parses, selected, distance >= GUESS, misfits)
            for reading in islice(readings, _MOST_SHOWN - len(found) if found else _MOST_CLOSEST):
                found.setdefault((reading.command, reading.words, reading.effect), reading)
            if not found and misfits:
                # What does not fit is not passed over for something further off: Fireball is no Firebolt.
                return Readings((misfits[0],), 1)
            closest = closest or len(found)
            # Who has named a horse to buy has no use for its stabling. Who asks its price may have.
            exact = distance <= INFLECTED and not any(each.command.asks for each in found.values())
            if len(found) >= _MOST_SHOWN or (found and exact):
                break
        return Readings(tuple(found.values()), closest)

    def invitations(self, campaign: Campaign | None) -> list[Reading]:
        """A few lines that work in this campaign as it stands."""
        self._prepare(campaign)
        lines = (command.invitation(campaign or self._blank) for command in self._grammar.commands)
        readings = ((line, self.read(campaign, line).meant) for line in lines if line)
        return [replace(reading, words=line) for line, reading in readings if reading and reading.action]

    def _prepare(self, campaign: Campaign | None) -> None:
        about = campaign or self._blank
        commands = [
            command
            for command in commands_for(about) + self._extra
            if (campaign or not command.needs_campaign) and command.applies(about)
        ]
        if commands != self._grammar.commands:
            self._grammar = Grammar(commands, self._grammar.patterns)
            self._parsed.cache_clear()
        old, self._lexicons = self._lexicons, {}
        unchanged, self._about = about is self._about, about
        for slot in self._grammar.named:
            # The caller's own names may depend on more than the campaign.
            callers = any(slot in self._grammar.leaves.get(command, ()) for command in self._extra)
            things = (
                old[slot].things if unchanged and slot in old and not callers else list(slot.things(about))
            )
            kept = slot in old and (old[slot].things is things or old[slot].things == things)
            self._lexicons[slot] = old[slot] if kept else Lexicon(things, slot.reach)
        if self._lexicons != old:
            self._parsed.cache_clear()

    def _matcher(self, text: str) -> Matcher:
        return Matcher(Line(text, self._grammar, self._lexicons), self._grammar.patterns)

    def _parse(self, text: str) -> Parsed:
        """Without the matcher, whose many small objects would bring on the collector's long pauses."""
        matcher = self._matcher(text)
        parses = parses_of(self._grammar, matcher, self._grammar.root)
        gists = self._gists(matcher, parses)
        return Parsed(matcher.line, {FREE_TEXT: gists} if gists else parses)

    def _gists(self, matcher: Matcher, parses: dict[int, list[Parse]]) -> list[Parse]:
        """None if a phrase fits, even one that is declared to be a guess."""
        fits = min(parses, default=2 * GUESS) < GUESS or any(each.doubted for each in parses.get(GUESS, ()))
        return [] if fits else gists_of(self._grammar, matcher)
