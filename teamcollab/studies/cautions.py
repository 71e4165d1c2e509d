"""What a study may do, but its author seldom means."""

import re
from collections.abc import Iterator

from teamcollab.protocol.user_input.settings import quote
from teamcollab.studies.path import StudyPath
from teamcollab.studies.plan import Plan
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.screening import is_typed_freely, screenable

_MARKDOWN_PICTURE = re.compile(r"!\[[^\]\n]{0,500}\]\(")
_COMPARISON = re.compile(r"(?i)\{([^{}]+)\} *(==?|!=|<>|(?:not)?contains) *'([^'\\]+)'")


def cautions(plan: Plan) -> Iterator[str]:
    study = plan.definition
    if study.assignment.cap is None:
        yield "There is no assignment.cap, so the study takes people until you close it."
    if plan.hides_ai and not study.debrief:
        yield "AI teammates are not labelled, and there is no debrief to say so."
    yield from dict.fromkeys(_screening_cautions(plan))
    yield from _text_cautions(plan)
    for name, form in plan.forms.items():
        yield from (f"In {name}, {each}." for each in dict.fromkeys(_vain_comparisons(form)))
    for host in study.picture_hosts:
        yield f"{host} sees each participant's IP address, and its pictures are not frozen."
    for name, condition in plan.conditions.items():
        if not condition.label_ai and condition.dropouts.policy in ("pause", "end"):
            yield f"In {name}, a dropout stops play, which shows that a teammate was a person."


def _screening_cautions(plan: Plan) -> Iterator[str]:
    for stop in StudyPath(plan).stops:
        for name, rule in stop.use.require.items() if stop.use else ():
            field = screenable(plan.forms[stop.survey].fields).get(name)
            if field and not rule.one_of and is_typed_freely(field):
                yield (
                    f"In {stop.survey}, a slip in typing {name} screens someone out. "
                    'Give that question "inputType": "number".'
                )
            if field and field.part.get("visibleIf"):
                yield f"In {stop.survey}, anyone who is not shown {name} is screened out."


def _text_cautions(plan: Plan) -> Iterator[str]:
    texts = [("consent", plan.definition.consent), ("debrief", plan.definition.debrief)]
    texts += [("instructions", each.instructions) for each in plan.conditions.values()]
    for key in dict.fromkeys(key for key, text in texts if _MARKDOWN_PICTURE.search(text or "")):
        yield f"Pictures in the {key} are not served. Show them in a survey."


def _vain_comparisons(form: Form) -> Iterator[str]:
    """A condition that names a choice wrongly is valid, and never changes."""
    fields = {name.casefold(): field for name, field in form.fields.items()}
    for condition in form.conditions:
        for name, operator, value in _COMPARISON.findall(condition):
            field = fields.get(name.strip().casefold())
            if not field or not field.choices or field.takes_more or field.type == "boolean":
                continue
            wanted, offered = value.strip().casefold(), [*map(str.casefold, field.choices)]
            is_part = operator.isalpha() and any(wanted in each for each in offered)
            if not (wanted in offered or is_part):
                yield f"a condition looks for {quote(value)}, which is no value of {name}"
