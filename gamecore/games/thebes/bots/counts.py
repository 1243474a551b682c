"""A seat's view of a position as a row of small counts, for the net."""

from bisect import bisect_right
from collections.abc import Sequence

from gamecore.bots.learned import Measure, as_row, plain, stepped
from gamecore.games.thebes.bots.appraisal import WEIGHTS, dig_profits
from gamecore.games.thebes.rules import ThebesState, errands, wheel
from gamecore.games.thebes.rules.calendar import FINISH, WEEKS_IN_YEAR
from gamecore.games.thebes.rules.digging import DrawToken
from gamecore.games.thebes.rules.rows import HOME, SITES
from gamecore.games.thebes.rules.scoring import SHARED_MAJORITY, SOLE_MAJORITY, congress_points

_STAGES = (0, 1, 4, 8, 14, 22, 32, 42, 53, 66, 79, 92, 105, 130)  # Weeks left.
_KINDS = (
    *("special_knowledge", "general_knowledge", "legend", "assistant", "shovel"),
    *("car", "zeppelin", "special_permit", "congress"),
)
_NEAR = 9  # Weeks. A card further off is as good as not there.
_LEAD = 4  # A greater lead in books is as safe as this one.

COUNTS = {
    **stepped(stage=len(_STAGES) - 1, years=2, players=4, rival_ahead=12, rival_years=2),
    "weeks": (26, (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20, 24, 28, 32, 36, 40, 46)),  # Left in this year.
    **plain(time=26, rival_time=26),
    **stepped(general=6, assistants=3, shovels=3, car=1, zeppelins=2, special_permits=2, at_a_site=1),
    **stepped(congresses=7, congresses_left=9, from_home=4, shows_possible=4, shows_nearly=4),
    **plain(shows_ready=8, shows_soon=8, shows_offered=3, digs_now=20, digs_later=30),
    **plain("near.", **dict.fromkeys(_KINDS, _NEAR), cards=20),
    **{  # The sites come in order of their promise, so what is learned of one holds for all.
        name: count
        for rank in range(len(SITES))
        for name, count in {
            **plain(f"site{rank}.", now=12, later=12, worth=20, books=8, rivals=12, offered=3),
            **stepped(f"site{rank}.", knowledge=12, lead=2 * _LEAD, permit=1, legend=1, surface=1),
            **stepped(f"site{rank}.", weeks=4, artifacts=3),
        }.items()
    },
}


def _row(state: ThebesState, seat: int, bags: dict[tuple[str, int], int]) -> Measure:
    components, player = state.components, state.players[seat]
    rivals = [rival for rival in state.players if rival is not player]
    left, rival_left = FINISH - player.clock, FINISH - min([rival.clock for rival in rivals])
    years, weeks = divmod(left - 1, WEEKS_IN_YEAR) if left else (0, -1)
    dig = state.agenda[-1] if state.agenda and type(state.agenda[-1]) is DrawToken else None
    points: float = sum([components.token_points[token] for _, token in player.finds])
    points += congress_points(components, player.congresses)
    points += sum([components.exhibitions[id].points for id in player.exhibitions])
    trips, near, offered = errands.trips(state, player, False), dict.fromkeys(_KINDS, 0), {}
    for id in filter(None, state.display):
        card = components.cards[id]
        if (cost := trips[card.city] + card.weeks) <= left and card.type in near:
            near[card.type] = max(near[card.type], _NEAR - cost + card.amount - 1)
            if card.type == "special_knowledge":
                offered[card.site] = card.amount
    team, artifacts, sites = wheel.team_bonus(player.assistants), player.artifacts, []
    shovels = wheel.team_bonus(player.shovels)
    for site in SITES:
        bag = state.bags[site]
        if (site, size := len(bag)) not in bags:
            bags[site, size] = sum(map(components.token_points.__getitem__, bag))
        worth = bags[site, size] / (size or 1)
        if dig and dig.site == site and size:  # A dig under way counts for its average.
            drawn, full = min(dig.left, size), sum([components.token_points[token] > 0 for token in bag])
            if dig.seat == seat:
                points += drawn * worth
                artifacts = artifacts | {site: artifacts.get(site, 0) + round(drawn * full / size)}
            worth *= (size - drawn) / max(size - drawn * full / size, 1)
        books, best = player.books.get(site, 0), max([rival.books.get(site, 0) for rival in rivals])
        if books and books >= best:
            points += SOLE_MAJORITY if books > best else SHARED_MAJORITY
        permit, legend = site not in player.used_permits and left > 0, site in player.legends
        knowledge = now = later = 0
        if books and left:
            profits = dig_profits(components, round(20 * worth), WEIGHTS["week"])
            knowledge = wheel.wheel_setting(books + team, player.general)
            later = round(2 * (profits[knowledge] + shovels * worth))
            if permit and weeks >= trips[site]:
                now = round(2 * profits[wheel.wheel_setting(books + team + 2 * legend, player.general)])
                now = (now + 2 * shovels + 1) * min(left - trips[site], 8) // 8
        threat = max([rival.books.get(site, 0) * (site not in rival.used_permits) for rival in rivals])
        lead = min(max(books - best, -_LEAD), _LEAD) + _LEAD
        sites.append(
            [
                *(now, later, round(20 * worth), books, threat, offered.get(site, 0), knowledge, lead),
                *(permit, legend, site in state.surface, trips[site], artifacts.get(site, 0)),
            ]
        )
    sites.sort(reverse=True)
    shows, on_offer = [0, 0], [0, 0]  # By the artifacts lacking: none, or one.
    if artifacts and left:
        held = [id for anyone in state.players for id in anyone.exhibitions]
        for id, show in components.exhibitions.items():
            lacking = 0
            for site, need in show.needs:
                if (short := need - artifacts.get(site, 0)) > 0:
                    lacking += short
            if lacking < 2 and id not in held:
                shows[lacking] += 1
                if id in state.exhibitions and trips[show.city] + show.weeks <= left:
                    on_offer[lacking] += show.points
    congresses = sum([anyone.congresses for anyone in state.players])
    row = [
        *(bisect_right(_STAGES, left) - 1, years, len(state.players)),
        *(min(max(left - rival_left + 4, 0), 16), max(rival_left - 1, 0) // WEEKS_IN_YEAR, weeks + 1),
        *(left // 3, rival_left // 3, player.general, player.assistants, player.shovels, player.cars > 0),
        *(player.zeppelins, player.special_permits, player.place in SITES, player.congresses),
        *(max(len(components.congress_points) - 1 - congresses, 0), components.distance[player.place][HOME]),
        *(*shows, *on_offer, len(list(filter(None, state.exhibitions)))),
        *(sum([site[0] for site in sites]), sum([site[1] for site in sites]) * years // 2),
        *(*near.values(), sum(near.values())),
    ]
    for counts in sites:
        row += counts
    return points, as_row(row)


def measure(states: Sequence[ThebesState], seat: int) -> list[Measure]:
    bags: dict[tuple[str, int], int] = {}  # Nothing is drawn in a move, so all the states have the same.
    return [_row(state, seat, bags) for state in states]
