"""The action spaces and the special action cards."""

import re

from markupsafe import Markup

from gamecore.engine import Action, act
from gamecore.games.agricola.rules import specials
from gamecore.games.agricola.rules.calendar import LAST_ROUND
from gamecore.games.agricola.rules.spaces import Space
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.art import JOB_ICONS, SPECIAL_ICONS, GameScene
from gamecore.screens.markup import NOTHING, button, tag, when


def _why_not(scene: GameScene, action: Action) -> str | None:
    state = scene.state
    if not scene.can_act or action in scene.legal:
        return None
    if not (
        isinstance(state.agenda[-1], Turn) or {"place", "arrive"} & {*getattr(state.agenda[-1], "jobs", ())}
    ):
        return None
    refusal = state.agenda[-1].why_not(state, action)  # The state's own would list all actions again.
    return scene.words(refusal.key, **refusal.values) if refusal else None


def _breakable(name: str) -> str:
    """Let the longest words take two lines of a narrow space."""
    return " ".join(
        re.sub("(?<=.{6})(?=ment$|ramento|zione|banchi)", "\N{SOFT HYPHEN}", word) for word in name.split()
    )


def about(scene: GameScene, name: str) -> str:
    """Explain a space or a special action, if its signs do not say it all."""
    if name == "clandestine_work" and scene.state.options.clandestine_major_only:
        name = "clandestine_major_only"
    if name in scene.state.components.card_spaces:
        text = str(getattr(scene.state.components.cards[name].row, scene.words.lang))
        owners = [seat for seat, player in enumerate(scene.state.players) if name in player.played]
        return " ".join([*(scene.words("card.owner", who=seat) for seat in owners), text])
    return scene.words.get(f"about.{name}")


def description(scene: GameScene, picked: str) -> Markup:
    """Say what the space or special action does that was picked while others move."""
    verb, _, name = picked.partition(" ")
    if not scene.words.has(key := f"{verb}.{name}"):
        return NOTHING
    return tag("p.gc-quoted", tag("b", scene.words(key), ". "), about(scene, name))


def _opening(scene: GameScene, look: str, action: Action, picked: str, *content: object) -> Markup:
    """A mouse or a key plays at once. A finger, which sees no tooltip, meets `.gc-tap` and only picks."""
    barred, name = _why_not(scene, action), action.args[0]
    may_pick, is_waiting = action in scene.legal and action != picked, scene.is_shared and not scene.can_act
    pick = f"pick {name} {action.verb}"
    return button(
        f"{look}{when(barred, 'gc-barred')}{when(action == picked, 'gc-on')}",
        pick if is_waiting else scene.play(action),
        content,
        may_pick and tag("i.gc-tap", data_command=pick),
        title=" ".join(filter(None, (about(scene, name), barred))) or None,
        disabled=not (scene.can_act or is_waiting),
        data_once=not is_waiting,
    )


def _space(scene: GameScene, space: Space, picked: str) -> Markup:
    state, words = scene.state, scene.words
    people = [art.person(seat, scene.initials[seat], 24) for seat in state.occupants.get(space.id, ())]
    jobs = [job for stage in space.stages for job in stage.jobs if job != "minor" or state.options.level > 1]
    signs = [art.picture(name, 22) for job in jobs for name in JOB_ICONS.get(job, ())]
    signs += [art.picture("bed", 22)] * space.is_infirmary
    signs += [tag("span.gc-amount", art.picture(good, 22), f"+{n}") for good, n in space.gives.items()]
    if space.piled:
        signs += [art.picture(space.piled, 22), tag("span.gc-pile", state.piles[space.id])]
    added = state.added.get(space.id, {})
    extras = [tag("span", art.picture(good, 14), f"+{n}") for good, n in added.items()]
    signs += [art.picture("fence", 16) for p in state.players for name, _ in p.parked if name == space.id]
    action = target if (target := act("target", space.id)) in scene.legal else space.action
    taken = people and not space.is_infirmary and action not in scene.legal
    name = words.get(f"place.{space.id}", words.name(space.id))
    return _opening(
        scene,
        f"gc-space{when(space.stage, 'gc-round-card')}{when(taken, 'gc-taken')}",
        action,
        picked,
        tag("span.gc-space-name", _breakable(name)),
        tag("span.gc-signs", people or signs),
        bool(extras) and tag("span.gc-added", extras),
    )


def _columns(cells: int) -> str:
    return f"--columns:{-(-cells // 3)}"


def action_spaces(scene: GameScene, picked: str) -> Markup:
    spaces = scene.state.open_spaces.values()
    to_come = [  # A phone shows only the first, with the last round after it.
        tag("span.gc-to-come", n, data_until=n < LAST_ROUND and f"–{LAST_ROUND}")
        for n in range(len(scene.state.revealed) + 1, LAST_ROUND + 1)
    ]
    groups = {
        "spaces": [_space(scene, space, picked) for space in spaces if not space.stage],
        "round_cards": [*(_space(scene, space, picked) for space in spaces if space.stage), *to_come],
    }
    return tag(
        "div.gc-actions-board",
        [
            tag("div.gc-spaces", tag("h5", scene.words(f"board.{name}")), cells, style=_columns(len(cells)))
            for name, cells in groups.items()
        ],
        data_on_tab="board",
    )


def _special_card(scene: GameScene, card: str, users: tuple[int, ...], picked: str) -> Markup:
    state, words = scene.state, scene.words
    status = ("free", "face_up", "face_down")[len(users)]
    names = state.components.special_cards[card].actions
    buttons = [
        _opening(
            scene,
            "gc-special",
            specials.ACTIONS[name],
            picked,
            art.picture(SPECIAL_ICONS[name], 26),
            tag("span", words(f"special.{name}")),
        )
        for name in names
        if name != "black_market" or state.options.level > 1
    ]
    foot = tag("small", [scene.badge(seat, 12) for seat in users[-1:]], " ", words(f"board.{status}"))
    return tag(
        f"div.gc-special-card.gc-{status}", tag("div", buttons), foot, style=f"--actions:{len(buttons)}"
    )


def special_cards(scene: GameScene, picked: str) -> Markup:
    cards = [_special_card(scene, card, users, picked) for card, users in scene.state.specials.items()]
    heading = tag("h5", scene.words("board.specials"))
    return tag(f"div.gc-specials{when(len(cards) > 2, 'gc-many')}", heading, cards, data_on_tab="board")
