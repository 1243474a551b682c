"""What is measured of a player to foretell their final score. Weights: data/thebes/prospects.csv."""

from bisect import bisect_right

from gamecore.games.thebes.bots.appraisal import LAST_DIG, Appraisal
from gamecore.games.thebes.rules import ThebesState, errands, wheel
from gamecore.games.thebes.rules.calendar import FINISH
from gamecore.games.thebes.rules.rows import HOME, SITES
from gamecore.games.thebes.rules.scoring import congress_points, majority_points

MOMENTS = (0, 3, 7, 13, 26, 39, 52, 65, 78, 104, 130, 157)  # Weeks left.


def moment(weeks_left: int) -> float:
    index = bisect_right(MOMENTS, weeks_left) - 1
    return index + (weeks_left - MOMENTS[index]) / (MOMENTS[index + 1] - MOMENTS[index])


def _majorities(state: ThebesState, seat: int) -> tuple[int, dict[str, float]]:
    points, leads = 0, []
    for site in SITES:
        books = [player.books.get(site, 0) for player in state.players]
        points += majority_points(books)[seat]
        leads.append(books.pop(seat) - max(books))
    rivals_left = FINISH - min(p.clock for other, p in enumerate(state.players) if other != seat)
    return points, {
        "constant": 1,
        "majority_points": points / 5,
        "close_leads": sum(lead / (abs(lead) + 2) for lead in leads),
        "leads_at_risk": sum(0 <= lead <= 2 for lead in leads) * min(rivals_left / 20, 1),
        "leads_in_reach": sum(-2 <= lead <= 0 for lead in leads),
        "rivals_weeks": min(max(rivals_left - (FINISH - state.players[seat].clock), -16), 16) / 4,
    }


def _digs(state: ThebesState, seat: int) -> dict[str, float]:
    player, view = state.players[seat], Appraisal(state, seat)
    trips, team = errands.trips(state, player, False), wheel.team_bonus(player.assistants)
    shovels = wheel.team_bonus(player.shovels)
    later, now, near = [0.0] * 3, [0.0] * 3, 0.0
    for site, books in player.books.items():
        profit = view.profit(site, books + team, player.general) + shovels * view.token_worth(site)
        later.append(profit)
        if site not in player.used_permits:
            if site in player.legends:
                profit += 0.7 * (
                    view.profit(site, books + team + 2, player.general)
                    - view.profit(site, books + team, player.general)
                )
            profit = (profit + (site in state.surface)) * min(
                max(view.in_year + 2 - trips[site], 0) / LAST_DIG, 1
            )
            now.append(profit)
            near += profit / (1 + trips[site])
    now.sort(reverse=True)
    later.sort(reverse=True)
    years, time = view.later_years, view.in_year
    return {
        "best_dig": now[0] / 4,
        "second_dig": now[1] / 4 * min(time / 16, 1),
        "third_dig": now[2] / 4 * min(time / 24, 1),
        "other_digs": sum(now[3:]) / 4 * min(time / 32, 1),
        "digs_near": near / 4,
        "permits_left": (len(SITES) - len(player.used_permits)) * time / 52,
        "best_later_digs": (later[0] + later[1]) * years / 8,
        "other_later_digs": sum(later[2:]) * years / 8,
        "dig_by_special_permit": later[0] / 4 * (player.special_permits > 0),
        "full_bags": sum(map(view.token_worth, SITES)) - 5,
    }


def measure(state: ThebesState, seat: int) -> tuple[float, float, dict[str, float]]:
    """Return a player's moment, points in hand and features, between two turns."""
    player, components = state.players[seat], state.components
    majorities, race = _majorities(state, seat)
    congresses = congress_points(components, player.congresses)
    points = majorities + congresses + sum(components.token_points[token] for _, token in player.finds)
    points += sum(components.exhibitions[id].points for id in player.exhibitions)
    held = {id for anyone in state.players for id in anyone.exhibitions}
    ready = [
        id for id, show in components.exhibitions.items() if id not in held and errands.can_show(player, show)
    ]
    playing = player.clock < FINISH  # Whoever has finished can only lose majorities.
    assets = {
        "books": sum(player.books.values()) / 4,
        "sites_known": len(player.books),
        "general": player.general,
        "legends": len(player.legends),
        "assistants": player.assistants,
        "shovels": player.shovels,
        "car": player.cars > 0,
        "zeppelins": player.zeppelins,
        "special_permits": player.special_permits,
        "next_congress": congress_points(components, player.congresses + 1) - congresses,
        "congresses_left": (9 - sum(anyone.congresses for anyone in state.players)) * player.congresses / 8,
        "artifacts": sum(min(count, 3) for count in player.artifacts.values()) / 3,
        "exhibitions_possible": len(ready) / 2,
        "exhibitions_on_offer": sum(id in state.exhibitions for id in ready),
        "at_a_site": player.place in SITES,
        "weeks_from_home": components.distance[player.place][HOME],
        "weeks_from_cards": sum(
            components.distance[player.place][components.cards[id].city] for id in state.display if id
        )
        / 4,
        "three_players": len(state.players) > 2,
        "four_players": len(state.players) > 3,
        **_digs(state, seat),
    }
    return moment(FINISH - player.clock), points, race | (assets if playing else dict.fromkeys(assets, 0))
