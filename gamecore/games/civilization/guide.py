"""What the atlas needs to know about this board, beyond its graph."""

from collections.abc import Iterable

from gamecore.games.civilization.rules import reach
from gamecore.games.civilization.rules.board import LAND, SEA, find_layout, shapes
from gamecore.games.civilization.rules.components import FOLDER, Row, table
from gamecore.maps.guide import Chosen, Guide, Modifier, Outlines
from gamecore.maps.names import Map

VIEWS = {"west": (0, 170, 400, 430), "aegean": (350, 190, 580, 340), "east": (440, 80, 800, 314)}
KEY = {"population_limit": "•••", "city_site": "■", "flood_plain": "☰", "volcano": "▲", "start": "★"}


def _caption(area: Row, is_start: bool) -> str:
    site = {"black": KEY["city_site"], "white": "□"}.get(area["city_site"], "")
    return (
        "•" * int(area["population_limit"])
        + site
        + KEY["volcano"] * bool(area["volcano"])
        + KEY["start"] * is_start
    )


class CivilizationGuide(Guide):
    folder = FOLDER / "atlas"
    modifiers = (Modifier("cloth_making", "C-42", "ship"), Modifier("astronomy", "C-46", "star"))
    worth = "population_limit"
    has_costs = False

    def word(self, key: str, lang: str) -> str | None:
        nations = {f"start.{row['nation']}": row[f"name_{lang}"] for row in table("starts")}
        return nations.get(key) or super().word(key, lang)

    def outlines(self) -> Outlines:
        drawn = shapes()
        room = {area: radius for area, (_, _, radius) in drawn["anchors"].items()}
        starts = {row["area"] for row in table("starts") if row["nation"] in find_layout(None)["nations"]}
        captions = {
            row["id"]: _caption(row, row["id"] in starts) for row in table("areas") if row["id"] in room
        }
        plains = tuple(row["id"] for row in table("areas") if row["flood_plain"])
        return Outlines(
            tuple(drawn["size"]), drawn["areas"], drawn["land"], room, VIEWS, captions, plains, KEY
        )

    def closed(self, graph: Map, chosen: Chosen) -> set[str]:
        """Open sea is closed without Astronomy (C-46)."""
        return set() if chosen.get("astronomy") else {a for a in graph if reach.is_open_sea(graph, a)}

    def turns(
        self, graph: Map, starts: Iterable[str], kinds: frozenset[str] | None, chosen: Chosen
    ) -> dict[str, int]:
        advances = {modifier.id: chosen.get(modifier.id, False) for modifier in self.modifiers}
        return reach.turns_from(graph, starts, (LAND, SEA) if kinds is None else kinds, **advances)


GUIDE = CivilizationGuide()
