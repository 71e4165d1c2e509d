"""Writing canonical sentences, and reading them back without the forgiving grammar."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from teamcollab.cnl.declaration import Form, Kind, values_of
from teamcollab.cnl.inflection import capitalised
from teamcollab.cnl.kinds.notes import Note
from teamcollab.cnl.message import Message

# A sentence's small letters are the same whichever numbers and robots it names.
_ALL_BUT_SMALL_LETTERS = bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz"))


def write_canonical(message: Message, kinds: Mapping[str, Kind]) -> str:
    """What these kinds cannot say gets its usual sentence, which their radio then refuses."""
    values, kind = values_of(message), message._declared
    if (own := kinds.get(kind.name)) and own.is_narrowed and own.allows(values):
        kind = own
    form = kind.form_for(values)
    assert form is not None, "construction has checked this"
    return form.write(values)


class CanonicalReader:
    """Reads exactly what some dialects write."""

    def __init__(self, *dialects: Mapping[str, Kind]) -> None:
        forms = (form for kinds in dialects for kind in kinds.values() for form in kind.forms)
        self._forms = list(forms)

    def read(self, text: str) -> Message | None:
        return next(self.readings(text), None)

    def readings(self, text: str) -> Iterator[Message]:
        """More than one only where a scenario's words clash."""
        address = {}
        if text[1:3] == ", ":
            address["to"], text = text[0], capitalised(text[3:])
        if "`" in text:
            forms = Note._declared.forms
        else:
            forms = self._by_shape.get(_shape(text), []) + self._by_initial.get(text[:1], [])
        for form in forms:
            opens_with_slot = not form.literals[0]
            if match := form.regex.fullmatch(_lowered(text) if opens_with_slot else text):
                slots = zip(form.slots.items(), match.groups(), strict=True)
                values = {name: filler.read(written) for (name, filler), written in slots}
                if message := form.kind.build_if_valid(address | values | form.fixed):
                    yield message

    @cached_property
    def _by_shape(self) -> dict[bytes, list[Form]]:
        index: dict[bytes, list[Form]] = {}
        for form in self._forms:
            if not form.has_names:
                for shape in {_shape(form.write(values)) for values in form.samples()}:
                    index.setdefault(shape, []).append(form)
        return index

    @cached_property
    def _by_initial(self) -> dict[str, list[Form]]:
        """Sentences with names in them have too many shapes to list."""
        index: dict[str, list[Form]] = {}
        for form in self._forms:
            if form.has_names:
                first = next(iter(form.slots.values()))
                openings = [form.literals[0] or first.write(each) for each in first.samples]
                for initial in {capitalised(each)[0] for each in openings}:
                    index.setdefault(initial, []).append(form)
        return index


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def _shape(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _ALL_BUT_SMALL_LETTERS)
