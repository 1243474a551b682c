"""Agricola in the shared table: it keeps the selection, and gathers the parts of the picture."""

from pathlib import Path

from markupsafe import Markup

from gamecore.engine import Action
from gamecore.engine.agenda import step_name
from gamecore.games.agricola.rules import AgricolaState, fencing
from gamecore.games.agricola.rules.choice import HouseAnimals
from gamecore.games.agricola.rules.farmyard import BIT, names_of
from gamecore.games.agricola.rules.sales import Sale
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import JOBS
from gamecore.games.agricola.screens import (
    answer_sheet,
    draws,
    harvest,
    mats,
    pasture,
    proposal,
    rows,
    spaces,
    windows,
)
from gamecore.games.agricola.screens.art import GameScene
from gamecore.games.agricola.screens.farm import farm
from gamecore.games.agricola.screens.selection import Selection
from gamecore.games.agricola.screens.spots import spots
from gamecore.screens.markup import NOTHING, button, joined, slot, tag
from gamecore.screens.scene import Panels, Picture, Row, Spot
from gamecore.screens.screen import command

_BESIDE_A_PROPOSAL = ("light", "follow", "postpone", "waive")
_SHELVES = {"majors": ("majors", "covered"), "cards": ("hand", "played")}
_OFFERED = {"major": "majors", "cheap_craft": "majors", "minor": "minors"}
_OFFERED |= dict.fromkeys(("occupation", "second_occupation"), "occupations")


def _jobs(scene: GameScene) -> tuple[str, ...]:
    return getattr(scene.state.agenda[-1], "jobs", ()) if scene.can_act else ()


def _on_farm(action: Action) -> bool:
    return bool(action.args) and action.args[-1] in BIT and action.verb not in ("extend", "glean")


def _is_placing(scene: GameScene) -> bool:
    """A card can grant a placement too, which is chosen on the board as in a turn."""
    return scene.can_act and any(action.verb in ("place", "target") for action in scene.legal)


def _card_at_work(scene: GameScene) -> Markup:
    """Quote the card that is asking, which may have left the hand already."""
    card = scene.state.components.cards.get(getattr(scene.state.agenda[-1], "card", ""))
    return tag("p.gc-quoted", windows.card_text(scene, card)) if card else NOTHING


class AgricolaPanels(Panels[AgricolaState]):
    stylesheets = (Path(__file__).with_name("table.css"), Path(__file__).with_name("phone.css"))

    def __init__(self, state: AgricolaState) -> None:
        self._fence_from = 0  # The space at which a fence is to begin, once the move that allows it is made.
        self._singly = False  # Single moves are listed in place of a whole answer, until the decision ends.
        self._selection = Selection()

    def forget(self) -> None:
        self._selection = Selection(spaces=self._fence_from)

    def follow(self, scene: GameScene, seen: int) -> None:
        selection, fresh = self._selection, {event.key for event in scene.log()[seen:]}
        selection.saw_fields &= "event.harvest" not in fresh
        if selection.window in ("", "none"):
            if scene.can_act:
                selection.seat = None
            is_asked = scene.can_act and not isinstance(scene.state.agenda[-1], Turn)
            if is_asked or fresh & {"event.harvest", *harvest.OUTCOMES}:
                selection.window = ""

    def _seat(self, scene: GameScene) -> int:
        """Return the seat whose farm is shown."""
        selection = self._selection
        if selection.seat is not None:
            return selection.seat
        if scene.setting_up:
            return scene.recent[-1].seat or 0
        if scene.viewer is not None and scene.is_shared:
            return scene.viewer
        if scene.viewer is not None and not (scene.can_act or scene.bot_seats):
            return scene.viewer  # A lesson dwells on the learner's move, though the turn has passed on.
        return scene.state.to_move or 0

    def spots(self, scene: GameScene) -> dict[str, Spot]:
        return spots(scene, self._seat(scene))

    @command
    def fence_from(self, scene: GameScene, version: int, opening_and_space: str) -> str | None:
        opening, _, name = opening_and_space.partition(";")
        if version != scene.version or name not in BIT:
            return None
        self._fence_from = BIT[name]
        return scene.play(opening)

    @command
    def look(self, scene: GameScene, seat: int) -> None:
        if 0 <= seat < len(scene.state.players):
            self._selection.seat, self._selection.spaces, self._selection.window = seat, 0, "none"

    @command
    def window(self, name: str) -> None:
        self._selection.window = name

    @command
    def fields_seen(self) -> None:
        self._selection.saw_fields = True

    @command
    def clear(self) -> None:
        self._selection.spaces, self._selection.opening = 0, ""

    @command
    def pick(self, name: str, verb: str) -> None:
        self._selection = Selection(opening=f"{verb} {name}", window="none")

    @command
    def singly(self, is_on: bool) -> None:
        self._singly = is_on

    @command
    def tally(self, scene: GameScene, version: int, number: int, wish: str) -> None:
        if version == scene.version and (answer := self._answer(scene)):
            self._selection.counts = answer.counts | {wish: number}

    @command
    def releasing(self) -> None:
        self._selection.releasing = not self._selection.releasing

    @command
    def space(self, scene: GameScene, version: int, name: str) -> str | None:
        selection = self._selection
        if version != scene.version or not BIT.get(name, 0) & scene.state.players[self._seat(scene)].land:
            return None
        selection.window, selection.opening = "none", ""
        if not scene.can_act or self._seat(scene) != scene.state.to_move:
            return None
        here = [action for action in scene.legal if _on_farm(action) and action.args[-1] == name]
        if "fences" in _jobs(scene):
            selection.spaces ^= BIT[name]
        elif len(here) == 1 and here[0].verb not in ("room", "stable"):  # These show their price first.
            return scene.play(here[0])
        else:
            selection.spaces = 0 if selection.spaces == BIT[name] else BIT[name]
        return None

    def draw(self, scene: GameScene) -> Picture:
        selection, self._fence_from = self._selection, 0
        state, words, seat = scene.state, scene.words, self._seat(scene)
        acting, is_fencing = scene.can_act and seat == state.to_move, "fences" in _jobs(scene)
        allowed = {action.args[-1] for action in scene.legal if acting and _on_farm(action)}
        if is_fencing and acting:
            selection.spaces |= fencing.marked(state.agenda[-1].done)
        links = [
            button("gc-plain", f"window {name}", words(f"board.{name}", n=len(state.players[seat].hand)))
            for name in ("cards", "majors", "pad")
        ]
        beside = [
            spaces.special_cards(scene, selection.opening),
            harvest.forecast(scene, seat),
            tag("div.gc-links", links, data_on_tab="mats"),
        ]
        plan = (
            pasture.plan_for(state, selection.spaces) if is_fencing and acting and selection.spaces else None
        )
        holds = plan.holds if plan and not plan.refusal else None
        yard = farm(scene, seat, allowed, selection.spaces, is_fencing, holds)
        told = None if selection.window else harvest.telling(scene, selection.saw_fields)
        regions = {
            "spaces": spaces.action_spaces(scene, selection.opening),
            "farm": yard,
            "beside": tag("div.gc-beside", beside),
        }
        picture = Picture(
            layers={"farmstead": tag("div.gc-farmstead", [slot("div", name) for name in regions])},
            regions=regions,
            subtitle=words("board.subtitle", level=state.options.level),
            clock=mats.rounds(scene),
            dialog=self._dialog(scene, seat) or (harvest.steps(scene, told) if told else NOTHING),
            mats=mats.mats(scene),
            shows_refused=True,
        )
        if scene.can_act and state.is_chance:
            picture.prompt, picture.rows = draws.ask(scene)
        elif scene.can_act:
            self._ask(scene, picture, plan, told)
        else:
            picture.notes = spaces.description(scene, selection.opening)
        is_extending = any(action.verb == "extend" for action in scene.legal)
        self._fill_sheet(scene, picture, seat, at_farm=bool(allowed or is_fencing or told or is_extending))
        return picture

    def _ask(
        self, scene: GameScene, picture: Picture, plan: pasture.Plan | None, told: harvest.Telling | None
    ) -> None:
        selection, words, answer = self._selection, scene.words, self._answer(scene)
        self._singly &= bool(answer)
        picture.prompt, picture.rows = self._prompt(scene), self._rows(scene)
        picture.notes, picture.tools = _card_at_work(scene), self._tools(scene, bool(answer))
        if "fences" in _jobs(scene):
            picture.heading = words("pasture.heading", who=scene.state.to_move)
        if told and told.onward:
            picture.heading = words(f"step.{told.step}_heading")
            picture.prompt = words(f"step.{told.step}_about")
            if answer or picture.notes:  # A card's question waits too, until the harvest has been read.
                picture.rows, picture.tools, picture.notes = [], NOTHING, NOTHING
            picture.notes += harvest.onward(scene, told)
        elif plan:
            picture.rows.insert(0, pasture.row(scene, plan))
            picture.notes = pasture.summary(scene, plan)
        elif selection.opening in scene.legal:
            picture.notes = rows.confirmation(scene, Action(selection.opening))
        elif answer and not (self._singly or selection.spaces):
            picture.prompt = words(f"whole.{answer.kind}_prompt")
            # These would add to what may be counted, or lapse unseen.
            picture.rows = [rows.action_row(scene, a) for a in scene.legal if a.verb in _BESIDE_A_PROPOSAL]
            picture.notes += answer_sheet.draw(scene, answer)

    def _fill_sheet(self, scene: GameScene, picture: Picture, seat: int, at_farm: bool) -> None:
        """Add what only a phone shows, and name the tab on which the choice is made."""
        step = scene.state.agenda[-1] if scene.can_act else None
        is_turn = isinstance(step, Turn)
        wanted = (
            "mats" if at_farm or isinstance(step, HouseAnimals) else "board" if _is_placing(scene) else None
        )
        is_idle = is_turn or not step
        if scene.is_guided and is_idle:
            wanted = None  # A lesson turns to what it points at.
        if scene.setting_up and not scene.is_guided:
            wanted = "mats" if scene.recent[-1].key == "event.farm" else "board"
        if scene.foreseen and not scene.can_act:
            wanted = "mats"  # What a move brings is seen on the farm.
        picture.clock += tag("i", hidden=True, data_wants_tab=wanted)
        is_busy = scene.is_guided or scene.foreseen or picture.dialog or self._selection.spaces
        picture.regions["cards"] = windows.hand(scene, seat) if is_idle and not is_busy else NOTHING
        picture.hand = joined(
            is_turn and tag("i.gc-at-turn", hidden=True),
            mats.stock(scene, seat),
            slot("div.gc-own-cards", "cards", data_on_tab="mats"),
        )

    def _answer(self, scene: GameScene) -> proposal.Answer | None:
        """A lesson asks for the single moves, which a proposal would give away."""
        if not scene.can_act or scene.is_guided:
            return None
        return proposal.answer(scene.state, self._selection.counts)

    def _prompt(self, scene: GameScene) -> str:
        state, words = scene.state, scene.words
        step, jobs = state.agenda[-1], _jobs(scene)
        card = getattr(step, "card", "")
        text = words("prompt.fences" if "fences" in jobs else f"prompt.{step_name(type(step).__name__)}")
        if "fences" not in jobs and any(map(_on_farm, scene.legal)):
            verbs = {action.verb for action in scene.legal if _on_farm(action)}
            aims = (words(f"aim.{job}") for job in jobs if JOBS[job].verbs[0] in verbs)
            text = " ".join(dict.fromkeys(aims))
        if isinstance(step, Turn) and not state.players[step.seat].at_home:
            text = words("refusal.only_sick")
        elif jobs and _is_placing(scene):
            text = words("prompt.place")
        elif isinstance(step, Sale) and step.seat == step.seller:
            text = words("prompt.buyer")
        return f"{words.name(card)}. {text}" if card else text

    def _rows(self, scene: GameScene) -> list[Row]:
        selection = self._selection
        step, chosen = scene.state.agenda[-1], names_of(selection.spaces)
        first: list[Row] = []
        if "fences" in _jobs(scene):
            chosen = ()  # They are one pasture, which has a row of its own.
        if isinstance(step, Turn) and chosen:
            first = rows.gestures(scene, chosen[0])
        elif chosen and not any(_on_farm(action) and action.args[-1] in chosen for action in scene.legal):
            first = self._refused_here(scene, chosen[0])

        def is_listed(action: Action) -> bool:
            if _on_farm(action):
                return action.args[-1] in chosen
            if action.verb == "release":
                return selection.releasing or isinstance(step, HouseAnimals)
            return action.verb not in ("enclose", "place", "target") and not (
                isinstance(step, Turn) and action.verb == "special"
            )

        listed = rows.in_order(scene, [action for action in scene.legal if is_listed(action)])
        return first + [rows.action_row(scene, action) for action in listed]

    def _refused_here(self, scene: GameScene, name: str) -> list[Row]:
        wishes = dict.fromkeys(Action(f"{action[:-2]}{name}") for action in scene.legal if _on_farm(action))
        return [rows.refused_row(scene, wish) for wish in wishes]

    def _tools(self, scene: GameScene, has_answer: bool) -> Markup:
        selection = self._selection
        words, step = scene.words, scene.state.agenda[-1]
        may_release = any(a.verb == "release" for a in scene.legal) and not isinstance(step, HouseAnimals)
        may_release &= self._singly or not has_answer
        return joined(
            has_answer
            and button(
                "gc-tool", f"singly {not self._singly:d}", words("whole.singly"), pressed=self._singly
            ),
            bool(selection.spaces)
            and "fences" not in _jobs(scene)
            and button("gc-tool", "clear", words("board.clear")),
            may_release
            and button("gc-tool", "releasing", words("board.release"), pressed=selection.releasing),
        )

    def _dialog(self, scene: GameScene, seat: int) -> Markup:
        selection = self._selection
        if selection.window == "pad":
            return windows.scores_window(scene)
        if selection.window in _SHELVES:
            return windows.cards_window(scene, seat, _SHELVES[selection.window])
        if selection.window:
            return NOTHING
        offered = {_OFFERED[job] for job in _jobs(scene) if job in _OFFERED}
        offered |= {"majors" for action in scene.legal if offered and action.verb == "buy"}  # AI-23
        shelves = sorted(offered, reverse=True)
        return windows.cards_window(scene, seat, shelves) if shelves else NOTHING
