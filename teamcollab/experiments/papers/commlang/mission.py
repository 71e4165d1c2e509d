"""The paper's measures, taken from the robots of our own mission under a limited view."""

from math import dist

from teamcollab.controllers.skills import Member
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.experiments.papers.commlang.tally import Measures, Talk, Tally
from teamcollab.experiments.stopwatch import TimingRegistry
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, Seat, to_ticks
from teamcollab.protocol.knowledge.sightings import Thing
from teamcollab.session import Session
from teamcollab.world import World, shipped_scenario


def play_mission(team: str, view_radius: float, seconds: int, talk: Talk, seed: str) -> Measures:
    """Teams finish at different times, so all are watched for the same opening `seconds`."""
    codec = "silent" if talk == "silent" else "commlang"
    scenario = shipped_scenario("narrow", {"view_radius": view_radius, "codec": codec})
    seat = Seat(controller=team, options={} if talk == "silent" else {"composition": talk})
    registry, tally = TimingRegistry(), Tally()
    session = Session(scenario, seed, [seat] * scenario.robots, registry=registry)
    pictures = [each.picture for each in registry.built if isinstance(each, Member)]
    while not session.finished and session.tick < to_ticks(seconds):
        session.step()
        # Half way between two turns of the radio, so that news is of its mean age.
        if session.tick % TICKS_PER_SECOND == 9:
            for picture in pictures:
                _compare(picture, session.world, tally)
    if session.errors:
        raise RuntimeError(f"a {team} robot failed on seed {seed}: {session.errors[0].message}")
    return tally.measures()


def _compare(picture: Picture, world: World, tally: Tally) -> None:
    def add(things: str, thing: Thing, truth: Point) -> None:
        sighting = picture.sightings.get(thing)
        error = dist(sighting.place, truth) if sighting else None
        tally.add(things, error, confident=picture.sightings.is_confident(thing, world.tick))

    for robot in world.robots:
        if robot.name != picture.robot:
            add("teammates", robot.name, robot.position)
    for box in world.things:
        if box.status != "collected":
            add("objects", box.number, box.place)
