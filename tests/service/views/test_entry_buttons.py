"""The buttons that the dashboard offers for correcting one entry."""


def labels(table, entry):
    return [[button["label"] for button in row] for row in table.ask("corrections", entry=entry)["rows"]]


def test_a_roll_has_undo_and_replay_before_its_cards_buttons_and_each_is_previewed(table):
    roll = table.roll()["id"]
    usual, rest = table.ask("corrections", entry=roll)["rows"]

    on_card = [button["label"] for button in table.card(roll)["buttons"] if "menu" not in button]
    assert [button["label"] for button in usual] == ["Undo", "Replay", *on_card]
    assert "mira is an NPC" in [button["label"] for button in rest]
    assert all(button["confirm"] and not button.get("quiet") for button in usual + rest)


def test_any_other_entry_can_be_undone_and_an_undone_one_redone(table):
    table.do("adjust", id="nudge", character="mira", by=1)
    assert labels(table, "nudge") == [["Undo"]]

    table.do("undo", id="slip", targets=["nudge"])
    [[redo]] = table.ask("corrections", entry="nudge")["rows"]
    assert (redo["label"], redo["command"]) == ("Redo", {"type": "undo", "targets": ["slip"]})
    assert labels(table, "slip") == [["Redo what this undid"]]
