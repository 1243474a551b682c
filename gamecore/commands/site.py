"""`gamecore site`: build the app and the course as plain files."""

from pathlib import Path
from typing import Annotated

import typer


def write_site(folder: Annotated[Path, typer.Argument(help="New, empty, or an earlier site.")]) -> None:
    """Build the app and the course as plain files for any web host. It needs Node.js and npm."""
    from gamecore.site.build import build_site

    typer.echo("Building the site. The first time takes about a minute.")
    build_site(folder)
    typer.echo(f"The site is in {folder}. Copy that folder to a web host.")
