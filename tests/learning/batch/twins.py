"""Steps of the reference, each with a copy of its state for the batch world."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from math import dist

import numpy as np

from teamcollab.learning import batch_env, parallel_env
from teamcollab.protocol import TICKS_PER_SECOND
from teamcollab.tasks.hazards.batch.arrays import NONE, Worlds
from teamcollab.tasks.hazards.batch.scenes import odds_of
from teamcollab.tasks.hazards.learning.layout import OBJECT
from teamcollab.tasks.hazards.scene import read_sensor
from tests.learning.batch.players import Team

STATUSES = "resting", "carried", "collected"
HANDLINGS = None, "lifting", "lowering"


def copy_of(env, odds):
    """The reference's world and its seats' memories, as a batch of one."""
    world, names = env._session.world, env.possible_agents
    sentences, scores = len(env.interface.sentences), world.task.score()
    copy = Worlds.blank(1, len(names), len(world.things), sentences)._replace(odds=odds)
    totals = scores.dangerous_collected + scores.benign_collected, scores.dangerous_collected
    copy.games[0] = world.tick, 0, *totals, scores.dangerous_total
    copy.boxes[0] = [
        (*thing.position, STATUSES.index(thing.status), thing.start.weight, thing.start.dangerous)
        for thing in world.things
    ]
    for robot, start, score in zip(world.robots, world.scene.robots, scores.robots, strict=True):
        memory, own = env._encoders[robot.name]._seat.memory, robot.index
        ages = (world.tick - tick for tick in world.radio._recent[own])
        fields = {
            **dict(zip("xy", robot.position, strict=True)),
            "heading": robot.heading,
            "benign_accuracy": start.stated_benign_accuracy,
            "dangerous_accuracy": start.stated_dangerous_accuracy,
            "true_accuracies": (start.benign_accuracy, start.dangerous_accuracy),
            "load": robot.load.number - 1 if robot.load else NONE,
            "handling": HANDLINGS.index(robot.handling),
            "handling_ends": robot.handling_ends,
            "net": score.dangerous_collected - score.benign_collected - score.dangerous_dropped,
            "unreported": len(memory.unreported),
            "spoke": sum(1 << age for age in ages if age < TICKS_PER_SECOND),
            "voted": robot.voted,
        }
        for key, value in fields.items():
            copy.robots[key][0, own] = value
        news = {number: place for place, number in enumerate(memory.unreported, 1)}
        fades, first = memory._fades_at, memory.layout.objects + OBJECT.index("help_wanted")
        copy.beliefs[0, own] = [
            (
                memory.evidence.danger(number),
                sum(1 << names.index(source) for source in memory.evidence.readings(number)),
                fades.get(first + (number - 1) * len(OBJECT), 0),
                news.get(number, 0),
            )
            for number in range(1, len(world.things) + 1)
        ]
        for order, mate in enumerate(memory.teammates):
            first = memory.layout.heard + order * sentences
            until = [fades.get(first + n, 0) for n in range(sentences)]
            copy.said_until[0, own, names.index(mate)] = until
    return copy


def same_draws(world):
    """The odds of the verdicts that the reference's seed holds."""
    robots, objects = world.scene.robots, world.scene.objects
    readings = [[read_sensor(world.scenario, world.seed, r, o) for o in objects] for r in robots]
    verdicts = [[each.verdict == "dangerous" for each in row] for row in readings]
    stated = [(r.stated_benign_accuracy, r.stated_dangerous_accuracy) for r in robots]
    return odds_of(np.array([verdicts]), np.array([stated]))


def _sight(env, odds, observations, infos):
    masks = [info["action_mask"] for info in infos.values()]
    return copy_of(env, odds), np.stack([*observations.values()]), np.stack(masks), env.state()


@dataclass
class Moments:
    """One for each step."""

    worlds: Worlds
    vectors: np.ndarray
    masks: np.ndarray
    states: np.ndarray

    @classmethod
    def of(cls, sights):
        copies, *rest = zip(*sights, strict=True)
        # Joining arrays of records would otherwise pack their fields.
        joined = (np.concatenate(each, dtype=each[0].dtype) for each in zip(*copies, strict=True))
        return cls(Worlds(*joined), *map(np.array, rest))


class Play:
    """Episodes of the reference, and how often each kind of event came up in them."""

    def __init__(self, arguments, steps, seed=0):
        self.arguments, self.met = arguments, Counter()
        env, rows, seeds = parallel_env(**arguments), [], count(seed)
        self.scenario = env.scenario
        while len(rows) < steps:
            if not env.agents:
                observations, infos = env.reset(seed=(seed := next(seeds)))
                world = env._session.world
                team, odds = Team(env, world, seed), same_draws(world)
                self._watch(world)
                before = _sight(env, odds, observations, infos)
            actions = team.choose(infos)
            observations, rewards, terminations, truncations, infos = env.step(actions)
            after = _sight(env, odds, observations, infos)
            ends = terminations["A"], truncations["A"], world.task.score().tqw
            rows.append((before, after, [*actions.values()], [*rewards.values()], *ends))
            before = after
        befores, afters, *rest = zip(*rows, strict=True)
        self.before, self.after = Moments.of(befores), Moments.of(afters)
        self.actions, self.rewards, self.terminations, self.truncations, self.quality = map(
            np.array, rest
        )
        self.met += {"terminated": self.terminations.sum(), "truncated": self.truncations.sum()}

    def copied(self):
        """A batch with a world for each step, as things stood before it."""
        env = batch_env(envs=len(self.actions), **self.arguments)
        env.worlds, env._has_begun = deepcopy(self.before.worlds), True
        return env

    def _watch(self, world):
        step = world.step

        def counted(actions):
            places = [robot.position for robot in world.robots]
            deliveries = step(actions)
            self.met.update(kind for _, event in deliveries for kind in _kinds(event, world))
            self.met.update(_contacts(world, places))
            return deliveries

        world.step = counted


def _kinds(event, world):
    match event.type:
        case "sensed":
            yield from ("read a load" for r in event.readings if world.things[r.object - 1].carrier)
            yield from (f"read {reading.verdict}" for reading in event.readings)
        case "heard":
            yield f"heard {type(event.messages[0]).__name__}"
        case "said" if len(event.heard_by) < len(world.robots) - 1:
            yield "out of earshot"
        case "picked_up":
            yield "lifted " + ("alone", "together")[world.things[event.object - 1].start.weight > 1]
        case "unloaded":
            yield f"{'fell' if event.fell else 'put'} {'in' if event.collected else 'outside'} goal"
        case "refused":
            yield f"refused {event.code}"
        case "revealed" | "voted":
            yield event.type


def _contacts(world, places):
    """What the robots that are driving have run into, and whom a wall keeps from helping."""
    rules, floor = world.scenario, world.ground.floor
    for robot, place in zip(world.robots, places, strict=True):
        here, others = robot.position, [r.position for r in world.robots if r is not robot]
        near = [other for other in others if dist(here, other) <= rules.strength_radius]
        if robot.load and not all(floor.sees(here, other) for other in near):
            yield "helper behind a wall"
        is_driving = world.ground.is_moving(robot) and not robot.handling
        if is_driving and dist(place, here) < robot.speed / TICKS_PER_SECOND - 1e-4:
            at_wall = not floor.has_room(here, rules.robot_radius + 0.01)
            touching = sum(dist(here, other) < 2 * rules.robot_radius + 0.1 for other in others)
            yield ("hit a box", "hit a wall", "hit a robot", "jammed")[
                min(at_wall + 2 * touching, 3)
            ]
