"""Uses all of gamecore's data and every way to a file, in whatever surroundings it is started.

It prints what each use gave: "done", or the error. The argument is a folder to read and write in.
"""

import json
import sys
from pathlib import Path

import gamecore as gc
from gamecore.registry import GAMES

NAME = "Łódź città"  # Neither ASCII nor Latin-1 can spell it.


def show_everything(title):
    game = gc.new_game(title, seed=1)
    table = gc.table(game, lang="it")
    game.play(gc.hint(game)[0].action if title == "thebes" else game.legal_actions()[0])
    table.close()
    gc.rulebook(title, "it").search("città")
    for widget in (gc.lesson(title, "it", learner=NAME), gc.exercises(title, lang="it")):
        widget._repr_mimebundle_()


def uses(file):
    game, board = gc.new_game("thebes", seed=1), gc.maps.load("thebes")
    return {
        **{f"show {title}": lambda title=title: show_everything(title) for title in GAMES.names()},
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
    for name, use in uses(Path(sys.argv[1], NAME)).items():
        try:
            use()
            outcomes[name] = "done"
        except Exception as error:
            outcomes[name] = f"{'refused' if isinstance(error, gc.GameError) else repr(error)}: {error}"
    print(json.dumps(outcomes))
