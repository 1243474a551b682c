# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # How do you find the one rule that settles an argument?
#
# It is late, the game is close, and somebody says: "You can't do that." The answer is somewhere in the
# rule book, but nobody remembers where, or which words it uses. Four people wait while one turns pages.
#
# Here you can simply ask. Choose *Run ▸ Run All Cells* and type a question in the box below, in English
# or Italian, typos and all. Press a rule's number to read the rules around it. Each answer says whether
# it is a published rule or our own ruling on a point that the publisher left open.
#
# No artificial intelligence is hiding in the box, and it needs no network. By the end of this chapter you
# will have built a small one yourself, out of a graph and a logarithm.

# %% [markdown] tags=["it"]
# # Come si trova la regola che chiude una discussione?
#
# È tardi, la partita è tirata, e qualcuno dice: «Questo non si può fare». La risposta è da qualche parte
# nel regolamento, ma nessuno ricorda dove, né con quali parole. Uno sfoglia, e gli altri aspettano.
#
# Qui basta chiedere. Scegli *Run ▸ Run All Cells* e scrivi una domanda nella casella qui sotto, in italiano
# o in inglese, anche con qualche refuso. Premi il numero di una regola per leggere quelle vicine. Ogni
# risposta dice se si tratta di una regola pubblicata o di una nostra decisione su un punto lasciato aperto.
#
# Nella casella non si nasconde un'intelligenza artificiale, e non serve la rete. Alla fine del capitolo ne
# avrai costruita una tutta tua, in piccolo, con un grafo e un logaritmo.

# %%
import math
import re

import networkx as nx
import pandas as pd
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BROWN, GREEN, PAPER, SAND

LANG = t("en", "it")
gc.charts.use_template(LANG)

book = gc.rulebook("thebes", lang=LANG)
book.widget(t("can I dig twice at the same site?", "posso scavare due volte nello stesso sito?"))

# %% [markdown] tags=["en"]
# > **Make a guess.** Somebody asks: "What is a congress for in a game?" If the search could keep
# > only one word of that question, which should it be? And what about the word that is worth least?
#
# ## A book is a graph
#
# Make a node for every rule of Thebes, and a node for every word. Join each rule to the words in its text.
# No edge joins two rules, or two words, so the graph has two sides: it is **bipartite**. Seen from the
# side of the words, it is the index at the back of a book. The neighbours of a word are the rules where
# you can look it up.

# %% [markdown] tags=["it"]
# > **Prova a indovinare.** Qualcuno chiede: «A che serve un congresso in una partita?» Se la
# > ricerca potesse tenere una sola parola della domanda, quale dovrebbe essere? E quale vale di meno?
#
# ## Un libro è un grafo
#
# Prendi un nodo per ogni regola di Thebes e un nodo per ogni parola. Collega ogni regola alle parole del suo
# testo. Nessun arco unisce due regole, né due parole: il grafo ha due lati, cioè è **bipartito**. Visto dal
# lato delle parole è l'indice analitico in fondo a un libro. I vicini di una parola sono le regole in cui
# puoi andarla a cercare.


# %%
def words(text):
    return sorted(set(re.findall(r"[^\W\d]+", text.lower())))


rules = [id for id in book if id.startswith("T")]
index = nx.Graph((id, word) for id in rules for word in words(book[id].text))

assert nx.is_bipartite(index)
print(len(rules), t("rules,", "regole,"), len(index) - len(rules), t("words", "parole"))

# %%
few = [t("car", "auto"), t("zeppelin", "dirigibile"), t("trip", "viaggio")]
near = [id for id in rules if any(index.has_edge(id, word) for word in few)]
x = {id: n for n, id in enumerate(near)} | {word: (n + 1) * (len(near) - 1) / 4 for n, word in enumerate(few)}

figure = go.Figure()
for word, id in index.edges(few):
    figure.add_scatter(x=[x[word], x[id]], y=[1, 0], mode="lines", line_color=BROWN, hoverinfo="skip")
for word in few:
    figure.add_annotation(x=x[word], y=1, text=word, bgcolor=GREEN, font_color=PAPER)
for id in near:
    figure.add_annotation(x=x[id], y=0, text=id, bgcolor=SAND)
figure.update_annotations(borderpad=6, showarrow=False).update_xaxes(visible=False).update_yaxes(
    visible=False
)
title = t(
    f"A corner of the graph: three words lead to {len(near)} rules",
    f"Un angolo del grafo: tre parole portano a {len(near)} regole",
)
figure.update_layout(title=title, height=320, showlegend=False)

# %% [markdown] tags=["en"]
# Now the simplest search there is. Start from each word of the question, walk along its edges, and give a
# vote to every rule that you reach. The rules with most votes come first.

# %% [markdown] tags=["it"]
# Ed ecco la ricerca più semplice che ci sia. Parti da ogni parola della domanda, percorri i suoi archi e dai
# un voto a ogni regola che raggiungi. Le regole più votate vengono per prime.


# %%
def search(question, weight):
    votes = dict.fromkeys(rules, 0)
    for word in filter(index.has_node, words(question)):
        for id in index[word]:
            votes[id] += weight(word)
    return sorted(rules, key=lambda id: -round(votes[id], 6))[:3]


def one_vote(word):
    return 1


question = t("What is a congress for in a game?", "A che serve un congresso in una partita?")
for id in search(question, one_vote):
    print(book[id])
assert search(question, one_vote)[0] != "T-63"

# %% [markdown] tags=["en"]
# We wanted T-63, and the winner has nothing to do with congresses. The little words have outvoted the one
# that mattered, and a long rule collects many of them by sheer accident.
#
# ## Rare words say more
#
# The graph already knows which words are little. The **degree** $d(w)$ of a word is its number of edges:
# how many rules use it. A word found in nearly every rule tells you nearly nothing. So, with $N$ rules in
# the book, let a word's vote weigh:

# %% [markdown] tags=["it"]
# Cercavamo la T-63, e quella che vince non parla affatto di congressi. Le paroline hanno messo in
# minoranza l'unica che contava, e una regola lunga ne raccoglie tante per puro caso.
#
# ## Le parole rare dicono di più
#
# Il grafo sa già quali sono le paroline. Il **grado** $d(w)$ di una parola è il numero dei suoi archi, cioè
# delle regole che la usano. Una parola presente in quasi tutte le regole non dice quasi niente. Allora, se
# il libro ha $N$ regole, diamo al voto di una parola questo peso:

# %% [markdown]
# $$\log_2 \frac{N}{d(w)}$$


# %%
def rarity(word):
    return math.log2(len(rules) / index.degree(word))


known = sorted(filter(index.has_node, words(question)), key=rarity)
weights = [round(rarity(word), 2) for word in known]
labels = [t(f"degree {index.degree(word)}", f"grado {index.degree(word)}") for word in known]
figure = go.Figure(go.Bar(y=known, x=weights, text=labels, orientation="h", marker_color=BROWN))
figure.update_yaxes(ticks="outside")
title = t(
    f"“{known[-1]}” weighs {weights[-1] / weights[0]:.0f} times as much as “{known[0]}”",
    f"«{known[-1]}» pesa {weights[-1] / weights[0]:.0f} volte quanto «{known[0]}»",
)
figure.update_xaxes(title=t("Weight of the word's vote, in bits", "Peso del voto della parola, in bit"))
figure.update_layout(title=title, height=420)

# %% [markdown] tags=["en"]
# Think of the weight as a number of yes-or-no answers. A word found in half of the rules halves the
# search, and is worth one *bit*. "Congress" is in a single rule, so it does the whole job alone, while
# "a" does almost none of it. Was that your guess? Let's vote again.

# %% [markdown] tags=["it"]
# Pensa al peso come a un numero di risposte «sì o no». Una parola presente in metà delle regole dimezza la
# ricerca, e vale un *bit*. «Congresso» compare in una regola sola, quindi fa tutto il lavoro da sé, mentre
# «un» non ne fa quasi per niente. Avevi indovinato? Rifacciamo la votazione.

# %%
print(book[search(question, rarity)[0]])
assert search(question, rarity)[0] == "T-63"
assert list(index[known[-1]]) == ["T-63"] and known[-1].startswith("congress")
assert known[0] == t("a", "un")

# %% [markdown] tags=["en"]
# ## One question proves nothing
#
# We chose that example because it works. A fairer trial takes several questions, and writes down the right
# rule for each *before* searching. Here are ten, in the words of the table rather than those of the book.
# We count a success when the right rule is among the first three, and let the real search take part too.

# %% [markdown] tags=["it"]
# ## Una domanda sola non dimostra nulla
#
# Quell'esempio l'abbiamo scelto perché funziona. Una prova più onesta usa diverse domande, e annota la regola
# giusta per ciascuna *prima* di cercare. Eccone dieci, con le parole che si usano al tavolo e non con quelle
# del libro. È un successo se la regola giusta è fra le prime tre. Facciamo gareggiare anche la ricerca vera.

# %%
trial = {
    t("Who goes next?", "A chi tocca adesso?"): "T-13",
    t("Which city do we start in?", "Da quale città si parte?"): "T-02",
    t("Do I keep the car after a trip?", "Dopo il viaggio tengo la macchina?"): "T-21",
    t("What does the blimp do?", "Che cosa fa la mongolfiera?"): "T-22",
    t("Does the sand go back in the bag?", "La sabbia si rimette nel sacchetto?"): "T-51",
    t("What do two spades give me?", "Che cosa mi danno due badili?"): "T-49",
    t("When do I get my permits back?", "Quando riprendo i miei permessi?"): "T-56",
    t("Do I lose the treasures that I exhibit?", "Perdo i tesori che metto in mostra?"): "T-35",
    t("Is there a limit to general knowledge?", "C'è un limite alla conoscenza generica?"): "T-44",
    t("What if we tie for the most points?", "E se finiamo a pari punti?"): "TR-27",
}
methods = {
    t("One word, one vote", "Una parola, un voto"): lambda asked: search(asked, one_vote),
    t("Rare words weigh more", "Le parole rare pesano di più"): lambda asked: search(asked, rarity),
    t("The rule book", "Il regolamento"): lambda asked: [rule.id for rule in book.search(asked, 3)],
}
found = pd.DataFrame(
    {name: {asked: right in ask(asked) for asked, right in trial.items()} for name, ask in methods.items()}
)
plain, weighted, real = found.sum()
assert weighted <= plain < real == len(trial)
assert not found.iloc[[3, 5], :2].any(axis=None)

# %%
marks = found.map(lambda hit: "✓" if hit else "")
cells = go.Heatmap(z=found.astype(int), x=found.columns, y=found.index, text=marks, texttemplate="%{text}")
cells.update(colorscale=[SAND, GREEN], showscale=False, xgap=3, ygap=3, textfont_size=18, hoverinfo="skip")
title = t(
    f"Weighing the words finds {weighted} rules of {len(trial)}; the rule book finds {real}",
    f"Pesando le parole troviamo {weighted} regole su {len(trial)}; il regolamento ne trova {real}",
)
figure = go.Figure(cells).update_yaxes(autorange="reversed", automargin=True)
figure.update_layout(title=title, height=480)

# %% [markdown] tags=["en"]
# So our clever weights did not help! Look at the rows that our searches miss. Players say "blimp" and
# "spades", and the book says "zeppelin" and "shovel". No weighting can help a word that is not in the
# graph at all.
#
# The real search starts from the same idea, and adds four things. It cuts words down to their stems, so that
# "permits" meets "permit". It mends typos. It has lists of synonyms in both languages, and of the ways in
# which players ask for each rule. And when you name a card or a calamity, it asks your question a second
# time about cards or calamities in general, since the answer is often there.
#
# Do not trust its perfect score here: these questions are short and easy. On longer ones that had no part in
# tuning it, the right rule was among the first three nearly nine times in ten. It matches words and does
# not reason, so ask about the rule ("dig without books") rather than describing your whole position.
#
# ## Or ask the referee
#
# There is one more way to find a rule: break it. The engine refuses an illegal move and cites the rule that
# forbids it. Let's try to dig in Greece on the very first turn, and see whether the search agrees.

# %% [markdown] tags=["it"]
# I nostri bei pesi, dunque, non sono serviti! Guarda le righe in cui le nostre ricerche falliscono. Al
# tavolo si dice «mongolfiera» e «badili», il libro dice «dirigibile» e «pala». Nessun peso può aiutare
# una parola che nel grafo non c'è.
#
# La ricerca vera parte dalla stessa idea, e aggiunge quattro cose. Riduce le parole alla radice, così
# «permessi» incontra «permesso». Corregge i refusi. Ha elenchi di sinonimi nelle due lingue, e dei modi
# in cui i giocatori chiedono ciascuna regola. E se nomini una carta o una calamità, ripete la domanda
# parlando di carte o di calamità in generale, perché spesso la risposta è lì.
#
# Non fidarti del suo punteggio pieno: queste domande sono brevi e facili. Su domande più lunghe, mai
# usate per metterla a punto, la regola giusta era fra le prime tre quasi nove volte su dieci. Confronta
# parole e non ragiona: chiedi della regola («scavare senza libri») invece di descrivere tutta la tua
# posizione.
#
# ## Oppure chiedi all'arbitro
#
# C'è un altro modo di trovare una regola: infrangerla. Il motore del gioco rifiuta una mossa illecita e
# cita la regola che la vieta. Proviamo a scavare in Grecia al primo turno, e vediamo se la ricerca è
# d'accordo.

# %%
game = gc.new_game("thebes", seed=1)
try:
    game.play("dig greece 6")
except gc.IllegalAction as refusal:
    cited = book[refusal.rule]

print(cited)
assert cited in book.search(t("what do I need to dig?", "che cosa serve per scavare?"), 3)
assert not index.has_node(t("blimp", "mongolfiera")) and not index.has_node(t("spades", "badili"))

# %% [markdown] tags=["en"]
# A rule that refers to a table brings the table along, worked out from the game's components. And for an
# evening without a screen, the *Player aid* button above gives you the main rules on one page to print.

# %% [markdown] tags=["it"]
# Una regola che rimanda a una tabella la porta con sé, calcolata dai componenti del gioco. E per una
# serata senza schermi, il pulsante *Scheda di aiuto* qui sopra ti dà le regole principali in una pagina
# da stampare.

# %%
print(book["T-24"], book["T-24"].details, sep="\n\n")

# %% [markdown] tags=["en"]
# ## Your turn
#
# Guess first. Then add a cell and find out.
#
# 1. Teach our search the word "blimp": give it the same neighbours as "zeppelin", in `index`. Does
#    `search("blimp", rarity)` now find T-22?
# 2. What would a word weigh if it were in every rule? And how much does a word lose when the number of rules
#    that use it doubles?
# 3. In Civilization you draw Famine, and would love to pass it on. Ask `gc.rulebook("civilization", LANG)`
#    whether you can. Would Epidemic be any different?

# %% [markdown] tags=["it"]
# ## Tocca a te
#
# Prima prova a indovinare. Poi aggiungi una cella e verifica.
#
# 1. Insegna alla nostra ricerca la parola «mongolfiera»: dalle in `index` gli stessi vicini di
#    «dirigibile». Ora `search("mongolfiera", rarity)` trova la T-22?
# 2. Quanto peserebbe una parola presente in tutte le regole? E quanto perde una parola se le regole che la
#    usano raddoppiano?
# 3. In Civilization peschi la Carestia, e la rifileresti volentieri a qualcuno. Chiedi a
#    `gc.rulebook("civilization", LANG)` se puoi. Con l'Epidemia cambierebbe qualcosa?

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. A new word</summary>
#
# Yes: `index.add_edges_from(("blimp", id) for id in list(index["zeppelin"]))`. A synonym is just a second
# node with the same neighbours, and so with the same weight.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Una parola nuova</summary>
#
# Sì: `index.add_edges_from(("mongolfiera", id) for id in list(index["dirigibile"]))`. Un sinonimo è solo un
# secondo nodo con gli stessi vicini, e quindi con lo stesso peso.
#
# </details>

# %% tags=["solution"]
new, old = t("blimp", "mongolfiera"), t("zeppelin", "dirigibile")
index.add_edges_from((new, id) for id in list(index[old]))
assert "T-22" in search(new, rarity) and rarity(new) == rarity(old)
index.remove_node(new)

# %% [markdown] tags=["en"]
# <details><summary>2. A word that is everywhere</summary>
#
# Nothing: the fraction is 1, and its logarithm is 0. That is why we needed no list of words to ignore. Each
# doubling of the degree costs exactly one bit.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Una parola che è dappertutto</summary>
#
# Niente: la frazione vale 1, e il suo logaritmo 0. Ecco perché non ci è servito un elenco di parole da
# ignorare. Ogni raddoppio del grado costa esattamente un bit.
#
# </details>

# %% tags=["solution"]
reach = {"EVERYWHERE": rules, "FEW": rules[:5], "TWICE": rules[:10]}
index.add_edges_from((word, id) for word, ids in reach.items() for id in ids)
assert rarity("EVERYWHERE") == 0 and math.isclose(rarity("FEW") - rarity("TWICE"), 1)
index.remove_nodes_from(reach)

# %% [markdown] tags=["en"]
# <details><summary>3. Passing on a calamity</summary>
#
# Famine stays with whoever drew it, but Epidemic can be traded. Both questions lead to the same general
# rule, C-81, although each calamity has several rules of its own.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Rifilare una calamità</summary>
#
# La Carestia resta a chi l'ha pescata, mentre l'Epidemia si può scambiare. Le due domande portano alla stessa
# regola generale, la C-81, anche se ogni calamità ha diverse regole tutte sue.
#
# </details>

# %% tags=["solution"]
civilization = gc.rulebook("civilization", LANG)
general, famine, epidemic = civilization["C-81"], t("Famine", "Carestia"), t("Epidemic", "Epidemia")
for calamity in (famine, epidemic):
    assert general in civilization.search(t(f"can I trade {calamity}?", f"posso scambiare {calamity}?"), 3)
assert famine in general.text and epidemic in general.details and famine not in general.details

# %% [markdown] tags=["en"]
# ## Sources
#
# - Weighing a word by its rarity: Karen Spärck Jones, "A statistical interpretation of term specificity
#   and its application in retrieval", *Journal of Documentation*, 1972. The rule book uses its
#   descendant, BM25.
# - How to teach the search a word: `docs/rule-book.md`. How it was measured: `docs/benchmarks.md`. The
#   questions, there and here, are model-labelled.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - Pesare una parola secondo la sua rarità: Karen Spärck Jones, «A statistical interpretation of term
#   specificity and its application in retrieval», *Journal of Documentation*, 1972. Il regolamento usa un
#   suo discendente, BM25.
# - Come insegnare una parola alla ricerca: `docs/rule-book.md`. Come è stata misurata:
#   `docs/benchmarks.md`. Le risposte giuste alle domande, lì come qui, sono state indicate da un modello
#   linguistico.
