"""Makes every command work whatever the locale, and whatever letters its terminal or pipe can take."""

import codecs
import io
import os
import sys
import unicodedata

_PLAIN = {
    **{"→": "->", "←": "<-", "↔": "<->", "–": "-", "—": "-", "−": "-", "·": "-", "✓": "ok", "×": "x"},
    **{"‘": "'", "’": "'", "“": '"', "”": '"', "«": '"', "»": '"', "±": "+/-", "≤": "<=", "≥": ">="},
}


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or unaccented or "?", error.start + 1


def prepare() -> None:
    # In an ASCII locale Python can neither read "Forlì" in an argument nor give a file that name.
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
    codecs.register_error("gamecore.plain", _in_plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="gamecore.plain")
