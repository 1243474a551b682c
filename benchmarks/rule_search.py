"""How often the rule book's search has a right rule first, and among its first three.

    python -m benchmarks.rule_search [--misses] [FILE ...]

A file has the columns game, lang, question and rules (the ids that answer it, with spaces between).
"""

import argparse
from pathlib import Path

import gamecore as gc
from gamecore.engine.tables import read_csv

QUESTIONS = Path(__file__).resolve().parent.parent / "tests" / "rulebook"


def first_three(row: dict[str, str]) -> list[str]:
    return [rule.id for rule in gc.rulebook(row["game"], row["lang"]).search(row["question"], 3)]


def misses(file: Path, among: int = 3) -> list[dict[str, str]]:
    return [row for row in read_csv(file) if not set(first_three(row)[:among]) & set(row["rules"].split())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(QUESTIONS.glob("*.csv")))
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    for file in arguments.files:
        total, missed = len(read_csv(file)), misses(file)
        first = total - len(misses(file, among=1))
        print(f"{file.name}: of {total}, {first} first and {total - len(missed)} in the first three")
        for row in missed if arguments.misses else ():
            print(f"  {row['question']!r} wants {row['rules']}, got {' '.join(first_three(row))}")


if __name__ == "__main__":
    main()
