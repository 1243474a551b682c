"""Digging: who may, for how long, and what comes out of the bag (T-37 to T-54)."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from math import floor
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from gamecore.engine import Action, Draw, Journal, Refusal, act
from gamecore.engine.piles import bag_odds, without
from gamecore.engine.words import Phrase
from gamecore.games.thebes.rules import deck, wheel
from gamecore.games.thebes.rules.calendar import LAST_YEAR_BEGINS, year_of
from gamecore.games.thebes.rules.components import SAND, Token, TokenId
from gamecore.games.thebes.rules.rows import WHEEL_MAX

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.player import Player
    from gamecore.games.thebes.rules.state import ThebesState

EXTRAS = ("legend", "assistant", "shovel")  # The cards that may be spent on a dig, in notation order.
DIG_WEEKS = range(1, WHEEL_MAX + 1)
LARGEST_TEAM = 3  # With the option `teams_stop_at_three`.
_MOST_MENUS = 1 << 14


class Effort(NamedTuple):
    """What a player brings to one dig."""

    books: int
    legend: int
    assistants: int
    general: int  # The part that counts.
    knowledge: int
    shovels: int


def effort(state: ThebesState, player: Player, site: str, extras: Collection[str]) -> Effort:
    assistants, shovels = player.assistants, player.shovels
    if state.options.teams_stop_at_three:
        assistants, shovels = min(assistants, LARGEST_TEAM), min(shovels, LARGEST_TEAM)
    legend = state.components.legends[site].amount if "legend" in extras else 0
    books = player.books.get(site, 0)
    return _effort(
        books, legend, assistants, player.general, shovels, "assistant" in extras, "shovel" in extras
    )


@lru_cache(maxsize=_MOST_MENUS)
def _effort(
    books: int,
    legend: int,
    assistants: int,
    general: int,
    shovels: int,
    lone_assistant: bool,
    lone_shovel: bool,
) -> Effort:
    team = wheel.team_bonus(assistants, lone_assistant)
    special = books + legend + team  # T-43
    counted = wheel.counted_general(special, general)
    knowledge = wheel.wheel_setting(special, counted)
    return Effort(books, legend, team, counted, knowledge, wheel.team_bonus(shovels, lone_shovel))


def has_permission(player: Player, site: str) -> bool:
    return site not in player.used_permits or player.special_permits > 0  # T-37, T-38


def why_not_spend(player: Player, site: str, extra: str) -> Refusal | None:
    if extra == "legend":
        return None if site in player.legends else Refusal("T-40", "refusal.no_legend", site=site)
    return wheel.why_not_discard(extra, player.assistants if extra == "assistant" else player.shovels)


def why_not_qualified(
    state: ThebesState, player: Player, site: str, extras: Collection[str]
) -> Refusal | None:
    """Assistants, general knowledge or a legend alone do not open a site (TR-13)."""
    if site in player.books or (state.options.legend_opens_site and "legend" in extras):
        return None
    if site in player.legends:
        key = "refusal.legend_needed" if state.options.legend_opens_site else "refusal.legend_not_enough"
        return Refusal("TR-13", key, site=site)
    return Refusal("T-37", "refusal.no_book", site=site)


def why_not_dig(
    state: ThebesState, player: Player, site: str, weeks: int, extras: Collection[str]
) -> Refusal | None:
    """Return the rule against this dig, the time left aside."""
    if refusal := why_not_qualified(state, player, site, extras):
        return refusal
    if not has_permission(player, site):
        key = "refusal.permit_used" if player.clock < LAST_YEAR_BEGINS else "refusal.permit_used_for_good"
        return Refusal("T-38", key, site=site, year=year_of(player.clock) + 1)
    for extra in extras:
        if refusal := why_not_spend(player, site, extra):
            return refusal
    if weeks not in DIG_WEEKS:
        return Refusal("T-46", "refusal.dig_length", most=WHEEL_MAX)
    knowledge = effort(state, player, site, extras).knowledge
    if not state.components.wheel[knowledge][weeks]:
        return Refusal("T-47", "refusal.wheel_shows_nothing", knowledge=knowledge, weeks=weeks)
    return None


def selections(extras: Collection[str]) -> Iterator[tuple[str, ...]]:
    for size in range(len(extras) + 1):
        yield from combinations(extras, size)


def dig_action(site: str, weeks: int, extras: Collection[str], flying: bool) -> Action:
    return act("dig", site, weeks, *(extra for extra in EXTRAS if extra in extras), *["zeppelin"] * flying)


def _write_menu(state: ThebesState, player: Player, site: str, flying: bool) -> list[list[Action]]:
    spendable = [extra for extra in EXTRAS if not why_not_spend(player, site, extra)]
    rows = [
        (extras, tuple(state.components.wheel[effort(state, player, site, extras).knowledge]))
        for extras in selections(spendable)
        if not why_not_qualified(state, player, site, extras)
    ]
    return _menu_for(site, tuple(rows), flying)


@lru_cache(maxsize=_MOST_MENUS)
def _menu_for(
    site: str, rows: tuple[tuple[tuple[str, ...], tuple[int, ...]], ...], flying: bool
) -> list[list[Action]]:
    """Return the digs for these rows of the wheel, each with the cards that must be spent to reach it."""
    menu: list[list[Action]] = [[]]
    for weeks in DIG_WEEKS:
        more = [dig_action(site, weeks, extras, flying) for extras, row in rows if row[weeks]]
        menu.append(menu[-1] + more if more else menu[-1])
    return menu


def dig_menu(state: ThebesState, player: Player, site: str, flying: bool) -> list[list[Action]]:
    """Return the digs open to a player with permission, indexed by the most weeks they can spare."""
    # All that `_write_menu` reads: equal keys have equal menus, in any game with these components.
    key = (
        site,
        player.books.get(site),
        player.general,
        site in player.legends,
        player.assistants,
        player.shovels == 1,
        flying,
        state.options.legend_opens_site,
        state.options.teams_stop_at_three,
    )
    menus = state.components.dig_menus
    menu: list[list[Action]] | None = menus.get(key)
    if menu is None:
        if len(menus) >= _MOST_MENUS:
            menus.clear()
        menu = menus[key] = _write_menu(state, player, site, flying)
    return menu


def tokens_drawn(state: ThebesState, player: Player, action: Action) -> int:
    site, weeks, *extras = action.args
    brought = effort(state, player, site, extras)
    return wheel.draw_size(state.components.wheel[brought.knowledge][weeks], brought.shovels)


def begin_dig(state: ThebesState, seat: int, action: Action) -> None:
    """Fix the weeks and the size of the draw before any token is seen (T-48, TR-19)."""
    player, journal = state.players[seat], state.journal
    site, weeks, *extras = action.args
    if "zeppelin" in extras:
        extras.remove("zeppelin")
    brought = effort(state, player, site, extras)
    tokens = wheel.draw_size(state.components.wheel[brought.knowledge][weeks], brought.shovels)
    if site in player.used_permits:
        deck.spend(state, player, "special_permit")
        if journal:
            journal.tell("T-38", "event.special_permit_spent", seat, site=site)
    for extra in extras:
        deck.spend(state, player, extra, site if extra == "legend" else "")
    if journal:
        _tell_effort(journal, seat, extras, brought)
        journal.tell("T-46", "event.digs", seat, site=site, weeks=weeks, tokens=tokens)
    if site in state.surface:
        state.surface = without(state.surface, site)
        token = state.components.tokens[state.components.surface[site]]
        player.gain_find(site, token)
        if journal:
            journal.tell("T-53", "event.surface_token", seat, site=site, points=token.points)
    _draw_or_finish(state, seat, site, tokens, ())


def knowledge_parts(brought: Effort) -> list[Phrase]:
    parts = {name: getattr(brought, name) for name in ("books", "legend", "assistants", "general")}
    return [Phrase(f"knowledge.{name}", amount=amount) for name, amount in parts.items() if amount]


def _tell_effort(journal: Journal, seat: int, extras: Collection[str], brought: Effort) -> None:
    for extra, rule in zip(EXTRAS, ("T-40", "T-42", "T-50"), strict=True):
        if extra in extras:
            journal.tell(rule, f"event.{extra}_spent", seat)
    journal.tell("T-45", "event.wheel_set", seat, knowledge=brought.knowledge, parts=knowledge_parts(brought))
    if brought.shovels and "shovel" not in extras:
        journal.tell("T-49", "event.shovel_team", seat, tokens=brought.shovels)


class DrawToken(Draw, frozen=True):
    """Take the next of `left` tokens from a bag. Those `drawn` so far stay out until the last (T-51)."""

    seat: int
    site: str
    left: int
    drawn: tuple[TokenId, ...] = ()

    def outcomes(self, state: ThebesState) -> list[tuple[Action, float]]:
        actions = state.components.find_actions
        return [(actions[token], chance) for token, chance in bag_odds(state.bags[self.site]).items()]

    def sample(self, state: ThebesState, rng: Random) -> Action:
        bag = state.bags[self.site]
        return state.components.find_actions[bag[int(rng.random() * len(bag))]]

    def apply(self, state: ThebesState, action: Action) -> None:
        state.bags[self.site].remove(action.args[0])
        _draw_or_finish(state, self.seat, self.site, self.left - 1, self.drawn + action.args)

    def draw_all(self, state: ThebesState, rng: Random) -> None:
        """Take the rest of the tokens at random, with no step for each."""
        bag, left, drawn, random = state.bags[self.site], self.left, self.drawn, rng.random
        while left and bag:
            bag.remove(token := bag[floor(random() * len(bag))])
            drawn += (token,)
            left -= 1
        _draw_or_finish(state, self.seat, self.site, left, drawn)


def _draw_or_finish(state: ThebesState, seat: int, site: str, left: int, drawn: tuple[TokenId, ...]) -> None:
    bag = state.bags[site]
    if left and bag:  # A designer's small bag may run out (TR-18).
        state.agenda.append(DrawToken(seat, site, left, drawn))
        return
    player, tokens = state.players[seat], state.components.tokens
    for token in drawn:
        if (found := tokens[token]).type == SAND:
            bag.append(token)
        else:
            player.gain_find(site, found)  # T-52
    if state.journal and left:
        state.journal.tell("TR-18", "event.bag_empty", seat, site=site)
    if state.journal and drawn:
        haul = _haul([tokens[token] for token in drawn])
        state.journal.tell("T-51", "event.drawn", seat, site=site, haul=haul, tokens=drawn)
    if site not in player.used_permits:
        player.used_permits += (site,)
        if state.journal:
            state.journal.tell("T-54", "event.permit_used", seat, site=site)
    deck.refill_display(state)  # TR-03


def _haul(drawn: list[Token]) -> list[Phrase]:
    values = sorted((token.points for token in drawn if token.type == "artifact"), reverse=True)
    haul = (
        [Phrase("haul.artifact" if len(values) == 1 else "haul.artifacts", values=values)] if values else []
    )
    haul += [
        Phrase(f"card.{token.type}", site=token.site, amount=token.amount)
        for token in drawn
        if token.type not in ("artifact", "sand")
    ]
    if sand := sum(token.id == SAND for token in drawn):
        haul.append(Phrase("haul.sand", tokens=sand))
    return haul
