"""The Thebes board: the printed map under the pieces, and what can be pointed at and clicked over them."""

from functools import lru_cache

from markupsafe import Markup

from gamecore.engine.words import Words, capitalised
from gamecore.games.thebes.rules import ThebesState, errands
from gamecore.games.thebes.rules.deck import SLOTS
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.screens.art import GameScene
from gamecore.games.thebes.screens.layout import (
    HEIGHT,
    IN_PLAY,
    PROJECTION,
    SEAS,
    WIDTH,
    Box,
    Layout,
    layout_of,
)
from gamecore.games.thebes.screens.pieces import Trip, pieces
from gamecore.screens.frame import legible, view
from gamecore.screens.geography import coast_path, svg_points
from gamecore.screens.markup import tag, when


def trip_text(scene: GameScene, place: str, flying: bool) -> str:
    """Say how far `place` is for the player to move."""
    weeks = trip_weeks(scene.state, place, flying)
    here = scene.state.players[scene.state.to_move or 0].place == place
    return scene.words("board.here") if here else scene.words("board.away", weeks=weeks)


def trip_weeks(state: ThebesState, place: str, flying: bool) -> int:
    player = state.players[state.to_move or 0]
    return errands.trips(state, player, flying and place != player.place)[place]


def card_boxes(state: ThebesState) -> dict[str, Box]:
    """Return where each card on offer lies."""
    on_offer = [id for id in (*reversed(state.exhibitions), *state.display) if id]
    boxes = layout_of(state.components).place_cards(state.components.offer(id).city for id in on_offer)
    return dict(zip(on_offer, boxes, strict=True))


def _sheet(*shapes: object) -> Markup:
    return tag("svg.gc-map", *shapes, viewBox=f"0 0 {WIDTH} {HEIGHT}", aria_hidden="true")


@lru_cache(maxsize=4)
def _land(layout: Layout) -> Markup:
    coast, routes = coast_path(PROJECTION), "".join(f"M{svg_points(route)}" for route in layout.routes)
    new = [tag("path.gc-routes.gc-new-route", d=f"M{svg_points(route)}") for route in layout.new_routes]
    return _sheet(
        tag("path.gc-shoal", d=coast), tag("path.gc-land", d=coast), tag("path.gc-routes", d=routes), new
    )


def _names(layout: Layout, words: Words) -> Markup:
    places = []
    for place, (a, b) in layout.labels.items():
        # A city's name moves away from it as it grows. A site's is far enough already.
        x, y = (a, b) if place in SITES else layout.places[place]
        name = tag("text.gc-map-note.gc-place-name", words.name(place), x=a - x, y=b - y)
        places.append(legible((x, y), name))
    seas = [tag("text.gc-sea-name", words(f"board.{sea}"), x=x, y=y) for sea, (x, y) in SEAS.items()]
    weeks = [
        legible(route[len(route) // 2], tag("text.gc-map-note.gc-place-name", cost, y=4))
        for route, cost in zip(layout.routes, layout.weeks, strict=True)
        if cost != 1  # As every published route is.
    ]
    return _sheet(places, weeks, seas, view("home", *IN_PLAY))


def _target(place: str, box: Box, tip: list[str]) -> Markup:
    x, y, width, height = box.on_board()
    return tag(
        f"span.gc-target{when(x > 0.5, 'gc-tip-left')}",
        data_command=f"place {place}",
        data_tip="\n".join(tip),
        style=f"left:{x:.2%};top:{y:.2%};width:{width:.2%};height:{height:.2%}",
    )


def _targets(scene: GameScene, layout: Layout, flying: bool) -> Markup:
    state, words, targets = scene.state, scene.words, []
    has_mover = state.to_move is not None and not scene.setting_up
    for place, point in layout.places.items():
        tip = [words.name(place), *([trip_text(scene, place, flying)] if has_mover else [])]
        size = 44 if place in SITES else 38
        targets.append(_target(place, Box.around(point, size, size), tip))
    for id, box in card_boxes(state).items():
        card, tip = state.components.offer(id), [capitalised(words.name(id))]
        if id in state.exhibitions:
            tip.append(words("board.slot", slot=SLOTS[state.exhibitions.index(id)]))
        if has_mover:
            trip = trip_weeks(state, card.city, flying)
            tip.append(words("board.in_all", weeks=trip + card.weeks, trip=trip, own=card.weeks))
        targets.append(_target(card.city, box, tip))
    # Places come last, so that they lie on top. The list of places serves a keyboard.
    return tag("div.gc-targets", targets[::-1], aria_hidden="true")


def layers(scene: GameScene, flying: bool) -> dict[str, Markup]:
    layout = layout_of(scene.state.components)
    return {
        "land": _land(layout),
        "names": _names(layout, scene.words),
        "targets": _targets(scene, layout, flying),
    }


def standing(scene: GameScene, chosen: str | None, flying: bool) -> Markup:
    """Return the pieces, with the trip to the `chosen` place."""
    state, layout = scene.state, layout_of(scene.state.components)
    cards, trip = card_boxes(state), None
    if chosen and state.to_move is not None and chosen != state.players[state.to_move].place:
        path = layout.trip(state.players[state.to_move].place, chosen, flying)
        weeks = scene.words.count(trip_weeks(state, chosen, flying), "weeks")
        trip = Trip(path, weeks, layout.label_spot(path, cards.values()))
    return pieces(scene, layout, cards, chosen, trip)
