"""`gamecore review`: write a finished game's review as one web page."""

import os
import warnings
from pathlib import Path
from typing import Annotated

import typer

from gamecore.errors import GameError, GameWarning
from gamecore.files import WEB_PAGE, path_ending_in, read_up_to, write_atomically


def write_review(
    file: Annotated[Path, typer.Argument(help="A saved game that is over.")],
    out: Annotated[
        Path | None, typer.Option(help="The .html file to write. By default, one beside the game.")
    ] = None,
    lang: Annotated[str, typer.Option(help="The language of the page: en or it.")] = "en",
    public_url: Annotated[str, typer.Option(help="Your site's address, for links to its lessons.")] = "",
) -> None:
    """Write the review of a finished game as one page."""
    from gamecore.bots.reviews import Review
    from gamecore.bots.search import SearchBot
    from gamecore.engine.game import load_game
    from gamecore.hosts.server import public_address
    from gamecore.screens.table.review_page import MADE_HERE, page

    site = public_url and public_address(public_url)
    with warnings.catch_warnings(action="ignore", category=GameWarning):  # Said below, if it matters.
        game = load_game(file)
    game.seek(len(game.history.line()) - 1)  # It may have been saved while looking back.
    if not game.is_over:
        raise GameError(f"The game in {file} is not over, so it cannot be reviewed yet.")
    if not game.move_number:
        raise GameError(f"The game in {file} has no moves that today's rules can replay.")
    target = path_ending_in(out or file.with_name(f"{file.stem}-review.html"), *WEB_PAGE)
    if not target.parent.is_dir():  # Now, and not after minutes of work.
        raise GameError(f"There is no folder {target.parent}.")
    if os.path.lexists(target) and MADE_HERE.encode() not in read_up_to(target, 500):
        raise GameError(f"{target} already exists and is not a review. Choose another name with --out.")
    if earlier := len(game.earlier_moves):
        typer.echo(
            f"Today's rules cannot replay the game up to move {earlier}; the review starts there.", err=True
        )
    review = Review(game, lang, list(range(len(game.names))), SearchBot())
    with typer.progressbar(length=100, file=typer.get_text_stream("stderr")) as bar:
        for share in review.work():
            bar.update(int(100 * share) - bar.pos)
        bar.update(100 - bar.pos)
    write_atomically(target, page(review, site).encode())
    typer.echo(target)
