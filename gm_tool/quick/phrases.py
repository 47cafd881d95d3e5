"""Reading a line such as “iris buy sword”."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import RESOURCES, Character, Cost, Feature, Reservoir
from gm_tool.points import paying, rests
from gm_tool.quick.effects import effect_of
from gm_tool.quick.suggestions import Action, PassTime, Shop, ShowLedger, Suggestion
from gm_tool.reservoirs import stocking, using
from gm_tool.search import SearchIndex
from gm_tool.wealth.rolls import adjust_fate_points
from gm_tool.words import capitalised

MOST = 8
_GUESS = 4  # a match further off than this rests on a typo or a category
_FAR_OFF = 99
_NUMBER = re.compile(r"(?<!\w)[+-]?\d{1,9}(?!\d)|[+-]\d{1,9}(?!\d)")


class _Amount(NamedTuple):
    value: int
    sign: str  # as typed
    leads: bool  # nothing comes before it


@dataclass(frozen=True)
class _Phrase:
    """Words that the bar knows, and how to make their action. Actions are made only for the best matches."""

    words: str
    make: Callable[[], Action]
    completion: str = ""
    handicap: int = 0


def suggest(
    campaign: Campaign | None, chart: SearchIndex[Cost], text: str, selected: int | None
) -> list[Suggestion]:
    """Best first. `selected` acts where the text names nobody."""
    text = re.sub(r"([+-])\s+(?=\d)", r"\1", re.sub("[−–—]", "-", text)).strip()
    if not text:
        return []
    found: list[tuple[int, _Phrase]] = []
    if campaign is None or campaign.uses("wealth"):
        found += [(far, _Phrase(cost.name, partial(Shop, cost))) for far, cost in chart.ranked(text)[:MOST]]
    if campaign:
        found += _acts(campaign, chart, text, selected)
    suggestions: dict[str, Suggestion] = {}
    for far, phrase in sorted(found, key=lambda match: match[0])[:MOST]:
        words = phrase.completion or phrase.words
        try:
            action = phrase.make()
            suggestion = Suggestion(words, effect_of(campaign, action, selected), action, far)
        except Refusal as refusal:
            suggestion = Suggestion(words, str(refusal), None, far)
        suggestions.setdefault(f"{words} {suggestion.effect}", suggestion)
    return list(suggestions.values())


def _acts(
    campaign: Campaign, chart: SearchIndex[Cost], text: str, selected: int | None
) -> list[tuple[int, _Phrase]]:
    words = text.split()
    found = _matches(text, partial(_for_everyone, campaign))
    cast = SearchIndex(campaign.active, lambda character: character.name)
    readings = [(1, character, text) for character in campaign.active if character.id == selected]
    for length in range(1, min(len(words), 5) + 1):
        readings += [
            (far, each, " ".join(words[length:])) for far, each in cast.ranked(" ".join(words[:length]))
        ]
    for far, character, rest in readings:
        if not rest:
            found.append((far, _Phrase(character.name, partial(ShowLedger, character.id))))
        more = _matches(rest, partial(_for_one, campaign, character)) + _purchases(
            campaign, chart, character, rest
        )
        found += [(far + further, phrase) for further, phrase in more]
    return found


def _matches(text: str, phrases: Callable[[_Amount | None], Iterator[_Phrase]]) -> list[tuple[int, _Phrase]]:
    """Tries the text as it is, since names may hold numbers, and then with its last number as an amount."""
    attempts: list[tuple[str, _Amount | None]] = [(text, None)]
    if numbers := list(_NUMBER.finditer(text)):
        last = numbers[-1]
        attempts.append(
            (
                f"{text[: last.start()]} {text[last.end() :]}",
                _Amount(int(last[0]), last[0].rstrip("0123456789"), not last.start()),
            )
        )
    return [
        (far and far + phrase.handicap, phrase)
        for words, amount in attempts
        if words.strip() or amount is None
        for far, phrase in SearchIndex(phrases(amount), lambda phrase: phrase.words).ranked(
            words.strip(" +-")
        )
        # Half a phrase with a typo in it is too little to act on: “reset” is no rest.
        if far <= _GUESS or len(words.split()) >= len(phrase.words.split())
    ]


def _purchases(
    campaign: Campaign, chart: SearchIndex[Cost], buyer: Character, text: str
) -> list[tuple[int, _Phrase]]:
    verb, _, goods = text.partition(" ")
    if not campaign.uses("wealth") or verb.casefold() not in ("buy", "buys", "by", "byu", "bu", "purchase"):
        return []
    found = [
        (
            far,
            _Phrase(
                f"{buyer.name} buy {cost.name}", partial(Shop, cost, buyer.id, bool(goods) and far <= _GUESS)
            ),
        )
        for far, cost in chart.ranked(goods)[: MOST - 1]
    ]
    if goods and not (found and found[0][0] == 0):
        made_up = Shop(Cost(name=capitalised(goods), level=0), buyer.id)
        found.append((_FAR_OFF, _Phrase(f"{buyer.name} buy {goods}", lambda: made_up)))
    return found


def _for_everyone(campaign: Campaign, amount: _Amount | None) -> Iterator[_Phrase]:
    count = amount.value if amount else 1
    # “day 10” is a date, not ten days.
    if amount is None or amount.sign or amount.leads:
        for unit, days in (("days", 1), ("weeks", 7)):
            yield _Phrase(unit, partial(PassTime, count * days), f"{count:+d} {unit}")
        yield _Phrase("months", partial(_months, campaign, count), f"{count:+d} months", handicap=1)
    if campaign.uses("points") and count:
        yield _Phrase("tension", partial(paying.adjust_tension, campaign, count), f"tension {count:+d}")
    if campaign.uses("reservoirs") and amount:
        chest = partial(stocking.treasure_chest, campaign, count, campaign.present)
        for words in ("chest", "treasure chest"):
            yield _Phrase(words, chest, f"chest {count}")
    if amount is not None:
        return
    yield _Phrase("next month", partial(PassTime, campaign.days_to_next_month))
    if campaign.uses("points"):
        for length in ("short", "long"):
            yield _Phrase(
                f"{length} rest", partial(rests.rest, campaign, rests.would_rest(campaign, length), length)
            )
    if campaign.uses("reservoirs"):
        for name in {
            each.name.casefold(): each.name for each in campaign.all(Reservoir) if not each.general
        }.values():
            for everyone in ("all", "everyone"):
                yield _Phrase(
                    f"{everyone} {name}", partial(using.everyone_uses, campaign, name), f"all {name}", 2
                )


def _months(campaign: Campaign, count: int) -> PassTime:
    day = campaign.today
    for _ in range(min(count, 2000)):
        day = campaign.calendar.a_month_after(day)
    return PassTime(day - campaign.today)


def _for_one(campaign: Campaign, character: Character, amount: _Amount | None) -> Iterator[_Phrase]:
    def phrase(words: str, make: Callable[[], Action], tail: str = "") -> _Phrase:
        return _Phrase(words, make, f"{character.name} {words} {tail}".strip())

    count, sign = (abs(amount.value), amount.sign) if amount else (1, "")
    changes = [] if not count else [amount.value] if amount and sign else [-count, count]
    if campaign.uses("wealth"):
        for by in changes:
            yield phrase("fate points", partial(adjust_fate_points, campaign, character, by), f"{by:+d}")
    if campaign.uses("reservoirs"):
        general = campaign.general_resource(character.id)
        if amount and not sign:
            yield phrase("spend", partial(using.spend, campaign, general, character, count), str(count))
        elif amount:
            sides = (None, general) if sign == "+" else (general, None)
            yield phrase("general", partial(stocking.pay, campaign, count, *sides), f"{sign}{count}")
        names = [each.name for owner in (character.id, None) for each in campaign.owned(Reservoir, owner)]
        for source in (using.source_for(campaign, character.id, name) for name in names):
            if source and not source.general and sign == "+":
                yield phrase(source.name, partial(stocking.pay, campaign, count, None, source), f"+{count}")
            elif source and not source.general:
                portions = partial(using.consume, campaign, source, character, count)
                yield phrase(source.name, portions, str(count) if amount else "")
    if campaign.uses("points"):
        if amount is None:
            for feature in filter(paying.is_usable, campaign.owned(Feature, character.id)):
                yield phrase(feature.name, partial(paying.use_feature, campaign, feature))
            for length in ("short", "long"):
                yield phrase(f"{length} rest", partial(rests.rest, campaign, [character], length))
        for resource in RESOURCES:
            for by in changes:
                yield phrase(resource, partial(paying.adjust, campaign, character, resource, by), f"{by:+d}")
