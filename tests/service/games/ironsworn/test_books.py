"""Which moves are known, by id and by name, and what is said of the others."""

import pytest

from momentum_service.games.ironsworn.forms import FORMS
from momentum_service.games.ironsworn.rules.events import MoveMade
from momentum_service.games.ironsworn.rules.house_rules import SwornRules
from momentum_service.games.ironsworn.rules.rulings import rule_move
from momentum_service.games.ironsworn.rules.sheet import NEW
from momentum_service.ledger.ruleset import EffectiveEntry
from tests.support.ironsworn import (
    FACE_DANGER,
    MISS,
    STRIKE,
    STRONG,
    WEAK,
    IronswornTable,
    foundry_move,
    has,
    roll20_move,
)


@pytest.mark.parametrize(
    ("game", "move", "options", "after"),
    [
        ("starforged", "sundered_isles/exploration/set_a_course", [], 3),
        ("starforged", "sundered_isles/combat/enter_the_fray", [], 4),
        ("starforged", "sundered_isles/suffer/withstand_damage", [0], 3),
        ("starforged", "sundered_isles/recover/resupply", [0], 3),
        ("ironsworn", "lodestar/adventure/face_danger", [], 3),
        ("ironsworn", "lodestar/adventure/follow_a_path", [], 3),
        ("ironsworn", "lodestar/scene_challenge/secure_an_advantage", [], 4),
        ("ironsworn", "lodestar/scene_challenge/face_danger", [], 2),
    ],
)
def test_sundered_isles_and_lodestar_pay_on_a_strong_hit(game, move, options, after):
    table = IronswornTable(game)
    table.move(STRONG, f"move:{move}", id="m")
    if options:
        table.do("choose", target="m", options=options)
    assert table.kira("momentum") == after
    assert "by hand" not in table.card("m")["line"]


@pytest.mark.parametrize(
    ("game", "name", "after"),
    [
        ("ironsworn", "Face Danger", 3),
        ("ironsworn", " face_danger", 3),
        ("ironsworn", "Secure an Advantage", 2),
        ("starforged", "secure an advantage", 4),
        ("starforged", "Face Danger (Scene Challenge)", 2),
        ("ironsworn", "Follow a Path", 3),
    ],
)
def test_a_name_means_the_move_of_the_campaigns_game(game, name, after):
    has(IronswornTable(game).move(STRONG, name), after=after)


def test_a_name_serves_wherever_an_id_does():
    table = IronswornTable()
    has(table.move(STRONG, "Strike", trade_blows="epic", id="m"), harm_dealt=4, harm_taken=3)
    has(table.then("amend", targets=["m"], move="Clash"), harm_dealt=3)
    has(table.then("choose", target="m", options=[0]), after=3)


def test_a_move_pays_only_for_its_own_kind_of_roll():
    table = IronswornTable("starforged")
    has(table.move(STRONG, "Enter the Fray", progress=6, id="m"), after=2)
    assert "by hand" in table.card("m")["line"]
    has(table.move(STRONG, "Take Decisive Action"), after=2)
    has(table.move(STRONG, "Take Decisive Action", progress=6), after=3)


@pytest.mark.parametrize(
    ("game", "actions", "progress", "counts"),
    [
        ("ironsworn", {"Face Death", "Enter the Fray"}, {"End the Fight", "Fulfill Your Vow"}, (28, 7)),
        ("starforged", {"Strike", "Clash", "Sojourn"}, {"Take Decisive Action", "Forge a Bond"}, (31, 7)),
    ],
)
def test_each_form_offers_the_moves_that_have_its_kind_of_roll(game, actions, progress, counts):
    offered = [{choice.label for choice in form.inputs[0].choices[1:]} for form in FORMS[game].rolls]
    assert (offered[0] & (actions | progress), offered[1] & (actions | progress)) == (actions, progress)
    assert tuple(map(len, offered)) == counts


def test_only_a_move_that_we_do_not_know_says_that_its_reward_is_by_hand():
    table = IronswornTable()
    table.send(foundry_move("custom", STRONG, "move:homebrew/tricks/feint"))
    table.send(foundry_move("known", STRONG, STRIKE))
    table.send(foundry_move("stat", STRONG))
    lines = [table.card(f"foundry:{name}").get("line", "") for name in ("custom", "known", "stat")]
    assert ["by hand" in line for line in lines] == [True, False, False]
    assert "by hand" in table.card(table.send(roll20_move(STRONG, "feint"))["id"])["line"]
    table.do("rules", set={"rewards": "manual"})
    table.move(STRONG, "Feint", id="manual")
    assert table.card("manual")["line"] == "Strong hit"


def test_the_card_of_real_dice_says_how_the_move_came_out():
    table = IronswornTable()
    moves = (table.move(MISS, FACE_DANGER), table.move(STRONG), table.move(WEAK, "End the Fight", progress=6))
    assert [table.card(move["entry"])["line"] for move in moves] == ["Miss", "Strong hit", "Weak hit"]


@pytest.mark.parametrize(
    ("move", "dice", "then"),
    [
        ("move:lodestar/adventure/follow_a_path", {"action_die": 4, "bonus": 2}, 2),
        ("move:sundered_isles/combat/enter_the_fray", {"action_die": 4, "bonus": 2}, 2),
        ("move:classic/combat/enter_the_fray", {"progress": 6}, 4),
    ],
)
def test_a_move_that_was_stored_under_edition_1_pays_as_it_did(move, dice, then):
    made = MoveMade(character="kira", move=move, challenge=(2, 3), **dice)
    sheet, _ = rule_move(NEW, made, EffectiveEntry("m", "kira", made, 1), SwornRules(game="ironsworn"))
    assert sheet.momentum == then
