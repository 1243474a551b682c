# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Is the car worth the detour?
#
# In Thebes you pay for everything with time. Travelling, studying and digging all push your marker
# along the time track, and when the calendar runs out, so does your game. A card that saves time sounds
# like a bargain. But it takes time to go and get it.
#
# It is the first week of 1901, and your archaeologist is in Warsaw. You have five stops in mind: study
# in **London**, dig in **Egypt**, study again in **Paris**, dig in **Crete**, and speak at a congress
# in **Berlin**. Then you notice a car among the face-up cards. It is in **Moscow**, exactly the wrong way.
#
# You need only three rules:
#
# - Each connection that you travel along takes a week (T-19).
# - To take the car, you go to its city and spend one more week (T-24).
# - From then on, every trip of three weeks or more is one week shorter (T-21).
#
# Choose *Run ▸ Run All Cells*, and have a look at the board.
# %% [markdown] tags=["it"]
# # L'auto vale la deviazione?
#
# In Thebes si paga tutto con il tempo. Viaggi, studi e scavi fanno avanzare il tuo segnatempo sulla linea
# del tempo, e quando finisce il calendario finisce anche la tua partita. Una carta che fa risparmiare
# settimane sembra quindi un affare. Ma anche andarla a prendere richiede tempo.
#
# È la prima settimana del 1901 e il tuo archeologo è a Varsavia. Hai in mente cinque tappe: studiare a
# **Londra**, scavare in **Egitto**, tornare sui libri a **Parigi**, scavare a **Creta** e parlare a un
# congresso a **Berlino**. Poi, fra le carte scoperte, noti un'auto. È a **Mosca**, proprio dalla parte
# opposta.
#
# Ti bastano tre regole:
#
# - Ogni connessione percorsa costa una settimana (T-19).
# - Per prendere l'auto vai nella sua città e spendi un'altra settimana (T-24).
# - Da quel momento, ogni viaggio di almeno tre settimane ne dura una in meno (T-21).
#
# Scegli *Run ▸ Run All Cells* e dai un'occhiata al tabellone.
# %%
from itertools import combinations, pairwise, permutations

import networkx as nx
import pandas as pd
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BROWN, GREEN, INK, PAPER, SAND
from gamecore.games import thebes

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
board = gc.maps.load("thebes")
plan = ["warsaw", "london", "egypt", "paris", "crete", "berlin"]

title = t(
    "The car is in Moscow, to the east; your first stop is London, to the west",
    "L'auto è a Mosca, a est; la tua prima tappa è Londra, a ovest",
)
gc.atlas.draw(board, ["moscow", "london"], title=title, lang=LANG)

# %% [markdown] tags=["en"]
# > **Make a guess.** If you fetch the car first, will you finish in Berlin earlier, later, or in the very
# > same week?
#
# ## The board is a graph
#
# The coastlines are pretty, but the rules never look at them. All that matters is which places are
# joined. Keep only that and you have a **graph**: each place is a *node*, each connection an *edge*.
# Our `board` already is one, so we can put questions to NetworkX.

# %% [markdown] tags=["it"]
# > **Prova a indovinare.** Se passi prima a prendere l'auto, a Berlino finirai in anticipo, in ritardo
# > o nella stessa identica settimana?
#
# ## Il tabellone è un grafo
#
# Le coste sono belle da vedere, ma alle regole non interessano: conta solo quali luoghi sono collegati.
# Tolto il resto, rimane un **grafo**: ogni luogo è un *nodo*, ogni connessione un *arco*.
# Il nostro `board` è già un grafo, quindi possiamo interrogarlo con NetworkX.

# %%
name = dict(board.nodes(data=f"name_{LANG}"))
places, connections = board.number_of_nodes(), board.number_of_edges()

print(t(f"{places} places, {connections} connections", f"{places} luoghi, {connections} connessioni"))
print(" → ".join(name[place] for place in nx.shortest_path(board, "london", "egypt")))

# %% [markdown] tags=["en"]
# Four arrows, four weeks. How can we be sure that there is no quicker way? Think of ripples on a pond.
# Start from London and mark its neighbours: they are one week away. Their unmarked neighbours are two
# weeks away, and so on. The first ripple to touch a place gives its distance, because a shorter way would
# have reached it sooner. This is **breadth-first search**. Let's redraw the board with a column for
# each ripple.

# %% [markdown] tags=["it"]
# Quattro frecce, quattro settimane. Chi ci assicura che non esista una via più rapida? Pensa ai cerchi
# che un sasso fa nello stagno. Parti da Londra e segna i suoi vicini: distano una settimana. I loro vicini
# non ancora segnati ne distano due, e così via. Il primo cerchio che tocca un luogo ne dà la distanza,
# perché una via più corta ci sarebbe arrivata prima. È la **visita in ampiezza**. Ridisegniamo il
# tabellone con una colonna per ogni cerchio.

# %%
ripples = list(nx.bfs_layers(board, "london"))
for week, ripple in enumerate(ripples):
    print(week, ", ".join(name[place] for place in ripple))

# %%
north_east = {place: data["lat"] + data["lon"] for place, data in board.nodes(data=True)}
x, y = {}, {}
for week, ripple in enumerate(ripples):
    for row, place in enumerate(sorted(ripple, key=north_east.get)):
        x[place], y[place] = week, row - len(ripple) / 2

figure = go.Figure()
for a, b in board.edges():
    figure.add_scatter(x=[x[a], x[b]], y=[y[a], y[b]], mode="lines", line_color=BROWN, hoverinfo="skip")
for place in board:
    fill, ink = (GREEN, PAPER) if x[place] >= 3 else (SAND, INK)
    figure.add_annotation(x=x[place], y=y[place], text=name[place], bgcolor=fill, font_color=ink)
figure.update_annotations(borderpad=6, showarrow=False)

far = sum(week >= 3 for week in x.values())
title = t(
    f"{far} of the other {places - 1} places are at least three weeks from London",
    f"{far} degli altri {places - 1} luoghi distano da Londra almeno tre settimane",
)
figure.update_xaxes(title=t("Weeks from London", "Settimane da Londra"), dtick=1, range=[-0.4, 4.5])
figure.update_xaxes(showgrid=False, zeroline=False, ticks="outside")
figure.update_yaxes(visible=False, range=[-1.85, 0.75])
figure.update_layout(title=title, height=360, showlegend=False)

# %% [markdown] tags=["en"]
# ## Every trip at once
#
# The green places are the ones that a car brings closer. Repeat the search from every place and we get
# the distance $d(a,b)$ between any two. The weeks by car, $c(a,b)$, follow at once:

# %% [markdown] tags=["it"]
# ## Tutti i viaggi in una tabella
#
# I luoghi in verde sono quelli che l'auto avvicina. Ripetendo la visita da ogni luogo otteniamo la
# distanza $d(a,b)$ fra due luoghi qualsiasi. Le settimane in auto, $c(a,b)$, si ricavano subito:

# %% [markdown]
# $$c(a,b) = \begin{cases} d(a,b) - 1 & d(a,b) \ge 3 \\ d(a,b) & d(a,b) < 3 \end{cases}$$

# %%
d = pd.DataFrame(dict(nx.all_pairs_shortest_path_length(board))).loc[list(board), list(board)]
long = d >= 3
c = d - long.astype(int)

assert long.sum().max() == long["moscow"].sum() == 7
assert long["rome"].sum() == long["greece"].sum() == 1

# %%
trips = [long[a][b] for a, b in combinations(board, 2)]
labels = [name[place] for place in board]
cells = go.Heatmap(x=labels, y=labels, z=long.astype(int), text=d, texttemplate="%{text}", xgap=2, ygap=2)
cells.update(colorscale=[SAND, GREEN], showscale=False, hovertemplate="%{y} → %{x}: %{text}<extra></extra>")
title = t(
    f"The car shortens only {sum(trips)} of the {len(trips)} trips",
    f"L'auto accorcia solo {sum(trips)} viaggi su {len(trips)}",
)
key = t("Weeks without a car; long trips in green", "Settimane senza auto; in verde i viaggi lunghi")
figure = go.Figure(cells).update_xaxes(tickangle=-45).update_yaxes(autorange="reversed")
figure.update_layout(title=dict(text=title, subtitle_text=key), height=540, margin=dict(l=120, t=85, b=100))

# %% [markdown] tags=["en"]
# Each trip appears twice, once in each direction. Read along a row: from Moscow the car helps on seven
# trips, but from Rome or Greece on just one. It is a card for people who work at the edges of the board.
#
# Notice that we took the week off the *trip*, after finding the shortest way. We could not have made the
# edges cheaper instead: no single connection knows whether it is part of a long journey.
#
# ## What the car really costs
#
# The card says one week, but the detour belongs on the bill too. Suppose you were going from $a$ to $b$,
# and the car is in $m$. You travel to $m$ without it (TR-11), spend the week, and drive on to $b$.
# Subtract the trip that you would have made anyway, and what remains is the price $P$:

# %% [markdown] tags=["it"]
# Ogni viaggio compare due volte, all'andata e al ritorno. Leggi una riga alla volta: da Mosca l'auto
# serve in sette viaggi, da Roma o dalla Grecia in uno solo. È una carta per chi lavora ai margini del
# tabellone.
#
# Nota che la settimana l'abbiamo tolta al *viaggio*, dopo aver trovato la via più breve. Non avremmo
# potuto scontare gli archi: una connessione, da sola, non sa se fa parte di un viaggio lungo.
#
# ## Quanto costa davvero l'auto
#
# La carta dice una settimana, ma nel conto va messa anche la deviazione. Supponi di essere in $a$, con
# destinazione $b$, e che l'auto si trovi in $m$. Raggiungi $m$ a tariffa piena (TR-11), spendi la settimana
# e guidi verso $b$. Togli il viaggio che avresti fatto comunque: quello che resta è il prezzo $P$.

# %% [markdown]
# $$P = d(a,m) + 1 + c(m,b) - d(a,b)$$


# %%
def price(a, m, b):
    return d[a][m] + 1 + c[m][b] - d[a][b]


P = price("warsaw", "moscow", "london")
print(t("Price in weeks:", "Prezzo in settimane:"), P)
assert P == 1 + 1 + 2 - 2

# %% [markdown] tags=["en"]
# Only two weeks, since the car is already at work on the road from Moscow to London. After that, each long
# trip pays one week back. So here is the whole theory: **the car is worth it when you have more than $P$
# long trips still to come.** Let's follow your plan and see.

# %% [markdown] tags=["it"]
# Appena due settimane, perché sulla strada da Mosca a Londra l'auto è già al lavoro. Da lì in poi ogni
# viaggio lungo te ne restituisce una. La teoria è tutta qui: **l'auto conviene se ti restano più di $P$
# viaggi lunghi.** Seguiamo il tuo piano, tappa per tappa.

# %%
legs = list(pairwise(plan))
without = pd.Series([d[a][b] for a, b in legs], index=[f"{name[a]} → {name[b]}" for a, b in legs])
with_car = pd.Series([c[a][b] for a, b in legs], index=without.index)
with_car.iloc[0] = d["warsaw"]["london"] + P
gain = (without - with_car).cumsum()

assert list(gain) == [-2, -1, 0, 0, 1]
pd.DataFrame(
    {
        t("Weeks without the car", "Settimane senza auto"): without,
        t("Weeks with the car (and the detour)", "Settimane con l'auto (e la deviazione)"): with_car,
        t("Gain so far", "Guadagno fin qui"): gain,
    }
)

# %% [markdown] tags=["en"]
# You leave London two weeks behind, draw level in Paris, gain nothing on the short hop to Crete, and
# **finish in Berlin one week earlier**. Was that your guess?
#
# ## Does the game agree?
#
# So far this is only our reading of the rules. The engine is the referee, so let's play both versions for
# real. We lay out the four cards that we need and put your rival at week 40. Whoever is furthest behind
# moves next (T-13), so nobody will interrupt.

# %% [markdown] tags=["it"]
# Lasci Londra con due settimane di ritardo, torni in pari a Parigi, non guadagni nulla nel breve tragitto
# per Creta e **a Berlino finisci con una settimana di anticipo**. Avevi indovinato?
#
# ## Il gioco è d'accordo?
#
# Finora questa è solo la nostra lettura delle regole. L'arbitro è il motore del gioco: giochiamo davvero
# le due versioni. Mettiamo sul tabellone le quattro carte che ci servono, e l'avversario alla settimana 40.
# Tocca sempre a chi è più indietro (T-13), quindi nessuno ci interromperà.

# %%
cards = ["special_knowledge_egypt_7", "special_knowledge_crete_5", "congress_1"]
moves = [f"take {cards[0]}", "dig egypt 6", f"take {cards[1]}", "dig crete 6", f"take {cards[2]}"]


def play(moves, vehicle="car_1"):
    position = {"players": [{"week": 1}, {"week": 40}], "display": [vehicle, *cards]}
    game = gc.new_game("thebes", position=position, seed=1)
    for move in moves:
        game.play(move)
    return game


def last_week(game):
    return game.position()["players"][0]["week"]


# %%
plain, driven = play(moves), play(["take car_1", *moves])
for event in driven.log():
    if event.rule in ("T-19", "T-21"):
        print(event.rule, event.text(LANG))

print(t("\nLast week without the car:", "\nUltima settimana senza auto:"), last_week(plain))
print(t("Last week with the car:", "Ultima settimana con l'auto:"), last_week(driven))

assert last_week(plain) - last_week(driven) == gain.iloc[-1]
assert all(c[a][b] == thebes.travel_weeks(a, b, car=True) for a, b in permutations(board, 2))

# %% [markdown] tags=["en"]
# It does, and the cell's last line checks every other trip on the board as well.
#
# ## When is it too late?
#
# You keep the car to the end, and a real game has many more than five stops. How many long trips lie
# ahead? The graph cannot tell us: that depends on where people choose to go. So we watch two bots play a
# hundred games, and note when each long trip begins. We take the cars out of the deck and ignore zeppelin
# flights, to count only the trips that a car would have shortened.

# %% [markdown] tags=["it"]
# Sì, e l'ultima riga del codice controlla anche tutti gli altri viaggi del tabellone.
#
# ## Quando è troppo tardi?
#
# L'auto ti resta fino alla fine, e una partita vera ha ben più di cinque tappe. Quanti viaggi lunghi ti
# aspettano? Il grafo non può dircelo: dipende da dove si sceglie di andare. Facciamo allora giocare cento
# partite a due bot, e annotiamo quando comincia ogni viaggio lungo. Togliamo le auto dal mazzo e ignoriamo
# i voli in dirigibile, per contare solo i viaggi che un'auto avrebbe accorciato.

# %%
deck = gc.study.component_table("thebes", "researcher_cards").query("type != 'car'")


def long_trips(seed, bot):
    game = gc.new_game("thebes", players=2, seed=seed, components={"researcher_cards": deck})
    while not game.is_over:
        seat = game.to_move
        before = game.position()["players"][seat]
        gc.bots.play_bot_move(game, bot)
        after = game.position()["players"][seat]
        if long[before["place"]][after["place"]] and "zeppelin" not in game.moves[-1].split():
            yield 52 * (before["year"] - 1901) + before["week"]


def outlook(bot, games):
    departures = [week for seed in range(games) for week in long_trips(seed, bot)]
    ahead = [sum(week >= now for week in departures) / (2 * games) for now in calendar]
    return ahead, max(now for now, left in zip(calendar, ahead, strict=True) if left > P)


calendar = list(range(1, 3 * 52 + 1))
ahead, deadline = outlook("heuristic", 100)

assert 4 < ahead[0] < 5 and 52 + 20 < deadline < 52 + 36

# %%
figure = go.Figure()
figure.add_scatter(x=calendar, y=ahead, line=dict(color=GREEN, width=3))
figure.add_vrect(x0=1, x1=deadline, fillcolor=SAND, line_width=0, layer="below")
figure.add_annotation(x=deadline / 2, y=1, text=t("Worth it", "Conviene"), showarrow=False)
figure.add_hline(y=P, line_dash="dot", annotation_text=t(f"Price: {P} weeks", f"Prezzo: {P} settimane"))
figure.update_xaxes(title=t("When you take the car", "Quando prendi l'auto"), showgrid=False)
figure.update_xaxes(tickvals=[1, 53, 105], ticktext=["1901", "1902", "1903"], ticks="outside")
figure.update_yaxes(title=t("Long trips ahead (mean)", "Viaggi lunghi rimasti (media)"), range=[0, 5])
figure.update_yaxes(showgrid=False, ticks="outside")
title = t(
    f"A car that costs two weeks pays for itself until about week {deadline - 52} of 1902",
    f"Un'auto che costa due settimane si ripaga fin verso la settimana {deadline - 52} del 1902",
)
figure.update_layout(title=title, height=440)

# %% [markdown] tags=["en"]
# At the start a player has four or five long trips ahead, so two weeks is a good price. Around the middle
# of 1902 the curve sinks below the price, and the bargain is gone. But that is one bot's way of
# travelling. Does the stronger `"intermediate"` travel alike? It thinks longer, so we watch only eight games.

# %% [markdown] tags=["it"]
# All'inizio un giocatore ha davanti quattro o cinque viaggi lunghi, quindi due settimane sono un buon
# prezzo. Verso la metà del 1902 la curva scende sotto il prezzo, e l'affare sfuma. Ma questo è il modo di
# viaggiare di un solo bot. Viaggia così anche `"intermediate"`, che è più forte? Ci pensa di più, quindi
# guardiamo solo otto partite.

# %%
also_ahead, _ = outlook("intermediate", 8)
assert also_ahead[0] > P + 1

print(t("Long trips ahead at the start:", "Viaggi lunghi rimasti all'inizio:"), round(also_ahead[0]))

# %% [markdown] tags=["en"]
# **An early car pays for both bots.** Eight games are too few to date the stronger one's deadline, so take
# ours as a rule of thumb. These are games for two, and we have counted weeks, not points. While you are in
# Moscow, a rival may well walk off with the special knowledge that was waiting for you in London.
#
# ## Your turn
#
# Guess first. Then add a cell and find out, with `d`, `c`, `price` and `play`.
#
# 1. The other car, `car_2`, is in Rome. Would it be worth fetching, for the same five stops?
# 2. A zeppelin makes one trip free, and is then discarded (T-22). There is one in Vienna, `zeppelin_2`, and
#    taking it costs a week. You fetch that instead of the car. Which leg do you fly, and do you beat the car?
# 3. Can a stop along the way ever *reduce* your weeks of driving? Look for places with
#    $c(a,m) + c(m,b) < c(a,b)$, first on this board and then on seven cities in a row, `nx.path_graph(7)`.

# %% [markdown] tags=["it"]
# **Un'auto presa presto conviene a entrambi i bot.** Otto partite sono troppo poche per fissare la scadenza
# del più forte, quindi prendi la nostra data come regola pratica. Sono partite a due, e abbiamo contato
# settimane, non punti. Mentre sei a Mosca, un avversario può benissimo soffiarti la conoscenza specifica che
# ti aspettava a Londra.
#
# ## Tocca a te
#
# Prima prova a indovinare. Poi aggiungi una cella e verifica con `d`, `c`, `price` e `play`.
#
# 1. L'altra auto, `car_2`, è a Roma. Con le stesse cinque tappe, converrebbe andarla a prendere?
# 2. Il dirigibile rende gratuito un viaggio, poi si scarta (T-22). Ce n'è uno a Vienna, `zeppelin_2`, e
#    prenderlo costa una settimana. Lo scegli al posto dell'auto: quale tratta fai in volo? E batti l'auto?
# 3. Una sosta lungo la strada può mai *ridurre* le settimane di guida? Cerca tre luoghi per cui
#    $c(a,m) + c(m,b) < c(a,b)$, prima su questo tabellone e poi su sette città in fila, `nx.path_graph(7)`.

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. The car in Rome</summary>
#
# It makes no difference. Rome to London is too short for the car to help, so the price is 2 + 1 + 2 − 2 = 3
# weeks, and your three long trips pay back exactly that.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. L'auto di Roma</summary>
#
# Non cambia nulla. Da Roma a Londra il viaggio è troppo breve perché l'auto serva: il prezzo è
# 2 + 1 + 2 − 2 = 3 settimane, e i tuoi tre viaggi lunghi lo ripagano esattamente.
#
# </details>

# %% tags=["solution"]
assert price("warsaw", "rome", "london") == 2 + 1 + 2 - 2 == sum(long[a][b] for a, b in legs[1:])
assert last_week(play(["take car_2", *moves], "car_2")) == last_week(plain)

# %% [markdown] tags=["en"]
# <details><summary>2. The zeppelin</summary>
#
# Fly the longest leg, London to Egypt. Fetching the zeppelin costs two weeks and the flight saves four, so
# you beat the car by a week. For now, that is: the car has the rest of the game to catch up.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Il dirigibile</summary>
#
# Vola sulla tratta più lunga, da Londra all'Egitto. Andare a prendere il dirigibile costa due settimane e il
# volo ne fa risparmiare quattro: batti l'auto di una settimana. Per ora, almeno: l'auto ha tutto il resto
# della partita per rifarsi.
#
# </details>

# %% tags=["solution"]
finish = {}
for n, leg in enumerate(legs):
    flown = [*moves[:n], f"{moves[n]} zeppelin", *moves[n + 1 :]]
    finish[leg] = last_week(play(["take zeppelin_2", *flown], "zeppelin_2"))

assert min(finish, key=finish.get) == ("london", "egypt")
assert d["warsaw"]["vienna"] + 1 + d["vienna"]["london"] - d["warsaw"]["london"] == 2
assert finish["london", "egypt"] == last_week(plain) + 2 - 4 == last_week(driven) - 1

# %% [markdown] tags=["en"]
# <details><summary>3. A stop along the way</summary>
#
# Not on this board. To win anything you need the discount twice, and two long trips take at least four weeks
# of driving, while no direct drive takes more than three. On the row of seven it works: end to end takes
# five weeks, but the two halves take two each. Mathematicians would say that $c$ breaks the *triangle
# inequality*. (At the table, you would also have to do an action at the stop: T-17.)
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Una sosta lungo la strada</summary>
#
# Su questo tabellone no. Per guadagnarci serve lo sconto due volte, e due viaggi lunghi richiedono almeno
# quattro settimane di guida, mentre nessun viaggio diretto ne richiede più di tre. Sulla fila di sette
# città invece funziona: da un capo all'altro sono cinque settimane, ma le due metà ne costano due ciascuna.
# In matematica si dice che $c$ viola la *disuguaglianza triangolare*. (Al tavolo, durante la sosta dovresti
# anche eseguire un'azione: T-17.)
#
# </details>


# %% tags=["solution"]
def useful_stops(graph):
    weeks = pd.DataFrame(dict(nx.all_pairs_shortest_path_length(graph)))
    drive = weeks - (weeks >= 3)
    return {
        (a, m, b): (drive[a][m], drive[m][b], drive[a][b])
        for a, m, b in permutations(graph, 3)
        if drive[a][m] + drive[m][b] < drive[a][b]
    }


assert useful_stops(board) == {} and c.max().max() == 3
assert useful_stops(nx.path_graph(7)) == {(0, 3, 6): (2, 2, 5), (6, 3, 0): (2, 2, 5)}

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Thebes*, by Peter Prinz (Queen Games, 2007). Rules T-13, T-17, T-19, T-21, T-22, T-24 and TR-11: read
#   any of them with `gc.rulebook("thebes", "en")["T-21"]`.
# - Breadth-first search: Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*, in the chapter on
#   elementary graph algorithms.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Thebes*, di Peter Prinz (Queen Games, 2007). Regole T-13, T-17, T-19, T-21, T-22, T-24 e TR-11: puoi
#   leggerle, una per una, con `gc.rulebook("thebes", "it")["T-21"]`.
# - Visita in ampiezza: Cormen, Leiserson, Rivest e Stein, *Introduzione agli algoritmi e strutture dati*, nel
#   capitolo sugli algoritmi elementari per grafi.
