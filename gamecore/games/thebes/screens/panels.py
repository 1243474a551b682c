"""Thebes in the shared table: it keeps the selection, and gathers the parts of the picture."""

from pathlib import Path

from markupsafe import Markup

from gamecore.games.thebes.rules import ThebesState
from gamecore.games.thebes.rules.digging import DIG_WEEKS, EXTRAS
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.screens import dig_dialog, draws, map_view, mats, rows, windows
from gamecore.games.thebes.screens.art import GameScene
from gamecore.games.thebes.screens.map_view import trip_text, trip_weeks
from gamecore.games.thebes.screens.selection import Selection
from gamecore.games.thebes.screens.spots import spots
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined
from gamecore.screens.scene import Panels, Picture, Spot
from gamecore.screens.screen import command


class ThebesPanels(Panels[ThebesState]):
    stylesheets = (Path(__file__).with_name("table.css"),)

    def __init__(self, state: ThebesState) -> None:
        self._selection = Selection()

    def forget(self) -> None:
        self._selection = Selection()

    def follow(self, scene: GameScene, seen: int) -> None:
        if self._selection.saw_result:
            self._selection.saw_result, self._selection.results_from = False, seen

    @command
    def place(self, scene: GameScene, name: str) -> None:
        if name not in scene.state.components.places:
            return
        if name != self._selection.place:
            self._selection = Selection(name, flying=self._selection.flying, saw_result=True)
        self._selection.window = ""

    @command
    def unselect(self) -> None:
        self._selection = Selection(flying=self._selection.flying, saw_result=True)

    @command
    def weeks(self, scene: GameScene, number: int) -> str | None:
        """Weeks that the rules forbid are tried, so that the table says why."""
        site = self._selection.place
        if not site or site not in SITES or number not in DIG_WEEKS:
            return None
        if (dig := self._selection.dig(scene.state, site, number)) not in scene.legal:
            return scene.play(dig)
        self._selection.weeks = number
        return None

    @command
    def extra(self, name: str) -> None:
        if self._selection.place and name in EXTRAS:
            self._selection.extras ^= {name}

    @command
    def fly(self, scene: GameScene) -> None:
        if scene.can_act and scene.state.players[scene.state.to_move or 0].zeppelins:
            self._selection.flying = not self._selection.flying

    @command
    def window(self, name: str = "") -> None:
        self._selection.window = "" if self._selection.window == name else name

    def draw(self, scene: GameScene) -> Picture:
        state, words, selection = scene.state, scene.words, self._selection
        picture = Picture(
            subtitle=words("board.subtitle", players=len(state.players)),
            clock=mats.time_track(scene, self._planned_weeks(scene)),
            layers=map_view.layers(scene, selection.flying),
            pieces=map_view.standing(scene, selection.place, selection.flying),
            dialog=self._dialog(scene),
            mats=mats.mats(scene),
            tools=self._tools(scene),
            shows_refused=selection.place is not None,
        )
        if selection.place is not None and selection.place in SITES:
            picture.notes = dig_dialog.site_notes(scene, selection.place)
        if scene.can_act and state.to_move is None:
            picture.prompt, picture.rows = draws.ask(scene)
        elif scene.can_act and state.to_move is not None:
            picture.rows = rows.turn_rows(scene, selection, state.players[state.to_move])
            picture.prompt = words("prompt.turn")
            if place := selection.place:
                picture.prompt = words(
                    "prompt.place", place=place, trip=trip_text(scene, place, selection.flying)
                )
        return picture

    def spots(self, scene: GameScene) -> dict[str, Spot]:
        return spots(scene.state)

    def _planned_weeks(self, scene: GameScene) -> int:
        place, selection = self._selection.place, self._selection
        if place is None or scene.state.to_move is None:
            return 0
        digging = dig_dialog.chosen_weeks(scene, selection, place) if place in SITES else None
        return trip_weeks(scene.state, place, selection.flying) + (digging or 0)

    def _dialog(self, scene: GameScene) -> Markup:
        selection = self._selection
        match selection.window.split():
            case ["places"]:
                return windows.places_window(scene, selection.flying)
            case ["piles"]:
                return windows.piles_window(scene)
            case ["mat", seat] if seat in map(str, range(len(scene.state.players))):
                return windows.player_window(scene, int(seat))
        if selection.place is not None and selection.place in SITES:
            return dig_dialog.dig_dialog(scene, selection, selection.place)
        return NOTHING if selection.saw_result else dig_dialog.result_dialog(scene, selection.results_from)

    def _tools(self, scene: GameScene) -> Markup:
        state, words, selection = scene.state, scene.words, self._selection
        may_fly = scene.can_act and state.to_move is not None and state.players[state.to_move].zeppelins > 0
        return joined(
            selection.place is not None and button("gc-tool", "unselect", words("board.everywhere")),
            button("gc-tool", "window places", words("board.places")),
            button("gc-tool", "window piles", words("board.piles")),
            may_fly
            and button(
                "gc-tool", "fly", icon("zeppelin", 15), " ", words("board.fly"), pressed=selection.flying
            ),
        )
