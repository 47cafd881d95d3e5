"""From prices in coins to cost levels."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from gm_tool.errors import Refusal

# The GM chooses one of the first two; the others are what a list's own numbers suggest.
Decimals = Literal["point", "comma", "point, it seems", "comma, it seems"]

DEFAULT_BANDS = "1, 10, 100, 1000, 10000, 100000"
DEFAULT_COINS = "cp=0.01, sp=0.1, ep=0.5, gp=1, pp=10"

_METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_SPELLINGS = {**_METALS, "c": "cp", "s": "sp", "g": "gp"}
_MONEY_SIGNS = re.compile(r"[$€£¥]")
_TERM = re.compile(
    r"\+?(?P<number>\d+/\d+|\d{1,3}(?:[ '’\u202f\u2009]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)\s*"
    r"(?P<coin>(?!and\b)[^\W\d]+\.?)?(?:\s+(?:pieces?|coins?)\b)?(?:\s*(?:,|;|\+|&|and\b))?\s*"
)
_RATE = re.compile(r"\s*(?:/\s*(?=[^\W\d])|\bper\s+)(?P<unit>.+)$|\s+each$", re.IGNORECASE)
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
            pairs = (part.split("=") for part in re.split(r"[,;]", coins) if part.strip())
            return cls(lowest, {name.strip().casefold(): _plain(worth.strip()) for name, worth in pairs})
        except (ValueError, ZeroDivisionError):
            raise Refusal(f"Give each coin with its worth, such as {DEFAULT_COINS}.") from None

    def level(self, text: str, decimals: Decimals | None = None, coin: str = "") -> int:
        """`coin` is what a plain number counts, where the column's heading names one."""
        return bisect_right(self.bands, self.worth(text, decimals, coin))

    def worth(self, text: str, decimals: Decimals | None = None, coin: str = "") -> Fraction:
        rest = _MONEY_SIGNS.sub("", _RATE.sub("", _in_plain_digits(text))).strip().casefold()
        if rest == "free":
            return Fraction(0)
        terms: list[tuple[str, str]] = []
        while len(rest) < 100 and (term := _TERM.match(rest)):
            terms.append((term["number"], (term["coin"] or "").rstrip(".")))
            rest = rest[term.end() :]
        if rest or not terms or (len(terms) > 1 and not all(name for _, name in terms)):
            raise Unusable(f"“{text}” is not a price")
        return sum(
            (_number(number, decimals) * self._coin(name or coin) for number, name in terms), Fraction(0)
        )

    def knows(self, name: str) -> bool:
        return self._spelling(name.casefold().rstrip(".")) is not None

    def coin_in(self, heading: str, prose: str) -> str:
        """What plain numbers count, going by “Price (sp)” or by “Prices are in silver”."""
        heading = _MONEY_SIGNS.sub("", heading).casefold()
        unit = re.search(r"\((?!each|per )(.+)\)", heading)
        words = re.findall(r"\w\w+", heading) + re.findall(r"\bin (\w\w+)", prose.casefold())
        known = next(filter(self.knows, words), "")
        # An unknown unit is passed on, so that each price that needs it says so.
        return unit[1] if unit and (not known or re.search(r"\d", unit[1])) else known

    def _spelling(self, name: str) -> str | None:
        single = name.removesuffix("s")
        spellings = (name, _SPELLINGS.get(name), single, _SPELLINGS.get(single))
        return next((spelling for spelling in spellings if spelling in self.coins), None)

    def _coin(self, name: str) -> Fraction:
        if not name:
            return Fraction(1)
        if (spelling := self._spelling(name)) is None:
            raise Unusable(f"the coin “{name}” is unknown: add it to the coins")
        return self.coins[spelling]


def rate_in(price: str) -> str:
    """The "per night" of a price, which a level cannot hold."""
    rate = _RATE.search(price)
    return f"per {rate['unit']}" if rate and rate["unit"] else ""


def decimals_in(prices: Iterable[str]) -> Decimals | None:
    """The decimal mark of a list, where its own prices show one."""
    marks = set(_SHOWS_DECIMALS.findall(" ".join(prices)))
    return "comma, it seems" if marks == {","} else "point, it seems" if marks == {"."} else None


def whole_number(text: str, what: str) -> int:
    plain = _in_plain_digits(text).replace("−", "-").replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,9}([.,]0{1,2})?", plain):
        raise Unusable(f"the {what} “{text}” is not a whole number")
    return int(re.split("[.,]", plain)[0])


def _in_plain_digits(text: str) -> str:
    """Japanese lists have full-width digits, and spreadsheets write 1E+05."""
    text = unicodedata.normalize("NFKC", text)
    if not re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?", text):
        return text
    return f"{Decimal(text.replace(',', '.')):.4f}".removesuffix(".0000")


def _plain(text: str) -> Fraction:
    if not re.fullmatch(r"[\d./]{1,20}", text):
        raise ValueError(text)
    return Fraction(text)


def _number(text: str, decimals: Decimals | None) -> Fraction:
    digits = re.sub(r"[ '’\u202f\u2009]", "", text)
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
