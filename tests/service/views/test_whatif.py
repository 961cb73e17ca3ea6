import pytest

from momentum_service.protocol.replies import Refusal


def compared(table, **rules):
    (fared,) = table.ask("whatif", set=rules)["characters"]
    return fared["rolls"], {each["label"]: (each["played"], each["whatif"]) for each in fared["measures"]}


def test_every_measure_of_a_campaign_worked_out_by_hand(table):
    table.do("adjust", character="mira", to=3)
    for die in (5, 18, 5, 5):  # against DC 15 the scores go 3, 2, 2 (low momentum fails the 18), 1, 1
        table.roll(die)
    table.do("exhaustion", character="mira", level=0)
    table.do("adjust", character="mira", to=19)
    for die in (19, 19, 19, 19):  # the first beats DC 15 by 5, and the rest are made at the maximum
        table.roll(die, 25)
    table.roll(1, secret=True)
    table.roll(1, character="ogre", npc=True)
    length = table.campaign.version

    rolls, measures = compared(table, default_dc=15)

    assert rolls == 8
    assert measures == {
        "Score now": (19, 20),
        "Mean score": (11.0, 10.9),
        "Time spent low": (50, 50),
        "Time at the maximum": (0, 38),
        "Burn open": (50, 50),
        "Low-momentum failures": (0, 1),
        "Levels of exhaustion": (0, 1),
    }
    assert (table.campaign.version, table.momentum()) == (length, 19)


def test_it_overrides_the_logs_own_changes_of_that_rule_and_no_others(table):
    table.do("rules", set={"default_dc": 5, "margin": 2})
    table.roll(12)

    assert compared(table, default_dc=14)[1]["Score now"] == (13, 11)


def test_a_character_who_never_rolled_has_their_score_and_nothing_else(table):
    table.do("character", character="mira", name="Mira")

    rolls, measures = compared(table, start=15)

    assert (rolls, measures["Mean score"], measures["Burn open"]) == (0, (12, 15), (0, 0))


def measure(fared, label, column="whatif"):
    return next(each[column] for each in fared["measures"] if each["label"] == label)


def remarks(table, **query):
    return {each["text"]: each["rule"] for each in table.ask("whatif", **query)["checkup"]}


def test_a_change_is_compared_under_the_rules_that_will_be_in_force(table):
    for _ in range(5):
        table.roll(12)
    table.do("rules", set={"default_dc": 15, "paused": True})

    (mira,) = table.ask("whatif", set={"margin": 3})["characters"]

    assert [measure(mira, "Score now", column) for column in ("played", "in_force", "whatif")] == [12, 12, 7]


def test_a_burn_is_open_only_where_the_dc_is_below_the_score_and_can_be_supposed(table):
    table.do("adjust", character="mira", to=17)
    for dc in (17, 10, 19, 10):  # the scores go 17, 18, 19, 20; burning at 18, they go 17, 18, 12, 13
        table.roll(19, 30, dc=dc)

    (plain,), (burning,) = (table.ask("whatif", burn_at=at)["characters"] for at in (None, 18))

    assert (measure(plain, "Burn open"), measure(plain, "Score now")) == (50, 20)
    assert (measure(burning, "Mean score"), measure(burning, "Score now"), burning["rolls"]) == (15, 14, 4)
    assert "Over 4 rolls the party's mean score would be 15, with 1 burn." in remarks(table, burn_at=18)


def test_the_check_up_speaks_of_the_whole_party_and_names_a_rule_for_each_finding(table):
    assert remarks(table) == {"There are no rolls to go by yet.": ""}
    table.do("rules", set={"default_dc": 13})
    table.do("adjust", character="mira", to=20)
    table.do("adjust", character="tor", to=1)
    table.roll(18)
    table.roll(2, character="tor", dc=15)

    assert remarks(table) == {
        "Over 2 rolls the party's mean score is 10.5, and nobody has burned.": "",
        "Scores are pinned high: 50% of rolls are made at the maximum.": "default_dc",
        "Scores are pinned low: 50% of rolls are made with low momentum.": "default_dc",
        "A burn is open on 50% of rolls.": "burn_from",
        "Losses at the lowest score have caused 1 level of exhaustion.": "default_dc",
        "50% of rolls rest on the usual DC.": "default_dc",
    }
    assert measure(table.ask("whatif")["party"], "Score now") == 10.5
    table.roll(18)
    assert next(iter(remarks(table))).endswith("nobody has burned, which keeps scores high.")


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"default_dc": 1.5}, "“Usual DC” must be a whole number from -10000 to 10000."),
        ({"start": 21}, "“Starting score” cannot be above the maximum of 20."),
        ({"maximum": 11, "start": 11}, "“Reset” cannot be above the maximum of 11."),
    ],
)
def test_the_form_is_refused_in_its_own_words(table, changes, sentence):
    with pytest.raises(Refusal) as refused:
        table.ask("whatif", set=changes, form=True)

    assert refused.value.message == sentence


def test_the_check_up_tells_what_was_played_though_a_rule_came_later(table):
    table.do("adjust", character="mira", to=2)
    for _ in range(5):
        table.roll(3)
    table.do("rules", set={"default_dc": 15})
    table.roll(3)

    played, supposed = " ".join(remarks(table)), " ".join(remarks(table, set={"default_dc": 15}))

    assert "mean score is 2," in played and "exhaustion" not in played
    assert "17% of rolls rest on the usual DC." in played and "83% of rolls have no DC" in played
    assert "would have caused 5 levels of exhaustion" in supposed


def alternatives(table):
    found = table.ask("whatif", alternatives=True)["alternatives"]
    return {each["set"]["default_dc"]: each["text"] for each in found}


def test_the_usual_dc_is_tried_two_lower_two_higher_and_not_at_all(table):
    table.do("rules", set={"default_dc": 13})
    for die in (16, 16, 10, 10, 10):  # against 11 the scores go 12, 13, 14, 14, 14; against 15, down to 10
        table.roll(die)

    rest = "with 0% of rolls made at the maximum and 0% low."
    assert alternatives(table) == {
        11: f"With a usual DC of 11, the mean score would be 13.4, {rest}",
        15: f"With a usual DC of 15, the mean score would be 11.4, {rest}",
        None: "With no usual DC, only a natural 20 or 1 moves a score until the roll has a DC. "
        f"The mean score would be 12, {rest}",
    }


def test_a_usual_dc_is_tried_only_where_some_roll_would_use_it(table):
    table.roll(dc=12)
    assert alternatives(table) == {}

    table.roll()
    assert list(alternatives(table)) == [11, 13, 15]


def test_where_naturals_need_a_margin_nothing_is_said_to_move_without_a_dc(table):
    table.do("rules", set={"naturals": "with_margin"})
    table.roll(20)

    assert "100% of rolls have no DC, so nothing moves a score until the roll has a DC." in remarks(table)


def test_a_typed_d20_that_is_ignored_is_not_said_to_move_on_a_natural(table):
    table.do("rules", set={"bare_rolls": "ignore"})
    table.roll(20, bare=True)

    assert "no DC" not in " ".join(remarks(table)) and alternatives(table) == {}
