"""From a parse to what it would do."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Action, Command, Filled, Misfit, Ruling, Said, Step
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import CHARACTER, EVERYONE, NAMES, in_turn
from gm_tool.model.records import Character
from gm_tool.model.slots import Quantity, Slot
from gm_tool.play.rulings import amend
from gm_tool.quick.forms import worded
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.parsing import RECIPIENTS, WAS, Parse, worth_saying
from gm_tool.quick.readings import Reading, effect_of

_SECRECY = re.compile(r"(^secret|\bin secret|\bsecretly)$", re.I)


def readings_of(
    grammar: Grammar,
    campaign: Campaign,
    parses: Sequence[Parse],
    selected: int | None,
    guess: bool,
    misfits: list[Reading],
) -> Iterator[Reading]:
    """The first that does not fit is put in `misfits` instead."""

    def reading(parse: Parse, effect: str, action: Action | None = None) -> Reading:
        return Reading(parse.command, words_of(grammar, parse), effect, action, guess)

    for parse in parses:
        for cast in _casts(campaign, parse, selected):
            whole = parse._replace(filled=parse.filled | cast)
            try:
                action = run(campaign, whole, selected)
                yield reading(whole, effect_of(action), action)
            except Misfit as misfit:
                if not misfits:
                    misfits.append(reading(whole, str(misfit)))
                continue
            except Refusal as refusal:
                yield reading(whole, str(refusal))
            if NAMES in cast and cast[NAMES].value[0].id == selected:
                break


def _casts(campaign: Campaign, parse: Parse, selected: int | None) -> list[dict[Slot[Any], Filled]]:
    """Where nobody is named: the selected character if it fits them, or else each whom it fits."""
    if not parse.nobody:
        return [{}]
    if parse.command.of_the_party(Said(campaign, parse.filled, selected)):
        return [{EVERYONE: Filled("party", "the party")}]
    if selected is None and "count" in (parse.command.gist or ("",))[0]:
        return [{EVERYONE: Filled("each", "everyone")}]
    cast = sorted(
        campaign.active + campaign.enemies * parse.command.with_enemies, key=lambda each: each.id != selected
    )
    return [{NAMES: Filled((each,), each.name)} for each in cast]


def words_of(grammar: Grammar, parse: Parse) -> str:
    if RECIPIENTS in parse.filled:
        return parse.note  # no phrase has a place for them
    filled = worth_saying(parse.filled)
    # With no number, only the plural tells "her spears" from "her spear". With one, the number decides.
    if any(isinstance(slot, Quantity) for slot in parse.filled):
        filled = {slot: each._replace(plural=False) for slot, each in filled.items()}
    words = worded(grammar.forms[parse.command], filled)
    return words if parse.gist else f"{words} {parse.note}".strip()


def run(campaign: Campaign, parse: Parse, selected: int | None) -> Action:
    if RECIPIENTS in parse.filled:
        return _for_each_recipient(campaign, parse, selected)
    filled = {
        slot: each._replace(value=_now(campaign, each.value, parse.command))
        for slot, each in parse.filled.items()
    }
    action = parse.command.run(Said(campaign, filled, selected))
    if isinstance(action, Ruling):
        note = action.note
        action = in_turn(campaign, action.records, lambda campaign, record: amend(campaign, record, note))
    if WAS in filled and isinstance(action, Draft):
        before = {each.before for event in action.events for each in event.balances}
        if before != {filled[WAS].value}:
            raise Misfit(f"It is not {filled[WAS].value} now. Give only the new number.")
    if _SECRECY.search(parse.note) or (isinstance(action, Draft) and _SECRECY.search(action.note)):
        raise Misfit("A note would not make that secret. Tick Secret on it in the window.")
    if parse.note and isinstance(action, Draft):
        action.note = f"{action.note} {parse.note}".strip()
    return action.noted(parse.note) if parse.note and isinstance(action, Step) else action


def _for_each_recipient(campaign: Campaign, parse: Parse, selected: int | None) -> Draft:
    rest = {slot: each for slot, each in parse.filled.items() if slot is not RECIPIENTS}

    def give(campaign: Campaign, to: Character) -> Draft:
        draft = run(campaign, parse._replace(filled=rest | {CHARACTER: Filled(to, to.name)}), selected)
        assert isinstance(draft, Draft)
        return draft

    return in_turn(campaign, parse.filled[RECIPIENTS].value, give)


def _now(campaign: Campaign, value: object, command: Command) -> object:
    """An earlier act of the same line may have changed a character."""
    if type(value) is tuple:
        return tuple(_now(campaign, each, command) for each in value)
    if not isinstance(value, Character):
        return value
    if value.retired:
        raise Misfit(f"{value.name} has retired. To bring them back, edit them and set Status to In play.")
    if value.enemy and not command.with_enemies:
        raise Misfit(f"{value.name} is an enemy, and has only points and features. Name a character.")
    if value.enemy and campaign.character(value.id).retired:
        raise Refusal(f"{value.name} has left the fight. Name another, or add the enemy again.")
    return campaign.character(value.id)
