"""A chat line means what a person would mean by it: reasons, lists of conditions, and names after `redo`."""

import pytest

from tests.support.ironsworn import ANA, IronswornTable


@pytest.fixture(autouse=True)
def party(table):
    table.roll(20, id="m", called="Mira")
    table.roll(20, id="t", character="tor", called="Tor")


@pytest.mark.parametrize(
    "line",
    [
        "condition Mira poisoned",
        "dc 15",
        "pass",
        "fail! Mira",
        "+1 Mira",
        "Mira -1",
        "set Mira 5",
        "burn Mira",
        "usual 12",
        "pause",
    ],
)
def test_a_reason_goes_into_the_log_and_not_to_players(table, line):
    reply = table.do("chat", text=f"/mo {line} because spider 2")

    assert table.row(reply["id"])["reason"] == "spider 2"
    assert table.character()["conditions"] == ["poisoned"] * line.startswith("condition")
    assert "spider" not in str(
        [reply["public"], reply.get("chat"), table.viewer_saw, table.ask("log", gm=False)]
    )


@pytest.mark.parametrize("line", ["suffer 2 harm kira", "health 3 kira", "risky kira"])
def test_ironsworns_own_commands_keep_their_reason(line):
    table = IronswornTable()
    table.do("adjust", character="kira", to=3)

    assert table.row(table.do("chat", text=f"{line} because of the fall")["id"])["reason"] == "of the fall"


def test_a_title_stays_whole(table):
    table.do("chat", text="end Just because we could")

    ended = table.campaign.entries[-1].event
    assert (ended.title, ended.reason) == ("Just because we could", None)


def test_and_parts_conditions_as_a_comma_does(table):
    table.do("chat", text='condition Mira poisoned and blinded, and "tarred and feathered"')

    assert table.character()["conditions"] == ["blinded", "poisoned", "tarred and feathered"]


def test_a_list_of_conditions_is_one_act(table):
    def after(line):
        table.do("chat", text=line)
        return table.character()["conditions"]

    assert after("condition Mira poisoned, blinded") == ["blinded", "poisoned"]
    assert after("undo") == []
    assert after("condition Mira prone") == ["prone"]
    assert after("condition Mira prone,Exhausted") == ["exhaustion", "prone"]
    assert after("condition Mira exhausted, prone") == []
    assert after('condition Mira "cold, wet"') == ["cold, wet"]
    assert after("condition Mira cold, wet") == []
    assert "Did you mean" in table.send(type="chat", text="condition Mira prone, posioned")["message"]
    assert table.character()["conditions"] == []


@pytest.mark.parametrize("quoted", ['"{}"', "“{}”", "«{}»", "« {} »", "«\u202f{}\u00a0»", "„{}“"])
def test_each_languages_quotes_keep_a_condition_as_it_is_typed(table, quoted):
    line = f"condition Mira {quoted.format('cold, wet')}, {quoted.format('posioned')}"

    table.send(type="chat", text=line)
    assert table.character()["conditions"] == ["cold, wet", "posioned"]
    table.send(type="chat", text=line)
    assert table.character()["conditions"] == []


def test_a_condition_that_is_held_with_its_quotes_can_be_cleared(table):
    table.do("condition", character="mira", name="«cold»", active=True)

    table.send(type="chat", text="condition Mira «cold»")

    assert table.character()["conditions"] == []


def test_the_panel_takes_a_list_too_and_a_script_is_taken_at_its_word(table):
    fields = {"name": "prone, exhausted", "active": True}
    table.do("press", command={"type": "condition", "character": "mira", **fields})
    table.do("condition", character="tor", **fields)

    assert table.character()["conditions"] == ["exhaustion", "prone"]
    assert table.character("tor")["conditions"] == ["prone, exhausted"]


def test_a_player_marks_two_debilities():
    table = IronswornTable()
    table.set(2)

    table.say("condition wounded, shaken because the wyvern", ANA)

    assert table.kira("conditions") == ["shaken", "wounded"]


def test_redo_takes_the_name_of_someone_whom_the_undo_took_out_of_the_party(table):
    table.do("chat", text="undo Mira")
    table.do("chat", text="undo Tor")

    assert [each["entry"] for each in table.do("chat", text="/mo redo Mira")["rulings"]] == ["m"]
    assert table.send(type="chat", text="redo Mira")["message"] == "There is nothing to redo."
