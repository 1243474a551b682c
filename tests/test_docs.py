"""The links and examples in the docs, and their Italian twins."""

import csv
import re
import shlex
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import gamecore as gc
from gamecore.cli import app
from gamecore.registry import GAMES
from tests.toolkits import HAS_TOOLKITS

ROOT = Path(__file__).parent.parent
NOTEBOOKS = [
    path for path in sorted(ROOT.glob("notebooks/**/*.ipynb")) if ".ipynb_checkpoints" not in path.parts
]
TWINS = {ROOT / "README.it.md": ROOT / "README.md"} | {
    page: ROOT / "docs" / page.name for page in sorted(ROOT.glob("docs/it/*.md"))
}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *TWINS]
# These serve or fetch, so other tests run them.
LONG_RUNNING = r"(?:gamecore|python3 run\.py) (?:app|lab|site)\b"


def name_of(value):
    return value.relative_to(ROOT).with_suffix("").as_posix() if isinstance(value, Path) else None


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def code_lines(page, kind):
    lines = "".join(blocks(page, kind)).splitlines()
    return [code for line in lines if (code := line.partition(" #")[0].strip())]


def commands_in_prose(page):
    return re.findall(r"`((?:gamecore|python3|pip|sudo) [^`]+)`", prose_of(page))


COMMANDS = [(page, line) for page in PAGES for line in code_lines(page, "sh")]


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=name_of)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([\w./-]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def anchors_of(page):
    """Return what GitHub calls the headings: lower case, without punctuation, with hyphens for spaces."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_into_a_page_name_one_of_its_headings():
    links = [
        (path.name, path.parent / (page or path.name), anchor)
        for path in [*PAGES, ROOT / "CHANGELOG.md", *NOTEBOOKS, *ROOT.glob("data/*/README.md")]
        for page, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([^)]*)\)", path.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(source, anchor) for source, page, anchor in links if anchor not in anchors_of(page)] == []


@pytest.mark.parametrize("game", ["thebes", "civilization", "agricola"])
def test_a_games_page_counts_how_sure_its_data_is(game):
    page = (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    counted = {}
    for file in (ROOT / "data" / game).glob("*.csv"):
        if file.stem not in ("rules", "prospects"):
            basis = Counter(row["basis"] for row in csv.DictReader(file.read_text("utf-8").splitlines()))
            kinds = (["confirmed"], ["single", "summary"], ["recalled", "designed"])
            counted[file.stem] = [str(sum(basis[name] for name in kind)) for kind in kinds]
    assert {table: counts for table, *counts in stated} == counted


@pytest.mark.parametrize("path", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_the_examples_of_a_page_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(GAMES, "_loaded", dict(GAMES._loaded))  # An example may register a game.
    examples = blocks(path, "python")
    if not HAS_TOOLKITS:
        examples = [code for code in examples if not re.search("openspiel|pettingzoo", code)]
    exec(compile("\n".join(examples), path.name, "exec"), {"__name__": __name__})


@pytest.mark.parametrize(
    ("page", "line"),
    [
        (page, line)
        for page, line in COMMANDS
        if line.startswith("gamecore ") and not re.match(LONG_RUNNING, line)
    ],
    ids=name_of,
)
def test_the_commands_in_the_docs_run(page, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page.stem == "lessons":
        Path("my_lesson.txt").write_text(blocks(page, "text")[0], encoding="utf-8")
    Path("roads.csv").write_text("from,to,cost\nForlì,Pisa,2\nPisa,Roma,3\n", encoding="utf-8")
    gc.study.component_table("thebes", "routes").to_csv("routes.csv", index=False)
    bot = "class Digger:\n    def choose(self, seen, rng):\n        return rng.choice(seen.legal_actions)\n"
    Path("mine.py").write_text(bot, encoding="utf-8")
    _, *arguments = shlex.split(line, comments=True)
    brief = ["--games=2", "--workers=1"] if arguments[0] == "simulate" else []
    result = CliRunner().invoke(app, [*arguments, *brief], catch_exceptions=False)
    assert result.exit_code == 0 and result.stdout.strip()


def test_the_commands_that_serve_are_given_options_that_they_have():
    lines = {line for _, line in COMMANDS} | {line for page in PAGES for line in commands_in_prose(page)}
    calls = [shlex.split(line.removeprefix("python3 "))[1:] for line in lines if re.match(LONG_RUNNING, line)]
    assert ["app", "--lan"] in calls
    for name, *arguments in calls:
        if arguments:  # Prose may only name a command.
            get_command(app).commands[name].make_context(name, arguments)  # Parses, and runs nothing.


@pytest.mark.parametrize("twin", TWINS, ids=name_of)
def test_a_twin_and_its_original_link_to_each_other(twin):
    for page, language, other in ((twin, "English", TWINS[twin]), (TWINS[twin], "Italiano", twin)):
        (target,) = re.findall(rf"\[{language}\]\((.*?)\)", prose_of(page))
        assert (page.parent / target).resolve() == other.resolve()


def in_no_language(lines):
    """Drop the choice of language, and a question in quotes at the end of a command."""
    return [re.sub(r' "[^"]*"$', "", re.sub(r' --lang it|, lang="it"', "", line)) for line in lines]


@pytest.mark.parametrize("twin", TWINS, ids=name_of)
def test_a_twin_has_the_commands_of_its_original(twin):
    original = TWINS[twin]
    assert in_no_language(code_lines(twin, "sh")) == in_no_language(code_lines(original, "sh"))
    # What is meant for programmers may stay in English, so of the rest a twin may have less.
    own, all_of_them = (
        set(in_no_language([*commands_in_prose(page), *code_lines(page, "python")]))
        for page in (twin, original)
    )
    assert own - all_of_them == set()


def texts_in(catalogue):
    for value in catalogue.values():
        if isinstance(value, dict):
            yield from texts_in(value)
        elif isinstance(value, str):
            yield value


@pytest.mark.parametrize(("lang", "pages"), [("en", TWINS.values()), ("it", TWINS)], ids=["en", "it"])
def test_the_labels_that_hosts_and_teachers_are_told_to_choose_exist(lang, pages):
    """On these pages italics are the first words of a label of ours, or with ▸ another program's menu."""
    files = ROOT.glob(f"data/**/{lang}.toml")
    texts = [text.lstrip("‹ ") for file in files for text in texts_in(tomllib.loads(file.read_text("utf-8")))]
    prose = re.sub(r"`.*?`|\*\*", "", " ".join(" ".join(map(prose_of, pages)).split()))
    labels = {label for label in re.findall(r"\*(.+?)\*", prose) if "▸" not in label}
    assert len(labels) > 50
    missing = {
        label for label in labels if not re.search(rf"(?m)^{re.escape(label)}(?!\w)", "\n".join(texts))
    }
    assert missing == set()
