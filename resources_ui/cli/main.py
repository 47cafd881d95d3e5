"""The gm-tool-cli command. Each subcommand imports only what it needs."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from gm_tool import VERSION
from gm_tool.errors import GmToolError
from resources_ui import cli
from resources_ui.cli.console import printable

PROGRAM = "gm-tool-cli"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="The console companion of GM Tool.")
    parser.add_argument("--version", action="version", version=f"GM Tool {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], purpose: str, *, file: bool = True
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        sub.set_defaults(run=run)
        if file:
            sub.add_argument("file", type=Path, metavar="FILE", help="the campaign")
        return sub

    def for_handouts(sub: argparse.ArgumentParser, *kinds: str) -> None:
        sub.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
        sub.add_argument("--what", choices=kinds, default=kinds[0], help=f"default: {kinds[0]}")
        sub.add_argument(
            "--character", action="append", metavar="NAME", help="may be repeated; default: everyone"
        )
        sub.add_argument("--gm", action="store_true", help="include secrets and GM notes")
        sub.add_argument("--place", metavar="NAME", help="with --what chart: this place's prices")

    cost = command(
        "cost", lambda given: cli.costs.look_up(given), "look up costs, best match first", file=False
    )
    cost.add_argument("words", nargs="*", metavar="WORDS")
    cost.add_argument("--campaign", type=Path, metavar="FILE", help="use this campaign's chart")
    cost.add_argument(
        "--level", type=int, choices=range(7), metavar="N", help="judge each cost at this level"
    )
    cost.add_argument("--place", metavar="NAME", help="with --campaign: this place's prices")
    cost.add_argument("--json", action="store_true")

    new = command("new", lambda given: cli.campaigns.new(given), "start a campaign; never overwrites")
    start = new.add_mutually_exclusive_group()
    start.add_argument("--demo", action="store_true", help="the demo campaign instead of an empty one")
    start.add_argument(
        "--calendar", type=Path, metavar="CALENDAR.json", help="from Simple Calendar or Fantasy-Calendar"
    )
    start.add_argument(
        "--from", dest="old", type=Path, metavar="OLD.json", help="take over its settings, date and chart"
    )
    new.add_argument(
        "--character", action="append", metavar="NAME", help="with --from: take them along; may be repeated"
    )
    command("check", lambda given: cli.campaigns.check(given), "list the problems in a campaign file")

    do = command("do", lambda given: cli.phrases.do(given), "do or answer a phrase, as the quick bar would")
    do.add_argument("phrase", nargs="+", metavar="PHRASE", help="such as 'iris buys a horse'")
    do.add_argument("--dry-run", action="store_true", help="show what it would do and change nothing")

    print_ = command("print", lambda given: cli.handouts.print_(given), "write a PDF")
    for_handouts(print_, "ledger", "party", "chart", "month")
    history = print_.add_mutually_exclusive_group()
    history.add_argument("--history", choices=("all", "session", "none"), default="all")
    history.add_argument("--since", metavar="Y-M-D", help="history from this game date, in numbers")
    print_.add_argument("--paper", choices=("a4", "letter"), help="default: by locale")
    for_handouts(
        command("export", lambda given: cli.handouts.export(given), "write a .csv or .xlsx file"),
        "chart",
        "ledger",
    )

    import_ = command(
        "import", lambda given: cli.price_lists.import_(given), "bring a price list into the campaign's chart"
    )
    import_.add_argument("list", type=Path, metavar="LIST", help="CSV, TSV, xlsx, ods, Markdown or HTML")
    import_.add_argument("--replace", action="store_true", help="remove what the list does not have")
    import_.add_argument("--place", metavar="NAME", help="into this place's market, which may be new")
    import_.add_argument("--dry-run", action="store_true", help="show the preview and change nothing")
    import_.add_argument("--skip-unusable", action="store_true", help="import the rest despite unusable rows")
    import_.add_argument(
        "--by", choices=("level", "price"), help="what gives the cost, where that is unclear"
    )
    import_.add_argument(
        "--column", action="append", metavar="ROLE=COLUMN", help="such as name=Ware or notes=none"
    )
    import_.add_argument("--bands", metavar="PRICES", help="the lowest price of level 1, 2, 3…")
    import_.add_argument("--coins", metavar="COINS", help="such as 'sp=0.1, gp=1'")
    import_.add_argument("--unit", default="", metavar="COIN", help="the coin that plain numbers count")
    import_.add_argument("--table", action="append", type=int, metavar="N", help="read only these tables")
    import_.add_argument("--decimals", choices=("point", "comma"))
    import_.add_argument("--encoding", default="", help="such as cp1250; default: detected")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            arguments = _parser().parse_args(argv)
            arguments.run(arguments)
        finally:
            _flush()
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            return 0
        text = str(error) if isinstance(error, GmToolError) else f"unexpected {type(error).__name__}: {error}"
        print(f"{PROGRAM}: {printable(' '.join(text.splitlines()))}", file=sys.stderr)
        return 1
    return 0


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError as error:
        # Or Python would try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            raise


def _is_closed_pipe(error: Exception) -> bool:
    """The reader, such as `head`, has seen enough. Windows calls that an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


if __name__ == "__main__":
    sys.exit(main())
