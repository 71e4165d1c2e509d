"""The mission as a Gymnasium environment, with one learner among controllers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers import default_teammate
from teamcollab.learning.environment import MissionEnv, read_scenario
from teamcollab.learning.environment.lineup import LEARNER
from teamcollab.protocol import InputError
from teamcollab.world import Scenario


class SingleEnv(gymnasium.Env[Any, Any]):
    """Takes the arguments of `parallel_env`. By default A learns among the default teammates."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenario | str | Path = "paper",
        *,
        settings: Mapping[str, object] | None = None,
        team: str | Sequence[str] | None = None,
        partners: object = None,
        **arguments: Any,
    ) -> None:
        rules = read_scenario(scenario, settings)
        if not team and partners is None:
            team = [LEARNER, *[default_teammate(rules)] * (rules.robots - 1)]
        self.mission = mission = MissionEnv(rules, team=team, partners=partners, **arguments)
        if len(mission.possible_agents) > 1:
            raise InputError(f"team: write {LEARNER} for exactly one seat, or use parallel_env")
        self._agent = mission.possible_agents[0]
        self.observation_space = mission.observation_space(self._agent)
        self.action_space = mission.action_space(self._agent)
        self.metadata = mission.metadata
        self.render_mode = mission.render_mode

    @property
    def partners(self) -> list[str]:
        return self.mission.partners

    def add_partner(self, partner: object, weight: float | None = None) -> None:
        self.mission.add_partner(partner, weight)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        observations, infos = self.mission.reset(seed, options)
        self._info = infos[self._agent]
        return observations[self._agent], self._info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        agent = self._agent
        observations, rewards, terminations, truncations, infos = self.mission.step({agent: action})
        self._info = info = infos[agent]
        return observations[agent], rewards[agent], terminations[agent], truncations[agent], info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that sb3-contrib's MaskablePPO calls."""
        return np.array(self._info[self.mission.mask_key], np.bool_)

    def render(self) -> Any:
        return self.mission.render()

    def close(self) -> None:
        self.mission.close()
