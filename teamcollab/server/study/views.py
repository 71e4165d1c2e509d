"""What each participant's page is shown. It is built up from what they may know."""

import re
from urllib.parse import quote

from teamcollab.protocol import Json
from teamcollab.server.payloads import study as steps
from teamcollab.server.study.device import problems
from teamcollab.server.study.lobby import Lobby
from teamcollab.server.study.rounds.practice import Practice
from teamcollab.server.study.rounds.teams import Teams
from teamcollab.server.study.state.people import Person, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.definition import Outcome, SurveyUse
from teamcollab.studies.figures import piped_into
from teamcollab.studies.path import END, Stop
from teamcollab.studies.surveys.faults import SURVEY_VARIABLE
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.screening import screenable
from teamcollab.studies.tables import FAILED


class Views:
    def __init__(
        self, roster: Roster, lobby: Lobby, teams: Teams, practice: Practice, is_preview: bool
    ) -> None:
        self._roster = roster
        self._lobby = lobby
        self._teams = teams
        self._practice = practice
        self._is_preview = is_preview

    def of(self, tab: Tab) -> Json:
        roster, person = self._roster, tab.person
        key = "consent" if person is None else END if person.outcome else person.step
        step = self._step(person, tab) if person else steps.ConsentStep(text=roster.study.consent)
        resume, return_code = self._secrets(tab)
        path = roster.path_of(person)
        total = min(len(path.stops), roster.most_steps)
        return steps.StudyView(
            title=roster.study.title,
            key=person.page if person and not person.outcome else key,
            position=min(path.index(key) + 1, total),
            total=total,
            participant=person.id or None if person else None,
            resume=resume,
            return_code=return_code,
            shared_computer=tab.recruitment_id is None and roster.study.ids.generate,
            can_withdraw=person is not None and person.withdrawn_at is None and tab.is_proven,
            pays_bonus=roster.study.bonus.is_offered,
            preview=self._is_preview,
            words=roster.wording(person).for_page,
            step=step,
        ).model_dump(mode="json")

    def _secrets(self, tab: Tab) -> tuple[str | None, str | None]:
        """The token to resume with, and the return code for someone whose link is not enough."""
        identities, person = self._roster.identities, tab.person
        if self._is_preview or not tab.is_proven:
            return None, None
        if person is None:
            return tab.resume, None
        needs_code = not (person.withdrawn_at or identities.link_suffices(person))
        return person.token or None, identities.return_code(person) if needs_code else None

    def _step(self, person: Person, tab: Tab) -> steps.Step:
        study, stop = self._roster.study, self._roster.stop_of(person)
        wording = self._roster.wording(person)
        if person.outcome:
            return self._ending(person, tab, person.outcome)
        if stop.kind == "device" and study.device:
            found = problems(study.device, person.device, wording.words) if person.device else []
            return steps.DeviceStep(needs=study.device, problems=found)
        if stop.kind == "tutorial":
            return self._tutorial(person)
        if stop.use:
            return steps.SurveyStep(
                survey=wording.forms[stop.survey].shown,
                answers=person.answers if tab.is_proven else {},
                variables=self._piped(person, stop),
                text=stop.use.text,
                quiz=_quiz(person, stop.use, wording.forms[stop.survey]),
            )
        if stop.kind == "lobby":
            seconds_left = self._lobby.seconds_left(person)
            return steps.LobbyStep(ready=person.is_ready, seconds_left=seconds_left)
        if stop.kind == "round":
            return self._round(person)
        return steps.DebriefStep(text=study.debrief or "")

    def _piped(self, person: Person, stop: Stop) -> Json:
        """Only the figures that the form names, as the scenario may keep the score from seats."""
        group = self._roster.groups.get(person.group_id or "")
        record = group.rounds.get(stop.round or 0) if group else None
        if not (record and (names := piped_into(self._roster.plan.surveys[stop.survey]))):
            return {}
        figures = self._teams.figures(record)
        return {SURVEY_VARIABLE: {name: round(figures.get(name, 0), 2) for name in names}}

    def _tutorial(self, person: Person) -> steps.Step:
        tutorial = self._practice.tutorials.get(person)
        if tutorial is None or (status := tutorial.status) is None:
            return steps.WaitStep(waiting_for="server")
        view, passed = tutorial.view(status), tutorial.has_passed
        return steps.TutorialStep(token=status.token, tutorial=view, passed=passed)

    def _round(self, person: Person) -> steps.Step:
        record, live_round = self._roster.round_of(person), self._teams.live_round_of(person)
        group = self._roster.groups[person.group_id or ""]
        if record is None or (not record.tokens and group in self._teams.opening):
            return steps.WaitStep(waiting_for="experimenter" if group.held else "team")
        if not record.tokens or self._teams.last_probes.is_recovering(record):
            return steps.WaitStep(waiting_for="server")
        design, cell = self._roster.design, group.cell
        planned = design.round(cell, record.round)
        number, rounds = design.counted(cell, record.round)
        return steps.RoundStep(
            token=record.tokens[record.robots[person]],
            number=number,
            rounds=rounds,
            practice=planned.is_practice,
            instructions=planned.setup.instructions,
            show=planned.setup.show,
            round=live_round.view(person) if live_round else self._teams.last_probes.view(person),
            over=record.ending is not None,
            failed=record.ending in FAILED,
        )

    def _ending(self, person: Person, tab: Tab, outcome: Outcome) -> steps.EndStep:
        ending, code = self._roster.ending(outcome), person.code or ""
        # Once their id is erased, only the link in their tab still holds it.
        link = tab if person.withdrawn_at else person
        values = link.parameters | {"code": code, "id": link.recruitment_id or person.id}
        # After a late withdrawal, the address would claim an outcome other than the code's.
        is_late = outcome == "withdrew" and code != self._roster.code(outcome)
        redirect = None if is_late else ending.redirect
        return steps.EndStep(
            outcome=outcome,
            text=ending.text,
            debrief=self._roster.study.debrief if person.missed_debrief else None,
            code=code,
            redirect=redirect
            and re.sub(r"\{(.*?)\}", lambda name: quote(values.get(name[1], ""), ""), redirect),
        )


def _quiz(person: Person, use: SurveyUse, form: Form) -> steps.QuizView | None:
    if use.attempts is None:
        return None
    missed = [
        steps.Missed(question=field.text or name, hint=use.hints.get(name))
        for name, field in screenable(form.fields).items()
        if name in person.missed
    ]
    return steps.QuizView(
        attempts_left=use.attempts - person.failed_attempts,
        screens_out=use.on_failure == "screen_out",
        missed=missed,
    )
