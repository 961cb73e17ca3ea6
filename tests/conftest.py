"""Fixtures for every test, and the rule that in CI a skipped test fails."""

import os
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from tests.support.forked import ForkedService, run_forked
from tests.support.home import home_variables
from tests.support.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
HEAVY = ("tests/shim/", "tests/installed/", "tests/service/faults/", "tests/test_wheel", "test_tls.py")


def pytest_configure(config):
    config.option.loadscopereorder = False  # or pytest-xdist would undo the order below


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        postgres = "cluster" in item.fixturenames or "postgresql" in item.name.partition("[")[2]
        if postgres or any(part in item.nodeid for part in HEAVY):
            item.add_marker(pytest.mark.heavy)
    items.sort(key=_running_order)


def _running_order(item):
    """Browser tests come last, as the `playwright` fixture needs, and the long Roll20 ones lead them."""
    return item.nodeid.startswith("tests/shim/"), not item.nodeid.startswith("tests/shim/roll20/")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """An empty home folder, in place of that of whoever runs the tests."""
    folder = tmp_path_factory.mktemp("home")
    for name, value in home_variables(folder).items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "momentum.db")


@pytest.fixture
def momentum(db):
    """`momentum("status", "strahd")` runs the command on the test's database, in a forked process."""
    return partial(run_forked, db)


@pytest.fixture
def service(db):
    with ForkedService(db) as running:
        yield running


@pytest.fixture
def table():
    return Table()
