"""How a practice floor stands, for its hints, its checks and its helper."""

from collections.abc import Iterable
from math import dist

from teamcollab.cnl.inflection import place
from teamcollab.protocol.words import Words
from teamcollab.studies.tutorial.course import NEWCOMER
from teamcollab.studies.tutorial.general.deeds import Deed, all_deeds
from teamcollab.studies.tutorial.general.floor import HALL_NORTH
from teamcollab.world import World
from teamcollab.world.bodies import Thing


class Ground:
    def __init__(self, world: World, words: Words) -> None:
        self.world = world
        self.rules = world.scenario
        self.newcomer, self.helper = world.robots
        self._words = words
        self._deeds = {(d.kind, d.verb): d for d in all_deeds(world.scenario, NEWCOMER)}

    @property
    def gap(self) -> float:
        """Between the two robots."""
        return dist(self.newcomer.position, self.helper.position)

    @property
    def are_together(self) -> bool:
        return bool(self.world.helpers(self.newcomer))

    def deed(self, kind: str | None, verb: str) -> Deed | None:
        return self._deeds.get((kind or "", verb))

    def deeds(self, thing: Thing) -> list[Deed]:
        return [deed for (kind, _), deed in self._deeds.items() if kind == thing.kind]

    def in_play(self, kind: str | None = None) -> list[Thing]:
        """A thing that lies in a room is not counted on, since walls part a team."""
        return [
            thing
            for thing in self.world.things
            if kind in (None, thing.kind)
            and (
                thing.status == "carried" or (thing.is_present and thing.position[1] <= HALL_NORTH)
            )
        ]

    def handiest(self, things: Iterable[Thing]) -> Thing | None:
        """One in the newcomer's reach; or else one that blocks a door; or else the nearest."""

        def rank(thing: Thing) -> tuple[bool, bool, float]:
            is_near = self.world.can_reach(self.newcomer, thing)
            return not is_near, not thing.door, dist(self.newcomer.position, thing.position)

        return min((each for each in things if each.status == "resting"), key=rank, default=None)

    def destination(self, thing: Thing) -> str | None:
        return self.rules.kinds[thing.kind or ""].goes_to

    def name_of(self, thing: Thing) -> str:
        return self._words.say("play.numbered_thing", kind=thing.kind, number=thing.number)


def place_name(name: str | None, words: Words) -> str:
    """A room or a zone as it stands in a sentence, or for None the goal's disc."""
    return place(name, words.terms.apply("room")) if name else words.say("play.the_goal")
