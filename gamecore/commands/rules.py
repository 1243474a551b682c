"""`gamecore rules`: look a rule up, or write a player aid, from the command line."""

import shutil
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from gamecore.teaching.courses import lesson_teaching
from gamecore.teaching.rulebook import CARDS, Rule, Rulebook, option_label
from gamecore.widgets.showing import rulebook

INDENT = " " * 8


def _described(rule: Rule, book: Rulebook) -> str:
    words, lesson = book.words, lesson_teaching(book.game, rule.id)
    is_card = rule.topic == CARDS
    lines = [
        rule.text,
        rule.details,
        words(f"rule.{rule.basis}") if is_card else f"{book.heading(rule)} · {words(f'rule.{rule.basis}')}",
        rule.option and words("book.option", option=option_label(rule.option, words)),
        lesson and words("book.lesson", title=lesson.title[book.lang]),
    ]
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    text = "\n".join(
        textwrap.fill(line, width, initial_indent=INDENT, subsequent_indent=INDENT) for line in lines if line
    )
    return f"{words('side.card') if is_card else rule.id:{len(INDENT) - 1}} {text.lstrip()}"


def show_rules(
    game: Annotated[str, typer.Argument(help="The name of a game.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(help="A question in either language, or a rule's id. None lists all."),
    ] = None,
    lang: Annotated[str, typer.Option(help="The language of the answer: en or it.")] = "en",
    limit: Annotated[int, typer.Option(min=1, help="How many answers to show at most.")] = 3,
    aid: Annotated[
        Path | None, typer.Option(help="Write the one-page player aid to this .html file, or in this folder.")
    ] = None,
) -> None:
    """Find the rules that answer a question."""
    book = rulebook(game, lang)
    if aid is not None:
        typer.echo(book.words("book.aid_written", path=book.player_aid(aid)))
        if not words:
            return
    found = book.search(" ".join(words), limit) if words else list(book.values())
    if not found:
        typer.echo(book.words("book.nothing_typed"), err=True)
        raise typer.Exit(1)
    typer.echo("\n\n".join(_described(rule, book) for rule in found))
