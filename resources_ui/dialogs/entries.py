from gm_tool.play import rulings
from gm_tool.play.reversal import effects, reverse
from gm_tool.views.ledger import LedgerLine, lines_of, note_on, worded
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes

_TOLD = 12


def edit_notes(session: Session, picked: LedgerLine) -> None:
    entry = picked.entry
    remark = session.campaign.remark_on(entry.id)
    form = Form(session, "Ledger entry", width=34)
    for line in list(lines_of(session.campaign, [entry]))[-_TOLD:]:
        told = worded(session.campaign, line, None, note=False)
        form.hint(told.text, "")
        form.hint(" · ".join(filter(None, [told.date, told.dice, told.change, told.notes])), "small")
    note = form.add(Notes("Note", note_on(session.campaign, entry), "The players can see this"))
    gm_note = form.add(Notes("GM note", remark.gm_note, "For your eyes only"))
    secret = secret_field(form, remark.secret)
    form.commits(
        lambda: rulings.annotate(session.campaign, entry, note.value, gm_note.value, secret.isChecked())
    )


def reverse_entry(session: Session, picked: LedgerLine) -> None:
    entry = picked.entry
    preview = reverse(session.campaign, entry)
    form = Form(session, "Reverse an entry", "Reverse", 34)
    form.hint(entry.name, "strong")
    form.hint("\n".join(["This will:", *(f"•  {effect}" for effect in effects(preview))]), "")
    form.hint("The entry stays in the ledger, and a new one records the reversal.")
    note = note_field(form)
    form.commits(lambda: reverse(session.campaign, entry, note.value))
