"""Reads the small arithmetic in card rows, such as `min(forests, 3)`. Nothing is ever executed as code."""

import ast
import operator
from collections.abc import Callable, Collection, Sequence
from functools import reduce
from typing import Any

from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules import taking
from gamecore.games.agricola.rules.building import FIRST_GROWTH_ROUND
from gamecore.games.agricola.rules.counts import COUNTS
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.work import JOBS

Formula = Callable[[Moment], int]
# Kinds of name that only the whole box can vouch for. A label is any word that a designer likes.
CARD, PLACE, LABEL = "card or tag", "space, card or good", "label"
Mentions = set[tuple[str, str]]  # Each name that was read, after its kind. Counts and functions are READS.
READS = "reads"

_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // b if b else 0,
    ast.Mod: lambda a, b: a % b if b else 0,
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


def _is_card(m: Moment, card: str, names: Sequence[str]) -> bool:
    return not m.state.components.cards[card].tags.isdisjoint(names)


def _at(m: Moment, names: Sequence[str]) -> bool:
    components, thing = m.state.components, m.where
    if thing in names:
        return True
    if thing in components.cards and thing not in GOODS:
        return _is_card(m, thing, names)
    return thing in components.spaces and components.spaces[thing].trigger in names


def _offers(m: Moment, name: str, jobs: Sequence[str]) -> bool:
    """Say whether a space is of a kind, whichever of its actions is chosen (AI-03)."""
    space, is_early = m.state.components.spaces.get(name), m.state.round < FIRST_GROWTH_ROUND
    return bool(space and any(j in space.jobs and not (j == "family_growth" and is_early) for j in jobs))


def _stands_on(m: Moment, jobs: Sequence[str]) -> bool:
    return any(m.seat in seats and _offers(m, name, jobs) for name, seats in m.state.occupants.items())


def _lying(m: Moment, names: Sequence[str]) -> int:
    return sum(m.state.piles.get(name, 0) for name in names)


def _taken_before(m: Moment, goods: Sequence[str]) -> bool:
    spaces = (m.state.components.spaces[name] for name in m.state.occupants if name != m.where)
    return any(good == space.piled or good in space.gives for space in spaces for good in goods)


def _extras(m: Moment, goods: Sequence[str]) -> int:
    """Return how much of these goods the other cards add, unasked, on this space."""
    space, powers = m.state.components.spaces.get(m.where), m.player.powers
    clauses = (*powers.get("took", ()), *powers.get(space.trigger if space else "", ()))
    unasked = ((c, m.of(c.card, m.where, m.facts)) for c in clauses if not (c.manner or "extras" in c.reads))
    gains = [clause.effects[0].gains(seen) for clause, seen in unasked if clause.holds(seen)]
    return sum(gain.get(good, 0) for gain in gains for good in goods)


def _kept(m: Moment, goods: Sequence[str]) -> int:
    return sum(m.facts.get(f"took_{good}", 0) - taking.left_lying(m, good) for good in goods)


# Each function of names, and what they may be.
_OF_NAMES: dict[str, tuple[Callable[[Moment, Sequence[str]], int], Collection[str]]] = {
    "owns": (lambda m, names: sum(_is_card(m, card, names) for card in m.player.played), CARD),
    "can_use": (
        lambda m, ns: any(_is_card(m, c, ns) for c in m.player.played if c not in m.player.unlit),
        CARD,
    ),
    "by": (lambda m, names: bool(m.source) and _is_card(m, m.source, names), CARD),
    "used": (lambda m, names: any(name in m.player.used_once for name in names), LABEL),
    "at": (_at, PLACE),
    "lying": (_lying, PLACE),
    "can": (lambda m, names: any(JOBS[name].possible(m) for name in names), JOBS),
    "offers": (lambda m, jobs: _offers(m, m.where, jobs), JOBS),
    "stands_on": (_stands_on, JOBS),
    "piled": (lambda m, goods: sum(taking.from_pile(m, good) for good in goods), GOODS),
    "kept": (_kept, GOODS),
    "extras": (_extras, GOODS),
    "taken_before": (_taken_before, GOODS),
    "stored": (lambda m, goods: sum(m.player.stores.get(m.card, {}).get(good, 0) for good in goods), GOODS),
}


def _rivals(m: Moment, count: Formula) -> int:
    """Return the others' highest count. Alone, that is 0: one of a thing wins a comparison (AR-28)."""
    return max(map(count, m.rivals()), default=0)


_OF_PLAYERS: dict[str, Callable[[Moment, Formula], int]] = {
    "rivals": _rivals,
    "alone": lambda m, count: count(m) > 0 and not _rivals(m, count),
    "everyone": lambda m, count: sum(map(count, m.everybody())),
    "actor": lambda m, count: count(m.actor),
}


def parse(text: str) -> ast.expr:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise GameError(f"Cannot read {brief(text.strip())}.") from None


def names_in(nodes: Sequence[ast.expr], known: Collection[str], mentions: Mentions) -> tuple[str, ...]:
    """Return plain names. If `known` is a kind of name, they go into `mentions`, to be checked later."""
    names = tuple(map(ast.unparse, nodes))
    for name in names:
        if not name.isidentifier() or not (isinstance(known, str) or name in known):
            raise GameError(unknown("name", name, () if isinstance(known, str) else known))
        if isinstance(known, str):
            mentions.add((known, name))
    return names


def _call(name: str, arguments: Sequence[ast.expr], mentions: Mentions) -> Formula:
    mentions.add((READS, name))
    if name in _OF_NAMES:
        ask, known = _OF_NAMES[name]
        names = names_in(arguments, known, mentions)
        return lambda m: ask(m, names)
    parts = [formula(argument, mentions) for argument in arguments]
    if name in _OF_PLAYERS:
        return lambda m: _OF_PLAYERS[name](m, parts[0])
    if name in _OF_NUMBERS:
        return lambda m: _OF_NUMBERS[name]([part(m) for part in parts])
    raise GameError(unknown("function", name, [*_OF_NUMBERS, *_OF_NAMES, *_OF_PLAYERS]))


def _both(first: Formula, second: Formula) -> Formula:
    return lambda m: bool(first(m) and second(m))


def _either(first: Formula, second: Formula) -> Formula:
    return lambda m: bool(first(m) or second(m))


def formula(node: ast.expr, mentions: Mentions | None = None) -> Formula:
    """Return the function that works `node` out. True counts as 1 and false as 0."""
    mentions = set() if mentions is None else mentions
    match node:
        case ast.Constant(value=int(number)) if number < 1000:
            return lambda m: number
        case ast.Name(id=name):
            if name not in COUNTS:
                raise GameError(unknown("count", name, COUNTS))
            mentions.add((READS, name))
            return COUNTS[name]
        case ast.UnaryOp(op=ast.USub() | ast.Not() as sign, operand=operand):
            inner = formula(operand, mentions)
            return (lambda m: -inner(m)) if isinstance(sign, ast.USub) else (lambda m: not inner(m))
        case ast.BinOp(left=a, op=op, right=b) | ast.Compare(left=a, ops=[op], comparators=[b]) if (
            type(op) in _OPERATORS
        ):
            left, combine, right = formula(a, mentions), _OPERATORS[type(op)], formula(b, mentions)
            return lambda m: int(combine(left(m), right(m)))
        case ast.BoolOp(op=joiner, values=values):
            first, *others = [formula(value, mentions) for value in values]
            return reduce(_both if isinstance(joiner, ast.And) else _either, others, first)
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as arguments, keywords=[]):
            return _call(name, arguments, mentions)
    raise GameError(f"Cannot read {brief(ast.unparse(node))}.")
