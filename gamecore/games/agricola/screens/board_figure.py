"""The farms side by side in a Plotly figure, as the table draws them."""

from gamecore.engine import Event
from gamecore.games.agricola.rules.farmyard import COLUMNS, ROWS
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.farm import SIDE, centres, farm_shapes
from gamecore.screens.atlas.wording import figure_text
from gamecore.screens.figure import Figure
from gamecore.screens.icons import SEATS, letters, placed
from gamecore.screens.replay.boards import board, image, labels, lines, tips
from gamecore.screens.theme import CARD, INK, LAND

WIDTH, HEIGHT = COLUMNS * SIDE, len(ROWS) * SIDE
RIM, NAME, STOCK, GAP = 8, 42, 68, 14  # Round a farm, above it, below it, and between two.


def board_figure(scene: art.GameScene, event: Event | None) -> Figure:
    players, words = scene.state.players, scene.words
    columns = {1: 1, 5: 3}.get(len(players), 2)
    across, down = WIDTH + 2 * RIM + GAP, NAME + HEIGHT + STOCK + GAP
    traces, images, about = [], [], {}
    for seat, player in enumerate(players):
        row, column = divmod(seat, columns)
        missing = max(0, (row + 1) * columns - len(players))  # A short row is centred.
        left, top, style = (column + missing / 2) * across, row * down, SEATS[seat]
        x0, x1, y0, y1 = left - RIM, left + WIDTH + RIM, top - NAME, top + HEIGHT + STOCK
        is_acting = event is not None and event.seat == seat
        mat = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        stock = [(x0, top), (x1, top), (x1, y1), (x0, y1), (x0, top)]
        name = {(left + WIDTH / 2, top - NAME / 2): f"<b>{figure_text(scene.name(seat))}</b>"}
        traces += [lines([mat], INK, 0, style.colour), lines([stock], INK, 0, CARD)]
        traces += [lines([mat], INK, 3 if is_acting else 0.6), labels(name, 13, style.ink)]
        shapes = farm_shapes(scene, seat)
        for index, good in enumerate(GOODS):
            if amount := player.goods[good]:
                x = index * WIDTH // len(GOODS)
                shapes.append(
                    placed((x + 4, HEIGHT + 8), art.picture(good, 32), letters(str(amount), 16, 44, 23, INK))
                )
                about[left + x + 20, y1 - STOCK / 2] = [words.count(amount, good)]
        size = WIDTH + 2 * RIM, HEIGHT + RIM + STOCK
        middle = left + WIDTH / 2, top - RIM + size[1] / 2
        images.append(image(shapes, middle, *size, f"{-RIM} {-RIM} {size[0]} {size[1]}"))
        for space, (dx, dy) in centres(player).items():
            about[left + dx, top + dy] = [
                space.upper(),
                words(f"tile.{player.tile_on(space)}"),
            ]
    rows = -(-len(players) // columns)
    box = -RIM - GAP, -NAME - GAP, columns * across - RIM, rows * down - NAME
    return board([*traces, tips(about)], box, LAND, images)
