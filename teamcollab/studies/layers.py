"""Which parts of a study file have a say in a round, and which of them wins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, product
from typing import Any, TypeVar

from teamcollab.protocol import InputError, Settings
from teamcollab.studies.definition import Definition, Level, Setup

S = TypeVar("S", bound=Settings)

ONLY_CONDITION = "main"
_AND = "+"
_ADDED_UP = ("probes", "instructions", "surveys", "quiz")


@dataclass(frozen=True)
class Layer:
    place: str
    """Where it is written, such as `phases.repair`. Empty for the top of the file."""
    settings: Setup

    def has(self, field: str) -> bool:
        return field in self.settings.model_fields_set

    def key(self, field: str) -> str:
        return f"{self.place}.{field}".lstrip(".")


def setup_name(condition: str, phase: str | None) -> str:
    return f"{condition}/{phase}" if phase else condition


def factors_of(study: Definition) -> Mapping[str, Mapping[str, Level]]:
    """A study's `conditions` are the levels of its only factor."""
    return study.factors or {"condition": study.conditions or {ONLY_CONDITION: Level()}}


def crossed(study: Definition) -> dict[str, dict[str, str]]:
    """Each condition, with its level of each factor."""
    factors = factors_of(study)
    return {
        _AND.join(levels): dict(zip(factors, levels, strict=True))
        for levels in product(*factors.values())
    }


def level_place(study: Definition, factor: str, level: str) -> str:
    return f"factors.{factor}.{level}" if study.factors else f"conditions.{level}"


def stacks(study: Definition) -> dict[str, "Stack"]:
    """One for each condition and phase, by its setup's name."""
    found = (
        Stack(study, condition, levels, phase)
        for condition, levels in crossed(study).items()
        for phase in study.phases or [None]
    )
    return {stack.name: stack for stack in found}


class Stack:
    """The layers of one condition in one phase, in tiers. A later tier wins over an earlier.

    Factors and phases share a tier, as neither should silently undo the other's manipulation.
    """

    def __init__(
        self, study: Definition, condition: str, levels: Mapping[str, str], phase: str | None
    ) -> None:
        self.name = setup_name(condition, phase)
        self.condition, self.phase = condition, phase
        self.is_practice = phase is not None and study.phases[phase].practice
        factors = factors_of(study)
        chosen = {level_place(study, f, name): factors[f][name] for f, name in levels.items()}
        of_levels = [Layer(place, level) for place, level in chosen.items()]
        of_phase = [Layer(f"phases.{phase}", study.phases[phase])] if phase else []
        of_both = [
            Layer(f"{place}.phases.{phase}", level.phases[phase])
            for place, level in chosen.items()
            if phase in level.phases
        ]
        middle = [of_levels, of_phase] if self.is_practice else [of_levels + of_phase]
        self._tiers = [[Layer("", study)], *middle, of_both]
        self._levels = of_levels
        self._factors = dict(zip(chosen, levels, strict=True))
        self._is_named = bool(study.conditions or study.factors)

    @property
    def layers(self) -> list[Layer]:
        return [layer for tier in self._tiers for layer in tier]

    @property
    def own(self) -> list[Layer]:
        """All but the study's."""
        return self.layers[1:]

    @property
    def place(self) -> str:
        """Where to write something for this round alone. Empty if it is the only kind."""
        places = [self._levels[0].place] if self._is_named else []
        return ".".join(places + ([f"phases.{self.phase}"] if self.phase else []))

    @cached_property
    def setup(self) -> Setup:
        """Sections are merged key by key. What adds up is to be had from `sources` instead."""
        merged: Setup = self.layers[0].settings
        for layer in self.own:
            written = {
                field: _merged(getattr(merged, field), getattr(layer.settings, field))
                for field in Setup.model_fields
                if layer.has(field)
            }
            merged = merged.model_copy(update=written)
        return merged

    def key(self, field: str) -> str:
        """Where the value in force was written."""
        return next((each.key(field) for each in reversed(self.own) if each.has(field)), field)

    def sources(self, field: str) -> list[Layer]:
        """The layers whose values add up: those of the last tier that has any.

        Surveys and quizzes add up over all tiers, so that one condition's check does not displace
        a phase's measure. Practice is asked nothing that was written for every round.
        """
        is_asking, is_form = field != "instructions", field not in Setup.model_fields
        first = 2 if self.is_practice and is_asking else int(is_form)
        tiers = [[each for each in tier if each.has(field)] for tier in self._tiers[first:]]
        return [*chain(*tiers)] if is_form else next(filter(None, reversed(tiers)), [])

    def factor_of(self, layer: Layer) -> str | None:
        """If the layer is one of its levels, which holds in every phase."""
        return self._factors.get(layer.place)

    def since(self, field: str) -> list[Layer]:
        """The layers from the last tier that has this field on."""
        last = max(
            (n for n, tier in enumerate(self._tiers) if any(each.has(field) for each in tier)),
            default=0,
        )
        return [layer for tier in self._tiers[last:] for layer in tier]

    def refuse_clashes(self) -> None:
        settled: set[str] = set()
        for tier in reversed(self._tiers[1:]):
            written = {layer.place: dict(_written(layer)) for layer in tier}
            for (place, ours), (other, theirs) in combinations(written.items(), 2):
                for key in sorted(ours.keys() & theirs.keys() - settled):
                    if ours[key] != theirs[key]:
                        raise InputError(f"{other}.{key}: {self._clash(place, other)}")
            settled.update(*written.values())

    def _clash(self, place: str, other: str) -> str:
        advice = "let only one factor set it"
        if other.startswith("phases."):
            advice = f"write the one that should hold under {place}.{other}"
        return f"{place} sets it too, and both apply to {self.name}; {advice}"


def overlaid(base: S, changes: Settings) -> S:
    return base.model_copy(update={key: getattr(changes, key) for key in changes.model_fields_set})


def _merged(below: Any, value: Any) -> Any:
    if isinstance(below, Settings) and isinstance(value, Settings):
        return overlaid(below, value)
    return below | value if isinstance(below, dict) and isinstance(value, dict) else value


def _written(layer: Layer) -> Iterator[tuple[str, object]]:
    """Each value that it sets, by dotted key."""
    for field in Setup.model_fields:
        if layer.has(field) and field not in _ADDED_UP:
            yield from _leaves(field, getattr(layer.settings, field))


def _leaves(key: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, Settings):
        value = {name: getattr(value, name) for name in value.model_fields_set}
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(f"{key}.{str(name).strip().lower()}", inner)
    else:
        yield key, value
