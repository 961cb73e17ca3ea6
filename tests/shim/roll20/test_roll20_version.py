import sys

from playwright.sync_api import expect

from tests.support.service import Service

LATER = "import momentum_service; momentum_service.__version__ = '10.0.0'; import momentum_service.__main__"


def test_an_extension_older_than_the_service_says_so(roll20, db):
    with Service(db, [sys.executable, "-c", LATER]) as service:
        gm = roll20.join("gm")
        roll20.pair(gm, service.pairing())

        expect(gm.panel).to_contain_text("older than Momentum Bridge 10.0.0")
