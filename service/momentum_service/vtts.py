"""The registry of VTTs. All that the service knows of one is its entry here, and its adapter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from momentum_adapters.readings import ActorState, ComingRoll, Reading
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import Message, RollDialog


@dataclass(frozen=True, kw_only=True)
class Vtt:
    name: str  # a frame's `source`, and with a colon the start of its entries' ids
    id_field: str  # of a chat message
    read_message: Callable[[Message], Sequence[Reading]]
    read_actor: Callable[[dict[str, Any], str | None], ActorState] | None = None  # if its shim sees sheets
    read_dialog: Callable[[RollDialog], ComingRoll] | None = None  # if its shim sees roll dialogs
    players_have_buttons: bool  # otherwise they see only the chat, and all has to be said there
    typed_rolls_are_tests: bool  # where sheets say what a roll is for, a typed d20 is mostly a coin toss
    gms_all_forward: bool = False  # each GM's browser sends the whole chat, since they cannot agree on one
    browser_extension: bool = False  # its shim is one, so `admin/shims.py` builds and installs it unaided
    # If a message can be saved as HTML: the `message` of a frame for that page. It refuses several.
    from_html: Callable[[str], dict[str, Any]] | None = None

    @property
    def title(self) -> str:
        return self.name.title()


# Each adapter is imported on first use: it is slow to load, and most verbs read no VTT's message.
def _read_foundry(frame: Message) -> Sequence[Reading]:
    from momentum_adapters import foundry

    return foundry.read(frame.message, frame.system, frame.actor, frame.actors)


def _read_foundry_actor(actor: dict[str, Any], system: str | None) -> ActorState:
    from momentum_adapters import foundry

    return foundry.read_actor(actor, system)


def _read_foundry_dialog(dialog: RollDialog) -> ComingRoll:
    from momentum_adapters import foundry

    return foundry.read_dialog(dialog.roll, dialog.card, dialog.target)


def _read_roll20(frame: Message) -> Sequence[Reading]:
    from momentum_adapters import roll20

    return roll20.read(frame.message, frame.actor)


def _roll20_from_html(page: str) -> dict[str, Any]:
    if page.count("data-messageid") > 1:
        raise Refusal("invalid", "That page holds several messages; save the HTML of one.")
    return {"id": "message", "html": page}


VTTS = {
    vtt.name: vtt
    for vtt in (
        Vtt(
            name="foundry",
            id_field="_id",
            read_message=_read_foundry,
            read_actor=_read_foundry_actor,
            read_dialog=_read_foundry_dialog,
            players_have_buttons=True,
            typed_rolls_are_tests=False,
        ),
        Vtt(
            name="roll20",
            id_field="id",
            read_message=_read_roll20,
            players_have_buttons=False,
            typed_rolls_are_tests=True,
            gms_all_forward=True,
            browser_extension=True,
            from_html=_roll20_from_html,
        ),
    )
}


def vtt_named(source: str) -> Vtt:
    """The VTT that a frame's `source` names. Refuses any other."""
    if source not in VTTS:
        raise Refusal("invalid", f"The field 'source' must be one of {', '.join(VTTS)}.")
    return VTTS[source]


def vtt_of(entry_id: str) -> Vtt | None:
    """The VTT whose chat message made the entry with this id, if any."""
    source, colon, _ = entry_id.partition(":")
    return VTTS.get(source) if colon else None
