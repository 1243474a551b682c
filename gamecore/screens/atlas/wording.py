"""The atlas's words for one map: the shared messages, its own, and those of the map's game."""

import zlib
from html import escape

from gamecore.engine.words import Words
from gamecore.maps.guide import WORDS, guide_of
from gamecore.maps.names import Map, count_connections, name, priced_links, twins
from gamecore.maps.notes import Note, number
from gamecore.maps.starts import start_name


def figure_text(text: str, limit: int = 60) -> str:
    """Return text that Plotly shows as typed: it would otherwise obey tags, and TeX between dollars."""
    shortened = text if len(text) <= limit else text[: limit - 1] + "…"
    return escape(shortened, quote=False).replace("$", "&#36;")


class MapWords(Words):
    def __init__(self, graph: Map, lang: str) -> None:
        self._graph, self._guide = graph, guide_of(graph)
        super().__init__(lang, [WORDS, *filter(None, [self._guide.folder])])

    def name(self, component: str) -> str:
        return name(self._graph, component, self.lang)

    def start(self, start: str) -> str:
        return start_name(self._graph, start, self.lang)

    def term(self, group: str, word: str) -> str:
        """Translate a kind or a column if we know it; a user's own word stays as typed."""
        return self.get(f"atlas.{group}.{word}", word)

    def number(self, value: float) -> str:
        return number(value, self.lang)

    def cost(self, value: float) -> str:
        return self("atlas.cost_one" if value == 1 else "atlas.cost_many", n=self.number(value))

    def size(self, graph: Map) -> str:
        counts = Note("places", n=len(graph)), Note("connections", n=count_connections(graph))
        return ", ".join(note.text(self.lang) for note in counts)

    def checksum(self, graph: Map) -> str:
        """Say something that changes with any place, connection, cost or value."""
        links = [(a, b, kind, number(cost)) for a, b, kind, cost in priced_links(graph)]
        values = [
            (place, key, number(value) if isinstance(value, float) else str(value))
            for place, data in graph.nodes.items()
            for key, value in data.items()
        ]
        halves = twins(graph)
        total = sum(edge["cost"] / (1 + (link in halves)) for link, edge in graph.edges.items())
        code = zlib.crc32(ascii([sorted(graph), sorted(links), sorted(values)]).encode())
        return self("explorer.checksum", total=self.number(total), code=f"{code:08x}")

    def facts(self, place: str) -> list[str]:
        """Return what is worth saying of a place, from its attributes."""
        data = self._graph.nodes[place]
        if self._guide.folder is None:
            shown = [key for key in data if key not in ("x", "y", "lat", "lon", "name_en", "name_it")]
            return [
                f"{k}: {self.number(data[k]) if isinstance(data[k], float) else data[k]}" for k in shown[:6]
            ]
        keys = (key for field, value in data.items() for key in (f"{field}.{value}", f"{field}.any"))
        found = [key for key in keys if self.has(f"atlas.fact.{key}")]
        values = {key: data[key.partition(".")[0]] for key in found}
        return [
            self(f"atlas.fact.{key}", value=self.start(value) if key == "start.any" else value)
            for key, value in values.items()
        ]
