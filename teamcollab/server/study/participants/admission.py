"""Who a connection is: someone coming back, a newcomer, or someone to turn away."""

import re
import secrets
from datetime import UTC, datetime

from teamcollab.server.payloads.study import StudyAuth, TurnedAway
from teamcollab.server.study import limits
from teamcollab.server.study.state.people import Person, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.path import END

_TOKEN_BYTES = 20
# What a link holds when nobody has filled its id in.
_PLACEHOLDER = re.compile(r"(?i)\{\{.*|\$\{.*|id|null|undefined")
_MESSAGES: dict[TurnedAway, str] = {
    "bad_auth": "This link is damaged. Open it again from where you were given it.",
    "no_study": "There is no such study here. Check the link.",
    "missing_id": "This link lacks your id. Accept the study where you found it, then open it.",
    "closed": "This study is not taking new participants.",
    "full": "This study has all the participants that it needs.",
    "busy": "The server is busy. This page will try again.",
    "replaced": "You can go on in the newer tab or window, or in this one.",
}


class TurnAway(Exception):
    def __init__(self, code: TurnedAway) -> None:
        super().__init__(_MESSAGES[code])
        self.code = code


def new_tab(roster: Roster, sid: str, auth: StudyAuth) -> Tab:
    ids = roster.study.ids
    query = {name.lower(): value.strip() for name, value in auth.parameters.items()}
    given = {
        name: value
        for name in (*ids.parameter, *ids.keep)
        if (value := query.get(name.lower())) and not _PLACEHOLDER.fullmatch(value)
    }
    if not all(v.isprintable() and len(v) <= limits.MAX_ID_CHARACTERS for v in given.values()):
        raise TurnAway("bad_auth")
    recruitment_id = next((given[name] for name in ids.parameter if name in given), None)
    resume = auth.resume or ""
    if recruitment_id or not re.fullmatch(f"[0-9a-f]{{{2 * _TOKEN_BYTES}}}", resume):
        resume = secrets.token_hex(_TOKEN_BYTES)
    return Tab(sid, auth.client, recruitment_id, given, resume)


def recognise(roster: Roster, tab: Tab) -> Person | None:
    if tab.recruitment_id is None:
        return roster.by_token.get(tab.resume)
    if (code := roster.withdrawn_codes.get(roster.digest(tab.recruitment_id))) is None:
        return roster.by_recruitment_id.get(tab.recruitment_id.casefold())
    # Nothing ties the id to its participant any more, so a nameless one is shown the code.
    now = datetime.now(UTC)
    nobody = Person(
        id="", study=roster.study.name, definition=0, token="", step=END, consented_at=now
    )
    nobody.outcome, nobody.code, nobody.withdrawn_at = "withdrew", code, now
    return nobody


def require_room(roster: Roster, tab: Tab) -> None:
    """For a newcomer."""
    if tab.recruitment_id is None and not roster.study.ids.generate:
        raise TurnAway("missing_id")
    if not roster.standing.is_open:
        raise TurnAway("closed")
    if roster.next_place() is None or len(roster.people) >= limits.MAX_PARTICIPANTS:
        raise TurnAway("full")
