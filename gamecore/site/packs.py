"""Python for the browser, as byte code, which starts three times as fast as source.

A pack is a zip file that is gzipped as a whole. That is smaller, and the browser inflates it for Python.
"""

import hashlib
import io
import re
import tarfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from gamecore.registry import DATA
from gamecore.site.packages import run_tool

Files = dict[str, bytes]

# The packages that are fetched when first imported, by pack. Every other one is needed for a table.
LATER = {
    "numpy": ["numpy"],
    "readers": ["defusedxml", "et_xmlfile", "openpyxl", "pydot", "pyparsing"],
    "formulas": ["latex2mathml"],
}
_HERE = Path(__file__).parent
_UNUSED_LIBRARY = re.compile(
    r"(_pyrepl|_pydatetime|dbm|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools"
    r"|poplib|pydoc|smtplib|wsgiref|xmlrpc)[/.]"
)
# Without their compiled parts, these packages fall back on Python.
_UNUSED_IN_WHEELS = re.compile(
    r"/tests/|^numpy/(f2py|testing|_pyinstaller)/|(-linux-gnu|^charset_normalizer/.*)\.so$"
    r"|\.(pyi|pxd|h|c|a)$|/$"
    r"|\.dist-info/(?!.*(METADATA|LICEN[CS]E|COPYING))"
)
_UNUSED_OF_OURS = re.compile(
    r"__pycache__|^gamecore/(_notebooks|_data|commands)/|^gamecore/(hosts|site)/.*\.js$"
)


def read_pyodide(package: Path) -> Files:
    with tarfile.open(package) as archive:
        return {
            Path(entry.name).name: file.read() for entry in archive if (file := archive.extractfile(entry))
        }


def _unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Files) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return content.getvalue()


def files_in(folder: Path, name: str) -> Files:
    files = filter(Path.is_file, folder.rglob("*"))
    return {f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def _own_files() -> Files:
    code, installed = files_in(_HERE.parent, "gamecore"), distribution("gamecore")
    about = f"gamecore-{installed.version}.dist-info"  # The games are found by its entry points.
    return {
        **{name: content for name, content in code.items() if not _UNUSED_OF_OURS.search(name)},
        **files_in(DATA, "gamecore/_data"),
        f"{about}/METADATA": f"Name: gamecore\nVersion: {installed.version}\n".encode(),
        f"{about}/entry_points.txt": (installed.read_text("entry_points.txt") or "").encode(),
    }


def _sources(pyodide: Files, wheels: Mapping[str, Path]) -> dict[str, Files]:
    library = _unzipped(pyodide["python_stdlib.zip"])
    packs = {"python": {name: text for name, text in library.items() if not _UNUSED_LIBRARY.match(name)}}
    for package, wheel in wheels.items():
        pack = next((pack for pack, packages in LATER.items() if package in packages), "libraries")
        files = _unzipped(wheel.read_bytes())
        packs.setdefault(pack, {}).update({n: c for n, c in files.items() if not _UNUSED_IN_WHEELS.search(n)})
    own = _own_files()
    packs["numpy"] |= {name: own.pop(name) for name in [*own] if name.endswith(".npz")}  # Only it reads them.
    return packs | {"gamecore": own}


def make_packs(pyodide: Files, wheels: Mapping[str, Path], cache: Path) -> Files:
    """Return each pack by its name. Byte code suits one Python alone, so Pyodide compiles it, in Node."""
    compiler = (_HERE / "compile.mjs").read_bytes()
    sources = {pack: _zipped(files) for pack, files in _sources(pyodide, wheels).items()}
    maker = hashlib.sha256(compiler + pyodide["package.json"]).digest()
    kept = {
        pack: cache / f"{pack}.{hashlib.sha256(maker + source).hexdigest()[:16]}.pack"
        for pack, source in sources.items()
    }
    if lacking := [pack for pack in sources if not kept[pack].is_file()]:
        with TemporaryDirectory(dir=cache) as folder:
            for name, content in (pyodide | sources | {"compile.mjs": compiler}).items():
                Path(folder, name).write_bytes(content)
            run_tool("node", "compile.mjs", *lacking, cwd=folder, purpose="compile Python for the browser")
            for pack in lacking:
                for earlier in cache.glob(f"{pack}.*.pack"):
                    earlier.unlink()
                Path(folder, f"{pack}.pack").replace(kept[pack])
    return {pack: file.read_bytes() for pack, file in kept.items()}
