"""Exercises on exhibitions and the final score."""

from random import Random

from gamecore.engine import act
from gamecore.engine.words import Phrase
from gamecore.games.thebes.exercises.positions import bare_state, holdings
from gamecore.games.thebes.rules import ThebesState, errands, scoring
from gamecore.games.thebes.rules.rows import SITES
from gamecore.teaching.exercises.marking import Number, Pick, named
from gamecore.teaching.exercises.model import Exercise, Figure, Line, line


def _dig_up(state: ThebesState, counts: dict[str, int], rng: Random) -> Figure:
    """Give the first seat so many artifacts from each site."""
    box, player = state.components, state.players[0]
    for site, count in counts.items():
        for token in rng.sample([token for token in box.bags[site] if box.tokens[token].points], count):
            player.gain_find(site, box.tokens[token])
    return Figure("finds", finds=player.finds)


def which_exhibition(rng: Random) -> Exercise:
    while True:
        state = bare_state()
        shows = rng.sample(list(state.components.exhibitions.values()), 3)
        finds = _dig_up(state, {site: rng.randint(0, 3) for site in SITES}, rng)
        state.exhibitions = [show.id for show in shows]
        refusals = {
            show.city: errands.why_not(state, state.players[0], act("exhibit", show.id)) for show in shows
        }
        if len(refusals) == len(shows) and 0 < list(refusals.values()).count(None) < len(shows):
            break
    working = [line("T-34", "working.values_idle")]
    for city, refusal in refusals.items():
        verdict = refusal or Phrase("working.can_show")
        working.append(line("T-33", "working.exhibition", city=city, verdict=verdict))
    return Exercise(
        Phrase("question.exhibition"),
        [Figure("exhibitions", ids=[show.id for show in shows], held=False), finds],
        Pick(named(refusals), [city for city, refusal in refusals.items() if refusal is None]),
        working,
    )


def _study(state: ThebesState, sites: list[str], rng: Random) -> Figure:
    for player in state.players:
        drawn = {site: rng.choice((0, 0, 1, 2, 3, 3, 4)) for site in sites}
        # Nobody digs without a book (T-37).
        player.books = {site: max(n, 1) for site, n in drawn.items() if n or site in player.artifacts}
    books = [(site, [player.books.get(site, 0) for player in state.players]) for site in sites]
    return Figure("books", books=books)


def _majority(state: ThebesState, site: str) -> tuple[int, Line]:
    books = [player.books.get(site, 0) for player in state.players]
    points = scoring.majority_points(books)[0]
    if not any(books):
        return points, line("TR-26", "working.no_expert", site=site)
    key = {scoring.SOLE_MAJORITY: "sole", scoring.SHARED_MAJORITY: "shared", 0: "behind"}[points]
    return points, line("T-64", f"working.{key}", site=site, books=max(books), points=points)


def expert_points(rng: Random) -> Exercise:
    state = bare_state(rng.randint(3, 4))
    table = _study(state, list(SITES), rng)
    idle = holdings(("legend", rng.choice(SITES), 1), ("general_knowledge", "", rng.randint(1, 4)))
    points, lines = zip(*(_majority(state, site) for site in SITES), strict=True)
    return Exercise(
        Phrase("question.experts", who=0),
        [table, idle],
        Number(sum(points), "points"),
        [line("T-65", "working.books_only"), *lines],
    )


def final_score(rng: Random) -> Exercise:
    state = bare_state()
    box, player = state.components, state.players[0]
    show = rng.choice(list(box.exhibitions.values()))
    finds = _dig_up(state, {site: need + rng.randint(0, 1) for site, need in show.needs}, rng)
    player.exhibitions, player.congresses = (show.id,), rng.randint(1, 5)
    sites = [site for site, _ in show.needs]
    table = _study(state, sites, rng)
    score = scoring.scores(state)[0]
    artifacts, exhibitions, congresses = (int(part.points) for part in score.lines[:3])
    return Exercise(
        Phrase("question.score", who=0),
        [
            finds,
            Figure("exhibitions", ids=[show.id], held=True),
            holdings(("congress", "", player.congresses)),
            table,
        ],
        Number(int(score.total), "points"),
        [
            line("T-61", "working.artifacts", points=artifacts),
            line("T-62", "working.exhibitions", points=exhibitions),
            line("T-63", "working.congresses", cards=player.congresses, points=congresses),
            *(_majority(state, site)[1] for site in sites),
            line(
                "T-66",
                "working.total",
                sum=" + ".join(f"{n.points:g}" for n in score.lines if n.points),
                total=int(score.total),
            ),
        ],
    )
