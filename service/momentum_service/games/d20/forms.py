"""The d20 game's forms."""

from momentum_service.games.d20.measures import USUAL_DC
from momentum_service.games.d20.roll_line import EXAMPLE
from momentum_service.games.d20.rules.commands import AmendRoll, Roll
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.views.corrections.inputs import Choice, GameForms, RollForm, input_for

BRIEF = ("prone", "grappled", "restrained")

_FIRST_RULES = (
    input_for(
        D20Rules,
        "default_dc",
        "What is your usual DC?",
        kind="choice",
        choices=(Choice(None, "None"), *(Choice(dc, str(dc)) for dc in range(5, 26))),
        value=USUAL_DC,
        help="Most rolls reach chat with no DC. They are ruled against this one, so you only touch the "
        "exceptions. With none, only a natural 20 or 1 moves a score until the roll has a DC.",
    ),
    input_for(
        D20Rules,
        "estimate_dcs",
        "Estimate missing DCs?",
        kind="choice",
        choices=(Choice(True, "Yes, from the play around a roll"), Choice(False, "No, use the usual DC")),
        value=True,
        help="An attack takes the AC of another in the same fight, and a save the DC of a like one. The "
        "card tells you where a number came from, and one click overrides it.",
    ),
    input_for(
        D20Rules,
        "burn_above_reset",
        "Must a burn cost something?",
        kind="choice",
        choices=(Choice(False, "No, as written"), Choice(True, "Yes, only above the reset")),
        value=False,
        help="As written, a burn at 11 or 12 is free: a fresh character passes every DC up to 11, "
        "death saves included.",
    ),
    input_for(
        D20Rules,
        "ignored_conditions",
        "Do brief conditions count?",
        kind="choice",
        choices=(Choice(BRIEF, "No, leave them out"), Choice((), "Yes, as written")),
        optional=False,
        value=BRIEF,
        help="Prone, grappled and restrained. A condition that counts lowers the maximum, and a point lost "
        "that way stays lost.",
    ),
)
_ROLL = (
    input_for(Roll, "kind", "Kind", value="check"),
    input_for(Roll, "die", "d20"),
    input_for(Roll, "total", "Total", like="die"),
    input_for(Roll, "dc", "DC"),
    input_for(Roll, "label", "For"),
)
_AMEND = {"die": "d20", "total": "Total", "dc": "DC", "secret": "Blind roll"}


FORMS = GameForms(
    title="D&D or another d20 game",
    first_rules=_FIRST_RULES,
    rolls=(RollForm("Roll", {"type": "enter_roll"}, _ROLL),),
    line=EXAMPLE,
    amend=tuple(input_for(AmendRoll, *each) for each in _AMEND.items()),
    new_dice=(input_for(Roll, "die", "d20"), input_for(Roll, "total", "Total", optional=True)),
    dcs=True,
    at_most={"start": "maximum", "reset": "maximum"},
    field_labels={"dc": "DC"},
)
