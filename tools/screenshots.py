"""Retake the pictures of the manual and the covers of the app's home page, in real JupyterLab and the app.

python -m tools.screenshots
"""

import io
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Locator, Page

import gamecore as gc
from gamecore.engine.game import Game
from gamecore.registry import DATA, START_NOTEBOOKS
from gamecore.screens.theme import INK
from tools.lab import Lab, load_game, open_app, open_browser, open_lab, open_notebook, write_notebook

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
FOLDERS = {"en": ".", "it": "it"}  # Of each language's pages and pictures.
LAPTOP = 1280, 720

THEBES = """
import gamecore as gc

ada = {"place": "crete", "week": 21, "books": {"egypt": 4, "greece": 1}, "cards": ["assistant"] * 2}
ben = {"place": "paris", "week": 20, "books": {"crete": 4}, "general": 2, "finds": {"greece": [1, 3, 5]}}
cleo = {"place": "berlin", "week": 22, "books": {"mesopotamia": 5}, "cards": ["congress_6", "shovel"]}
position = {
    "players": [player | {"year": 1902} for player in (ada, ben, cleo)],
    "display": ["congress_8", "shovel_3", "special_knowledge_egypt_5", "special_knowledge_crete_3"],
    "exhibitions": ["small_london"],
}
game = gc.new_game("thebes", position=position, names=["Ada", "Ben", "Cleo"], seed=3)
for action in ("take congress_8", "dig egypt 8", "take shovel_3"):
    game.play(action)
gc.table(game)
"""

CIVILIZATION = """
import gamecore as gc
from gamecore.bots import find_bot, play_bot_move

game = gc.new_game("civilization", 7, seed=3)
while game.definition.stage(game.state) != (13, "movement"):
    play_bot_move(game, find_bot("civilization", "heuristic"))
gc.table(game, bots={seat: "heuristic" for seat in range(7) if seat != game.to_move})
"""

AGRICOLA = """
import gamecore as gc
from gamecore.bots import find_bot, play_bot_move

game = gc.new_game("agricola", 3, level=2, seed=3)
while game.position()["round"] < 12 or game.to_move != 0:
    play_bot_move(game, find_bot("agricola", "heuristic"))
gc.table(game, bots={1: "heuristic", 2: "heuristic"})
"""

# The code that shows each table, and the buttons to press on it.
SCENES = {
    "thebes": (THEBES, ["Dig in Crete"]),
    "civilization": (CIVILIZATION, ["Propose a whole move"]),
    "agricola": (AGRICOLA, ["Continue to round"]),
}
PHONE = 390, 760
PHONE_TAPS = {
    "thebes": [["Dig in Crete"]],
    "civilization": [["Propose a whole move"], ["Log"]],
    "agricola": [["Continue to round", "3 Wood"]],
}
# The part of each board that is its cover: left, top and width, as parts of the board.
COVERS = {"thebes": (0.34, 0.56, 0.66), "civilization": (0.26, 0.36, 0.6), "agricola": (0.008, 0.435, 0.59)}
# A cover serves both languages, so the board's words are left out of it.
SHOW_WORDS = """(board, visibility) => {
    for (const text of board.querySelectorAll("text, .gc-overlay")) {
        if (/[a-z]{3}/.test(text.textContent)) text.style.visibility = visibility
    } }"""


def save_cover(page: Page, name: str) -> None:
    board = page.locator(".gc-board")
    board.evaluate(SHOW_WORDS, "hidden")
    picture = Image.open(io.BytesIO(board.screenshot())).convert("RGB")
    board.evaluate(SHOW_WORDS, "")
    left, top, width = COVERS[name]
    x, y, across = left * picture.width, top * picture.height, width * picture.width
    picture.crop((x, y, x + across, y + across * 2 / 5)).save(DATA / name / "home" / "cover.webp", quality=88)


def put_on_table(page: Page, game: Game, seats: list[str]) -> None:
    game.seats = seats
    with tempfile.TemporaryDirectory() as scratch:
        game.save(file := Path(scratch, "game.json"))
        load_game(page, file)


def game_of(code: str) -> Game:
    made: dict[str, Any] = {}
    exec(code.rpartition("gc.table")[0], made)
    game: Game = made["game"]
    return game


def save_phones() -> None:
    """Take the same tables on a phone, and Civilization's log, side by side."""
    (width, height), gap, shots = PHONE, 14, []
    with open_browser() as browser, open_app(browser) as visit:
        for name, (code, _) in SCENES.items():
            game, page = game_of(code), visit(f"en/{name}/play", PHONE).page
            seats = ["person" if seat == game.to_move else "heuristic" for seat in range(len(game.names))]
            put_on_table(page, game, seats)
            for taps in PHONE_TAPS[name]:
                for label in taps:
                    page.get_by_role("button", name=label).locator("visible=true").first.tap()
                    page.wait_for_timeout(1000)
                shots.append(Image.open(io.BytesIO(page.screenshot())))
    sheet = Image.new("RGB", (len(shots) * (width + gap) + gap, height + 2 * gap), INK)
    for index, shot in enumerate(shots):
        sheet.paste(shot, (gap + index * (width + gap), gap))
    sheet.save(PICTURES / "phones.png")


def save(part: Page | Locator, name: str, lang: str) -> None:
    page = part if isinstance(part, Page) else part.page
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(part.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(
        PICTURES / FOLDERS[lang] / f"{name}.png", optimize=True
    )


def press(page: Page, *commands: str) -> None:
    for command in commands:
        page.locator(f"[data-command^='{command}']").first.click()


def save_lobby(visit: Callable[..., Lab], lang: str) -> None:
    """Take a host's screen, with two phones seated."""
    host = visit(lang, LAPTOP).page
    press(host, "share thebes")
    code = host.locator(".gc-invitation b").inner_text()
    for name in ("Ada", "Cleo"):
        phone = visit(f"{lang}/join/{code}", PHONE).page
        phone.locator("[name=own-name]").fill(name)
        phone.get_by_role("button", name=name).tap()
        host.locator(".gc-mats").get_by_text(name).wait_for()
    save(host.locator(".gc-thebes"), "lobby", lang)


def save_pages(visit: Callable[..., Lab], lang: str) -> None:
    """Take the app's pages, each at a step of the manual's example."""
    page = visit(lang, LAPTOP).page

    def go(address: str) -> None:
        page.goto(f"{page.url.partition('#')[0]}#{lang}/{address}")

    save(page, "home", lang)

    go("thebes/rules")
    question = {"en": "can I dig without a book?", "it": "posso scavare senza libri?"}
    page.get_by_placeholder("…").fill(question[lang])
    save(page, "rule-book", lang)

    go("thebes/ruling")
    press(page, "tab move", "ask")
    save(page, "ruling", lang)

    go("thebes/play")
    game = gc.new_game("thebes", position=game_of(THEBES).position(), chance="manual")
    for entry in ("dig crete 6", "find 3"):
        game.play(entry)
    put_on_table(page, game, ["person"] * 3)
    save(page, "companion", lang)

    if lang == "it":  # The English pages show the notebook's table.
        put_on_table(page, game_of(THEBES), ["person"] * 3)
        page.get_by_role("button", name="Scava a Creta").first.click()
        save(page, "thebes", lang)

    go("agricola/play")
    put_on_table(page, game_of(AGRICOLA), ["person", "heuristic", "heuristic"])
    page.get_by_role("button", name=re.compile("Continue to round|Continua con il turno")).first.click()
    page.get_by_role("button", name=re.compile("^(Hint|Consiglio)$")).click()
    page.get_by_role("button", name=re.compile("Show ›|Mostra ›")).first.wait_for()
    save(page, "hints", lang)

    go("lesson")
    manual = (ROOT / "docs" / FOLDERS[lang] / "lessons.md").read_text(encoding="utf-8")
    lesson = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)[0].encode()
    with page.expect_file_chooser() as chooser:
        page.locator(".gc-own-lesson [data-upload]").click()
    chooser.value.set_files({"name": "my_lesson.txt", "mimeType": "text/plain", "buffer": lesson})
    page.locator(".gc-board").wait_for()
    save(page, "lesson", lang)

    go("thebes/exercises")
    page.locator(".ex-start input").first.fill("Ada Rossi")
    press(page, "start", "go 1")
    save(page, "exercise", lang)


def save_map(visit: Callable[..., Lab], lang: str) -> None:
    """Take the explorer, with the manual's spreadsheet and its route."""
    manual = (ROOT / "docs" / FOLDERS[lang] / "maps.md").read_text(encoding="utf-8")
    rows = re.findall(r"^   \| (\w+) \| (\w+) \| (\w+) \|", manual, re.MULTILINE)
    page = visit(f"{lang}/thebes/map", LAPTOP).page
    press(page, "open")
    with page.expect_file_chooser() as chooser:
        page.locator(".gc-form [data-upload]").first.click()
    roads = "\n".join(map(",".join, rows)).encode()
    chooser.value.set_files({"name": "Italia.csv", "mimeType": "text/csv", "buffer": roads})
    page.get_by_role("button", name={"en": "Explore", "it": "Esplora"}[lang], exact=True).click()
    for place in ("Milano", "Roma"):
        box = page.get_by_placeholder(re.compile("Enter|Invio"))
        box.fill(place)
        box.press("Enter")
        page.wait_for_timeout(500)
    page.locator(".gc-itinerary").wait_for()
    save(page, "map", lang)


def save_start_notebooks() -> None:
    """Take what `gamecore lab` opens, before anything is run."""
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        shutil.copytree(ROOT / "notebooks", scratch, dirs_exist_ok=True)
        with open_lab(browser, Path(scratch), LAPTOP) as lab:
            for lang, notebook in START_NOTEBOOKS.items():
                lab.open(notebook)
                save(lab.page, "notebook", lang)
                lab.close_notebook()


def save_manual() -> None:
    with open_browser() as browser, open_app(browser, "--public-url=https://club.example/") as visit:
        for lang in FOLDERS:
            save_pages(visit, lang)
            save_lobby(visit, lang)
            save_map(visit, lang)


def main() -> None:
    save_manual()
    save_start_notebooks()
    save_phones()
    for name, (code, buttons) in SCENES.items():
        with (
            tempfile.TemporaryDirectory() as scratch,
            open_notebook(write_notebook(Path(scratch), code)) as lab,
        ):
            lab.hide_file_browser()
            lab.run_all()
            lab.page.wait_for_selector(".gc-mat")
            lab.page.wait_for_timeout(4000)
            save_cover(lab.page, name)
            for label in buttons:
                lab.page.locator(".gc").get_by_role("button", name=label).first.click()
                lab.page.wait_for_timeout(1000)
            lab.page.mouse.move(0, 0)
            lab.page.wait_for_timeout(3000)
            lab.page.locator(".gc").screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    main()
