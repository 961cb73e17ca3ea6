"""What the evenings from a player's seat share: their DCs, and the check that none reached the player."""

import json
import re

# No die, total or score of those evenings is one of these.
CALLED, TOO_HIGH, VOUCHED = 7, 29, 6


def numbers_in(received):
    """Every number that stands alone, in any value or text, so ids and times give none of their digits."""
    text = re.sub(r"\\u[0-9a-f]{4}|\\n", " ", json.dumps(received))
    return {int(number) for number in re.findall(r"(?<![\w#.-])\d+(?![\w-]|\.\d)", text)}


def check_no_dc_reached(player_got, gm_saw):
    """`gm_saw` shows that a DC would have been found."""
    assert {CALLED, TOO_HIGH} <= numbers_in(gm_saw)
    assert not {CALLED, TOO_HIGH, VOUCHED} & numbers_in(player_got)
    text = re.sub(r"(?<![\w-])-[\w-]{19}(?![\w-])", "", json.dumps(player_got))  # a Roll20 id can hold "AC9"
    assert not re.search(r'(?:DC|AC|\\?"dc\\?":) ?\d', text)
