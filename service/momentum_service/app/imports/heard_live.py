"""What was both imported and delivered live counts once, and stays when the import is taken back."""

from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import ContestDeclared, HeardLive, ReplayRequested, RulesChanged


def keep_heard_live(work: UnitOfWork) -> None:
    """Marks imported entries whose message has now come live, so that undoing the import keeps them."""
    campaign = work.campaign
    for position in work.met:
        if campaign.imports.goes_with(position):
            entries = tuple(campaign[each].id for each in _with_its_own(campaign, position))
            entry_id = work.free_id(f"{campaign[position].id}/live")
            # Beside the roll, so that it opens no session.
            work.append(HeardLive(entries=entries), entry_id, routine=True, before=position)
            _bring_pairing_forward(work, position)


def _bring_pairing_forward(work: UnitOfWork, position: int) -> None:
    """Without its import, a roll that a VTT delivered is still under the rules that pairing sets."""
    campaign, covered = work.campaign, set[str]()
    for change in list(campaign.house_rules.changes):
        event = campaign[change].event
        if isinstance(event, RulesChanged) and event.fallback and not campaign.log.is_undone(change):
            is_later = campaign.order.rank(change) > campaign.order.rank(position)
            if is_later and not covered.issuperset(event.set):
                entry_id = work.free_id(f"{campaign[position].id}/pairing")
                work.append(event, entry_id, routine=True, before=position)
            covered.update(event.set)


def _with_its_own(campaign: Campaign, position: int) -> list[int]:
    """The entries to keep with an imported one.

    Those are the roll that it throws again, the others from its message, and the GM's corrections.
    """
    log, is_imported = campaign.log, campaign.imports.goes_with
    rolls = {position, *log.named_by(position)}
    stems = tuple(campaign[roll].id + mark for roll in rolls for mark in "/@")

    def belongs(other: int) -> bool:
        entry = campaign[other]
        if isinstance(entry.event, (ContestDeclared, ReplayRequested)):  # each needs all of its rolls
            return all(each in rolls or not is_imported(each) for each in log.named_by(other))
        return not entry.part_of or entry.id.startswith(stems)

    later = {other for roll in rolls for other in log.mentions_of(roll) if belongs(other)}
    # A message may log something just ahead of its roll, such as a meter that was moved by hand.
    ahead = {roll - 1 for roll in rolls if campaign[roll - 1].id.startswith(stems)}
    return sorted(filter(is_imported, rolls | later | ahead))
