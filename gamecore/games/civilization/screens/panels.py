"""Advanced Civilization in the shared table: it keeps the selection, and gathers the picture."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.advances import Shop
from gamecore.games.civilization.rules.choice import Choice
from gamecore.games.civilization.rules.movement import Move, Voyage
from gamecore.games.civilization.rules.trading import DECLINE, PASS, Bundle, Close, Trade
from gamecore.games.civilization.screens import (
    answer_sheet,
    art,
    camera,
    conflicts,
    draws,
    factions,
    hands,
    map_view,
    mats,
    moving,
    proposal,
    replays,
    rows,
    shop,
    tags,
    trade_desk,
    windows,
)
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Marks, Selection
from gamecore.games.civilization.screens.spots import framing, spots
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Panels, Picture, Row, Spot
from gamecore.screens.screen import command
from gamecore.screens.table.side import owner


def _at_first(scene: GameScene, found: proposal.Proposal) -> proposal.Answer:
    """At a real table a suggestion would be confirmed as if it had happened."""
    return {} if scene.is_scribed else found.suggested


def _run_of_choices(state: CivilizationState) -> tuple[object, ...]:
    return state.turn, state.phase, state.to_move, type(state.agenda[-1])


def _has_window(state: CivilizationState) -> bool:
    """Whether the decision at hand is made in the shop or at the desk, and none of it is played yet."""
    step = state.agenda[-1]
    if isinstance(step, Bundle):
        return not state.nations[step.seat].offer.cards
    return isinstance(step, Close) or (isinstance(step, Shop) and not step.basket)


class CivilizationPanels(Panels[CivilizationState]):
    stylesheets = tuple(Path(__file__).with_name(f"{name}.css") for name in ("table", "choices", "market"))

    def __init__(self, state: CivilizationState) -> None:
        self._map = map_view.MapView()
        self._selection = Selection()
        self._close_up: camera.Box | None = None  # On what a lesson points at.
        self._proposed: tuple[int, proposal.Proposal | None] = 0, None  # With the version that it is for.
        self._by_hand: tuple[object, ...] = ()  # The run of choices that the person makes one at a time.

    def sides(self, state: CivilizationState, words: Words) -> dict[int, tuple[str, str]]:
        chosen = {seat: nation.id for seat, nation in enumerate(state.nations) if nation.id}
        return {seat: (nation, art.letters(nation, words)) for seat, nation in chosen.items()}

    def forget(self) -> None:
        self._selection = Selection()

    def follow(self, scene: GameScene, seen: int) -> None:
        selection = self._selection
        selection.window = selection.window or None
        if selection.saw_replay and replays.unasked(scene, seen):
            selection.saw_replay, selection.replay_from = False, seen
            selection.frame *= bool(selection.window)

    def passing(self, state: CivilizationState) -> tuple[str, ...]:
        return (PASS, DECLINE) if state.phase == "trade" else ()

    def spots(self, scene: GameScene) -> dict[str, Spot]:
        return spots(scene, self._close_up)

    # Looking at the board.

    @command
    def near(self, scene: GameScene, area: str) -> None:
        selection = self._selection
        selection.pointed.append(area)
        self._close_up, selection.saw_replay = framing(scene, selection.pointed), True

    @command
    def window(self, scene: GameScene, name: str = "") -> None:
        selection = self._selection
        uncovers_desk = not name and selection.window and scene.state.phase == "trade"
        selection.window, selection.frame = None if uncovers_desk else name, 0
        selection.saw_replay |= bool(name)

    @command
    def frame(self, number: int) -> None:
        self._selection.frame = number

    @command
    def seen(self) -> None:
        self._selection.window, self._selection.saw_replay = None, True

    # Moving.

    @command
    def area(self, scene: GameScene, name: str) -> None:
        if name not in scene.state.terrain.limit:
            return
        selection = self._selection
        selection.saw_replay = True
        if scene.can_act and isinstance(step := scene.state.agenda[-1], Move) and selection.answer is None:
            moving.click(scene, step, selection, name)
        else:
            selection.area = "" if name == selection.area else name

    @command
    def unselect(self) -> None:
        self._selection.area, self._selection.target, self._selection.count = "", "", None

    @command
    def target(self, name: str) -> None:
        self._selection.target = name

    @command
    def count(self, tokens: int) -> None:
        self._selection.count = tokens

    # Answering many small choices at once.

    @command
    def propose(self, scene: GameScene) -> None:
        self._by_hand = ()
        if found := self._proposal(scene):
            self._selection.answer = dict(found.suggested)
            self.unselect()

    @command
    def amount(self, scene: GameScene, line: int, option: int) -> None:
        found, answer = self._proposal(scene), self._selection.answer
        if found and 0 <= line < len(found.lines) and 0 <= option < len(found.lines[line].options):
            changed = (_at_first(scene, found) if answer is None else answer) | {line: option}
            self._selection.answer = {number: each for number, each in changed.items() if each}

    @command
    def clear(self, scene: GameScene) -> None:
        if self._proposal(scene):
            self._selection.answer = {}

    @command
    def by_hand(self, scene: GameScene) -> None:
        if self._proposal(scene):
            self._by_hand, self._selection.answer = _run_of_choices(scene.state), None

    def _proposal(self, scene: GameScene) -> proposal.Proposal | None:
        """A lesson gets none: its coach judges each small choice, and a proposal would give the answer."""
        if not scene.can_act or scene.is_guided or scene.state.is_chance:
            return None
        if self._proposed[0] != scene.version:
            self._proposed = scene.version, proposal.propose(scene.state)
        return self._proposed[1]

    # Trading and shopping.

    @command
    def partner(self, scene: GameScene, nation: str) -> None:
        if f"offer {nation}" in scene.legal:
            self._selection.partner = nation
            self.seen()

    @command
    def put(self, scene: GameScene, card: str) -> None:
        trade_desk.put(scene, self._selection, card)

    @command
    def lift(self, card: str) -> None:
        if card in self._selection.cards:
            self._selection.cards.remove(card)

    @command
    def talk(self, verb: str) -> None:
        self._selection.talk = "" if verb == self._selection.talk else verb

    @command
    def claim(self, scene: GameScene, card: str) -> None:
        trade_desk.say(scene, self._selection, "claim", card)

    @command
    def want(self, scene: GameScene, card: str) -> None:
        trade_desk.say(scene, self._selection, "want", card)

    @command
    def advance(self, scene: GameScene, card: str) -> None:
        shop.pick(scene, self._selection, card)

    @command
    def suggest(self, scene: GameScene) -> None:
        (trade_desk if scene.state.phase == "trade" else shop).suggest(scene, self._selection)

    def _surroundings(self, scene: GameScene) -> Picture:
        subtitle = scene.words("board.subtitle", turn=scene.state.turn)
        return Picture(subtitle, mats.phase_strip(scene), mats=mats.mats(scene))

    def _replay(self, scene: GameScene, shown: list[replays.Frame]) -> Picture:
        """Draw the whole table as it was at one step of a conflict or a calamity."""
        index = max(0, min(self._selection.frame, len(shown) - 1))
        frame = shown[index]
        if scene.rewind:
            scene = replace(scene, state=scene.rewind(frame.told), can_act=False)
            scene.state.to_move = None
            if scene.state.phase == "movement":  # No event comes between the last move and an attack.
                scene.state.phase = "conflict"
        close_up = conflicts.close_up(frame.area) if isinstance(frame, conflicts.Frame) else self._close_up
        picture = self._surroundings(scene)
        marks = replays.draw(scene, shown, index, close_up or camera.whole(scene.state.terrain), picture)
        self._map.draw(scene, close_up, marks, picture)
        return picture

    def draw(self, scene: GameScene) -> Picture:
        state, words, selection = scene.state, scene.words, self._selection
        happened = replays.on_offer(scene)
        replayed = happened.get(selection.window or "")
        if not (selection.saw_replay or selection.window or state.is_over):  # Scoring has the board then.
            replayed = replays.unasked(scene, selection.replay_from)
        if replayed:
            return self._replay(scene, replayed)
        picture = self._surroundings(scene)
        if (seat := state.to_move) is not None and state.nations[seat].id and not scene.is_shared:
            picture.heading = words("board.heading", nation=state.nations[seat].id, who=seat)
        marks = self._choices(scene, picture) if scene.can_act else Marks(chosen=selection.area)
        if not marks.fills and (war := factions.at_war(state)):
            factions.mark(state, *war, marks)
            picture.notes = joined(factions.key(scene, state, *war), picture.notes)
        picture.dialog = self._dialog(scene)
        touched = tags.mark_move(scene, marks)
        self._map.draw(scene, framing(scene, touched) if touched else self._close_up, marks, picture)
        about = mats.why_this_order(scene)
        if selection.area:
            about = tag(
                "small",
                f"{words.name(selection.area)}: ",
                map_view.describe(state.terrain, selection.area, words),
            )
        picture.notes, picture.hand = (
            joined(hands.why_idle(scene), picture.notes, about),
            NOTHING if scene.foreseen else hands.at_the_side(scene),
        )
        picture.tools += joined(
            bool(selection.area) and button("gc-tool", "unselect", words("board.unselect")),
            button("gc-tool", "window ast", words("board.ast")),
            button("gc-tool", "window shop", words("board.shop")),
            [
                button("gc-tool", f"window {name}", words(f"board.{name}"))
                for name in happened
                if happened[name]
            ],
        )
        return picture

    def _choices(self, scene: GameScene, picture: Picture) -> Marks:
        state, words, selection = scene.state, scene.words, self._selection
        step = state.agenda[-1]
        if isinstance(step, Choice):
            picture.prompt = words("{task}", task=step.prompt())
        if isinstance(step, Close) or (isinstance(step, Bundle) and step.answering):
            picture.prompt = words("desk.from", name=owner(scene, step.partner), task=step.prompt())
        if isinstance(step, Move) and selection.answer is None:
            marks = moving.draw_move(scene, step, selection, picture)
            if not (selection.area or scene.is_guided):
                picture.rows.insert(1, Row("propose", words("answer.propose_move"), icon=icon("star")))
            return marks
        if found := self._proposal(scene):
            if self._by_hand != _run_of_choices(state):
                answer = _at_first(scene, found) if selection.answer is None else selection.answer
                return answer_sheet.draw(scene, found, answer, selection.area, picture)
            picture.tools += button("gc-tool", "propose", words("answer.propose"))
        if isinstance(step, Voyage):
            return moving.draw_voyage(scene, step, selection, picture)
        if state.is_chance:
            picture.prompt, picture.rows = draws.ask(scene)
        elif isinstance(step, Trade):
            trade_desk.list_partners(scene, step, selection, picture)
        elif isinstance(step, Choice) and _has_window(state):
            if selection.window not in (None, step.name):  # Or else it is open, with these buttons.
                label = words("shop.open" if isinstance(step, Shop) else "desk.title")
                plain = [rows.action_row(scene, action) for action in scene.legal if not action.args]
                picture.rows = [Row("seen", label, icon=icon("cards")), *plain]
        else:
            return rows.draw_choices(scene, selection, picture)
        return Marks(chosen=selection.area)

    def _dialog(self, scene: GameScene) -> Markup:
        selection, state = self._selection, scene.state
        step = state.agenda[-1] if scene.can_act else None
        if selection.window is None and isinstance(step, Trade | Bundle | Close):
            return trade_desk.desk_window(scene, step, selection)
        if selection.window is None and isinstance(step, Shop) and not step.basket:
            return shop.shop_window(scene, step.seat, selection)
        match (selection.window or "").split():
            case ["ast"]:
                return windows.ast_window(scene)
            case ["shop"]:
                return shop.shop_window(
                    scene, (state.to_move or 0) if scene.viewer is None else scene.viewer, selection
                )
            case ["nation", seat] if seat in map(str, range(len(state.nations))):
                return windows.nation_window(scene, int(seat))
        return NOTHING
