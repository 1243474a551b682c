"""What the replays of conflicts and calamities share: which steps to show, the card's frame and the side."""

from gamecore.games.civilization.screens import calamities, camera, conflicts
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Marks
from gamecore.screens.icons import icon
from gamecore.screens.markup import button, tag, when
from gamecore.screens.scene import Picture, Row, dialog, rule_chip

Frame = conflicts.Frame | calamities.Frame


def on_offer(scene: GameScene) -> dict[str, list[Frame]]:
    """Return the steps of all that has happened since a person last moved, by the name of their window."""
    struck = calamities.frames(calamities.strikes(scene))
    return {"conflicts": [*conflicts.frames(scene)], "calamities": [*struck]}


def unasked(scene: GameScene, seen: int) -> list[Frame]:
    """Return the steps that a person must not miss, after `seen` events. In a lesson, no calamities."""
    fought = conflicts.concerning_people(scene, conflicts.frames(scene))
    struck = [] if scene.is_guided else calamities.concerning_people(scene, calamities.strikes(scene))
    both: list[Frame] = [*calamities.frames(struck), *fought]
    first = scene.recent_among(seen)
    return sorted((frame for frame in both if frame.told > first or not first), key=lambda frame: frame.told)


def subject(frame: Frame) -> str:
    return frame.area if isinstance(frame, conflicts.Frame) else frame.strike.calamity


def draw(scene: GameScene, shown: list[Frame], index: int, box: camera.Box, picture: Picture) -> Marks:
    """Fill the card and the side with one step. `scene` holds the state of that moment."""
    words, frame, last = scene.words, shown[index], index == len(shown) - 1
    if isinstance(frame, conflicts.Frame):
        title, rule, look = words("board.conflict", area=frame.area), frame.event.rule, ""
        body, marks = conflicts.card(scene, frame)
    else:
        title, rule, look = words.name(subject(frame)), calamities.rule(frame.strike), ".civ-struck"
        body, marks = calamities.card(scene, frame)
    controls = tag(
        "div.gc-line.gc-foot.civ-till",
        button("gc-plain", f"frame {index - 1}", words("story.back"), disabled=index == 0),
        tag("small.gc-grow", words("story.step", number=index + 1, steps=len(shown))),
        button(
            "gc-go", "seen" if last else f"frame {index + 1}", words("menu.close" if last else "story.next")
        ),
    )
    heading = [icon("cards" if look else "flag", 20), tag("b.gc-grow", title), rule_chip(rule, words)]
    xs = [camera.point(area)[0] for area in filter(None, (marks.chosen, *marks.fills, *marks.rings))]
    is_west = bool(xs) and min(xs) + max(xs) < 2 * box[0] + box[2]
    classes = f"gc-corner.civ-replay{look}{when(is_west, 'civ-east')}"
    picture.dialog = dialog(classes, words, "seen", heading, body, controls)
    picture.heading, picture.prompt = words("replay.heading"), words("replay.prompt")
    picture.rewound = frame.told
    picture.rows = [
        Row("seen", words("replay.skip"), icon=icon("walk")),
        *(
            Row(f"frame {n}", words("replay.skip_to", area=subject(later)), icon=icon("flag"))
            for n, later in enumerate(shown)
            if later.opens and n > index
        ),
    ]
    marks.step = index
    return marks
