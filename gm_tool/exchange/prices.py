"""From prices in coins to cost levels."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add
from typing import Literal, NamedTuple

from gm_tool.errors import Refusal

# The GM chooses one of the first two; the others are what a list's own numbers suggest.
Decimals = Literal["point", "comma", "point, it seems", "comma, it seems"]

DEFAULT_BANDS = "1, 10, 100, 1000, 10000, 100000"
DEFAULT_COINS = "cp=0.01, sp=0.1, ep=0.5, gp=1, pp=10"

_SPELLINGS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_SPELLINGS |= {"c": "cp", "s": "sp", "g": "gp"}
_TIMES = {"k": 1000, "thousand": 1000, "million": 10**6, "万": 10**4}
_SIGNS = "$€£¥¢₽₹₩₡¤"
_NUMBER = r"(?:\d+ )?\d+/\d+|\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+"
_WORD = r"(?!(?:and|per|each|to|or|x)\b)[^\W\d]+(?:['’][^\W\d]+)?(?:\.[^\W\d]\b)*\.?"
_TERM = re.compile(
    rf"(?P<before>[a-z]{{0,2}}[{_SIGNS}] ?|[^\W\d]{{1,3}}|[^\W\d]{{2}}\.? |[金銀銅]貨 ?)?"
    rf"(?P<number>{_NUMBER})(?:[.,]-+|\+| ?(?:[-–—~〜]|to|bis) ?(?(before)\D{{0,3}})(?:{_NUMBER})\+?)?"
    rf" ?(?P<times>k\b|thousand|million|万)? ?(?P<coin>[{_SIGNS}]|{_WORD}(?: {_WORD})*)?"
    r"(?:\s*(?:[,;+&]|and\b)(?=\s*\d))?\s*"
)
_ROUGHLY = re.compile(r"^(?:[+~≈<>]|(?:ca?|approx|env)\. ?|(?:ca|about|from|ab|od|от|desde) |約)\s*")
_REMARK = re.compile(
    r"(?:\s*(?:[(\[*†]|/\s*(?=[^\W\d]|[\d.,]+ ?(?:%|lb|kg|ft))|\b(?:per|each|for|an?|pro|por|par|za)\b)"
    r"|(?<=[^\W\d]{2}) ?/ ?[\d.,]+$).*"
)
_DICE_OR_FACTOR = re.compile(r"\d*[dkw]\d|x ?\d")
_MEASURE = re.compile(r"(?:kg|lb|oz|ft|feet|yd|[ck]?m|[mk]ph|кг|pound|ton|meter|mile|day|hour|slot)s?")
NUMERIC = ("numbers", "amounts", "money", "dots")
_DOTS = re.compile(r"[•●⬤∙·★◆]+[○◦☆]*|[○◦☆]+")
_SHOWS_DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])")


class Unusable(ValueError):
    """What is wrong with one cell."""


@dataclass(frozen=True)
class Pricing:
    bands: tuple[Fraction, ...]  # the lowest price of level 1, of level 2, and so on
    coins: dict[str, Fraction] = field(hash=False)  # in the unit of the bands, as a plain number is

    @classmethod
    def typed(cls, bands: str = DEFAULT_BANDS, coins: str = DEFAULT_COINS) -> "Pricing":
        try:
            lowest = tuple(map(_plain, re.split(r"[,;\s]+", bands.strip())))
        except (ValueError, ZeroDivisionError):
            lowest = ()
        if not 0 < len(lowest) <= 20 or list(lowest) != sorted(set(lowest)):
            raise Refusal(f"Give the lowest price of each level from 1 up, rising, such as {DEFAULT_BANDS}.")
        try:
            pairs = (part.split("=") for part in re.split(r"[,;]", coins) if part.strip()[-1:] not in "?")
            return cls(
                lowest,
                {name.replace(".", "").strip().casefold(): _plain(worth.strip()) for name, worth in pairs},
            )
        except (ValueError, ZeroDivisionError):
            raise Refusal(f"Give each coin with its worth, such as {DEFAULT_COINS}.") from None

    def spelling(self, name: str) -> str | None:
        """The known coin that this names, as “gold pieces” does gp."""
        first = name.partition(" ")[0]
        forms = (name, name.removesuffix("s"), first, first.removesuffix("s"))
        return next(
            (each for form in forms for each in (form, _SPELLINGS.get(form)) if each in self.coins), None
        )

    def worths(self, used: Collection[str], beside_plain: bool = False) -> dict[str, Fraction]:
        """Of those coins of one list that can be told. Its only coin counts as 1, and kCr is 1,000 Cr."""
        larger = {name for name in used if len(name) > 2 and name[0] in "km" and name[1:] in used}
        plain = [name for name in used if name not in larger]
        worths = {name: self.coins[known] for name in used if (known := self.spelling(name))}
        only = (
            len({name[:3] + name[3:].rstrip("aeiosy") for name in plain}) == 1 and not plain[0][:1].isdigit()
        )
        if only and not worths and (not beside_plain or plain[0] in "$€£¥"):
            worths = dict.fromkeys(plain, Fraction(1))
        times = {"k": 1000, "m": 10**6}
        return {name: worths[name[1:]] * times[name[0]] for name in larger if name[1:] in worths} | worths


class Amount(NamedTuple):
    number: str
    times: int
    coin: str


@lru_cache(maxsize=20_000)
def amounts_in(price: str) -> tuple[Amount, ...]:
    """The parts of “1 gp, 5 sp”, or none if it is no price. A range counts as its lower end."""
    rest = _ROUGHLY.sub("", _REMARK.sub("", " ".join(_in_plain_digits(price[:200]).casefold().split())))
    if rest in ("free", "gratis", "gratuit", "kostenlos"):
        return (Amount("0", 1, ""),)
    found: list[Amount] = []
    while not _DICE_OR_FACTOR.match(rest) and (term := _TERM.match(rest)):
        coin = (term["before"] or term["coin"] or "").replace(".", "").strip()
        found.append(Amount(term["number"], _TIMES.get(term["times"], 1), coin))
        rest = rest[term.end() :]
        if coin and re.match(r"\+?$|[,;/] ?[^\d ]|(?:[-–—~]|to|or) ?\D{0,3}\d", rest):
            rest = ""
    return () if rest or (len(found) > 1 and not all(each.coin for each in found)) else tuple(found)


def worth(
    price: str, coins: dict[str, Fraction], unit: str = "", decimals: Decimals | None = None
) -> Fraction | int:
    """`unit` is the coin that a plain number counts."""
    if not (amounts := amounts_in(price)):
        raise Unusable(f"“{price[:80]}” is not a price")
    if "/" in amounts[0].number and (amounts[0].coin or unit) in ("", "d", "s"):
        raise Unusable(f"“{price}” could be a fraction or two coins: write its coins")
    parts = (
        _number(number, decimals) * times * coins.get(coin or unit, 1) for number, times, coin in amounts
    )
    return reduce(add, parts)


def decimals_in(prices: Iterable[str], continental: bool) -> Decimals | None:
    """The decimal mark of a list, where its own prices show one, or else its language."""
    text = " ".join(prices)
    marks = set(_SHOWS_DECIMALS.findall(text)) or {
        "," if continental and not re.search(r"\d,\d", text) else ""
    }
    return "comma, it seems" if marks == {","} else "point, it seems" if marks == {"."} else None


@lru_cache(maxsize=1000)
def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    plain = _in_plain_digits(text).replace("−", "-").replace(" ", "")
    plain = str(len(plain.rstrip("○◦☆"))) if _DOTS.fullmatch(plain) else plain
    if (
        not (found := re.fullmatch(r"([+-]?\d{1,9})([.,]0{1,2})?", plain))
        or not lowest <= int(found[1]) <= highest
    ):
        raise Unusable(f"the {what} “{text[:80]}” is not a whole number from {lowest} to {highest}")
    return int(found[1])


def kind_of(text: str) -> str:
    """What a cell holds. Money is in a coin that we know; other amounts may be."""
    if not (amounts := amounts_in(text)):
        wordy = re.search(r"[^\W\d]{2}|^[^\W\d]", text[:99])
        return "dots" if _DOTS.fullmatch(text.replace(" ", "")) else "words" if wordy else "figures"
    coin = amounts[0].coin
    if coin[-1:] in [*_SIGNS] or (len(coin) > 1 and _USUAL.spelling(coin)):
        return "money"
    return "measures" if _MEASURE.fullmatch(coin) else "amounts" if coin else "numbers"


def _in_plain_digits(text: str) -> str:
    """Japanese lists have full-width digits, and spreadsheets write 1E+05."""
    if not text.isascii():
        text = re.sub(r"(?<=\d)(?=[¼½¾])|[¹²³]", " ", text)
        text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if not re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?", text):
        return text
    return f"{Decimal(text.replace(',', '.')):.4f}".removesuffix(".0000")


def _plain(text: str) -> Fraction:
    if not re.fullmatch(r"[\d./]{1,20}", text):
        raise ValueError(text)
    return Fraction(text)


def _number(text: str, decimals: Decimals | None) -> Fraction | int:
    if text.isdecimal():
        return int(text)
    if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", text):
        return int(mixed[1]) + _number(mixed[2], decimals)
    digits = re.sub("[ '’]", "", text)
    marks = re.findall("[.,]", digits)
    point = marks[-1] if len(set(marks)) == 2 or len(marks) == 1 else ""
    if len(marks) == 1 and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        # Rule books write "1,500". Three decimals are rare, so only the GM's choice reads them.
        if point == ("," if decimals == "comma, it seems" else ".") and decimals not in ("point", "comma"):
            raise Unusable(f"“{text}” could be decimals or thousands: choose the decimal mark")
        point = "," if decimals and decimals.startswith("comma") else "."
    whole, _, part = digits.partition(point) if point else (digits, "", "")
    if re.search("[.,]", whole) and not re.fullmatch(r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}", whole):
        raise Unusable(f"“{text}” is not a number")
    try:
        return Fraction(re.sub("[.,]", "", whole) + (f".{part}" if part else ""))
    except (ValueError, ZeroDivisionError):
        raise Unusable(f"“{text}” is not a number") from None


_USUAL = Pricing.typed()
