def user_folders(home):
    """The environment that keeps a process on any system out of the real user's folders."""
    folders = {
        "HOME": home,
        "XDG_DATA_HOME": home / "data",
        "XDG_CONFIG_HOME": home / "config",
        "XDG_STATE_HOME": home / "state",
        "XDG_CACHE_HOME": home / "cache",
        "XDG_DOCUMENTS_DIR": home / "documents",
        "CFFIXED_USER_HOME": home,  # macOS's own libraries ignore HOME
        # Windows tells its folders by a system call, which platformdirs lets these overrule.
        "USERPROFILE": home,
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": home / "data",
        "WIN_PD_OVERRIDE_APPDATA": home / "config",
        "WIN_PD_OVERRIDE_PERSONAL": home / "documents",
    }
    return {name: str(folder) for name, folder in folders.items()}


def move_home(monkeypatch, home):
    """Keeps this process and its children out of the real user's folders."""
    for name, folder in user_folders(home).items():
        monkeypatch.setenv(name, folder)
