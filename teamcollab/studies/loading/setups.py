"""Settling what a round is like in one condition and phase, and refusing a wrong one."""

from typing import TypeVar

from teamcollab.controllers import Registry
from teamcollab.controllers.registry import default_teammate
from teamcollab.controllers.teams import with_options_settled
from teamcollab.protocol import InputError, Json, Role, Seat
from teamcollab.protocol.scenario import ROBOT_NAMES
from teamcollab.protocol.user_input.settings import fold_keys, laid_over, quote, within
from teamcollab.session.seating import checked_seat
from teamcollab.studies.assignment import within_factors
from teamcollab.studies.definition import Definition, PhaseSurveys, SurveyUse, Variation
from teamcollab.studies.layers import Layer, Stack
from teamcollab.studies.loading.code import OwnCode
from teamcollab.studies.loading.materials import Materials, in_turn
from teamcollab.studies.plan import Condition, Span
from teamcollab.studies.staff import Staff, Wizard
from teamcollab.studies.supervision import Dropouts
from teamcollab.world import Scenario, build_scenario, load_scenario, shipped
from teamcollab.world.setup.learned_code import with_code_read

R = TypeVar("R", Dropouts, Staff)

_IDLE = Seat(controller="idle")
_NO_TEAMMATE = "the task's usual teammate cannot play this scenario; name one that can"


class Setups:
    def __init__(
        self, study: Definition, materials: Materials, registry: Registry, code: OwnCode
    ) -> None:
        self._study = study
        self._materials = materials
        self._registry = registry
        self._code = code

    def settled(self, stack: Stack) -> Condition:
        setup, key = stack.setup, stack.key
        seats = self._seats(stack)
        scenario = self._scenario(stack, len(seats))
        if scenario.robots != len(seats):
            raise InputError(f"{key('set')}.robots: there are {len(seats)} seats; remove it")
        with within(key("roles")):
            seats = _with_roles(seats, scenario, setup.roles)
        self._check_seats(stack, dict(zip(scenario.robot_names, seats, strict=True)), scenario)
        usual = self._usual_teammate(scenario)
        dropouts = self._with_stand_in(key("dropouts"), setup.dropouts, scenario, usual)
        filler = self._filler(scenario, usual)
        surveys, spans = self._surveys(stack)
        condition = Condition(
            scenario=scenario,
            seats=seats,
            show=setup.show,
            label_ai=setup.label_ai,
            instructions=self._instructions(stack),
            probes=tuple(p for layer in stack.sources("probes") for p in layer.settings.probes),
            dropouts=dropouts,
            surveys=surveys,
            spans=spans,
            fill_with=None if filler == self._study.lobby.fill_with else filler,
        )
        if condition.staffed_seats:
            staff = self._with_stand_in(key("staff"), setup.staff, scenario, usual)
            wizard = self._wizard(stack, condition)
            condition = condition.model_copy(update={"staff": staff, "wizard": wizard})
        return condition

    def _seats(self, stack: Stack) -> tuple[Seat, ...]:
        """Options that were written for earlier seats do not pass to those that replace them."""
        if stack.setup.seats is None:
            where = f"{stack.place}.seats".lstrip(".")
            raise InputError(f"{where}: is required, like [human, human, bayes]")
        seats = dict(zip(ROBOT_NAMES, stack.setup.seats, strict=False))
        for layer in stack.since("seats"):
            for name, changes in layer.settings.options.items():
                with within(f"{layer.key('options')}.{name.upper()}"):
                    seats[name.upper()] = _with_options(seats, name.upper(), changes)
        for index, (robot, seat) in enumerate(seats.items()):
            if seat.kind == "controller":
                with within(_seat_key(stack, index, robot)):
                    self._code.check(seat)
        if not any(seat.kind == "human" for seat in seats.values()):
            raise InputError(f"{stack.key('seats')}: there is none for a person; make one 'human'")
        return tuple(seats.values())

    def _check_seats(self, stack: Stack, seats: dict[str, Seat], scenario: Scenario) -> None:
        settled = with_options_settled(seats, (), self._registry)
        for index, robot in enumerate(seats):
            with within(_seat_key(stack, index, robot)):
                checked_seat(settled[robot], scenario, self._registry, robot=robot)

    def _with_stand_in(self, key: str, rules: R, scenario: Scenario, usual: Seat | None) -> R:
        with within(f"{key}.controller"):
            if "controller" not in rules.model_fields_set:
                if "replace" in dict(rules).values() and usual is None:
                    raise InputError(_NO_TEAMMATE)
                rules = rules.model_copy(update={"controller": usual or _IDLE})
            self._code.check(rules.controller)
            checked_seat(rules.controller, scenario, self._registry)
        return rules

    def _wizard(self, stack: Stack, condition: Condition) -> Wizard:
        if not any(seat.kind == "wizard" for seat in condition.seats):
            return Wizard()
        wizard = stack.setup.wizard

        def key(field: str) -> str:
            having = [e for e in stack.layers if field in e.settings.wizard.model_fields_set]
            return f"{having[-1].key('wizard') if having else 'wizard'}.{field}"

        limit = condition.scenario.utterance_characters
        for index, line in enumerate(wizard.lines):
            if len(line) > limit:
                raise InputError(
                    f"{key('lines')}.{index}: it has {len(line)} characters, and the radio takes "
                    f"{limit}; shorten it, or raise utterance_characters under 'set'"
                )
        text = self._materials.text(key("instructions"), wizard.instructions)
        return wizard.model_copy(update={"instructions": text})

    def _filler(self, scenario: Scenario, usual: Seat | None) -> Seat:
        lobby = self._study.lobby
        filler = lobby.fill_with
        with within("lobby.fill_with"):
            if "fill_with" not in lobby.model_fields_set:
                if lobby.on_timeout == "fill" and usual is None:
                    raise InputError(_NO_TEAMMATE)
                filler = usual or _IDLE
            checked_seat(filler, scenario, self._registry)
        return filler

    def _instructions(self, stack: Stack) -> str | None:
        texts = (
            self._materials.text(layer.key("instructions"), layer.settings.instructions)
            for layer in stack.sources("instructions")
        )
        return "\n\n".join(filter(None, texts)) or None

    def _surveys(self, stack: Stack) -> tuple[PhaseSurveys, dict[str, Span]]:
        read, before, after = self._materials, dict[str, SurveyUse](), dict[str, SurveyUse]()
        spans: dict[str, Span] = {}

        def spanned(layer: Layer, when: str, uses: dict[str, SurveyUse]) -> dict[str, SurveyUse]:
            if factor := stack.factor_of(layer):
                span: Span = "condition" if factor in within_factors(self._study) else "group"
                spans.update({f"{when}.{use.name}": span for use in uses.values()})
            return uses

        for layer in stack.sources("surveys"):
            if isinstance(own := layer.settings, Variation):
                key = layer.key("surveys")
                before |= spanned(
                    layer, "before", read.surveys(f"{key}.before", own.surveys.before)
                )
                after |= spanned(layer, "after", read.surveys(f"{key}.after", own.surveys.after))
        for layer in stack.sources("quiz"):
            if isinstance(own := layer.settings, Variation):
                before |= spanned(layer, "before", read.quiz(layer.key("quiz"), own.quiz))
        if not stack.is_practice:
            in_turn(read.surveys("surveys.each_round", self._study.surveys.each_round) | after)
        return PhaseSurveys(before=in_turn(before), after=in_turn(after)), spans

    def _usual_teammate(self, scenario: Scenario) -> Seat | None:
        """None if it cannot play this scenario."""
        seat = Seat(controller=default_teammate(scenario))
        try:
            checked_seat(seat, scenario, self._registry)
        except InputError:
            return None
        return seat

    def _scenario(self, stack: Stack, robots: int) -> Scenario:
        """With a robot for each seat, the study's `set`, and then each other layer's."""
        name, key = stack.setup.scenario, stack.key("scenario")
        path = self._materials.folder / name
        is_file = name.lower() not in shipped() and (path.suffix or path.is_file())
        source = path if is_file else name
        with within(key):
            scenario = load_scenario(source)
        common = self._study.set
        layers = [
            ("set" if common else key, {"robots": robots, **self._with_code(common)}),
            *((each.key("set"), self._with_code(each.settings.set)) for each in stack.own),
        ]
        so_far: Json = {}
        for where, changes in filter(lambda layer: layer[1], layers):
            so_far = laid_over(so_far, changes)
            if scenario.kinds:  # From the file again, so that a change to a kind reaches its sorts.
                with within(where):
                    scenario = load_scenario(source, so_far)
            else:
                scenario = build_scenario(scenario.model_dump(mode="json"), changes, where)
        return scenario

    def _with_code(self, changes: Json) -> Json:
        with within("set.code"):
            return with_code_read(changes, self._materials.folder)


def _seat_key(stack: Stack, index: int, robot: str) -> str:
    """Where the last change to this seat is written."""
    changed = [each for each in stack.since("seats") if robot.lower() in each.settings.options]
    return f"{changed[-1].key('options')}.{robot}" if changed else f"{stack.key('seats')}.{index}"


def _with_options(seats: dict[str, Seat], robot: str, changes: Json) -> Seat:
    if (seat := seats.get(robot)) is None:
        example = "{ B: { pace: person } }"
        raise InputError(f"there is no such robot; use {', '.join(seats)}, as in {example}")
    if seat.kind not in ("controller", "remote"):
        raise InputError(f"that seat is {seat.holder}, which takes no options")
    return Seat.checked({**dict(seat), "options": laid_over(fold_keys(seat.options), changes)}, "")


def _with_roles(
    seats: tuple[Seat, ...], scenario: Scenario, roles: dict[str, Role | None]
) -> tuple[Seat, ...]:
    by_robot = dict(zip(scenario.robot_names, seats, strict=True))
    for name, role in roles.items():
        if (robot := name.upper()) not in by_robot:
            raise InputError(f"there is no robot {quote(robot)}; use {', '.join(by_robot)}")
        by_robot[robot] = by_robot[robot].model_copy(update={"role": role})
    return tuple(by_robot.values())
