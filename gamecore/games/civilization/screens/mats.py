"""The phase strip and the nations' mats."""

from markupsafe import Markup

from gamecore.games.civilization.rules import succession
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.turn import PHASES, order_of
from gamecore.games.civilization.screens import art
from gamecore.games.civilization.screens.art import GameScene
from gamecore.screens import icons
from gamecore.screens.frame import brief_clock
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import mat_look, rule_chip

PHASE_RULES = dict(zip(PHASES, (20, 27, 30, 33, 39, 49, 64, 67, 73, 79, 88, 102, 107), strict=True))
ORDER_RULES = {
    "setup": "C-13",
    "ships": "C-175",
    "movement": "C-175",
    "conflict": "CR-13",
    "cards": "C-176",
    "trade": "CR-21",
    "calamities": "C-88",
}


def phase_strip(scene: GameScene) -> Markup:
    state = scene.state
    now = len(PHASES) if state.is_over else PHASES.index(state.phase) if state.phase in PHASES else -1
    phase = scene.words(f"phase.{state.phase}") if state.phase in PHASES and not state.is_over else ""
    brief = brief_clock(phase, scene.words("board.turn", turn=state.turn), now, len(PHASES))
    return brief + tag(
        "div.civ-phases",
        [
            button(
                f"civ-phase{when(index < now, 'civ-past')}{when(index == now, 'gc-on')}",
                f"rule C-{PHASE_RULES[phase]}",
                scene.words(f"phase.{phase}"),
                title=scene.words(f"phase.{phase}"),
            )
            for index, phase in enumerate(PHASES)
        ],
    )


def why_this_order(scene: GameScene) -> Markup:
    if scene.state.is_over:
        return NOTHING
    rule = ORDER_RULES.get(scene.state.phase, "C-174")
    return tag(
        "div.gc-line", tag("small.gc-grow", scene.words(f"order.{rule}")), rule_chip(rule, scene.words)
    )


def outlook(scene: GameScene, nation: Nation, brief: bool) -> Markup:
    """Say what the marker would do if the turn ended now."""
    words, lacks = scene.words, succession.obstacles(scene.state, nation)
    if scene.state.is_over:
        return tag("small", words("mat.space", space=nation.space))
    if succession.falls_back(scene.state, nation):
        return tag("small.civ-blocked", words("mat.falls_back"))
    if lacks:
        text = words("mat.needs", lacks=lacks)
        return tag("small.civ-blocked", words("mat.needs", lacks=lacks[:1]) if brief else text, title=text)
    return tag("small", words("mat.advances"))


def track(scene: GameScene, seat: int, labelled: bool) -> Markup:
    state, nation = scene.state, scene.state.nations[seat]
    cells = [
        tag(
            f"i.civ-{space.epoch}{when(space.space <= nation.space, 'civ-passed')}",
            labelled and (scene.badge(seat, 17) if space.space == nation.space else space.points or ""),
        )
        for space in state.components.tracks[nation.id][not labelled : state.options.last_space + 1]
    ]
    return tag(
        f"span.{'civ-lane' if labelled else 'civ-track'}",
        cells,
        style=f"--own:{art.style_of(state, seat).colour}",
    )


def _holdings(scene: GameScene, seat: int) -> Markup:
    nation, colour = scene.state.nations[seat], art.style_of(scene.state, seat).colour
    counts = {
        "city": len(nation.cities),
        "cards": nation.hand_size,
        "stock": nation.stock,
        "coin": nation.treasury,
    }
    return tag(
        "span.civ-holdings",
        [
            tag("span", icons.icon(name, 13, colour), tag("b", n), title=scene.words(f"mat.{name}"))
            for name, n in counts.items()
        ],
    )


def _brief(scene: GameScene, seat: int) -> Markup:
    """Return the one figure that a phone's chip has room for: cards while they matter, or else cities."""
    nation, colour = scene.state.nations[seat], art.style_of(scene.state, seat).colour
    name, count = (
        ("cards", nation.hand_size) if scene.state.phase == "trade" else ("city", len(nation.cities))
    )
    return tag("span.gc-brief", icons.icon(name, 13, colour), " ", tag("b", count))


def mats(scene: GameScene) -> Markup:
    """Return the mats in the order in which the nations act."""
    state, words = scene.state, scene.words
    return joined(
        button(
            mat_look(scene, seat),
            f"window nation {seat}",
            tag("span.gc-line", scene.badge(seat, 16), tag("b.gc-name", art.nation_name(state, words, seat))),
            bool(scene.named) and tag("small", art.played_by(scene, seat) or "\N{NO-BREAK SPACE}"),
            _brief(scene, seat),
            _holdings(scene, seat),
            bool(state.nations[seat].id)
            and [track(scene, seat, False), outlook(scene, state.nations[seat], True)],
            title=words.player(seat),
        )
        for seat in order_of(state, state.phase)
    )
