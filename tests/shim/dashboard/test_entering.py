"""Entering rolls on the Party page, by line and by form."""

import random
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from tests.support.dashboard import PHONE, Game
from tests.support.service import until

LINE = "A roll in one line"


@pytest.fixture
def at_table(game, sign_in):
    def sit(*names, plays="d20", **options):
        game.do("rules", set={"game": plays})
        for name in names:
            game.do("add_character", name=name)
        dashboard = sign_in(game, **options)
        expect(dashboard.field(LINE)).to_be_visible()
        return dashboard

    return sit


def rolls(game, *fields):
    rows = game.ask("log", limit=200)["rows"][::-1]
    return [tuple(row["fields"][field] for field in fields) for row in rows if row.get("rolled")]


def test_a_line_is_read_as_it_is_typed_and_its_dc_is_one_click(game, at_table, axe, tmp_path):
    dashboard = at_table("Aaron", "Mira", "Sir Aldric")
    reading = dashboard.page.locator(".reading")

    dashboard.type("/sir a")
    expect(reading).to_contain_text("The d20 comes straight after the name")
    dashboard.type(" 14+6 stealth")
    expect(reading).to_have_text("Sir Aldric: Stealth check 20 (d20: 14)")
    dashboard.type("\n\nmi 3 stealth\nmo 9\naa 11 dex save dc 15")
    dashboard.press("DC 15", dashboard.page.locator(".rows > li", has_text="Mira Stealth"))

    dashboard.shows("Sir Aldric", 13)
    dashboard.shows("Mira", 11)
    assert rolls(game, "character", "die", "dc") == [("Sir Aldric", 14, 15), ("Mira", 3, 15)]
    expect(reading).to_have_text("Aaron: Dexterity save 11 (d20: 11) · DC 15")
    dashboard.page.screenshot(path=tmp_path / "line.png", full_page=True)
    assert axe(dashboard.page) == []


def test_the_hinted_keys_work_from_a_list_a_new_name_and_an_abandoned_roll(game, at_table):
    dashboard = at_table("Aria", "Mira")

    dashboard.field("Kind").select_option(label="Save")
    dashboard.field("Kind").focus()
    dashboard.type("/m 14\n")
    dashboard.field("New character's name").click()
    dashboard.type("Tor\n/t 13\n")
    dashboard.field("Total").fill("19")
    dashboard.type("/a 5+9 dc 12")
    dashboard.field("DC").click()
    dashboard.type("/a 6\n")

    until(lambda: len(rolls(game)) == 3)
    assert rolls(game, "character", "kind", "total", "dc") == [
        ("Mira", "check", 14, None),
        ("Tor", "check", 13, None),
        ("Aria", "check", 6, None),
    ]
    assert list(game.scores()) == ["Aria", "Mira", "Tor"]


def test_a_slash_in_a_text_field_is_a_slash(game, at_table):
    dashboard = at_table("Mira")

    dashboard.type("/mi 14 climb/swim\n")
    dashboard.field("New character's name").click()
    dashboard.type("Jekyll/Hyde\n")
    dashboard.field("d20").fill("9")
    dashboard.field("For").click()
    dashboard.type("/push/pull\n")

    until(lambda: len(rolls(game)) == 2)
    assert rolls(game, "label") == [("Climb/swim",), ("/push/pull",)]
    assert list(game.scores()) == ["Mira", "Jekyll/Hyde"]


def test_the_form_offers_those_who_play_before_those_who_have_not_lately(game, sign_in):
    for name in ("Odo", "Mira", "Mira", "Mira"):
        game.roll(name)
        game.do("end_session")

    expect(sign_in(game).field("Who").locator("option")).to_have_text(["Mira", "Odo", "An NPC"])


def test_rolls_that_were_not_entered_outlast_a_change_of_page_and_a_reload(game, at_table):
    dashboard = at_table("Mira")
    listed = dashboard.page.locator(".not-entered p")
    dashboard.type("/kira 12+2\nmi 77\n")
    expect(listed).to_have_count(2)

    dashboard.go("History")
    dashboard.go("Party")
    expect(listed).to_have_count(2)
    dashboard.page.reload()
    expect(listed).to_contain_text(["“kira 12+2”. Nobody is called 'kira'", "“mi 77”. A d20 cannot show 77"])
    game.do("add_character", name="Kira")
    dashboard.press("Dismiss", dashboard.page.locator(".not-entered li").last)
    dashboard.press("Put it back")
    dashboard.type("\n")
    dashboard.says("Kira · ", dashboard.page.locator(".status-line"))
    dashboard.page.reload()

    dashboard.shows("Kira", 12)
    expect(listed).to_have_count(0)
    assert rolls(game, "character", "total") == [("Kira", 14)]


@pytest.mark.parametrize("lost", ["the frame", "the reply"])
def test_a_roll_with_no_reply_counts_once_after_a_reload(game, at_table, lost):
    dashboard = at_table("Mira")
    dashboard.page.evaluate(
        """arrives => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (text) {
            this.onmessage = null;
            if (arrives) send.call(this, text);
          };
        }""",
        lost == "the reply",
    )
    dashboard.field("d20").fill("20")
    dashboard.press("Enter roll")
    until(lambda: len(rolls(game)) == (lost == "the reply"))

    dashboard.page.reload()

    dashboard.says("Mira · Momentum 12 → 14")
    assert rolls(game, "die") == [(20,)]


def test_rolls_entered_during_an_outage_wait_in_sight_and_count_in_order(service, sign_in):
    game = Game(service)
    game.do("add_character", name="Mira")
    dashboard = sign_in(game)
    dashboard.shows("Mira", 12)
    service.kill()
    dashboard.says("may be out of date")

    dashboard.type("/mi 20\nmi 19 dc 10\n")
    expect(dashboard.page.locator(".not-entered p")).to_contain_text(
        ["“mi 20” will be", "“mi 19 dc 10” will be"]
    )
    service.start()

    dashboard.shows("Mira", 15)
    expect(dashboard.page.locator(".rows .move")).to_have_text(["14 → 15", "12 → 14"])
    expect(dashboard.page.locator(".not-entered li")).to_have_count(0)
    dashboard.page.close()
    dashboard.allow_connection_errors()


def test_a_solo_player_has_the_dice_thrown(game, at_table, tmp_path):
    dashboard = at_table("Kira", plays="ironsworn", **PHONE)
    dashboard.page.evaluate(
        "() => { const next = [0.999, 0, 0.999]; Math.random = () => next.shift() ?? 0.5 }"
    )
    dashboard.field("Move").select_option(label="Face Danger")
    dashboard.press("Roll")
    expect(dashboard.field("Bonus")).to_be_focused()

    dashboard.field("Bonus").fill("2")
    dashboard.press("Roll")

    dashboard.says("Face Danger, 6+2 against 1 and 10", dashboard.rows.first)
    assert rolls(game, "action_die", "bonus", "challenge") == [(6, 2, [1, 10])]
    dashboard.page.screenshot(path=tmp_path / "solo.png", full_page=True)


def test_a_risky_strikes_dice_can_be_thrown_too(game, at_table):
    dashboard = at_table("Kira", plays="ironsworn")
    game.do("declare", character="Kira", risky_strike=True)
    dashboard.type("/strike 4+2 3 9\n")
    dashboard.page.locator(".rows .mo-button[data-command=risk]").click()
    dashboard.page.evaluate("() => { Math.random = () => 0.999 }")

    dashboard.press("Roll", dashboard.dialog)

    until(lambda: game.log()[-1]["fields"]["challenge"] == [10, None])


def test_a_retired_name_offers_them_back_or_a_new_one(game, at_table, tmp_path):
    dashboard = at_table("Mira", "Tor")
    game.do("adjust", character="Mira", to=17)
    game.do("character", character="Mira", retired=True)

    dashboard.field("New character's name").click()
    dashboard.type("Mira\n")
    expect(dashboard.page.locator(".namesakes .mo-button")).to_have_text(
        ["Bring back Mira", "Make a new Mira"]
    )
    dashboard.page.screenshot(path=tmp_path / "retired.png", full_page=True)
    dashboard.press("Make a new Mira")

    dashboard.shows("Mira (2)", 12)
    expect(dashboard.page.locator(".namesakes")).to_be_empty()


class RandomGm:
    """Enters and abandons rolls with mouse and keys. `meant` holds each as it stood at Enter."""

    NAMES = (("aa", "Aaron"), ("mi", "Mira"), ("r", "Rana"), ("sir a", "Sir Aldric"), ("el", "Élodie"))

    def __init__(self, dashboard, seed):
        self.dashboard, self.random, self.meant, self.newcomers = dashboard, random.Random(seed), [], []

    def label(self):
        """Each roll has its own, so that no two share a group's DC."""
        return f"Task{ascii_lowercase[len(self.meant)]}"

    def line(self):
        (typed, name), kind = self.random.choice(self.NAMES), self.random.choice(["check", "save", "attack"])
        die, bonus, dc = (
            self.random.randint(1, 20),
            self.random.randint(-2, 9),
            self.random.choice([None, 8, 17]),
        )
        self.dashboard.type(f"/{typed} {die}{bonus:+} {self.label()} {kind}" + (f" dc {dc}" if dc else ""))
        return name, kind, die, die + bonus, dc

    def abandon_a_line(self):
        self.line()
        if self.random.random() < 0.5:
            self.dashboard.page.keyboard.press("Escape")
        else:
            self.dashboard.field("d20").click()

    def enter_line_at_once(self):
        self.meant.append(self.line())
        self.dashboard.type("\n" * self.random.randint(1, 2))

    def enter_line_once_read(self):
        self.dashboard.wait_for_replies()
        name, kind, die, total, dc = self.line()
        shown = f"{name}: {self.label()} {kind} {total} (d20: {die})"
        expect(self.dashboard.page.locator(".reading")).to_contain_text(shown)
        self.meant.append((name, kind, die, total, dc))
        self.dashboard.type("\n")

    def enter_a_slip(self):
        self.dashboard.type("/" + self.random.choice(["rm14", "mi 14 19", "sir", "zed 4"]) + "\n")

    def pick_from_a_list(self):
        choice = self.dashboard.field(self.random.choice(["Who", "Kind"]))
        choice.select_option(index=self.random.randrange(3))
        choice.focus()

    def fill_a_field(self):
        self.dashboard.field(self.random.choice(["Total", "DC"])).fill(str(self.random.randint(5, 25)))

    def enter_form(self):
        field = self.dashboard.field
        field("For").fill(self.label())
        field("d20").fill(str(die := self.random.randint(1, 20)))
        total, dc = (field(label).input_value() for label in ("Total", "DC"))
        kind = field("Kind").input_value().lower()
        self.meant.append((field("Who").input_value(), kind, die, int(total or die), int(dc) if dc else None))
        if self.random.random() < 0.5:
            self.dashboard.type("\n")
        else:
            self.dashboard.press("Enter roll")

    def add_a_character(self):
        self.newcomers.append(f"Ox {len(self.newcomers)}")
        self.dashboard.field("New character's name").click()
        self.dashboard.type(f"{self.newcomers[-1]}\n")

    def play(self):
        acts = [self.enter_line_at_once, self.enter_form, self.pick_from_a_list] * 6
        acts += [self.abandon_a_line, self.fill_a_field, self.enter_a_slip, self.add_a_character] * 3
        for act in self.random.sample([*acts, self.enter_line_once_read], len(acts) + 1):
            act()


@pytest.mark.parametrize("seed", [1, 2])
def test_mouse_and_keys_at_random_over_a_slow_link_log_what_was_shown(game, at_table, seed):
    names = [name for _, name in RandomGm.NAMES]
    dashboard = at_table(*names, slow=True)
    gm = RandomGm(dashboard, seed)

    gm.play()
    dashboard.wait_for_replies()

    logged = rolls(game, "character", "kind", "die", "total", "dc")
    for meant, roll in zip(gm.meant, logged, strict=True):
        may_take_its_fights_ac = meant[1] == "attack" and meant[4] is None
        assert roll[:4] == meant[:4] if may_take_its_fights_ac else roll == meant
    assert list(game.scores()) == names + gm.newcomers
    expect(dashboard.page.locator(".not-entered li")).to_have_count(3)
