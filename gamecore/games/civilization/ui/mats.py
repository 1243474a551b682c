"""The phase strip, the nations' mats, and the whole A.S.T."""

from markupsafe import Markup

from gamecore.games.civilization.rules import succession
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.turn import PHASES, order_of
from gamecore.games.civilization.ui import art, shop
from gamecore.ui import icons
from gamecore.ui.markup import NOTHING, button, joined, tag, when
from gamecore.ui.scene import dialog, rule_chip

PHASE_RULES = dict(
    zip(
        PHASES,
        (
            "C-20",
            "C-27",
            "C-30",
            "C-33",
            "C-39",
            "C-49",
            "C-64",
            "C-67",
            "C-73",
            "C-79",
            "C-88",
            "C-102",
            "C-107",
        ),
        strict=True,
    )
)
ORDER_RULES = {
    "setup": "C-13",
    "ships": "C-175",
    "movement": "C-175",
    "conflict": "CR-13",
    "cards": "C-176",
    "trade": "CR-21",
    "calamities": "C-88",
}


def phase_strip(scene: art.CivScene) -> Markup:
    state = scene.state
    now = len(PHASES) if state.is_over else PHASES.index(state.phase) if state.phase in PHASES else -1
    return tag(
        "div.civ-phases",
        [
            button(
                f"civ-phase{when(index < now, 'civ-past')}{when(index == now, 'gc-on')}",
                f"rule {PHASE_RULES[phase]}",
                scene.words(f"phase.{phase}"),
                title=scene.words(f"phase.{phase}"),
            )
            for index, phase in enumerate(PHASES)
        ],
    )


def why_this_order(scene: art.CivScene) -> Markup:
    if scene.state.is_over:
        return NOTHING
    rule = ORDER_RULES.get(scene.state.phase, "C-174")
    return tag(
        "div.gc-line", tag("small.gc-grow", scene.words(f"order.{rule}")), rule_chip(rule, scene.words)
    )


def _outlook(scene: art.CivScene, nation: Nation, brief: bool) -> Markup:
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


def _track(scene: art.CivScene, seat: int, labelled: bool) -> Markup:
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


def _holdings(scene: art.CivScene, seat: int) -> Markup:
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


def mats(scene: art.CivScene) -> Markup:
    """Return the mats in the order in which the nations act."""
    state, words = scene.state, scene.words
    return joined(
        button(
            f"gc-mat{when(seat == state.to_move, 'gc-on')}",
            f"window nation {seat}",
            tag("span.gc-line", scene.badge(seat, 16), tag("b.gc-name", art.nation_name(state, words, seat))),
            _holdings(scene, seat),
            bool(state.nations[seat].id)
            and [_track(scene, seat, False), _outlook(scene, state.nations[seat], True)],
            title=words.player(seat),
        )
        for seat in order_of(state, state.phase)
    )


def ast_window(scene: art.CivScene) -> Markup:
    state, words, scores = scene.state, scene.words, scene.state.scores()
    lanes = [
        tag(
            "div.civ-ast-row",
            tag("b.gc-name", art.nation_name(state, words, seat)),
            _track(scene, seat, True),
            _outlook(scene, state.nations[seat], False),
            tag("span.gc-points", "?" if scene.counting else scores[seat].total),
        )
        for seat in state.ast_order
        if state.nations[seat].id
    ]
    key = [
        tag(
            "div.gc-line",
            tag(f"i.civ-dot.civ-{epoch}"),
            tag("small.gc-grow", words(f"demand.{epoch}")),
            rule_chip(rule, words),
        )
        for epoch, (rule, *_) in succession.DEMANDS.items()
    ]
    note = not state.is_over and tag("small.gc-note", words("mat.hands_left_out"))
    return dialog(
        "gc-middle.civ-wide",
        words,
        "window",
        tag("b.gc-grow", words("mat.ast")),
        lanes,
        note,
        tag("div.civ-epochs", key),
    )


def nation_window(scene: art.CivScene, seat: int) -> Markup:
    state, words, nation = scene.state, scene.words, scene.state.nations[seat]
    facts = {
        "board": nation.population + nation.aboard,
        "stock": nation.stock,
        "coin": nation.treasury,
        "city": len(nation.cities),
        "ships": len(nation.ships),
        "cards": nation.hand_size,
        "reserve": nation.reserve,
        "census": nation.census,
    }
    cards = [
        tag(
            "span.civ-advance",
            shop.face(scene, card),
            style=shop.edge(scene, card),
        )
        for card in state.components.advances
        if card in nation.advances
    ]
    heading = [
        scene.badge(seat, 22),
        tag("b.gc-grow", art.nation_name(state, words, seat)),
        tag("small", words.player(seat)),
    ]
    return dialog(
        "gc-middle.civ-wide",
        words,
        "window",
        heading,
        tag(
            "div.civ-facts",
            [
                tag("span", tag("span.gc-points", n), tag("small", words(f"mat.{name}")))
                for name, n in facts.items()
            ],
        ),
        tag("div.civ-advances", cards),
    )
