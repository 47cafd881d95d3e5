from collections.abc import Iterable
from fractions import Fraction

_PREPOSITIONS = frozenset(
    [
        "aboard",
        "above",
        "across",
        "along",
        "among",
        "at",
        "behind",
        "below",
        "beneath",
        "between",
        "beyond",
        "by",
        "in",
        "inside",
        "near",
        "off",
        "on",
        "outside",
        "under",
        "within",
    ]
)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def plural(name: str) -> str:
    """Near enough: “Wights”, “Harpies”, “Priests of Ash”."""
    head, of, tail = name.partition(" of ")
    for ending, many in (("man", "men"), ("lf", "lves"), ("rf", "rves"), ("ief", "ieves"), ("ss", "sses")):
        if head.endswith(ending) and not head.lower().endswith(("human", "shaman")):
            return head.removesuffix(ending) + many + of + tail
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{tail}"
    return head + ("es" if head.endswith(("x", "z", "ch", "sh")) else "s" * (head[-1:] != "s")) + of + tail


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def several(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def a_few(names: Iterable[str], most: int = 3) -> str:
    """Each once, and only the first of many."""
    distinct = list(dict.fromkeys(names))
    return listed(
        distinct if len(distinct) <= most + 1 else [*distinct[:most], f"{len(distinct) - most} more"]
    )


def says_where(place: str) -> bool:
    """Whether a place's name has a preposition of its own, as “At sea” has."""
    first, _, rest = place.lower().partition(" ")
    return bool(rest and first in _PREPOSITIONS) or place.lower().startswith("en route")


def in_place(place: str) -> str:
    """“in Ives”, but “at sea” and “on the road”."""
    first, _, rest = place.partition(" ")
    return f"{first.lower()} {rest}" if says_where(place) else f"in {place}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float | Fraction) -> str:
    """Rounded, but only certainty reads 100% and only impossibility 0%."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
