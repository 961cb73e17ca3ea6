"""One act is previewed truly and undone whole."""

from collections import Counter
from random import Random

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.ledger.campaign import Campaign
from momentum_service.views.table.updates import Screen
from tests.support.foundry_chat import check
from tests.support.foundry_worlds import write_lines
from tests.support.ironsworn import FACE_DANGER, GATHER, STRIKE
from tests.support.table import Table


def press(table, type, **fields):
    return table.do("press", command={"type": type, **fields})


def undo_button(table, entry):
    commands = (button.get("command", {}) for button in table.ask("corrections", entry=entry)["rows"][0])
    return next(command for command in commands if command.get("type") == "undo")


def preview(table, command):
    return table.do("press", command=command, preview=True)["summary"]


@pytest.mark.parametrize("screen", [Screen.RELAY, Screen.GM])
@pytest.mark.parametrize(
    ("command", "start"),
    [
        ({"type": "replay", "target": "low", "with": "high"}, "Replace {low} with {high} · "),
        ({"type": "add_to_total", "target": "low", "by": 4}, "Amend {low}: total 11 · "),
        ({"type": "amend", "targets": ["low"], "character": "tor"}, "Amend {low}: was Mira's, now tor's · "),
    ],
)
def test_a_preview_and_that_of_its_undo_name_a_roll_as_the_act_found_it(screen, command, start):
    table = Table(screen)
    table.roll(5, 7, id="low", called="Mira", dc=10)
    table.roll(19, 22, id="high", called="Mira", dc=10)
    low, high = "Mira: check 7 (d20: 5)", "Mira: check 22 (d20: 19)"
    names = {"low": f"“{low}”", "high": f"“{high}”"}
    if screen is Screen.GM:
        names = {"low": f"#1 ({low})", "high": f"#2 ({high})"}

    assert preview(table, command).startswith(start.format(**names))
    undo = undo_button(table, table.do("press", command=command)["id"])
    assert screen is Screen.GM or preview(table, undo).count(low) >= 1


@pytest.mark.parametrize("named", ["#2", "#3"])
def test_an_ac_and_the_fights_ac_are_previewed_and_undone_together(table, named):
    table.roll(kind="attack", id="swing")
    assert "AC none → 20" in preview(table, {"type": "settle", "target": "swing", "dc": 20})
    press(table, "settle", target="swing", dc=20)
    undo = undo_button(table, named)

    assert preview(table, undo).startswith("Undo “DC 20 for mira: attack 10 (d20: 10)” · mira 11 → 12 · ")
    assert "AC 20 → none" in preview(table, undo)
    table.do("press", command=undo)
    assert (table.campaign.rules.fight_dc, table.momentum()) == (None, 12)
    table.do("chat", text="redo")
    assert (table.campaign.rules.fight_dc, table.momentum()) == (20, 11)


def test_a_bare_undo_of_an_attack_takes_the_ac_that_was_given_for_it_alone(table):
    table.roll(kind="attack", id="swing")
    table.do("chat", text="dc 155")

    assert table.do("chat", text="undo")["withdrawn"] == ["swing"]
    assert table.campaign.rules.fight_dc is None


def test_a_script_may_still_undo_one_part_of_an_act(table):
    table.roll(kind="attack", id="swing")
    table.do("settle", id="ac", target="swing", dc=20)

    table.do("undo", targets=["ac/2"])

    assert (table.campaign.rules.fight_dc, table.momentum()) == (None, 11)


def test_undoing_a_groups_dc_takes_it_from_those_who_rolled_later_too(table):
    table.roll(id="mira", label="Stealth")
    table.do("settle", id="typo", target="mira", dc=155)
    for late in ("tor", "odo"):
        table.roll(character=late, label="Stealth")

    table.do("undo", targets=["typo"])

    assert [table.momentum(who) for who in ("mira", "tor", "odo")] == [12] * 3


def test_undoing_applied_exhaustion_takes_it_off_the_sheet_and_offers_it_again(table):
    table.do("adjust", character="mira", to=1)
    table.roll(1, id="fumble")
    applied = press(table, "apply_exhaustion", character="mira")
    undo = undo_button(table, applied["id"])

    assert "the sheet of mira gets exhaustion 0" in preview(table, undo)
    undone = table.do("press", command=undo)

    assert [each["effects"] for each in (applied, undone)] == [
        [{"character": "mira", "stat": "exhaustion", "value": level}] for level in (1, 0)
    ]
    assert "Apply exhaustion 1" in str(undone["cards"])


def test_merging_and_dropping_twins_names_no_id(table):
    table.roll(15, character="a1x", called="Mira")
    table.roll(20, character="b2x", called="Mira")
    merge = {"type": "character", "character": "b2x", "same_as": "a1x"}

    assert preview(table, merge).startswith("Mira (2): the same as Mira (1) · Mira (1) 12 → 14 · ")
    for command in (merge, {"type": "character", "character": "b2x", "tracked": False}):
        said = [preview(table, command), (done := table.do("press", command=command))["summary"]]
        said += [table.row(done["id"])["name"], table.do("chat", text="undo")["summary"]]
        assert "b2x" not in str(said)
        assert "Mira (2) leaves the party" in said[0]


def test_taking_back_the_import_that_named_a_character_names_no_id(table, tmp_path):
    table.import_chat(read_saved(write_lines(tmp_path / "chat.jsonl", [check(1, 20, actor="x9q")])))
    table.do("adjust", character="x9q", by=1)

    summary = preview(table, {"type": "undo", "targets": [f"#{table.campaign.imports.counting()[0]}"]})

    assert "Mira 15 → 13, name Mira → none" in summary
    assert "x9q" not in summary


@pytest.mark.parametrize(
    "ending",
    [
        {"type": "undo", "targets": ["again"]},
        {"type": "undo", "targets": ["fumble"]},
        {"type": "roll", "character": "mira", "kind": "check", "die": 9, "total": 9},
        {"type": "end_session"},
    ],
)
def test_undoing_what_ended_a_replays_wait_asks_for_the_dice_again(table, ending):
    table.roll(1, id="fumble")
    table.do("replay", id="again", target="fumble")

    reopened = table.do("undo", targets=[table.send(ending)["id"]])
    table.roll(20)

    assert [notice["text"] for notice in reopened["notices"]] == ["mira: roll again."]
    assert table.momentum() == 14


def test_a_wait_whose_time_is_up_stays_over(table):
    table.roll(1, id="fumble")
    table.do("replay", id="again", target="fumble")
    table.do("undo", id="cancel", targets=["again"])
    table.wait(600)

    assert "notices" not in table.do("undo", targets=["cancel"])
    table.roll(20)
    assert table.momentum() == 12


def test_undoing_the_second_side_of_a_called_contest_waits_for_another(table):
    table.do("call_contest")
    table.roll(15, id="grab")
    table.roll(19, id="slip", character="tor")

    table.do("undo", targets=["slip"])
    table.roll(3, character="ogre", npc=True)

    assert table.ruling("grab")["outcome"] == "success"


@pytest.mark.parametrize("act", [{"type": "amend", "total": 14}, {"type": "undo"}])
def test_a_failure_that_stands_as_played_stands_again_once_its_correction_is_undone(table, act):
    table.do("adjust", id="low", character="mira", to=7)
    table.roll(13, id="r", dc=12)
    table.do("undo", targets=["low"])

    table.do("undo", targets=[table.send(act, targets=["r"])["id"]])

    assert table.card("r", gm=False)["line"] == "Low momentum: this roll fails"
    assert Campaign(table.campaign.entries).rulings.as_played(2).outcome == "failure"


def test_undoing_an_earlier_correction_announces_the_roll_anew(table):
    table.roll(10, id="r", dc=15)
    table.do("amend", id="easy", targets=["r"], dc=5)
    table.do("amend", targets=["r"], total=16)

    table.do("undo", targets=["easy"])

    assert table.ask("log", gm=False)["rows"][0]["now"]["outcome"] == "success"


class Screens:
    """A table, with what a relay that follows its replies shows on its cards and its sheets."""

    def __init__(self, game):
        self.table, self.cards, self.sheets, self.party = Table(), {}, {}, None
        self.table.do("rules", set={"game": game})
        for who in ("mira", "tor"):
            self.send(type="character", character=who, name=who.title(), tracked=True)
            stats = {"exhaustion": 0} if game == "d20" else {"momentum": 2, "health": 5, "spirit": 5}
            self.sheets |= {(who, stat): value for stat, value in stats.items()}

    def send(self, **frame):
        reply = self.table.send(frame)
        self.cards |= {card["entry"]: card for card in reply.get("cards", ())}
        if reply.get("stale"):
            self.cards |= {c["entry"]: c for c in self.table.ask("cards", entries=list(self.cards))["cards"]}
        self.sheets |= {(each["character"], each["stat"]): each["value"] for each in reply.get("effects", ())}
        self.party = reply.get("party", self.party)
        return reply

    def shown(self, entries):
        campaign = self.table.campaign
        return {
            "scores": {who: state.sheet for who, state in campaign.states.items()},
            "rules": campaign.rules,
            "panel": self.party,
            "cards": {entry: self.cards[entry] | {"news": None} for entry in entries},
            # The sheet of someone who is out of the party is not kept in step.
            "sheets": {key: value for key, value in self.sheets.items() if key[0] in campaign.states},
        }

    def some_press(self, random):
        """The command of a button in the panel, on a late card, or in a menu that one of those opens."""
        holders = [self.party, *self.party["seats"], *[self.cards[roll] for roll in self.rolls()[-3:]] * 2]
        buttons = [button for holder in holders for button in holder.get("buttons", ())]
        button = None
        while buttons and (button := random.choice(buttons)) and not button.get("command"):
            fields = {k: v for k, v in button.get("menu", {}).items() if k not in ("type", "ask")}
            buttons = self.table.ask("menu", **fields)["buttons"] if fields else []
        command = dict(button.get("command", {}))
        if field := button.get("field"):
            value = random.randint(0, 6) if field["kind"] == "number" else "cursed, shaken"
            name, _, inner = field["name"].partition(".")
            command[name] = {inner: value} if inner else value
        return command

    def rolls(self):
        return [step.effective.entry for _, step in self.table.campaign.rolls.after(0)]


def some_roll(random, game):
    who = {"character": random.choice(["mira", "tor"]), "secret": random.random() < 0.1}
    if game == "d20":
        die, kind = random.choice([1, 1, 6, 14, 20]), random.choice(["attack", "check"])
        return {"type": "roll", **who, "kind": kind, "label": "Test", "die": die, "total": die + 2}
    dice = {"action_die": random.randint(1, 6), "challenge": [random.randint(1, 10) for _ in range(2)]}
    return {"type": "move", **who, **dice, "bonus": 2, "move": random.choice([FACE_DANGER, GATHER, STRIKE])}


LINES = {
    "d20": ["set mira 1", "condition tor prone, exhausted", "dc 15 because", "burn tor", "contest", "redo"],
    "ironsworn": ["set mira 9", "condition tor wounded, shaken", "suffer 2 harm tor", "burn mira", "redo"],
}
LOST_TO_LOW_MOMENTUM = {
    "d20": {"type": "roll", "kind": "check", "die": 13, "total": 13, "dc": 12},
    "ironsworn": {"type": "move", "move": FACE_DANGER, "action_die": 4, "bonus": 2, "challenge": [3, 5]},
}
REACHED = {
    "d20": {"roll", "settle", "apply_exhaustion", "condition", "undo", "replay", "end_session", "character"},
    "ironsworn": {"move", "burn", "suffer", "condition", "undo", "replay", "end_session", "character"},
}


@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_undo_on_any_act_restores_every_score_rule_card_and_sheet(game):
    reached = Counter()
    for seed in range(12):
        random, screens = Random(seed), Screens(game)
        table = screens.table
        screens.send(type="adjust", id="low", character="mira", to=7 if game == "d20" else -4)
        screens.send(**LOST_TO_LOW_MOMENTUM[game], character="mira")
        screens.send(type="undo", targets=["low"])
        if game == "d20" and seed % 2:  # chance alone seldom leaves exhaustion to apply
            screens.send(type="adjust", character="tor", to=1)
            screens.send(type="roll", character="tor", kind="check", die=1, total=1)
        for _ in range(60):
            line = random.choice(LINES[game])
            kind, act = random.choice(
                [
                    *[((roll := some_roll(random, game))["type"], roll)] * 2,
                    *[((sent := screens.some_press(random)).get("type"), {"type": "press", "command": sent})]
                    * 4,
                    (line.split()[0], {"type": "chat", "text": line}),
                ]
            )
            rolls = screens.rolls()
            before, first = screens.shown(rolls), table.campaign.version + 1
            if screens.send(**act)["type"] != "accepted":
                continue
            undo = undo_button(table, f"#{first}")
            undone = screens.send(type="press", command=undo)

            assert screens.shown(rolls) == before, (seed, act)
            reached[kind] += 1
            reached["as played"] += "as played" in str(before["cards"])
            reached["a wait"] += "waits" in before["panel"]
            reached["someone out"] += len(before["panel"]["seats"]) < 2
            if random.random() < 0.8:
                screens.send(type="undo", targets=[undone["id"]])

    assert (REACHED[game] | {"as played", "a wait", "someone out"}) - (+reached).keys() == set()


def test_a_merge_draws_again_the_card_that_now_looks_like_a_reroll():
    screens = Screens("d20")
    for who in ("tor", "mira"):
        screens.send(type="roll", id=who, character=who, kind="check", label="Test", die=9, total=9)

    screens.send(type="character", character="tor", same_as="mira")

    assert screens.cards["mira"]["buttons"][0]["label"] == "Count only this"
