"""What a column's heading hints at. The words are only hints: what the column holds comes first."""

import re
from functools import lru_cache

from gm_tool.search import fold

# A price, in languages that write decimals after a comma.
CONTINENTAL = re.compile(
    r"\b(?:\w*preise?|kosten|lohn|prix|couts?|tarifs?|precios?|costes?|precos?|custos?|prezz[oi]|costo|"
    r"cen[ay]|koszt|pensja|prijs|pris|цен[аы]|стоимость)\b"
)
PRICE_WORD = re.compile(rf"\b(?:prices?|costs?|wages?|salary|fees?)\b|{CONTINENTAL.pattern}|価格|値段|价格")
GRID = re.compile(r"(?i)diff(?:iculty)?\.?[\s:_]*([+-]?\d{1,2})(?:[.,]0)?")
_COIN = "[csegp]p|gold|silver|copper"
_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z])")  # as in cost_sp and costSp
_HINTS = {
    "name": "names?|item( name)?|items|goods?|thing|product|article|equipment|gear|object|service|purchase|"
    "ware|gegenstand|nom|objet|nombre|objeto|nome|nazwa|przedmiot|towar|название|предмет|名前|品名",
    "level": "(cost |item |resources? |wealth )?level|lvl?|resources?|wealth|tier|dots|rank",
    "written": "price as written",
    "price": "value|wert|valeur|valor|worth|coins",
    "coin": _COIN,
    "difficulty": "difficulty( rating)?|diff|dc",
    "category": "category|group|section|[ck]ategori[ea]|категория",
    "type": "type|kind|class",
    "notes": "notes?|description|comments?|remarks|details|beschreibung|descripcion|descricao|opis|описание",
    "lasts": "lasts",
    "hidden": "hidden",
    "currency": "coin|currency|coinage|denomination|munzen?|wahrung|monnaie|mon?edas?|monet[ay]|монет[аы]",
    "damage": "damage|dmg",
    "measure": r"weight|wg?t|mass|load|qty|quantity|stock|gewicht|poids|peso|waga|вес|重量|\d?[dkw]\d+|id",
}
_UNIT = re.compile(
    rf"[(\[](?:in |en )?(?!each)([\d,. ]*[^\s)\]/]+|\w+ (?:pieces|coins))[)\]/]"
    rf"|(?: in| en|,) (\w+)$|\b({_COIN})\b"
)


def plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(heading[:200])))


@lru_cache(maxsize=2000)
def hint(heading: str) -> str:
    bare = plain(re.sub(rf"(?i)(?<=\w)\s*([(\[].*| (in )?({_COIN}))$", "", _BREAK.sub(" ", heading[:100])))
    whole = (role for role, words in _HINTS.items() if re.fullmatch(words, bare))
    return next(whole, "price" if len(bare) < 30 and PRICE_WORD.search(bare) else "")


def unit_in(heading: str) -> str:
    """What the numbers count, going by “Price (sp)”, “Preis in GM” or “Gold”."""
    found = _UNIT.search(_BREAK.sub(" ", heading[:100]).casefold())
    return (found[1] or found[2] or found[3]).replace(".", "") if found else ""
