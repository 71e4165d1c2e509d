"""Joins an agent to its entity and its radio."""

from collections.abc import Callable, Sequence
from math import isfinite
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field, field_validator

from teamcollab import cnl, eis
from teamcollab.agentspeak import (
    Agent,
    Failure,
    Pause,
    Performative,
    Program,
    ProgramError,
    Reasoner,
    Structure,
    load_program,
    read_term,
    receive,
)
from teamcollab.agentspeak.logic.python_values import from_python, to_python
from teamcollab.agentspeak.logic.solver import Solver
from teamcollab.agentspeak.terms import PERCEPT, brief, is_literal, source
from teamcollab.controllers.agentspeak.console import Console
from teamcollab.controllers.agentspeak.sentences import from_message, to_message
from teamcollab.controllers.entity import ACTIONS, WORKER_ACTIONS, EntityController
from teamcollab.eis.interface import check_count
from teamcollab.eis.model import Values
from teamcollab.protocol import TICKS_PER_SECOND, Heard, InputError, PublicScenario, Rules
from teamcollab.protocol.codecs import codec_for, language_for
from teamcollab.protocol.user_input.settings import quote


def load_agent(path: Path, import_file: Callable[[Path], ModuleType]) -> type["AgentSpeak"]:
    """The controller that runs a program. Raises InputError, with the place of any mistake."""
    program = load_program(path, import_file)
    if not program.plans:
        raise InputError(f"{path} has no plans, so its robot would never act")
    _check_actions(program, eis.Interface[Any]([*ACTIONS, *WORKER_ACTIONS]))
    attributes = {"program": program, "__doc__": f"The AgentSpeak program {path.name}."}
    return type("AgentSpeak", (AgentSpeak,), attributes)


def _check_actions(program: Program, interface: eis.Interface[Any], where: str = "") -> None:
    for (name, count), place in program.actions:
        try:
            check_count(interface.action(name), count)
        except eis.ActError as error:
            is_goal = any(plan.key == (name, count) and plan.sign == "+!" for plan in program.plans)
            message = f"{name} is a goal here, so write !{name}" if is_goal else f"{where}{error}"
            raise ProgramError(place, message) from None


def _read_beliefs(text: str) -> list[Structure]:
    try:
        terms = Solver.alone().ground(read_term(f"[{text}]", "text"))
    except Failure as failure:
        raise ValueError(failure.message) from None
    listed = terms if type(terms) is tuple else (terms,)
    beliefs = [term for term in listed if isinstance(term, Structure) and is_literal(term)]
    if len(beliefs) < len(listed):
        raise ValueError("write beliefs with commas between, such as: threshold(0.7), bold")
    return beliefs


class _Acting(Pause):
    def __init__(self, action: Structure, activity: eis.Activity) -> None:
        self._action = action
        self._activity = activity

    def is_over(self) -> bool:
        if error := self._activity.error:
            raise Failure(error.code, f"{brief(self._action)} failed: {error}")
        return self._activity.done

    def cancel(self) -> None:
        self._activity.cancel()


class AgentSpeak(EntityController):
    class Options(EntityController.Options):
        beliefs: str = Field(default="", max_length=2000)
        """Beliefs to start with, ahead of the program's own: `threshold(0.7), bold`."""
        trace: bool | str = False
        """Print beliefs, events and intentions: true, or the letters of some robots."""

        @field_validator("beliefs")
        @classmethod
        def _are_beliefs(cls, text: str) -> str:
            _read_beliefs(text)
            return text

    program: ClassVar[Program]

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        super().check_scenario(scenario)
        _check_actions(cls.program, cls.interface_for(scenario), f"on {scenario.task}, ")

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        console = self._console = Console(self)
        host = _Host(self, console)
        trace = console.print if console.is_traced(options.trace) else None
        beliefs = _read_beliefs(options.beliefs)
        self.agent = Agent(self.entity, self.program, host, rng, beliefs, trace)
        self._reasoner = Reasoner(self.agent)
        self._perceived: dict[str, list[Values]] = {}
        self._awaited = dict(self.program.awaited)
        self._last_tick = -1

    def reason(self, heard: list[Heard]) -> None:
        tick = self._console.tick = self.body.state.tick
        for name, rows in self.interface.percepts_by_name(self.entity, self.program.names).items():
            if rows != self._perceived.get(name):
                self._perceive(name, rows)
        for event in heard:
            for message in event.messages:
                if message.to in (None, self.robot):
                    self._take_in(self._hear, event.sender.lower(), message)
        ticks, self._last_tick = min(tick - self._last_tick, self.period), tick
        self._reasoner.run(tick * 1000 / TICKS_PER_SECOND, ticks)

    def _perceive(self, name: str, rows: list[Values]) -> None:
        before, self._perceived[name] = self._perceived.get(name, []), rows
        if rows and not before:
            self._check_arity(_percept(name, rows[0]))
        old, new = set(before), set(rows)
        for values in before:
            if values not in new:
                self._take_in(self.agent.forget, _percept(name, values))
        # The newest belief is tried first, so this keeps the perceiver's order.
        for values in reversed(rows):
            if values not in old:
                self._take_in(self.agent.believe, _percept(name, values))

    def _hear(self, sender: str, message: cnl.Message) -> None:
        if (found := from_message(message)) is None:
            return
        performative, term = found
        if not isinstance(message, cnl.Note):
            sign = "+" if performative == "tell" else "+!"
            if not (term.name in self.program.names or self.program.relevant(sign, term.key)):
                return
            self._check_arity(term)
            # People repeat themselves when they get no answer, so each saying is an event.
            self.agent.beliefs.remove(term.annotated(source(sender)))
        receive(self.agent, sender, performative, term)

    def _check_arity(self, given: Structure) -> None:
        """A condition or a trigger with the wrong number of arguments would just never match."""
        for name, count in [key for key in self._awaited if key[0] == given.name]:
            place = self._awaited.pop((name, count))
            if count != len(given.args):
                example = brief(Structure(name, given.args))
                self._console.warn(place, f"{name}/{count} never matches: it comes as {example}")

    def _take_in(self, change: Callable[..., None], *arguments: object) -> None:
        try:
            change(*arguments)
        except Failure as failure:
            self._console.warn(None, f"a percept or a message was lost: {failure.message}")
        self.agent.refuel()


class _Host:
    def __init__(self, controller: AgentSpeak, console: Console) -> None:
        self._controller = controller
        self.print, self.warn = console.print, console.warn

    def act(self, action: Structure) -> Pause | None:
        interface, entity = self._controller.interface, self._controller.entity
        if any(type(arg) is float and not isfinite(arg) for arg in action.args):
            raise Failure("wrong_parameters", f"{brief(action)} needs finite numbers")
        try:
            activity = interface.perform(entity, action.name, *map(to_python, action.args))
        except eis.ActError as error:
            raise Failure(error.code, str(error)) from None
        return _Acting(action, activity) if activity else None

    def send(self, to: Sequence[str] | None, performative: Performative, term: Structure) -> None:
        body, scenario = self._controller.body, self._controller.scenario
        for name in to or ():
            if name.upper() not in body.teammates:
                hint = f"the robots are {', '.join(scenario.robot_names).lower()}"
                raise Failure("wrong_arguments", f"cannot send to {quote(name)}: {hint}")
        addressees = [None] if to is None else dict.fromkeys(name.upper() for name in to)
        language = language_for(scenario)
        for message in [to_message(performative, term, name, language) for name in addressees]:
            if _fits(message, scenario):
                body.say(message)
            else:
                place = self._controller.agent.place
                self.warn(place, f"not sent, as this scenario's radio cannot carry {brief(term)}")


def _fits(message: cnl.Message, scenario: PublicScenario) -> bool:
    try:
        return codec_for(scenario).size(message) <= scenario.utterance_characters
    except cnl.CodecError:
        return False


def _percept(name: str, values: Values) -> Structure:
    return Structure(name, tuple(map(from_python, values)), (PERCEPT,))
