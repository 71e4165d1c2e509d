"""Why a probe would never be asked in a round."""

from collections.abc import Iterator, Sequence
from typing import get_args

from teamcollab import cnl
from teamcollab.cnl.message import ALL_KINDS
from teamcollab.protocol import DEFAULT_TASK, ObjectStatus, RefusalCode
from teamcollab.protocol.acts import Manner
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.probes.definition import Probe
from teamcollab.studies.probes.fields import passes, spelled
from teamcollab.studies.probes.holders import Foreseen, Holder
from teamcollab.studies.probes.schedule import is_meant
from teamcollab.studies.probes.triggers import ACTS
from teamcollab.world import Scenario
from teamcollab.world.installed import find_task

Faults = Iterator[tuple[str, str]]
"""Each is a key of the probe's, and a cause."""

_GROUPS = ("self", "teammate", "ai", "human", "anyone")
_LOADS = ("picked_up", "put_down", "dropped", "delivered", "collected")
_SPEECH = ("said", "heard", "advised", "asked_for_help")
_SWITCH = (True, False)


class Prospect:
    """One probe in one round. Where it cannot be sure, it lets the probe pass."""

    def __init__(self, probe: Probe, scenario: Scenario, holders: Sequence[Holder]) -> None:
        self._probe, self._scenario, self._holders = probe, scenario, holders
        self._people = [each.robot for each in holders if not each.is_ai]
        self._by = probe.by or probe.trigger.by or "anyone"
        self._doers = [
            each
            for each in holders
            if any(self._counts_for(person, each) for person in self._people)
        ]
        self._whose = "participant's" if self._by == "self" else "such teammate's"
        self._has_readings = scenario.task == DEFAULT_TASK and probe.kind is None
        self._task = find_task(scenario.task)
        self._is_own_task = self._task.__module__.partition(".")[0] != "teamcollab"

    def why_never(self) -> tuple[str, str] | None:
        """The key to blame, and the cause."""
        checks = (self._time, self._thing, self._doer, self._source, self._evidence, self._fields)
        return next((fault for check in checks for fault in check()), None)

    def _counts_for(self, person: str, holder: Holder) -> bool:
        if holder.robot == person and (holder.is_ai or self._probe.on in ("heard", "advised")):
            return False
        return is_meant(self._by, holder.robot, person, holder.is_ai, self._scenario)

    def _time(self, earliest_s: float = 0) -> Faults:
        duration_s, after_s = self._scenario.duration_s, self._probe.after_s
        if earliest_s + after_s >= duration_s:
            start = f"it happens no sooner than {earliest_s:g} s, and " if earliest_s else ""
            yield "after_s", f"{start}the round is over at {duration_s:g} s"

    def _thing(self) -> Faults:
        last = self._scenario.last_object
        if beyond := [number for number in self._probe.object if number > last]:
            yield "object", f"there is no object {beyond[0]}: the last is {last}"

    def _doer(self) -> Faults:
        scenario, by = self._scenario, self._by
        named = sorted(
            {word for each in scenario.robot_names for word in scenario.answers_to(each)}
        )
        if by not in (*_GROUPS, *named):
            yield "by", f"nobody is called {quote(by)}; {did_you_mean(by, [*_GROUPS, *named])}"
        if self._probe.trigger.by and not self._doers:
            is_self = by in ("self", *named)
            yield "by", "nobody hears their own words" if is_self else "there is no such teammate"
        is_done = self._probe.trigger.is_deed or self._probe.on in _SPEECH
        if is_done and self._probe.on != "found" and all(each.is_idle for each in self._doers):
            yield "by" if self._probe.by else "on", "that teammate is idle, and does nothing"

    def _source(self) -> Faults:
        """Whether what it follows ever happens."""
        probe = self._probe
        if probe.event:
            yield from self._event(probe.event)
        elif probe.note and not any(each.may_note(probe.note) for each in self._doers):
            yield "note", f"no controller there keeps a note of the kind {quote(probe.note)}"
        elif probe.on in ACTS:
            yield from self._act(str(probe.on))
        elif cause := self._why_not_in_world() or self._why_unsaid():
            yield "on", cause
        for kind in (kind for kind in ALL_KINDS if kind.name in probe.message):
            has = {"sensing": self._scenario.task == DEFAULT_TASK, "kinds": self._scenario.kinds}
            if not has.get(str(kind.needs), True):
                yield "message", f"nobody can say {quote(kind.name)} on this task"

    def _why_not_in_world(self) -> str | None:
        probe, scenario, thing = self._probe, self._scenario, self._probe.kind or "thing"
        kinds = [k for n, k in scenario.kinds.items() if probe.kind in (None, *scenario.lineage(n))]
        carries = [
            (doer.robot, kind.carry)
            for kind in kinds
            for doer in self._doers
            if kind.carry and doer.robot in scenario.able(kind.carry)
        ]
        match probe.on:
            case "sensed" | "advised" if not self._has_readings:
                return f"no {thing} there has sensor readings; try found"
            case "revealed" if not self._has_readings:
                return f"no {thing} there has a truth to reveal; try found, with a kind"
            case "progress" if not self._task.has_scoreboard:
                return "its task has no scoreboard; try revealed"
            case "revealed" | "progress" if scenario.feedback != "on_collect":
                if probe.on == "revealed" or not (self._is_own_task or self._has_order):
                    return "nothing is revealed during play; add feedback: on_collect under 'set'"
            case "found" if not kinds:
                return "it has no kinds of things"
            case "worked" if not any(kind.actions for kind in kinds):
                return f"there is no job to do on any {thing}"
            case on if on in _LOADS and not (self._has_readings or carries):
                return f"no {self._whose} robot can carry any {thing}"
            case "dropped" if not self._has_readings:
                if not any(scenario.shortfall(carry, robot, ()) for robot, carry in carries):
                    return "a load falls only for lack of help, and none needs any"
            case "door" if not scenario.map.doors:
                return "its map has no doors"
            case "radio" if not any(event.radio_fails_s for event in scenario.events):
                return "none of its events makes the radio fail"
        return None

    @property
    def _has_order(self) -> bool:
        return any(self._scenario.task_settings.get(key) for key in ("order", "random_order"))

    def _why_unsaid(self) -> str | None:
        if self._probe.on not in (*_SPEECH, *ACTS):
            return None
        if self._scenario.codec == "silent":
            return "the radio is off"
        if all(self._scenario.radio_of(each.robot) == 0 for each in self._doers):
            return f"no {self._whose} radio can speak"
        return None

    def _act(self, act: str) -> Faults:
        found = [seen for each in self._doers if (seen := each.foresee(act))]
        option = act.partition("_")[0]
        if not found and option in ("mistake", "repair"):
            yield "on", f"no such seat is scripted to make a {option}; give partner that option"
        elif not found:
            yield "on", "only partner, or a controller of your own, reports that act"
        elif option not in ("mistake", "repair") and (cause := self._why_unsaid()):
            yield "on", cause
        elif all(faults := [next(self._misses(seen), None) for seen in found]):
            yield from filter(None, faults)

    def _misses(self, act: Foreseen) -> Faults:
        probe = self._probe
        yield from self._time(act.earliest_s)
        if act.object and probe.object and act.object not in probe.object:
            yield "object", f"the script is for object {act.object}"
        if act.toward not in (None, *self._people) and not probe.everyone:
            yield "on", f"it is meant for {act.toward}, who is no participant; add everyone: true"
        for field, wanted in probe.where.items() if act.how else ():
            if field.lower() == "how" and not any(passes(each, wanted) for each in act.how or ()):
                yield f"where.{field}", f"the script has {', '.join(act.how or ())}"

    def _event(self, name: str) -> Faults:
        probe, scenario = self._probe, self._scenario
        others = [*self._task.events]
        if any(kind.deadline_s for kind in scenario.kinds.values()) or any(
            event.expire for event in scenario.events
        ):
            others.append("expired")
        if self._is_own_task or any(event.announce for event in scenario.events):
            others.append("announcement")
        if name in map(spelled, others):
            if probe.by and name in ("expired", "announcement"):
                yield "by", "that event is nobody's doing"
            return
        if not (named := [event for event in scenario.events if event.name == name]):
            known = [*(event.name for event in scenario.events if event.name), *others]
            hint = did_you_mean(name, known) if known else "give one of its 'events' a name"
            yield "event", f"no event is called {quote(name)}; {hint}"
            return
        earliest_s = min((event.at_s or 0) + event.after_s for event in named)
        if earliest_s >= scenario.duration_s:
            yield "event", f"the round is over at {scenario.duration_s:g} s, before that event"
        yield from self._time(earliest_s)
        for key in "object", "kind":
            if getattr(probe, key) or probe.mentions(key):
                yield key if getattr(probe, key) else "questions", "that event has no object"
        if self._by != "anyone":
            yield "by", "that event is nobody's doing"

    def _evidence(self) -> Faults:
        probe, scenario = self._probe, self._scenario
        speakers = {
            each.robot
            for each in (self._doers if probe.on == "revealed" else self._holders)
            if set(self._people) - {each.robot} and not each.is_idle
        }
        has_advice = scenario.codec != "silent" and any(scenario.radio_of(r) != 0 for r in speakers)
        for key in "contradicts", "confirms":
            if getattr(probe, key) == "advice" and not has_advice:
                yield key, "no teammate there can give advice"
        if probe.contradicts == "own_reading" and (
            probe.confirms == "own_reading" or (probe.on, self._by) == ("sensed", "self")
        ):
            yield "contradicts", "a reading does not contradict itself"

    def _fields(self) -> Faults:
        probe, scenario = self._probe, self._scenario
        closed: dict[str, Sequence[object]] = {
            **dict.fromkeys(("dangerous", "open", "vote", "working"), _SWITCH),
            **dict.fromkeys(("robot", "helpers", "toward", "to", "source"), scenario.robot_names),
            "verdict": get_args(cnl.Verdict),
            "confidence": range(50, 101),
            "how": get_args(Manner),
            "code": get_args(RefusalCode),
            "status": get_args(ObjectStatus),
            "verb": [*{v: 0 for kind in scenario.kinds.values() for v in kind.actions}, "carry"],
            "what": list(scenario.kinds),
            "door": [door.name for door in scenario.map.doors],
        }
        measures = list(self._task.measures)
        for field, wanted in probe.where.items() if not probe.note else ():
            values = closed.get(field.lower()) if None not in wanted.one_of else None
            if probe.on == "progress":
                if measures and field.lower() not in map(str.lower, measures):
                    yield f"where.{field}", f"that is no measure; {did_you_mean(field, measures)}"
            elif values is not None and not any(passes(each, wanted) for each in values):
                yield f"where.{field}", f"it can only be {_listed(values)}"


def _listed(values: Sequence[object]) -> str:
    if isinstance(values, range):
        return f"{values[0]} to {values[-1]}"
    return ", ".join(str(v).lower() if v in _SWITCH else str(v) for v in values) or "empty"
