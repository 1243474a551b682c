"""What every reader and writer of users' files needs: names, bounded reads, encodings and safe writes."""

import gc as collector
import math
import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from gamecore.errors import RecordError, brief

DRAFT = ".gamecore-{}.tmp"  # The name of a file while it is being written.
WEB_PAGE = (".html", ".htm")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # The last reads any bytes at all.


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or re.search(
        r"[\x00\ud800-\udc7f\udd00-\udfff]|(^|[/\\])\.{0,2}\Z", str(path)
    ):
        raise RecordError(f"Expected the name of a file, got {brief(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~name.json"


def path_ending_in(path: object, *endings: str) -> Path:
    """Return the name of a file to write, unless its ending promises another format than `endings` do."""
    file = as_path(path)
    if file.suffix.lower() not in ("", *endings):
        cause = f"its name must end in {' or '.join(endings)}, not in {file.suffix}"
        advice = " For a PDF, open the page in a browser and print it." if endings == WEB_PAGE else ""
        raise RecordError(f"Cannot save to {file}: {cause}.{advice}", cause=cause)
    return file


def read_up_to(path: Path, limit: int) -> bytes:
    """Return a file's content, or one byte more than `limit` of a larger file. It may raise `OSError`."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size or limit  # A pipe has none.
        return file.read(min(size, limit) + 1)


def read_file(path: Path, limit: int) -> bytes:
    """Return a whole file, or raise a `RecordError` that says why not."""
    try:
        if not path.is_file():
            raise RecordError("It is not a file." if path.exists() else "There is no such file.")
        if path.stat().st_size > limit:
            raise RecordError(f"It is larger than the limit of {limit // 1_000_000:,} MB.")
        return path.read_bytes()
    except OSError as error:
        raise RecordError(f"{error.strerror}.") from None


def decoded_text(content: bytes, encoding: str | None = None) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, or only the named encoding. Lines end in "\\n"."""
    from charset_normalizer import from_bytes

    # No judging of how likely the text is: by that, valid UTF-8 with an "∞" passes for Windows-1252.
    match = from_bytes(
        content,
        cp_isolation=[encoding] if encoding else _ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if match is None:
        raise RecordError(f"It is not text in {encoding}.")
    return re.sub(r"\r(?:\r*\n)?", "\n", str(match).replace("\0", "")).lstrip("\ufeff").rstrip("\x1a")


class Versioned(msgspec.Struct):
    """A JSON file's format alone. It is read first, as a later format may have any other layout."""

    format: int


def check_format(found: int, known: int) -> None:
    if found != known:
        advice = " Update gamecore to open it." if found > known else ""
        raise RecordError(f"It has format {brief(found)}; this gamecore reads format {known}.{advice}")


def is_read_only(path: Path) -> bool:
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))  # Root has access to anything.


def _permissions_to_keep(target: Path) -> int | None:
    """Renaming would replace anything at all, so refuse here what a plain write would leave alone."""
    if not target.exists() or target.is_dir():
        return None
    if not target.is_file():
        raise OSError(0, "It is not an ordinary file")
    if is_read_only(target):
        raise OSError(0, "The file is read-only")
    return stat.S_IMODE(target.stat().st_mode)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a crash or a full disk leaves the earlier file whole."""
    target = Path(os.path.realpath(path))  # Through a link, not over it.
    draft = target.with_name(DRAFT.format(secrets.token_hex(6)))
    try:
        permissions = _permissions_to_keep(target)
        with draft.open("xb") as file:
            try:
                if permissions is not None:
                    with suppress(OSError):  # A memory stick may have none.
                        draft.chmod(permissions)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            except BaseException:
                draft.unlink(missing_ok=True)
                raise
    except OSError as error:
        raise RecordError(f"Cannot save to {path}: {error.strerror}.", cause=error.strerror) from None


def is_plainly_packed(archive: ZipFile) -> bool:
    """Whether every entry is stored or deflated. Rarer kinds are unpacked with no bound on memory."""
    return all(entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) for entry in archive.infolist())


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading a large file makes many objects and no garbage: searching them for cycles doubles the time."""
    was_on = collector.isenabled()
    collector.disable()
    try:
        yield
    finally:
        if was_on:
            collector.enable()
