"""The arithmetic of a dig: teams, the wheel setting and the size of the draw (T-39 to T-50)."""

from gamecore.engine import Refusal
from gamecore.games.thebes.rules.rows import WHEEL_MAX

_DISCARD_RULES = {"assistant": "T-42", "shovel": "T-50"}


def team_bonus(cards: int, discarded: bool = False) -> int:
    """Return what assistants or shovels add: 2 for each trio and 1 for a pair (T-41, T-49, TR-15)."""
    trios, rest = divmod(cards, 3)
    return 1 if discarded else 2 * trios + rest // 2


def why_not_discard(helper: str, cards: int) -> Refusal | None:
    """Only a lone assistant or shovel may be discarded for a bonus."""
    if cards == 0:
        return Refusal(_DISCARD_RULES[helper], f"refusal.no_{helper}")
    if cards > 1:
        return Refusal("TR-16", f"refusal.{helper}_in_team", cards=cards)
    return None


def counted_general(special: int, general: int) -> int:
    """General knowledge counts only up to the special total (T-44)."""
    return min(general, special)


def wheel_setting(special: int, general: int) -> int:
    return min(special + counted_general(special, general), WHEEL_MAX)  # T-45


def draw_size(on_wheel: int, shovel_bonus: int) -> int:
    """Shovels add to the wheel's number, but not to a 0 (T-47, TR-17)."""
    return on_wheel + shovel_bonus if on_wheel else 0
