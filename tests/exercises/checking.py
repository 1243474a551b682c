"""Sets an exercise against a solver that sees only what the student sees, and uses no code of the rules."""

import csv
from functools import cache

from gamecore.registry import DATA
from gamecore.teaching.exercises.sheet import Sheet

SEEDS = 50
LANGUAGES = ("en", "it")


@cache
def table(game, name):
    with (DATA / game / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def numbers(value):
    """Return the right and the wrong ways to type a number."""
    return [str(value)], [str(value - 1), str(value + 1)]


def check(game, kind, solver):
    """`solver(key, asked, figures, lang)` returns answers that must be right, and answers that must not."""
    answers, codes = set(), set()
    for seed in range(SEEDS):
        sheet = Sheet(game, f"Student {seed}", [kind])
        (task,) = sheet.tasks
        question = task.exercise.question
        figures = {figure.key: figure.values for figure in task.exercise.figures}
        for lang in LANGUAGES:
            right, wrong = solver(question.key, question.values, figures, lang)
            key = task.exercise.answer.model(sheet.words[lang])
            expected = dict.fromkeys([key, *right], "right") | dict.fromkeys(wrong, "wrong")
            assert right and wrong and key not in wrong
            assert {text: sheet.mark(task, text).outcome for text in expected} == expected, (seed, question)
        answers.add(right[0])
        codes.add(task.exercise.code)
    assert len(answers) > 1 and len(codes) > SEEDS / 2


def walks(neighbours, start, steps):
    """Return every walk of so many steps that visits no place twice."""
    found = [[start]]
    for _ in range(steps):
        found = [[*walk, place] for walk in found for place in neighbours[walk[-1]] if place not in walk]
    return found


def ways(neighbours, start, end):
    """Return the shortest ways between two places, and those one step longer."""
    steps = next(n for n in range(9) if any(walk[-1] == end for walk in walks(neighbours, start, n)))
    return [[walk for walk in walks(neighbours, start, n) if walk[-1] == end] for n in (steps, steps + 1)]


def typed_routes(neighbours, start, end, name):
    shortest, longer = ways(neighbours, start, end)
    right = [", ".join(map(name, part)) for way in shortest for part in (way, way[1:-1])]
    jump = shortest[0][:1] + shortest[0][2:]
    return right, [" - ".join(map(name, way)) for way in (jump, *longer[:3])]
