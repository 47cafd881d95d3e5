"""What the words around the goods hint at. They are only hints: what a column holds comes first."""

import re
from functools import lru_cache
from unicodedata import normalize

from gm_tool import limits
from gm_tool.search import fold

GRID = re.compile(r"(?i)diff(?:iculty)?\.?[\s:_]*([+-]?\d{1,2})(?:[.,]0)?")
COIN = "[csegp]p|gold|silver|copper"
_PRICE_WORDS = r"""prices? costs? wages? salary fees? \w*preise? \w*kosten \w*lohn prix
    coûts? tarifs? salaires? precios? cost[eo]s? salarios? preços? custos? prezz[oi] preu preț cen[ay]
    cijena koszt wartość pensja mzda prijs pris kostnad hinta fiyat[ıi]? harga цен[аы] стоимость ціна"""
_PRICE = re.compile(
    fold(rf"\b(?:{'|'.join(_PRICE_WORDS.split())})\b|[価价價]格|値段|代金|[售单單][价價]|费用|가격|비용")
)
_NO_MONEY = re.compile(r"\b(?:mana|[ahmx]p|points?|stamina|energy|karma) cost|price (?:modifi|multipli)er")
_HINTS = {
    "name": "names?|item( name)?|items|goods?|thing|product|article|equipment|gear|object|service|purchase|"
    "ware|gegenstand|nom|objet|nombre|objeto|nome|nazwa|nazev|przedmiot|towar|"
    "название|предмет|名前|品名|名[称稱]",
    "goods": "weapon|armou?r",
    "level": "(cost |item |resources? |wealth )?level|lvl?|resources?|wealth|tier|dots|rank",
    "written": "price as written",
    "price": "val(ue)?|wert|valeur|valore?|worth|coins",
    "coin": COIN,
    "difficulty": "difficulty( rating)?|diff|dc",
    "category": "category|group|section|[ck]ategori[ea]|категория",
    "type": "type|kind|class",
    "notes": "notes?|description|comments?|remarks|details|beschreibung|descripcion|descricao|opis|описание",
    "lasts": "lasts",
    "hidden": "hidden",
    "currency": r"coin( per \w+)?|currenc(y|ies)|coinage|monetary system|denominations?|munzen?|"
    "wahrung(en)?|monnaies?|mon?edas?|monet[aey]|devise|valuta|货币|貨幣|通貨|waluta|монет[аы]|валюта",
    "damage": "damage|dmg",
    "measure": r"weight|wg?t|mass|load|qty|quantity|stock|gewicht|poids|peso|waga|вес|重量|\d?[dkw]\d+|"
    r"(\w+ )?(id|slug|sku|url)|image|icon",
}
_AROUND_A_TITLE = re.compile(
    r"(?i)^\d+\.[\d.]* |^#+ |^(?:tab(?:le|la|el+[ae]|leau)|name|title)?[ \d.–-]*: "
    r"|(?<=\S) ?(?:\[[^]]*\]|[:¶#]|#* ?\{[#.:][^}]*\})$"
)
_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z])")  # as in cost_sp and costSp
_UNIT = re.compile(
    rf"[(\[](?:in |en )?(?!each)([\d,. ]*[^\s)\]/]+|\w+ (?:pieces|coins))[)\]/]"
    rf"|(?: in| en|,) (\w+)\.?$|\b({COIN})\b"
)


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text[:200])))


def speaks_of_prices(text: str) -> bool:
    return bool(_PRICE.search(plain(text)))


@lru_cache(maxsize=2000)
def hint(heading: str) -> str:
    bare = plain(re.sub(rf"(?i)(?<=\w)\s*([(\[].*| (in )?({COIN}))$", "", _BREAK.sub(" ", heading[:100])))
    in_money = len(bare) < 30 and speaks_of_prices(bare) and not _NO_MONEY.search(bare)
    priced = in_money or re.match("[$€£¥]", heading)
    return next((role for role, words in _HINTS.items() if re.fullmatch(words, bare)), "price" * bool(priced))


def unit_in(heading: str) -> str:
    """What the numbers count, going by “Price (sp)”, “Preis in GM” or “Gold”."""
    found = _UNIT.search(_BREAK.sub(" ", normalize("NFKC", heading[:100])).casefold())
    return (found[1] or found[2] or found[3]).replace(".", "") if found else ""


def as_category(heading: str) -> str:
    return re.sub(r"^(['\"]|\*\*)(.*)\1$", r"\2", _AROUND_A_TITLE.sub("", heading[: limits.NAME_LENGTH]))
