"""Retake the pictures of the README and the covers of the app's home page, in real JupyterLab and the app.

python -m tools.screenshots
"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page

from gamecore.registry import DATA
from gamecore.screens.theme import INK
from tools.lab import load_game, open_app, open_browser, open_notebook, write_notebook

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"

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


def save_phones() -> None:
    """Take the same tables on a phone, and Civilization's log, side by side."""
    (width, height), gap, shots = PHONE, 14, []
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser, open_app(browser) as visit:
        for name, (code, _) in SCENES.items():
            made: dict[str, Any] = {}
            exec(code.rpartition("gc.table")[0], made)
            game, page = made["game"], visit(f"en/{name}/play", PHONE).page
            game.seats = [
                "person" if seat == game.to_move else "heuristic" for seat in range(len(game.names))
            ]
            game.save(file := Path(scratch, f"{name}.json"))
            load_game(page, file)
            for taps in PHONE_TAPS[name]:
                for label in taps:
                    page.get_by_role("button", name=label).locator("visible=true").first.tap()
                    page.wait_for_timeout(1000)
                shots.append(Image.open(io.BytesIO(page.screenshot())))
    sheet = Image.new("RGB", (len(shots) * (width + gap) + gap, height + 2 * gap), INK)
    for index, shot in enumerate(shots):
        sheet.paste(shot, (gap + index * (width + gap), gap))
    sheet.save(PICTURES / "phones.png")


def save_lobby() -> None:
    """Take a host's screen, with two phones seated. The address is an example's."""
    with open_browser() as browser, open_app(browser, "--public-url=https://club.example/") as visit:
        host = visit("en", (1280, 720)).page
        host.locator("[data-command='share thebes']").click()
        code = host.locator(".gc-invitation b").inner_text()
        for name in ("Ada", "Ben"):
            phone = visit(f"en/join/{code}", PHONE).page
            phone.locator("[name=own-name]").fill(name)
            phone.get_by_role("button", name=f"Sit down as {name}").tap()
            host.locator(".gc-mats").get_by_text(name).wait_for()
        host.locator(".gc-thebes").screenshot(path=PICTURES / "lobby.png")
        host.get_by_text("Close this table").click()
        host.locator("[data-command=close_table]").click()


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    save_phones()
    save_lobby()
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
