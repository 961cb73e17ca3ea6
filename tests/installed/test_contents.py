"""What the app holds besides our own code."""

from importlib.metadata import Distribution


def test_it_holds_no_readline_which_is_under_the_gpl(app):
    assert list(app.parent.rglob("*readline*")) == []


def test_it_carries_the_licences_of_python_and_of_each_library(app):
    packages = {Distribution.at(folder).name.lower(): folder for folder in app.parent.rglob("*.dist-info")}
    licensed = {
        name
        for name, folder in packages.items()
        if any(
            file.is_file() and file.name.upper().startswith(("LICEN", "COPYING"))
            for file in folder.rglob("*")
        )
    }

    assert {"momentum-bridge", "eventsourcing", "plotly", "pygments"} <= set(packages) == licensed
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in next(app.parent.rglob("LICENCES.txt")).read_text("utf-8")
