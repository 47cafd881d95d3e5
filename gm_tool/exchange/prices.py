"""Reading what a cell says: an amount in coins, a level in figures or dots, or words."""

import re
import unicodedata
from collections.abc import Callable, Collection
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from gm_tool.exchange.headings import COIN

NUMERIC = ("numbers", "amounts", "money", "dots")
LETTERS_OF_SIZE = {"k": 1000, "m": 10**6}
_TIMES = dict.fromkeys(("thousand", "tys", "тыс", "千", "천"), 1000) | dict.fromkeys("万만", 10**4)
_TIMES |= dict.fromkeys(("million", "millions", "mln", "mio", "млн"), 10**6)
_SIGNS = "$¢-¥§₠-₿⊕-⊡◈⛀-⛃✦\U0001f300-\U0001faff"  # of currencies, and pictures of coins
_NUMBER = r"(?:\d+ )?\d+/\d+|\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+"
_UP_TO = r"(?:[-–—~〜]|\.\.\.?|(?:to|or|ou|bis|oder|do|до)\b(?=.))"
_AND = r"(?:[,;+&]|[^\W\d]{1,3} )\s*(?=\d)"  # any short word between two sums
_LETTER = rf"(?:[^\W\d_]|[{_SIGNS}])"
_WORD = rf"(?!(?:and|x)\b|{_UP_TO}){_LETTER}+(?:['’]{_LETTER}+)?(?:\.{_LETTER}\b)*\.?"
_TERM = re.compile(
    # A coin before the number: R$ 5, Cr5, MCr 5, L. 5
    rf"(?P<before>[a-z]{{0,2}}[{_SIGNS}]+ ?|[^\W\d]{{1,3}}|[km]?[^\W\d]{{2}}[.:]? |l\. |[金銀銅]貨 ?)?"
    # The number, with the rest of its range: 5,- or 5+ or 5 to 10
    rf"(?P<number>{_NUMBER})(?:[.,/]-+|[+?]| ?{_UP_TO} ?(?(before)\D{{0,3}})(?:{_NUMBER})\+?)?"
    # What multiplies it: 5 million, 5k, $5M. With no coin, “5 K” and “5M” may be coins.
    rf" ?(?:(?P<times>{'|'.join(_TIMES)}|(?<=\d)k|(?(before)[km]|(?:k|(?<=\d)m)(?= ?{_LETTER})))"
    # It ends its word, except in scripts that have no spaces.
    r"(?:\b\.?|(?<=[万千만천])))?"
    # A coin after it, in any number of words, and what joins it to the next sum.
    rf" ?(?P<after>{_WORD}(?: (?!{_AND}){_WORD})*)?\s*(?:(?!{_UP_TO}){_AND})?"
)
_ROUGHLY = re.compile(
    r"^(?:[+~≈<>]|\(\w\)|(?:ca?|approx|env|ok)\. ?|[約约]"
    r"|(?:ca|about|at least|au moins|from|ab|od|от|desde) )\s*"
)
_REMARK = re.compile(
    r"(?:\s*(?:[(\[*†]|/\s*(?=[^\W\d]|[\d.,]+ ?(?:[%'’]|lb|kg|ft|m\b))"
    r"|\b(?:per|each|ea|for|an?(?= \D)|pro|por|par|za|od|cada?|min|max)\b)"
    rf"|(?:(?<=[^\W\d]{{2}})|(?<=[{_SIGNS}])) ?/).*"
)
_ASIDE = re.compile(r"(?<=\d) ?\([\d.,]+\)(?= ?[^\d /]+$)")  # “50 (200) sp” names the coin of both
_FREE = re.compile(r"^(?:free|gr[aá]tis|gratuit|kostenlos)(?=$| ?[-–] ?\d)")
_FORMULA = re.compile(
    r"(?i)(?<![^\W\d])(?:\d*[dkw]\d|[x×] ?\d)|\d ?(?:[×%]|x\b)|×|^\d(?:[\d,.]{2,9} ?/(?!-)|\d? / )"
)
_SEVERAL = re.compile(r"\d\D{0,4}[/+;·] ?\D?\d")  # sums in one cell
_SHILLINGS = re.compile(r"(?<![\d/])(\d+|[-–]) ?/ ?(\d\d?|[-–])(?: ?d\b)?(?! ?[\w/])")
_MONEY = re.compile(rf"[{_SIGNS}]$|^({COIN})s?\b")
_MEASURE = re.compile(r"(?:kg|lb|oz|ft|feet|yd|[ck]?m|[mk]ph|кг|pound|ton|meter|mile|day|hour|slot)s?")
_A_COIN = re.compile(rf"(?i)(?<![^\W\d])(?:{COIN})\b")
_DOTS = re.compile(r"[•●⬤∙·★◆]+[○◦☆]*|[○◦☆]+")


class Unusable(ValueError):
    """What is wrong with one cell."""


class Amount(NamedTuple):
    number: str
    times: int
    coin: str


@lru_cache(maxsize=20_000)
def amounts_in(price: str) -> tuple[Amount, ...]:
    """The parts of “1 gp, 5 sp”, or none if it is no price. A range counts as its lower end."""
    lines = re.sub(r"\n\s*(?=\d)", " · ", price[:200])  # a second price is a remark
    bare = " ".join(_in_plain_digits(lines).casefold().split())
    rest = _FREE.sub("0", _REMARK.sub("", _ROUGHLY.sub("", _ASIDE.sub("", bare))))
    found: list[Amount] = []
    while not _FORMULA.match(rest) and (term := _TERM.match(rest)):
        # Words on both sides make one coin, so that “$2 bn” is asked about and never read as $2.
        coin = re.sub("[.:]", "", (term["before"] or "").strip() + (term["after"] or ""))
        times = _TIMES.get(term["times"]) or LETTERS_OF_SIZE.get(term["times"], 1)
        found.append(Amount(term["number"], times, coin))
        rest = rest[term.end() :]
        if coin and not re.match(r"[\d×]|x\b|/ ?\D?\d", rest):
            rest = ""  # a remark, or the other end of a range
    parts = {each[1:] for each in found} - {(1, "")}
    # “3 gp 5 gp” is two prices, and in “3 for 1 gp” the plain number is not the price.
    parts_of_one = len(parts) == len(found) or (len(found) == 1 and not _A_COIN.search(bare))
    if rest or not parts_of_one:
        return ()
    # “1万2000円” names its coin once.
    return tuple(it if it.coin else it._replace(coin=found[-1].coin) for it in found)


def notation(prices: Collection[str]) -> Callable[[str], str]:
    """Spells out what only the rest of a list makes plain."""
    lines = "\n".join(prices)
    if re.search(r"\d ?/ ?[-–](?!\w)", lines):  # beside “4/-”, “10/6” is shillings and pence
        return partial(_SHILLINGS.sub, lambda it: re.sub("[-–]", "0", f"{it[1]} s {it[2]} d"))
    if re.search(r"(?im)\d ?[a-jln-z]$", lines):
        return partial(re.compile(r"(?i)(?<=\d)(?=k$)").sub, " ")  # beside “3s”, “4k” may be a coin too
    return str


def is_unfixed(price: str) -> bool:
    """It names no one sum, as “varies”, “5 / 70” and “5 × normal” do not. A garbled sum is not this."""
    if amounts_in(price):
        return False
    garbled = re.match(r"[^\d(]{0,3}\d", price) or _A_COIN.search(price.partition("(")[0])
    return bool(_FORMULA.search(price) or _SEVERAL.search(price)) or not garbled


@lru_cache(maxsize=20_000)
def kind_of(text: str) -> str:
    """What a cell holds. Money is in a coin that we know; other amounts may be."""
    if not (amounts := amounts_in(text)):
        wordy = re.search(r"[^\W\d]{2}|^(?![dD]\d)[^\W\d]", text[:99])  # a die is no word
        return "dots" if _DOTS.fullmatch(text.replace(" ", "")) else "words" if wordy else "figures"
    coin = amounts[0].coin
    if _MONEY.search(coin):
        return "money"
    return "measures" if _MEASURE.fullmatch(coin) else "amounts" if coin else "numbers"


def is_amount(text: str) -> bool:
    return kind_of(text) in NUMERIC


def may_be_points(price: str) -> bool:
    """It is a small plain number, like what a spell costs to cast."""
    return bool(re.fullmatch(r"1?\d", price))


def value_of(number: str, decimal_mark: str, in_doubt: str) -> Fraction | int:
    """A lone mark before three digits parts thousands, unless it is the `decimal_mark` or `in_doubt`."""
    if number.isdecimal():
        return int(number)
    if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", number):
        return int(mixed[1]) + value_of(mixed[2], decimal_mark, in_doubt)
    digits = re.sub("[ '’]", "", number)
    if lone := re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", digits):
        if lone[1] in in_doubt:
            raise Unusable(f"“{number}” could be decimals or thousands: choose the decimal mark")
        return Fraction(digits.replace(lone[1], "." * (lone[1] == decimal_mark)))
    grouped = re.fullmatch(r"(\d{1,3}([.,])(?:\d{2,3}\2)*\d{3})(?!\2)([.,]\d+)?", digits)
    if grouped and not digits.startswith("0"):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        return Fraction(digits.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        raise Unusable(f"“{number}” is not a number") from None


@lru_cache(maxsize=1000)
def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    plain = _in_plain_digits(text).replace("−", "-").replace(" ", "")
    plain = str(len(plain.rstrip("○◦☆"))) if _DOTS.fullmatch(plain) else plain
    found = re.fullmatch(r"([+-]?\d{1,9})([.,]0{1,2})?", plain)
    if not found or not lowest <= int(found[1]) <= highest:
        raise Unusable(f"the {what} “{text[:80]}” is not a whole number from {lowest} to {highest}")
    return int(found[1])


def _in_plain_digits(text: str) -> str:
    """Japanese lists have full-width digits, and spreadsheets write 1E+05."""
    if not text.isascii():
        text = re.sub(r"(?<=\d)(?=[¼½¾])|[¹²³]", " ", text)
        text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if not re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?", text):
        return text
    return f"{Decimal(text.replace(',', '.')):.4f}".removesuffix(".0000")
