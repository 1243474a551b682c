"""The rules of a game, by id, in English or Italian."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gamecore.engine.tables import read_csv
from gamecore.engine.words import language
from gamecore.errors import GameError, unknown
from gamecore.registry import DATA, GAMES


@dataclass(frozen=True, slots=True, repr=False)
class Rule:
    """One rule, in our own words."""

    id: str
    text: str
    topic: str
    basis: str  # "published", "ruling" (ours, where the published rules are silent) or "disputed".
    core: bool  # Whether a learner needs it.
    option: str | None  # The option of `gc.new_game` that changes it.

    @property
    def published(self) -> bool:
        return self.basis == "published"

    def __repr__(self) -> str:
        return f"{self.id}: {self.text}"


class UnknownRule(GameError, KeyError):
    __str__ = Exception.__str__  # KeyError would put the message in quotes.


class Rulebook(Mapping[str, Rule]):
    """A game's rules in reading order, then its cards, then the engine's own (G-01 and on)."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = rules

    def __getitem__(self, rule_id: str) -> Rule:
        key = str(rule_id).strip()
        if rule := self._rules.get(key) or self._rules.get(key.upper()):
            return rule
        raise UnknownRule(unknown("rule", rule_id, self._rules))

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self._rules.values()))


def rulebook(game: str, lang: str = "en") -> Rulebook:
    """Return a mapping from the ids that events and refusals cite to the rules themselves."""
    code = language(lang)
    state_type = GAMES.find(game)
    own = state_type.data_folder and state_type.data_folder / "rules.csv"
    rows = [
        *(read_csv(own) if own and own.is_file() else ()),
        *({"topic": "card", "core": "no", "option": "", **card} for card in state_type.card_rules()),
        *read_csv(DATA / "engine" / "rules.csv"),
    ]
    return Rulebook(
        {
            row["id"]: Rule(
                row["id"], row[code], row["topic"], row["basis"], row["core"] == "yes", row["option"] or None
            )
            for row in rows
        }
    )
