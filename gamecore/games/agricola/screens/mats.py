"""The row of rounds and the players' mats."""

from functools import lru_cache

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND, next_harvest
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.art import GameScene
from gamecore.games.agricola.screens.farm import small_farm
from gamecore.registry import DATA
from gamecore.screens.frame import brief_clock
from gamecore.screens.markup import joined, tag, when
from gamecore.screens.scene import mat


def rounds(scene: GameScene) -> Markup:
    now, cells = scene.state.round, []
    for n in range(1, LAST_ROUND + 1):
        text = scene.words("board.round", n=n) if n == now else n
        cells.append(tag(f"span.gc-round{when(n == now, 'gc-on')}{when(n < now, 'gc-past')}", text))
        if n in HARVESTS:
            sheaf = art.picture("grain", 15)
            cells.append(tag(f"span{when(n < now, 'gc-past')}", sheaf, title=scene.words("board.harvest")))
    coming = next_harvest(max(now, 1))
    ahead = scene.words("board.harvest_next" if coming == now else "board.harvest_after", round=coming)
    if scene.state.phase in ("fields", "feeding", "breeding", "end"):
        ahead = scene.words("phase.end" if scene.state.phase == "end" else "board.harvest")
    brief = brief_clock(scene.words("board.round", n=max(now, 1)), ahead, now - 1, LAST_ROUND, HARVESTS)
    return brief + tag("div.gc-rounds", cells)


def _goods(scene: GameScene, seat: int) -> list[Markup]:
    return [_good(good, scene.state.players[seat].goods[good], scene.words.lang) for good in GOODS]


@lru_cache(maxsize=1024)
def _good(good: str, count: int, lang: str) -> Markup:
    words = Words(lang, [DATA / "agricola"])
    label = {"title": words(f"good.{good}"), "aria_label": words.count(count, good), "role": "img"}
    return tag(f"span{when(not count, 'gc-none')}", art.picture(good, 16), count, **label)


def stock(scene: GameScene, seat: int) -> Markup:
    """Return a seat's goods in one line, for a phone, on which the mats shrink to chips."""
    player, words = scene.state.players[seat], scene.words
    is_own = seat == (scene.state.to_move if scene.viewer is None else scene.viewer)
    owner = not is_own and words("board.stock", who=seat)
    remarks = [owner, player.begging and words.count(player.begging, "begging")]
    said = " · ".join(remark for remark in remarks if remark)
    return tag("div.gc-own-stock", bool(said) and tag("small", said), _goods(scene, seat))


def mats(scene: GameScene) -> Markup:
    state, words, drawn = scene.state, scene.words, []
    for seat, (player, score) in enumerate(zip(state.players, state.scores(), strict=True)):
        starts = seat == state.starting_player and words("board.starts")
        working = state.phase in ("start", "work")
        at_home = words("board.at_home", n=player.at_home, people=player.household)
        notes = [at_home if working else words.count(player.people, "people")]
        notes += [words("board.in_bed", n=player.sick)] * bool(player.sick)
        notes += [words.count(player.begging, "begging")] * bool(player.begging)
        body = tag("span.gc-holdings", small_farm(player), tag("span.gc-stock", _goods(scene, seat)))
        remark = " · ".join(reversed(notes))
        look = {"data_command": f"look {seat}", "type": "button", "title": remark, "data_to_tab": "mats"}
        # The marker comes first and is a picture, so that a narrow mat cannot cut it off.
        marker = starts and tag(
            "span.gc-starter", art.picture("flag", 15), title=starts, aria_label=starts, role="img"
        )
        home = working and [art.picture("house", 13), f"{player.at_home}/{player.household}"]
        sick = bool(player.sick) and [art.picture("bed", 13), player.sick]
        brief = tag("span.gc-brief", marker, home or [art.picture("person", 13), player.people], sick)
        drawn.append(mat(scene, seat, joined(marker, remark), score.total, body, brief, **look))
    return joined(drawn)
