"""Who a connection is: someone coming back, a newcomer, or someone to turn away.

An id is no secret. Coming back takes the browser's token, the link's own proof, or the return code.
"""

import re
import secrets
from datetime import UTC, datetime

from teamcollab.protocol.words import Words
from teamcollab.server.payloads.study import StudyAuth, TurnedAway
from teamcollab.server.study import limits
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.state.people import Person, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.ids import filled_in, spelling

_TOKEN_BYTES = 20
_TOKEN = re.compile(f"[0-9a-f]{{{2 * _TOKEN_BYTES}}}")


class TurnAway(Exception):
    def __init__(self, code: TurnedAway) -> None:
        super().__init__(code)
        self.code = code

    def message(self, words: Words) -> str:
        return words.say(f"study.refused.{self.code}")


def new_tab(roster: Roster, sid: str, auth: StudyAuth) -> Tab:
    ids = roster.study.ids
    given = filled_in(auth.parameters, (*ids.parameter, *ids.keep))
    if not all(v.isprintable() and len(v) <= limits.MAX_ID_CHARACTERS for v in given.values()):
        raise TurnAway("bad_auth")
    recruitment_id = next((given[name] for name in ids.parameter if name in given), None)
    resume = auth.resume or ""
    tokens = [resume, *auth.remembered] if recruitment_id else [resume]
    # Tabs with no id share their browser's token, so that one browser is one participant.
    if recruitment_id or not _TOKEN.fullmatch(resume) or roster.identities.with_token(resume):
        resume = secrets.token_hex(_TOKEN_BYTES)
    return Tab(sid, auth.client, recruitment_id, given, resume, tokens, auth.return_code)


def recognise(run: StudyRun, tab: Tab) -> Person | None:
    """None for a newcomer. Raises TurnAway where the id is taken, and the tab has no proof."""
    roster = run.roster
    if run.is_preview:  # Its link is a secret already.
        return next(iter(roster.people.values()), None)
    holders = list(filter(None, map(roster.identities.with_token, [tab.resume, *tab.tokens])))
    if coded := roster.identities.with_return_code(tab.return_code or ""):
        holders.insert(0, coded)
    if tab.recruitment_id:
        person = _with_id(roster, tab, tab.recruitment_id, holders)
    elif roster.study.ids.generate:
        person = coded or next((each for each in holders if each.began_with_no_id), None)
    else:
        person = next(iter(holders), None)
    if person is None and tab.return_code:
        raise TurnAway("wrong_code")
    return person


def require_room(roster: Roster, tab: Tab) -> None:
    """For a newcomer."""
    if tab.recruitment_id is None and not roster.study.ids.generate:
        raise TurnAway("missing_id")
    if not roster.standing.is_open:
        raise TurnAway("closed")
    if roster.is_full:
        raise TurnAway("full")


def _with_id(roster: Roster, tab: Tab, id: str, holders: list[Person]) -> Person | None:
    """`holders` are those whose token or return code the tab has."""
    person, withdrawal = roster.identities.with_id(id), roster.identities.withdrawal_of(id)
    if person is None and withdrawal is None:
        return None
    proof = roster.identities.proof(id, tab.parameters)
    if person:
        own_proof = roster.identities.proof(id, person.parameters)
        if person in holders or (own_proof and own_proof == proof):
            return person
    for each in holders:
        has_this_id = spelling(each.recruitment_id or "") == spelling(id)
        if has_this_id or (withdrawal and each.withdrawn_at and each.code == withdrawal.code):
            return each
    if not tab.return_code:
        if person and _may_go_on_unproven(roster, person):
            tab.is_proven = False
            return person
        if not person and withdrawal and withdrawal.proof in (None, proof):
            return _nobody(roster, withdrawal.code, withdrawal.is_owed_debrief)
    raise TurnAway("wrong_code" if tab.return_code else "unproven")


def _may_go_on_unproven(roster: Roster, person: Person) -> bool:
    """They began before there were return codes, with a link that holds nothing but their id."""
    is_here = person.tab is not None and person.tab.is_proven and person.outcome is None
    return person.predates_return_codes and not (is_here or roster.identities.link_suffices(person))


def _nobody(roster: Roster, code: str, is_owed_debrief: bool) -> Person:
    """Nothing ties a withdrawn id to its participant, so a nameless one is shown the ending."""
    now = datetime.now(UTC)
    return Person(
        id="",
        study=roster.study.name,
        definition=0,
        token="",
        step="consent",
        consented_at=now,
        outcome="withdrew",
        code=code,
        group_id="" if is_owed_debrief else None,
        withdrawn_at=now,
    )
