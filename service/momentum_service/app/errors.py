"""The one place where an error becomes a sentence for the GM."""

import logging

from eventsourcing.persistence import PersistenceError

from momentum_adapters.readings import Unreadable
from momentum_service.catalogue import say
from momentum_service.protocol.replies import Refusal
from momentum_service.store.errors import LOG_FILE, StoreError

log = logging.getLogger("momentum")


def as_refusal(error: Exception) -> Refusal:
    """The refusal for any error; our own faults are logged. `unavailable` means that it may succeed later."""
    match error:
        case Refusal():
            return error
        case Unreadable():
            return Refusal("invalid", str(error))
        case PersistenceError() | StoreError():
            cause = str(error).partition("\n")[0].rstrip(".")
            return Refusal(
                "unavailable", say("The log cannot be reached just now: {cause}. Send it again.", cause=cause)
            )
        case OSError():
            return Refusal(
                "invalid", f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
            )
    log.error("A request could not be handled.", exc_info=error)
    # Not `unavailable`: a link would send it for ever, and hold up the rolls behind it.
    return Refusal(
        "invalid",
        say("Momentum Bridge could not handle that; its log file, {log_file}, says why.", log_file=LOG_FILE),
    )


EXPECTED = (Refusal, Unreadable, PersistenceError, StoreError, OSError)  # any other error is our own fault


def as_sentence(error: Exception) -> str:
    """An error's words for the command line, where nothing is sent again."""
    match error:
        case StoreError():
            return str(error)
        case PersistenceError():
            return f"The database cannot be used just now: {str(error).splitlines()[0]}."
    return as_refusal(error).message


def as_final_refusal(error: Exception) -> Refusal:
    """Never `unavailable`, for Set-up: a link would send the request for ever, and hold up Stop behind it."""
    refusal = as_refusal(error)
    return Refusal("invalid", as_sentence(error)) if refusal.code == "unavailable" else refusal
