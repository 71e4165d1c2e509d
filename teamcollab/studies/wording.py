"""Whose words are in force where. Until someone has a group, no condition's own may show."""

from collections.abc import Iterable, Mapping
from copy import deepcopy

from teamcollab.protocol import Json
from teamcollab.protocol.words import Words, usual_sentences, usual_terms
from teamcollab.studies.definition import Definition
from teamcollab.studies.layers import Stack, stacks
from teamcollab.world import Scenario, build_scenario

_SURVEY_TEXTS = ("title", "description", "minRateDescription", "maxRateDescription")


def worded(study: Definition, scenarios: Mapping[str, Scenario]) -> dict[str, Scenario]:
    """Each condition's scenario, with the study's words and then its own laid over it."""
    general = {*usual_terms(), *usual_sentences()}
    of_tasks = {key for each in scenarios.values() for key in each.words} - general
    found, layered = {}, stacks(study)
    for name, scenario in scenarios.items():
        stack = layered[name]
        # A sentence that only another condition's task has is no mistake.
        elsewhere = of_tasks - scenario.words.keys()
        common = {key: text for key, text in study.words.items() if key not in elsewhere}
        by_set = {key: scenario.words[key] for key in _own_keys(stack) & scenario.words.keys()}
        own = [(layer.place, layer.settings.words) for layer in stack.own]
        for source, words in [("", common), (stack.place, by_set), *own]:
            if words:
                scenario = build_scenario(
                    scenario.model_dump(mode="json"), {"words": words}, source
                )
        found[name] = scenario
    return found


def shared_words(study: Definition, scenarios: Mapping[str, Scenario]) -> dict[str, str]:
    """The study's own, over those on which all of these conditions' scenarios agree."""
    layered = stacks(study)
    first, *others = (_without_own(each.words, layered[name]) for name, each in scenarios.items())
    agreed = {key: text for key, text in first.items() if all(o.get(key) == text for o in others)}
    return agreed | study.words


def _without_own(words: Mapping[str, str], stack: Stack) -> dict[str, str]:
    own = _own_keys(stack)
    return {key: text for key, text in words.items() if key not in own}


def _own_keys(stack: Stack) -> set[str]:
    own = (layer.settings for layer in stack.own)
    return {key for each in own for key in (*each.words, *_words_under(each.set))}


def _words_under(changes: Json) -> Iterable[str]:
    nested = changes.get("words")
    yield from (str(key).lower() for key in nested) if isinstance(nested, dict) else ()
    yield from (key.removeprefix("words.") for key in changes if key.startswith("words."))


def reworded(questionnaire: Json, words: Words) -> Json:
    """A shipped questionnaire in the study's own terms."""
    form = deepcopy(questionnaire)
    parts = [form]
    for part in parts:
        parts += [*part.get("pages", ()), *part.get("elements", ())]
        part |= {key: words.terms.apply(part[key]) for key in _SURVEY_TEXTS if key in part}
    return form
