"""Thebes in the shared table: it keeps the selection, and gathers the parts of the picture."""

from markupsafe import Markup

from gamecore.games.thebes.rules import ThebesState
from gamecore.games.thebes.rules.components import FOLDER
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.ui import art, dig_dialog, mats, rows
from gamecore.games.thebes.ui.layout import HEIGHT, PROJECTION, WIDTH
from gamecore.games.thebes.ui.map_view import MapView, trip_text, trip_weeks
from gamecore.games.thebes.ui.selection import Selection
from gamecore.ui.geography import land_backdrop
from gamecore.ui.icons import icon
from gamecore.ui.markup import NOTHING, button, joined, tag
from gamecore.ui.panel import Send
from gamecore.ui.scene import Panels, Picture, Scene, Spot, dialog


class ThebesPanels(Panels[ThebesState]):
    stylesheets = (FOLDER / "table.css",)

    def __init__(self, state: ThebesState, send: Send) -> None:
        self._map = MapView(state.components, lambda place: send(f"place {place}"))
        self._selection = Selection()
        self.board = self._map.board
        self.backdrop = land_backdrop(PROJECTION, WIDTH, HEIGHT)

    def forget(self) -> None:
        self._selection = Selection()

    def handle(self, verb: str, argument: str, scene: Scene[ThebesState]) -> None:
        selection = self._selection
        match verb:
            case "place" | "unselect":
                place = argument if argument in scene.state.components.places else None
                if place != selection.place or place is None:
                    self._selection = Selection(place, flying=selection.flying, saw_result=True)
                selection.window = ""
            case "weeks":
                selection.weeks = int(argument)
            case "extra" if selection.place:
                selection.extras ^= {argument}
            case "fly" if scene.can_act and scene.state.players[scene.state.to_move or 0].zeppelins:
                selection.flying = not selection.flying
            case "window":
                selection.window = "" if selection.window == argument else argument

    def draw(self, scene: Scene[ThebesState]) -> Picture:
        state, words, selection = scene.state, scene.words, self._selection
        picture = Picture(
            subtitle=words("board.subtitle", players=len(state.players)),
            clock=mats.time_track(scene, self._planned_weeks(scene)),
            pieces=self._map.pieces(scene, selection.place, selection.flying),
            dialog=self._dialog(scene),
            mats=mats.mats(scene),
            tools=self._tools(scene),
            shows_refused=selection.place is not None,
        )
        if selection.place is not None and selection.place in SITES:
            picture.notes = dig_dialog.site_notes(scene, selection.place)
        if scene.can_act and state.to_move is None:
            picture.prompt, picture.rows = rows.draw_rows(scene)
        elif scene.can_act and state.to_move is not None:
            picture.rows = rows.turn_rows(scene, selection, state.players[state.to_move])
            picture.prompt = words("prompt.turn")
            if place := selection.place:
                picture.prompt = words(
                    "prompt.place", place=place, trip=trip_text(scene, place, selection.flying)
                )
        return picture

    def spots(self, scene: Scene[ThebesState]) -> dict[str, Spot]:
        return {
            **{name: Spot(box.on_board()) for name, box in self._map.landmarks(scene.state).items()},
            **{f"dig {site}": Spot(selector=".gc-dig", command=f"place {site}") for site in SITES},
            "time track": Spot(selector=".gc-track"),
            "year": Spot(selector=".gc-year"),
        }

    def after_draw(self, scene: Scene[ThebesState]) -> None:
        self._map.relabel(scene, self._selection.flying)

    def _planned_weeks(self, scene: Scene[ThebesState]) -> int:
        place, selection = self._selection.place, self._selection
        if place is None or scene.state.to_move is None:
            return 0
        digging = dig_dialog.chosen_weeks(scene, selection, place) if place in SITES else None
        return trip_weeks(scene.state, place, selection.flying) + (digging or 0)

    def _dialog(self, scene: Scene[ThebesState]) -> Markup:
        selection = self._selection
        match selection.window.split():
            case ["places"]:
                return self._places_window(scene)
            case ["piles"]:
                return mats.piles_window(scene)
            case ["mat", seat]:
                return mats.player_window(scene, int(seat))
        if selection.place is not None and selection.place in SITES:
            return dig_dialog.dig_dialog(scene, selection, selection.place)
        return NOTHING if selection.saw_result else dig_dialog.result_dialog(scene)

    def _places_window(self, scene: Scene[ThebesState]) -> Markup:
        """Offer on buttons what a hover and a click on the map give."""
        state, words, flying = scene.state, scene.words, self._selection.flying
        buttons = [
            button(
                "gc-action",
                f"place {place}",
                place in SITES and art.site_disc(place, 18),
                tag("b.gc-grow", words.name(place)),
                state.to_move is not None
                and tag("span.gc-cost", art.weeks_cost(trip_weeks(state, place, flying))),
            )
            for place in state.components.places
        ]
        heading = tag("b.gc-grow", words("board.places"))
        note = tag("small.gc-note", words("board.approximate"))
        return dialog("gc-middle.gc-wide", words, "window", heading, tag("div.gc-places", buttons), note)

    def _tools(self, scene: Scene[ThebesState]) -> Markup:
        state, words, selection = scene.state, scene.words, self._selection
        may_fly = scene.can_act and state.to_move is not None and state.players[state.to_move].zeppelins > 0
        pressed = str(selection.flying).lower()
        return joined(
            selection.place is not None and button("gc-tool", "unselect", words("board.everywhere")),
            button("gc-tool", "window places", words("board.places")),
            button("gc-tool", "window piles", words("board.piles")),
            may_fly
            and button("gc-tool", "fly", icon("zeppelin", 15), " ", words("board.fly"), aria_pressed=pressed),
        )
