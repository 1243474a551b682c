"""Replays the conflicts that have just been fought, one removal at a time, from their events."""

from dataclasses import dataclass, field, replace

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.games.civilization.rules.nation import BARBARIANS, PIRATES
from gamecore.games.civilization.screens import art, camera
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Marks
from gamecore.screens import icons
from gamecore.screens.markup import joined, tag, when

CLOSE_UP = 300  # The width of board in the frame.


@dataclass(frozen=True)
class Frame:
    event: Event
    told: int  # How many of the recent events have happened.
    began: dict[str, int]  # Tokens by nation.
    left: dict[str, int]
    fallen: dict[str, int] = field(default_factory=dict)  # In this step.
    city: str = ""  # Its owner, while a city under attack stands.
    opens: bool = False  # The first step of a fight.

    @property
    def area(self) -> str:
        return str(self.event.values["area"])

    def then(self, event: Event, told: int, fallen: dict[str, int]) -> "Frame":
        left = {nation: tokens - fallen.get(nation, 0) for nation, tokens in self.left.items()}
        return replace(self, event=event, told=told, left=left, fallen=fallen, opens=False)


def _attack(event: Event, told: int) -> list[Frame]:
    """Return the attackers before the walls, and then their fall or the city's."""
    values, owner = event.values, event.values["owner"]
    attackers = {values["nation"]: values["tokens"]}
    siege = Frame(replace(event, key="replay.siege"), told - 1, attackers, attackers, city=owner, opens=True)
    if event.key == "log.repelled":
        return [siege, siege.then(event, told, attackers)]
    forces = attackers | {owner: values["defenders"]}
    return [siege, Frame(event, told, forces, forces)]


def frames(scene: GameScene) -> list[Frame]:
    found: list[Frame] = []
    for told, event in enumerate(scene.recent, 1):
        values = event.values
        match event.key:
            case "log.attack" | "log.repelled":
                found += _attack(event, told)
            case "log.conflict" if told > 1 and scene.recent[told - 2].key == "log.attack":
                pass  # The storming has shown these forces.
            case "log.conflict":
                forces = {force.values["nation"]: force.values["tokens"] for force in values["forces"]}
                found.append(Frame(event, told, forces, forces, opens=True))
            case "log.remove" | "log.remove_together":
                losers = values.get("nations") or [values["nation"]]
                found.append(found[-1].then(event, told, dict.fromkeys(losers, 1)))
            case "log.pirates_vanish":
                found.append(found[-1].then(event, told, {PIRATES: values["tokens"]}))
            case "log.conflict_over" | "log.wiped_out":
                found.append(found[-1].then(event, told, {}))
    return found


def concerning_people(scene: GameScene, every: list[Frame]) -> list[Frame]:
    """Keep the areas in which a person's nation fought, or has the city."""
    people = [nation for seat, nation in enumerate(scene.state.nations) if scene.sits_here(seat)]
    areas = {
        frame.area
        for frame in every
        if any(nation.id in frame.began or frame.area in nation.cities for nation in people)
    }
    return [frame for frame in every if frame.area in areas]


def close_up(area: str) -> camera.Box:
    """Frame an area above and right of the middle, away from the card."""
    x, y = camera.point(area)
    return camera.around(x - CLOSE_UP / 8, y + CLOSE_UP / 16, CLOSE_UP)


def _side(scene: GameScene, nation: str) -> int:
    return scene.state.seat_of(BARBARIANS if nation == PIRATES else nation)


def _rank(name: str, pieces: object, count: object) -> Markup:
    return tag(
        "div.gc-line.civ-rank", tag("b", name), tag("span.gc-grow", pieces), tag("span.gc-points", count)
    )


def _ranks(scene: GameScene, frame: Frame) -> list[Markup]:
    state, words, ranks = scene.state, scene.words, []
    for nation, tokens in frame.began.items():
        left, token = frame.left[nation], art.token_icon(state, _side(scene, nation), 20)
        falling = range(left, left + frame.fallen.get(nation, 0))
        pieces = [
            tag(f"span{when(n >= left, 'civ-fallen')}{when(n in falling, 'civ-falling')}", token)
            for n in range(tokens)
        ]
        ranks.append(_rank(words.name(nation), pieces, left))
    if frame.city:
        walls = icons.drawing(24, art.city(art.style_of(state, _side(scene, frame.city))))
        defence = tag("small", words("replay.walls", tokens=frame.event.values["need"] - 1))
        ranks.append(_rank(words.name(frame.city), [walls, " ", defence], ""))
    return ranks


def card(scene: GameScene, frame: Frame) -> tuple[Markup, Marks]:
    """Return the body of the card and the marks of one step. `scene` holds the state of that moment."""
    event = frame.event
    caption = tag("p.civ-about", scene.words(event.key, who=event.seat, **event.values), role="status")
    losses = {_side(scene, nation): n for nation, n in frame.fallen.items()}
    return joined(_ranks(scene, frame), caption), Marks(chosen=frame.area, losses=losses)
