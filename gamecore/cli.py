"""The `gamecore` command. Each subcommand is a module of `gamecore.commands`."""

import io
import sys
from typing import Annotated

import typer

import gamecore
from gamecore.commands import lab
from gamecore.commands.app import serve_app
from gamecore.commands.lessons import show_lessons
from gamecore.commands.map import show_map
from gamecore.commands.review import write_review
from gamecore.commands.rules import show_rules
from gamecore.commands.simulate import run_simulation
from gamecore.commands.site import write_site
from gamecore.errors import GameError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command("app")(serve_app)
app.command("lab")(lab.open_lab)
app.command("lessons")(show_lessons)
app.command("map")(show_map)
app.command("review")(write_review)
app.command("rules")(show_rules)
app.command("simulate")(run_simulation)
app.command("site")(write_site)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"gamecore {gamecore.__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Learn, play and analyse board games."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # A Windows pipe would have no arrows.
    try:
        app(prog_name="gamecore")
    except GameError as error:
        sys.exit(f"gamecore: {error}")
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"gamecore: Cannot use {error.filename}: {error.strerror}.")


if __name__ == "__main__":
    main()
