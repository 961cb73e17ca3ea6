"""Each roll counts once and each line is said once, whatever restarts."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.roll20_table import sheet_roll
from tests.support.service import json_lines, until

CHECK = sheet_roll("simple", "Arcana", "Mira")
both_sources = pytest.mark.parametrize("source", ["feed", "page"])


@both_sources
def test_a_reload_counts_what_was_missed_but_no_command_and_nothing_from_before_pairing(roll20, service):
    gm, ann = roll20.join("gm"), roll20.join("ann")
    expect(gm.message(ann.send(CHECK, 1))).to_be_visible()
    roll20.pair(gm, service.pairing())
    ann.send(CHECK, 20)
    ann.sees_line("Mira: 12 → 14")
    gm.send(f"{roll20.command} +1 mira")
    ann.sees_line("Mira is now at 15")

    gm.page.close()
    ann.send(f"{roll20.command} burn mira")
    ann.send(CHECK, 20)
    gm = roll20.join("gm")

    ann.sees_line("Mira: 15 → 17")
    gm.sees(Mira=17)
    assert ann.momentum_lines == [
        "Mira: 12 → 14 · natural 20",
        "Mira is now at 15",
        "Mira: 15 → 17 · natural 20",
    ]
    expect(gm.requests).to_have_count(0)


def test_two_tabs_both_draw_and_one_speaks(roll20, gm, ann):
    second = roll20.join("gm")
    second.sees_light("connected")

    roll = ann.send(CHECK, 20)
    ann.send("!momentum burn mira")
    expect(gm.requests).to_have_count(1)
    second.press_in_panel("No")
    expect(gm.requests).to_have_count(0)
    expect(second.message(roll)).to_contain_text("Momentum 12 → 14")
    ann.sees_line("The GM says")
    gm.page.close()
    ann.send(CHECK, 1)

    ann.sees_line("Mira: 14 → 12")
    assert ann.momentum_lines == [
        "Mira: 12 → 14 · natural 20",
        "The GM has been asked. Withdraw",
        "The GM says: not this time.",
        "Mira: 14 → 12 · natural 1",
    ]


def test_rolls_and_requests_outlast_a_stopped_worker(roll20, service, gm, ann):
    ann.send(CHECK, 20)
    ann.send("!momentum burn mira")
    ann.sees_line("The GM has been asked.")
    service.kill()
    ann.send(CHECK, 20)
    expect(gm.panel).to_contain_text("1 waiting")

    roll20.stop_worker(gm)
    ann.send(CHECK, 20)
    expect(gm.panel).to_contain_text("2 waiting")
    roll20.stop_worker(gm)
    service.start()

    ann.sees_line("Mira: 16 → 18")
    gm.press_in_panel("Yes, burn")
    ann.sees_line("Mira burns momentum")
    assert ann.momentum_lines[2:] == [
        "Mira: 14 → 16 · natural 20",
        "Mira: 16 → 18 · natural 20",
        "Mira burns momentum: a sure success. Momentum 18 → 12.",
    ]


def test_a_request_outlasts_a_reload_and_its_answer_does_too(gm, ann):
    ann.send(CHECK, 20)
    ann.send("!momentum burn mira")
    ann.sees_line("The GM has been asked.")

    gm.reload()
    gm.sees_light("connected")
    gm.press_in_panel("Yes, burn")
    ann.sees_line("Mira burns momentum")
    expect(gm.requests).to_have_count(0)
    gm.reload()

    gm.sees(Mira=12)
    expect(gm.requests).to_have_count(0)
    assert len(ann.momentum_lines) == 3


def test_a_request_that_was_made_twice_takes_one_answer(gm, ann):
    ann.send(CHECK, 20)
    for _ in range(2):
        again = ann.send("!momentum burn mira")
        expect(gm.requests).to_have_attribute("data-key", f"roll20:{again}")

    gm.press_in_panel("No")

    expect(gm.requests).to_have_count(0)
    gm.reload()
    gm.sees(Mira=14)
    expect(gm.requests).to_have_count(0)


def test_a_roll_whose_reply_was_lost_is_still_told(roll20, service, momentum, gm, ann):
    service.process.send_signal(signal.SIGSTOP)
    ann.send(CHECK, 20)
    frames = until(lambda: roll20.outbox(gm))
    # What the service would have stored, had it died just before its reply.
    momentum("apply", "strahd", "-", input=json_lines(frames))

    service.restart()

    ann.sees_line("Mira: 12 → 14")
    gm.sees(Mira=14)
    assert len(ann.momentum_lines) == 1


def test_rolls_that_waited_are_summed_up_and_a_command_does_not_wait(service, gm, ann):
    service.kill()
    gm.sees_light("offline")
    for face in (20, 1, 20, 1, 20, 1, 20, 20):
        ann.send(CHECK, face)
    ann.send("!momentum burn mira")
    ann.sees_line("Momentum Bridge is not connected.")

    service.start()

    ann.sees_line("Mira is now at 16")
    assert ann.momentum_lines == ["Momentum Bridge is not connected.", "Mira is now at 16"]
    expect(gm.requests).to_have_count(0)


def test_a_low_momentum_failure_and_a_whispered_roll_are_not_summed_up(service, gm, ann, bob):
    gm.has_row(ann.send(CHECK, 10))
    service.kill()
    gm.sees_light("offline")
    for face in (1, 1, 12, 20, 1, 20, 1, 20):
        ann.send(CHECK, face)
    ann.send(f"/w gm {CHECK}", 20)

    service.start()

    ann.sees_line("Mira: 10 → 12")
    bob.sees_line("Mira is now at 10")
    told = ["Mira: Low momentum: this roll fails", "Mira is now at 10"]
    assert (ann.momentum_lines, bob.momentum_lines) == ([*told, "Mira: 10 → 12 · natural 20"], told)


def test_a_change_from_the_dashboard_is_told_and_one_from_another_table_is_not(service, gm, ann):
    roll = ann.send(CHECK, 17)
    gm.has_row(roll)

    other_table = service.client(relay=True)
    other_table.send(type="adjust", id="theirs", character="mira", by=2)
    other_table.close()  # or it might be the one that is asked to announce
    gm.sees(Mira=14)
    service.client().send(type="amend", id="ours", targets=[f"roll20:{roll}"], dc=11)

    ann.sees_line("Mira is now at 15")
    assert ann.momentum_lines == ["Mira: 12 → 13 · beat the DC by 5 or more", "Mira is now at 15"]


@pytest.mark.parametrize("source", ["page"])
def test_a_message_whose_dice_are_drawn_late_counts_once(gm):
    gm.page.evaluate(
        """() => {
            const log = document.querySelector("#textchat .content");
            log.insertAdjacentHTML = (_, html) => {
                const whole = document.createRange().createContextualFragment(html).firstChild;
                const shell = log.appendChild(whole.cloneNode());
                setTimeout(() => shell.append(...whole.childNodes));
            };
        }"""
    )

    gm.send(CHECK, 20)
    gm.send(CHECK, 20)

    gm.sees_line("Mira: 14 → 16")
    assert len(gm.momentum_lines) == 2


def test_a_tab_that_lags_still_speaks_for_the_one_that_heard(roll20, gm, ann):
    roll20.join("gm").sees_light("connected")
    gm.page.evaluate("() => { currentPlayer.d20.textchat.incoming = () => {}; }")

    ann.send(CHECK, 20)
    ann.send("!momentum pause")

    ann.sees_line("Only the GM can do that.")
    assert ann.momentum_lines == ["Mira: 12 → 14 · natural 20", "Only the GM can do that."]
