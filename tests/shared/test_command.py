"""The options of `gamecore app` for shared games. Nothing but loopback is bound."""

import webbrowser

import pytest
from typer.testing import CliRunner

from gamecore.cli import app
from gamecore.hosts import server


@pytest.fixture
def start(monkeypatch):
    """Return a function that runs the command, and gives its result and what it asked for."""
    asked, listen = {}, server.listen

    async def serve(site, sockets, on_ready):
        asked.update(site=site, port=sockets[0].getsockname()[1])
        sockets[0].close()
        on_ready()

    monkeypatch.setattr(
        server, "listen", lambda host, port, lang: asked.update(host=host) or listen("127.0.0.1", 0)
    )
    monkeypatch.setattr(server, "serve", serve)
    monkeypatch.setattr(webbrowser, "open", lambda address: asked.update(opened=address))
    return lambda *options: (CliRunner().invoke(app, ["app", *options]), asked)


def test_lan_serves_every_address_and_prints_the_one_for_phones(start, monkeypatch):
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.1.20", "172.17.0.1"])
    result, asked = start("--lan")
    link = f"http://192.168.1.20:{asked['port']}/"
    assert (asked["host"], asked["site"].link) == ("0.0.0.0", link)
    assert f"On other devices, open {link}" in result.output and "172.17.0.1" in result.output
    assert asked["opened"] == f"http://127.0.0.1:{asked['port']}/"


def test_lan_with_no_network_says_so(start, monkeypatch):
    monkeypatch.setattr(server, "network_addresses", list)
    result, asked = start("--lan")
    assert "on no network" in str(result.exception) and asked == {}


def test_lan_and_one_address_are_not_both_taken(start):
    result, asked = start("--lan", "--host", "192.168.1.20")
    assert "not both" in str(result.exception) and asked == {}


def test_behind_a_proxy_it_stays_on_loopback(start):
    result, asked = start("--public-url", "https://club.example/games")
    assert (asked["host"], asked["site"].proxy) == ("127.0.0.1", "https://club.example/games/")
    assert "open https://club.example/games/" in result.output


def test_it_speaks_the_language_that_it_serves(start, monkeypatch):
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.1.20"])
    output = start("--lan", "--lang", "it")[0].output
    assert all(
        part in output for part in ("Chiunque", "premi Ctrl+C", "dispositivi apri http://192.168.1.20")
    )
