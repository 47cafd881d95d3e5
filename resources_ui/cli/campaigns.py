from argparse import Namespace
from pathlib import Path

from gm_tool.calendar import DEFAULT_CALENDAR
from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.exchange.calendar_files import read_calendar
from gm_tool.model.records import Character, Settings
from gm_tool.play import newcomers
from gm_tool.play.setup import new_campaign
from gm_tool.storage.campaign_file import create
from gm_tool.storage.reading import Unreadable, load
from gm_tool.words import counted, listed
from resources_ui.cli.console import printable


def new(arguments: Namespace) -> None:
    if arguments.old:
        _new_from(arguments.file, arguments.old, arguments.character or [])
        return
    if arguments.character:
        raise Refusal("--character needs --from, to say whose campaign they are in.")
    path, imported = arguments.file, read_calendar(arguments.calendar) if arguments.calendar else None
    settings = Settings(
        name=path.stem or "Campaign", calendar=imported.calendar if imported else DEFAULT_CALENDAR
    )
    create(path, demo() if arguments.demo else Document(new_campaign(settings)))
    print(f"Created {path}")
    if imported:
        print(imported.report)


def _new_from(path: Path, old: Path, names: list[str]) -> None:
    source = load(old).campaign
    chosen = [newcomers.called(source, name).id for name in names]
    campaign = newcomers.campaign_from(source, replace(source.settings, name=path.stem or "Campaign"), chosen)
    create(path, Document(campaign))
    cast = listed(each.name for each in campaign.cast) or "no characters"
    print(printable(f"Created {path} from {source.settings.name}, with {cast}"))


def check(arguments: Namespace) -> None:
    try:
        document = load(arguments.file, thorough=True)
    except Unreadable as error:
        if len(error.problems) > 1:
            print("\n".join(error.problems))
        raise
    characters = counted(len(document.campaign.table(Character)), "character")
    print(f"{arguments.file} is sound: {characters}, {counted(len(document.journal), 'entry', 'entries')}.")
