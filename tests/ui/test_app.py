"""The app without a browser: its addresses, what it keeps, and its language."""

import json
import re
from functools import cache, lru_cache
from random import Random

import pytest

import gamecore as gc
from gamecore.messages import read_messages
from gamecore.registry import DATA, GAMES, home
from gamecore.screens.home.screen import pages_of
from tests.formats.readers import KEPT
from tests.ui.screen import attributes, elements
from tests.ui.tab import GAME, Browser

SHIPPED = [game for game in GAMES.names() if (DATA / game).is_dir()]
# Words of English that no Italian sentence has, in case one was left in an Italian file.
ENGLISH = {"the", "and", "of", "to", "you", "your", "is", "are", "with", "for", "not", "this", "from", "has"}
RAW_ID = re.compile(
    r"\b[a-z]+_[a-z0-9_]+\b|\b[a-z]{3,}\.(?!json|html|csv|xlsx|zip|txt|graphml)[a-z]{3,}\b|[{}]|\bPhrase\("
)


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    monkeypatch.setattr("gamecore.engine.game.secrets.randbelow", lambda limit: 7)


@lru_cache(maxsize=256)
def _worded(markup):
    """Return everything that a person can read or hear: text in drawings, tooltips and labels too."""
    texts = []
    for tag, written, text in elements(markup):
        given = attributes(written)
        texts += [given[name] for name in ("title", "aria-label", "placeholder", "alt") if name in given]
        if text.startswith('{"'):  # A part of a Plotly figure.
            for found in (json.loads(text).get(key) or [] for key in ("text", "hovertext")):
                labels = [found] if isinstance(found, str) else found
                texts += [re.sub("<.*?>", " ", str(label or "")) for label in labels]
        elif text and tag != "style" and given.get("data-command") != "language":
            texts.append(text)
    return texts


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"{.*?}", " ", text).casefold()))


@cache
def only_english():
    """Return the words that the English texts have and the Italian ones do not."""

    def vocabulary(lang):
        texts = [
            str(v) for file in DATA.glob("**/en.toml") for v in read_messages((file.parent,), lang).values()
        ]
        for game in SHIPPED:
            played = gc.new_game(game)
            texts += [rule.text for rule in gc.rulebook(game, lang).values()]
            texts += map(played.words(lang).name, played.glossary)
        return words_in(" ".join(texts))

    # Two letters may be the badge of a nation.
    return {word for word in vocabulary("en") - vocabulary("it") if len(word) > 2} | ENGLISH


def test_the_search_for_leftovers_finds_them():
    assert words_in("Choose the 2 books") & only_english() == {"choose", "the", "books"}
    assert not words_in("Prendi i 2 libri su Creta") & only_english()
    assert all(RAW_ID.search(text) for text in ("take congress_8", "side.hand_over", "{n} weeks"))


@pytest.mark.parametrize("lang", ["it", "en"])
@pytest.mark.parametrize("game", SHIPPED)
def test_no_page_shows_a_raw_id_or_english_in_italian(game, lang):
    browser, rng, seen = Browser(lang), Random(1), set()
    for page in ("", "lesson/start", *pages_of(game, lang)):
        browser.go(f"{lang}/{game}/{page}")
        assert browser.location == (f"{lang}/{game}/{page}" if page else f"{lang}/")
        for _ in range(40 if page in ("play", "ruling") else 12):
            seen.update(text for html in browser.regions.values() for text in _worded(html))
            if own := [sent for _, sent in browser.buttons() if sent.split()[0] not in ("goto", "language")]:
                browser.send(rng.choice(own))
    browser.tab.close()
    assert len(seen) > 300
    assert {text for text in seen if RAW_ID.search(text)} == set()
    if lang == "it":
        assert {text: found for text in seen if (found := words_in(text) & only_english())} == {}


@pytest.mark.parametrize(
    ("address", "language", "shown"),
    [
        ("", "it-IT", "it/"),
        ("", "de", "en/"),
        ("en/thebes/lessons", "it", "en/thebes/lessons"),
        ("Thebes/Lessons/", "it", "it/thebes/lessons"),
        ("it/thebes/lesson/../../../etc/passwd", "en", "it/"),
        ("en/chess/play", "en", "en/"),
    ],
)
def test_an_address_and_the_browsers_language_choose_the_page(address, language, shown):
    assert Browser(address, language).location == shown


def test_the_hosts_language_comes_before_the_browsers_but_not_before_an_address():
    assert Browser("", "en", usual_lang="it").location == "it/"
    assert Browser("en/", "it", usual_lang="it").location == "en/"


def test_a_game_is_kept_through_a_visit_home_and_a_change_of_language():
    browser = Browser("en/thebes/play")
    browser.press("Start playing", "Change the cards")
    moves = browser.screen.game.moves
    browser.press("Home", "Italiano")
    assert "A che cosa giochiamo?" in browser.text
    browser.send("goto thebes/play")
    assert "Tocca a Rosso" in browser.text
    assert "replace" in browser.screen.game.moves == moves


def test_a_game_goes_to_its_own_browser_and_never_to_the_disk(sit):
    sit(gc.new_game("thebes")).press("Start playing", "Change the cards")
    files, first = {*home().rglob("*")}, Browser("en/thebes/play")
    first.press("Start playing", "Change the cards")
    assert files and {*home().rglob("*")} == files
    assert "Resume" not in Browser("en/thebes/play").text
    later = Browser("en/thebes/play", stored=first.stored | {f"{GAME}junk": "0 é?"})
    later.press("Resume")
    assert later.screen.game.moves == first.screen.game.moves
    later.press("Undo")
    assert len(later.stored) == 2 and not later.stored.keys() & first.stored.keys()


def test_what_release_1_0_left_in_a_browser_opens():
    browser = Browser(stored=json.loads((KEPT / "browser-storage.json").read_bytes()))
    browser.press("Go on with the lesson")
    assert "You pay in weeks" in browser.text
    browser.go("en/agricola/play")
    browser.press("Resume")
    assert browser.screen.game.moves == ["place take_grain", "place day_laborer_family"]
    assert browser.screen.match.seats == ["person", "heuristic"] and browser.screen.match.missing is None


def test_progress_is_kept_in_the_browser_and_a_rule_leads_to_its_lesson():
    first = Browser("en/thebes/lesson/start")
    first.press("Next")
    assert "Go on with the lesson" not in Browser().text
    later = Browser(stored=first.stored)
    later.press("Go on with the lesson")
    assert "You pay in weeks" in later.text
    later.press("Rules", "Lesson: Setting up")
    assert later.location == "en/thebes/lesson/setup"
    assert "What each player gets" in later.text


@pytest.mark.parametrize("page", ["play", "ruling", "lesson/turns", "rules"])
def test_every_rule_book_leads_to_the_apps_own_lessons(page):
    browser = Browser(f"en/thebes/{page}")
    browser.press(*["Rules"] * (page != "rules"), "Lesson: Setting up")
    assert browser.location == "en/thebes/lesson/setup"


def test_a_visitor_cannot_reach_the_servers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gc.new_game("thebes").save("private.json")
    browser = Browser("en/thebes/play")
    browser.press("Save")
    assert browser.find("Download a copy")
    assert not browser.controls
    browser.press("Load")
    assert "private.json" not in browser.html
    assert "data-upload" in browser.html


def test_a_late_message_for_the_page_before_does_not_wipe_what_the_next_one_kept():
    browser = Browser("en/thebes/play")
    browser.press("Start playing", "Change the cards", "Home")
    kept = dict(browser.pages)
    browser.tab.receive(json.dumps({"arrive": {"address": "en/thebes/play"}}))
    browser.poll()
    assert browser.pages == kept
