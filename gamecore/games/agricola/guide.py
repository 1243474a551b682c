"""What the atlas needs to know about the farmyard, beyond its graph."""

from gamecore.games.agricola.rules.components import FOLDER
from gamecore.games.agricola.rules.farmyard import COLUMNS, ROWS, farmyard
from gamecore.maps.guide import Guide, Outlines

HALF = 0.47  # Of a space's width, leaving a path between spaces.
CORNERS = ((-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF), (-HALF, -HALF))


class AgricolaGuide(Guide):
    folder = FOLDER / "atlas"

    def outlines(self) -> Outlines:
        squares = {
            space: [[[at["x"] + dx, at["y"] + dy] for dx, dy in CORNERS]]
            for space, at in farmyard().nodes(data=True)
        }
        return Outlines((COLUMNS, len(ROWS)), squares, room=dict.fromkeys(squares, HALF))


GUIDE = AgricolaGuide()
