"""What each game's net is trained on: the tables, and the mishaps that lead it into odd positions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gamecore.bots.learned import LearnedJudge
from gamecore.games.agricola.bots.judge import AgricolaJudge
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.calendar import LAST_ROUND
from gamecore.games.agricola.rules.components import components_for
from gamecore.games.agricola.rules.exchanges import BURN, COOK, EAT
from gamecore.games.agricola.rules.goods import ANIMALS, GOODS
from gamecore.games.agricola.rules.player import Delivery
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.civilization.bots.judge import CivilizationJudge
from gamecore.games.thebes.bots.judge import ThebesJudge
from gamecore.games.thebes.rules import ThebesState
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.rules.rows import SITES
from tools.train import civilization


@dataclass(frozen=True)
class Curriculum:
    judge: type[LearnedJudge[Any]]
    options: Callable[[Random], dict[str, Any]]
    gift: Callable[[Any, Random], None] | None = (
        None  # Changes the position for the mover, mostly for the better.
    )
    # Makes a passing taste for something that pays late. It adds points to a move's rating, by its result.
    whim: Callable[[Random], Callable[[Any, int], float]] | None = None
    trace: float = 0.55  # The λ of TD(λ), from one of a seat's moves to its next.
    openings: Sequence[str] = ()  # The first actions that the judge has hunches about.
    widths: tuple[int, int] = (256, 48)  # Of the net's layers.
    decay: float | None = None  # Of the weights, if a game's results are noisier than most.
    play: Callable[[dict[str, Any], Any, Random], list[Any]] | None = None  # In place of `selfplay.play`.


def _agricola_options(rng: Random) -> dict[str, Any]:
    return {"players": rng.choices(range(1, 6), (78, 15, 2, 4, 1))[0], "level": rng.choice((1, 2, 2, 3, 3))}


def _agricola_gift(state: AgricolaState, rng: Random) -> None:
    """Put a card of the hand in play, or give a few goods, those for a room, or a large income."""
    if not isinstance(step := state.agenda[-1], Turn):
        return
    player, good = state.players[step.seat], rng.choice([good for good in GOODS if good not in ANIMALS])
    cards = [c for c in player.hand if not state.components.cards[c].passes_left]
    if cards and rng.random() < 0.75:  # Else it would never try a card that it thinks little of.
        state.play_unasked(step.seat, rng.choice(cards))
    elif (kind := rng.random()) < 0.2:
        player.goods[player.house] += 5
        player.goods["reed"] += 2
    elif kind < 0.85 or not player.played:
        player.goods[good] += rng.randint(1, 5)
    else:
        rounds, amount = range(state.round + 1, LAST_ROUND + 1, rng.randint(1, 3)), rng.randint(1, 2)
        player.deliveries += tuple(Delivery(later, player.played[0], good, amount) for later in rounds)


def _agricola_whim(rng: Random) -> Callable[[AgricolaState, int], float]:
    rooms, people, crops, fields, pens, cards = (most * rng.random() ** 2 for most in (8, 4, 3, 2, 2, 2))

    def liking(state: AgricolaState, seat: int) -> float:
        player = state.players[seat]
        home = rooms * min(player.rooms.bit_count(), 4) + people * player.people + cards * len(player.played)
        land = crops * len(player.crops) + fields * player.fields.bit_count() + pens * bool(player.pastures)
        return home + land

    return liking


def _thebes_options(rng: Random) -> dict[str, Any]:
    return {"players": rng.choice((2, 2, 3, 4))}


def _thebes_gift(state: ThebesState, rng: Random) -> None:
    """Give some books, or take away all that a player has, as in a lesson's bare position."""
    seat, site = state.order[0], rng.choice(SITES)
    player = state.players[seat]
    if rng.random() < 0.25:
        player = state.players[seat] = Player(player.clock, player.place)
    player.books = player.books | {site: player.books.get(site, 0) + rng.randint(1, 4)}


_AGRICOLA_TURNS = [action for action in components_for({}).actions if action.verb in ("place", "special")]
_AGRICOLA_OPENINGS = [*map(str, (*_AGRICOLA_TURNS, *EAT.values(), *COOK.values(), BURN))]
CURRICULA = {
    "agricola": Curriculum(
        AgricolaJudge, _agricola_options, _agricola_gift, _agricola_whim, 0.7, _AGRICOLA_OPENINGS, (384, 64)
    ),
    "thebes": Curriculum(ThebesJudge, _thebes_options, _thebes_gift),
    "civilization": Curriculum(
        CivilizationJudge, civilization.options, trace=0.4, decay=1.0, play=civilization.play
    ),
}
