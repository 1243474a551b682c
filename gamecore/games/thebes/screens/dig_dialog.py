"""The dialog of a dig site: the time wheel with exact odds, the bag, and what a dig turned up."""

from collections import Counter
from fractions import Fraction

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.games.thebes.analysis import mean, total_odds
from gamecore.games.thebes.rules import digging, wheel
from gamecore.games.thebes.rules.components import TokenId
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.screens import art
from gamecore.games.thebes.screens.art import GameScene
from gamecore.games.thebes.screens.map_view import trip_weeks
from gamecore.games.thebes.screens.selection import Selection
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import dialog, rule_chip

_MOST_ODDS = 5  # Columns that fit; the unlikely ends are merged beyond that.


def _allowed(scene: GameScene, selection: Selection, site: str) -> list[int]:
    return [weeks for weeks in digging.DIG_WEEKS if selection.dig(scene.state, site, weeks) in scene.legal]


def chosen_weeks(scene: GameScene, selection: Selection, site: str) -> int | None:
    """Return the weeks that the dialog offers: those picked if allowed, or else a middling dig."""
    allowed = _allowed(scene, selection, site)
    if selection.weeks in allowed:
        return selection.weeks
    if scene.is_guided or not allowed:  # In a lesson, an offer may be the answer.
        return None
    player = scene.state.players[scene.state.to_move or 0]
    row = scene.state.components.wheel[digging.effort(scene.state, player, site, selection.extras).knowledge]
    return row.index(row[allowed[len(allowed) // 2]])  # The shortest that draws as many.


def percent(chance: Fraction) -> str:
    """Round, but never to a certainty that is not one."""
    rounded = round(100 * chance)
    return "<1%" if rounded == 0 < chance else ">99%" if rounded == 100 > 100 * chance else f"{rounded}%"


def _bag(scene: GameScene, site: str) -> Markup:
    state, words = scene.state, scene.words
    counts = Counter(state.bags[site])
    kinds = [token for token in state.components.tokens.values() if token.id in counts]
    kinds.sort(key=lambda token: (token.type != "artifact", token.type == "sand", token.amount))
    chips = [
        tag(
            "span.gc-heap",
            art.token_chip(token, site, words),
            counts[token.id] > 1 and tag("small", f"×{counts[token.id]}"),
        )
        for token in kinds
    ]
    return tag("div.gc-bag", chips)


def _wheel(scene: GameScene, selection: Selection, site: str, draws: list[int], picked: int | None) -> Markup:
    state, words = scene.state, scene.words
    bag = [state.components.tokens[token].points for token in state.bags[site]]
    columns = []
    for weeks, tokens in zip(digging.DIG_WEEKS, draws, strict=True):
        allowed = selection.dig(state, site, weeks) in scene.legal
        average = sum(bag) * min(tokens, len(bag)) / max(len(bag), 1)
        columns.append(
            button(
                f"gc-week{when(weeks == picked, 'gc-on')}{when(not allowed, 'gc-refused')}",
                f"weeks {weeks}",
                tag("b", tokens),
                tag("i", style=f"height:{2 + 24 * tokens / max(*draws, 10):.0f}px"),
                tag("span", weeks),
                tag("small", words("{average:.1f}", average=average) if tokens else "·"),
                aria_label=words("dig.column", weeks=weeks, tokens=tokens),
                pressed=weeks == picked,
            )
        )
    labels = tag(
        "span.gc-legend", [tag("small", words(f"dig.{row}")) for row in ("tokens", "weeks", "average")]
    )
    slider = tag(  # On a phone, where the columns are too narrow for a finger.
        "input",
        type="range",
        min=1,
        max=len(draws),
        value=picked or 1,
        data_slide="weeks",
        aria_label=words("dig.weeks"),
    )
    return tag("div.gc-wheel", labels, columns, slider)


def _merged_ends(odds: dict[int, Fraction]) -> dict[str, Fraction]:
    """Return the odds in as many columns as fit, around the likeliest."""
    least, most = min(odds), max(odds)
    first = max(min(round(mean(odds)) - _MOST_ODDS // 2, most - _MOST_ODDS + 1), least)
    last = first + _MOST_ODDS - 1
    columns: dict[str, Fraction] = {}
    for count, chance in odds.items():
        label = f"≤{first}" if count <= first > least else f"{last}+" if count >= last < most else str(count)
        columns[label] = columns.get(label, Fraction()) + chance
    return columns


def _odds(scene: GameScene, site: str, tokens: int) -> Markup:
    words, kinds = scene.words, scene.state.components.tokens
    bag = Counter(int(kinds[token].type == "artifact") for token in scene.state.bags[site])
    cells = _merged_ends(total_odds(bag, tokens)).items()
    columns = [
        tag("span", tag("small", label), tag("b", percent(chance)), title=str(chance))
        for label, chance in cells
    ]
    labels = tag("span.gc-legend", tag("small", words("dig.artifacts")), tag("small", words("dig.chance")))
    return tag("div.gc-odds.gc-grow", labels, columns)


def _extras(scene: GameScene, selection: Selection, player: Player, site: str) -> Markup:
    words, legend = scene.words, scene.state.components.legends.get(site)
    toggles = [
        button(
            "gc-tool",
            f"extra {extra}",
            words(f"dig.{extra}", amount=legend and legend.amount),
            pressed=extra in selection.extras,
        )
        for extra in digging.EXTRAS
        if not digging.why_not_spend(player, site, extra)
    ]
    return tag("div.gc-tools", tag("small", words("dig.spend")), toggles) if toggles else NOTHING


def _digger(scene: GameScene, site: str) -> Player | None:
    """Return the player to move, if some dig at `site` is open to them."""
    seat = scene.state.to_move
    may_dig = any(action.verb == "dig" and action.args[0] == site for action in scene.legal)
    return scene.state.players[seat] if may_dig and seat is not None else None


def site_notes(scene: GameScene, site: str) -> Markup:
    """Return what stands beside the dialog: the bag, and what else a dig would take or give."""
    state, words, player = scene.state, scene.words, _digger(scene, site)
    remarks = [words("dig.surface", points=state.components.surface[site])] if site in state.surface else []
    if player and site in player.used_permits:
        remarks.append(words("dig.special_permit"))
    heading = tag("div.gc-line", tag("b.gc-grow", words("dig.bag")), rule_chip("T-67", words))
    notes = [tag("small.gc-note", remark) for remark in remarks]
    return tag(
        "div.gc-site-notes",
        heading,
        _bag(scene, site),
        notes,
    )


def _foot(scene: GameScene, selection: Selection, site: str, picked: int | None) -> Markup:
    words, now, allowed = scene.words, picked or 0, _allowed(scene, selection, site)
    steps = [
        button(
            "gc-plain.gc-step",
            f"weeks {weeks}",
            sign,
            disabled=weeks is None,
            aria_label=words(f"dig.{name}"),
        )
        for name, sign, weeks in (
            ("fewer", "−", max((n for n in allowed if n < now), default=None)),
            ("more", "+", min((n for n in allowed if n > now), default=None)),
        )
    ]
    if not picked:
        return tag("div.gc-line.gc-foot", steps)
    in_all = tag(
        "span.gc-in-all", words("dig.in_all", weeks=trip_weeks(scene.state, site, selection.flying) + now)
    )
    command, label = scene.play(selection.dig(scene.state, site, now)), words("dig.confirm", weeks=now)
    return tag("div.gc-line.gc-foot", steps, button("gc-go", command, label, in_all, data_once=True))


def dig_dialog(scene: GameScene, selection: Selection, site: str) -> Markup:
    state, words, player = scene.state, scene.words, _digger(scene, site)
    if player is None:
        return NOTHING
    picked = chosen_weeks(scene, selection, site)
    brought = digging.effort(state, player, site, selection.extras)
    row = state.components.wheel[brought.knowledge]
    draws = [wheel.draw_size(row[weeks], brought.shovels) for weeks in digging.DIG_WEEKS]
    known = words("dig.knowledge", knowledge=brought.knowledge, parts=digging.knowledge_parts(brought))
    content = [
        tag("small.gc-note", known),
        _extras(scene, selection, player, site),
        _wheel(scene, selection, site, draws, picked),
    ]
    odds = picked and _odds(scene, site, draws[picked - 1])
    content.append(tag("div.gc-dig-foot", odds, _foot(scene, selection, site, picked)))
    title = tag("b.gc-grow", words("dig.title", site=site))
    heading = [art.site_disc(site, 22), title, rule_chip("T-45", words)]
    return dialog("gc-corner.gc-dig", words, "unselect", heading, content)


def result_dialog(scene: GameScene, seen: int) -> Markup:
    """Show what came out of the bag in the latest dig by a person, or else by a bot, after `seen` events."""
    digs = [event for event in scene.recent[scene.recent_among(seen) :] if event.key == "event.drawn"]
    if not digs:
        return NOTHING
    dig: Event = digs[0]
    words, site, kinds = scene.words, dig.values["site"], scene.state.components.tokens

    def chips(tokens: list[TokenId]) -> Markup:
        return joined(art.token_chip(kinds[token], site, words) for token in tokens)

    before = scene.recent[: scene.recent.index(dig)]
    surface = any(event.rule == "T-53" and event.values["site"] == site for event in before)
    bonus = surface and [
        tag("small", f"+ {words('dig.on_surface')}"),
        chips([scene.state.components.surface[site]]),
    ]
    heading = [art.site_disc(site, 22), tag("b.gc-grow", words("dig.result", who=dig.seat, site=site))]
    haul = tag("div.gc-haul", chips(dig.values["tokens"]), bonus)
    return dialog("gc-corner.gc-result", words, "unselect", heading, haul, tag("small", dig.text(words.lang)))
