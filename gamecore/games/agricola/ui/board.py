"""What surrounds the farm: the rounds, the action spaces, the special actions and the mats."""

import re

from markupsafe import Markup

from gamecore.engine import Action
from gamecore.games.agricola.rules import AgricolaState, specials
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.games.agricola.rules.spaces import Space
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.ui import art
from gamecore.games.agricola.ui.farm import small_farm
from gamecore.ui.markup import button, joined, tag, when
from gamecore.ui.scene import Scene, mat

Farms = Scene[AgricolaState]
JOB_ICONS = {
    **dict.fromkeys(("build_rooms", "build_room"), ("house",)),
    **dict.fromkeys(("build_stables", "build_stable"), ("stable",)),
    **dict.fromkeys(("minor", "occupation"), ("cards",)),
    **dict.fromkeys(("family_growth", "family_growth_no_room"), ("family",)),
    **dict.fromkeys(("choose_resource", "choose_two_resources"), ("wood", "stone")),
    "start_player": ("flag",),
    "plow": ("field",),
    "sow": ("grain",),
    "bake": ("food",),
    "major": ("hall",),
    "fences": ("fence",),
    "renovate": ("house",),
    "choose_animal": ("sheep", "boar", "cattle"),
}
SPECIAL_ICONS = dict(
    zip(specials.RULES, ("fuel", "tree", "field", "horse", "food", "cards", "hall"), strict=True)
)


def rounds(scene: Farms) -> Markup:
    now, cells = scene.state.round, []
    for n in range(1, LAST_ROUND + 1):
        text = scene.words("board.round", n=n) if n == now else n
        cells.append(tag(f"span.gc-round{when(n == now, 'gc-on')}{when(n < now, 'gc-past')}", text))
        if n in HARVESTS:
            sheaf = art.picture("grain", 15)
            cells.append(tag(f"span{when(n < now, 'gc-past')}", sheaf, title=scene.words("board.harvest")))
    return tag("div.gc-rounds", cells)


def _why_not(scene: Farms, action: Action) -> str | None:
    state = scene.state
    if not scene.can_act or not isinstance(state.agenda[-1], Turn) or action in scene.legal:
        return None
    refusal = state.agenda[-1].why_not(state, action)  # The state's own would list all actions again.
    return scene.words(refusal.key, **refusal.values) if refusal else None


def _breakable(name: str) -> str:
    """Let the longest words take two lines of a narrow space."""
    return " ".join(
        re.sub("(?<=.{6})(?=ment$|ramento|zione|banchi)", "\N{SOFT HYPHEN}", word) for word in name.split()
    )


def _space(scene: Farms, space: Space) -> Markup:
    state, words = scene.state, scene.words
    people = [art.person(seat, scene.initials[seat], 24) for seat in state.occupants.get(space.id, ())]
    jobs = [job for stage in space.stages for job in stage.jobs if job != "minor" or state.options.level > 1]
    signs = [art.picture(name, 22) for job in jobs for name in JOB_ICONS.get(job, ())]
    signs += [art.picture("bed", 22)] * space.is_infirmary
    signs += [tag("span.gc-amount", art.picture(good, 22), f"+{n}") for good, n in space.gives.items()]
    if space.piled:
        signs += [art.picture(space.piled, 22), tag("span.gc-pile", state.piles[space.id])]
    taken = people and not space.is_infirmary
    name = words(f"place.{space.id}") if words.has(f"place.{space.id}") else space.id
    about = words(f"about.{space.id}") if words.has(f"about.{space.id}") else None
    barred = _why_not(scene, space.action)
    return button(
        f"gc-space{when(space.stage, 'gc-round-card')}{when(taken, 'gc-taken')}{when(barred, 'gc-barred')}",
        scene.play(space.action),
        tag("span.gc-space-name", _breakable(name)),
        tag("span.gc-signs", people or signs),
        title=" ".join(filter(None, (about, barred))) or None,
        disabled=not scene.can_act and "",
        data_once="",
    )


def _columns(cells: int) -> str:
    return f"--columns:{-(-cells // 3)}"


def action_spaces(scene: Farms) -> Markup:
    spaces = scene.state.open_spaces.values()
    to_come = [tag("span.gc-to-come", n) for n in range(len(scene.state.revealed) + 1, LAST_ROUND + 1)]
    groups = {
        "spaces": [_space(scene, space) for space in spaces if not space.stage],
        "round_cards": [*(_space(scene, space) for space in spaces if space.stage), *to_come],
    }
    return tag(
        "div.gc-actions-board",
        [
            tag("div.gc-spaces", tag("h5", scene.words(f"board.{name}")), cells, style=_columns(len(cells)))
            for name, cells in groups.items()
        ],
    )


def _special_card(scene: Farms, card: str, users: tuple[int, ...]) -> Markup:
    state, words = scene.state, scene.words
    status = ("free", "face_up", "face_down")[len(users)]
    names = state.components.special_cards[card].actions
    buttons = [
        button(
            f"gc-special{when(barred := _why_not(scene, specials.ACTIONS[name]), 'gc-barred')}",
            scene.play(specials.ACTIONS[name]),
            art.picture(SPECIAL_ICONS[name], 26),
            tag("span", words(f"special.{name}")),
            title=" ".join(filter(None, (words(f"about.{name}"), barred))),
            disabled=not scene.can_act and "",
            data_once="",
        )
        for name in names
        if name != "black_market" or state.options.level > 1
    ]
    foot = tag("small", [scene.badge(seat, 12) for seat in users[-1:]], " ", words(f"board.{status}"))
    return tag(f"div.gc-special-card.gc-{status}", tag("div", buttons), foot)


def special_cards(scene: Farms) -> Markup:
    cards = [_special_card(scene, card, users) for card, users in scene.state.specials.items()]
    heading = tag("h5", scene.words("board.specials"))
    return tag(f"div.gc-specials{when(len(cards) > 2, 'gc-many')}", heading, cards)


def mats(scene: Farms) -> Markup:
    state, words, drawn = scene.state, scene.words, []
    for seat, (player, score) in enumerate(zip(state.players, state.scores(), strict=True)):
        stock = [
            tag(
                f"span{when(not player.goods[good], 'gc-none')}",
                art.picture(good, 16),
                player.goods[good],
                title=words(f"good.{good}"),
            )
            for good in GOODS
        ]
        starts = seat == state.starting_player and words("board.starts")
        working = state.phase in ("start", "work")
        at_home = words("board.at_home", n=player.at_home, people=player.people)
        notes = [at_home if working else words.count(player.people, "people")]
        notes += [words("board.in_bed", n=player.sick)] * bool(player.sick)
        notes += [words.count(player.begging, "begging")] * bool(player.begging)
        body = tag("span.gc-holdings", small_farm(player), tag("span.gc-stock", stock))
        remark = " · ".join(reversed(notes))
        look = {"data_command": f"look {seat}", "type": "button", "title": remark}
        # The marker comes first and is a picture, so that a narrow mat cannot cut it off.
        marker = starts and tag(
            "span.gc-starter", art.picture("flag", 15), title=starts, aria_label=starts, role="img"
        )
        drawn.append(mat(scene, seat, joined(marker, remark), score.total, body, **look))
    return joined(drawn)
