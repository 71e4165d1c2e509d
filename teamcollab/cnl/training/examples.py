"""Labelled utterances: those in a file, and those that the grammar's own patterns give."""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from teamcollab.cnl.language import PLAIN, Language
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.graph import ROBOT_FIELDS, Names, Node
from teamcollab.cnl.situation import Situation
from teamcollab.cnl.vocabulary import Vocabulary

FOLDER = Path(__file__).parent / "examples"
_VICTIMS = ("victim", "mild victim", "critical victim")
_OBSTACLES = ("rock", "stones", "tree")
_COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
_BLOCKS = ("block", *(f"{each} block" for each in _COLOURS))
_ROOMS = "kitchen canteen library gym workshop office bedroom nursery storeroom classroom"
#: A file's name starts with the name of its language.
LANGUAGES = {
    "paper": PLAIN,
    "rescue": Language(
        Vocabulary(
            rooms=tuple(_ROOMS.split()),
            kinds=_VICTIMS + _OBSTACLES,
            verbs=("clear",),
            uses=(*((each, "carry") for each in _VICTIMS), *((e, "clear") for e in _OBSTACLES)),
            colours=(("mild victim", "yellow"), ("critical victim", "red")),
            robots=(("A", "Rescuer"), ("B", "Rover")),
            goal="drop zone",
            sensing=False,
        )
    ),
    "blocks": Language(
        Vocabulary(
            kinds=_BLOCKS,
            uses=tuple((each, "carry") for each in _BLOCKS),
            goal="drop zone",
            sensing=False,
        )
    ),
}
_CORNERS = ((-7, 7), (7, 7), (7, -7), (-7, -7))
_NUMBERS = {"confidence": (55, 99), "percent": (50, 99), "object": (1, 20)}


class Example(NamedTuple):
    """Each of `meanings` is right. An empty one says that no message is."""

    text: str
    meanings: tuple[tuple[Message, ...], ...]
    category: str
    language: Language

    @property
    def situation(self) -> Situation:
        centres = _CORNERS if self.language is PLAIN else None
        if self.category == "deixis":
            return Situation(selected=7, room=2, centres=centres)
        return Situation(centres=centres)


def read(path: Path) -> Iterator[Example]:
    """A row has the words, the sentences that they mean, and a category, parted by tabs."""
    if not (language := LANGUAGES.get(path.stem.partition("-")[0].lower())):
        raise ValueError(f"{path.name}: its name must start with one of {', '.join(LANGUAGES)}")
    rows = csv.reader(path.read_text("utf-8-sig").splitlines(), csv.excel_tab)
    for number, row in enumerate(rows, 1):
        cells = [each.strip() for each in row if each.strip()]
        if not cells or cells[0].startswith("# "):
            continue
        if len(cells) != 3:
            raise ValueError(f"{path.name}, line {number}: a row has three columns, parted by tabs")
        text, label, category = cells
        meanings = []
        for each in label.split(" OR "):
            sentences = [] if each.lower() == "none" else each.split(" | ")
            messages = tuple(filter(None, map(language.read_canonical, sentences)))
            if len(messages) != len(sentences):
                raise ValueError(f"{path.name}, line {number}: {each!r} is not canonical")
            meanings.append(messages)
        yield Example(text, tuple(meanings), category.lower(), language)


def from_patterns(language: Language, random: Random, each: int) -> Iterator[Example]:
    """So that every kind of message has examples, a new one too."""
    for kind in language.kinds.values():
        if language is not PLAIN and kind.needs != "kinds" and not kind.hears_in_tasks:
            continue
        for start in language.grammar.accepted_by(kind):
            for text in dict.fromkeys(_phrase(start, random) for _ in range(each)):
                if message := language.parse_strictly(text):
                    yield Example(text, ((message,),), "pattern", language)


def _phrase(node: Node, random: Random) -> str:
    words: list[str] = []
    while not node.ends and node.after:
        if isinstance(node.edge, str):
            words.append(node.edge)
        elif isinstance(node.edge, Names):
            words += random.choice(node.edge.phrases)
        elif node.edge and node.edge.field in ROBOT_FIELDS:
            words.append(random.choice("bcde"))
        elif node.edge:
            words.append(str(random.randint(*_NUMBERS.get(node.edge.field, (1, 4)))))
        node = random.choice(node.after)
    return " ".join(words)
