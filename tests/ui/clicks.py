"""Counts the clicks of a person's turn of Civilization, pressing only what a real table shows.

The person decides as the heuristic bot does. So they agree with a proposed move or offer, but break ties
among small choices with other dice, and must then change the proposal. Each run of choices is first set in
the proposal, and then made one at a time; both must give the same position.
`python -m tests.ui.clicks` prints the figures of docs/benchmarks.md.
"""

import re
from collections import Counter
from itertools import takewhile
from random import Random
from statistics import median

import gamecore as gc
from gamecore.bots import find_bot, play_bot_move
from gamecore.engine import Action
from gamecore.engine.positions import write_position
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.screens import proposal
from gamecore.play.match import Match
from gamecore.screens.screen import Visit
from gamecore.screens.table.screen import TableScreen

PLAYERS = 6


def game_at(seed, turn, seat):
    game, bot = gc.new_game("civilization", PLAYERS, seed=seed), find_bot("civilization", "heuristic")
    while game.state.turn < turn or game.to_move != seat:
        play_bot_move(game, bot)
    return game


def after(state, actions):
    state = state.copy()
    for action in actions:
        assert action in state.legal_actions(), action
        state.apply(action)
    return write_position(state)


class Person:
    """Plays the seat to move. Unless they `deal`, they make no offer and decline those of others."""

    def __init__(self, game, deals):
        self.game, self.deals, self.table = game, deals, TableScreen(Visit())
        self.seat = game.to_move
        self.table.sit(Match(game, {seat: "heuristic" for seat in range(PLAYERS) if seat != self.seat}))

    def shown(self, pattern):
        tags = re.findall(r"<[^>]*data-command=[^>]*>", "".join(self.table.render().values()))
        commands = [re.search('data-command="(.*?)"', tag)[1] for tag in tags if " disabled" not in tag]
        return [command for command in commands if re.fullmatch(pattern, command)]

    def click(self, *patterns):
        for pattern in patterns:
            self.table.handle(self.shown(pattern)[0])
            self.clicks += 1

    def turn(self):
        """Play to the end of the turn, and return the clicks by phase: one at a time, and with proposals."""
        singly, proposed, turn = Counter(), Counter(), self.game.state.turn
        while self.game.state.turn == turn and not self.game.is_over:
            self.clicks, phase = 0, self.game.state.phase
            if "civ-about" in (card := self.table.render()["overlay"]):
                is_new = "civ-struck" in card  # A calamity's card is counted against the proposals only.
                self.click("seen")
                singly["replays"] += not is_new
                proposed["replays"] += 1
                continue
            actions = self.intended()
            whole = self.by_proposal(actions)
            self.table.panels.forget()
            self.table.handle("seen")
            self.clicks = 0
            self.one_at_a_time(actions)
            singly[phase] += self.clicks
            proposed[phase] += whole or self.clicks
        return singly, proposed

    def intended(self):
        state, actions = self.game.state.copy(), []
        first = state.agenda[-1]
        kinds = {"move": ("move", "voyage"), "trade": ("bundle",)}.get(first.name, (first.name,))
        is_upkeep = first.name == "ships" and first.unpaid
        depth, dice = len(state.agenda), Random(0 if state.phase == "trade" else 1)
        while not actions or (
            state.to_move == self.seat and state.agenda[-1].name in kinds and len(state.agenda) >= depth
        ):
            legal = state.legal_actions()
            refusals = [] if self.deals else [action for action in legal if action in ("pass", "decline")]
            action = refusals[0] if refusals else decide(state, legal, dice) if legal[1:] else legal[0]
            if is_upkeep and action.verb == "build":
                break
            actions.append(action)
            state.apply(action)
            if action.verb in ("done", "pass", "decline", "seal", "checkout"):
                break
        return actions

    def by_proposal(self, actions):
        """Return the clicks that set these actions in the proposal and confirm it, if there is one."""
        if "seal" in actions:
            self.click(*(f"partner {a.args[0]}" for a in actions if a.verb == "offer"), "suggest")
            assert self.shown("play .*;seal")[0].split(" ", 2)[2] == ";".join(actions)
            return self.clicks + 1
        if self.shown("propose") and not self.shown("by_hand"):
            self.click("propose")
        if not self.shown("by_hand"):
            return None
        state = self.game.state
        found, goal = proposal.propose(state), after(state, actions)
        if not found.is_move:
            rest = state.copy()
            whole = proposal._played(rest, lambda _, legal: legal[0] if not legal[1:] else next(asked, None))
            asked = iter([action for action in actions if action != "done"])
            wanted = proposal.as_answer(found.lines, [a for a, _ in whole if a != "done"])
            for line in {*wanted, *found.suggested}:
                now, end = found.suggested.get(line, 0), wanted.get(line, 0)
                while now != end:
                    now = end if self.shown(f"amount {line} {end}") else now + (1 if end > now else -1)
                    self.click(f"amount {line} {now}")
        gestures = [[*map(Action, c.split(" ", 2)[2].split(";"))] for c in self.shown("play .*")]
        assert goal in [after(state, gesture) for gesture in gestures]
        return self.clicks + 1

    def one_at_a_time(self, actions):
        if self.shown("by_hand"):
            self.table.handle("by_hand")  # Not counted: this is the table without proposals.
        verbs = [action.verb for action in actions]
        if "buy" in verbs:
            self.click(*(f"advance {a.args[0]}" for a in actions if a.verb == "buy"), r"play .*;pay")
        elif "seal" in verbs:
            self.table.handle("talk want")
            words = {"offer": "partner", "name": "put", "add": "put", "want": "want"}
            self.click(*(f"{words[a.verb]} {a.args[0]}" for a in actions if a.verb in words), r"play .*;seal")
        else:
            while actions:
                actions = self.next_gesture(actions)

    def next_gesture(self, actions):
        """Make the first of the actions, with those that the same gesture can make. Return the rest."""
        first, *rest = actions
        if first.verb == "walk":
            same = [a for a in actions if a.args[:2] == first.args[:2] and a.verb == "walk"]
            self.journey(*first.args[:2], "walk", sum(a.args[2] for a in same))
            return [action for action in rest if action not in same]
        if first.verb == "voyage":
            legs = [*takewhile(lambda a: a.verb in ("load", "sail", "land", "anchor"), rest)]
            shape = " ".join(leg.verb for leg in legs)
            end = next((leg.args[0] for leg in reversed(legs) if leg.verb == "sail"), first.args[0])
            is_plain = re.fullmatch("(load )?sail( sail)*( anchor)?", shape)
            if is_plain and area_of(end) != area_of(first.args[0]):
                self.journey(first.args[0], end, "sail", sum(a.args[0] for a in legs if a.verb == "load"))
                return rest[len(legs) :]
        if first.verb == "sail" and first.args[0] in self.game.state.terrain.open_seas:
            coast = next(n for n, a in enumerate(rest) if a.args[0] not in self.game.state.terrain.open_seas)
            self.click(rf"play \d+ (sail [^;]*;)*{rest[coast]}")
            return rest[coast + 1 :]
        if not self.shown(rf"play \d+ {first}"):
            self.click(f"area {area_of(first.args[0])}")
        self.click(rf"play \d+ {first}")
        return rest

    def journey(self, start, end, way, tokens):
        self.click(f"area {area_of(start)}", f"target {way} {end}")
        while True:
            (gesture,) = self.shown(r"play \d+ (walk .*|voyage .*;.*)")
            sent = sum(map(int, re.findall(r"(?:load|walk \S+ \S+) (\d+)", gesture)))
            if sent == tokens:
                return self.click(re.escape(gesture))
            self.click(f"count {sent + (1 if tokens > sent else -1)}")


if __name__ == "__main__":
    for deals in (False, True):
        totals = []
        for seed in range(1, 13):
            person = Person(game_at(seed, 10, seed % PLAYERS), deals)
            for turn in range(10, 15):
                singly, proposed = person.turn()
                print(f"Deal {seed}, turn {turn}: {dict(singly)} -> {dict(proposed)}")
                by_hand = proposed.total() - proposed["movement"] + singly["movement"]
                totals.append((singly.total(), proposed.total(), by_hand))
        print("Trading as the bot does" if deals else "Making no deal", "(least, median and most clicks)")
        ways = ("one at a time", "with proposals", "with proposals, but moving by hand")
        for way, counts in zip(ways, zip(*totals, strict=True), strict=True):
            few = f"{sum(count < 25 for count in counts)} of {len(counts)} under 25"
            print(f"  {way}: {min(counts)}, {median(counts)}, {max(counts)}; {few}")
