"""What the dashboard needs to know of a game, so that the page holds none of its logic."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from momentum_service.catalogue import LANGUAGES, say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import HouseRules
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal
from momentum_service.views.corrections.inputs import Choice, Input, RollForm, input_for
from momentum_service.views.corrections.summaries import rule_label
from momentum_service.views.display import DISPLAYS, display_of


class GameChoice(Struct, frozen=True):
    """A game that a new campaign may play, with the house rules that it asks about."""

    game: str
    title: str
    questions: tuple[Input, ...]


class Forms(Struct, frozen=True):
    game: str
    rolls: tuple[RollForm, ...]
    line: str  # an example of a roll in one line; empty if the game reads none
    amend: tuple[Input, ...]
    dcs: bool
    rules: list[Input]
    numbers: list[Input]  # the house rules that the page keeps folded away


_LANGUAGE = input_for(
    HouseRules,
    "language",
    "Language",
    choices=tuple(Choice(*each) for each in LANGUAGES.items()),
    value="en",
    help="Of all that players see, and of Momentum Bridge inside your VTT. This dashboard stays English. "
    "The translations are model-made and unreviewed.",
)


def first_run() -> list[GameChoice]:
    return [
        GameChoice(game, each.forms.title, (*each.forms.first_rules, _LANGUAGE))
        for game, each in DISPLAYS.items()
    ]


def house_rules(rules: Any) -> list[Input]:
    """An input for each house rule, with the value in force."""
    values = asdict(rules)
    shown = input_for(
        type(rules),
        "show_changes",
        rule_label(rules.game, "show_changes"),
        choices=(Choice("everyone", say("Everyone")), Choice("gm", say("Only the GM"))),
        help=say("A moving score hints at a DC, so you can keep scores and their changes to yourself."),
    )
    own = (name for name in values if name not in ("game", shown.name, _LANGUAGE.name))
    inputs = [input_for(type(rules), name, rule_label(rules.game, name)) for name in own]
    return [replace(each, value=values[each.name]) for each in (*inputs, shown, _LANGUAGE)]


def check_form(campaign: Campaign, changes: dict[str, Any]) -> None:
    """Refuses changes of house rules that the form must not save, naming each rule by its label."""
    values = asdict(campaign.rules) | changes
    labels = {name: rule_label(campaign.ruleset.name, name) for name in values}
    convert(values, type(campaign.rules), "house rule", labels)
    for name, limit in display_of(campaign).forms.at_most.items():
        if {name, limit} & changes.keys() and values[name] > values[limit]:
            most = f"{labels[limit].lower()} of {values[limit]}"
            raise Refusal("invalid", f"“{labels[name]}” cannot be above the {most}.")


def forms(campaign: Campaign) -> Forms:
    """The inputs for a roll, an amendment and the house rules."""
    game, own = campaign.ruleset, display_of(campaign).forms
    # The rule's own numbers are seldom changed, so the page keeps them folded away.
    numbers = [name for name, value in asdict(game.default_rules).items() if type(value) is int]
    rules = house_rules(campaign.rules)
    return Forms(
        game=game.name,
        rolls=own.rolls,
        line=own.line,
        amend=own.amend,
        dcs=own.dcs,
        rules=[rule for rule in rules if rule.name not in numbers],
        numbers=[rule for rule in rules if rule.name in numbers],
    )
