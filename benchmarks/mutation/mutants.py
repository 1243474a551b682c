"""Every small change that mutmut's operators can make to the rules packages."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

RULES = "gamecore/games/*/rules/*.py"
KINDS = REMOVAL, STRING, LOGIC = "removal", "string", "logic"


@dataclass(frozen=True)
class Mutant:
    path: str
    lines: frozenset[int]  # A test that runs none of these cannot notice, unless a cache holds their result.
    in_cache: bool
    operator: str
    module: cst.Module
    original: cst.CSTNode
    changed: cst.CSTNode

    @property
    def game(self) -> str:
        return self.path.split("/")[2]

    @property
    def kind(self) -> str:
        """A removal, which drops a value or makes it None, mostly crashes. Logic is the hardest to notice."""
        if self.operator in ("argument.removal", "assignment", "lambda", "match"):
            return REMOVAL
        return STRING if self.operator.startswith("string") else LOGIC

    def source(self) -> str:
        return self.module.code_for_node(self.module.deep_replace(self.original, self.changed))

    def change(self) -> str:
        """Describe the mutant without line numbers, so that it can be found again after an edit."""
        before, after = (
            " ".join(self.module.code_for_node(node).split()) for node in (self.original, self.changed)
        )
        return f"{before}  ->  {after}"


class _Finder(cst.CSTVisitor):
    """Unlike mutmut's own runner, this enters decorated functions, decorators and module constants."""

    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, path: str, module: cst.Module) -> None:
        self.path, self.module = path, module
        self.found: list[Mutant] = []
        self.within: list[cst.CSTNode] = []

    def on_visit(self, node: cst.CSTNode) -> bool:
        self.within.append(node)
        is_docstring = isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString)
        if is_docstring or isinstance(node, cst.Annotation | cst.BaseParenthesizableWhitespace):
            return False
        for kind, name, operator in mutation_operators:
            for changed in operator(node) if isinstance(node, kind) else ():
                lines, in_cache = self._lines(), self._in_cache()
                self.found.append(Mutant(self.path, lines, in_cache, name, self.module, node, changed))
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        self.within.pop()

    def _lines(self) -> frozenset[int]:
        statement = next(node for node in reversed(self.within) if isinstance(node, cst.BaseStatement))
        own, whole = (self.get_metadata(PositionProvider, node) for node in (self.within[-1], statement))
        last = whole.end.line if isinstance(statement, cst.SimpleStatementLine) else own.end.line
        return frozenset(range(min(own.start.line, whole.start.line), last + 1))

    def _in_cache(self) -> bool:
        functions = [node for node in self.within if isinstance(node, cst.FunctionDef)]
        return any("cache" in self.module.code_for_node(d) for f in functions for d in f.decorators)


def mutants_of(root: Path, path: str) -> list[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module((root / path).read_bytes()), unsafe_skip_copy=True)
    finder = _Finder(path, wrapper.module)
    wrapper.visit(finder)
    return finder.found


def population(root: Path) -> Iterator[Mutant]:
    for file in sorted(root.glob(RULES)):
        yield from mutants_of(root, file.relative_to(root).as_posix())
