"""Pieces of phrases that the commands of every system share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Misfit, Said
from gm_tool.model.draft import Draft, together
from gm_tool.model.records import Character
from gm_tool.model.slots import FreeText, Named, OneOf, Quantity, Several, Slot

T = TypeVar("T")

# The retired are here so that their names are never taken for a typo of another.
CHARACTER = Named("name", lambda campaign: ((each.name, each) for each in campaign.all(Character)))
NAMES, _LEFT_OUT = Several(CHARACTER), Several(CHARACTER)
EVERYONE = OneOf(
    "all",
    {
        "(all|everyone|everybody|every one) [present|here]|all of (them|us|you)|(we|they|you) all|we"
        "|(all [of] [the]|the|each|every) (players|player|pcs|pc|characters|character|heroes)"
        "|[all] players|[all] pcs": "each",
        "[the] [whole|entire] (party|group|team)": "party",
    },
)
SOMEONE = f"[the] {CHARACTER}"
WHO = (
    f"([both|the] {NAMES} [each|both|all]|{EVERYONE} [(except [for]|but|apart from) {_LEFT_OUT}] [each|all])"
)
WHOSE = f"{WHO} ['s]"
_ANYONES = f"[{WHOSE}]"
SUBJECT = f"[[have|let|make|[the] gm has] {WHO}]"

COUNT, NUMBER = Quantity("number"), Quantity("number", counts=False)
DAYS = OneOf("days", {"days|day": 1, "weeks|week": 7, "fortnights|fortnight": 14})
_AGAIN = OneOf("twice", {"once|again": 1, "twice": 2, "thrice": 3})
TIMES = f"(x {NUMBER}|{NUMBER} (x|times)|{_AGAIN})"
THE = "[the|a|an|her|his|their|its|my|our] [own]"
GIVE = "(give~|hand~ [over]|pass~|toss~|lend~|send~|transfer~|donate~)"
GRANT = "(give|award|grant|add|restore|refund)"
HOW_MANY = "how (much|many)"
WHAT_IS = "(what (is|'s|are)|whats|show [me]|tell me|check)"

_REASON, _BARE_REASON = FreeText("reason", "marked"), FreeText("reason", "bare")
WHY = f"[(for|because [of]|due to|from|on|after|as|since|to|in|by|during) {_REASON}]"
SO_THAT = f"[(to|because) {_REASON}]"
_ANY_WHY = f"({WHY}|{_BARE_REASON})"
_MORE = f"{COUNT} [more|extra]"
_UP = "(go~ up|rise~|increase~|climb~|grow~|[is] up)"
_DOWN = "(go~ down|drop~|fall~|decrease~|[is] down)"
_RAISE, _LOWER = "(raise|increase|bump [up]|up|boost)", "(lower|reduce|decrease|drop|cut)"


def gaining(thing: str, owner: str = _ANYONES, subject: str = SUBJECT, verbs: str = "gain~") -> list[str]:
    """The ways to say that a count goes up by COUNT."""
    gets = f"({verbs}|get~|earn~|receive~|win~|(is|are|was|were) (given|awarded|granted))"
    regains = "(regain~|recover~|restore~|add~|get~ back|gain~ back)"
    return [
        *_moving(thing, owner, "(+|plus)", _UP, _RAISE),
        f"{subject} {gets} [{_MORE}|+ {COUNT}] {thing} [back] [each] {WHY}",
        f"{subject} {regains} {_MORE} {thing} [each] {WHY}",
        f"add {COUNT} to {owner} {thing} {WHY}",
    ]


def granting(thing: str) -> list[str]:
    """The ways for the GM to give someone COUNT more."""
    return [
        f"{GRANT} {WHO} [back] [{_MORE}|+ {COUNT}] {thing} [back] [each] {WHY}",
        f"({GRANT} [{_MORE}]|[+] {COUNT}) {thing} [back] [each] to {WHO} {WHY}",
        f"(+|plus) {COUNT} {thing} [each] [for] {WHO} {WHY}",
        f"{thing} (+|plus) {COUNT} [for|to] {WHO} {WHY}",
        f"{COUNT} (more|extra) {thing} [each] for {WHO}",
    ]


def losing(thing: str, owner: str = _ANYONES, subject: str = SUBJECT, verbs: str = "lose~") -> list[str]:
    """The ways to say that a count goes down by COUNT."""
    return [
        *_moving(thing, owner, "(-|minus)", _DOWN, _LOWER),
        f"{subject} ({verbs}) [{_MORE} [of {THE}]] {thing} [each] {WHY}",
        f"(remove|subtract|deduct) {COUNT} {thing}",
        f"(remove|subtract|deduct|take) {COUNT} (from|off) {owner} {thing} {WHY}",
    ]


def docking(thing: str) -> list[str]:
    """The ways for the GM to take COUNT from someone."""
    return [
        f"(take [away]|remove|subtract|deduct|drain) {COUNT} {thing} [away] (from|off) {WHO} {WHY}",
        f"(dock|charge) {WHO} {COUNT} {thing} {WHY}",
        f"((-|minus) {COUNT} {thing}|{thing} (-|minus) {COUNT}) [each] [for|from] {WHO} {WHY}",
    ]


def _moving(thing: str, owner: str, sign: str, moves: str, move: str) -> list[str]:
    return [
        f"{owner} {thing} {sign} [=] {COUNT} [each] {_ANY_WHY}",
        f"{owner} {sign} {COUNT} {thing} [each] {_ANY_WHY}",
        f"{owner} {thing} {moves} [by] {COUNT} {WHY}",
        f"{move} {owner} {thing} by {COUNT} {WHY}",
    ]


def setting(thing: str, owner: str = _ANYONES) -> list[str]:
    """The ways to say that a count is now NUMBER."""
    becomes = f"(is|are) [now] [at]|now|equals|become~|[is] set to|[{_UP}|{_DOWN}|go~ [back]|is back] to"
    return [
        f"{owner} {thing} = {NUMBER} [each] {_ANY_WHY}",
        f"{owner} {thing} ({becomes}) {NUMBER} [each] {WHY}",
        f"(set|reset|put|change|make) {owner} {thing} [back] [to|at|=] {NUMBER} [each] {WHY}",
        *[f"(set {thing} (to|at)|{thing} =) {NUMBER} for {WHO}"] * (owner == _ANYONES),
        f"({_RAISE}|{_LOWER}) {owner} {thing} to {NUMBER} {WHY}",
        f"(set|put) {owner} (to|at) {NUMBER} {thing} {WHY}",
        f"{owner} (now (has|have)|(is|are) [now] (at|on|down to|up to)|{_DOWN} to) {NUMBER} {thing} [left]",
        f"{owner} [only] (has|have) [only] {NUMBER} {thing} (left|now|remaining)",
    ]


def asking(thing: str) -> list[str]:
    """The ways to ask for someone's count."""
    return [
        f"{HOW_MANY} {thing} (does|do) {WHO} have",
        f"{HOW_MANY} {thing} [does|do|has|have] [{WHO}] [still] [have|has|got|have got|own|carry] [left]",
        f"{HOW_MANY} {thing} ((is|are) (left|there)|left) [for {WHO}]",
        f"({WHAT_IS}|how (is|'s)) [the] [{WHOSE}] {thing} [at|left]",
        f"(does|do|has) {WHO} [still] (have|got) [any|a|an] {thing} [left]",
        f"who (has|'s got) [any|a|an|the] {thing} [left]",
        f"{WHO} 's {thing}",
        f"[{WHO}] {thing} (?|left)",
    ]


def who(said: Said) -> list[Character]:
    if NAMES in said:
        return list(said[NAMES])
    if everyone := [each for each in said.campaign.present if each not in said.get(_LEFT_OUT, ())]:
        return everyone
    raise Refusal("Nobody is present.")


def whole_party(said: Said) -> bool:
    return EVERYONE in said and _LEFT_OUT not in said


def alone(said: Said) -> Character:
    first, *others = who(said)
    if others:
        raise Misfit("That is for one character at a time.")
    return first


def why(said: Said) -> str:
    return said.get(_REASON, said.get(_BARE_REASON, ""))


def how_many(said: Said, things: Slot[T] | None = None) -> int:
    """The count, which `things` in the plural cannot do without."""
    if things and COUNT not in said and said.filled[things].plural:
        raise Misfit("Say how many.")
    return how_often(said)


def how_often(said: Said) -> int:
    """By TIMES or by COUNT, whichever the phrase has."""
    if times := said[COUNT] * said[NUMBER] * said.get(_AGAIN, 1):
        return times
    raise Refusal("Give a number above 0.")


def for_each(said: Said, rule: Callable[[Campaign, Character], Draft]) -> Draft:
    """The rule for everyone meant, as one entry."""
    return in_turn(
        said.campaign, who(said), lambda campaign, each: rule(campaign, campaign.character(each.id))
    )


def in_turn(campaign: Campaign, things: Iterable[T], rule: Callable[[Campaign, T], Draft]) -> Draft:
    def rule_for(thing: T) -> Callable[[Campaign], Draft]:
        return lambda campaign: rule(campaign, thing)

    first, *others = map(rule_for, things)
    return together(campaign, [first, *others]) if others else first(campaign)


def by_name(names: Iterable[str]) -> list[tuple[str, str]]:
    """For a slot whose things go by a name that several records share, in any letter case."""
    return [(name, name) for name in {name.casefold(): name for name in names}.values()]


def tally(said: Said, count: Callable[[Character], str]) -> Answer:
    return Answer("; ".join(f"{each.name}: {count(each)}" for each in who(said)))
