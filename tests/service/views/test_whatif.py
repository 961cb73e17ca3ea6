from tests.support.audit import ask


def compared(table, **rules):
    (fared,) = ask(table, "whatif", set=rules)["characters"]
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
