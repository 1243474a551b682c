"""Builds the static site and serves it as a plain web host would, for the tests and the benchmark."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Event, Thread

CACHE = Path(__file__).parent.parent / "build" / "site"
PATH = "/club/games/"


@cache
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


@dataclass
class Host:
    address: str = ""
    sent: list[tuple[str, int]] = field(default_factory=list)  # Each path asked for, and the bytes sent.
    held: dict[str, Event] = field(default_factory=dict)  # A path with such a part waits for its event.


@contextmanager
def host_site(folder: Path, port: int = 0) -> Iterator[Host]:
    """Serve `folder` on loopback, under a path. The browser may keep nothing but by a service worker."""
    host = Host()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            for part, released in list(host.held.items()):
                if part in self.path:
                    released.wait(120)
            file = folder / self.path.removeprefix(PATH)
            file = file / "index.html" if file.is_dir() else file
            is_there = self.path.startswith(PATH) and ".." not in self.path and file.is_file()
            content = gzipped(file.read_bytes() if is_there else b"")
            host.sent.append((self.path.removeprefix(PATH), len(content)))
            self.send_response(200 if is_there else 404)
            self.send_header("Content-Type", guess_type(file)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        host.address = f"http://127.0.0.1:{server.server_port}{PATH}"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
