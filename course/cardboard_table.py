# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Is there time for one last dig?
#
# It is late at the club, and a game of Thebes is ending on a real table, with real cardboard. Blue has
# finished, and is five points ahead. Red is in Rome in week 44 of 1903, and announces: "I'll go to Egypt,
# and dig for eight weeks." Blue objects. The rule book is somewhere under the coats.
#
# A laptop beside the board can settle this. It can also tell Red the odds, follow the draw, and add up the
# score. None of that needs programming: every tool in this chapter is a form to click on. The code between
# them only shows that their answers are no magic.
#
# > **Make a guess.** For how many weeks may Red dig: six, seven or eight? And is Red more likely to win, or
# > to lose?
#
# ## Enter only what matters
#
# You need not replay the evening. Say where the players are and what they hold, and the other pieces are
# taken to be in the deck and the bags. Choose *Run ▸ Run All Cells*.

# %% [markdown] tags=["it"]
# # C'è tempo per un ultimo scavo?
#
# Al circolo si è fatto tardi, e una partita a Thebes sta finendo su un tavolo vero, con pezzi di cartone.
# Il Blu ha concluso, ed è avanti di cinque punti. Il Rosso è a Roma nella settimana 44 del 1903, e
# annuncia: «Vado in Egitto e scavo per otto settimane». Il Blu protesta. Il regolamento è da qualche parte
# sotto i cappotti.
#
# Un portatile accanto al tabellone può chiudere la discussione. Può anche dire al Rosso le sue probabilità,
# seguire la pescata e sommare i punti. Non serve programmare: ogni strumento di questo capitolo è un modulo
# su cui cliccare. Il codice fra l'uno e l'altro mostra soltanto che nelle loro risposte non c'è magia.
#
# > **Prova a indovinare.** Per quante settimane può scavare il Rosso: sei, sette o otto? Ed è più probabile
# > che vinca o che perda?
#
# ## Inserisci solo quello che conta
#
# Non devi rigiocare tutta la serata. Di' dove sono i giocatori e che cosa possiedono: gli altri pezzi si
# intendono nel mazzo e nei sacchetti. Scegli *Run ▸ Run All Cells*.

# %%
from collections import Counter
from fractions import Fraction
from itertools import combinations

import networkx as nx
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BLUE, BROWN, RED
from gamecore.games import thebes

LANG = t("en", "it")
gc.charts.use_template(LANG)

# %%
red = {"place": "rome", "year": 1903, "week": 44, "general": 2}
red |= {"books": {"egypt": 4, "crete": 2}, "finds": {"crete": [1, 4, 5], "egypt": [2]}}
blue = {"place": "london", "year": 1904, "week": 1}
blue |= {"books": {"egypt": 2, "mesopotamia": 2}, "finds": {"egypt": [1, 3, 6], "mesopotamia": [1, 3, 3, 5]}}
position = {"players": [red, blue], "display": ["car_1", "shovel_1", "assistant_1", "congress_1"]}

game = gc.new_game("thebes", position=position, seed=1)
assert [score.total for score in game.scores()] == [22, 22 + 5]
gc.editor(game, lang=LANG)

# %% [markdown] tags=["en"]
# This is the **position editor**, with tonight's table already entered under *1. Position*. Now put the
# question. Open *2. Move*, choose *Dig*, Egypt and eight weeks, and press *Get the ruling*. You may ask
# about any move, legal or not, and the answer names its rule. Here is the same question in code:

# %% [markdown] tags=["it"]
# Questo è l'**editor di posizioni**, con il tavolo di stasera già inserito in *1. Posizione*. Ora fai la
# domanda. Apri *2. Mossa*, scegli *Scavare*, l'Egitto e otto settimane, e premi *Chiedi il verdetto*. Puoi
# chiedere di qualsiasi mossa, lecita o no, e la risposta cita la sua regola. Ecco la stessa domanda, fatta
# con il codice:

# %%
refusal = game.why_not("dig egypt 8")
print(refusal.rule, refusal.text(LANG))

# %% [markdown] tags=["en"]
# Blue is right. The finish is week 1 of 1904, which you can think of as week 53, and a marker may land on
# it but not pass it (T-58). So Red has nine weeks, and they must pay for the trip as well as the dig
# (TR-25). The trip is a shortest path on the board:

# %% [markdown] tags=["it"]
# Ha ragione il Blu. Il traguardo è la settimana 1 del 1904, che puoi pensare come la settimana 53: il
# segnatempo può arrivarci, ma non superarlo (T-58). Al Rosso restano quindi nove settimane, che devono
# bastare sia per il viaggio sia per lo scavo (TR-25). Il viaggio è un cammino minimo sul tabellone:

# %%
trip = nx.shortest_path(gc.maps.load("thebes"), "rome", "egypt")
weeks = 53 - red["week"] - (len(trip) - 1)

print(" → ".join(game.label(place, LANG) for place in trip))
print(t("Weeks left for digging:", "Settimane che restano per scavare:"), weeks)
assert weeks == 7 and game.why_not("dig egypt 7") is None

# %% [markdown] tags=["en"]
# ## What are the chances?
#
# Seven weeks, then. Red has four books on Egypt and two points of general knowledge, which sets the time
# wheel to six (T-45). At that setting, seven weeks draw five tokens (T-46).
#
# What is still in the bag is no secret. Each site's summary card lists its artifacts (T-67), and those that
# have been found are lying on the table. Take them away from the full bag, and we can list every handful
# that Red might draw. Sand and knowledge tokens count as zero.

# %% [markdown] tags=["it"]
# ## Che probabilità ha?
#
# Sette settimane, dunque. Il Rosso ha quattro libri sull'Egitto e due punti di conoscenza generica, quindi
# regola il chronokel su sei (T-45). Con quel valore, sette settimane fanno pescare cinque gettoni (T-46).
#
# Quel che resta nel sacchetto non è un segreto. La carta riassunto di ogni sito ne elenca i reperti (T-67),
# e quelli già trovati sono in vista sul tavolo. Togliamoli dal sacchetto pieno, e potremo elencare ogni
# manciata che il Rosso potrebbe pescare. La sabbia e i gettoni conoscenza contano zero.

# %%
full = Counter()
for row in gc.study.component_table("thebes", "bags").query("site == 'egypt'").itertuples():
    full[row.value if row.token == "artifact" else 0] += row.count
bag = sorted((full - Counter(red["finds"]["egypt"] + blue["finds"]["egypt"])).elements())

tokens = thebes.tokens_drawn(thebes.knowledge(books=4, general=2), weeks)
handfuls = Counter(map(sum, combinations(bag, tokens)))
odds = {points: Fraction(ways, handfuls.total()) for points, ways in sorted(handfuls.items())}
win = sum(chance for points, chance in odds.items() if points > 5)

print(t("In the bag:", "Nel sacchetto:"), *bag)
print(t("Possible handfuls:", "Manciate possibili:"), handfuls.total())
assert tokens == 5 and odds == thebes.dig_odds("egypt", tokens, bag=bag)
assert 0.3 < win < 0.4 and win < 1 - win - odds[5]

# %%
figure = go.Figure()
for name, colour, shown in [
    (t("Blue wins", "Vince il Blu"), BLUE, range(5)),
    (t("Shared victory", "Vittoria condivisa"), BROWN, [5]),
    (t("Red wins", "Vince il Rosso"), RED, range(6, max(odds) + 1)),
]:
    chances = [round(float(odds[points]), 4) for points in shown]
    figure.add_bar(x=list(shown), y=chances, marker_color=colour, name=f"{name}: {sum(chances):.0%}")
figure.update_xaxes(title=t("Points in Red's five tokens", "Punti nei cinque gettoni del Rosso"), dtick=1)
figure.update_yaxes(title=t("Chance", "Probabilità"), tickformat=".0%")
title = t(
    f"The last dig wins the game {float(win):.0%} of the time",
    f"L'ultimo scavo vince la partita nel {float(win):.0%} dei casi",
)
figure.update_layout(title=title, height=400, barmode="stack")

# %% [markdown] tags=["en"]
# Red is more likely to lose, but it is far from hopeless. The **dig calculator** does this sum at the
# table. Choose Egypt, and enter the books, the general knowledge and the weeks. Then, under *Still in the
# bag*, take out the artifacts that have been found: a 2, a 3 and the 6. (The 1 that Blue holds lay on the
# site, and was never in the bag.) You should get the same bars.

# %% [markdown] tags=["it"]
# È più probabile che il Rosso perda, ma la speranza non manca. Il **calcolatore degli scavi** fa questo
# conto al tavolo. Scegli l'Egitto, e inserisci i libri, la conoscenza generica e le settimane. Poi, sotto
# *Ancora nel sacchetto*, togli i reperti già trovati: un 2, un 3 e il 6. (L'1 del Blu stava sul sito, e nel
# sacchetto non c'è mai stato.) Dovresti ottenere le stesse barre.

# %%
gc.calculator("thebes", "dig", lang=LANG)

# %% [markdown] tags=["en"]
# ## The real bag decides
#
# Now Red reaches into the bag. With `chance="manual"` the engine shuffles nothing and draws nothing: it
# stops and asks what came out. Four tokens are already on the table: sand, a 4, and sand twice more. **Draw
# the last one yourself**, by clicking what it was. Then press *Undo* and try another ending.
#
# You can follow a whole game this way, with the rules checked and the score kept. Tick *At a physical
# table* under *New game*.

# %% [markdown] tags=["it"]
# ## Decide il sacchetto vero
#
# Il Rosso infila la mano nel sacchetto. Con `chance="manual"` il motore non mescola e non pesca nulla: si
# ferma e chiede che cosa è uscito. Quattro gettoni sono già sul tavolo: sabbia, un 4, e altre due volte
# sabbia. **Pesca tu l'ultimo**, cliccando quello che è uscito. Poi premi *Annulla* e prova un altro finale.
#
# Così puoi seguire una partita intera, con le regole controllate e il punteggio sempre aggiornato. In *Nuova
# partita*, spunta *Su un tavolo vero*.


# %%
def last_dig(*found):
    game = gc.new_game("thebes", position=position, chance="manual")
    game.play("dig egypt 7")
    for token in found:
        game.play(f"find {token}")
    return game


gc.table(last_dig("sand", 4, "sand", "sand"), lang=LANG)

# %% [markdown] tags=["en"]
# ## Who won?
#
# Say that the last token is a 3. The game is over, and each line of the score comes with its rule:

# %% [markdown] tags=["it"]
# ## Chi ha vinto?
#
# Diciamo che l'ultimo gettone è un 3. La partita è finita, e ogni voce del punteggio arriva con la sua
# regola:

# %%
ended = last_dig("sand", 4, "sand", "sand", 3)
for seat, score in enumerate(ended.scores()):
    print(f"{ended.label(seat, LANG)}: {score.total}")
    for line in score.lines:
        if line.points:
            print(f"  {line.points:3}  {ended.label(line.id, LANG)} ({line.rule})")

assert ended.is_over and ended.winners == [0]
assert [score.total for score in ended.scores()] == [22 + 4 + 3, 27]

# %% [markdown] tags=["en"]
# Red wins by two points. If no laptop followed the game, the **score pad** does the adding, and works out
# who is the leading expert on each site (T-64). Try it: Red has 19 points of artifacts, with four books on
# Egypt and two on Crete. Blue has 22, with two books on Egypt and two on Mesopotamia.

# %% [markdown] tags=["it"]
# Il Rosso vince di due punti. Se nessun portatile ha seguito la partita, le somme le fa il **segnapunti**,
# che stabilisce anche chi è il massimo esperto di ogni sito (T-64). Provalo: il Rosso ha 19 punti di
# reperti, quattro libri sull'Egitto e due su Creta. Il Blu ne ha 22, con due libri sull'Egitto e due sulla
# Mesopotamia.

# %%
assert [score.lines[0].points for score in ended.scores()] == [19, 22]
gc.calculator("thebes", "score", players=2, lang=LANG)

# %% [markdown] tags=["en"]
# The other games have the same tools. `gc.editor("agricola")` opens an empty farm, and each game has its
# score pad. Civilization also has `gc.calculator("civilization", "conflict")`, and `"shop"` for buying
# cards. If you would rather pass a tablet round, `gamecore app` offers them all without a notebook.
#
# ## Your turn
#
# Use the forms above, or add a cell.
#
# 1. Red says: "In that case I'll dig for only six weeks." Does that cost anything?
# 2. Suppose that Red held a zeppelin, which makes a trip free (T-22). How long could the dig be, and what
#    would be the chance of winning outright?
# 3. One token in Egypt's bag is a book on Mesopotamia, and we counted it as zero. Was that safe? What if
#    Blue had only one book on Mesopotamia?

# %% [markdown] tags=["it"]
# Gli altri giochi hanno gli stessi strumenti. `gc.editor("agricola", lang="it")` apre una fattoria vuota, e
# ogni gioco ha il suo segnapunti. Civilization ha anche
# `gc.calculator("civilization", "conflict", lang="it")`, e `"shop"` per comprare le carte. Se preferisci
# far girare un tablet, `gamecore app` li offre tutti senza notebook.
#
# ## Tocca a te
#
# Usa i moduli qui sopra, oppure aggiungi una cella.
#
# 1. Il Rosso dice: «Allora scavo solo per sei settimane». Ci rimette qualcosa?
# 2. Supponi che il Rosso abbia un dirigibile, che rende gratuito un viaggio (T-22). Quanto potrebbe durare
#    lo scavo, e che probabilità avrebbe di vincere da solo?
# 3. Nel sacchetto dell'Egitto c'è un gettone con un libro sulla Mesopotamia, e l'abbiamo contato zero.
#    Potevamo farlo? E se il Blu avesse un solo libro sulla Mesopotamia?

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. Six weeks</summary>
#
# Nothing. At this setting the wheel gives five tokens for six, seven or eight weeks. The whole argument was
# about weeks that would not have drawn a single token more.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Sei settimane</summary>
#
# Niente. Con quel valore il chronokel dà cinque gettoni per sei, sette o otto settimane. Si è litigato per
# delle settimane che non avrebbero fatto pescare un solo gettone in più.
#
# </details>

# %% tags=["solution"]
assert [thebes.tokens_drawn(6, length) for length in (6, 7, 8)] == [5, 5, 5]

# %% [markdown] tags=["en"]
# <details><summary>2. The zeppelin</summary>
#
# All nine weeks, which draw six tokens. The chance of winning outright rises to nearly one half.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Il dirigibile</summary>
#
# Tutte e nove le settimane, che fanno pescare sei gettoni. La probabilità di vincere da solo sale a quasi
# un mezzo.
#
# </details>

# %% tags=["solution"]
flying = gc.new_game("thebes", position={"players": [red | {"cards": ["zeppelin"]}, blue]}, seed=1)
assert flying.why_not("dig egypt 9 zeppelin") is None and flying.why_not("dig egypt 10 zeppelin")
assert thebes.tokens_drawn(6, 9) == 6
assert (
    0.44 < sum(chance for points, chance in thebes.dig_odds("egypt", 6, bag=bag).items() if points > 5) < 0.5
)

# %% [markdown] tags=["en"]
# <details><summary>3. The book in the bag</summary>
#
# It was safe, because one book does not catch up with Blue's two. Against a single book it would tie:
# Blue's 5 points would become 3 for each player (T-64). That one token would close the whole gap.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Il libro nel sacchetto</summary>
#
# Potevamo, perché un libro non raggiunge i due del Blu. Contro un libro solo, invece, pareggerebbe: i 5
# punti del Blu diventerebbero 3 a testa (T-64). Quell'unico gettone colmerebbe tutto il distacco.
#
# </details>

# %% tags=["solution"]
only_the_book = ["book_mesopotamia", "sand", "sand", "sand", "sand"]
assert [score.total for score in last_dig(*only_the_book).scores()] == [22, 27]

close = gc.new_game(
    "thebes",
    position=position | {"players": [red, blue | {"books": {"egypt": 2, "mesopotamia": 1}}]},
    chance="manual",
)
for move in ["dig egypt 7", *(f"find {token}" for token in only_the_book)]:
    close.play(move)
assert [score.total for score in close.scores()] == [22 + 3, 27 - 5 + 3]

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Thebes*, by Peter Prinz (Queen Games, 2007). Rules T-22, T-45, T-46, T-58, T-64, T-67 and TR-25: look
#   any of them up in [the rule book](chapter:rule_book).
# - [The chapter on the bags](chapter:bags_sand) counts handfuls without listing them.
#   `docs/physical-table.md`, in the project, says what the editor takes for granted.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Thebes*, di Peter Prinz (Queen Games, 2007). Regole T-22, T-45, T-46, T-58, T-64, T-67 e TR-25: le
#   trovi tutte [nel regolamento](chapter:rule_book).
# - [Il capitolo sui sacchetti](chapter:bags_sand) conta le manciate senza elencarle. Nel progetto,
#   `docs/it/physical-table.md` dice che cosa l'editor dà per scontato.
