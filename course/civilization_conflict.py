# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # How many tokens does it take to storm a city?
#
# You are Crete, and your islands are full. Across the water, Thrace has built a city in Athens and left it
# unguarded. In the next three phases you will build a fleet, sail it and fight. No dice will help you or
# betray you: every battle in Advanced Civilization can be worked out before it starts.
#
# > **Make a guess.** A city defends itself as six tokens. How many must you bring to take it, and how many of
# > them will you lose? Would a bigger army lose fewer?
#
# Choose *Run ▸ Run All Cells*. A line marked ✗ is a move that the engine refuses, with its reason.

# %% [markdown] tags=["it"]
# # Quanti token servono per espugnare una città?
#
# Sei Creta, e le tue isole sono piene. Al di là del mare la Tracia ha costruito una città ad Atene, e l'ha
# lasciata sguarnita. Nelle prossime tre fasi armerai una flotta, salperai e darai battaglia. Nessun dado ti
# aiuterà o ti tradirà: in Advanced Civilization ogni scontro si può calcolare prima che cominci.
#
# > **Prova a indovinare.** Una città si difende come sei token. Quanti devi portarne per prenderla, e quanti
# > ne perderai? Un esercito più grande ne perderebbe di meno?
#
# Scegli *Run ▸ Run All Cells*. Una riga con ✗ è una mossa che il motore rifiuta, con il motivo.

# %%
from itertools import cycle, product

import plotly.graph_objects as go

import gamecore as gc
from gamecore.charts import GREEN, RED, SAND
from gamecore.games import civilization

LANG = t("en", "it")
gc.charts.use_template(LANG)


def stage(phase, crete, thrace):
    players = [{"nation": "crete"} | crete, {"nation": "thrace"} | thrace]
    position = {"turn": 8, "phase": phase, "players": players}
    return gc.new_game("civilization", 3, position=position, seed=1, max_turns=8)


def tell(events):
    for event in events:
        if event.rule not in ("C-67", "C-69", "C-73", "C-107", "C-115", "C-116", "C-117"):
            print(f"{event.rule:6}", event.text(LANG))


def play(game, *moves):
    for move in moves:
        if refusal := game.why_not(move):
            print(f"{refusal.rule:6} ✗", refusal.text(LANG))
        else:
            tell(game.play(move))


# %% [markdown] tags=["en"]
# ## Phase 4: ships
#
# Nations take this phase and the next in census order, the largest population first (C-175).
#
# A new ship costs 2 tokens. You can pay from the treasury, by a **levy**, which takes tokens off the board,
# or with one of each (C-33). A levied ship is launched in the area that paid for it. One paid wholly from
# the treasury may start on any coast where you have a token or a city (C-34). You can never have more than
# 4 (C-37).
#
# Each ship from an earlier turn needs 1 token of upkeep, from the treasury or by a levy on the area where it
# lies (C-35). You may refuse: the ship goes back to stock, and can at once be built again elsewhere (C-36).
#
# Crete keeps one old ship, gives up another, tries to build in Athens, and settles for Knossos.

# %% [markdown] tags=["it"]
# ## Fase 4: mantenimento e costruzione delle navi
#
# Questa fase e la prossima si giocano in ordine di censimento, dalla popolazione maggiore in giù (C-175).
#
# Costruire una nave costa 2 token. Puoi pagarli con il tesoro, con una **leva** (o levatura), cioè
# togliendo token dalla mappa, oppure uno e uno (C-33). Una nave pagata con la leva nasce nel territorio che
# l'ha pagata.
# Se paga solo il tesoro, può nascere su qualsiasi costa dove hai un token o una città (C-34). Non puoi mai
# averne più di 4 (C-37).
#
# Mantenere una nave dei turni precedenti costa 1 token, dal tesoro o con una leva dal territorio in cui si
# trova (C-35). Puoi rifiutarti: la nave torna nello stock, e si può subito ricostruire altrove (C-36).
#
# Creta mantiene una vecchia nave, rinuncia a un'altra, prova a costruire ad Atene e ripiega su Cnosso.

# %%
crete = {"tokens": {"knossos": 6, "phaestos": 4, "thera": 1}, "ships": ["thera", "phaestos"], "treasury": 3}
thrace = {"cities": ["athens"], "tokens": {"macedonia": 1, "thrace": 2}, "hand": {"salt": 1, "ochre": 1}}
game = stage("ships", crete, thrace)
assert game.to_move == 0  # C-175

play(game, "keep thera treasury", "scrap phaestos", "build athens treasury", "build knossos both")
play(game, "done", "done")

# %% [markdown] tags=["en"]
# ## Phase 5: movement
#
# On your go, move as many tokens and ships as you like. Cities never move (C-38). Each token may **either**
# walk across one land border **or** board a ship in its area, never both in one turn (C-39). Nothing keeps it
# out of an area: not the population limit, not foreign tokens, not a city (C-41). With Roadbuilding it may
# cross two borders, if nobody else is in the area between (C-40).
#
# A ship follows water borders and may enter 4 areas a turn, or 5 with Cloth Making (C-42). It holds 5 tokens,
# and may pick up and land them at every stop (C-44). It may sail empty or turn back, and nothing blocks it
# (C-43). A token rides only one ship a turn, and must end ashore (C-45).
#
# Ships hug the coast. Entering **open sea**, an area with no land, takes Astronomy, and even then a voyage
# cannot end there (C-46).
#
# Two tokens walk to Knossos, too late to embark. The five who were there already sail for Athens.

# %% [markdown] tags=["it"]
# ## Fase 5: il movimento
#
# Quando tocca a te muovi quanti token e navi vuoi. Le città non si muovono mai (C-38). Ogni token può
# passare in un territorio adiacente via terra **oppure** imbarcarsi su una nave che si trova nel suo
# territorio, mai le due cose nello stesso turno (C-39). Nulla gli impedisce di entrare: né il limite di
# popolazione, né token altrui, né una città (C-41). Con Costruzione di strade può attraversare due confini,
# se nel territorio di mezzo non c'è nessun altro (C-40).
#
# Una nave segue i confini d'acqua e può entrare in 4 territori per turno, o in 5 con Tessitura (*Cloth
# Making*, C-42). Porta fino a 5 token, e a ogni tappa può imbarcarne e sbarcarne (C-44). Può viaggiare vuota
# o tornare indietro, e nulla la blocca (C-43). Un token usa una sola nave per turno, e alla fine deve essere
# a terra (C-45).
#
# Si naviga sotto costa. Per entrare in **mare aperto**, cioè in un territorio senza terra, serve Astronomia,
# e anche così il viaggio non può finire lì (C-46).
#
# Due token vanno a piedi a Cnosso, troppo tardi per imbarcarsi. I cinque che erano già lì salpano per Atene.

# %%
play(game, "walk phaestos knossos 2", "voyage knossos", "load 7", "load 5")
play(game, "sail aegean_sea", "sail thera", "load 1", "sail athens", "anchor")

# %% [markdown] tags=["en"]
# The second ship takes the long way round to collect two more, and uses up its whole range.

# %% [markdown] tags=["it"]
# La seconda nave fa il giro lungo per raccoglierne altri due, e consuma tutto il suo movimento.

# %%
play(game, "voyage thera", "load 1", "sail phaestos", "load 1", "sail sparta", "sail argos", "sail athens")
play(game, "sail thera", "done")
assert game.position()["players"][0]["tokens"]["athens"] == 7

# %% [markdown] tags=["en"]
# ## Phase 6: conflict
#
# Seven Cretans now stand before Athens. First, though, the simpler case: an area with no city.
#
# Nations share an area in peace as long as their tokens together are within its population limit. Above it,
# they fight (C-48). They take turns to remove one token each, and the side with **fewer** begins (C-49).
# Equal sides remove at the same moment, and may wipe each other out (C-50). The fight stops as soon as only
# one side is left, or the area is back within its limit (C-51).
#
# That is a loop, short enough to write down. We check it against the engine on hundreds of battles.

# %% [markdown] tags=["it"]
# ## Fase 6: il conflitto
#
# Ora sette cretesi sono davanti ad Atene. Prima, però, il caso più semplice: un territorio senza città.
#
# Più nazioni convivono in pace finché i loro token, sommati, stanno nel limite di popolazione. Oltre il
# limite c'è conflitto (C-48). A turno ognuna toglie un token, e comincia chi ne ha **di meno** (C-49). Se
# sono pari tolgono simultaneamente, e possono sparire entrambe (C-50). Ci si ferma appena restano i token
# di una sola nazione, o il territorio rientra nel limite (C-51).
#
# È un ciclo, e si scrive in poche righe. Lo confrontiamo con il motore su centinaia di battaglie.


# %%
def fight(mine, theirs, limit):
    weaker_first = [(1, 0), (0, 1)] if mine < theirs else [(0, 1), (1, 0)]
    losses = cycle([(1, 1)] if mine == theirs else weaker_first)
    while mine > 0 and theirs > 0 and mine + theirs > limit:
        my_loss, their_loss = next(losses)
        mine, theirs = mine - my_loss, theirs - their_loss
    return mine, theirs


sizes = range(1, 9)
for mine, theirs, limit in product(sizes, sizes, range(1, 6)):
    left = civilization.conflict({"crete": mine, "thrace": theirs}, limit)
    assert fight(mine, theirs, limit) == (left["crete"], left["thrace"])

# %%
ours, theirs = {"thessaly": 3, "delphi": 2, "corinth": 1}, {"thessaly": 2, "delphi": 2, "corinth": 1}
tell(stage("conflict", {"tokens": ours}, {"tokens": theirs}).log())

# %%
results = [[fight(mine, theirs, 2) for mine in sizes] for theirs in sizes]
assert all(fight(n + 1, n, 2) == (2, 0) and fight(n, n, 2) == (1, 1) for n in range(2, 8))

lead = [[mine - theirs for mine, theirs in row] for row in results]
text = [[f"{mine} : {theirs}" for mine, theirs in row] for row in results]
cells = go.Heatmap(x=list(sizes), y=list(sizes), z=lead, text=text, texttemplate="%{text}", hoverinfo="skip")
figure = go.Figure(cells.update(colorscale=[RED, SAND, GREEN], showscale=False))
figure.update_xaxes(title=t("Your tokens", "I tuoi token"), dtick=1)
figure.update_yaxes(title=t("Their tokens", "I token avversari"), dtick=1, showgrid=False)
title = t("One token more wins the whole area", "Un token in più basta a prendersi tutto il territorio")
key = t("Survivors, yours : theirs, where the limit is 2", "Superstiti, tuoi : avversari, con limite 2")
figure.update_layout(title=dict(text=title, subtitle_text=key), height=460)

# %% [markdown] tags=["en"]
# The log leaves out Corinth, where two nations have one token each: that fits the limit of 2, so nobody
# fights. Elsewhere, notice how costly winning is. If eight tokens meet seven, just two are left. War here
# is mostly a way for both sides to refill their stock.
#
# With three or more sides, removal goes round from the weakest to the strongest (C-52). A holder of
# Metalworking removes after everybody who lacks it, however few its tokens (C-53). Ships neither fight nor
# sink, and Agriculture does not raise the limit in a conflict (C-54).
#
# ### Attacking a city
#
# A city's area has no room for tokens, so all those present, the owner's guards included, first fight until
# one side is left. Attackers cannot join forces (C-55). If that side is foreign and still has **7 or more**
# tokens, the owner replaces the city with 6 tokens from stock, and an ordinary conflict follows (C-56). An
# owner who is short of stock defends with what there is (C-59). With **6 or fewer**, the attackers are all
# removed and the city is untouched (C-57).
#
# The conqueror draws one trade card blindly from the owner's hand, if there is any (C-60), and may
# **pillage**: up to 3 tokens for each city go from the conqueror's own stock to treasury (C-61). The city
# itself is gone, not captured. Pirate cities are attacked in the same way, for pillage but no card (C-63).
# A city lost to a revolt, a calamity or a conversion brings neither (C-62).
#
# Thrace ends its move without sending help. Here is the fall of Athens.

# %% [markdown] tags=["it"]
# Il registro non nomina Corinto, dove due nazioni hanno un token a testa: stanno nel limite di 2, e nessuno
# combatte. Per il resto, nota quanto costa vincere: se otto token ne affrontano sette, ne restano due. Qui
# la guerra serve soprattutto a riempire lo stock di entrambi.
#
# Con tre o più nazioni si toglie a giro, dalla meno numerosa alla più numerosa (C-52). Chi ha Metallurgia
# toglie dopo tutti quelli che non l'hanno, anche se è in minoranza (C-53). Le navi non combattono e non
# affondano, e in un conflitto Agricoltura non alza il limite (C-54).
#
# ### L'attacco a una città
#
# Dove c'è una città non c'è posto per i token: tutti i presenti, compresi quelli in difesa, combattono prima
# fra loro finché resta una sola nazione. Gli attaccanti non si sommano (C-55). Se chi resta è straniero e ha
# ancora **7 o più** token, il difensore sostituisce la città con 6 token dello stock e segue un normale
# conflitto (C-56). Chi ha poco stock difende con quello che ha (C-59). Se invece sono **6 o meno**, gli
# attaccanti vengono tutti eliminati e la città resta intatta (C-57).
#
# Chi espugna la città pesca a caso una carta commercio dalla mano del proprietario, se ne ha (C-60), e può
# **saccheggiare**: per ogni città trasferisce fino a 3 token dal proprio stock al proprio tesoro (C-61). La
# città sparisce, non cambia padrone. Le città pirata si attaccano allo stesso modo, con saccheggio ma senza
# carta (C-63). Una città persa per rivolta, calamità o conversione non dà né l'uno né l'altra (C-62).
#
# La Tracia chiude il movimento senza mandare aiuti. Ecco la caduta di Atene.

# %%
play(game, "done", "pillage 3")
assert game.position()["players"][0]["tokens"]["athens"] == fight(7, 6, 2)[0] == 2

# %%
armies = range(1, 13)
survivors = [fight(army, 6, 2)[0] if army >= 7 else 0 for army in armies]
lost = [army - left for army, left in zip(armies, survivors, strict=True)]
assert survivors == [civilization.conflict({"crete": army}, 2, city="thrace")["crete"] for army in armies]
assert lost == [1, 2, 3, 4, 5, 6] + [5] * 6

figure = go.Figure()
figure.add_bar(x=list(armies), y=lost, text=lost, textangle=0, name=t("Lost", "Persi"), marker_color=RED)
figure.add_bar(x=list(armies), y=survivors, name=t("Survivors", "Superstiti"), marker_color=GREEN)
figure.add_vline(6.5, line_dash="dot", annotation_text=t(" The city falls →", " La città cade →"))
figure.update_xaxes(title=t("Tokens sent against Athens", "Token mandati contro Atene"), dtick=1)
title = t(
    "Six attackers all die; seven or more take the city and lose five",
    "Sei attaccanti muoiono tutti; da sette in su la città cade e ne muoiono cinque",
)
figure.update_layout(title=title, barmode="stack", yaxis_title=t("Tokens", "Token"), height=400)

# %% [markdown] tags=["en"]
# **You need seven, and you lose five**, however many you bring. The defenders are fewer, so they remove
# first, and their sixth token falls before yours does.
#
# Engineering shifts the figures by one. If only the attacker has it, 6 are enough, against 5 defenders. If
# only the owner has it, it takes 8, against 7. If both do, nothing changes (C-58).
#
# Now suppose that Thrace had rushed two guards into Athens. The same seven Cretans meet a very different end,
# which shows why moving last is worth so much.

# %% [markdown] tags=["it"]
# **Ne servono sette, e ne perdi cinque**, per quanti tu ne porti. I difensori sono di meno, quindi tolgono
# per primi, e il loro sesto token cade prima del tuo.
#
# Ingegneria sposta le cifre di uno. Se l'ha solo l'attaccante ne bastano 6, contro 5 difensori. Se l'ha solo
# il proprietario ne servono 8, contro 7. Se l'hanno entrambi non cambia nulla (C-58).
#
# Supponi ora che la Tracia abbia fatto accorrere due token in difesa di Atene. Gli stessi sette cretesi fanno
# tutt'altra fine: ecco perché muovere per ultimi vale tanto.

# %%
guarded = thrace | {"tokens": {"athens": 2, "thrace": 2}}
tell(stage("conflict", {"tokens": {"athens": 7}}, guarded).log())

# %% [markdown] tags=["en"]
# Lead the expedition yourself. Click Knossos, then Athens, choose how many tokens sail, and confirm. Do the
# same from Thera, and press *End my move* if any tokens stay behind. Then step through the battle, one
# token at a time. The islands are small: *Aegean*, at the top of the map, zooms in on them.

# %% [markdown] tags=["it"]
# Guida tu la spedizione. Clicca Cnosso, poi Atene, scegli quanti token salpano e conferma. Fai lo stesso da
# Tera e, se lasci a casa qualche token, premi *Fine del movimento*. Poi segui la battaglia, un token alla
# volta. Le isole sono piccole: per ingrandirle premi *Egeo*, in alto sulla mappa.

# %%
fleet = {"tokens": {"knossos": 5, "thera": 4}, "ships": ["knossos", "thera"]}
gc.table(stage("movement", fleet, thrace), bots={1: "heuristic", 2: "heuristic"}, lang=LANG)

# %% [markdown] tags=["en"]
# ## Your turn
#
# Guess first, then try `fight` or `civilization.conflict`.
#
# 1. Athens has three guards. How many tokens must you bring to take the city?
# 2. Three tokens meet three in an area whose limit is 1. Who survives? And if you alone have Metalworking?
# 3. Can a single ship land seven tokens in Athens in one turn, starting from Thera, which is next to it?
#
# ## Solutions
#
# <details><summary>1. Three guards</summary>
#
# Nine. The guards remove first, so killing three of them costs you two, and seven must be left.
#
# </details>

# %% [markdown] tags=["it"]
# ## Tocca a te
#
# Prima indovina, poi prova con `fight` o `civilization.conflict`.
#
# 1. Atene ha tre token in difesa. Quanti devi portarne per prendere la città?
# 2. Tre token ne incontrano tre in un territorio con limite 1. Chi sopravvive? E se solo tu hai Metallurgia?
# 3. Una sola nave può sbarcare sette token ad Atene in un turno, partendo dalla vicina Tera?
#
# ## Soluzioni
#
# <details><summary>1. Tre token in difesa</summary>
#
# Nove. I difensori tolgono per primi, quindi eliminarne tre te ne costa due, e devono restartene sette.
#
# </details>

# %% tags=["solution"]
left = {army: civilization.conflict({"crete": army, "thrace": 3}, 2, city="thrace") for army in armies}
assert min(army for army in armies if left[army]["crete"]) == 9 and fight(9, 3, 0) == (7, 0)

# %% [markdown] tags=["en"]
# <details><summary>2. Three against three</summary>
#
# Nobody: one each is still too many, and the last two fall together. With Metalworking your rival removes
# first, and one of yours is left.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>2. Tre contro tre</summary>
#
# Nessuno: uno a testa è ancora troppo, e gli ultimi due cadono insieme. Con Metallurgia toglie prima
# l'avversario, e te ne resta uno.
#
# </details>

# %% tags=["solution"]
assert fight(3, 3, 1) == (0, 0)
assert civilization.conflict({"crete": 3, "thrace": 3}, 1, metalworking=["crete"]) == {
    "crete": 1,
    "thrace": 0,
}

# %% [markdown] tags=["en"]
# <details><summary>3. One ship</summary>
#
# Yes, as a ferry. It lands five, goes back and fetches the others, entering only three areas.
#
# </details>

# %% [markdown] tags=["it"]
# <details><summary>3. Una sola nave</summary>
#
# Sì, facendo la spola. Ne sbarca cinque, torna indietro e porta gli altri, entrando in tre soli territori.
#
# </details>

# %% tags=["solution"]
ferry = stage("movement", {"tokens": {"thera": 7}, "ships": ["thera"]}, thrace)
for move in (
    "voyage thera",
    "load 5",
    "sail athens",
    "land 5",
    "sail thera",
    "load 2",
    "sail athens",
    "anchor",
):
    ferry.play(move)
assert ferry.position()["players"][0]["tokens"] == {"athens": 7}

# %% [markdown] tags=["en"]
# ## Sources
#
# - *Advanced Civilization* (Avalon Hill, 1991), rules C-33 to C-63. Checking for the end of a fight after
#   every removal is our ruling, CR-09.
# - For how far ships can go, see [land and sea as two graphs](chapter:graphs_layers).

# %% [markdown] tags=["it"]
# ## Fonti
#
# - *Advanced Civilization* (Avalon Hill, 1991), regole da C-33 a C-63. Controllare dopo ogni rimozione se il
#   conflitto è finito è una decisione nostra, CR-09.
# - Per sapere fin dove arrivano le navi, vedi [terra e mare come due grafi](chapter:graphs_layers).
