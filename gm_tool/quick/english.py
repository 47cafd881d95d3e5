"""What the reader knows of English, whatever the command."""

from collections.abc import Sequence
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the")
LINKS = word_set("of for across with in on to from at by")
# Never the beginning of a longer word, and a name is whole without them.
SMALL_WORDS = ARTICLES | LINKS | word_set("'s . and or is it i he she we me my her his its their all no not")
BE, HAVE = word_set("is are was were am 's"), word_set("has have had")
POSSESSIVES = word_set("his her their its")
DETERMINERS = ARTICLES | POSSESSIVES | {"some"}
# What begins a circumstance: "in the crypt".
SETTINGS = word_set(
    """at in on inside outside near beside under beneath behind among through across along around into over
    against during after before while whilst"""
)
ADVERBS = word_set(
    "just now then also quickly finally quietly carefully immediately accidentally promptly suddenly actually"
)
JOINING = word_set("and then but or if unless with without not")
# Any of these in free text may be a negation, a condition, an amount, a time or a second act.
ALTERING = JOINING | word_set(
    """no never nothing none nobody neither nor cannot cant dont doesnt didnt isnt wasnt wont
    also plus minus until when while instead except maybe perhaps undo cancel oops sorry wrong
    all each every everyone everybody everything both party group half double twice thrice times again
    several few some more less limit max maximum free using from out back per
    would could should might may must shall gonna almost nearly soon case theory future dreams suppose
    want wants wanted plan plans planned intends considers considered thinks wonders refuses refused declines
    pretends says said asks tells promises threatens
    assuming supposing providing pending excluding costing hoping planning intending pretending
    miss failed failure point sometime someday eventually offers kidding others same likewise too does did
    permanently temporarily secret secretly hidden
    day days week weeks month months year years hour hours daily tomorrow yesterday later next bed"""
)

NOUNS_TOO = word_set("plan plans bed case back dreams one")  # of those, after "the"
# What one finds, is given or goes to only in a manner of speaking.
FIGURATIVE = word_set(
    """pace trail scent tracks way truth courage strength nerve time moment chance opening idea clue answer
    warning hug kiss look nod wink smile scare fright shove push punch slap beating hand lift job task quest
    wound injury scar condition consequence aspect boost advantage disadvantage bonus penalty xp hp stress
    peace friend ally reputation trouble war battle combat work pieces agreement deal decision
    conclusion compromise impasse truce initiative something anything someone herself himself themselves"""
)

PURPOSES = word_set("see escape hide flee reroll recover help survive")
# What is surely a place, even in lower case.
PLACES = word_set(
    """abbey bay bog bridge camp canyon capital castle catacombs cave caves cavern cellar chapel city coast
    crossing crossroads crypt desert docks dungeon farm fen ferry ford forest fort fortress gate gorge
    graveyard grove hall harbor harbour haven hill hills hollow inn island isle keep lake library lighthouse
    manor market marsh mill mine mines monastery moor mountain mountains oasis outpost palace pass peak port
    ridge ruins sewers shrine swamp tavern temple tomb tower town vale valley village wood woods"""
)
PLACE_ENDINGS = tuple(
    word_set("burg bury dale fell ford gate haven hold mere moor mouth port stead ton town ville wick wood")
)
# What is surely a belonging, so that to "get" one is no figure of speech.
GEAR = word_set(
    """amulet apple armor armour arrow axe backpack badge bag bandage banner bedroll bell belt blade blanket
    bolt book boot bottle bow box bracelet brooch candle cape chain chalice charm circlet cloak club coat coin
    compass crossbow crowbar crown crystal cup cutlass dagger diamond diary elixir emerald feather figurine
    flask flute gauntlet gem gemstone glove goblet grimoire hammer hat hatchet helm helmet herb hook horn idol
    javelin jewel journal key kit knife ladder lamp lantern ledger letter locket longbow longsword lute mace
    mail map mask medallion mirror mushroom necklace net orb parchment pearl pelt pendant pickaxe pistol pole
    potion pouch purse quiver rapier relic ring robe rod rope ruby sabre sack salve sapphire satchel sceptre
    scroll
    seal shield shortsword shovel skull spear spellbook spike spyglass staff statuette stone sword symbol
    talisman tent tinderbox token tome tonic tool torch totem trinket vial wand whip whistle"""
)

_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL_NUMBERS.split())}
NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_COUNTS = {
    "a": 1, "an": 1, "another": 1, "a single": 1, "a couple": 2, "a couple of": 2,
    "half a dozen": 6, "a dozen": 12, "a hundred": 100,
}  # fmt: skip

_IRREGULAR = {
    "become": "became", "break": "broke broken", "buy": "bought", "cast": "cast", "come": "came",
    "drink": "drank drunk", "eat": "ate eaten", "fall": "fell fallen", "find": "found", "get": "got gotten",
    "give": "gave given", "go": "went gone", "grow": "grew grown", "lend": "lent", "lose": "lost",
    "make": "made", "pay": "paid", "ride": "rode ridden", "rise": "rose risen", "send": "sent",
    "shoot": "shot", "sleep": "slept", "spend": "spent", "spill": "spilt", "take": "took taken",
    "throw": "threw thrown", "win": "won", "burn": "burnt", "have": "has had", "do": "did done",
    "sell": "sold", "light": "lit", "steal": "stole stolen", "run": "ran", "catch": "caught",
    "strike": "struck", "leave": "left", "swing": "swung", "dig": "dug", "build": "built", "bring": "brought",
    "blow": "blew blown", "sink": "sank sunk", "sweep": "swept", "fling": "flung", "sling": "slung",
    "lay": "laid", "tear": "tore torn", "flee": "fled", "slide": "slid", "speak": "spoke", "spoil": "spoilt",
}  # fmt: skip
_PARTICIPLES = word_set(" ".join(_IRREGULAR.values())) - {"cast", "has"} | {"hit", "cut"}


@lru_cache(maxsize=20_000)
def plurals(word: str) -> frozenset[str]:
    forms = {word + "s", word + "es"}
    for ending, plural in (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")):
        if word.endswith(ending):
            forms.add(word.removesuffix(ending) + plural)
    return frozenset(forms)


@lru_cache(maxsize=20_000)
def inflections(word: str) -> frozenset[str]:
    """With some that English lacks, which nobody will type."""
    stems = (word[:-1],) if word.endswith("e") else (word, word + word[-1])
    regular = {stem + ending for stem in stems for ending in ("ed", "ing")}
    return plurals(word) | regular | word_set(_IRREGULAR.get(word, ""))


# Verbs of phrases that as often tell of something which moves no number: "pays the toll".
DOINGS = frozenset(
    form
    for verb in word_set(
        "pay invoke make attack hit strike open search fall run climb wait swing shoot kill come go pick"
    )
    for form in (verb, *inflections(verb))
)


def is_past(word: str) -> bool:
    return word.endswith("ed") or word in _PARTICIPLES


def is_finite(verb: str) -> bool:
    return verb.endswith("s") or is_past(verb)


def goes_with(auxiliary: str, verb: str) -> bool:
    """In the active voice only: "is paid" is the opposite of "paid"."""
    if auxiliary in BE:
        return verb.endswith("ing")
    # "has got" is "has".
    return auxiliary in HAVE and verb != "got" and (is_past(verb) or verb == "cast")


def numbers_at(words: Sequence[str], start: int, counts: bool) -> list[tuple[int, int]]:
    """Each number that begins here, with where it ends."""
    first, second = [*words[start : start + 2], "", ""][:2]
    if first.isdecimal():
        return [(int(first), start + 1)] if len(first) < 10 else []
    if first in NUMBERS:
        compound = NUMBERS[first] >= 20 and 0 < NUMBERS.get(second, 0) < 10
        return [(NUMBERS[first] + NUMBERS[second], start + 2) if compound else (NUMBERS[first], start + 1)]
    spans = ((" ".join(words[start:end]), end) for end in range(start + 1, min(start + 3, len(words)) + 1))
    return [(_COUNTS[typed], end) for typed, end in spans if counts and typed in _COUNTS]
