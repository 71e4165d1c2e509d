"""Whose words are in force where. Until someone has a group, no condition's own may show."""

from collections.abc import Iterable, Mapping
from copy import deepcopy

from teamcollab.protocol import Json
from teamcollab.protocol.words import Words
from teamcollab.studies.definition import Definition, Setup
from teamcollab.world import Scenario

_SURVEY_TEXTS = ("title", "description", "minRateDescription", "maxRateDescription")


def shared_words(study: Definition, scenarios: Mapping[str, Scenario]) -> dict[str, str]:
    """The study's own, over those on which all of these conditions' scenarios agree."""
    first, *others = (
        _without_own(scenario.words, study.conditions.get(name, Setup()))
        for name, scenario in scenarios.items()
    )
    agreed = {key: text for key, text in first.items() if all(o.get(key) == text for o in others)}
    return agreed | study.words


def _without_own(words: Mapping[str, str], condition: Setup) -> dict[str, str]:
    own = own_keys(condition)
    return {key: text for key, text in words.items() if key not in own}


def own_keys(condition: Setup) -> set[str]:
    return {*condition.words, *_words_under(condition.set)}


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
