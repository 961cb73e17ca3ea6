"""A campaign counts only the worlds that belong to it."""

import pytest

from tests.support.ironsworn import FACE_DANGER, STRONG, foundry_actor, foundry_move, has
from tests.support.storage import adjust

BAROVIA = {"type": "join", "source": "foundry", "system": "dnd5e", "world": "barovia"}


def worlds(table):
    return [each.world for each in table.campaign.vtt.worlds()]


@pytest.mark.parametrize(
    "other", [{"world": "copy"}, {"source": "roll20", "system": None}, {"world": "pf", "system": "pf2e"}]
)
def test_the_first_world_belongs_and_another_only_when_the_gm_says_so(table, other):
    table.send(BAROVIA)
    before = table.campaign.version

    has(table.send(BAROVIA), type="ignored")
    refusal = table.send(BAROVIA | other)
    has(refusal, code="other_world", adoptable=True)
    assert "'barovia'" in refusal["message"]
    assert ("pf2e" in refusal["message"]) == (other.get("system") == "pf2e")
    assert table.campaign.version == before

    has(table.send(BAROVIA | other, adopt=True), type="accepted")
    assert {table.send(each)["type"] for each in (BAROVIA, BAROVIA | other)} == {"ignored"}
    assert "barovia" not in str(table.viewer_saw)


def test_a_join_that_names_no_world_is_taken(table):
    table.send(BAROVIA)

    assert table.send(type="join", source="roll20")["type"] != "refused"
    assert worlds(table) == ["barovia"]


@pytest.mark.parametrize(("game", "system"), [("d20", "foundry-ironsworn"), ("ironsworn", "dnd5e")])
def test_a_world_of_another_game_says_so_and_cannot_be_adopted(table, game, system):
    table.do("rules", set={"game": game})

    refusal = table.send(BAROVIA, system=system, adopt=True)

    has(refusal, code="other_world", adoptable=None)
    assert "another game" in refusal["message"]
    assert worlds(table) == []


def test_joining_leaves_the_game_open(table):
    table.send(BAROVIA, system="foundry-ironsworn")

    table.do("rules", set={"game": "starforged"})

    assert (table.campaign.ruleset.name, worlds(table)) == ("starforged", ["barovia"])


def test_an_adoption_is_undone_by_name_and_never_by_a_bare_undo(table):
    table.send(BAROVIA)
    table.roll(20)
    table.send(BAROVIA, id="slip", world="copy", adopt=True)

    table.do("chat", text="undo")
    assert worlds(table) == ["barovia", "copy"]
    table.do("undo", targets=["slip"])
    has(table.send(BAROVIA, world="copy"), code="other_world")


def test_a_connection_from_another_world_can_do_nothing_and_hears_nothing_until_it_is_adopted(service):
    ours, other = service.client(relay=True), service.client(relay=True)
    ours.send(BAROVIA, id="ours")
    copy = BAROVIA | {"id": "copy", "world": "copy"}

    frames = [copy, adjust("a"), {"type": "join", "id": "bare", "source": "foundry"}, adjust("a")]
    assert [other.send(frame)["code"] for frame in frames] == ["other_world"] * 4
    ours.send(adjust("unheard"))

    assert other.send(copy, adopt=True)["type"] == "accepted"
    assert other.send(adjust("a"))["characters"][0]["momentum"] == 14
    assert "unheard" not in [update["id"] for update in other.updates]


def test_a_late_copy_of_a_report_that_changed_nothing_still_changes_nothing(service):
    gm = service.client(relay=True)
    gm.send(foundry_actor(), id="first")
    gm.send(foundry_actor(), id="again")
    gm.send(foundry_move("m", STRONG, FACE_DANGER, meter=2))

    has(service.client(relay=True).send(foundry_actor(), id="again"), type="ignored")
