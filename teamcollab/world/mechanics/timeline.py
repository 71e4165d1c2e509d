"""What happens without a robot's asking: deadlines, scripted events, and doors that open."""

from collections.abc import Callable
from functools import partial

from teamcollab.protocol import Happened, RadioChanged, to_ticks
from teamcollab.protocol.starts import ThingStart
from teamcollab.world.bodies import Thing
from teamcollab.world.setup.script import ScriptedEvent, Trigger
from teamcollab.world.stage import Stage


class Timeline:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._rules = rules = stage.scenario
        self._has_deadlines = any(kind.deadline_s for kind in rules.kinds.values())
        self._self_opening = [each for each in stage.ground.doorways.values() if each.openers]
        events = list(enumerate(rules.events))
        self._due = dict(stage.event_ticks)
        self._armed = {n: (e.when, set[int]()) for n, e in events if e.when}
        self._held: dict[str | int, Callable[[], bool]] = {}
        """Effects that wait for a robot to get out of the way, by door or by thing."""
        self._radio_back = 0
        self.is_needed = bool(self._has_deadlines or self._self_opening or events)

    def step(self) -> None:
        stage, tick = self._stage, self._stage.tick
        for thing in stage.things if self._has_deadlines else ():
            if thing.expires is not None and thing.expires <= tick:
                self._expire(thing)
        self._open_doors()
        for index, (trigger, counted) in list(self._armed.items()):
            if self._has_happened(trigger, counted):
                del self._armed[index]
                delay = to_ticks(self._rules.events[index].after_s)
                self._due[index] = stage.event_ticks[index] = tick + delay
        stage.occasions.clear()
        for index in [index for index, due in self._due.items() if due <= tick]:
            del self._due[index]
            self._fire(index, self._rules.events[index])
        if self._held:
            self._held = {key: effect for key, effect in self._held.items() if not effect()}
        if stage.radio.has_failed != (tick < self._radio_back):
            stage.radio.has_failed = tick < self._radio_back
            stage.out.append((stage.names, RadioChanged(tick, not stage.radio.has_failed)))

    def _expire(self, thing: Thing) -> None:
        assert thing.kind
        self._stage.occasions.append(("expired", None, thing, thing.kind))
        self._stage.record(Happened(self._stage.tick, "expired", object=thing.number))
        if next_kind := self._rules.kinds[thing.kind].expires_into:
            self._stage.change(thing, next_kind)
        else:
            self._stage.remove(thing)

    def _open_doors(self) -> None:
        for doorway in self._self_opening:
            if not doorway.is_open and any(
                robot.name in doorway.openers
                and doorway.distance(robot.position) <= self._rules.reach
                and self._stage.ground.floor.sees(robot.position, doorway.face(robot.position))
                for robot in self._stage.robots
            ):
                self._stage.set_door(doorway.door.name, open=True)

    def _has_happened(self, trigger: Trigger, counted: set[int]) -> bool:
        rules, (wanted, name) = self._rules, trigger.occasion
        if wanted == "entered":
            for robot in self._stage.robots:
                if rules.is_in(name, *robot.position) and rules.is_among(robot.name, trigger.by):
                    counted.add(robot.index)
        for occasion, doer, thing, kind in self._stage.occasions:
            is_theirs = doer is None or rules.is_among(doer.name, trigger.by)
            if occasion == wanted and is_theirs and name in rules.lineage(kind):
                counted.add(thing.number)
        return len(counted) >= trigger.count

    def _fire(self, index: int, event: ScriptedEvent) -> None:
        stage = self._stage
        stage.record(Happened(stage.tick, event.name or f"event {index + 1}", event.announce))
        for thing in dict.fromkeys(each for kind in event.expire for each in stage.present(kind)):
            self._expire(thing)
        for thing in stage.things:
            if isinstance(thing.start, ThingStart) and thing.start.event == index:
                self._held[thing.number] = partial(stage.bring_on, thing)
        for names, opens in (event.close, False), (event.open, True):
            for door in (door for name in names for door in self._rules.map.doors_called(name)):
                self._held[door.name] = partial(stage.set_door, door.name, open=opens)
        self._radio_back = max(self._radio_back, stage.tick + to_ticks(event.radio_fails_s))
        if event.announce:
            stage.announce(event.announce)
