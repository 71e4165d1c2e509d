"""Reading a study file, and refusing a wrong one before anyone joins."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, fold_keys, quote, within
from teamcollab.protocol.user_input.yaml_files import load_yaml
from teamcollab.session import Session
from teamcollab.studies.assignment import Design
from teamcollab.studies.definition import OUTCOMES, Definition, Surveys
from teamcollab.studies.figures import check_figures
from teamcollab.studies.layers import Stack, stacks
from teamcollab.studies.loading.code import OwnCode
from teamcollab.studies.loading.design_check import check_design, check_outline
from teamcollab.studies.loading.materials import Begun, Materials, in_turn, name_from
from teamcollab.studies.loading.setups import Setups
from teamcollab.studies.plan import Condition, Plan
from teamcollab.studies.probe_check import vain_probes
from teamcollab.studies.tutorial.syllabus import check_tutorial
from teamcollab.studies.wording import worded
from teamcollab.world import World, newest_rules

_SCENES_TRIED = 20
_BARE_ADDRESS = re.compile(r"(?i)www\..+|(https?:/?)?([a-z0-9-]+\.)+[a-z]{2,}/.*")
_SEVERAL_SEEDS = re.compile(r"\d+( *(,|;|-|\.\.|to| ) *\d+)+")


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
        named = {"name": name_from(path), **fold_keys(settings)}
    return Definition.checked(named, path.name)


class _Loader:
    def __init__(self, study: Definition, folder: Path, registry: Registry, begun: Begun) -> None:
        self._study = study
        self._registry = registry
        self._code = OwnCode(folder, registry)
        self._materials = Materials(study, folder, begun)

    def plan(self) -> Plan:
        study, materials = self._study, self._materials
        check_outline(study)
        surveys = self._surveys()
        read = {key: materials.text(key, getattr(study, key)) for key in ("consent", "debrief")}
        with within("lobby.fill_with"):
            self._code.check(study.lobby.fill_with)
        conditions = self._conditions()
        tasks = [condition.scenario.task for condition in conditions.values()]
        plan = Plan(
            rules={task: newest_rules(task).number for task in tasks},
            definition=study.model_copy(update={**read, "surveys": surveys}),
            surveys={name: form.json for name, form in materials.forms.items()},
            pictures={name: form.files for name, form in materials.forms.items() if form.files},
            served=materials.served,
            conditions=conditions,
            code=self._code.digests,
        )
        self._check_seeds()
        check_design(plan)
        for fault in vain_probes(plan):
            materials.refuse_unless_frozen(fault)
        self._check_endings()
        self._try_scenes(plan)
        check_tutorial(plan)
        return plan

    def _surveys(self) -> Surveys:
        read = self._materials
        stages = {name: read.surveys(f"surveys.{name}", uses) for name, uses in self._study.surveys}
        stages["before"] |= read.quiz("quiz", self._study.quiz)
        return Surveys(**{name: in_turn(uses) for name, uses in stages.items()})

    def _conditions(self) -> dict[str, Condition]:
        setups, plain = Setups(self._study, self._materials, self._registry, self._code), {}
        for name, stack in stacks(self._study).items():
            with _naming(stack):
                plain[name] = setups.settled(stack)
        scenarios = worded(self._study, {name: each.scenario for name, each in plain.items()})
        return {
            name: plain[name].model_copy(update={"scenario": scenarios[name]}) for name in plain
        }

    def _check_seeds(self) -> None:
        lists = {f"phases.{name}.seeds": each.seeds for name, each in self._study.phases.items()}
        for key, seeds in ({"seeds": self._study.seeds} | lists).items():
            if len(seeds) == 1 and _SEVERAL_SEEDS.fullmatch(seeds[0]):
                self._materials.refuse_unless_frozen(
                    f"{key}: {quote(seeds[0])} would be one seed; list each, as in [1, 2, 3]"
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
                self._materials.refuse_unless_frozen(
                    f"endings.{outcome}: {quote(ending.code)} would be shown as the code; "
                    "write a whole address, from https:// on"
                )
            if ending.code and codes.setdefault(ending.code, outcome) == "completed" != outcome:
                raise InputError(
                    f"endings.{outcome}: it has the code for completing; give it one of its own"
                )

    def _try_scenes(self, plan: Plan) -> None:
        """A map may leave no room for its objects, and a controller may fail to start."""
        study, design = self._study, Design(plan)
        drawn = [design.seed(design.cells[0], 0, 1)]
        for name, stack in stacks(study).items():
            condition, own = plan.conditions[name], stack.phase and study.phases[stack.phase].seeds
            seeds = (own or study.seeds)[:_SCENES_TRIED] or drawn
            for seed in seeds:
                with within(stack.place or "scenario"):
                    world = World(condition.scenario, seed)
            check_figures(plan, stack, world)
            trial = Session(condition.scenario, seeds[0], condition.seats, registry=self._registry)
            trial.close()
            for error in trial.errors:
                where = f"{stack.place}.seats".lstrip(".")
                raise InputError(f"{where}: {error.controller} cannot start: {error.message}")


@contextmanager
def _naming(stack: Stack) -> Iterator[None]:
    """A key may be right in one round and wrong in another, so say which."""
    try:
        yield
    except InputError as error:
        if len(stack.own) < 2:
            raise
        raise InputError(f"{error} (in {stack.name})") from error.__cause__
