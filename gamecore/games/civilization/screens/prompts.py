"""What a table with unseen hands is asked: its trades, its calamities and its last cards."""

from markupsafe import Markup

from gamecore.engine import Action, Refusal, act, entries
from gamecore.games.civilization.rules import table_talk, unseen
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.components import FACE_DOWN, NON_TRADABLE
from gamecore.games.civilization.rules.table_talk import UNKNOWN, Side
from gamecore.games.civilization.rules.trading import FEWEST_CARDS, NAMED_CARDS, dealers
from gamecore.games.civilization.screens.art import GameScene
from gamecore.screens.companion.entry_form import EntryForm, entry_card, objection, ruled_out, submit_button
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Picture, Row


def _side(scene: GameScene, form: EntryForm, name: str, seats: list[int]) -> tuple[int, Side, Markup]:
    state, words = scene.state, scene.words
    nations = {state.nations[seat].id: scene.name(seat) for seat in seats}
    seat = state.seat_of(form.chosen(name, nations))
    nation = state.nations[seat]
    held = nation.hand | unseen.possible(state, nation, with_calamities=True)
    cards = {UNKNOWN: words("asked.unknown")} | {
        card: words.name(card)
        for card in state.components.stack_of
        if card in held and card not in NON_TRADABLE
    }
    size = max(FEWEST_CARDS, min(FEWEST_CARDS + form.number(f"{name}.size"), nation.hand_size))
    given: list[str] = []
    while len(given) < size and (len(given) < NAMED_CARDS or UNKNOWN not in given):  # One list to spare.
        given.append(form.chosen(f"{name}.{len(given)}", cards))
    lists = [
        form.select(f"{name}.{at}", words("asked.card", n=at + 1, nation=nation.id), cards)
        for at in range(len(given))
    ]
    label = words("asked.size", nation=nation.id)
    top = tag(
        "div.gc-line",
        scene.badge(seat, 22),
        form.select(name, words(f"asked.{name}"), nations, look="gc-grow"),
        words("asked.gives"),
        form.stepper(scene, f"{name}.size", label, FEWEST_CARDS, FEWEST_CARDS, nation.hand_size),
    )
    return seat, Side(nation.id, (*given, *[UNKNOWN] * (size - len(given)))), tag("div.gc-dealer", top, lists)


def _foot(scene: GameScene, label: str, entry: Action, problem: Markup = NOTHING) -> Markup:
    if not problem and isinstance(found := entries.checked(scene.state, entry), Refusal):
        problem = objection(scene, found, scene.words("asked.too_many") if "example" in found.values else "")
    return joined(problem, tag("div.gc-line", submit_button(scene, label, entry, not problem)))


def _trades(scene: GameScene, picture: Picture, form: EntryForm) -> None:
    words, seats = scene.words, dealers(scene.state)
    picture.heading, picture.prompt = words("phase.trade"), words("asked.trades")
    picture.notes = NOTHING  # They give the order of the offers.
    picture.rows = [Row(scene.play(DONE), words("asked.trading_over"), icon=icon("flag"))]
    if len(seats) < 2:
        return
    picture.rows.insert(0, Row("jot card trade", words("asked.trade"), icon=icon("swap")))
    if (old := Action(form["replace"])).startswith("trade "):
        form.preset("card", "trade")
        for name, side in zip(("first", "second"), table_talk.sides_of(old), strict=False):
            form.preset(name, side.nation)
            form.preset(f"{name}.size", len(side.cards) - FEWEST_CARDS)
            for at, card in enumerate(side.cards):
                form.preset(f"{name}.{at}", card)
    if form["card"] == "trade":
        seat, first, one = _side(scene, form, "first", seats)
        _, second, other = _side(scene, form, "second", [each for each in seats if each != seat])
        foot = _foot(scene, words("asked.trade_go"), table_talk.trade(first, second))
        body = tag("small.gc-note", words("asked.trade_about")), one, other, ruled_out(scene)
        picture.dialog = entry_card(scene, words("asked.trade_title"), body, foot)


def _calamities(scene: GameScene, picture: Picture, form: EntryForm) -> None:
    state, words, rows, actions = scene.state, scene.words, [], []
    nations = {nation.id: scene.name(seat) for seat, nation in enumerate(state.nations)}
    for part in (form["replace"] or form["insert"]).split(";"):  # One entry holds them all.
        match part.split():
            case ["reveal", victim, card, *trader]:
                form.preset(card, victim)
                form.preset(f"{card}.from", "".join(trader))
    for card, seats in table_talk.holders(state).items():
        victims = {} if card in state.nations[seats[0]].hand else {"": words("asked.nobody")}
        victims |= {state.nations[seat].id: scene.name(seat) for seat in seats}
        lists = [form.select(card, words("asked.victim", card=card), victims)]
        if victim := form.chosen(card, victims):
            others = [nation for nation in nations if nation != victim and card not in NON_TRADABLE]
            traders = {"": words("asked.drawn")} | {each: words("asked.from", nation=each) for each in others}
            lists += [form.select(f"{card}.from", words("asked.trader", card=card), traders)] * bool(others)
            actions.append(Action(f"reveal {victim} {card} {form.chosen(f'{card}.from', traders)}"))
        rows.append(tag("div.gc-dealer.gc-victim", tag("b", words.name(card)), lists))
    named = {state.components.stack_of[action.args[1]] for action in actions}
    owing = [stack for stack in table_talk.owing_stacks(state) if stack not in named]
    problem = objection(scene, Refusal("C-85", "asked.owing", stack=owing[0])) if owing else NOTHING
    picture.heading, picture.prompt = words("phase.calamities"), words("asked.calamities")
    picture.rows = [Row("jot card open", words("asked.calamities_open"), icon=icon("cards"))]
    if form["card"] != "shut":
        label = words("asked.calamities_go" if actions else "asked.no_calamity")
        foot = _foot(scene, label, act("; ".join([*actions, DONE])), problem)
        picture.dialog = entry_card(scene, words("asked.calamities_title"), [ruled_out(scene), rows], foot)


def _hands(scene: GameScene, picture: Picture, form: EntryForm) -> None:
    state, words = scene.state, scene.words
    picture.heading, picture.prompt = words("asked.hands_title"), words("asked.hands")
    picture.rows = [
        Row(
            f"show_hand {seat}",
            scene.name(seat),
            words("companion.still_unseen", n=backs),
            scene.badge(seat, 24),
        )
        for seat in state.ast_order
        if (backs := state.nations[seat].hand.get(FACE_DOWN))
    ]
    if picture.rows and form["card"] == "unshown":
        back = button("gc-go", "jot card shut", words("asked.show_first"))
        anyway = button("gc-plain", scene.play(DONE), words("asked.score_anyway"), data_once=True)
        body = tag("p", words("asked.unshown", nations=[row.title for row in picture.rows]))
        picture.dialog = entry_card(
            scene, words("asked.hands_title"), body, tag("div.gc-tools", anyway, back)
        )
    command = "jot card unshown" if picture.rows else scene.play(DONE)
    picture.rows.append(Row(command, words("asked.score"), icon=icon("flag")))


def ask(scene: GameScene, picture: Picture, form: EntryForm) -> None:
    match scene.state.agenda[-1]:
        case table_talk.TableTrades():
            _trades(scene, picture, form)
        case table_talk.ShowCalamities():
            _calamities(scene, picture, form)
        case table_talk.ShowHands():
            _hands(scene, picture, form)
