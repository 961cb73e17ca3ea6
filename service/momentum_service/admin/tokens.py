"""Tokens as people see them. Only hashes are stored, so a token goes by the start of its hash."""

import re

from msgspec import Struct

from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.registry import Role
from momentum_service.store.store import Store

SIGN_INS = 3  # owner's tokens kept: each start makes one, and a second browser should stay signed in


class Listed(Struct, frozen=True):
    id: str
    campaign: str  # empty for an owner's
    role: Role
    made_at: int


def token_id(hashed: str) -> str:
    return hashed[:8]


def listed(store: Store) -> list[Listed]:
    return [Listed(token_id(t.hash), t.campaign, t.role, t.at) for t in store.registry().tokens.values()]


def revoke(store: Store, typed: str) -> Listed:
    """Takes a token's id, the token itself, or a pairing string or link that holds it."""
    known = store.token(re.sub(r".*#(\w+=)?|&.*", "", typed.strip()))
    for token in list(store.registry().tokens.values()):
        if token == known or token_id(token.hash) == typed.strip().lower():
            store.revoke_token(token.hash)
            return Listed(token_id(token.hash), token.campaign, token.role, token.at)
    raise Refusal("unknown_target", f"There is no token {quoted(typed)}; it may be revoked already.")


def retire_sign_ins(store: Store) -> None:
    owners = [token.hash for token in store.registry().tokens.values() if token.role == "owner"]
    for hashed in owners[:-SIGN_INS]:
        store.revoke_token(hashed)
