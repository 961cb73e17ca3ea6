"""A roll typed as one line: what it means, what is refused, and how far its DC reaches."""

import pytest

from tests.support.roll20_chat import said
from tests.support.table import Table

PLAYER = {"name": "Pat", "id": "pat", "gm": False, "owns": ["Mira"]}


def seated(*names, **rules):
    table = Table()
    table.do("rules", set=rules or {"game": "d20"})
    for name in names:
        table.do("add_character", name=name)
    return table


@pytest.fixture
def table():
    return seated("Aaron", "Mira", "Tor", "Sir Aldric", "Sir Bors", "Guard 2", "Élodie")


def press(table, line, preview=False, **fields):
    return table.send(type="press", command={"type": "roll_line", "line": line, **fields}, preview=preview)


def reading(table, line):
    version, reply = table.campaign.version, press(table, line, preview=True)
    assert table.campaign.version == version
    return reply["notices"][0]["text"] if reply["type"] == "noted" else f"Refused: {reply['message']}"


def enter(table, line):
    reply = press(table, line, shown=reading(table, line))
    assert reply["type"] == "accepted", reply
    return reply["id"]


def targets(table, *entries):
    return [table.row(entry).get("target") for entry in entries]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("mi 14+5 stealth dc 15", ("Mira", "check", 14, 19, 15, "Stealth")),
        ("MI 14 + 5 -1 DC15 ste check", ("Mira", "check", 14, 18, 15, "Stealth")),
        ("mi 14=22", ("Mira", "check", 14, 22, None, None)),
        ("mi 3−5 dex saving throw", ("Mira", "save", 3, -2, None, "Dexterity")),
        ("sir a 7", ("Sir Aldric", "check", 7, 7, None, None)),
        ("bors 20 long sword ac 14", ("Sir Bors", "attack", 20, 20, 14, "Long sword")),
        ("a 1 att", ("Aaron", "attack", 1, 1, None, None)),
        ("guard 2 9 sleight of hand", ("Guard 2", "check", 9, 9, None, "Sleight of hand")),
        ("el 15 death save", ("Élodie", "save", 15, 15, 10, "Death save")),
        ("npc cave ogre 9+4 athletics", ("npc:cave ogre", "check", 9, 13, None, "Athletics")),
        ("mi 14 stealth DC:15", ("Mira", "check", 14, 14, 15, "Stealth")),
        ("mi 14 stealth dc=15.", ("Mira", "check", 14, 14, 15, "Stealth")),
        ("mi 14 stealth (dc 15)", ("Mira", "check", 14, 14, 15, "Stealth")),
        ("mi 14 stealth vs 15", ("Mira", "check", 14, 14, 15, "Stealth")),
        ("mi 14 con save", ("Mira", "save", 14, 14, None, "Constitution")),
        ("mi 14 sleight", ("Mira", "check", 14, 14, None, "Sleight of hand")),
        ("mi 14 his sword attack", ("Mira", "attack", 14, 14, None, "His sword")),
        ("mi 14 secret door", ("Mira", "check", 14, 14, None, "Secret door")),
        ("npc 9", ("an-npc", "check", 9, 9, None, None)),
    ],
)
def test_a_line_is_logged_as_it_was_shown(table, line, meant):
    shown = reading(table, line)
    row = table.row(enter(table, line))

    assert (
        tuple(row["fields"][name] for name in ("character", "kind", "die", "total", "dc", "label")) == meant
    )
    assert shown == " · ".join(filter(None, (f"{row['name']}: {row['text']}", row.get("target"))))
    assert row.get("npc", False) == line.startswith("npc")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("", "Which character"),
        ("14+5", "Which character"),
        ("rm14", "Nobody is called 'rm14'"),
        ("sir 14", "Which character do you mean: Sir Aldric, Sir Bors?"),
        ("sir x 14", "Which character"),
        ("guard 2", "The d20 comes straight after the name"),
        ("mi stealth 14", "The d20 comes straight after the name"),
        ("mi 21", "A d20 cannot show 21"),
        ("mi 14+", "The d20 comes"),
        ("mi 14 +", "What is '+'?"),
        ("mi 14 stealth cd15", "What is 'cd15'?"),
        ("mi 14 stealth (+5)", "What is '(+5)'?"),
        ("mi 14 stealth/to12", "What is 'stealth/to12'?"),
        ("mi 14 19", "What is '19'?"),
        ("mi 14 stealth dc", "What is 'dc'?"),
        ("mi 14 dc 10 dc12", "What is 'dc12'?"),
        ("mi 14 save ac 12", "only one of"),
        ("mi 14+99999", "a whole number from"),
        ("mi 14 " + "x" * 501, "longer than the limit"),
    ],
)
def test_a_line_in_doubt_logs_nothing(table, line, why):
    version = table.campaign.version

    assert why in reading(table, line)
    assert why in press(table, line)["message"]
    assert table.campaign.version == version


def test_a_line_that_has_come_to_mean_another_roll_is_refused(table):
    shown = reading(table, "to 14")
    table.do("character", character="Tor", name="Thorn")
    table.do("character", character="Aaron", name="Tom")

    assert press(table, "to 14", shown=shown)["message"] == "That line now reads “Tom: check 14 (d20: 14)”."


def test_a_name_means_who_has_it_now(table):
    table.do("character", character="Tor", name="Thorn")
    table.do("add_character", name="Tor")

    assert table.row(enter(table, "tor 14"))["character"] == "Tor~2"


def test_a_line_that_is_sent_again_counts_once(table):
    frame = {"type": "press", "id": "once", "command": {"type": "roll_line", "line": "mi 20", "shown": None}}

    assert [table.send(frame).get("duplicate") for _ in range(2)] == [None, True]
    assert table.momentum("Mira") == 14


def test_the_gm_enters_a_roll_in_chat_and_a_player_cannot(table):
    reply = table.do("chat", text="/mo roll 14+6 stealth dc 15", speaker="Mira")

    [notice] = reply["notices"]
    assert notice["to"] == "gm"
    assert notice["text"].startswith("Mira: Stealth check 20 (d20: 14) · DC 15 · success, 12 → 13")
    assert "DC 15" not in str([reply.get("public"), table.viewer_saw])
    assert table.send(type="chat", text="/mo roll mi 20", who=PLAYER)["code"] == "forbidden"
    line = {"type": "roll_line", "line": "mi 20"}
    assert table.send(type="press", command=line, who=PLAYER)["code"] == "forbidden"


@pytest.mark.parametrize("rule", ["hold", "count"])
@pytest.mark.parametrize("line", ["mi 20 insight blind dc 17", "mi 20 insight dc 17 Secret"])
def test_a_line_that_ends_in_blind_is_a_blind_roll(line, rule):
    table = seated("Mira", secret_rolls=rule)

    assert reading(table, line) == "Mira: Insight check 20 (d20: 20) · DC 17 · made secret"
    assert table.row(enter(table, line))["fields"]["secret"]
    assert table.momentum("Mira") == {"hold": 12, "count": 14}[rule]
    assert "Insight" not in str([table.viewer_saw, table.ask("log", gm=False)])


def test_a_line_gives_a_replay_its_dice(table):
    first = enter(table, "mi 18 dc 10")
    table.do("replay", target=first)

    assert reading(table, "mi 2").endswith("new dice for a replay")
    enter(table, "mi 2 dc 10")
    assert table.momentum("Mira") == 11


def test_a_typed_dc_reaches_its_group_before_and_after_and_no_further(table):
    early, other = enter(table, "aa 18 stealth"), enter(table, "el 18 arcana")
    mira = enter(table, "mi 19 stealth dc 20")
    assert reading(table, "tor 18 stealth") == "Tor: Stealth check 18 (d20: 18) · DC 20"
    tor, again = enter(table, "tor 18 stealth"), enter(table, "mi 18 stealth")

    assert targets(table, early, mira, tor, other, again) == ["DC 20", "DC 20", "DC 20", None, None]
    assert not any(table.row(each).get("corrected") for each in (early, mira, tor))


def test_a_typed_dc_beats_the_usual_one_and_goes_with_its_roll():
    table = seated("Mira", "Tor", "Odo", default_dc=12)
    odo = enter(table, "odo 18 stealth")
    mira, tor = enter(table, "mi 19 stealth dc 20"), enter(table, "tor 18 stealth")
    assert [table.momentum(who) for who in ("Odo", "Tor")] == [12, 12]

    table.do("undo", targets=[mira])

    assert targets(table, odo, tor) == ["usual DC 12"] * 2


@pytest.mark.parametrize("earlier", [[], ["aa"]])
def test_a_slip_in_a_typed_dc_is_mended_for_the_group_on_its_own_roll_alone(table, earlier):
    rolls = [enter(table, f"{who} 9 stealth") for who in earlier]
    rolls += [enter(table, line) for line in ("mi 9 stealth dc 51", "tor 9 stealth", "el 9 stealth")]

    table.do("settle", target=rolls[-1], dc=10)
    table.do("settle", target=rolls[-3], dc=15)

    assert targets(table, *rolls) == ["DC 15"] * (len(rolls) - 1) + ["DC 10"]


def test_a_line_in_roll20s_chat_counts_once_and_the_table_hears_no_dc(table):
    message = said("!momentum roll mi 14+6 stealth dc 15", type="api").fed

    first, again = (
        table.do("message", source="roll20", message=message, actor={"gm": True}) for _ in range(2)
    )

    assert (again["duplicate"], table.momentum("Mira")) == (True, 13)
    [heard] = [line["text"] for line in first["chat"]["lines"]]
    assert "12 → 13" in heard
    assert "15" not in heard


def test_the_forms_dc_reaches_a_later_roll_and_a_scripts_does_not(table):
    table.roll(19, character="Mira", label="Stealth", dc=20)
    scripted = enter(table, "tor 18 stealth")
    form = {"type": "enter_roll", "character": "Mira", "kind": "check", "die": 19, "total": 19}
    table.do("press", command=form | {"label": "Arcana", "dc": 20})
    late = table.roll(18, character="Tor", label="Arcana")["id"]

    assert targets(table, scripted, late) == [None, "DC 20"]


def test_a_typed_ac_is_the_fights_but_an_npcs_is_not(table):
    early = enter(table, "aa 9 attack")
    enter(table, "mi 12 ac 15")
    enter(table, "npc ogre 12 ac 18")

    assert targets(table, early, enter(table, "tor 3 attack")) == ["AC 15", "this fight's AC 15"]


def test_latest_has_the_gms_row_for_the_gm_alone(table):
    roll = enter(table, "mi 18")
    [fifteen] = [each for each in table.ask("latest")["entries"][0]["buttons"] if each["label"] == "15"]

    table.do("press", command=fifteen["command"])

    assert targets(table, roll) == ["DC 15"]
    assert not any(entry["buttons"] for entry in table.ask("latest", gm=False)["entries"])


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("kira strike 4+3 2 9", "Kira: Strike, 4+3 against 2 and 9"),
        ("strike 4 + 3 - 1 vs 2 10", "Kira: Strike, 4+2 against 2 and 10"),
        ("k face dan 1-1 2 2", "Kira: Face Danger, 1-1 against 2 and 2"),
        ("k sec adv 6+0 1 1", "Kira: Secure an Advantage, 6+0 against 1 and 1"),
        ("k 4+3 2 9", "Kira: Another move, 4+3 against 2 and 9"),
        ("k fulfill 7 2 9", "Kira: Fulfill Your Vow, progress 7 against 2 and 9"),
        ("k progress 0 2 9", "Kira: Another move, progress 0 against 2 and 9"),
        ("k endure 4+3 2 9", "Refused: Which move do you mean: Endure Harm, Endure Stress?"),
        ("k dance 4+3 2 9", "Refused: There is no move 'dance'."),
        ("kra strike 4+3 2 9", "Refused: Nobody is called 'kra'. The party: Kira."),
        ("k strike 4 2 9", "Refused: An action roll has a d6 and its bonus, as in 4+3 or 4+0."),
        ("k strike 7+1 2 9", "Refused: An action roll has a d6 and its bonus, as in 4+3 or 4+0."),
        ("k strike 4+3 0 9", "Refused: A d10 shows 1 to 10."),
        ("k fulfill 4+3 2 9", "Refused: A progress roll has a progress of 0 to 10, and no bonus."),
        (
            "k strike 4+3 2",
            "Refused: End with the d6, its bonus and the two d10s, as in: Kira strike 4+3 2 9",
        ),
    ],
)
def test_an_ironsworn_line(line, shown):
    table = seated("Kira", game="ironsworn")

    assert reading(table, line) == shown
    assert (table.send(type="chat", text=f"/mo roll {line}")["type"] == "refused") == ("Refused" in shown)
