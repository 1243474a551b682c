"""python -m benchmarks.waits [FILTER]

FILTER is a regular expression for a row's door and title, such as "screen explorer" or "^(app|site)".
"""

import compileall
import os
import re
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import gamecore as gc
from benchmarks.waits import doors
from benchmarks.waits.cases import cases
from benchmarks.waits.inputs import Inputs
from benchmarks.waits.meter import Wait

MOST_SECONDS = 1  # With nothing to show for them.
MOST_GROWTH, LEAST_TELLING = 15, 0.2  # For ten times the input. Shorter times are mostly noise.
HEAD = "| Door | Case | Processor, s | Clock, s | Memory, MB | Growth | Progress | Misses |"


def row(door: str, title: str, waits: list[Wait]) -> str:
    small, large = waits[0], waits[-1]
    growth = large.processor / small.processor
    misses = ["silent"] * any(wait.processor > MOST_SECONDS and not wait.progress for wait in waits)
    misses += ["growth"] * (growth > MOST_GROWTH and large.processor > LEAST_TELLING)
    figures = (" → ".join(f"{wait[i]:.{digits}f}" for wait in waits) for i, digits in enumerate((2, 2, 0)))
    cells = door, title, *figures, f"×{growth:.1f}" * (len(waits) > 1), large.progress, ", ".join(misses)
    return f"| {' | '.join(cells)} |"


def main() -> None:
    warnings.simplefilter("ignore", gc.GameWarning)
    source = Path(gc.__file__).parent
    os.environ["PYTHONPATH"] = str(source.parent)  # For the servers, which run in other folders.
    compileall.compile_dir(source, quiet=1)  # As an installation has it.
    for name in dir(gc):  # The doors that start a new process count the imports.
        getattr(gc, name)
    rows = []
    with tempfile.TemporaryDirectory() as folder, doors.servers:
        tempfile.tempdir = os.environ["GAMECORE_HOME"] = folder
        for door, title, case in cases():
            if re.search(" ".join(sys.argv[1:]), f"{door} {title}"):
                runs = [partial(case, Inputs(Path(folder), n)) for n in ((1, 10) if "→" in title else (1,))]
                waits = [run() if door in ("app", "site", "notebook") else doors.apart(run) for run in runs]
                rows.append((max(waits).processor, row(door, title, waits)))
                print(rows[-1][1], file=sys.stderr)
    print(HEAD, re.sub("[^|]+", " --- ", HEAD), *(line for _, line in sorted(rows, reverse=True)), sep="\n")


if __name__ == "__main__":
    main()
