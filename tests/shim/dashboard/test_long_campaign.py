"""One campaign through all that the years bring, in Chromium, with a restart between the steps.

Each step is a function in `STEPS`. It starts on Set-up in a new page, and leaves `story` true.
"""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from momentum_service.protocol.events import FORMAT
from tests.service.store.make_fixture import FOLDER
from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.dashboard import DESKTOP, Dashboard
from tests.support.forked import ForkedService
from tests.support.home import home_variables
from tests.support.service import until
from tests.support.storage import adjust


@dataclass
class Story:
    service: ForkedService
    folder: Path
    visit: object  # opens an address of the service in a new page
    name: str
    pairing: str  # a GM's token from before the first step
    overlay: Dashboard | None = None  # stays open once it is made

    @property
    def cli(self):
        return CommandLine(self.service.db)

    def table(self):
        return self.service.client(token=self.pairing)

    def log(self):
        return self.cli("export", self.name).stdout

    def play(self, id):
        """Gives Mira a point, and returns her new score."""
        return self.table().send(adjust(id))["characters"][0]["momentum"]

    def overlay_shows(self, score):
        expect(self.overlay.page.locator("[data-character=mira] .mo-score")).to_have_text(str(score))
        expect(self.overlay.page.locator("main")).not_to_have_class("away")


def open_an_overlay(story, dashboard):
    dashboard.unfold("Streams")
    dashboard.press("Make an overlay link")
    story.overlay = story.visit(dashboard.field("Overlay link").input_value().split("/", 3)[3])

    story.overlay_shows(story.play("on stream"))


def rename(story, dashboard):
    log, old, story.name = story.log(), story.name, "Curse of Strahd: Part 2"
    dashboard.unfold("This campaign")
    dashboard.field("Campaign name").fill(story.name)
    dashboard.press("Rename")

    expect(dashboard.field("Campaign")).to_have_value(story.name)
    assert (story.log(), story.table().welcome["campaign"]) == (log, story.name)
    assert "was renamed" in story.cli.refusal("token", old)
    story.overlay_shows(story.play("renamed"))


def go_back_to_a_backup(story, dashboard):
    leaked = story.service.token(story.name)
    dashboard.press("Back up now")
    dashboard.says("Backed up.")
    log, score = story.log(), story.play("a slip") - 1
    story.overlay_shows(score + 1)
    story.cli("revoke", leaked)

    dashboard.page.locator("li", has_text="saved by you").get_by_text("Restore…").click()
    dashboard.press("Go back to this backup")

    dashboard.says("Restored “Curse")
    story.overlay_shows(score)
    assert story.log() == log
    assert "revoked" in story.service.client(token=leaked).welcome["message"]


def change_ones_mind(story, dashboard):
    assert "a slip" not in story.log()
    dashboard.page.locator("li", has_text="before going back").get_by_text("Restore…").click()
    dashboard.press("Go back to this backup")

    dashboard.says("Restored “Curse")
    assert "a slip" in story.log()


def bring_in_an_export(story, dashboard):
    story.cli("export", story.name, "-o", export := story.folder / "Epilogue.jsonl")
    dashboard.field("A backup or an export").set_input_files(export)
    dashboard.press("Bring in")

    expect(dashboard.field("Campaign")).to_have_value("Epilogue")
    assert story.cli("export", "Epilogue").stdout == story.log()


def archive(story, dashboard):
    dashboard.unfold("This campaign")
    dashboard.press("Archive")

    expect(dashboard.field("Campaign").locator("optgroup option")).to_have_text([story.name])


def delete(story, dashboard):
    dashboard.unfold("This campaign")
    expect(dashboard.page.get_by_role("button", name="Unarchive")).to_be_visible()
    dashboard.press("Delete…")
    dashboard.press("Delete", dashboard.dialog)

    expect(dashboard.field("Campaign").locator("option", has_text=story.name)).to_have_count(0)
    expect(story.overlay.page.get_by_role("meter")).to_have_count(0)
    assert "was deleted" in story.table().welcome["message"]


def bring_it_back(story, dashboard):
    dashboard.press(f"Bring back {story.name}")

    expect(dashboard.field("Campaign")).to_have_value(story.name)
    story.overlay_shows(story.play("brought back"))


def move_to_a_new_laptop(story, dashboard):
    dashboard.press("Back up now")
    dashboard.says("Backed up.")
    with dashboard.page.expect_download() as started:
        dashboard.page.locator("li", has_text="saved by you").first.get_by_text("Download").click()
    started.value.save_as(carried := story.folder / started.value.suggested_filename)
    log, score = story.log(), story.cli.scores(campaign=story.name)["mira"]
    story.service.kill()
    story.service.db = str(story.folder / "new laptop" / "momentum.db")
    story.service.start()
    until(lambda: "Made the campaign" in story.service.output)  # which only a start with no browser does
    story.cli("delete", "my-campaign", "--yes")

    welcome = story.visit(f"#token={story.service.token('', 'owner')}")
    welcome.field("A backup or an export").set_input_files(carried)
    welcome.press("Go back to this backup")

    expect(welcome.field("Campaign")).to_have_value(story.name)
    expect(welcome.page.locator("[data-character=mira] .mo-score")).to_have_text(str(score))
    assert story.log() == log
    welcome.page.close()


def play_on(story, dashboard):
    story.overlay_shows(story.play("years later"))
    dashboard.go("History")
    dashboard.press("Verify")
    dashboard.says("The chain is whole")


def retire_a_character(story, dashboard):
    story.table().send(type="roll", id="last stand", character="bram", kind="save", die=1, total=2)
    dashboard.go("Party")
    seat = dashboard.page.locator("[data-character=bram].mo-seat")
    seat.get_by_role("button", name="More for bram").click()
    seat.get_by_text("Retire", exact=True).click()
    dashboard.press("Confirm")

    expect(seat).to_have_count(0)
    assert "bram" not in story.cli.scores(campaign=story.name)
    assert story.cli.log("--character", "bram", campaign=story.name)[0]["now"]["after"] == 10


def copy_the_recap(story, dashboard):
    story.table().send(type="end_session", id="farewell", title="Farewell")
    dashboard.go("Party")
    dashboard.page.get_by_role("button", name="Copy recap").first.click()

    expect(dashboard.dialog.get_by_label("Recap")).to_have_value(
        re.compile(r"Farewell.*\*\*bram\*\* 12 → 10", re.S)
    )


STEPS = [
    open_an_overlay,
    retire_a_character,
    copy_the_recap,
    rename,
    go_back_to_a_backup,
    change_ones_mind,
    bring_in_an_export,
    archive,
    delete,
    bring_it_back,
    move_to_a_new_laptop,
    play_on,
]


def begin(db, format):
    """Fills a database, and returns its d20 campaign's name and a GM's token."""
    if format:
        shutil.copy(FOLDER / f"{format}.db", db)
        return "d20", json.loads((FOLDER / f"{format}.json").read_text())["token"]
    CommandLine(db).apply(*GRAPPLE)
    return "strahd", CommandLine(db)("token", "strahd").stdout.strip()


@pytest.mark.parametrize("format", [None, *range(1, FORMAT + 1)], ids=lambda n: f"format {n}" if n else "new")
def test_a_campaign_lasts(format, db, tmp_path, visit, new_context):
    name, pairing = begin(db, format)
    CommandLine(db).apply(
        {"type": "adjust", "id": "room to rise", "character": "mira", "to": 12}, campaign=name
    )
    browser, opened = new_context(**DESKTOP), []

    def open_page(address):
        opened.append(visit(f"http://127.0.0.1:{service.port}/{address}", browser))
        return opened[-1]

    with ForkedService(db, home_variables(tmp_path)) as service:
        story = Story(service, tmp_path, open_page, name, pairing)
        for step in STEPS:
            place = {"token": service.token("", "owner"), "campaign": story.name, "page": "set-up"}
            dashboard = open_page(f"#{urlencode(place)}")
            step(story, dashboard)
            dashboard.page.close()
            service.restart()
        story.overlay.page.close()
    for each in opened:
        each.allow_connection_errors()
