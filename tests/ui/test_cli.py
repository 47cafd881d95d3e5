import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from gm_tool.storage.autosave import Autosave
from gm_tool.storage.campaign_file import create
from resources_ui.cli.main import main
from tests.game import backups_of
from tests.systems import words_for_a_missing_file
from tests.ui.pdf import pages_of, text_of

MAIN = "from resources_ui.cli.main import main; main"


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)

    def cli(*words, fails=""):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        out, error = capsys.readouterr()
        assert (bool(status), error.count("\n")) == (bool(fails), int(bool(fails))), error
        assert fails in error
        return out

    cli("new", "game.json", "--demo")
    return cli


def in_a_new_process(code, **environment):
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run(
        [sys.executable, "-c", code],
        env=bare | environment,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )


def test_cost(cli):
    assert len(json.loads(cli("cost", "--json"))) == 42
    assert json.loads(cli("cost", "horse", "--json"))[0] == {
        "name": "Horse",
        "category": "Horses",
        "level": 2,
        "difficulty": 4,
    }
    verdicts = [json.loads(cli("cost", "sword", "--json", "--level", level))[0] for level in "4321"]
    assert [each["verdict"] for each in verdicts] == ["free", "roll", "advantage", "out_of_reach"]
    assert ["odds" in each for each in verdicts] == [False, True, True, False]
    assert verdicts[1]["odds"] == {"failure": 50 / 81, "tie": 16 / 81, "success": 14 / 81, "style": 1 / 81}
    assert "Roll · 19% success" in cli("cost", "sword", "--level", "3")


def test_cost_does_not_import_qt():
    code = f"import sys; {MAIN}(['cost', 'horse']); print('PySide6' in sys.modules)"
    assert in_a_new_process(code).stdout.endswith("False\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["new", "game.json"], "exists already"),
        (["check", "missing.json"], words_for_a_missing_file()),
        (["cost", "xyzzy"], "Nothing on the chart"),
        (["cost", "--level", "many"], "invalid int"),
        (["print", "game.json", "-o", "x.pdf", "--character", "Bob"], "Iris, Karim and Jasmine"),
        (["print", "game.json", "-o", "x.pdf", "--character", "the glass warden"], "GM's own"),
        (["print", "game.json", "-o", "x.pdf", "--since", "412-99-1"], "not a date"),
        (["print", "game.json", "-o", "game.json"], "looks like a campaign"),
        (["export", "game.json", "-o", "x.doc"], ".csv or .xlsx"),
        ([], "required"),
    ],
)
def test_an_error_is_one_line_and_harms_nothing(cli, tmp_path, words, cause):
    before = (tmp_path / "game.json").read_bytes()
    cli(*words, fails=cause)
    assert (tmp_path / "game.json").read_bytes() == before


def test_check_lists_every_problem(cli, tmp_path):
    assert "is sound: 4 characters" in cli("check", "game.json")
    (tmp_path / "bad.json").write_bytes(
        (tmp_path / "game.json").read_bytes().replace(b'"level":6', b'"level":"six"')
    )
    assert cli("check", "bad.json", fails="2 more problems").count("expected int, got str") == 3


def test_print(cli):
    for what in ("ledger", "party", "chart"):
        cli("print", "game.json", "-o", f"{what}.pdf", "--what", what)
    assert [page.split()[0] for page in pages_of("ledger.pdf") if "page 1 of" in page] == [
        "Iris",
        "Karim",
        "Jasmine",
    ]
    assert all(
        words in text_of("ledger.pdf") for words in ("Tomb Hoard", "Water", "Momentum", "Moonwell Flask")
    )
    assert all(
        words in text_of("chart.pdf")
        for words in ("Difficulty 4", "Subsistence food", "Raise a legion", "Fate dice")
    )
    assert len(pages_of("party.pdf")) == 1
    assert "Warden" not in text_of("ledger.pdf") + text_of("party.pdf")
    cli("print", "game.json", "-o", "gm.pdf", "--character", "karim", "--gm")
    assert "The Warden’s eye" in text_of("gm.pdf")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the region is a setting of the system")
@pytest.mark.parametrize(("locale", "width"), [("en_US.UTF-8", 612), ("pl_PL.UTF-8", 595)])
def test_print_needs_no_screen_and_takes_its_paper_from_the_locale(cli, locale, width):
    in_a_new_process(f"{MAIN}('print game.json -o out.pdf'.split())", LC_ALL=locale)
    assert PdfReader("out.pdf").pages[0].mediabox.width == width


@pytest.mark.parametrize("name", ["山田太郎", "長谷川 青西 一人"])
def test_a_script_that_our_font_lacks_is_printed_in_one_of_the_systems(cli, game, name):
    # In a new process, because on Windows the system's fonts are out of reach offscreen.
    game.join(name)
    create(Path("east.json"), game)
    in_a_new_process(f"{MAIN}('print east.json -o out.pdf'.split())")
    assert name in pages_of("out.pdf")[-1]


def test_import_changes_nothing_unless_all_is_well(cli, tmp_path):
    campaign = tmp_path / "game.json"
    before = campaign.read_bytes()
    (tmp_path / "list.csv").write_text("Item,Price\nCamel,50 gp\nGenie,ten gold\n")
    cli("import", "game.json", "list.csv", fails="Row 3 is unusable")
    assert "name from “Item”" in cli("import", "game.json", "list.csv", "--skip-unusable", "--dry-run")
    window = Autosave.open(campaign)
    cli("import", "game.json", "list.csv", "--skip-unusable", fails="open in another")
    window.close()
    assert campaign.read_bytes() == before

    cli("import", "game.json", "list.csv", "--skip-unusable", "--replace", "--bands", "1 2 3")
    assert [
        (each["name"], each["level"]) for each in json.loads(cli("cost", "--campaign", "game.json", "--json"))
    ] == [("Camel", 3)]
    assert backups_of(campaign)[1].path.read_bytes() == before


@pytest.mark.parametrize("name", ["chart.csv", "chart.xlsx"])
def test_an_export_imports_back_as_no_change(cli, name):
    cli("export", "game.json", "-o", name, "--what", "chart")
    assert "Nothing to change" in cli("import", "game.json", name, "--replace")


def test_a_place_is_imported_into_looked_up_and_exported(tmp_path, capsys):
    file, prices, out = (str(tmp_path / name) for name in ("game.json", "gem.csv", "out.csv"))
    Path(prices).write_text("Name,Level\nHorse,5\n")
    assert [main(["new", file]), main(["import", file, prices, "--place", "Gem"])] == [0, 0]
    levels = []
    for place in ([], ["--place", "gem"]):
        capsys.readouterr()
        assert main(["cost", "horse", "--json", "--campaign", file, *place]) == 0
        levels.append(json.loads(capsys.readouterr().out)[0]["level"])
    assert (levels, main(["export", file, "-o", out, "--place", "Gem"])) == ([2, 5], 0)
    assert "Horse,5,4,Horses" in Path(out).read_text(encoding="utf-8")
    assert main(["export", file, "-o", out, "--place", "Opal"]) == 1
    assert "The campaign has Gem" in capsys.readouterr().err


def test_import_says_what_it_assumes_and_takes_answers(cli, tmp_path):
    tables = "|Tuote|Väärtus|\n|-|-|\n|Sword|900|\n\n|Foe|HP|\n|-|-|\n|Eel|12|\n"
    (tmp_path / "list.md").write_text(tables)
    cli("import", "game.json", "list.md", fails="It may be “Väärtus”. Say --column")
    said = cli("import", "game.json", "list.md", "--column", "price=2", "--table", "1", "--unit", "cp")
    assert ("Table 2: its numbers are unlike" in said, "900 cp; level was 3" in said) == (True, True)
    assert "900 cp" in cli("cost", "sword", "--campaign", "game.json")


def test_redirected_output_is_utf_8_whatever_the_locale(cli):
    done = in_a_new_process(f"{MAIN}(['do', 'game.json', 'iris water?'])", PYTHONIOENCODING="ascii")
    assert done.stdout.startswith("Iris’s Water")
