"""An import's first question: who is in the party."""

import pytest
from playwright.sync_api import expect

from tests.support.foundry_chat import check
from tests.support.foundry_worlds import write_lines

TURNS = [("ana", "Mira"), ("ana", "Mira"), ("ana", "Mira."), ("ben", "Owl"), ("gm", "Hag"), ("gm", "Sage")]


@pytest.fixture
def chat(tmp_path):
    messages = [check(n, 20, author=user, actor=name, alias=name) for n, (user, name) in enumerate(TURNS)]
    return write_lines(tmp_path / "chat.jsonl", messages)


def test_ticks_and_merges_are_previewed_and_then_stored(game, sign_in, chat):
    dashboard = sign_in(game, "set-up")
    dashboard.field("Saved chat").set_input_files(chat)
    question = dashboard.page.get_by_role("group", name="Who is in the party?")
    scores = dashboard.page.locator(".import-scores li")

    expect(question.get_by_label("Hag")).not_to_be_checked()
    question.get_by_label("Owl").uncheck()
    question.get_by_label("Sage").check()
    question.get_by_label("Merge into Mira").check()

    expect(scores).to_have_text(["Sagenew, 14", "Miranew, 18"])
    expect(question.get_by_label("Merge into Mira")).to_be_focused()
    dashboard.press("Import")
    dashboard.says("Import of chat.jsonl")
    assert game.scores() == {"Mira": 18, "Sage": 14}
