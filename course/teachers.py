# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Can each student get a different sheet?
#
# Give thirty students the same problem, and by the evening one solution has gone round the class. Give them
# thirty different problems, and you have thirty keys to work out. There is a way out: write the *recipe* for
# a problem once, and let each student's name decide the numbers.
#
# In this chapter you write a kind of exercise, set questions on your own map, collect a class's answers, and
# open a lesson of your own. If you would rather not program, the tab **For teachers** of any sheet does the
# printing and collecting for our ready-made kinds.
#
# ## A question is a short function
#
# Here is a recipe. A bag holds some sand and some artifacts, and you draw a few tokens without putting any
# back. What is the chance of nothing but sand? The function gets a random generator, `rng`, picks the three
# numbers, and returns the question, its answer and a worked solution. What stands between dollar signs
# becomes a formula.

# %% [markdown] tags=["it"]
# # Si può dare a ogni studente una scheda diversa?
#
# Assegna lo stesso problema a trenta studenti, ed entro sera una sola soluzione avrà fatto il giro della
# classe. Assegnane trenta diversi, e avrai trenta soluzioni da calcolare. Una via d'uscita c'è: scrivere una
# volta sola la *ricetta* del problema, e lasciare che sia il nome di ciascuno a deciderne i numeri.
#
# In questo capitolo scrivi un tipo di esercizio, prepari domande su una tua mappa, raccogli le risposte di
# una classe e apri una lezione tutta tua. Se preferisci non programmare, la pagina **Per chi insegna** di
# ogni scheda stampa e raccoglie per te gli esercizi già pronti.
#
# ## Una domanda è una breve funzione
#
# Ecco una ricetta. Un sacchetto contiene sabbia e reperti, e tu peschi qualche gettone senza rimetterne
# dentro nessuno. Qual è la probabilità di trovare solo sabbia? La funzione riceve un generatore casuale,
# `rng`, sceglie i tre numeri e restituisce la domanda, la risposta e lo svolgimento. Quello che sta fra due
# segni di dollaro diventa una formula.

# %%
import re
import shutil
import tempfile
from fractions import Fraction
from math import comb, perm, prod
from pathlib import Path
from random import Random

import networkx as nx
import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import BROWN, GREEN

LANG = t("en", "it")
gc.charts.use_template(LANG)


# %%
def only_sand(rng):
    sand, finds, draws = rng.randint(10, 16), rng.randint(5, 12), rng.randint(2, 4)
    text = t(
        f"A bag holds {sand} sand tokens and {finds} artifacts. You draw {draws}. "
        "What is the chance of only sand?",
        f"Un sacchetto contiene {sand} gettoni sabbia e {finds} reperti. Ne peschi {draws}. "
        "Qual è la probabilità che siano tutti sabbia?",
    )
    chance = Fraction(comb(sand, draws), comb(sand + finds, draws))
    steps = r" \cdot ".join(rf"\frac{{{sand - k}}}{{{sand + finds - k}}}" for k in range(draws))
    return gc.Question(text, chance, f"$${steps} = {chance}$$", title=t("Only sand", "Solo sabbia"))


# %% [markdown] tags=["en"]
# There are 7 choices for the sand, 8 for the artifacts and 3 for the draws: 168 questions in all.
#
# > **Make a guess.** With 168 questions and 30 students, how likely is it that two of them get the very
# > same one? One in ten, even odds, or nine in ten?
#
# ## The name is the seed
#
# A computer's luck is a fixed sequence that starts from a **seed**. The same seed always gives the same
# numbers, and a name or a student number will do as a seed. So nobody needs to store the questions: they
# can be made again at any time, on any computer.

# %% [markdown] tags=["it"]
# Ci sono 7 scelte per la sabbia, 8 per i reperti e 3 per i gettoni pescati: in tutto 168 domande.
#
# > **Prova a indovinare.** Con 168 domande e 30 studenti, quanto è probabile che a due di loro capiti
# > proprio la stessa? Una volta su dieci, una su due o nove su dieci?
#
# ## Il nome fa da seme
#
# Il caso, in un computer, è una successione fissa che parte da un **seme**. Lo stesso seme dà sempre gli
# stessi numeri, e come seme va benissimo un nome o una matricola. Non serve quindi conservare le domande:
# si possono ricreare in ogni momento, su qualsiasi computer.

# %%
for student in ["1001", "1002", "1001"]:
    print(student, only_sand(Random(student)).text)

assert only_sand(Random("1001")) == only_sand(Random("1001")) != only_sand(Random("1002"))

# %% [markdown] tags=["en"]
# Hand the function to `gc.exercises`, and it is treated like one of ours. Here it shares a sheet with two
# ready-made kinds on Thebes' bags. The seed now also includes the kind and the set number, `edition`, so the
# figures differ from those above. Try an answer: a fraction, a decimal and a percentage are all understood.
# Then press **Show the solution** to see your formula.

# %% [markdown] tags=["it"]
# Passa la funzione a `gc.exercises`, e sarà trattata come una delle nostre. Qui divide la scheda con due
# tipi già pronti sui sacchetti di Thebes. Ora nel seme entrano anche il tipo e il numero della serie,
# `edition`, perciò i numeri non sono quelli di prima. Prova a rispondere: vanno bene una frazione, un
# decimale o una percentuale. Poi premi **Mostra la soluzione** per vedere la tua formula.

# %%
sheet = gc.exercises("thebes", [only_sand, "expectation", "conditional"], seed=1001, edition=3, lang=LANG)
sheet

# %% [markdown] tags=["en"]
# ## Different, but how different?
#
# The names do not take turns: each draws its question on its own, so two may draw the same. This is the
# *birthday problem*. With $N$ possible sheets, the second student avoids the first with chance $1 - 1/N$, the
# third avoids both with chance $1 - 2/N$, and so on. The chance of at least one pair of twins among $n$
# students is what is left over:

# %% [markdown] tags=["it"]
# ## Diverse, ma quanto?
#
# I nomi non si mettono d'accordo: ognuno estrae la sua domanda per conto proprio, e due possono estrarre la
# stessa. È il *problema dei compleanni*. Con $N$ schede possibili, il secondo studente evita il primo con
# probabilità $1 - 1/N$, il terzo li evita entrambi con probabilità $1 - 2/N$, e così via. La probabilità di
# almeno una coppia di schede gemelle fra $n$ studenti è quello che resta:

# %% [markdown]
# $$P = 1 - \prod_{k=1}^{n-1} \left(1 - \frac{k}{N}\right)$$


# %%
def twins(students, sheets):
    return 1 - prod(1 - k / sheets for k in range(students))


questions = len({only_sand(Random(seed)).text for seed in range(3000)})
one, two = twins(30, questions), twins(30, perm(questions, 2))
assert questions == 7 * 8 * 3 == 168 and perm(questions, 2) == 28056
assert 0.9 < one < 1 and two < 0.02

# %%
sizes = list(range(1, 101))
figure = go.Figure()
for count, colour, label in [
    (1, BROWN, t("One question each", "Una domanda a testa")),
    (2, GREEN, t("Two questions each", "Due domande a testa")),
]:
    chances = [round(twins(size, perm(questions, count)), 4) for size in sizes]
    figure.add_scatter(x=sizes, y=chances, name=label, line=dict(color=colour, width=3))
    figure.add_annotation(x=75, y=chances[74], text=label, font_color=colour, yshift=20, showarrow=False)
figure.add_vline(x=30, line_dash="dot")
figure.update_xaxes(title=t("Students in the class", "Studenti della classe"))
figure.update_yaxes(title=t("Chance of two equal sheets", "Probabilità di due schede uguali"))
title = t(
    f"For 30 students, a second question cuts the chance of twins from {one:.0%} to {two:.0%}",
    f"Con 30 studenti, una seconda domanda porta il rischio di gemelle dal {one:.0%} al {two:.0%}",
)
figure.update_layout(title=title, height=440, showlegend=False, yaxis=dict(tickformat=".0%", range=[0, 1.12]))

# %% [markdown] tags=["en"]
# **More than nine times in ten**, two students share their question. Was that your guess? It surprises
# most people, because 30 students make 435 pairs. The cure is cheap: ask twice. A sheet avoids repeating a
# question, so there are 168 × 167 sheets of two, and twins become rare.
#
# Do real sheets behave like that? Let's print some for 100 students and count the different questions. Each
# question is missed by everybody with chance $(167/168)^{100}$, so we expect about 76 to turn up.

# %% [markdown] tags=["it"]
# **Più di nove volte su dieci** due studenti hanno la stessa domanda. Avevi indovinato? Sorprende quasi
# tutti, ma 30 studenti formano ben 435 coppie. Il rimedio costa poco: fare due domande. Una scheda evita di
# ripetersi, quindi le schede da due sono 168 × 167, e le gemelle diventano rare.
#
# Le schede vere si comportano così? Prepariamole per 100 studenti e contiamo le domande diverse. Ogni
# domanda ha probabilità $(167/168)^{100}$ di non capitare a nessuno: ce ne aspettiamo quindi circa 76.

# %%
scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
gc.exercises("thebes", only_sand, lang=LANG).save_sheets(folder / "sheets.html", range(1001, 1101))
printed = re.findall(r"<p>(.*?)</p>", (folder / "sheets.html").read_text(encoding="utf-8"))
print(t("Different questions:", "Domande diverse:"), len(set(printed)))

assert comb(30, 2) == 435 and round(168 * (1 - (167 / 168) ** 100)) == 76
assert len(printed) == 100 and abs(len(set(printed)) - 76) < 10

# %% [markdown] tags=["en"]
# ## One code out, one table back
#
# For paper, `save_sheets` and `save_key` write pages to print. For screens, give your class the sheet's
# **code**. It stands for your kinds, their order and the set, so each student sees the questions of their
# printed sheet, and no tab with the key. In the app, our own kinds also travel as a link. Your function lives
# in Python, so it goes to the class in a notebook.
#
# Let's play two students. Each opens the code, reads the first question, and hands in a file. One of them
# forgets that the tokens stay out of the bag. `collect` rebuilds each sheet from its name, and marks it
# again.

# %% [markdown] tags=["it"]
# ## Parte un codice, torna una tabella
#
# Per la carta, `save_sheets` e `save_key` scrivono pagine da stampare. Per lo schermo, dai alla classe il
# **codice** della scheda. Riassume i tipi scelti, il loro ordine e la serie: ogni studente vede le domande
# della sua scheda stampata, e non la pagina con le soluzioni. Nell'app, per i nostri tipi basta anche un
# link. La tua funzione invece vive in Python, e arriva alla classe dentro un notebook.
#
# Facciamo la parte di due studenti. Ognuno apre il codice, legge la prima domanda e consegna un file. Uno dei
# due dimentica che i gettoni restano fuori dal sacchetto. `collect` ricrea ogni scheda dal nome e la
# ricorregge.

# %%
print(t("Code:", "Codice:"), sheet.code)
(folder / "class").mkdir(exist_ok=True)
for student, stays_out in [(1001, True), (1002, False)]:
    theirs = gc.exercises("thebes", [only_sand], code=sheet.code, seed=student, lang=LANG)
    sand, finds, draws = map(int, re.findall(r"\d+", repr(theirs).splitlines()[1])[1:])
    gone = range(draws) if stays_out else [0] * draws
    theirs.answer(1, prod(Fraction(sand - k, sand + finds - k) for k in gone))
    theirs.save_results(folder / "class" / f"{student}.csv")

marks = sheet.collect(folder / "class", students=[1001, 1002, 1003])
assert list(marks["Right"][:2]) == [1, 0]
shown = marks[["Student", "Right", "Out of", "Note"]].astype(object).fillna("")
shown.set_axis(t(shown.columns, ["Studente", "Giuste", "Su", "Nota"]), axis="columns")

# %% [markdown] tags=["en"]
# The third student on the list has handed nothing in, and the table says so. Keep in mind that these are
# exercises, not an exam: a determined student can open the same questions elsewhere and read the solutions.
#
# ## Your own map
#
# Put a graph in the game's place, and you get five kinds without writing any: `route`, `reach`,
# `components`, `chokepoints` and `dijkstra`. These islands are a small table of roads and ferries, made up
# for the course; [the chapter on your own map](chapter:graphs_own_map) shows how to read yours.

# %% [markdown] tags=["it"]
# Il terzo studente dell'elenco non ha consegnato nulla, e la tabella lo segnala. Ricorda però che sono
# esercizi, non un esame: chi ci si mette può riaprire altrove le stesse domande e leggere le soluzioni.
#
# ## La tua mappa
#
# Metti un grafo al posto del gioco, e hai cinque tipi di esercizio senza scriverne nessuno: `route`, `reach`,
# `components`, `chokepoints` e `dijkstra`. Queste isole sono una piccola tabella di strade e traghetti,
# inventata per il corso; [il capitolo sulla tua mappa](chapter:graphs_own_map) spiega come leggere la tua.

# %%
roads_file = t("../files/islands.csv", "../files/isole.csv")
places_file = t("../files/island_places.csv", "../files/isole_luoghi.csv")
islands = gc.maps.load(roads_file, places=places_file, lang=LANG)
gc.exercises(islands, ["dijkstra", "route", "chokepoints"], seed=1001, lang=LANG)

# %% [markdown] tags=["en"]
# Would NetworkX pass? We read the two ends from a `route` question, and hand in its shortest path.

# %% [markdown] tags=["it"]
# NetworkX passerebbe la prova? Leggiamo partenza e arrivo da una domanda `route`, e consegniamo il suo
# cammino minimo.

# %%
trial = gc.exercises(islands, "route", seed=1002, lang=LANG)
question = repr(trial).splitlines()[1]
start, end = sorted((place for place in islands if place in question), key=question.index)
way = nx.shortest_path(islands, start, end, weight="cost")
print(question, " → ".join(way), trial.answer(1, way), sep="\n")
assert trial.score == 1

# %% [markdown] tags=["en"]
# ## Your own lesson
#
# Exercises test; a lesson leads, a step at a time. It is a plain text file, and needs no programming. Each
# line is a name, a colon and a value, and `it:` adds the Italian. A step can say something, ask, foresee a
# wrong answer and reply to it. A `check` line states a fact that the map must bear out, so a slip of yours
# is caught before any student sees it. Here is the first step of one.

# %% [markdown] tags=["it"]
# ## La tua lezione
#
# Gli esercizi mettono alla prova; una lezione accompagna, un passo alla volta. È un semplice file di testo, e
# non occorre programmare. Ogni riga ha un nome, i due punti e un valore, e `it:` aggiunge l'italiano. Un
# passo può spiegare, chiedere, prevedere una risposta sbagliata e ribattere. Una riga `check` afferma un
# fatto che la mappa deve confermare, così una tua svista viene fuori prima che la veda uno studente. Ecco
# un primo passo. Questa lezione è bilingue, e usa le stesse isole con i nomi inglesi: Harbour è il Porto,
# Abbey l'Abbazia, Mill il Mulino e Orchard il Frutteto.

# %%
lesson = Path("../files/island_lesson.txt").read_text(encoding="utf-8")
print(lesson[lesson.index("map:") : lesson.rindex("step:")].strip())

# %%
gc.lesson("../files/island_lesson.txt", lang=LANG)

# %% [markdown] tags=["en"]
# Answer 4 first, to hear the reply, and then go on to the step with a picture. Students without Jupyter
# choose the same files in the app, under **Open a teacher's own lesson**. A lesson can also sit on a game's
# table and ask for real moves: `my_lesson.txt`, in the same folder, is one to copy.
#
# ## Will it still work next year?
#
# This chapter is full of `assert` lines, and its outputs are saved. The tool **nbval** runs a notebook again
# and fails any cell whose output has changed. To guard your own handouts, give everything a seed, run all
# cells, and save. Then type `pip install nbval` once, and `pytest --nbval --nbval-current-env` in their
# folder.
#
# ## Your turn
#
# 1. With one `only_sand` question each, how large must a class be before twins are more likely than not?
# 2. Write a kind that asks how many artifacts a dig finds *on average*. Which answers does it accept?
# 3. A storm doubles the days from Mill to Orchard. Does the lesson notice?

# %% [markdown] tags=["it"]
# Rispondi prima 4, per sentire la replica, poi prosegui fino al passo con l'immagine. Chi non ha Jupyter
# sceglie gli stessi file nell'app, alla voce **Apri la lezione di chi ti insegna**. Una lezione può anche
# svolgersi al tavolo di un gioco e chiedere mosse vere: copia `my_lesson.txt`, nella stessa cartella.
#
# ## Funzionerà ancora l'anno prossimo?
#
# Questo capitolo è pieno di righe `assert`, e i suoi risultati sono salvati. Lo strumento **nbval**
# riesegue un notebook e segnala ogni cella il cui risultato è cambiato. Per proteggere le tue dispense,
# dai un seme a tutto, esegui tutte le celle e salva. Poi scrivi una volta `pip install nbval`, e nella
# loro cartella `pytest --nbval --nbval-current-env`.
#
# ## Tocca a te
#
# 1. Con una domanda `only_sand` a testa, quanti studenti servono perché due gemelle siano più probabili
#    che no?
# 2. Scrivi un tipo di esercizio che chieda quanti reperti dà uno scavo *in media*. Quali risposte accetta?
# 3. Una tempesta raddoppia i giorni fra Mill e Orchard. La lezione se ne accorge?

# %% [markdown] tags=["en"]
# ## Solutions
#
# <details><summary>1. Even odds of twins</summary>
#
# Just 16 students. The number grows only like the square root of the number of questions.
#
# </details>

# %% [markdown] tags=["it"]
# ## Soluzioni
#
# <details><summary>1. Gemelle una volta su due</summary>
#
# Bastano 16 studenti. Il numero cresce solo come la radice quadrata del numero delle domande.
#
# </details>

# %% tags=["solution"]
assert twins(15, questions) < 0.5 < twins(16, questions)
assert twins(30, 4 * questions) < 0.5 < twins(32, 4 * questions)

# %% [markdown] tags=["en"]
# <details><summary>2. The average</summary>
#
# Averages add up, so the answer is the number of draws times the share of artifacts. Return it as a
# `Fraction`: students may then give it exactly, or rounded to two decimal places.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. La media</summary>
#
# Le medie si sommano: la risposta è il numero di gettoni pescati per la quota di reperti. Restituiscila come
# `Fraction`: gli studenti potranno darla esatta, oppure arrotondata a due cifre decimali.
#
# </details>


# %% tags=["solution"]
def average(rng):
    draws = rng.randint(2, 9)
    text = t(
        f"You draw {draws} of 29 tokens, of which 13 are artifacts. How many do you find on average?",
        f"Peschi {draws} gettoni su 29, di cui 13 sono reperti. Quanti ne trovi in media?",
    )
    return gc.Question(text, draws * Fraction(13, 29))


for form, score in [("{top}/29", 1), ("{mean:.2f}", 1), ("{top}/28", 0)]:
    trial = gc.exercises("thebes", average, seed=1001, lang=LANG)
    draws = int(re.findall(r"\d+", repr(trial).splitlines()[1])[1])
    mean = sum(k * comb(13, k) * comb(16, draws - k) for k in range(draws + 1)) / comb(29, draws)
    trial.answer(1, form.format(top=13 * draws, mean=mean))
    assert trial.score == score

# %% [markdown] tags=["en"]
# <details><summary>3. The storm</summary>
#
# Yes. The cheapest way to the Abbey now costs 4, so the lesson refuses to open and names the line of its
# `check`. Without that line it would go on teaching 3.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. La tempesta</summary>
#
# Sì. Ora la via più economica per Abbey costa 4: la lezione non si apre, e indica la riga del suo `check`.
# Senza quella riga continuerebbe a insegnare 3.
#
# </details>

# %% tags=["solution"]
for name in ["island_lesson.txt", "island_places.csv", "bow_tie.svg"]:
    shutil.copy(f"../files/{name}", folder)
roads = Path("../files/islands.csv").read_text(encoding="utf-8")
(folder / "islands.csv").write_text(roads.replace("Mill,Orchard,1", "Mill,Orchard,2"), encoding="utf-8")

complaint = ""
try:
    gc.lesson(folder / "island_lesson.txt")
except gc.LessonError as error:
    complaint = str(error)
assert "line 21" in complaint and "the map says 4" in complaint

# %% [markdown] tags=["en"]
# ## Sources
#
# - The birthday problem: William Feller, *An Introduction to Probability Theory and Its Applications*, in the
#   chapter on combinatorial analysis.
# - All the kinds of answer and of step: `docs/exercises.md` and `docs/lessons.md` in gamecore's manual.

# %% [markdown] tags=["it"]
# ## Fonti
#
# - Il problema dei compleanni: William Feller, *An Introduction to Probability Theory and Its
#   Applications*, nel capitolo sul calcolo combinatorio.
# - Tutti i tipi di risposta e di passo: `docs/it/exercises.md` e `docs/it/lessons.md` nel manuale di
#   gamecore.
