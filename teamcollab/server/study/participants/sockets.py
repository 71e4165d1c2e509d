"""The Socket.IO server that every study's pages connect to."""

import asyncio
from collections.abc import Callable

import socketio
from pydantic import ValidationError

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.user_input.settings import explain, quote
from teamcollab.protocol.words import Words
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.limits import PING_INTERVAL_S, TokenBucket
from teamcollab.server.payloads.sockets import Replaced
from teamcollab.server.payloads.study import StudyAck, StudyAuth, StudyProblem, StudyRefusal
from teamcollab.server.study import limits
from teamcollab.server.study.participants import admission, requests
from teamcollab.server.study.participants.admission import TurnAway
from teamcollab.server.study.participants.requests import StudyRequestError
from teamcollab.server.study.participants.tabs import GAVE_WAY, TURNED_AWAY, OpenTabs
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.state.people import Person, Tab
from teamcollab.server.transport.encoding import encode
from teamcollab.server.transport.strict_server import StrictServer

_LAST_WORDS_S = 2


def _auth(data: object) -> StudyAuth:
    try:
        return StudyAuth.model_validate(data)
    except ValidationError:
        raise TurnAway("bad_auth") from None


class StudySockets:
    def __init__(self, coordinator: Coordinator, find: Callable[[StudyAuth], StudyRun]) -> None:
        ping_s = limits.PING_INTERVAL_WITH_HOSTS_S if coordinator.config.hosts else PING_INTERVAL_S
        self.sio = StrictServer(coordinator.base_url, ping_s)
        # Or a request that waits for the database would hold up its own connection's heartbeat.
        self.sio.async_handlers = True
        self._find = find
        hosts = max(coordinator.config.hosts, 1)
        self._tabs = OpenTabs(hosts * limits.MAX_TABS)
        self._consents = TokenBucket(
            hosts * limits.CONSENT_BURST, hosts * limits.CONSENTS_PER_SECOND
        )
        self._farewells: set[asyncio.Task[None]] = set()
        self.sio.on("connect", self._connect)
        self.sio.on("disconnect", self._disconnect)
        self.sio.on("*", self._request)

    async def send(self, sid: str, view: Json) -> None:
        if sid in self._tabs:
            await self.sio.emit("step", view, to=sid)

    async def close_all(self, run: StudyRun) -> None:
        for sid in [sid for sid, (its_run, _) in self._tabs.items() if its_run is run]:
            await self.sio.disconnect(sid)

    async def _connect(self, sid: str, environ: Json, data: object) -> None:
        if sid in self._tabs:  # The client has sent an event that it named `connect`.
            return
        run = None
        try:
            auth = _auth(data)
            run = self._find(auth)
            self._admit(sid, run, auth)
        except TurnAway as refusal:
            TURNED_AWAY.labels(refusal.code).inc()
            wording = run.roster.wording(None) if run else None
            message = refusal.message(wording.words if wording else Words())
            words = wording.for_page if wording else {}
            details = StudyRefusal(code=refusal.code, message=message, words=words).model_dump()
            raise socketio.exceptions.ConnectionRefusedError(message, details) from None

    def _admit(self, sid: str, run: StudyRun, auth: StudyAuth) -> None:
        tab = admission.new_tab(run.roster, sid, auth)
        if (person := admission.recognise(run, tab)) is None:
            admission.require_room(run.roster, tab)
        # Those who are under way are never crowded out.
        if self._tabs.is_full and (person is None or person.outcome):
            self._make_room()
        if person:
            self._seat(run, tab, person)
        run.roster.refresh_tab(tab)
        self._tabs[sid] = run, tab

    def _make_room(self) -> None:
        if (tab := self._tabs.least_needed()) is None:
            raise TurnAway("busy")
        GAVE_WAY.inc()
        self._dismiss(tab, ("gave_way", {}))

    def _seat(self, run: StudyRun, tab: Tab, person: Person) -> None:
        if earlier := person.tab:
            is_same_tab = tab.client is not None and tab.client == earlier.client
            # A forgotten tab that wakes up and reconnects must not push out the one in use.
            if not is_same_tab and tab.client in person.earlier_clients:
                raise TurnAway("replaced")
            if earlier.client and not is_same_tab:
                person.earlier_clients.append(earlier.client)
            message = TurnAway("replaced").message(run.roster.wording(person).words)
            notice = encode(Replaced("connection", message))
            self._dismiss(earlier, None if is_same_tab else ("replaced", notice))
        run.attach(tab, person)

    def _dismiss(self, tab: Tab, last_event: tuple[str, object] | None) -> None:
        self._drop(tab.sid)
        farewell = asyncio.create_task(self._close(tab.sid, last_event))
        self._farewells.add(farewell)
        farewell.add_done_callback(self._farewells.discard)

    async def _close(self, sid: str, last_event: tuple[str, object] | None) -> None:
        # Only a well-mannered client closes the connection under its dismissed socket.
        if connection := self.sio.engine_socket(sid):
            asyncio.get_running_loop().call_later(_LAST_WORDS_S, connection.cut)
        if last_event:
            await self.sio.emit(*last_event, to=sid)
        await self.sio.disconnect(sid)

    async def _disconnect(self, sid: str, *_: object) -> None:
        self._drop(sid)

    def _drop(self, sid: str) -> None:
        if found := self._tabs.pop(sid, None):
            run, tab = found
            run.detach(tab)

    async def _request(self, event: object, sid: str, data: object = None, *_: object) -> object:
        words = Words()
        try:
            if sid not in self._tabs:
                raise TurnAway("replaced")
            run, tab = self._tabs[sid]
            words = run.roster.wording(tab.person).words
            self._tabs.move_to_end(sid)
            await self._serve(run, tab, str(event), data)
        except StudyRequestError as refusal:
            problem = StudyProblem(code=refusal.code, message=refusal.message(words))
        except ValidationError as error:
            problem = StudyProblem(code="malformed", message=explain(error))
        except TurnAway as refusal:
            problem = StudyProblem(code="refused", message=refusal.message(words))
        except InputError as error:
            problem = StudyProblem(code="refused", message=str(error))
        except Unavailable:
            problem = StudyProblem(
                code="unavailable", message=words.say("study.problem.cannot_save")
            )
        else:
            return StudyAck(ok=True).model_dump()
        return StudyAck(ok=False, error=problem).model_dump()

    async def _serve(self, run: StudyRun, tab: Tab, event: str, data: object) -> None:
        if not tab.requests.spend():
            raise StudyRequestError("rate_limited", "too_fast")
        if event == "echo":
            return
        if event == "attention":
            requests.attention(run, tab, data)
            return
        if event == "consent" or (event == "skip" and run.is_preview and tab.person is None):
            self._consent(run, tab)
        elif (serve := requests.PARTICIPANTS_REQUESTS.get(event)) is None:
            raise StudyRequestError("malformed", "no_request", request=quote(event))
        elif tab.person is None:
            raise StudyRequestError("wrong_step", "no_consent")
        elif event == "withdraw" and not tab.is_proven:
            raise StudyRequestError("refused", "withdraw_elsewhere")
        else:
            tab.person.idle_s = 0
            await serve(run, tab.person, data)
        if not await run.stored():
            raise StudyRequestError("unavailable", "cannot_save")

    def _consent(self, run: StudyRun, tab: Tab) -> None:
        if tab.person:
            return
        if (person := admission.recognise(run, tab)) is None:
            admission.require_room(run.roster, tab)
            if not self._consents.spend():
                raise StudyRequestError("rate_limited", "crowded")
            person = run.roster.enrol(tab)
        self._seat(run, tab, person)
