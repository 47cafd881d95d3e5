"""What can be typed about belongings."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.command import Answer, Commands, Misfit, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    AGENT,
    ALL,
    CHARACTER,
    COUNT,
    EACH,
    EVERYONE,
    GIVE,
    NUMBER,
    SOMEONE,
    SUBJECT,
    TAKE,
    THE,
    WHAT_IS,
    WHO,
    WHOSE,
    WHY,
    alone,
    asking,
    by_name,
    emptying,
    how_many,
    out_of,
    robbing,
    setting,
    tally,
    whole_party,
    why,
)
from gm_tool.model.records import Belonging, Character
from gm_tool.model.slots import FreeText, Named, OneOf
from gm_tool.play import belongings
from gm_tool.words import capitalised, several

COMMANDS = Commands()

BELONGING = Named(
    "item", lambda campaign: by_name(each.name for each in campaign.all(Belonging)), "open", counted=True
)
_SAME_AGAIN = Named("item", BELONGING.things, "whole", counted=True)
_FOUND = FreeText("item", "bare", literal=True)
_USE, _CONSUME = OneOf("use", {"use~|drink~": True}), OneOf("consume", {"consume~": True})
_GEAR = FreeText("item", "gear")

_THEIR = OneOf("the", {"the": False, "(her|his|their|its|my|our) [own]": True})
_SOME = f"([{_THEIR}|a|an]|{COUNT} [more|x|spare|new|extra|of {THE}])"
ANY_OF = f"({_SOME}|{ALL} {THE}|{THE} (last|spare))"
_PACK = "(inventory|belongings|gear|pack|bag|items|stuff|equipment)"
STASH = OneOf(
    "the party's", {"[* the] (party|group) ('s [belongings|stash]|belongings|stash)|the stash": True}
)
_FIND = "(find~|pick~ up|discover~|pocket~|scavenge~|dig~ up|come~ across)"
_ITEM = f"({_SAME_AGAIN}|{_FOUND})"
_SPENT = (
    "(burn~ (out|down|up)|go~ out|break~|snap~|shatter~|die~|bolt~|run~ (off|away)"
    "|(is|are|was|gets|got) (lost|stolen|broken|destroyed|ruined|killed|used up))"
)


@COMMANDS.act(
    "Find a belonging",
    f"{WHO} {_FIND} ({_SOME}|some) ({_SAME_AGAIN}|{_FOUND})",
    f"{WHO} (gain~|receive~|obtain~) {COUNT} [more] ({_SAME_AGAIN} {WHY}|{_FOUND})",
    f"({AGENT} {GIVE} {WHO}|{WHO} (is|was|gets) (given|handed)) {COUNT} {_ITEM}",
    f"(add|put) {_SOME} {_ITEM} (to|in|into) {WHO} ['s] {_PACK}",
    f"{WHO} add~ {_SOME} {_ITEM} to {THE} {_PACK}",
    f"{WHO} (get~|grab~|loot~|now (has|owns|carries)) {COUNT} {_GEAR}",
    f"add {COUNT} {_SAME_AGAIN} to {WHO}",
    f"{WHO} ({_SAME_AGAIN} + {COUNT}|+ {COUNT} {_SAME_AGAIN})",
    guesses=[
        f"{WHO} (get~|gain~|receive~|take~|loot~) {_SOME} ({_SAME_AGAIN}|{_FOUND})",
        f"give {WHO} {_SOME} ({_SAME_AGAIN}|{_FOUND})",
    ],
    gist=("gain fetch", f"{_SAME_AGAIN}|{_GEAR}"),
    examples=["karim finds 3 torches"],
)
def _find(said: Said) -> Draft:
    known = _SAME_AGAIN in said
    name = said[_SAME_AGAIN] if known else capitalised(said[_GEAR if _GEAR in said else _FOUND])
    item = Belonging(
        name=name, owner=_id(_owner(said)), quantity=how_many(said, _SAME_AGAIN if known else None)
    )
    return belongings.find(said.campaign, item, why(said))


@COMMANDS.act(
    "Give a belonging",
    f"{WHO} {GIVE} {ANY_OF} {BELONGING} [over|back] to {SOMEONE}",
    f"{SOMEONE} {TAKE} {ANY_OF} {BELONGING} (from|out of) {STASH}",
    f"{WHO} let~ {SOMEONE} (have|take|borrow) {ANY_OF} {BELONGING}",
    f"{WHO} {GIVE} {SOMEONE} [back] {ANY_OF} {BELONGING} [back]",
    f"{SOMEONE} {TAKE} ({ANY_OF} {BELONGING} [back] (from|off) {WHO}|[{COUNT} of|{ALL}] {WHOSE} {BELONGING})",
    f"[{COUNT} of|{ALL}] {WHOSE} {BELONGING} (go~|pass~) to {SOMEONE}",
    f"give {SOMEONE} [{COUNT} of] {WHO} 's {BELONGING}",
    f"[move|transfer|give|pass] ({_SOME} {BELONGING} from {WHO}|{WHO} 's {BELONGING}) to {SOMEONE}",
    guesses=[f"give ({_SOME} {BELONGING} to {SOMEONE}|{SOMEONE} {_SOME} {BELONGING})"],
    gist=("give", f"{BELONGING}"),
    examples=["iris gives a spear to karim", "iris gives karim 2 spears"],
    of_the_party=lambda said: STASH in said,
)
def _give(said: Said) -> Draft:
    item, quantity = some_of(said)
    return belongings.hand_over(said.campaign, item, said[CHARACTER], quantity)


@COMMANDS.act(
    "Use up or lose a belonging",
    f"{SUBJECT} (use~ up|lose~|break~|snap~|discard~|{_CONSUME}|burn~|drop~|ditch~|abandon~|destroy~"
    f"|(cross~|mark~) off|(use~|burn~) through|sacrifice~|smash~|(throw~|toss~) away) {ANY_OF} {BELONGING}",
    f"{WHO} leave~ {ANY_OF} {BELONGING} behind",
    # "Uses a torch" is one fewer, and "uses her rope" need not be.
    f"{WHO} ({_USE}|light~|throw~|eat~) {COUNT} [more|of {THE}] {BELONGING}",
    f"[{COUNT} of|{ALL}] ({WHOSE}|the) [last] {BELONGING} {_SPENT}",
    f"(remove|delete|scratch|cross off) ({ANY_OF} {BELONGING} from {WHO}|[{COUNT} of] {WHOSE} {BELONGING})",
    *emptying(f"{BELONGING}", "use~"),
    *robbing(f"{BELONGING}", "break~|eat~|kill~|burn~"),
    f"{WHO} ({BELONGING} - {COUNT}|- {COUNT} {BELONGING})",
    guesses=[f"{WHO} (use~|throw~|eat~|drink~|light~) {_SOME} {BELONGING}"],
    gist=("lose spend", f"{BELONGING}"),
    examples=["iris loses a spear"],
)
def _use_up(said: Said) -> Draft:
    campaign, (pile, quantity) = said.campaign, some_of(said)
    if (_USE in said or _CONSUME in said) and any(e.effects(campaign, [pile]) for e in campaign.systems):
        raise Misfit(f"{pile.name} has an effect when it is used.")
    draft = belongings.use_up(campaign, pile, quantity)
    draft.note = why(said)
    return draft


@COMMANDS.act(
    "Say how many they now own",
    *setting(f"{BELONGING}"),
    gist=("set", f"{BELONGING}"),
    examples=["iris is down to 1 spear"],
)
def _recount(said: Said) -> Draft:
    pile = _pile(said)
    more = said[NUMBER] - pile.quantity
    if more > 0:
        return belongings.find(said.campaign, replace(pile, id=0, quantity=more), why(said))
    return belongings.use_up(said.campaign, pile, -more) if more else Draft(said.campaign)


def _owner(said: Said) -> Character | None:
    """Nobody where the party is spoken of as one, and not as “everyone” or “each”."""
    as_one = whole_party(said) and said[EVERYONE] in ("party", "we") and EACH not in said
    return None if as_one or STASH in said else alone(said)


def _id(owner: Character | None) -> int | None:
    return owner.id if owner else None


def _called(owner: Character | None) -> str:
    return owner.name if owner else "The party"


def _piles(said: Said, owner: Character | None) -> list[Belonging]:
    name = said[BELONGING].casefold()
    return [each for each in said.campaign.owned(Belonging, _id(owner)) if each.name.casefold() == name]


def _pile(said: Said) -> Belonging:
    owner, name = _owner(said), said[BELONGING]
    piles = _piles(said, owner)
    if not piles:
        raise Misfit(f"{_called(owner)} has no {name}.")
    if len(piles) > 1:
        raise Refusal(f"{_called(owner)} has {len(piles)} piles called {name}. Choose one on the ledger.")
    return piles[0]


def some_of(said: Said) -> tuple[Belonging, int]:
    pile = _pile(said)
    if _THEIR in said and pile.quantity > 1 and pile.name.endswith("s"):
        raise Misfit("Say how many.")
    theirs = said.get(_THEIR, False) and said.filled[BELONGING].plural  # "her daggers"
    quantity = pile.quantity if theirs else out_of(said, pile.quantity, BELONGING)
    if quantity > pile.quantity:
        raise Refusal(f"{_called(_owner(said))} has only {pile.quantity}. Give a smaller number.")
    return pile, quantity


@COMMANDS.question(
    "How many do they own?",
    *asking(f"{BELONGING}"),
    gist=("count", f"{BELONGING}"),
    examples=["how many spears does iris have"],
)
def _owned(said: Said) -> Answer:
    return tally(said, lambda each: f"{said[BELONGING]} {sum(pile.quantity for pile in _piles(said, each))}")


@COMMANDS.question(
    "What do they own?",
    f"what (does|do) {WHO} (have|own|carry) [on (her|him|them)]|what (is|are|'s) {WHO} carrying",
    f"[{WHAT_IS} [in]] {WHO} ['s] {_PACK}",
    f"what (has|have|'s) {WHO} got [on (her|him|them)]|what (items|gear) (does|do) {WHO} have",
    examples=["what does iris have"],
)
def _inventory(said: Said) -> Answer:
    theirs = tally(said, lambda each: inventory_of(said.campaign.owned(Belonging, each.id)))
    stashed = said.campaign.owned(Belonging, None) if whole_party(said) else []
    return Answer(theirs.text + f"; the party: {inventory_of(stashed)}" * bool(stashed))


def inventory_of(items: list[Belonging]) -> str:
    return ", ".join(several(item.name, item.quantity) for item in items) or "nothing"
