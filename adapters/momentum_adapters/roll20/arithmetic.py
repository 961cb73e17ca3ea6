"""Roll20's arithmetic, once the dice have fallen."""

import ast
import math
import operator
import re
from collections.abc import Callable

_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
}


def value_of(arithmetic: str) -> float | None:
    """What it comes to, or None if it is not arithmetic."""
    source = re.sub(r"(?<![\d.])0+(?=\d)", "", arithmetic.strip().lower().replace("()", "0"))
    try:
        return float(_evaluate(ast.parse(source, mode="eval").body))
    except (SyntaxError, ValueError, ArithmeticError, MemoryError, RecursionError, TypeError):
        return None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_evaluate(left), _evaluate(right))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_evaluate(operand))
        case ast.Call(ast.Name(name), [argument]) if name in _OPERATIONS:
            return _OPERATIONS[name](_evaluate(argument))
    raise ValueError(node)
