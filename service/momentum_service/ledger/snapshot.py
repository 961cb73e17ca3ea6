"""A copy of a campaign that later play does not change, for a slow reader on another thread."""

from copy import copy
from types import MethodType
from typing import Any, TypeVar, cast

T = TypeVar("T")
_CONTAINERS = (list, dict, set)


def snapshot(campaign: T) -> T:
    """Copies the ledger's own objects and their containers, and shares the structs in those. Only read it."""
    copies: dict[int, Any] = {}

    def detached(part: Any) -> Any:
        if isinstance(part, _CONTAINERS):
            part = part.copy()
            is_nested = isinstance(part, dict) and isinstance(next(iter(part.values()), None), _CONTAINERS)
            return {key: value.copy() for key, value in part.items()} if is_nested else part
        if isinstance(part, MethodType):
            return MethodType(part.__func__, detached(part.__self__))
        if not (type(part).__module__.startswith(f"{__package__}.") and hasattr(part, "__dict__")):
            return part
        if id(part) not in copies:
            copies[id(part)] = twin = copy(part)
            vars(twin).update({name: detached(value) for name, value in vars(part).items()})
        return copies[id(part)]

    return cast(T, detached(campaign))
