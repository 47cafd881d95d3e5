"""The clauses of a line as one entry, and so one undo step."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Action, Command, Misfit, Rule, Step
from gm_tool.model.draft import Draft
from gm_tool.model.slots import Named, Several
from gm_tool.quick.asides import ASIDE
from gm_tool.quick.clauses import Clause
from gm_tool.quick.grammar import Grammar
from gm_tool.quick.parsing import Parse
from gm_tool.quick.readings import Reading, effect_of
from gm_tool.quick.running import run, words_of


def joined(grammar: Grammar, campaign: Campaign, clauses: Sequence[Clause]) -> Reading:
    draft, words = Draft(campaign), []
    acts: list[Step | Rule] = []
    actions: list[Action] = []
    movers: dict[tuple[int, str, bool], set[Command]] = defaultdict(set)
    tellings: list[tuple[Command, list[object], set[tuple[int, str, bool]]]] = []
    command = next(each.parses[0].command for each in clauses if each.parses[0].command is not ASIDE)

    def rehearse(clause: Clause, campaign: Campaign) -> Draft:
        (parse, action), *others = _fitting(campaign, clause.parses)
        if others:
            raise Refusal(f"“{clause.text}” has several readings. Type it on a line of its own.")
        words.append(clause.text if parse.command is ASIDE else words_of(grammar, parse))
        actions.append(action)
        named = [each.value for slot, each in parse.filled.items() if isinstance(slot, Named | Several)]
        tellings.append((parse.command, named, _moves(action)))
        for move in tellings[-1][2]:
            movers[move].add(parse.command)
        if isinstance(action, Step) and not action.plain():
            acts.append(action)
            return Draft(campaign)
        acts.append(lambda campaign: _plain(run(campaign, parse, None)))
        return _plain(action)

    try:
        for clause in clauses:
            draft.include(partial(rehearse, clause))
        # "Casts Firebolt and spends 1 Mana" may tell of one payment twice.
        guess = any(len(commands) > 1 for commands in movers.values())
        guess = guess or any(each[2] and tellings.count(each) > 1 for each in tellings)
        steps = [act for act in acts if isinstance(act, Step)]
        whole = _of_a_kind(campaign, actions) or (steps[0].among(campaign, acts) if steps else draft)
        return Reading(command, ", then ".join(words), effect_of(whole), whole, guess)
    except Refusal as refusal:
        return Reading(command, ", then ".join(each.text for each in clauses), str(refusal), None)


def _of_a_kind(campaign: Campaign, actions: Sequence[Action]) -> Step | None:
    steps = [action for action in actions if isinstance(action, Step)]
    return steps[0].alongside(campaign, steps) if len(steps) == len(actions) else None


def _fitting(campaign: Campaign, parses: Sequence[Parse]) -> list[tuple[Parse, Action]]:
    fitting, misfits = [], []
    for parse in parses:
        try:
            fitting.append((parse, run(campaign, parse, None)))
        except Misfit as misfit:
            misfits.append(misfit)
    if not fitting:
        raise misfits[0]
    return fitting


def _plain(action: Action) -> Draft:
    draft = action.plain() if isinstance(action, Step) else action
    if not isinstance(draft, Draft):
        raise Refusal("Type these one at a time.")
    return draft


def _moves(action: Action) -> set[tuple[int, str, bool]]:
    """Each number that it may move, and whether upward."""
    draft = action.at_worst() if isinstance(action, Step) else action
    events = draft.events if isinstance(draft, Draft) else ()
    return {
        (each.record, each.field, each.after > each.before) for event in events for each in event.balances
    }
