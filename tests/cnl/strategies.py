"""Generators of messages, and of phrases that the grammar accepts."""

import string

from hypothesis import settings
from hypothesis import strategies as st

from teamcollab.cnl import PLAIN
from teamcollab.cnl.declaration import KINDS
from teamcollab.cnl.slots import Choice, Coordinate, Robots, Whole

robots = st.sampled_from(string.ascii_uppercase)
FORMS = [form for kind in KINDS.values() for form in kind.forms]
PATTERNS = [start for kind in KINDS.values() for start in PLAIN.grammar.accepted_by(kind)]
_TYPED_VALUES = {
    "confidence": "80",
    "count": "2",
    "to": "c",
    "source": "c",
    "carrier": "c",
    "robot": "c",
    "x": "-1.5",
}


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def _values(filler):
    if isinstance(filler, Whole):
        return st.integers(filler.minimum, filler.maximum)
    if isinstance(filler, Coordinate):
        return st.floats(filler.minimum, filler.maximum)
    if isinstance(filler, Choice):
        return st.sampled_from(list(filler.options))
    return st.lists(robots, min_size=1, unique=True) if isinstance(filler, Robots) else robots


def messages_of(form):
    slots = {name: _values(filler) for name, filler in form.slots.items()}
    fields = st.fixed_dictionaries(slots | {"to": st.none() | robots})
    return fields.map(lambda values: form.kind.build(**values, **form.fixed))


messages = st.one_of([messages_of(form) for form in FORMS])


def random_phrase(start, random):
    """The words of one path through a pattern."""
    node, words, names = start, [], list("defgh")
    while not node.ends:
        if isinstance(node.edge, str):
            words.append(node.edge)
        elif node.edge and node.edge.field == "helpers":
            words.append(names.pop(0))
            list_end = len(words)
        elif node.edge:
            words.append(_TYPED_VALUES.get(node.edge.field, "7"))
        onward = [each for each in node.after if each.after or each.ends]
        node = random.choice(onward) if names else onward[0]
    if len(names) < 4:  # The last name of "d, e" may be the addressee, and is refused for that.
        words[list_end:list_end] = ["and", "z"]
    # To the grammar, a leading "u" may be robot U.
    return [{"u": "you", "r": "are"}.get(words[0], words[0]), *words[1:]]


phrases = st.builds(random_phrase, st.sampled_from(PATTERNS), st.randoms(use_true_random=True))
