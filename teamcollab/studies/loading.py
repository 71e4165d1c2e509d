"""Reading a study file, and refusing a wrong one before anyone joins."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from teamcollab.controllers import Registry
from teamcollab.controllers.registry import default_teammate
from teamcollab.controllers.teams import with_options_settled
from teamcollab.protocol import InputError, Json, Role, Seat, Settings
from teamcollab.protocol.user_input.settings import did_you_mean, fold_keys, quote, within
from teamcollab.protocol.user_input.yaml_files import MAX_FILE_BYTES, load_yaml
from teamcollab.session import Session
from teamcollab.session.seating import checked_seat
from teamcollab.studies.assignment import Design
from teamcollab.studies.code import OwnCode
from teamcollab.studies.definition import (
    MAX_TEXT_CHARACTERS,
    OUTCOMES,
    Definition,
    Setup,
    Surveys,
    SurveyUse,
)
from teamcollab.studies.figures import check_figures
from teamcollab.studies.plan import Condition, Plan
from teamcollab.studies.surveys.fields import fields_of
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.pictures import Picture
from teamcollab.studies.surveys.reading import SurveyFile, check_total, read_survey
from teamcollab.studies.surveys.screening import rule_faults
from teamcollab.studies.triggers import check_probes, vain_triggers
from teamcollab.studies.tutorial.syllabus import check_tutorial
from teamcollab.studies.wording import worded
from teamcollab.world import Scenario, World, build_scenario, load_scenario, newest_rules, shipped
from teamcollab.world.setup.learned_code import with_code_read

S = TypeVar("S", bound=Settings)

Begun = Callable[[str], Plan | None]
"""Gives the frozen plan of the study with that name, if it has data."""

_SCENES_TRIED = 20
_OTHER_DOCUMENT = re.compile(r"(?i)[^\n:]{1,200}\.(docx?|odt|pages|pdf|rtf|html?|tex)")
_BARE_NAME = re.compile(r"[\w/ -]{1,60}")
_BARE_ADDRESS = re.compile(r"(?i)www\..+|(https?:/?)?([a-z0-9-]+\.)+[a-z]{2,}/.*")
_SEVERAL_SEEDS = re.compile(r"\d+( *(,|;|-|\.\.|to| ) *\d+)+")
_IDLE = Seat(controller="idle")
_NO_TEAMMATE = "the task's usual teammate cannot play this scenario; name one that can"
_log = logging.getLogger(__name__)


def load_study(path: Path, registry: Registry, begun: Begun = lambda name: None) -> Plan:
    """The study's own controllers are added to `registry`."""
    study = load_yaml(path, lambda settings: _definition(settings, path))
    with within(path.name):
        return _Loader(study, path.parent, registry, begun).plan()


def _definition(settings: object, path: Path) -> Definition:
    with within(path.name):
        if not isinstance(settings, dict):
            found = "nothing" if settings is None else quote(settings)
            raise InputError(f"expected lines of 'key: value' but found {found}")
        named = {"name": _name_from(path), **fold_keys(settings)}
    return Definition.checked(named, path.name)


def _name_from(path: Path) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", path.stem.lower()).strip("-_")[:60]


class _Loader:
    def __init__(self, study: Definition, folder: Path, registry: Registry, begun: Begun) -> None:
        self._study = study
        self._folder = folder
        self._registry = registry
        self._code = OwnCode(folder, registry)
        self._begun = begun
        self._forms: dict[str, SurveyFile] = {}
        self._served: dict[str, Picture] = {}

    def plan(self) -> Plan:
        study = self._study
        stages = {stage: self._surveys(stage) for stage in Surveys.model_fields}
        read = {key: self._text(key, getattr(study, key)) for key in ("consent", "debrief")}
        with within("lobby.fill_with"):
            self._code.check(study.lobby.fill_with)
        setups = study.conditions or {"main": Setup()}
        plain = {name: self._condition(name, setup) for name, setup in setups.items()}
        scenarios = worded(study, {name: each.scenario for name, each in plain.items()})
        conditions = {n: plain[n].model_copy(update={"scenario": scenarios[n]}) for n in plain}
        tasks = [condition.scenario.task for condition in conditions.values()]
        plan = Plan(
            rules={task: newest_rules(task).number for task in tasks},
            definition=study.model_copy(update={**read, "surveys": Surveys(**stages)}),
            surveys={name: form.json for name, form in self._forms.items()},
            pictures={name: files for name, form in self._forms.items() if (files := form.files)},
            served=self._served,
            conditions=conditions,
            code=self._code.digests,
        )
        if len(study.seeds) == 1 and _SEVERAL_SEEDS.fullmatch(study.seeds[0]):
            self._refuse_unless_frozen(
                f"seeds: {quote(study.seeds[0])} would be one seed; list each, as in [1, 2, 3]"
            )
        self._check_design(plan)
        self._check_endings()
        self._try_scenes(plan)
        check_tutorial(plan)
        return plan

    def _text(self, key: str, text: str | None) -> str | None:
        """The text itself, or that of the file which it names."""
        if text and _BARE_NAME.fullmatch(text):
            for file in (f"{text}.md", f"{text}.txt"):
                if (self._folder / file).is_file():
                    self._refuse_unless_frozen(
                        f"{key}: participants would see only the word {quote(text)}; write {file}"
                    )
        if text and _OTHER_DOCUMENT.fullmatch(text):
            self._refuse_unless_frozen(
                f"{key}: participants would see only the name {quote(text)}; "
                "save its text as a .md or .txt file"
            )
        if text is None or not re.fullmatch(r"(?i)[^\n]{1,200}\.(md|markdown|txt)", text):
            return text
        path = self._folder / text
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(f"{key}: {text} is over {MAX_FILE_BYTES:,} bytes; shorten it")
            content = path.read_text(encoding="utf-8-sig").strip()
        except OSError as error:
            raise InputError(f"{key}: cannot read {path}: {error.strerror}") from None
        except UnicodeError:
            raise InputError(f"{key}: save {text} as UTF-8 text") from None
        if not 0 < len(content) <= MAX_TEXT_CHARACTERS:
            raise InputError(f"{key}: {text} should hold 1 to {MAX_TEXT_CHARACTERS:,} characters")
        return content

    def _surveys(self, stage: str) -> tuple[SurveyUse, ...]:
        uses: dict[str, SurveyUse] = {}
        for index, use in enumerate(getattr(self._study.surveys, stage)):
            key = f"surveys.{stage}.{index}"
            name = use.name or _name_from(Path(use.survey)) or "survey"
            with within(key):
                form = read_survey(use.survey, self._folder, self._study.picture_hosts)
                if name in uses or self._forms.setdefault(name, form) != form:
                    raise InputError(f"another survey is called {quote(name)}; give this a name")
                self._served |= {each.name: each for each in form.pictures.values()}
                check_total([*self._served.values()])
            if form.fault:
                self._refuse_unless_frozen(f"{key}: {form.fault}", name)
            for question, rule in use.require.items():
                for fault in rule_faults(fields_of(Part(form.json)), question, rule):
                    self._refuse_unless_frozen(f"{key}.require.{question}: {fault}", name)
            uses[name] = use.model_copy(update={"name": name})
        return tuple(uses.values())

    def _refuse_unless_frozen(self, fault: str, survey: str | None = None) -> None:
        """Checks grow stricter, but a study under way cannot change, and must go on."""
        earlier = self._begun(self._study.name)
        if not earlier or earlier.definition.revision != self._study.revision:
            raise InputError(fault)
        if survey and not (
            earlier.surveys.get(survey) == self._forms[survey].json
            and earlier.pictures.get(survey, {}).keys() <= self._forms[survey].files.keys()
        ):
            raise InputError(fault)
        _log.warning("%s has data, so it goes on despite this: %s", self._study.name, fault)

    def _condition(self, name: str, own: Setup) -> Condition:
        study = self._study

        def key(field: str) -> str:
            """Where the value in force was written."""
            return f"conditions.{name}.{field}" if field in own.model_fields_set else field

        setup = _overlaid(study, own)
        if setup.seats is None:
            where = f"conditions.{name}.seats" if study.conditions else "seats"
            raise InputError(f"{where}: is required, like [human, human, bayes]")
        for index, seat in enumerate(setup.seats):
            if seat.kind != "human":
                with within(f"{key('seats')}.{index}"):
                    self._code.check(seat)
        if not any(seat.kind == "human" for seat in setup.seats):
            raise InputError(f"{key('seats')}: there is none for a person; make one 'human'")
        scenario = self._scenario(setup, own, key)
        if scenario.robots != len(setup.seats):
            raise InputError(f"{key('set')}.robots: there are {len(setup.seats)} seats; remove it")
        with within(key("roles")):
            seats = _with_roles(setup.seats, scenario, study.roles | own.roles)
        settled = with_options_settled(
            dict(zip(scenario.robot_names, seats, strict=True)), (), self._registry
        )
        for index, robot in enumerate(scenario.robot_names):
            with within(f"{key('seats')}.{index}"):
                checked_seat(settled[robot], scenario, self._registry, robot=robot)
        dropouts = _overlaid(study.dropouts, own.dropouts)
        usual = self._usual_teammate(scenario)
        if "controller" not in dropouts.model_fields_set:
            if "replace" in (dropouts.policy, dropouts.then) and usual is None:
                raise InputError(f"{key('dropouts')}.controller: {_NO_TEAMMATE}")
            dropouts = dropouts.model_copy(update={"controller": usual or _IDLE})
        filler = study.lobby.fill_with
        if "fill_with" not in study.lobby.model_fields_set:
            if study.lobby.on_timeout == "fill" and usual is None:
                raise InputError(f"lobby.fill_with: {_NO_TEAMMATE}")
            filler = usual or _IDLE
        with within(f"{key('dropouts')}.controller"):
            self._code.check(dropouts.controller)
            checked_seat(dropouts.controller, scenario, self._registry)
        with within("lobby.fill_with"):
            checked_seat(filler, scenario, self._registry)
        with within(key("probes")):
            check_probes(setup.probes, scenario)
        condition = Condition(
            scenario=scenario,
            seats=seats,
            show=_overlaid(study.show, own.show),
            label_ai=setup.label_ai,
            instructions=self._text(key("instructions"), setup.instructions),
            probes=setup.probes,
            dropouts=dropouts,
            fill_with=None if filler == study.lobby.fill_with else filler,
        )
        people = condition.robots_for_people
        for fault in vain_triggers(key("probes"), setup.probes, scenario, people):
            self._refuse_unless_frozen(fault)
        return condition

    def _usual_teammate(self, scenario: Scenario) -> Seat | None:
        """None if it cannot play this scenario."""
        seat = Seat(controller=default_teammate(scenario))
        try:
            checked_seat(seat, scenario, self._registry)
        except InputError:
            return None
        return seat

    def _scenario(self, setup: Setup, own: Setup, key: Callable[[str], str]) -> Scenario:
        """With a robot for each seat, the study's `set`, and then the condition's."""
        path = self._folder / setup.scenario
        is_file = setup.scenario.lower() not in shipped() and (path.suffix or path.is_file())
        source = path if is_file else setup.scenario
        with within(key("scenario")):
            scenario = load_scenario(source)
        layers = [
            (
                "set" if self._study.set else key("scenario"),
                {"robots": len(setup.seats or ()), **self._with_code(self._study.set)},
            ),
            *([(key("set"), self._with_code(own.set))] if own.set else []),
        ]
        so_far: Json = {}
        for where, changes in layers:
            so_far = _laid_over(so_far, changes)
            if scenario.kinds:  # From the file again, so that a change to a kind reaches its sorts.
                with within(where):
                    scenario = load_scenario(source, so_far)
            else:
                scenario = build_scenario(scenario.model_dump(mode="json"), changes, where)
        return scenario

    def _with_code(self, changes: Json) -> Json:
        with within("set.code"):
            return with_code_read(changes, self._folder)

    def _check_design(self, plan: Plan) -> None:
        sizes = {name: len(each.robots_for_people) for name, each in plan.conditions.items()}
        if self._study.assignment.design == "within":
            if len(sizes) < 2:
                raise InputError("assignment.design: within needs at least two conditions")
            if len(set(sizes.values())) > 1:
                counts = ", ".join(f"{name} has {size}" for name, size in sizes.items())
                raise InputError(
                    "assignment.design: within needs as many human seats in every condition, "
                    f"but {counts}"
                )
        if self._study.seeds and len(set(self._study.seeds)) < plan.rounds:
            raise InputError(
                f"seeds: a group plays {plan.rounds} rounds, so it would meet a scene twice; "
                f"give at least {plan.rounds} different seeds"
            )

    def _check_endings(self) -> None:
        ids, codes = self._study.ids, dict[str, str]()
        known = ["code", "id", *ids.parameter, *ids.keep]
        for outcome in OUTCOMES:
            ending = getattr(self._study.endings, outcome)
            for name in re.findall(r"\{(.*?)\}", ending.redirect or ""):
                if name not in known:
                    hint = did_you_mean(name, known)
                    raise InputError(f"endings.{outcome}.redirect: there is no {{{name}}}: {hint}")
            if ending.code and _BARE_ADDRESS.fullmatch(ending.code):
                self._refuse_unless_frozen(
                    f"endings.{outcome}: {quote(ending.code)} would be shown as the code; "
                    "write a whole address, from https:// on"
                )
            if ending.code and codes.setdefault(ending.code, outcome) == "completed" != outcome:
                raise InputError(
                    f"endings.{outcome}: it has the code for completing; give it one of its own"
                )

    def _try_scenes(self, plan: Plan) -> None:
        """A map may leave no room for its objects, and a controller may fail to start."""
        seeds = self._study.seeds[:_SCENES_TRIED] or [Design(plan).seed(0, 1)]
        for name, condition in plan.conditions.items():
            for seed in seeds:
                with within(f"conditions.{name}" if self._study.conditions else "scenario"):
                    world = World(condition.scenario, seed)
            check_figures(plan, world)
            trial = Session(condition.scenario, seeds[0], condition.seats, registry=self._registry)
            trial.close()
            for error in trial.errors:
                where = f"conditions.{name}.seats" if self._study.conditions else "seats"
                raise InputError(f"{where}: {error.controller} cannot start: {error.message}")


def _overlaid(base: S, changes: Settings) -> S:
    return base.model_copy(update={key: getattr(changes, key) for key in changes.model_fields_set})


def _laid_over(base: Json, changes: Json) -> Json:
    merged = dict(base)
    for key, value in changes.items():
        below = merged.get(key)
        is_nested = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = _laid_over(fold_keys(merged[key]), fold_keys(value)) if is_nested else value
    return merged


def _with_roles(
    seats: tuple[Seat, ...], scenario: Scenario, roles: dict[str, Role | None]
) -> tuple[Seat, ...]:
    by_robot = dict(zip(scenario.robot_names, seats, strict=True))
    for name, role in roles.items():
        if (robot := name.upper()) not in by_robot:
            raise InputError(f"there is no robot {quote(robot)}; use {', '.join(by_robot)}")
        by_robot[robot] = by_robot[robot].model_copy(update={"role": role})
    return tuple(by_robot.values())
