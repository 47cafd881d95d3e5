from gm_tool.errors import Refusal
from gm_tool.play.notes import annotate, is_ticked_entry
from gm_tool.play.reversal import Reversal, part_of, reverse
from gm_tool.views.ledger import LedgerLine, lines_of, note_on, worded
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes

_TOLD = 12


def edit_notes(session: Session, picked: LedgerLine) -> None:
    campaign, entry = session.campaign, picked.entry
    form = Form(session, "Ledger entry", width=34)
    for line in list(lines_of(campaign, [entry]))[-_TOLD:]:
        told = worded(campaign, line, None, note=False)
        form.hint(told.text, "")
        form.hint(" · ".join(filter(None, [told.date, told.dice, told.change, told.notes])), "small")
    note = form.add(Notes("Note", note_on(campaign, entry), "The players can see this"))
    gm_note = form.add(Notes("GM note", campaign.remark_on(entry.id).gm_note, "For your eyes only"))
    secret = secret_field(form, is_ticked_entry(campaign, entry))
    form.commits(lambda: annotate(session.campaign, entry, note.value, gm_note.value, secret.isChecked()))


def reverse_entry(session: Session, picked: LedgerLine) -> None:
    entry, number = picked.entry, picked.number
    extents: list[tuple[str, int | None]] = [("Only this part", number)] if part_of(entry, number) else []
    if entry.reversible or not extents:
        extents.append(("The whole entry", None))

    def reversal(only: int | None, note: str = "") -> Reversal:
        return reverse(session.campaign, session.document.journal, entry, note, only)

    if len(extents) == 1:
        reversal(extents[0][1])  # with nothing to choose, a refusal needs no form around it
    form = Form(session, "Reverse an entry", "Reverse", 34)
    extent = form.add(Dropdown("Extent", extents))
    form.reveal(extent, len(extents) > 1)
    what, effects = form.hint("", "strong"), form.hint("", "")
    form.hint("The entry stays in the ledger, and a new one records the reversal.")
    note = note_field(form)

    def preview() -> None:
        what.setText(entry.name if extent.value is None else picked.event.sentence)
        try:
            effects.setText(
                "\n".join(["This will:", *(f"•  {each}" for each in reversal(extent.value).effects)])
            )
        except Refusal as refusal:
            effects.setText(str(refusal))

    extent.currentIndexChanged.connect(preview)
    preview()
    form.commits(lambda: reversal(extent.value, note.value))
