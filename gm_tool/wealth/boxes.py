"""Wealth's share of a whole character's form."""

import re
from functools import partial

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import HIGHEST_PERSONAL_LEVEL, Aspect, Character, Penalty, PenaltyKind, Stunt
from gm_tool.model.typed_sheet import Box, TypedLine, number_field, pieces_of, times, within
from gm_tool.search import words_of
from gm_tool.wealth import stunts
from gm_tool.wealth.places import place_called
from gm_tool.words import capitalised, counted, in_place, listed, several

_KNOWN_STUNT = re.compile(
    r"(?P<increased>increased resources?)|(?P<reserves>(?:financial )?reserves?)"
    r"|(?P<bargain>bargain[ -]hunter)",
    re.I,
)
_BARGAIN = re.compile(r"[\s:,(–—-]*(?:(?P<place>in|at) |for |on )?(?P<what>.*?)\)?", re.I)
_PENALTY = re.compile(
    r"(?:an? )?(?:(?P<drop>drop(?:ped)?|lowered|[-−]1)|restrict(?:ed|ion))\b[\s:,(–—-]*(?:for |ends in )?"
    r"(?:(?P<count>\d+|an?|one) (?:more )?(?P<unit>day|week|month)s?(?: left| more)?|until (?P<date>[^:]+))?"
    r"\)?(?:\s*[:,–—-]?\s*(?P<reason>(?<=\W).*))?",
    re.I,
)
_TERMS = re.compile(r"(.+?)\s*(?:\(([^()]*)\)|(?::|,| [-–—]) (.*))")
_INVOKES = re.compile(r"(\d+)(?: free)?(?: invokes?)?")
_PERMITS, _BOOST = ("permits", "loan"), "boost"


def _level(draft: Draft, character: Character, line: TypedLine) -> str:
    """A level above the campaign's own is made of stunts, so that the next one costs what it should."""
    if not (match := re.fullmatch(r"(?:(?:resources|level)\W*)*(\d+)", line.text, re.I)):
        raise Refusal(f"Give a number from 0 to {HIGHEST_PERSONAL_LEVEL}.")
    level, purse = within(match[1], HIGHEST_PERSONAL_LEVEL), draft.campaign.personal_purse(character.id)
    for _ in range(level - purse.level):
        draft.include(partial(stunts.raise_resources, character=character.id))
    draft.put(replace(purse, level=level))
    paid = sum(each.count for each in stunts.stunts_of(draft.campaign, character.id, "increased"))
    remark = f", with {counted(paid, 'stunt')} in Increased Resources" * bool(paid)
    return f"Resources {level}{remark}" + f", which would make it {purse.level}" * (
        bool(paid) and level < purse.level
    )


def _stunt(draft: Draft, character: Character, line: TypedLine) -> str:
    text, count = times(line.text)
    if (count := 1 if count is None else count) not in range(1, limits.SAME_STUNT + 1):
        raise Refusal(f"A stunt is taken from 1 to {limits.SAME_STUNT} times.")
    known = _KNOWN_STUNT.match(text)
    rest = text[known.end() :] if known else ""
    if known and known["bargain"]:
        stunt = _bargain(draft.campaign, character, rest)
        meaning = f"Bargain Hunter: +2 {in_place(stunt.place) if stunt.place else f'for {stunt.goods}'}"
    elif known and (numbered := re.fullmatch(r"(?:\W+(\d+)\)?|\s*[:(].*| [-–—] .*)?", rest)):
        count = within(numbered[1], limits.SAME_STUNT, 1) if numbered[1] else count
        if known["increased"]:
            return _raised(draft, character, count)
        stunt, meaning = Stunt(owner=character.id, kind="reserves"), "Financial Reserves"
    else:
        title, *notes = re.split(r": | [-–—] ", text, maxsplit=1)
        stunt = Stunt(owner=character.id, kind="own", title=capitalised(title), notes="".join(notes))
        meaning = f"{stunt.title}, a stunt of their own"
    for _ in range(count):
        draft.include(partial(stunts.take_stunt, stunt=stunt))
    return several(meaning, count)


def _raised(draft: Draft, character: Character, levels: int) -> str:
    if (level := draft.campaign.personal_purse(character.id).level + levels) > HIGHEST_PERSONAL_LEVEL:
        raise Refusal(
            f"Personal Resources never pass level {HIGHEST_PERSONAL_LEVEL}. Count levels, not stunts."
        )
    for _ in range(levels):
        draft.include(partial(stunts.raise_resources, character=character.id))
    return f"Increased Resources, to level {level}"


def _bargain(campaign: Campaign, character: Character, text: str) -> Stunt:
    match = _BARGAIN.fullmatch(text)
    if not match or not match["what"]:
        raise Refusal("Name the goods or the place: “Bargain Hunter (horses)” or “Bargain Hunter in Ives”.")
    what, blank = capitalised(match["what"]), Stunt(owner=character.id, kind="bargain")
    return (
        replace(blank, place=what)
        if match["place"] or place_called(campaign, what)
        else replace(blank, goods=what)
    )


def _penalty(draft: Draft, character: Character, line: TypedLine) -> str:
    campaign, match = draft.campaign, _PENALTY.fullmatch(line.text)
    reason = (match["reason"] or "") if match else ""
    # A slip in how long it lasts must not pass for a reason, and leave it a month.
    if not match or (not match["unit"] and not match["date"] and re.search(r"\d|^until\b", reason)):
        raise Refusal("Write “drop” or “restriction” and how long is left, as in “drop, 12 days”.")
    until = _ending(campaign, match)
    if not 0 < until - campaign.today <= limits.SKIP_DAYS:
        raise Refusal(f"A penalty ends after today, and within {limits.SKIP_DAYS:,} days.")
    kind: PenaltyKind = "drop" if match["drop"] else "restriction"
    draft.add(Penalty(purse=campaign.personal_purse(character.id).id, kind=kind, until=until, reason=reason))
    left = counted(until - campaign.today, "day")
    return f"A {kind} for {left}, until {campaign.label(until)}" + f": {reason}" * bool(reason)


def _ending(campaign: Campaign, match: re.Match[str]) -> int:
    calendar, day = campaign.calendar, campaign.today
    if date := match["date"]:
        words = sorted(words_of(date))
        coming = range(day + 1, day + 1 + min(calendar.year_length(calendar.date(day).year), 1000))
        labelled = (
            each
            for each in coming
            for with_year in (False, True)
            if sorted(words_of(calendar.label(each, with_year=with_year))) == words
        )
        return next(labelled, None) or calendar.typed(date.rstrip(") "))
    unit, count = (match["unit"] or "month").casefold(), match["count"] or ""
    number = within(count, limits.LEVEL if unit == "month" else limits.SKIP_DAYS) if count.isdecimal() else 1
    for _ in range(number if unit == "month" else 0):
        day = calendar.a_month_after(day)
    return day + number * {"day": 1, "week": 7, "month": 0}[unit]


def _aspect(draft: Draft, character: Character, line: TypedLine) -> str:
    """What follows the name is terms only if all of it is, since an aspect may be any phrase."""
    name, invokes = times(line.text)
    terms: list[str] = []
    if match := _TERMS.fullmatch(name):
        found = pieces_of((match[2] or match[3] or "").casefold().rstrip("."))
        if found and all(_INVOKES.fullmatch(each) or each in (*_PERMITS, _BOOST) for each in found):
            name, terms = match[1], found
    counts = [within(each[1], limits.COUNT) for each in map(_INVOKES.fullmatch, terms) if each]
    aspect = Aspect(
        name=capitalised(name),
        owner=character.id,
        invokes=sum(counts) or invokes or int(_BOOST in terms),
        permits=any(each in _PERMITS for each in terms),
        boost=_BOOST in terms,
        secret=line.secret,
    )
    draft.add(aspect)
    details = [
        "a boost" * aspect.boost,
        counted(aspect.invokes, "free invoke") * bool(aspect.invokes),
        "permits a purchase one level up" * aspect.permits,
    ]
    return ": ".join(filter(None, [aspect.name, listed(filter(None, details))]))


BOXES = [
    Box(
        "Level",
        "3",
        _level,
        ("resources", "resources level"),
        secrets=False,
        one_line=True,
        late=True,
    ),
    Box("Stunts", "Financial Reserves x2\nBargain Hunter (horses)", _stunt, secrets=False),
    Box("Penalties", "Drop, 12 days\nRestriction, 3 days", _penalty, ("penalties in force",), secrets=False),
    Box("Aspects", "Heir to a Ruined House\nUsurious Loan (1 invoke, permits)", _aspect),
    number_field("Fate points", limits.COUNT, lambda who, number: replace(who, fate_points=number)),
    number_field("Refresh", limits.COUNT, lambda who, number: replace(who, refresh=number)),
]
