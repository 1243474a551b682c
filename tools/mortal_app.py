"""`gamecore app` on loopback, which a test or a benchmark can kill and start again with the same tables."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tools.lab import free_port

_SEEDED = "import secrets, gamecore.cli; secrets.randbits = lambda bits: 1; gamecore.cli.main()"  # One deal.


class MortalApp:
    def __init__(self, home: Path) -> None:
        self.port, self.log, self._home = free_port(), home / "server.log", home
        self.address, self.tables = f"http://127.0.0.1:{self.port}/", home / "tables" / str(self.port)

    def start(self) -> None:
        command = [sys.executable, "-c", _SEEDED, "app", "--no-browser", f"--port={self.port}"]
        environment = os.environ | {"GAMECORE_HOME": str(self._home)}
        with self.log.open("ab") as sink:
            self.process = subprocess.Popen(command, env=environment, stdout=sink, stderr=sink)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
                return
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text('utf-8', 'replace')}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
