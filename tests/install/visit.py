"""Shows games, and takes every way to a file, in whatever surroundings it is started.

It prints what each use gave: "done", or the error. Its arguments are a folder to use, and games to show.
"""

import json
import sys
from pathlib import Path

import gamecore as gc
from gamecore.teaching.progress import SavedProgress

NAME = "Łódź città Ω"  # Neither ASCII nor Latin-1 can spell it.


def show_everything(title):
    game = gc.new_game(title, seed=1)
    gc.table(game, lang="it")
    gc.rulebook(title, lang="it").search("città")
    gc.exercises(title, lang="it")._repr_mimebundle_()
    gc.lesson(title, lang="it", learner=NAME)
    SavedProgress(NAME).mark(title, 1)


def uses(file, titles):
    game, board = gc.new_game("thebes", seed=1), gc.maps.load("thebes")
    return {
        **{f"show {title}": lambda title=title: show_everything(title) for title in titles},
        "write game": lambda: game.save(f"{file}.json"),
        "write map": lambda: gc.maps.save(board, f"{file}.csv"),
        "write atlas": lambda: gc.atlas.save_page(board, f"{file} atlas.html"),
        "write aid": lambda: gc.rulebook("thebes").player_aid(f"{file} aid.html"),
        "write sheets": lambda: gc.exercises("thebes").save_sheets(f"{file} sheets.html"),
        "write results": lambda: gc.simulate("thebes", games=1, workers=1, out=f"{file} results.csv"),
        "read game": lambda: gc.load_game(f"{file}.json"),
        "read map": lambda: gc.maps.load(f"{file}.csv"),
        "read results": lambda: gc.study.load(f"{file} results.csv"),
        "read lesson": lambda: gc.lesson(f"{file} absent.txt"),
        "read work": lambda: gc.exercises("thebes").collect(f"{file} absent"),
    }


if __name__ == "__main__":
    outcomes = {}
    for name, use in uses(Path(sys.argv[1], NAME), sys.argv[2:]).items():
        try:
            use()
            outcomes[name] = "done"
        except Exception as error:
            outcomes[name] = f"{'refused' if isinstance(error, gc.GameError) else repr(error)}: {error}"
    print(json.dumps(outcomes))
