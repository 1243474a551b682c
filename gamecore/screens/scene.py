"""What the shared table asks of a game's own panels, and plain panels for a game that has none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from gamecore.engine import Action, Refusal, State
from gamecore.engine.words import Words
from gamecore.play.view import View
from gamecore.screens import icons
from gamecore.screens.markup import NOTHING, button, joined, tag, when

GameState = TypeVar("GameState", bound=State)


@dataclass(frozen=True, kw_only=True)
class Scene(View[GameState]):
    """All that panels may know: one seat's view, and the words to say it in."""

    words: Words
    sides: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # See `Panels.sides`.
    is_scribed: bool = False  # The game is on a real board, so a line of the log leads to its entry.
    foreseen: Sequence[Action] = ()  # The actions of a hint or a reviewed move that is on show.

    @cached_property
    def legal(self) -> list[Action]:
        return self.state.legal_actions() if self.can_act else []

    @cached_property
    def initials(self) -> list[str]:
        own = icons.initials(self.words, self.state.options.players)
        return [self.sides[seat][1] if seat in self.sides else letters for seat, letters in enumerate(own)]

    def name(self, seat: int) -> str:
        return self.words.name(self.sides[seat][0]) if seat in self.sides else self.words.player(seat)

    def badge(self, seat: int, size: float = 18) -> Markup:
        return icons.badge(seat, self.initials[seat], size)

    def play(self, *actions: str) -> str:
        """Return the command that tries `actions`, legal or not, as one gesture with one undo."""
        return f"play {self.version} {';'.join(actions)}"


@dataclass(frozen=True)
class Row:
    """One line of the list of actions."""

    command: str
    title: str
    detail: str = ""
    icon: Markup = NOTHING
    cost: Markup = NOTHING
    refusal: Refusal | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Spot:
    """Something on the table at which a lesson may point: an area of the board, or elements of the page."""

    box: tuple[float, float, float, float] | None = None  # Centre x and y, width, height: parts of the board.
    selector: str = ""  # CSS, within the table.
    command: str = ""  # Brings it into view, such as by opening its window.
    needs_actions: bool = False  # It is drawn only while the viewer may act.

    @property
    def position(self) -> str:
        """The style of an element that lies over its box."""
        sides = zip(("left", "top", "width", "height"), self.box or (), strict=True)
        return ";".join(f"{name}:{part:.2%}" for name, part in sides)


@dataclass
class Picture:
    """The parts of the frame that a game fills."""

    subtitle: str = ""
    clock: Markup = NOTHING
    layers: dict[str, Markup] = field(default_factory=dict)  # Of the board, lowest first; each is a region.
    regions: dict[str, Markup] = field(default_factory=dict)  # For slots in the layers, to send less.
    pieces: Markup = NOTHING  # An SVG that covers the board, and lets clicks through.
    dialog: Markup = NOTHING  # Floats over the board.
    mats: Markup = NOTHING
    heading: str = ""  # Who acts, if the seat's name alone would not say enough.
    prompt: str = ""
    rows: list[Row] = field(default_factory=list)
    notes: Markup = NOTHING  # About what is selected, under the rows.
    hand: Markup = NOTHING  # The viewer's cards, which a lesson shows even when it asks for no move.
    tools: Markup = NOTHING  # Small buttons under the rows.
    is_advice: bool = False  # The notes are hints, which the table put in place of the game's rows.
    shows_refused: bool = False  # List refused rows without waiting to be asked.
    rewound: int | None = None  # If the past is on show: how many of the recent events the log may tell.


def rule_label(rule: str, words: Words) -> str:
    """Return a rule's id; where the rule is a card, whose id means nothing to a player, just say so."""
    return rule if words.name(rule) == rule else words("side.card")


def rule_chip(rule: str, words: Words) -> Markup:
    return button(
        "gc-chip", f"rule {rule}", rule_label(rule, words), title=words("side.open_rule", rule=rule)
    )


def dialog(classes: str, words: Words, close: str, heading: object, *content: object) -> Markup:
    """Return a card that floats over the board; its cross sends the command `close`."""
    cross = button("gc-close", close, "×", aria_label=words("menu.close"))
    top = tag("div.gc-dialog-top", heading, cross)
    body = tag("div.gc-dialog-body", *content, data_scroll=close, tabindex=0)  # So that keys can scroll it.
    return tag(f"div.gc-dialog.{classes}", top, body, role="dialog", aria_label=joined(heading).striptags())


def mat_look(scene: Scene[Any], seat: int) -> str:
    is_own = scene.is_shared and seat == scene.viewer
    return f"gc-mat{when(seat == scene.state.to_move, 'gc-on')}{when(is_own, 'gc-own-mat')}"


def mat(
    scene: Scene[Any], seat: int, note: str, points: float, *content: object, **attributes: object
) -> Markup:
    """Return a player's mat, outlined on their turn. With `data_command` it is a button."""
    words = scene.words
    name = tag("b.gc-name", words.player(seat), title=words.player(seat))
    bot = tag("span.gc-chip", words("side.bot")) if seat in scene.bot_seats else None
    total = "?" if scene.counting else words("{points}", points=points)
    remark = None if scene.state.is_over else words("side.provisional")
    unit = words("side.points", n=None if scene.counting else points)
    score = [tag("span.gc-points", total, title=remark), tag("small", unit, title=remark)]
    top = tag("span.gc-line", scene.badge(seat), name, bot, tag("small.gc-grow", note), score)
    element = "button" if "data_command" in attributes else "div"
    return tag(f"{element}.{mat_look(scene, seat)}", top, *content, **attributes)


class Panels(Generic[GameState]):
    """Draws one game in the shared frame. As it stands it serves any game, with text for a board."""

    stylesheets: tuple[Path, ...] = ()

    def __init__(self, state: GameState) -> None:
        """The game's own buttons call the methods that are declared as commands, which may take a `scene`."""

    def sides(self, state: GameState, words: Words) -> dict[int, tuple[str, str]]:
        """Return the id and the badge's letters of what each seat plays, such as a nation."""
        return {}

    def forget(self) -> None:
        """Drop whatever was selected: the position has changed."""

    def follow(self, scene: Scene[GameState], seen: int) -> None:
        """Others have moved since the log had `seen` events. Let news and a decision open; close nothing."""

    def passing(self, state: GameState) -> tuple[str, ...]:
        """Return the answers with which a player may sit out the rest of this phase, if there are any."""
        return ()

    def spots(self, scene: Scene[GameState]) -> dict[str, Spot]:
        """Return what a lesson may point at, by name. Users' lessons hold these names, so they must last."""
        return {}

    def draw(self, scene: Scene[GameState]) -> Picture:
        state, words = scene.state, scene.words
        return Picture(
            subtitle=words.count(state.options.players, "players"),
            dialog=tag("div.gc-dialog.gc-middle", [tag("p", line) for line in state.summary(words)]),
            mats=joined(mat(scene, seat, "", score.total) for seat, score in enumerate(state.scores())),
            prompt=words("side.enter_draw" if state.is_chance else "side.choose"),
            rows=[Row(scene.play(action), str(action)) for action in scene.legal],
        )
