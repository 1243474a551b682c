"""Devices at shared tables, with no browser and no socket."""

import hashlib
import json

import msgspec

from gamecore.hosts.tab import Tab
from gamecore.play.hall import Guest, Hall, device_of
from gamecore.play.seating import Chair, Seating
from tests.civilization.positions import start
from tests.ui.tab import Browser

CODE, HOST, AT_SERVER = "KTRMB", "host", "at the server"


def token_of(name):
    return hashlib.sha384(str(name).encode()).hexdigest()[:48]


def device(name):
    return device_of(token_of(name))


def lay_table(folder, game, bots=()):
    """Write the file of a table at which seat n is held by the device called n."""
    chairs = [Chair(bot="random") if s in bots else Chair(device=device(s)) for s in range(len(game.names))]
    seating = Seating(game=game.name, host=device(HOST), chairs=chairs)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{CODE}.table").write_bytes(msgspec.json.encode(seating) + b"\n" + game.to_bytes())


def market(*hands):
    """Return Civilization as its trading begins. Africa, Illyria and Thrace hold these hands."""
    areas = "carthage", "delphi", "byzantium"
    return start(
        "trade", *({"hand": hand, "tokens": {area: 1}} for hand, area in zip(hands, areas, strict=False))
    )


class Club:
    """A hall, with the devices in it. Each draws what was posted to it as soon as any has acted."""

    def __init__(self, folder):
        self.folder, self.hall, self.posted = folder, Hall(folder), []

    def visit(self, name, address=f"en/join/{CODE}"):
        return Device(self, name, address)

    def table(self, code=CODE):
        return self.hall.find(code, device(HOST), "")

    def settle(self):
        while self.posted:
            self.posted.pop(0)()


class Device(Browser):
    def __init__(self, club, name, address):
        self.club, self.name, self.received = club, name, []
        super().__init__(address)

    def _connect(self, address):
        guest = Guest(self.club.hall, "here", self.club.posted.append, "http://club/", self.name == AT_SERVER)
        self.tab = Tab(self._receive, guest=guest)
        self._tell(token=token_of(self.name))
        self.go(address)

    def _tell(self, **message):
        super()._tell(**message)
        self.club.settle()

    def _receive(self, message):
        self.received.append(json.dumps(message))
        super()._receive(message)

    @property
    def title(self):
        return self.screen.title

    def play(self, *actions):
        self.send(f"play {self.screen._table.seating.version} {';'.join(actions)}")
