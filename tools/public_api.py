"""List all that programs may rely on, a line each. tests/public_api.txt pins the list.

python -m tools.public_api > tests/public_api.txt
"""

import inspect
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any, get_args

import msgspec
import typer

import gamecore as gc
from gamecore.bots.seats import bot_types
from gamecore.cli import app
from gamecore.engine.definition import find_definition
from gamecore.engine.words import Words
from gamecore.hosts.notebook import ScreenWidget
from gamecore.registry import BOARDS, GAMES
from gamecore.screens.screen import Screen
from gamecore.teaching.exercises.model import syllabus_of

TITLES = ("agricola", "civilization", "thebes")
MODULES = (
    "",
    ".atlas",
    ".bots",
    ".charts",
    ".engine",
    ".maps",
    ".study",
    *(f".games.{title}" for title in TITLES),
)
BUILT_BY_USERS = {"Action", "MapView", "Question", "Refusal", "Score", "ScoreLine", "SearchBot"}
# Members that gamecore's packages share with each other. The docs do not show them, so they are not public.
SHARED = {
    "Change": "comparison",
    "Correction": "pending refused unreplaced",
    "Decision": "sample",
    "Environment": "numbering",
    "SoloEnvironment": "numbering",
    "Game": "board_in_play chance_for checked checked_seat definition earlier folders given_names glossary "
    "history is_loaded is_manual lock notify rename rng seats show_with to_bytes watchers words",
    "GameError": "fault values",
    "Hint": "after in_language outcome parts rule",
    "State": "write_options",
    "Observation": "abandon",
    "Report": "busiest direction notes reports_by_kind traffic",
    "Result": "finding network",
    "Review": "course is_complete lang line lost luck points seats work",
    "Rulebook": "box definition heading index title words",
    "ScreenWidget": "channel remembers screen session",
}


def _is_ours(thing: object) -> bool:
    return inspect.isclass(thing) and thing.__module__.startswith("gamecore.")


def _arguments(function: Any) -> str:
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in ("self", "cls")
    ]
    return str(inspect.Signature(plain))


def _classes_in(annotation: Any, module: str) -> Iterator[type]:
    if isinstance(annotation, str):
        found = (getattr(sys.modules[module], name, None) for name in re.findall(r"[\w.]+", annotation))
        yield from (thing for thing in found if isinstance(thing, type) and _is_ours(thing))
    elif _is_ours(annotation):
        yield annotation
    for part in get_args(annotation):
        yield from _classes_in(getattr(part, "__forward_arg__", part), module)


def _members(owner: type) -> dict[str, tuple[str, Any]]:
    """Return the arguments and the type of each public member that a class itself defines."""
    assigned = re.findall(r"self\.(\w+)(?=(?:, self\.\w+)*(: [^=\n]+)? = )", inspect.getsource(owner))
    members: dict[str, tuple[str, Any]] = dict.fromkeys(vars(owner), ("", None))
    members |= {name: ("", kind) for name, kind in sorted(assigned)}  # An annotated assignment sorts last.
    members |= {name: ("", kind) for name, kind in inspect.get_annotations(owner).items()}
    for name, value in vars(owner).items():
        getter = getattr(value, "fget", None) or getattr(value, "func", None)
        if inspect.isfunction(function := getter or getattr(value, "__func__", value)):
            members[name] = "" if getter else _arguments(function), function.__annotations__.get("return")
    inherited = {name for base in owner.__mro__ if not _is_ours(base) for name in dir(base)}
    inherited -= {"close", "step", "reset", "observe", "render", "title"}  # These gain a meaning of ours.
    hidden = inherited | {name for base in owner.__mro__ for name in SHARED.get(base.__name__, "").split()}
    return {name: member for name, member in members.items() if name[0] != "_" and name not in hidden}


def _python() -> Iterator[str]:
    exported: list[type] = []
    returned: list[type] = []
    for suffix in MODULES:
        module = gc.atlas if suffix == ".atlas" else import_module(f"gamecore{suffix}")
        for name in module.__all__:
            thing = inspect.unwrap(getattr(module, name))
            is_called = inspect.isfunction(thing) or name in BUILT_BY_USERS
            yield f"gamecore{suffix}.{name}{_arguments(thing) if is_called else ''}"
            if inspect.isfunction(thing):
                returned += _classes_in(thing.__annotations__.get("return"), thing.__module__)
            elif _is_ours(thing):
                exported.append(thing)
    yield f"Words.player{_arguments(Words.player)}"  # All that a game's `summary(words)` may rely on.
    returned.append(import_module("gamecore.study.gymnasium").SoloEnvironment)
    if find_spec("pettingzoo"):
        returned.append(import_module("gamecore.study.pettingzoo").Environment)
    reached, done = exported + returned, set()
    for kind in reached:
        if kind in done or issubclass(kind, Screen):  # A widget is public, and its screen is not.
            continue
        done.add(kind)
        if not issubclass(kind, ScreenWidget):  # Whose screen is not public.
            reached += (
                item for base in getattr(kind, "__orig_bases__", ()) for item in _classes_in(base, "")
            )
        for owner in filter(_is_ours, kind.__mro__):
            if owner is not kind and owner in exported:
                yield f"{kind.__name__} is a {owner.__name__}"
                break
            for name, (arguments, gives) in _members(owner).items():
                yield f"{kind.__name__}.{name}{arguments}"
                reached += _classes_in(gives, owner.__module__)


def _names() -> Iterator[str]:
    """Yield what programs pass or read as text."""
    yield from (f"entry-point group {registry._group}" for registry in (BOARDS, GAMES))
    results = gc.simulate(TITLES[-1], games=1, workers=1, progress=False)
    yield from (f"simulation column {name}" for name in results)
    yield from (f"summary column {name}" for name in gc.study.summary(results))
    for title in TITLES:
        state_type = GAMES.find(title)
        for option in msgspec.structs.fields(state_type.options_type):
            yield f"{title}: option {option.name}={option.default!r}"
        yield from (f"{title}: bot {name}" for name in bot_types(title))
        yield from (f"{title}: calculator {name}" for name in gc.calculators(title))
        for table, row_type in find_definition(title).schema.items():
            yield f"{title}: components {table}({', '.join(row_type.__struct_encode_fields__)})"
        yield from (f"{title}: exercise {name}" for name in syllabus_of(title).offered)
        yield from (f"{title}: lesson {name}" for name in gc.lessons(title))
        game = gc.new_game(title, seed=0)
        yield from (f"{title}: score line {line.id}" for line in game.scores()[0].lines)
        yield from (f"{title}: position key {key}" for key in game.position())


def _commands(command: Any, path: str) -> Iterator[str]:
    for parameter in command.params:
        yield from (f"$ {path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def listing() -> list[str]:
    return sorted({*_python(), *_names(), *_commands(typer.main.get_command(app), "gamecore")})


if __name__ == "__main__":
    print("\n".join(listing()))
