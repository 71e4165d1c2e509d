"""Which things can ever be there, and which events can ever happen."""

from collections.abc import Iterator

from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.script import Placed, ScriptedEvent, Trigger


class Prospects:
    def __init__(self, scenario: Scenario, *, is_all_declared: bool) -> None:
        self.scenario = scenario
        self.is_all_declared = is_all_declared
        self.events: set[int] = set()
        """The indexes of those that can happen."""
        # An event may bring what another waits for.
        while more := {
            index
            for index, event in enumerate(scenario.events)
            if index not in self.events and not self.hindrance(event)
        }:
            self.events |= more

    def placements(self) -> Iterator[tuple[str, Placed, int | None]]:
        for key, placed, event in self.scenario.placements():
            if placed.count and (event is None or event in self.events):
                yield key, placed, event

    def futures(self, first: str) -> list[str]:
        """A kind, and all that jobs and deadlines can make of it."""
        names = [first]
        for name in names:
            kind = self.scenario.kinds[name]
            made = [job.becomes for job in kind.actions.values()]
            made += [kind.expires_into] if self.can_expire(name) else []
            names += [each for each in dict.fromkeys(made) if each and each not in names]
        return names

    def can_expire(self, name: str) -> bool:
        ended = {kind for index in self.events for kind in self.scenario.events[index].expire}
        has_deadline = bool(self.scenario.kinds[name].deadline_s)
        return has_deadline or not ended.isdisjoint(self.scenario.lineage(name))

    def hindrance(self, event: ScriptedEvent) -> str | None:
        """Why it cannot happen, starting with the key within the event."""
        limit = self.scenario.duration_s
        if (due := (event.at_s or 0) + event.after_s) >= limit:
            key = "at_s" if (event.at_s or 0) > event.after_s else "after_s"
            return f"{key}: it is not due before {due:g} s, and play ends at {limit:g} s"
        return self._unmet(event.when) if event.when else None

    def _unmet(self, trigger: Trigger) -> str | None:
        scenario, (occasion, wanted) = self.scenario, trigger.occasion
        robots = {robot for robot in scenario.robot_names if scenario.is_among(robot, trigger.by)}
        if occasion == "entered":
            is_short = len(robots) < trigger.count
            return (
                f"when.count: it takes {trigger.count} robots, of {len(robots)}"
                if is_short
                else None
            )
        sorts = {name for name in scenario.kinds if wanted in scenario.lineage(name)}
        fitting = {name for name in sorts if self._allows(name, occasion, robots)}
        key = f"when.{occasion}"
        if not fitting:
            who = "nobody under 'by'" if trigger.by else "nobody"
            if occasion == "expired":
                return f"{key}: {quote(wanted)} has no deadline_s, and no event expires it"
            verb = "work on" if occasion == "worked_on" else "carry"
            return f"{key}: {who} can {verb} {quote(wanted)}"
        there = sum(
            placed.count
            for _, placed, _ in self.placements()
            if fitting.intersection(self.futures(placed.kind))
        )
        if there >= trigger.count or not self.is_all_declared:
            return None
        if there:
            return f"when.count: it takes {trigger.count} of {quote(wanted)}, of {there} in all"
        return f"{key}: there is never any {quote(wanted)} to set it off"

    def _allows(self, name: str, occasion: str, robots: set[str]) -> bool:
        kind = self.scenario.kinds[name]
        if occasion in ("seen", "expired"):
            return occasion == "seen" or self.can_expire(name)
        efforts = kind.actions.values() if occasion == "worked_on" else filter(None, [kind.carry])
        return any(robots.intersection(self.scenario.able(effort)) for effort in efforts)
