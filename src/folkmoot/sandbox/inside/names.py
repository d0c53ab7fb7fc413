"""Which of the names that a test uses without defining them are the solution's."""

import ast
import builtins
import symtable
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from .proxies import Request
from .values import MODULE


class Names(dict[str, object]):
    """A test's `__builtins__`: Python's own, then the standard modules that it uses, and only then the solution's."""

    def __init__(self, request: Request, source: str) -> None:
        super().__init__(vars(builtins))
        self._request = request
        table, nodes = symtable.symtable(source, "test", "exec"), list(ast.walk(ast.parse(source)))
        defined = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
        free = set(_globals_used(table)) - defined
        for name in free & sys.stdlib_module_names:
            self._import(name, nodes)
        if free <= self.keys() and not any(map(_imports_solution, nodes)):
            # It uses nothing else of the solution's, so the task must have been to write a built-in such as `sum`.
            wanted = sorted(name for name in free if hasattr(builtins, name) and not name.startswith("_"))
            claimed = request("defines", tuple(wanted))
            if len(redefined := [name for name in wanted if name in claimed]) > 1:
                raise NameError(f"the solution redefines {' and '.join(redefined)}, and a test can use only one")
            for name in redefined:
                del self[name]

    def __missing__(self, name: str) -> object:
        self[name] = self._request("look up", name)
        return self[name]

    def _import(self, name: str, nodes: list[ast.AST]) -> None:
        """Only if the module has what the test takes from it: `datetime.now` is of a class that the solution has."""
        dotted = [ast.unparse(node).split(".") for node in nodes if isinstance(node, ast.Attribute)]
        paths = [path for path in dotted if path[0] == name and all(map(str.isidentifier, path))]
        for path in paths:
            with suppress(ImportError):
                import_module(".".join(path))
        if paths and all(hasattr(sys.modules.get(name), path[1]) for path in paths):
            self[name] = sys.modules[name]


def _globals_used(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced())
    for child in table.get_children():
        yield from _globals_used(child)


def _imports_solution(node: ast.AST) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module == MODULE and node.names[0].name != "*"
    return isinstance(node, ast.alias) and node.name == MODULE
