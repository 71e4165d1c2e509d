"""Taking each group through its rounds: gathering it, opening the session, and what follows."""

import asyncio
import logging
import time
from datetime import UTC, datetime

from teamcollab.protocol import Json, Seat
from teamcollab.server.lifecycle import NotFound, Unavailable
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.rounds.live_round import LiveRound
from teamcollab.server.study.state.people import Group, Person, RoundRecord
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.path import round_key

_RETRY_S = 2
_log = logging.getLogger(__name__)


class Teams:
    def __init__(self, roster: Roster, hub: Hub, tag: Json) -> None:
        self.live_rounds: dict[RoundRecord, LiveRound] = {}
        self.opening: dict[Group, asyncio.Task[None]] = {}
        self.fault: str | None = None
        self._roster = roster
        self._hub = hub
        self._tag = tag
        self._gathering_since: dict[Group, float] = {}

    def live_round_of(self, person: Person) -> LiveRound | None:
        record = self._roster.round_of(person)
        return self.live_rounds.get(record) if record else None

    def settle(self, now: float) -> None:
        for group in self._roster.groups.values():
            if group.is_over or group in self.opening:
                continue
            if group.status == "playing":
                self._follow(group.rounds[group.round], now)
            elif not any(member.outcome is None for member in group.members):
                self.disband(group, "everyone left")
            elif self._is_gathered(group, now):
                self._gathering_since.pop(group, None)
                self.opening[group] = asyncio.create_task(self._open(group))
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
            if live := self._hub.live.get(record.id):
                live.end()

    def cut_short(self, record: RoundRecord) -> None:
        """End a round now, as if it had been played out."""
        self._conclude(record, "finished", {})
        if live := self._hub.live.get(record.id):
            live.end()

    async def recover(self, live: LiveSession, tag: Json) -> None:
        group = self._roster.groups.get(tag["group"])
        record = group.rounds.get(tag["round"]) if group else None
        if record is None or record.id != live.id or record.ending:
            live.end()  # The server stopped between a change here and its being written down.
        else:
            await self._supervise(record, live, is_new=False)

    def stop(self) -> None:
        for task in self.opening.values():
            task.cancel()
        for live_round in self.live_rounds.values():
            live_round.detach()

    def _is_gathered(self, group: Group, now: float) -> bool:
        """Someone slow is waited for up to a limit, and someone gone for the grace period."""
        roster, key = self._roster, round_key(group.round)
        members = [member for member in group.members if member.outcome is None]
        arrived = [member for member in members if member.step == key and member.tab]
        if group.held or not arrived:
            self._gathering_since.pop(group, None)
            return False
        waited_s = now - self._gathering_since.setdefault(group, now)
        grace_s = roster.design.condition(group.cell, group.round).dropouts.grace_s
        awaited = [
            member
            for member in members
            if member not in arrived and (member.tab or now - member.away_since < grace_s)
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

    async def _open(self, group: Group) -> None:
        deadline = time.monotonic() + self._roster.study.limits.idle_s
        try:
            while not group.is_over:
                try:
                    async with asyncio.timeout(max(deadline - time.monotonic(), _RETRY_S)):
                        live = await self._new_session(group)
                except Unavailable as error:
                    self.fault = f"a session cannot start: {error}"
                    if time.monotonic() > deadline:
                        raise
                    await asyncio.sleep(_RETRY_S)
                else:
                    self.fault = None
                    await self._begin(group, live)
                    return
        except Exception as error:
            _log.exception("Group %s could not start its round", group.id)
            self.fault = f"group {group.id} could not start: {str(error) or 'no room in time'}"
            self.disband(group, "the session could not start")
        finally:
            del self.opening[group]
            self._refresh(group)

    async def _new_session(self, group: Group) -> LiveSession:
        design = self._roster.design
        condition = design.condition(group.cell, group.round)
        name = design.condition_name(group.cell, group.round)
        unfilled = condition.robots_for_people[len(group.members) :]
        filler = self._roster.study.lobby.fill_with

        def holder(robot: str, seat: Seat) -> Seat:
            kept = {"role": seat.role, "label": seat.label}
            return filler.model_copy(update=kept) if robot in unfilled else seat

        return await self._hub.open(
            condition.scenario,
            list(map(holder, condition.scenario.robot_names, condition.seats)),
            seed=design.seed(group.place, group.round),
            hide_seats=not condition.label_ai,
            hide_controllers=True,
            hide_scenario=True,
            tag=self._tag | {"group": group.id, "round": group.round, "condition": name},
            queue=0,
        )

    async def _begin(self, group: Group, live: LiveSession) -> None:
        if group.is_over:
            live.end()
            return
        roster, design = self._roster, self._roster.design
        robots = design.condition(group.cell, group.round).robots_for_people
        record = group.rounds[group.round] = RoundRecord(
            id=live.id,
            study=group.study,
            definition=roster.standing.definition,
            group_id=group.id,
            round=group.round,
            condition=design.condition_name(group.cell, group.round),
            seed=design.seed(group.place, group.round),
            created_at=datetime.now(UTC),
            robots={member: robots[member.position or 0] for member in group.members},
        )
        group.status = "playing"
        roster.save(group)
        roster.save(record)
        for member, robot in record.robots.items():
            seat = {"robot": robot, "participant_id": member.id, "dropouts": 0}
            roster.writes.put(tables.seats, {"session_id": record.id} | seat)
        await self._supervise(record, live, is_new=True)

    async def _supervise(self, record: RoundRecord, live: LiveSession, is_new: bool) -> None:
        group = self._roster.groups[record.group_id]
        live_round = LiveRound(
            self._roster, record, live, lambda *end: self._conclude(record, *end)
        )
        await live_round.watch(self._disguise_s(group, "starting", 0.5) if is_new else None)
        if record.ending is None:
            self.live_rounds[record] = live_round
        self._refresh(group)

    def _follow(self, record: RoundRecord, now: float) -> None:
        if live_round := self.live_rounds.get(record):
            live_round.settle(now)
        elif record.id not in self._hub.live and not self._hub.is_rebuilding(record.id):
            self._conclude(record, self._ending_while_down(record), {})

    def _ending_while_down(self, record: RoundRecord) -> str:
        try:
            result = self._hub.info(record.id).result
        except NotFound:
            result = None
        return "finished" if result and result.ended_by != "stopped" else "interrupted"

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
        if ending != "finished":
            reason = "a teammate left" if ending == "broke_up" else "the session was interrupted"
            self.disband(group, reason)
            return
        if group.round == roster.plan.rounds:
            group.status = "finished"
        else:
            group.status, group.round = "waiting", group.round + 1
        roster.save(group)
        for member in group.members:
            member.active_at = time.monotonic()
            if member.outcome is None and not record.tokens:
                roster.advance(member)
        self._refresh(group)

    def _close(self, record: RoundRecord, ending: str) -> None:
        record.ending, record.ended_at = ending, datetime.now(UTC)
        self.live_rounds.pop(record, None)
        self._roster.save(record)

    def _refresh(self, group: Group) -> None:
        for member in group.members:
            self._roster.refresh(member)
