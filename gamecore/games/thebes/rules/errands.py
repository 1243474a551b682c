"""What a player may do with a turn, what it costs, and the rule against anything else (T-17, T-23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Refusal
from gamecore.engine.words import Phrase
from gamecore.games.thebes.rules import digging
from gamecore.games.thebes.rules.calendar import FINISH, LAST_YEAR_BEGINS, year_of
from gamecore.games.thebes.rules.components import Exhibition
from gamecore.games.thebes.rules.notation import PASS, REPLACE, cards_called, flies, why_not_written
from gamecore.games.thebes.rules.rows import HOME, SITES, WHEEL_MAX
from gamecore.games.thebes.rules.travel import NEVER, Trips

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.player import Player
    from gamecore.games.thebes.rules.state import ThebesState


def trips(state: ThebesState, player: Player, flying: bool) -> Trips:
    """Return the weeks from the player's place to every other. Two cars are no better than one (TR-10)."""
    return state.components.trips[player.place][2 if flying else player.cars > 0]


def errand(state: ThebesState, action: Action) -> tuple[str, int]:
    """Return where an action other than passing is done, and its weeks without the trip."""
    verb, args = action.verb, action.args
    if verb == "dig":
        return args[0], args[1]
    if verb == "replace":
        return HOME, state.replacements + 1  # T-32
    card = state.components.cards[args[0]] if verb == "take" else state.components.exhibitions[args[0]]
    return card.city, card.weeks


def can_show(player: Player, exhibition: Exhibition) -> bool:
    """Only the number and origin of artifacts count (T-34)."""
    artifacts = player.artifacts
    for site, need in exhibition.needs:  # noqa: SIM110 - twice as fast as all(), on the fast path
        if site not in artifacts or artifacts[site] < need:
            return False
    return True


def _actions_by(state: ThebesState, player: Player, flying: bool) -> list[Action]:
    """Return the actions that fit in the weeks left (TR-25), all with or all without a zeppelin."""
    components, left, means = state.components, FINISH - player.clock, 2 if flying else player.cars > 0
    weeks_to, errands = components.trips[player.place][means], components.errands[player.place][means]
    actions = []
    for id in state.display:
        if id:
            weeks, action = errands[id]
            if weeks <= left:
                actions.append(action)
    if weeks_to[HOME] + state.replacements < left:
        actions.append(REPLACE[flying])
    for site in SITES if state.options.legend_opens_site else player.books:
        if digging.has_permission(player, site) and (spare := left - weeks_to[site]) > 0:
            menu = digging.dig_menu(state, player, site, flying)
            actions += menu[spare if spare < WHEEL_MAX else WHEEL_MAX]
    for id in state.exhibitions:
        if id and can_show(player, components.exhibitions[id]) and errands[id][0] <= left:
            actions.append(errands[id][1])
    return actions


def legal_actions(state: ThebesState, player: Player) -> list[Action]:
    actions = _actions_by(state, player, False)
    if player.zeppelins:
        actions += _actions_by(state, player, True)
    if player.clock >= LAST_YEAR_BEGINS or not actions:  # TR-24
        actions.append(PASS)
    return actions


def _not_offered(
    state: ThebesState, rule: str, key: str, word: str | int, offered: list[str | None]
) -> Refusal:
    if len(meant := cards_called(state, word, offered)) > 1:
        return Refusal("G-04", "refusal.ambiguous", card=word, meant=meant)
    shown = [id for id in offered if id]
    return Refusal(rule, key if shown else "refusal.none_offered", card=word, shown=shown)


def _why_not_exhibit(state: ThebesState, player: Player, id: str) -> Refusal | None:
    if id not in state.exhibitions:
        return _not_offered(state, "T-33", "refusal.not_on_show", id, state.exhibitions)
    exhibition = state.components.exhibitions[id]
    if can_show(player, exhibition):
        return None
    lacking = [
        Phrase("refusal.lacking", site=site, need=need, have=have)
        for site, need in exhibition.needs
        if (have := player.artifacts.get(site, 0)) < need
    ]
    return Refusal("T-33", "refusal.lacks_artifacts", lacking=lacking)


def _why_not_act(state: ThebesState, player: Player, action: Action) -> Refusal | None:
    verb, args = action.verb, action.args
    if verb == "take" and args[0] not in state.display:
        return _not_offered(state, "T-24", "refusal.not_displayed", args[0], state.display)
    if verb == "exhibit":
        return _why_not_exhibit(state, player, args[0])
    if verb == "dig":
        if args[0] not in SITES:
            return Refusal("T-37", "refusal.not_a_site", place=str(args[0]), sites=SITES)
        extras = [word for word in args[2:] if word in digging.EXTRAS]
        return digging.why_not_dig(state, player, args[0], args[1], extras)
    return None


def why_not(state: ThebesState, player: Player, action: Action) -> Refusal | None:
    if refusal := why_not_written(action):
        return refusal
    if action == PASS:
        early = PASS not in legal_actions(state, player)
        return (
            Refusal("TR-24", "refusal.too_early_to_pass", year=year_of(LAST_YEAR_BEGINS)) if early else None
        )
    if refusal := _why_not_act(state, player, action):
        return refusal
    if flies(action) and not player.zeppelins:
        return Refusal("T-22", "refusal.no_zeppelin")
    place, weeks = errand(state, action)
    trip = trips(state, player, flies(action))[place]
    if trip == NEVER:
        return Refusal("TR-10", "refusal.zeppelin_to_nowhere", place=place)
    if trip + weeks > (left := FINISH - player.clock):
        return Refusal("T-58", "refusal.no_time", needed=trip + weeks, left=left)
    return None
