"""Reads the small arithmetic in card rows, such as `min(forests, 3)`. Nothing is ever executed as code."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.counts import COUNTS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.work import JOBS

Formula = Callable[[Moment], int]

_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // b if b else 0,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OF_NUMBERS: dict[str, Callable[[list[int]], int]] = {
    "min": min,
    "max": max,
    "steps": lambda numbers: sum(numbers[0] >= least for least in numbers[1:]),  # How many are reached.
    "among": lambda numbers: numbers[0] in numbers[1:],
}


def _is(m: Moment, thing: str, names: Sequence[str]) -> bool:
    card = m.state.components.cards.get(thing) if thing not in m.state.components.spaces else None
    return thing in names or (card is not None and not card.tags.isdisjoint(names))


_OF_NAMES: dict[str, Callable[[Moment, Sequence[str]], int]] = {
    "owns": lambda m, names: sum(_is(m, card, names) for card in m.player.played),
    "can_use": lambda m, names: any(_is(m, c, names) for c in m.player.played if c not in m.player.unlit),
    "at": lambda m, names: _is(m, m.where, names),
    "can": lambda m, names: any(JOBS[name].possible(m) for name in names),
}


def _rivals(m: Moment, count: Formula) -> int:
    """Return the others' highest count. Alone, that is 0: one of a thing wins a comparison (AR-28)."""
    return max((count(other) for other in m.everybody() if other.seat != m.seat), default=0)


_OF_PLAYERS: dict[str, Callable[[Moment, Formula], int]] = {
    "rivals": _rivals,
    "alone": lambda m, count: count(m) > 0 and not _rivals(m, count),
}


def parse(text: str) -> ast.expr:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise GameError(f"Cannot read {brief(text.strip())}.") from None


def names_in(nodes: Sequence[ast.expr], known: Any = None, kind: str = "name") -> tuple[str, ...]:
    names = tuple(map(ast.unparse, nodes))
    for name in names:
        if not name.isidentifier() or (known is not None and name not in known):
            raise GameError(unknown(kind, name, known or ()))
    return names


def _call(name: str, arguments: Sequence[ast.expr]) -> Formula:
    if name in _OF_NAMES:
        names, ask = names_in(arguments, JOBS if name == "can" else None), _OF_NAMES[name]
        return lambda m: ask(m, names)
    parts = [formula(argument) for argument in arguments]
    if name in _OF_PLAYERS:
        return lambda m: _OF_PLAYERS[name](m, parts[0])
    if name in _OF_NUMBERS:
        return lambda m: _OF_NUMBERS[name]([part(m) for part in parts])
    raise GameError(unknown("function", name, [*_OF_NUMBERS, *_OF_NAMES, *_OF_PLAYERS]))


def formula(node: ast.expr) -> Formula:
    """Return the function that works `node` out. True counts as 1 and false as 0."""
    match node:
        case ast.Constant(value=int(number)) if number < 1000:
            return lambda m: number
        case ast.Name(id=name):
            if name not in COUNTS:
                raise GameError(unknown("count", name, COUNTS))
            return COUNTS[name]
        case ast.UnaryOp(op=ast.USub() | ast.Not() as sign, operand=operand):
            inner = formula(operand)
            return (lambda m: -inner(m)) if isinstance(sign, ast.USub) else (lambda m: not inner(m))
        case ast.BinOp(left=a, op=op, right=b) | ast.Compare(left=a, ops=[op], comparators=[b]) if (
            type(op) in _OPERATORS
        ):
            left, combine, right = formula(a), _OPERATORS[type(op)], formula(b)
            return lambda m: int(combine(left(m), right(m)))
        case ast.BoolOp(op=joiner, values=values):
            parts, test = [formula(value) for value in values], all if isinstance(joiner, ast.And) else any
            return lambda m: test(part(m) for part in parts)
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as arguments, keywords=[]):
            return _call(name, arguments)
    raise GameError(f"Cannot read {brief(ast.unparse(node))}.")
