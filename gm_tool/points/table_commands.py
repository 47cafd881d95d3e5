"""What can be typed about the whole table's points: Tension, and rests."""

from gm_tool.copying import replace
from gm_tool.model.command import Answer, Commands, Misfit, Ruling, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    CHARACTER,
    COUNT,
    NUMBER,
    SOMEONE,
    WHAT_IS,
    WHO,
    WHY,
    gaining,
    how_many,
    losing,
    setting,
    who,
    whole_party,
    why,
)
from gm_tool.model.slots import OneOf
from gm_tool.points import paying, rests
from gm_tool.points.commands import SPEND

COMMANDS = Commands()
_TENSION, _GM = "[(points|point) of] [the] tension [points|point|pool]", "[[the] gm ['s]|i|i'm|my]"
# A rest of no stated length has both readings.
_LENGTH: OneOf[rests.Length] = OneOf("short", {"short|quick|brief|": "short", "long|full|": "long"})
_NIGHT = "((for|through) the night|overnight|(until|till) (morning|dawn))"
_BREATHER: OneOf[rests.Length] = OneOf("breather", {"breather": "short"})
_ASLEEP = "get~ (some sleep|a [good|full] night 's (sleep|rest))"
_SLEEP = OneOf(
    "sleep",
    {f"(sleep~|turn~ in|bed~ down) [{_NIGHT}|the night]|(rest~|camp~|make~ camp) {_NIGHT}|{_ASLEEP}": True},
)
_TAKE = "(take~|have~|get~|do~|finish~|stop~ for|settle~ in for)"


@COMMANDS.act(
    "Gain Tension",
    *gaining(_TENSION, _GM, _GM, "gain~|add~|take~|bank~"),
    f"[{SOMEONE}] give~ ([* the] gm|me) [{COUNT}] {_TENSION} {WHY}",
    f"((raise|increase|bump [up]|up) {_TENSION}|{_TENSION} (rise~|go~ up|increase~|up)) {WHY}",
    f"{COUNT} (more|extra) {_TENSION} {WHY}",
    guesses=[f"{_TENSION} {COUNT}"],
    gist=("gain", _TENSION),
    examples=["tension +1", "the gm gains 2 tension"],
)
def _gain_tension(said: Said) -> Draft:
    return paying.adjust_tension(said.campaign, how_many(said), why(said))


@COMMANDS.act(
    "Spend Tension",
    *losing(_TENSION, _GM, _GM, SPEND),
    f"((lower|reduce|decrease) {_TENSION}|{_TENSION} (drop~|go~ down|decrease~|down)) {WHY}",
    f"{SOMEONE} ({SPEND}) [{COUNT}] {_TENSION} {WHY}",
    guesses=[f"{_TENSION} {COUNT}"],
    gist=("lose spend", _TENSION),
    examples=["spend 2 tension", "tension -2 ambush"],
)
def _spend_tension(said: Said) -> Draft:
    if CHARACTER not in said:
        return paying.adjust_tension(said.campaign, -how_many(said), why(said))
    if not said[CHARACTER].gms_own:
        raise Misfit(f"Tension is the GM’s, and {said[CHARACTER].name} pays with Momentum.")
    return paying.adjust(said.campaign, said[CHARACTER], "momentum", -how_many(said), why(said))


@COMMANDS.act(
    "Set Tension",
    *setting(_TENSION, _GM),
    f"(clear|reset|zero) {_TENSION}",
    guesses=[f"{_TENSION} {NUMBER}"],
    gist=("set", _TENSION),
    examples=["tension = 3"],
)
def _set_tension(said: Said) -> Ruling:
    return Ruling([replace(said.campaign.scene, tension=said.get(NUMBER, 0))], why(said))


@COMMANDS.question(
    "How much Tension?",
    f"how (much|many) {_TENSION} [* is [* there]|do (i|we) have|have (i|we) got|does [the] gm have] [left]",
    f"[{WHAT_IS}|how high is|where (is|'s)] [my] [the] [current] {_TENSION} [at|level]",
    gist=("count", _TENSION),
    examples=["how much tension is there"],
)
def _tension(said: Said) -> Answer:
    return Answer(f"Tension {said.campaign.scene.tension}")


@COMMANDS.act(
    "Rest everyone present",
    f"[{_TAKE}|time for] [a] {_LENGTH} rest",
    f"rest {_LENGTH}",
    f"{_SLEEP}",
    examples=["short rest"],
)
def _party_rests(said: Said) -> Draft:
    length = said.get(_LENGTH, "long")
    return rests.rest(said.campaign, rests.would_rest(said.campaign, length), length)


@COMMANDS.act(
    "Rest",
    f"[have|let] {WHO} [* {_TAKE}] [* a] {_LENGTH} rest~",
    f"{WHO} rest~ {_LENGTH}",
    f"{WHO} {_TAKE} a {_BREATHER}",
    f"{_LENGTH} rest [* for] {WHO}",
    f"give {WHO} a {_LENGTH} rest",
    f"{WHO} ({_SLEEP}|go~ to (sleep|bed) [{_NIGHT}])",
    guesses=[f"{WHO} (rest~|make~ camp) {_LENGTH}"],
    gist=("rest", f"{_LENGTH} rest"),
    examples=["iris long rest", "karim takes a short rest", "they sleep"],
)
def _rest(said: Said) -> Draft:
    campaign, length = said.campaign, said.get(_LENGTH, said.get(_BREATHER, "long"))
    return rests.rest(
        campaign, rests.would_rest(campaign, length) if whole_party(said) else who(said), length
    )
