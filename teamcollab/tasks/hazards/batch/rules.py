"""A scenario and an interface as one record, so that one compilation serves them all."""

from math import atan2, cos, inf, sin, sqrt, tau

import numpy as np

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs
from teamcollab.learning.encoding.memory import ECHO_TICKS
from teamcollab.learning.features import Features
from teamcollab.learning.sentences import MAX_SENTENCES
from teamcollab.physics import WALL_RADIUS, Floor
from teamcollab.protocol import TICK_S, TICKS_PER_SECOND, to_ticks
from teamcollab.protocol.scenario.values import MAX_WALLS
from teamcollab.tasks.hazards.batch.arrays import SENSE, Record, record
from teamcollab.tasks.hazards.batch.coverage import meaning_of
from teamcollab.world import Scenario

_AS_WRITTEN = (
    *("sensing_radius", "strength_radius", "reach", "goal_radius"),
    *("robot_radius", "loaded_speed_factor"),
)


def rules_of(scenario: Scenario, features: Features) -> Record:
    plan, interface, sentences = scenario.map, features.interface, features.sentences
    floor, goal = Floor(plan.width, plan.height, plan.walls), scenario.area(None)
    angles = [tau * step / (SENSE - 1) for step in range(SENSE - 1)]
    directions = [(round(cos(angle), 12), round(sin(angle), 12)) for angle in angles]
    messages = [meaning_of(sentence, scenario) for sentence in sentences]
    measures = {key: getattr(scenario, key) for key in _AS_WRITTEN} | {
        "half_width": floor.half_width,
        "half_height": floor.half_height,
        "wall_radius": WALL_RADIUS,
        "half_box": scenario.object_size / 2,
        "box_radius": scenario.object_size * sqrt(0.5),
        "radio_radius": scenario.communication_radius or inf,
        "stride": scenario.max_speed * TICK_S,
        "prior": Beliefs("bayes", scenario.danger_probability).prior,
    }
    counts = {
        "period": interface.period,
        "second": TICKS_PER_SECOND,
        "last_tick": to_ticks(scenario.duration_s),
        "lift_ticks": to_ticks(scenario.pick_up_s),
        "lower_ticks": to_ticks(scenario.put_down_s),
        "echo_ticks": ECHO_TICKS,
        "utterances_per_second": scenario.utterances_per_second,
        "wall_count": len(plan.walls),
        "sentences": len(sentences),
        "voting": interface.voting,
        "reveals": scenario.feedback == "on_collect",
        "has_goal_zone": goal is not None,
    }
    tables: dict[str, tuple[tuple[int, ...], list[object]]] = {
        "goal_zone": ((4,), [*goal.x, *goal.y] if goal else []),
        # The outer four come last.
        "walls": ((MAX_WALLS + 4, 4), [*floor.walls, *floor.outer_walls]),
        "drives": ((SENSE, 3), [(0, 0, 0), *((x, y, atan2(y, x)) for x, y in directions)]),
        "has_blank": ((MAX_SENTENCES,), [each.has_blank for each in sentences]),
        "asks_help": ((MAX_SENTENCES,), [isinstance(each, cnl.NeedHelp) for each in messages]),
        # For each sentence, a bit for each that it says at least as much as.
        "implies": (
            (MAX_SENTENCES,),
            [sum(s.matches(each) << n for n, s in enumerate(sentences)) for each in messages],
        ),
    }
    fields = dict.fromkeys(measures, "f8") | dict.fromkeys(counts, "i8")
    shapes = {key: ("f8", shape) for key, (shape, _) in tables.items()}
    rules = np.zeros(1, record(**fields, **shapes))[0]
    for key, value in (measures | counts).items():
        rules[key] = value
    for key, (_, rows) in tables.items():
        rules[key][: len(rows)] = rows
    return rules
