"""What a participant's page may ask for. Sending any request twice does no harm."""

import json
from datetime import UTC, datetime

from pydantic import JsonValue

from teamcollab.protocol.user_input.settings import quote
from teamcollab.protocol.words import Words
from teamcollab.server.payloads import study as payloads
from teamcollab.server.study import limits
from teamcollab.server.study.device import problems
from teamcollab.server.study.participants.submission import clear_answer, submit
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.state.people import Person, Tab
from teamcollab.studies import tables
from teamcollab.studies.path import Stop


class StudyRequestError(Exception):
    """`key` names its sentence, among the catalogue's `study.problem`."""

    def __init__(self, code: payloads.StudyErrorCode, key: str, **gaps: object) -> None:
        super().__init__(key)
        self.code = code
        self._key = key
        self._gaps = gaps

    def message(self, words: Words) -> str:
        return words.say(f"study.problem.{self._key}", **self._gaps)


def _stop(run: StudyRun, person: Person, key: str) -> Stop | None:
    """Their step, or None if they are past it."""
    path, step = run.roster.path_of(person), key.partition("#")[0]
    if step not in path or (not person.outcome and path.index(step) > path.index(person.step)):
        raise StudyRequestError("wrong_step", "not_reached")
    return path[step] if person.outcome is None and person.page == key else None


async def device(run: StudyRun, person: Person, data: object) -> None:
    report = payloads.DeviceReport.model_validate(data)
    if _stop(run, person, "device") and (needs := run.roster.study.device):
        person.device = report.model_dump(exclude={"give_up"})
        run.roster.save(person)
        if not problems(needs, person.device, run.roster.plan.words):
            run.roster.advance(person)
        elif report.give_up:
            run.roster.end(person, "screened_out", "failed the device check")


async def answer(run: StudyRun, person: Person, data: object) -> None:
    given = payloads.SurveyAnswer.model_validate(data)
    stop = _stop(run, person, given.step)
    if stop is None or stop.kind != "survey":
        raise StudyRequestError("wrong_step", "survey_closed")
    if not run.roster.plan.forms[stop.survey].stores(given.question):
        raise StudyRequestError("refused", "no_question", question=quote(given.question))
    _check_size(given.value)
    keys = {"participant_id": person.id, "step": stop.key, "question": given.question}
    row = {"survey": stop.survey, "stage": stop.stage, "round": stop.round, "value": given.value}
    if given.value is None:
        clear_answer(run.roster, person, given.question)
    else:
        person.answers[given.question] = given.value
        run.roster.writes.put(tables.answers, keys | row | {"answered_at": datetime.now(UTC)})


def _check_size(value: JsonValue) -> None:
    def depth(part: JsonValue) -> int:
        inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
        return 1 + max(map(depth, inner), default=0)

    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except ValueError:
        raise StudyRequestError("refused", "bad_answer") from None
    if size > limits.MAX_ANSWER_BYTES or depth(value) > limits.MAX_ANSWER_DEPTH:
        raise StudyRequestError("refused", "long_answer", bytes=f"{limits.MAX_ANSWER_BYTES:,}")


async def next_step(run: StudyRun, person: Person, data: object) -> None:
    roster = run.roster
    if (stop := _stop(run, person, payloads.AtStep.model_validate(data).step)) is None:
        return
    if stop.use:
        form = roster.plan.forms[stop.survey]
        if missing := form.unanswered(person.answers):
            raise StudyRequestError("refused", "unanswered", questions=", ".join(missing))
        submit(roster, person, stop.use, form)
        return
    record = roster.round_of(person)
    has_passed = stop.kind == "tutorial" and run.practice.has_passed(person)
    if not (stop.kind == "debrief" or has_passed or (record and record.ending)):
        raise StudyRequestError("wrong_step", "not_finished")
    roster.advance(person)


async def skip(run: StudyRun, person: Person, data: object) -> None:
    if not run.is_preview:
        raise StudyRequestError("refused", "no_skipping")
    if (stop := _stop(run, person, payloads.AtStep.model_validate(data).step)) is None:
        return
    record = run.roster.round_of(person)
    if stop.kind == "lobby":
        run.lobby.set_ready(person, True)
    elif stop.kind != "round" or (record and record.ending):
        run.roster.advance(person)
    elif record and record.tokens:
        run.teams.cut_short(record)
        run.roster.advance(person)


async def ready(run: StudyRun, person: Person, data: object) -> None:
    readiness = payloads.Readiness.model_validate(data)
    if _stop(run, person, "lobby"):
        run.lobby.set_ready(person, readiness.ready)


async def probe(run: StudyRun, person: Person, data: object) -> None:
    await run.teams.answer_probe(person, payloads.ProbeReply.model_validate(data))


async def withdraw(run: StudyRun, person: Person, data: object) -> None:
    run.withdraw(person)


def attention(run: StudyRun, tab: Tab, data: object) -> None:
    report = payloads.AttentionReport.model_validate(data)
    tab.hidden_s = (tab.hidden_s or 0) if report.hidden else None
    tab.is_idle = report.idle
    tab.attention_reports += 1
    if tab.person and (live_round := run.teams.live_round_of(tab.person)):
        live_round.send_cues()


PARTICIPANTS_REQUESTS = {
    "device": device,
    "answer": answer,
    "next": next_step,
    "skip": skip,
    "ready": ready,
    "probe": probe,
    "withdraw": withdraw,
}
