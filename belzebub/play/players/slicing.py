"""Which statements of a notebook does a function depend on?

A notebook as it is handed in also holds tests, figures, matches and abandoned attempts, which may
fail, wait for input or take minutes. A function depends only on the statements that define a name
that it uses, or that may change that name's value, and on whatever those depend on in turn.
"""

import ast
import builtins
import importlib.util
import math
import re
import symtable
from collections.abc import Collection, Sequence
from pathlib import Path

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_SET_UP = re.compile(r"sys\.(path|setrecursionlimit)|[\w.]+[._]seed\(|torch\.set_")
"""Calls that change Python or a library for everything that follows."""
_ONLY_LOOK = frozenset({"print", "display", "len", "sum", "min", "max", "sorted", "str", "repr"})


class Statement:
    """A statement at the top of a cell, and what it does with the notebook's names."""

    def __init__(self, cell: str, node: ast.stmt, folder: Path) -> None:
        self.cell, self.node = cell, node
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        """The names to which it assigns, or to an item or attribute of which."""
        self.alters: set[str] = set()
        """Those whose values it may change by a call. Of a definition: when that is called."""
        self.calls: set[str] = set()
        self.feeds: set[str] = set()
        """Those that it calls with arguments."""
        self.libraries: set[str] = set()
        self.ours: set[str] = set()
        """Those that it imports from Belzebub, whose functions leave a notebook's values alone."""
        self.borrowed: set[str] = set()
        """Those that it imports from the student's own files."""
        self._find_names()
        for part in ast.walk(node):
            self._note(part, folder)
        self.alters &= self.reads | self.globals
        self.reads_later = any(isinstance(p, (*_DEFINITIONS, ast.Lambda)) for p in ast.walk(node))

    def _find_names(self) -> None:
        self.globals: set[str] = set()
        top = symtable.symtable(ast.unparse(self.node), self.cell, "exec")
        for table in (tables := [top]):
            tables += table.get_children()
            for symbol in table.get_symbols():
                if table is top or symbol.is_global():
                    if symbol.is_referenced():
                        self.reads.add(symbol.get_name())
                    if symbol.is_assigned() or symbol.is_imported():
                        (self.binds if table is top else self.globals).add(symbol.get_name())
        self.alters |= self.globals

    def _note(self, part: ast.AST, folder: Path) -> None:
        match part:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store()):
                (self.alters if self.is_definition else self.binds).add(_base(part))
            case ast.Call(function, arguments, keywords) if _base(function) not in _ONLY_LOOK:
                given = [*arguments, *(keyword.value for keyword in keywords)]
                self.calls.add(_base(function))
                self.feeds.add(_base(function) if given else "")
                self.alters |= set(map(_base, [function, *given]))
            case ast.For(target) if not self.is_definition:  # Its `i` is not another loop's.
                self.reads -= {name.id for name in ast.walk(target) if isinstance(name, ast.Name)}
            case ast.Import(names) | ast.ImportFrom(_, names):
                for alias in names:
                    module = (getattr(part, "module", None) or alias.name).partition(".")[0]
                    is_own = (folder / f"{module}.py").exists() or (folder / module).is_dir()
                    name = alias.asname or alias.name.partition(".")[0]
                    (self.borrowed if is_own else self.libraries).add(name)
                    if module == "belzebub":
                        self.ours.add(name)
                    if is_own and name == "*":
                        self.borrowed |= _defined_in(folder / f"{module}.py")

    def is_set_up(self) -> bool:
        """Might anything depend on it, without naming it?"""
        if isinstance(self.node, ast.ImportFrom):
            return self.node.module == "__future__" or self.node.names[0].name == "*"
        return isinstance(self.node, ast.Expr) and bool(_SET_UP.match(ast.unparse(self.node)))


def _defined_in(file: Path) -> set[str]:
    try:
        source = importlib.util.decode_source(file.read_bytes())
        symbols = symtable.symtable(source, file.name, "exec").get_symbols()
    except (OSError, SyntaxError, ValueError):
        return set()  # Importing it will say what is wrong.
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def _base(node: ast.AST) -> str:
    """The `table` of `table[1].sort`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def needed_statements(statements: Sequence[Statement], wanted: Collection[str]) -> list[Statement]:
    """Those on which the functions with the `wanted` names depend, in their order."""
    writes = _writes(statements, wanted)
    needed = dict.fromkeys(wanted, math.inf)  # Each name, and up to which statement it matters.
    chosen: set[int] = set()
    while more := [
        index
        for index, each in enumerate(statements)
        if index not in chosen
        and (each.is_set_up() or any(index < needed.get(name, 0) for name in writes[index]))
    ]:
        chosen.update(more)
        for index in more:
            until = math.inf if statements[index].reads_later else index
            needed |= {name: max(until, needed.get(name, 0)) for name in statements[index].reads}
    return [statements[index] for index in sorted(chosen)]


def _writes(statements: Sequence[Statement], wanted: Collection[str]) -> list[set[str]]:
    """For each statement, the names whose values it may set or change."""
    definitions = [each for each in statements if each.is_definition]
    functions = {name for each in definitions for name in each.binds}
    built_in = set(vars(builtins)).difference(*(each.binds for each in statements))
    unchanging = functions.union(built_in, *(each.libraries for each in statements))
    ours = set[str]().union(*(each.ours for each in statements))
    # The names of a student's other files may share their tables, so to touch one touches all.
    borrowed = set[str]().union(*(each.borrowed for each in statements))

    playing = set(wanted)  # The functions that run during a game.
    for _ in definitions:
        playing.update(*(each.reads & functions for each in definitions if each.binds & playing))

    def effects(statement: Statement) -> set[str]:
        if statement.is_definition or isinstance(statement.node, ast.Assert):
            return set()
        if statement.calls <= ours:
            return set()
        for each in (reached := [statement]):
            if each.feeds & playing or each.reads & set(wanted):
                return set()  # It tries the player out.
            reached += [d for d in definitions if d.binds & each.calls and d not in reached]
        altered = set[str]().union(*(each.alters for each in reached)) - unchanging
        return altered | borrowed if altered & borrowed else altered

    return [each.binds | effects(each) for each in statements]
