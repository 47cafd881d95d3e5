import random

import pytest

from gm_tool.errors import Refusal
from gm_tool.model.records import Amounts, LibraryFeature
from gm_tool.points.typed_features import line_of, read_feature


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("3 Mana", {"cost": Amounts(mana=3)}),
        ("costs 1 favour and 2 tension", {"cost": Amounts(favor=1, momentum=2)}),
        ("1 mana + 1 drive", {"cost": Amounts(mana=1, drive=1)}),
        ("restores 3 Mana", {"restores": Amounts(mana=3), "potion": True}),
        ("restores 3 Mana, 1 Drive", {"restores": Amounts(mana=3, drive=1), "potion": True}),
        ("restores 2 Mana, costs 1 Favor", {"restores": Amounts(mana=2), "cost": Amounts(favor=1)}),
        ("restores 2 Mana, 3 uses", {"restores": Amounts(mana=2), "uses": 3, "refill": "never"}),
        ("restores 2 Mana, once per rest", {"restores": Amounts(mana=2), "uses": 1}),
        ("2/long rest", {"uses": 2, "refill": "long"}),
        ("twice a day", {"uses": 2, "refill": "long"}),
        ("2 uses, never refilled", {"uses": 2, "refill": "never"}),
        ("+2 Mana limit, 1 Mana", {"raises": Amounts(mana=2), "cost": Amounts(mana=1)}),
        ("raises Stamina by 4", {"raises": Amounts(stamina=4)}),
        ("mana limit +1", {"raises": Amounts(mana=1)}),
        ("3 Mana. Burns 2 Mana, too.", {"cost": Amounts(mana=3), "description": "Burns 2 Mana, too."}),
        ("3 Mana - a ball of flame", {"cost": Amounts(mana=3), "description": "a ball of flame"}),
        ("3 Mana, 3d6 fire, and smoke", {"cost": Amounts(mana=3), "description": "3d6 fire, and smoke"}),
        ("Sees in the dark.", {"description": "Sees in the dark."}),
        ("", {}),
    ],
)
def test_a_line_is_read(terms, expected):
    assert read_feature(f" zap : {terms}") == LibraryFeature(name="Zap", **expected)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (": 3 Mana", "name"),
        ("Zap 3 Mana", "colon"),
        ("Zap: 3 Mna", "“3 Mna” is not understood"),
        ("Zap: three mana", "not understood"),
        ("Zap: -1 Mana", "not understood"),
        ("Zap: 1.5 Mana", "not understood"),
        ("Zap: 3", "not understood"),
        ("Zap: 2 uses per week", "not understood"),
        ("Zap: 10000 Mana", "from 1 to 9,999"),
        ("Zap: potion, 1 Mana", "has no cost"),
        ("Z" * 301, "longer than 300"),
        ("Zap: " + "x" * 20_000, "longer than 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_is_refused_with_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_feature(line)


def test_a_feature_reads_back_from_its_line():
    rng = random.Random(1)
    for _ in range(300):
        cost, raises, restores = (Amounts.each(lambda _: rng.choice([0, 0, 0, 1, 1200])) for _ in range(3))
        uses = rng.choice([1, 2000] if restores.items() else [0, 1])
        feature = LibraryFeature(
            name="Zap",
            cost=cost,
            raises=raises,
            restores=restores,
            uses=uses,
            refill=rng.choice(["short", "long", "never"]) if uses else "short",
            description=rng.choice(["", "2 Mana. And more"]),
        )
        assert read_feature(line_of(feature)) == feature
