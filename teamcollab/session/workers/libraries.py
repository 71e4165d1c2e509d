"""Which installed libraries a controller imports, read from its source without running it."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path

from teamcollab.controllers import Controller
from teamcollab.controllers.teams import files_of

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_MOST_OWN_MODULES = 200


@cache
def libraries_of(controller: type[Controller]) -> tuple[str, ...]:
    """Modules that may be imported ahead of the controller, in the order that it imports them.

    This process has loaded the controller, so whatever it really imports is in `sys.modules`.
    The user's own modules are searched but never listed: each seat must run those itself.
    """
    own_package = _package(controller.__module__)
    libraries: list[str] = []
    searched: set[str] = set()

    def visit(name: str) -> None:
        file, package = _file(name), _package(name)
        if not file or package in sys.stdlib_module_names:
            return
        is_installed = not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
        if package == "teamcollab" or (is_installed and package != own_package):
            libraries.append(name)
        elif name not in searched and len(searched) < _MOST_OWN_MODULES:
            searched.add(name)
            # A file that has been spoiled since is for the seat to report.
            with suppress(OSError, SyntaxError, ValueError, ImportError):
                for imported in _imports(Path(file), sys.modules[name].__package__):
                    visit(imported)

    # An AgentSpeak agent's actions may be in Python files of their own.
    files = {str(path) for path in files_of(controller) if path.suffix == ".py"}
    for name in [base.__module__ for base in controller.__mro__]:
        visit(name)
    for name in [name for name in list(sys.modules) if _file(name) in files]:
        visit(name)
    if controller.senses:
        libraries.append("teamcollab.controllers.perception")
    return tuple(dict.fromkeys(libraries))


def _imports(file: Path, package: str | None) -> Iterator[str]:
    """Up to the first use of what it has imported, which may set how later imports behave."""
    bound: set[str] = set()
    for statement in _statements(ast.parse(file.read_bytes()).body):
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            if any(isinstance(node, ast.Name) and node.id in bound for node in ast.walk(statement)):
                return
            continue
        for alias in statement.names:
            name = alias.name
            if isinstance(statement, ast.ImportFrom):
                source = "." * statement.level + (statement.module or "")
                name = f"{resolve_name(source, package)}.{name}"
            # Changes to os.environ and sys.path have been made here too, and are handed on.
            if _package(name) not in sys.stdlib_module_names:
                bound.add(alias.asname or _package(alias.name))
                yield from accumulate(name.split("."), "{}.{}".format)


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.Try | ast.If | ast.With):
            yield from _statements(statement.body)
        else:
            yield statement


def _package(module: str) -> str:
    return module.partition(".")[0]


def _file(module: str) -> str | None:
    # Not getattr, which would make a lazy module load itself.
    with suppress(KeyError, AttributeError):
        file: str | None = object.__getattribute__(sys.modules[module], "__file__")
        return file
    return None
