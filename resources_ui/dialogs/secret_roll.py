"""How a dialog with dice stands towards the player window."""

from collections.abc import Callable, Sequence

from gm_tool.model.draft import Draft
from resources_ui.dialogs.forms import Dialog
from resources_ui.widgets.fields import Tick


def follow_secrecy(dialog: Dialog, tick: Tick) -> Tick:
    """The tick says whether the next roll is secret. Cancelling takes back what was said there."""
    session = dialog.session
    before = session.secret_roll
    tick.setChecked(tick.isChecked() or before)
    tick.toggled.connect(session.roll_in_secret)
    dialog.rejected.connect(lambda: session.roll_in_secret(before and session.secret_roll))
    return tick


def secret_tick(dialog: Dialog) -> Tick:
    tick = Tick("Roll in secret")
    tick.setToolTip("The players see neither the dice nor the ledger entry")
    return follow_secrecy(dialog, tick)


def hold_dice(dialog: Dialog, endings: Callable[[], Sequence[Draft]]) -> None:
    """The dialog's roll is the one in hand until it closes."""
    dialog.session.hold(endings)
    dialog.finished.connect(lambda: dialog.session.hold(None))
