"""Taking one party along the study's path."""

from datetime import datetime, timedelta

from teamcollab.experiments.batches.play import caught_tracebacks
from teamcollab.experiments.dry_run import pace
from teamcollab.experiments.dry_run.arrivals import Party
from teamcollab.experiments.dry_run.playing.participant import Participant
from teamcollab.experiments.dry_run.playing.round import Round, dated
from teamcollab.experiments.dry_run.playing.stage import Account, Stage
from teamcollab.protocol import TICK_S, InputError, Json, Measures
from teamcollab.session import Session
from teamcollab.studies import tables
from teamcollab.studies.assignment import Place, PlannedRound
from teamcollab.studies.figures import figures_of
from teamcollab.studies.path import Stop, StudyPath
from teamcollab.world.installed import find_rules

_DISGUISE_SHARE = 0.6
"""The mean of the lobby's random wait, where AI is not labelled."""


def play_party(stage: Stage, party: Party) -> Account | str:
    """Or else why it cannot be played."""
    account = Account()
    people = [Participant(stage, arrival, account) for arrival in party.members]
    path = StudyPath(stage.plan, party.place.cell if party.place else None)
    after_lobby = path.index("lobby") + 1
    for person in people:
        for stop in path.stops[1:after_lobby]:
            if not person.is_over:
                person.go_through(stop, {})
    people = [each for each in people if not each.is_over]
    _wait_in_lobby(stage, party.place, people)
    if party.place:
        with caught_tracebacks() as account.tracebacks:
            try:
                _Group(stage, party.place, party.number, people, account).follow(path, after_lobby)
            except InputError as error:
                return str(error)
            except OSError as error:
                return f"cannot write {error.filename or stage.recordings}: {error.strerror}"
    return account


def _wait_in_lobby(stage: Stage, place: Place | None, people: list[Participant]) -> None:
    if not people:
        return
    rules = stage.plan.definition.lobby
    is_full = place is not None and len(people) == stage.design.people(place.cell)
    disguise = timedelta(seconds=_DISGUISE_SHARE * rules.disguise_s * stage.plan.hides_ai)
    limit = timedelta(seconds=rules.timeout_s)
    last, first = max(each.now for each in people), min(each.now for each in people)
    formed_at = last + min(disguise, limit) if is_full else max(first + limit, last)
    for person in people:
        until = formed_at if place else person.now + limit
        person.lobby_wait_s = min(until - person.now, limit).total_seconds()
        person.wait("waiting", until)
        if place is None:
            person.end("lobby_timed_out", "no team formed in time")


class _Group:
    def __init__(
        self, stage: Stage, place: Place, number: int, people: list[Participant], account: Account
    ) -> None:
        self._stage, self._place, self._number, self._account = stage, place, number, account
        self._study = stage.plan.definition.name
        self._id = f"{self._study}-{number}"
        self._formed_at = people[0].now
        self._people = stage.design.seated(place, people)
        self._memories: dict[str, Json] = {}
        self._figures: Measures = {}
        self._rounds = 0
        for position, person in enumerate(self._people):
            person.group_id, person.position = self._id, position

    @property
    def _present(self) -> list[Participant]:
        return [each for each in self._people if not each.is_over]

    def follow(self, path: StudyPath, start: int) -> None:
        design, place = self._stage.design, self._place
        for stop in path.stops[start:]:
            if stop.kind == "round" and stop.round and self._present:
                is_last_task = path.is_only_reading_from(path.after(stop.key).key)
                self._play(stop, design.round(place.cell, stop.round), is_last_task)
            else:
                for person in self._present:
                    person.go_through(stop, self._figures)
        self._account.put(
            tables.groups,
            id=self._id,
            study=self._study,
            number=self._number,
            cell=place.cell,
            place=place.number,
            status="finished" if self._rounds == design.length else "broke_up",
            round=min(self._rounds + 1, design.length),
            held=False,
            filled=len(self._people) < design.people(place.cell),
            formed_at=self._formed_at,
        )

    def _play(self, stop: Stop, planned: PlannedRound, is_last_task: bool) -> None:
        stage, place, setup = self._stage, self._place, planned.setup
        for person in self._present:
            person.enter(stop)
        created_at = max(each.now for each in self._present)
        for person in self._present:
            person.wait("waiting", created_at)
            person.take("reading", pace.BRIEFING_S + pace.reading_s(setup.instructions))
        began = max(each.now for each in self._present)
        session_id = f"simulated-{self._number:05}-{planned.number:02}"
        seed, task = (
            stage.design.seed(place.cell, place.number, planned.number),
            setup.scenario.task,
        )
        staff = {
            robot: seat.model_copy(update={"held_by": seat.held_by or "simulated"})
            for robot, seat in setup.staffed_seats.items()
        }
        seats = stage.plan.seats_with(setup, len(self._people), staff)
        people = dict(zip(setup.robots_for_people, self._people, strict=False))
        recording = stage.recordings / f"{session_id}.jsonl"
        with recording.open("x", encoding="utf-8", newline="\n") as file:
            session = Session(
                setup.scenario,
                seed,
                [stage.cast.without_model(seat, setup) for seat in seats],
                registry=stage.registry,
                write=dated(file.write, created_at),
                hide_seats=not setup.label_ai,
                hide_controllers=True,
                hide_scenario=True,
                rules=find_rules(stage.plan.rules[task], task),
                round=stage.design.told(place.cell, self._id, planned.number),
                memories=self._memories,
            )
            game = Round(stage, session_id, session, planned, people, self._account)
            played = game.play()
        self._account.rounds.append(played)
        self._memories, self._figures = session.memories, figures_of(played.result)
        self._rounds += not game.broke_up
        ending = "error" if played.result.ended_by == "error" else "finished"
        self._account.put(
            tables.sessions,
            id=session_id,
            study=self._study,
            definition=1,
            group_id=self._id,
            round=planned.number,
            condition=planned.condition,
            phase=planned.phase,
            seed=seed,
            ending="broke_up" if game.broke_up else ending,
            created_at=created_at,
            ended_at=game.now,
        )
        for robot, person in people.items():
            if not person.is_over:
                person.wait("waiting", began)
                _after_round(
                    person,
                    robot,
                    game,
                    began + timedelta(seconds=session.tick * TICK_S),
                    is_last_task,
                )


def _after_round(
    person: Participant, robot: str, game: Round, played_until: datetime, is_last_task: bool
) -> None:
    has_dropped_out = robot in game.dropped_out and (game.broke_up or is_last_task)
    if robot in game.left_at and not has_dropped_out:
        person.wait("play", game.left_at[robot])
        person.leave()
        return
    person.wait("play", played_until)
    person.wait("pauses", game.asked_until[robot])
    if has_dropped_out:
        person.end("abandoned", "left during a round")
    elif game.broke_up:
        person.end("team_broke_up", "a teammate left")
    elif not person.is_leaving:
        person.take("reading", pace.RESULTS_S)
    elif is_last_task:
        person.end("completed", "left before the last page")
    else:
        person.leave()
