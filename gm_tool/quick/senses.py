"""What a loosely told line may mean, whatever kind of thing it speaks of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gm_tool.model.phrasing import EACH
from gm_tool.quick.amounts import Amount
from gm_tool.quick.chunks import Chunk, Stretch
from gm_tool.quick.english import BE, DETERMINERS, GEAR, HAVE, is_finite
from gm_tool.quick.roles import Telling, telling_of
from gm_tool.quick.vocabulary import ACTS, KINDS, PLAIN

_CHANGES = frozenset(["get", "lose", "raise", "lower", "set"])
_ALIKE = {"lower": "lose", "raise": "get"}


class Act(NamedTuple):
    sense: str
    holder: Chunk | None
    other: Chunk | None = None


def acts_of(stretches: Sequence[Stretch], amount: Amount) -> list[Act]:
    """What the stretches with the thing and the number agree on, if the others are only colour."""
    earlier, people = None, set()
    acts: list[Act] = []
    told: set[str] = set()
    colour, seen = [], None
    for stretch in stretches:
        telling = telling_of(stretch.chunks, earlier)
        if not any(each.kind == "thing" or each is amount.chunk for each in stretch.chunks):
            # "Spots a ring and pockets it". What "breaks it" may as well break something else.
            refers = telling and not told and seen and stretch.chunks[-1].word == "it"
            if telling and refers and telling.kinds & {"get", "buy"}:
                acts, told = list(_meanings(telling, amount, stretch.chunks, earlier)), set(telling.kinds)
            elif seen and not told and _befalls_it(seen, stretch):
                acts, told = [Act("lose", seen.owners[0])], {"lose"}
            else:
                colour.append(stretch)
        elif telling is None:
            return []
        else:
            found = list(_meanings(telling, amount, stretch.chunks, earlier))
            kinds = {_ALIKE.get(kind, kind) for kind in telling.kinds}
            if told and kinds and told.isdisjoint(kinds):
                return []
            acts, told, seen = acts if told else acts + found, told | kinds, telling
        if telling and telling.subject in ("person", "outsider"):
            earlier = telling.doer or next(
                (each for each in stretch.chunks if each.kind in ("who", "owner")), None
            )
            earlier = earlier and earlier._replace(kind="who")
        people |= {_who(each) for each in stretch.chunks if each.kind in ("who", "owner")}
    if any(holds_another_act(each.chunks, told) for each in colour) and amount.sense != "risk":
        return []
    # Someone named only in passing may be meant as well, or instead.
    return [act for act in acts if act.sense == "wield" or len(people) <= 1 + bool(act.other) or not colour]


def _befalls_it(before: Telling, stretch: Stretch) -> bool:
    """As the end of "her rope frays and breaks"."""
    first, *others = [each.word for each in stretch.chunks if each.word not in BE] or [""]
    theirs = before.subject == "thing" and len(before.owners) == 1
    return theirs and stretch.joined and not others and "lower" in KINDS.get((first, ""), ())


def _who(person: Chunk) -> tuple[str, ...]:
    return tuple(each.words for slot, each in person.filled if slot is not EACH)


def holds_another_act(chunks: Sequence[Chunk], kinds: set[str]) -> bool:
    words = ["", *(each.word for each in chunks), ""]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        theirs = KINDS.get((word, ""), frozenset())
        # "Drinks a potion and regains 2 Mana" tells how.
        how = "consume" in theirs and after in DETERMINERS and "get" in kinds
        if (
            word in ACTS
            and before not in DETERMINERS
            and not how
            and not (theirs & kinds & {"get", "rest"} and GEAR.isdisjoint(words))
        ):
            return True
    return False


def _meanings(
    telling: Telling, amount: Amount, chunks: Sequence[Chunk], earlier: Chunk | None
) -> Iterator[Act]:
    subject, doer, verb, kinds, owners, others, _ = telling
    named = list({_who(each): each for each in [*owners, *others, *filter(None, [doer])]}.values())
    words = [each.word for each in chunks]
    only = named[0] if named else earlier
    verbless = not kinds and (
        subject in ("thing", "nobody") or verb is None or verb.kind != "word" or not verb.word.isalpha()
    )
    if len(named) <= 1:
        if kinds <= {
            "get",
            "take",
            "rest",
            "raise",
            "wield",
            "consume",
            "set",
            "lower",
        } and amount.sense not in ("set", "left"):
            yield Act("size", only)
        if amount.sense in ("set", "left"):
            stated = verb is not None and verb.word in BE | HAVE
            if stated or verbless or (amount.sense == "set" and (subject == "thing" or kinds & _CHANGES)):
                yield Act("set", only)
        elif amount.sense == "risk":
            yield Act("risk", only)
        elif amount.sense and (
            not kinds
            or kinds
            & ({"get", "raise", "give"} if amount.sense == "gain" else {"lose", "lower", "get", "take"})
        ):
            yield Act(amount.sense, only)
        elif amount.checked:
            yield from [Act("use", only)] * bool(verbless or kinds & {"consume", "rest"})
            return
        elif (
            doer
            and "take" in kinds
            and any(each in (("from", "the"), ("off", "the")) for each in pairwise(words))
        ):
            yield Act("fetch", doer)
        elif (
            doer
            and _is_the_means(telling, chunks)
            and kinds.isdisjoint(["get", "raise", "give", "take", "buy", "set"])
        ):
            yield Act("use", doer)
    unnamed = {"them", "him"}.intersection(words) or any(
        word == "her" and after in ("", *DETERMINERS) for word, after in pairwise([*words, ""])
    )
    if not amount.sense and not (unnamed and "give" in kinds):
        yield from _transfers(telling)
        yield from _changes(telling, named, only)
    if not amount.sense:
        yield from _wielding(telling, chunks)


def _transfers(telling: Telling) -> Iterator[Act]:
    subject, doer, _, kinds, owners, others, to_an_outsider = telling
    givers = list({_who(each): each for each in [*owners, *filter(None, [doer])]}.values())
    if "take" in kinds and len(owners) == 1 and not others:
        if doer and len(givers) == 2:
            yield Act("give", owners[0], doer)
        elif subject in ("outsider", "nobody"):
            yield Act("lose", owners[0])
    if "give" in kinds and len(others) == len(givers) == 1 and _who(others[0]) != _who(givers[0]):
        yield Act("give", givers[0], others[0])
        if doer and not owners:
            yield Act("bestow", others[0], doer)
    elif "give" in kinds and len(others) == 1 and not givers:
        yield Act("gain" if subject == "outsider" else "award", others[0])
    elif "give" in kinds and doer and to_an_outsider and not others and not owners:
        yield Act("lose", doer)


def _changes(telling: Telling, named: Sequence[Chunk], only: Chunk | None) -> Iterator[Act]:
    subject, doer, verb, kinds, owners, others, _ = telling
    if doer and len(named) == 2 and len(owners) == 1 and "lower" in kinds and not kinds & {"get", "consume"}:
        yield Act("lose", owners[0], doer)
    if (
        doer
        and len(named) == 2
        and len(owners + others) == 1
        and "raise" in kinds
        and _who(doer) != _who((owners + others)[0])
        and (others or "get" in kinds)
    ):
        yield Act("bestow", (owners + others)[0], doer)
    if len(named) > 1:
        return
    if subject == "person" or (subject == "nobody" and not owners):
        senses = {
            "get": "gain",
            "take": "accept",
            "make": "fetch",
            "lose": "lose",
            "consume": "use",
            "use": "use spend",
            "buy": "buy",
            "rest": "rest",
        }
        yield from (Act(sense, only) for kind in kinds for sense in senses.get(kind, "").split())
    if subject == "thing" and verb is None:
        yield Act("rest", only)
    if subject != "person" or (verb and verb.word in BE):
        if subject == "outsider" and not named and "use" in kinds:
            yield Act("use", None)
        if "raise" in kinds:
            yield Act("gain", only)
        # "Rats eat 2 Rations" may be anyone's, whoever was spoken of before.
        if "lower" in kinds or (owners and subject == "outsider" and kinds & {"lose", "consume", "use"}):
            yield Act("lose", named[0] if named else None if subject == "outsider" else only)


def _leading_to_the_thing(chunks: Sequence[Chunk]) -> list[str]:
    at = next((at for at, each in enumerate(chunks) if each.kind == "thing"), 0)
    return [
        each.word for each in chunks[:at] if each.word not in DETERMINERS | PLAIN and each.kind != "number"
    ]


def _is_the_means(telling: Telling, chunks: Sequence[Chunk]) -> bool:
    """As in "fells the troll with Firebolt", whatever the verb."""
    verb = telling.verb.word if telling.verb else ""
    told = verb not in BE | HAVE and is_finite(verb)
    return told and _leading_to_the_thing(chunks)[-1:] in (["with"], ["using"], ["via"])


def _wielding(telling: Telling, chunks: Sequence[Chunk]) -> Iterator[Act]:
    subject, doer, verb, kinds, owners, others, _ = telling
    before, wields = _leading_to_the_thing(chunks), bool(kinds & {"wield", "use"})
    target = others[0] if len(others) == 1 else None
    if doer:
        direct = wields and {"from", "by", "of", "against"}.isdisjoint(before)
        told = direct or (verb and verb.kind == "thing") or _is_the_means(telling, chunks)
        if told and all(_who(each) == _who(doer) for each in owners):
            yield Act("wield", doer, target)
    elif len(owners) == 1 and (
        (wields and "by" in before)
        or (subject == "thing" and verb and (wields or verb.word in ("from", "on", "at")))
    ):
        yield Act("wield", owners[0], target)
