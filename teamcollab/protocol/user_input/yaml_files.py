"""Reading the YAML that users write, within limits."""

import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.constructor import ConstructorError, SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode
from ruamel.yaml.reader import Reader

from teamcollab.protocol.user_input.files import read_capped
from teamcollab.protocol.user_input.settings import InputError, quote
from teamcollab.protocol.user_input.yaml_mistakes import doubts, odd_indentation, syntax_mistake

T = TypeVar("T")

MAX_FILE_BYTES = 256_000
MAX_DEPTH = 20
MAX_VALUES = 20_000
MAX_CHARACTERS = 1_000_000
_MAX_DIGITS = 100
_LISTED_WARNINGS = 10
_TOO_MANY = f"holds more than {MAX_VALUES:,} values; shorten it"
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep; flatten it"


class _LimitedComposer(Composer):
    """Stops at a limit, where the library would first spend seconds on the rest of the file."""

    _levels = 0
    _values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._levels += 1
        self._values += 1
        if self._levels > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if self._values > MAX_VALUES:
            raise ValueError(_TOO_MANY)
        node = super().compose_node(parent, index)
        self._levels -= 1
        return node


class _LocatingConstructor(SafeConstructor):
    def construct_object(self, node: Any, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, TypeError, LookupError, AssertionError) as error:
            # The library lets these out for such values as an impossible date or a wrong tag.
            kind = str(node.tag).rpartition(":")[2].replace("timestamp", "date")
            problem = f"{quote(node.value)} is no {kind}; if it is text, put quotes round it"
            raise ConstructorError(problem=problem, problem_mark=node.start_mark) from error


def load_yaml(path: Path, check: Callable[[Any], T]) -> T:
    """What `check` makes of a file's content. It raises InputError for what it cannot use.

    What passes but may not be what its author meant, such as a blank value, is logged as a
    warning. To refuse it would stop a study that already has data from such a file.
    """
    content = read_capped(path, MAX_FILE_BYTES)
    document, data = _parse(content, path.name)
    try:
        checked = check(data)
    except InputError:
        if document and (mistake := odd_indentation(document)):
            raise InputError(f"{path.name}, {mistake}") from None
        raise
    _warn_once(path.absolute(), hash(content), tuple(doubts(document, checked)) if document else ())
    return checked


def parse_yaml(content: bytes | str, source: str) -> object:
    return _parse(content, source)[1]


@lru_cache(maxsize=256)
def _warn_once(path: Path, _edition: int, warnings: tuple[str, ...]) -> None:
    """A comparison reads its scenario for every cell, and the console for every visit."""
    for warning in warnings[:_LISTED_WARNINGS]:
        logging.getLogger(__name__).warning("Warning: %s, %s", path.name, warning)


def _parse(content: bytes | str, source: str) -> tuple[Node | None, object]:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{source}: larger than the limit of {MAX_FILE_BYTES:,} bytes; shorten it")
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer, yaml.Constructor = _LimitedComposer, _LocatingConstructor
    yaml.composer.warn_double_anchors = False
    try:
        document = yaml.compose(content)
        if document is None:
            return None, None
        _check_size(document)
        return document, yaml.constructor.construct_document(document)
    except MarkedYAMLError as error:
        raise InputError(f"{source}, {syntax_mistake(error)}") from None
    except YAMLError:
        text = content.decode(errors="replace") if isinstance(content, bytes) else content
        found = Reader.NON_PRINTABLE.search(text.replace("\ufffd", "\0"))
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise InputError(
            f"{source}, line {line}: it has characters that cannot be read; save it as UTF-8 text"
        ) from None
    except (ValueError, TypeError, LookupError, AssertionError) as error:
        raise InputError(f"{source}: {str(error)[:200]}") from None


def _check_size(document: Node) -> None:
    """Count values with aliases written out, as a small file can stand for a huge one."""
    pending, values, characters = [(document, 1)], 1, 0
    while pending:
        node, depth = pending.pop()
        if isinstance(node, MappingNode):
            children = [part for pair in node.value for part in pair]
        elif isinstance(node, SequenceNode):
            children = node.value
        else:
            children = []
            characters += len(node.value)
            if str(node.tag).endswith(":int") and len(node.value) > _MAX_DIGITS:
                raise ValueError(f"has a number of over {_MAX_DIGITS} digits; shorten or quote it")
        values += len(children)
        if depth > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if values > MAX_VALUES:
            raise ValueError(_TOO_MANY)
        if characters > MAX_CHARACTERS:
            raise ValueError(f"its aliases repeat over {MAX_CHARACTERS:,} characters; use fewer")
        pending.extend((child, depth + 1) for child in children)
