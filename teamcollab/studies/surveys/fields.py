"""What a form can store: a tree of fields, in the shape of its answers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from teamcollab.studies.surveys.parts import Part, as_text

COMMENT = "-Comment"
TOTAL = "-total"
MAX_CHOICES = 10_000

ASKING = (
    *("text", "comment", "multipletext", "boolean", "rating", "slider", "expression"),
    *("radiogroup", "checkbox", "dropdown", "tagbox", "buttongroup", "ranking"),
    *("imagepicker", "imagemap", "matrix", "matrixdropdown", "matrixdynamic", "paneldynamic"),
)
SHOWING = ("panel", "html", "image")

SPECIAL_CHOICES = {
    "none": ("showNoneItem", "noneText", "None"),
    "refused": ("showRefuseItem", "refuseText", "Refuse to answer"),
    "dontknow": ("showDontKnowItem", "dontKnowText", "Don't know"),
    "other": ("showOtherItem", "otherText", "Other (describe)"),
}
_MAX_RATINGS = 20


@dataclass(frozen=True)
class Choice:
    value: object
    text: str


@dataclass(frozen=True)
class Field:
    type: str
    part: Part
    """Where the form defines it."""
    text: str | None
    choices: dict[str, Choice] = field(default_factory=dict)
    """By each value as text."""
    takes_more: bool = False
    """Whether an answer may be something that `choices` lacks."""
    inner: dict[str, "Field"] = field(default_factory=dict)
    repeats: bool = False
    """Whether its answer is a list of entries, each with the `inner` fields."""

    def leaves(self, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], list["Field"]]]:
        """The path to each field that holds a value, with the fields along it, from this one."""
        if not self.inner:
            yield path, [self]
        for name, inner in self.inner.items():
            for whole, along in inner.leaves((*path, name)):
                yield whole, [self, *along]


def fields_of(form: Part) -> dict[str, Field]:
    """By the name that each is stored under."""
    found = _scope(asked_in(form))
    for each in form.children("calculatedValues"):
        found.setdefault(each.name, Field("expression", each, None))
    known = {name.casefold() for name in found}
    for each in form.children("triggers"):
        name = str(each.get("setToName") or "").strip()
        if (
            name
            and "." not in name
            and name.casefold() not in known
            and not each.is_on("isVariable")
        ):
            found.setdefault(name, Field("expression", each, None))
    return found


def asked_in(holder: Part) -> Iterator[Part]:
    """The questions whose answers lie side by side: in the form, or in one entry or row."""
    names = ["pages", "elements", "templateElements", "detailElements", "items"]
    for part in holder.children(*names, *["columns"] * holder.is_a("matrixdropdownbase")):
        yield from _with_nested(part)


def _with_nested(part: Part) -> Iterator[Part]:
    if part.type in ASKING:
        yield part
    for holder in [part] if part.is_a("panel") else part.children("choices"):
        yield from asked_in(holder)


def stored_as(question: Part) -> str:
    name = question.name.replace("{", "").replace("}", "").lstrip("#")
    return str(question.get("valueName") or name).strip()


def _scope(questions: Iterable[Part]) -> dict[str, Field]:
    found: dict[str, Field] = {}
    listed = list(questions)
    beside = {each.name.casefold(): each for each in listed}
    for question in listed:
        name, own = stored_as(question), _field(question, beside)
        found[name] = _shared(found[name], own) if name in found else own
        if _has_text_box(question):
            text = question.words("commentText") or question.words("otherText")
            found[name + COMMENT] = Field("comment", question, text)
        if totals := _totals(question):
            found[name + TOTAL] = Field("expression", question, None, inner=totals)
    return found


def _field(question: Part, beside: dict[str, Part]) -> Field:
    own = Field(question.type, question, question.words("title"))
    if question.type == "matrix":
        row = replace(own, choices=_listed(question.children("columns")))
    elif question.type == "matrixdropdown":
        row = replace(own, inner=_scope(asked_in(question)))
    elif question.type in ("multipletext", "matrixdynamic", "paneldynamic"):
        repeats = question.type != "multipletext"
        return replace(own, inner=_scope(asked_in(question)), repeats=repeats)
    else:
        choices, takes_more = _choices(question, beside)
        return replace(own, choices=choices, takes_more=takes_more)
    rows = _listed(question.children("rows"))
    return replace(own, inner={name: replace(row, text=each.text) for name, each in rows.items()})


def _shared(one: Field, other: Field) -> Field:
    """Questions with one `valueName` write into one answer."""
    inner = {}
    for each in (one, other):
        # Each box that is ticked can start an entry of a dynamic panel or matrix.
        if (key := each.part.get("valuePropertyName")) and (one.repeats or other.repeats):
            inner[str(key)] = each
        inner |= each.inner
    return replace(
        one if one.repeats and not other.repeats else other,
        choices={} if inner else one.choices | other.choices,
        takes_more=any(each.takes_more or not each.choices for each in (one, other)),
        inner=inner,
    )


def _has_text_box(question: Part) -> bool:
    owners = [question, *question.children("choices")]
    return question.is_on("showOtherItem") or any(each.is_on("showCommentArea") for each in owners)


def _totals(question: Part) -> dict[str, Field]:
    return {
        column.name: Field("expression", column, column.words("title"))
        for column in question.children("columns")
        if column.get("totalType") not in (None, "none") or column.get("totalExpression")
    }


def _choices(question: Part, beside: dict[str, Part]) -> tuple[dict[str, Choice], bool]:
    """With whether there may be more."""
    if question.type == "boolean":
        sides = [("True", True, "Yes"), ("False", False, "No")]
        return _by_value(
            Choice(
                value if (own := question.get(f"value{side}")) is None else own,
                question.words(f"label{side}") or word,
            )
            for side, value, word in sides
        ), False
    choices = _listed(question.children("choices", "rateValues", "areas"))
    takes_more = question.is_on("allowCustomChoices")
    if question.type == "rating" and not (choices and not question.is_on("autoGenerate")):
        choices = _scale(question)
    if not choices and question.is_a("selectbase") and question.parent:
        choices = _listed(question.parent.children("choices"))
    if name := question.get("choicesFromQuestion"):
        others = {key: each for key, each in beside.items() if each is not question}
        source = carried_from(question, str(name), others)
        if source and source.is_a("selectbase"):
            choices, takes_more = _choices(source, others)
            takes_more |= choices.pop("other", None) is not None
            choices = {key: each for key, each in choices.items() if key not in SPECIAL_CHOICES}
        else:
            choices, takes_more = {}, True
    low, high = question.number("choicesMin") or 0, question.number("choicesMax") or 0
    if high > low:
        choices |= _steps(low, high, question.number("choicesStep") or 1, MAX_CHOICES)
    for value, (switch, key, words) in SPECIAL_CHOICES.items():
        if question.is_on(switch):
            choices[value] = Choice(value, question.words(key) or words)
    return choices, takes_more


def carried_from(question: Part, name: str, beside: dict[str, Part]) -> Part | None:
    """The question that `choicesFromQuestion` names: one beside it, or else one of the form's."""
    name = name.strip().casefold()
    if found := beside.get(name.removeprefix("panel.").removeprefix("row.")):
        return found
    *inner, form = question.ancestors()
    if not any(each.is_a("paneldynamic", "matrixdropdownbase") for each in inner):
        return None
    return next((each for each in asked_in(form) if each.name.casefold() == name), None)


def _scale(rating: Part) -> dict[str, Choice]:
    low, high, count = (rating.number(f"rate{key}") for key in ("Min", "Max", "Count"))
    step = rating.number("rateStep") or 1
    if count and low is not None and high is None:
        high = low + step * (count - 1)
    elif count and high is not None and low is None:
        low = high - step * (count - 1)
    return _steps(1 if low is None else low, 5 if high is None else high, step, _MAX_RATINGS)


def _steps(low: float, high: float, step: float, most: int) -> dict[str, Choice]:
    values: list[float] = []
    while len(values) < most and (value := round(float(low + len(values) * step), 10)) <= high:
        values.append(int(value) if value.is_integer() else value)
    return _by_value(Choice(value, as_text(value)) for value in values)


def choice_of(item: Part) -> Choice:
    value, text = item.json.get("value", item.words("text")), item.words("text")
    if isinstance(value, str) and "|" in value:
        value, _, words = value.partition("|")
        text = text or words
    return Choice(value, text or as_text(value))


def _listed(items: Iterable[Part]) -> dict[str, Choice]:
    return _by_value(map(choice_of, items))


def _by_value(choices: Iterable[Choice]) -> dict[str, Choice]:
    return {as_text(each.value): each for each in choices}
