"""Every way to correct one entry, as the dashboard's dialog for that entry offers them."""

from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.ledger.undo_targets import first_of_act
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import (
    Replay,
    Undo,
)
from momentum_service.protocol.events import EntryUndone, Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.buttons import undo
from momentum_service.views.corrections.menus import menu
from momentum_service.views.table.roll_cards import cards


def correction_rows(audience: Audience, handle: str) -> list[list[Button]]:
    """For a roll, two rows: Undo, Replay and its card's buttons, then the rest of its menu. Otherwise one."""
    campaign = audience.campaign
    entry = campaign.find(handle)
    if campaign.log.is_undone(entry.position):
        return [[undo(say("Redo"), *campaign.log.undos_of(entry.position))]]
    own = [
        button for card in cards(audience, [entry.id]) if card.entry == entry.id for button in card.buttons
    ]
    more = next((button for button in own if button.menu and button.menu.menu == "roll"), None)
    if not (more and more.menu and more.menu.about):
        if any(_undoes(button, entry.id) for button in own):
            return [own]
        label = say("Redo what this undid") if isinstance(entry.event, EntryUndone) else say("Undo")
        return [[undo(label, campaign[first_of_act(campaign.log, entry.position)].id)]]
    own.remove(more)
    roll, on_card = more.menu.about, list(map(_action, own))
    others = [button for button in menu(audience, "roll", roll) if _action(button) not in on_card]
    usual = [button for button in others if _undoes(button, roll) or _replays(button, roll)]
    rest = [button for button in others if button not in usual]
    if isinstance(entry.event, Rolled) and entry.event.answers:  # new dice go, and the old ones count again
        usual = [undo(say("Undo"), entry.id) if _undoes(button, roll) else button for button in usual]
    rows = usual + own, rest
    return [[replace(button, quiet=False, confirm=True) for button in row] for row in rows]


def _action(button: Button) -> tuple[object, ...]:
    """What a press does, whatever the button is called."""
    return button.command, button.menu, button.field, button.shows


def _undoes(button: Button, entry: str) -> bool:
    return isinstance(button.command, Undo) and button.command.targets[0] == entry


def _replays(button: Button, entry: str) -> bool:
    return isinstance(button.command, Replay) and button.command.target == entry
