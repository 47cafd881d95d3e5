import pytest

from gm_tool.demo import demo
from gm_tool.storage import autosave as autosave_module
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.campaign_file import create


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "stick" / "campaign.json"
    create(path, demo())
    return path


@pytest.fixture
def saving(path, monkeypatch):
    """Saves only when flushed, so that a test decides what happens first."""
    monkeypatch.setattr(autosave_module, "SETTLE_SECONDS", 999)
    monkeypatch.setattr(autosave_module, "RETRY_SECONDS", 999)
    saving = Autosave.open(path)
    yield saving
    if saving.document.listeners:
        saving.close()
