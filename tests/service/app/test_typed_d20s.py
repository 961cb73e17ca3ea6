"""A typed d20 counts the same in an import as it does live."""

import pytest

from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import MIRA, message, summed
from tests.support.service import json_lines

TYPED = message(summed(20))


@pytest.fixture
def chat(tmp_path):
    (tmp_path / "chat.jsonl").write_text(json_lines([TYPED]))
    return read_saved(tmp_path / "chat.jsonl")


def test_by_default_one_from_foundry_moves_no_score_either_way(table, chat):
    table.import_chat(chat)
    imported = table.momentum()
    assert table.campaign.rules.bare_rolls == "count"  # for a table that moves on to Roll20

    table.send(type="join", source="foundry", system="dnd5e")
    table.do("message", source="foundry", system="dnd5e", message=TYPED | {"_id": "m2"}, actor=MIRA)

    assert (imported, table.momentum()) == (12, 12)


@pytest.mark.parametrize("for_the_import", [False, True])
def test_it_counts_where_the_gm_says_so(table, chat, for_the_import):
    if not for_the_import:
        table.do("rules", set={"bare_rolls": "count"})

    table.import_chat(chat, **({"bare_rolls": "count"} if for_the_import else {}))

    assert table.momentum() == 14
