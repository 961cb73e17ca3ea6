import plistlib
import shlex

import pytest

from momentum_service.admin import launchers
from momentum_service.protocol.replies import Refusal

OPTIONS = launchers.ServeOptions("/games/Zoë's 100% $table.db", "127.0.0.1", 9000)
WORDS = ["-m", "momentum_service", "launch", "--db", OPTIONS.db, "--host", "127.0.0.1", "--port", "9000"]


pytestmark = pytest.mark.usefixtures("home")


def test_windows_starts_it_with_no_console():
    path = launchers.write("login", OPTIONS, "win32", r"C:\Users\Zoë B\venv\Scripts\python.exe")

    assert path.parts[-2:] == ("Startup", "Momentum Bridge.cmd")
    assert path.read_bytes().decode().split("\r\n")[1:3] == [
        "chcp 65001 >nul",
        r'start "" "C:\Users\Zoë B\venv\Scripts\pythonw.exe" "-m" "momentum_service" "launch" "--db" '
        '"/games/Zoë\'s 100%% $table.db" "--host" "127.0.0.1" "--port" "9000" "--no-browser"',
    ]


def test_macos_gets_a_script_and_a_launch_agent():
    script, agent = (launchers.write(each, OPTIONS, "darwin", "/py") for each in launchers.SHORTCUTS)

    assert shlex.split(script.read_text("utf-8").splitlines()[1])[1:11] == ["/py", *WORDS]
    assert plistlib.loads(agent.read_bytes())["ProgramArguments"] == ["/py", *WORDS, "--no-browser"]


def test_linux_gets_a_menu_entry_that_only_its_owner_can_read():
    path = launchers.write("launcher", OPTIONS, "linux", "/py")

    assert r""" "--db" "/games/Zoë's 100%% \\$table.db" """ in path.read_text("utf-8")
    assert path.stat().st_mode & 0o777 == 0o700


def test_the_self_contained_app_starts_its_own_programs(monkeypatch):
    monkeypatch.setattr("sys.frozen", True, raising=False)
    windows = launchers.write("launcher", OPTIONS, "win32", r"C:\App\momentum.exe")
    macos = launchers.write("login", OPTIONS, "darwin", "/App/Momentum Bridge")

    assert r'start "" "C:\App\Momentum Bridge.exe" "--db"' in windows.read_text("utf-8")
    assert plistlib.loads(macos.read_bytes())["ProgramArguments"][:3] == ["/App/momentum", "launch", "--db"]


@pytest.mark.parametrize("shortcut", launchers.SHORTCUTS)
def test_a_temporary_place_on_macos_is_never_stored(shortcut):
    app = "/private/var/folders/x/T/AppTranslocation/1A2B/d/Momentum Bridge.app/Contents/MacOS/momentum"

    with pytest.raises(Refusal, match="drag it to Applications"):
        launchers.write(shortcut, OPTIONS, "darwin", app)
    assert not launchers.path_of(shortcut, "darwin").exists()
