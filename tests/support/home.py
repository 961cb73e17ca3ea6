"""A home folder for a test."""


def home_variables(home):
    """Environment variables that keep a command away from the real user's launchers, shims and browser."""
    folders = {
        "APPDATA": "roaming",
        "XDG_DATA_HOME": "data",
        "XDG_CONFIG_HOME": "config",
        "XDG_DESKTOP_DIR": "Desktop",
    }
    return {"HOME": str(home)} | {name: str(home / folder) for name, folder in folders.items()}
