import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import foundry_chat, roll20_chat
from tests.support.dashboard import Game, at_home
from tests.support.foundry_worlds import write_lines, write_world
from tests.support.service import Client, until

GOOD_CHECKS = [foundry_chat.check(number, 17) for number in range(3)]


@pytest.fixture
def new_campaign(shared, visit):
    return visit(f"http://127.0.0.1:{shared.port}/#token={shared.token('', 'owner')}&page=new")


def create(dashboard, name):
    dashboard.field("Campaign name").fill(name)
    dashboard.press("Create campaign")
    dashboard.says("Connect your table")


def test_from_the_first_serve_to_the_first_roll(tmp_path, db, visit):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o700)
    (tmp_path / "data/FoundryVTT/Data/modules").mkdir(parents=True)
    serve = [*at_home(tmp_path, BROWSER=browser), "serve", "--db", db, "--port", "0", "--browser"]
    with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as service:
        try:
            until(opened.exists)
            dashboard = visit(opened.read_text().strip())
            dashboard.says("Welcome to Momentum Bridge")
            assert "token" not in dashboard.page.url

            dashboard.press("Create campaign")
            dashboard.press("Install on this computer")
            dashboard.says("Installed in")
            assert (tmp_path / "data/FoundryVTT/Data/modules/momentum-bridge/module.json").exists()
            dashboard.press("Make a pairing string")
            shim = Client(*dashboard.field("Pairing string").input_value().split("#"))
            assert shim.welcome["campaign"] == "My campaign"
            dashboard.says("Paired. Waiting for a roll")
            reply = shim.send(type="message", source="foundry", system="dnd5e", message=GOOD_CHECKS[0])

            expect(dashboard.page.locator(".lamp.lit")).to_contain_text("Mira: Stealth")
            assert reply["rulings"][0]["reasons"] == ["beat_by_5"]  # against the usual DC that was ready
            dashboard.unfold("This computer")
            dashboard.press("Stop Momentum Bridge…")
            dashboard.press("Stop")
            dashboard.says("Momentum Bridge is not answering")
            assert service.wait(60) == 0
            dashboard.page.close()
            dashboard.allow_connection_errors()
        finally:
            service.kill()


def test_the_three_answers_become_house_rules(shared, new_campaign):
    new_campaign.field("What is your usual DC?").select_option("None")
    new_campaign.field("Must a burn cost something?").select_option(index=1)

    create(new_campaign, "Answers")

    rules = Game(shared, "Answers").rules()
    assert (rules["default_dc"], rules["burn_above_reset"]) == (None, True)
    assert "prone" in rules["ignored_conditions"]


def test_a_dropped_chat_shows_what_the_answers_would_do_and_sets_no_scores(shared, new_campaign, axe):
    # Larger than a frame, so it has to go in pieces.
    chat = [*GOOD_CHECKS, foundry_chat.message(id="long", content="la " * 1_500_000)]
    dropped = new_campaign.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'chat.json')); return d; }",
        json.dumps(chat),
    )

    new_campaign.page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})

    new_campaign.says("3 rolls by players, 3 of them with no DC")
    expect(new_campaign.page.locator(".comparison")).to_contain_text("Score now12 → 15")
    expect(new_campaign.page.locator("main")).not_to_contain_text("--actors")
    new_campaign.field("What is your usual DC?").select_option("25")
    expect(new_campaign.page.locator(".comparison")).to_contain_text("Score now12 → 9")
    assert axe(new_campaign.page) == []
    create(new_campaign, "Tried")
    assert Game(shared, "Tried").scores() == {}


def test_a_worlds_rolls_are_counted_when_the_gm_asks(shared, new_campaign, tmp_path):
    wolf = foundry_chat.check(9, actor="wolf", alias="Wolf")
    actors = [foundry_chat.MIRA, foundry_chat.WOLF]
    world = write_world(tmp_path / "barovia", messages=[*GOOD_CHECKS, wolf], actors=actors)

    new_campaign.field("World folder").set_input_files(world)
    new_campaign.page.get_by_label("Count these rolls").check()
    create(new_campaign, "Kept")

    assert Game(shared, "Kept").scores() == {"Mira": 15}
    expect(new_campaign.page.locator(".lamp")).to_have_text("Waiting for a roll…")


def test_a_new_campaign_asks_who_is_in_the_party(shared, new_campaign, tmp_path):
    wolf = foundry_chat.check(9, actor="wolf", alias="Wolf")
    new_campaign.field("World folder").set_input_files(write_world(tmp_path, messages=[*GOOD_CHECKS, wolf]))
    new_campaign.page.get_by_label("Count these rolls").check()

    new_campaign.page.get_by_role("group", name="Who is in the party?").get_by_label("Wolf").uncheck()
    create(new_campaign, "Ticked")

    assert Game(shared, "Ticked").scores() == {"Mira": 15}


def test_of_a_dragged_folder_only_the_chat_is_sent(new_campaign, tmp_path):
    world = write_world(tmp_path / "barovia", messages=GOOD_CHECKS, actors=[foundry_chat.MIRA])
    (world / "castle.webp").write_bytes(b"a map")
    page, sent = new_campaign.page, []
    zone = page.locator(".drop")
    zone.scroll_into_view_if_needed()
    browser, box = page.context.new_cdp_session(page), zone.bounding_box()
    browser.on("Network.webSocketFrameSent", lambda frame: sent.append(frame["response"]["payloadData"]))
    browser.send("Network.enable")

    held = {"items": [], "files": [str(world)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send(
            "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": held}
        )

    new_campaign.says("3 rolls by players")
    assert "barovia/world.json" in "".join(sent)
    assert "castle" not in "".join(sent)


def test_a_chat_of_another_game_chooses_that_game(new_campaign, tmp_path):
    new_campaign.field("Saved chat").set_input_files(write_lines(tmp_path / "a.jsonl", [foundry_chat.move()]))

    expect(new_campaign.field("Game")).to_have_value("Ironsworn")
    expect(new_campaign.page.locator(".comparison")).to_contain_text("Score now")
    expect(new_campaign.field("What is your usual DC?")).to_have_count(0)


def test_set_up_opens_on_the_vtt_that_the_dropped_chat_came_from(new_campaign):
    archive = roll20_chat.msgdata_page([roll20_chat.typed(roll20_chat.d20(17, 3))])
    chats = {"Roll20": ("chat.html", archive), "Foundry VTT": ("chat.json", json.dumps(GOOD_CHECKS))}

    for vtt, (name, text) in chats.items():
        chat = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        new_campaign.field("Saved chat").set_input_files(chat)
        new_campaign.says("by players")
        create(new_campaign, f"From {vtt}")

        expect(new_campaign.page.get_by_role("radio", name=vtt)).to_be_checked()
        new_campaign.field("Campaign").select_option("New campaign…")


def test_mistakes_get_a_sentence(game, new_campaign):
    notes = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Buy more dice."}
    new_campaign.field("Saved chat").set_input_files(notes)
    new_campaign.says("notes.txt is neither Foundry's chat nor")

    for name, sentence in {game.name.upper(): "already a campaign", "a/b": "cannot name a campaign"}.items():
        new_campaign.field("Campaign name").fill(name)
        new_campaign.press("Create campaign")
        new_campaign.says(sentence)


def test_a_dropped_chat_leads_with_the_usual_dc_and_offers_none(shared, new_campaign, tmp_path):
    new_campaign.field("Saved chat").set_input_files(write_lines(tmp_path / "a.jsonl", GOOD_CHECKS))

    new_campaign.says("100% of rolls rest on the usual DC.")
    new_campaign.says("With a usual DC of 15, the mean score would be")
    expect(new_campaign.page.locator(".comparison")).to_be_hidden()
    new_campaign.press("Try no usual DC")
    new_campaign.says("100% of rolls have no DC, so only a natural 20 or 1 moves a score")
    create(new_campaign, "No usual DC")

    assert Game(shared, "No usual DC").rules()["default_dc"] is None
