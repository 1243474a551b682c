"""The `gamecore` command. Each subcommand is a module of `gamecore.commands`."""

import sys

import typer

from gamecore.commands import lab
from gamecore.commands.app import serve_app
from gamecore.commands.lessons import show_lessons
from gamecore.commands.map import show_map
from gamecore.commands.rules import show_rules
from gamecore.commands.simulate import run_simulation
from gamecore.errors import GameError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command("app")(serve_app)
app.command("lab")(lab.open_lab)
app.command("lessons")(show_lessons)
app.command("map")(show_map)
app.command("rules")(show_rules)
app.command("simulate")(run_simulation)


@app.callback()
def _about() -> None:
    """Learn, play and analyse board games."""


def main() -> None:
    try:
        app()
    except GameError as error:
        sys.exit(f"gamecore: {error}")


if __name__ == "__main__":
    main()
