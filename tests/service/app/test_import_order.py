"""However a chat is split and its parts arrive, it is ruled as the whole is. Each import can be undone."""

from random import Random

import pytest
from msgspec.structs import replace

from momentum_adapters.saved import read_saved
from momentum_service.app.imports import run as imports
from momentum_service.ledger import fold
from momentum_service.ledger.campaign import Campaign
from momentum_service.views.audience import Audience, Gm
from momentum_service.views.history.listing import History
from momentum_service.views.history.score_series import score_series
from momentum_service.views.table.recap import recap
from tests.support.foundry_chat import START, check, dnd5e, midi_saves, pf2e, roll, shown
from tests.support.service import json_lines
from tests.support.table import Table

RULES = {"default_dc": 13, "margin": 4}
NEXT_WEEK = 7 * 24 * 3600


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(imports, "BATCH", 7)
    monkeypatch.setattr(fold, "STRIDE", 4)


def some_chat(random, length=60):
    """Attacks with and without an AC, checks and saves, some blind, over a few evenings."""
    time = START
    for number in range(length):
        time += 1000 * random.choices([1, 20, 300, 2400, NEXT_WEEK], [4, 8, 4, 1, 1])[0]
        who, face = random.choice(["mira", "tobin", "wren"]), random.randint(1, 20)
        purpose = random.choice(["attack", "attack", "skill", "save"])
        yield dnd5e(
            purpose,
            roll(face, face + 3, "D20Roll"),
            details={"skillId": "ste", "ability": "dex"},
            targets=[random.randint(10, 18)] if purpose == "attack" and random.random() < 0.4 else [],
            id=f"m{number}",
            actor=who,
            alias=who.title(),
            timestamp=time,
            **({"blind": True, "whisper": ["gm"]} if random.random() < 0.05 else {"whisper": []}),
        )


@pytest.fixture
def saved(tmp_path):
    def read(messages):
        (tmp_path / "chat.jsonl").write_text(json_lines(messages))
        return read_saved(tmp_path / "chat.jsonl")

    return read


def new_table(**rules):
    table = Table()
    table.now = START + 100 * NEXT_WEEK * 1000
    if rules:
        table.do("rules", set=rules)
    return table


def play_live(table, messages):
    for message in messages:
        reply = table.send(type="message", source="foundry", system="dnd5e", message=message)
        assert reply["type"] == "accepted", reply


def as_ruled(campaign):
    evenings = [
        [
            (step.effective.entry, step.ruling)
            for _, step in campaign.rulings.steps(campaign.order.during(session))
        ]
        for session in History(Gm(campaign)).sessions
    ]
    return [evening for evening in evenings if evening], campaign.party.characters()


def every_view(table):
    campaign = table.campaign
    gm, viewer = History(Gm(campaign)), History(Audience(campaign))
    return {
        "ruled": as_ruled(campaign),
        "rules": campaign.rules,
        "party": [table.ask("party", gm) for gm in (True, False)],
        "why": [table.ask("why", character=who.id) for who in campaign.party.characters()],
        "review": table.ask("review"),
        "whatif": table.ask("whatif", set={"margin": 2}),
        "players' log": table.ask("log", gm=False, limit=200),
        "charts": [score_series(history) for history in (gm, viewer)],
        "recaps": [(recap(h.audience, s), h.day_of(s)) for h in (gm, viewer) for s in h.sessions],
    }


@pytest.mark.parametrize("seed", range(12))
def test_any_split_in_any_order_among_live_play_is_ruled_as_the_whole(seed, saved):
    random = Random(seed)
    chat, whole, table = list(some_chat(random)), new_table(), new_table(**RULES, estimate_dcs=True)
    whole.import_chat(saved(chat), **RULES)
    owners = [random.randrange(5) for _ in chat]
    if seed % 2:  # stretches, and not scattered messages
        owners = [owners[n // 12] for n in range(len(chat))]
    live = [message for message, owner in zip(chat, owners, strict=True) if owner == 0]
    parts = [
        [m for m, o in zip(chat, owners, strict=True) if o == n or random.random() < 0.1] for n in range(1, 5)
    ]
    random.shuffle(parts)

    for part in filter(None, parts):
        # Live play is always the newest, so all that came before this part's end has been played by now.
        play_live(table, [message for message in live if message["timestamp"] <= part[-1]["timestamp"]])
        table.import_chat(saved(part))
    play_live(table, live)

    assert as_ruled(table.campaign) == as_ruled(Campaign(table.campaign.entries)) == as_ruled(whole.campaign)


@pytest.mark.parametrize("seed", range(8))
def test_an_imports_own_rules_cover_its_parts_in_any_order_even_if_one_is_taken_back(seed, saved):
    random = Random(seed)
    chat, whole, table = list(some_chat(random)), new_table(), new_table()
    owners = [random.randrange(3) for _ in chat] if seed % 2 else [n // 20 for n in range(len(chat))]
    parts = [
        [m for m, owner in zip(chat, owners, strict=True) if owner == n] for n in random.sample(range(3), 3)
    ]
    entries = [table.import_chat(saved(part), **RULES).entry for part in parts]
    gone = random.randrange(3)

    table.do("undo", targets=[entries[gone]])
    whole.import_chat(saved([message for message in chat if message not in parts[gone]]), **RULES)
    assert as_ruled(table.campaign) == as_ruled(whole.campaign)

    for each in (table, whole):
        assert len(each.import_chat(saved(chat), **RULES).counted) == len(parts[gone])
    assert as_ruled(table.campaign) == as_ruled(Campaign(table.campaign.entries)) == as_ruled(whole.campaign)


@pytest.mark.parametrize("seed", range(8))
def test_undoing_an_import_restores_every_view_and_a_redo_brings_it_back(seed, saved):
    random = Random(seed)
    chat, table = list(some_chat(random)), new_table(default_dc=11)
    play_live(table, [message for message in chat[10:40] if message["speaker"]["actor"] != "wren"])
    if seed % 2:
        table.do("end_session")
    before = every_view(table)

    entry = table.import_chat(saved(chat), default_dc=17, maximum=random.choice([20, 25])).entry
    during = every_view(table)
    undo = table.do("undo", targets=[entry])["id"]

    assert every_view(table) == before != during
    table.do("undo", targets=[undo], preview=True)
    assert every_view(table) == before
    table.do("undo", targets=[undo])
    assert as_ruled(table.campaign) == during["ruled"]
    table.do("undo", targets=[entry])
    table.campaign = Campaign(table.campaign.entries)
    assert every_view(table) == before


def reroll():
    first = pf2e("skill-check", 1, 4, id="first")
    again = pf2e("skill-check", 20, 23, id="again", context={"isReroll": True}, content=shown(1, total=4))
    return first, again | {"timestamp": START + 9000}


def save_in_two_messages():
    own = dnd5e("save", roll(20, 23, "D20Roll"), details={"ability": "dex"}, id="own", timestamp=START + 9000)
    return midi_saves(mira=20), own


@pytest.mark.parametrize("pair", [reroll(), save_in_two_messages()])
def test_a_roll_counts_once_even_if_its_later_message_came_first(pair, saved):
    whole, table = new_table(), new_table()
    chat = saved(pair)
    chat.rolls[0] = replace(chat.rolls[0], speaker=chat.rolls[1].speaker)  # a spell's card names only a token
    whole.import_chat(chat)
    table.import_chat(saved(pair[1:]))
    before = as_ruled(table.campaign)

    entry = table.import_chat(chat).entry

    assert [step.ruling.after for _, step in whole.campaign.rulings.steps()] == [14]
    assert as_ruled(table.campaign) == as_ruled(whole.campaign)
    table.do("undo", targets=[entry])
    assert as_ruled(table.campaign) == before


@pytest.mark.parametrize(
    "correction",
    [
        {"type": "replay", "target": "foundry:old", "with": "live"},
        {"type": "replay", "target": "live", "with": "foundry:old"},
        {"type": "replay", "target": "foundry:old"},
        {"type": "contest", "rolls": ["live", "foundry:other"]},
        {"type": "character", "character": "wren", "same_as": "tobin"},
        {"type": "character", "character": "tobin", "name": "Tobin Ash"},
    ],
)
def test_a_correction_goes_with_its_import_and_costs_no_live_roll(correction, saved):
    table = new_table()
    table.roll(20, id="live", called="Mira")
    before = every_view(table)
    chat = [check(1, id="old"), check(2, id="other", actor="tobin"), check(3, actor="wren")]
    entry = table.import_chat(saved(chat)).entry
    assert table.send(correction)["type"] == "accepted"

    table.do("undo", targets=[entry])

    after = every_view(table)
    for view in ("why", "review"):  # their rows keep all that the table was told
        del before[view], after[view]
    assert after == before
    table.roll(20)
    assert table.momentum() == 16
    assert as_ruled(table.campaign) == as_ruled(Campaign(table.campaign.entries))


def test_a_character_merged_into_an_imported_one_keeps_a_name_without_the_import(saved):
    table = new_table()
    table.roll(20, character="typed")
    entry = table.import_chat(saved([check(1)])).entry
    table.do("character", character="typed", same_as="mira")

    table.do("undo", targets=[entry])

    assert [(who.name, who.momentum) for who in table.campaign.party.characters()] == [("Mira", 14)]


def test_taking_back_an_import_counts_its_rolls_and_does_not_list_them(saved):
    table = new_table()
    entry = table.import_chat(saved([check(n) for n in range(40)])).entry

    summary = table.do("undo", targets=[entry])["summary"]

    assert summary.endswith("Mira leaves the party · each of 40 rolls no longer counts")
