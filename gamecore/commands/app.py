"""`gamecore app`: serve the courses, tables, maps and rule books to browsers."""

from contextlib import suppress
from typing import Annotated

import typer

from gamecore.errors import GameError
from gamecore.messages import language


def serve_app(
    lan: Annotated[bool, typer.Option("--lan", help="Let in the phones of the local network.")] = False,
    host: Annotated[str, typer.Option(help="The one address of this computer to serve on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to serve on.")] = 8866,
    public_url: Annotated[str, typer.Option(help="Behind a proxy, the address that visitors use.")] = "",
    lang: Annotated[str | None, typer.Option(help="en or it. By default, each browser's own.")] = None,
    dark: Annotated[bool, typer.Option(help="Use the dark theme.")] = False,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
) -> None:
    """Serve lessons, tables, maps and rule books from one home page. Each browser has its own games."""
    import asyncio
    import webbrowser

    from gamecore.hosts import server
    from gamecore.screens.home.screen import words_for

    words = words_for(None, language(lang or "en"))
    if lan and host != "127.0.0.1":
        raise GameError(words("terminal.not_both"))
    own = server.network_addresses() if lan else []
    if lan and not own:
        raise GameError(words("terminal.no_network"))
    host = "0.0.0.0" if lan else host
    site = server.Site(host, lang and words.lang, dark, public_url and server.public_address(public_url))
    sockets = server.listen(host, port, words.lang)
    if not server.is_loopback(host):
        typer.echo(words("terminal.open_to_all"))
    name = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    name = "127.0.0.1" if lan else name  # As without the option, so that this browser finds its games.
    address, *links = (f"http://{each}:{sockets[0].getsockname()[1]}/" for each in (name, *own))
    site.link = links[0] if links else ""

    def announce() -> None:
        typer.echo(words("terminal.serving", address=address))
        if site.proxy or site.link:
            typer.echo(words("terminal.others", address=site.proxy or site.link))
        if links[1:]:
            typer.echo(words("terminal.other_networks", addresses=", ".join(links[1:])))
        if browser:
            webbrowser.open(address)

    with suppress(KeyboardInterrupt):
        asyncio.run(server.serve(site, sockets, announce))
