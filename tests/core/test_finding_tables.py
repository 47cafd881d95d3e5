"""Lists as they are published: in any language, amid prose, and beside tables of other things."""

import io
from pathlib import Path

import openpyxl
import pytest

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange import exporting, tables
from gm_tool.exchange.choices import Choices, Mends
from gm_tool.exchange.coins import Pricing
from gm_tool.exchange.importing import ImportPlan
from gm_tool.exchange.price_list import Reading
from gm_tool.model.records import Cost
from gm_tool.wealth import chart

SMALL = Path(__file__).parents[1] / "fixtures" / "price-lists"


def read(source, roles=(), ticks=None, **choices):
    """Roles and ticks are given by the table's place in the preview."""
    shown, mends = Reading(source, Choices()).layouts if roles or ticks else [], Mends()
    for table, column, role in roles:
        mends.give(shown[table], column, role)
    mends.ticks.update({shown[table].key: tick for table, tick in (ticks or {}).items()})
    return Reading(source, Choices(**choices, mends=mends))


def small(number, **choices):
    return read(tables.from_file(next(SMALL.glob(f"{number:02}-*"))), **choices)


def pasted(text, **choices):
    return read(tables.from_text(text), **choices)


def levels(reading):
    return ", ".join(
        f"{item.name} {item.fields.get('level', '?')}" for item in reading.items() if not item.aside
    )


def coins(text):
    return {"pricing": Pricing.typed(coins=text)}


@pytest.mark.parametrize(
    ("number", "choices", "right"),
    [
        (1, {"columns": {"price": "2"}}, "Tin mug 0, Ferry punt 2, Wool cap 0"),
        (2, coins("po=1, pp=0.1, pc=0.01"), "Farolillo 0, Mula terca 1, Cucharón 0"),
        (3, {}, "Eel trap 2, Oar 1"),
        (4, {}, "Eel trap 2, Oar 1, Punt 3, Tar pot 1"),
        (5, {}, "Wiosło 2, Czółno 3, Więcierz 2"),
        (5, {"columns": {"name": "1", "price": "2"}}, "Wiosło 2, Czółno 3, Więcierz 2"),
        (6, {"unit": "cp"}, "Aalsuppe 0, Ruder 1"),
        (7, {}, "Ruder 1, Stechkahn 3"),
        (9, {}, "Glow rod 2, Air sled 5"),
        (10, {}, "Punt 3, Coracle 1"),
        (11, {}, "Oar 1"),
        (12, {}, "Twine 0, Lodestar 2, Barge 3, Pearl 2, Kite 1"),
        (13, {}, "Oar 1, Punt 3"),
        (17, {}, "Puzzle latch 2, Vault dial 3"),
        (18, {}, "Boat hook 1, Sword 2"),
        (19, {"roles": [(0, 1, "price")]}, "Tin mug 0, Ferry punt 3, Wool cap 0"),
        (20, {}, "Reed hat 1, River yacht 4"),
        (
            21,
            coins("cr=1, eb=1, ¢=0.01, g.p.=1"),
            "Glow rod 2, Pager 2, Newspaper 0, Felt hat ?, Wool cloak 1",
        ),
    ],
)
def test_the_small_lists(number, choices, right):
    assert levels(small(number, **choices)) == right


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (1, "Which column of table 1 is the price"),
        (19, "Which column of table 1 is the price"),
        (2, "coins worth: pc, po and pp"),
        (21, "coins worth: cr, eb, gp and ¢"),
        (14, "aligned with spaces, which is not read"),
        (15, "JSON, which is not read"),
    ],
)
def test_the_small_lists_that_stop_name_the_cause(number, cause):
    with pytest.raises(Refusal, match=cause):
        small(number).items()


def test_what_is_assumed_or_left_out_is_said():
    assert "Plain numbers count as gold. Above them: “Alle Preise in Kupfer.”" in small(6).remarks.values()
    assert [(it.name, it.aside) for it in small(3).items() if it.aside] == [
        ("Omens", "table 2 is left out: a die table")
    ]
    assert "Left out: the text outside the tables." in small(11).remarks.values()


def test_categories_difficulties_and_written_prices_reach_the_chart(game):
    before = game.the(Cost, "Sword")
    for number in (10, 12, 17, 18):
        plan = ImportPlan(game.campaign, small(number).items())
        game.commit(plan.draft())
    assert [game.the(Cost, name).category for name in ("Punt", "Boat hook")] == ["Boats", "Hand weapons"]
    assert (game.the(Cost, "Sword").category, game.the(Cost, "Sword").price) == (before.category, "30 gp")
    assert [step.name for step in plan.having("change")] == ["Sword"]
    assert (game.the(Cost, "Vault dial").difficulty, game.the(Cost, "Pearl").price) == (2, "20-60 gp")


def test_a_written_price_goes_when_a_list_gives_another_level(game):
    prices = []
    for text in ("Item,Price (sp)\nOar,30", "Item,Level\nOar,1", "Item,Level\nOar,4"):
        game.commit(ImportPlan(game.campaign, pasted(text).items()).draft())
        prices.append(game.the(Cost, "Oar").price)
    assert prices == ["30 sp", "30 sp", ""]


LAYOUTS = {
    "unknown headings over coins": "Tuote;Paino;Väärtus\nOar;2 kg;3 mk\nPunt;90 kg;140 mk",
    "beside, under other names": "Weapon,Cost,,Boat,Cost\nOar,3,,Punt,140",
    "rising prices before the names": "3,Oar\n140,Punt",
    "a weapon after its maker": "Maker,Weapon,Price\nAna,Oar,3\nBo,Punt,140",
    "pieces that are no coins": "Piece,Price\nOar,3\nPunt,140",
    "a size beside the price": "Item,Price,Size\nOar,3,S\nPunt,140,XL",
    "between two rules": "---\n|Item|Cost|\n|-|-|\n|Oar|3|\n---\n\n|Item|Cost|\n|-|-|\n|Punt|140|",
    "after a fence": "~~~\n\n|Item|Cost|\n|-|-|\n|Oar|3|\n\n```{r x}\n|Item|Cost|\n|-|-|\n|Punt|140|",
    "a row that starts with a tag": "Item | Cost\n-|-\n<b>Oar</b> | 3\nPunt | 140",
    "a table in a note": 'Item,Cost,Notes\nOar,3,"see <table> 4"\nPunt,140,"a\n|b|c|\nd"',
    "beside, with no header": "Oar,3,Punt,140",
    "below, in another order": "Item,Weight,Cost\nOar,20,3\n\nBoats\nCost,Item,Weight\n140,Punt,9000",
    "numbered rows": "d4,Item,Cost\n1,Oar,3\n2,Punt,140",
    "above a die table with a gap": "|Oar|3|\n|Punt|140|\n\n|1|Fog|\n|2|Rain|\n|3|Hail|\n|8|Sun|",
    "a grid of lines": "+--+--+\n| Item | Cost |\n+==+==+\n| Oar | 3 |\n+--+--+\n| Punt | 140 |\n+--+--+",
    "a blank line in a table": "|Item|Cost|\n|-|-|\n|Oar|3|\n\n|Punt|140|",
    "bars alone": "Item|Cost\nOar|3\nPunt|140",
    "thousands of the only coin": "Item,Cost\nOar,Cr3\nPunt,0.14 kCr",
    "spans and footnotes": "<table><tr><th>Group<th>Item<th>Cost\n\n<tr><td rowspan=2>Boats<td>Oar"
    "<td>3<sup>1</sup>\n\n<tr><td>Punt<td><s>9</s>140</table>",
    "the plainest of two prices": "Item,Resale price,Price\nOar,0.5,3\nPunt,70,140",
    "beside, in unequal widths": "Item,Cost,Item,Crew,Cost\nOar,3,Punt,two,140",
    "numbers among the headings": "名称,2,3,価格\nOar,0,1,3\nPunt,4,5,140",
    "below a guide": "|Examples|Cost|\n|-|-|\n|Ale, pie, eel|1-9|\n|Ox, hay, ram|10+|\n\n|Oar|3|\n|Punt|140|",
    "keys and addresses first": "Avain,Sivu,Nimi,Hinta\nan_oar,w?ID=1,Oar,3\nflat_boat,w?ID=2,Punt,140",
    "a value beside a rent": "Item,Value,Rent\nOar,3 gp,1 cp\nPunt,140 gp,2 sp",
    "amounts before the names": "Amount,What,Price\n1 pair,Oar,3\n2 hulls,Punt,140",
    "qualities before the names": "Tier,Boat,Price\nPoor,Oar,3\nFine,Punt,140",
    "grades before a description": "Tier,Description,Price\nPoor,Oar,3\nFine,Punt,140",
    "dots beside a range": "Item,Rating,Range\nOar,•,50 yards\nPunt,•••,9 yards",
    "a row to each header": "Rarity,Boat,Cost\nCommon,Oar,3\nRarity,Boat,Cost\nCommon,Punt,140",
    "a picture after a count": "<table><tr><th>Qty<th>Item<th>Cost<tr><td>2<td><img alt=Icon>Oar<td>3"
    "<tr><td>1<td>Punt<td>140 <img alt></table>",
    "a book beside the price": "Item,Price,Book\nOar,3,CB\nPunt,140,PB",
    "icons before the numbers": "<table><tr><td>Oar<td><img alt=Silver>30<tr><td>Punt<td>140</table>",
    "shillings alone": "Item,Price\nOar,3/-\nPunt,140/-",
    "yen in two parts": "名称,価格\nOar,3円\nPunt,0万140円",
    "beside, each in two coins": "Item,Cost,Cost d,Boat,Cost,Cost d\nOar,3,720,Punt,140,33600",
    "highlighted": "|Item|Cost|\n|-|-|\n|Oar|==3 gp==|\n|Punt|140 gp|",
    "dollars and cents": "Item,Cost\nOar,300¢\nPunt,$140",
    "a coin in the plural": "Item,Cost\nOar,1 tael\nPunt,140 taels",
    "under a German heading for animals": "Tier;Preis\nOar;3 D\nPunt;140 D",
    "a Korean heading": "이름,무게,가격\nOar,20,3\nPunt,9000,140",
    "coins as icons": "<table><tr><td><img alt=oar.png>Oar<td>30 <img alt=Silver><tr><td>Punt"
    "<td>140 <a><img alt=Gold></a></table>",
    "a program's keys first": "Tunnus,Nimi,Hinta\ngear-2-oar,Oar,3\nboat-1-punt,Punt,140",
    "below the coins": "# Currency\n|Sign|Name|Value|\n|-|-|-|\n|C|Crown|9|\n# Boats\n|Oar|3|\n|Punt|140|",
    "under the word for a coin": "Item,Coin,Tags\nOar,3,2 uses\nPunt,140,",
    "a row after stray tags": "<thead><tr><th>Item</th>\n</tr></thead>| Oar | 3 gp |\n| Punt | 140 gp |",
    "from Google Sheets": "<table class=waffle><tr><th><th>A<th>B<tr><th>1<td>Item<td>Cost"
    "<tr><th>2<td>Oar<td>3<tr><th>3<td>Punt<td>140</table>",
    "at a rate in coin": "Hireling,Coin per day\nOar,3\nPunt,140",
    "above a table of details for each": "|Item|Cost|\n|-|-|\n|Oar|3|\n|Punt|140|\n\n"
    + "".join(f"|Size|Rarity|Cost|Book|\n|-|-|-|-|\n|1|{row}|Core|\n\n" for row in ("8R|3", "8R|140", "5|9")),
    "silver pieces in Portuguese": "Item;Preço\nOar;3 pp\nPunt;140 pp",
    "a price below another": "|Item|Cost|\n|-|-|\n|Oar|3 gp<br>*90 sp*|\n|Punt|<b>140 gp</b><br>900 kr|",
    "a grade with no heading first": "Laatu,,Tuote,Hinta\n0,Huono,Oar,3\n4,Hyvä,Punt,140",
    "below rates of exchange": "|10 copper|1 silver|\n|10 silver|1 gold|\n\n|Item|Cost|\n|Oar|3|\n|Punt|140|",
    "a price below another in a cell": 'Item,Cost\nOar,"3 gp\n90 sp"\nPunt,140 gp',
    "thousands beside plain numbers": "Item,Cost\nOar,3\nPunt,0.14k",
    "beside a table of hit points": "|Item|Cost|\n|-|-|\n|Oar|3|\n|Punt|140|\n\n|Foe|HP|\n|-|-|\n|Eel|12|",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert levels(pasted(LAYOUTS[layout])) == "Oar 1, Punt 3"


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ("Tuote;Väärtus;Paino\nOar;3;2\nPunt;140;90", ["column"]),
        ("Tuote;Paino;Väärtus\nOar;2 naulaa;3", ["column"]),
        ("Tuote;Koko;Muuta\nOar;iso;2 kertaa\nPunt;iso;\nNet;pieni;", ["column"]),
        ("Item,Cost\nOar,3s\nEel,4k", ["coins"]),
        ("Item,Cost\nOar,5c\nPunt,200c\nInk,8gp", ["coins"]),
        ("Item,Cost\nOar,5c\nPunt,20s\nInk,8g", []),
        ("n,tier,val\nOar,1,30", ["basis"]),
        ("Item,Upkeep cost,To buy\nOar,20,3 gp", ["column"]),
        ("Item,Buy price,Seller,Sell price\nOar,30,Ana,1", ["column"]),
        ("Item,Price,Maker,Cost\nOar,30,Ana,1", ["column"]),
        ("Item,Price\nHut,$900\nFleet,$2 bn", ["coins"]),
        ("Objeto,Precio\n" + "".join(f"Remo {'x' * n},{n % 4}\n" for n in range(8)), ["basis"]),
        ("Nom;Prix;Unité\nRame;3;PA\nBarque;140;PO", ["coins"]),
        ("Item,Market price,Cost\nWand,30,15", ["column"]),
        ("Objeto,Precio\nRemo,5 monedas\nPan,30 monedas de cobre", ["coins"]),
        ("Item,Price\nSled,5 K\nShip,120 K", ["coins"]),
        ("nome,valor,custo_po\nRemo,1,30\nBote,2,140", ["column"]),
        ("Item,Price (1000 gp)\nKeep,40", ["coins"]),
        ("Item,Price\nGum,5¢\nHat,30", ["coins"]),
        ("Item,Level,Price\nHat,1,3 crowns\nAle,0,2 groats", ["basis", "coins"]),
    ],
)
def test_doubts_are_put_together(text, doubts):
    assert list(pasted(text).doubts) == doubts


def test_one_answer_serves_every_table_under_the_same_headings():
    text = "".join(f"|Tuote|Väärtus|Paino|\n|-|-|-|\n|{row}|\n\n" for row in ("Oar|3|20", "Punt|140|9"))
    assert levels(pasted(text, roles=[(0, 1, "price")])) == "Oar 1, Punt 3"
    assert levels(pasted(text, roles=[(0, 1, "price")], ticks={0: False})) == "Punt 3"


def test_a_list_beside_a_priced_one_is_asked_about_and_never_takes_its_neighbour_s_prices():
    text = "|Item|Marks|Item|Price|\n|-|-|-|-|\n|Oar|3|Punt|140|\n\n|Net|Marks|\n|-|-|\n|Seine|30|"
    assert "“Marks”" in pasted(text).doubts["column"]
    assert levels(pasted(text, roles=[(0, 1, "price")])) == "Oar 1, Punt 3, Seine 2"


def test_with_no_sure_price_only_the_longest_tables_are_asked_about():
    text = "|Työ|Päivät|\n|-|-|\n|Soutu|2|\n\n|Tuote|Markkaa|\n|-|-|\n|Oar|3|\n|Punt|140|"
    assert pasted(text).doubts == {"column": "Which column of table 2 is the price? It may be “Markkaa”."}
    assert levels(pasted(text, roles=[(1, 1, "price")])) == "Oar 1, Punt 3"


@pytest.mark.parametrize("index", ["{0}", "Letter {0[0]}"])
def test_the_headings_of_an_index_are_no_categories(index):
    names = ("Punt", "Raft", "Skiff")
    sections = [f"## {index.format(name)}\n|Item|Cost|\n|-|-|\n|{name}|30|\n" for name in names]
    assert categories("# Boats\n" + "".join(sections)) == ["Boats"] * 3
    assert categories("# Boats\n" + sections[0]) == [index.format("Punt")]


def test_figures_are_no_types_but_a_type_may_hold_a_number():
    assert categories("Item,Class,Cost\nPunt,Hull 1.5,140") == [""]
    assert categories("Item,Type,Cost\nPole,2-handed,10") == ["2-handed"]


def test_goods_that_several_towns_sell_are_still_the_names():
    town = "|Supplies|Price|Stock|\n|-|-|-|\n|Oar|3|{0} days|\n|Punt|140|{0} weeks|\n\n"
    reading = pasted("".join(map(town.format, ("Some", "Odd", "Most"))))
    assert {item.name for item in reading.items() if item.fields} == {"Oar", "Punt"}


def test_a_range_may_start_at_free_and_a_remark_names_no_sum():
    assert levels(pasted("Item,Cost\nWater,Free-1 cp\nRite,Varies (10-90 gp)\nOar,3 gp")) == "Water 0, Oar 1"


def test_a_chapter_s_opening_names_the_coin_but_a_far_remark_does_not():
    rest = "\n\nMore is said here." * 6 + "\n\n|Item|Cost|\n|-|-|\n|Punt|140|"
    assert levels(pasted("All prices are in silver." + rest)) == "Punt 2"
    assert levels(pasted("Wages are in silver, and in the next chapter." + rest)) == "Punt 3"
    assert levels(pasted("Prices are in gold, but serfs pay in copper.\nItem,Cost\nPunt,140")) == "Punt 3"


def test_platinum_alone_is_still_platinum_in_english_or_at_the_worth_given():
    assert levels(pasted("Service,Fee\nPunt,14 pp")) == "Punt 3"
    assert levels(pasted("Item,Preço\nPunt,14 pp", **coins("pp=0.1"))) == "Punt 1"


def test_a_ragged_table_that_looks_like_lists_side_by_side_is_asked_about():
    assert list(pasted("|Towar|ga|\n|x|y|\n|Oar|30|1||Net|12|3|").doubts) == ["column"]


def test_a_table_that_is_commented_out_is_not_dropped_without_a_word():
    reading = pasted(f"<!--\n|Item|Cost|\n|-|-|\n|Crown|900|\n-->\n\n{OAR}")
    assert (levels(reading), reading.remarks["left out"]) == ("Oar 1", "Left out: what is commented out.")


def test_one_question_serves_the_tables_whose_headings_begin_alike():
    heads = {"Oar|1|3": "Vana|Uus (terve)", "Punt|9|140": "Vana|Uus"}
    text = "".join(f"|Ese|{head}|\n|-|-|-|\n|{row}|\n\n" for row, head in heads.items())
    assert pasted(text).doubts["column"].count("Which") == 1
    for answer in ({"roles": [(0, 2, "price")]}, {"columns": {"price": "Uus (terve)"}}):
        assert levels(pasted(text, **answer)) == "Oar 1, Punt 3"


def test_a_word_after_the_numbers_of_one_table_among_several_is_not_the_only_coin():
    text = "".join(f"|Item|Cost|\n|-|-|\n|{row}|\n\n" for row in ("Oar|30", "Punt|140", "Fleet|4 {}"))
    assert list(pasted(text.format("lakh")).doubts) == ["coins"]
    assert levels(pasted(text.format("mln"))) == "Oar 2, Punt 3, Fleet 6"


def test_a_cell_too_many_in_markdown_is_not_dropped():
    assert levels(pasted("|Item|Cost|\n|-|-|\n|Oar|30|\n|Punt|2|140|")) == "Oar 2, Punt ?"


def test_hidden_sheets_are_left_out_and_named(tmp_path):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet, name in ((book.active, "Oar"), (book.create_sheet("Plot"), "Crown")):
        sheet.append(["Item", "Price"])
        sheet.append([name, 30])
    book["Plot"].sheet_state = "hidden"
    book.save(data)
    (tmp_path / "list.xlsx").write_bytes(data.getvalue())
    reading = Reading(tables.from_file(tmp_path / "list.xlsx"), Choices())
    assert (levels(reading), reading.remarks["left out"]) == ("Oar 2", "Left out: the hidden sheet “Plot”.")


def test_a_full_chart_takes_no_more_but_imports_back(game, monkeypatch):
    game.do(chart.save_cost, Cost(name="Ballad", level=1, notes="\n".join("verse" * 100)))
    costs = chart.chart_of(game.campaign)
    monkeypatch.setattr(limits, "CHART", len(costs) - 1)
    monkeypatch.setattr(limits, "LIST_ROWS", len(costs) + 1)
    items = pasted(exporting.delimited(exporting.chart_rows(costs))).items()
    assert game.commit(ImportPlan(game.campaign, items).draft()) is None
    with pytest.raises(Refusal, match="items on the chart"):
        ImportPlan(game.campaign, pasted("Item,Level\nOpal,1").items())


@pytest.mark.parametrize(
    "price",
    ["x10p", "5 × normal", "+50%", "2d6 gp", "1d6x10p", "(1 day)", "see page 9", "500/2500", "5+/4p"],
)
def test_a_formula_is_neither_a_price_nor_a_coin_and_stops_nothing(price):
    reading = pasted(f"Item,Price\nOar,3p\nGilding,{price}")
    assert (levels(reading), reading.items()[1].aside) == ("Oar 1", f"it has “{price}” for a price")


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        ("Radio,5,30\nRadio,8,140", "Radio 2, Radio (TL 8) 3"),
        ("Radio,5,free\nRelay,6,varies\n,7,30\n,8,140", "Radio 0, Relay (TL 7) 2, Relay (TL 8) 3"),
        ("Radio,5,30\n,8,140", "Radio 2, 8, 140 ?"),
        ("Old,,\nRadio,5,30\nNew,,\nRadio,8,140", "Radio 2, Radio 3"),
    ],
)
def test_rows_under_one_name_are_told_apart_by_another_column(rows, right):
    assert levels(pasted(f"Item,TL,Price\n{rows}")) == right


def test_wiki_links_and_footnote_marks_are_no_part_of_a_name():
    text = "|Item|Cost|\n|-|-|\n|[[Oar]] *|3 🪙[^1]|\n|[[boats/punt\\|Punt]]|140 🪙|"
    assert levels(pasted(text)) == "Oar 1, Punt 3"


def test_a_header_in_any_language_may_repeat_within_a_table():
    text = "|Veneet|Paino|Väärtus|\n|-|-|-|\n|Punt|9 kg|140 mk|\n|Verkot|Paino|Väärtus|\n|Seine|2 kg|30 mk|"
    assert (levels(pasted(text)), categories(text)) == ("Punt 3, Seine 2", ["Veneet", "Verkot"])


@pytest.mark.parametrize(
    "other",
    [
        "|Luz|Duración|\n|-|-|\n|Vela|2 horas|\n|Farol|6 horas|",
        "|Item|Rarity|\n|-|-|\n|Crown|★★★|\n|Cap|★|",
        "|Level|Load|Effect|\n|-|-|-|\n|0|Light|None|\n|1|Heavy|Slow|",
        "||pp|po|pc|\n|-|-|-|-|\n|Platino|1|5|500|\n|Oro|1/5|1|100|\n|Cobre|1/500|1/100|1|",
    ],
)
def test_a_rule_book_s_other_tables_ask_nothing(other):
    reading = pasted(f"|Objeto|Costo (po)|\n|-|-|\n|Remo|3|\n\n{other}")
    assert (levels(reading), bool(reading.layouts[1].left_out)) == ("Remo 1", True)


def test_beside_headed_prices_other_money_is_asked_about():
    text = "|Objeto|Costo (po)|\n|-|-|\n|Remo|3|\n\n|Bandido|Botín|\n|-|-|\n|Tuerto|30 po|"
    assert "table 2 is the price? It may be “Botín”" in pasted(text).doubts["column"]
    assert levels(pasted(text, ticks={1: False})) == "Remo 1"
    for answer in ({"ticks": {1: True}}, {"roles": [(1, 1, "price")]}, {"columns": {"price": "2"}}):
        assert levels(pasted(text, **answer)) == "Remo 1, Tuerto 2"
    assert levels(pasted(text.replace("Botín", "Salario"))) == "Remo 1, Tuerto 2"


def test_a_title_row_names_a_table_in_a_document():
    assert categories("## Speed\n\n|Boats||\n|-|-|\n|Item|Cost|\n|Punt|140|") == ["Boats"]


def test_one_title_row_names_lists_side_by_side():
    assert categories("|Boats||||\n|-|-|-|-|\n|Item|Cost|Item|Cost|\n|Punt|140|Skiff|90|") == ["Boats"] * 2


def test_a_table_of_modifiers_is_left_out():
    reading = pasted("|State|Cost|\n|-|-|\n|Worn|-1|\n|Fair|0|\n|Fine|+1|\n\n" + OAR)
    assert (levels(reading), str(reading.layouts[0])) == ("Oar 1", "a table of modifiers")


def test_another_game_s_type_sorts_new_goods_only_and_never_by_a_code(game):
    before = game.the(Cost, "Sword").category
    game.commit(
        ImportPlan(game.campaign, pasted("Item,Type,Cost\nSword,Melee,30\nGaff,Melee,9").items()).draft()
    )
    assert [game.the(Cost, name).category for name in ("Sword", "Gaff")] == [before, "Melee"]
    assert categories("Item,Type,Cost\nZip gun,P,30\nSten,SMG,90\nGaff,Melee,9") == ["", "", ""]


def test_coins_are_known_by_their_rates_but_goods_may_be_named_like_coins():
    coins = "||CP|GP|\n|-|-|-|\n|Copper piece|1|1/100|\n|Gold piece|100|1|\n\n"
    assert levels(pasted(coins + OAR)) == "Oar 1"
    assert levels(pasted("Item,Price\nCoin purse,3\nChess piece,12")) == "Coin purse 1, Chess piece 2"


def test_a_surcharge_and_a_discount_do_not_make_a_table_of_modifiers():
    text = "Item,Price\nOar,3\nGilt,+100\nUsed,-5\nNet,12\nPunt,140"
    assert levels(pasted(text)) == "Oar 1, Gilt 3, Used ?, Net 2, Punt 3"


@pytest.mark.parametrize("header", ["Weapon|Level", "Boat|Resources"])
def test_levels_of_goods_are_read_beside_a_table_of_prices(header):
    assert levels(pasted(f"{OAR}|{header}|\n|-|-|\n|Ram|4|", basis="price")) == "Oar 1, Ram 4"


def test_a_row_that_is_taken_for_a_second_header_is_listed():
    items = pasted("Item,Price\nOar,3\nService,price varies\nPunt,140").items()
    assert [(it.row, it.aside) for it in items] == [(2, ""), (3, "the header"), (4, "")]


def test_a_namesake_at_another_price_is_no_repeat(game):
    plan = ImportPlan(game.campaign, pasted("Item,Price\nOar,3 gp\nOar,3GP\nOar,8 gp").items())
    assert [(step.action, step.name) for step in plan.steps] == [
        ("add", "Oar"),
        ("skip", "Oar"),
        ("add", "Oar (8 gp)"),
    ]
    plan = ImportPlan(game.campaign, pasted("Item,Level\nOar,1\nOar,2").items())
    assert [step.action for step in plan.steps] == ["add", "unusable"]


@pytest.mark.parametrize("header", ["Coin|Value in GP", "Münze|Wert", "Moeda|Valor"])
def test_a_table_of_coins_is_left_out_till_it_is_ticked(header):
    text = f"|{header}|\n|-|-|\n|Groat|0.1|\n|Crown|10|\n\n|Item|Cost|\n|-|-|\n|Oar|3 gp|"
    assert (levels(pasted(text)), str(pasted(text).layouts[0])) == ("Oar 1", "a table of coins")
    assert levels(pasted(text, ticks={0: True})) == "Groat 0, Crown 2, Oar 1"


def categories(text):
    return [item.heading for item in pasted(text).items() if item.fields]


OAR = "|Item|Speed|Cost|\n|-|-|-|\n|Oar|2 mph|3 gp|\n\n"


@pytest.mark.parametrize(
    "above",
    [
        "## 5.10 Boats",
        "# Boats",
        ": Boats",
        "## Boats[Bearbeiten]",
        "## Boats¶",
        "## Boats\n\nTODO",
        "## Boats ## {#boats .wide}",
        "## Table 5-2: Boats",
        "Boats\n=====",
        "## Boats\n\n**1 gold = 10 silver**",
        "## Boats\n\n**No haggling.**",
        "## Boats\n\nAsk the ferryman:",
        "**Boats**\n\nAll are sold as seen.",
        "**Carts**\n\n## Boats",
        "## Boats\n\n**Carts**\n\n|Item|Speed|\n|-|-|\n|Dray|slow|",
        "---\ndate made: today\n---\nBoats",
        "## Carts\n\n### Old\n\n## Boats\n\n### Speed\n\nHalved upstream.",
    ],
)
def test_the_category_is_the_heading_that_names_the_goods(above):
    assert categories(f"{above}\n\n{OAR}") == ["Boats"]


def test_tables_under_one_heading_are_told_apart_by_their_headers():
    text = "## Inn\n\n|Zimmer|Preis|Essen|Preis|\n|-|-|-|-|\n|Gut|7|Gut|3|\n\n" + OAR
    assert categories(text) == ["Zimmer", "Essen", "Inn"]
    assert categories(text.replace("Essen", "Es gibt...")) == ["Zimmer", "Inn", "Inn"]


def test_a_plain_caption_or_a_bold_row_is_a_category():
    assert categories(f"## Saddles\n\nBoats and their gear\n\n{OAR}") == ["Boats and their gear"]
    assert categories("**Boats**\nPunt\t140\nSkiff\t90") == ["Boats"] * 2


def test_a_sentence_in_a_table_is_no_category():
    assert categories("Item,Cost\nRooms\nAll are let by the night.\nLoft,30") == ["Rooms"]
    assert categories(f"Item,Cost\nRooms\n{'Mind the step. ' * 30}\nLoft,30") == ["Rooms"]
    assert categories("Item,Cost\nRooms\n* with bath\n>\nLoft,30") == ["Rooms"]


def test_a_group_ends_where_the_alphabet_resumes():
    text = "Item,Cost\nBait,10\nNet\nSmall,10\nLarge,20\nDrift,30\nOar,10\nPunt,90"
    assert categories(text) == ["", "Net", "Net", "Net", "", ""]
    assert categories(text + "\nRaft,9\nSail,9\nTar,9\nBucket,9") == ["", "Net", "Net", "Net", *[""] * 6]
    assert categories(text + "\nBucket,9") == ["", *["Net"] * 6]
    strays = "".join(f"{name},10\n" for name in ("Adze", "Awl", "Axe", "Wand", "Bag", "Bail", "Bait"))
    assert categories(text.replace("Bait,10\n", strays))[-3:] == ["Net", "", ""]
    assert categories(text.replace("Bait,10\n", "")) == ["Net"] * 5


def test_a_thing_with_no_price_in_a_long_alphabet_is_no_group():
    rows = "".join(f"{letter}-frame,{'' if letter == 'K' else 10}\n" for letter in "ABCDEFGHIJKLMNO")
    assert categories(f"Item,Cost\n{rows}") == [""] * 14
    assert [item.aside for item in pasted(f"Item,Cost\n{rows}").items() if item.aside] == ["a remark"]


def test_weapons_may_be_known_by_their_model_numbers():
    assert levels(pasted("Weapon,Price,Effect\nS71,30,Bleeding\nP90,140,Burning")) == "S71 2, P90 3"
    assert levels(pasted("Hireling,Weapon,Price\nGuard,d6,30\nKnight,d8,140")) == "Guard 2, Knight 3"


def test_a_row_that_says_it_has_no_price_is_listed_and_stops_nothing():
    items = pasted("Item,Price,Weight\nOar,3 gp\nBait,free\nBarge,sem preço").items()
    assert [(it.name, it.aside) for it in items if it.aside] == [("Barge", "it has “sem preço” for a price")]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Ware;Preis\nKahn;1.200", "Kahn 4"),
        ("Objeto;Precio\nBote;1,200", "Bote 4"),
        ("Ware;Preis\nKahn;1.200\nAal;0.5", "Kahn ?, Aal 0"),
    ],
)
def test_the_language_settles_a_point_that_the_prices_leave_open(text, right):
    assert levels(pasted(text)) == right


@pytest.mark.parametrize(
    "text", ["## Gear\n- Oar: 3 gp\n- Net: 12 gp\n- Barge: 1,500 gp", "Cog: 9,000 gp\nBarge: 1,500 gp"]
)
def test_bullets_are_refused_rather_than_cut_at_a_price_s_comma(text):
    with pytest.raises(Refusal, match="prose or text aligned with spaces"):
        pasted(text)


@pytest.mark.parametrize("header", ["", "Item,Cost\n"])
def test_a_phrase_about_the_price_is_no_header(header):
    items = pasted(f"{header}Oar,3 gp\nBarge,price varies\nPunt,140 gp").items()
    assert [(it.name, bool(it.fields)) for it in items] == [("Oar", True), ("Barge", False), ("Punt", True)]


def test_a_range_may_be_open_at_the_top():
    assert levels(pasted("Item,Cost\nBarge,2500 - 10000+ gp")) == "Barge 4"


def test_shillings_and_pence_are_asked_about_with_the_other_coins():
    text = "Item,Price\nSling,6/-\nNet,1 GC 10/-\nDart,10/6\nPin,-/9"
    assert pasted(text).coins == "d=?, gc=?, s=?"
    reading = pasted(text, **coins("gc=20, s=1, d=1/12"))
    assert (levels(reading), reading.items()[2].price) == ("Sling 1, Net 2, Dart 2, Pin 0", "10/6")


def test_a_word_after_a_coin_makes_no_new_coin_unless_it_tells_two_apart():
    assert levels(pasted("Objet,Prix\nRame,3 po\nBarque,140 po min")) == "Rame 1, Barque 3"
    assert pasted("Towar;Cena\nSieć;3 szt. złota\nHak;9 szt. srebra").coins == "szt srebra=?, szt złota=?"


def test_thousands_of_a_coin_s_plural_are_thousands():
    text = "Item,Price\nPin,1 credit\nOar,3 credits\nBarge,2 kcredits"
    assert levels(pasted(text)) == "Pin 1, Oar 1, Barge 4"


def test_a_heading_may_name_its_coin_in_wide_brackets():
    assert pasted("名称,価格（両）\nOar,30").items()[0].price == "30 両"


def test_stars_are_no_coin():
    with pytest.raises(Refusal, match="No table"):
        pasted("Item,Price\nOar,3★\nPunt,5★").items()


def test_names_may_start_with_a_number():
    text = "Broń,Opis rany,Cena\n.44 Hawk,lekka,30\n.50 Bear,ciężka,140"
    assert levels(pasted(text)) == ".44 Hawk 2, .50 Bear 3"


@pytest.mark.parametrize(
    "text",
    [
        "Nazwa;Rodzaj;Cena\nPunt;Boats;140\nSkiff;Boats;90\nSeine;Nets;30\nFyke;Nets;20\nA;Bait;9\nB;Bait;9",
        "Kategorie;Ware;Preis\nBoats;Punt;140\n;Skiff;90\nNets;Seine;30\n;Fyke;20",
        "Boats,,Nets,\nItem,Cost,Item,Cost\nPunt,140,Seine,30\nSkiff,90,Fyke,20",
    ],
)
def test_a_sheet_s_groups_are_categories_in_any_language(text):
    items = pasted(text).items()
    found = [it.fields.get("category", it.heading) for it in items if it.fields]
    assert found[:4] == ["Boats", "Boats", "Nets", "Nets"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Stan", "Worn,Fine,Fair,Worn,Fine,Fair"),
        ("Type", "Piercing,Piercing,Crushing,Crushing,Slashing,Slashing"),
        ("Special", "Thrown,,Reach,,Heavy,"),
        ("In stock", "Yes,Yes,Yes,No,No,No"),
        ("Category", ",Poison,,,,"),
    ],
)
def test_other_columns_make_up_no_category(heading, cells):
    rows = (f"Thing {'x' * at},30,{cell}" for at, cell in enumerate(cells.split(",")))
    assert categories("\n".join([f"Item,Price,{heading}", *rows])) == [""] * 6


def test_a_guessed_type_moves_no_standard_line(game):
    shops = zip(("Sword", "A", "B", "C", "D", "E"), sorted(["Forge", "Mart", "Quay"] * 2), strict=True)
    text = "Item,Level,Type,Shop\n" + "".join(f"{name},1,M,{shop}\n" for name, shop in shops)
    sword, new, *_ = ImportPlan(game.campaign, pasted(text).items()).steps
    assert (sword.cost.category, new.cost.category) == (game.the(Cost, "Sword").category, "Forge")


def test_a_column_s_number_answers_for_the_table_in_doubt_alone():
    text = "|Item|Price|Load|\n|-|-|-|\n|Oar|3 gp|20|\n\n|Boat|Old|New|\n|-|-|-|\n|Punt|9 gp|140 gp|"
    assert levels(pasted(text, columns={"price": "3"})) == "Oar 1, Punt 3"


@pytest.mark.parametrize("heading", ["Mana cost", "XP_Cost", "Point cost", "Price modifier"])
def test_a_cost_that_is_not_in_money_is_no_price(heading):
    spells = f"|Name|{heading}|\n|-|-|\n|Gust|12|\n|Calm|30|"
    assert levels(pasted(OAR + spells)) == "Oar 1"
    assert list(pasted(spells).doubts) == ["column"]
    assert levels(pasted(f"Name,{heading},Price\nWand,3,200")) == "Wand 3"


@pytest.mark.parametrize("heading", ["Coste en mp", "Price point", "Energy cell cost", "Cost with modifiers"])
def test_a_price_may_still_mention_such_a_word(heading):
    assert levels(pasted(f"Item,{heading}\nOar,30")) == "Oar 2"


def test_a_coin_s_plural_is_not_asked_about_but_a_longer_name_is():
    text = "Ware;Preis\nRuder;1 Krone\nNetz;30 Kronen\nKahn;1 Dukat\nBoot;20 Dukaten\nYacht;9 Dukaton"
    assert pasted(text).coins == "dukat=?, dukaton=?, krone=?"
    answered = pasted(text, **coins("krone=0.1, dukat=1, dukaton=20"))
    assert levels(answered) == "Ruder 0, Netz 1, Kahn 1, Boot 2, Yacht 3"
    assert levels(pasted("Ware;Preis\nNetz;30 Kronen", **coins("krone=0.1"))) == "Netz 1"


def test_a_coin_of_two_letters_is_no_plural():
    assert pasted("Item,Price\nOar,3 ss\nPunt,4 gp").coins == "gp=?, ss=?"


def test_golden_is_no_plural_of_gold():
    assert list(pasted("Item,Price\nOar,3 golden lions\nPunt,4 golden dragons").doubts) == ["coins"]
    assert levels(pasted("Item,Price,Look\nCup,30,Silvery\nRing,40,Silvery")) == "Cup 2, Ring 2"


def test_an_answer_between_two_prices_brings_no_new_question():
    text = "|Boat|Buy price|Hire price|\n|-|-|-|\n|Punt|40 gp|1 gp|\n\n|Loss|Paid out|\n|-|-|\n|Oar|3 gp|"
    assert pasted(text).open == [0, 1]
    assert levels(pasted(text, roles=[(0, 1, "price")], ticks={1: False})) == "Punt 2"


@pytest.mark.parametrize("mark", ["├─", "└──"])
def test_a_branch_before_a_name_is_no_part_of_it(mark):
    assert levels(pasted(OAR.replace("Oar", f"{mark} Oar"))) == "Oar 1"


@pytest.mark.parametrize("price", ["50 pa cada", "50 pa od osoby", "50(200) pa", "50 (2,000) pa"])
def test_a_remark_is_no_part_of_the_coin_and_does_not_hide_it(price):
    text = f"Item;Preço\nRemo;{price}\nBote;40 po"
    assert pasted(text).coins == "pa=?, po=?"
    assert levels(pasted(text, **coins("po=1, pa=0.1"))) == "Remo 1, Bote 2"


@pytest.mark.parametrize("mark", "\t,;")
def test_a_name_may_begin_with_a_quoted_nickname(mark):
    text = 'Item|Price\n"Old Bess" punt|40\n"Net|""fine"" mesh" |3'.replace("|", mark)
    assert levels(pasted(text)) == f'"Old Bess" punt 2, Net{mark.strip() or " "}"fine" mesh 1'


def test_a_table_of_multipliers_is_left_out_though_some_lack_their_sign():
    grades = "|Grade|Price|\n|-|-|\n|Fine|x2|\n|Good|1,5×|\n|Poor|0,5|"
    assert levels(pasted(OAR + grades)) == "Oar 1"
    assert levels(pasted("Item,Price\nSaddle,25\nBarding,x4\nGilding,x2")) == "Saddle 2"


def test_cells_pasted_into_a_document_are_a_table():
    text = f"{OAR}## Boats\n\n1.\tHaggle 2 times\n2.\tPay 5 gp\n\nPunt\t40 gp\n10 ft. raft\t3 gp"
    assert levels(pasted(text)) == "Oar 1, Punt 2, 10 ft. raft 1"
    assert categories(text) == ["", "Boats", "Boats"]


@pytest.mark.parametrize("row", ["{}\t{}", "|{}|{}|"])
def test_bare_numbers_beside_a_priced_table_are_asked_about_once(row):
    bare = (f"{row.format(f'Big {it}', 140)}\n{row.format(f'Small {it}', 12)}" for it in ("net", "pot"))
    text = OAR + "".join(f"## More\n\n{each}\n\n" for each in bare)
    assert pasted(text).doubts == {
        "column": "Which column of tables 2 and 3 is the price? It may be “column 2”."
    }
    answered = pasted(text, roles=[(1, 1, "price")])
    assert levels(answered) == "Oar 1, Big net 3, Small net 2, Big pot 3, Small pot 2"


def test_pasted_cells_keep_their_columns_and_their_headings():
    cells = "## Boats\n\nItem\tCrew\tCost\tStock\nPunt\t\t40 gp\t3\nRaft\t2\t3 gp\t90"
    assert levels(pasted(OAR + cells)) == "Oar 1, Punt 2, Raft 1"
    assert categories("Item\tCost\n## Boats\nPunt\t40\nRaft\t3") == ["Boats", "Boats"]


def test_names_headed_like_levels_are_found_beside_two_prices():
    text = "Resource,Cost (pieces),Cost (crowns)\nAle,4 cp,0.2 nrk\nWine,8 gp,40 nrk"
    assert list(pasted(text).doubts) == ["column"]
    assert levels(pasted(text, roles=[(0, 1, "price")])) == "Ale 0, Wine 1"


def test_a_sign_may_be_followed_by_how_many_it_buys():
    assert levels(pasted("Item,Price\nNails,5 ¢/20\nPunt,140 ¢")) == "Nails 1, Punt 3"


def test_small_plain_costs_among_tables_in_coins_are_asked_about():
    shops = OAR + OAR.replace("Oar", "Net")
    powers = "## Powers\n\n|Power|Cost|\n|-|-|\n|Gust|1|\n|Calm|12|"
    assert pasted(shops + powers).open == [2]
    assert levels(pasted(shops + powers, ticks={2: False})) == "Oar 1, Net 1"
    assert levels(pasted(shops + powers, roles=[(2, 1, "price")])) == "Oar 1, Net 1, Gust 1, Calm 2"
    for plain in (shops + powers.replace("Cost", "Cost (gp)"), shops.replace(" gp", "0") + powers):
        assert not pasted(plain).doubts
    assert not pasted(shops + powers.replace("12", "120")).doubts
    assert not pasted(shops + powers.replace("|Power|", "|Item|")).doubts
    mounts = "\n\n## Mounts\n\n|Mount|Price|\n|-|-|\n|Mule|8|\n|Pony|15|\n\n" + OAR.replace("Oar", "Pot")
    assert pasted(shops + powers + mounts, roles=[(3, 1, "price")]).open == [2]


def test_unticking_a_table_of_rival_prices_settles_the_rest():
    text = "|Item|Buy|\n|-|-|\n|Oar|3 gp|\n\n|Hand|Daily wage|Monthly wage|\n|-|-|-|\n|Rower|1 gp|20 gp|"
    assert levels(pasted(text, ticks={1: False})) == "Oar 1"


@pytest.mark.parametrize("price", ["50 (75) with scabbard", "50 (75)/100 (150)"])
def test_a_remark_after_a_second_figure_is_no_coin(price):
    assert levels(pasted(f"Item,Price\nSword,{price}\nOar,3")) == "Sword 2, Oar 1"


def test_no_row_of_pasted_cells_is_taken_for_prose():
    cells = "**Item**\t**Cost**\nArms\t\n+1 oar\t40 gp\n*Net*\t3 gp\n.44 flare\t140 gp\nRaft\t3 gp"
    assert levels(pasted(OAR + cells)) == "Oar 1, +1 oar 2, Net 1, .44 flare 3, Raft 1"
    assert levels(pasted(OAR + "Kind\tItem\tCost\nArms\tGaff\t3 gp\n\tNet\t40 gp")) == "Oar 1, Gaff 1, Net 2"


def test_an_answer_holds_for_the_likest_of_two_headings_that_begin_alike():
    text = "|Item|Cost (marks)|Cost (gp)|\n|-|-|-|\n|Oar|30|3|\n\n"
    text += "|Item|Cost a day (gp)|Cost a day (marks)|\n|-|-|-|\n|Punt|140|1400|"
    assert levels(pasted(text, roles=[(0, 2, "price")])) == "Oar 1, Punt 3"


CARDS = {
    "across": "|Cost|Damage|Traits|\n|-|-|-|\n|{} gp|1d4|Wooden and {}|",
    "across, after words that repeat": "|Kunto|Hinta|Muuta|\n|-|-|-|\n|Hyvä|{}|Puinen ja {}|",
    "down": "|Stat|Value|\n|-|-|\n|Range|5|\n|Cost|{} gp|\n|Traits|{}|",
    "down, with no header": "|Price|{} gp|\n|-|-|\n|Weight|3 lb|\n|Traits|{}|",
}


def three(table, prices=(3, 140, 30)):
    things = zip(("Oar", "Punt", "Net"), prices, ("Ash", "Elm", "Hemp"), strict=True)
    return "# Boats\n" + "".join(f"## {name}\n{table.format(price, of)}\n" for name, price, of in things)


@pytest.mark.parametrize("card", CARDS)
def test_goods_with_a_table_each_are_named_by_their_headings(card):
    text = three(CARDS[card])
    assert (levels(pasted(text)), categories(text)) == ("Oar 1, Punt 3, Net 2", ["Boats"] * 3)


@pytest.mark.parametrize(
    "table",
    [
        "|Nr|Tuote|Hinta|\n|1|{1}|{0}|",
        "|Cost|Item|Crew|\n|{}|{}|2|",
        "|Cost|Wood|\n|{}|{}|",
        "|Expense|Cost|\n|{1}|{0}|\n|Fee|50|",
    ],
)
def test_short_lists_keep_their_own_names(table):
    assert levels(pasted(three(table))).replace(", Fee 2", "") == "Ash 1, Elm 3, Hemp 2"


def test_spells_with_a_table_each_are_no_goods():
    assert levels(pasted(OAR + three("|Cost|Damage|Range|\n|{}|1d6|9|", (3, 12, 1)))) == "Oar 1"


def listing(title, other, *names):
    return f"## {title}\n|Item|Cost|{other}|\n|-|-|-|\n" + "".join(f"|{name}|30 gp|2|\n" for name in names)


def test_a_table_that_lists_the_goods_again_adds_only_what_is_new():
    names = ("Punt", "Raft", "Skiff", "Cog")
    boats, again = listing("Boats", "Crew", *names), listing("Building", "Days", *names, "Oar")
    assert [it.aside or it.name for it in pasted(boats + again).items()[7:]] == ["a repeat of row 7", "Oar"]
    assert len([it for it in pasted(boats + again, tables=[1, 2]).items() if it.fields]) == 9
    for old, new in (("Days", "Crew"), ("Days", "Notes"), ("gp", "gp/day"), ("Cog", "Net")):
        assert len(categories(boats + again.replace(old, new))) == 9


def test_a_row_that_has_lost_its_separator_is_no_category():
    text = "Item\tCost\nOar\t3 gp\nRaft 12 gp\nPunt\t140 gp\nOver 500 gp\t\nCog\t900 gp\nTotal: 1055 gp"
    assert levels(pasted(text)) == "Oar 1, Raft 12 gp ?, Punt 3, Cog 3"
    assert categories(text) == ["", "", "Over 500 gp"]


def test_of_two_prices_in_coins_the_first_counts():
    assert levels(pasted("Item,Cost\nOar,3 gp / 40 marks\nPunt,140 gp/1400 sp")) == "Oar 1, Punt 3"


def test_many_tiny_costs_beside_dearer_tables_are_asked_about():
    feats = "## Feats\n|Name|Cost|\n|-|-|\n" + "".join(f"|Feat {'x' * n}|{n % 3 + 1}|\n" for n in range(8))
    assert pasted(f"|Item|Cost|\n|-|-|\n|Punt|140|\n\n{feats}").open == [1]
    assert list(pasted(feats).doubts) == ["basis"]
    assert not pasted(f"|Item|Cost|\n|-|-|\n|Punt|140|\n\n{feats.replace('Cost', 'Price')}").doubts
    assert not pasted(f"|Item|Cost|\n|-|-|\n|Punt|140|\n\n{feats}|Net|8|").doubts


def test_an_answer_does_not_reach_a_heading_that_shares_only_a_small_word():
    text = "|Item|Cost to buy|Cost to rent|\n|-|-|-|\n|Oar|30|3|\n\n"
    text += "|Item|Cost new|Cost to repair|\n|-|-|-|\n|Punt|140|9|"
    assert pasted(text, roles=[(0, 1, "price")]).open == [1]


def test_a_name_may_end_in_a_number_before_a_comma():
    assert levels(pasted("Boats\nPunt 17,500\nCog 9,450")) == "Punt 17 3, Cog 9 3"


def test_captions_stand_all_above_their_tables_or_all_below():
    assert categories(f"Table: Boats\n\n{OAR}Table: Nets\n\n{OAR}") == ["Boats", "Nets"]
    assert categories(f"# Gear\n\n{OAR}Table: Boats\n\n{OAR}Table: Nets") == ["Boats", "Nets"]


def test_two_things_at_two_prices_go_by_the_first():
    text = "Item,Cost\nOar,3 sp\nPunt / raft,140 / 70 sp\nTacks,100/5 sp\nAle/beer,1/2 gp\nCog/ark,900/80 kr"
    assert (levels(pasted(text)), pasted(text).items()[1].price) == (
        "Oar 0, Punt / raft 2, Ale/beer 0",
        "140 / 70 sp",
    )


def test_what_only_a_later_card_says_is_kept():
    text = three(CARDS["down"]).replace("|Traits|Elm|", "|Hidden|yes|\n|Lasts|a month|") + "\n# More\n" + OAR
    assert [it.fields.get("hidden") for it in pasted(text).items()] == [False, True, False, None]
