"""Shared tables on a server of the test's own, also behind a TLS proxy. All of it is on loopback."""

import asyncio
import json
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urljoin

import psutil
import pytest
from tornado import httpclient, httpserver, websocket

from gamecore.errors import GameError
from gamecore.hosts import server
from tests.shared.devices import CODE, lay_table, market, token_of


async def see(page, text):
    while text not in (message := await page.read_message()):
        pass
    return message


async def arrive(url, who, code=CODE, **request):
    page = await websocket.websocket_connect(httpclient.HTTPRequest(f"ws{url[4:]}socket", **request))
    arrival = {"token": token_of(who), "arrive": {"address": f"en/join/{code}"}, "screen": {"open": True}}
    await page.write_message(json.dumps(arrival))
    return page, await see(page, '"regions"')


def serve(club, test, proxy=""):
    async def run():
        lay_table(club.folder, market({"salt": 3}, {"iron": 3}))
        site, sockets = server.Site(proxy=proxy, hall=club.hall), server.listen("127.0.0.1", 0)
        (http := httpserver.HTTPServer(site.application())).add_sockets(sockets)
        try:
            await asyncio.wait_for(test(sockets[0].getsockname()[1]), 60)
        finally:
            http.stop()
            for visitor in [*site.visitors]:
                visitor.close()
            while site.visitors:
                await asyncio.sleep(0.01)

    asyncio.run(run())


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes a certificate with openssl.")
def test_behind_a_tls_proxy_under_a_path(club, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=club -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    (door,) = server.listen("127.0.0.1", 0)
    origin = f"https://127.0.0.1:{door.getsockname()[1]}"
    public, trust = f"{origin}/games/", {"ca_certs": str(certificate)}

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def test(port):
        async def relay(reader, writer):
            """As nginx does by default, it names the app as the host."""
            head = (await reader.readuntil(b"\r\n\r\n")).replace(
                b"Host: " + origin[8:].encode(), b"Host: localhost"
            )
            from_app, to_app = await asyncio.open_connection("127.0.0.1", port)
            to_app.write(head)
            await asyncio.gather(pump(reader, to_app), pump(from_app, writer))

        proxy, client = await asyncio.start_server(relay, sock=door, ssl=tls), httpclient.AsyncHTTPClient()
        for path, target in ((f"/join/{CODE}", f"#join/{CODE}"), ("/join", "#join"), ("", "")):
            answer = await client.fetch(
                public[:-1] + path, follow_redirects=False, raise_error=False, **trust
            )
            assert urljoin(public[:-1] + path, answer.headers["Location"]) == public + target
        assert b"<title>gamecore" in (await client.fetch(public, **trust)).body
        (africa, _), (illyria, _) = [
            await arrive(public, s, headers={"Origin": origin}, **trust) for s in (0, 1)
        ]
        await africa.write_message(json.dumps({"screen": {"command": "play 0 pass"}}))
        await see(illyria, "Your turn, Illyria")
        await illyria.write_message(json.dumps({"screen": {"command": "seats"}}))
        await see(illyria, f"{public}join/{CODE}")
        with pytest.raises(httpclient.HTTPClientError, match="403"):
            await arrive(public, 0, headers={"Origin": "https://other.example"}, **trust)
        proxy.close()

    serve(club, test, public)


@pytest.mark.parametrize(("proxy", "is_let_in"), [("", False), ("https://club.example/", True)])
def test_guesses_count_across_connections_by_the_address_that_a_proxy_vouches_for(club, proxy, is_let_in):
    async def test(port):
        async def visit(code, forwarded):
            headers = {"X-Forwarded-For": forwarded}
            return (await arrive(f"http://127.0.0.1:{port}/", forwarded, code, headers=headers))[1]

        for number in range(10):
            assert "no table with that code" in await visit("ZZZZZ", f"192.0.2.{number}, 2001:db8::{number}")
        assert "Too many wrong codes" in await visit(CODE, "2001:db8::99")
        assert ("Africa is playing" in await visit(CODE, "192.0.2.99")) == is_let_in

    serve(club, test, proxy)


def test_a_public_address_is_spelt_as_a_browser_does_and_its_name_is_answered():
    site = server.Site(proxy=server.public_address("HTTPS://Club.example:443/Games"))
    assert site.proxy == "https://club.example/Games/"
    assert site.answers_to("club.example") and not site.answers_to("other.example")
    for wrong in ("club.example", "ftp://club.example/", "https://club.example/?a", "https://a b/"):
        with pytest.raises(GameError, match="must look like"):
            server.public_address(wrong)


def test_the_address_for_phones_is_that_of_a_running_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "off": "192.168.0.9", "alone": "169.254.3.4"}
    cards |= {"tunnel": "10.8.0.2", "wifi": "192.168.1.20"}
    six = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    addresses = {name: [six, SimpleNamespace(family=socket.AF_INET, address=cards[name])] for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "off") for n in cards})
    assert server.network_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize(
    ("proxy", "headers", "may"),
    [("", {}, True), ("", {"x-forwarded-for": "127.0.0.1"}, False), ("https://club.example/", {}, False)],
)
def test_only_a_browser_on_the_servers_computer_is_offered_a_table_without_its_host(
    club, proxy, headers, may
):
    async def test(port):
        page, _ = await arrive(f"http://127.0.0.1:{port}/", "somebody", headers=headers)
        await page.write_message(json.dumps({"screen": {"command": "seats"}}))
        assert ("Become the host" in await see(page, "gc-company")) == may

    serve(club, test, proxy)
