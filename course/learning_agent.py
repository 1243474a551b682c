# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Can a program teach itself Thebes?
#
# The bot `"heuristic"` follows rules of thumb that a programmer wrote: what a week is worth, when a book
# pays, how long to dig. We shall build a rival that is told none of that. It starts by moving at random,
# plays against the heuristic, and after each batch of games does a little more of whatever went well.
#
# > **Make a guess.** How many games will it need before it beats its teacher: about a thousand, a hundred
# > thousand, or ten million?
#
# Choose *Run ▸ Run All Cells*. The training takes less than a minute, and needs only NumPy.
#
# ## The game, as a learner sees it
#
# Libraries for **reinforcement learning** agree on one way to present a task, that of Gymnasium. The
# learner gets an *observation*, which is a row of numbers. It answers with the number of an *action*, and
# gets a *reward*. The opponent's moves happen in between. Our reward is the change in our lead, so the
# rewards of a game add up to the final gap in points.

# %% [markdown] tags=["it"]
# # Un programma può imparare Thebes da solo?
#
# Il bot `"heuristic"` segue regole pratiche scritte da un programmatore: quanto vale una settimana, quando
# conviene un libro, quanto a lungo scavare. Gli costruiremo un rivale a cui non diremo niente di tutto
# questo. Comincia muovendo a caso, gioca contro l'euristica, e dopo ogni gruppo di partite fa un po' più
# spesso ciò che è andato bene.
#
# > **Prova a indovinare.** Quante partite gli serviranno per battere il maestro: un migliaio, centomila o
# > dieci milioni?
#
# Scegli *Run ▸ Run All Cells*. L'addestramento dura meno di un minuto, e richiede solo NumPy.
#
# ## Il gioco, visto da chi impara
#
# Le librerie per l'**apprendimento per rinforzo** presentano un compito tutte allo stesso modo, quello di
# Gymnasium. Chi impara riceve un'*osservazione*, cioè una riga di numeri. Risponde con il numero di
# un'*azione*, e riceve una *ricompensa*. Nel frattempo muove l'avversario. La nostra ricompensa è la
# variazione del vantaggio: così le ricompense di una partita, sommate, danno il distacco finale.

# %%
from functools import cache

import numpy as np
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BROWN, GREEN, INK, RED
from gamecore.games import thebes

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
env = gc.study.gym_env("thebes", opponents=["heuristic"], reward="lead")
observation, info = env.reset(seed=1)
legal = np.flatnonzero(info["action_mask"])

assert len(env.actions) > 1000 and len(legal) < 10
[env.actions[number] for number in legal]

# %% [markdown] tags=["en"]
# Of more than a thousand actions, only these few are legal now. The **mask** says which.
#
# ## Describe each move
#
# A large neural network could work from the raw observation, given a great many games. We take a short
# cut, and describe each legal move by a few facts, its **features**: the weeks that it takes, the points
# that a dig finds on average, the kind of card. The facts come from the rules. Whether a fact is good or bad
# is for the agent to find out. A name that ends in `early` fades as the game goes on, and some facts are
# halved, so that all are of a similar size.

# %% [markdown] tags=["it"]
# Su più di mille azioni, ora sono lecite solo queste poche. La **maschera** dice quali.
#
# ## Descrivere ogni mossa
#
# Una grande rete neurale potrebbe partire dall'osservazione così com'è, ma le servirebbero moltissime
# partite. Noi prendiamo una scorciatoia, e descriviamo ogni mossa lecita con pochi fatti, le sue
# **caratteristiche**: le settimane che richiede, i punti che uno scavo trova in media, il tipo di carta. I
# fatti vengono dalle regole. Se un fatto sia buono o cattivo dovrà scoprirlo l'agente. Un nome che finisce
# in `early` sfuma man mano che la partita avanza, e alcuni fatti sono dimezzati, perché abbiano tutti una
# grandezza simile.

# %%
cards = {card.id: card for card in gc.study.component_table("thebes", "researcher_cards").itertuples()}
shows = {show.id: show for show in gc.study.component_table("thebes", "exhibitions").itertuples()}
SITES, PLACES = env.labels["books"], env.labels["place"]
POINTS = [token if isinstance(token, int) else 0 for token in env.labels["bags"]]
travel, knowledge, tokens = map(cache, (thebes.travel_weeks, thebes.knowledge, thebes.tokens_drawn))


def read(observation):
    seen = env.parts(observation.astype(float))
    own = dict(zip(env.labels["equipment"], seen["equipment"][0].astype(int).tolist(), strict=True))
    own["books"], own["rival's books"] = seen["books"].astype(int).tolist()
    own["per token"] = (seen["bags"] @ POINTS / seen["bags"].sum(axis=1)).tolist()
    own["place"], own["left"] = PLACES[seen["place"][0].argmax()], seen["weeks_left"][0] / 156
    return seen, own


def take(card, own):
    facts = {card.type: card.amount, f"{card.type} early": card.amount * own["left"]}
    if card.type == "congress":
        facts["more congresses"] = own["congresses"] / 2
    if card.type == "special_knowledge":
        site = SITES.index(card.site)
        books, gap = own["books"][site], own["books"][site] - own["rival's books"][site]
        facts["majority"] = np.sign(gap + card.amount) - np.sign(gap)
        facts["first book"], facts["more books"] = (books == 0) * own["left"], card.amount * books / 5
    return facts


def dig(move, seen, own):
    site, helpers = SITES.index(move.args[0]), {"general": own["general"], "assistants": own["assistants"]}
    known = knowledge(
        own["books"][site], legend="legend" in move, discard_assistant="assistant" in move, **helpers
    )
    drawn = tokens(known, move.args[1], shovels=own["shovels"], discard_shovel="shovel" in move)
    haul = drawn * own["per token"][site] + seen["surface"][site]
    facts = {"dig": 1, "dig early": own["left"], "dig in spring": 1 - seen["week"][0] / 52}
    return facts | {"haul": haul / 2, "cards spent": (len(move.args) - 2) * own["left"]}


def describe(move, seen, own):
    if move.verb == "take":
        card = cards[move.args[0]]
        place, weeks, facts = card.city, card.weeks, take(card, own)
    elif move.verb == "exhibit":
        show = shows[move.args[0]]
        place, weeks, facts = show.city, show.weeks, {"exhibition": show.points / 2}
    elif move.verb == "dig":
        place, weeks, facts = *move.args[:2], dig(move, seen, own)
    elif move.verb == "replace":
        place, weeks, facts = "warsaw", 1 + seen["replacements"][0], {"replace": 1}
    else:
        place, weeks, facts = own["place"], seen["weeks_left"][0], {}
    flies = move.endswith(" zeppelin")
    trip = travel(own["place"], place, car=own["cars"] > 0, zeppelin=flies)
    return facts | {"weeks": weeks / 2, "trip": trip / 2, "flight": flies}


# %%
kinds = sorted({card.type for card in cards.values()})
NAMES = [*kinds, *(f"{kind} early" for kind in kinds), "more congresses", "majority", "first book"]
NAMES += ["more books", "dig", "dig early", "dig in spring", "haul", "cards spent", "exhibition"]
NAMES += ["replace", "weeks", "trip", "flight"]
COLUMN = {name: column for column, name in enumerate(NAMES)}


def features(observation, legal):
    seen, own = read(observation)
    table = np.zeros((len(legal), len(NAMES)))
    for row, number in enumerate(legal):
        for name, value in describe(env.actions[number], seen, own).items():
            table[row, COLUMN[name]] = value
    return table


assert len(NAMES) == 32
first = features(observation, legal)[0].round(2).tolist()
env.actions[legal[0]], {name: value for name, value in zip(NAMES, first, strict=True) if value}

# %% [markdown] tags=["en"]
# ## A policy is 32 numbers
#
# Give each feature a **weight** $w_i$. A move with features $x_i$ then has a rating, and the agent picks
# moves at random, the higher-rated ones more often. This rule is its **policy**:

# %% [markdown] tags=["it"]
# ## Una strategia fatta di 32 numeri
#
# Diamo a ogni caratteristica un **peso** $w_i$. Una mossa con caratteristiche $x_i$ ha allora un voto, e
# l'agente sceglie le mosse a caso, più spesso quelle con il voto più alto. Questa regola è la sua
# **strategia**, in inglese *policy*:

# %% [markdown]
# $$P(x) \propto e^{\,w_1 x_1 + \dots + w_{32} x_{32}}$$

# %% [markdown] tags=["en"]
# With all weights at zero it plays at random. For each decision we note three things: how the chosen move
# differed from the agent's average choice, the situation in which it chose, and the reward that came next.

# %% [markdown] tags=["it"]
# Con tutti i pesi a zero gioca a caso. Per ogni decisione annotiamo tre cose: in che cosa la mossa scelta
# era diversa dalla scelta media dell'agente, la situazione in cui ha scelto, e la ricompensa arrivata subito
# dopo.


# %%
def situation(observation):
    seen = env.parts(observation.astype(float))
    left, books = seen["weeks_left"] / 156, seen["books"]
    counts = [seen[part].sum(axis=1) for part in ("used_permits", "legends")]
    finds = seen["artifacts"].sum(axis=1) / 5
    held = np.column_stack(
        [books.sum(axis=1) / 5, (books > 0).sum(axis=1), seen["equipment"], *counts, finds]
    )
    return np.concatenate([[1, 20 * (left[0] - left[1])], left, held.ravel(), (held * left[:, None]).ravel()])


def play(weights, rng):
    observation, info = env.reset()
    notes, is_over = [], False
    while not is_over:
        legal = np.flatnonzero(info["action_mask"])
        moves, before = features(observation, legal), situation(observation)
        odds = np.exp(moves @ weights - (moves @ weights).max())
        odds /= odds.sum()
        choice = rng.choice(len(legal), p=odds)
        observation, reward, is_over, _, info = env.step(legal[choice])
        notes.append((moves[choice] - odds @ moves, before, reward))
    return [np.array(column) for column in zip(*notes, strict=True)]


# %% [markdown] tags=["en"]
# ## Who gets the credit?
#
# A book bought in the first year pays off in a dig much later. So a decision must be judged by all that
# *follows* it, and not by its own reward. But what follows depends mostly on the situation and on
# [luck](chapter:analysis_luck), and only a little on that one choice.
#
# One least-squares fit pulls the two apart. It explains what followed by the situation, which gives the
# **value** of being there, and by how the move differed, which gives each feature's **advantage**. We add
# the advantages to the weights, and play again. This method is called a *natural actor-critic*.
#
# Two details tame the noise. At each step into the future we trust the real rewards for 90%, and our own
# estimate of the value for the rest. And the fit pulls its answers towards zero, so that a rare feature
# cannot jump on the evidence of one lucky game.

# %% [markdown] tags=["it"]
# ## Di chi è il merito?
#
# Un libro preso nel primo anno rende in uno scavo molto più tardi. Una decisione va quindi giudicata da
# tutto ciò che la *segue*, e non dalla sua sola ricompensa. Ma ciò che segue dipende soprattutto dalla
# situazione e dalla [fortuna](chapter:analysis_luck), e solo un poco da quella scelta.
#
# Una regressione ai minimi quadrati separa le due cose. Spiega ciò che è seguito con la situazione, e ne
# ricava il **valore** di trovarsi lì; e con ciò che la mossa aveva di diverso, e ne ricava il **vantaggio**
# di ogni caratteristica. Sommiamo i vantaggi ai pesi, e giochiamo di nuovo. Il metodo si chiama *natural
# actor-critic*.
#
# Due accorgimenti tengono a bada il rumore. A ogni passo nel futuro ci fidiamo per il 90% delle ricompense
# vere, e per il resto della nostra stima del valore. Inoltre la regressione tira le sue risposte verso zero,
# così una caratteristica rara non fa un balzo per una sola partita fortunata.


# %%
def what_followed(rewards, values):
    total = rewards.copy()
    for step in reversed(range(len(rewards) - 1)):
        total[step] += 0.9 * total[step + 1] + 0.1 * values[step + 1]
    return total


def train(seed, rounds=16, games=60):
    rng, start = np.random.default_rng(seed), env.reset(seed=seed)[0]
    weights, value, leads = np.zeros(len(NAMES)), np.zeros(len(situation(start))), []
    for _ in range(rounds):
        batch = [play(weights, rng) for _ in range(games)]
        known = np.vstack([np.hstack([chosen, situations]) for chosen, situations, _ in batch])
        for _ in range(3):
            followed = np.concatenate([what_followed(rewards, seen @ value) for _, seen, rewards in batch])
            fit = np.linalg.solve(known.T @ known + 100 * np.eye(known.shape[1]), known.T @ followed)
            advantage, value = fit[: len(NAMES)], fit[len(NAMES) :]
        weights += advantage
        leads.append([rewards.sum() for _, _, rewards in batch])
    return weights, np.array(leads)


weights, leads = train(seed=0)
assert leads.size == 960 and leads[0].mean() < -50 and leads[-4:].mean() > -5

# %%
played, margin = 60 * np.arange(1, 17), 2 * leads.std(axis=1, ddof=1) / 60**0.5
figure = go.Figure()
figure.add_scatter(
    x=played,
    y=leads.mean(axis=1).round(1),
    error_y=dict(array=margin.round(1), color=BROWN),
    line_color=GREEN,
)
figure.update_xaxes(title=t("Games played", "Partite giocate"))
figure.update_yaxes(
    title=t("Lead over the heuristic", "Vantaggio sull'euristica"), zeroline=True, zerolinecolor=INK
)
title = t(
    f"The agent starts {-leads[0].mean():.0f} points behind, and catches up",
    f"L'agente parte con {-leads[0].mean():.0f} punti di distacco, e recupera",
)
figure.update_layout(title=title, height=400)

# %% [markdown] tags=["en"]
# ## The exam
#
# That curve is no proof. The agent was still trying odd moves on purpose, and a learner should be judged on
# games that it has not seen. So let it always take its best-rated move, and turn it into a bot. In a
# **tournament** each deal is played from both seats, which cancels the luck of the set-up. The ratings are
# on the Elo scale of chess, where 100 points more means winning about 64% of the games.

# %% [markdown] tags=["it"]
# ## L'esame
#
# Quella curva non è una prova. L'agente stava ancora tentando apposta mosse strane, e chi impara va
# giudicato su partite che non ha mai visto. Facciamogli dunque scegliere sempre la mossa con il voto più
# alto, e trasformiamolo in un bot. In un **torneo** ogni distribuzione si gioca da entrambi i posti, e questo
# annulla la fortuna della preparazione. I punteggi sono sulla scala Elo degli scacchi, dove 100 punti in più
# vogliono dire vincere circa il 64% delle partite.


# %%
def as_bot(weights):
    def policy(observation, mask):
        legal = np.flatnonzero(mask)
        return legal[(features(observation, legal) @ weights).round(6).argmax()]

    return gc.study.policy_bot(policy, env)


agent = as_bot(weights)
ratings = gc.tournament("thebes", {"agent": agent, "heuristic": "heuristic"}, 200, workers=1, progress=False)

assert ratings["bot"][0] == "agent" and ratings["low"][0] > ratings["high"][1]
assert round(100 / (1 + 10 ** (-100 / 400))) == 64
ratings.round().astype({"rating": int, "low": int, "high": int})

# %% [markdown] tags=["en"]
# The intervals do not meet: fewer than a thousand games were enough. Most of the credit goes to the
# features, which hand the agent the arithmetic of the rules. And it has learned to beat *this* opponent,
# with two players, which is not the same as playing well against everybody.
#
# ## What did it learn?
#
# With so few weights, we can read its mind.

# %% [markdown] tags=["it"]
# Gli intervalli non si toccano: sono bastate meno di mille partite. Gran parte del merito va alle
# caratteristiche, che consegnano all'agente l'aritmetica delle regole. Inoltre ha imparato a battere
# *questo* avversario, in due, che non è come giocare bene contro chiunque.
#
# ## Che cosa ha imparato?
#
# Con così pochi pesi, possiamo leggergli nel pensiero.

# %%
learned = dict(zip(NAMES, weights.round(1).tolist(), strict=True))
assert learned["trip"] < learned["weeks"] < 0 < min(learned["haul"], learned["majority"], learned["congress"])

shown = sorted(sorted(learned, key=lambda name: -abs(learned[name]))[:16], key=learned.get)
sizes = [learned[name] for name in shown]
figure = go.Figure(
    go.Bar(x=sizes, y=shown, orientation="h", marker_color=[GREEN if w > 0 else RED for w in sizes])
)
figure.update_xaxes(title=t("Weight", "Peso"))
figure.update_layout(title=t("The largest weights", "I pesi più grandi"), height=520)

# %% [markdown] tags=["en"]
# Nobody told it that time is precious, that a week on the road is worse than a week at work, or that
# congresses and majorities of books bring points. Do not read too much into any one bar, though: features
# overlap, and one can stand in for another.
#
# It is a bot like any other, so it can sit at a table. Can you beat it?

# %% [markdown] tags=["it"]
# Nessuno gli ha detto che il tempo è prezioso, che una settimana in viaggio è peggio di una al lavoro, o che
# i congressi e le maggioranze di libri portano punti. Non dare però troppo peso a una singola barra: le
# caratteristiche si sovrappongono, e una può fare le veci di un'altra.
#
# È un bot come gli altri, quindi può sedersi al tavolo. Riesci a batterlo?

# %%
gc.table(gc.new_game("thebes", seed=5), bots={1: agent}, lang=LANG)

# %% [markdown] tags=["en"]
# ## Your turn
#
# 1. From the two ratings, what share of the games should the agent win?
# 2. Make it ignore its rival's books: set the weight of `majority` to zero. Does it still beat the heuristic?
# 3. Seat it in a game for three. What happens, and why?

# %% [markdown] tags=["it"]
# ## Tocca a te
#
# 1. Stando ai due punteggi Elo, quale quota delle partite dovrebbe vincere l'agente?
# 2. Fagli ignorare i libri del rivale: metti a zero il peso di `majority`. Batte ancora l'euristica?
# 3. Fallo sedere a una partita in tre. Che cosa succede, e perché?

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. From ratings to wins</summary>
#
# A gap of $d$ points means odds of $10^{d/400}$ to one. Here that is about three games in four.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Dai punteggi alle vittorie</summary>
#
# Un distacco di $d$ punti vuol dire $10^{d/400}$ vittorie per ogni sconfitta. Qui sono all'incirca tre
# partite su quattro.
#
# </details>

# %% tags=["solution"]
gap = ratings["rating"][0] - ratings["rating"][1]
assert 0.68 < 1 / (1 + 10 ** (-gap / 400)) < 0.82

# %% [markdown] tags=["en"]
# <details><summary>2. Blind to the rival</summary>
#
# No, it now loses clearly. A majority that changes hands is worth 5 points to one side, and costs the other
# as many. Taking one part away to see what it did is called an *ablation*.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Senza guardare il rivale</summary>
#
# No, ora perde nettamente. Una maggioranza che cambia mano vale 5 punti per l'uno, e ne costa altrettanti
# all'altro. Togliere un pezzo per vedere a che cosa serviva si chiama *ablazione*.
#
# </details>

# %% tags=["solution"]
blind = as_bot(np.where(np.array(NAMES) == "majority", 0, weights))
duel = gc.simulate("thebes", {"blind": blind, "heuristic": "heuristic"}, 40, workers=1, progress=False)
assert gc.study.summary(duel, of="lead").loc["blind", "verdict"] == "lower"

# %% [markdown] tags=["en"]
# <details><summary>3. A third player</summary>
#
# The bot refuses. An observation has a row for each player, so with three its numbers would mean other
# things. Make an environment with two opponents, decide whose books count as the rival's, and train again.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Un terzo giocatore</summary>
#
# Il bot si rifiuta. Un'osservazione ha una riga per ogni giocatore, e in tre i suoi numeri vorrebbero dire
# altre cose. Crea un ambiente con due avversari, decidi quali libri contano come quelli del rivale, e ripeti
# l'addestramento.
#
# </details>

# %% tags=["solution"]
refusal = ""
try:
    gc.bots.play_bot_move(gc.new_game("thebes", 3, seed=1), agent)
except gc.GameError as error:
    refusal = str(error)
assert "2 players" in refusal

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Thebes*, by Peter Prinz (Queen Games, 2007).
# - `docs/lab.md`, in the project, describes the environment, and how to give it to a library that
#   trains neural networks.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Thebes*, di Peter Prinz (Queen Games, 2007).
# - Nel progetto, `docs/lab.md` descrive l'ambiente, e come passarlo a una libreria che addestra reti
#   neurali.
