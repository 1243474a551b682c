"""The score pad (A-108 to A-116, A-124)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamecore.engine import Score, ScoreLine
from gamecore.games.agricola.rules.calendar import LAST_ROUND
from gamecore.games.agricola.rules.goods import BONUS, MATERIALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rows import CategoryRow

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

NEVER_FORGIVEN = ("unused_spaces", "begging")


def points_for(category: CategoryRow, count: int) -> int:
    if category.points_each is not None:
        return category.points_each * count if count else category.points_below_first or 0
    return sum(count >= least for least in category.steps) or category.points_below_first or 0


def sheet(categories: Sequence[CategoryRow], counts: Mapping[str, int]) -> Score:
    return Score(
        tuple(ScoreLine(row.id, points_for(row, counts.get(row.id, 0)), row.rule) for row in categories)
    )


def farm_counts(m: Moment) -> dict[str, Any]:
    """Count everything on the pad but the cards."""
    player, goods, state = m.player, m.player.goods, m.state
    after_last_heating = state.round == LAST_ROUND and state.phase in ("feeding", "breeding", "end")
    sick = player.sick if after_last_heating else 0  # AR-04
    halves = min(m.total("demoted", "horse"), goods["horse"])
    return {
        "fields": player.fields.bit_count(),
        "pastures": len(player.pastures),
        "grain": goods["grain"] + player.growing("grain"),
        "vegetables": goods["vegetable"] + player.growing("vegetable"),
        "sheep": goods["sheep"],
        "boar": goods["boar"],
        "cattle": goods["cattle"],
        "horses": goods["horse"] - halves // 2 - (0.5 if halves % 2 else 0),  # AR-29
        "unused_spaces": max(player.unused.bit_count() - m.total("unused_ignored"), 0),
        "fenced_stables": (player.stables & player.fenced).bit_count(),
        **{f"{kind}_rooms": player.rooms.bit_count() * (kind == player.house) for kind in MATERIALS},
        "healthy_people": player.people - sick,
        "sick_people": sick,
        "begging": max(player.begging - m.total("begging_ignored"), 0),
    }


def _card_bonuses(m: Moment, leaving_out: str = "") -> list[int]:
    """Each card's bonus is an item of its own (AI-47)."""
    cards = m.state.components.cards
    clauses = [
        *m.player.powers.get("points", ()),
        # Only a card that all saw being passed can count from the hand, so the score betrays nothing.
        *(clause for card in m.player.shown for clause in cards[card].under("points_in_hand")),
    ]
    return [
        clause.value(seen)
        for clause in clauses
        if leaving_out not in clause.reads and clause.holds(seen := m.of(clause.card))
    ]


def negative_items(m: Moment) -> int:
    """Count what takes points away and is not cancelled (AI-48)."""
    components = m.state.components
    lines = sheet(components.categories, farm_counts(m)).lines
    if m.total("cancels_losses"):
        return sum(line.points < 0 for line in lines if line.id in NEVER_FORGIVEN)
    items = [*(line.points for line in lines), *(components.cards[card].points for card in m.player.played)]
    return sum(points < 0 for points in (*items, *_card_bonuses(m, leaving_out="negative_items")))


def counts_of(m: Moment) -> dict[str, int]:
    components, counts = m.state.components, farm_counts(m)
    printed = [components.cards[card].points for card in m.player.played]
    bonuses = [m.player.goods[BONUS], *_card_bonuses(m)]
    if m.total("cancels_losses"):
        lines = sheet(components.categories, counts).lines
        items = [*printed, *bonuses, *(int(line.points) for line in lines if line.id not in NEVER_FORGIVEN)]
        bonuses.append(-sum(points for points in items if points < 0))
    return counts | {"card_points": sum(printed), "bonus_points": sum(bonuses)}


def score(m: Moment) -> Score:
    return sheet(m.state.components.categories, counts_of(m))


def scores(state: AgricolaState) -> list[Score]:
    return [score(Moment(state, seat)) for seat in range(len(state.players))]
