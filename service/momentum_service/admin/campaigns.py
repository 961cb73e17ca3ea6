"""Makes campaigns."""

from functools import partial
from typing import Any

from momentum_adapters.readings import SavedChat
from momentum_service.app.imports import import_rolls, in_order
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.protocol.events import RulesChanged
from momentum_service.store.draft import Draft
from momentum_service.store.store import Store
from momentum_service.store.unread import note_import

BATCH = 500  # rolls in one commit, so that other tables never wait long


def make(store: Store, name: str, rules: dict[str, Any], chat: SavedChat | None) -> None:
    """Makes a campaign with these house rules, and imports `chat`. Refuses a name that is taken."""
    checked_rules(Campaign(), rules)
    store.registry().refuse_taken_name(name)
    store.create(name)
    store.write(name, partial(_set_rules, rules))
    if chat:
        rolls = in_order(chat)
        for start in range(0, len(rolls), BATCH):
            store.write(name, partial(import_rolls, rolls=rolls[start : start + BATCH]))
        note_import(store, name, chat)


def _set_rules(rules: dict[str, Any], draft: Draft) -> None:
    work = UnitOfWork(draft, "GM")
    # Routine, or one "undo" too many would take the table's answers back.
    work.append(RulesChanged(set=rules), work.free_id("set-up"), routine=True)
