"""Reading a program from its files, and finding the mistakes that show without running it."""

import os
from collections.abc import Callable
from functools import partial
from inspect import Signature, signature
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Place, ProgramError
from teamcollab.agentspeak.library import LIBRARY
from teamcollab.agentspeak.library.python import PythonAction
from teamcollab.agentspeak.library.talking import performative_named
from teamcollab.agentspeak.logic.beliefs import sourced
from teamcollab.agentspeak.program import Key, Plan, Program, Rule, Scope, Step, Template, Verb
from teamcollab.agentspeak.syntax.awaited import asked_about
from teamcollab.agentspeak.syntax.parser import Node, parse, place_of
from teamcollab.agentspeak.syntax.templates import Constant, Templates, arguments, key_of, sign_of
from teamcollab.agentspeak.terms import TRUE, Structure, Term
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.files import read_capped
from teamcollab.protocol.user_input.settings import did_you_mean

Importer = Callable[[Path], ModuleType]
_NOTHING = Constant(TRUE)
_MOST_FILES = 50
_BELIEFS = ("literal", "variable")
_PERFORMATIVE_ARGUMENT = {".send": 1, ".broadcast": 0}


def load_program(path: Path, import_file: Importer | None = None) -> Program:
    """`import_file` loads `lib.py`, beside the program, for an internal action `lib.name`."""
    loader = _Loader(import_file)
    loader.read(path)
    for key in loader.made:
        loader.program.awaited.pop(key, None)
    return loader.program


def _shown(path: Path) -> str:
    """Worker processes are given whole paths, which would crowd every message."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _sourced_head(head: Template, scope: Scope) -> Term:
    return sourced(cast(Structure, head(scope)))


def _decoded(content: bytes, file: str) -> str:
    try:
        return StringIO(content.decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        lines = (error.object[: error.start] + b"?").splitlines()
        place = Place(file, len(lines), len(lines[-1].decode()))
        raise ProgramError(place, "this is not UTF-8 text; save the file as UTF-8") from None


def _check_performatives(clause: Any, file: str) -> None:
    for call in clause.find_data("call"):
        position = _PERFORMATIVE_ARGUMENT.get(call.children[0])
        for node in arguments(call.children[1])[position:][:1] if position is not None else ():
            if node.data == "literal":
                try:
                    performative_named(key_of(node)[0])
                except Failure as failure:
                    raise ProgramError(place_of(node, file), failure.message) from None


def _usage(name: str, form: Signature) -> str:
    """Such as `.range(Each, First, Last[, Step])`."""
    text = ""
    for each in list(form.parameters.values())[1:]:
        word = ", " * bool(text) + each.name.title().replace("_", "")
        word += "..." * (each.kind == each.VAR_POSITIONAL)
        text += word if each.default is each.empty else f"[{word}]"
    return f"{name}({text})" if text else name


class _Loader:
    def __init__(self, import_file: Importer | None) -> None:
        self.program = Program()
        self.made: set[Key] = set()
        self._import_file = import_file
        self._bytes_left = limits.SOURCE_BYTES

    def read(self, path: Path) -> None:
        """A file that was read before is not read again."""
        if path.resolve() in self.program.files:
            return
        self.program.files.append(path.resolve())
        content = read_capped(path, self._bytes_left)
        self._bytes_left -= len(content)
        if self._bytes_left < 0 or len(self.program.files) > _MOST_FILES:
            limit = f"{limits.SOURCE_BYTES:,} bytes in {_MOST_FILES} files"
            raise InputError(f"{path}: a program may have at most {limit}; shorten it")
        for clause in parse(_decoded(content, _shown(path)), _shown(path)).children:
            _check_performatives(clause, _shown(path))
            self._add(clause, path)
            self._sort_literals(clause, _shown(path))

    def _sort_literals(self, clause: Any, file: str) -> None:
        asked = {id(literal) for literal in asked_about(clause)}
        for literal in clause.find_data("literal"):
            if id(literal) in asked:
                self.program.awaited.setdefault(key_of(literal), place_of(literal, file))
            else:
                self.made.add(key_of(literal))

    def _add(self, clause: Any, path: Path) -> None:
        program, place, parts = self.program, place_of(clause, _shown(path)), clause.children
        templates = Templates(_shown(path), program.names, self._check_call)
        if clause.data == "include":
            self._include(path.parent / parts[1][1:-1], place)
        elif clause.data == "plan":
            program.plans.append(self._plan(parts, templates, place))
        else:
            head = templates.compile(parts[0])
            if clause.data == "goal" or (clause.data == "belief" and not templates.variables):
                literal = templates.constant(head, place)
                assert isinstance(literal, Structure)
                if clause.data == "goal":
                    program.goals.append((sourced(literal), place))
                else:
                    program.beliefs.append((literal.key, sourced(literal)))
                return
            body = templates.compile(parts[1]) if clause.data == "rule" else _NOTHING
            rule = Rule(
                partial(_sourced_head, head), body, tuple(templates.variables), templates.size // 2
            )
            program.beliefs.append((key_of(parts[0]), rule))

    def _include(self, path: Path, place: Place) -> None:
        if "\0" in str(path) or not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise ProgramError(place, f"there is no file {path}")
        self.read(path)

    def _plan(self, parts: list[Any], templates: Templates, place: Place) -> Plan:
        label, trigger, context, body = parts
        event = trigger.children[2]
        tag: Any = label and templates.constant(templates.compile(label.children[0]), place)
        name, annotations = (tag.name, tag.annotations) if type(tag) is Structure else (None, tag)
        pattern = templates.compile(event)
        condition = context and templates.compile(context)
        size = templates.size
        steps: list[Step] = []
        if body is not None:
            self._body(body, steps, templates, place.file)
        return Plan(
            sign=sign_of(trigger),
            key=key_of(event) if event.data == "literal" else None,
            trigger=pattern,
            context=condition,
            body=tuple(steps),
            variables=tuple(templates.variables),
            size=(size + len(templates.variables)) // 2,
            label=name,
            atomic=type(annotations) is tuple and Structure("atomic") in annotations,
            place=place,
        )

    def _body(self, body: Node, steps: list[Step], templates: Templates, file: str) -> None:
        def add(verb: Verb, term: Any, at: Node, target: int = 0) -> Step:
            before = templates.size
            template = _NOTHING if term is None else templates.compile(term)
            size = (templates.size - before) // 2
            steps.append(Step(verb, template, place_of(at, file), size, target))
            return steps[-1]

        nodes: list[Any] = body.children
        for node in nodes:
            parts = node.children
            if node.data == "step" or (node.data == "sign" and parts[1].data in _BELIEFS):
                add(parts[0].value, parts[1], node)
            elif node.data == "branch":
                exits = []
                for condition, block in zip(parts[:-1:2], parts[1::2], strict=True):
                    test = add("if", condition, condition)
                    self._body(block, steps, templates, file)
                    exits.append(add("jump", None, node))
                    test.target = len(steps)
                if parts[-1] is not None:
                    self._body(parts[-1], steps, templates, file)
                for jump in exits:
                    jump.target = len(steps)
            elif node.data in ("repeat", "each"):
                is_while = node.data == "repeat"
                add("loop" if is_while else "for", None if is_while else parts[0], node)
                top = len(steps)
                test = add("while" if is_while else "next", parts[0] if is_while else None, node)
                self._body(parts[1], steps, templates, file)
                add("jump", None, node, top)
                test.target = len(steps)
            elif node.data in ("operation", "sign", "number", "string", "list", "event"):
                advice = "this is not a step; is a semicolon missing before a + or a -?"
                raise ProgramError(place_of(node, file), advice)
            else:
                step = add("do", node, node)
                if node.data == "literal" and key_of(node)[0] not in ("true", "false"):
                    self.program.actions.append((key_of(node), step.place))

    def _check_call(self, key: Key, place: Place) -> None:
        name, count = key
        if not name.startswith("."):
            self._python_action(name, place).check(count, place)
        elif name not in LIBRARY:
            hint = did_you_mean(name, sorted(LIBRARY))
            raise ProgramError(place, f"there is no internal action {name}: {hint}")
        else:
            form = signature(LIBRARY[name])
            try:
                form.bind(*range(count + 1))
            except TypeError:
                given = f"{count} argument{'s' * (count != 1)}"
                advice = f"write {_usage(name, form)}"
                raise ProgramError(place, f"there is no {name} with {given}; {advice}") from None
            self.program.internal[name] = LIBRARY[name]

    def _python_action(self, name: str, place: Place) -> PythonAction:
        *module, function = name.split(".")
        path = Path(place.file).parent.joinpath(*module).with_suffix(".py")
        if self._import_file is None or not os.path.isfile(path):  # noqa: PTH113
            advice = "or put a space after the full stop"
            raise ProgramError(place, f"there is no internal action {name}: write {path}, {advice}")
        try:
            found = getattr(self._import_file(path), function, None)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ProgramError(place, f"cannot load {path}: {' '.join(cause.split())}") from error
        if not callable(found):
            raise ProgramError(place, f"{path} has no function called {function}")
        if path.resolve() not in self.program.files:
            self.program.files.append(path.resolve())
        action = self.program.internal[name] = PythonAction(name, found)
        return action
