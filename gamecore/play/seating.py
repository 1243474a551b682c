"""Who sits at a shared table, as its file says. A device is known by the hash of its token."""

from typing import Any, Literal

import msgspec


class Chair(msgspec.Struct):
    name: str = ""
    device: str = ""
    former: str = ""  # The device from which the host took the seat, and to which it can go back.
    bot: str = ""  # It plays, even while a device holds the seat.
    passes: list[str] = []  # Answers that are given for the player, until the phase ends.

    @property
    def is_free(self) -> bool:
        return not (self.device or self.bot)


class Seating(msgspec.Struct, kw_only=True):
    """All of a table but its game. It is the first line of the table's file, and the record is the rest."""

    format: Literal[1] = 1
    game: str
    host: str
    chairs: list[Chair]
    options: dict[str, Any] = {}
    has_hints: bool = True
    version: int = 0  # Counts changes of position, however many small moves each took.
    undos: int = 0
    gestures: list[tuple[int, int]] = []  # The latest that people made: the seat, and the moves before it.
    agreed: list[int] = []  # The seats in favour of an undo, beginning with the one that asked.
    refused_by: int | None = None

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if chair.is_free]

    def seat_of(self, device: str) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if device == chair.device != ""), None)

    def knows(self, device: str) -> bool:
        return device == self.host or self.seat_of(device) is not None
