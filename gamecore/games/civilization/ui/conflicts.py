"""Replays the conflicts that have just been fought, one removal at a time, from their events."""

from dataclasses import dataclass

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.games.civilization.rules.nation import BARBARIANS, PIRATES
from gamecore.games.civilization.ui import art
from gamecore.ui import icons
from gamecore.ui.markup import button, tag, when
from gamecore.ui.scene import dialog, rule_chip


@dataclass(frozen=True)
class Frame:
    event: Event
    began: dict[str, int]  # Tokens by nation.
    left: dict[str, int]


def frames(scene: art.CivScene) -> list[Frame]:
    found: list[Frame] = []
    began: dict[str, int] = {}
    left: dict[str, int] = {}
    for event in scene.recent:
        values = event.values
        match event.key:
            case "log.conflict":
                began = left = {force.values["nation"]: force.values["tokens"] for force in values["forces"]}
            case "log.remove" | "log.remove_together":
                losers = values.get("nations") or [values["nation"]]
                left = {nation: tokens - (nation in losers) for nation, tokens in left.items()}
            case "log.attack" | "log.repelled":
                began = {values["nation"]: values["tokens"]}
                left = began if event.key == "log.attack" else {values["nation"]: 0}
            case "log.pirates_vanish":
                left = left | {PIRATES: 0}
            case "log.conflict_over" | "log.wiped_out":
                pass
            case _:
                continue
        found.append(Frame(event, began, left))
    return found


def concerning_people(scene: art.CivScene, every: list[Frame]) -> list[Frame]:
    """Keep the areas in which a person's nation fought, or has the city."""
    people = [nation for seat, nation in enumerate(scene.state.nations) if seat not in scene.bot_seats]
    areas = {
        frame.event.values["area"]
        for frame in every
        if any(nation.id in frame.began or frame.event.values["area"] in nation.cities for nation in people)
    }
    return [frame for frame in every if frame.event.values["area"] in areas]


def replay(scene: art.CivScene, shown: list[Frame], index: int, classes: str) -> Markup:
    state, words, frame = scene.state, scene.words, shown[index]
    event, area = frame.event, frame.event.values["area"]
    ranks = [
        tag(
            "div.gc-line.civ-rank",
            tag("b", words.name(nation)),
            tag(
                "span.gc-grow",
                [
                    tag(
                        f"span{when(n >= frame.left[nation], 'civ-fallen')}",
                        art.token_icon(state, state.seat_of(BARBARIANS if nation == PIRATES else nation), 20),
                    )
                    for n in range(tokens)
                ],
            ),
            tag("span.gc-points", frame.left[nation]),
        )
        for nation, tokens in frame.began.items()
    ]
    last = index == len(shown) - 1
    controls = tag(
        "div.gc-line.civ-footer",
        button("gc-plain", f"frame {index - 1}", words("story.back"), disabled=index == 0 and ""),
        tag("small.gc-grow", words("story.step", number=index + 1, steps=len(shown))),
        button(
            "gc-go", "seen" if last else f"frame {index + 1}", words("menu.close" if last else "story.next")
        ),
    )
    heading = [
        icons.icon("flag", 20),
        tag("b.gc-grow", words("board.conflict", area=area)),
        rule_chip(event.rule, words),
    ]
    caption = tag("p.civ-about", words(event.key, who=event.seat, **event.values))
    return dialog(classes, words, "seen", heading, ranks, caption, controls)
