"""What a composer needs to offer the language without knowing its grammar."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, get_args

from teamcollab.cnl.declaration import Form, Group, Kind, addressed, values_of
from teamcollab.cnl.dialect import is_sensible
from teamcollab.cnl.inflection import capitalised
from teamcollab.cnl.message import Message
from teamcollab.cnl.slots import (
    CARRY,
    Choice,
    Coordinate,
    NamedRoom,
    RobotCount,
    Robots,
    SlotType,
    Whole,
    checked,
)
from teamcollab.cnl.vocabulary import Vocabulary

_SUBJECT = ("object", "room", "what", "verb")


@dataclass(frozen=True)
class Option:
    """One value of a slot, and the text that stands for it in the sentence."""

    value: str | int
    text: str


@dataclass(frozen=True)
class Slot:
    """A gap in a sentence, named after the message's field.

    With `options`, it takes one option's text. `robots` takes names joined by `separator`, the
    last by `last_separator`. `robot` takes a name. Any other takes a number from `minimum` to
    `maximum`, written with `decimals` places.
    """

    name: str
    type: SlotType
    options: tuple[Option, ...] = ()
    minimum: float | None = None
    maximum: float | None = None
    decimals: int = 0
    separator: str = ""
    last_separator: str = ""


@dataclass(frozen=True)
class Template:
    """One canonical sentence: `parts` said to everyone, `addressed_parts` said to one robot."""

    kind: str
    group: Group
    label: str
    #: The message's fields that this sentence sets without a slot.
    fixed: dict[str, str] = field(hash=False)
    parts: tuple[str | Slot, ...]
    addressed_parts: tuple[str | Slot, ...]
    #: A machine's report, which a chat may fold away.
    routine: bool
    #: It wants an answer.
    request: bool


def catalogue(kinds: Mapping[str, Kind], vocabulary: Vocabulary) -> tuple[Template, ...]:
    forms = (form for kind in kinds.values() for form in kind.forms if form.label)
    templates = filter(None, (_template(form, vocabulary) for form in forms))
    return tuple(sorted(templates, key=lambda each: get_args(Group).index(each.group)))


def _template(form: Form, vocabulary: Vocabulary) -> Template | None:
    """None if the scenario has no use for it, or nothing to put in one of its slots."""
    if "object" in form.slots and not is_sensible(form.kind, form.fixed, vocabulary):
        return None
    rest: list[str | Slot] = []
    for name, literal in zip(form.slots, form.literals[1:], strict=True):
        slot = _slot(form, name, vocabulary)
        if slot.type == "choice" and not slot.options:
            return None
        rest += [slot, literal] if literal else [slot]
    opening, kind = form.literals[0], form.kind
    to_one = (Slot("to", "robot"), addressed(opening, to=""), *rest)
    parts = (opening, *rest)
    if not opening and isinstance(first := rest[0], Slot):
        options = tuple(replace(each, text=capitalised(each.text)) for each in first.options)
        parts = (replace(first, options=options), *rest[1:])
    return Template(
        kind.name,
        kind.group,
        form.label,
        dict(form.fixed),
        parts,
        to_one,
        kind.routine,
        kind.request,
    )


def _slot(form: Form, name: str, vocabulary: Vocabulary) -> Slot:
    filler = form.slots[name]
    slot = Slot(name, filler.type)
    if isinstance(filler, Choice):
        values = sensible_options(form, name, vocabulary)
        return replace(slot, options=tuple(Option(each, filler.write(each)) for each in values))
    if isinstance(filler, Robots):
        return replace(slot, separator=filler.separator, last_separator=filler.last_separator)
    if isinstance(filler, Whole | Coordinate):
        decimals = int(isinstance(filler, Coordinate))
        slot = replace(slot, minimum=filler.minimum, maximum=filler.maximum, decimals=decimals)
    if isinstance(filler, NamedRoom):
        rooms = sensible_options(form, name, vocabulary)
        slot = replace(slot, options=tuple(Option(each, filler.write(each)) for each in rooms))
    if isinstance(filler, RobotCount):
        counts = range(filler.minimum, filler.maximum + 1)
        slot = replace(slot, options=tuple(Option(each, filler.write(each)) for each in counts))
    return slot


@lru_cache(maxsize=4096)
def sensible_options(form: Form, name: str, vocabulary: Vocabulary) -> list[Any]:
    """The values of a slot that are worth offering: nobody is asked to fetch a tree."""
    if name == "room":
        return list(range(1, len(vocabulary.rooms) + 1))
    kind, sample = form.kind, form.sample
    options = [
        each
        for each in form.slots[name].samples
        if kind.form_for(sample | {name: each}) is form
        and kind.build_if_valid(sample | {name: each})
    ]
    if name == "verb":
        return [verb for verb in options if verb in vocabulary.verbs_for(None)]
    if name == "what" and "verb" in form.slots:
        verbs = set(sensible_options(form, "verb", vocabulary))
        return [each for each in options if verbs.intersection(vocabulary.verbs_for(each))]
    if name == "what" and kind.name == "blocked" and vocabulary.uses:
        return [each for each in options if set(vocabulary.verbs_for(each)) - {CARRY}]
    if name == "what":
        return [each for each in options if is_sensible(kind, {name: each}, vocabulary)]
    return options


def replies(
    message: Message, speaker: str, kinds: Mapping[str, Kind], vocabulary: Vocabulary
) -> tuple[Message, ...]:
    checked("to", speaker)
    subject = {name: value for name, value in values_of(message).items() if name in _SUBJECT}
    if "verb" not in subject and "what" in subject:
        verbs = [verb for verb in vocabulary.verbs_for(subject["what"]) if verb != CARRY]
        subject |= {"verb": verbs[0]} if verbs else {}
    if message.kind == "go_to_room" and not vocabulary.sensing:
        del subject["room"]  # "Done" with a room would claim that it has been searched.
    found = []
    for alternatives in message._declared.replies:
        for reply in alternatives.split(" or "):
            name, *settings = reply.split()
            values = subject | dict(setting.split("=") for setting in settings) | {"to": speaker}
            kind = kinds.get(name)
            if kind and is_sensible(kind, values, vocabulary) and (answer := _about(kind, values)):
                found.append(answer)
                break
    return tuple(found)


def _about(kind: Kind, values: Mapping[str, Any]) -> Message | None:
    """An object's number says which thing is meant, so its kind and room are then left out."""
    needless = ("what", "room") if "object" in values and "object" in kind.fillers else ()
    kept = {name: values[name] for name in kind.fillers if name in values and name not in needless}
    answer: Message | None = kind.build_if_valid(kept)
    return answer
