"""A tiny game with secret hands, to try the parts of the engine that Thebes has no use for.

Each player is dealt two of the cards 1 to 6 face down, and shows one. The higher card wins.
"""

from collections import Counter

from gamecore.engine import Decision, Draw, Refusal, Score, ScoreLine, State, act

CARDS = range(1, 7)
FACE_DOWN = 0


class DealTo(Draw, frozen=True):
    seat: int

    def outcomes(self, state):
        return [(act("deal", card), 1 / len(state.stock())) for card in state.stock()]

    def apply(self, state, action):
        state.hands[self.seat] += action.args
        if state.journal:
            state.journal.confide([self.seat], {"card": action.args[0]}, "S-1", "dealt", self.seat)


class Show(Decision, frozen=True):
    def actions(self, state):
        return [act("show", card) for card in state.hands[self.seat]]

    def why_not(self, state, action):
        return None if action in self.actions(state) else Refusal("S-2", "You do not hold that card.")

    def apply(self, state, action):
        state.hands[self.seat] = tuple(card for card in state.hands[self.seat] if card != action.args[0])
        state.shown[self.seat] = action.args[0]
        if state.journal:
            state.journal.tell("S-2", "{who:player} shows {card}.", self.seat, card=action.args[0])


class SealedBids(State):
    name = "sealed_bids"
    player_counts = range(2, 3)
    has_secrets = True
    step_types = (DealTo, Show)

    def __init__(self, options, overrides):
        super().__init__(options, overrides)
        self.hands, self.shown = [(), ()], [0, 0]
        self.agenda += [Show(1), Show(0), DealTo(1), DealTo(1), DealTo(0), DealTo(0)]

    def stock(self):
        return [card for card in CARDS if card not in (*self.hands[0], *self.hands[1], *self.shown)]

    def copy(self):
        twin = self.blank_copy()
        twin.hands, twin.shown = self.hands[:], self.shown[:]
        return twin

    def write_pieces(self):
        return {"hands": self.hands, "shown": self.shown}

    def read_pieces(self, pieces, agenda):
        self.hands, self.shown = [tuple(hand) for hand in pieces["hands"]], list(pieces["shown"])
        self.agenda = agenda[::-1]

    def all_actions(self):
        return [act(verb, card) for verb in ("deal", "show") for card in CARDS]

    def scores(self):
        return [Score((ScoreLine("card", card, "S-3"),)) for card in self.shown]

    def inventory(self):
        return Counter([*self.stock(), *self.hands[0], *self.hands[1], *filter(None, self.shown)])

    def seen_by(self, seat):
        seen = self.copy()
        seen.hands = [
            hand if owner == seat else (FACE_DOWN,) * len(hand) for owner, hand in enumerate(self.hands)
        ]
        return seen

    def deal_secrets(self, rng):
        unseen = rng.sample(self.stock(), len(self.stock()))
        self.hands = [tuple(card or unseen.pop() for card in hand) for hand in self.hands]
