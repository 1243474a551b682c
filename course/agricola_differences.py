# %% tags=["source-only"]
from course import t

# %% [markdown] tags=["en"]
# # Agricola: where we differ from the published rules
#
# We play the 2007 base game with the 2009 expansion, following an Italian summary of the expansion. Where the
# summary is silent, the published rules fill the gap. Read this page before you sit down with people who
# learnt from the box.
#
# ## One rule differs
#
# | Rule | Our default | As published | Option for the published rule |
# | --- | --- | --- | --- |
# | Clandestine Work (A-45) | A minor or a major improvement | A major only | `clandestine_major_only=True` |
#
# It changes little. Every card that offers Clandestine Work also offers the Black Market, which plays a minor
# improvement for 1 food less.
# %% [markdown] tags=["it"]
# # Agricola: dove ci scostiamo dal regolamento pubblicato
#
# Giochiamo il gioco base del 2007 con l'espansione del 2009, seguendo un riassunto italiano dell'espansione.
# Dove il riassunto tace, vale il regolamento pubblicato. Leggi questa pagina prima di sederti con chi ha
# imparato dalla scatola.
#
# ## Una sola regola è diversa
#
# | Regola | Da noi | Nel regolamento | Opzione per seguirlo |
# | --- | --- | --- | --- |
# | Lavoro clandestino (A-45) | Miglioramento Piccolo o Grande | Solo Grande | `clandestine_major_only=True` |
#
# Cambia poco. Ogni carta che offre il Lavoro clandestino offre anche il Mercato Nero, che fa giocare un
# Piccolo Miglioramento con 1 cibo in meno.
# %%
import gamecore as gc

LANG = t("en", "it")
me = {"hand": ["horse_trough"], "goods": {"fuel": 1, "food": 1, "stone": 1}}
position = {"round": 1, "players": [me, {"hand": []}]}

for published in False, True:
    game = gc.new_game("agricola", position=position, level=2, clandestine_major_only=published, seed=1)
    game.play("special clandestine_work")
    refusal = game.why_not("play horse_trough")
    verdict = t("refused", "rifiutato") if refusal else t("allowed", "permesso")
    print(f"clandestine_major_only={published}:", t("minor", "Piccolo Miglioramento"), verdict)
    assert bool(refusal) == published

offers = gc.study.component_table("agricola", "special_action_cards")["actions"]
assert all("black_market" in actions for actions in offers if "clandestine_work" in actions)

# %% [markdown] tags=["en"]
# ## Two options that are off unless you ask
#
# - `cooking_needs_fuel=True` is the variant in which a cooking improvement must first be lit. Which
#   cards it covers is our own ruling (AR-31).
# - `designed_cards=True` also deals three minor improvements that we made up, to show conditions that the
#   summary explains but no published card uses (AR-34).
#
# ## The cards
#
# Every published card is in: the base game's decks E, I and K, and the expansion's. All three decks are
# shuffled together, unless the option `decks` names fewer (AR-35). Card texts are in our
# own words, and so are most of the Italian names.
# %% [markdown] tags=["it"]
# ## Due opzioni spente, se non le chiedi
#
# - `cooking_needs_fuel=True` è la variante in cui i Miglioramenti di Cottura vanno prima accesi. A
#   quali carte si applica è una nostra interpretazione (AR-31).
# - `designed_cards=True` distribuisce anche tre Piccoli Miglioramenti inventati da noi, per mostrare
#   condizioni che il riassunto spiega ma che nessuna carta pubblicata usa (AR-34).
#
# ## Le carte
#
# Ci sono tutte le carte pubblicate: i mazzi E, I e K del gioco base e quelle dell'espansione. I tre mazzi si
# mescolano insieme, a meno che l'opzione `decks` ne indichi meno (AR-35). I testi
# delle carte sono scritti con parole nostre, e nostri sono anche quasi tutti i nomi italiani.
# %%
options = gc.new_game("agricola", seed=1).position()["options"]
assert not (options["clandestine_major_only"] or options["cooking_needs_fuel"] or options["designed_cards"])

cards = gc.study.component_table("agricola", "cards")
designed = cards["basis"] == "designed"
held = cards[~designed]["deck"].value_counts()
print(t("Major improvements:", "Grandi Miglioramenti:"), held["major"])
print(t("Minor improvements, base game:", "Piccoli Miglioramenti del gioco base:"), held["base"])
print(t("Occupations:", "Occupazioni:"), held["occupation"])
print(t("Minor improvements, expansion:", "Piccoli Miglioramenti dell'espansione:"), held["moor"])
print(t("Made up:", "Inventate:"), ", ".join(cards[designed][f"name_{LANG}"]))
assert held["major"] == 24 and designed.sum() == 3

# %% [markdown] tags=["en"]
# ## Where the summary is too brief
#
# On these points we follow the published game.
#
# - The summary has you pay food for a horse. With three or four players it is free.
# - It puts all the new majors under the old ones. Four of them make two piles of their own.
# - It lets only two majors cook horses. A few minor improvements do so too, such as the Horse Butcher.
# - Its wording would allow a special action with only sick people at home. We ask for a healthy adult,
#   though our source for that is the revised edition.
# %% [markdown] tags=["it"]
# ## Dove il riassunto è troppo sbrigativo
#
# Su questi punti seguiamo il gioco pubblicato.
#
# - Il riassunto fa pagare del cibo per il cavallo. In tre o in quattro giocatori è gratis.
# - Mette tutti i nuovi Grandi Miglioramenti sotto i vecchi. Quattro di loro formano due pile a parte.
# - Fa cuocere i cavalli solo a due Grandi Miglioramenti. Lo fanno anche alcuni Piccoli, come la Macelleria
#   equina.
# - Alla lettera, permetterebbe un'Azione Speciale con soli malati in casa. Noi chiediamo un adulto sano
#   anche se la nostra fonte su questo è l'edizione riveduta.


# %%
def staged(me, players=2):
    position = {"round": 5, "players": [me | {"hand": []}, *[{"hand": []}] * (players - 1)]}
    return gc.new_game("agricola", position=position, level=2, seed=1)


assert [n for n in (2, 3, 4, 5) if not staged({}, n).why_not("special horse_market")] == [3, 4]
assert [top for top, _ in staged({}).position()["majors"][10:]] == ["peat_charcoal_kiln", "foresters_lodge"]
assert staged({"played": ["horse_butcher"], "goods": {"horse": 1}}).why_not("cook horse") is None
assert staged({"sick": 2}).why_not("special hiring_fair").rule == "A-33"

# %% [markdown] tags=["en"]
# ## What a screen does differently
#
# - You never place animals. A herd has room if any arrangement of it would (AR-23).
# - "At any time" means at your own decisions, and once more before scoring (AR-32, AR-25). A card that can
#   be played out of turn is offered only to whoever may hold it (AR-33).
# - Feeding pays all the food that you have, up to the need, and heating uses fuel before wood.
#
# ## What we could not check
#
# No printed copy was at hand. The nine start cards come from the revised edition, and we assume that they
# did not change. Five rules are recalled from memory. So is the price of an
# occupation on the extra space for five players. If your box says otherwise, trust the box.
# %% [markdown] tags=["it"]
# ## Che cosa cambia sullo schermo
#
# - Non piazzi mai gli animali. Hanno posto se esiste un modo qualsiasi di sistemarli (AR-23).
# - «In ogni momento» vuol dire quando tocca a te decidere, e un'ultima volta prima del conteggio (AR-32,
#   AR-25). Una carta che si può giocare fuori turno è offerta solo a chi può averla in mano (AR-33).
# - Per sfamare si paga tutto il cibo che hai, fino al fabbisogno; per riscaldare si usa il combustibile
#   prima del legno.
#
# ## Che cosa non abbiamo potuto verificare
#
# Non avevamo sottomano una copia stampata. Le nove carte Iniziali vengono dall'edizione riveduta, e
# supponiamo che non siano cambiate. Cinque regole sono ricordate a memoria: e A-116.
# Lo stesso vale per il prezzo di un'Occupazione sullo spazio aggiuntivo per cinque giocatori. Se la tua
# scatola dice altro, fidati della scatola.
# %%
me = {"goods": {"food": 3, "fuel": 1, "wood": 2}}
game = gc.new_game("agricola", position={"round": 4, "phase": "harvest", "players": [me, {}]}, seed=1)
game.play("feed")
game.play("heat 2")
assert game.position()["players"][0]["goods"] == {"wood": 1}

book = gc.rulebook("agricola", LANG)
for rule in "A-17", "A-38", "A-93", "A-94", "A-116":
    print(book[rule])
