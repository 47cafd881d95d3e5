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
CHARACTER = Named("name", lambda campaign: ((each.name, each) for each in campaign.cast + campaign.enemies))
NAMES, _LEFT_OUT = Several(CHARACTER), Several(CHARACTER)
EVERYONE = OneOf(
    "all",
    {
        "(all|everyone|everybody|every one) [present|here]|all of (them|us|you)|(we|they|you) all"
        "|(all [of] [the]|the|each|every) (players|player|pcs|pc|characters|character|heroes) [all]"
        "|[all] players|[all] pcs": "each",
        "[* the] [whole|entire] (party|group|team|gang|crew) [all]": "party",
        "we": "we",
        "they": "they",
    },
)
EACH = OneOf("each", {"each|both|apiece": True})
SOMEONE = f"[the] {CHARACTER}"
WHO = f"([both|the] {NAMES} [{EACH}|all]|{EVERYONE} [(except [for]|but|apart from) {_LEFT_OUT}] [{EACH}])"
WHOSE = f"{WHO} [* 's]"
_ANYONES = f"[{WHOSE}|the]"
SUBJECT = f"[[have|let|make|[the] gm has] {WHO}]"

COUNT, NUMBER = Quantity("number"), Quantity("number", counts=False)
_A_WEEK = 7
DAYS = OneOf("days", {"days|day": 1, "weeks|week": _A_WEEK, "fortnights|fortnight": 14})
_AGAIN = OneOf("twice", {"once|again": 1, "twice": 2, "thrice": 3})
TIMES = f"(x {NUMBER}|{NUMBER} (x|times)|{_AGAIN})"
THE = "[the|a|an|her|his|their|its|my|our] [own]"
GIVE = "(give~|hand~ [over]|pass~|toss~|lend~|send~|transfer~|donate~|loan~|gift~|slip~|throw~|return~)"
TAKE = "(get~|take~|receive~|borrow~|steal~|grab~)"
ALL = OneOf("all", {"(all|both) [of]|the (rest|last) of|every": 1, "half [of]": 2})
FULL = OneOf("full", {"full|max|maximum": True})
AGENT, DEED = FreeText("someone", "agent"), FreeText("deed", "deed")
GRANT = "(give|award|grant|add|restore|refund)"
HOW_MANY = "how (much|many)"
WHO_HAS = "(who [still] (has|'s got|knows)|(does|has) (anyone|anybody) [still] (have|got|know))"
WHAT_IS = "(what (is|'s|are)|whats|show [me]|tell me|check)"

_REASON, _BARE_REASON = FreeText("reason", "marked"), FreeText("reason", "bare")
WHY = f"[(for|because [of]|due to|from|on|after|as|since|to|in|by|during) {_REASON}]"
SO_THAT = f"[(to|because) {_REASON}]"
_ANY_WHY = f"({WHY}|{_BARE_REASON})"
_MORE = f"{COUNT} [more|extra]"
_UP = "(go~ up|rise~|increase~|climb~|grow~|[is|are] up)"
_DOWN = "(go~ down|drop~|fall~|decrease~|[is|are] down)"
_IS = "(is|are) [now] [at]|'s at|now"
_UNITS = "[dice|die|points|point]"
_OUT = OneOf("out of", {"[all|completely] out of": True})
_NONE = OneOf("no", {"no [more]": True})
_LAST = OneOf("last", {"last": True})
_GONE = OneOf(
    "runs out",
    {"run~ (out|dry)|(is|are) [all|completely|totally] (gone|empty|drained|depleted|exhausted)": True},
)
_WHOLLY = OneOf("fully", {"fully|completely|": True})
_RAISE = "(raise|increase|bump [up]|up|boost|crank [up])"
_LOWER = "(lower|reduce|decrease|drop|cut|knock)"


def days_said(said: Said) -> int:
    """A COUNT of DAYS, where a week is as long as the calendar's."""
    unit = said.get(DAYS, 1)
    return said[COUNT] * (said.campaign.calendar.week if unit == _A_WEEK else unit)


def gaining(thing: str, owner: str = _ANYONES, subject: str = SUBJECT, verbs: str = "gain~") -> list[str]:
    """The ways to say that a count goes up by COUNT."""
    gets = f"({verbs}|get~|earn~|receive~|win~|(is|are|was|were) (given|awarded|granted))"
    regains = "(regain~|recover~|restore~|add~|get~ back|gain~ back)"
    return [
        *_moving(thing, owner, "(+|plus)", _UP, _RAISE),
        f"{subject} {gets} [{_MORE}|+ {COUNT}] {thing} [back] [each] {WHY}",
        f"{subject} {regains} {_MORE} {thing} [each] {WHY}",
        f"add {COUNT} {_UNITS} to {owner} {thing} {WHY}",
    ]


def awarding(thing: str) -> str:
    """For what is only ever "for" someone as a gift."""
    return f"[{COUNT}] {thing} [each] (for|to) {WHO} {WHY}"


def granting(thing: str) -> list[str]:
    """The ways for the GM to give someone COUNT more."""
    return [
        f"{GRANT} {WHO} [back] [{_MORE}|+ {COUNT}] {thing} [back] [each] {WHY}",
        f"({GRANT} [{_MORE}]|[+] {COUNT}) {thing} [back] [each] to {WHO} {WHY}",
        f"(+|plus) {COUNT} {thing} [each] [* for] {WHO} {WHY}",
        f"{thing} (+|plus) {COUNT} [* for|to] {WHO} {WHY}",
        f"{COUNT} (more|extra) {thing} [each] for {WHO}",
    ]


def losing(thing: str, owner: str = _ANYONES, subject: str = SUBJECT, verbs: str = "lose~") -> list[str]:
    """The ways to say that a count goes down by COUNT."""
    return [
        *_moving(thing, owner, "(-|minus)", _DOWN, _LOWER),
        f"{subject} ({verbs}) [{_MORE} [of {THE}]] {thing} [each] {WHY}",
        f"(remove|subtract|deduct|knock off|take away) {COUNT} {thing}",
        f"(remove|subtract|deduct|take|knock) {COUNT} {_UNITS} (from|off [of]) {owner} {thing} {WHY}",
    ]


def emptying(thing: str, verbs: str) -> list[str]:
    """The ways to lose ALL of a count."""
    return [
        f"{SUBJECT} ({verbs}) ({ALL} {THE} [remaining]|{THE} {_LAST}) {thing} {WHY}",
        f"{WHO} [* run~|is|are|'s] [now] {_OUT} {thing} {WHY}",
        f"{WHO} (has|have) {_NONE} {thing} (left|now)",
        f"{_ANYONES} {thing} {_GONE} {WHY}",
    ]


def filling(thing: str) -> list[str]:
    """The ways to bring a count up to FULL."""
    to = f"[is|are|'s|go~] [now] [back] [up] [to|at|on|=] {FULL}"
    is_at = f"[* is|are|'s|go~] [now] [back] [up] [* at|to|on|=] {FULL}"
    restores = "(restore~|refill~|regain~|recover~|reset~|set|top~ up|get~ [back]|fill~ [up])"
    return [
        f"{WHO} {is_at} [on] {thing} [again] {WHY}",
        f"{WHOSE} {thing} {is_at} [again] {WHY}",
        f"({restores} {WHOSE}|{WHO} {restores} {THE}) ({thing} {to}|{to} {thing}) {WHY}",
        f"({WHO} (regain~|recover~|get~ [back])|restore) {ALL} ({THE}|{WHOSE}) {thing} [back] {WHY}",
        f"({WHO} (refill~|top~ up) {THE}|(refill|top up|restore) {WHOSE}) {thing} {_WHOLLY}",
    ]


def robbing(thing: str, verbs: str) -> list[str]:
    """The ways for someone outside the campaign to take COUNT, or ALL."""
    takes = f"{AGENT} ({verbs}|steal~|take~|snatch~|destroy~|ruin~)"
    return [
        f"{takes} [{COUNT} {_UNITS} of|{ALL}] {WHOSE} {thing}",
        f"{takes} ({COUNT}|the) {thing} (from|off) {WHO}",
    ]


def docking(thing: str) -> list[str]:
    """The ways for the GM to take COUNT from someone."""
    return [
        f"(take [away]|remove|subtract|deduct|drain|knock) {COUNT} {thing} [away] (from|off) {WHO} {WHY}",
        f"(dock|charge) {WHO} {COUNT} {thing} {WHY}",
        f"((-|minus) {COUNT} {thing}|{thing} (-|minus) {COUNT}) [each] [* for|from] {WHO} {WHY}",
    ]


def _moving(thing: str, owner: str, sign: str, moves: str, move: str) -> list[str]:
    return [
        f"{owner} {thing} {sign} [=] {COUNT} {_UNITS} [each] {_ANY_WHY}",
        f"{owner} {sign} {COUNT} {thing} [each] {_ANY_WHY}",
        f"{owner} {thing} {moves} [by] {COUNT} {_UNITS} {WHY}",
        f"{owner} {moves} [by] {COUNT} {thing} {WHY}",
        f"{move} {owner} {thing} by {COUNT} {WHY}",
    ]


def setting(thing: str, owner: str = _ANYONES) -> list[str]:
    """The ways to say that a count is now NUMBER."""
    becomes = f"{_IS}|equals|become~|[is] set to|[{_UP}|{_DOWN}|go~ [back]|[is|are] back [up]] to"
    return [
        f"{owner} {thing} = {NUMBER} {_UNITS} [each] {_ANY_WHY}",
        f"{owner} {thing} ({becomes}) {NUMBER} {_UNITS} [each] {WHY}",
        f"(set|reset|put|change|make) {owner} {thing} [back] [* to|at|=] {NUMBER} {_UNITS} [each] {WHY}",
        *[f"(set {thing} (to|at)|{thing} =) {NUMBER} for {WHO}"] * (owner == _ANYONES),
        f"({_RAISE}|{_LOWER}) {owner} {thing} to {NUMBER} {WHY}",
        f"(set|put) {owner} (to|at) {NUMBER} {thing} {WHY}",
        f"{owner} (now (has|have)|(is|are|'s) [now|back] (at|on|down to|up to)|now at"
        f"|[back|{_DOWN}|{_UP}] to) {NUMBER} {thing} [left]",
        f"{owner} [only] (has|have) [only] {NUMBER} {thing} (left|now|remaining)",
    ]


def asking(thing: str) -> list[str]:
    """The ways to ask for someone's count."""
    return [
        f"{HOW_MANY} {thing} (does|do) {WHO} have",
        f"{HOW_MANY} {thing} [* does|do|has|have] [* {WHO}] [still]"
        " [* have|has|got|have got|own|carry] [left]",
        f"{HOW_MANY} {thing} ((is|are) (left|there)|left) [for {WHO}]",
        f"({WHAT_IS} [left of]|how (is|'s)) [the] [{WHOSE}] {thing} [at|left]",
        f"(does|do|has|have) {WHO} [still] (have|got) [any|a|an] {thing} [left]",
        f"{WHO_HAS} [any|a|an|the] {thing} [left]",
        f"(is|are) {WHO} (out of|low on) {thing}",
        f"(is|are) there [any] {thing} left",
        f"({WHAT_IS}|how (is|are|'s)) {WHO} [doing] (on|for) {thing}",
        f"{HOW_MANY} {thing} (is|are|'s) {WHO} (on|at|carrying|down to)",
        f"{thing} (check|(count|status) [for {WHO}])",
        f"{WHO} 's {thing}",
        f"[{WHO}] {thing} (?|left)",
    ]


def who(said: Said) -> list[Character]:
    if NAMES in said:
        return list(said[NAMES])
    if everyone := [each for each in said.campaign.present if each not in said.get(_LEFT_OUT, ())]:
        return everyone
    raise Refusal("Nobody is present. Mark someone here on the Party tab.")


def whole_party(said: Said) -> bool:
    return EVERYONE in said and _LEFT_OUT not in said


def alone(said: Said) -> Character:
    first, *others = who(said)
    if others:
        raise Misfit("That is for one character at a time. Name one.")
    return first


def why(said: Said) -> str:
    return said.get(_REASON, said.get(_BARE_REASON, said.get(AGENT, "")))


def how_many(said: Said, things: Slot[T] | None = None) -> int:
    """The count, which `things` in the plural cannot do without."""
    if things and COUNT not in said and said.filled[things].plural:
        raise Misfit("Say how many.")
    return how_often(said)


def all_of_it(said: Said) -> bool:
    """Whether it was said by `emptying`, by `filling` or with ALL."""
    if said.get(ALL, 1) > 1:
        raise Misfit("Say how many.")
    return any(slot in said for slot in (ALL, FULL, _OUT, _NONE, _LAST, _GONE, _WHOLLY))


def out_of(said: Said, held: int, things: Slot[T] | None = None) -> int:
    """How many are meant of those held: a count, all or half."""
    if said.get(ALL, 1) > 1 and held and not held % said[ALL]:
        return held // said[ALL]
    if (
        things
        and _GONE in said
        and not (said.filled[things].plural or said.filled[things].words.endswith("s"))
    ):
        return 1  # "her torch is gone"
    return held if all_of_it(said) else how_many(said, things)


def how_often(said: Said) -> int:
    """By TIMES or by COUNT, whichever the phrase has."""
    if times := said[COUNT] * said[NUMBER] * said.get(_AGAIN, 1):
        return times
    raise Refusal("Give a number above 0.")


def for_each(said: Said, rule: Callable[[Campaign, Character], Draft]) -> Draft:
    """The rule for everyone meant, as one entry."""
    if said.get(EVERYONE, "") == "they" and EACH not in said:
        raise Misfit("Say who, or “everyone”.")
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
