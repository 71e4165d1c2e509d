"""What a study may do, but its author seldom means."""

import re
from collections.abc import Iterator

from teamcollab.protocol.user_input.settings import quote
from teamcollab.protocol.words import Words
from teamcollab.studies.design_cautions import design_cautions
from teamcollab.studies.path import StudyPath
from teamcollab.studies.plan import Plan
from teamcollab.studies.probe_check import probe_cautions
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.screening import is_typed_freely, screenable
from teamcollab.world.cautions import cautions as scenario_cautions

_MARKDOWN_PICTURE = re.compile(r"!\[[^\]\n]{0,500}\]\(")
_COMPARISON = re.compile(r"(?i)\{([^{}]+)\} *(==?|!=|<>|(?:not)?contains) *'([^'\\]+)'")


def cautions(plan: Plan) -> Iterator[str]:
    study = plan.definition
    if study.assignment.cap is None:
        yield "There is no assignment.cap, so the study takes people until you close it."
    if plan.hides_ai and not study.debrief:
        yield "AI teammates are not labelled, and there is no debrief to say so."
    yield from design_cautions(plan)
    yield from _wizard_cautions(plan)
    yield from dict.fromkeys(_screening_cautions(plan))
    yield from _text_cautions(plan)
    yield from dict.fromkeys(probe_cautions(plan))
    yield from dict.fromkeys(_word_cautions(plan))
    for name, form in plan.forms.items():
        yield from (f"In {name}, {each}." for each in dict.fromkeys(_vain_comparisons(form)))
    for host in study.picture_hosts:
        yield f"{host} sees each participant's IP address, and its pictures are not frozen."
    for name, condition in plan.conditions.items():
        yield from (f"In {name}, {each}" for each in scenario_cautions(condition.scenario))
        if not condition.label_ai and condition.dropouts.policy in ("pause", "end"):
            yield f"In {name}, a dropout stops play, which shows that a teammate was a person."


def _wizard_cautions(plan: Plan) -> Iterator[str]:
    if "wizard" in plan.staff_kinds and not plan.definition.debrief:
        yield "A wizard plays the AI, and there is no debrief to say so."
    for key in ("name", "title") if "wizard" in plan.staff_kinds else ():
        if re.search(r"(?i)wizard|(?<![a-z])woz(?![a-z])", getattr(plan.definition, key)):
            yield f"Participants see the study's {key}, which gives the wizard away. Write another."
    for name, condition in plan.conditions.items():
        has_wizard = any(seat.kind == "wizard" for seat in condition.seats)
        if has_wizard and condition.scenario.codec != "english":
            yield f"In {name}, the radio is not English, so the wizard's words do not go as typed."
        elif has_wizard and condition.scenario.chat != "free":
            yield (
                f"In {name}, the wizard gets only those lines that the radio understands. "
                "For conversation, set chat to free."
            )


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


def _word_cautions(plan: Plan) -> Iterator[str]:
    """A cover story fails where the usual word still shows. The debrief may well give it away."""
    study, shipped = plan.definition, dict(plan.shipped_surveys)
    for condition in plan.conditions.values():
        texts = {"The title": study.title, "The consent": study.consent}
        texts["The text of the instructions"] = condition.instructions or ""
        for probe in condition.probes:
            own = () if probe.questionnaire else probe.questions
            said = [probe.text, *((each.text, each.choices, each.labels) for each in own)]
            texts[f"The probe {probe.name}"] = str(said)
        for name in plan.surveys.keys() - shipped.keys():
            parts = Part(plan.surveys[name]).walk()
            shown = [
                value for part in parts for _, key, value in part.entries() if key.is_localized
            ]
            texts[f"The survey {name}"] = str(shown)
        for term in Words(condition.scenario.words).terms.own:
            usual = re.compile(rf"(?i)(?<![\w{{]){term}(?![\w}}])")
            for where in sorted(where for where, text in texts.items() if usual.search(text)):
                yield f"{where} says {quote(term)}. Your own texts are not reworded."
            if study.tutorial and term in condition.scenario.words.keys() - plan.words.terms.own:
                yield (
                    f"The tutorial comes before the conditions, so it may say {quote(term)}. "
                    "Give it a word under the study's own 'words'."
                )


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
