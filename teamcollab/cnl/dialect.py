"""The kinds of message that a vocabulary has, each worded in that vocabulary."""

import re
from collections.abc import Iterator
from dataclasses import replace

from teamcollab.cnl.declaration import KINDS, NAMING_KINDS, Form, Kind, Values
from teamcollab.cnl.inflection import place
from teamcollab.cnl.slots import CARRY, Choice, Filler, Name, NamedRoom, RobotCount, Wordings
from teamcollab.cnl.terms import Terms
from teamcollab.cnl.vocabulary import Vocabulary

_ROOM_AND_NUMBER = re.compile(r"[Rr]oom (?=\{room\})")
_CARRYING = ("collect", "fetch", "will_fetch", "need_help", "help_carry", "collected")


def dialect(vocabulary: Vocabulary, *, reworded: bool = True) -> dict[str, Kind]:
    """Unless `reworded`, they have the usual sentences, which every scenario understands too."""
    if vocabulary == Vocabulary():
        return KINDS
    kinds = (*KINDS.values(), *(NAMING_KINDS.values() if vocabulary.kinds else ()))
    worded = (
        _worded(kind, vocabulary, reworded)
        for kind in kinds
        if vocabulary.sensing or kind.needs != "sensing"
    )
    return {kind.name: kind for kind in worded if kind.forms}


def _worded(usual: Kind, vocabulary: Vocabulary, reworded: bool) -> Kind:
    terms = Terms(vocabulary.own_terms if reworded else {})
    fillers = {name: _filler(name, each, vocabulary, terms) for name, each in usual.fillers.items()}
    if reworded and vocabulary.rooms and "room" in fillers:
        room = terms.apply("room")
        places = {n: place(name, room) for n, name in enumerate(vocabulary.rooms, 1) if name}
        fillers["room"] = NamedRoom(places, room)
    kind = replace(usual, fillers=fillers, forms=[], is_narrowed=True)
    kind.forms = list(_forms(usual, kind, vocabulary, terms, reworded))
    # Where things can only be carried, nobody can be told to do anything else.
    kind.forms = [form for form in kind.forms if next(form.samples(), None) is not None]
    return kind


def _forms(
    usual: Kind, kind: Kind, vocabulary: Vocabulary, terms: Terms, reworded: bool
) -> Iterator[Form]:
    labels = dict(vocabulary.labels)
    for form in usual.forms:
        label, sentence = form.label, form.sentence
        if reworded and not vocabulary.sensing:
            label, sentence = usual.without_sensing.get(label, (label, sentence))
        if isinstance(kind.fillers.get("room"), NamedRoom):
            sentence = _ROOM_AND_NUMBER.sub("", sentence)
        fixed = "".join(f"{{{name}={value}}}" for name, value in form.fixed.items())
        sentence = fixed + terms.apply(sentence.removeprefix(fixed))
        label = label and terms.apply(labels.get(_label_key(label)) or label)
        yield Form(kind, sentence, label, form.code)


def _filler(name: str, usual: Filler, vocabulary: Vocabulary, terms: Terms) -> Filler:
    if isinstance(usual, Name):
        names = (*vocabulary.verbs, CARRY) if name == "verb" else vocabulary.kinds
        return Choice(**{each: Wordings(usual.write(each), "") for each in names})
    if isinstance(usual, RobotCount):
        return RobotCount(terms.apply("robot"), terms.apply("robots"))
    if isinstance(usual, Choice):
        options = {
            value: replace(each, says=terms.apply(each.says))
            for value, each in usual.options.items()
            if vocabulary.sensing or not each.needs_sensing
        }
        return Choice(**options)
    return usual


def is_sensible(kind: Kind, values: Values, vocabulary: Vocabulary) -> bool:
    """False where a message would have something done to a kind that it cannot be done to."""
    carries = kind.name in _CARRYING or values.get("activity") == "collecting"
    verb = CARRY if carries else values.get("verb") if "verb" in kind.fillers else None
    return verb is None or verb in vocabulary.verbs_for(values.get("what") or values.get("noun"))


def usual_labels() -> dict[str, str]:
    """The text of every button that a composer may have, by key."""
    kinds = (*KINDS.values(), *NAMING_KINDS.values())
    labels = [form.label for kind in kinds for form in kind.forms if form.label]
    labels += [label for kind in kinds for label, _ in kind.without_sensing.values() if label]
    return {_label_key(label): label for label in labels}


def _label_key(label: str) -> str:
    """What a scenario's `words` call a button: "i_cant_and_why" for "I can't, and why"."""
    return "_".join(re.findall("[a-z]+", label.lower().replace("'", "")))
