"""The file that starts the service with a double click, and the one that starts it at login."""

import os
import plistlib
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal

import platformdirs

from momentum_service.protocol.replies import Refusal

Shortcut = Literal["launcher", "login"]
SHORTCUTS: tuple[Shortcut, ...] = ("launcher", "login")
NAME = "Momentum Bridge"
_AGENT = "org.momentum-bridge.service"


@dataclass
class ServeOptions:
    """The options that the service is started with."""

    db: str
    host: str
    port: int
    public_url: str | None = None  # where a proxy serves it


def path_of(shortcut: Shortcut, system: str = sys.platform) -> Path:
    """Where this system looks for the shortcut, whether or not it has been written."""
    desktop = platformdirs.user_desktop_path()
    if system == "win32":
        roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
        startup = roaming / "Microsoft/Windows/Start Menu/Programs/Startup"
        return (desktop if shortcut == "launcher" else startup) / f"{NAME}.cmd"
    if system == "darwin":
        agent = Path.home() / "Library/LaunchAgents" / f"{_AGENT}.plist"
        return desktop / f"{NAME}.command" if shortcut == "launcher" else agent
    menu, autostart = platformdirs.user_data_path("applications"), platformdirs.user_config_path("autostart")
    return (menu if shortcut == "launcher" else autostart) / "momentum-bridge.desktop"


def write(
    shortcut: Shortcut, options: ServeOptions, system: str = sys.platform, python: str = sys.executable
) -> Path:
    """Writes a shortcut that starts the service with `options`, over an earlier one. Returns its path.

    Refuses while macOS runs the app from a temporary place, as it does until a download has been moved.
    """
    if "/AppTranslocation/" in python:
        raise Refusal(
            "invalid",
            "macOS is running Momentum Bridge from a temporary place, which a launcher would not find again. "
            "Stop Momentum Bridge, drag it to Applications, and open it there.",
        )
    words = _program(system, python)
    words += ["--db", options.db, "--host", options.host, "--port", str(options.port)]
    words += ["--public-url", options.public_url] if options.public_url else []
    words += ["--no-browser"] if shortcut == "login" else []
    if system == "win32":
        content = _batch_file(words)
    elif system != "darwin":
        content = _desktop_entry(words)
    elif shortcut == "login":
        content = plistlib.dumps({"Label": _AGENT, "ProgramArguments": words, "RunAtLoad": True})
    else:
        content = f"#!/bin/sh\nnohup {shlex.join(words)} >/dev/null 2>&1 &\n".encode()
    path = path_of(shortcut, system)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    path.chmod(0o600 if path.suffix == ".plist" else 0o700)  # a database's URL may hold its password
    path.write_bytes(content)
    return path


def remove(shortcut: Shortcut) -> None:
    path_of(shortcut).unlink(missing_ok=True)


def _program(system: str, python: str) -> list[str]:
    """What runs `momentum launch` with no console. In the self-contained app, `python` is the app."""
    windows = system == "win32"
    running = PureWindowsPath(python) if windows else PurePosixPath(python)
    if getattr(sys, "frozen", False):
        return (
            [str(running.with_name(f"{NAME}.exe"))]
            if windows
            else [str(running.with_name("momentum")), "launch"]
        )
    return [str(running.with_name("pythonw.exe") if windows else running), "-m", "momentum_service", "launch"]


def _batch_file(words: list[str]) -> bytes:
    line = " ".join(f'"{word}"' for word in words).replace("%", "%%")
    # Code page 65001 is UTF-8, for a user's folder with an accent in it.
    return f'@echo off\r\nchcp 65001 >nul\r\nstart "" {line}\r\n'.encode()


def _desktop_entry(words: list[str]) -> bytes:
    # The format escapes twice: once inside the quotes, and once for the whole value.
    line = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in words)
    line = line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return f"[Desktop Entry]\nType=Application\nName={NAME}\nCategories=Game;\nExec={line}\n".encode()
