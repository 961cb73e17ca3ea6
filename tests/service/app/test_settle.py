"""One click settles a group or a fight."""

import pytest

from momentum_service.games.d20.groups import open_group

HOUR = 3600


def outcomes(table, *entries):
    return [table.ruling(entry)["outcome"] for entry in entries]


def test_a_dc_settles_open_rolls_of_the_same_kind_and_label_within_two_minutes(table):
    table.roll(id="too early", label="Stealth", character="osk")
    table.wait(121)
    table.roll(id="mira", label="Stealth")
    table.roll(id="own dc", label="Stealth", character="yara", dc=30)
    table.roll(id="other label", label="Arcana", character="wren")
    table.wait(120)
    table.roll(id="tobin", label="Stealth", character="tobin")

    table.do("settle", target="mira", dc=10)

    assert outcomes(table, "mira", "tobin") == ["success"] * 2
    assert outcomes(table, "too early", "own dc", "other label") == ["unknown", "failure", "unknown"]


def test_a_slip_mended_on_the_same_card_mends_the_group(table):
    for who in ("mira", "tobin"):
        table.roll(id=who, label="Stealth", character=who)
    table.do("settle", target="mira", dc=10)

    table.do("settle", target="mira", dc=15)

    assert outcomes(table, "mira", "tobin") == ["failure"] * 2


def test_a_verdict_is_for_one_roll(table):
    for who in ("mira", "tobin"):
        table.roll(id=who, label="Stealth", character=who)
    table.do("settle", target="mira", verdict="above")
    assert outcomes(table, "mira", "tobin") == ["success", "unknown"]


@pytest.mark.parametrize("ending", ["end_fight", "end_session"])
def test_an_ac_settles_the_fight_so_far_and_sticks_until_it_ends(table, ending):
    table.roll(kind="attack", id="old fight")
    table.wait(HOUR)
    table.roll(kind="attack", id="first", character="tobin")
    table.wait(600)
    table.roll(kind="attack", id="second")

    reply = table.do("settle", target="second", dc=10)
    table.roll(kind="attack", id="third")
    table.do(ending)
    table.roll(kind="attack", id="next fight")

    assert outcomes(table, "first", "second", "third") == ["success"] * 3
    assert outcomes(table, "old fight", "next fight") == ["unknown"] * 2
    assert "This fight's AC: 10" in reply["party"]["notes"]
    assert "AC" not in str(reply["public"]) + str(table.viewer_saw)


def test_a_long_break_or_the_gm_ends_a_session(table):
    table.roll()
    table.wait(6 * HOUR - 1)
    table.roll()
    table.wait(6 * HOUR)
    table.roll()
    table.do("end_session", id="end", title="The mill")
    table.wait(100 * HOUR)
    table.send(type="end_session", preview=True)
    table.roll()

    def spans():
        return [(each.first, each.last, each.title) for each in table.campaign.sessions()]

    assert spans() == [(1, 2, None), (3, 4, "The mill"), (5, 5, None)]
    table.do("undo", targets=["end"])
    assert spans() == [(1, 2, None), (3, 4, None), (5, 6, None)]


def test_a_character_added_by_hand_joins_the_party(table):
    reply = table.do("character", character="mira", name="Mira", tracked=True)
    assert reply["summary"].startswith("Mira: joins the party")


def test_a_change_of_rules_is_told_in_the_tables_words(table):
    reply = table.do("rules", set={"default_dc": 13, "burn_above_reset": False})
    assert reply["summary"].startswith("Usual DC: 13 · A burn must cost something: no")


@pytest.mark.parametrize(
    "command",
    [{"type": "settle", "dc": 20}, {"type": "settle", "verdict": "below"}, {"type": "add_to_total", "by": 4}],
)
def test_a_buttons_reason_reaches_the_log(table, command):
    table.roll(id="r")

    reply = table.send(command, target="r", reason="it was raining")

    assert table.campaign.log[reply["position"]].event.reason == "it was raining"


def shown(table, entry):
    return [table.campaign[p].id for p in open_group(table.campaign, table.campaign.log.position_of(entry))]


def test_a_second_try_is_a_new_test(table):
    for entry in ("mira", "tobin", "mira again", "osk"):
        table.roll(id=entry, label="Athletics", character=entry.split()[0])
    assert shown(table, "mira") == shown(table, "tobin") == ["mira", "tobin"]
    assert shown(table, "mira again") == shown(table, "osk") == ["mira again", "osk"]

    table.do("settle", target="mira again", dc=10)

    assert outcomes(table, "mira", "tobin", "mira again", "osk") == ["unknown"] * 2 + ["success"] * 2


def test_a_second_try_does_not_get_the_dc_of_the_group_that_it_follows(table):
    for entry in ("mira", "tobin"):
        table.roll(id=entry, label="Athletics", character=entry)
    table.do("settle", target="tobin", dc=10)

    for entry in ("mira again", "osk"):
        table.roll(id=entry, label="Athletics", character=entry.split()[0])

    assert outcomes(table, "mira", "tobin", "mira again", "osk") == ["success"] * 2 + ["unknown"] * 2


def test_a_typed_latecomer_gets_the_groups_dc_whatever_the_case_of_its_label(table):
    table.roll(id="mira", label="Perception")
    table.do("settle", target="mira", dc=10)

    reply = table.roll(id="tobin", label=" perception", character="tobin")
    table.roll(id="tobin again", label="Perception", character="tobin")

    assert outcomes(table, "tobin", "tobin again") == ["success", "unknown"]
    assert table.campaign[reply["position"]].id == "tobin"


def test_an_amendment_makes_no_group(table):
    table.roll(id="mira", label="Perception")
    table.roll(id="osk", label="Perception", character="osk")
    table.do("amend", targets=["mira"], dc=10)
    table.roll(id="tobin", label="Perception", character="tobin")
    assert outcomes(table, "osk", "tobin") == ["unknown"] * 2


def test_the_attacks_of_a_fight_are_one_group_whatever_their_labels(table):
    table.roll(kind="attack", id="goblin", label="Goblin")
    table.wait(600)
    table.roll(kind="attack", id="dragon", label="Dragon")
    table.do("end_fight")
    table.roll(kind="attack", id="next", label="Dragon")
    assert shown(table, "goblin") == shown(table, "dragon") == ["goblin", "dragon"]

    table.do("settle", target="goblin", dc=10)

    assert outcomes(table, "goblin", "dragon", "next") == ["success", "success", "unknown"]


def test_a_fights_ac_lapses_for_typed_rolls(table):
    table.roll(kind="attack", id="last week")
    table.do("settle", target="last week", dc=9)
    table.wait(7 * 24 * HOUR)

    table.roll(kind="attack", id="tonight")

    assert outcomes(table, "last week", "tonight") == ["success", "unknown"]


def test_an_ac_for_an_old_attack_is_not_this_fights(table):
    table.roll(kind="attack", id="april")
    table.wait(90 * 24 * HOUR)

    table.do("settle", target="april", dc=9)

    assert outcomes(table, "april") == ["success"]
    assert table.campaign.rules.fight_dc is None
