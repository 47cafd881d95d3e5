"""The list of backups describes each from the two ends of its file."""

from datetime import datetime

from gm_tool.demo import demo
from gm_tool.storage import glance
from gm_tool.storage.backups import Backups


def test_a_backup_is_described_without_being_loaded_unless_it_is_cut_short(monkeypatch):
    document, backups = demo(), Backups("abc")
    document.undo()
    path = backups.add(document, datetime(2027, 1, 2))
    (backup,) = backups.newest_first()
    with monkeypatch.context() as patched:
        patched.delattr(glance, "load")
        assert backup.describe() == ("The Salt Road", "9 Ascending Water, 412", document.journal[-1].name)
    path.write_bytes(path.read_bytes()[:-5])
    assert backup.describe()[2] == "This backup is damaged"
