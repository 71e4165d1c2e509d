"""What a robot knows on any task, as text. It is built from the partner's mind."""

from collections.abc import Iterator
from math import dist

from teamcollab.controllers.guided import GuidedRobot
from teamcollab.controllers.llm.prompts import MOST_OBJECTS
from teamcollab.controllers.llm.prompts.briefing import place_name
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.status import status
from teamcollab.physics import Point
from teamcollab.protocol import Rules
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.words import Words


def nearest_things(mind: Mind) -> list[int]:
    resting = mind.things.resting
    return sorted(sorted(resting, key=lambda n: dist(mind.here, resting[n]))[:MOST_OBJECTS])


class View:
    def __init__(self, robot: GuidedRobot) -> None:
        self._robot, self._mind, self._things = robot, robot.mind, robot.mind.things
        self._rules: Rules = robot.mind.rules
        self._words = Words(self._rules.words)
        self._reword = self._words.terms.apply

    def situation(self) -> dict[str, list[str]]:
        mind, rooms = self._mind, range(1, len(self._rules.map.rooms) + 1)
        return {
            "You": list(self._own()),
            self._reword("Teammates"): [self._teammate(name) for name in mind.team.mates],
            self._reword("Rooms"): [self._room(room) for room in rooms],
            self._reword("Objects"): [self._lying(number) for number in nearest_things(mind)],
        }

    def _own(self) -> Iterator[str]:
        mind, things, rules = self._mind, self._things, self._rules
        left_s = rules.duration_s - mind.since(0)
        yield f"{left_s:.0f} s are left. You are {self._where(mind.here)}."
        yield f"Your status: {language_for(rules).render(status(mind))}."
        if mind.me.carrying:
            yield f"You carry {self._thing(mind.me.carrying)}."
        if mind.me.working:
            yield f"Your job on {self._thing(mind.me.working)} is {mind.me.progress or 0:.0%} done."
        if things.measures:
            labels = {name: rules.words.get(f"score.{name}", name) for name in things.measures}
            figures = (f"{self._reword(labels[name])} {x:g}" for name, x in things.measures.items())
            yield f"Score: {', '.join(figures)}."
        if things.wanted:
            yield f"Still due, in this order: {', '.join(things.wanted)}."
        if not things.has_radio:
            yield self._reword("The radio has failed.")

    def _teammate(self, name: str) -> str:
        mind, team = self._mind, self._mind.team
        facts = [
            self._reword("in radio range" if name in mind.me.hearers else "out of radio range")
        ]
        if view := team.in_view.get(name):
            facts += (
                self._where((view.x, view.y)),
                f"{dist(mind.here, (view.x, view.y)):.0f} m away",
            )
            facts += [f"carrying {self._thing(view.carrying)}"] if view.carrying else []
            facts += [f"working on {self._thing(view.working)}"] if view.working else []
        elif name in team.places:
            place, tick = team.places[name]
            facts.append(f"was {self._where(place)} {mind.since(tick):.0f} s ago")
        facts += ["has voted to finish"] if name in team.voters else []
        return f"{name}: {', '.join(facts)}"

    def _room(self, room: int) -> str:
        mind, things, plan = self._mind, self._things, self._rules.map
        declared = plan.rooms[room - 1]
        facts = ["searched" if mind.survey.has_searched(room) else "not searched"]
        facts.append(f"{dist(mind.here, declared.centre):.0f} m away")
        if door := self._robot.bar_at(declared.centre):
            facts.append(self._bar(door))
        elif room in things.hearsay.blocked:
            facts.append(f"said to be blocked by {things.hearsay.blocked[room] or 'something'}")
        facts += [f"admits {declared.admits} at a time"] if declared.admits else []
        facts += (f"said to hold {tip.what}" for tip in things.hearsay.tips if tip.room == room)
        facts += (
            f"said to hold {self._thing(number)}"
            for number, said in things.hearsay.rooms.items()
            if said == room and number not in things.status
        )
        facts += (
            f"{name} is searching it"
            for name, claim in mind.team.claims.items()
            if name != mind.robot and claim.room == room and claim in mind.team.rival_claims()
        )
        return f"{self._room_name(room)}: {', '.join(facts)}"

    def _lying(self, number: int) -> str:
        mind, things = self._mind, self._things
        point, room, seen = things.resting[number], things.room_of(number), things.seen.get(number)
        is_obstacle = number in things.blocking and room
        facts = [f"blocks {self._room_name(room or 0)}" if is_obstacle else self._where(point)]
        facts.append(f"{dist(mind.here, point):.0f} m away")
        if doubts := things.doubts(number):
            facts.append(f"may be {' or '.join(doubts)}")
        if door := self._robot.bar_to(number):
            facts.append(self._bar(door))
        if seen and seen.expires:
            facts.append(f"{max(-mind.since(seen.expires), 0):.0f} s to its deadline")
        facts += (
            f"{name} will {claim.verb} it"
            for name, claim in mind.team.claims.items()
            if name != mind.robot and claim.number == number and claim.verb
            if claim in mind.team.rival_claims()
        )
        return f"{self._thing(number)}: {', '.join(facts)}"

    def _bar(self, door: str) -> str:
        obstacle = next((n for n, its in self._things.blocking.items() if its == door), None)
        return f"cut off by {self._thing(obstacle) if obstacle else 'a closed door'}"

    def _thing(self, number: int) -> str:
        return (
            f"{self._reword('object')} {number} ({self._things.kinds.get(number, 'kind unknown')})"
        )

    def _room_name(self, room: int) -> str:
        return place_name(self._rules, self._rules.map.room_name(room))

    def _where(self, point: Point) -> str:
        plan = self._rules.map
        if zone := next((zone for zone in plan.zones if zone.contains(*point)), None):
            return f"in {place_name(self._rules, zone.name)}"
        room = plan.room_at(*point)
        return f"in {self._room_name(room)}" if room else "in the hall"
