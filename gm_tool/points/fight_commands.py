"""What can be typed about the library, potions and enemies."""

from functools import partial

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Misfit, Said
from gm_tool.model.draft import Draft, together
from gm_tool.model.phrasing import (
    CHARACTER,
    COUNT,
    EACH,
    EVERYONE,
    NUMBER,
    SOMEONE,
    SUBJECT,
    THE,
    TIMES,
    WHO,
    gaining,
    how_many,
    how_often,
    in_turn,
    losing,
    who,
    why,
)
from gm_tool.model.records import Character, LibraryFeature
from gm_tool.model.slots import FreeText, Named, OneOf
from gm_tool.points import enemies, library, paying, potions, shelving
from gm_tool.points.commands import AT, FEATURE, MOST_USES, POINTS, RESOURCE, SELF, USE, held
from gm_tool.points.typed_features import line_of, read_feature
from gm_tool.words import plural

COMMANDS = Commands()


def _potions(campaign: Campaign) -> list[tuple[str, str]]:
    return [(each.name, each.name) for each in campaign.all(LibraryFeature) if each.potion]


def _features(campaign: Campaign) -> list[tuple[str, str]]:
    kept = (each.name for each in campaign.all(LibraryFeature) if not each.potion)
    return list({name.casefold(): (name, name) for name in [*kept, *dict(FEATURE.things(campaign))]}.values())


_LINE = FreeText("name: terms", "verbatim")
_KEPT = Named("feature", _features, "whole", alters_meaning=False)
_POTION = Named("potion", _potions, counted=True)
_TEMPLATE = Named(
    "enemy", lambda campaign: [(each.name, each) for each in enemies.templates(campaign)], counted=True
)
_KIND = Named(
    "enemies",
    lambda campaign: [(kind, kind) for kind in {each.enemy: 0 for each in campaign.enemies}],
    counted=True,
)
_EVERY = OneOf("all", {"(all|both) [of] [the]|each [of the]|every": True})
_SLAYER = Named("name", lambda campaign: [(each.name, each.name) for each in campaign.party])
_DRINK = "(drink~|quaff~|use~|consume~|take~|swig~|chug~|gulp~ [down]|down~|swallow~|pop~)"
_CLEAR = "(clear|remove|dismiss|kill)"
_FALL = "(die~|fall~|flee~|go~ down|(is|are) (dead|down|killed|slain|defeated|destroyed))"


def _target(said: Said) -> Character | str:
    if CHARACTER in said:
        return said[CHARACTER]
    return ""


def _in_a_fight(campaign: Campaign) -> bool:
    return bool(campaign.enemies)


@COMMANDS.act(
    "Define a feature",
    f"(define [[a] [new] (feature|potion)]|[add] [a] [new] feature|new potion) {_LINE}",
    examples=["define Frost Lance: 2 Mana, once per rest", "define Mana potion: restores 3 Mana"],
)
def _define(said: Said) -> Draft:
    return _give(said, said[_LINE], [])


@COMMANDS.act(
    "Give a feature",
    f"{WHO} learn~ {_LINE}",
    f"teach {WHO} {_LINE}",
    f"({WHO} (gain~|get~)|give {WHO}) [a|the] [new] feature {_LINE}",
    f"({WHO} (learn~|gain~|get~)|(give|teach) {WHO}) {_KEPT}",
    f"(give|teach) {_KEPT} to {WHO}",
    examples=["iris and karim learn Dodge: 1 Stamina", "give iris fireball"],
)
def _learn(said: Said) -> Draft:
    return _give(said, said[_KEPT] if _KEPT in said else said[_LINE], who(said))


def _give(said: Said, line: str, characters: list[Character]) -> Draft:
    definition, quantity = library.meant(said.campaign, read_feature(line))
    # “Iris learns the truth” defines nothing.
    if ":" not in line and definition not in library.features(said.campaign):
        raise Refusal(f"The library has no {definition.name}. Define it after a colon: “Fireball: 3 Mana”.")
    return shelving.give(said.campaign, [definition], characters, quantity)


@COMMANDS.question(
    "What does it do?",
    f"what does [a|the] ({_KEPT}|{_POTION}) do",
    f"describe [a|the] ({_KEPT}|{_POTION})",
    examples=["what does fireball do"],
)
def _describe(said: Said) -> Answer:
    name = (said[_KEPT] if _KEPT in said else said[_POTION]).casefold()
    return Answer(
        " | ".join(line_of(e) for e in library.features(said.campaign) if e.name.casefold() == name)
    )


@COMMANDS.act(
    "Give a potion",
    f"give {WHO} {COUNT} [more] {_POTION} [{EACH}]",
    fallbacks=[f"{WHO} (get~|gain~|receive~|find~|loot~|brew~) {COUNT} [more] {_POTION} [{EACH}]"],
    examples=["give iris 2 mana potions"],
    applies=_potions,
)
def _give_potions(said: Said) -> Draft:
    takers = who(said)
    if len(takers) > 1 and EACH not in said and said.get(EVERYONE, "") != "each":
        raise Misfit("Say who gets it, or that they each do.")
    potion, _ = library.meant(said.campaign, LibraryFeature(name=said[_POTION], potion=True))
    return shelving.give(said.campaign, [potion], takers, how_many(said, _POTION))


@COMMANDS.act(
    "Use a potion",
    f"{SUBJECT} {_DRINK} [{COUNT} [more|of {THE}]|{THE}] {_POTION} [{TIMES}] [on ({SOMEONE}|{SELF})]",
    f"{WHO} (feed~|administer~) ({SOMEONE} [{COUNT}|{THE}] {_POTION}|[{COUNT}|{THE}] {_POTION} to {SOMEONE})",
    examples=["jasmine drinks a mana potion", "jasmine uses a mana potion on iris"],
    applies=_potions,
)
def _drink(said: Said) -> Draft:
    times, name = how_many(said, _POTION), said[_POTION]
    if times > MOST_USES:
        raise Refusal(f"Use at most {MOST_USES} potions at once.")

    def drink(campaign: Campaign, character: Character) -> Draft:
        piles = [pile for pile, potion in potions.carried(campaign, character.id) if potion.name == name]
        if piles:
            return potions.drink(campaign, piles[0], _target(said))
        had = any(potion.name == name for _, potion in potions.carried(said.campaign, character.id))
        raise (Refusal if had else Misfit)(f"{character.name} has no {name}{' left for that' * had}.")

    return in_turn(said.campaign, who(said) * times, drink)


@COMMANDS.act(
    "Define an enemy",
    f"[define|add] [a|an] [new] enemy [template] {_LINE}",
    examples=["enemy Ghoul: 2 Stamina; Claw: 1 Stamina"],
)
def _define_enemy(said: Said) -> Draft:
    if ":" not in said[_LINE]:
        raise Refusal(
            "Give its points and features after a colon: “enemy Wight: 2 Stamina; Stab: 1 Stamina”."
        )
    return enemies.save(said.campaign, enemies.read_template(said.campaign, said[_LINE]))


@COMMANDS.act(
    "Add enemies",
    f"(add|spawn|bring in) {COUNT} [more] {_TEMPLATE} [to the fight]",
    f"(add|spawn|bring in) [the] {_TEMPLATE} [x {NUMBER}] [to the fight]",
    f"{COUNT} [more] {_TEMPLATE} (appear~|arrive~|(join~|enter~) [the fight])",
    examples=["add 4 wights"],
    applies=enemies.templates,
)
def _add(said: Said) -> Draft:
    if NUMBER in said:
        return enemies.add(said.campaign, said[_TEMPLATE], how_often(said))
    return enemies.add(said.campaign, said[_TEMPLATE], how_many(said, _TEMPLATE))


def _of_the_kind(said: Said) -> list[Character]:
    if _KIND not in said:
        return said.campaign.enemies
    kind, members = said[_KIND], enemies.kinds(said.campaign).get(said[_KIND], [])
    if _EVERY not in said and not said.filled[_KIND].plural:
        raise Misfit(f"Say which {kind}, or “all {plural(kind)}”.")
    return members


_THEY = f"({_EVERY} {_KIND} [each]|[the] {_KIND} [all|each|both]|[all] [the] enemies)"
_ACTS = f"[* {USE} {THE}] {FEATURE} [[* {AT}] {SOMEONE}]"


@COMMANDS.act(
    "All of a kind use a feature",
    f"{_THEY} {_ACTS}",
    examples=["all wights stab", "the wights all stab karim"],
    applies=_in_a_fight,
)
def _all_use(said: Said) -> Draft:
    features = []
    for each in _of_the_kind(said):
        try:
            features.append(held(said.campaign, each, said[FEATURE]))
        except Misfit:
            continue
    if not features:
        raise Misfit(f"No {said.get(_KIND, 'enemy')} can use {said[FEATURE]}.")
    return enemies.all_use(said.campaign, enemies.ready(features), _target(said))


def _theirs(phrases: list[str]) -> list[str]:
    return [each for each in phrases if str(_KIND) in each]


@COMMANDS.act(
    "All of a kind gain points",
    *_theirs(gaining(POINTS, _THEY, _THEY)),
    examples=["all wights stamina +1"],
    applies=_in_a_fight,
)
def _all_gain(said: Said) -> Draft:
    return _all_move(said, how_many(said))


@COMMANDS.act(
    "All of a kind spend points",
    *_theirs(losing(POINTS, _THEY, _THEY, "spend~|lose~")),
    examples=["all wights lose 1 stamina"],
    applies=_in_a_fight,
)
def _all_spend(said: Said) -> Draft:
    return _all_move(said, -how_many(said))


def _all_move(said: Said, by: int) -> Draft:
    if said[RESOURCE] == "momentum":
        raise Misfit("Enemies have no Momentum, and pay with Tension.")
    move = partial(paying.adjust, resource=said[RESOURCE], by=by, reason=why(said))
    return together(said.campaign, [partial(move, character=each) for each in _of_the_kind(said)])


@COMMANDS.act(
    "Clear the enemies",
    f"{_CLEAR} {_THEY}",
    f"({_THEY} {_FALL}|end [of] [the] (fight|battle|combat)|[the] (fight|battle|combat) ([is] over|end~))",
    examples=["clear the enemies", "clear the wights"],
    applies=_in_a_fight,
)
def _clear(said: Said) -> Draft:
    return enemies.clear(said.campaign, [each for each in _of_the_kind(said) if each.enemy])


@COMMANDS.act(
    "Clear an enemy",
    f"{_CLEAR} {SOMEONE}",
    f"{SOMEONE} {_FALL}",
    f"{_SLAYER} (kill~|slay~|defeat~|destroy~|finish~ off) {SOMEONE}",
    examples=["clear wight 2", "wight 2 dies"],
    applies=_in_a_fight,
)
def _clear_one(said: Said) -> Draft:
    if not said[CHARACTER].enemy:
        raise Misfit(f"{said[CHARACTER].name} is not an enemy from a template. Name one that is.")
    draft = enemies.clear(said.campaign, [said[CHARACTER]])
    draft.note = f"Defeated by {said[_SLAYER]}" if _SLAYER in said else ""
    return draft
