"""Renames, archives, deletes and erases campaigns. A running service notices within its next poll."""

from momentum_service.protocol.replies import Refusal
from momentum_service.store.registry import (
    CampaignErased,
    CampaignRenamed,
    CampaignStateChanged,
    Listing,
    Record,
    Registry,
    State,
    check_name,
)
from momentum_service.store.rows.erase import blank_streams
from momentum_service.store.store import Store, now


def rename(store: Store, name: str, new: str) -> None:
    """Keeps the campaign's log, identity and tokens. Refuses a name that is or was another campaign's."""
    check_name(new)

    def decide(registry: Registry) -> list[Record]:
        listing = registry.find(name)
        if new == name:
            return []
        registry.refuse_taken_name(new, own=listing)
        return [CampaignRenamed(at=now(), campaign=name, to=new)]

    store.register(decide)


def set_state(store: Store, name: str, state: State) -> None:
    """Archives or deletes a campaign, or with `active` takes either back. Its log and tokens are kept."""

    def decide(registry: Registry) -> list[Record]:
        listing = registry.find(name, deleted_too=state == "active")
        return [] if listing.state == state else [CampaignStateChanged(at=now(), campaign=name, state=state)]

    store.register(decide)


def erase(store: Store, name: str) -> None:
    """Removes a deleted campaign's entries from the database for good, and frees its names."""
    # The rows go first, so that a failure leaves a campaign that can be erased again.
    blank_streams(store.recorder, erasable(store.registry(), name).streams)
    store.register(lambda registry: [CampaignErased(at=now(), campaign=erasable(registry, name).name)])


def erasable(registry: Registry, name: str) -> Listing:
    """The deleted campaign of this name. Refuses one that has not been deleted."""
    listing = registry.find(name, deleted_too=True)
    if listing.state != "deleted":
        raise Refusal("invalid", f"Only a deleted campaign can be erased; delete {name!r} first.")
    return listing
