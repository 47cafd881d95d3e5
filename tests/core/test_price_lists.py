import io
import zipfile

import openpyxl
import pytest

from gm_tool.copying import replace
from gm_tool.errors import GmToolError, Refusal
from gm_tool.exchange import exporting, prices, tables
from gm_tool.exchange.choices import Choices
from gm_tool.exchange.coins import Pricing
from gm_tool.exchange.importing import ImportPlan
from gm_tool.exchange.price_list import Reading
from gm_tool.model.records import Cost
from gm_tool.views.handout import Handout
from gm_tool.wealth import chart
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.rolls import Roll
from tests.game import Game

CLEAN = "Name,Level,Difficulty,Category\nÉpée dorée,3,2,Arms\nCafé crème,0,0,Food\nMule,2,4,Beasts\n"
TABLE_IN_NOTES = '```\n| a | b |\n|-|-|\n<table>;\xa0" ,;'


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.csv", **choices):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Reading(tables.from_file(path), Choices(**choices)).items()

    return read


def usable(items):
    assert [item.problem for item in items if item.problem] == []
    return [(it.name, *it.fields.values(), *filter(None, [it.heading])) for it in items if it.fields]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="A">{cells}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return data.getvalue()


ROWS = [line.split(",") for line in CLEAN.splitlines()]
AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "excel sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "old mac": CLEAN.replace("\n", "\r"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "title": "Prices, spring of 412\n,,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("Mule ", '"Mule" '),
    "upper case header": CLEAN.replace("Name,Level,Difficulty,Category", "ITEM,LVL,DIFF,TYPE"),
    "spelled numbers": CLEAN.replace(",3,2,", ",3.0,+2,"),
    "decimal commas": CLEAN.replace(",", ";").replace(";3;", ";3,0;"),
    "other order": "\n".join(",".join(reversed(row)) for row in ROWS),
    "markdown": "---\ntitle: Shop\n---\n"
    + "\n".join("| " + " | ".join(row) + " |" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]]).replace(
        "Mule", "**Mule**"
    ),
    "xlsx": workbook(
        Sheet=[
            ["Shop"],
            [],
            ROWS[0],
            *([name, float(level), int(diff), kind] for name, level, diff, kind in ROWS[1:]),
        ]
    ),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_list_as_people_save_it_reads_like_a_clean_one(read, form):
    assert usable(read(AS_PEOPLE_SAVE_IT[form])) == [
        ("Épée dorée", 3, 2, "Arms"),
        ("Café crème", 0, 0, "Food"),
        ("Mule", 2, 4, "Beasts"),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Длинный меч", "cp1251"), ("日本刀と鎧", "cp932"), ("Łódź żaglowa mała", "cp1250")],
)
def test_other_windows_encodings(read, name, encoding):
    assert usable(read(f"Name,Level\n{name},3\n".encode(encoding))) == [(name, 3)]


def test_the_grid_with_short_rows_amid_prose(read):
    grid = """Costs are rough.
| Resources | Difficulty 0 | Difficulty 2 | Difficulty 4 |
|---|---|---|---|
| 1 | Gruel | Club, rope (hemp, long) | Feast for 1,000 |
| 5 | Crown, sceptre | ||
| 6 | Fleet |
Ask the GM about the rest."""
    assert usable(read(grid, "rules.txt")) == [
        ("Gruel", 1, 0),
        ("Club", 1, 2),
        ("Rope (hemp, long)", 1, 2),
        ("Feast for 1,000", 1, 4),
        ("Crown", 5, 0),
        ("Sceptre", 5, 0),
        ("Fleet", 6, 0),
    ]


def test_markdown_tables_with_no_header_take_their_headings_as_categories(read):
    text = "# Market\n## Tools\n||\n|-|-|\n| Saw (_heavy_) | 5 |\n## Beasts\n||\n|-|-|\n| Ox | 150 |\n"
    assert usable(read(text, "market.md")) == [("Saw (heavy)", 1, "Tools"), ("Ox", 3, "Beasts")]


@pytest.mark.parametrize(
    ("line", "category"),
    [
        ("Říční lodě", "Říční lodě"),
        ("Ask the ferryman.", "Port"),
        ("Prices in gold", "Port"),
        ("**Boats** (river):", "Boats"),
    ],
)
def test_a_label_above_a_table_is_its_heading(read, line, category):
    text = f"## Port\n\n{line}\n\n|Item|Price|\n|-|-|\n|Punt|30 gp|\n"
    assert usable(read(text, "port.md")) == [("Punt", 2, category)]


def test_a_labels_remark_may_name_the_coin(read):
    text = "**Boats** (prices in silver)\n\n|Item|Price|\n|-|-|\n|Punt|30|\n"
    assert usable(read(text, "port.md")) == [("Punt", 1, "Boats")]


def test_headings_written_as_identifiers(read):
    assert usable(read("itemName,weightLb,costSp\nOar,12,30\nPunt,90,400\n")) == [("Oar", 1), ("Punt", 2)]


def test_a_bare_number_after_a_coin_and_a_slash_is_a_remark(read):
    assert usable(read("Item,Cost / Bulk\nOar,3 sp / 20\nSail,12 gp/0.5\n")) == [("Oar", 0), ("Sail", 2)]
    assert not prices.amounts_in("2s/6")


def test_a_question_mark_for_a_price_is_skipped_and_listed(read):
    items = read("Item,Price\nOar,3 gp\nRelic,??\n")
    assert (usable(items), items[1].aside) == ([("Oar", 1)], "it has “??” for a price")


def test_every_sheet_of_a_workbook_is_read(read):
    data = workbook(Arms=[["Item", "Price"], ["Axe", 1.125]], Beasts=[["Item", "Price (sp)"], ["Ox", 150]])
    assert usable(read(data, "list.xlsx")) == [("Axe", 1, "Arms"), ("Ox", 2, "Beasts")]


@pytest.mark.parametrize(
    ("price", "worth"),
    [
        ("2 gp", 2),
        ("1 gp, 5 sp", 1.5),
        ("1gp 5sp", 1.5),
        ("1,500 gp", 1500),
        ("1 500 GP", 1500),
        ("2,5", 2.5),
        ("1.234,50 €", 1234.5),
        ("$1,234.50", 1234.5),
        ("1/2 gp", 0.5),
        ("3 silver pieces", 0.3),
        ("2 gp/day", 2),
        ("free", 0),
        ("1.5E+03", 1500),
        ("０．５", 0.5),
        ("2-5 gp", 2),
        ("Cr10 to Cr10,000", 10),
        ("1½ gp", 1.5),
        ("5k gp", 5000),
        ("3万円", 30000),
        ("12,- Kč", 12),
        ("5 / 1%", 5),
        ("125/100'", 125),
        ("at least 2 gp", 2),
        ("4 sp (50 ft.)", 0.4),
        ("7 pièces d'or", 7),
        ("3 Münzen", 3),
        ("2 $p", 2),
        ("(R) 5,000", 5000),
        ("8 K", 8),
        ("5k", 5000),
        ("4 a", 4),
        ("3 gp a day", 3),
        ("100c", 100),
        ("50 ✦", 50),
        ("$2M", 2_000_000),
        ("1.5M credits", 1_500_000),
        ("2 тыс. руб.", 2000),
        ("3만원", 30000),
        ("1万2千円", 12000),
        ("1 ou 2 pc par lieue", 1),
        ("1 gp et 5 sp", 1.5),
        ("50 gp or more", 50),
        ("10 gp + materials", 10),
    ],
)
def test_prices(price, worth):
    coins = Pricing.typed().worths([each.coin for each in prices.amounts_in(price) if each.coin])
    assert float(Pricing((), coins).worth(price)) == worth


@pytest.mark.parametrize(
    "price",
    [
        *("ten gold", "-5", "1.500", "1d6 gp", "1/0 gp", "5 5", "2/6", "10/6d", "2 x 50 gp"),
        *("10 for 5 sp", "5 (sp)", "3 gp 5 gp", "20/1 gp", "5 gp × rank"),
    ],
)
def test_doubtful_prices_are_not_guessed(price):
    with pytest.raises(prices.Unusable):
        Pricing.typed().worth(price)


def test_bands_and_coins_can_be_edited(read):
    pricing = Pricing.typed("5, 50", "crown=1, penny=1/12")
    assert usable(read("Item,Price\nAle,59 penny\nHat,5 crowns\nShip,900\n", pricing=pricing)) == [
        ("Ale", 0),
        ("Hat", 1),
        ("Ship", 2),
    ]
    with pytest.raises(Refusal, match="rising"):
        Pricing.typed("10, 5")


def test_a_coin_s_worth_may_have_a_decimal_comma_unless_it_could_be_a_thousand():
    coins = Pricing.typed(coins="po=1,pa=0,1, pc=0,001; pe=2,5, pp=?").coins
    assert {name: float(worth) for name, worth in coins.items()} == {
        "po": 1,
        "pa": 0.1,
        "pc": 0.001,
        "pe": 2.5,
    }
    for typed in ("bar=1,000", "po", "=3"):
        with pytest.raises(Refusal, match="each coin with its worth"):
            Pricing.typed(coins=typed)


def test_a_list_settles_its_own_decimal_mark(read):
    assert usable(read("Item;Price\nAle;0,5\nShip;1.500\n")) == [("Ale", 0), ("Ship", 4)]


def test_a_price_beside_a_level_is_asked_about(read):
    text = "Item,Level,Price\nAxe,5,2 gp\n"
    with pytest.raises(Refusal, match="both “Level” and “Price”"):
        read(text)
    assert [usable(read(text, basis=basis)) for basis in ("level", "price")] == [[("Axe", 5)], [("Axe", 1)]]
    with pytest.raises(Refusal, match="levels or prices"):
        read("Item,Cost\nAxe,3\n")


@pytest.mark.parametrize(
    "text",
    [
        "Item,Price,Coin\nAle,40,cp\n",
        "Item,GP,SP,CP\nAle,,3,10\n",
        "Item,Price (coppers)\nAle,40\n",
        "All prices are in copper\nItem,Price\nAle,40\n",
        "Prices are in copper pieces.\n\n| Item | Price |\n|-|-|\n| Ale | 40 |\n",
        "Item #,Description,Price\n1,Ale,4 sp\n",
        "Item,Price\nAle,4 sp\nTotal,4 sp\n",
    ],
)
def test_ale_is_cheap_however_its_price_is_laid_out(read, text):
    assert usable(read(text)) == [("Ale", 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Item;Price\nAle;0,5 gp\nShip;30,000 gp\n", "decimals or thousands"),
        ("Item,Price,Notes\nPlate,1,500 gp\n", "split at its comma"),
        ("Item,Price,Notes\nAle,20,\nPlate,1,500,\n", "split at its comma"),
        ("Level,Difficulty 0,Hard\n1,Ale,Wine\n", "“Hard” is not a heading"),
    ],
)
def test_a_doubtful_row_is_unusable_rather_than_misread(read, text, cause):
    assert cause in read(text)[-1].problem


def test_the_choice_of_prices_leaves_a_table_of_levels_alone(read):
    text = "## A\n|Item|Level|Price|\n|-|-|-|\n|Axe|5|2|\n## B\n|Item|Level|\n|-|-|\n|Keep|6|\n"
    assert usable(read(text, basis="price")) == [("Axe", 1, "A"), ("Keep", 6, "B")]


def test_an_accent_far_down_a_long_list_is_read_rightly(read):
    text = "Name,Level\n" + "".join(f"A rather long name of item {n},1\n" for n in range(10_000)) + "Épée,2\n"
    assert usable(read(text))[-1] == ("Épée", 2)


def test_a_near_namesake_is_pointed_out(game, read):
    assert (
        "Royal raiment" in ImportPlan(game.campaign, read("Name,Level\nRoyal rainment,4\n")).steps[0].reason
    )


def test_columns_can_be_chosen(read):
    assert usable(read("Ware,Stufe\nAxt,3\n", columns={"name": "ware", "level": "Stufe"})) == [("Axt", 3)]


def test_no_row_is_dropped_silently(game, read):
    text = "Item,Price\nAxe,2 gp\n,3\nHat,ten gold\nOx,1,500 gp\nAxe,2 gp\nAxe,200 gp\nHut,—\n"
    plan = ImportPlan(game.campaign, read(text))
    assert [(step.row, step.action) for step in plan.steps] == list(
        enumerate(["add", "unusable", "unusable", "unusable", "skip", "add", "skip"], start=2)
    )
    with pytest.raises(Refusal, match="Row 3 is unusable: it has no name"):
        plan.draft()


def test_an_import_is_one_step_and_a_second_adds_nothing(game, read):
    before, items = game.campaign, read(CLEAN + "HORSE,3,,\n")
    assert game.commit(ImportPlan(before, items).draft()).name == "Imported a price list: 3 added, 1 changed"
    assert replace(game.the(Cost, "Horse"), id=0) == Cost(
        name="Horse", level=3, difficulty=4, category="Horses"
    )
    assert game.commit(ImportPlan(game.campaign, items).draft()) is None
    game.undo()
    assert game.campaign == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("just some words\nand more", "No table of names"),
        ('Name,Level\n"Axe,1\nHat,2\n', "Row 2 has a quotation mark"),
        ("Name,Level\n" + "x,1\n" * 100_001, "100,000 rows"),
        (b"PK\x03\x04 broken", "as a spreadsheet"),
        (b"x" * 20_000_001, "20 MB"),
        ('{\n"format": "gm-tool-campaign"}', "list.csv is a campaign file"),
        ("|Item|Cost|\n|-|-|\n|Oar|30|\n\n" * 501, "500 tables"),
        ("|" * 3_000_001, "too many cells"),
        ("|Item|Cost|\n|-|-|\n" + "- a\n" * 100_001, "100,000 rows"),
        ("<html>" + "<ul><li>" * 5001, "5,000 HTML tags"),
    ],
    ids=range(11),
)
def test_hopeless_lists_name_the_cause(read, content, cause):
    with pytest.raises(GmToolError, match=cause):
        read(content)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_exported_chart_imports_back_equal(game, tmp_path, ending):
    for name in (
        "=1+1",
        "+2 sword",
        "'=quoted",
        "007",
        "1/2",
        'A "B", C; D',
        "刀 | Żółć",
        "-",
        "Price",
        "Total",
        "~ Oar",
    ):
        game.do(
            chart.save_cost,
            Cost(name=name, level=1, difficulty=-1, notes="@two\nlines", hidden=name == "007"),
        )
    game.do(
        chart.save_cost, Cost(name="Horse", level=9, category="Statues", price="=1/2", notes=TABLE_IN_NOTES)
    )
    path, other = tmp_path / f"chart.{ending}", Game()
    exporting.export(path, exporting.chart_rows(chart.chart_of(game.campaign, with_hidden=True)), "Chart")
    items = Reading(tables.from_file(path), Choices()).items()
    other.commit(ImportPlan(other.campaign, items, replacing=True).draft())
    theirs, ours = ({replace(cost, id=0) for cost in each.campaign.all(Cost)} for each in (other, game))
    assert theirs == ours
    assert game.commit(ImportPlan(game.campaign, items).draft()) is None


def test_text_never_becomes_a_formula(game, tmp_path):
    game.join("=1+1")
    game.buy("=1+1", "Poleaxe", Roll(FateDice.typed("+ - 0 +")))
    rows = exporting.ledger_rows(Handout(game.campaign, game.journal), [game["=1+1"]])
    for ending in ("csv", "xlsx"):
        exporting.export(tmp_path / f"ledger.{ending}", rows, "Ledger")
    last = list(openpyxl.load_workbook(tmp_path / "ledger.xlsx").active.rows)[-1]
    assert [(cell.value, cell.data_type) for cell in (last[0], last[3])] == [("=1+1", "s"), ("+ − 0 +", "s")]
    line = (tmp_path / "ledger.csv").read_text(encoding="utf-8-sig").splitlines()[-1]
    assert (line.startswith("'=1+1,"), ",'+ − 0 +," in line) == (True, True)
