"""What a bot is shown, and how it takes a seat at a game."""

from functools import cached_property
from random import Random
from typing import Any, Protocol

from gamecore.bots.search import SearchBot
from gamecore.bots.strengths import Beginner, Intermediate
from gamecore.engine import Action, Event, State
from gamecore.engine.definition import find_definition
from gamecore.engine.entries import as_known
from gamecore.engine.game import Game, require_game
from gamecore.engine.positions import write_position
from gamecore.errors import GameError, brief, unknown


class Observation:
    """All that the player to move knows. It keeps nothing of the referee's state."""

    def __init__(self, state: State) -> None:
        self.seat = state.to_move
        known = as_known(state)
        actions = known.legal_actions()
        if not actions and known is not state:  # Guess the unseen cards, if that allows nothing illegal.
            actions, guess = state.legal_actions(), state.copy()
            guess.deal_secrets(Random(0))
            if set(guess.legal_actions()) <= set(actions):
                known, actions = guess, guess.legal_actions()
        self.legal_actions = list(actions)  # A game may share its list; a bot may change this.
        self.seen = known.seen_by(self.seat)  # With the others' secrets face down.
        self.is_abandoned = False  # Set when nobody waits for the answer any more, so a slow bot may give up.

    def abandon(self) -> None:
        self.is_abandoned = True

    @cached_property
    def view(self) -> dict[str, Any]:
        return write_position(self.seen)

    def sample(self, rng: Random) -> State:
        """Return a full state that fits the view, with the secrets dealt again."""
        state = self.seen.copy()
        state.deal_secrets(rng)
        return state


class Bot(Protocol):
    def choose(self, observation: Observation, rng: Random) -> Action: ...


class RandomBot:
    """Picks any legal action, each as likely as the others."""

    _is_quick = True

    def choose(self, observation: Observation, rng: Random) -> Action:
        return rng.choice(observation.legal_actions)


def is_quick(bot: Bot) -> bool:
    """Whether it answers sooner than a thread starts. A subclass does not count: it may think longer."""
    return bool(vars(type(bot)).get("_is_quick"))


_BOTS: dict[str, type[Bot]] = {
    "beginner": Beginner,
    "intermediate": Intermediate,
    "search": SearchBot,
    "random": RandomBot,
}


def bot_types(game: str) -> dict[str, type[Bot]]:
    """Return, by name, the bots that can play `game`."""
    return _BOTS | dict(find_definition(game).bots)


def name_of_bot(bot: Bot, game: str) -> str | None:
    return next((name for name, bot_type in bot_types(game).items() if type(bot) is bot_type), None)


def find_bot(game: str, bot: Any) -> Bot:
    """Return the bot that a name, a class or a bot itself stands for."""
    if isinstance(bot, str):
        known = bot_types(game)
        if bot.strip().casefold() not in known:
            raise GameError(unknown("bot", bot, known))
        bot = known[bot.strip().casefold()]
    if not callable(getattr(bot, "choose", None)):
        raise GameError(f"A bot is a name, or an object with choose(observation, rng); got {brief(bot)}.")
    try:
        found: Bot = bot() if isinstance(bot, type) else bot
    except Exception as error:
        problem = f"The bot {bot.__name__} cannot be made: {error}. Give an object instead of the class."
        raise GameError(problem) from error
    return found


def question_for_bot(game: Game) -> tuple[Observation, Random]:
    """Return the arguments of `choose`. A bot's luck comes from the game's seed, so a replay is the same."""
    return Observation(game.history.state), game.rng("bot", game.move_number)


def play_bot_move(game: Game, bot: Bot | str) -> list[Event]:
    """Let `bot`, or the built-in bot of that name, make the next move."""
    require_game(game, "A bot's move")
    if game.is_over:
        raise GameError("The game is over, so a bot has no move to make.")
    return game.play(find_bot(game.name, bot).choose(*question_for_bot(game)))
