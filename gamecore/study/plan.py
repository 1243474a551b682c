"""What a run is: everything that decides its rows, checked once and written down."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, permutations, product
from numbers import Real
from typing import Any

import msgspec

from gamecore.bots import Bot, find_bot
from gamecore.engine import State
from gamecore.engine.game import Game, new_game, seeded
from gamecore.engine.positions import fresh_state, read_position
from gamecore.errors import GameError, brief
from gamecore.registry import GAMES
from gamecore.study.digests import digest_of
from gamecore.study.measures import Kind, Measure, as_measure
from gamecore.study.uses import usage
from gamecore.text import defused

SEEDS = 10**10  # A spreadsheet rounds longer numbers when it saves them.
LONGEST_LABEL = 40
MOST_SEATINGS = 24  # With more, a tournament plays a balanced few of them.
RUN = "gamecore.run"  # In a table's `attrs`, as JSON text, which pandas copies cheaply and can save.


class Entrant(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    name: str | None = None  # Of a bot that the game has.
    timed: bool = False  # The clock may end its thinking, so it need not play the same game twice.
    seconds: float | None = None  # Its budget, if the file says.

    def is_changed_in(self, new: "Entrant") -> bool:
        """Whether the bot differs in a way that is known without playing its games again."""
        other_budget = self.timed and (not new.timed or self.seconds not in (None, new.seconds))
        return self.name != new.name or other_budget


class Run(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Plain data. The number of games is no part of it, so that a run can be extended."""

    game: str
    seed: int
    bots: list[Entrant]
    options: dict[str, Any] = {}  # Those that are not at their default.
    components: dict[str, Any] = {}
    position: dict[str, Any] | None = None
    details: bool = False
    measures: dict[str, Kind] = {}  # The columns of `measure=`.
    seatings: list[list[int]] = []  # In a tournament: the bots by seat, for each game of one deal.
    digest: str = ""  # Of the user's own bots and measure. It alone does not make another run.

    def __post_init__(self) -> None:
        places = range(len(self.bots))
        if any(len(each) != self.seats or not all(bot in places for bot in each) for each in self.seatings):
            raise ValueError("The seatings do not fit the bots")

    @staticmethod
    def of_table(table: Any) -> "Run | None":
        """Return the run that a DataFrame or a row came from, unless pandas has dropped it on the way."""
        text = getattr(table, "attrs", {}).get(RUN)
        return None if text is None else msgspec.json.decode(text, type=Run)

    @property
    def timed_bots(self) -> list[str]:
        return [entrant.label for entrant in self.bots if entrant.timed]

    @property
    def seats(self) -> int:
        return len(self.seatings[0] if self.seatings else self.bots)

    @property
    def games_a_deal(self) -> int:
        return len(self.seatings) or 1

    @property
    def cycle(self) -> int:
        """The number of games after which the bots sit as they did."""
        return len(self.seatings or self.bots)

    def seed_of(self, number: int) -> int:
        return (_first_seed(self.seed) + number // self.games_a_deal) % SEEDS

    def entrant_at(self, number: int, seat: int) -> int:
        """Return who sits at `seat`. Outside a tournament, everybody moves on by one seat after each game."""
        return self.seatings[number % self.cycle][seat] if self.seatings else (seat - number) % self.cycle

    def label_at(self, number: int, seat: int) -> str:
        return self.bots[self.entrant_at(number, seat)].label

    def start(self) -> State:
        options, components = self.options | {"players": self.seats}, self.components or None
        if self.position is None:
            return fresh_state(self.game, options, components)
        return read_position(self.position, self.game, options, components)

    def new_game(self, number: int) -> Game:
        return Game(self.start(), self.seed_of(number), [], manual=False)

    def differences(self, other: "Run") -> list[str]:
        """Say what this run has where `other` has something else."""
        labels = [entrant.label for entrant in self.bots]
        plain = {
            f"the game {self.game!r}": self.game != other.game,
            f"seed {self.seed}": self.seed != other.seed,
            f"the options {brief(self.options)}": self.options != other.options,
            "other components": self.components != other.components,
            "another starting position": self.position != other.position,
            f"details={self.details}": self.details != other.details,
            "other columns from measure=": self.measures != other.measures,
            "other seatings": self.seatings != other.seatings,
        }
        found = [text for text, differs in plain.items() if differs]
        if labels != [entrant.label for entrant in other.bots]:
            return [*found, f"the bots {', '.join(labels)}"]
        changed = {
            own.label: None for own, new in zip(self.bots, other.bots, strict=True) if own.is_changed_in(new)
        }
        return found + [f"other settings in the bot {label!r}" for label in changed]


@lru_cache(maxsize=16)
def _first_seed(seed: int) -> int:
    return seeded(seed, "run").randrange(SEEDS)


@dataclass
class Plan:
    """A run with its bots, ready to be played."""

    run: Run
    bots: list[Bot]
    measure: Measure | None = None

    @cached_property
    def start(self) -> State:
        return self.run.start()

    def seated(self, number: int) -> list[Bot]:
        """Return a fresh copy of each seat's bot, so that no game depends on those played before it."""
        return [deepcopy(self.bots[self.run.entrant_at(number, seat)]) for seat in range(self.run.seats)]


def _checked_label(label: object) -> str:
    if isinstance(label, str) and label.isprintable() and label[:1].isalnum() and len(label) <= LONGEST_LABEL:
        if defused(label) != label:
            raise GameError(f"A spreadsheet could run part of the label {label!r} as a formula.")
        return " ".join(label.split())
    raise GameError(
        f"A bot's label is text that starts with a letter or digit and has at most {LONGEST_LABEL} "
        f"characters; got {brief(label)}."
    )


def _entrant(given: Any, label: object, game: str) -> tuple[Entrant, Bot]:
    try:
        bot = deepcopy(find_bot(game, given))
    except GameError:
        raise
    except Exception as error:
        raise GameError(f"The bot {brief(given)} cannot be copied for each game: {error}") from error
    name = given.strip().casefold() if isinstance(given, str) else None
    if label is None:
        label = name or type(bot).__name__.strip("_")[:LONGEST_LABEL]
    budget = getattr(bot, "seconds", None)
    seconds = float(budget) if isinstance(budget, Real) and 0 < float(budget) < math.inf else None
    return Entrant(_checked_label(label), name, seconds is not None, seconds), bot


def _settings(bot: Bot) -> object:
    import cloudpickle  # The static site has none.

    try:
        return cloudpickle.dumps(bot)
    except Exception:  # Each object that cannot be pickled fails in its own way.
        return id(bot)


def _told_apart(found: Sequence[tuple[Entrant, Bot]]) -> list[Entrant]:
    """Number the bots that differ but would have one label."""
    uses = Counter(entrant.label for entrant, _ in found)
    keys = [(entrant, uses[entrant.label] > 1 and (entrant.name or _settings(bot))) for entrant, bot in found]
    labels: dict[object, str] = {}
    for key in dict.fromkeys(keys):
        label, copies = key[0].label, 1
        while label in labels.values():
            copies += 1
            label = f"{key[0].label} {copies}"
        labels[key] = label
    return [msgspec.structs.replace(key[0], label=labels[key]) for key in keys]


def seat_bots(game: str, bots: object) -> tuple[list[Entrant], list[Bot]]:
    """Read one bot, a list of them, or a dictionary of them by label."""
    if isinstance(bots, Mapping):
        given = list(bots.items())
    else:
        given = [(None, bot) for bot in (bots if isinstance(bots, list | tuple) else [bots])]
    if not 0 < len(given) <= 100:
        raise GameError(f"Give one bot for each seat; got {len(given)}.")
    found = [_entrant(bot, label, game) for label, bot in given]
    return _told_apart(found), [bot for _, bot in found]


def _balanced_seatings(bots: int, seats: int) -> list[list[int]]:
    """Stand the bots in a ring, and seat them from each start, counting round it by each stride.

    Every bot then has every seat equally often, and every ordered pair has the first two seats once.
    """
    # A stride that comes back to its start too soon moves on by one.
    rounds = [
        [seat % bots * stride + seat % bots * math.gcd(stride, bots) // bots for seat in range(seats)]
        for stride in range(1, bots)
    ]
    return [[(start + step) % bots for step in steps] for steps in rounds for start in range(bots)]


def _seatings(entrants: Sequence[Entrant], seats: int) -> list[list[int]]:
    """With more seats than bots, every way to fill them in which each bot has one at least."""
    labels = [entrant.label for entrant in entrants]
    if len(labels) < 2 or len(set(labels)) < len(labels):
        raise GameError("A tournament needs two or more different bots. A dictionary can label equal ones.")
    bots = range(len(labels))
    shared = (seating for seating in product(bots, repeat=seats) if len(set(seating)) == len(bots))
    most = max(MOST_SEATINGS, len(bots) * (len(bots) - 1))
    found = list(islice(permutations(bots, seats) if len(bots) >= seats else shared, most + 1))
    return _balanced_seatings(len(bots), seats) if len(found) > most else [*map(list, found)]


def make_plan(
    name: str, bots: object, seed: int, options: Mapping[str, Any], is_mirrored: bool = False
) -> Plan:
    """`options` are those of `new_game`, with `details` and `measure`."""
    entrants, seated = seat_bots(name, bots)
    options = dict(options)
    details, players = options.pop("details", False), options.pop("players", None)
    is_games_own = "measure" in GAMES.find(name).options_type.__struct_fields__
    measure = None if is_games_own else as_measure(options.pop("measure", None))
    if players is None and isinstance(bots, Mapping | list | tuple) and not is_mirrored:
        players = len(seated)
    for reserved in sorted({"names", "chance"} & set(options)):
        raise GameError(f"A simulation has no {reserved}= option.")
    start, position = new_game(name, players, seed=0, **options).state, options.get("position")
    seats = start.options.players
    if len(seated) == 1 and not is_mirrored:
        entrants, seated = entrants * seats, seated * seats
    if len(seated) != seats and not is_mirrored:
        raise GameError(f"There are {seats} players but {len(seated)} bots. Give one each, or one for all.")
    chosen = msgspec.to_builtins(start.options)
    usual = msgspec.to_builtins(start.options_type(players=seats))
    own: list[object] = [bot for entrant, bot in zip(entrants, seated, strict=True) if not entrant.name]
    own += [measure] * (measure not in (None, usage))
    run = Run(
        game=start.name,
        seed=seed,
        bots=entrants,
        options={option: value for option, value in chosen.items() if value != usual[option]},
        components={} if "components" in (position or ()) else dict(start.overrides),
        position=None if position is None else dict(position),
        details=bool(details),
        seatings=_seatings(entrants, seats) if is_mirrored else [],
        digest=digest_of(own) if own else "",
    )
    # Through JSON, so that it equals the same run read from a file and shares nothing with the caller.
    return Plan(msgspec.json.decode(msgspec.json.encode(run), type=Run), seated, measure)
