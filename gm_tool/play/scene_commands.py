"""What can be typed about time, place, the journal and the cast."""

import re
from dataclasses import dataclass

from gm_tool.model.command import Answer, Commands, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    CHARACTER,
    COUNT,
    DAYS,
    EVERYONE,
    SOMEONE,
    WHAT_IS,
    days_said,
)
from gm_tool.model.records import Place
from gm_tool.model.slots import FreeText, Named, OneOf
from gm_tool.play import scene
from gm_tool.play.newcomers import copy_in
from gm_tool.play.passing import PassTime, months_on

COMMANDS = Commands()
_PLACE = FreeText("place", "title", literal=True)
_KNOWN = Named(
    "place",
    lambda campaign: [(it.name, it.name) for it in campaign.all(Place)],
    "whole",
    alters_meaning=False,
)
_THERE = f"({_KNOWN}|{_PLACE})"
_NOTE = FreeText("text", "verbatim")
_PROPER = FreeText("place", "proper")  # "we are in trouble" moves nobody
# The "that" of "note that the well is dry", but not of "note: that was close".
_LEAD_IN = re.compile(r"^(to self\b[:,]?|-|(down )?that(?! (is|was)\b)) +", re.IGNORECASE)
_PROVIDED = OneOf("provided for", {"provided [* for]|(without|with no) [using] supplies": True})
_GO = "go~|move~|travel~|walk~|ride~|sail~|march~|journey~|trek~|hike~|trudge~|row~|wander~"
_STAY = "stay~|linger~|remain~|(lay~|lie~) low|hole~ up"
_ONWARD = (
    "head~|return~|come~|(push~|press~|carry~) on|continue~|proceed~|venture~|hurry~|flee~|retreat~|relocate~"
    "|descend~|cross~|set~ (off|out|sail)|make~ (their|our|its) way"
)
_PARTY = f"[{EVERYONE}]"


@dataclass(frozen=True)
class ShowLedger(Answer):
    character: int


def _passing(unit: str) -> list[str]:
    wait = f"(wait~|skip~|advance~|pass~|jump~|fast forward|forward|camp~|{_STAY}|{_GO})"
    ways = [
        f"+ {COUNT} {unit}",
        f"[it (is|'s) [now]] {COUNT} [more|full|whole] {unit}"
        " [pass~ [by]|(go~|slip~|roll~|drag~|fly~|tick~) (by|past)|elapse~|later|of (travel|downtime)]",
        f"{_PARTY} spend~ {COUNT} {unit} [travelling|traveling|waiting|walking|riding|sailing|marching]",
        f"{_PARTY} {wait} [time|the (date|clock|calendar)] [ahead|forward|on] [by|for] {COUNT} [more] {unit}"
        " [ahead|forward]",
        f"(after|add|plus|time +) {COUNT} {unit}",
        f"time (pass~|skip~) [by|of] {COUNT} {unit}",
        f"let {COUNT} {unit} (pass|go by)",
        f"(it|the (trip|journey|crossing|march|voyage)) take~ [them|us|{EVERYONE}] {COUNT} {unit}",
        f"{unit} + {COUNT}",
    ]
    return [f"{way} [{_PROVIDED}]" for way in ways]


@COMMANDS.act(
    "Pass days or weeks",
    *_passing(f"{DAYS}"),
    examples=["+3 days", "three days pass", "travel 7 days", "wait a week provided for"],
    invitation=lambda _: "three days pass",
)
def _pass_days(said: Said) -> PassTime:
    return PassTime(said.campaign, days_said(said), _PROVIDED in said)


@COMMANDS.act("Pass months", *_passing("(months|month)"), examples=["two months later"])
def _pass_months(said: Said) -> PassTime:
    return PassTime(said.campaign, months_on(said.campaign, said[COUNT]), _PROVIDED in said)


_HOURS = "(hours|hour|hrs|hr|h|minutes|minute|mins|min)"


@COMMANDS.question(
    "Hours and minutes",
    *_passing(_HOURS),
    f"[wait~|skip~] (half an|a few|several) {_HOURS} [pass~|go~ by|later]",
    "what time is it",
    examples=["two hours pass"],
)
def _hours(_: Said) -> Answer:
    return Answer("Time is counted in whole days, so nothing changes")


_ON_TO = "[(skip|go|advance|move|jump|wait) [ahead|on|forward] (to|until|till)|it (is|'s)] [the]"


@COMMANDS.act(
    "Go on to the next day", f"{_ON_TO} (next (day|morning)|tomorrow)", "[a] new day", examples=["next day"]
)
def _next_day(said: Said) -> PassTime:
    return PassTime(said.campaign, 1)


@COMMANDS.act("Go on by a week", f"{_ON_TO} next week", examples=["next week"])
def _next_week(said: Said) -> PassTime:
    return PassTime(said.campaign, said.campaign.calendar.week)


@COMMANDS.act(
    "Go on to the start of next month", f"{_ON_TO} [start of [the]] next month", examples=["next month"]
)
def _next_month(said: Said) -> PassTime:
    return PassTime(said.campaign, said.campaign.days_to_next_month)


@COMMANDS.question(
    "What is the date?",
    f"[* {WHAT_IS}] [* the|today 's] [current] date [today]",
    f"what (day|date|month|year) is (it|this) [today]|[{WHAT_IS}] today|{WHAT_IS} the day",
    examples=["what's the date"],
)
def _date(said: Said) -> Answer:
    return Answer(said.campaign.calendar.label(said.campaign.today))


@COMMANDS.act(
    "Move the party",
    f"[new|current] (place|location|scene) [=|is [now]] {_THERE}",
    f"{_PARTY} ({_GO}|{_ONWARD}) [on|back|off|over|out|up|down|north|south|east|west] to {_THERE}",
    f"{_PARTY} (arrive~ [back] (at|in)|reach~|(head~|leave~|depart~|make~|set~ (off|out|sail)) for) {_THERE}",
    f"({EVERYONE} (is|are) [now|back]|now|we're [now|back]) (in|at) ({_KNOWN}|{_PROPER})",
    f"{EVERYONE} (enter~|(get~|make~ it) [back] to|({_GO}|{_ONWARD}) [down|back] into) {_THERE}",
    f"(move [the] party|(set|change) [the] (place|location)) to {_THERE}",
    guesses=[f"{SOMEONE} ({_GO}|head~) to {_PLACE}"],
    examples=["go to Abalone", "place Abalone"],
)
def _move(said: Said) -> Draft:
    return scene.move_to(said.campaign, said.get(_KNOWN, "") or said.get(_PLACE, "") or said[_PROPER])


@COMMANDS.question(
    "Where is the party?",
    f"where (is|are|'s) {EVERYONE}",
    f"{WHAT_IS} the place",
    examples=["where are we"],
)
def _place(said: Said) -> Answer:
    return Answer(said.campaign.scene.place or "No place has been set")


@COMMANDS.act(
    "Write a line in the journal",
    f"(note|journal|log|write down|jot down|(make|add) [a] note|remember|record that) {_NOTE}",
    examples=["note the sandstorm took the trail"],
)
def _note(said: Said) -> Draft:
    return scene.write(said.campaign, _LEAD_IN.sub("", said[_NOTE]))


@COMMANDS.question(
    "Open a ledger",
    f"{SOMEONE}",
    f"[show [me]|open] {SOMEONE} ['s] [ledger|sheet|status|stats]",
    f"ledger [of|for] {SOMEONE}",
    examples=["iris"],
)
def _ledger(said: Said) -> ShowLedger:
    campaign, character = said.campaign, said[CHARACTER]
    briefs = (system.in_brief(campaign, character) for system in campaign.systems)
    return ShowLedger(" · ".join(filter(None, briefs)), character.id)


@COMMANDS.act("Duplicate a character", f"(duplicate|clone) {CHARACTER}", examples=["duplicate iris"])
def _duplicate(said: Said) -> Draft:
    return copy_in(said.campaign, said.campaign, said[CHARACTER].id)
