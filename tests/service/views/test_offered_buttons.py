"""The service says which buttons Latest, Review and an entry's dialog show."""


def labels(buttons):
    return [button["label"] for button in buttons]


ROW = ["✗✗", "✗", "✓", "✓✓", "10", "15", "20", "DC", "…"]


def latest(table, gm=True):
    return {each["row"]["id"]: labels(each["buttons"]) for each in table.ask("latest", gm)["entries"]}


def test_latest_shows_the_gm_each_rolls_row_and_a_viewer_no_hidden_roll(table):
    table.roll(id="open", label="Stealth")
    table.roll(id="blind", label="Insight", character="tor", secret=True)
    table.roll(id="gone", label="Arcana", character="kit")
    table.do("undo", id="u", targets=["gone"])

    assert latest(table) == {"u": [], "gone": [], "blind": ["Release", *ROW], "open": ROW}
    assert "blind" not in latest(table, gm=False)


def test_a_contests_buttons_are_on_its_own_row_and_once_in_a_rolls_dialog(table):
    table.roll(12, id="a")
    table.roll(8, id="b", character="tor")
    table.do("contest", id="c", rolls=["a", "b"])

    assert latest(table) == {"c": ["Replay the contest", "Not a contest"], "b": ROW, "a": ROW}
    offered = [label for row in table.ask("corrections", entry="a")["rows"] for label in labels(row)]
    assert offered.count("Not a contest") == offered.count("Replay the contest") == 1


def test_review_offers_a_dc_for_the_group_and_a_verdict_for_each_roll(table):
    table.roll(id="a", label="Stealth")
    table.roll(id="b", label="Stealth", character="tor")

    (item,) = table.ask("review")["items"]

    assert labels(item["buttons"]) == ["10", "15", "20", "DC"]
    assert item["buttons"][-1]["title"] == "DC for Stealth"
    targets = {row: [each["command"]["target"] for each in found] for row, found in item["verdicts"].items()}
    assert targets == {"a": ["a"] * 4, "b": ["b"] * 4}
    assert not any(button.get("quiet") for button in (*item["buttons"], *item["verdicts"]["a"]))
