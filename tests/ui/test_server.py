"""The server's guards and limits, on a server of the test's own."""

import asyncio
import gc
import json
import socket
import threading
import weakref

import pytest
from tornado import httpclient, httpserver, websocket

from gamecore.errors import GameError
from gamecore.hosts import server
from gamecore.hosts.tab import Tab

OPEN = json.dumps({"arrive": {"address": "en/agricola/play"}, "screen": {"open": True, "number": 1}})


class Served:
    def __init__(self):
        self.site, sockets = server.Site(), server.listen("127.0.0.1", 0)
        self.http = httpserver.HTTPServer(self.site.application())
        self.http.add_sockets(sockets)
        self.place = f"127.0.0.1:{sockets[0].getsockname()[1]}"

    async def status(self, path="/", **headers):
        client = httpclient.AsyncHTTPClient()
        return (await client.fetch(f"http://{self.place}{path}", headers=headers, raise_error=False)).code

    async def dial(self, **headers):
        request = httpclient.HTTPRequest(f"ws://{self.place}/socket", headers=headers)
        return await websocket.websocket_connect(request)

    async def until_visitors(self, count):
        while len(self.site.visitors) != count:
            await asyncio.sleep(0.01)


def served(test):
    async def run():
        app = Served()
        try:
            await asyncio.wait_for(test(app), 60)
        finally:
            app.http.stop()
            for visitor in [*app.site.visitors]:
                visitor.close()
            await app.until_visitors(0)

    asyncio.run(run())


async def answer(connection, key):
    while key not in (message := json.loads(await connection.read_message() or "{}")):
        assert connection.close_code is None
    return message[key]


def test_it_serves_one_page_and_no_file():
    @served
    async def _(app):
        assert await app.status() == 200
        for path in ("/server.py", "/static/../pyproject.toml", "/files/", "/api/kernels"):
            assert await app.status(path) == 404


def test_another_host_or_origin_is_refused():
    @served
    async def _(app):
        assert [await app.status(Host=name) for name in ("localhost:1", "other.example")] == [200, 403]
        await app.dial(Origin=f"http://{app.place}")
        other = {"Host": "other.example", "Origin": "http://other.example"}
        for headers in (other, {"Origin": "http://other.example"}, {"Origin": "http://127.0.0.1:1"}):
            with pytest.raises(httpclient.HTTPClientError, match="403"):
                await app.dial(**headers)


@pytest.mark.parametrize(
    ("host", "name", "is_answered"),
    [
        ("127.0.0.1", "192.0.2.7", False),
        ("localhost", "::1", True),
        ("0.0.0.0", "192.0.2.7", True),
        ("0.0.0.0", socket.gethostname().casefold(), True),
        ("0.0.0.0", "other.example", False),
        ("Club.example", "club.example", True),
    ],
)
def test_the_names_that_it_answers_to(host, name, is_answered):
    assert server.Site(host).answers_to(name) == is_answered


def test_a_visitor_too_many_is_told_and_gets_the_next_free_place(monkeypatch):
    monkeypatch.setattr(server, "MOST_VISITORS", 1)

    @served
    async def _(app):
        first, second = await app.dial(), await app.dial()
        assert (await second.read_message(), second.close_code) == (None, 1013)
        first.close()
        await app.until_visitors(0)
        await (third := await app.dial()).write_message(OPEN)
        assert await answer(third, "regions")


def test_a_message_too_large_ends_the_connection_and_nonsense_does_not(monkeypatch):
    monkeypatch.setattr(server, "LARGEST_MESSAGE", 1000)

    @served
    async def _(app):
        page = await app.dial()
        for nonsense in ("{", '{"arrive": 3}'):
            await page.write_message(nonsense)
            assert await answer(page, "notice") == "fault"
        await page.write_message(" " * 1001)
        assert (await page.read_message(), page.close_code) == (None, 1009)


def test_a_page_that_sends_too_fast_is_told_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(server, "BURST", 2)
    monkeypatch.setattr(server, "RATE", 2)

    @served
    async def _(app):
        page = await app.dial()
        for message in ("{}", "{}", OPEN):
            await page.write_message(message)
        assert await answer(page, "notice") == "too_fast"
        assert await answer(page, "number") == 1


def test_one_visitors_work_holds_up_nobody_else(monkeypatch):
    may_go_on, receive = threading.Event(), Tab.receive
    monkeypatch.setattr(Tab, "receive", lambda tab, m: may_go_on.wait(60) if m == "slow" else receive(tab, m))

    @served
    async def _(app):
        slow, other = await app.dial(), await app.dial()
        for message in ("slow", OPEN, ""):
            await slow.write_message(message)
        assert await slow.read_message() == ""  # Even its own heartbeat is answered.
        await other.write_message(OPEN)
        assert await answer(other, "regions")
        may_go_on.set()
        assert await answer(slow, "regions")


def test_a_closed_page_frees_its_game_and_its_thread():
    @served
    async def _(app):
        threads, page = {*threading.enumerate()}, await app.dial()
        await page.write_message(OPEN)
        await answer(page, "memory")
        game = weakref.ref(next(iter(app.site.visitors))._tab.session.screen.page.game)
        page.close()
        while game() or any("gamecore" in thread.name for thread in {*threading.enumerate()} - threads):
            await asyncio.sleep(0.05)
            gc.collect()


def test_a_port_in_use_is_refused_since_another_would_hide_the_saved_work():
    (taken,) = server.listen("127.0.0.1", 0)
    with taken, pytest.raises(GameError, match=f"Port {(port := taken.getsockname()[1])} is in use"):
        server.listen("127.0.0.1", port)
