"""Each probe's outcomes, and what the GM is told of them. `{names}` lists an outcome's names."""

from collections.abc import Mapping

from momentum_service.catalogue import listed, say, to_say
from momentum_service.views.game_check.frames import CheckLine, CheckState, Outcome

Outcomes = Mapping[str, tuple[CheckState, str]]


def _works(text: str) -> tuple[CheckState, str]:
    return "works", text


def _fails(text: str) -> tuple[CheckState, str]:
    return "fails", text


def _untried(text: str) -> tuple[CheckState, str]:
    return "untried", text


_STOPPED = _untried(to_say("This could not be tried here. Try it by hand, and send us the report."))
_READING: Outcomes = {
    "read": _works(to_say("It is read rightly.")),
    "misread": _fails(
        to_say("It is not read rightly. Enter such rolls on the dashboard for now, and send us the report.")
    ),
    "public": _fails(
        to_say(
            "The whisper was taken for an open roll. "
            "Keep secret rolls out of the chat, and send us the report."
        )
    ),
}
_SYSTEM_ROLL: Outcomes = {
    **_READING,
    "no_message": _untried(
        to_say("The game system made no roll. If it opened a dialog, check again and roll from that.")
    ),
    "unknown_system": _untried(
        to_say(
            "This game system cannot be asked to roll. Roll from a sheet, and look for the row on its card."
        )
    ),
}
_UNHEARD = _fails(to_say("It was sent, but did not come back. Reload the game, and check again."))
_UNSENT = _untried(to_say("Nothing could be sent to the chat."))
_COMMAND: Outcomes = {
    "read": _works(to_say("It comes back and is understood.")),
    "misread": _fails(
        to_say("It is not understood. Use the panel's buttons for now, and send us the report.")
    ),
    "unheard": _UNHEARD,
    "unsent": _UNSENT,
}

# By probe: its title, and its outcomes.
PROBES: dict[str, tuple[str, Outcomes]] = {
    "panel": (
        to_say("The panel's place"),
        {
            "clear": _works(to_say("It covers none of the game's controls.")),
            "covers": _fails(to_say("It covers {names}. Drag it to a free place.")),
            "hidden": _fails(
                to_say("It cannot be seen. Turn off whatever restyles the game, and check again.")
            ),
        },
    ),
    "recent": (
        to_say("Recent rolls"),
        {
            "read": _works(to_say("The latest rolls in the chat hold no d20 that cannot be read.")),
            "misread": _fails(
                to_say(
                    "The chat holds a d20 that cannot be read. "
                    "Enter it on the dashboard, and send us the report."
                )
            ),
        },
    ),
    # Foundry
    "hooks": (
        to_say("Foundry's events"),
        {
            "heard": _works(to_say("New and changed messages and sheets are noticed.")),
            "unheard": _fails(
                to_say(
                    "Foundry did not announce {names}, so play may be missed. "
                    "Check again with other modules off."
                )
            ),
        },
    ),
    "socket": (
        to_say("Private messages between browsers"),
        {
            "private": _works(to_say("They reach only whom they are for.")),
            "silent": _fails(
                to_say(
                    "They do not get through, so only this window gets answers and the GM's buttons. "
                    "Restart Foundry."
                )
            ),
        },
    ),
    "player": (
        to_say("A player's browser"),
        {
            "answered": _works(to_say("It answers.")),
            "nobody": _untried(to_say("No player is logged in. Check again when one is.")),
            "silent": _fails(
                to_say("A player's browser did not answer. Have the players reload, or else restart Foundry.")
            ),
        },
    ),
    "badges": (
        to_say("Score badges"),
        {
            "placed": _works(to_say("They have their places.")),
            "missing": _fails(to_say("They have no place in {names}. The panel still shows every score.")),
        },
    ),
    "dialog": (
        to_say("Burn in the roll dialog"),
        {
            "visible": _works(to_say("It is there and can be seen.")),
            "missing": _fails(
                to_say("The dialog shows no Burn. Players can use the panel or /mo burn. Send us the report.")
            ),
            "no_dialog": _untried(to_say("No dialog opened, so another module may be skipping it.")),
            "old_system": _untried(to_say("That needs dnd5e 4.1. Players can use the panel or /mo burn.")),
        },
    ),
    "row": (
        to_say("The row on a roll's card"),
        {
            "visible": _works(to_say("It is there and can be seen.")),
            "missing": _fails(
                to_say(
                    "It is not on the card. "
                    "Turn off modules that redraw the chat, or use /mo and the dashboard."
                )
            ),
            "hidden": _fails(
                to_say(
                    "It is on the card but cannot be seen. "
                    "Turn off modules that restyle the chat, and check again."
                )
            ),
        },
    ),
    "keys": (
        to_say("Keys"),
        {
            "free": _works(to_say("Nothing else uses ours.")),
            "clash": _fails(to_say("Ours are also used by {names}. Choose others under Configure Controls.")),
        },
    ),
    "d20": (to_say("A plain d20"), _READING),
    "check": (to_say("A check"), _SYSTEM_ROLL),
    "save": (to_say("A save"), _SYSTEM_ROLL),
    "attack": (to_say("An attack"), _SYSTEM_ROLL),
    "move": (to_say("An action roll"), _SYSTEM_ROLL),
    "status": (
        to_say("A condition on a sheet"),
        {
            "read": _works(to_say("It is noticed.")),
            "misread": _fails(
                to_say("It is not noticed. Set conditions in the panel, and send us the report.")
            ),
            "unknown_system": _untried(
                to_say("This game system has no status to try. Set conditions in the panel.")
            ),
        },
    ),
    "exhaustion": (
        to_say("Exhaustion"),
        {
            "read": _works(to_say("It is written to a sheet and read back.")),
            "misread": _fails(
                to_say("It did not reach the sheet. Note it there by hand, and send us the report.")
            ),
        },
    ),
    "meters": (
        to_say("Momentum, health and spirit"),
        {
            "read": _works(to_say("They are written to a sheet and read back.")),
            "misread": _fails(
                to_say("They did not reach the sheet. Go by the panel, and send us the report.")
            ),
        },
    ),
    "tidy": (
        to_say("Tidying up"),
        {
            "removed": _works(to_say("The test character and its messages are gone.")),
            "left": _fails(
                to_say(
                    "The test character or its messages are still there. "
                    "They never count, and you can delete them."
                )
            ),
        },
    ),
    # Roll20
    "feed": (
        to_say("Roll20's chat feed"),
        {
            "feed": _works(to_say("Rolls are read from it.")),
            "page": _fails(
                to_say(
                    "It was not found, so rolls are read from the page. "
                    "Commands must be whispered: /w gm !momentum"
                )
            ),
            "none": _fails(
                to_say("The chat cannot be read, so no roll counts. Put a popped-out chat back, or reload.")
            ),
        },
    ),
    "chat_box": (
        to_say("The chat box"),
        {
            "said": _works(to_say("Lines can be sent to the players.")),
            "talking_to_self": _fails(
                to_say("Players hear nothing while /talktomyself is on. Type /talktomyself to turn it off.")
            ),
            "unable": _fails(
                to_say("It was not found, so players hear nothing. Put a popped-out chat back.")
            ),
        },
    ),
    "whispered_roll": (to_say("A whispered roll"), {**_READING, "unheard": _UNHEARD, "unsent": _UNSENT}),
    "whispered_command": (to_say("A whispered command"), _COMMAND),
    "typed_command": (
        to_say("A typed command"),
        {
            **_COMMAND,
            "unheard": _fails(to_say("It did not come back. Tell your players to whisper: /w gm !momentum")),
        },
    ),
}

# The names that are ours, and not the VTT's own.
_PLACES = {
    "scenes": to_say("the list of scenes"),
    "tools": to_say("the tools"),
    "sidebar": to_say("the sidebar"),
    "hotbar": to_say("the macro bar"),
    "players": to_say("the list of players"),
    "combat": to_say("the combat tracker"),
    "sheet": to_say("a character's sheet"),
}


def line_of(outcome: Outcome) -> CheckLine:
    """A probe that stopped, or one that this version does not know, counts as not tried."""
    title, outcomes = PROBES.get(outcome.probe, (None, {}))
    state, text = outcomes.get(outcome.saw, _STOPPED)
    names = listed([say(_PLACES[name]) if name in _PLACES else name for name in outcome.names])
    return CheckLine(outcome.probe, state, say(title) if title else outcome.probe, say(text, names=names))
