"""For each form: what is typed into every field, and what must come of it in the demo campaign."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QGuiApplication

from gm_tool.calendar import FIVE_SEASONS, Date, Period
from gm_tool.copying import replace
from gm_tool.model.records import (
    RESOURCES,
    Amounts,
    Aspect,
    Belonging,
    Character,
    Cost,
    Daily,
    DaysWithout,
    Feature,
    Goods,
    LibraryFeature,
    LocalPrice,
    Loot,
    Penalty,
    Place,
    Plan,
    Purse,
    Reservoir,
    Scene,
    Settings,
    Stunt,
)
from gm_tool.play import rulings
from gm_tool.play.loot import prepare
from gm_tool.play.notes import is_ticked_entry
from gm_tool.play.selling import usual_sale
from gm_tool.reservoirs import rows, stocking, using
from gm_tool.storage.campaign_file import create
from gm_tool.views.handout import Handout
from gm_tool.views.ledger import lines_of
from gm_tool.views.recap import recap
from gm_tool.wealth.fate import plain_challenge
from gm_tool.wealth.places import save_place
from resources_ui.dialogs import (
    advantage,
    belongings,
    calendar,
    campaign,
    characters,
    costs,
    edit_reservoir,
    enemies,
    entries,
    exports,
    fate_roll,
    features,
    journal,
    library,
    loot,
    new_character,
    other_campaign,
    payment,
    places,
    plans,
    points,
    reservoirs,
    sale,
    stunts,
    supplies,
    task_form,
    time_and_place,
    wealth,
)


@dataclass
class Case:
    """`given` and `expected` see the campaign as it was; `found` sees it after the form."""

    opener: Callable
    given: Callable
    typed: dict
    found: Callable
    expected: Callable
    dice: str = ""  # Fate dice to type before submitting
    then: str = ""  # a button of the dialog that follows, if one does


def market(gm):
    gm.session.act(save_place, Place(name="Gem"))
    return gm.the(Place, "Gem")


def nothing(gm):
    return ()


def newest(gm, kind):
    return replace(list(gm.campaign.all(kind))[-1], id=0)


def note(gm):
    return gm.session.document.journal[-1].note


def story(gm):
    """For what leaves no record but its entry."""
    return repr(gm.session.document.journal[-1])


def thrown(gm):
    return [(pool.label, pool.size) for pool in gm.session.thrown[0].pools]


def held(gm, name="General Resource"):
    return [getattr(using.named(gm.campaign, each.id, name), "dice", None) for each in gm.campaign.party]


def plus(counts, *gains):
    return [count + gain for count, gain in zip(counts, gains, strict=True)]


def first(gm, kind, /, **fields):
    return next(
        each
        for each in gm.campaign.all(kind)
        if all(getattr(each, name) == it for name, it in fields.items())
    )


def editing(opener, old, typed, changes):
    """A ruling on the record that `old` finds, with a note."""

    def given(gm):
        gm.edited = old(gm)
        return () if opener is features.edit_tension else (gm.edited,)

    return Case(
        opener,
        given,
        {**typed, "Ledger note": "Why"},
        lambda gm: (gm.campaign.find(gm.edited.id), note(gm)),
        lambda gm: (replace(gm.edited, **changes(gm)), "Why"),
    )


def amounts(title, start):
    return {f"{title}: {name.title()}": start + at for at, name in enumerate(RESOURCES)}


def counting(start):
    return Amounts(*range(start, start + 5))


def with_an_invoke(gm):
    gm.session.act(rulings.amend, replace(gm.the(Purse, "Tomb Hoard"), invokes=2))
    return (gm.the(Purse, "Tomb Hoard"),)


def with_a_pile(gm):
    gm.session.act(rulings.add, Belonging(name="Nail", owner=gm["Iris"].id, quantity=5))
    return gm.the(Belonging, "Nail"), gm.campaign.party[1:]


def with_a_potion(gm):
    gm.session.act(rulings.amend, replace(gm["Jasmine"], mana=4, momentum=3))
    return (gm.the(Feature, "Firebolt"),)


def passing_on(*given):
    """For a form that hands its result to a function."""

    def arguments(gm):
        gm.passed = []
        return (*given, gm.passed.append)

    return arguments


def with_another_campaign(gm):
    path = gm.window.files.path.with_name("Elsewhere.json")
    create(path, gm.session.document)
    gm.session.preferences.recent += [str(path.with_name("Gone.json")), str(path)]
    return ()


def last_entry(gm):
    gm.entry = gm.session.document.journal[-1]
    return (next(lines_of(gm.campaign, [gm.entry])),)


NAMING = {"Title": "Salt", "Number": 40, "GM notes": "The guide lies"}


def naming(game_session):
    return {"Title": game_session.title, "Number": game_session.number, "GM notes": game_session.gm_notes}


def last_written(gm):
    entry = gm.session.document.journal[-1]
    return entry.events[0].sentence, entry.events[0].who, is_ticked_entry(gm.campaign, entry)


def a_chest_for_all(gm):
    chest = stocking.treasure_chest(gm.campaign, 3, gm.campaign.party)
    gm.session.commit(chest.settle([chest.pools[0].showing([6, 6, 6])]))
    return last_entry(gm)


def general_dice(gm):
    return [gm.campaign.general_resource(each.id).dice for each in gm.campaign.party]


PERSON = {
    "Name": "Odo",
    "Player": "Ana",
    "Fate points": 5,
    "Refresh": 4,
    "Wisdom": 6,
    "Other attributes": "charm 2",
    "Notes": "Tall",
    "GM notes": "A spy",
    "One of the GM’s own characters": True,
    "Secret": True,
}
ODO = {
    "name": "Odo",
    "player": "Ana",
    "fate_points": 5,
    "refresh": 4,
    "wisdom": 6,
    "attributes": {"Charm": 2},
    "notes": "Tall",
    "gm_notes": "A spy",
    "gms_own": True,
    "secret": True,
}
COST = {"Name": "Camel", "Level": 5, "Difficulty": 3, "Category": "Beasts", "Lasts": "2 weeks"}
CAMEL = Cost(name="Camel", level=5, difficulty=3, category="Beasts", lasts=14)
BASICS = {"Name": "Ash", "Starting level": 4, "Reservoirs": False}
OWNERS = ("Iris", "Karim", "Jasmine", "The Glass Warden", "The party, shared")

CAMPAIGN = [
    Case(
        campaign.new_campaign,
        passing_on(),
        {**BASICS, "Points": False, "Calendar": "Five"},
        lambda gm: [
            (it.settings.name, it.settings.starting_level, it.settings.systems, it.calendar.periods)
            for it in gm.passed
        ],
        lambda gm: [("Ash", 4, ("wealth",), FIVE_SEASONS)],
    ),
    Case(
        campaign.new_campaign,
        passing_on(),
        {"Start from": "The Salt Road", "Characters": ["Karim"]},
        lambda gm: [(it.settings.name, it.today, [each.name for each in it.active]) for it in gm.passed],
        lambda gm: [("The Salt Road, continued", gm.campaign.today, ["Karim"])],
    ),
    Case(
        other_campaign.copy_in,
        with_another_campaign,
        {"From": "Elsewhere", "Characters": ["Iris", "Karim"]},
        lambda gm: [each.name for each in gm.campaign.party[3:]],
        lambda gm: ["Iris 2", "Karim 2"],
    ),
    Case(
        new_character.bring_in_a_party,
        nothing,
        {
            **PERSON,
            "Shares in Tomb Hoard": True,
            "Level": "3",
            "Stunts": "Financial Reserves",
            "Penalties": "Drop, 2 days",
            "Aspects": "Tall",
            "Reservoirs": "Ink 2",
            "Features": "Hex: 1 Mana",
            "Points": "Mana 1/2",
            "Belongings": "3 quills",
        },
        lambda gm: (
            {field: getattr(newest(gm, Character), field) for field in ODO},
            gm["Odo"].mana,
            [each.words().text for each in gm.session.document.journal[-1].events[1:5]],
            len(gm.campaign.purses_of(gm["Odo"].id)),
        ),
        lambda gm: (
            ODO,
            1,
            [
                "came with Quills ×3",
                "came with Resources at level 3, a drop, Financial Reserves, Increased Resources and Tall",
                "came with 3 dice of General Resource and 2 dice of Ink",
                "came with Hex",
            ],
            2,
        ),
    ),
    Case(
        campaign.new_campaign,
        passing_on(),
        {"Wealth": False},
        lambda gm: gm.passed[0].settings.systems,
        lambda gm: ("reservoirs", "points"),
    ),
    Case(
        campaign.edit_settings,
        nothing,
        {
            **BASICS,
            "Wealth": False,
            "We roll real dice": True,
            "Upkeep costs": True,
            "Sides of the die": 10,
            "Lowest face": 7,
            "Spending re-rolls": False,
            "Using a portion": True,
            "Stories start": True,
        },
        lambda gm: replace(gm.campaign.settings, id=0),
        lambda gm: Settings(
            name="Ash",
            systems=("points",),
            starting_level=4,
            calendar=gm.campaign.calendar,
            real_dice=True,
            gentle_upkeep=True,
            die_sides=10,
            success_on=7,
            wisdom_rerolls=False,
            portion_rerolls=True,
            stories_start_full=True,
        ),
    ),
    Case(
        campaign.edit_settings,
        nothing,
        {"Points": False},
        lambda gm: gm.campaign.settings.systems,
        lambda gm: ("wealth", "reservoirs"),
    ),
    Case(
        calendar.edit_calendar,
        nothing,
        {
            "Months": "Thaw, 40\nFair, 30, festival",
            "Today is: month": "Thaw",
            "Today is: day": 2,
            "Today is: year": 7,
        },
        lambda gm: (gm.campaign.calendar.periods, gm.campaign.calendar.date(gm.campaign.today)),
        lambda gm: ((Period("Thaw", 40), Period("Fair", 30, True)), Date(7, 0, 2)),
    ),
    Case(
        calendar.edit_calendar,
        nothing,
        {
            "Start from": "Gregorian",
            "Months": "Thaw, 40, leap 41",
            "Leap years": "Every",
            "Leap years: every": 3,
            "Leap years: including": 7,
            "Year suffix": "AT",
            "Weekdays": "Oar, Sail, Net",
            "Today is a": "Net",
        },
        lambda gm: (
            gm.window.top.date.text(),
            [year for year in range(8) if gm.campaign.calendar.is_leap(year)],
        ),
        lambda gm: (f"Net, {gm.campaign.calendar.date(gm.campaign.today).day} Thaw, 412 AT", [1, 4, 7]),
    ),
    Case(
        calendar.edit_calendar,
        nothing,
        {"Start from": "Gregorian", "Each month starts a new week": True},
        lambda gm: gm.campaign.calendar.week_restarts,
        lambda gm: True,
    ),
    Case(
        calendar.edit_calendar,
        nothing,
        {"Start from": "Gregorian", "Months": "Thaw, 40", "Weekdays, leap years": False},
        lambda gm: (gm.campaign.calendar.weekdays, gm.campaign.calendar.leap_years),
        lambda gm: ((), None),
    ),
    Case(
        calendar.edit_calendar,
        nothing,
        {"Start from": "Twelve"},
        lambda gm: [period.days for period in gm.campaign.calendar.periods],
        lambda gm: [30] * 12,
    ),
    Case(
        time_and_place.skip_ahead,
        nothing,
        {"Days": 4},
        lambda gm: gm.campaign.today,
        lambda gm: gm.campaign.today + 4,
    ),
    Case(
        time_and_place.skip_ahead,
        lambda gm: (
            gm.session.act(rulings.remove, gm.the(Purse, "Tomb Hoard")) or ()
        ),  # or upkeep would halt it
        {"To: year": 413, "To: month": "Ascending Air", "To: day": 3},
        lambda gm: gm.campaign.calendar.date(gm.campaign.today),
        lambda gm: Date(413, 0, 3),
    ),
    Case(
        time_and_place.move_party,
        nothing,
        {"Place": "Ives"},
        lambda gm: gm.campaign.scene.place,
        lambda gm: "Ives",
    ),
    Case(
        new_character.add_character,
        nothing,
        PERSON,
        lambda gm: {field: getattr(newest(gm, Character), field) for field in ODO},
        lambda gm: ODO,
    ),
    Case(
        new_character.add_character,
        nothing,
        {"Name": "Odo", "Shares in Tomb Hoard": False},
        lambda gm: len(gm.campaign.purses_of(gm["Odo"].id)),
        lambda gm: 1,
    ),
    editing(
        characters.edit_character,
        lambda gm: gm["Iris"],
        {**PERSON, "Status": "Dead"},
        lambda gm: {**ODO, "retired": True, "dead": True},
    ),
    Case(
        journal.new_game_session,
        nothing,
        {"Here tonight": ["Iris", "Jasmine"], **NAMING},
        lambda gm: ([each.absent for each in gm.campaign.party], naming(gm.campaign.game_session())),
        lambda gm: ([False, True, False], NAMING),
    ),
    Case(
        journal.edit_game_session,
        nothing,
        {"Which": "Game session 1", **NAMING},
        lambda gm: (naming(gm.campaign.game_session(1)), gm.campaign.game_session(2).number),
        lambda gm: (NAMING, 41),
    ),
    Case(
        journal.write_line,
        nothing,
        {"What happened": "A dream", "Only for": ["Karim"], "Secret": True},
        last_written,
        lambda gm: ("A dream", (gm["Karim"].id,), True),
    ),
    editing(
        belongings.edit_belonging,
        lambda gm: gm.the(Belonging, "Spear"),
        {"Name": "Pike", "Quantity": 3, "Description": "Long", "Level": 4, "Secret": True},
        lambda gm: {"name": "Pike", "level": 4, "quantity": 3, "notes": "Long", "secret": True},
    ),
    Case(
        belongings.give,
        with_a_pile,
        {"To": "Jasmine", "Quantity": 2},
        lambda gm: newest(gm, Belonging),
        lambda gm: Belonging(name="Nail", owner=gm["Jasmine"].id, quantity=2),
    ),
    Case(
        entries.edit_notes,
        last_entry,
        {"Note": "Loud", "GM note": "Heard", "Secret": True},
        lambda gm: [getattr(gm.campaign.remark_on(gm.entry.id), it) for it in ("note", "gm_note", "secret")],
        lambda gm: ["Loud", "Heard", True],
    ),
    Case(
        entries.reverse_entry,
        last_entry,
        {"Ledger note": "Why"},
        lambda gm: (gm["Jasmine"].mana, note(gm)),
        lambda gm: (gm["Jasmine"].mana + 2, "Why"),
    ),
    Case(
        entries.reverse_entry,
        a_chest_for_all,
        {"Extent": "Only this part"},
        general_dice,
        lambda gm: [general_dice(gm)[0] - 3, *general_dice(gm)[1:]],
    ),
    Case(
        entries.reverse_entry,
        a_chest_for_all,
        {"Extent": "The whole entry"},
        general_dice,
        lambda gm: [dice - 3 for dice in general_dice(gm)],
    ),
    Case(
        exports.copy_recap,
        nothing,
        {"Game session": "Game session 2"},
        lambda gm: QGuiApplication.clipboard().text(),
        lambda gm: recap(Handout(gm.campaign, gm.session.document.journal), 2),
    ),
]

WEALTH = [
    Case(
        costs.edit_cost,
        lambda gm: (Cost(name="", level=2),),
        {**COST, "Notes": "Spits"},
        lambda gm: newest(gm, Cost),
        lambda gm: replace(CAMEL, notes="Spits"),
    ),
    Case(
        costs.edit_cost,
        lambda gm: (Cost(name="Camel", level=2, lasts=7), market(gm))[:1],
        {"Sold": "Only in Gem", "Lasts": "kept"},
        lambda gm: newest(gm, Cost),
        lambda gm: Cost(name="Camel", level=2, market=gm.the(Place, "Gem").id),
    ),
    Case(
        costs.make_up,
        passing_on(Cost(name="", level=2)),
        {**COST, "Add it to the chart too": True},
        lambda gm: (gm.passed, newest(gm, Cost)),
        lambda gm: ([CAMEL], CAMEL),
    ),
    Case(
        places.edit_place,
        lambda gm: (market(gm),),
        {"Name": "Opal", "GM notes": "A trap"},
        lambda gm: replace(gm.session.market.place, id=0),
        lambda gm: Place(name="Opal", gm_notes="A trap"),
    ),
    Case(
        places.edit_local_price,
        lambda gm: (Place(name="Gem"), gm.the(Cost, "Horse")),
        {"Level": 5, "Difficulty": 1, "Not sold here": True},
        lambda gm: replace(newest(gm, LocalPrice), market=0),
        lambda gm: LocalPrice(market=0, line=gm.the(Cost, "Horse").id, level=5, difficulty=1, lacking=True),
    ),
    editing(
        wealth.edit_purse,
        lambda gm: gm.the(Purse, "Tomb Hoard"),
        {
            "Name": "Loot",
            "Used by": ["Karim"],
            "Level": 1,
            "Free invokes": 2,
            "Used up": True,
            "Secret": True,
        },
        lambda gm: {
            "name": "Loot",
            "members": (gm["Karim"].id,),
            "level": 1,
            "invokes": 2,
            "used_up": True,
            "secret": True,
        },
    ),
    editing(
        wealth.edit_purse,
        lambda gm: gm.the(Purse, "Tomb Hoard"),
        {"Kind": "Permanent"},
        lambda gm: {"kind": "group"},
    ),
    Case(
        wealth.edit_penalty,
        lambda gm: (Penalty(purse=gm.the(Purse, "Tomb Hoard").id, kind="drop", until=gm.campaign.today + 1),),
        {
            "Kind": "Restriction",
            "For": "a fine",
            "Gone on: year": 413,
            "Gone on: month": "Descending Fire",
            "Gone on: day": 3,
            "Ledger note": "Why",
        },
        lambda gm: (*(getattr(newest(gm, Penalty), it) for it in ("kind", "reason", "until")), note(gm)),
        lambda gm: ("restriction", "a fine", gm.campaign.calendar.day(Date(413, 14, 3)), "Why"),
    ),
    editing(
        wealth.edit_aspect,
        lambda gm: gm.the(Aspect, "Usurious Loan"),
        {
            "Name": "Swift",
            "Free invokes": 3,
            "Comes with": "Fine horse",
            "Permits": False,
            "A boost": True,
            "Secret": True,
        },
        lambda gm: {
            "name": "Swift",
            "invokes": 3,
            "item": gm.the(Belonging, "Fine horse").id,
            "permits": False,
            "boost": True,
            "secret": True,
        },
    ),
    Case(
        wealth.invoke_elsewhere,
        with_an_invoke,
        {"Who": "Karim", "Ledger note": "Why"},
        lambda gm: (gm.the(Purse, "Tomb Hoard").invokes, gm.status.startswith("Karim"), note(gm)),
        lambda gm: (1, True, "Why"),
    ),
    Case(
        advantage.create_advantage,
        lambda gm: (gm["Karim"],),
        {"New aspect": "Owed", "Permits": False, "Secret": True, "Skill rating": 4, "Difficulty": 1},
        lambda gm: newest(gm, Aspect),
        lambda gm: Aspect(name="Owed", owner=gm["Karim"].id, invokes=2, secret=True),
        dice="0",
    ),
    Case(
        advantage.create_advantage,
        lambda gm: (gm["Karim"],),
        {"Or build on": "Tomb Hoard"},
        lambda gm: gm.the(Purse, "Tomb Hoard").invokes,
        lambda gm: 1,
        dice="0",
    ),
    Case(
        stunts.raise_resources,
        lambda gm: (gm["Jasmine"],),
        {"Reserves to trade in": 0},
        lambda gm: [each.kind for each in gm.campaign.owned(Stunt, gm["Jasmine"].id)],
        lambda gm: ["reserves", "increased"],
    ),
    Case(
        stunts.take_reserves,
        lambda gm: (gm["Karim"],),
        {},
        lambda gm: newest(gm, Stunt),
        lambda gm: Stunt(owner=gm["Karim"].id, kind="reserves"),
    ),
    editing(
        stunts.edit_increase,
        lambda gm: first(gm, Stunt, kind="increased"),
        {"Stunts paid": 3},
        lambda gm: {"count": 3},
    ),
    editing(
        stunts.edit_bargain,
        lambda gm: first(gm, Stunt, goods="Horses"),
        {"Goods": "Food"},
        lambda gm: {"goods": "Food"},
    ),
    editing(
        stunts.edit_bargain,
        lambda gm: first(gm, Stunt, goods="Horses"),
        {"+2 for": "One place", "Place": "Ives"},
        lambda gm: {"goods": "", "place": "Ives"},
    ),
]

# Every resource die shows its highest face.
RESERVOIRS = [
    editing(
        edit_reservoir.edit_reservoir,
        lambda gm: gm.the(Reservoir, "Lock picks"),
        {"Dice": 9, "Name": "Wires", "Secret": True},
        lambda gm: {"dice": 9, "name": "Wires", "secret": True},
    ),
    Case(
        reservoirs.spend,
        lambda gm: (gm.the(Reservoir, "Camel fodder"),),
        {"Risk": 3, "Who rolls": "Karim", "On what": "a bribe", "Keep it": True},
        lambda gm: (thrown(gm), newest(gm, Belonging).name),
        lambda gm: ([("Karim", 3)], "a bribe"),
    ),
    Case(
        reservoirs.refill,
        lambda gm: (using.named(gm.campaign, gm["Iris"].id, "Water"),),
        {"Dice gained": 4, "Ledger note": "The oasis"},
        lambda gm: (held(gm, "Water"), note(gm), "refilled" in gm.status),
        lambda gm: (plus(held(gm, "Water"), 4, 0, 0), "The oasis", True),
    ),
    Case(
        reservoirs.use_portions,
        lambda gm: (gm.the(Reservoir, "Camel fodder"),),
        {"Portions": 3, "Who uses it": "Karim"},
        lambda gm: (len(thrown(gm)), gm.status.startswith("Karim")),
        lambda gm: (3, True),
    ),
    Case(
        reservoirs.find_item,
        nothing,
        {"Item": "Rope", "Who": "Karim", "Risk": 2},
        lambda gm: (newest(gm, Belonging), thrown(gm)),
        lambda gm: (Belonging(name="Rope", owner=gm["Karim"].id), [("Karim", 2)]),
    ),
    Case(
        reservoirs.treasure_chest,
        nothing,
        {"Dice": 7, "Each gains all": ["Iris", "Jasmine"], "Items go to": "Jasmine", "Items": "2 maps"},
        lambda gm: (held(gm), newest(gm, Belonging)),
        lambda gm: (plus(held(gm), 7, 0, 7), Belonging(name="Maps", owner=gm["Jasmine"].id, quantity=2)),
    ),
    Case(
        reservoirs.notable_enemy,
        nothing,
        {"Dice": 4, "Looter": "Karim", "Enemy": "the ogre", "Items": "Club"},
        lambda gm: (held(gm), newest(gm, Belonging), "the ogre" in story(gm)),
        lambda gm: (plus(held(gm), 0, 4, 0), Belonging(name="Club", owner=gm["Karim"].id), True),
    ),
    Case(
        payment.payment,
        nothing,
        {
            "Dice": 2,
            "From": "Karim’s General",
            "Change one kind": True,
            "To": "Jasmine’s Water",
            "Ledger note": "Why",
        },
        lambda gm: (held(gm), held(gm, "Water"), note(gm)),
        lambda gm: (plus(held(gm), 0, -2, 0), plus(held(gm, "Water"), 0, 0, 2), "Why"),
    ),
    Case(
        reservoirs.create_reservoir,
        nothing,
        {
            "Name": "Oil",
            **{f"Dice for {name}": 5 + at for at, name in enumerate(OWNERS)},
            "The Glass Warden": True,
            "The party, shared": True,
            "Secret": True,
        },
        lambda gm: [(each.dice, each.secret) for each in gm.campaign.all(Reservoir) if each.name == "Oil"],
        lambda gm: [(dice, True) for dice in range(5, 10)],
    ),
    Case(
        reservoirs.create_reservoir,
        nothing,
        {"Name": "Oil", "Dice": "Roll Strength", "Iris": False, "Jasmine": False},
        lambda gm: held(gm, "Oil"),
        lambda gm: [None, 4, None],
    ),
    Case(
        reservoirs.create_reservoir,
        nothing,
        {"Name": "Oil", "Dice": "Set them", "Karim": False},
        lambda gm: (held(gm, "Oil"), thrown(gm)),
        lambda gm: ([3, None, 2], []),
    ),
    Case(
        reservoirs.run_short,
        lambda gm: (gm.the(Belonging, "Spear"),),
        {"Name": "Spears", "Dice": "Set them", "Dice for Karim": 8, "Secret": True},
        lambda gm: (newest(gm, Reservoir), thrown(gm)),
        lambda gm: (Reservoir(name="Spears", owner=gm["Karim"].id, dice=8, secret=True), []),
    ),
    Case(
        task_form.throw,
        lambda gm: (
            using.spend(gm.campaign, gm.campaign.general_resource(gm["Karim"].id), gm["Karim"], 3),
            True,
        ),
        {"Karim: dice": "5 2 1", "Karim: re-rolls": "3"},
        held,
        lambda gm: plus(held(gm), 0, -2, 0),
    ),
    Case(
        task_form.throw,
        lambda gm: (
            using.spend(gm.campaign, gm.campaign.general_resource(gm["Karim"].id), gm["Karim"], 3),
            True,
        ),
        {"Karim: dice": "5 2 1", "Roll for Karim": True},
        held,
        lambda gm: plus(held(gm), 0, -1, 0),
    ),
]

POINTS = [
    editing(
        features.edit_feature,
        lambda gm: gm.the(Feature, "Call In a Debt"),
        {
            "Name": "Gallop",
            "Description": "Fast",
            **amounts("Costs", 2),
            **amounts("Raises limit", 10),
            **amounts("Restores", 20),
            "Uses": 5,
            "Uses left": 2,
            "Refilled by": "A long rest",
            "Comes with": "Fine horse",
            "Secret": True,
        },
        lambda gm: {
            "name": "Gallop",
            "description": "Fast",
            "cost": counting(2),
            "raises": counting(10),
            "restores": counting(20),
            "uses": 5,
            "uses_left": 2,
            "refill": "long",
            "item": gm.the(Belonging, "Fine horse").id,
            "secret": True,
        },
    ),
    Case(
        library.edit_terms,
        lambda gm: (gm.the(Feature, "Call In a Debt"),),
        {
            "Name": "Gallop",
            "Description": "Fast",
            **amounts("Costs", 2),
            **amounts("Raises limit", 10),
            **amounts("Restores", 20),
            "Uses": 5,
            "Refilled by": "A long rest",
        },
        lambda gm: (newest(gm, LibraryFeature), gm.the(Feature, "Gallop").uses_left),
        lambda gm: (
            LibraryFeature(
                name="Gallop",
                description="Fast",
                cost=counting(2),
                raises=counting(10),
                restores=counting(20),
                uses=5,
                refill="long",
            ),
            5,
        ),
    ),
    Case(
        library.edit_terms,
        lambda gm: (LibraryFeature(name=""),),
        {"Name": "Salve", "Restores: Stamina": 2, "A potion": True},
        lambda gm: newest(gm, LibraryFeature),
        lambda gm: LibraryFeature(name="Salve", restores=Amounts(stamina=2), potion=True),
    ),
    Case(
        enemies.add_enemies,
        nothing,
        {
            "Name": "Imp",
            "How many": 2,
            "Stamina": 1,
            "Mana": 2,
            "Drive": 3,
            "Favor": 4,
            "Features": "Nip: 1 Mana\nCall in a debt",
            "GM notes": "Cowards",
        },
        lambda gm: [
            (e.name, e.held, e.gm_notes, [f.cost for f in gm.campaign.owned(Feature, e.id)])
            for e in gm.campaign.enemies
        ],
        lambda gm: [
            (f"Imp {n}", Amounts(1, 2, 3, 4), "Cowards", [Amounts(mana=1), Amounts(favor=1)]) for n in (1, 2)
        ],
    ),
    Case(
        enemies.add_enemies,
        nothing,
        {"Template": "The"},
        lambda gm: [each.name for each in gm.campaign.owned(Feature, gm.campaign.enemies[0].id)],
        lambda gm: ["Shard Storm"],
    ),
    editing(
        features.edit_points,
        lambda gm: gm["Iris"],
        {**amounts("Points", 5), **amounts("Own limit", 10), "Has had a short rest": True},
        lambda gm: {**dict(counting(5).items()), "limits": counting(10), "rested": True},
    ),
    editing(features.edit_tension, lambda gm: first(gm, Scene), {"Tension": 9}, lambda gm: {"tension": 9}),
    Case(
        points.rest,
        lambda gm: ("short",),
        {"Who rests": ["Karim"]},
        lambda gm: [each.name for each in gm.campaign.active if each.rested],
        lambda gm: ["Karim"],
    ),
    Case(points.new_story, nothing, {}, lambda gm: gm.campaign.scene.tension, lambda gm: 0),
    Case(
        points.adjust,
        lambda gm: (gm["Jasmine"], "mana", 1),
        {"Points": 3, "Ledger note": "Why"},
        lambda gm: (gm["Jasmine"].mana, note(gm)),
        lambda gm: (gm["Jasmine"].mana + 3, "Why"),
    ),
    Case(
        points.use_with_momentum,
        with_a_potion,
        {"Pay with Momentum": 1},
        lambda gm: (gm["Jasmine"].mana, gm["Jasmine"].momentum),
        lambda gm: (3, 2),
    ),
]


def on_a_journey(gm):
    gm.session.act(rows.use_daily, "Water", Daily())
    return ()


def after_a_thirsty_week(gm):
    gm.session.act(
        rulings.add, DaysWithout(owner=gm["Iris"].id, reservoir=gm.the(Reservoir, "Water").id, days=7)
    )
    return gm.the(DaysWithout, "the days without")


def planned(typed, terms):
    def expected(gm):
        return replace(Plan(name="Fair", due=gm.campaign.today + 1), **terms(gm))

    def given(gm):
        return (Plan(name="", due=gm.campaign.today + 1),)

    return Case(plans.edit_plan, given, {"Name": "Fair", **typed}, lambda gm: newest(gm, Plan), expected)


JOURNEYS = [
    Case(
        time_and_place.skip_ahead,
        on_a_journey,
        {"Days": 2, "Provided for": True},
        lambda gm: "used" in gm.session.document.journal[-1].events[0].sentence,
        lambda gm: False,
    ),
    Case(
        supplies.daily_use,
        lambda gm: ("Camel fodder",),
        {"Portions": 2, "Every so many": 3, "The party’s is used once": True, "Paused": False},
        lambda gm: gm.the(Reservoir, "Camel fodder").daily,
        lambda gm: Daily(portions=2, every=3, since=gm.campaign.today, for_all=True),
    ),
    Case(
        supplies.refill_everyone,
        lambda gm: ("Water",),
        {"Up to": 7},
        lambda gm: held(gm, "Water"),
        lambda gm: [7] * 3,
    ),
    Case(
        supplies.hand_over,
        lambda gm: (gm.the(Reservoir, "Lock picks"),),
        {"To": "Jasmine", "Dice": 2},
        lambda gm: held(gm, "Lock picks"),
        lambda gm: [None, 1, 2],
    ),
    editing(supplies.edit_days_without, after_a_thirsty_week, {"Days": 2}, lambda gm: {"days": 2}),
    planned(
        {
            "In days": 9,
            "Repeats": "Every few",
            "Days between": 3,
            "Concerns": ["Karim"],
            "GM notes": "Rain",
            "Halt a skip": False,
            "Secret": True,
        },
        lambda gm: {
            "due": gm.campaign.today + 9,
            "repeat": "days",
            "every": 3,
            "members": (gm["Karim"].id,),
            "gm_notes": "Rain",
            "halts": False,
            "secret": True,
        },
    ),
    planned(
        {
            "Kind": "Debt",
            "Level": 4,
            "Difficulty": 0,
            "Creditor": "Marek",
            "Settling removes": "Iris’s Usurious Loan",
            "On: year": 413,
            "On: month": "Ascending Air",
            "On: day": 3,
        },
        lambda gm: {
            "kind": "debt",
            "level": 4,
            "difficulty": 0,
            "creditor": "Marek",
            "loan": gm.the(Aspect, "Usurious Loan").id,
            "due": gm.campaign.calendar.day(Date(413, 0, 3)),
        },
    ),
    planned(
        {
            "Kind": "Dice",
            "Dice": 2,
            "Paid": "Out of",
            "Reservoir": "The party’s",
            "Repeats": "Yearly",
            "It ends": True,
            "Last day: year": 420,
            "Last day: month": "Ascending Air",
            "Last day: day": 3,
        },
        lambda gm: {
            "kind": "dice",
            "dice": -2,
            "reservoir": gm.the(Reservoir, "Camel fodder").id,
            "repeat": "yearly",
            "last_day": gm.campaign.calendar.day(Date(420, 0, 3)),
        },
    ),
    Case(
        time_and_place.skip_ahead,
        on_a_journey,
        {"Roll real dice": True},
        lambda gm: gm.session.document.journal[-1].events[0].told().dice,
        lambda gm: "kept",
        then="Next day",
    ),
]

TOMB = Loot(name="Tomb", items=(Goods(name="Gem"), Goods(name="Map")), hoard="Gold", level=2, dice=3)


def with_loot(gm):
    gm.session.act(prepare, TOMB)
    return (gm.the(Loot, "Tomb"),)


def with_the_partys_gems(gm):
    gm.session.act(rulings.add, Belonging(name="Gem", owner=None, quantity=5))
    return (usual_sale(gm.campaign, gm.the(Belonging, "Gem")),)


def owners(gm, *names):
    return [gm.the(Belonging, name).owner for name in names]


GOODS = [
    Case(
        sale.sell,
        with_the_partys_gems,
        {"Quantity": 2, "Level of the goods": 3, "Sold by": "Karim", "Purse": "Gold", "Ledger note": "Why"},
        lambda gm: (gm.the(Belonging, "Gem").quantity, gm.the(Purse, "Gold").level, note(gm)),
        lambda gm: (3, 3, "Why"),
    ),
    Case(
        sale.sell,
        with_the_partys_gems,
        {"In return": "General", "Amount": 4},
        held,
        lambda gm: plus(held(gm), 4, 0, 0),
    ),
    Case(
        loot.edit_loot,
        with_loot,
        {
            "Items": "2 rings (4)",
            "Temporary purse": "Silver",
            "Purse level": 5,
            "Chest dice": 7,
            "Name": "Crypt",
            "GM notes": "Trapped",
        },
        lambda gm: newest(gm, Loot),
        lambda gm: Loot(
            name="Crypt",
            items=(Goods(name="Rings", quantity=2, level=4),),
            hoard="Silver",
            level=5,
            dice=7,
            gm_notes="Trapped",
        ),
    ),
    Case(
        loot.hand_out,
        with_loot,
        {"Everything to": "Karim", "Gem to": "The party", "Found by": ["Iris"]},
        lambda gm: (owners(gm, "Gem", "Map"), gm.the(Purse, "Gold").members, held(gm)),
        lambda gm: ([None, gm["Karim"].id], (gm["Iris"].id,), plus(held(gm), 3, 0, 0)),
    ),
    Case(
        loot.hand_out,
        with_loot,
        {"Map to": "Iris"},
        lambda gm: owners(gm, "Gem", "Map"),
        lambda gm: [None, gm["Iris"].id],
    ),
    Case(
        belongings.pass_on,
        lambda gm: (gm["Iris"],),
        {"Everything to": "Karim", "Fine horse to": "Jasmine", "Courtly": "The party", "Brass": "Karim"},
        lambda gm: owners(gm, "Fine horse", "Courtly clothes", "Brass lantern"),
        lambda gm: [gm["Jasmine"].id, None, gm["Karim"].id],
    ),
    Case(
        fate_roll.roll_fate,
        lambda gm: (plain_challenge(None),),
        {"Who": "Karim", "Skill rating": 3, "Difficulty": 2, "For": "Climbing"},
        lambda gm: (gm.session.document.journal[-1].name, note(gm)),
        lambda gm: ("Karim rolled +4 against 2: success", "Climbing"),
        dice="1",
    ),
    Case(
        stunts.edit_own_stunt,
        lambda gm: (Stunt(owner=gm["Iris"].id, kind="own"),),
        {"Name": "Backstab", "What it does": "+2"},
        lambda gm: newest(gm, Stunt),
        lambda gm: Stunt(owner=gm["Iris"].id, kind="own", title="Backstab", notes="+2"),
    ),
]

CASES = [*JOURNEYS, *CAMPAIGN, *GOODS, *WEALTH, *RESERVOIRS, *POINTS]
