"""Asks what a physical table gave, when the program draws nothing itself."""

from gamecore.engine import act
from gamecore.engine.words import capitalised
from gamecore.games.thebes.rules.components import SAND
from gamecore.games.thebes.rules.digging import DrawToken
from gamecore.games.thebes.screens import art
from gamecore.games.thebes.screens.art import GameScene
from gamecore.screens.icons import icon
from gamecore.screens.scene import Row


def ask(scene: GameScene) -> tuple[str, list[Row]]:
    """Return the question and its answers."""
    state, words, step = scene.state, scene.words, scene.state.agenda[-1]
    components = state.components
    rows: dict[str, Row] = {}
    for action in scene.legal:
        drawn = action.args[0]
        if isinstance(step, DrawToken):
            token = components.tokens[drawn]
            title, picture = art.token_name(token, words), art.token_chip(token, step.site, words)
        elif action.verb == "stack":
            title, picture = words.player(drawn), scene.badge(drawn, 24)
        elif card := components.cards.get(drawn):
            title, picture = (
                capitalised(words("summary.card", card=drawn, city=card.city)),
                art.card_icon(card, 26),
            )
        else:
            title, picture = capitalised(words.name(drawn)), icon("exhibition", 26)
        rows.setdefault(title, Row(scene.play(action), title, icon=picture))  # Twin cards need one row.
    question = words(f"prompt.{scene.legal[0].verb}", left=getattr(step, "left", 0))
    sand = scene.play(act("find", SAND))  # The commonest comes first.
    return question, sorted(rows.values(), key=lambda row: (row.command != sand, row.title))
