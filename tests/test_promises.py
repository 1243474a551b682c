"""What the user docs show works: today's, and those of each release, which tests/releases keeps."""

import inspect
import re
import shlex
import tarfile
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import gamecore as gc
from gamecore.cli import app
from gamecore.registry import GAMES
from tests.toolkits import HAS_TOOLKITS

ROOT = Path(__file__).parent.parent
FOR_MAINTAINERS = {"architecture", "benchmarks", "contributing"}


def read_pages():
    for file in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]):
        yield f"today/{file.relative_to(ROOT).with_suffix('').as_posix()}", file.read_text(encoding="utf-8")
    for file in sorted(ROOT.glob("tests/releases/*.tar.xz")):
        with tarfile.open(file) as archive:
            for page in filter(tarfile.TarInfo.isfile, archive):
                name = f"{file.name.removesuffix('.tar.xz')}/{Path(page.name).stem}"
                yield name, archive.extractfile(page).read().decode()


PAGES = {name: text for name, text in read_pages() if Path(name).name not in FOR_MAINTAINERS}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def quoted(page):
    """Return the code that stands in the page's sentences and tables."""
    return re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(GAMES, "_loaded", dict(GAMES._loaded))  # An example may register a game.
    examples = blocks(page, "python")
    if not HAS_TOOLKITS:
        examples = [code for code in examples if not re.search("openspiel|pettingzoo", code)]
    exec(compile("\n".join(examples), page, "exec"), {"__name__": __name__})


COMMANDS = {
    line.strip(): page for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()
}
LONG_RUNNING = r"(?:gamecore|python3 run\.py) (?:app|lab|site)\b"  # Other tests run these.


@pytest.mark.parametrize(
    "line", [line for line in COMMANDS if line.startswith("gamecore ") and not re.match(LONG_RUNNING, line)]
)
def test_the_commands_run(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for lesson in blocks(COMMANDS[line], "text")[:1]:
        Path("my_lesson.txt").write_text(lesson, encoding="utf-8")
    Path("roads.csv").write_text("from,to,cost\nForlì,Pisa,2\nPisa,Roma,3\n", encoding="utf-8")
    gc.study.component_table("thebes", "routes").to_csv("routes.csv", index=False)
    bot = "class Digger:\n    def choose(self, seen, rng):\n        return rng.choice(seen.legal_actions)\n"
    Path("mine.py").write_text(bot, encoding="utf-8")
    _, *arguments = shlex.split(line, comments=True)
    brief = ["--games=2", "--workers=1"] if arguments[0] == "simulate" else []
    result = CliRunner().invoke(app, [*arguments, *brief], catch_exceptions=False)
    assert result.exit_code == 0 and result.stdout.strip()


def test_the_commands_that_serve_are_given_options_that_they_have():
    lines = [line for line in COMMANDS if re.match(LONG_RUNNING, line)]
    calls = [shlex.split(line.removeprefix("python3 "), comments=True)[1:] for line in lines]
    assert ["app", "--lan"] in calls
    for name, *arguments in calls:
        typer.main.get_command(app).commands[name].make_context(name, arguments)  # Parses, and runs nothing.


def test_every_flag_that_is_shown_exists():
    commands = typer.main.get_command(app)
    flags = {
        flag
        for command in [commands, *commands.commands.values()]
        for parameter in command.params
        for flag in parameter.opts + parameter.secondary_opts
    }
    shown = {
        (page, flag)
        for page in PAGES
        for code in quoted(page)
        if code.startswith(("--", "gamecore ")) or re.match(LONG_RUNNING, code)
        for flag in re.findall(r"--[a-z-]+", code)
    }
    assert shown
    assert {(page, flag) for page, flag in shown if flag not in {*flags, "--help"}} == set()


@pytest.mark.parametrize("page", PAGES)
def test_every_name_that_is_shown_exists_and_takes_its_keywords(page):
    wrong = []
    for code in quoted(page):
        if not (call := re.fullmatch(r"gc\.([\w.]*\w)(?:\(([^()]*)\))?", code)):
            continue
        thing = reduce(lambda owner, name: getattr(owner, name, None), call[1].split("."), gc)
        if thing is None:
            wrong.append(code)
        elif call[2]:
            before, _, after = call[2].partition("*,")
            keywords = re.findall(r"(\w+)=", before) + re.findall(r"(?:^|,) ?(\w+)", after)
            try:
                inspect.signature(thing).bind_partial(**dict.fromkeys(keywords))
            except TypeError:
                wrong.append(code)
    assert wrong == []


def test_the_docs_show_all_that_is_exported():
    others = ["engine", "games.agricola", "games.civilization", "games.thebes"]
    public = [gc, gc.atlas, gc.bots, gc.charts, gc.maps, gc.study]
    public += [import_module(f"gamecore.{name}") for name in others]
    exported = {name for module in public for name in module.__all__}
    today = [page for page in PAGES if page.startswith("today/")]
    code = " ".join(code for page in today for code in quoted(page) + blocks(page, "python"))
    assert exported - set(re.findall(r"\w+", code)) == set()
