from argparse import Namespace
from contextlib import ExitStack
from random import Random

from gm_tool.errors import Objection, Refusal
from gm_tool.model.command import Answer, Step
from gm_tool.model.draft import Draft
from gm_tool.play.scene_commands import ShowLedger
from gm_tool.quick.reader import Reader
from gm_tool.quick.readings import Reading, Readings
from gm_tool.storage.campaign_file import editing
from gm_tool.storage.lock import InUse
from gm_tool.storage.reading import load
from gm_tool.views.outcome import headline, moved
from gm_tool.wealth.shopping_steps import Quote
from resources_ui.cli.console import print_lines


def do(arguments: Namespace) -> None:
    with ExitStack() as stack:
        locked = None
        try:
            document = (
                load(arguments.file) if arguments.dry_run else stack.enter_context(editing(arguments.file))
            )
        except InUse as error:  # a question can still be answered
            document, locked = load(arguments.file), error
        readings = Reader().read(document.campaign, " ".join(arguments.phrase))
        closest = readings.found[: readings.closest]
        if closest and all(isinstance(each.action, Answer) and not each.guess for each in closest):
            lines = list(map(_answer, closest))
        elif locked:
            raise locked
        elif arguments.dry_run:
            _draft(reading := _meant(readings))
            lines = [_described(reading), "This was a dry run: nothing has changed."]
        else:
            entry = document.commit(_draft(_meant(readings)))
            lines = [headline(entry), *moved(entry)] if entry else ["Nothing to change."]
    print_lines(lines)  # only once it is saved


def _meant(readings: Readings) -> Reading:
    if readings.meant:
        return readings.meant
    if not readings.found:
        raise Refusal(
            readings.trouble + f" The nearest form is “{readings.nearest}”." * bool(readings.nearest)
        )
    candidates = readings.found[: readings.closest]
    raise Refusal(
        f"{readings.doubt}. Say which you mean: {'; '.join(f'“{each.words}”' for each in candidates)}."
    )


def _draft(reading: Reading) -> Draft:
    draft = reading.action.finish(Random()) if isinstance(reading.action, Step) else reading.action
    if not isinstance(draft, Draft):
        raise Refusal(reading.effect)
    if draft.objections:
        raise Refusal(f"{Objection(draft.objections)} Only the window can allow it anyway.")
    return draft


def _answer(reading: Reading) -> str:
    """A price needs the name of what was found, and other answers say what they are of."""
    return _described(reading) if isinstance(reading.action, Quote | ShowLedger) else reading.effect


def _described(reading: Reading) -> str:
    return f"{reading.words}: {reading.effect}"
