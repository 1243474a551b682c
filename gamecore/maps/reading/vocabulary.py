"""The English and Italian headings that people give their columns."""

import re

from gamecore.maps.names import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


SOURCE = _words("from, source, src, origin, start, departure, da, dal, origine, partenza, inizio, sorgente")
TARGET = _words("to, target, dst, dest, destination, end, arrival, a, al, destinazione, arrivo, fine, verso")
PLACE = _words(
    "place, city, town, node, vertex, area, region, territory, station, site, location, country, province, "
    "point, space, stop, name, id, luogo, citta, nodo, regione, territorio, stazione, sito, localita, paese, "
    "provincia, punto, casella, fermata, nome, posto, zona"
)
COST = _words("cost, costs, costo, costi, weight, peso")
MEASURE = _words(
    "distance, dist, length, len, weeks, days, hours, minutes, turns, time, duration, price, km, miles, "
    "value, steps, moves, fare, toll, distanza, lunghezza, settimane, giorni, ore, minuti, turni, tempo, "
    "durata, prezzo, miglia, chilometri, valore, passi, mosse, pedaggio"
)
KIND = _words(
    "kind, type, mode, transport, terrain, layer, tipo, tipologia, genere, mezzo, trasporto, terreno"
)
NEIGHBOURS = _words(
    "neighbours, neighbors, neighbour, neighbor, adjacent, adjacency, adjacencies, borders, connections, "
    "links, connected, vicini, vicino, confini, confinanti, confina, adiacenti, adiacenze, collegamenti"
)
NEIGHBOUR = _words("neighbour, neighbor, vicino")
ONE_WAY = _words("one way, oneway, directed, senso unico")
NEVER_A_COST = _words(
    "id, key, index, no, nr, n, number, row, year, date, note, notes, numero, riga, anno, data"
)
YES = _words("yes, y, true, 1, x, si, sì, vero, directed, ✓")
NO = _words("no, n, false, 0, falso, undirected, ")
NO_ROAD = _words("-, --, –, —, ., /, inf, infinity, ∞, na, n/a, nan, none, null, ")
TOTAL = _words("total, totals, grand total, sum, totale, totali, somma, totale complessivo")
COORDINATES = {
    **dict.fromkeys(("lat", "latitude", "latitudine"), "lat"),
    **dict.fromkeys(("lon", "lng", "long", "longitude", "longitudine"), "lon"),
    "x": "x",
    "y": "y",
}
_FIRST, _SECOND = _words("a, 1, one, uno"), _words("b, 2, two, due")


def words(heading: str) -> list[str]:
    """Split "fromCity", "Distance (km)" or "node1" into plain words."""
    return re.findall(r"[^\W\d]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])))


def is_a(heading: str, vocabulary: frozenset[str]) -> bool:
    return " ".join(words(heading)) in vocabulary


def mentions(heading: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(heading))


def _end_named(heading: str) -> str:
    """Return what is left of "From city" or "Città di arrivo" without the word for a place."""
    return " ".join(word for word in words(heading) if word not in PLACE and word != "di")


def end_columns(row: list[str]) -> tuple[int, int] | None:
    """Return the columns whose headings name the two ends of a connection, if there are such."""
    ends = [_end_named(cell) for cell in row[:200]]
    for first, second in ((SOURCE, TARGET), (_FIRST, _SECOND), ({"u"}, {"v"})):
        a = next((i for i, end in enumerate(ends) if end in first), None)
        b = next((i for i, end in enumerate(ends) if end in second), None)
        if a is not None and b is not None and not (words(row[a])[0].isdigit() or words(row[b])[0].isdigit()):
            return a, b
    return None


def neighbour_columns(row: list[str]) -> tuple[int, int] | None:
    """Return the columns headed like "place" and "neighbours", if there are such."""
    place = next((i for i, cell in enumerate(row[:200]) if mentions(cell, PLACE)), None)
    listed = next((i for i, cell in enumerate(row[:200]) if i != place and mentions(cell, NEIGHBOURS)), None)
    return None if place is None or listed is None else (place, listed)
