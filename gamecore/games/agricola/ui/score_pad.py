"""A score pad for a game played on a real table."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from gamecore.engine import Score
from gamecore.engine.game import new_game
from gamecore.engine.scores import leaders
from gamecore.errors import GameError
from gamecore.games.agricola.analysis import limits_of, score_sheet
from gamecore.games.agricola.rules.components import FOLDER, published_components
from gamecore.ui.markup import tag, when
from gamecore.ui.panel import styled
from gamecore.ui.theme import style_widget


class ScorePad(widgets.Box):
    """Type in what each farm has; the points and totals follow."""

    def __init__(self, players: int | Sequence[str], lang: str) -> None:
        # A game checks the number of players and their names, and lends its words.
        game = (
            new_game("agricola", names=players)
            if isinstance(players, Sequence)
            else new_game("agricola", players)
        )
        self._words, self._names = (
            game._words(lang),
            [game._words(lang).player(s) for s in range(len(game.names))],
        )
        lines = [row.id for row in published_components().categories]
        self.counts = [{line: self._box(line, name) for line in lines} for name in self._names]
        self._points = [{line: widgets.HTML() for line in lines} for _ in self._names]
        self._totals = [styled(widgets.HTML(), "gc-pair") for _ in self._names]
        cells = [widgets.HTML(tag("b.gc-title", self._words("pad.title")))]
        cells += [styled(widgets.HTML(tag("b.gc-name", name)), "gc-pair") for name in self._names]
        for line in lines:
            cells.append(widgets.HTML(tag("span", self._words(f"score.{line}"))))
            cells += [
                w
                for boxes, shown in zip(self.counts, self._points, strict=True)
                for w in (boxes[line], shown[line])
            ]
        cells += [widgets.HTML(tag("b", self._words("pad.total"))), *self._totals]
        columns = f"max-content repeat({len(self._names)}, 62px 44px)"
        grid = styled(widgets.GridBox(cells, layout={"grid_template_columns": columns}), "gc-score-pad")
        self._problem = widgets.HTML()
        super().__init__([style_widget(FOLDER / "table.css"), grid, self._problem])
        styled(self, "gc", "gc-agricola")
        self._update()

    def _box(self, line: str, name: str) -> Any:
        least, most = limits_of(line)
        tooltip = f"{name}: {self._words(f'score.{line}')}"
        box = widgets.BoundedIntText(2 * (line == "healthy_people"), min=least, max=most, tooltip=tooltip)
        box.observe(lambda change: self._update(), "value")
        return box

    def scores(self) -> list[Score]:
        return [score_sheet(**{line: box.value for line, box in boxes.items()}) for boxes in self.counts]

    def _update(self) -> None:
        try:
            scores = self.scores()
        except GameError:  # The boxes bound each count, which leaves only these two ways to be impossible.
            self._problem.value = tag("p.gc-reason", self._words("pad.impossible"), role="alert")
            for total in self._totals:
                total.value = tag("span.gc-points", "?")
            return
        self._problem.value = ""
        best = leaders([score.total for score in scores])
        for seat, score in enumerate(scores):
            self._totals[seat].value = tag(f"span.gc-points{when(seat in best, 'gc-best')}", score.total)
            for line in score.lines:
                self._points[seat][line.id].value = tag(f"b{when(line.points < 0, 'gc-reason')}", line.points)

    def __repr__(self) -> str:
        if self._problem.value:
            return self._words("pad.impossible")
        return ", ".join(
            f"{name} {score.total:g}" for name, score in zip(self._names, self.scores(), strict=True)
        )


def score_pad(players: int | Sequence[str] = 2, lang: str = "en") -> ScorePad:
    """Return a score pad for a number of players, or for a list of their names."""
    return ScorePad(players, lang)
