"""Finding people by a part of either id."""

import unicodedata
from collections.abc import Iterable, Sequence

from teamcollab.server.study.state.people import Person

_MOST_REMEMBERED = 8


def matching(text: str, people: Iterable[Person]) -> list[Person]:
    if not (text := unicodedata.normalize("NFKC", text).strip().casefold()):
        return list(people)
    return [each for each in people if text in f"{each.id} {each.recruitment_id or ''}".casefold()]


class IdSearch:
    """The console repeats its search each second, and then only newcomers are looked at."""

    def __init__(self) -> None:
        self._everyone: list[Person] = []
        self._earlier: dict[str, tuple[int, list[Person]]] = {}
        """For each text, how many people were looked at, and who was found."""

    def add(self, person: Person) -> None:
        self._everyone.append(person)

    def start_afresh(self) -> None:
        """An id has been erased, and must no longer lead to its person."""
        self._earlier.clear()

    def find(self, text: str) -> Sequence[Person]:
        """In the order of their consent. With no text, everyone."""
        if not text.strip():
            return self._everyone
        seen, found = self._earlier.pop(text, (0, []))
        found += matching(text, self._everyone[seen:])
        self._earlier[text] = len(self._everyone), found
        if len(self._earlier) > _MOST_REMEMBERED:
            del self._earlier[next(iter(self._earlier))]
        return found
