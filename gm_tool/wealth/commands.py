"""What can be typed about wealth and fate points."""

from gm_tool.copying import replace
from gm_tool.model.command import Answer, Commands, Ruling, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    COUNT,
    HOW_MANY,
    NUMBER,
    WHAT_IS,
    WHO,
    WHOSE,
    asking,
    awarding,
    docking,
    for_each,
    gaining,
    granting,
    how_many,
    losing,
    setting,
    tally,
    who,
    why,
)
from gm_tool.wealth import shopping_commands
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.rolls import adjust_fate_points

COMMANDS = Commands(shopping_commands.COMMANDS)
_FATE = "(fate [points|point]|fp|(points|point) of fate)"


@COMMANDS.question(
    "How rich are they?",
    f"how (rich|wealthy) (is|are) {WHO}",
    f"[{WHAT_IS}] {WHOSE} (resources|wealth) [level]",
    f"{HOW_MANY} (resources|money|wealth) (does|do) {WHO} have [left]",
    examples=["how rich is iris"],
)
def _resources(said: Said) -> Answer:
    campaign = said.campaign
    return tally(
        said, lambda each: f"Resources {effective_level(campaign, campaign.personal_purse(each.id))}"
    )


@COMMANDS.act(
    "Gain fate points",
    *gaining(_FATE),
    *granting(_FATE),
    awarding("(fate (point|points)|fp)"),
    guesses=[f"[{WHO}] {_FATE} {COUNT}"],
    gist=("gain award accept", _FATE),
    examples=["iris fate +1", "karim gets a fate point"],
)
def _gain_fate(said: Said) -> Draft:
    return _adjust_fate(said, how_many(said))


@COMMANDS.act(
    "Spend fate points",
    *losing(_FATE, verbs="spend~|use~|pay~|burn~|lose~"),
    *docking(_FATE),
    guesses=[f"[{WHO}] {_FATE} {COUNT}"],
    gist=("lose spend", _FATE),
    examples=["iris spends a fate point"],
)
def _spend_fate(said: Said) -> Draft:
    return _adjust_fate(said, -how_many(said))


def _adjust_fate(said: Said, by: int) -> Draft:
    draft = for_each(said, lambda campaign, each: adjust_fate_points(campaign, each, by))
    draft.note = why(said)
    return draft


@COMMANDS.act(
    "Set fate points",
    *setting(_FATE),
    guesses=[f"[{WHO}] {_FATE} {NUMBER}"],
    gist=("set", _FATE),
    examples=["iris fate = 5"],
)
def _set_fate(said: Said) -> Ruling:
    return Ruling([replace(each, fate_points=said[NUMBER]) for each in who(said)], why(said))


@COMMANDS.question(
    "How many fate points?",
    *asking(_FATE),
    f"[{WHO}] {_FATE}",
    gist=("count", _FATE),
    examples=["how many fate points does iris have"],
)
def _fate(said: Said) -> Answer:
    return tally(said, lambda each: f"Fate points {each.fate_points}")
