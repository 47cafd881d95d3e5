import platformdirs


def move_home(monkeypatch, home):
    """Keeps this process and its children out of the real user's folders."""
    monkeypatch.setenv("HOME", str(home))
    for kind in ("data", "config", "state", "log", "documents"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))
        if kind != "state":
            folder = home / kind
            monkeypatch.setattr(
                platformdirs, f"user_{kind}_path", lambda name="", folder=folder, **_: folder / name
            )
