"""The arithmetic of a conflict, with no game around it (C-48 to C-58)."""

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import TypeVar

Side = TypeVar("Side", bound=Hashable)
DEFENDERS = 6  # C-56


def removals(tokens: dict[Side, int], limit: int, metalworking: Collection[Side]) -> Iterator[list[Side]]:
    """Fight in `tokens` itself, and yield each group of sides just after it has removed a token (CR-09)."""
    ranks: dict[tuple[bool, int], list[Side]] = {}
    for side, count in tokens.items():
        if count:
            ranks.setdefault((side in metalworking, count), []).append(side)
    groups = [ranks[rank] for rank in sorted(ranks)]  # C-49, C-50, C-53
    sides, total = sum(map(len, groups)), sum(tokens.values())
    while True:
        for group in groups:
            if sides < 2 or total <= limit:  # C-51
                return
            if tokens[group[0]]:
                for side in group:
                    tokens[side] -= 1
                total -= len(group)
                if not tokens[group[0]]:
                    sides -= len(group)
                yield group
        if not groups:
            return


def defenders(attacker_engineering: bool, owner_engineering: bool) -> int:
    """Return the tokens that replace an attacked city. The attack takes one more (C-56, C-58)."""
    return DEFENDERS + owner_engineering - attacker_engineering


def outcome(
    tokens: dict[Side, int],
    limit: int,
    metalworking: Collection[Side],
    owner: Side | None,
    engineering: Collection[Side],
    stock: int = DEFENDERS + 1,
    tell: Callable[[str, list[Side], int], None] = lambda what, sides, number: None,
) -> tuple[dict[Side, int], bool]:
    """Return the survivors, and whether the city of `owner` fell. `stock` is the owner's beforehand.

    `tell` hears of each "remove" with the tokens left, and of a "repelled" or a "storm" with the defenders.
    """
    left = dict(tokens)
    for group in removals(left, limit if owner is None else 0, metalworking):  # C-55, CR-10
        tell("remove", group, left[group[0]])
    attacker = next((side for side, count in left.items() if count and side != owner), None)
    if owner is None or attacker is None:
        return left, False
    garrison = defenders(attacker in engineering, owner in engineering)
    if left[attacker] <= garrison:  # C-57
        tell("repelled", [attacker], garrison + 1)
        return left | {attacker: 0}, False
    left[owner] = min(garrison, stock + tokens.get(owner, 0))  # C-59
    tell("storm", [attacker], left[owner])
    for group in removals(left, limit, metalworking):
        tell("remove", group, left[group[0]])
    return left, True
