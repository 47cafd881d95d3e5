"""A feature in one line: “Fireball: 3 Mana, 2 uses per long rest. A ball of flame.”"""

import re
from collections import Counter

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.changes import checked
from gm_tool.model.records import RESOURCES, Amounts, LibraryFeature, Refill, Resource
from gm_tool.points.paying import in_words
from gm_tool.points.refills import usual_refill
from gm_tool.words import capitalised, counted

_SPELLINGS: dict[str, Resource] = {each: each for each in RESOURCES} | {
    "favour": "favor",
    "tension": "momentum",
}
_TIMES = {"once": 1, "twice": 2, "single use": 1, "one use": 1}
_RESOURCE = rf"(?P<resource>{'|'.join(_SPELLINGS)})"
_NUMBER = r"(?P<number>\d{1,12})"
_LIMIT = r"(?:limit|max|maximum)"
_VERBS = {
    "cost": re.compile(r"(?:costs?|uses|spends?|pay) "),
    "restores": re.compile(r"(?:restores?|regains?|recovers?) "),
    "raises": re.compile(r"raises? (?:the )?(?:limit (?:by|of) )?|limit up by "),
}
_AMOUNT = re.compile(rf"{_NUMBER} ?{_RESOURCE}(?: points?)?"), re.compile(rf"{_RESOURCE} (?:by )?{_NUMBER}")
_RAISE = (
    re.compile(rf"\+ ?{_NUMBER} (?:to )?(?:{_LIMIT} )?{_RESOURCE}(?: {_LIMIT})?"),
    re.compile(rf"{_NUMBER} {_RESOURCE} {_LIMIT}"),
    re.compile(rf"(?:{_LIMIT} )?{_RESOURCE}(?: {_LIMIT})? (?:up by |\+ ?){_NUMBER}"),
    re.compile(rf"{_RESOURCE} {_LIMIT} (?:by )?{_NUMBER}"),
)
_REST = r"(?:an? |any )?(?P<rest>short rest|long rest|rest|day)"
_USES = re.compile(
    rf"(?:{_NUMBER}(?: uses?| times| charges?| ?[x×]|(?= ?/| per))|(?P<times>{'|'.join(_TIMES)}))"
    rf"(?:(?: ?/ ?| (?:per|an?|each|every|until) ){_REST}| (?P<never>only|ever|in all))?"
)
_REFILL = re.compile(
    rf"refill(?:s|ed) (?:by|on|after) {_REST}|(?P<never>never(?: refill(?:s|ed))?|no refill)"
)
_CLAUSE = re.compile(r"(.*?)(?:\s*(?:[,;·]|\band\b|(?<=[a-z]) \+ (?=\d+ \w))\s*|$)", re.I)
_DESCRIPTION = re.compile(r"\.(?:\s+|$)|(?:^|\s+)[-–—]\s+")
# A slip in the terms must not pass for a description, and leave the feature free.
_MEANT_AS_TERMS = re.compile(
    rf"^[-+−]?[\d.]+(?: \w+)?$|^(?:costs?|restores?|raises?) \d|\d ?(?:{'|'.join(_SPELLINGS)}|uses?)\b"
    rf"|^(?:\w+ )?(?:{'|'.join(_SPELLINGS)})$"
)
_A_POTION = re.compile(r"\b(?:potion|elixir|draught|tonic|philtre)s?\b", re.I)


def read_feature(line: str) -> LibraryFeature:
    """A name, and after a colon any terms and a description. A bare name has no terms."""
    if len(line) > limits.NOTE_LENGTH:
        raise Refusal(f"A feature’s line cannot be longer than {limits.NOTE_LENGTH:,} characters.")
    name, _, rest = (part.strip() for part in " ".join(line.split()).partition(":"))
    if not name:
        raise Refusal("Begin with the feature’s name, as in “Fireball: 3 Mana”.")
    if not rest and re.search(rf"\d ?{_RESOURCE}$", name, re.I):
        raise Refusal(f"“{name}”: put a colon after the name, as in “Fireball: 3 Mana”.")
    terms, description = _Terms(), ""
    end = _DESCRIPTION.search(rest)
    for clause in _CLAUSE.finditer(rest[: end.start()] if end else rest):
        if clause[1] and not terms.take(clause[1].casefold()):
            if _MEANT_AS_TERMS.search(clause[1].casefold()):
                raise Refusal(
                    f"{name}: “{clause[1]}” is not understood. Write terms such as “3 Mana”, “restores 2 "
                    "Stamina”, “+2 Mana limit” or “2 uses per long rest”. A description follows a full stop."
                )
            description = rest[clause.start() :]
            break
    else:
        description = rest[end.end() :] if end else ""
    return vetted(terms.feature(capitalised(name), description))


def vetted(feature: LibraryFeature) -> LibraryFeature:
    if not feature.name.strip():
        raise Refusal("Give the feature a name.")
    if feature.potion and (feature.cost.items() or feature.raises.items() or feature.uses):
        raise Refusal(f"{feature.name} is a potion, so it has no cost, raises no limit and is used once.")
    return checked(feature)


def terms_in_words(feature: LibraryFeature) -> str:
    """As `read_feature` reads them."""
    cost, restores = in_words(feature.cost), in_words(feature.restores)
    refill = {"short": " per rest", "long": " per long rest", "never": " in all"}[feature.refill]
    parts = [
        "potion" * feature.potion,
        cost,
        restores and f"restores {restores}",
        *(f"+{amount} {resource.title()} limit" for resource, amount in feature.raises.items()),
        counted(feature.uses, "use").replace(",", "") + refill if feature.uses else "",
    ]
    return ", ".join(filter(None, parts)) or "free"


def line_of(feature: LibraryFeature) -> str:
    description = " ".join(feature.description.split())
    return f"{feature.name}: {terms_in_words(feature)}" + f". {description}" * bool(description)


class _Terms:
    def __init__(self) -> None:
        self._amounts: dict[str, Counter[Resource]] = {verb: Counter() for verb in _VERBS}
        self._verb = "cost"  # holds until the next, as in “restores 2 Mana and 1 Drive”
        self._uses = 0
        self._refill: Refill | None = None
        self._potion = False

    def take(self, clause: str) -> bool:
        """Whether the clause was one of the terms."""
        if clause in ("potion", "a potion", "free", "no cost"):
            self._potion |= "potion" in clause
            return True
        if match := _USES.fullmatch(clause):
            self._uses = _TIMES[match["times"]] if match["times"] else _number(match)
            if match["times"] == "single use":
                self._refill = "never"
        if match := match or _REFILL.fullmatch(clause):
            if match["never"] or match["rest"]:
                long = match["rest"] in ("long rest", "day")
                self._refill = "never" if match["never"] else "long" if long else "short"
            return True
        said = None
        for verb, pattern in _VERBS.items():
            if match := pattern.match(clause):
                said, clause = verb, clause[match.end() :]
        self._verb = said or self._verb
        raises = _RAISE if said in (None, "raises") else ()
        for verb, patterns in ((self._verb, _AMOUNT), ("raises", raises)):
            if match := next(filter(None, (each.fullmatch(clause) for each in patterns)), None):
                self._amounts[verb][_SPELLINGS[match["resource"]]] += _number(match)
                return True
        return False

    def feature(self, name: str, description: str) -> LibraryFeature:
        cost, restores, raises = (Amounts.each(self._amounts[verb].__getitem__) for verb in _VERBS)
        # What restored points for nothing, and without end, would be no feature to play with.
        unlimited = not (cost.items() or raises.items() or self._uses)
        potion = self._potion or (unlimited and bool(restores.items() or _A_POTION.search(name)))
        return LibraryFeature(
            name=name,
            cost=cost,
            raises=raises,
            restores=restores,
            uses=self._uses,
            refill=(self._refill or usual_refill(restores)) if self._uses else "short",
            description=description,
            potion=potion,
        )


def _number(match: re.Match[str]) -> int:
    if not 1 <= (number := int(match["number"])) <= limits.COUNT:
        raise Refusal(f"“{match[0]}”: a number is from 1 to {limits.COUNT:,}.")
    return number
