"""The mission as a PettingZoo parallel environment."""

import re
import warnings
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import count
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from gymnasium.spaces import Box, Space
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from teamcollab.learning import spaces
from teamcollab.learning.encoding.commands import CHOICE
from teamcollab.learning.environment.lineup import Lineup
from teamcollab.learning.features import features_for
from teamcollab.learning.interface import read_interface
from teamcollab.learning.rewards import Reward
from teamcollab.learning.seat_encoder import SeatEncoder
from teamcollab.protocol import TICKS_PER_SECOND, InputError, Result
from teamcollab.protocol.reports import Note, Report
from teamcollab.protocol.user_input.settings import quote
from teamcollab.session import Session
from teamcollab.world import Scenario, build_scenario, load_scenario, random_seed, stream

Infos = dict[str, dict[str, Any]]
_ARGUMENTS = ("scenario", "settings", "team", "partners", "reward", "record", "render_mode")


class TaskFailed(RuntimeError):
    """The episode is over and recorded, but it is nothing to learn from."""


class MissionEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """Agents are the letters of the learners' robots. docs/learning.md describes the arguments."""

    def __init__(
        self,
        scenario: Scenario | str | Path = "paper",
        *,
        settings: Mapping[str, object] | None = None,
        team: str | Sequence[str] | None = None,
        partners: object = None,
        reward: str | Reward = "team",
        record: str | Path | None = None,
        render_mode: str | None = None,
        **interface: object,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode: use 'rgb_array' or None, not {quote(render_mode)}")
        self.scenario = rules = read_scenario(scenario, settings)
        chosen = read_interface(interface, "environment", *_ARGUMENTS)
        self.features = features = features_for(chosen, rules)
        self.interface = features.interface
        self.render_mode = render_mode
        self.metadata = {
            "name": "teamcollab_v0",
            "render_modes": ["rgb_array"],
            "render_fps": max(round(TICKS_PER_SECOND / self.interface.period), 1),
        }
        self._lineup = Lineup(rules, team, partners)
        # The pool's own list, so that a copy has whoever is added later.
        entries = self._lineup.pool.entries if self._lineup.has_pool else None
        given = {"settings": settings, "team": team, "reward": reward, "record": record}
        EzPickle.__init__(
            self, scenario, **given, partners=entries, render_mode=render_mode, **interface
        )
        self.possible_agents = self._lineup.learners
        self.agents: list[str] = []
        public, learners = rules.public(()), self.possible_agents
        self.observation_spaces = {a: spaces.observation_space(features, public) for a in learners}
        self.action_spaces = {agent: spaces.action_space(features) for agent in learners}
        self.feature_names = features.feature_names
        self.action_names = features.action_names
        self.state_names = features.state_names
        self.state_space = Box(-1, 1, (len(self.state_names),), np.float32)
        self.recording: Path | None = None
        self.result: Result | None = None
        self.partner: str | None = None
        self.np_random = np.random.default_rng()
        """For wrappers. Each episode's seed sets it, and the game never draws from it."""
        # A Box cannot be sampled under a mask, which is what libraries do with `action_mask`.
        is_continuous = self.interface.movement == "continuous"
        self.mask_key = "command_mask" if is_continuous else "action_mask"
        self._reward_function = features.rewards(reward)
        self._folder = None if record is None else Path(record)
        self._file: TextIO | None = None
        self._seeds = stream(random_seed())
        self._session: Session | None = None
        self._encoders: dict[str, SeatEncoder] = {}
        self._has_just_ended = False

    @property
    def partners(self) -> list[str]:
        """The names of those in the pool now."""
        return self._lineup.pool.names

    def add_partner(self, partner: object, weight: float | None = None) -> None:
        """Add to the pool from the next episode on, or give an entry of it a new weight."""
        self._lineup.add_partner(partner, weight)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | str | None = None, options: object = None
    ) -> tuple[dict[str, Any], Infos]:
        """A seed gives the scene of `teamcollab run --seed`, and fixes the later scenes too."""
        chosen = chosen_partner(options)
        later = copy(self._seeds) if seed is None else stream(str(seed), "later episodes")
        if seed is None:
            # Not seed + 1: parallel workers are seeded so, and would all meet the same scenes.
            seed = f"{later.getrandbits(128):032x}"
        # A partner that is refused changes nothing.
        seating = self._lineup.seating(str(seed), chosen)
        self.close()
        self._seeds, self.partner, self._has_just_ended = later, seating.partner, False
        self.np_random = np.random.default_rng(stream(str(seed), "wrappers").getrandbits(128))
        lines: list[str] = []

        def write(line: str) -> None:
            (self._file.write if self._file else lines.append)(line)

        self._session = session = Session(
            self.scenario,
            str(seed),
            seating.seats,
            registry=seating.registry,
            team=seating.team,
            write=write if self._folder else None,
            allow_privileged=True,
        )
        if self._folder:
            self.recording, self._file = _new_file(self._folder, f"{self.scenario.name}_{seed}")
            self._file.writelines(lines)
        self.agents = list(self.possible_agents)
        self._encoders = {a: SeatEncoder(self.features, session.public, a) for a in self.agents}
        self._reward_function.start(session.world)
        return self._observe(session)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """The time limit truncates an episode. Raises TaskFailed where the task itself raised."""
        session, agents, encoders = self._session, self.agents, self._encoders
        if self._has_just_ended and not actions:
            # SuperSuit's black_death sees the end only in a step with no agents left.
            self._has_just_ended = False
            return {}, {}, {}, {}, {}
        if session is None or not agents:
            raise RuntimeError("no episode is under way; call reset()")
        if not hasattr(actions, "keys"):
            raise InputError(f"give a dictionary of one action each for {agents}")
        if actions.keys() != encoders.keys():
            raise InputError(f"give one action each for {agents}, not for {quote([*actions])}")
        # All are read before any is sent, so that a wrong one changes nothing.
        choices = [encoders[agent].commands.read(actions[agent]) for agent in agents]
        for agent, (chosen, drive) in zip(agents, choices, strict=True):
            commands = encoders[agent].commands
            if self._file and commands.has_twin(chosen):
                note = Note(kind=CHOICE, data={"action": commands.names[chosen]})
                session.keep_report(agent, Report(notes=[note]))
            for action in commands.actions(chosen, drive):
                session.submit(agent, action)
        world = session.world
        for _ in range(self.interface.period):
            session.step()
            if world.ended_by:
                break
        observations, infos = self._observe(session)
        rewards = self._reward_function.pay(agents)
        terminations = dict.fromkeys(agents, world.ended_by in ("vote", "complete"))
        truncations = dict.fromkeys(agents, world.ended_by == "timeout")
        if world.ended_by:
            self.close()
        if world.failure:
            raise TaskFailed(f"the task {self.scenario.task} raised {world.failure}")
        self._has_just_ended = not self.agents
        return observations, rewards, terminations, truncations, infos

    def state(self) -> NDArray[np.float32]:
        return self.features.global_state(self._started().world)

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        from teamcollab.learning.environment.top_view import draw_top_view

        return draw_top_view(self._started().world, self.features)

    def close(self) -> None:
        """End the episode, if one is under way, so that its recording is whole."""
        if self._session and self.agents:
            self._session.stop()
            self.result = self._session.result()
        self.agents = []
        if self._file:
            self._file.close()
            self._file = None

    def _started(self) -> Session:
        if self._session is None:
            raise RuntimeError("no episode has begun; call reset()")
        return self._session

    def _observe(self, session: Session) -> tuple[dict[str, Any], Infos]:
        observations, infos, logs, key = {}, {}, session.logs, self.mask_key
        for agent, encoder in self._encoders.items():
            # Nobody inherits a learner's log, so it need not be kept.
            events, logs[agent] = logs[agent], []
            observations[agent], mask = encoder.observe(session.state(agent), events)
            infos[agent] = {key: mask, "partner": self.partner} if self.partner else {key: mask}
        return observations, infos


def read_scenario(
    scenario: Scenario | str | Path, settings: Mapping[str, object] | None
) -> Scenario:
    if not isinstance(scenario, Scenario):
        return load_scenario(scenario, settings)
    return build_scenario(scenario.model_dump(), settings) if settings else scenario


def chosen_partner(options: object) -> object:
    """Other keys only warn: libraries pass their own, and PettingZoo's API test does."""
    if not isinstance(options, Mapping):
        if options is not None:
            warnings.warn(f"reset ignores options {quote(options)}: give a dict", stacklevel=3)
        return None
    for key in options:
        if key != "partner":
            message = f"reset ignores the option {quote(key)}: it knows only 'partner'"
            warnings.warn(message, stacklevel=3)
    return options.get("partner")


def _new_file(folder: Path, name: str) -> tuple[Path, TextIO]:
    stem = re.sub(r"[^\w-]+", "-", name, flags=re.ASCII)[-100:]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{stem}{f'.{n}' * (n > 1)}.jsonl" for n in count(1))
        while True:
            path = next(paths)
            try:
                return path, path.open("x", encoding="utf-8", newline="\n")
            except FileExistsError:
                continue
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
