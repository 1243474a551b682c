"""Civilization in the log: a row for each phase, march, conflict and calamity, and what a nation lost."""

from collections import Counter
from collections.abc import Iterator

from gamecore.engine import Event
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.screens.tolls import Loss, areas_of, losses_in
from gamecore.screens.news import Headline, News, Note, Passage, values_of

# The events that begin or carry on each kind of row. Any other belongs to the row before it.
_KINDS = {
    "taxes": "tax tax_democracy",
    "revolt": "revolt",
    "expansion": "growth short_growth grows_in",
    "census": "census census_military",
    "ships": "build keep scrap",
    "movement": "walk sail load land moved",
    "conflict": "conflict attack repelled",
    "cities": "city city_funded",
    "surplus": "surplus",
    "cards": "draw draw_unseen empty_stacks buy_card",
    "trade": "pass offer claims wants decline deal deal_unseen deal_open deal_unnamed trading_over",
    "calamities": "reveal spared",
    "calamity": "strikes strikes_traded",
    "conversion": "convert",
    "advances": "spend bought",
    "discards": "discard cards_return",
    "ast": "advances stays falls_back",
    "alone": "turn board pieces empty stacks safe_cards neutral chooses starts finish time_up scored wins",
}
_KIND = {f"log.{key}": kind for kind, keys in _KINDS.items() for key in keys.split()}
_SUPPORT = "C-69"  # Cited when a city is reduced for want of tokens, and not by a calamity.
_WORTH_TELLING = "tax growth draw deal spared beneficiary advances stays"


def _kind(event: Event) -> str:
    return "support" if event.rule == _SUPPORT else _KIND.get(event.key, "")


class CivilizationNews(News[CivilizationState]):
    chapter = "log.turn"

    def begins(self, event: Event, lead: Event) -> bool:
        kind, before = _kind(event), _kind(lead)
        if not kind or (kind, before) == ("conflict", "calamity"):  # The barbarians' fights are the calamity.
            return before == "alone"
        if kind in ("movement", "advances"):
            return kind != before or event.seat != lead.seat
        if kind == before == "conflict":
            return bool(event.values["area"] != lead.values["area"])
        return kind != before or kind in ("alone", "calamity", "revolt", "conversion")

    def _cause(self, lead: Event) -> str:
        kind = _kind(lead)
        if self.words.has(f"news.title.{kind}"):
            return self.words(f"news.title.{kind}", **lead.values)
        return self.words.get(f"phase.{kind}") or self.say(lead)

    def headline(self, passage: Passage) -> Headline:
        lead, kind = passage.lead, _kind(passage.lead)
        if kind in ("calamity", "conversion", "revolt"):
            return Headline(self.say(lead), self._detail(passage), lead.seat)
        if kind == "advances":
            return Headline(self.say(passage.events[-1]), seat=lead.seat)
        return Headline(self._cause(lead), self._detail(passage), lead.seat if kind == "movement" else None)

    def _detail(self, passage: Passage) -> str:
        words, kind = self.words, _kind(passage.lead)

        def each(key: str, keys: str) -> str:
            return words.listed(dict.fromkeys(words(key, **event.values) for event in passage.only(keys)))

        match kind:
            case "taxes" | "census":
                return each("part.force", _KINDS[kind])
            case "expansion":
                grown: Counter[str] = Counter()
                for event in passage.only("growth grows_in"):
                    grown[event.values["nation"]] += event.values.get("tokens", 1)
                return words.listed(f"{words.name(nation)} +{tokens}" for nation, tokens in grown.items())
            case "ships":
                counts = {key: len(passage.only(key)) for key in _KINDS[kind].split()}
                return words.listed(words(f"news.{key}", n=n) for key, n in counts.items() if n)
            case "movement":
                ends = values_of(passage.only("walk land"), "end", "area")
                return words("news.to", areas=ends) if ends else ""
            case "cities":
                return each("news.city", _KINDS[kind])
            case "trade":
                pairs = (
                    sorted(values_of([deal], "nation", "other"))
                    for deal in passage.only("deal deal_unseen deal_open deal_unnamed")
                )
                deals = dict.fromkeys(words("{pair:name}", pair=pair) for pair in pairs)
                if deals:
                    return words("news.deals", deals="; ".join(deals))
                return words("news.no_deal") if passage.only("trading_over") else self.say(passage.events[-1])
            case "calamities":
                return " ".join(map(self.say, passage.events))
            case "ast":
                ahead = values_of(passage.only("advances"), "nation")
                return words("news.ahead", nations=ahead, n=len(ahead)) if ahead else ""
        losses = [*losses_in(passage.events)]
        nations = dict.fromkeys(loss.nation for loss in losses)
        return " ".join(
            self._toll(nation, [loss for loss in losses if loss.nation == nation]) for nation in nations
        )

    def _toll(self, nation: str, losses: list[Loss]) -> str:
        counts = Counter(loss.what for loss in losses)
        counts["tokens"], counts["city"] = (
            sum(loss.tokens for loss in losses),
            counts["city"] + counts.pop("reduced", 0),
        )
        units = {"city": "cities", "tokens": "tokens", "card": "cards"}
        lost = [self.words.count(counts[what], unit) for what, unit in units.items() if counts[what]]
        return self.words("news.loses", nation=nation, lost=lost)

    def places(self, passage: Passage, is_open: bool) -> list[str]:
        if not (is_open or _kind(passage.lead) in ("conflict", "calamity", "cities", "conversion", "revolt")):
            return []
        listed = [area for event in passage.only("surplus eruption") for area in event.values["areas"]]
        return [*map(area_of, values_of(passage.events, "area", "end", "port")), *listed]

    def notes(self, passage: Passage, reader: int) -> Iterator[Note]:
        nation, lead = self.scene.state.nations[reader].id, passage.lead
        shares = [event for event in passage.only("assign") if event.values["other"] == nation]
        blows = [
            event
            for event in passage.only("strikes strikes_traded revolt falls_back")
            if event.seat == reader
        ]
        if losses := [loss for loss in losses_in(passage.events) if loss.nation == nation]:
            areas = areas_of(losses, "city", "reduced", "tokens")
            cause = self._cause(lead)
            if _kind(lead) == "conflict":
                sides = values_of([lead, *passage.events, *lead.values.get("forces", ())], "nation", "owner")
                cause = self.words("news.against", nations=[side for side in sides if side != nation])
            yield Note(losses[0].rule, self._own_toll(losses), cause, True, areas)
            blows, shares = [], []
        for event in passage.only("scrap"):
            if event.seat == reader and passage.start > self.since:  # Or else they chose it themselves.
                yield Note(event.rule, self.say(event), is_harm=True, places=[area_of(event.values["port"])])
        for event in blows + shares:
            yield Note(event.rule, self.say(event), is_harm=True)
        told = [event for event in passage.only(_WORTH_TELLING) if event.seat == reader]
        told += [event for event in passage.only("decline") if event.values["other"] == nation]
        for event in told:
            yield Note(event.rule, self.say(event))

    def _own_toll(self, losses: list[Loss]) -> str:
        lost, sentences = [], []
        if cities := areas_of(losses, "city"):
            lost.append(Phrase("news.cities_in", n=len(cities), areas=cities))
        if tokens := sum(loss.tokens for loss in losses):
            lost.append(Phrase("news.tokens_in", tokens=tokens, areas=areas_of(losses, "tokens")))
        if cards := sum(loss.what == "card" for loss in losses):
            lost.append(Phrase("count.cards", n=cards))
        if lost:
            sentences.append(self.words("news.you_lose", lost=lost))
        if reduced := areas_of(losses, "reduced"):
            sentences.append(self.words("news.reduced", n=len(reduced), areas=reduced))
        return " ".join(sentences)
