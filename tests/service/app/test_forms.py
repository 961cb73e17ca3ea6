import pytest
from msgspec.structs import asdict

from momentum_service.app.game import GAMES
from momentum_service.protocol.replies import Refusal
from momentum_service.views.corrections.forms import house_rules


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_explained(game):
    rules = GAMES[game].ruleset.default_rules

    assert {rule.name for rule in house_rules(rules) if rule.help} == asdict(rules).keys() - {"game"}


@pytest.mark.parametrize("game", GAMES)
def test_every_answer_to_a_first_run_question_is_a_house_rule(table, game):
    table.do("rules", set={"game": game})

    for question in GAMES[game].display.forms.first_rules:
        for value in (question.value, *(choice.value for choice in question.choices)):
            table.do("rules", set={question.name: value})
            assert getattr(table.campaign.rules, question.name) == value


def test_a_viewer_is_not_sent_the_house_rules_which_hold_dcs(table):
    with pytest.raises(Refusal, match="Only the GM"):
        table.ask("forms", gm=False)
