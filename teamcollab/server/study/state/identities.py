"""Finding a study's people by their ids, and by the secrets that prove who they are."""

import hmac
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.search import IdSearch
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.definition import Ids
from teamcollab.studies.ids import filled_in, spelling

UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_NO_LINK_WILL_DO = "none"


@dataclass(frozen=True)
class Withdrawal:
    """All that is kept about a withdrawn id."""

    study: str
    digest: str
    code: str
    proof: str | None
    """What a link must hold to be shown the ending. With None, the id is enough."""
    is_owed_debrief: bool


class Identities:
    def __init__(self, ids: Ids, secret: str, writes: WriteQueue) -> None:
        self.withdrawals: dict[str, Withdrawal] = {}
        self.search = IdSearch()
        self._ids = ids
        self._secret = secret.encode()
        self._writes = writes
        self._by_id: dict[str, Person] = {}
        self._by_token: dict[str, Person] = {}
        self._by_return_code: dict[str, Person] = {}

    def add(self, person: Person) -> None:
        self.search.add(person)
        self._by_token[person.token] = person
        self._by_return_code[self.return_code(person).replace("-", "")] = person
        if id := person.recruitment_id:
            self._by_id[id.casefold()] = person
            self._by_id.setdefault(spelling(id), person)

    def store(self, person: Person) -> None:
        if person.recruitment_id:
            names = ("study", "recruitment_id", "parameters", "predates_return_codes")
            row = {name: getattr(person, name) for name in names}
            self._writes.put(tables.identities, row | {"participant_id": person.id})

    def forget(self, person: Person) -> None:
        """Their token and return code still lead to their ending.

        So does a bare id, for the debrief's sake, unless that would give the completed code away.
        """
        if id := person.recruitment_id:
            digest, proof = self._digest(spelling(id)), self.proof(id, person.parameters)
            if proof is None and person.outcome == "completed" and not person.predates_return_codes:
                proof = _NO_LINK_WILL_DO
            left = Withdrawal(person.study, digest, person.code or "", proof, person.missed_debrief)
            self.withdrawals[digest] = left
            self._writes.put(tables.withdrawals, asdict(left))
            for key in _keys(id):
                if self._by_id.get(key) is person:
                    del self._by_id[key]
        person.recruitment_id, person.parameters = None, {}
        self.search.start_afresh()

    def with_id(self, id: str) -> Person | None:
        return next(filter(None, map(self._by_id.get, _keys(id))), None)

    def withdrawal_of(self, id: str) -> Withdrawal | None:
        return next(filter(None, map(self.withdrawals.get, map(self._digest, _keys(id)))), None)

    def with_token(self, token: str) -> Person | None:
        return self._by_token.get(token)

    def with_return_code(self, typed: str) -> Person | None:
        return self._by_return_code.get("".join(filter(str.isalnum, spelling(typed))).upper())

    def return_code(self, person: Person) -> str:
        drawn = hmac.digest(self._secret, f"return {person.token}".encode(), "sha256")
        letters = "".join(UNMISTAKABLE[byte % len(UNMISTAKABLE)] for byte in drawn)
        return f"{letters[:4]}-{letters[4:8]}-{letters[8:12]}"

    def proof(self, id: str, link: Mapping[str, str]) -> str | None:
        """A digest of what a link holds that only its owner knows, if it holds any such thing."""
        values = map(spelling, filled_in(link, self._ids.proof).values())
        private = [value for value in values if value != spelling(id)]
        return self.keyed("\n".join(["proof", spelling(id), *private])) if private else None

    def link_suffices(self, person: Person) -> bool:
        return self.proof(person.recruitment_id or "", person.parameters) is not None

    def keyed(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(errors="replace"), "sha256").hexdigest()

    def _digest(self, key: str) -> str:
        return self.keyed(f"id {key}")


def _keys(id: str) -> tuple[str, str]:
    """The exact one first: data from version 0.1.0 may hold two spellings as two people."""
    return id.casefold(), spelling(id)
