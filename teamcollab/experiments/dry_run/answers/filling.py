"""Going through a whole form as a participant would, along whichever branch the answers take."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any

from teamcollab.experiments.dry_run.answers.chosen import chosen_answer, picks_in
from teamcollab.experiments.dry_run.answers.formulas import Incalculable, aggregate, evaluate
from teamcollab.experiments.dry_run.answers.habits import source_for
from teamcollab.experiments.dry_run.answers.typed import TEXT, typed_answer
from teamcollab.protocol import Json
from teamcollab.studies.surveys.fields import COMMENT, TOTAL, Field, choice_of, stored_as
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.parts import Part, as_text
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import passes

_TRIES = 100
_MOST_ENTRIES = 3


@dataclass
class Filled:
    answers: Json = field(default_factory=dict)
    incalculable: set[str] = field(default_factory=set)
    """Formulas that were left empty, and conditions that were taken to hold."""


def fill_in(
    form: Form, rules: Mapping[str, Requirement], variables: Json, rng: Random, who: str = ""
) -> Filled:
    """The answers meet `rules`. `variables` are what the study lets the form see.

    `who` seeds the participant's habits.
    """
    for _ in range(_TRIES):
        filled = _Visit(form, rules, variables, rng, who).filled
        failed = [
            n for n, rule in rules.items() if not passes(form.fields, n, rule, filled.answers)
        ]
        if not failed:
            break
    # Chance may never meet a rule on what is worked out from several answers.
    for name in failed:
        if own := form.fields.get(name):
            filled.answers[name] = _plain(typed_answer(own.part, rules[name], rng))
    return filled


class _Visit:
    def __init__(
        self, form: Form, rules: Mapping[str, Requirement], variables: Json, rng: Random, who: str
    ) -> None:
        self.filled = Filled()
        self._who = who
        self._fields, self._rules, self._rng = form.fields, rules, rng
        self._data: Json = {}
        self._scopes = [variables, self._data]
        self._holders: list[Part] = []
        self._triggers = form.root.children("triggers")
        self._skipped: list[Part] = []
        self._questions = form.questions
        for name, each in form.fields.items():
            self._answer_into(self._data, {name: each}, (), form.fields)
            self._follow_triggers(each.part)
        self.filled.answers = {
            name: value
            for name, value in self._data.items()
            if (own := form.fields.get(name))
            if own.part.kind != "calculatedvalue" or own.part.is_on("includeIntoResult")
        }

    def _answer_into(
        self,
        data: Json,
        fields: Mapping[str, Field],
        path: tuple[str, ...],
        beside: Mapping[str, Field],
    ) -> None:
        for name, each in fields.items():
            if name.endswith(COMMENT) and each.type == "comment" and name != stored_as(each.part):
                answer = data.get(stored_as(each.part))
                is_due = each.part.is_on("showCommentArea") or "other" in picks_in(
                    each.part, answer
                )
                _store(data, name, TEXT if answer is not None and is_due else None)
            elif each.type != "expression" and name not in data and self._is_shown(each.part):
                for _ in range(_TRIES):
                    _store(data, name, self._answer(each, (*path, name)))
                    if self._is_accepted(each.part, data.get(name)):
                        break
            # Formulas are kept up to date, as any later condition may read them.
            for other, computed in beside.items():
                if computed.type == "expression" and not computed.part.is_a("trigger"):
                    _store(data, other, self._computed(other, computed, data))

    def _answer(self, own: Field, path: tuple[str, ...]) -> object:
        question, rng = own.part, source_for(self._who, path, self._rng)
        if question.is_on("readOnly") or not self._holds(question, "enableIf"):
            return self._value(question.get("defaultValueExpression"), question.get("defaultValue"))
        if own.repeats:
            return [self._entry(own, path) for _ in range(self._entries(question))]
        if own.inner:
            return self._entry(own, path)
        rule = self._rules.get(".".join(path))
        if own.choices:
            return chosen_answer(own, self._offered(own), rule, rng)
        if question.is_a("selectbase", "matrix") and not question.is_on("allowCustomChoices"):
            return None
        answer = typed_answer(question, rule, rng)
        return [answer] if question.is_a("checkbox") else answer

    def _entry(self, own: Field, path: tuple[str, ...]) -> Json:
        """The lines of a matrix, or the cells of one line, or the questions of one panel."""
        entry: Json = {}
        question, inner = own.part, own.inner
        if rows := question.children("rows") * all(e.part is question for e in inner.values()):
            hidden = self._hidden(question, "rows")
            values = [choice_of(row).value for row in rows]
            hidden += [v for v in values if not self._holds(question, "rowsVisibleIf", {"item": v})]
            inner = {n: each for n, each in inner.items() if n not in map(as_text, hidden)}
        self._scopes.append({"row": entry, "panel": entry})
        self._holders.append(question)
        self._answer_into(entry, inner, path, inner)
        self._scopes.pop()
        self._holders.pop()
        return entry

    def _entries(self, question: Part) -> int:
        what = "Panel" if question.type == "paneldynamic" else "Row"
        given = question.number(f"{what.lower()}Count")
        least = int(question.number(f"min{what}Count") or 0)
        if not question.is_on("allowAddPanel" if what == "Panel" else "allowAddRows", True):
            return max(least, int((2 if what == "Row" else 0) if given is None else given))
        most = min(int(question.number(f"max{what}Count") or _MOST_ENTRIES), _MOST_ENTRIES)
        return max(least, self._rng.randint(1, max(most, 1)))

    def _offered(self, own: Field) -> list[object]:
        question = own.part
        hidden = self._hidden(question, "choices", "rateValues", "columns")
        offered = [each.value for each in own.choices.values() if each.value not in hidden]
        mode, source = question.get("choicesFromQuestionMode"), question.get("choicesFromQuestion")
        if source and mode in ("selected", "unselected"):
            picks = picks_in(question, self._lookup(source))
            offered = [each for each in offered if (each in picks) == (mode == "selected")]
        if question.is_on("eachRowUnique"):
            offered = [each for each in offered if each not in self._scopes[-1]["row"].values()]
        for key in ("choicesVisibleIf", "choicesEnableIf", "columnsVisibleIf"):
            offered = [each for each in offered if self._holds(question, key, {"item": each})]
        return offered

    def _hidden(self, question: Part, *lists: str) -> list[object]:
        return [
            choice_of(item).value
            for item in question.children(*lists)
            if not (self._holds(item, "visibleIf") and self._holds(item, "enableIf"))
        ]

    def _is_shown(self, question: Part) -> bool:
        if question in self._holders:
            return True
        for part in (question, *question.ancestors()):
            if part in self._holders:
                break
            if part.is_a("itemvalue") and (owner := part.parent):
                scope = self._scopes[-1]["row"] if self._holders else self._data
                is_shown = choice_of(part).value in picks_in(owner, scope.get(stored_as(owner)))
            elif part.get("visibleIf"):
                is_shown = self._holds(part, "visibleIf")
            else:
                is_shown = part.is_on("visible", True)
            if not is_shown or (part is not question and not self._holds(part, "enableIf")):
                return False
        return question not in self._skipped

    def _is_accepted(self, question: Part, answer: object) -> bool:
        if question in self._holders:
            return True
        unique = [each.name for each in question.children("columns") if each.is_on("isUnique")]
        for name in filter(None, [question.get("keyName"), *unique]):
            entries = answer.values() if isinstance(answer, dict) else answer
            values = [str(each.get(name)) for each in entries or ()]  # type: ignore[attr-defined]
            if len(set(values)) < len(values):
                return False
        return all(self._holds(each, "expression") for each in question.children("validators"))

    def _computed(self, name: str, own: Field, data: Json) -> object:
        if not name.endswith(TOTAL) or not own.inner:
            is_shown = own.part.kind == "calculatedvalue" or self._is_shown(own.part)
            value = self._value(own.part.get("expression")) if is_shown else None
            digits = own.part.number("precision")
            if isinstance(value, float) and digits is not None and digits >= 0:
                return round(value, int(digits))
            return value
        rows = data.get(name.removesuffix(TOTAL)) or []
        rows = list(rows.values()) if isinstance(rows, dict) else rows
        return {
            column: self._value(formula)
            if (formula := each.part.get("totalExpression"))
            else aggregate(each.part.get("totalType"), [row.get(column) for row in rows])
            for column, each in own.inner.items()
        }

    def _follow_triggers(self, answered: Part) -> None:
        for trigger in [*self._triggers]:
            if not self._value(trigger.get("expression")):
                continue
            self._triggers = [each for each in self._triggers if each is not trigger]
            if trigger.is_a("completetrigger", "skiptrigger"):
                self._skip(answered, trigger.get("gotoName"))
            elif name := trigger.get("setToName"):
                source = trigger.get("fromName")
                formula = f"{{{source}}}" if source else trigger.get("runExpression")
                name = next((n for n in self._fields if n.casefold() == name.casefold()), name)
                _store(self._data, name, self._value(formula, trigger.get("setValue")))

    def _skip(self, answered: Part, goal: str | None) -> None:
        """The pages after this question's, up to that of the goal."""
        questions = self._questions
        later = questions[questions.index(answered) + 1 :] if answered in questions else []
        goals = [_page(each) for each in later if each.name == goal]
        passed = takewhile(lambda each: _page(each) not in goals, later)
        self._skipped += [each for each in passed if _page(each) is not _page(answered)]

    def _holds(self, part: Part, key: str, more: Json | None = None) -> bool:
        if not (condition := part.get(key)):
            return True
        self._scopes.insert(0, more or {})
        try:
            return bool(evaluate(str(condition), self._lookup))
        except Incalculable:
            self.filled.incalculable.add(str(condition))
            return True
        finally:
            self._scopes.pop(0)

    def _value(self, formula: object, default: object = None) -> Any:
        try:
            return evaluate(str(formula), self._lookup) if formula else default
        except Incalculable:
            self.filled.incalculable.add(str(formula))
            return default

    def _lookup(self, name: str) -> Any:
        """As in `{age}`, `{grid.row}` and `{pets[0].name}`."""
        known = {key.casefold(): value for scope in self._scopes for key, value in scope.items()}
        if (name := name.casefold()) in known:
            own = next((each for n, each in self._fields.items() if n.casefold() == name), None)
            if own and own.choices:
                picks = picks_in(own.part, known[name])
                return picks if isinstance(known[name], list) else picks[0]
            return known[name]
        value: Any = known
        with suppress(AttributeError, LookupError, ValueError):
            for key in re.findall(r"[^.\[\]]+", name):
                if isinstance(value, list):
                    value = value[int(key)]
                else:
                    value = {each.casefold(): part for each, part in value.items()}[key]
            return value
        return None


def _page(question: Part) -> Part | None:
    return next((each for each in question.ancestors() if each.kind == "page"), None)


def _store(data: Json, name: str, value: object) -> None:
    if value is None or value in ("", [], {}):
        data.pop(name, None)
    else:
        data[name] = _plain(value)


def _plain(value: Any) -> Any:
    """As JavaScript has it, in which 2.0 is 2."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
