"""What can be typed about a whole row of supplies."""

from functools import partial

from gm_tool.model.command import Answer, Commands, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import COUNT, DAYS, EVERYONE, NUMBER, THE, WHO, WHOSE, days_said, in_turn
from gm_tool.model.records import Daily
from gm_tool.model.slots import OneOf
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.commands import SUPPLIES, SUPPLY, reservoirs_meant
from gm_tool.reservoirs.party_forecast import PartyForecast

COMMANDS = Commands()

_FOR_ALL = OneOf("for all", {"[once] for (all|everyone|the party)": True})
_TWICE = OneOf("twice", {"twice": 2})
_PAUSING = OneOf("pause", {"pause|suspend": True, "resume|unpause": False})
_EVERY_OTHER = OneOf("other", {"other|second": 2, "third": 3})
_DAILY = "(daily|(each|a|per) day)"
_USED = "[(is|are) [now] [used|consumed|drunk|eaten]]"
_PORTIONS = f"({NUMBER} [* portions|portion|times|x]|{_TWICE})"
_OFTEN = f"({_DAILY}|every ([{COUNT}] {DAYS}|{_EVERY_OTHER} day))"
_THEM = f"[the|our] {SUPPLIES}"
_REFILL, _UP_TO = "(refill~|restock~|fill~ [up]|top~ up)", f"[up] to {NUMBER} [dice|die] [each]"
_WE = f"[{EVERYONE}]"


@COMMANDS.act(
    "Use a supply daily",
    f"{SUPPLIES} {_USED} [{_PORTIONS}] {_OFTEN} [{_FOR_ALL}]",
    f"(make|mark|set|use|count|track) {_THEM} [as|to] [used] [{_PORTIONS}] {_OFTEN} [{_FOR_ALL}]",
    f"[use] {NUMBER} [(portions|portion) [of]] {SUPPLIES} {_OFTEN} [{_FOR_ALL}]",
    f"daily {SUPPLIES}",
    examples=["water daily", "water 2 a day", "food every 3 days"],
    applies=SUPPLY.things,
)
def _daily(said: Said) -> Draft:
    daily = Daily(
        portions=said[NUMBER] * said.get(_TWICE, 1),
        every=days_said(said) * said.get(_EVERY_OTHER, 1),
        for_all=_FOR_ALL in said,
    )
    return in_turn(
        said.campaign, said[SUPPLIES], lambda campaign, name: rows.use_daily(campaign, name, daily)
    )


@COMMANDS.act(
    "Stop, pause or resume its daily use",
    f"{SUPPLIES} [is|are] (not|no longer) [used] daily",
    f"stop using {_THEM} {_DAILY}",
    f"{_PAUSING} {_THEM}",
    examples=["water not daily"],
    applies=SUPPLY.things,
)
def _not_daily(said: Said) -> Draft:
    if _PAUSING in said:
        return in_turn(said.campaign, said[SUPPLIES], partial(rows.pause, paused=said[_PAUSING]))
    return in_turn(said.campaign, said[SUPPLIES], lambda campaign, name: rows.use_daily(campaign, name, None))


@COMMANDS.question(
    "Will it last?",
    f"(will|would|does|do|can) [the|our] {SUPPLY} (last|hold [out]) [us] [for] {COUNT} [more] {DAYS}",
    f"(do|does|will) [* {EVERYONE}] have enough {SUPPLY} for {COUNT} {DAYS}",
    f"[is there] enough {SUPPLY} for {COUNT} {DAYS}",
    f"(forecast [for] [the] {SUPPLY}|{SUPPLY} forecast) [for] {COUNT} [{DAYS}]",
    examples=["will the water last 7 days"],
    applies=SUPPLY.things,
)
def _forecast(said: Said) -> Answer:
    return Answer(str(PartyForecast.of(said.campaign, said[SUPPLY], days_said(said))))


@COMMANDS.act(
    "Share out evenly",
    f"{_WE} (share~|split~|divide~|pool~|ration~) [out|up] {_THEM} [out] [evenly|equally]",
    f"even out {_THEM}",
    examples=["share water"],
    applies=SUPPLY.things,
)
def _share(said: Said) -> Draft:
    return in_turn(said.campaign, said[SUPPLIES], rows.share_out)


@COMMANDS.act(
    "Refill everyone's",
    f"{_REFILL} [the|our] {SUPPLY} {_UP_TO}",
    examples=["refill water to 5"],
    applies=SUPPLY.things,
)
def _refill_all(said: Said) -> Draft:
    return rows.refill_everyone(said.campaign, said[SUPPLY], said[NUMBER])


@COMMANDS.act(
    "Refill someone's",
    f"{WHO} {_REFILL} {THE} {SUPPLY} {_UP_TO}",
    f"{_REFILL} {WHOSE} {SUPPLY} {_UP_TO}",
    examples=["iris refills her water to 6"],
    applies=SUPPLY.things,
)
def _refill(said: Said) -> Draft:
    return rows.refill_to(said.campaign, reservoirs_meant(said), said[NUMBER])


@COMMANDS.act(
    "Stop counting a supply",
    f"stop (counting|tracking) {_THEM}",
    examples=["stop counting water"],
    applies=SUPPLY.things,
)
def _stop(said: Said) -> Draft:
    return in_turn(said.campaign, said[SUPPLIES], rows.stop_counting)
