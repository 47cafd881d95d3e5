"""What a campaign is made of. Field names and defaults are the file format: see docs/file-format.md."""

from collections.abc import Callable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from gm_tool import limits
from gm_tool.calendar import DEFAULT_CALENDAR, Calendar
from gm_tool.copying import replace
from gm_tool.limits import (
    TEMPLATE_FEATURES,
    Count,
    Day,
    Days,
    Difficulty,
    Id,
    Level,
    Name,
    Note,
    OptionalName,
)

System = Literal["wealth", "reservoirs", "points"]
SYSTEMS: tuple[System, ...] = get_args(System)

Resource = Literal["stamina", "mana", "drive", "favor", "momentum"]
RESOURCES: tuple[Resource, ...] = get_args(Resource)
THE_FOUR = RESOURCES[:4]

PurseKind = Literal["personal", "group", "temporary"]
PenaltyKind = Literal["drop", "restriction"]
Refill = Literal["short", "long", "never"]
PlanKind = Literal["reminder", "bill", "debt", "dice"]
Lasts = Literal["kept", "used up", "a month"] | Days
Repeat = Literal["never", "days", "monthly", "yearly"]

GENERAL_RESOURCE = "General Resource"
HIGHEST_PERSONAL_LEVEL = 5
HIGHEST_LEVEL = 6


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, so never part of a cycle: sparing it the collector halves the time to open a file."""


class Amounts(Value, frozen=True):
    stamina: Count = 0
    mana: Count = 0
    drive: Count = 0
    favor: Count = 0
    momentum: Count = 0

    @classmethod
    def each(cls, amount: Callable[[Resource], int]) -> "Amounts":
        return cls(*map(amount, RESOURCES))

    @classmethod
    def sum(cls, terms: "list[Amounts]") -> "Amounts":
        return cls.each(lambda resource: sum(term[resource] for term in terms))

    def but(self, changed: Resource, amount: int) -> "Amounts":
        return self.each(lambda resource: amount if resource == changed else self[resource])

    def __getitem__(self, resource: Resource) -> int:
        amount: int = getattr(self, resource)
        return amount

    def items(self) -> list[tuple[Resource, int]]:
        return [(resource, self[resource]) for resource in RESOURCES if self[resource]]


class Record(Value, frozen=True, kw_only=True, tag=str.lower):
    id: Id = 0  # 0 until a draft adds it


class Settings(Record, frozen=True, kw_only=True):
    name: Name
    systems: Annotated[tuple[System, ...], Meta(min_length=1)] = SYSTEMS
    starting_level: Level = 2
    calendar: Calendar = DEFAULT_CALENDAR
    real_dice: bool = False
    gentle_upkeep: bool = False  # only the first failure of a month counts
    die_sides: Annotated[int, Meta(ge=2, le=limits.DIE_SIDES)] = 6
    success_on: Annotated[int, Meta(ge=2, le=limits.DIE_SIDES)] = 4
    wisdom_rerolls: bool = True
    portion_rerolls: bool = False
    stories_start_full: bool = False


class Scene(Record, frozen=True, kw_only=True):
    day: Day = 0
    place: OptionalName = ""
    session: Id = 1
    tension: Count = 0


class GameSession(Record, frozen=True, kw_only=True, tag="game_session"):
    """What the GM calls a game session. Most have no record, and just count on from the one before."""

    session: Id  # as the scene and the entries count them, from 1
    number: Count
    title: OptionalName = ""
    gm_notes: Note = ""

    @property
    def name(self) -> str:
        return f"Game session {self.number}" + (f": {self.title}" if self.title else "")


class Character(Record, frozen=True, kw_only=True):
    name: Name
    player: OptionalName = ""
    notes: Note = ""
    gm_notes: Note = ""
    gms_own: bool = False
    absent: bool = False
    retired: bool = False
    secret: bool = False
    fate_points: Count = 3
    refresh: Count = 3
    wisdom: Level = 3
    attributes: dict[Name, Level] = {}
    stamina: Count = 0
    mana: Count = 0
    drive: Count = 0
    favor: Count = 0
    momentum: Count = 0
    limits: Amounts = Amounts(momentum=3)  # before features raise them
    rested: bool = False  # has had a short rest since the last long one
    dead: bool = False  # and so retired too
    enemy: OptionalName = ""  # the name of its template, for one who is only in a fight

    @property
    def held(self) -> Amounts:
        return Amounts(self.stamina, self.mana, self.drive, self.favor, self.momentum)

    def holding(self, held: Amounts) -> "Character":
        return replace(
            self,
            stamina=held.stamina,
            mana=held.mana,
            drive=held.drive,
            favor=held.favor,
            momentum=held.momentum,
        )


class Purse(Record, frozen=True, kw_only=True):
    name: Name
    kind: PurseKind
    members: tuple[Id, ...]
    level: Level
    invokes: Count = 0
    used_up: bool = False
    secret: bool = False


class Penalty(Record, frozen=True, kw_only=True):
    purse: Id
    kind: PenaltyKind
    until: Day  # the first day on which it is gone
    reason: OptionalName = ""
    causes: tuple[Id, ...] = ()  # the reason is as secret as these entries and records


class Term(Value, frozen=True, kw_only=True):
    """How long something bought lasts, and what it would cost again."""

    ends: Day  # the first day on which it is gone
    lasts: Lasts
    level: Level
    difficulty: Difficulty = 2
    line: Id = 0  # of the chart, whose price of the day counts while it is there


class Belonging(Record, frozen=True, kw_only=True):
    name: Name
    owner: Id | None  # None for the party's
    quantity: Count = 1
    notes: Note = ""
    secret: bool = False
    level: Level | None = None  # what one costs, where that is known
    term: Term | None = None  # None for what is kept


class Renewal(Record, frozen=True, kw_only=True):
    """The offer to buy again something that has run out."""

    goods: Name
    owner: Id | None
    term: Term
    quantity: Count = 1
    was: Id = 0  # the belonging, which it is as secret as

    @property
    def name(self) -> str:
        return f"the offer to buy {self.goods} again"


class Goods(Value, frozen=True, kw_only=True):
    """A belonging that is nobody's yet."""

    name: Name
    quantity: Annotated[int, Meta(ge=1, le=limits.COUNT)] = 1
    level: Level | None = None


class Loot(Record, frozen=True, kw_only=True):
    """Prepared by the GM, and secret until it is handed out, which removes it."""

    name: Name
    items: Annotated[tuple[Goods, ...], Meta(max_length=limits.LOOT_ITEMS)] = ()
    hoard: OptionalName = ""  # the name of a temporary purse, if it holds one
    level: Level = 0  # of that purse
    dice: Annotated[int, Meta(ge=0, le=limits.DICE_IN_A_ROLL)] = 0  # of a treasure chest
    gm_notes: Note = ""


class Aspect(Record, frozen=True, kw_only=True):
    name: Name
    owner: Id | None  # None while its item is the party's
    invokes: Count = 0
    permits: bool = False  # allows a purchase one level up
    boost: bool = False
    item: Id | None = None
    secret: bool = False


class Stunt(Record, frozen=True, kw_only=True):
    owner: Id
    kind: Literal["increased", "reserves", "bargain", "own"]
    count: Count = 1  # how many stunts a level of Increased Resources took
    goods: OptionalName = ""
    place: OptionalName = ""
    title: OptionalName = ""  # of one in the GM's own words
    notes: Note = ""

    @property
    def name(self) -> str:
        if self.kind == "own":
            return self.title
        if self.kind == "bargain":
            return f"Bargain Hunter: {self.goods or self.place}"
        return "Financial Reserves" if self.kind == "reserves" else "Increased Resources"


class ReservesUse(Record, frozen=True, kw_only=True, tag="reserves_use"):
    """A Financial Reserves stunt that is spent until the next month starts."""

    stunt: Id


class Daily(Value, frozen=True, kw_only=True):
    """How a reservoir is used as time passes."""

    portions: Annotated[int, Meta(ge=1, le=limits.PORTIONS_A_DAY)] = 1
    every: Days = 1
    since: Day = 0  # from which `every` is counted
    for_all: bool = False  # the party's is used once, rather than by each
    paused: bool = False


class Reservoir(Record, frozen=True, kw_only=True):
    name: Name
    owner: Id | None  # None for the party's
    dice: Count
    general: bool = False
    secret: bool = False
    daily: Daily | None = None


class DaysWithout(Record, frozen=True, kw_only=True, tag="days_without"):
    """How long someone has now gone short of a daily supply."""

    owner: Id | None  # None for what the party uses once for all
    reservoir: Id
    days: Annotated[int, Meta(ge=1, le=2 * limits.DAY)]

    @property
    def name(self) -> str:
        return "the days without"


class Plan(Record, frozen=True, kw_only=True):
    name: Name
    due: Day  # when it next falls due
    kind: PlanKind = "reminder"
    members: tuple[Id, ...] = ()  # whom it concerns; nobody stands for the whole party
    repeat: Repeat = "never"
    every: Days = 7  # for one that repeats by days
    last_day: Day | None = None
    halts: bool = True
    gm_notes: Note = ""
    secret: bool = False
    level: Level = 0  # of a bill or a debt
    difficulty: Difficulty = 2
    creditor: OptionalName = ""
    loan: Id | None = None  # the aspect that goes when a debt is settled, if it is still there
    dice: Annotated[int, Meta(ge=-limits.COUNT, le=limits.COUNT)] = 0  # paid in, or below zero out
    reservoir: Id | None = None  # None for the General Resource of each whom it concerns


class Feature(Record, frozen=True, kw_only=True):
    name: Name
    owner: Id | None  # None while its item is the party's
    cost: Amounts = Amounts()
    raises: Amounts = Amounts()
    restores: Amounts = Amounts()
    uses: Count = 0  # 0 for no limit
    uses_left: Count = 0
    refill: Refill = "short"
    item: Id | None = None
    secret: bool = False
    description: Note = ""


class LibraryFeature(Record, frozen=True, kw_only=True, tag="library_feature"):
    """Its holders have a Feature on the same terms or, if it is a potion, a Belonging of its name."""

    name: Name
    cost: Amounts = Amounts()
    raises: Amounts = Amounts()
    restores: Amounts = Amounts()
    uses: Count = 0  # 0 for no limit
    refill: Refill = "short"
    description: Note = ""
    potion: bool = False


class EnemyTemplate(Record, frozen=True, kw_only=True, tag="enemy_template"):
    name: Name
    limits: Amounts = Amounts()
    features: Annotated[tuple[LibraryFeature, ...], Meta(max_length=TEMPLATE_FEATURES)] = ()  # with no ids
    gm_notes: Note = ""


class Cost(Record, frozen=True, kw_only=True):
    """A line of the cost chart."""

    name: Name
    level: Level
    difficulty: Difficulty = 2
    category: OptionalName = ""
    notes: Note = ""
    hidden: bool = False
    lasts: Lasts | None = None  # None: as on the standard chart if it is a line of that, and otherwise kept
    market: Id | None = None  # the one place that sells it
    price: OptionalName = ""  # as the list that it came from wrote it


class Place(Record, frozen=True, kw_only=True):
    """Somewhere with a market of its own. The party is there while the scene has its name."""

    name: Name
    gm_notes: Note = ""


class LocalPrice(Record, frozen=True, kw_only=True, tag="local_price"):
    """How a place departs from a line of the chart. What is None follows the chart."""

    market: Id
    line: Id
    level: Level | None = None
    difficulty: Difficulty | None = None
    lacking: bool = False


class Remark(Record, frozen=True, kw_only=True):
    """What the GM has since said of an entry, whose id it shares.

    A record that is removed may leave one under its own id, so that its history can be kept secret.
    """

    note: Note | None = None  # replaces the entry's own
    gm_note: Note = ""
    secret: bool = False
    reversed: bool = False
    reversed_lines: tuple[Id, ...] = ()  # the events that were reversed without the rest
    follows: tuple[Id, ...] = ()  # what a removed record depended on, and is still as secret as


class Kin(Record, frozen=True, kw_only=True):
    """Records and entries that are one thing where secrecy goes, such as a pile and one split from it."""

    of: tuple[Id, Id]


class SecretName(Record, frozen=True, kw_only=True, tag="secret_name"):
    """A name that a record lost while it was secret. Players get the next one in its place."""

    of: Id
    was: Name
    became: Name


AnyRecord = (
    Settings
    | Scene
    | GameSession
    | Character
    | Purse
    | Penalty
    | Belonging
    | Loot
    | Aspect
    | Stunt
    | ReservesUse
    | Reservoir
    | DaysWithout
    | Plan
    | Feature
    | LibraryFeature
    | EnemyTemplate
    | Remark
    | Kin
    | SecretName
    | Renewal
    | Cost
    | Place
    | LocalPrice
)
Attached = Aspect | Feature  # may come with an item
Tickable = Character | Purse | Belonging | Aspect | Reservoir | Feature | Plan | Remark
KINDS: dict[str, type[Record]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyRecord)}

# The fields through which a record depends on another, and the kind that each must name.
LINKS: dict[str, type[Record]] = {
    "owner": Character,
    "members": Character,
    "item": Belonging,
    "purse": Purse,
    "stunt": Stunt,
    "reservoir": Reservoir,
}
_LINK_FIELDS = {
    kind: [field for field in LINKS if field in kind.__struct_fields__] for kind in KINDS.values()
}
LINKED_KINDS = [kind for kind, fields in _LINK_FIELDS.items() if fields]


def kind_name(record: Record) -> str:
    return str(record.__struct_config__.tag)


def name_of(record: Record) -> str:
    if isinstance(record, Penalty):
        return f"a {record.kind}"
    if isinstance(record, ReservesUse):
        return "this month's use of Financial Reserves"
    return str(getattr(record, "name", f"the {kind_name(record)}"))


def differences(old: Record, new: Record) -> list[str]:
    """The fields in which two versions of a record differ."""
    return [field for field in new.__struct_fields__ if getattr(old, field) != getattr(new, field)]


def links(record: Record) -> list[tuple[str, int]]:
    found = []
    for field in _LINK_FIELDS[type(record)]:
        value = getattr(record, field)
        if value is not None:
            found += [(field, target) for target in (value if field == "members" else (value,))]
    return found
