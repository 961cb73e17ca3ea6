"""A command that the service builds itself has the limits and the JSON of one that a client sends."""

import msgspec
import pytest

from momentum_service.games.d20.button_commands import Settle
from momentum_service.games.d20.rules.commands import Roll
from momentum_service.protocol.cards import Field
from momentum_service.protocol.reading import checked
from momentum_service.protocol.replies import Refusal
from momentum_service.views.buttons import asking

ROLL = {"character": "mira", "kind": "check", "die": 7, "total": 9}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"die": 21}, "The field 'die' must be a whole number from 1 to 20."),
        ({"character": "m" * 201}, "The field 'character' is longer than the limit of 200."),
        ({"dc": 10, "verdict": "above"}, "Give either 'dc' or 'verdict', not both."),
    ],
)
def test_a_struct_from_outside_input_is_refused_past_its_limits(fields, message):
    with pytest.raises(Refusal) as refused:
        checked(lambda: Roll(**ROLL | fields))

    assert refused.value.message == message


@pytest.mark.parametrize("text", ["set mira 10001", "+10001 mira", "dc 10001", "burn mira 10001"])
def test_a_typed_number_past_the_limit_is_refused(table, text):
    table.do("roll", **ROLL)

    assert (
        table.send(type="chat", text=text)["message"] == "That must be a whole number from -10000 to 10000."
    )


def test_a_button_leaves_out_the_id_and_the_field_that_it_asks_for():
    button = asking("DC", Settle(target="r1", dc=0), Field("dc", "number"))

    assert msgspec.to_builtins(button.command) == {"type": "settle", "target": "r1"}


def test_a_digest_is_the_one_that_earlier_versions_stored(table):
    table.do("roll", id="r1", **ROLL)

    assert table.campaign.find("r1").digest == "9db8544155b1cbce"
