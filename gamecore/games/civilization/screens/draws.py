"""Asks what a physical table gave, when the program draws nothing itself."""

from gamecore.engine import act
from gamecore.games.civilization.rules.calamities import Spare
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.conflict import StealCard
from gamecore.games.civilization.rules.setup import NextToChoose
from gamecore.games.civilization.rules.stacks import DrawCard
from gamecore.games.civilization.screens import art
from gamecore.games.civilization.screens.art import GameScene
from gamecore.screens.icons import drawing, letters
from gamecore.screens.markup import tag
from gamecore.screens.scene import Row


def _card_row(scene: GameScene, verb: str, card: str) -> Row:
    state = scene.state
    face = tag("rect", x=3, y=0, width=18, height=24, rx=3, style=f"fill:{art.card_colour(state, card)}")
    sign = drawing(24, face, letters(str(state.components.stack_of[card]), 12, 12, 13, "#fff"))
    return Row(scene.play(act(verb, card)), scene.words.name(card), icon=sign)


def ask(scene: GameScene) -> tuple[str, list[Row]]:
    """Return the question and its answers. These list whole stacks: what is really left is secret."""
    state, words, step = scene.state, scene.words, scene.state.agenda[-1]
    nations, stack_of = [nation.id for nation in state.nations], state.components.stack_of
    if isinstance(step, DrawCard):
        question = words("drawn.card", nation=nations[step.seat], stack=step.stacks[0])
        return question, [
            _card_row(scene, "draw", c) for c, stack in stack_of.items() if stack == step.stacks[0]
        ]
    if isinstance(step, StealCard):
        question = words("drawn.stolen", nation=nations[step.seat], other=nations[step.victim])
        return question, [_card_row(scene, "draw", card) for card in sorted(stack_of, key=words.name)]
    if isinstance(step, Spare):
        question = words("drawn.spared", nation=nations[step.victim])
        return question, [_card_row(scene, "spare", action.args[0]) for action in scene.legal]
    if not isinstance(step, NextToChoose):  # What a real table is asked has its own forms.
        return "", [Row(scene.play(DONE), words(f"entered.{state.phase}"))]
    rows = [Row(scene.play(a), words.player(a.args[0]), icon=scene.badge(a.args[0], 24)) for a in scene.legal]
    return words("drawn.seat"), rows
