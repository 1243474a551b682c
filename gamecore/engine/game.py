"""A game in progress: the checked, explained and undoable way to play."""

import os
import secrets
import unicodedata
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from threading import RLock
from typing import Any, ClassVar, Literal

from gamecore.engine import entries, record_file, records
from gamecore.engine.action import LONGEST_NOTATION, Action
from gamecore.engine.agenda import pick
from gamecore.engine.boards import with_board
from gamecore.engine.corrections import Correction, redrawing
from gamecore.engine.decoding import check_bounds, decode, unboxed
from gamecore.engine.definition import definition_of, find_definition
from gamecore.engine.events import Event, Refusal
from gamecore.engine.headings import check_headings
from gamecore.engine.history import Chance, History
from gamecore.engine.positions import fresh_state, read_position, write_position
from gamecore.engine.record_file import Earlier, Record
from gamecore.engine.scores import Score
from gamecore.engine.state import State
from gamecore.engine.words import Words
from gamecore.errors import GameError, GameWarning, IllegalAction, PositionError, RecordError, brief, unknown
from gamecore.files import as_path, path_ending_in, write_atomically
from gamecore.registry import GAMES

LONGEST_NAME = 30


def seeded(seed: int, *purpose: object) -> Random:
    # Seeded with text, which Python hashes the same way in every process.
    return Random("/".join(map(str, (seed, *purpose))))


def _checked_names(names: object, colours: Sequence[str]) -> tuple[str, ...]:
    given = tuple(" ".join(name.split()) for name in decode(names, list[str], "Names"))
    if given and len(given) != len(colours):
        raise GameError(f"There are {len(colours)} players but {len(given)} names.")
    shown = [name or colour for name, colour in zip(given, colours, strict=False)]
    for name in filter(None, given):  # An empty name leaves the seat its colour.
        if len(name) > LONGEST_NAME:
            raise GameError(
                f"The name {brief(name)} is longer than {LONGEST_NAME} characters.",
                "long_name",
                most=LONGEST_NAME,
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise GameError(f"The name {brief(name)} holds a character that cannot be shown.", "odd_name")
        if shown.count(name) > 1:
            raise GameError(f"Two players are called {name!r}.", "same_name", name=name)
    return given if any(given) else ()


def outline(game: "Game", words: Words) -> str:
    """Say in a few lines how a game stands, for anyone to read."""
    if game.is_over:
        status = words("status.over", winners=game.winners)
    else:
        status = words("status.draw" if game.is_chance else "status.to_move", who=game.to_move)
    heading = words("status.heading", title=words.title(game.name), move=game.move_number, status=status)
    return "\n".join([heading, *game.history.state.seen_by(None).summary(words)])


class Game:
    """One game with its history. Make it with `gc.new_game` or `gc.load_game`."""

    show_with: ClassVar[Callable[["Game"], Any]]  # Makes a game's widget; `gamecore.widgets` supplies it.

    def __init__(self, start: State, seed: int, names: object, manual: bool) -> None:
        self.name = start.name
        self.definition = definition_of(start)
        if not manual and self.definition.cardboard.is_unseen(start):
            raise PositionError(
                'This position has cards that nobody has seen. Give a whole one, or use chance="manual".'
            )
        self.seed = seed
        self.is_manual = manual
        self.folders = [start.data_folder] if start.data_folder else []
        self._colours = [Words("en", self.folders).player(seat) for seat in range(start.options.players)]
        self.given_names = _checked_names(names, self._colours)
        self.seats: list[str] = []  # Who plays each seat, if a table or a record has said.
        self.is_loaded = False
        self.glossary = self.definition.glossary(start)
        self.earlier: list[Earlier] = []
        self.watchers: list[Callable[[], None]] = []
        self.lock = RLock()  # JupyterLab may handle a click in one thread while a cell plays in another.
        self.history = History(start, self._chance(0, "set-up"), self.words)

    # The position.

    @property
    def state(self) -> State:
        """The referee's state, secrets included. It is a copy: changing it leaves the game alone."""
        return self.history.state.copy()

    @property
    def names(self) -> list[str]:
        return [self.words("en").player(seat) for seat in range(self.history.state.options.players)]

    @property
    def to_move(self) -> int | None:
        return self.history.state.to_move

    @property
    def is_chance(self) -> bool:
        return self.history.state.is_chance

    @property
    def is_over(self) -> bool:
        return self.history.state.is_over

    @property
    def winners(self) -> list[int]:
        """The seats that won; empty until the game is over."""
        return self.history.state.winners()

    def scores(self) -> list[Score]:
        """Return each seat's itemised score, which is provisional until the end."""
        return self.history.state.scores()

    def position(self) -> dict[str, Any]:
        """Return the whole position, ready for JSON and for `gc.new_game(name, position=...)`."""
        return self._with_names(self.history.state)

    def view(self, seat: int) -> dict[str, Any]:
        """Return the position without what `seat` may not see."""
        return self._with_names(self.history.state.seen_by(self.checked_seat(seat)))

    def log(self, seat: int | None = None) -> list[Event]:
        """Return the events so far, set-up included: as `seat` saw them, or with nothing hidden."""
        events = [event for move in self.history.past() for event in move.events]
        if seat is None:
            return events
        viewer = self.checked_seat(seat)
        return [event.seen_by(viewer) for event in events]

    # Playing.

    def legal_actions(self) -> list[Action]:
        return self.history.state.legal_actions()

    def why_not(self, action: str) -> IllegalAction | None:
        """Return the error that `play` would raise, or None if the action is legal."""
        return self._error(found) if isinstance(found := self.checked(action), Refusal) else None

    def play(self, action: str) -> list[Event]:
        """Make a move, given as a listed action or its notation, and return what happened.

        With `chance="manual"` it may also be one of the entries of a real table, such as "unseen".
        """
        with self.lock:
            self._play(action)
            events = list(self.history.current.events)
        self.notify()
        return events

    def _play(self, action: object, draws: Sequence[Action] = ()) -> None:
        if isinstance(found := self.checked(action), Refusal):
            raise self._error(found)
        self.history.play(found, redrawing(draws, self.chance_for(found)))

    def _error(self, refusal: Refusal) -> IllegalAction:
        return IllegalAction(refusal.rule, lambda lang: self.words(lang)(refusal.key, **refusal.values))

    def correct(self, n: int, action: str | Sequence[str]) -> Correction:
        """Replace move `n` (from 1), and make the later moves again as far as they still fit.

        A list puts several moves in its place, or none. The old line stays in the history, as a branch.
        """
        number = decode(unboxed(n), int, "The move number")
        with self.lock:
            past = self.history.past()
            if not 0 < number < len(past):
                raise GameError(f"There is no move {brief(number)} to correct: {len(past) - 1} are in force.")
            line, mark = self.history.line(), self.history.mark()
            self.history.go_to(past[number - 1])
            try:
                for each in action if isinstance(action, list | tuple) else [action]:
                    self._play(each, past[number].draws)
            except IllegalAction:
                self.history.take_back(mark)
                self.history.follow(line)
                raise
            correction = Correction(self, past[number + 1 :], self.move_number)
        return correction.resume()

    # History.

    @property
    def move_number(self) -> int:
        """How many moves are in force; 0 just after the set-up."""
        return self.history.current.number

    @property
    def moves(self) -> list[Action]:
        """The moves in force, first to last."""
        return [move.action for move in self.history.past() if move.action is not None]

    @property
    def earlier_moves(self) -> list[str]:
        """The moves of a loaded game that today's rules no longer replay; usually none."""
        listed: list[str] = []
        for part in self.earlier:
            move, line = part.moves[part.current], []
            while move.after is not None:
                line.append(str(move.action))
                move = part.moves[move.after]
            listed += reversed(line)
        return listed

    def undo(self) -> None:
        """Take back the last move with its draws. Playing it again draws the same."""
        if self.move_number == 0:
            raise GameError("There is no move to undo.")
        self.seek(self.move_number - 1)

    def redo(self) -> None:
        """Make again the move that was last taken back here."""
        if self.history.current.followed is None:
            raise GameError("There is no move to redo.")
        self.seek(self.move_number + 1)

    def seek(self, move_number: int) -> None:
        """Undo or redo until `move_number` moves are in force."""
        number = decode(unboxed(move_number), int, "The move number")
        with self.lock:
            if (move := self.history.find(number)) is None:
                last = self.history.line()[-1].number
                raise GameError(f"There is no move {brief(number)}: this line of play runs from 0 to {last}.")
            self.history.go_to(move)
        self.notify()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with its branches and seats, to a JSON file. An earlier file is replaced whole."""
        file, content = path_ending_in(path, ".json"), self.to_bytes()
        record_file.check_writable(content)
        write_atomically(file, content)

    # Showing.

    def text(self, lang: str = "en") -> str:
        """Say in a few lines how the game stands, without its secrets."""
        return outline(self, self.words(lang))

    def label(self, id: int | str, lang: str = "en") -> str:
        """Return what to call a seat, a line of the score, or a card or place, given its id."""
        words = self.words(lang)
        if not isinstance(id, str):
            return words.player(self.checked_seat(id))
        if id in (lines := [line.id for line in self.scores()[0].lines]):
            return words.get(f"score.{id}", id)
        if id not in self.glossary and not words.has(f"name.{id}"):
            raise GameError(unknown("id", id, [*lines, *self.glossary]))
        return words.name(id)

    def __repr__(self) -> str:
        return self.text()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return Game.show_with(self)._repr_mimebundle_(**kwargs)

    def __reduce__(self) -> tuple[Callable[[bytes], "Game"], tuple[bytes]]:
        return game_from_bytes, (self.to_bytes(),)

    # For the rest of the package.

    def words(self, lang: str) -> Words:
        return Words(lang, self.folders, self.glossary, self.given_names)

    def rng(self, *purpose: object) -> Random:
        return seeded(self.seed, *purpose)

    def _chance(self, move_number: int, action: str) -> Chance:
        if self.is_manual:
            return lambda state: None
        rng: Random | None = None

        def draw(state: State) -> Action:
            nonlocal rng
            rng = rng or self.rng(move_number, action)  # Seeding is slow, and most moves draw nothing.
            return pick(state.chance_outcomes(), rng)

        return draw

    def chance_for(self, action: str) -> Chance:
        """Return where the draws come from that follow the next move."""
        return self._chance(self.move_number + 1, action)

    def checked(self, action: object) -> Action | Refusal:
        """Return the action as a record spells it, or the rule against it."""
        state, longest = self.history.state, entries.LONGEST_ENTRY if self.is_manual else LONGEST_NOTATION
        if not isinstance(action, str) or not action.strip() or len(action) > longest:
            return Refusal("G-04", "refusal.not_notation", action=brief(action))
        if self.is_manual:
            return entries.checked(state, Action(action))
        parsed = self.definition.parse(state, action if type(action) is Action else Action(action))
        return state.why_not(parsed) or parsed

    def checked_seat(self, seat: object) -> int:
        number, players = unboxed(seat), self.history.state.options.players
        if type(number) is not int or not 0 <= number < players:
            raise GameError(f"There is no seat {brief(seat)}: seats are numbered 0 to {players - 1}.")
        return number

    def board_in_play(self, seat: int | None) -> Any:
        """Return the graph for `gc.maps.load`, as an onlooker sees it."""
        chosen = None if seat is None else self.checked_seat(seat)
        return self.definition.board_in_play(self.history.state.seen_by(None), chosen)

    def _with_names(self, state: State) -> dict[str, Any]:
        return write_position(state) | ({"names": list(self.given_names)} if self.given_names else {})

    def rename(self, names: Sequence[str]) -> None:
        self.given_names = _checked_names(names, self._colours)
        self.notify()

    def notify(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def to_bytes(self) -> bytes:
        with self.lock:
            return record_file.encode(self._record())

    def _record(self) -> Record:
        history = self.history
        position = write_position(history.state)
        return Record(
            kind=record_file.KIND,
            format=record_file.FORMAT,
            game=self.name,
            options=position["options"],
            names=list(self.given_names),
            seats=self.seats,
            seed=self.seed,
            chance="manual" if self.is_manual else "random",
            position=position,
            start=write_position(history.start),
            current=history.current.index,
            last=history.line()[-1].index,
            moves=records.saved_moves(history),
            earlier=self.earlier,
        )


GameOrPath = Game | str | os.PathLike[str]


def require_game(game: object, needed_by: str) -> None:
    if not isinstance(game, Game):
        raise GameError(f"{needed_by} needs a game, from gc.new_game or gc.load_game; got {brief(game)}.")


def new_game(
    name: str,
    players: int | None = None,
    *,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    position: Mapping[str, Any] | None = None,
    chance: Literal["random", "manual"] = "random",
    components: Mapping[str, Any] | None = None,
    board: Any = None,
    **options: Any,
) -> Game:
    """Set up a game, or start from a whole or partial `position`, and stop at the first decision.

    The same `seed` and moves always give the same game. With `chance="manual"` nothing is drawn for
    you: you play each outcome, as at a physical table. `components` replaces tables of the game's data.
    `board` is a changed map to play on: a graph, or anything else that `gc.maps.load` takes.
    """
    if chance not in ("random", "manual"):
        raise GameError(unknown("kind of chance", chance, ("random", "manual")))
    if players is not None:
        options["players"] = unboxed(players)
    states_players = isinstance(position, Mapping) and {"players", "options"} & set(position)
    if isinstance(names, list | tuple) and names and not states_players:
        options.setdefault("players", len(names))
    definition = find_definition(name)
    check_headings(definition.schema, components)
    if isinstance(position, Mapping):
        check_headings(definition.schema, position.get("components"), is_stored=True)
    if board is not None:
        components, options = with_board(name, board, components, options, position)
    if position is None:
        start = fresh_state(name, options, components)
    else:
        start = read_position(position, name, options, components)
        names = position.get("names") if names is None else names
    if components:
        definition.check_new_tables(start, components)
    check_bounds(seed, "The seed")
    number = secrets.randbelow(10**9) if seed is None else decode(unboxed(seed), int, "The seed")
    return Game(start, number, [] if names is None else names, chance == "manual")


def game_from_bytes(content: bytes, warn: Callable[[str], None] | None = None) -> Game:
    """`warn` takes the place of Python's warning, which one thread cannot catch apart from the others."""
    record = record_file.parse(content)
    try:
        return _game_of(record, warn or partial(warnings.warn, category=GameWarning, stacklevel=4))
    except GameError as error:
        raise RecordError(str(error), error.fault, **error.values) from None


def _game_of(record: Record, warn: Callable[[str], None]) -> Game:
    records.check_tree(record)
    for tree in record.earlier:
        records.check_tree(tree)
    if record.game.strip().casefold() not in map(str.casefold, GAMES.names()):
        advice = "If it is somebody's own game, first run or import the code that registers it."
        raise GameError(f"{unknown('game', record.game, GAMES.names())} {advice}")
    saved = read_position(record.position, record.game, record.options)
    game = Game(saved, record.seed, record.names, record.chance == "manual")
    if record.seats and len(record.seats) != saved.options.players:
        raise GameError(f"There are {saved.options.players} players but {len(record.seats)} seats.")
    game.seats, game.earlier = record.seats, record.earlier
    try:
        game.history = records.replay(record, saved, game.words)
    except records.ReplayError as error:
        game.earlier = [*record.earlier, Earlier(record.start, record.moves, record.current)]
        warn(
            f"This game does not replay under today's rules: {error}. It opens at its saved position; "
            "the moves before that are listed in game.earlier_moves, but cannot be undone."
        )
    return game


def load_game(path: str | os.PathLike[str]) -> Game:
    """Open a game that `save` wrote, with its history and branches."""
    file = as_path(path)
    try:
        game = game_from_bytes(record_file.read_bytes(file))
    except GameError as error:
        raise RecordError(f"Cannot open {file}. {error}") from None
    game.is_loaded = True
    return game


def game_or_saved(game: GameOrPath, needed_by: str) -> Game:
    if not isinstance(game, Game | str | os.PathLike):
        raise GameError(f"{needed_by} needs a game, or the path of a saved one; got {brief(game)}.")
    return game if isinstance(game, Game) else load_game(game)
