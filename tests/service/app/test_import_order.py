"""However a chat is split and its parts arrive, it is ruled as the whole is. Each import can be undone."""

from contextlib import suppress
from random import Random
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from momentum_adapters.saved import read_saved
from momentum_service.app.imports import run as imports
from momentum_service.app.imports.party import PartyChoices
from momentum_service.app.imports.report import preview
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger import fold
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.draft import Draft
from momentum_service.views.audience import Audience, Gm
from momentum_service.views.history.listing import History
from momentum_service.views.history.score_series import score_series
from momentum_service.views.table.recap import recap
from tests.support.foundry_chat import MIRA, START, check, dnd5e, midi_saves, pf2e, roll, shown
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


class Killed(Exception):
    pass


JOIN = {"type": "join", "source": "foundry", "system": "dnd5e", "world": "barovia"}


def some_answers(random, part):
    """Ticks and a merge, as a GM gives them to "Who is in the party?"."""
    speakers = sorted({message["speaker"]["actor"] for message in part})
    ticks = {who: random.random() < 0.5 for who in speakers if random.random() < 0.2}
    return PartyChoices(ticks, {speakers[-1]: speakers[0]} if speakers[1:] and random.random() < 0.2 else {})


def scores_and_rules(campaign):
    """A burn that an import allowed stands, so flags are left out."""
    rulings = [
        (s.effective.entry, replace(s.ruling, flags=())) for _, s in campaign.rulings.steps() if s.ruling
    ]
    return rulings, campaign.party.characters(), campaign.rules


@pytest.mark.parametrize("seed", range(16))
def test_imports_that_are_killed_finished_and_taken_back_leave_live_play_as_it_would_be_alone(seed, saved):
    random = Random(seed)
    chat, table, alone = list(some_chat(random, 70)), new_table(), new_table()
    to_come, past = chat[30:], chat[:30]

    def play():
        """The next thing that happens at both tables."""
        act = random.choices(["roll", "join", "burn"], [6, 2, 2])[0]
        if act == "join":
            for each in (table, alone):
                each.send(JOIN)
        elif act == "burn" and alone.campaign.states:
            burn = {"type": "burn", "character": random.choice(list(alone.campaign.states))}
            if (reply := table.send(burn, id=f"burn{table.campaign.version}"))["type"] == "accepted":
                burned = table.campaign[reply["position"]]
                UnitOfWork(Draft(alone.campaign, alone.now), "GM").append(burned.event, burned.id)
        elif to_come:
            deliver(to_come.pop(0))

    def deliver(message):
        past.append(message)
        for each in (table, alone):
            each.now = message["timestamp"]
            play_live(each, [message])

    def between_commits(done):
        if random.random() < 0.3:
            raise Killed
        if not late:
            play()

    table.now = alone.now = past[-1]["timestamp"]
    for _ in range(10):
        # These were rolled while the service was off, and the VTT delivers them after the import.
        late = [to_come.pop(0) for _ in to_come[: random.choice([0, 0, 3])]]
        part = [message for message in past if random.random() < 0.7] + late
        rules = random.choice([{}, RULES, {"secret_rolls": "count"}, {"estimate_dcs": False}])
        if late and not table.campaign.vtt.worlds():
            rules = rules | {"estimate_dcs": True}  # or the GM has asked for these rolls to have none
        table.now = alone.now = max(table.now, part[-1]["timestamp"])
        answers = some_answers(random, part)
        for _ in range(random.choice([1, 3])):
            with suppress(Killed):
                table.import_chat(saved(part), between_commits, answers, **rules)
        for each in (table, alone) if late else ():
            each.send(JOIN)
        for message in late:
            deliver(message)
        for _ in range(random.randrange(5)):
            play()
        if (counting := table.campaign.imports.counting()) and random.random() < 0.6:
            table.do("undo", targets=[f"#{random.choice(counting)}"])
        assert as_ruled(table.campaign) == as_ruled(Campaign(table.campaign.entries))

    for first in table.campaign.imports.counting():
        table.do("undo", targets=[f"#{first}"])
    for campaign in (table.campaign, Campaign(table.campaign.entries)):
        assert scores_and_rules(campaign) == scores_and_rules(alone.campaign)


@pytest.mark.parametrize("seed", range(8))
def test_an_import_that_is_killed_and_finished_is_the_same_as_one_that_ran_through(seed, saved):
    random = Random(seed)
    chat, table, whole = list(some_chat(random)), new_table(), new_table()
    for each in (table, whole):
        play_live(each, chat[seed::9])
    whole.import_chat(saved(chat), **RULES)

    for commits in (1 + seed % 3, 5):
        with pytest.raises(Killed):
            kill = Mock(side_effect=[None] * (commits - 1) + [Killed])
            table.import_chat(saved(chat), kill, **(RULES if commits < 5 else {}))
        assert table.campaign.imports.unfinished() == table.campaign.imports.counting() != []
    table.import_chat(saved(chat))

    assert (len(table.campaign.imports.counting()), table.campaign.imports.unfinished()) == (1, [])
    assert (as_ruled(table.campaign), table.campaign.rules) == (
        as_ruled(whole.campaign),
        whole.campaign.rules,
    )


@pytest.mark.parametrize(
    ("stopped", "first", "again", "warning"),
    [
        (True, False, True, "cause no exhaustion"),
        (True, True, False, "keep their exhaustion"),
        (False, False, True, "cause no exhaustion"),
        (False, True, False, None),
        (True, False, False, None),
    ],
)
def test_a_choice_about_exhaustion_that_comes_too_late_is_warned_of(stopped, first, again, warning, saved):
    table, chat = new_table(), saved([check(n, 1) for n in range(12)])
    with suppress(Killed):
        imports.Import(chat, "chat", {}, "GM", first).run(
            lambda work: work(Draft(table.campaign, table.now)), Mock(side_effect=Killed if stopped else None)
        )

    _, report = preview(table.campaign, imports.Import(chat, "chat", {}, "GM", again), table.now)

    assert [warning in each for each in report.warnings if "exhaustion" in each] == [True] * bool(warning)


def test_pairing_after_an_import_keeps_estimates_on_without_it(saved):
    table = new_table()
    entry = table.import_chat(saved([check(1)])).entry
    assert not table.send(JOIN).get("notices")

    table.do("undo", targets=[entry])

    assert table.campaign.rules.estimate_dcs


def test_rolls_that_were_imported_before_pairing_and_delivered_after_it_keep_their_estimates(saved):
    chat = [
        dnd5e("attack", roll(14, 17, "D20Roll"), targets=targets, id=f"m{n}", timestamp=START + n * 1000)
        for n, targets in enumerate([[11], []])
    ]
    table, alone = new_table(), new_table()
    entry = table.import_chat(saved(chat)).entry
    during = as_ruled(table.campaign)
    for each in (table, alone):
        each.send(JOIN)
        play_live(each, chat)
    assert (as_ruled(table.campaign), len(History(Gm(table.campaign)).sessions)) == (during, 1)

    table.do("undo", targets=[entry])

    assert table.momentum() == alone.momentum() == 14
    assert len(History(Gm(table.campaign)).sessions) == 1
    assert as_ruled(table.campaign) == as_ruled(alone.campaign)


def test_a_roll_that_an_import_took_for_an_npcs_counts_once_the_vtt_delivers_it_as_a_players(saved):
    turns = [("ana", "tor"), ("gm", "hag"), ("gm", "mira")]
    chat = [check(n, 20, author=user, actor=who, alias=who) for n, (user, who) in enumerate(turns)]
    table = new_table()
    entry = table.import_chat(saved(chat)).entry
    frame = {"source": "foundry", "system": "dnd5e", "message": chat[2], "actor": MIRA}
    for _ in range(2):
        table.do("message", **frame)

    table.do("undo", targets=[entry])

    assert [(who.id, who.momentum) for who in table.campaign.party.characters()] == [("mira", 14)]


def test_a_character_whose_sheet_the_vtt_reported_stays_in_the_party_without_the_import(saved):
    table = new_table()
    entry = table.import_chat(saved([check(1, actor=MIRA["_id"])])).entry
    report = {
        "type": "actor",
        "source": "foundry",
        "system": "dnd5e",
        "actor": MIRA | {"hasPlayerOwner": True},
    }
    assert [table.send(report)["type"] for _ in range(2)] == ["accepted", "ignored"]

    table.do("undo", targets=[entry])

    assert [(who.name, who.momentum) for who in table.campaign.party.characters()] == [("Mira", 12)]


def test_a_roll_that_was_also_delivered_live_stays_with_its_correction(saved):
    table, chat = new_table(), [check(1, 15), check(2, 15), check(3, 15)]
    entry = table.import_chat(saved(chat)).entry
    table.do("amend", targets=["foundry:m1"], dc=10)
    for roll_id in ("foundry:m2", "foundry:m3"):
        table.do("amend", targets=[roll_id], dc=30)
    table.do("end_session")
    before = as_ruled(table.campaign)

    frame = {"type": "message", "source": "foundry", "system": "dnd5e", "message": chat[0]}
    table.send(frame, preview=True)
    assert table.campaign.imports.goes_with(table.campaign.log.position_of("foundry:m1"))
    replies = [(table.send(frame)["duplicate"], table.campaign.version) for _ in range(2)]
    assert replies == [(True, table.campaign.version)] * 2
    assert (as_ruled(table.campaign), len(History(Gm(table.campaign)).sessions)) == (before, 1)
    undo = table.do("undo", targets=[entry])

    assert undo["summary"].endswith("2 corrections of yours go with it")
    assert table.momentum() == 13
    table.do("undo", targets=[undo["id"]])
    assert as_ruled(table.campaign) == before


def test_history_opens_on_tonight_and_pages_back_through_play(saved):
    table, chat = new_table(), [check(n, timestamp=START + n * 1000) for n in range(9)]
    play_live(table, chat[6:])
    table.import_chat(saved(chat[:6]))

    found, page = [], {"cursor": None}
    for _ in range(5):
        page = table.ask("log", kind="roll", limit=2, cursor=page["cursor"])
        found += [row["id"] for row in page["rows"]]

    assert (found, page["cursor"]) == ([f"foundry:m{n}" for n in reversed(range(9))], None)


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

    assert summary.endswith(
        "Mira leaves the party · Estimate missing DCs yes → no · each of 40 rolls no longer counts"
    )


@pytest.mark.parametrize("imported", [1, 2])
def test_a_live_reroll_of_an_imported_roll_outlasts_the_import(imported, saved):
    table = new_table()
    entry = table.import_chat(saved(reroll()[:imported])).entry
    table.send(type="message", source="foundry", system="pf2e", message=reroll()[1])

    table.do("undo", targets=[entry])

    assert [step.ruling.after for _, step in table.campaign.rulings.steps()] == [14]


def test_taking_back_an_import_of_a_crowd_counts_those_who_leave(saved):
    table = new_table()
    entry = table.import_chat(saved([check(n, actor=f"pc{n}", alias=f"P{n}") for n in range(40)])).entry

    summary = table.do("undo", targets=[entry])["summary"]

    assert summary.endswith(
        "” · P0, P1, P2, P3, P4, P5 and 34 more leave the party · Estimate missing DCs yes → no"
        " · each of 40 rolls no longer counts"
    )
