"""Opens whatever was handed over, and passes it to the reader of its format."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import networkx as nx

from gamecore.files import read_up_to
from gamecore.maps.names import nearest
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading import sheets
from gamecore.maps.reading.documents import read_graph, read_graphml, read_json
from gamecore.maps.reading.model import MOST_BYTES, Document, Findings, Options
from gamecore.maps.reading.text import decode, read_text
from gamecore.registry import BOARDS

PAGE_MARK = '<script type="application/json" id="gamecore-map">'  # Our HTML pages carry their map.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"GIF8", b"{\\rtf")
_JSON_START = re.compile(r'\s*(\{\s*["}\']|\[\s*[\[{\]])')


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise fault("too_large", limit=MOST_BYTES / 1e6)


def _read_path(path: Path) -> bytes:
    try:
        path = path.expanduser()
        _check_size(path.stat().st_size)
        return read_up_to(path, MOST_BYTES)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob("*.*")] if path.parent.is_dir() else []
        close = nearest(path.name, [*BOARDS.names(), *beside], limit=1)
        hint = Note("did_you_mean", names=close) if close else ""
        raise fault("no_file", path=path, boards=BOARDS.names(), hint=hint) from None
    except (OSError, ValueError, RuntimeError) as error:
        raise fault("unreadable", path=path, cause=getattr(error, "strerror", None) or error) from None


def _content(given: Any) -> bytes | str:
    if isinstance(given, str | os.PathLike):
        content: bytes | str = _read_path(Path(given))
    elif isinstance(given, bytes | bytearray | memoryview):
        content = bytes(given)
    elif hasattr(given, "read"):
        try:
            content = given.read(MOST_BYTES + 1)
        except UnicodeError:
            raise fault("open_as_bytes") from None
        except (OSError, ValueError) as error:
            raise fault("unreadable", path=getattr(given, "name", "file"), cause=error) from None
    else:
        raise fault("not_a_map", type=type(given).__name__)
    _check_size(len(content))
    return content


def kept(given: Any) -> Any:
    """Return an open file as its content, which can be read again, and anything else as it is."""
    if not hasattr(given, "read"):
        return given
    content = _content(given)
    return content if isinstance(content, bytes) else content.encode("utf-8", errors="replace")


def open_document(given: Any, options: Options, findings: Findings, for_places: bool = False) -> Document:
    if isinstance(given, nx.Graph):
        return read_graph(given)
    if "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].DataFrame):
        return Document(sheets.read_frame(given))
    content = _content(given)
    if isinstance(content, str):
        text = decode(content.encode("utf-8", errors="replace"), "utf-8", findings)
    elif content.startswith(b"PK\x03\x04"):
        tables = sheets.read_workbook(content, findings)
        if for_places:
            return Document(tables[sheets.places_sheet(tables) or next(iter(tables))])
        return sheets.choose_sheet(tables, options, findings)
    elif content.startswith(_OTHER_FORMATS):
        raise fault("other_format")
    else:
        text = decode(content, options.encoding, findings)
    if text.lstrip().startswith("```"):  # Pasted from a chat or a README.
        text = re.sub(r"(?m)^\s*```\w*$", "", text)
    if re.match(r"\s*<(\?xml|!--|!doctype|html|(\w+:)?graphml)", text, re.IGNORECASE):
        if PAGE_MARK in text:
            return read_json(text.partition(PAGE_MARK)[2].partition("</script>")[0], findings)
        if not re.search(r"<(\w+:)?graphml", text):
            raise fault("other_format")
        return read_graphml(text)
    named_json = (
        str(getattr(given, "name", given if isinstance(given, str) else "")).lower().endswith(".json")
    )
    if _JSON_START.match(text) or (named_json and text.strip()):
        return read_json(text, findings)
    return read_text(text, options)
