"""From a parse to what it would do."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Action, Command, Filled, Misfit, Ruling, Said, Step
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import EVERYONE, NAMES, in_turn
from gm_tool.model.records import Character
from gm_tool.model.slots import Slot
from gm_tool.play.rulings import amend
from gm_tool.quick.forms import worded
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.parsing import Parse, worth_saying
from gm_tool.quick.readings import Reading, effect_of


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
        return [{EVERYONE: Filled("party", "party")}]
    cast = sorted(campaign.active, key=lambda each: each.id != selected)
    return [{NAMES: Filled((each,), each.name)} for each in cast]


def words_of(grammar: Grammar, parse: Parse) -> str:
    return f"{worded(grammar.forms[parse.command], worth_saying(parse.filled))} {parse.note}".strip()


def run(campaign: Campaign, parse: Parse, selected: int | None) -> Action:
    filled = {
        slot: each._replace(value=_now(campaign, each.value, parse.command))
        for slot, each in parse.filled.items()
    }
    action = parse.command.run(Said(campaign, filled, selected))
    if isinstance(action, Ruling):
        note = action.note
        action = in_turn(campaign, action.records, lambda campaign, record: amend(campaign, record, note))
    if parse.note and isinstance(action, Draft):
        action.note = f"{action.note} {parse.note}".strip()
    return action.noted(parse.note) if parse.note and isinstance(action, Step) else action


def _now(campaign: Campaign, value: object, command: Command) -> object:
    """An earlier act of the same line may have changed a character."""
    if type(value) is tuple:
        return tuple(_now(campaign, each, command) for each in value)
    if not isinstance(value, Character):
        return value
    if value.retired:
        raise Misfit(f"{value.name} has retired.")
    if value.enemy and not command.with_enemies:
        raise Misfit(f"{value.name} is only in the fight.")
    if value.enemy and campaign.character(value.id).retired:
        raise Refusal(f"{value.name} has left the fight.")
    return campaign.character(value.id)
