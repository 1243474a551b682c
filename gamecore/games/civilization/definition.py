"""The parts of Civilization."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from gamecore.engine import Event
from gamecore.engine.definition import GameDefinition
from gamecore.engine.words import Glossary, Phrase, Words
from gamecore.games.civilization.rules import CivilizationState, board, card_texts
from gamecore.games.civilization.rules.cardboard import CivilizationCardboard
from gamecore.games.civilization.rules.components import table
from gamecore.games.civilization.rules.rows import SCHEMA
from gamecore.games.civilization.rules.rule_tables import rule_tables
from gamecore.games.civilization.rules.stacks import BuyCard
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.rules.trading import Close

if TYPE_CHECKING:
    from gamecore.bots.judge import Judge
    from gamecore.bots.seats import Bot
    from gamecore.engine.boards import ChangedBoard
    from gamecore.engine.game import Game
    from gamecore.maps.names import AnyGraph
    from gamecore.screens.book.aid import Aid
    from gamecore.screens.companion.entry_form import Prompter
    from gamecore.screens.figure import Figure
    from gamecore.screens.news import News
    from gamecore.screens.scene import Panels, Scene
    from gamecore.screens.tableside.calculator import Calculator
    from gamecore.screens.tableside.draft import Draft
    from gamecore.study.numbering import Features
    from gamecore.teaching.exercises.model import Syllabus


class CivilizationDefinition(GameDefinition[CivilizationState], state=CivilizationState):
    schema = SCHEMA
    default_bot = "heuristic"
    cardboard = CivilizationCardboard()
    result_rules = ("C-117",)

    @property
    def board(self) -> Callable[[], "AnyGraph"]:
        return board

    @property
    def changed_board(self) -> type["ChangedBoard"]:
        from gamecore.games.civilization.rules.changed_board import CivilizationBoard

        return CivilizationBoard

    @property
    def panels(self) -> type["Panels[CivilizationState]"]:
        from gamecore.games.civilization.screens.panels import CivilizationPanels

        return CivilizationPanels

    @property
    def news(self) -> type["News[CivilizationState]"]:
        from gamecore.games.civilization.screens.news import CivilizationNews

        return CivilizationNews

    @property
    def board_figure(self) -> Callable[["Scene[CivilizationState]", Event | None], "Figure"]:
        from gamecore.games.civilization.screens.board_figure import board_figure

        return board_figure

    @property
    def editor(self) -> type["Draft[Any]"]:
        from gamecore.games.civilization.screens.editor import CivilizationDraft

        return CivilizationDraft

    @property
    def prompter(self) -> "Prompter":
        from gamecore.games.civilization.screens.prompts import ask

        return ask

    @property
    def calculators(self) -> Mapping[str, type["Calculator"]]:
        from gamecore.games.civilization.screens.calculators import CardShop, CivilizationPad, Conflict

        return {"conflict": Conflict, "shop": CardShop, "score": CivilizationPad}

    @property
    def player_aid(self) -> Callable[["Aid"], Sequence[str]]:
        from gamecore.games.civilization.screens.aid import sections

        return sections

    @property
    def bots(self) -> Mapping[str, type["Bot"]]:
        from gamecore.games.civilization.bots.heuristic import Heuristic
        from gamecore.games.civilization.bots.strengths import Beginner, Intermediate

        return {"heuristic": Heuristic, "beginner": Beginner, "intermediate": Intermediate}

    @property
    def judge(self) -> type["Judge[CivilizationState]"]:
        from gamecore.games.civilization.bots.judge import CivilizationJudge

        return CivilizationJudge

    @property
    def features(self) -> Callable[[CivilizationState, list[int]], "Features"]:
        from gamecore.games.civilization.bots.features import features

        return features

    @property
    def usage(self) -> Callable[["Game", int], dict[str, dict[str, int]]]:
        from gamecore.games.civilization.usage import usage

        return usage

    @property
    def syllabus(self) -> "Syllabus":
        from gamecore.games.civilization.exercises import SYLLABUS

        return SYLLABUS

    @property
    def exercise_figures(self) -> ModuleType:
        from gamecore.games.civilization.screens import exercise_figures

        return exercise_figures

    def option_choices(self, players: int) -> dict[str, tuple[Any, ...]]:
        rows = sorted(table("layouts"), key=lambda row: row["default"] != "1")
        layouts = tuple(row["id"] for row in rows if row["players"] == str(players))
        return {"layout": layouts, **super().option_choices(players)}

    def rule_tables(self, state: CivilizationState, words: Words) -> dict[str, list[str]]:
        return rule_tables(state.components, words)

    def glossary(self, state: CivilizationState) -> Glossary:
        coasts = [port.split(":") for port in state.terrain.by_sea if ":" in port]
        named = {f"{area}:{coast}": Phrase(f"coast.{coast}", area=area) for area, coast in coasts}
        return {**state.components.glossary, **named}

    def card_rules(self, state: CivilizationState) -> list[dict[str, str]]:
        return card_texts.card_rules(state.components)

    def has_hands(self, state: CivilizationState) -> bool:
        return not state.is_unseen

    def decides_in_secret(self, state: CivilizationState) -> bool:
        step = state.agenda[-1]
        return bool(step.private) or isinstance(step, Close | BuyCard)

    def stage(self, state: CivilizationState) -> Hashable:
        return state.turn, state.phase

    def seat_columns(self, state: CivilizationState, seat: int) -> dict[str, str]:
        return {"nation": state.nations[seat].id}

    def clock(self, state: CivilizationState) -> dict[str, Any]:
        return {"turn": state.turn, "phase": state.phase}

    def quantities(self, state: CivilizationState, seat: int) -> dict[str, float]:
        nation = state.nations[seat]
        return {
            "tokens": nation.population,
            "cities": len(nation.cities),
            "ast": nation.space,
            "treasury": nation.treasury,
            "ships": len(nation.ships),
            "cards": nation.hand_size,
            "advances": len(nation.advances),
        }

    def board_in_play(self, state: CivilizationState, seat: int | None) -> "AnyGraph":
        graph, sides = state.terrain.board(), state.sides if seat is None else [state.nations[seat]]
        for area, data in graph.nodes(data=True):
            holder = state.holder(area)
            data["nation"] = "" if holder is None else state.sides[holder].id
            data["tokens"] = sum(side.tokens.get(area, 0) for side in sides)
            data["cities"] = sum(area in side.cities for side in sides)
            data["ships"] = sum(area_of(port) == area for side in sides for port in side.ships)
        return graph
