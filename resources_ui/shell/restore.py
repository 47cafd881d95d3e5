from gm_tool.storage.backups import Backup, backups_folder, every_backup
from resources_ui import theme
from resources_ui.dialogs.forms import Dialog
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.widgets.fields import Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, Label


def choose_backup(session: Session, files: CampaignFiles) -> None:
    RestoreDialog(session, files).show()


class RestoreDialog(Dialog):
    def __init__(self, session: Session, files: CampaignFiles) -> None:
        super().__init__(session, "Restore a backup")
        self._files = files
        headings = ["Made", "Campaign", "Game date", "Last entry"]
        self.table = TableView("Backups", ListModel(self, headings, _cells), (11, 11, 12, 0))
        self.table.empty_text = "There are no backups yet."
        self.everything = Tick("Show every campaign’s backups", files.path is None)
        self.everything.setEnabled(files.path is not None)
        self.ok = Button("Open as a copy", self._restore, "primary")
        words = Label(
            f"A backup opens as a copy, so nothing is overwritten. They are in {backups_folder()}.",
            "muted",
            wrap=True,
        )
        buttons = row(self.everything, STRETCH, Button("Cancel", self.reject), self.ok)
        column(words, self.table, buttons, on=self, grow=self.table, margin=18, gap=12)
        self.everything.toggled.connect(self._list)
        self.table.chosen.connect(self._restore)
        self.fit(theme.em(60), theme.em(28))
        self._list()

    def _list(self) -> None:
        autosave = None if self.everything.isChecked() else self._files.autosave
        self.table.rows.show(autosave.file.backups.newest_first() if autosave else every_backup())
        self.table.go_to(0)
        self.ok.setEnabled(self.table.current is not None)

    def _restore(self) -> None:
        if backup := self.table.current:
            self.accept()
            self.session.attempt(lambda: self._files.restore(backup))


def _cells(backup: Backup) -> list[Cell]:
    return [Cell(f"{backup.made:%a %d %b %Y, %H:%M}"), *map(Cell, backup.describe())]
