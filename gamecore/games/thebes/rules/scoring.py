"""Final scoring (T-61 to T-66)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from gamecore.engine import Journal, Score, ScoreLine
from gamecore.engine.scores import leaders
from gamecore.engine.words import Phrase
from gamecore.games.thebes.rules.components import Components
from gamecore.games.thebes.rules.rows import SITES

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState

SOLE_MAJORITY = 5
SHARED_MAJORITY = 3


def majority_points(books: Sequence[int]) -> list[int]:
    """Return each seat's points for one site; nobody scores for no books (T-64, TR-26)."""
    best = leaders(books) if any(books) else []
    points = SOLE_MAJORITY if len(best) == 1 else SHARED_MAJORITY
    return [points if seat in best else 0 for seat in range(len(books))]


def congress_points(components: Components, cards: int) -> int:
    return components.congress_points[min(cards, len(components.congress_points) - 1)]


def sheet(artifacts: int, exhibitions: int, congresses: int, majorities: Mapping[str, int]) -> Score:
    """Put the points from each source on their lines."""
    return Score(
        (
            ScoreLine("artifacts", artifacts, "T-61"),
            ScoreLine("exhibitions", exhibitions, "T-62"),
            ScoreLine("congresses", congresses, "T-63"),
            *(ScoreLine(f"knowledge_{site}", majorities[site], "T-64") for site in SITES),
        )
    )


def scores(state: ThebesState) -> list[Score]:
    components = state.components
    majorities = {  # Books only (T-65).
        site: majority_points([player.books.get(site, 0) for player in state.players]) for site in SITES
    }
    return [
        sheet(
            sum(components.tokens[token].points for _, token in player.finds),
            sum(components.exhibitions[id].points for id in player.exhibitions),
            congress_points(components, player.congresses),
            {site: points[seat] for site, points in majorities.items()},
        )
        for seat, player in enumerate(state.players)
    ]


def tell_scores(journal: Journal, state: ThebesState) -> None:
    final = scores(state)
    journal.tell("T-60", "event.game_ends")
    for lines in zip(*(score.lines for score in final), strict=True):
        gains = [
            Phrase("event.gain", who=seat, points=line.points)
            for seat, line in enumerate(lines)
            if line.points
        ]
        key = "event.scored" if gains else "event.nobody_scored"
        journal.tell(lines[0].rule, key, source=Phrase(f"score.{lines[0].id}"), gains=gains)
    winners = leaders([score.total for score in final])
    if len(winners) == 1:
        journal.tell("T-66", "event.wins", winners[0], points=final[winners[0]].total)
    else:
        journal.tell("TR-27", "event.shared_win", winners=winners, points=final[winners[0]].total)
