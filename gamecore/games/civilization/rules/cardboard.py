"""Civilization at a real table: its unseen cards, its trades, and the pieces that can be adjusted."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from gamecore.engine import Action, Refusal
from gamecore.engine.cardboard import Cardboard, Piece, Position, counted, listed, pull, relist
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules import table_talk, unseen
from gamecore.games.civilization.rules.choice import DONE, fits
from gamecore.games.civilization.rules.components import FACE_DOWN
from gamecore.games.civilization.rules.nation import SHIPS, add
from gamecore.games.civilization.rules.state import CivilizationState
from gamecore.games.civilization.rules.values import hand_value


def _move_card(position: Position, hand: dict[str, int], card: str, stack: int, amount: int) -> None:
    """A card that is given up is set aside. One that is gained comes from there, or else from its stack."""
    aside = position.setdefault("set_aside", [])
    add(hand, card, amount)
    aside += [card] * -amount
    for _ in range(amount):
        if card in aside:
            aside.remove(card)
        else:
            pull(card, position["stacks"][stack - 1])


def _draw(position: Position, hand: dict[str, int], stack: int, amount: int) -> None:
    add(hand, FACE_DOWN, amount)
    cards = sum(layer["unseen"] for layer in position["stacks"][stack - 1])
    position["stacks"][stack - 1] = [{"known": [], "unseen": cards - amount}]


def _cards(state: CivilizationState, position: Position, hand: dict[str, int]) -> Iterator[Piece]:
    if state.is_unseen:
        yield counted(FACE_DOWN, Phrase("piece.face_down"), hand, FACE_DOWN)
        for stack, out in unseen.in_hands(state).items():
            limits = unseen.size(state, stack), -min(out, hand.get(FACE_DOWN, 0))
            label = Phrase("piece.drawn", stack=stack)
            yield Piece(f"drawn:{stack}", label, 0, partial(_draw, position, hand, stack), *limits)
    for card, stack in state.components.stack_of.items():
        shift, most = partial(_move_card, position, hand, card, stack), state.components.box[card]
        yield Piece(f"card:{card}", Phrase("piece.card", card=card), hand.get(card, 0), shift, most)


class CivilizationCardboard(Cardboard[CivilizationState]):
    verbs = ("unseen", "holds", "adjust", "trade")

    def why_not(self, state: CivilizationState, entry: Action) -> Refusal | None:
        return table_talk.why_not_trade(state, entry)

    def enter(self, state: CivilizationState, entry: Action) -> None:
        table_talk.enter_trade(state, entry)

    def owner(self, state: CivilizationState, seat: int) -> Phrase:
        return (
            Phrase("{id:name}", id=state.nations[seat].id)
            if state.nations[seat].id
            else super().owner(state, seat)
        )

    def title(self, state: CivilizationState, outcome: Action) -> Phrase | None:
        if outcome.verb == "reveal":
            return Phrase("log.reveal", nation=outcome.args[0], calamities=[outcome.args[1]])
        return Phrase(f"entered.{state.phase}") if outcome == DONE else None

    def is_unseen(self, state: CivilizationState) -> bool:
        return state.is_unseen

    def backs(self, state: CivilizationState, seat: int) -> int:
        return state.nations[seat].hand.get(FACE_DOWN, 0)

    def known(self, state: CivilizationState, seat: int) -> Counter[str]:
        return Counter({card: n for card, n in state.nations[seat].hand.items() if card != FACE_DOWN})

    def possible(self, state: CivilizationState, seat: int) -> dict[str, int]:
        return unseen.possible(state, state.nations[seat], state.phase in unseen.CALAMITIES_IN_HAND)

    def ruled_out(self, state: CivilizationState) -> list[Phrase]:
        named = sum((self.known(state, seat) for seat in state.ast_order), Counter(state.set_aside))
        out, left, stack_of = unseen.in_hands(state), unseen.unplaced(state), state.components.stack_of
        told = []
        for stack in (stack for stack in out if not out[stack]):
            copies = [Phrase("shown.copies", card=c, n=n) for c, n in named.items() if stack_of[c] == stack]
            if copies and (cards := [card for card in left if stack_of[card] == stack and not named[card]]):
                told.append(Phrase("asked.ruled_out", stack=stack, named=copies, cards=cards))
        return told

    def worth(self, state: CivilizationState, seat: int) -> Phrase | None:
        return Phrase("asked.worth", value=hand_value(state.components, self.known(state, seat)))

    def turn_up(self, state: CivilizationState, seat: int, card: str) -> None:
        nation = state.nations[seat]
        unseen.make_known(nation, card, nation.hand.get(card, 0) + 1)

    def keep_only(self, state: CivilizationState, seat: int, cards: Counter[str]) -> None:
        state.nations[seat].hand = dict(cards)

    def needed(self, state: CivilizationState, action: Action) -> Counter[str]:
        if not (fits(action, "spend", str, int) or fits(action, "spend", str, int, str)):
            return Counter()
        card, cards = action.args[:2]
        locked = state.nations[state.agenda[-1].seat].shown_grain if card == "grain" else 0  # C-131
        return Counter({card: min(cards + locked, state.components.box.total())})

    def pieces(self, state: CivilizationState, position: Position, seat: int | None) -> Iterator[Piece]:
        if state.phase == "setup":
            return
        terrain = state.terrain
        if seat is None:
            tokens, cities = position.setdefault("barbarians", {}), position.setdefault("pirates", [])
            kinds = "barbarians", "pirates"
        else:
            own = position["players"][seat]
            tokens, cities, kinds = own["tokens"], own["cities"], ("tokens", "city")
            yield counted("treasury", Phrase("piece.treasury"), own, "treasury", terrain.tokens)
            yield counted("space", Phrase("piece.space"), own, "space", state.options.last_space)
        for area in terrain.limit:
            label = Phrase(f"piece.{kinds[0]}", area=area)
            yield counted(f"{kinds[0]}:{area}", label, tokens, area, terrain.tokens)
        for area in terrain.limit:
            yield listed(f"{kinds[1]}:{area}", Phrase(f"piece.{kinds[1]}", area=area), cities, area)
        if seat is not None:
            for port in (port for ports in terrain.ports.values() for port in ports):
                yield listed(f"ships:{port}", Phrase("piece.ships", port=port), own["ships"], port, SHIPS)
            for card in state.components.advances:
                yield listed(f"advance:{card}", Phrase("piece.advance", card=card), own["advances"], card)
            yield from _cards(state, position, own["hand"])

    def tidy(self, state: CivilizationState, position: Position) -> None:
        players: list[dict[str, Any]] = position["players"]
        cities = [area for own in players for area in own["cities"]] + position.get("pirates", [])
        position["new_cities"] = [area for area in position.get("new_cities", ()) if area in cities]
        for seat, (own, nation) in enumerate(zip(players, state.nations, strict=True)):
            del own["stock"]  # It is whatever is nowhere else.
            if seat == state.to_move and state.phase == "movement":
                # Tokens that are added may still move; of those taken away, the unmoved go last.
                gained = Counter(own["tokens"]) - Counter(nation.tokens)
                position["unmoved"] = dict((Counter(state.unmoved) + gained) & Counter(own["tokens"]))
            for step in position["agenda"]:
                for ports in (
                    step[key] for key in ("ships", "unpaid") if key in step and step["seat"] == seat
                ):
                    for port, lost in (Counter(ports) - Counter(own["ships"])).items():
                        relist(ports, port, -lost)
