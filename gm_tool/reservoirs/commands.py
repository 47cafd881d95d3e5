"""What can be typed about resource dice."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Misfit, Ruling, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    CHARACTER,
    COUNT,
    EVERYONE,
    GIVE,
    NUMBER,
    SOMEONE,
    SUBJECT,
    THE,
    TIMES,
    WHO,
    WHY,
    alone,
    asking,
    by_name,
    docking,
    gaining,
    granting,
    how_many,
    how_often,
    in_turn,
    losing,
    setting,
    who,
    whole_party,
    why,
)
from gm_tool.model.records import Character, Reservoir
from gm_tool.model.slots import FreeText, Named, OneOf, Several
from gm_tool.reservoirs import stocking, using
from gm_tool.reservoirs.rolling import RollDice
from gm_tool.reservoirs.task import Task
from gm_tool.words import dice

COMMANDS = Commands()

SUPPLY = Named("supply", lambda campaign: by_name(r.name for r in campaign.all(Reservoir) if not r.general))
SUPPLIES = Several(SUPPLY, run_together=True)
_GENERAL = OneOf("general", {"general [resource|resources]": True})
_DRINKS, _EATS = "drink~|(take~|have~) a (drink|sip|swig)", "eat~|have~ a meal"
_MEAL = OneOf("drinks", {_DRINKS: "Water", _EATS: "Food", "eat~ and drink~|drink~ and eat~": "Water Food"})
_ENEMY, _PURPOSE = FreeText("enemy", "bare"), FreeText("purpose", "marked")

_DICE = f"[(dice|die) [of]] ({SUPPLY}|{_GENERAL}) [dice|die]"
_OF = "(portions|portion|rations|ration|sips|sip|swigs|swig|drink|doses|dose|servings|serving) [of]"
_USE = "(use~|drink~|eat~|consume~|sip~|burn~|light~|roll~ [for]|use~ up)"
_FROM = f"[some] [of|from] {THE}"
_CHEST = "[a|the] [treasure] chest"
_SIZE = f"[of|with|worth|for] {NUMBER} [dice|die]"


def _a_supply_used(campaign: Campaign) -> str:
    return next((f"everyone uses {name}" for name, _ in SUPPLY.things(campaign)), "")


@COMMANDS.act(
    "Use portions",
    f"{SUBJECT} [{_USE} {_FROM}] {SUPPLIES} [{NUMBER} [portions|portion]|{TIMES}] [each]",
    f"{SUBJECT} {_USE} {COUNT} [more|x] [{_OF}] {_FROM} {SUPPLIES} [portions|portion] [each]",
    f"{SUBJECT} (take~|have~) ({COUNT} {_OF} [from] {THE}|some) {SUPPLIES} [each]",
    f"{WHO} {COUNT} {_OF} {SUPPLIES} [each]",
    f"{WHO} {_USE} {SUPPLY} and {_USE} {SUPPLIES}",
    f"{SUPPLIES} [for] {WHO}",
    guesses=[f"{WHO} [take~|have~] {COUNT} {SUPPLIES}"],
    examples=["karim water", "everyone drinks water", "all water 3", "all water food"],
    applies=SUPPLY.things,
    invitation=_a_supply_used,
)
def _use(said: Said) -> RollDice:
    first = [said[SUPPLY]] if SUPPLY in said else []
    return _portions(said, list(dict.fromkeys([*first, *said[SUPPLIES]])))


@COMMANDS.act(
    "Use a portion of Water or Food",
    fallbacks=[f"{WHO} {_MEAL} [{TIMES}|{COUNT} (portions|portion|rations|ration|meals|meal)] [each]"],
    examples=["iris and karim drink"],
    applies=SUPPLY.things,
)
def _dine(said: Said) -> RollDice:
    names = said[_MEAL].split()
    for name in names:
        if not any(using.source_for(said.campaign, each.id, name) for each in who(said)):
            raise Misfit(f"There is no {name}. Say what is used.")
    return _portions(said, names)


def _portions(said: Said, names: list[str]) -> RollDice:
    campaign, portions = said.campaign, how_often(said)
    if portions * len(names) * len(who(said)) > limits.DICE_IN_A_ROLL:
        raise Refusal(f"Use at most {limits.DICE_IN_A_ROLL} portions at a time.")
    if whole_party(said):
        tasks = [using.everyone_uses(campaign, name, portions) for name in names]
    else:
        sources = [(_source(campaign, user, name), user) for name in names for user in who(said)]
        tasks = [using.consume(campaign, source, user, portions) for source, user in sources]
    return RollDice(Task.joined(tasks) if len(tasks) > 1 else tasks[0])


def _source(campaign: Campaign, character: Character, name: str) -> Reservoir:
    if source := using.source_for(campaign, character.id, name):
        return source
    raise Misfit(f"{character.name} has no {name}.")


def _held(said: Said, character: Character) -> Reservoir:
    """The one that is counted: their own, even when it is empty."""
    if SUPPLY not in said:
        return said.campaign.general_resource(character.id)
    campaign, name = said.campaign, said[SUPPLY]
    return using.named(campaign, character.id, name) or _source(campaign, character, name)


def reservoirs_meant(said: Said) -> list[Reservoir]:
    """Each once, though several may share it. Of "everyone", those who have none are left out."""
    campaign, characters = said.campaign, who(said)
    if EVERYONE in said and SUPPLY in said:
        if said[EVERYONE] == "party" and (shared := using.named(campaign, None, said[SUPPLY])):
            return [shared]
        characters = [c for c in characters if using.source_for(campaign, c.id, said[SUPPLY])] or characters
    return list(dict.fromkeys(_held(said, each) for each in characters))


@COMMANDS.act(
    "Spend General Resource at a Risk",
    f"{SUBJECT} spend~ [{_GENERAL}] [at] [risk] {NUMBER} [risk] [on {_PURPOSE}]",
    f"{SUBJECT} (risk~|spend~) {NUMBER} [dice|die] [of] [{_GENERAL}] [dice|die] [on {_PURPOSE}]",
    f"{SUBJECT} spend~ {SUPPLY} [at] risk {NUMBER} [on {_PURPOSE}]",
    guesses=[f"{SUBJECT} spend~ {NUMBER} {SUPPLY}"],
    examples=["karim spend 2"],
)
def _spend(said: Said) -> RollDice:
    user = alone(said)
    return RollDice(using.spend(said.campaign, _held(said, user), user, said[NUMBER], said.get(_PURPOSE, "")))


@COMMANDS.act(
    "Gain dice, with no roll",
    *gaining(_DICE),
    *granting(_DICE),
    f"{SUBJECT} (find~|collect~|gather~|forage~|refill~|pick~ up) {COUNT} [more] {_DICE} [each] {WHY}",
    examples=["all water +3", "karim finds 2 food"],
)
def _gain(said: Said) -> Draft:
    return _refill(said, how_many(said))


@COMMANDS.act(
    "Lose dice, with no roll",
    *losing(_DICE, verbs="lose~|spill~|drop~|waste~|pay~"),
    *docking(_DICE),
    guesses=[f"{SUBJECT} spend~ {COUNT} {SUPPLY}"],
    examples=["iris water -1", "karim general -1"],
)
def _lose(said: Said) -> Draft:
    return _refill(said, -how_many(said))


def _refill(said: Said, by: int) -> Draft:
    def refill(campaign: Campaign, reservoir: Reservoir) -> Draft:
        return stocking.refill(campaign, reservoir, by, why(said))

    return in_turn(said.campaign, reservoirs_meant(said), refill)


@COMMANDS.act("Set dice", *setting(_DICE), examples=["iris water = 5"])
def _set(said: Said) -> Ruling:
    return Ruling([replace(each, dice=said[NUMBER]) for each in reservoirs_meant(said)], why(said))


@COMMANDS.act(
    "Hand dice over",
    f"{WHO} ({GIVE}|pay~) {SOMEONE} {COUNT} [of {THE}] {_DICE} {WHY}",
    f"{WHO} ({GIVE}|pay~) {COUNT} [of {THE}] {_DICE} [over] to {SOMEONE} {WHY}",
    f"{WHO} share~ {COUNT} {_DICE} with {SOMEONE}",
    f"{SOMEONE} (get~|take~|receive~|borrow~) {COUNT} {_DICE} from {WHO}",
    f"(move|transfer|give|pass) {COUNT} {_DICE} from {WHO} to {SOMEONE}",
    f"{WHO} pay~ {SOMEONE} {COUNT} [dice|die] {WHY}",
    guesses=[f"{WHO} {GIVE} ({SOMEONE} [some] {_DICE}|[some] {_DICE} to {SOMEONE})"],
    examples=["iris gives karim 1 water"],
)
def _hand_over(said: Said) -> Draft:
    source, target = _held(said, alone(said)), _held(said, said[CHARACTER])
    return stocking.pay(said.campaign, how_many(said), source, target, why(said))


@COMMANDS.question("How many dice?", *asking(_DICE), examples=["how much water does iris have"])
def _count(said: Said) -> Answer:
    return Answer(
        "; ".join(f"{using.title_of(said.campaign, r)}: {dice(r.dice)}" for r in reservoirs_meant(said))
    )


@COMMANDS.act(
    "Open a treasure chest",
    f"[[{EVERYONE}|{SOMEONE}|they] (open~|find~|loot~)] {_CHEST} {_SIZE}",
    f"[[{EVERYONE}|{SOMEONE}|they] (open~|find~|loot~)] [a|an|the] {NUMBER} [-] [dice|die] [treasure] chest",
    f"treasure {_SIZE}",
    examples=["chest 8", "the party opens a chest of 5 dice"],
)
def _chest(said: Said) -> RollDice:
    return RollDice(stocking.treasure_chest(said.campaign, said[NUMBER], said.campaign.present))


@COMMANDS.act(
    "Loot a notable enemy",
    f"{SUBJECT} loot~ [for] {NUMBER} [dice|die] [(from|off) {_ENEMY}]",
    f"{SUBJECT} loot~ ([a|an|the] [notable] enemy {_SIZE}|[a|an] {NUMBER} [-] (dice|die) [notable] enemy)",
    f"{SUBJECT} (loot~|search~) {_ENEMY} (for|of|worth) {NUMBER} [dice|die]",
    f"loot {NUMBER} [dice|die] for {WHO}",
    examples=["karim loots 4"],
)
def _loot(said: Said) -> RollDice:
    return RollDice(
        stocking.notable_enemy(said.campaign, said[NUMBER], alone(said), enemy=said.get(_ENEMY, ""))
    )
