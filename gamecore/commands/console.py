"""What the commands print."""

import sys

import typer

_PLAIN_SIGNS = str.maketrans({"→": "->", "–": "-", "−": "-", "✓": "ok"})


def say(text: str, err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:  # An old console, or a pipe on Windows.
        text = text.translate(_PLAIN_SIGNS).encode(encoding, "replace").decode(encoding)
    typer.echo(text, err=err)
