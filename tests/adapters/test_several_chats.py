"""Several saved files, read as one chat."""

from momentum_adapters.saved import read_several
from tests.support import roll20_chat
from tests.support.foundry_chat import START, check, pf2e
from tests.support.foundry_worlds import write_lines


def test_foundry_files_are_merged_by_time_and_a_second_system_is_named(tmp_path):
    one = write_lines(tmp_path / "one.jsonl", [check(1), check(3)])
    other = write_lines(tmp_path / "other.jsonl", [pf2e("skill-check", id="m2", timestamp=START + 2000)])

    chat = read_several([one, other])

    assert [roll.id for roll in chat.rolls] == ["foundry:m1", "foundry:m2", "foundry:m3"]
    assert "These chats are from more than one system: dnd5e, pf2e." in chat.warnings


def test_pages_of_a_roll20_archive_may_overlap(tmp_path):
    first, second = (roll20_chat.typed(roll20_chat.d20(face)) for face in (3, 17))
    (tmp_path / "1.html").write_text(roll20_chat.msgdata_page([first]))
    (tmp_path / "2.html").write_text(roll20_chat.msgdata_page([first, second]))

    assert [roll.die for roll in read_several([tmp_path / "2.html", tmp_path / "1.html"]).rolls] == [3, 17]
