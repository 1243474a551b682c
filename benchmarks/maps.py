"""Times the atlas on large maps, beside pandas and NetworkX used by hand: python -m benchmarks.maps"""

import gc
import math
import random
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_lowercase

import networkx as nx
import pandas as pd

from gamecore import maps

RUNS = 7
SIZES = (10_000, 30_000, 100_000)
MOST_RATIO = 2
MOST_GROWTH = 1.5  # In time for each connection, from the smallest size to the largest.


def write_map(path: Path, connections: int, varied: bool) -> tuple[str, str]:
    """Write a ring with random chords, and return two places on opposite sides of it.

    A varied map has made-up names, costs with decimals, and kinds: more for the reader to check.
    """
    rng, count = random.Random(connections), connections // 5
    names = [
        "".join(rng.choices(ascii_lowercase, k=9)).title() if varied else f"Town {i}" for i in range(count)
    ]
    pairs = [[names[i - 1], names[i]] for i in range(count)]
    pairs += [rng.sample(names, 2) for _ in range(connections - count)]
    lines = ["from,to,cost,kind" if varied else "from,to,cost"]
    for a, b in pairs:
        details = f"{rng.uniform(1, 999):.2f},{rng.choice(['land', 'sea'])}" if varied else rng.randint(1, 99)
        lines.append(f"{a},{b},{details}")
    path.write_text("\n".join(lines))
    return names[0], names[count // 2]


def with_gamecore(path: Path, a: str, b: str) -> float:
    return maps.route(maps.load(path), a, b).cost


def by_hand(graph_type: type, path: Path, a: str, b: str) -> float:
    graph: nx.Graph[str] = nx.from_pandas_edgelist(
        pd.read_csv(path), "from", "to", True, create_using=graph_type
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


def meets_targets(path: Path, varied: bool) -> bool:
    print(f"{'Varied' if varied else 'Plain':<11}  gamecore  by hand, MultiGraph  by hand, simple Graph")
    each, peer_each, ratio = [], [], 0.0
    for size in SIZES:
        trip = (path, *write_map(path, size, varied))
        if not math.isclose(with_gamecore(*trip), by_hand(nx.MultiGraph, *trip)):
            sys.exit("The two disagree on the cost.")
        peers = [partial(by_hand, graph_type, *trip) for graph_type in (nx.MultiGraph, nx.Graph)]
        ours, multi, simple = medians([partial(with_gamecore, *trip), *peers])
        each.append(ours / size)
        peer_each.append(multi / size)
        ratio = ours / multi
        beside = f"{multi:9.3f} s ({ratio:.2f}x)  {simple:9.3f} s ({ours / simple:.2f}x)"
        print(f"{size:>11,}  {ours:6.3f} s  {beside}")
    growth = each[-1] / each[0]
    print(f"Time for each connection grows {growth:.2f}x from {SIZES[0]:,} to {SIZES[-1]:,}.")
    print(f"By hand it grows {peer_each[-1] / peer_each[0]:.2f}x.")
    return ratio <= MOST_RATIO and growth <= MOST_GROWTH


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        results = [meets_targets(Path(folder, "map.csv"), varied) for varied in (False, True)]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
