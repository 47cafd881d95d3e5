"""What can be typed about plain rolls and compels."""

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Commands, Misfit, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import THE, WHO, WHOSE, alone, by_name, for_each, why
from gm_tool.model.records import Aspect, Character
from gm_tool.model.slots import FreeText, Named, OneOf, Quantity
from gm_tool.wealth import fate
from gm_tool.wealth.fate import RollFate

COMMANDS = Commands()

_RATING, _DIFFICULTY = Quantity("rating", counts=False), Quantity("difficulty", counts=False)
_BELOW = OneOf("-", {"-|minus": True})
_GM = OneOf("gm", {"[* the] gm": True})
_SKILL = FreeText("skill", "bare")
_ASPECT = Named(
    "aspect", lambda campaign: by_name(each.name for each in campaign.all(Aspect)), alters_meaning=False
)

_DICE = "(4 df|[the] (fate|fudge) dice)"
_SIGNED = f"[at|with] (+|plus|{_BELOW}) {_RATING}"
_AGAINST = f"(vs [.]|versus|against|[against|at] difficulty) [a] [+] {_DIFFICULTY}"
_TERMS = f"[{_SIGNED}] [{_AGAINST}]"
_ON = f"[(on|with|for|over|by) {THE} {_ASPECT}]"
_ROLLS = f"(roll~ [{_DICE}] ({_SIGNED} [{_AGAINST}]|{_AGAINST})|[* roll~] {_DICE} {_TERMS})"


@COMMANDS.act("Roll the Fate dice", f"[{_GM}] {_ROLLS}", examples=["4df", "gm rolls +1"])
def _roll(said: Said) -> RollFate:
    return _rolled(said, None if _GM in said else said.selected)


@COMMANDS.act(
    "Have someone roll the Fate dice",
    f"{WHO} {_ROLLS}",
    f"{WHO} roll~ {_SKILL} {_SIGNED} [{_AGAINST}]",
    fallbacks=[f"{WHO} roll~"],
    examples=["iris rolls +2", "iris rolls stealth +3 against 2"],
)
def _someone_rolls(said: Said) -> RollFate:
    return _rolled(said, alone(said).id)


def _rolled(said: Said, roller: int | None) -> RollFate:
    rating, difficulty = said.get(_RATING, 0) * (-1 if _BELOW in said else 1), said.get(_DIFFICULTY, 0)
    if max(abs(rating), difficulty) > limits.LEVEL:
        raise Refusal(f"A rating or a difficulty is at most {limits.LEVEL}.")
    challenge = fate.plain_challenge(roller, rating, difficulty if _DIFFICULTY in said else None)
    return RollFate(said.campaign, challenge, said.get(_SKILL, ""))


@COMMANDS.act(
    "Compel",
    f"[[the] gm] (compel|compels|compelled) {WHO} {_ON}",
    f"[[the] gm] (compel|compels|compelled) {WHOSE} {_ASPECT}",
    f"{WHO} ((accept~|take~) (a|the) compel|(is|are|was|gets) compelled) {_ON}",
    examples=["compel iris"],
)
def _compel(said: Said) -> Draft:
    return _compelled(said, refused=False)


@COMMANDS.act(
    "Refuse a compel",
    f"{WHO} (refuse~|decline~|resist~|reject~|buy~ off|turn~ down) [* a|the] compel {_ON}",
    examples=["iris refuses a compel"],
)
def _refuse(said: Said) -> Draft:
    return _compelled(said, refused=True)


def _compelled(said: Said, *, refused: bool) -> Draft:
    def rule(campaign: Campaign, character: Character) -> Draft:
        theirs = {each.name.casefold(): each for each in campaign.owned(Aspect, character.id)}
        aspect = theirs.get(said.get(_ASPECT, "").casefold())
        if _ASPECT in said and aspect is None:
            raise Misfit(f"{character.name} has no aspect {said[_ASPECT]}.")
        return fate.compel(campaign, character, aspect, refused=refused, note=why(said))

    return for_each(said, rule)
