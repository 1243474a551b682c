"""Times the atlas on large maps, beside pandas and NetworkX used by hand: python -m benchmarks.maps"""

import gc
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import pandas as pd

from gamecore import maps

RUNS = 7
SIZES = (10_000, 30_000, 100_000)
MOST_RATIO = 2
MOST_GROWTH = 1.5  # In time for each connection, from the smallest size to the largest.


def write_map(path: Path, connections: int, places: int) -> tuple[str, str]:
    """Write a ring with random chords, and return two places on opposite sides of it."""
    rng = random.Random(connections)
    pairs = [(i, (i + 1) % places) for i in range(places)]
    pairs += [(a, b) for a, b in (rng.sample(range(places), 2) for _ in range(connections - places))]
    rows = (f"Town {a},Town {b},{rng.randint(1, 99)}\n" for a, b in pairs)
    path.write_text("from,to,cost\n" + "".join(rows))
    return "Town 0", f"Town {places // 2}"


def with_gamecore(path: Path, a: str, b: str) -> float:
    return maps.route(maps.load(path), a, b).cost


def by_hand(graph_type: type, path: Path, a: str, b: str) -> float:
    graph: nx.Graph[str] = nx.from_pandas_edgelist(
        pd.read_csv(path), "from", "to", "cost", create_using=graph_type
    )
    return float(nx.bidirectional_dijkstra(graph, a, b, weight="cost")[0])


def medians(contenders: list[Callable[[], float]]) -> list[float]:
    """Run the contenders in turn, so that a busy spell of the machine falls on all of them."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(RUNS):
        for taken, contender in zip(times, contenders, strict=True):
            gc.collect()
            start = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def main() -> int:
    print("connections  gamecore  by hand, MultiGraph  by hand, Graph (loses parallels)")
    each, ratio = [], 0.0
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            path = Path(folder, "map.csv")
            trip = (path, *write_map(path, size, size // 5))
            if with_gamecore(*trip) != by_hand(nx.MultiGraph, *trip):
                sys.exit("The two disagree on the cost.")
            peers = [partial(by_hand, graph_type, *trip) for graph_type in (nx.MultiGraph, nx.Graph)]
            ours, multi, simple = medians([partial(with_gamecore, *trip), *peers])
            each.append(ours / size)
            ratio = ours / multi
            print(
                f"{size:>11,}  {ours:6.3f} s  {multi:9.3f} s ({ratio:.2f}x)  "
                f"{simple:9.3f} s ({ours / simple:.2f}x)"
            )
    growth = each[-1] / each[0]
    print(f"Time for each connection grows {growth:.2f}x from {SIZES[0]:,} to {SIZES[-1]:,}.")
    return int(ratio > MOST_RATIO or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
