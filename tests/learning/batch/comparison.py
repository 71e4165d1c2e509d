"""The batch world takes each step that the reference took, and every number is compared."""

from math import dist, inf

import numpy as np

from teamcollab.physics import Floor
from teamcollab.tasks.hazards.batch.arrays import RESTING


class Comparison:
    """`errors_m` has each step's worst position. `faults` has the steps that differ otherwise."""

    def __init__(self, play, tamper=None):
        self.play, before, after = play, play.before, play.after
        env = self.env = play.copied()
        if tamper:
            tamper(env)
        self.faults, self.excused = {}, set()
        self.errors_m = np.zeros(env.envs)
        self._compare("before", before, *env.observe(), env.state(), np.ones(env.envs, bool))
        _, rewards, terminations, truncations, info = env.step(play.actions)
        vectors, goes_on = info["final_observation"], ~(play.terminations | play.truncations)
        side = max(env.scenario.map.width, env.scenario.map.height)
        ours, theirs = env.worlds.robots, after.worlds.robots
        # Of a world that has begun anew, only the final observation is left.
        seen = np.linalg.norm((vectors - after.vectors)[..., :2], axis=-1) * side + 0.001
        exact = np.hypot(ours["x"] - theirs["x"], ours["y"] - theirs["y"])
        self.errors_m = np.where(goes_on, exact.max(1), seen.max(1))
        self._compare("after", after, vectors, info["action_mask"], env.state(), goes_on)
        # An advance goes by where its load is.
        leeway = self.errors_m[:, None] / side * (play.arguments["reward"] == "shaped")
        self._note("rewards", abs(rewards - play.rewards) > 1e-6 + leeway)
        self._note("terminations", terminations != play.terminations)
        self._note("truncations", truncations != play.truncations)
        self._note("quality", info["quality"] != play.quality)
        self._compare_hidden(env.worlds, after.worlds, goes_on)

    def _compare(self, when, moments, vectors, masks, states, goes_on):
        env = self.env
        side = max(env.scenario.map.width, env.scenario.map.height)
        # Two robots may each be off by the error, and by the millimetre that seats are told.
        leeway = (2 * self.errors_m + 0.0021) / side
        for names, ours, theirs, counts in (
            (env.feature_names, vectors, moments.vectors, True),
            (env.state_names, states[:, None], moments.states[:, None], goes_on),
            (env.action_names, masks, moments.masks, goes_on),
        ):
            for index, name in enumerate(names):
                limit = leeway if name.endswith((".x", ".y", "dx", "dy")) else 0
                limit = 1e-6 if "heading" in name else limit
                differences = abs(ours[..., index] - theirs[..., index]).max(1)
                self._note(f"{name} {when}", ~(differences <= limit) & counts)

    def _compare_hidden(self, ours, theirs, goes_on):
        """What no observation shows yet, but a later step would go by."""
        fields = {
            "games": ("tick", "collected", "dangerous_collected"),
            "robots": ("load", "handling", "handling_ends", "net", "unreported", "spoke"),
            "beliefs": ("sources", "help_until", "news"),
        }
        differences = {
            f"{part}.{key}": getattr(ours, part)[key] != getattr(theirs, part)[key]
            for part, keys in fields.items()
            for key in keys
        }
        for name, differs in (differences | {"said": ours.said_until != theirs.said_until}).items():
            self._note(name, differs.reshape(len(goes_on), -1).any(1) & goes_on)

    def _note(self, name, differs):
        for step in np.flatnonzero(differs.reshape(len(differs), -1).any(1)).tolist():
            if step in self.excused or (step not in self.faults and self._is_at_an_edge(step)):
                self.excused.add(step)
            else:
                self.faults.setdefault(step, []).append(name)

    def _is_at_an_edge(self, step):
        """Whether the error in position could carry a robot over the edge of a range."""
        rules, error_m = self.play.scenario, self.errors_m[step]
        floor = Floor(rules.map.width, rules.map.height, rules.map.walls)
        worlds = self.play.after.worlds
        places = worlds.robots[step][["x", "y"]].tolist()
        boxes = worlds.boxes[step][worlds.boxes[step]["status"] == RESTING][["x", "y"]].tolist()

        def ranges(here):
            nearest = min(boxes, key=lambda box: dist(here, box), default=(inf, inf))
            return (
                *(nearest, floor.within(here, nearest, rules.reach), rules.is_in(None, *here)),
                [floor.within(here, other, rules.strength_radius) for other in places],
                [dist(here, other) <= (rules.communication_radius or inf) for other in places],
            )

        # Either of two robots may be off by the error.
        shifts = (2 * error_m + 1e-6) * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
        return any(ranges(here) != ranges(tuple(here + by)) for here in places for by in shifts)
