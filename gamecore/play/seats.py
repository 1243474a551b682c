"""Who sits where: as a record names the seats, and as they are taken again from one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from gamecore.bots import Bot
from gamecore.bots.search import SearchBot
from gamecore.bots.seats import bot_types, name_of_bot
from gamecore.engine.game import Game
from gamecore.engine.record_file import LONGEST_SEAT
from gamecore.errors import GameError
from gamecore.play.view import OWN_BOT, PERSON

_SET_SEARCH = re.compile(rf"{OWN_BOT}SearchBot\((?:iterations=(\d+))?,?(?:seconds=(.+))?\)")


def against_bots(game: Game) -> dict[int, str]:
    """Give every seat but the first to the game's own bot."""
    return dict.fromkeys(range(1, len(game.names)), game.definition.default_bot)


def seat_kind(bot: Bot | None, game: str) -> str:
    if bot is None:
        return PERSON
    if type(bot) is SearchBot and bot != SearchBot():
        settings = ",".join(f"{name}={float(value):.9g}" for name, value in vars(bot).items() if value)
        return f"{OWN_BOT}SearchBot({settings})"
    return name_of_bot(bot, game) or f"{OWN_BOT}{type(bot).__name__}"[:LONGEST_SEAT]


def _set_search(kind: str) -> Bot | None:
    with suppress(ValueError, GameError):  # Then the table asks who plays.
        if found := _SET_SEARCH.fullmatch(kind):
            return SearchBot(int(found[1]) if found[1] else None, float(found[2]) if found[2] else None)
    return None


def as_saved(game: Game, at_hand: Mapping[int, Bot]) -> tuple[dict[int, Any], dict[int, str] | None]:
    """Return a loaded game's bots and, if its record leaves any seat open, the bots that are missing.

    A bot `at_hand` that is of the right kind takes its seat again, with its settings.
    """
    known = bot_types(game.name)
    bots: dict[int, Any] = {}
    missing = {}
    for seat, kind in enumerate(game.seats):
        own_first = filter(None, (at_hand.get(seat), *(at_hand.values() if kind not in known else ())))
        fitting = next((bot for bot in own_first if seat_kind(bot, game.name) == kind), None)
        if bot := fitting or known.get(kind) or _set_search(kind):
            bots[seat] = bot
        elif kind != PERSON:
            bots[seat], missing[seat] = game.definition.default_bot, kind.removeprefix(OWN_BOT)
    return bots, None if (game.seats and not missing) or game.is_over else missing
