"""Taking each group through its rounds: gathering it, opening the session, and what follows."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial

from teamcollab.protocol import Json, Measures, Seat
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.lifecycle import Conflict, Unavailable
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.payloads.study_console import Trouble
from teamcollab.server.sessions.hub import SessionOrder
from teamcollab.server.study.rounds.last_probes import LastProbes
from teamcollab.server.study.rounds.live_round import LiveRound
from teamcollab.server.study.staff.desk import Desk
from teamcollab.server.study.staff.staffing import Staffing
from teamcollab.server.study.state.people import Group, Person, RoundRecord
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.supervision.losses import ended_by_loss
from teamcollab.server.study.supervision.messages import RoundPast
from teamcollab.server.study.supervision.past import stored_past
from teamcollab.server.study.supervision.round_state import RoundState, recall
from teamcollab.server.study.supervision.supervisor import RoundEnd
from teamcollab.studies import tables
from teamcollab.studies.figures import figures_of
from teamcollab.studies.path import round_key
from teamcollab.world.installed import find_rules

_RETRY_S = 2
_log = logging.getLogger(__name__)


class Teams:
    def __init__(self, roster: Roster, coordinator: Coordinator, tag: Json, desk: Desk) -> None:
        self.staffing = Staffing(roster, coordinator, desk, tag["preview"], self._let_go)
        self.live_rounds: dict[RoundRecord, LiveRound] = {}
        self.opening: dict[Group, asyncio.Task[None]] = {}
        self.last_probes = LastProbes(roster, coordinator)
        self.fault: str | None = None
        self._roster = roster
        self._coordinator = coordinator
        self._sessions = coordinator.sessions
        self._archive = coordinator.archive
        self._tag = tag
        for group in roster.unfinished_groups():
            if group.status == "playing":
                self._listen_to(group.rounds[group.round])

    @property
    def failures(self) -> str | None:
        """For the researcher. It lasts, since the study goes on and may fail again."""
        if not (failed := self._roster.tally.failed_rounds):
            return None
        return (
            f"Rounds that ended early because the task raised: {len(failed)}. The page of session "
            f"{next(reversed(failed)).id} has the error. "
            "Their participants went on, and lose no bonus."
        )

    def figures(self, record: RoundRecord) -> Measures:
        if record.figures is None:
            stored = self._archive.load(record.id)
            if stored and stored.info.result:
                record.figures = figures_of(stored.info.result)
        return record.figures or {}

    def live_round_of(self, person: Person) -> LiveRound | None:
        record = self._roster.round_of(person)
        return self.live_rounds.get(record) if record else None

    def keeps_waiting(self, person: Person) -> bool:
        """Their round waits for the server: for room, for its disk, or for a recovery."""
        if person.group_id is None or self._roster.stop_of(person).kind != "round":
            return False
        if (record := self._roster.round_of(person)) is None:
            return self._roster.groups[person.group_id] in self.opening
        if self.last_probes.is_recovering(record):
            return True
        live_round = self.live_rounds.get(record)
        return live_round.waits_for_server if live_round else not record.ending

    async def answer_probe(self, person: Person, reply: ProbeReply) -> None:
        if person.outcome:
            return
        if live_round := self.live_round_of(person):
            await live_round.answer(person, reply)
        elif self.keeps_waiting(person):
            raise Unavailable("the round is being rebuilt")
        else:
            await self.last_probes.answer(person, reply)

    def resume(self) -> None:
        """After a restart, those who were reading a round's results are shown them again."""
        self.staffing.resume()
        for person in self._roster.at("round"):
            if (record := self._roster.round_of(person)) and record.ending:
                self.last_probes.recover(record)
                self._show_results(record)

    def settle(self, elapsed_s: float) -> None:
        self.last_probes.settle(elapsed_s)
        for group in self._roster.unfinished_groups():
            if group in self.opening:
                continue
            if group.status == "playing":
                self._follow(group.rounds[group.round])
            elif not any(member.outcome is None for member in group.members):
                self.disband(group, "everyone left")
            elif (
                self._is_gathered(group, elapsed_s)
                and (staff := self.staffing.holders(group)) is not None
            ):
                group.gathering_s = 0
                self.opening[group] = asyncio.create_task(self._open(group, staff))
                self._refresh(group)

    def hold(self, group: Group, held: bool) -> None:
        group.held = held
        self._roster.save(group)
        self._refresh(group)

    def disband(self, group: Group, reason: str) -> None:
        """End a group that has rounds still to play, and with it its members' paths."""
        if group.is_over:
            return
        group.status = "broke_up"
        self._roster.save(group)
        for member in group.members:
            self._roster.end(member, "team_broke_up", reason)
        if (record := group.rounds.get(group.round)) and record.ending is None:
            self._close(record, "broke_up")
            self._sessions.end(record.id, broke_up=True)

    def cut_short(self, record: RoundRecord) -> None:
        """End a round now, as if it had been played out."""
        self._conclude(record, "finished", {})
        self._sessions.end(record.id)

    async def recover(self, handle: SessionHandle) -> None:
        group = self._roster.groups.get(handle.tag["group"])
        record = group.rounds.get(handle.tag["round"]) if group else None
        if record and record.id == handle.id and not record.ending:
            past = await self._roster.writes.read(partial(stored_past, record.id))
            await self._supervise(record, handle, past)
        else:
            # The server stopped between a change here and its being written down.
            self._sessions.end(handle.id, record is not None and record.ending == "broke_up")

    def stop(self) -> None:
        self.last_probes.stop()
        for task in self.opening.values():
            task.cancel()

    def _let_go(self, group: Group, reason: str) -> None:
        """Its staff did not come. If it has played nothing, its place goes to the next group."""
        if not group.rounds:
            group.excluded = reason
            for member in group.members:
                self._roster.end(member, "lobby_timed_out", reason)
        self.disband(group, reason)

    def _is_gathered(self, group: Group, elapsed_s: float) -> bool:
        """Someone slow is waited for up to a limit, and someone gone for the grace period."""
        roster, key = self._roster, round_key(group.round)
        members = [member for member in group.members if member.outcome is None]
        arrived = [member for member in members if member.step == key and member.tab]
        if group.held or not arrived:
            group.gathering_s = 0
            return False
        waited_s = group.gathering_s = group.gathering_s + elapsed_s
        grace_s = roster.next_round(group).setup.dropouts.grace_s
        awaited = [
            member
            for member in members
            if member not in arrived and (member.tab or member.away_s < grace_s)
        ]
        if awaited:
            return waited_s >= roster.study.limits.team_s
        return group.round == 1 or waited_s >= self._disguise_s(group, "gathering", 1)

    def _disguise_s(self, group: Group, purpose: str, share: float) -> float:
        """As among people, there is often a wait, and sometimes none."""
        if not self._roster.plan.hides_ai:
            return 0
        draw = self._roster.design.stream(purpose, group.id, group.round).uniform(-0.5, 1)
        return max(draw, 0) * share * self._roster.study.lobby.disguise_s

    async def _open(self, group: Group, staff: Mapping[str, Seat]) -> None:
        """It waits for room for as long as that takes."""
        try:
            while not group.is_over:
                try:
                    handle = await self._new_session(group, staff)
                except Unavailable as error:
                    self.fault = f"a session cannot start: {error}"
                    await asyncio.sleep(_RETRY_S)
                else:
                    self.fault = None
                    await self.staffing.until_seated(group, handle, staff)
                    await self._begin(group, handle)
                    return
        except Exception as error:
            _log.exception("Group %s could not start its round", group.id)
            self.fault = f"group {group.id} could not start: {error}"
            self.disband(group, "the session could not start")
        finally:
            del self.opening[group]
            self._refresh(group)

    async def _new_session(self, group: Group, staff: Mapping[str, Seat]) -> SessionHandle:
        design, planned = self._roster.design, self._roster.next_round(group)
        condition = planned.setup
        place = {"group": group.id, "round": group.round}
        task = condition.scenario.task
        order = SessionOrder(
            condition.scenario,
            self._roster.plan.seats_with(condition, len(group.members), staff),
            seed=design.seed(group.cell, group.place, group.round),
            hide_seats=not condition.label_ai,
            hide_controllers=True,
            hide_scenario=True,
            tag=self._tag | place | {"condition": planned.condition, "phase": planned.phase},
            rules=find_rules(self._roster.plan.rules[task], task),
            round=design.told(group.cell, group.id, group.round),
            memories=await asyncio.to_thread(self._memories, group),
        )
        return await self._coordinator.open(order, queue=0)

    def _memories(self, group: Group) -> dict[str, Json]:
        """Those of its last round, unless they may quote someone who has withdrawn since."""
        if (last := group.rounds.get(group.round - 1)) is None:
            return {}
        if any(each.withdrawn_at and each.withdrawn_at > last.created_at for each in group.members):
            return {}
        stored = self._archive.load(last.id)
        return stored.memories if stored else {}

    async def _begin(self, group: Group, handle: SessionHandle) -> None:
        if group.is_over or handle.is_over or handle.is_recovering or handle.is_ending:
            self.staffing.dismiss(group)
            self._sessions.end(handle.id)
            return
        roster, planned = self._roster, self._roster.next_round(group)
        robots = planned.setup.robots_for_people
        record = group.rounds[group.round] = RoundRecord(
            id=handle.id,
            study=group.study,
            definition=roster.standing.definition,
            group_id=group.id,
            round=group.round,
            condition=planned.condition,
            phase=planned.phase,
            seed=roster.design.seed(group.cell, group.place, group.round),
            created_at=datetime.now(UTC),
            robots={member: robots[member.position or 0] for member in group.members},
        )
        group.status = "playing"
        roster.save(group)
        roster.save(record)
        for member, robot in record.robots.items():
            seat = {"robot": robot, "participant_id": member.id, "dropouts": 0}
            roster.writes.put(tables.seats, {"session_id": record.id} | seat)
            roster.save(member)  # So that nobody is shown a round that a restart would not know.
        self._listen_to(record)
        with contextlib.suppress(Conflict, Unavailable):  # It is then judged, or recovered.
            await self._supervise(record, handle, RoundPast())

    def _listen_to(self, record: RoundRecord) -> None:
        def on_end(end: RoundEnd) -> None:
            self.last_probes.take_over(record, end)
            self._judge(record, end.info, end.state)
            self._refresh(self._roster.groups[record.group_id])

        self.live_rounds[record] = LiveRound(self._roster, record, self._sessions, on_end)

    async def _supervise(self, record: RoundRecord, handle: SessionHandle, past: RoundPast) -> None:
        if live_round := self.live_rounds.get(record):
            group = self._roster.groups[record.group_id]
            self.staffing.watch(group, handle)
            await live_round.supervise(handle, past, self._disguise_s(group, "starting", 0.5))

    def _follow(self, record: RoundRecord) -> None:
        if record.id in self._sessions:
            self.live_rounds[record].send_cues()
            return
        # It ended with no supervisor, or the news of that was lost in a crash.
        self.last_probes.recover(record)
        if (stored := self._archive.load(record.id)) and stored.info.result:
            state = recall(self._coordinator.data, stored, record.robots.values())
            self._judge(record, stored.info, state)
        else:
            self._conclude(record, "interrupted", {})

    def _judge(self, record: RoundRecord, info: SessionInfo, state: RoundState) -> None:
        """Who has lost their place. A dropout may come back for what follows, if anything does."""
        self.staffing.keep_losses(record.id, state.losses)
        self._roster.note_final_trouble(record, Trouble.among(info.errors, info.warnings))
        if ended_by_loss(state.losses):
            self._conclude(record, "unstaffed", {})
            return
        if info.result and info.result.ended_by == "error":
            self._conclude(record, "error", {})  # Nobody had the whole round to come back in.
            return
        path = self._roster.path_of(next(iter(record.robots)))
        ending = "broke_up" if info.broke_up else info.status
        is_last_task = path.is_only_reading_from(path.after(round_key(record.round)).key)
        is_final = ending == "broke_up" or (ending == "finished" and is_last_task)
        gone = {}
        for person, robot in record.robots.items():
            attendance = state.people[robot]
            has_left = is_final and attendance.has_dropped_out
            if not attendance.has_come and (has_left or ending == "finished"):
                gone[person] = "missed a round"
            elif has_left:
                gone[person] = "left during a round"
        self._conclude(record, ending, gone)

    def _conclude(self, record: RoundRecord, ending: str, gone: dict[Person, str]) -> None:
        if record.ending:
            return
        roster, group = self._roster, self._roster.groups[record.group_id]
        self._close(record, ending)
        for member in group.members:
            if member.step != round_key(record.round) and ending == "finished":
                gone.setdefault(member, "missed a round")
        for member, reason in gone.items():
            roster.end(member, "abandoned", reason)
        if ending not in ("finished", *tables.FAILED):
            reason = "a teammate left" if ending == "broke_up" else "the session was interrupted"
            self.disband(group, reason)
            return
        if group.round == roster.design.length:
            group.status = "finished"
        else:
            group.status, group.round = "waiting", group.round + 1
        roster.save(group)
        self._show_results(record)
        self._refresh(group)

    def _show_results(self, record: RoundRecord) -> None:
        """The page asks the session for them, with the seat's token."""
        if not record.tokens and (stored := self._archive.load(record.id)):
            seats = {robot: stored.access[robot].tokens for robot in record.robots.values()}
            record.tokens = {robot: tokens.get("human", "") for robot, tokens in seats.items()}
        for person in record.robots:
            if not (record.tokens or person.outcome) and person.step == round_key(record.round):
                self._roster.advance(person)

    def _close(self, record: RoundRecord, ending: str) -> None:
        record.ending, record.ended_at = ending, datetime.now(UTC)
        self.live_rounds.pop(record, None)
        self.staffing.dismiss(self._roster.groups[record.group_id])
        self._roster.save(record)

    def _refresh(self, group: Group) -> None:
        for member in group.members:
            self._roster.refresh(member)
