# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Does every nation get a fair start?
#
# Chess gives both players the same army on the same ground. Advanced Civilization gives you a piece of the
# real world, with its deserts and its dead ends. Everyone begins with a single token, but not with the same
# room to grow.
#
# Four friends sit down to play. They use the eastern part of the board, and the nations are Asia, Assyria,
# Babylon and Egypt (C-12). Each puts a token in one of that nation's start areas (C-13). From there the
# peoples spread, and what they want is land that feeds them. Every area has a **population limit**, the
# number of tokens that can live there, which our maps show as dots.
#
# > **Make a guess.** The friends can choose their start areas in 60 different ways. In how many of those does
# > every nation get about the same amount of land? And who is most often the poorest?
#
# ## Who gets there first?
#
# Choose *Run ▸ Run All Cells*. We need a simple model of a land rush, so here is one: all nations spread at
# the same speed, over land and along the coasts, and **an area belongs to whoever is nearest**. Open sea
# stays closed, since nobody has Astronomy yet (C-46).
# %% [markdown] tags=["it"]
# # Ogni nazione ha una partenza equa?
#
# Gli scacchi danno ai due giocatori lo stesso esercito sullo stesso terreno. Advanced Civilization ti dà un
# pezzo di mondo vero, con i suoi deserti e i suoi vicoli ciechi. Tutti cominciano con un solo token, ma non
# con lo stesso spazio per crescere.
#
# Quattro amici si mettono a giocare. Usano la parte orientale della mappa, e le nazioni sono Asia, Assiria,
# Babilonia ed Egitto (C-12). Ognuno mette un token in uno dei territori di partenza della sua nazione
# (C-13). Da lì i popoli si espandono, in cerca di terra che li sfami. Ogni territorio ha un **limite di
# popolazione**, cioè il numero di token che possono viverci: sulle nostre mappe lo indicano i puntini.
#
# > **Prova a indovinare.** Gli amici possono scegliere i territori di partenza in 60 modi diversi. In
# > quanti di questi ogni nazione ottiene più o meno la stessa terra? E chi è più spesso la più povera?
#
# ## Chi arriva per primo?
#
# Scegli *Run ▸ Run All Cells*. Ci serve un modello semplice della corsa alla terra, ed eccolo: tutte le
# nazioni avanzano alla stessa velocità, per terra e lungo le coste, e **un territorio appartiene alla più
# vicina**. Il mare aperto resta chiuso, perché nessuno ha ancora Astronomia (C-46).
# %%
from fractions import Fraction
from itertools import product
from math import isclose

import networkx as nx
import pandas as pd
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BLUE, GOLD, GREEN, RED
from gamecore.games import civilization

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
board = civilization.board(4)
graph = gc.maps.layer(board)
graph.remove_nodes_from([area for area, kind in board.nodes(data="kind") if kind == "open_sea"])
distance = dict(nx.all_pairs_shortest_path_length(graph))

game = gc.new_game("civilization", 4, seed=1)
nations = ["asia", "assyria", "babylon", "egypt"]
label = {nation: game.label(nation, LANG) for nation in nations}
name = dict(board.nodes(data=f"name_{LANG}"))
choices = {
    nation: [area for area, start in board.nodes(data="start") if start == nation] for nation in nations
}

for nation, homes in choices.items():
    print(f"{label[nation]}:", ", ".join(name[home] for home in homes))
assert set(game.legal_actions()) == {
    f"start {nation} {home}" for nation in nations for home in choices[nation]
}

# %% [markdown] tags=["en"]
# Those are the choices, exactly as the engine offers them. Say that the friends pick Mikop, Nalchik, Susa and
# Thebes. For each area, we list the nations whose distance is the least. The regions that come out are called
# **Voronoi cells**; the same idea tells you which is your nearest post office.
# %% [markdown] tags=["it"]
# Queste sono le scelte, proprio come le propone il motore del gioco. Mettiamo che gli amici prendano
# Majkop, Nalčik, Susa e Tebe. Per ogni territorio elenchiamo le nazioni alla distanza minima. Le regioni
# che ne escono si chiamano **celle di Voronoi**: è la stessa idea che ti dice qual è l'ufficio postale più
# vicino.


# %%
def nearest(homes, area):
    least = min(distance[home][area] for home in homes.values())
    return [nation for nation, home in homes.items() if distance[home][area] == least]


def picture(homes, title, legend=label):
    cells = {legend[nation]: [area for area in graph if nation in nearest(homes, area)] for nation in homes}
    return gc.atlas.draw(board, list(homes.values()), cells, title=title, lang=LANG)


homes = dict(zip(nations, ["mikop", "nalchik", "susa", "thebes"], strict=True))
assert all("asia" in nearest(homes, area) for area in ("troy", "ankara"))
picture(
    homes,
    t(
        "Asia and Assyria start side by side, and want the same land",
        "Asia e Assiria partono fianco a fianco, e vogliono la stessa terra",
    ),
)

# %% [markdown] tags=["en"]
# The grey areas are ties: two or more nations arrive together. When neighbours leave by the same gate, they
# tie for everything beyond it.
#
# ## What is it worth?
#
# A big patch on the map may be mostly sand, so we count people and not square miles. Let $p(a)$ be the
# population limit of area $a$, and $k(a)$ the number of nations that reach it first. They share it equally,
# and a nation's **worth** $W$ is the sum over its cell $C$:
# %% [markdown] tags=["it"]
# I territori grigi sono pareggi: due o più nazioni ci arrivano insieme. Quando due vicini escono dalla stessa
# porta, pareggiano su tutto ciò che sta oltre.
#
# ## Quanto vale?
#
# Una grande macchia sulla mappa può essere quasi tutta sabbia, quindi contiamo le persone e non i
# chilometri quadrati. Sia $p(a)$ il limite di popolazione del territorio $a$, e $k(a)$ il numero di nazioni
# che ci arrivano per prime. Se lo dividono in parti uguali, e il **valore** $W$ di una nazione è la somma
# sulla sua cella $C$:

# %% [markdown]
# $$W = \sum_{a \in C} \frac{p(a)}{k(a)}$$


# %%
def worth(homes, value="population_limit"):
    total = dict.fromkeys(homes, 0)
    for area, amount in graph.nodes(data=value):
        owners = nearest(homes, area)
        for nation in owners:
            total[nation] += Fraction(amount, len(owners))
    return pd.Series(total, dtype=float)


ours = worth(homes)
atlas = gc.maps.fairness(board, homes, "population_limit")
assert all(isclose(ours[nation], atlas.worth[nation]) for nation in nations)
assert isclose(ours.sum(), sum(limit for _, limit in graph.nodes(data="population_limit")))

print(ours.rename(label).round(1).to_frame(t("Worth", "Valore")).to_string(decimal=t(".", ",")))

# %% [markdown] tags=["en"]
# The shares add up to the whole board, and the atlas's own `fairness` gets the same figures.
#
# ## Sixty ways to begin
#
# Perhaps our friends just chose badly. A computer need not wonder: it can try every set-up. To judge one,
# we divide the richest nation's worth by the poorest's. A **ratio** of one is perfect, and we will call a
# set-up fair if the richest has at most 15% more. That limit is our own, and you may prefer another.
# %% [markdown] tags=["it"]
# La somma delle quote dà l'intera mappa, e la funzione `fairness` dell'atlante trova gli stessi numeri.
#
# ## Sessanta modi di cominciare
#
# Forse i nostri amici hanno solo scelto male. Un computer non ha bisogno di chiederselo: può provare tutte
# le disposizioni. Per giudicarne una, dividiamo il valore della nazione più ricca per quello della più
# povera. Un **rapporto** pari a uno è perfetto, e diremo equa una disposizione in cui la più ricca ha al
# massimo il 15% in più. La soglia è nostra, e puoi preferirne un'altra.

# %%
setups = [dict(zip(nations, picked, strict=True)) for picked in product(*choices.values())]
table = pd.DataFrame([worth(setup) for setup in setups])
ratio = table.max(axis=1) / table.min(axis=1)
poorest = table.idxmin(axis=1).value_counts()

assert len(setups) == 60 and (ratio > 1.15).all()
assert poorest.to_dict() == {"asia": 45, "assyria": 15} and table["asia"].min() == 2

# %%
colours = dict(colorway=[GREEN, GOLD, BLUE, RED])
figure = go.Figure(layout=colours)
notes = [", ".join(name[home] for home in setup.values()) for setup in setups]
for nation in nations:
    figure.add_box(
        x=table[nation].round(1), name=label[nation], text=notes, boxpoints="all", hoveron="points"
    )
figure.update_traces(
    pointpos=0, jitter=0.7, marker_size=8, marker_opacity=0.6, line_width=0, fillcolor="rgba(0,0,0,0)"
)
figure.add_vline(x=ours.mean(), line_dash="dot", annotation_text=t("Equal shares", "Parti uguali"))
figure.update_annotations(y=1, yanchor="bottom", xanchor="center")
figure.update_xaxes(
    title=t("Worth; each dot is one set-up", "Valore; ogni punto è una disposizione"), rangemode="tozero"
)

assert table["asia"].max() < ours.mean() < table["egypt"].min()
title = t(
    "Egypt always gets more than an equal share, and Asia always less",
    "L'Egitto ha sempre più della sua parte, l'Asia sempre meno",
)
figure.update_layout(title=title, height=420, showlegend=False, yaxis_autorange="reversed")

# %% [markdown] tags=["en"]
# **None of the 60 is fair.** Asia is the poorest in 45 of them, and Assyria in the rest. Was that your guess?
# Point at a dot to see its set-up. At worst Asia is left with room for just 2 tokens: it starts in Kuban, and
# Assyria stands at its only door. Here is the best that the four friends can do, with each nation's worth in
# the legend.
# %% [markdown] tags=["it"]
# **Nessuna delle 60 è equa.** L'Asia è la più povera in 45, l'Assiria nelle altre. Avevi indovinato? Passa
# il mouse su un punto per vedere la sua disposizione. Nel caso peggiore all'Asia resta posto per appena 2
# token: parte dal Kuban, e l'Assiria le sta davanti all'unica porta. Ecco il meglio che i quattro amici
# possono fare: la legenda dà il valore di ogni nazione.

# %%
worst, best = setups[table["asia"].idxmin()], setups[ratio.idxmin()]
assert worst["asia"] == "kuban" and list(graph["kuban"]) == ["mikop"] and "mikop" in graph[worst["assyria"]]

print(", ".join(f"{label[nation]}: {name[home]}" for nation, home in best.items()))
title = t(
    f"Even in the fairest set-up, the richest nation has {ratio.min() - 1:.0%} more than the poorest",
    f"Anche nel caso più equo, la nazione più ricca ha il {ratio.min() - 1:.0%} in più della più povera",
)
picture(best, title, {nation: f"{label[nation]}: {amount:.0f}" for nation, amount in worth(best).items()})

# %% [markdown] tags=["en"]
# ## Does it show in play?
#
# Our model has no wars, no trade and no calamities. Does it say anything about a real game? Let's have four
# bots play the first eight turns sixteen times, choosing their own start areas, and count the cities that
# each nation has by then.
# %% [markdown] tags=["it"]
# ## Si vede anche in partita?
#
# Nel nostro modello non ci sono guerre, commerci né calamità. Dice qualcosa di una partita vera? Facciamo
# giocare a quattro bot i primi otto turni, per sedici volte, lasciando che scelgano da dove partire, e
# contiamo le città che ogni nazione ha a quel punto.

# %%
rows = []
for seed in range(16):
    game = gc.new_game("civilization", 4, seed=seed, max_turns=8)
    while not game.is_over:
        gc.bots.play_bot_move(game, "heuristic")
    promised = worth(dict(move.split()[1:] for move in game.moves[:4]))
    for player in game.position()["players"]:
        rows.append((player["nation"], promised[player["nation"]], len(player["cities"])))

played = pd.DataFrame(rows, columns=["nation", "worth", "cities"])
means = played.groupby("nation").mean()
assert means["cities"].idxmin() == means["worth"].idxmin() == "asia"
assert 0.3 < played["worth"].corr(played["cities"]) < 0.9

# %%
figure = go.Figure(layout=colours)
for nation, games in played.groupby("nation"):
    figure.add_scatter(x=games["worth"].round(1), y=games["cities"], name=label[nation], mode="markers")
figure.update_traces(marker_size=13, marker_opacity=0.55, cliponaxis=False)
figure.update_xaxes(title=t("Worth of the start", "Valore della partenza"), rangemode="tozero")
figure.update_yaxes(title=t("Cities after eight turns", "Città dopo otto turni"), dtick=1, rangemode="tozero")
asia, others = means["cities"]["asia"], means["cities"].drop("asia").mean()
title = t(
    f"Poor starts build fewer cities: about {asia:.0f} for Asia, and {others:.0f} for the others",
    f"Chi parte povero costruisce meno città: circa {asia:.0f} l'Asia, {others:.0f} le altre",
)
figure.update_layout(title=title, height=440)

# %% [markdown] tags=["en"]
# The model points the right way, and Asia does come last. But the dots are scattered, so the start is far
# from the whole story. And we have asked just one bot, which follows rules of thumb. Is Asia poor, or is it
# only badly played? The bots `"intermediate"` and `"search"` are stronger, but too slow for this page, so we
# let each play sixteen such games beforehand. Here are the mean cities of all three.
# %% [markdown] tags=["it"]
# Il modello indica la direzione giusta, e l'Asia arriva davvero ultima. Ma i punti sono sparsi: la partenza
# non spiega tutto. E poi abbiamo sentito un solo bot, che segue regole pratiche. L'Asia è povera, o è solo
# giocata male? I bot `"intermediate"` e `"search"` sono più forti, ma troppo lenti per questa pagina, quindi
# a ciascuno abbiamo fatto giocare prima sedici partite come queste. Ecco le città medie di tutti e tre.

# %%
stronger = [pd.read_csv(f"../files/starts_{bot}.csv") for bot in ("intermediate", "search")]
everyone = pd.concat([played.assign(bot="heuristic"), *stronger])
cities = everyone.pivot_table("cities", index="nation", columns="bot")
margins = 2 * everyone.pivot_table("cities", index="nation", columns="bot", aggfunc="sem")

assert (cities.idxmax() == "egypt").all() and list(cities.idxmin()) == ["asia", "asia", "assyria"]
assert cities["search"]["asia"] > 2 * cities["heuristic"]["asia"]

# %%
figure = go.Figure(layout=colours)
for nation in nations:
    bars = dict(y=cities.loc[nation].round(2), error_y_array=margins.loc[nation].round(2))
    figure.add_bar(x=cities.columns, name=label[nation], **bars)
figure.update_xaxes(title=t("The bot in all four seats", "Il bot in tutti e quattro i posti"))
figure.update_yaxes(title=t("Cities after eight turns", "Città dopo otto turni"), dtick=1)
title = t(
    "Egypt leads whoever plays, but the strongest bot rescues Asia",
    "L'Egitto è primo con tutti, ma il bot più forte salva l'Asia",
)
key = t("Means of sixteen games, with their margins", "Medie di sedici partite, con i loro margini")
figure.update_layout(title=dict(text=title, subtitle_text=key), height=440, margin_t=95)

# %% [markdown] tags=["en"]
# **Egypt's advantage holds, but Asia's last place depends on who plays.** The strongest bot builds more than
# twice as many cities there, and draws level with Assyria. So the map is uneven, but part of what we
# blamed on it was the player's doing. These are still bots, in a few short games. People can do what bots
# cannot: agree on a border, or gang up on the leader. An uneven map has its uses, too. Give the newcomer
# Egypt, and the expert Asia.
#
# ## Your turn
#
# Guess first. Then add a cell and find out, with `worth`, `table` and `setups`.
#
# 1. You play Asia, and must choose before the others. Which start area gives you the most *in the worst
#    case*?
# 2. Cities are cheaper on city sites. In the fairest set-up, is the nation with the most people also the
#    one with the most sites? Try `worth(best, "city_sites")`.
# 3. You are the designer. Starting from `best`, move one nation to any free area. Can you make the game fair?
#
# ## Solutions
#
# <details><summary>1. The safe choice</summary>
#
# Mikop. In fact it beats Kuban whatever the others do, since every way out of Kuban leads through Mikop. Game
# theorists would call it a *dominant* choice.
#
# </details>
# %% [markdown] tags=["it"]
# **Il vantaggio dell'Egitto regge, ma l'ultimo posto dell'Asia dipende da chi gioca.** Il bot più forte vi
# costruisce più del doppio delle città, e raggiunge l'Assiria. La mappa dunque è diseguale, ma una
# parte di ciò che le addossavamo era colpa del giocatore. Sono pur sempre bot, in poche partite brevi. Le
# persone sanno fare ciò che i bot non fanno: accordarsi su un confine, o coalizzarsi contro chi è in testa.
# Una mappa diseguale ha anche i suoi vantaggi: dai l'Egitto al principiante, e l'Asia all'esperto.
#
# ## Tocca a te
#
# Prima prova a indovinare. Poi aggiungi una cella e verifica con `worth`, `table` e `setups`.
#
# 1. Giochi con l'Asia e devi scegliere prima degli altri. Quale partenza ti dà di più *nel caso peggiore*?
# 2. Sui siti urbani le città costano meno. Nella disposizione più equa, la nazione con più popolazione è
#    anche quella con più siti? Prova `worth(best, "city_sites")`.
# 3. Ora l'autore sei tu. Partendo da `best`, sposta una sola nazione in un territorio libero qualsiasi.
#    Riesci a rendere equo il gioco?
#
# ## Soluzioni
#
# <details><summary>1. La scelta prudente</summary>
#
# Majkop. Anzi, batte il Kuban qualunque cosa facciano gli altri, perché dal Kuban si esce solo passando da
# Majkop. Nella teoria dei giochi si direbbe che è una scelta *dominante*.
#
# </details>

# %% tags=["solution"]
for setup in setups:
    assert worth(setup | {"asia": "mikop"})["asia"] > worth(setup | {"asia": "kuban"})["asia"]

# %% [markdown] tags=["en"]
# <details><summary>2. City sites</summary>
#
# Yes, Egypt leads in both. But second place changes hands: Babylon has it for people, and Asia for sites. How
# fair a map looks depends on what you count.
#
# </details>
# %% [markdown] tags=["it"]
# <details><summary>2. I siti urbani</summary>
#
# Sì, l'Egitto è primo in entrambi. Cambia però il secondo posto: per popolazione va a Babilonia, per siti
# all'Asia. Quanto una mappa sembri equa dipende da che cosa conti.
#
# </details>

# %% tags=["solution"]
assert list(worth(best).nlargest(2).index) == ["egypt", "babylon"]
assert list(worth(best, "city_sites").nlargest(2).index) == ["egypt", "asia"]

# %% [markdown] tags=["en"]
# <details><summary>3. The designer</summary>
#
# Not quite. The best single change moves Egypt to Cyrenaica, where it still leaves the richest nation 28%
# ahead of the poorest. Balancing a map is hard, because moving one start shifts everybody's borders.
#
# </details>
# %% [markdown] tags=["it"]
# <details><summary>3. L'autore</summary>
#
# Non del tutto. La modifica migliore sposta l'Egitto in Cirenaica, e lascia ancora alla nazione più ricca
# il 28% in più della più povera. Bilanciare una mappa è difficile, perché spostare una partenza muove i
# confini di tutti.
#
# </details>

# %% tags=["solution"]
free = [area for area in graph if area not in best.values()]
moved = {(nation, area): worth(best | {nation: area}) for nation in nations for area in free}
ratios = pd.Series({change: shares.max() / shares.min() for change, shares in moved.items()})
assert ratios.idxmin() == ("egypt", "cyrenaica") and round(ratios.min(), 2) == 1.28

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Advanced Civilization* (Avalon Hill, 1991), rules C-12, C-13 and C-46. Our board merges public
#   transcriptions, and which nation owns several of these start areas rests on a single one.
# - M. Erwig, "The graph Voronoi diagram with applications", *Networks*, 2000. NetworkX has `voronoi_cells`,
#   which gives a tied area to just one of its claimants.
# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Advanced Civilization* (Avalon Hill, 1991), regole C-12, C-13 e C-46. La nostra mappa unisce trascrizioni
#   pubbliche, e per diversi di questi territori di partenza la nazione è indicata da una sola.
# - M. Erwig, "The graph Voronoi diagram with applications", *Networks*, 2000. NetworkX offre
#   `voronoi_cells`, che assegna un territorio conteso a uno solo dei pretendenti.
