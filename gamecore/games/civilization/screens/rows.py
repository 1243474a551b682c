"""The list of actions for any decision. Those that name an area are reached by clicking it."""

from markupsafe import Markup

from gamecore.engine import Action
from gamecore.games.civilization.rules import cities, civil_war, losses, ships, values
from gamecore.games.civilization.rules.choice import Choice
from gamecore.games.civilization.rules.nation import CITY_POINTS
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.screens import art, map_view, proposal
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Marks, Selection
from gamecore.screens import icons
from gamecore.screens.markup import NOTHING, joined
from gamecore.screens.scene import Picture, Row

FEW = 7  # With more actions than this, those of an area wait until it is picked.
_ICONS = {
    "ship": "build keep scrap anchor load land",
    "city": "city reduce destroy seize raid raze quake",
    "coin": "tax pillage pay draw_ninth",
    "cards": "draw spare show spend discard name add claim want buy checkout",
    "swap": "offer accept seal convert annex assign",
    "stock": "grow lose pick",
    "walk": "march",
}
ICONS = {verb: name for name, verbs in _ICONS.items() for verb in verbs.split()}
_UPKEEP = ("keep", "scrap")
_UNCOUNTED = ("grow", "ships", "support", "raid", "annex", "discard")  # Their prompts give no number.
_AREA_FIRST = "grow build keep scrap city reduce destroy seize raid raze lose quake march convert pick annex"


def area_named(action: Action) -> str:
    if action.verb == "start":
        return str(action.args[1])
    return area_of(action.args[0]) if action.verb in _AREA_FIRST.split() else ""


def occupants(scene: GameScene, area: str) -> Markup:
    state = scene.state
    owner = state.city_at.get(area)
    return joined(
        owner is not None and icons.drawing(18, art.city(art.style_of(state, owner))),
        [art.token_icon(state, side, 18, str(tokens)) for side, tokens in state.tokens_in(area).items()],
    )


def area_row(scene: GameScene, area: str) -> Row:
    detail = map_view.describe(scene.state.terrain, area, scene.words)
    return Row(f"area {area}", f"{scene.words.name(area)}…", detail, cost=occupants(scene, area))


def _cost(scene: GameScene, action: Action) -> Markup:
    state, verb, args = scene.state, action.verb, action.args
    if verb in ships.PRICES:
        treasury, levy = ships.PRICES[verb][args[1]]
    elif verb == "scrap":
        return NOTHING
    elif verb == "city":
        treasury = args[1] if args[1:] else 0
        levy = cities.city_cost(state, args[0]) - treasury
    elif verb == "spend":
        return joined(values.set_value(state.components.commodities[args[0]], args[1], len(args) > 2))
    elif verb == "side":
        points = civil_war.faction_points(state, state.agenda[-1].seat, args[0] == "first")
        return joined(scene.words.count(points, "unit_points"))
    elif verb in ("lose", "raze"):
        return joined(scene.words.count(losses.points_paid(action), "unit_points"))
    elif verb == "pick":
        return joined(scene.words.count(CITY_POINTS if args[1] == "city" else args[1], "unit_points"))
    else:
        return occupants(scene, area) if (area := area_named(action)) else NOTHING
    token = art.token_icon(state, state.agenda[-1].seat, 14)
    return joined(
        bool(levy) and [levy, " ", token, " "], bool(treasury) and [treasury, " ", icons.icon("coin", 15)]
    )


def _takes_last_tokens(scene: GameScene, action: Action) -> bool:
    if action.verb not in ships.PRICES:
        return False
    nation = scene.state.nations[scene.state.agenda[-1].seat]
    return not nation.cities and 0 < nation.population <= ships.PRICES[action.verb][action.args[1]][1]


def action_row(scene: GameScene, action: Action) -> Row:
    state, words, args = scene.state, scene.words, action.args
    key = f"do.{action.verb}"
    # A longer form of an action, or the step that it ends, may have words of its own.
    variants = [f"{key}_{args[-1]}", f"{key}_with_{len(args)}"] if args else [f"{key}_{state.phase}"]
    title = words(next(filter(words.has, variants), key), **dict(zip("abc", args, strict=False)))
    area = area_named(action)
    colour = None if state.to_move is None else art.style_of(state, state.to_move).colour
    detail = map_view.describe(state.terrain, area, words) if area and action.verb not in _UPKEEP else ""
    return Row(
        scene.play(action),
        title,
        words("board.last_tokens") if _takes_last_tokens(scene, action) else detail,
        icons.icon(ICONS.get(action.verb, "flag"), 24, colour),
        _cost(scene, action),
    )


def draw_choices(scene: GameScene, selection: Selection, picture: Picture) -> Marks:
    by_area: dict[str, list[Action]] = {}
    upkeep = [action for action in scene.legal if action.verb in _UPKEEP]
    for action in scene.legal:  # While upkeep is owed, ships are built only in the area that was clicked.
        if not upkeep or action in upkeep or area_named(action) == selection.area:
            by_area.setdefault(area_named(action), []).append(action)
    anywhere = [action_row(scene, action) for action in by_area.pop("", [])]
    one_each = all(len(actions) == 1 for actions in by_area.values())
    is_grave = any(_takes_last_tokens(scene, action) for action in scene.legal)  # So it takes two taps.
    if selection.area in by_area:
        picture.rows = [*(action_row(scene, action) for action in by_area[selection.area]), *anywhere]
    elif upkeep or (not is_grave and (one_each or len(scene.legal) <= FEW)):
        picture.rows = [*anywhere, *(action_row(scene, a) for actions in by_area.values() for a in actions)]
    else:
        picture.rows = [*anywhere, *(area_row(scene, area) for area in by_area)]
    if selection.area and selection.area not in by_area and (refused := _refused_row(scene, selection.area)):
        picture.rows.insert(0, refused)
        picture.shows_refused = True
    if (asked := proposal.demand(scene.state)) and scene.state.agenda[-1].name in _UNCOUNTED:
        left = scene.words("answer.left", due=scene.words.count(asked.due, asked.unit))
        picture.prompt += f" {left}"
    return Marks(dict.fromkeys(map(area_named, upkeep) if upkeep else by_area, "walk"), selection.area)


def _refused_row(scene: GameScene, area: str) -> Row | None:
    """Say why the decision at hand cannot be made in the area that was clicked."""
    step = scene.state.agenda[-1]
    tries = {
        "ships": "build {} levy",
        "build_cities": "city {}",
        "convert": "convert {}",
        "support": "reduce {}",
        "grow": "grow {}",
    }
    if not (isinstance(step, Choice) and (form := tries.get(step.name))):
        return None
    place = scene.state.terrain.ports.get(area, [area])[0] if step.name == "ships" else area
    action = Action(form.format(place))
    row = action_row(scene, action)
    refusal = step.objection(scene.state, action)
    return Row(row.command, row.title, icon=row.icon, refusal=refusal) if refusal else None
