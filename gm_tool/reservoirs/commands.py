"""What can be typed about resource dice."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Misfit, Ruling, Said, Step
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    ALL,
    CHARACTER,
    COUNT,
    DEED,
    EACH,
    EVERYONE,
    GIVE,
    NUMBER,
    SOMEONE,
    SUBJECT,
    TAKE,
    THE,
    TIMES,
    WHO,
    WHOSE,
    WHY,
    alone,
    asking,
    by_name,
    docking,
    emptying,
    gaining,
    granting,
    how_often,
    in_turn,
    losing,
    out_of,
    robbing,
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
CREATE_IT = "Start it with Create reservoir, on the Reservoirs tab."
_GENERAL = OneOf("general", {"general [resource|resources]|gr": True})
_DRINKS, _EATS = (
    "drink~|(take~|have~) a (drink|sip|swig)",
    "eat~ [a meal|breakfast|lunch|dinner|supper]"
    "|(have~|grab~) (a meal|a bite [to eat]|breakfast|lunch|dinner|supper)",
)
_MEAL = OneOf("drinks", {_DRINKS: "Water", _EATS: "Food", "eat~ and drink~|drink~ and eat~": "Water Food"})
_RATION = OneOf("rations", {"rations|ration": True})
_ALSO_CALLED = {"Food": ("Rations", "Provisions")}
_ENEMY, _PURPOSE = FreeText("enemy", "thing"), FreeText("purpose", "marked")

_DICE = f"[(dice|die) [of]] ({SUPPLY}|{_GENERAL}) [dice|die]"
_OF = "(portions|portion|rations|ration|sips|sip|swigs|swig|drink|doses|dose|servings|serving) [* of]"
_USE = (
    "(use~|drink~|eat~|consume~|sip~|burn~|light~|roll~ [for]|use~ up|break~|try~|gulp~|swig~|munch~|chug~)"
)
_FROM = f"[some] [of|from] {THE}"
_GATHER = "(find~|collect~|gather~|forage~|refill~|fill~ [up]|top~ up|scavenge~|hunt~|draw~|pick~ up)"
_LOSE = "lose~|spill~|drop~|waste~|pour~ (out|away)|throw~ (out|away)"
_SO_MANY = f"({COUNT} [[dice|die] of {THE}]|{ALL} {THE})"
_OPENS = f"[* [{EVERYONE}|{SOMEONE}] (open~|find~|loot~|roll~|crack~ open)]"
_CHEST = "[* a|the] [treasure] chest"
_SIZE = f"[* of|with|worth|for] {NUMBER} [* dice|die]"


def _a_supply_used(campaign: Campaign) -> str:
    return next((f"everyone uses {name}" for name, _ in SUPPLY.things(campaign)), "")


def _only_the_partys(said: Said) -> bool:
    names = {name.casefold() for name in said.get(SUPPLIES, ()) or [said.get(SUPPLY, "")]}
    return {each.owner for each in said.campaign.all(Reservoir) if each.name.casefold() in names} == {None}


@COMMANDS.act(
    "Use portions",
    f"{SUBJECT} [* {_USE} {_FROM}] {SUPPLIES} [{TIMES}|{NUMBER} [portions|portion]] [each]",
    f"{SUBJECT} {_USE} {COUNT} [more|x] [{_OF}] {_FROM} {SUPPLIES} [portions|portion] [each]",
    f"{SUBJECT} (take~|have~) ({COUNT} {_OF} [from] {THE}|some) {SUPPLIES} [each]",
    f"{WHO} {COUNT} {_OF} {SUPPLIES} [each]",
    f"{WHO} {_USE} {SUPPLY} and {_USE} {SUPPLIES}",
    f"{SUPPLIES} [roll] [* for] {WHO}",
    f"{WHO} {SUPPLIES} roll|roll [for] {WHOSE} {SUPPLIES}",
    fallbacks=[f"{WHO} {DEED} (with|using) {THE} {SUPPLIES}"],
    guesses=[f"{WHO} [* take~|have~] {COUNT} {SUPPLIES}"],
    gist=("use", f"{SUPPLIES}"),
    examples=["karim water", "everyone drinks water", "all water 3", "all water food"],
    applies=SUPPLY.things,
    of_the_party=_only_the_partys,
    invitation=_a_supply_used,
)
def _use(said: Said) -> RollDice:
    first = [said[SUPPLY]] if SUPPLY in said else []
    return _portions(said, list(dict.fromkeys([*first, *said[SUPPLIES]])))


@COMMANDS.act(
    "Use a portion of Water or Food",
    fallbacks=[f"{WHO} {_MEAL} [{TIMES}|{COUNT} (portions|portion|{_RATION}|meals|meal)] [each]"],
    examples=["iris and karim drink"],
    applies=SUPPLY.things,
)
def _dine(said: Said) -> RollDice:
    def kept(meal: str) -> str:
        for name in (meal, *_ALSO_CALLED.get(meal, ())):
            if name == "Rations" and _RATION in said:
                continue  # the supply was named, which is another phrase
            if any(using.source_for(said.campaign, each.id, name) for each in who(said)):
                return name
        raise Misfit(f"There is no {meal}. {CREATE_IT} Or say what is used.")

    return _portions(said, [kept(meal) for meal in said[_MEAL].split()])


def _portions(said: Said, names: list[str]) -> RollDice:
    campaign, portions = said.campaign, how_often(said)
    if portions * len(names) * len(who(said)) > limits.DICE_IN_A_ROLL:
        raise Refusal(f"Use at most {limits.DICE_IN_A_ROLL} portions at a time.")
    if whole_party(said) and said[EVERYONE] != "each" and EACH not in said and _only_the_partys(said):
        # One lamp lights them all.
        user = next((each for each in who(said) if each.id == said.selected), who(said)[0])
        tasks = [using.consume(campaign, _source(campaign, user, name), user, portions) for name in names]
    elif whole_party(said):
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
    f"{SUBJECT} spend~ [{THE} {_GENERAL}] [* at|with] [* risk] {NUMBER} [risk] [(on|to|for) {_PURPOSE}]",
    f"{SUBJECT} (risk~|spend~) {NUMBER} [dice|die] [of] [{_GENERAL}] [dice|die] [on {_PURPOSE}]",
    f"{SUBJECT} [* use~|roll~] {THE} {_GENERAL} [* at|with] [a] risk [of] {NUMBER} [(on|to|for) {_PURPOSE}]",
    f"{SUBJECT} (spend~|use~) {THE} {_GENERAL} (on|to|for) {_PURPOSE} [at] risk {NUMBER}",
    f"{WHO} (pay~ for|buy~) {_PURPOSE} [[with|from|using] {THE} {_GENERAL}] [at] risk {NUMBER}",
    f"{WHO} {DEED} [(with|using) {THE} {_GENERAL}] [at] risk {NUMBER}",
    f"{SUBJECT} [make~] [a] risk {NUMBER} ({_GENERAL} [roll|spend|check]|roll|spend)",
    f"{SUBJECT} spend~ {SUPPLY} [at] risk {NUMBER} [on {_PURPOSE}]",
    guesses=[f"{SUBJECT} spend~ {NUMBER} {SUPPLY}"],
    gist=("risk", f"{_GENERAL}"),
    examples=["karim spend 2"],
)
def _spend(said: Said) -> Step:
    user = alone(said)
    task = using.spend(said.campaign, _held(said, user), user, said[NUMBER], said.get(_PURPOSE, ""))
    return RollDice(task).noted(said[DEED]) if DEED in said else RollDice(task)


@COMMANDS.act(
    "Gain dice, with no roll",
    *gaining(_DICE),
    *granting(_DICE),
    f"{SUBJECT} {_GATHER} {COUNT} [more] {_DICE} [each] {WHY}",
    of_the_party=_only_the_partys,
    gist=("gain award fetch", _DICE),
    examples=["all water +3", "karim finds 2 food"],
)
def _gain(said: Said) -> Draft:
    return _refill(said, 1)


@COMMANDS.act(
    "Lose dice, with no roll",
    *losing(_DICE, verbs=f"{_LOSE}|pay~"),
    *emptying(_DICE, _LOSE),
    *robbing(_DICE, "eat~|drink~|spoil~|spill~|soak~|wash~ away|get~ into"),
    f"{COUNT} (dice|die) of {WHOSE} {SUPPLY} (spoil~|spill~|leak~ [out]|rot~|go~ bad|(is|are) (lost|ruined))",
    *docking(_DICE),
    guesses=[f"{SUBJECT} spend~ {COUNT} {SUPPLY}"],
    of_the_party=_only_the_partys,
    gist=("lose", _DICE),
    examples=["iris water -1", "karim general -1"],
)
def _lose(said: Said) -> Draft:
    return _refill(said, -1)


def _refill(said: Said, sign: int) -> Draft:
    def refill(campaign: Campaign, reservoir: Reservoir) -> Draft:
        return stocking.refill(campaign, reservoir, sign * out_of(said, reservoir.dice), why(said))

    return in_turn(said.campaign, reservoirs_meant(said), refill)


@COMMANDS.act(
    "Set dice",
    *setting(_DICE),
    of_the_party=_only_the_partys,
    gist=("set", _DICE),
    examples=["iris water = 5"],
)
def _set(said: Said) -> Ruling:
    return Ruling([replace(each, dice=said[NUMBER]) for each in reservoirs_meant(said)], why(said))


@COMMANDS.act(
    "Hand dice over",
    f"{WHO} ({GIVE}|pay~) {SOMEONE} {_SO_MANY} {_DICE} {WHY}",
    f"{WHO} ({GIVE}|pay~) {_SO_MANY} {_DICE} [over] to {SOMEONE} {WHY}",
    f"{WHO} share~ {COUNT} [[dice|die] of {THE}] {_DICE} with {SOMEONE}",
    f"{SOMEONE} {TAKE} {COUNT} ({_DICE} (from|off) {WHO}|[dice|die] of {WHOSE} {_DICE})",
    f"[move|transfer|give|pass] {COUNT} {_DICE} from {WHO} to {SOMEONE}",
    f"{WHO} pay~ {SOMEONE} {COUNT} [dice|die] {WHY}",
    guesses=[f"{WHO} {GIVE} ({SOMEONE} [some] {_DICE}|[some] {_DICE} to {SOMEONE})"],
    gist=("give", _DICE),
    examples=["iris gives karim 1 water"],
)
def _hand_over(said: Said) -> Draft:
    source, target = _held(said, alone(said)), _held(said, said[CHARACTER])
    return stocking.pay(said.campaign, out_of(said, source.dice), source, target, why(said))


@COMMANDS.question(
    "How many dice?",
    *asking(_DICE),
    of_the_party=_only_the_partys,
    gist=("count", _DICE),
    examples=["how much water does iris have"],
)
def _count(said: Said) -> Answer:
    return Answer(
        "; ".join(f"{using.title_of(said.campaign, r)}: {dice(r.dice)}" for r in reservoirs_meant(said))
    )


@COMMANDS.act(
    "Open a treasure chest",
    f"{_OPENS} {_CHEST} {_SIZE}",
    f"{_OPENS} [a|an|the] {NUMBER} [-] [dice|die] [treasure] chest",
    f"treasure {_SIZE}",
    gist=("size", "[treasure] chest|treasure [hoard]"),
    examples=["chest 8", "the party opens a chest of 5 dice"],
)
def _chest(said: Said) -> RollDice:
    return RollDice(stocking.treasure_chest(said.campaign, said[NUMBER], said.campaign.present))


@COMMANDS.act(
    "Loot a notable enemy",
    f"{SUBJECT} loot~ [for] {NUMBER} [* dice|die] [(from|off) {_ENEMY}]",
    f"{SUBJECT} loot~ ([a|an|the] [notable] enemy {_SIZE}|[a|an] {NUMBER} [-] (dice|die) [notable] enemy)",
    f"{SUBJECT} (loot~|search~) {_ENEMY} [for|of|worth] {NUMBER} [dice|die]",
    f"loot {NUMBER} [dice|die] for {WHO}",
    gist=("size", "loot~|search~|strip~|rifle~|frisk~|plunder~"),
    examples=["karim loots 4"],
)
def _loot(said: Said) -> RollDice:
    if "chest" in said.get(_ENEMY, "").casefold().split():
        raise Misfit("For a treasure chest, type “chest” and its dice.")
    return RollDice(
        stocking.notable_enemy(said.campaign, said[NUMBER], alone(said), enemy=said.get(_ENEMY, ""))
    )
