# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Does the first player win more often?
#
# In Thebes the time markers are stacked at random, and whoever ends up on top starts (T-04). That player has
# the first pick of the face-up cards. Afterwards the turn always goes to whoever is furthest behind in time
# (T-13), which ought to even things out. But does it?
#
# Suppose that your club keeps a score book. In this season's ten games for two, the player who started won
# **seven**. Somebody proposes a house rule to compensate the other player, and the meeting wants your
# opinion.
#
# > **Make a guess.** Is seven out of ten good evidence? And how many games would it take to know the first
# > player's true share of the wins to within one percentage point?
#
# ## Twenty seasons in a few seconds
#
# People differ in skill, and get tired. So we seat two copies of the same bot, which makes the order of play
# the only lasting difference between them, and let them play 200 games. Choose *Run ▸ Run All Cells*.

# %% [markdown] tags=["it"]
# # Chi comincia vince più spesso?
#
# In Thebes i segnatempo si incolonnano a caso, e comincia chi si ritrova in cima (T-04). È il primo a
# scegliere fra le carte scoperte. Da lì in poi il turno spetta sempre a chi è più indietro sulla linea del
# tempo (T-13), il che dovrebbe pareggiare i conti. Ma sarà vero?
#
# Immagina che il tuo circolo tenga un registro. Nelle dieci partite a due di questa stagione, chi ha
# cominciato ne ha vinte **sette**. Qualcuno propone una regola della casa per risarcire l'altro giocatore,
# e l'assemblea vuole il tuo parere.
#
# > **Prova a indovinare.** Sette su dieci è una buona prova? E quante partite servirebbero per conoscere la
# > vera quota di vittorie di chi comincia, con un errore di un solo punto percentuale?
#
# ## Venti stagioni in pochi secondi
#
# Le persone non sono tutte brave allo stesso modo, e si stancano. Mettiamo allora al tavolo due copie dello
# stesso bot, così che l'unica differenza stabile sia l'ordine di gioco, e facciamo giocare loro 200 partite.
# Scegli *Run ▸ Run All Cells*.

# %%
from fractions import Fraction
from math import comb, sqrt

import pandas as pd
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BROWN, GREEN, INK, RED, SAND

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
settings = dict(bots="heuristic", players=2, seed=1, details=True, workers=1, progress=False)
results = gc.simulate("thebes", games=200, **settings)

headings = {
    "game": t("Game", "Partita"),
    "order": t("Order of play", "Ordine di gioco"),
    "score": t("Points", "Punti"),
    "won": t("Won", "Vittoria"),
}
results[list(headings)].astype(int).head(4).rename(columns=headings)

# %% [markdown] tags=["en"]
# There is a row for each player of each game. We need just one number a game: 1 if the first player won, 0
# if the other did, and a half for a shared victory (TR-27). Then we cut the list into seasons of ten games,
# as if twenty clubs had each sent us their score book.

# %% [markdown] tags=["it"]
# C'è una riga per ogni giocatore di ogni partita. A noi basta un numero a partita: 1 se ha vinto chi
# cominciava, 0 se ha vinto l'altro, e mezzo per una vittoria condivisa (TR-27). Poi dividiamo l'elenco in
# stagioni da dieci partite, come se venti circoli ci avessero spedito ciascuno il proprio registro.

# %%
won = results.pivot(index="game", columns="order", values="won")
wins = won[1] / won.sum(axis=1)
seasons = wins.groupby(wins.index // 10 + 1).sum()

assert seasons.max() >= 7 and seasons.min() <= 3

# %%
colours = [GREEN if season >= 7 else RED if season <= 3 else SAND for season in seasons]
figure = go.Figure(go.Bar(x=seasons.index, y=seasons, marker_color=colours))
figure.add_hline(y=5, line_dash="dot")
figure.update_xaxes(title=t("Season of ten games", "Stagione di dieci partite"), dtick=1)
figure.update_yaxes(title=t("Wins by the first player", "Vittorie di chi comincia"), range=[0, 10])
title = t(
    f"With the very same players, a season gives anything from {seasons.min():g} to {seasons.max():g} wins",
    f"Con gli stessi giocatori, in una stagione le vittorie vanno da {seasons.min():g} a {seasons.max():g}",
)
figure.update_layout(title=title, height=380)

# %% [markdown] tags=["en"]
# The green clubs would swear that starting is an advantage, and the red ones that it is a curse. Yet all of
# them played the same game with the same players. Ten games are simply very few.
#
# We can count how few. If the order made no difference, each game would be a toss of a coin. Ten tosses can
# fall in 1,024 ways, all equally likely. How many of them give seven heads or more?

# %% [markdown] tags=["it"]
# I circoli in verde giurerebbero che cominciare è un vantaggio, quelli in rosso che è una maledizione. Eppure
# gioco e giocatori erano gli stessi per tutti. Dieci partite, semplicemente, sono pochissime.
#
# Possiamo fare il conto. Se l'ordine non contasse nulla, ogni partita sarebbe il lancio di una moneta. Dieci
# lanci possono uscire in 1.024 modi, tutti ugualmente probabili. Quanti danno almeno sette teste?


# %%
def at_least(heads, tosses):
    return Fraction(sum(comb(tosses, k) for k in range(heads, tosses + 1)), 2**tosses)


print(f"{at_least(7, 10) * 1024} / 1024 = {float(at_least(7, 10)):.0%}")
assert at_least(7, 10) == Fraction(120 + 45 + 10 + 1, 1024)

# %% [markdown] tags=["en"]
# About one season in six. Your club's record is no more surprising than rolling a six.
#
# ## An answer with its margin
#
# With all the games together we can do better. If the first player won a share $p$ of $n$ games, the true
# share is probably not exactly $p$, but it is probably within this range:

# %% [markdown] tags=["it"]
# Circa una stagione su sei. Il registro del tuo circolo non è più sorprendente di un sei ai dadi.
#
# ## Una risposta con il suo margine
#
# Mettendo insieme tutte le partite possiamo fare di meglio. Se chi comincia ha vinto una quota $p$ di $n$
# partite, difficilmente la quota vera sarà proprio $p$, ma è probabile che cada in questo intervallo:

# %% [markdown]
# $$p \pm 1.96 \sqrt{\frac{p\,(1-p)}{n}}$$

# %% [markdown] tags=["en"]
# This is a **95% confidence interval**: of many such studies, about nineteen in twenty catch the truth
# between their two ends. Let's work it out afresh after every game, and watch it tighten.

# %% [markdown] tags=["it"]
# È l'**intervallo di confidenza al 95%**: su tanti studi come questo, circa diciannove su venti racchiudono
# il valore vero fra i loro estremi. Ricalcoliamolo dopo ogni partita, e guardiamolo stringersi.

# %%
n = wins.index + 1
p = wins.cumsum() / n
margin = 1.96 * (p * (1 - p) / n) ** 0.5
low, high = p - margin, p + margin

assert 0.40 < low.iloc[-1] < 0.5 < high.iloc[-1] < 0.60 and round(margin.iloc[-1], 2) == 0.07

# %%
figure = go.Figure()
figure.add_scatter(x=n, y=low.round(3), line_width=0, showlegend=False)
band = t("95% interval", "Intervallo al 95%")
figure.add_scatter(x=n, y=high.round(3), line_width=0, fill="tonexty", fillcolor=SAND, name=band)
figure.add_scatter(x=n, y=p.round(3), line=dict(color=GREEN, width=3), name=t("So far", "Finora"))
figure.add_hline(y=0.5, line_dash="dot")
figure.update_xaxes(title=t("Games played", "Partite giocate"), range=[10, 200])
figure.update_yaxes(title=t("Wins by the first player", "Vittorie di chi comincia"), tickformat=".0%")
title = t(
    f"After 200 games, the first player's share lies between {low.iloc[-1]:.0%} and {high.iloc[-1]:.0%}",
    f"Dopo 200 partite, la quota di chi comincia sta fra {low.iloc[-1]:.0%} e {high.iloc[-1]:.0%}",
)
figure.update_layout(title=title, height=420, yaxis_range=[0, 1])

# %% [markdown] tags=["en"]
# The band narrows quickly at first, and then ever more slowly. The square root is to blame: to halve the
# margin you need four times the games. One half is still inside, so we have found **no clear difference**.
# That is not a proof of fairness, since an edge of five percentage points could hide in there. But seven
# wins in ten, as a habit, is ruled out.
#
# `gc.study.summary` does this for any table of games. It uses Wilson's interval, a refinement that also
# works for few games. With this many, the two should all but agree. It can also measure the lead in points,
# which tells a narrow win from a rout.

# %% [markdown] tags=["it"]
# La fascia si stringe in fretta all'inizio, poi sempre più piano. È colpa della radice quadrata: per
# dimezzare il margine serve il quadruplo delle partite. La metà è ancora dentro, quindi non abbiamo trovato
# **nessuna differenza chiara**. Non è la prova che il gioco sia equo: lì dentro potrebbe nascondersi un
# vantaggio di cinque punti percentuali. Ma sette vittorie su dieci, come norma, sono escluse.
#
# `gc.study.summary` fa questo conto per qualsiasi tabella di partite. Usa l'intervallo di Wilson, una
# versione più fine che regge anche con poche partite; con così tante, i due dovrebbero quasi coincidere. Sa
# misurare anche il distacco in punti, che distingue una vittoria di misura da una disfatta.

# %%
first = gc.study.summary(results, by="order", lang=LANG).loc[1]
print(f"{first['low']:.0%} … {first['high']:.0%}: {first['verdict']}")
assert abs(first["low"] - low.iloc[-1]) < 0.002 and abs(first["high"] - high.iloc[-1]) < 0.002

# %%
leads = gc.study.summary(results, by="order", of="lead")
assert -4 < leads["low"][1] < 0 < leads["high"][1] < 4

names = {1: t("Plays first", "Gioca per primo"), 2: t("Plays second", "Gioca per secondo")}
title = t("Starting is worth a few points at most", "Cominciare vale al massimo qualche punto")
gc.interval_chart(leads.rename(index=names), title, lang=LANG)

# %% [markdown] tags=["en"]
# ## Testing a house rule: play in pairs
#
# So the meeting drops its compensation, and turns to another proposal: **every exhibition should be worth
# one point more**. How much would scores rise? The effect must be small, and scores swing widely from game
# to game. It is like weighing a letter by stepping on the bathroom scales with it.
#
# But a computer can do something that no club can: play the same evening twice. A *seed* is the number from
# which all of a game's luck is made. With the same seed, the same cards and tokens come up until somebody
# makes a different move. We replay our first 50 games under the house rule, and set each beside its twin.

# %% [markdown] tags=["it"]
# ## Provare una regola della casa: partite appaiate
#
# L'assemblea lascia perdere il risarcimento, e passa a un'altra proposta: **ogni esposizione dovrebbe
# valere un punto in più**. Di quanto salirebbero i punteggi? L'effetto sarà piccolo, mentre i punteggi
# oscillano molto da una partita all'altra. È come pesare una lettera salendoci insieme sulla bilancia del
# bagno.
#
# Un computer, però, sa fare una cosa impossibile per un circolo: giocare due volte la stessa serata. Il
# *seme* è il numero da cui nasce tutta la fortuna di una partita. A parità di seme escono le stesse carte e
# gli stessi gettoni, finché qualcuno non fa una mossa diversa. Rigiochiamo le prime 50 partite con la
# regola della casa, e mettiamo ciascuna accanto alla sua gemella.

# %%
exhibitions = gc.study.component_table("thebes", "exhibitions")
exhibitions["points"] += 1
changed = gc.simulate("thebes", games=50, components={"exhibitions": exhibitions}, **settings)

after = changed.groupby("game")["score"].mean()
before = results.groupby("game")["score"].mean()[after.index]

assert before.corr(after) > 0.8

# %%
ends = [min(before.min(), after.min()) - 2, max(before.max(), after.max()) + 2]
figure = go.Figure()
figure.add_scatter(x=ends, y=ends, mode="lines", line_color=BROWN, name=t("No change", "Nessun effetto"))
dots = dict(color=GREEN, size=9, opacity=0.7, line=dict(color=INK, width=1))
figure.add_scatter(x=before, y=after, mode="markers", marker=dots, name=t("A pair", "Una coppia"))
figure.update_xaxes(title=t("Mean score, published rules", "Punteggio medio, regole pubblicate"))
figure.update_yaxes(title=t("With the house rule", "Con la regola della casa"))
title = t(
    f"Games differ widely, but {(after > before).sum()} of the 50 score more than their twin",
    f"Le partite variano molto, ma {(after > before).sum()} su 50 superano la loro gemella",
)
figure.update_layout(title=title, height=460)

# %% [markdown] tags=["en"]
# A rich game stays rich and a poor one stays poor. Subtract each game from its twin, and the luck that they
# share drops out. The margin of a mean is about $2s/\sqrt{n}$, where the *standard deviation* $s$ says how
# widely the numbers are spread. Here it is both ways: first as if the two lists were strangers, and then
# pair by pair.

# %% [markdown] tags=["it"]
# Una partita ricca resta ricca, una povera resta povera. Sottrai ogni partita dalla sua gemella, e la
# fortuna che hanno in comune sparisce. Il margine di una media è circa $2s/\sqrt{n}$, dove la *deviazione
# standard* $s$ dice quanto sono dispersi i numeri. Eccolo nei due modi: prima come se i due elenchi fossero
# estranei, poi coppia per coppia.

# %%
rise = (after - before).mean()
apart = 2 * sqrt(before.var() + after.var()) / sqrt(50)
paired = 2 * (after - before).std() / sqrt(50)

engine = gc.study.compare(results, changed).iloc[0]
assert abs(engine["low"] - (rise - paired)) < 0.01 and abs(engine["high"] - (rise + paired)) < 0.01
assert paired < rise < apart and 1 < rise < 2 and (apart / paired) ** 2 > 5

table = pd.DataFrame(
    {t("Rise in points", "Aumento in punti"): rise, t("Margin (±)", "Margine (±)"): [apart, paired]},
    index=[t("As strangers", "Da estranee"), t("In pairs", "Appaiate")],
)
print(table.round(1).to_string(decimal=t(".", ",")))

# %% [markdown] tags=["en"]
# The same games, and the same estimate: between one and two points a player. Taken as strangers, they
# cannot even tell a rise from a fall. In pairs they can, and `gc.study.compare` agrees. To do as well
# without pairs, you would need more than five times the games. The trick helps most with a gentle change,
# because twins that part ways early share little luck.
#
# ## Does it depend on who plays?
#
# So far we have heard from one bot, which follows rules of thumb. A better player might make more of the
# first pick, or of the richer exhibitions. The bot `"intermediate"` is stronger, but slower, so we played its
# games beforehand: the same two calls with `bots="intermediate"`, saved with `to_csv`.

# %% [markdown] tags=["it"]
# Stesse partite e stessa stima: fra uno e due punti a giocatore. Trattate da estranee, non distinguono
# nemmeno un aumento da un calo. Appaiate sì, e `gc.study.compare` conferma. Per fare altrettanto senza
# coppie servirebbe più del quintuplo delle partite. Il trucco rende di più con le modifiche leggere, perché
# due gemelle che si separano presto hanno poca fortuna in comune.
#
# ## Dipende da chi gioca?
#
# Finora abbiamo sentito un solo bot, che segue regole pratiche. Un giocatore migliore potrebbe sfruttare di
# più la prima scelta, o le esposizioni più ricche. Il bot `"intermediate"` è più forte ma più lento, quindi
# le sue partite le abbiamo giocate prima: le stesse due chiamate con `bots="intermediate"`, salvate con
# `to_csv`.


# %%
def findings(results, changed):
    share = gc.study.summary(results, by="order").loc[1]
    lead = gc.study.summary(results, by="order", of="lead").loc[1]
    rise = gc.study.compare(results, changed).iloc[0]
    return pd.DataFrame([share, lead, rise], index=["share", "lead", "rise"])[["mean", "low", "high"]]


usual = findings(results, changed)
strong = findings(*(pd.read_csv(f"../files/{run}_intermediate.csv") for run in ("seats", "house_rule")))

assert 0.39 < strong["low"]["share"] < 0.5 < strong["high"]["share"] < 0.6
assert -5 < strong["low"]["lead"] < 0 < strong["high"]["lead"] < 4
assert 0 < strong["low"]["rise"] < usual["mean"]["rise"] < strong["high"]["rise"]
assert strong["high"]["rise"] - strong["low"]["rise"] > 2 * (usual["high"]["rise"] - usual["low"]["rise"])

questions = {
    "share": (t("First player's wins", "Vittorie di chi comincia"), "{:.0%} … {:.0%}"),
    "lead": (t("First player's lead", "Distacco di chi comincia"), "{:+.1f} … {:+.1f}"),
    "rise": (t("Rise with the house rule", "Aumento con la regola della casa"), "{:+.1f} … {:+.1f}"),
}
intervals = {
    label: [
        form.format(bot["low"][key], bot["high"][key]).replace(".", t(".", ",")) for bot in (usual, strong)
    ]
    for key, (label, form) in questions.items()
}
pd.DataFrame(intervals, index=["heuristic", "intermediate"]).T

# %% [markdown] tags=["en"]
# **The answer about starting holds**: the stronger bot finds no clear difference either, in wins or in
# points. It confirms the house rule's rise, too. But its twins differ more, so its interval is twice as wide,
# and it would need more pairs to say how large the rise is. **How many games are enough depends on who
# plays.**
#
# Two warnings to take to the meeting. These are bots' games for two, and people may play differently
# again. And an interval is wrong one time in twenty: ask enough questions, and chance will hand you a
# discovery. Check it on a new seed before you believe it.
#
# ## Your turn
#
# 1. How many games bring the margin of a share near one half down to one percentage point? Use the formula.
# 2. After ten seasons, the first player has won 70 of your club's 100 games. It is still seven in ten. Could
#    that be a coin? Use `at_least`.
# 3. You ask twenty unrelated questions about a perfectly fair game, each with its 95% interval. What is the
#    chance of at least one false alarm?

# %% [markdown] tags=["it"]
# **La risposta su chi comincia regge**: nemmeno il bot più forte trova una differenza chiara, né nelle
# vittorie né nei punti. Conferma anche l'aumento dovuto alla regola della casa. Le sue gemelle però
# differiscono di più, così l'intervallo è largo il doppio, e per dire quanto vale l'aumento gli servirebbero
# più coppie. **Quante partite bastano dipende da chi gioca.**
#
# Due avvertenze da portare in assemblea. Sono partite a due fra bot, e le persone potrebbero giocare in un
# altro modo ancora. Inoltre un intervallo sbaglia una volta su venti: se fai abbastanza
# domande, il caso ti regalerà una scoperta. Prima di crederci, verificala con un altro seme.
#
# ## Tocca a te
#
# 1. Quante partite servono perché il margine di una quota vicina alla metà scenda a un punto percentuale?
#    Usa la formula.
# 2. Dopo dieci stagioni, chi comincia ha vinto 70 delle 100 partite del tuo circolo. Sono sempre sette su
#    dieci. Può essere ancora una moneta? Usa `at_least`.
# 3. Fai venti domande indipendenti su un gioco perfettamente equo, ciascuna con il suo intervallo al 95%.
#    Qual è la probabilità di almeno un falso allarme?

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. One percentage point</summary>
#
# 9,604 games. At ten games a season, your club will know in nearly a thousand years.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Un punto percentuale</summary>
#
# 9.604 partite. A dieci partite per stagione, il tuo circolo lo saprà fra quasi mille anni.
#
# </details>

# %% tags=["solution"]
assert (Fraction("1.96") * Fraction(1, 2) / Fraction("0.01")) ** 2 == 9604

# %% [markdown] tags=["en"]
# <details><summary>2. Seventy in a hundred</summary>
#
# Hardly: a coin does that about once in 25,000 tries. Something is going on. But before you blame the
# rules, check that the markers were really stacked at random. If the winner of the last game starts the
# next, you are measuring skill.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Settanta su cento</summary>
#
# Difficile: a una moneta capita circa una volta su 25.000. Qualcosa c'è. Ma prima di accusare le regole,
# controlla che i segnatempo siano stati davvero incolonnati a caso. Se comincia chi ha vinto la partita
# precedente, stai misurando la bravura.
#
# </details>

# %% tags=["solution"]
assert 24_000 < 1 / at_least(70, 100) < 26_000

# %% [markdown] tags=["en"]
# <details><summary>3. Twenty questions</summary>
#
# 64%. Each interval is right with probability 0.95, so all twenty are right with $0.95^{20}$, only 36%.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Venti domande</summary>
#
# Il 64%. Ogni intervallo è giusto con probabilità 0,95, quindi lo sono tutti e venti con $0{,}95^{20}$:
# appena il 36%.
#
# </details>

# %% tags=["solution"]
assert round(1 - 0.95**20, 2) == 0.64

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Thebes*, by Peter Prinz (Queen Games, 2007). Rules T-04, T-13 and TR-27.
# - E. B. Wilson, "Probable inference, the law of succession, and statistical inference" (1927). In books on
#   simulation, playing in pairs is called *common random numbers*.
# - For thousands of games, leave out `workers=1` to use every core, and see `docs/analysis.md` in the
#   project.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Thebes*, di Peter Prinz (Queen Games, 2007). Regole T-04, T-13 e TR-27.
# - E. B. Wilson, "Probable inference, the law of succession, and statistical inference" (1927). Nei testi di
#   simulazione, le partite appaiate si chiamano *numeri casuali comuni*.
# - Per migliaia di partite, togli `workers=1` così da usare tutti i core, e leggi `docs/analysis.md` nel
#   progetto.
