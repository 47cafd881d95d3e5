"""Times each feature through the window and the command line, beside its peers. Prints Markdown."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from gm_tool.demo import demo
from gm_tool.exchange import exporting
from gm_tool.storage import files
from gm_tool.storage.format import encoded
from gm_tool.views.handout import Handout
from tests.benchmarks.journeys import caravan
from tests.benchmarks.long_campaign import crowded, long_campaign, price_list
from tests.benchmarks.markets import bazaar
from tests.home import user_folders

RUNS = 5
CLI = Path(sys.executable).with_name("gm-tool-cli")
CALC = shutil.which("soffice")


def run(*command, env=None):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=env)
    return time.perf_counter() - start


def launch(*file):
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tests.benchmarks.probe", *file], stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline() == b"ready\n"
        elapsed = time.perf_counter() - start
        child.kill()
    return elapsed


def open_in_calc(sheet):
    """Until its window bears the file's name, which is a little before it can be used."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [CALC, "--norestore", "--nologo", "--nolockcheck", "--view", sheet], start_new_session=True, **quiet
    ) as calc:
        while subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", sheet.name], **quiet
        ).returncode:
            assert time.perf_counter() - start < 120
            time.sleep(0.03)
        elapsed = time.perf_counter() - start
        os.killpg(calc.pid, signal.SIGKILL)
    time.sleep(0.5)
    return elapsed


def typical(measure, *arguments):
    measure(*arguments)  # warms the caches
    return f"{median(measure(*arguments) for _ in range(RUNS)):.2f} s"


def p95(times):
    return f"{quantiles(times, n=20, method='inclusive')[-1]:.0f} ms"


def table(*rows):
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def rows_of(document):
    handout = Handout(document.campaign, document.journal)
    return exporting.ledger_rows(handout, handout.active)


def with_ledger_rows(count, seed):
    """A campaign whose ledgers hold about this many rows in all."""
    document = long_campaign(count, seed)
    while (extra := len(rows_of(document)) - 1 - count) > 0:
        for _ in range(max(1, extra // 10)):
            document.undo()
    return document


def window(campaigns, folder):
    played = []
    for path in campaigns.values():
        copy = shutil.copy(path, folder / f"played {path.name}")
        child = subprocess.run(
            [sys.executable, "-m", "tests.benchmarks.actions", copy], stdout=subprocess.PIPE, check=True
        )
        played.append(json.loads(child.stdout))
    table(
        ["95th percentile", *campaigns],
        *(
            [
                name,
                *(p95(each["times"][name]) for each in played),
            ]
            for name in played[0]["times"]
        ),
        *(
            [f"{name}: the slowest", *(slowest(each["dialogs"][name]) for each in played)]
            for name in played[0]["dialogs"]
        ),
        ["Peak memory", *(f"{each['peak']:.0f} MB" for each in played)],
        ["CPU in 3 idle seconds", *(f"{each['idle']['cpu']:.0f} ms" for each in played)],
        ["Writes while idle", *("some" if each["idle"]["writes"] else "none" for each in played)],
    )


def slowest(times):
    name = max(times, key=times.get)
    return f"{times[name]:.0f} ms ({name})"


def quick_bar(folder, seed):
    path = folder / "crowded.json"
    files.write(path, encoded(crowded(seed)))
    child = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks.phrases", path], stdout=subprocess.PIPE, check=True
    )
    table(
        ["Keystroke in a crowded campaign", "95th percentile", "Slowest"],
        *([name, p95(times), f"{max(times):.0f} ms"] for name, times in json.loads(child.stdout).items()),
    )


def cpu_times(folder, module, title, document):
    path = folder / f"{module}.json"
    files.write(path, encoded(document))
    child = subprocess.run(
        [sys.executable, "-m", f"tests.benchmarks.{module}", path], stdout=subprocess.PIPE, check=True
    )
    table(
        [f"{title}: CPU time", "Median", "95th percentile"],
        *([name, f"{median(times):.0f} ms", p95(times)] for name, times in json.loads(child.stdout).items()),
    )


def processes(campaigns, sheets, folder, rng):
    costs, goods = folder / "list.csv", price_list(10_000, rng)
    exporting.export(costs, exporting.chart_rows(goods), "")
    priced = [(it.name, it.category, f"{rng.randint(1, 999)} {rng.choice('csg')}p") for it in goods]
    rows = [("Item", "Category", "Price"), *priced]
    (folder / "list.md").write_text("".join(f"| {' | '.join(row)} |\n" for row in rows), "utf-8")
    (folder / "list.html").write_text(
        "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}\n" for row in rows), "utf-8"
    )

    def on_a_copy(command, path, argument):
        """With no backups, among which the copy would be an older file put back, and start a recovery."""
        with tempfile.TemporaryDirectory() as home:
            return run(
                CLI, command, shutil.copy(path, home), argument, env=os.environ | user_folders(Path(home))
            )

    def import_list(path, kind=".csv"):
        return on_a_copy("import", path, costs.with_suffix(kind))

    def do(path):
        return on_a_copy("do", path, "tension +1")

    paths = campaigns.values()
    calc = CALC and shutil.which("xdotool") and os.environ.get("DISPLAY")
    print(f"An empty PySide6 window: {typical(launch)}.")
    print(f"`gm-tool-cli cost horse`: {typical(run, CLI, 'cost', 'horse')}.\n")
    table(
        ["Whole process", *campaigns],
        ["Launch to a usable window", *(typical(launch, path) for path in paths)],
        [
            "Calc opening as many rows",
            *(typical(open_in_calc, sheet) if calc else "not run" for sheet in sheets),
        ],
        [
            "`cost horse --campaign`",
            *(typical(run, CLI, "cost", "horse", "--campaign", path) for path in paths),
        ],
        ["`check`", *(typical(run, CLI, "check", path) for path in paths)],
        ['`do "tension +1"`', *(typical(do, path) for path in paths)],
        ["`import`, 10,000 rows of levels", *(typical(import_list, path) for path in paths)],
        ["`import`, 10,000 prices in Markdown", *(typical(import_list, path, ".md") for path in paths)],
        ["`import`, 10,000 prices in HTML", *(typical(import_list, path, ".html") for path in paths)],
        [
            "`export` ledgers as CSV",
            *(
                typical(run, CLI, "export", path, "--what", "ledger", "-o", folder / "out.csv")
                for path in paths
            ),
        ],
        [
            "`print` the party sheet",
            *(
                typical(run, CLI, "print", path, "--what", "party", "-o", folder / "out.pdf")
                for path in paths
            ),
        ],
    )


def printing(folder, seed):
    rows = [["Ledger PDF", "GM Tool", "Calc"]]
    for count in (500, 10_000, 31_000):
        document, path, sheet = with_ledger_rows(count, seed), folder / "print.json", folder / "print.xlsx"
        files.write(path, encoded(document))
        exporting.export(sheet, rows_of(document), "Ledger")
        calc = (
            typical(run, CALC, "--headless", "--convert-to", "pdf", "--outdir", folder, sheet)
            if CALC
            else "not run"
        )
        rows.append([f"{count:,} rows", typical(run, CLI, "print", path, "-o", folder / "out.pdf"), calc])
    table(*rows)
    files.write(path, encoded(long_campaign(100_000, seed)))
    child = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks.preview", path], stdout=subprocess.PIPE, check=True
    )
    times = json.loads(child.stdout)
    table(
        ["Preview, 100,000 entries", "CPU time"], *([name, f"{each:,.0f} ms"] for name, each in times.items())
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only", choices=("window", "processes", "printing", "phrases", "journeys", "markets", "players")
    )
    arguments = parser.parse_args()
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        print("There is no screen, so windows are offscreen. xvfb-run gives truer figures.\n")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= user_folders(folder)
        campaigns, sheets = {}, []
        for entries in (0, 10_000, 100_000) if arguments.only in (None, "window", "processes") else ():
            document = long_campaign(entries, arguments.seed, 5000) if entries else demo()
            campaigns[f"{entries:,} entries" if entries else "Demo"] = path = folder / f"{entries}.json"
            files.write(path, encoded(document))
            sheets.append(folder / f"rows{entries}.xlsx")
            exporting.export(sheets[-1], rows_of(document)[: len(document.journal) + 1], "Ledger")
        if arguments.only in (None, "processes"):
            processes(campaigns, sheets, folder, Random(arguments.seed + 1))
        if arguments.only in (None, "printing"):
            printing(folder, arguments.seed)
        if arguments.only in (None, "window"):
            window(campaigns, folder)
        if arguments.only in (None, "phrases"):
            quick_bar(folder, arguments.seed)
        if arguments.only in (None, "journeys"):
            cpu_times(folder, "journeys", "6 characters, 3 supplies, 20 plans", caravan(arguments.seed))
        if arguments.only in (None, "players"):
            long = long_campaign(100_000, arguments.seed, 5000)
            cpu_times(folder, "players", "The player window open, 100,000 entries", long)
        if arguments.only in (None, "markets"):
            cpu_times(folder, "markets", "50 places and 5,000 items", bazaar(arguments.seed))


main()
