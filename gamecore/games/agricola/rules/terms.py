"""The things that cards do: the terms of which effects are made."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamecore.engine import Refusal
from gamecore.engine.piles import without
from gamecore.games.agricola.rules import (
    crops,
    exchanges,
    harvest,
    land,
    lots,
    people,
    secrets,
    setup,
    taking,
)
from gamecore.games.agricola.rules.calendar import LAST_ROUND, STAGE_OF_ROUND
from gamecore.games.agricola.rules.effects import Term, Verb
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.formulas import CARD, LABEL, PLACE
from gamecore.games.agricola.rules.goods import (
    ANIMALS,
    BONUS,
    FENCE,
    GOODS,
    GUEST,
    SEEDS,
    TILES,
    Goods,
    shortage,
    spoken,
)
from gamecore.games.agricola.rules.improvements import occupations_in_hand, pass_left
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.payment import give_up
from gamecore.games.agricola.rules.player import MOST_PEOPLE, Delivery
from gamecore.games.agricola.rules.rounds import Reveal, WorkBegins
from gamecore.games.agricola.rules.sales import Sale
from gamecore.games.agricola.rules.triggers import fire_later
from gamecore.games.agricola.rules.work import JOBS, Work, after_farm_change, any_possible

MOST_JOBS = 20  # That `most` can grant at once.


def _idle(m: Moment) -> Refusal:
    return Refusal(m.card, "refusal.card_idle", card=m.card)


def _if(test: Callable[[Moment, Term], object]) -> Callable[[Moment, Term], Refusal | None]:
    return lambda m, term: None if test(m, term) else _idle(m)


# Goods.


def _gain(m: Moment, term: Term) -> None:
    if (goods := term.amounts(m)) and not taking.withhold(m, goods):
        m.get_from_card(goods)


def _pay(m: Moment, term: Term) -> None:
    m.pay(term.amounts(m), m.card, "event.card_pay", card=m.card)


def _why_short(m: Moment, term: Term) -> Refusal | None:
    return shortage(m.card, m.player.goods, term.amounts(m))


def _schedule(m: Moment, term: Term, rounds: Iterable[int]) -> None:
    goods, coming = term.amounts(m), [n for n in rounds if m.state.round < n <= LAST_ROUND]
    price, player = goods.pop("price", 0), m.player
    player.deliveries += tuple(
        Delivery(n, m.card, good, amount, price) for n in coming for good, amount in goods.items()
    )
    player.fences_given_up += goods.get(FENCE, 0) * len(coming)
    if coming and goods:
        key = "event.on_offer" if price else "event.schedule"
        m.tell(m.card, key, card=m.card, goods=spoken(goods), rounds=coming)


def _later(m: Moment, term: Term) -> None:
    if term.amount(m, FENCE) * len(term.numbers) <= m.player.fences_left:
        _schedule(m, term, [number(m) for number in term.numbers])


def _span(m: Moment, term: Term) -> None:
    first, last, step = [*(number(m) for number in term.numbers), 1][:3]
    _schedule(m, term, range(max(first, 0), min(last, LAST_ROUND) + 1, max(step, 1)))


def _sold(m: Moment, term: Term) -> Goods:
    return {good: n for good, n in term.amounts(m).items() if good not in ("food", "price")}


def _slaughter(m: Moment, term: Term) -> None:
    for good, amount in _sold(m, term).items():
        exchanges.slaughter(m, good, amount, term.amount(m, "food"), m.card)


def _why_not_slaughter(m: Moment, term: Term) -> Refusal | None:
    return exchanges.why_not_slaughter(m) or shortage(m.card, m.player.goods, _sold(m, term))


def _store(m: Moment, term: Term) -> None:
    lots.store(m, term.amounts(m))
    m.tell(m.card, "event.store", card=m.card, goods=spoken(term.amounts(m)))


# Other players.


def _for(whom: Callable[[Moment], list[Moment]]) -> Verb:
    def run(m: Moment, term: Term) -> None:
        for other in whom(m):
            assert term.inner
            term.inner.run(other)

    def why_not(m: Moment, term: Term) -> Refusal | None:
        return _idle(m) if any(term.inner and term.inner.why_not(other) for other in whom(m)) else None

    return Verb(run, why_not, least=1, takes_effect=True)


def _toll(m: Moment, term: Term) -> Goods:
    return {} if m.card in m.player.played else term.amounts(m)


def _owed(m: Moment, term: Term) -> Goods:
    return {good: sum(term.amount(rival, good) for rival in m.rivals()) for good in term.formulas}


def _pay_each(m: Moment, term: Term) -> None:
    for rival in m.rivals():
        m.pay_to(rival, term.amounts(rival), m.card)


def _buy_off(m: Moment, term: Term) -> None:
    m.actor.pay_to(m, term.amounts(m), "AI-12")
    taking.not_received(m, term.amounts(m))


def _sell(m: Moment, term: Term) -> None:
    good, price, food = term.words[0], term.amount(m, "price"), term.amount(m, "food")
    m.pay({good: 1}, m.card, "event.sell", card=m.card)
    m.state.agenda.append(Sale(m.for_seat(m.seat + 1).seat, m.seat, m.card, good, price, food))


# Action spaces.


def _leave(m: Moment, term: Term) -> None:
    goods = term.amounts(m)
    for good, amount in goods.items():
        taking.put(m.state, m.where, good, amount, on_the_pile=True)
    m.pay(goods, m.card, "event.leave")
    taking.not_received(m, goods)


def _why_not_leave(m: Moment, term: Term) -> Refusal | None:
    """Several cards combine as far as the pile covers them all (AI-12)."""
    goods = term.amounts(m)
    if goods and all(
        taking.left_lying(m, good) + n <= taking.from_pile(m, good) for good, n in goods.items()
    ):
        return shortage(m.card, m.player.goods, goods)
    return _idle(m)


def _stock(m: Moment, term: Term) -> None:
    goods, sign = term.amounts(m), 1 if term.name == "stock" else -1
    for name in filter(m.state.open_spaces.get, term.words or (m.where,)):
        moved = goods if sign > 0 else {g: min(n, taking.lying(m.state, name, g)) for g, n in goods.items()}
        for good, amount in moved.items():
            taking.put(m.state, name, good, sign * amount)
        if any(moved.values()):
            m.tell("AI-10", f"event.{term.name}", card=m.card, goods=spoken(moved), place=name)


def _forgo(m: Moment, term: Term) -> None:
    due = [s for s in m.state.agenda if isinstance(s, taking.Gather) and not s.only_added]
    m.state.agenda[:] = [step for step in m.state.agenda if step not in due]


def _reveal_all(m: Moment, term: Term) -> None:
    agenda = m.state.agenda
    coming = len(m.state.revealed) + sum(isinstance(step, Reveal) for step in agenda)
    agenda += map(Reveal, reversed(STAGE_OF_ROUND[coming + 1 :]))


# Jobs and turns.


def _work(m: Moment, term: Term) -> None:
    must, times = term.name == "must", min(term.amount(m, "most"), MOST_JOBS) if term.formulas else 1
    only_one = must or (bool(term.formulas) and times == 1)
    m.state.agenda.append(Work(m.seat, term.words * times, must, only_one, m.card, m.where))


def _why_no_work(m: Moment, term: Term) -> Refusal | None:
    return None if any_possible(m, term.words) else JOBS[term.words[0]].obstacle(m)


def _go_first(m: Moment, term: Term) -> None:
    """The turn waits until the others have answered (AI-43)."""
    agenda = m.state.agenda
    under = next((at for at, step in enumerate(agenda) if isinstance(step, WorkBegins)), len(agenda))
    agenda.insert(under, Work(m.seat, ("place",), True, True, m.card))


# What a card remembers.


def _once(m: Moment, term: Term) -> None:
    m.player.used_once += term.words or (m.card,)


def _why_not_again(m: Moment, term: Term) -> Refusal | None:
    if m.player.used_once.count((term.words or (m.card,))[0]) < (term.amount(m, "most") or 1):
        return None
    return Refusal("AR-12" if "plow" in term.words else m.card, "refusal.used", card=m.card)


def _per_round(m: Moment, term: Term) -> None:
    m.player.used_in_round += (m.card,)


def _why_not_this_round(m: Moment, term: Term) -> Refusal | None:
    return Refusal("AI-34", "refusal.used", card=m.card) if m.card in m.player.used_in_round else None


def _note(m: Moment, term: Term) -> None:
    m.player.notes = {**m.player.notes, m.card: int(term.numbers[0](m))}


def _tally(m: Moment, term: Term) -> None:
    m.actor.player.tallies += (m.card,)


def _claim(m: Moment, term: Term) -> None:
    """The cards named do not answer this event."""
    agenda, end = m.state.agenda, m.state.end_of_action(m.seat)
    agenda[end:] = [s for s in agenda[end:] if not (hasattr(s, "clause") and s.card in term.words)]


# The farm.


def _fertilize(m: Moment, term: Term) -> None:
    crops.heighten(m, [plot for plot, (crop, _) in m.player.crops.items() if crop in term.words], 1, m.card)


def _reap(m: Moment, term: Term) -> None:
    fire_later(m, "fields_done")
    crops.reap(m, m.card)


def _give_up_fence(m: Moment, term: Term) -> None:
    m.player.fences_given_up += 1


def _block_here(m: Moment, term: Term) -> None:
    _give_up_fence(m, term)
    land.block(m, m.where)
    after_farm_change(m)


def _is_unused(m: Moment, term: Term) -> int:
    return m.player.unused & BIT.get(m.where, 0)


def _mark(m: Moment, term: Term) -> None:
    m.player.parked += ((m.where, m.card),)


def _unmark(m: Moment, term: Term) -> None:
    m.player.parked = without(m.player.parked, (m.where, m.card))


# Cards.


def _unsold_pile(m: Moment, card: str) -> tuple[str, ...]:
    pile = m.state.components.pile_of.get(card)
    return m.state.majors[pile] if pile is not None and card in m.state.majors[pile] else ()


def _scrap(m: Moment, term: Term) -> None:
    state, card = m.state, term.words[0]
    if pile := _unsold_pile(m, card):
        state.majors[state.components.pile_of[card]] = without(pile, card)
        state.removed += (card,)
        m.tell(m.card, "event.card_leaves", card=card)


def _uncover(m: Moment, term: Term) -> None:
    card = term.words[0]
    m.state.majors[m.state.components.pile_of[card]] = (card, *without(_unsold_pile(m, card), card))
    m.tell(m.card, "event.uncover", card=card)


def _is_in_front(m: Moment, term: Term) -> bool:
    card = m.state.components.cards[m.card]
    return card.id in m.player.played and card.kind != "major" and not card.passes_left


def _discard(m: Moment, term: Term) -> None:
    give_up(m, m.card)
    m.tell(m.card, "event.card_leaves", card=m.card)


def _redeal(m: Moment, term: Term) -> None:
    """The minors of the hand leave the game, face up, and a fresh deal's minors take their place."""
    state, player, cards = m.state, m.player, m.state.components.cards
    kept = occupations_in_hand(m)
    gone = tuple(card for card in player.hand if card not in kept and card in cards)
    player.hand, player.shown = tuple(kept), tuple(card for card in player.shown if card in kept)
    state.removed += gone
    for card in gone:
        m.tell(m.card, "event.card_leaves", card=card)
    for deck, size in reversed(setup.HANDS[state.options.level].items()):
        if deck != "occupation":
            state.agenda += [setup.DealCard(m.seat, deck)] * min(size, len(secrets.undealt(state, deck)))


VERBS = {
    "gain": Verb(_gain, keywords=(*GOODS, BONUS), sign=-1),
    "pay": Verb(_pay, _why_short, keywords=GOODS, sign=1),
    "later": Verb(_later, least=1, keywords=(*GOODS, *TILES, GUEST, FENCE, "price")),
    "span": Verb(_span, least=2, keywords=GOODS),
    "slaughter": Verb(_slaughter, _why_not_slaughter, keywords=(*ANIMALS, "food")),
    "store": Verb(_store, keywords=GOODS),
    "actor": _for(lambda m: [m.actor]),
    "others": _for(Moment.rivals),
    "starter": _for(lambda m: [m.for_seat(m.state.starting_player)]),
    "toll": Verb(
        lambda m, term: m.pay_to(m.owner(), _toll(m, term), m.card),
        lambda m, term: shortage(m.card, m.player.goods, _toll(m, term)),
        keywords=GOODS,
    ),
    "pay_each": Verb(_pay_each, lambda m, t: shortage(m.card, m.player.goods, _owed(m, t)), keywords=GOODS),
    "buy_off": Verb(
        _buy_off, _if(lambda m, t: not shortage("", m.actor.player.goods, t.amounts(m))), keywords=GOODS
    ),
    "sell": Verb(
        _sell, lambda m, t: shortage(m.card, m.player.goods, {t.words[0]: 1}), GOODS, 1, ("food", "price")
    ),
    "leave": Verb(_leave, _why_not_leave, keywords=GOODS),
    "stock": Verb(_stock, words=PLACE, keywords=GOODS),
    "unstock": Verb(_stock, words=PLACE, keywords=GOODS),
    "forgo": Verb(_forgo, moves_steps=True),
    "reveal_all": Verb(_reveal_all),
    "do": Verb(_work, words=JOBS, least=1, keywords=("most",)),
    "must": Verb(_work, _why_no_work, words=JOBS, least=1),
    "go_first": Verb(_go_first, _if(lambda m, term: people.to_place(m)), moves_steps=True),
    "new_turn": Verb(lambda m, term: m.player.begin_turn()),
    "guest": Verb(lambda m, term: people.invite(m, 1)),
    "lodge": Verb(
        lambda m, t: people.lodge(m), _if(lambda m, t: m.player.people + m.player.lodgers < MOST_PEOPLE)
    ),
    "evict": Verb(lambda m, term: people.evict(m)),
    "adopt": Verb(lambda m, term: people.adopt(m), _if(lambda m, term: m.player.newborns)),
    "once": Verb(_once, _why_not_again, words=LABEL, keywords=("most",)),
    "per_round": Verb(_per_round, _why_not_this_round),
    "note": Verb(_note, least=1),
    "need": Verb(None, _if(lambda m, term: term.numbers[0](m)), least=1),
    "tally": Verb(_tally),
    "claim": Verb(_claim, words=CARD, least=1, moves_steps=True),
    "fertilize": Verb(_fertilize, words=SEEDS, least=1),
    "reap": Verb(_reap, _if(lambda m, term: m.player.crops)),
    "breed": Verb(lambda m, term: harvest.breed(m, term.words), words=ANIMALS, least=1),
    "park": Verb(
        lambda m, term: land.park(m, m.where), _if(lambda m, t: m.player.bare & BIT.get(m.where, 0))
    ),
    "mark": Verb(_mark, _if(lambda m, term: m.where in BIT or m.where in m.state.open_spaces)),
    "unmark": Verb(_unmark),
    "give_up_fence": Verb(_give_up_fence, _if(lambda m, term: m.player.fences_left)),
    "block_here": Verb(_block_here, _if(lambda m, term: _is_unused(m, term) and m.player.fences_left)),
    "scrap": Verb(_scrap, words=CARD, least=1),
    "uncover": Verb(_uncover, _if(lambda m, t: t.words[0] in _unsold_pile(m, t.words[0])[1:]), CARD, 1),
    "pass_on": Verb(lambda m, term: pass_left(m, m.card), _if(_is_in_front)),
    "discard": Verb(_discard, _if(_is_in_front)),
    "redeal": Verb(_redeal),
    "roll": Verb(lambda m, term: m.state.agenda.append(lots.Roll(m.seat, m.card))),
    "draw_pair": Verb(
        lambda m, term: m.state.agenda.append(lots.DrawPair(m.seat, m.card)),
        _if(lambda m, term: sum(lots.bag(m).values()) > 1),
    ),
    "rates": Verb(keywords=(*GOODS, "most")),
    "price": Verb(keywords=GOODS),
    "less": Verb(keywords=(*GOODS, "any")),
    "substitute": Verb(words=(*GOODS, "any"), least=2, keywords=("most", "each")),
    "places": Verb(words=ANIMALS, least=1, keywords=("most",)),
    "gives": Verb(keywords=GOODS),
    "grows": Verb(keywords=GOODS),
}
