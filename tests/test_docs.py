"""The links and labels in the docs, and their Italian twins. test_promises.py runs the examples."""

import csv
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NOTEBOOKS = [
    path for path in sorted(ROOT.glob("notebooks/**/*.ipynb")) if ".ipynb_checkpoints" not in path.parts
]
TWINS = {ROOT / "README.it.md": ROOT / "README.md"} | {
    page: ROOT / "docs" / page.name for page in sorted(ROOT.glob("docs/it/*.md"))
}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *TWINS]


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
