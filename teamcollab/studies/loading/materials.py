"""The texts, surveys and quizzes that a study file names, read in and checked."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote, within
from teamcollab.protocol.user_input.yaml_files import MAX_FILE_BYTES
from teamcollab.studies.definition import Definition, Quiz, SurveyUse
from teamcollab.studies.plan import Plan
from teamcollab.studies.quizzes import as_survey
from teamcollab.studies.surveys.fields import fields_of
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.pictures import Picture
from teamcollab.studies.surveys.reading import SurveyFile, check_total, read_survey
from teamcollab.studies.surveys.screening import rule_faults
from teamcollab.studies.values import MAX_TEXT_CHARACTERS

Begun = Callable[[str], Plan | None]
"""Gives the frozen plan of the study with that name, if it has data."""

_OTHER_DOCUMENT = re.compile(r"(?i)[^\n:]{1,200}\.(docx?|odt|pages|pdf|rtf|html?|tex)")
_BARE_NAME = re.compile(r"[\w/ -]{1,60}")
_log = logging.getLogger(__name__)


def name_from(path: Path) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", path.stem.lower()).strip("-_")[:60]


class Materials:
    def __init__(self, study: Definition, folder: Path, begun: Begun) -> None:
        self.folder = folder
        self.forms: dict[str, SurveyFile] = {}
        self.served: dict[str, Picture] = {}
        self._study = study
        self._begun = begun
        self._read: dict[str, SurveyUse] = {}
        self._quizzes = 0

    def text(self, key: str, text: str | None) -> str | None:
        """The text itself, or that of the file which it names."""
        if text and _BARE_NAME.fullmatch(text):
            for file in (f"{text}.md", f"{text}.txt"):
                if (self.folder / file).is_file():
                    self.refuse_unless_frozen(
                        f"{key}: participants would see only the word {quote(text)}; write {file}"
                    )
        if text and _OTHER_DOCUMENT.fullmatch(text):
            self.refuse_unless_frozen(
                f"{key}: participants would see only the name {quote(text)}; "
                "save its text as a .md or .txt file"
            )
        if text is None or not re.fullmatch(r"(?i)[^\n]{1,200}\.(md|markdown|txt)", text):
            return text
        path = self.folder / text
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

    def surveys(self, key: str, uses: Sequence[SurveyUse]) -> dict[str, SurveyUse]:
        """Each with a name, by the key under which it is written."""
        written = {f"{key}.{index}": use for index, use in enumerate(uses)}
        for where in [where for where in written if where not in self._read]:
            use = written[where]
            with within(where):
                form = read_survey(use.survey, self.folder, self._study.picture_hosts)
            self._keep(where, use, use.name or name_from(Path(use.survey)) or "survey", form)
        return {where: self._read[where] for where in written}

    def quiz(self, key: str, quiz: Quiz | None) -> dict[str, SurveyUse]:
        """As a survey. Its usual name goes to the page, so it tells of no condition."""
        if quiz and key not in self._read:
            self._quizzes += 1
            use, form = as_survey(key, quiz)
            name = quiz.name or "quiz" + (str(self._quizzes) if self._quizzes > 1 else "")
            self._keep(key, use, name, SurveyFile(form))
        return {key: self._read[key]} if quiz else {}

    def refuse_unless_frozen(self, fault: str, survey: str | None = None) -> None:
        """Checks grow stricter, but a study under way cannot change, and must go on."""
        earlier = self._begun(self._study.name)
        if not earlier or earlier.definition.revision != self._study.revision:
            raise InputError(fault)
        if survey and not (
            earlier.surveys.get(survey) == self.forms[survey].json
            and earlier.pictures.get(survey, {}).keys() <= self.forms[survey].files.keys()
        ):
            raise InputError(fault)
        _log.warning("%s has data, so it goes on despite this: %s", self._study.name, fault)

    def _keep(self, key: str, use: SurveyUse, name: str, form: SurveyFile) -> None:
        with within(key):
            if self.forms.setdefault(name, form) != form:
                raise _named_twice(name)
            self.served |= {each.name: each for each in form.pictures.values()}
            check_total([*self.served.values()])
        if form.fault:
            self.refuse_unless_frozen(f"{key}: {form.fault}", name)
        for question, rule in use.require.items():
            for fault in rule_faults(fields_of(Part(form.json)), question, rule):
                self.refuse_unless_frozen(f"{key}.require.{question}: {fault}", name)
        for fault in _quiz_faults(use):
            raise InputError(f"{key}.{fault}")
        text = self.text(f"{key}.text", use.text)
        self._read[key] = use.model_copy(update={"name": name, "text": text})


def in_turn(uses: dict[str, SurveyUse]) -> tuple[SurveyUse, ...]:
    """Surveys that come at one point of the path, where only their names tell them apart."""
    names: set[str | None] = set()
    for key, use in uses.items():
        if use.name in names:
            with within(key):
                raise _named_twice(use.name)
        names.add(use.name)
    return tuple(uses.values())


def _named_twice(name: str | None) -> InputError:
    return InputError(f"another survey is called {quote(name)}; give this a name")


def _quiz_faults(use: SurveyUse) -> Iterator[str]:
    if use.attempts and not use.require:
        yield "attempts: give the right answers under 'require'"
    for key in ("hints", "on_failure"):
        if key in use.model_fields_set and not use.attempts:
            yield f"{key}: that is for a quiz; give it 'attempts'"
    for name in use.hints.keys() - use.require.keys():
        yield f"hints.{name}: 'require' has no such question: {did_you_mean(name, [*use.require])}"
