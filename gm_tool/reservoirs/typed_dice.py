"""Resource dice as they are read off the table: faces, or what was kept and lost."""

import re
from random import Random

from gm_tool.errors import Refusal
from gm_tool.reservoirs.dice import KEPT, LOST, Pool, Portion, Throw
from gm_tool.words import counted, dice

_KEPT = {"k", "kept", "keep", "success", "successes", "succeeded", "won"}
_LOST = {"l", "lost", "lose", "failure", "failures", "failed", "missed"}


def typed_throw(pool: Pool, first: str, again: str = "", rng: Random | None = None) -> Throw:
    """The roll and its re-rolls. `rng` rolls what was left blank, and never what was typed."""
    if again.strip() and not first.strip():
        raise Refusal(f"{pool.label}: type the first roll before its re-rolls.")
    successes, faces = _part(pool, pool.size, first, rng, "")
    saved, second_faces = _part(pool, pool.rerolled(successes), again, rng, " to re-roll")
    return Throw(successes, saved, faces, second_faces)


def typed_portion(pool: Pool, text: str) -> Portion:
    """One die and then any re-roll, each a face, “kept” or “lost”. A lone “lost” is how it ended."""
    first, *again = text.replace(",", " ").replace("→", " ").split() or [""]
    if not again and first.casefold() in _LOST:
        return (LOST,)
    throw = typed_throw(pool, first, " ".join(again))
    portion = throw.faces or (KEPT if throw.successes else LOST,)
    return portion + (throw.second_faces or (KEPT if throw.saved else LOST,)) * bool(again)


def _part(pool: Pool, size: int, text: str, rng: Random | None, which: str) -> tuple[int, tuple[int, ...]]:
    """How many of `size` dice succeeded, and their faces if those are known."""
    text, sides = text.strip(), pool.settings.die_sides
    # No count has more digits than a roll has dice, and Python refuses to read thousands.
    words = re.findall(r"\d{1,500}|[^\s\d,;]+", text.casefold())
    has = f"{pool.label} has {dice(size) if size else 'no dice'}{which}"
    if not text:
        if size and rng is None:
            raise Refusal(f"{has}. Type the result.")
        faces = pool.rolled_faces(size, rng) if rng else []
    elif not size:
        raise Refusal(f"{has}. Leave it blank.")
    elif words and all(word.isdecimal() for word in words):
        # With one digit to a face, the spaces can be left out.
        faces = [int(word) for word in ("".join(words) if sides < 10 and size > 1 else words)]
        if len(faces) != size:
            raise Refusal(
                f"{has}, and “{text}” is {counted(len(faces), 'face')}. "
                "Type every face, or a count such as “1 kept”."
            )
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise Refusal(
                f"{pool.label}: a d{sides} cannot show {wrong[0]}. Type its face, “kept” or “lost”."
            )
    else:
        return _kept(words, size, f"{has}, and “{text}”"), ()
    return pool.successes(faces), tuple(faces)


def _kept(words: list[str], size: int, context: str) -> int:
    """From “2 kept”, “all lost”, “2 kept, 1 lost”, or a word for each die."""
    amounts = {"all": size, "both": 2, "none": 0, "no": 0}
    counts: dict[bool, int] = {}
    rest, numbered = iter(words), False
    for word in rest:
        amount = int(word) if word.isdecimal() else amounts.get(word)
        if amount is not None:
            word, numbered = next(rest, ""), True
        if word not in _KEPT | _LOST:
            break
        counts[word in _KEPT] = counts.get(word in _KEPT, 0) + (1 if amount is None else amount)
    else:
        told = sum(counts.values())
        # A lone count leaves the other dice to the other fate.
        if told == size or (numbered and len(counts) == 1 and told < size):
            return counts.get(True, size - counts.get(False, 0))
        raise Refusal(f"{context} tells of {dice(told)}. Correct the count.")
    raise Refusal(f"{context} is not a result. Type every face, or a count such as “1 kept”.")
