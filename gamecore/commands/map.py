"""`gamecore map`: a map's report, a route on it, or a page of it, from the command line."""

import re
from pathlib import Path
from typing import Annotated, cast

import typer

from gamecore.errors import GameError, MapError
from gamecore.messages import language

MOST_TIES_SHOWN = 10


def _column(text: str | None) -> str | int | bool | None:
    if text is not None and text.casefold() in ("none", "false"):
        return False
    return int(text) if text is not None and text.isdecimal() else text


def _as_option(advice: re.Match[str]) -> str:
    name, value = advice["name"].replace("_", "-"), advice["value"]
    if name in ("directed", "header") and value:
        return f"{advice['verb'] or ''}--{'no-' * (value == 'False')}{name}"
    return f"{advice['verb'] or ''}--{name} {'none' if value == 'False' else value}".rstrip()


def _as_options(message: str) -> str:
    """Turn the advice "pass cost='km'" into "pass --cost 'km'"."""
    from gamecore.maps.reading.model import ADVICE

    return ADVICE.sub(_as_option, message)


def show_map(
    file: Annotated[str, typer.Argument(help="A map file, or the name of a board.")],
    start: Annotated[str | None, typer.Option("--from", help="Where a route starts.")] = None,
    end: Annotated[str | None, typer.Option("--to", help="Where it ends.")] = None,
    by: Annotated[
        list[str] | None, typer.Option(help="Use only this kind of connection; may be repeated.")
    ] = None,
    modifiers: Annotated[
        list[str] | None,
        typer.Option("--with", help="Switch on a modifier, such as car or astronomy; may be repeated."),
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write a page that needs no network.")] = None,
    export: Annotated[Path | None, typer.Option(help="Write the map as .csv, .graphml or .json.")] = None,
    places: Annotated[Path | None, typer.Option(help="A table with a row for each place.")] = None,
    lang: Annotated[str, typer.Option(help="en or it.")] = "en",
    source: Annotated[
        str | None, typer.Option(help="The column of one end, by name or number from 0.")
    ] = None,
    target: Annotated[str | None, typer.Option(help="The column of the other end.")] = None,
    cost: Annotated[str | None, typer.Option(help="The column of costs, or 'none'.")] = None,
    kind: Annotated[str | None, typer.Option(help="The column of kinds, or 'none'.")] = None,
    directed: Annotated[bool | None, typer.Option(help="Whether connections are one-way.")] = None,
    header: Annotated[bool | None, typer.Option(help="Whether the first row holds headings.")] = None,
    shape: Annotated[str | None, typer.Option(help="edges, neighbours or matrix.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    separator: Annotated[str | None, typer.Option(help="The character between values.")] = None,
    decimal: Annotated[str | None, typer.Option(help="The decimal mark: . or ,")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1250.")] = None,
    no_connection: Annotated[
        str | None, typer.Option(help="What a matrix holds where there is none.")
    ] = None,
) -> None:
    """Say how a map is connected, or find the cheapest route on it."""
    from gamecore.maps import save  # NetworkX would double the start of every other command.
    from gamecore.maps.loading import read
    from gamecore.maps.names import find_place, fold
    from gamecore.maps.network import Network
    from gamecore.maps.notes import explain, sentences
    from gamecore.maps.reading.model import Findings, Options, Shape
    from gamecore.maps.reports import Report
    from gamecore.maps.routes import Route, find_route

    lang = language(lang)
    if (start is None) != (end is None):
        raise GameError("A route needs both --from and --to.")
    if html and export and html.resolve() == export.resolve():
        raise GameError("Give --html and --export a file each.")
    for output in filter(None, (html, export)):
        if output.exists() and any(
            given.exists() and output.samefile(given) for given in (Path(file), places or Path(file))
        ):
            raise GameError(f"Writing {output} would replace the file being read. Choose another name.")
    findings = Findings()
    try:
        columns = _column(source), _column(target), _column(cost), _column(kind)
        options = Options(
            *columns,
            cast("Shape", shape),
            header,
            directed,
            separator,
            decimal,
            encoding,
            int(sheet) if sheet and sheet.isdecimal() else sheet,
            no_connection,
        )
        graph = read(file, places, options, findings)
        typer.echo(sentences(findings.understood, lang, ", "))
        for doubt in findings.doubts:
            typer.echo(f"! {_as_options(doubt.text(lang))}", err=True)
        network = Network(graph, by, (), {fold(one).replace(" ", "_"): True for one in modifiers or ()})
        found: Route | Report
        if start is None:
            found = Report(network)
            typer.echo(found.text(lang).partition("\n")[2])
        else:
            found = find_route(network, find_place(graph, start), find_place(graph, end))
            ties = "\n".join(tie.finding(lang) for tie in found.tied_routes(MOST_TIES_SHOWN))
            typer.echo(network.qualified(ties, lang))
        if export:
            save(graph, export)
        if html:
            from gamecore.charts.maps import save_page  # Loads the screens, so only when asked.

            save_page(graph, html, found, lang=lang)
    except MapError as error:
        raise MapError(_as_options(explain(error, lang))) from None
