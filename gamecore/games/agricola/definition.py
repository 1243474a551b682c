"""The parts of Agricola."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from gamecore.engine import Event
from gamecore.engine.definition import GameDefinition
from gamecore.engine.words import Glossary, Words
from gamecore.games.agricola.rules import AgricolaState, card_texts, farmyard
from gamecore.games.agricola.rules.cardboard import AgricolaCardboard
from gamecore.games.agricola.rules.farmyard import BIT, YARD, names_of, outline
from gamecore.games.agricola.rules.rows import SCHEMA
from gamecore.games.agricola.rules.rule_tables import rule_tables

if TYPE_CHECKING:
    from gamecore.bots.judge import Judge
    from gamecore.bots.seats import Bot
    from gamecore.engine.game import Game
    from gamecore.maps.names import AnyGraph
    from gamecore.screens.book.aid import Aid
    from gamecore.screens.figure import Figure
    from gamecore.screens.news import News
    from gamecore.screens.scene import Panels, Scene
    from gamecore.screens.tableside.calculator import Calculator
    from gamecore.screens.tableside.draft import Draft
    from gamecore.study.numbering import Features
    from gamecore.teaching.exercises.model import Syllabus


class AgricolaDefinition(GameDefinition[AgricolaState], state=AgricolaState):
    schema = SCHEMA
    default_bot = "heuristic"
    cardboard = AgricolaCardboard()
    result_rules = ("A-124",)

    @property
    def board(self) -> Callable[[], "AnyGraph"]:
        return farmyard

    @property
    def panels(self) -> type["Panels[AgricolaState]"]:
        from gamecore.games.agricola.screens.panels import AgricolaPanels

        return AgricolaPanels

    @property
    def news(self) -> type["News[AgricolaState]"]:
        from gamecore.games.agricola.screens.news import AgricolaNews

        return AgricolaNews

    @property
    def board_figure(self) -> Callable[["Scene[AgricolaState]", Event | None], "Figure"]:
        from gamecore.games.agricola.screens.board_figure import board_figure

        return board_figure

    @property
    def editor(self) -> type["Draft[Any]"]:
        from gamecore.games.agricola.screens.editor import AgricolaDraft

        return AgricolaDraft

    @property
    def calculators(self) -> Mapping[str, type["Calculator"]]:
        from gamecore.games.agricola.screens.calculators import AgricolaPad

        return {"score": AgricolaPad}

    @property
    def player_aid(self) -> Callable[["Aid"], Sequence[str]]:
        from gamecore.games.agricola.screens.aid import sections

        return sections

    @property
    def bots(self) -> Mapping[str, type["Bot"]]:
        from gamecore.games.agricola.bots.heuristic import Heuristic

        return {"heuristic": Heuristic}

    @property
    def judge(self) -> type["Judge[AgricolaState]"]:
        from gamecore.games.agricola.bots.judge import AgricolaJudge

        return AgricolaJudge

    @property
    def features(self) -> Callable[[AgricolaState, list[int]], "Features"]:
        from gamecore.games.agricola.bots.features import features

        return features

    @property
    def usage(self) -> Callable[["Game", int], dict[str, dict[str, int]]]:
        from gamecore.games.agricola.usage import usage

        return usage

    def detail(self, state: AgricolaState, component: str, words: Words) -> str:
        from gamecore.games.agricola.usage import detail

        return detail(state, component, words)

    @property
    def syllabus(self) -> "Syllabus":
        from gamecore.games.agricola.exercises import SYLLABUS

        return SYLLABUS

    @property
    def exercise_figures(self) -> ModuleType:
        from gamecore.games.agricola.screens import exercise_figures

        return exercise_figures

    def check_new_tables(self, state: AgricolaState, tables: Collection[str]) -> None:
        state.components.check_piles(tables)

    def rule_tables(self, state: AgricolaState, words: Words) -> dict[str, list[str]]:
        return rule_tables(state.components, words)

    def glossary(self, state: AgricolaState) -> Glossary:
        return state.components.glossary

    def card_rules(self, state: AgricolaState) -> list[dict[str, str]]:
        return card_texts.card_rules(state.components)

    def has_hands(self, state: AgricolaState) -> bool:
        if self.cardboard.is_unseen(state):
            return False  # What is known of unseen hands was shown to all.
        return state.options.level > 1 or any(player.hand for player in state.players)

    def decides_in_secret(self, state: AgricolaState) -> bool:
        if state.to_move is None:
            return False
        player = state.players[state.to_move]
        may_play = state.phase == "work" or player.invitations or state.agenda[-1].is_about_the_hand(state)
        return len(player.hand) > len(player.shown) and bool(may_play)

    def seat_columns(self, state: AgricolaState, seat: int) -> dict[str, str]:
        return {"start_card": state.players[seat].start_card or "none"}

    def clock(self, state: AgricolaState) -> dict[str, Any]:
        return {"round": state.round, "phase": state.phase}

    def quantities(self, state: AgricolaState, seat: int) -> dict[str, float]:
        player = state.players[seat]
        return {
            "food": player.goods["food"],
            "fuel": player.goods["fuel"],
            "animals": sum(player.herd),
            "people": player.people,
            "rooms": player.rooms.bit_count(),
            "fields": player.fields.bit_count(),
            "pastures": len(player.pastures),
            "unused": player.unused.bit_count(),
            "begging": player.begging,
        }

    def board_in_play(self, state: AgricolaState, seat: int | None) -> "AnyGraph":
        player = state.players[seat or 0]
        graph = farmyard(names_of(player.land)[len(YARD) :])
        for space, data in graph.nodes(data=True):
            data["tile"] = player.tile_on(space)
            data["pasture"] = next(
                (n for n, spaces in enumerate(player.pastures, 1) if spaces & BIT[space]), 0
            )
            data["stable"] = bool(player.stables & BIT[space])
            data["crop"], data["sown"] = player.crops.get(space, ("", 0))
        for a, b, edge in graph.edges(data=True):
            edge["fence"] = bool(outline(BIT[a]) & outline(BIT[b]) & player.fences)
        return graph
