"""Makes the words of a form agree: “Iris buys 3 Spears”, “where are we”, “+1 week”."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gm_tool.model.command import Filled
from gm_tool.model.phrasing import EVERYONE
from gm_tool.model.slots import FreeText, Named, Several, Slot
from gm_tool.quick.english import LINKS, word_set
from gm_tool.words import plural

_FOR_ONE = {"are": "is", "do": "does", "have": "has", "go": "goes"}
_FOR_MANY = {one: many for many, one in _FOR_ONE.items()}
_ASKING = word_set("is are do does has have")  # these may come before their subject
_HELPERS = word_set("can will do does let lets")  # the verb that follows keeps its plain form
_ONE = word_set("gm party everyone anyone tension fate general limit time it who")
_MANY = word_set("we they enemies features resources")
_SIGNS = word_set("+ - =")
_UNITS = word_set("hours days weeks fortnights months portions rations")


class Word(NamedTuple):
    text: str
    verb: bool = False
    slot: Slot[Any] | None = None
    filled: Filled | None = None

    @property
    def is_name(self) -> bool:
        """Or else one of the phrase's own words."""
        return isinstance(self.slot, Named | Several | FreeText)


def agreeing(words: Sequence[Word]) -> list[str]:
    done: list[Word] = []
    words = [w._replace(text="everyone") if w.slot is EVERYONE and w.text == "all" else w for w in words]
    for at, word in enumerate(words):
        done.append(word._replace(text=_agreed(word, done, words[at + 1 :])))
    return [word.text for word in done if word.text]


def _agreed(word: Word, before: Sequence[Word], after: Sequence[Word]) -> str:
    text, last = word.text, before[-1].text if before else ""
    if word.is_name:
        return plural(text) if _is_several(word, last) else text
    if word.verb or text in _ASKING:
        return _conjugated(text, before, after)
    if last in ("1", "an") and text in _UNITS | {"dice"}:
        return "die" if text == "dice" else text.removesuffix("s")
    if text == "'s" and not word.slot:
        # “Iris Water +1” is a sum, and no sentence.
        owns = after and _subjects(after[:1]) and _SIGNS.isdisjoint(each.text for each in after)
        return text if owns and last not in _MANY else ""
    if text == "much" and after and (_is_counted(after[0]) or after[0].text in _MANY):
        return "many"
    return text


def _is_counted(word: Word) -> bool:
    return isinstance(word.slot, Named) and word.slot.counted


def _is_several(name: Word, last: str) -> bool:
    if not (name.filled and _is_counted(name)):
        return False
    # There is no telling which word of “Ship or boat” or “Sword, fine” would take the ending.
    simple = all(each.isalpha() and each not in LINKS - {"of"} | {"or"} for each in name.text.split())
    several = last in ("all", "half", "many") or last.isdecimal()
    return last != "1" and (name.filled.plural or (simple and several))


def _conjugated(verb: str, before: Sequence[Word], after: Sequence[Word]) -> str:
    own = [each.text for each in before if not each.is_name]
    # In “takes a short rest” it is no verb.
    if _HELPERS.intersection(own) or "a" in own or own[-1:] == ["to"]:
        return verb
    inverted = verb in _ASKING and (not before or before[0].text in ("how", "what", "where"))
    subjects = (_subjects(after)[:1] if inverted else []) or _subjects(before)[-1:]
    if not subjects:
        return verb  # an order
    plain = _FOR_MANY.get(verb, verb)
    return plain if _is_plural(subjects[0]) else _FOR_ONE.get(plain) or plural(plain)


def _subjects(words: Sequence[Word]) -> list[Word]:
    """Whatever could be one, as far as the first verb: what follows that is its object."""
    found = []
    for at, word in enumerate(words):
        if word.verb:
            break
        if (word.is_name or word.text in _ONE | _MANY) and not (
            at and words[at - 1].text in ("except", "for")
        ):
            found.append(word)
    return found


def _is_plural(subject: Word) -> bool:
    if not subject.filled or not subject.is_name:
        return subject.text in _MANY
    if isinstance(subject.slot, Several):
        return len(subject.filled.value) > 1
    # A character called Iris is one, and “rats” and “Wights” are not.
    return (_is_counted(subject) or isinstance(subject.slot, FreeText)) and subject.text.endswith("s")
