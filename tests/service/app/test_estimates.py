"""A roll with no DC is ruled from the play around it."""

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.games.d20.rules import estimates
from momentum_service.games.d20.rules.ruleset import D20Ruleset
from momentum_service.views.history.records import record
from tests.support.foundry_chat import MIRA, START, check, dnd5e, message, roll
from tests.support.foundry_worlds import write_world
from tests.support.ironsworn import FACE_DANGER
from tests.support.service import read_lines
from tests.support.table import Table

FIREBALL = '<button data-action="rollSave" data-ability="dex" data-dc="17">Save</button>'
USUAL = (13, "usual")


@pytest.fixture
def table():
    table = Table()
    table.now = START
    table.do("rules", set={"estimate_dcs": True, "default_dc": 13})
    return table


def against(table, entry="it"):
    found = record(table.campaign, table.campaign.find(entry))["against"]
    return found and (found["dc"], found["source"])


def forward(table, document):
    return table.send(type="message", source="foundry", system="dnd5e", message=document)


def dex_save(dc=None, **fields):
    return dnd5e("save", roll(9, 12, "D20Roll", target=dc), details={"ability": "dex"}, **fields)


def test_the_rule_is_off_unless_set():
    table = Table()
    table.roll(kind="attack", dc=16)
    table.roll(kind="attack", id="it")
    assert against(table) is None


def test_an_attack_takes_the_attackers_own_ac_before_a_nearer_one(table):
    table.roll(kind="attack", dc=18)
    table.wait(60)
    table.roll(kind="attack", character="tor", called="Tor", dc=16)
    table.roll(kind="attack", character="ogre", npc=True, dc=11)
    table.roll(kind="attack", id="it")
    table.roll(kind="attack", id="osk", character="osk")

    assert (against(table), against(table, "osk")) == ((18, "estimate"), (16, "estimate"))
    assert "AC 16, as Tor's attack" in table.card("osk")["gm_line"]
    assert record(table.campaign, table.campaign.find("osk"))["dc"] is None
    assert "Tor" not in str(table.card("osk", gm=False))


@pytest.mark.parametrize("ending", ["end_fight", "end_session", "lull"])
def test_an_ac_stays_in_its_fight(table, ending):
    table.roll(kind="attack", dc=18)
    if ending == "lull":
        table.wait(1801)
    else:
        table.do(ending)
    table.roll(kind="attack", id="it")
    assert against(table) == USUAL


@pytest.mark.parametrize(
    ("label", "seconds", "expected"),
    [("DEX save", 120, (17, "estimate")), ("Dexterity", 121, USUAL), ("Wisdom", 0, USUAL)],
)
def test_a_save_takes_the_dc_of_a_like_one_within_two_minutes_either_way(table, label, seconds, expected):
    table.roll(kind="save", id="before", label="Dexterity")
    table.wait(seconds)
    table.roll(kind="save", character="ogre", npc=True, label=label, dc=17)
    table.wait(seconds)
    table.roll(kind="save", id="after", label="Dexterity saving throw")
    assert against(table, "before") == against(table, "after") == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [("Death save", (10, "own")), ("Death", USUAL), ("Constitution (Concentration)", USUAL)],
)
def test_death_and_concentration_saves_neither_give_nor_take(table, label, expected):
    for _ in range(3):
        table.roll(kind="save", label=label, dc=10)
    table.roll(kind="save", id="plain", label="Constitution")
    assert against(table, "plain") == USUAL

    for _ in range(3):
        table.roll(kind="save", label="Constitution", dc=19)
    table.roll(kind="save", id="it", label=label)
    assert against(table) == expected


def test_the_median_needs_three_dcs_and_reads_the_last_twenty(table):
    for number, dc in enumerate([30] * 20 + [10] * 10 + [15] * 10):
        table.roll(id=f"after {number}")
        table.roll(dc=dc)
    table.roll(id="it")
    assert [against(table, each) for each in ("after 2", "after 3")] == [USUAL, (30, "estimate")]
    assert against(table) == (13, "estimate")


def test_a_dc_just_after_a_roll_moves_its_score_and_tells_players_no_outcome(table):
    table.roll(15, kind="attack", id="it")

    reply = table.roll(19, kind="attack", id="tor", character="tor", dc=20)

    assert (table.ruling("it")["outcome"], table.momentum()) == ("failure", 11)
    assert {ruling["entry"] for ruling in reply["rulings"]} == {"it", "tor"}
    heard = next(ruling for ruling in table.viewer_saw[-1]["rulings"] if ruling["entry"] == "it")
    assert (heard["outcome"], heard["after"]) == ("unknown", 11)
    table.do("undo", targets=["tor"])
    assert (against(table), table.momentum()) == (USUAL, 12)


def test_the_gms_click_overrides_an_estimate_for_the_whole_fight(table):
    table.roll(kind="attack", dc=18)
    table.roll(kind="attack", id="other", character="tor")
    table.roll(kind="attack", id="it")
    table.do("settle", target="it", dc=12)
    table.roll(kind="attack", id="next")
    assert [against(table, each) for each in ("other", "it", "next")] == [
        (12, "own"),
        (12, "own"),
        (12, "fight"),
    ]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({}, None), ({"total": 4}, (20, "estimate")), ({"label": "Luck"}, (20, "estimate"))],
)
def test_a_bare_d20_needs_a_modifier_or_a_label_to_be_given_a_dc(table, fields, expected):
    for _ in range(3):
        table.roll(dc=20)
    table.roll(2, id="it", bare=True, **fields)
    assert against(table) == expected


@pytest.mark.parametrize("npc", [False, True])
def test_a_secret_roll_feeds_no_estimate_even_where_it_counts(table, npc):
    table.do("rules", set={"secret_rolls": "count"})
    table.roll(kind="save", character="tor", secret=True, npc=npc, dc=17)
    table.roll(kind="save", id="it")
    assert against(table) == USUAL


def test_a_vtts_roll_feeds_estimates_only_while_everyone_can_see_it(table):
    table.roll(kind="save", id="it", label="Dexterity")
    seen = []
    for version, whisper in enumerate([["ana", "gm"], [], ["ana", "gm"]], start=1):
        forward(table, dex_save(17, actor="tor", whisper=whisper, _stats={"modifiedTime": version}))
        seen.append(against(table))
    assert seen == [USUAL, (17, "estimate"), USUAL]


@pytest.mark.parametrize("waited_for", [True, False])
@pytest.mark.parametrize(("whisper", "expected"), [([], (17, "estimate")), (["gm"], USUAL)])
def test_whispered_new_dice_give_their_dc_to_no_other_roll(table, waited_for, whisper, expected):
    old = forward(table, dex_save(id="old", whisper=[]))["id"]
    table.roll(id="it", character="tor", kind="save", label="Dexterity")
    if waited_for:
        table.do("replay", target=old)
    new = forward(table, dex_save(17, id="new", whisper=whisper))["id"]
    if not waited_for:
        table.do("replay", target=old, **{"with": new})

    assert (against(table, old), against(table)) == ((17, "own"), expected)


def test_a_cards_dc_is_kept_once_for_the_saves_that_follow_it(table):
    forward(table, dex_save(id="before"))
    replies = [forward(table, message(id="card", content=FIREBALL)) for _ in range(2)]
    forward(table, dex_save(id="after"))

    assert [reply["type"] for reply in replies] == ["ignored"] * 2
    assert table.campaign.version == 4
    assert (against(table, "foundry:before"), against(table, "foundry:after")) == (USUAL, (17, "estimate"))
    assert "DC 17, as announced" in table.card("foundry:after")["gm_line"]


def test_a_whispered_card_announces_nothing(table):
    forward(table, message(id="card", content=FIREBALL, whisper=["gm"]))
    forward(table, dex_save())
    assert against(table, "foundry:m1") == USUAL


@pytest.mark.parametrize("source", ["foundry", "roll20"])
def test_a_join_turns_the_rule_on_and_tells_the_gm_once(source):
    table = Table()
    first, second = (table.send(type="join", source=source) for _ in range(2))
    assert table.campaign.rules.estimate_dcs
    assert ([notice["to"] for notice in first["notices"]], second.get("notices", [])) == (["gm"], [])

    table.do("rules", set={"estimate_dcs": False})
    table.send(type="join", source=source)
    assert not table.campaign.rules.estimate_dcs


def test_a_roll20_join_leaves_the_game_open():
    table = Table()
    table.send(type="join", source="roll20")
    table.do("rules", set={"game": "ironsworn"})
    table.do("move", character="kira", move=FACE_DANGER, action_die=4, bonus=2, challenge=[3, 9])
    assert table.campaign.ruleset.name == "ironsworn"


def test_an_import_turns_the_rule_on_once_and_keeps_cards_out_of_the_gms_log(momentum, tmp_path):
    chat = [check(0), message(id="card", content=FIREBALL), dex_save(id="save", timestamp=START + 5000)]
    world = write_world(tmp_path / "barovia", messages=chat, actors=[MIRA])

    first, again = (momentum("import", "strahd", world).stdout for _ in range(2))

    log = read_lines(momentum("log", "strahd", "--json").stdout)
    assert sorted(entry["type"] for entry in log) == ["announce", "import", "roll", "roll", "rules"]
    assert log[-1]["against"] == {"dc": 17, "source": "estimate"}
    assert ("Estimate missing DCs" in first, "Estimate missing DCs" in again) == (True, False)
    assert "announces" not in momentum("log", "strahd").stdout
    assert "announces DC 17" in momentum("log", "strahd", "--kind", "announce").stdout


def test_a_new_dc_asks_about_a_bounded_number_of_rolls(table, monkeypatch):
    for _ in range(3 * estimates.ATTACKS.after):
        table.roll(kind="attack")
    asked = []
    monkeypatch.setattr(
        D20Ruleset, "estimate", lambda _, *args: asked.append(args) or estimates.estimate(*args)
    )

    table.roll(kind="attack", dc=15)

    assert len({effective.entry for effective, _ in asked}) == estimates.ATTACKS.after


def test_tonights_ac_rules_no_attack_that_is_imported_from_months_ago(table, tmp_path):
    table.wait(90 * 24 * 3600)
    table.roll(kind="attack", id="tonight")
    table.do("settle", target="tonight", dc=9)

    table.import_chat(read_saved(write_world(tmp_path / "april", messages=[dnd5e("attack")], actors=[MIRA])))

    assert against(table, "foundry:m1") == USUAL
    assert table.campaign.rules.fight_dc == 9


@pytest.mark.parametrize(("imported", "fight_dc"), [(True, None), (False, 9)])
def test_an_imported_attack_sets_no_fights_ac_but_a_live_one_does_whatever_its_clock(
    table, tmp_path, imported, fight_dc
):
    table.wait(90 * 24 * 3600)
    if imported:
        table.import_chat(
            read_saved(write_world(tmp_path / "april", messages=[dnd5e("attack")], actors=[MIRA]))
        )
    else:
        forward(table, dnd5e("attack"))

    table.do("settle", target="foundry:m1", dc=9)

    assert (against(table, "foundry:m1"), table.campaign.rules.fight_dc) == ((9, "own"), fight_dc)
