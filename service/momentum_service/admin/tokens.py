"""Tokens as people see them. Only hashes are stored, so a token goes by the start of its hash."""

import re

from msgspec import Struct

from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.registry import Role, TokenIssued
from momentum_service.store.store import Store

SIGN_INS = 3  # owner's tokens kept: each start makes one, and a second browser should stay signed in


class TokenInfo(Struct, frozen=True):
    id: str
    campaign: str  # empty for an owner's
    role: Role
    made_at: int
    overlay: bool


def token_id(hashed: str) -> str:
    return hashed[:8]


def _info(token: TokenIssued) -> TokenInfo:
    return TokenInfo(token_id(token.hash), token.campaign, token.role, token.at, token.overlay)


def issue(store: Store, campaign: str, role: Role, overlay: bool = False) -> str:
    """A new token for a campaign that exists. Only its hash is kept, so it cannot be shown again."""
    return store.issue_token(store.registry().find(campaign).name, role, overlay)


def in_force(store: Store) -> list[TokenInfo]:
    """Every token that opens something, oldest first: not a revoked one, nor a deleted campaign's."""
    registry = store.registry()
    opened = {"", *registry.campaigns}
    tokens = (token for token in list(registry.tokens.values()) if token.campaign in opened)
    return list(map(_info, tokens))


def revoke(store: Store, typed: str) -> TokenInfo:
    """Revokes the token that `typed` names: by its id, in full, or inside a pairing string or a link."""
    known = store.token(re.sub(r".*#(\w+=)?|&.*", "", typed.strip()))
    for token in list(store.registry().tokens.values()):
        if token == known or token_id(token.hash) == typed.strip().lower():
            store.revoke_token(token.hash)
            return _info(token)
    raise Refusal("unknown_target", f"There is no token {quoted(typed)}; it may be revoked already.")


def revoke_old_sign_ins(store: Store) -> None:
    """Revokes all but the newest `SIGN_INS` of the owner's tokens."""
    owners = [token.hash for token in store.registry().tokens.values() if token.role == "owner"]
    for hashed in owners[:-SIGN_INS]:
        store.revoke_token(hashed)
