"""The saved form of a game: its JSON layout, its limits, and reading and writing it safely."""

import json
import os
import re
import secrets
from pathlib import Path
from typing import Any, Literal

import msgspec

from gamecore.engine.decoding import decode
from gamecore.errors import RecordError, brief

FORMAT = 1
KIND = "gamecore record"
LARGEST_FILE = 20_000_000  # Bytes.


class SavedMove(msgspec.Struct, omit_defaults=True):
    """A node of the tree. The list of them is flat, so a long game does not nest."""

    after: int | None = None  # The index of the move before; None for the set-up.
    action: str | None = None
    draws: list[str] = []


class Earlier(msgspec.Struct):
    """Moves that today's rules no longer replay. They are kept, and written back on every save."""

    start: dict[str, Any]
    moves: list[SavedMove]
    current: int


class Record(msgspec.Struct, kw_only=True, omit_defaults=True):
    kind: str
    format: int
    game: str
    options: dict[str, Any]
    names: list[str]
    seed: int
    chance: Literal["random", "manual"]
    position: dict[str, Any]
    start: dict[str, Any]
    current: int  # The index of the move that led to `position`.
    last: int  # The index of the move at which redo would stop.
    moves: list[SavedMove]
    earlier: list[Earlier] = []


def encode(record: Record) -> bytes:
    """Return the record as JSON with one move to a line, which reads and compares well."""

    def value_text(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(json.dumps(item, ensure_ascii=False) for item in value) + "\n ]"
        return json.dumps(value, ensure_ascii=False)

    fields = (f' "{key}": {value_text(value)}' for key, value in msgspec.to_builtins(record).items())
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def decoded_text(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))  # Editors add a BOM, or save as UTF-16.
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if seen.setdefault(key, value) != value:
            raise RecordError(f"It gives {brief(key)} twice, with different values.")
    return seen


def parse(content: bytes) -> Record:
    if len(content) > LARGEST_FILE:
        raise RecordError(f"It is larger than the limit of {LARGEST_FILE // 1_000_000} MB for a saved game.")
    text = decoded_text(content)
    if not re.match(r"\s*\{", text):
        if not text.strip():
            raise RecordError("It is empty.", "empty_file")
        raise RecordError("It is not a game saved by gamecore.", "other_file")
    try:
        data = json.loads(text, object_pairs_hook=_refuse_repeats)
    except json.JSONDecodeError as error:
        raise RecordError(f"It is damaged or cut short at line {error.lineno} ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise RecordError("It nests too deeply, or holds a number too long, to be a saved game.") from None
    if data.get("kind") != KIND:
        hint = " It is a position: pass it to gc.new_game(name, position=...)." if "agenda" in data else ""
        raise RecordError(f"It is not a game saved by gamecore.{hint}", "other_file")
    version = decode(data.get("format"), int, "Its format", RecordError)
    if version != FORMAT:
        advice = " Update gamecore to open it." if version > FORMAT else ""
        raise RecordError(f"It has format {version}; this gamecore reads format {FORMAT}.{advice}")
    return decode(data, Record, "Its content", RecordError)


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or re.search(r"\x00|(^|[/\\])\.{0,2}\Z", str(path)):
        raise RecordError(f"Expected the name of a file, got {brief(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~name.json"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise RecordError(f"{error.strerror}.") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a crash or a full disk leaves the earlier file whole."""
    target = Path(os.path.realpath(path))  # Through a link, not over it.
    draft = target.with_name(f".gamecore-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            try:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            except BaseException:
                draft.unlink(missing_ok=True)
                raise
    except OSError as error:
        raise RecordError(f"Cannot save to {path}: {error.strerror}.") from None
