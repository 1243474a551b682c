"""What a lesson may point at. docs/lessons.md lists the names, which must last."""

from gamecore.games.agricola.rules import specials
from gamecore.games.agricola.rules.farmyard import BIT, YARD, names_of
from gamecore.games.agricola.screens.art import GameScene
from gamecore.screens.scene import Spot

_UNCOVER = "window none"  # Cards and the harvest lie over the action spaces.
_PARTS = {
    "action spaces": Spot(selector=".gc-spaces:first-child", command=_UNCOVER),
    "round cards": Spot(selector=".gc-spaces:last-child", command=_UNCOVER),
    "special actions": Spot(selector=".gc-special-card"),
    "rounds": Spot(selector=".gc-rounds, .gc-clock"),
    "farm": Spot(selector=".gc-farm"),
    "forecast": Spot(selector=".gc-forecast"),
    "harvest": Spot(selector=".gc-steps > .gc-on"),
    "feeding": Spot(selector=".gc-steps > .gc-on", command="fields_seen"),
    "majors": Spot(selector=".gc-cards", command="window majors"),
    "cards": Spot(selector=".gc-cards", command="window cards"),
    "score pad": Spot(selector=".gc-pad", command="window pad"),
}


def _sending(kind: str, ending: str) -> str:
    return f'.gc-{kind}[data-command$=" {ending}"]'


def _plots(spaces: int) -> Spot:
    return Spot(selector=", ".join(_sending("farm-space", name) for name in names_of(spaces)))


def spots(scene: GameScene, seat: int) -> dict[str, Spot]:
    """`seat` is the one whose farm is on show."""
    state, player = scene.state, scene.state.players[seat]
    shelves = {"majors": [card for pile in state.majors for card in pile]}
    shelves["cards"] = [card for card in (*player.hand, *player.played) if card in state.components.cards]
    return {
        **_PARTS,
        **{name: _plots(bit) for name, bit in BIT.items() if name in YARD},
        **{tiles: _plots(getattr(player, tiles)) for tiles in ("rooms", "fields", "forests", "moors")},
        "pastures": _plots(player.fenced),
        **{f"farm {n}": Spot(selector=".gc-farm", command=f"look {n}") for n in range(len(state.players))},
        **{
            name: Spot(selector=_sending("space", space.action), command=_UNCOVER)
            for name, space in state.open_spaces.items()
        },
        **{name: Spot(selector=_sending("special", action)) for name, action in specials.ACTIONS.items()},
        **{
            f"card {card}": Spot(selector=f'.gc-card[data-card="{card}"]', command=f"window {window}")
            for window, cards in shelves.items()
            for card in cards
        },
    }
