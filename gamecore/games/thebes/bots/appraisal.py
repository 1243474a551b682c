"""What each move of Thebes is worth, in points: what it brings, less a price for the weeks it takes."""

from functools import lru_cache

from gamecore.engine import Action
from gamecore.games.thebes.rules import ThebesState, digging, errands, notation, wheel
from gamecore.games.thebes.rules.calendar import FINISH, WEEKS_IN_YEAR
from gamecore.games.thebes.rules.components import Card, Components
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.rules.rows import SITES, WHEEL_MAX
from gamecore.games.thebes.rules.scoring import SOLE_MAJORITY, congress_points

WEIGHTS = {
    "week": 0.55,  # Points that a week usually brings.
    "trip": 1.0,  # How much dearer a week of travel is.
    "away": 0.3,  # For leaving the cities, to which one must come back.
    "visits": 0.7,  # The share of the permits still to come that get used.
    "visit_cost": 0.5,
    "permit": 0.6,  # The share of a dig's profit that waiting with the permit would keep.
    "artifact": 0.4,  # Towards exhibitions.
    "early_majority": 0.5,  # The share of a majority's points that can be counted on at the start.
    "book": 0.2,
    "general": 1.0,
    "legend": 0.6,
    "assistant": 0.5,
    "shovel": 0.6,
    "car": 2.0,
    "zeppelin": 1.4,
    "special_permit": 2.5,
    "congress": 1.0,
    "exhibit": 0.5,
    "replace": 0.3,
}
LAST_DIG = 8  # With fewer weeks left, knowledge comes too late to be dug with.


@lru_cache(maxsize=1 << 14)
def dig_profits(components: Components, twentieths: int, week: float) -> list[float]:
    """Return, by knowledge, what the best dig brings beyond its weeks, at so many points a token."""
    return [
        max(tokens * twentieths / 20 - week * weeks for weeks, tokens in enumerate(row))
        for row in components.wheel
    ]


def points_a_token(state: ThebesState, site: str) -> float:
    bag = state.bags[site]
    return sum(map(state.components.token_points.__getitem__, bag)) / (len(bag) or 1)


class Appraisal:
    """The view of the player to move on one turn."""

    def __init__(self, state: ThebesState, seat: int) -> None:
        self.state, self.seat = state, seat
        self.player: Player = state.players[seat]
        self.left = left = FINISH - self.player.clock
        self.later_years, rest = divmod(left - 1, WEEKS_IN_YEAR)
        self.in_year = rest + 1
        self.ahead = min(left / (2 * WEEKS_IN_YEAR), 1)  # From 1 at the start to 0 at the end.
        self._yields: dict[str, float] = {}

    def token_worth(self, site: str) -> float:
        if site not in self._yields:
            points = points_a_token(self.state, site)
            self._yields[site] = points * (1 + WEIGHTS["artifact"] * min(self.left / 30, 1) / 2)
        return self._yields[site]

    def _visits(self, site: str) -> float:
        """Return how many more times the player can expect to dig at `site`."""
        now = 0 if site in self.player.used_permits else min(max(self.in_year - 4, 0) / (2 * LAST_DIG), 1)
        return WEIGHTS["visits"] * (now + self.later_years)

    def profit(self, site: str, special: int, general: int) -> float:
        profits = dig_profits(self.state.components, round(20 * self.token_worth(site)), WEIGHTS["week"])
        return max(profits[wheel.wheel_setting(special, general)] - WEIGHTS["visit_cost"], 0)

    def _learning(self, site: str, special: int, general: int) -> float:
        """Return what more knowledge adds to one dig at `site`."""
        player = self.player
        known = player.books.get(site, 0) + wheel.team_bonus(player.assistants) + 2 * (site in player.legends)
        before = self.profit(site, known, player.general) if site in player.books else 0
        return self.profit(site, known + special, player.general + general) - before

    def _everywhere(self, special: int, general: int) -> float:
        return sum(self._visits(site) * self._learning(site, special, general) for site in self.player.books)

    def majority_gain(self, site: str, books: int) -> int:
        """Return the points that more books win for the player, and take from the best rival."""
        own = self.player.books.get(site, 0)
        rival = max(p.books.get(site, 0) for p in self.state.players if p is not self.player)
        return _lead(own + books, rival) - _lead(own, rival)

    def card_worth(self, card: Card) -> float:
        player, kind, site = self.player, card.type, card.site
        digs_ahead = sum(map(self._visits, player.books)) if kind in ("shovel", "special_permit") else 0
        if kind == "special_knowledge":
            sure = 1 - (1 - WEIGHTS["early_majority"]) * self.ahead
            worth = sure * self.majority_gain(site, card.amount) / 2
            worth += WEIGHTS["book"] * card.amount * (1 + self.ahead)
            return worth + self._visits(site) * self._learning(site, card.amount, 0)
        if kind == "general_knowledge":
            return WEIGHTS["general"] * (self._everywhere(0, card.amount) + card.amount * self.ahead)
        if kind == "legend":
            chance = min(self._visits(site), 1) * (1 if site in player.books else self.ahead / 2)
            return WEIGHTS["legend"] * chance * (self._learning(site, card.amount, 0) + 1)
        if kind == "assistant":
            share = 1 if player.assistants % 3 else WEIGHTS["assistant"]
            return share * (self._everywhere(1, 0) + self.ahead)
        if kind == "shovel":
            return WEIGHTS["shovel"] * (digs_ahead + self.ahead) * (1.5 if player.shovels % 3 else 1)
        if kind == "car":
            return 0 if player.cars else WEIGHTS["car"] * self.ahead
        if kind == "congress":
            held, components = player.congresses, self.state.components
            gain = congress_points(components, held + 1) - congress_points(components, held)
            return gain + WEIGHTS["congress"] * (0.5 + self.ahead) * (gain > 0)
        return WEIGHTS[kind] * min(self.left / 30, 1) * (min(digs_ahead, 1) if kind != "zeppelin" else 1)

    def dig_terms(self, site: str, extras: tuple[str, ...]) -> tuple[list[int], int, float]:
        """Return the wheel's row, the shovels' bonus, and the worth of the dig apart from its tokens."""
        player, state = self.player, self.state
        brought = digging.effort(state, player, site, extras)
        fixed = (site in state.surface) * (1 + WEIGHTS["artifact"])
        fixed -= WEIGHTS["away"] * (player.place not in SITES) * (self.left > 2 * LAST_DIG)
        if site in player.used_permits:
            fixed -= WEIGHTS["special_permit"] * self.ahead
        else:  # With more knowledge, the same permit might bring more later in the year.
            better = self.profit(site, min(brought.knowledge + 3, WHEEL_MAX), 0)
            fixed -= WEIGHTS["permit"] * better * max(self.in_year - 2 * LAST_DIG, 0) / WEEKS_IN_YEAR
        for extra in extras:
            fixed -= (0.5 if extra == "legend" else 1.5) * self.ahead
        return state.components.wheel[brought.knowledge], brought.shovels, fixed

    def ratings(self, actions: list[Action]) -> list[float]:
        """Return the worth of each action. Zero is an ordinary use of its weeks."""
        state, player, week = self.state, self.player, WEIGHTS["week"]
        trips = errands.trips(state, player, False)
        flight = WEIGHTS["zeppelin"] * min(self.left / 30, 1)
        digs: dict[tuple[str, ...], tuple[list[int], int, float]] = {}
        ratings = []
        for action in actions:
            verb, args = action.verb, action.args
            if verb == "pass":
                ratings.append(-week * self.left - 0.01)
                continue
            place, weeks = errands.errand(state, action)
            if verb == "dig":
                if (kind := (place, *args[2:])) not in digs:
                    digs[kind] = self.dig_terms(place, tuple(w for w in args[2:] if w != "zeppelin"))
                row, shovels, gain = digs[kind]
                gain += (row[weeks] + shovels) * self.token_worth(place)
            elif verb == "take":
                gain = self.card_worth(state.components.cards[args[0]])
            elif verb == "exhibit":
                gain = state.components.exhibitions[args[0]].points + WEIGHTS["exhibit"]
            else:
                gain = WEIGHTS["replace"] * (self.left > 3)
            journey = flight if notation.flies(action) else week * WEIGHTS["trip"] * trips[place]
            ratings.append(gain - week * weeks - journey)
        return ratings


def _lead(own: int, rival: int) -> int:
    """Return the player's points for a site's books, less the best rival's."""
    if own == rival:
        return 0
    return SOLE_MAJORITY if own > rival else -SOLE_MAJORITY
