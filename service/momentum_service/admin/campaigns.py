"""Makes campaigns, and imports chats into them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from momentum_service.app.imports.report import Before, Report, report
from momentum_service.app.imports.run import Import
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.protocol.events import RulesChanged
from momentum_service.store.draft import Draft
from momentum_service.store.store import Store
from momentum_service.store.unread import note_import


def make(store: Store, name: str, rules: dict[str, Any], job: Import | None) -> None:
    """Makes a campaign with these house rules, and runs an import. Refuses a name that is taken."""
    checked_rules(Campaign(), rules)
    store.registry().refuse_taken_name(name)
    store.create(name)
    store.write(name, partial(_set_rules, rules))
    if job:
        import_chat(store, name, job)


def import_chat(
    store: Store, name: str, job: Import, advance: Callable[[int], None] = lambda done: None
) -> Report:
    """Runs an import into a campaign that exists."""
    write = store.writer(name)
    before = Before.of(store.existing(name))
    result = job.run(write, advance)
    campaign = write(lambda draft: draft.campaign)  # the log that was written to, and no other
    note_import(store, name, job.chat)
    return report(campaign, before, job, result)


def _set_rules(rules: dict[str, Any], draft: Draft) -> None:
    work = UnitOfWork(draft, "GM")
    # Routine, or one "undo" too many would take the table's answers back.
    work.append(RulesChanged(set=rules), work.free_id("set-up"), routine=True)
