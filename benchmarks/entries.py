"""Count the entries that a scribe makes for one whole game of each title.

    python -m benchmarks.entries [--games 3]

Bots play a game in which the program deals. A scribe who sees no hand copies it into a manual game, which
must end with the same scores.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.engine import Action, State, act
from gamecore.engine.entries import UNSEEN, is_secret_draw
from gamecore.games.agricola.rules.playing import Invite
from gamecore.games.civilization.rules import table_talk, trading
from gamecore.games.civilization.rules.choice import DONE, Choice
from gamecore.games.civilization.rules.ships import Ships

TABLES: dict[str, tuple[int, dict[str, Any]]] = {
    "thebes": (4, {}),
    "agricola": (5, {"level": 3}),
    "civilization": (5, {"max_turns": 15}),
}


def played(name: str, players: int, seed: int, bot: str = "heuristic", **options: Any) -> gc.Game:
    game = gc.new_game(name, players, seed=seed, **options)
    while not game.is_over:
        play_bot_move(game, bot)
    return game


def _steps(game: gc.Game) -> Iterator[tuple[Any, Action]]:
    """Yield each decision and draw, with the state before it."""
    state: State = game.history.start.copy()
    state.advance()
    for move in game.history.past():
        for action in filter(None, (move.action, *move.draws)):
            yield state, action
            state.apply(action)


class Scribe:
    """Enters every decision and every open draw by itself."""

    def __init__(self, real: gc.Game) -> None:
        self.real = real
        self.game = gc.new_game(real.name, chance="manual", **real.position()["options"])

    def copy(self) -> gc.Game:
        for state, action in _steps(self.real):
            # Whoever has unseen cards is asked whether they follow another's card.
            while (
                isinstance(asked := self.game.history.state.agenda[-1], Invite) and asked != state.agenda[-1]
            ):
                self.game.play(DONE)
            if not is_secret_draw(state):
                self.see(state, action)
            elif is_secret_draw(self.game.history.state):
                self.game.play(UNSEEN)
        self.finish()
        return self.game

    def see(self, state: Any, action: Action) -> None:
        self.game.play(action)

    def finish(self) -> None:
        pass


# The decisions that carry a gesture on, each with any other at which that gesture may have begun.
_RUNS = "shop discard grow support reduce destroy seize raid lose share split annex"
_GESTURES = dict.fromkeys(_RUNS.split(), "") | {"pay": "shop", "voyage": "move"}


def _carries_on(step: Any, first: Any) -> bool:
    if not (isinstance(step, Choice) and isinstance(first, Choice) and first.seat == step.seat):
        return False
    if isinstance(step, Ships):
        return bool(step.unpaid) and isinstance(first, Ships)
    return step.name in _GESTURES and first.name in (step.name, _GESTURES[step.name])


class CivilizationScribe(Scribe):
    """Enters a trade, a voyage, a purchase or a loss as one, like the table. Each walk is its own."""

    def __init__(self, real: gc.Game) -> None:
        super().__init__(real)
        self._go: list[Action] = []
        self._first: Any = None
        self._traders: dict[tuple[int, str], str] = {}  # By turn and card, as the victim tells it.
        self._shown: dict[int, list[tuple[str, str]]] = {}  # Victims and calamities, by turn.
        for event in real.log():
            if event.key == "log.turn":
                shown = self._shown[event.values["turn"]] = []
            elif event.key == "log.reveal":
                shown += [(event.values["nation"], card) for card in event.values["calamities"]]

    def see(self, state: Any, action: Action) -> None:
        step = state.agenda[-1]
        if self._go and not _carries_on(step, self._first):
            self._enter_go()
        if isinstance(step, trading.Close) and action == trading.ACCEPT:
            nations = [state.nations[seat] for seat in (step.seat, step.partner)]
            self._traders |= {(state.turn, card): n.id for n in nations for card in n.offer.hidden}
            sides = (table_talk.Side(n.id, (*n.offer.named, *"?" * len(n.offer.hidden))) for n in nations)
            self._catch_up(until=table_talk.TableTrades)
            self.game.play(table_talk.trade(*sides))
        elif not isinstance(step, trading.Trade | trading.Bundle | trading.Close):
            if not self._go:
                self._catch_up()
                self._first = step
            self._go.append(action)

    def _enter_go(self) -> None:
        """The shop first asks for the cards that are handed in."""
        if paid := [a.args[0] for a in self._go if a.verb == "spend" for _ in range(a.args[1])]:
            self.game.play(act("holds", self._first.seat, *paid))
        self.game.play("; ".join(self._go))
        self._go = []

    def _catch_up(self, until: type | None = None) -> None:
        """Answer what only a real table is asked."""
        while (state := self.game.state).is_chance and type(step := state.agenda[-1]) is not until:
            if is_secret_draw(state):
                self.game.play(UNSEEN)
            elif isinstance(step, table_talk.TableTrades):
                self.game.play(DONE)
            elif isinstance(step, table_talk.ShowCalamities):
                turn = self.game.position()["turn"]
                shown = (
                    f"reveal {victim} {card} {self._traders.get((turn, card), '')}"
                    for victim, card in self._shown[turn]
                )
                self.game.play("; ".join([*shown, DONE]))
            elif isinstance(step, table_talk.ShowHands):
                hands = [Counter(player["hand"]) for player in self.real.position()["players"]]
                for seat, hand in enumerate(hands):
                    if hand:
                        self.game.play(act("holds", seat, *hand.elements()))
                self.game.play(DONE)
            else:
                break

    def finish(self) -> None:
        if self._go:
            self._enter_go()
        self._catch_up()


def copied(real: gc.Game) -> gc.Game:
    return (CivilizationScribe if real.name == "civilization" else Scribe)(real).copy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    games = parser.parse_args().games
    print("game          seed  with every card and offer  entries  of them trades")
    for name, (players, options) in TABLES.items():
        for seed in range(1, games + 1):
            real = played(name, players, seed, **options)
            copy = copied(real)
            assert copy.is_over and copy.scores() == real.scores()
            trades = sum(move.verb == "trade" for move in copy.moves) if name == "civilization" else ""
            print(f"{name:13} {seed:4} {sum(1 for _ in _steps(real)):26} {copy.move_number:8} {trades:15}")


if __name__ == "__main__":
    main()
