"""From a typed line to its readings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Action, Command, Filled, Misfit, Ruling, Said
from gm_tool.model.phrasing import EVERYONE, NAMES, in_turn
from gm_tool.model.records import Character, Settings
from gm_tool.model.slots import FreeText, Named, Quantity, Slot
from gm_tool.play.rulings import amend
from gm_tool.play.setup import new_campaign
from gm_tool.quick.forms import worded
from gm_tool.quick.grammar import Grammar, commands_for
from gm_tool.quick.lexicon import Lexicon
from gm_tool.quick.line import Line
from gm_tool.quick.matching import Matcher
from gm_tool.quick.patterns import Patterns
from gm_tool.quick.readings import Reading, Readings, effect_of
from gm_tool.quick.spelling import GUESS, INFLECTED
from gm_tool.quick.trouble import explained

LONGEST_LINE = 300
_MOST_CLOSEST = 8
_MOST_SHOWN = 5  # counting those further off

_Parse = tuple[Command, dict[Slot[Any], Filled]]


class Reader:
    """Keeps what is slow to make, so use one for many lines. `extra` are the caller's own commands."""

    def __init__(self, extra: Sequence[Command] = ()) -> None:
        self._extra = list(extra)
        self._blank = self._about = new_campaign(Settings(name="No campaign"))
        self._grammar = Grammar([], Patterns())
        self._lexicons: dict[Named[Any], Lexicon] = {}

    def read(self, campaign: Campaign | None, text: str, selected: int | None = None) -> Readings:
        """`selected` acts where the line names nobody. Nothing is changed, and no die is rolled."""
        if len(text) > LONGEST_LINE:
            return Readings(trouble=f"A phrase is at most {LONGEST_LINE} characters long.")
        self._prepare(campaign)
        line = Line(text, self._grammar, self._lexicons)
        if not line.words:
            return Readings(trouble="Type what happens.")
        matcher = Matcher(line, self._grammar.patterns)
        found: dict[tuple[Command, str, str], Reading] = {}
        closest = 0
        for distance, parses in sorted(self._parses(matcher).items()):
            misfits: list[Reading] = []
            # The same command again, with more of the line taken as free text, is nothing new.
            offered = {reading.command for reading in found.values()}
            parses = [
                (command, filled)
                for command, filled in parses
                if command not in offered or not any(isinstance(slot, FreeText) for slot in filled)
            ]
            readings = self._readings(campaign or self._blank, parses, selected, distance >= GUESS, misfits)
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
        return Readings(tuple(found.values()), closest) if found else explained(self._grammar, matcher)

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

    def _parses(self, matcher: Matcher) -> dict[int, list[_Parse]]:
        """By distance, each way in which a phrase accounts for the whole line."""
        grammar, line = self._grammar, matcher.line
        best: dict[object, tuple[int, _Parse]] = {}
        for opening in matcher.fits(grammar.opening, 0):
            for command, pattern, handicap in grammar.phrases:
                for fit in matcher.fits(pattern, opening.end):
                    closings = matcher.fits(grammar.closing, fit.end)
                    if opening.distance or not any(
                        c.end == len(line.words) and not c.distance for c in closings
                    ):
                        continue
                    filled = {slot: each for slot, each in fit.filled if not _goes_without_saying(slot, each)}
                    if line.is_question and not command.asks and not any(map(_is_verbatim, filled)):
                        continue
                    distance = fit.distance + handicap + INFLECTED * self._names_nobody(command, filled)
                    key = command, frozenset((slot, _identity(each.value)) for slot, each in filled.items())
                    if key not in best or distance < best[key][0]:
                        best[key] = distance, (command, dict(fit.filled))
        parses = defaultdict(list)
        for distance, parse in best.values():
            parses[distance].append(parse)
        return parses

    def _names_nobody(self, command: Command, filled: dict[Slot[Any], Filled]) -> bool:
        return NAMES in self._grammar.leaves[command] and NAMES not in filled and EVERYONE not in filled

    def _readings(
        self,
        campaign: Campaign,
        parses: list[_Parse],
        selected: int | None,
        guess: bool,
        misfits: list[Reading],
    ) -> Iterator[Reading]:
        for command, filled in parses:
            casts: list[dict[Slot[Any], Filled]] = [{}]
            if self._names_nobody(command, filled):
                # The selected character if it fits them, or else each whom it fits.
                cast = sorted(campaign.active, key=lambda each: each.id != selected)
                casts = [{NAMES: Filled((each,), each.name)} for each in cast]
            for named in casts:
                said = Said(campaign, filled | named, selected)
                try:
                    action = _run(command, said)
                    yield self._reading(command, said, effect_of(action), action, guess)
                except Misfit as misfit:
                    if not misfits:
                        misfits.append(self._reading(command, said, str(misfit), None, guess))
                    continue
                except Refusal as refusal:
                    yield self._reading(command, said, str(refusal), None, guess)
                if named and said[NAMES][0].id == selected:
                    break

    def _reading(
        self, command: Command, said: Said, effect: str, action: Action | None, guess: bool
    ) -> Reading:
        filled = {slot: each for slot, each in said.filled.items() if not _goes_without_saying(slot, each)}
        return Reading(command, worded(self._grammar.forms[command], filled), effect, action, guess)


def _run(command: Command, said: Said) -> Action:
    for value, _, _ in said.filled.values():
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, Character) and each.retired:
                raise Misfit(f"{each.name} has retired.")
    action = command.run(said)
    if isinstance(action, Ruling):
        note = action.note
        return in_turn(said.campaign, action.records, lambda campaign, record: amend(campaign, record, note))
    return action


def _goes_without_saying(slot: Slot[Any], filled: Filled) -> bool:
    return isinstance(slot, Quantity) and slot.counts and filled.value == 1


def _is_verbatim(slot: Slot[Any]) -> bool:
    return isinstance(slot, FreeText) and slot.kind == "verbatim"


def _identity(value: object) -> object:
    """Records hold dictionaries, and so cannot be keys themselves."""
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return value if isinstance(value, int | str) else id(value)
