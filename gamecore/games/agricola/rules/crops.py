"""Sowing, reaping and baking (A-58 to A-61), on fields and on cards (AI-26 to AI-28)."""

from collections.abc import Collection, Sequence

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules.exchanges import obtainable
from gamecore.games.agricola.rules.farmyard import BIT, bits_of, names_of, touching
from gamecore.games.agricola.rules.goods import CROPS, SEEDS, shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.work import JOBS, FarmJob, Job, Limit

STACK = {"grain": 3, "vegetable": 2, "wood": 3}
PLOTS = {f"{seed}_plot": seed for seed in SEEDS}  # The queries by which a card offers places to sow.
MOST_PLOTS = 3  # On one card.


def heighten(m: Moment, plots: Sequence[str], extra: int, card: str) -> None:
    crops = m.player.crops
    m.player.crops = {**crops, **{plot: (crops[plot][0], crops[plot][1] + extra) for plot in plots}}
    if plots and extra:
        m.tell(card, "event.heighten", card=card, n=extra)


def card_plots(m: Moment) -> dict[str, tuple[str, str]]:
    """Return each place for a stack on a card, with the card and the one thing that grows there."""
    powers, cards = m.player.powers, m.state.components.cards
    return {
        plot: (clause.card, seed)
        for query, seed in PLOTS.items()
        for clause in powers.get(query, ())
        for plot in cards[clause.card].plots[: max(clause.value(m.of(clause.card)), 0)]
    }


def marked_plots(m: Moment) -> list[str]:
    """Return the unused spaces that a card lets be sown."""
    cards = [clause.card for clause in m.player.powers.get("sowable_marks", ())]
    return [name for name, card in m.player.parked if card in cards and name in BIT]


def all_plots(m: Moment) -> Sequence[str]:
    fields = names_of(m.player.fields)
    return (*fields, *marked_plots(m), *card_plots(m)) if "plots" in m.player.powers else fields


def empty_plots(m: Moment) -> list[str]:
    crops = m.player.crops
    return [plot for plot in all_plots(m) if plot not in crops]


def shrink(m: Moment, plots: Collection[str], amount: int = 1) -> None:
    player = m.player
    left = {plot: (crop, n - amount * (plot in plots)) for plot, (crop, n) in player.crops.items()}
    player.crops = {plot: stack for plot, stack in left.items() if stack[1] > 0}
    if "sowable_marks" in player.powers:  # Such a space is sown only once.
        spent = {*plots} - {*player.crops} & {*marked_plots(m)}
        cards = [clause.card for clause in player.powers["sowable_marks"]]
        player.parked = tuple(mark for mark in player.parked if not (mark[0] in spent and mark[1] in cards))


def reap(m: Moment, rule: str) -> None:
    """Take one piece from each stack (A-80)."""
    if stacks := m.player.crops:
        kinds = [crop for crop, _ in stacks.values()]
        shrink(m, [plot for plot, (crop, _) in stacks.items() if not m.total("lasting_stack", crop)])
        m.gain({seed: kinds.count(seed) for seed in SEEDS if seed in kinds}, rule, "event.reap")


def waiver(card: str) -> Action:
    return act("waive", card)


class Sow(Job):
    """Before the first seed, `waive smallholder` does without a bonus that is optional."""

    verbs, rule = ("sow", "waive"), "A-58"

    def __init__(
        self, crops: tuple[str, ...] = SEEDS, repeats: bool = False, only_here: bool = False
    ) -> None:
        self.crops, self.repeats, self.only_here = crops, repeats, only_here

    def _sowings(self, m: Moment) -> list[Action]:
        goods = m.player.goods
        held = [crop for crop in self.crops if goods[crop] and (crop in CROPS or "plots" in m.player.powers)]
        return [act("sow", crop, plot) for plot in empty_plots(m) for crop in held] if held else []

    def candidates(self, m: Moment) -> Sequence[Action]:
        optional = m.player.powers.get("optional_height", ())
        return self._sowings(m) + [waiver(clause.card) for clause in optional]

    def possible(self, m: Moment) -> bool:
        player = m.player
        has_seed = player.goods["grain"] or player.goods["vegetable"]
        return bool((has_seed and player.fields) or "plots" in player.powers) and super().possible(m)

    def _why_not_waive(self, m: Moment, card: str) -> Refusal | None:
        in_force = card in [clause.card for clause, _ in m.holding("optional_height", "grain")]
        is_early = not any(move.startswith(self.verbs) for move in m.done)
        if in_force and is_early and any(not self.why_not(m, action) for action in self._sowings(m)):
            return None
        return Refusal(card, "refusal.card_idle", card=card)

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        if action.verb == "waive":
            return self._why_not_waive(m, action.args[0])
        crop, plot = action.args
        if plot not in empty_plots(m):
            return Refusal("A-58", "refusal.not_sowable")
        if crop not in self.crops or (self.only_here and plot != m.where):
            return Refusal(m.card, "refusal.other_job")
        if plot not in BIT and (place := card_plots(m)[plot])[1] != crop:
            return Refusal(place[0], "refusal.grows_only", card=place[0], good=place[1])
        if plot in BIT and crop not in CROPS:
            return Refusal("A-58", "refusal.not_a_crop")
        return shortage("A-58", m.player.goods, {crop: 1})

    def obstacle(self, m: Moment) -> Refusal:
        lacking = shortage("A-58", m.player.goods, {self.crops[0]: 1}) if empty_plots(m) else None
        return lacking or Refusal("A-58", "refusal.nowhere.sow")

    def is_partial(self, action: Action) -> bool:
        return action.verb == "waive"

    def lasts_after(self, action: Action) -> bool:
        return self.repeats or action.verb == "waive"

    def do(self, m: Moment, action: Action) -> None:
        if action.verb == "waive":
            m.tell(action.args[0], "event.decline_card", card=action.args[0])
            return
        (crop, plot), player = action.args, m.player
        by_room = bool(BIT.get(plot, 0) & player.fields & touching(player.rooms))  # AI-25
        like, facts = "grain" if crop == "wood" else crop, {"by_room": by_room, "wood_stack": crop == "wood"}
        height = STACK[crop] + m.total("stack_height", like, facts)  # AI-28
        for clause, seen in m.holding("optional_height", like, facts):
            height += 0 if waiver(clause.card) in m.done else clause.value(seen)
        player.goods[crop] -= 1
        player.crops = {**player.crops, plot: (crop, max(height, 1))}
        m.tell("A-58", "event.sow", good=crop, plot=plot.upper() if plot in BIT else plot, n=height)

    def wrap_up(self, m: Moment) -> None:
        if plots := [move.split()[-1] for move in m.done if move.startswith("sow ")]:
            for clause, seen in m.holding("stack_height_by_fields", "", {"amount": len(plots)}):
                heighten(
                    m, [plot for plot in plots if plot in m.player.crops], clause.value(seen), clause.card
                )
            m.fire("sown", "", {"amount": len(plots)})


class Glean(Job):
    """`glean 1 a2` takes a grain off that stack of seat 1. The card says what comes of it."""

    verbs, rule = ("glean",), "AI-46"

    def candidates(self, m: Moment) -> Sequence[Action]:
        stacks = [(rival.seat, *stack) for rival in m.rivals() for stack in rival.player.crops.items()]
        return [act("glean", seat, plot) for seat, plot, (crop, _) in stacks if crop == "grain"]

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        return None if action in self.candidates(m) else Refusal(m.card, "refusal.card_idle", card=m.card)

    def do(self, m: Moment, action: Action) -> None:
        seat, plot = action.args
        shrink(m.for_seat(seat), [plot])
        m.tell(m.card, "event.glean", card=m.card, of=seat, plot=plot.upper() if plot in BIT else plot)
        m.fire_card(m.card, "chosen", {"actor": seat})


def _sown_marks(m: Moment) -> list[Limit]:
    return [(bits_of(name for name in marked_plots(m) if name in m.player.crops), m.card, "refusal.no_crop")]


def _discard(m: Moment, name: str) -> None:
    shrink(m, [name], m.player.crops[name][1])
    m.tell(m.card, "event.discard_crop", space=name.upper())


def ovens(m: Moment) -> dict[str, tuple[int, int]]:
    """Return each usable baking card's food per grain and limit per action (0: none)."""
    rates = {clause.card: clause.terms[0].amounts(seen) for clause, seen in m.holding("baking")}
    return {card: (rate.get("food", 0), rate.get("most", 0)) for card, rate in rates.items()}


class Bake(Job):
    verbs, rule, repeats = ("bake",), "A-60", True

    def candidates(self, m: Moment) -> Sequence[Action]:
        return [act("bake", clause.card) for clause in m.player.powers.get("baking", ())]

    def possible(self, m: Moment) -> bool:
        return bool(m.player.goods["grain"]) and "baking" in m.player.powers and super().possible(m)

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        card = action.args[0]
        if card in m.player.unlit:
            return Refusal("A-106", "refusal.unlit", card=card)
        if card not in (usable := ovens(m)):
            return Refusal("A-60", "refusal.not_played", card=card)
        if 0 < usable[card][1] <= m.done.count(action):
            return Refusal("A-61", "refusal.oven_full", card=card, n=usable[card][1])
        return shortage("A-60", m.player.goods, {"grain": 1})

    def obstacle(self, m: Moment) -> Refusal:
        return super().obstacle(m) if self.candidates(m) else Refusal("A-60", "refusal.no_oven")

    def within_reach(self, m: Moment) -> bool:
        player, cards = m.player, m.state.components.cards
        if any(cards[card].under("baking") for card in player.unlit):  # It may be lit at any time (AR-31).
            to_be_had = obtainable(m)
            if all(player.goods[good] or good in to_be_had for good in ("fuel", "grain")):
                return True
        return super().within_reach(m)

    def do(self, m: Moment, action: Action) -> None:
        m.player.goods["grain"] -= 1
        m.gain({"food": ovens(m)[action.args[0]][0]}, "A-60", "event.bake", card=action.args[0])
        m.of(action.args[0]).fire("converted", "grain", {"amount": 1})

    def wrap_up(self, m: Moment) -> None:
        m.fire("baked", "", {"amount": sum(move.startswith("bake ") for move in m.done)})


JOBS.update(
    sow=Sow(repeats=True),
    sow_here=Sow(only_here=True),
    sow_vegetable=Sow(("vegetable",)),
    sow_grain=Sow(("grain",), repeats=True),
    bake=Bake(),
    glean=Glean(),
    discard_crop=FarmJob("discard", "AI-26", _sown_marks, _discard),
)
