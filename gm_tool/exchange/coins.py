"""From prices in coins to cost levels."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from fractions import Fraction

from gm_tool.errors import Refusal
from gm_tool.exchange.prices import LETTERS_OF_SIZE, Unusable, amounts_in, value_of

DEFAULT_BANDS = "1, 10, 100, 1000, 10000, 100000"
DEFAULT_COINS = "cp=0.01, sp=0.1, ep=0.5, gp=1, pp=10"
_SPELLINGS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_SPELLINGS |= {"c": "cp", "s": "sp", "g": "gp"}
# “1,000” is refused, as it could be one or a thousand.
_WORTH = r"(?:\d{0,9}\.|0,)?\d{1,12}|\d{1,9},\d\d?|\d{1,9}/[1-9]\d{0,8}"


@dataclass(frozen=True)
class Pricing:
    bands: tuple[Fraction, ...]  # the lowest price of level 1, of level 2, and so on
    coins: dict[str, Fraction] = field(hash=False)  # in the unit of the bands, as a plain number is
    decimal_mark: str = ""
    marks_in_doubt: str = "."
    spelled: Callable[[str], str] = str  # writes out the notation of one list

    @classmethod
    def typed(cls, bands: str = DEFAULT_BANDS, coins: str = DEFAULT_COINS) -> "Pricing":
        starts = re.split(r"[,;\s]+", bands.strip())
        lowest = [Fraction(each) for each in starts[:20] if re.fullmatch(_WORTH, each)]
        if len(lowest) < len(starts) or lowest != sorted(set(lowest)):
            raise Refusal(f"Give the lowest price of each level from 1 up, rising, such as {DEFAULT_BANDS}.")
        answered = {name: worth for name, worth in coins_typed(coins).items() if worth != "?"}
        if not all(name and re.fullmatch(_WORTH, worth) for name, worth in answered.items()):
            raise Refusal(f"Give each coin with its worth, such as {DEFAULT_COINS}.")
        return cls(tuple(lowest), {name: Fraction(it.replace(",", ".")) for name, it in answered.items()})

    def worth_of(self, coin: str) -> Fraction | None:
        """Also by its long name, as “gold pieces” is gp."""
        first = coin.partition(" ")[0]
        spelled = _SPELLINGS.get(first[:2] + first[2:].removesuffix("s"))  # “golden” is no plural
        names = (*_singulars(coin), *_singulars(first), spelled)
        return next((self.coins[name] for name in names if name in self.coins), None)

    def worths(self, used: Collection[str], beside_plain: bool = False) -> dict[str, Fraction]:
        """Of those coins of one list that can be told. Its only coin counts as 1."""
        forms = {name: form for name in used if (form := form_of(name, used))}
        plain = [name for name in used if name not in forms]
        worths = {name: worth for name in used if (worth := self.worth_of(name)) is not None}
        if len(used) == 1 or any(name[1:] for name in used):  # a lone letter may be credits, or shillings
            worths = {name: it for name, it in worths.items() if name not in ("c", "s") or name in self.coins}
        only = len(plain) == 1 and not plain[0][:1].isdigit() and plain[0] not in LETTERS_OF_SIZE
        if only and not worths and (not beside_plain or plain[0] in "$€£¥"):
            worths = dict.fromkeys(plain, Fraction(1))
        for name in sorted(forms, key=len):  # “kcredits” goes by “credits”, and that by “credit”
            coin, times = forms[name]
            if coin in worths:
                worths.setdefault(name, worths[coin] * times)
        return worths

    def worth(self, price: str, unit: str = "") -> Fraction | int:
        """`unit` is the coin that a plain number counts."""
        if not (amounts := amounts_in(price)):
            raise Unusable(f"“{price[:80]}” is not a price")
        if (parts := re.fullmatch(r"(\d+)/(\d+)", amounts[0].number)) and (
            (amounts[0].coin or unit) in ("", "d", "s") or int(parts[1]) > int(parts[2])
        ):
            raise Unusable(f"“{price}” could be a fraction or two sums: write its coins")
        return sum(
            value_of(number, self.decimal_mark, self.marks_in_doubt) * times * self.coins.get(coin or unit, 1)
            for number, times, coin in amounts
        )

    def level(self, price: str, unit: str) -> int:
        return bisect_right(self.bands, self.worth(self.spelled(price), unit))


def coins_typed(text: str) -> dict[str, str]:
    """Each coin in “po=1, pa=0,1, pc=?” with its worth as it was typed."""
    parts = (part.partition("=") for part in re.split(r";|,(?!\d+ *(?:[,;]|$))", text) if part.strip())
    return {name.strip().replace(".", "").casefold(): worth.strip() for name, _, worth in parts}


def form_of(name: str, used: Collection[str]) -> tuple[str, Fraction | int] | None:
    """Another coin of the list that it stands for, and how many: “crowns” is 1 crown, and “kCr” 1,000 Cr."""
    forms: dict[str, Fraction | int] = dict.fromkeys(_singulars(name), 1)
    forms |= {name[1:]: LETTERS_OF_SIZE[name[0]]} if name[0] in LETTERS_OF_SIZE and name[2:] else {}
    forms |= {"$": Fraction(1, 100)} if name == "¢" else {}
    return next(((coin, times) for coin, times in forms.items() if coin != name and coin in used), None)


def _singulars(name: str) -> list[str]:
    """Itself, and what it may be the plural of. In a short name, a last letter tells coins apart."""
    endings = ("s", "es", "n", "en", "e", "y") if name[4:] else ("s",) if name[2:] else ()
    return [name, *map(name.removesuffix, endings)]
