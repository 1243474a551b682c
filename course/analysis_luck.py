# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Bad luck, or bad play?
#
# Red has just lost a game of Thebes by 65 points to 105, and blames the bags. Losers usually do. But this
# game was saved, with every move and every token, so for once we can check the excuse.
#
# Both players were bots. Red was `"heuristic"`, which follows rules of thumb, and Blue was one
# that looks a little ahead. They played once, from seed 3, and the record is in `files/thebes_game.json`.
#
# > **Make a guess.** Of the 40 points between them, how many came out of the bags: none, a quarter, or more
# > than half?
#
# Choose *Run ▸ Run All Cells*, and start from the score.

# %% [markdown] tags=["it"]
# # Sfortuna, o mosse sbagliate?
#
# Il Rosso ha appena perso una partita a Thebes per 65 a 105, e se la prende con i sacchetti. Chi perde lo fa
# spesso. Ma questa partita è stata salvata, mossa per mossa e gettone per gettone: per una volta possiamo
# verificare la scusa.
#
# Giocavano due bot. Il Rosso era `"heuristic"`, che segue regole pratiche; il Blu era un bot che
# guarda un po' più avanti. Hanno giocato una volta, con il seme 3, e la partita è in
# `files/thebes_game.json`.
#
# > **Prova a indovinare.** Dei 40 punti di distacco, quanti sono usciti dai sacchetti: nessuno, un quarto,
# > o più della metà?
#
# Scegli *Run ▸ Run All Cells*, e partiamo dal punteggio.

# %%
from random import Random

import pandas as pd
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BLUE, BROWN, GREEN, INK, RED

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
game = gc.load_game("../files/thebes_game.json")
moves = game.moves
artifacts = [line.points for score in game.scores() for line in score.lines if line.id == "artifacts"]

assert [score.total for score in game.scores()] == [65, 105] and game.seed == 3
assert artifacts[1] - artifacts[0] == 39

title = t("Artifacts make 39 of the 40 points of the gap", "I reperti fanno 39 dei 40 punti di distacco")
gc.score_chart(game, lang=LANG).update_layout(title=title)

# %% [markdown] tags=["en"]
# ## Luck is what you got, less what you could expect
#
# That looks good for Red's excuse, but it proves nothing. Whoever studies more draws more tokens, and that
# is no luck. We must compare each dig with what *that very dig* gives on average. If a bag holds $N$ tokens
# worth $S$ points in all, and you draw $k$ of them and find $F$ points, your luck $L$ is:

# %% [markdown] tags=["it"]
# ## La fortuna è quel che trovi, meno quel che ti aspettavi
#
# Sembra dar ragione al Rosso, ma non dimostra niente. Chi studia di più pesca più gettoni, e questa non è
# fortuna. Dobbiamo confrontare ogni scavo con quanto rende in media *proprio quello scavo*. Se un sacchetto
# contiene $N$ gettoni che valgono in tutto $S$ punti, e tu ne peschi $k$ trovando $F$ punti, la tua fortuna
# $L$ è:

# %% [markdown]
# $$L = F - k \cdot \frac{S}{N}$$

# %% [markdown] tags=["en"]
# The engine lists the odds of every draw, which gives us $S/N$. We wind the game back to each dig, and
# count. The point that lies on a site for its first digger is no luck, so we leave it out.

# %% [markdown] tags=["it"]
# Il motore elenca le probabilità di ogni pescata, e da lì ricaviamo $S/N$. Riavvolgiamo la partita fino a
# ogni scavo, e contiamo. Il punto che aspetta sul sito il primo a scavare non è fortuna, quindi lo
# escludiamo.


# %%
def points(tokens):
    return sum(token for token in tokens if isinstance(token, int))


def expected(state, dig):
    state.apply(dig)
    per_token = sum(odds * points(draw.args) for draw, odds in state.chance_outcomes())
    tokens = 0
    while state.is_chance:
        state.apply(state.sample_chance(Random(0)))
        tokens += 1
    return tokens * per_token


def dug_up(position):
    finds = [tokens for player in position["players"] for tokens in player["finds"].values()]
    return sum(map(points, finds)) + len(position["surface"])


# %%
rows = []
for number, move in enumerate(moves):
    if move.verb == "dig":
        game.seek(number)
        seat, usual, so_far = game.to_move, expected(game.state, move), dug_up(game.position())
        game.redo()
        rows.append((number + 1, seat, move.args[0], dug_up(game.position()) - so_far - usual))

digs = pd.DataFrame(rows, columns=["move", "seat", "site", "luck"])
luck = digs.groupby("seat")["luck"].sum()
assert list(luck.round()) == [-13, 12]

# %%
digs["label"] = [f"{dig.move}. {game.label(dig.site, LANG)}" for dig in digs.itertuples()]
figure = go.Figure()
for seat, own in digs.groupby("seat"):
    name = f"{game.label(seat, LANG)}: {luck[seat]:+.0f}"
    figure.add_bar(x=own["label"], y=own["luck"].round(1), name=name, marker_color=[RED, BLUE][seat])
figure.update_xaxes(title=t("Move and site", "Mossa e sito"), categoryarray=digs["label"], tickangle=-45)
figure.update_yaxes(
    title=t("Points above the mean", "Punti oltre la media"), zeroline=True, zerolinecolor=INK
)
title = t(
    f"The bags put {luck[1] - luck[0]:.0f} points between the two players",
    f"I sacchetti hanno messo {luck[1] - luck[0]:.0f} punti fra i due giocatori",
)
figure.update_layout(title=title, height=450, barmode="relative")

# %% [markdown] tags=["en"]
# Red has a case: about 25 of the 40 points. That leaves 15 to explain.
#
# ## What is a move worth? Play it out
#
# A move cannot be judged by how it turned out, since a sound dig may find only sand. It must be judged by
# how it *tends* to turn out. So make the move, let two bots finish the game, note the result, and do it all
# again with fresh luck. Each such try is a **rollout**.
#
# Go back to move 33, in the middle of 1902. Red is in Moscow, and went off to Rome for a shovel. We try
# that against two other moves: taking the legend that was on offer right there, and a long dig in Greece,
# about which Red knows very little.

# %% [markdown] tags=["it"]
# Il Rosso non ha tutti i torti: circa 25 punti su 40. Ne restano 15 da spiegare.
#
# ## Quanto vale una mossa? Giocala fino in fondo
#
# Una mossa non si giudica da com'è andata, perché anche uno scavo sensato può trovare solo sabbia. Si
# giudica da come va *di solito*. Allora fai la mossa, lascia finire la partita a due bot, annota il
# risultato e ricomincia con una fortuna nuova. Ognuna di queste prove si chiama **rollout**.
#
# Torniamo alla mossa 33, a metà del 1902. Il Rosso è a Mosca, ed è partito per Roma a prendere una pala.
# Confrontiamo questa mossa con altre due: prendere l'indicazione disponibile proprio lì, e un lungo scavo in
# Grecia, di cui il Rosso sa ben poco.

# %%
game.seek(32)
position = game.position()
red = position["players"][0]
assert (red["place"], red["year"], red["week"], moves[32]) == ("moscow", 1902, 26, "take shovel_5")


def rollout(move, seed):
    trial = gc.new_game("thebes", position=position, seed=seed)
    trial.play(move)
    while not trial.is_over:
        gc.bots.play_bot_move(trial, "heuristic")
    return trial.scores()[0].total - trial.scores()[1].total


choices = {
    t("The legend", "L'indicazione"): "take legend_greece",
    t("The shovel", "La pala"): "take shovel_5",
    t("Dig in Greece", "Scavo in Grecia"): "dig greece 12",
}
leads = pd.DataFrame({name: [rollout(move, seed) for seed in range(30)] for name, move in choices.items()})

mean, margin = leads.mean(), 2 * leads.sem()
assert (mean - margin).max() < (mean + margin).min() and (leads.max() - leads.min()).min() > 30

# %%
figure = go.Figure()
for name, lead in leads.items():
    figure.add_scatter(
        x=lead, y=[name] * len(lead), mode="markers", marker=dict(color=BROWN, opacity=0.35, size=9)
    )
margins = dict(array=margin.round(1), thickness=3, width=8)
means = dict(color=GREEN, size=15, symbol="diamond")
figure.add_scatter(x=mean.round(1), y=leads.columns, mode="markers", marker=means, error_x=margins)
figure.update_xaxes(
    title=t("Red's points less Blue's, at the end", "Punti del Rosso meno punti del Blu, alla fine")
)
title = t(
    "Thirty rollouts each are too few to tell these moves apart",
    "Trenta rollout a testa non bastano a distinguere queste mosse",
)
key = t(
    "A dot for each rollout; in green the mean, with its 95% interval",
    "Un pallino per ogni rollout; in verde la media, con l'intervallo al 95%",
)
figure.update_layout(title=dict(text=title, subtitle_text=key), height=360, showlegend=False, margin_t=95)

# %% [markdown] tags=["en"]
# The same move ends in wildly different ways, and the three intervals overlap. More rollouts would help,
# but [slowly](chapter:analysis_seats). The **hint** that you get at any table has three better tricks. It
# gives every move the same draws. It subtracts the luck of the bags, just as we measured it. And it stops
# after a few weeks and estimates the rest, before more noise can pile up. It knows only what Red knows, and
# never peeks.

# %% [markdown] tags=["it"]
# La stessa mossa finisce nei modi più diversi, e i tre intervalli si sovrappongono. Altri rollout
# aiuterebbero, [ma lentamente](chapter:analysis_seats). Il **consiglio** che trovi a ogni tavolo ha tre
# trucchi migliori. Dà a tutte le mosse le stesse pescate. Sottrae la fortuna dei sacchetti, proprio come
# l'abbiamo misurata noi. E si ferma dopo qualche settimana e stima il resto, prima che si accumuli altro
# rumore. Sa soltanto quello che sa il Rosso, e non sbircia mai.

# %%
hints = gc.hint(game, LANG)
assert hints[0] == "take legend_greece" and hints.index(moves[32]) > 0
hints

# %% [markdown] tags=["en"]
# ## The whole game
#
# The legend is the hint's favourite, and the shovel was a slip. (Give our plain rollouts 250 tries each,
# and see whether they agree.) A **review** asks the same question at every turn. Its lines show the final
# score that each player could expect as the game went on, and the numbered dots are the costliest
# decisions. It opens on the three that mattered most. **Choose one**, and step through the better line.

# %% [markdown] tags=["it"]
# ## Tutta la partita
#
# Il consiglio preferisce l'indicazione: la pala è stata una svista. (Concedi ai nostri rollout 250 prove a
# testa, e guarda se sono d'accordo.) L'**analisi della partita** fa la stessa domanda a ogni turno. Le
# linee mostrano il punteggio finale che ciascuno poteva aspettarsi via via, e i pallini numerati sono le
# decisioni più costose. Si apre sulle tre che hanno pesato di più. **Scegline una**, e segui la linea
# migliore un passo alla volta.

# %%
review = gc.review("../files/thebes_game.json", LANG, progress=False)
review

# %%
summary = review.summary.set_axis([game.label(seat, LANG) for seat in (0, 1)])
lost = summary["lost_by_choices"]

assert abs(summary["luck"].to_numpy() - luck.to_numpy()).max() < 1e-9
assert lost.min() > 20 and lost.max() - lost.min() < 10
assert all((slip.played.verb, slip.better.verb) == ("dig", "take") for slip in review.decisions[:3])

headings = {
    "points": t("Points", "Punti"),
    "luck": t("Luck in the bags", "Fortuna nei sacchetti"),
    "lost_by_choices": t("Lost by choices", "Persi per le scelte"),
}
summary[list(headings)].rename(columns=headings).round().astype(int)

# %% [markdown] tags=["en"]
# The review's luck is exactly ours. Its other column is only an estimate, and it finds fault with *both*
# players, about equally: their worst moves were long digs, when one more card would have paid better. So
# **more than half of the gap was bad luck**, and the review cannot pin the rest on Red. It may lie in the
# cards that came up, which we have not counted, or in slips too small to be sure of.
#
# This verdict depends on the judge. It is stronger than either player, and so sees mistakes that neither
# would. The luck in the bags is the same whoever counts it.
#
# ## A bot of your own
#
# How often does luck rescue the worse player? Let's build one and see. A bot is any object with a method
# `choose`, which gets what its seat can see and returns a legal action. Ours plays as Red did, except that
# one time in five its mind wanders, and it does anything at all.

# %% [markdown] tags=["it"]
# La fortuna dell'analisi è esattamente la nostra. L'altra colonna è solo una stima, e trova da ridire su
# *entrambi*, quasi in ugual misura: le mosse peggiori sono state scavi lunghi, quando una carta in più
# avrebbe reso meglio. Dunque **più di metà del distacco è sfortuna**, e il resto l'analisi non può
# addossarlo al Rosso. Può dipendere dalle carte uscite, che non abbiamo contato, o da sviste troppo piccole
# per esserne certi.
#
# Questo verdetto dipende dal giudice. È più forte di tutti e due, e vede errori che a loro sfuggono. La
# fortuna nei sacchetti, invece, è la stessa chiunque la conti.
#
# ## Un bot tutto tuo
#
# Quanto spesso la fortuna salva chi gioca peggio? Costruiamo un giocatore così e vediamo. Un bot è un
# qualsiasi oggetto con un metodo `choose`, che riceve ciò che si vede dal suo posto e restituisce un'azione
# lecita. Il nostro gioca come il Rosso, ma una volta su cinque si distrae e fa una cosa qualunque.


# %%
class Dreamer:
    def __init__(self, awake="heuristic"):
        self.awake = awake

    def choose(self, observation, rng):
        if rng.random() < 1 / 5:
            return rng.choice(observation.legal_actions)
        return gc.bots.find_bot("thebes", self.awake).choose(observation, rng)


def gaps(bot, games):
    bots = {"dreamer": Dreamer(bot), "careful": bot}
    results = gc.simulate("thebes", bots, games, seed=1, workers=1, progress=False)
    assert gc.study.summary(results, of="lead").loc["dreamer", "verdict"] == "lower"
    scores = results.pivot(index="game", columns="bot", values="score")
    return scores["dreamer"] - scores["careful"]


gap = gaps("heuristic", 50)
assert (gap > 0).sum() >= 5

# %%
figure = go.Figure()
bins = dict(start=-99.5, size=10)
figure.add_histogram(x=gap[gap <= 0], xbins=bins, marker_color=BROWN, name=t("No win", "Non vince"))
figure.add_histogram(x=gap[gap > 0], xbins=bins, marker_color=GREEN, name=t("Wins", "Vince"))
figure.update_xaxes(
    title=t("The dreamer's points less the rival's", "Punti del distratto meno punti del rivale")
)
figure.update_yaxes(title=t("Games", "Partite"))
title = t(
    f"The dreamer is {-gap.mean():.0f} points worse on average, yet wins {(gap > 0).sum()} games of 50",
    f"Il distratto fa in media {-gap.mean():.0f} punti in meno, eppure vince {(gap > 0).sum()} partite su 50",
)
figure.update_layout(title=title, height=380, barmode="stack", bargap=0.06)

# %% [markdown] tags=["en"]
# Is that true only of weak players? Let both sides play as the stronger `"intermediate"` does, one of them
# still dreaming. It thinks longer, so a few games must do.

# %% [markdown] tags=["it"]
# Vale solo fra giocatori deboli? Facciamo giocare entrambi come `"intermediate"`, che è più forte, e uno dei
# due continua a distrarsi. Ci pensa di più, quindi dovranno bastare poche partite.

# %%
strong = gaps("intermediate", 15)
assert (strong > 0).any()

print(t("The dreamer's mean gap:", "Distacco medio del distratto:"), round(strong.mean()))
print(t("Its wins:", "Le sue vittorie:"), (strong > 0).sum(), "/", len(strong))

# %% [markdown] tags=["en"]
# **It holds for both bots**, though the figures change with the players. Over a season, skill shows. On one
# evening, a clearly worse player can win. To meet your bot at the table,
# put `gc.table(gc.new_game("thebes"), bots={1: Dreamer()})` in a new cell, and press *Review the game* at
# the end.
#
# ## Your turn
#
# 1. Take each player's luck off the final score. Who wins now, and by how much?
# 2. A bag holds 20 tokens: 16 of sand, and artifacts worth 1, 2, 3 and 6. You draw five, and find only the
#    3. Were you unlucky?
# 3. Write a bot that asks nobody's advice. It digs for about seven weeks whenever it can, and otherwise
#    takes any card. Does it score more than `"random"`? An action such as `dig crete 7` has a `verb` and
#    `args`.

# %% [markdown] tags=["it"]
# **Vale per entrambi i bot**, anche se i numeri cambiano con i giocatori. Nell'arco di una stagione la
# bravura viene fuori. In una sola serata può vincere anche chi è nettamente più debole.
# Per sfidare il tuo bot al tavolo, scrivi
# `gc.table(gc.new_game("thebes"), bots={1: Dreamer()}, lang="it")` in una nuova cella, e alla fine premi
# *Analizza la partita*.
#
# ## Tocca a te
#
# 1. Togli dal punteggio finale la fortuna di ciascuno. Chi vince adesso, e di quanto?
# 2. Un sacchetto contiene 20 gettoni: 16 di sabbia, e reperti da 1, 2, 3 e 6. Ne peschi cinque, e trovi
#    solo il 3. Hai avuto sfortuna?
# 3. Scrivi un bot che non chiede consiglio a nessuno. Appena può scava per circa sette settimane,
#    altrimenti prende una carta qualsiasi. Fa più punti di `"random"`? Un'azione come `dig crete 7` ha un
#    `verb` e degli `args`.

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. Without luck</summary>
#
# Still Blue, by about 93 to 78. The bags made the defeat heavier, but alone they did not cause it.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Senza la fortuna</summary>
#
# Sempre il Blu, per circa 93 a 78. I sacchetti hanno appesantito la sconfitta, ma da soli non l'hanno
# causata.
#
# </details>

# %% tags=["solution"]
assert list((summary["points"] - summary["luck"]).round()) == [78, 93]

# %% [markdown] tags=["en"]
# <details><summary>2. Mostly sand</summary>
#
# Not at all, though it feels so. The bag is worth 12 points and you drew a quarter of it, so you could expect
# exactly 3.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Quattro pugni di sabbia</summary>
#
# Per niente, anche se sembra. Il sacchetto vale 12 punti e ne hai pescato un quarto, quindi potevi
# aspettartene esattamente 3.
#
# </details>

# %% tags=["solution"]
from gamecore.games import thebes

odds = thebes.dig_odds("crete", 5, bag=[0] * 16 + [1, 2, 3, 6])
assert sum(found * chance for found, chance in odds.items()) == 5 * (1 + 2 + 3 + 6) / 20 == 3

# %% [markdown] tags=["en"]
# <details><summary>3. The digger</summary>
#
# Yes, by a few points. To do much better, make it study before it digs: `observation.view` holds the
# position.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Lo scavatore</summary>
#
# Sì, di qualche punto. Per fare molto meglio, fallo studiare prima di scavare: la posizione è in
# `observation.view`.
#
# </details>


# %% tags=["solution"]
class Digger:
    def choose(self, observation, rng):
        actions = observation.legal_actions
        digs = [action for action in actions if action.verb == "dig" and 6 <= action.args[1] <= 8]
        cards = [action for action in actions if action.verb == "take"]
        return rng.choice(digs or cards or actions)


duel = gc.simulate("thebes", [Digger(), "random"], games=60, seed=1, workers=1, progress=False)
lead = gc.study.summary(duel, of="lead").loc["Digger"]
assert lead["low"] > 0 and lead["mean"] < 12

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Thebes*, by Peter Prinz (Queen Games, 2007).
# - Rollouts got their name in backgammon: G. Tesauro and G. Galperin, "On-line policy improvement using
#   Monte-Carlo search" (1996).
# - `docs/coach.md`, in the project, tells how the search works. `docs/lab.md` shows the games as
#   OpenSpiel and PettingZoo environments, for bots that learn.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Thebes*, di Peter Prinz (Queen Games, 2007).
# - Il nome *rollout* viene dal backgammon: G. Tesauro e G. Galperin, "On-line policy improvement using
#   Monte-Carlo search" (1996).
# - Nel progetto, `docs/coach.md` spiega come funziona la ricerca. `docs/lab.md` presenta i giochi come
#   ambienti OpenSpiel e PettingZoo, per i bot che imparano.
