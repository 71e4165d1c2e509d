"""The one object that an agent language talks to."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Generic

from teamcollab.eis.errors import (
    NoSuchEntity,
    NotSupportedByEntity,
    NotSupportedByEnvironment,
    NotSupportedByType,
    WrongParameters,
)
from teamcollab.eis.model import Action, Activity, Body, EntityType, Percept, Values
from teamcollab.protocol.user_input.settings import did_you_mean, quote


@dataclass
class _Entity(Generic[Body]):
    type: EntityType[Body]
    body: Body
    activity: Activity | None = None


class Interface(Generic[Body]):
    def __init__(self, actions: Iterable[Action[Body]]) -> None:
        self.actions = {action.name: action for action in actions}
        self.listeners: list[Callable[[str, bool], None]] = []
        """Each is given an entity's name, with True as it comes and False as it goes."""
        self._entities: dict[str, _Entity[Body]] = {}

    @property
    def entities(self) -> dict[str, str]:
        """The name of each one's type."""
        return {name: entity.type.name for name, entity in self._entities.items()}

    def add_entity(self, name: str, type: EntityType[Body], body: Body) -> None:
        if name in self._entities:
            raise ValueError(f"there is already an entity called {quote(name)}")
        self._entities[name] = _Entity(type, body)
        for listener in self.listeners:
            listener(name, True)

    def remove_entity(self, name: str) -> None:
        if activity := self._entity(name).activity:
            activity.cancel("the entity has gone")
        del self._entities[name]
        for listener in self.listeners:
            listener(name, False)

    def percepts(self, name: str) -> list[Percept]:
        found = self.percepts_by_name(name)
        return [Percept(kind, values) for kind, rows in found.items() for values in rows]

    def percepts_by_name(
        self, name: str, only: Container[str] | None = None
    ) -> dict[str, list[Values]]:
        """Perceivers that are not in `only` are never asked."""
        entity = self._entity(name)
        return {
            perceiver.name: list(perceiver.read(entity.body))
            for perceiver in entity.type.perceivers
            if only is None or perceiver.name in only
        }

    def action(self, name: str) -> Action[Body]:
        if name not in self.actions:
            hint = did_you_mean(name, sorted(self.actions))
            raise NotSupportedByEnvironment(f"there is no action {quote(name)}: {hint}")
        return self.actions[name]

    def perform(self, name: str, action: str, *parameters: object) -> Activity | None:
        """Start an action, or raise an ActError. None means that it is already done."""
        entity = self._entity(name)
        found = self.action(action)
        if action not in entity.type.actions:
            raise NotSupportedByType(f"a {entity.type.name} cannot {action}")
        if obstacle := found.obstacle(entity.body):
            raise NotSupportedByEntity(f"{name} cannot {action}: {obstacle}")
        check_count(found, len(parameters))
        for wanted, given in zip(found.parameters, parameters, strict=True):
            if not wanted.accepts(entity.body, given):
                raise WrongParameters(f"{action} needs {wanted.meaning}, not {quote(given)}")
        steps = found.execute(entity.body, *parameters)
        if steps is None:
            return None
        if entity.activity:
            entity.activity.cancel(f"it was interrupted by {action}")
        entity.activity = Activity(steps)
        return None if found.standing else entity.activity

    def activity(self, name: str) -> Activity | None:
        """The entity's latest."""
        return self._entity(name).activity

    def advance(self, name: str) -> None:
        """Give an entity's activity its turn."""
        if activity := self._entity(name).activity:
            activity.advance()

    def _entity(self, name: str) -> _Entity[Body]:
        if name not in self._entities:
            raise NoSuchEntity(f"there is no entity called {quote(name)}")
        return self._entities[name]


def check_count(action: Action[Body], count: int) -> None:
    if count != len(action.parameters):
        wanted = " and ".join(each.meaning for each in action.parameters) or "no parameters"
        raise WrongParameters(f"{action.name} takes {wanted}, but is given {count}")
