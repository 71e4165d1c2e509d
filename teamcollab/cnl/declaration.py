"""How a kind of message is declared. Everything else in the package derives from this.

A canonical sentence has slots, `{object}`, and may fix a field, `{activity=waiting}`. A message
can be constructed exactly when one of its kind's sentences can say it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, dataclass_transform

from teamcollab.cnl.inflection import capitalised
from teamcollab.cnl.slots import FILLERS, Filler, NamedRoom

Group = Literal["reports", "questions", "help", "orders", "giving_way", "ending", "courtesies"]
Answer = Literal["accepted", "refused", "put_off"]
Job = Literal["help", "sense", "survey"]
Needs = Literal["sensing", "kinds"]
Values = Mapping[str, Any]

_FIXED = re.compile(r"\{(\w+)=(\w+)\}")
_NARROWED = frozenset({"what", "verb", "reason"})
_SLOT = re.compile(r"\{(\w+)\}")


class Form:
    """One canonical sentence. `literals` has one more item than `slots`; they alternate."""

    def __init__(self, kind: "Kind", sentence: str, label: str, code: str) -> None:
        self.kind = kind
        self.sentence = sentence
        #: Its button's text. The composer does not offer a sentence that has none.
        self.label = label
        self.code = code
        self.fixed: dict[str, str] = dict(_FIXED.findall(sentence))
        pieces = _SLOT.split(_FIXED.sub("", sentence))
        self.literals: list[str] = pieces[::2]
        self.slots = {name: kind.fillers[name] for name in pieces[1::2]}
        self.fields = frozenset(self.slots) | frozenset(self.fixed)
        self.has_names = any(
            name in ("what", "verb") or isinstance(filler, NamedRoom)
            for name, filler in self.slots.items()
        )

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Matches the sentence as it is said to everyone, with a group for each slot."""
        groups = [f"({filler.regex})" for filler in self.slots.values()]
        pairs = zip(self.literals, [*groups, ""], strict=True)
        return re.compile("".join(re.escape(literal) + group for literal, group in pairs), re.ASCII)

    def write(self, values: Values) -> str:
        """Fill in the sentence, stopping at the first slot that has no value."""
        text = self.literals[0]
        for (name, filler), literal in zip(self.slots.items(), self.literals[1:], strict=True):
            if name not in values:
                break
            text += filler.write(values[name]) + literal
        return addressed(text, values.get("to"))

    @cached_property
    def sample(self) -> dict[str, Any]:
        return next(self.samples())

    def samples(self) -> Iterator[dict[str, Any]]:
        """Values that between them give every wording of this sentence."""
        for values in product(*(filler.samples for filler in self.slots.values())):
            sample = dict(zip(self.slots, values, strict=True)) | self.fixed
            if "verb" not in sample or self.kind.build_if_valid(sample):
                yield sample


def addressed(sentence: str, to: str | None) -> str:
    if to is None:
        return sentence if sentence[:1].isupper() else capitalised(sentence)
    if not (sentence.startswith("I ") or sentence[1:2].isupper()):
        sentence = sentence[:1].lower() + sentence[1:]
    return f"{to}, {sentence}"


@dataclass(eq=False)
class Kind:
    """All that is declared about one kind of message."""

    name: str
    build: Callable[..., Any]
    meaning: str
    group: Group
    fillers: dict[str, Filler]
    #: Patterns that mean this kind and nothing else.
    hears: tuple[str, ...]
    #: Patterns that might mean this kind: suggested, never parsed.
    maybe: tuple[str, ...]
    #: More of each, for a scenario that has kinds of things or has no sensing.
    hears_in_tasks: tuple[str, ...]
    maybe_in_tasks: tuple[str, ...]
    #: Each is `kind [field=value]`, with alternatives joined by `or`.
    replies: tuple[str, ...]
    #: A machine's report, which a chat may fold away.
    routine: bool
    #: It wants an answer.
    request: bool
    #: What has become of a request that is answered with this.
    answer: Answer | None
    #: It takes back the speaker's own request.
    withdraws: bool
    #: What someone who agrees to it has promised. The page then guides them through that job.
    job: Job | None
    #: Responding takes judgement, so a language model is asked. By default, true of a request.
    needs_decision: bool
    #: The kind that it becomes where the speaker has an object selected.
    with_object: str | None
    #: What a scenario must have, for this to be said in it.
    needs: Needs | None
    #: By label, the label and sentence that a scenario without sensing has instead.
    without_sensing: Mapping[str, tuple[str, str]]
    #: It is a scenario's copy, whose fillers may take fewer values than the message's class does.
    is_narrowed: bool = False
    forms: list[Form] = field(default_factory=list)

    @property
    def is_offered(self) -> bool:
        """Whether it has a button. One that has none is still understood."""
        return any(form.label for form in self.forms)

    def form_for(self, values: Values) -> Form | None:
        """The sentence that says exactly these fields."""
        given = values.keys() - {"to"}
        for form in self.forms:
            if form.fields == given and form.fixed.items() <= values.items():
                return form
        return None

    def allows(self, values: Values) -> bool:
        """Whether it has a sentence for these fields, and in a scenario, words for their values."""
        try:
            for name in values.keys() & _NARROWED:
                self.fillers[name].check(values[name])
        except (KeyError, ValueError):
            return False
        return self.form_for(values) is not None

    def build_if_valid(self, values: Values) -> Any:
        if not (self.allows(values) if self.is_narrowed else self.form_for(values)):
            return None
        try:
            return self.build(**values)
        except ValueError:
            return None


#: The kinds of the plain language by name, in the order of declaration.
KINDS: dict[str, Kind] = {}
#: The further kinds of a scenario that has kinds of things.
NAMING_KINDS: dict[str, Kind] = {}


@dataclass(frozen=True, repr=False)
class BaseMessage:
    """What all messages share: `to` names the robot addressed, or is None for everyone."""

    to: str | None = field(default=None, kw_only=True)
    if TYPE_CHECKING:  # At run time each kind adds this as its last field.

        @property
        def kind(self) -> str: ...

    _declared: ClassVar[Kind]

    def __post_init__(self) -> None:
        kind, stored, title = self._declared, vars(self), type(self).__name__
        if stored["kind"] != kind.name:
            raise ValueError(f"{title}.kind must be {kind.name!r}, not {stored['kind']!r}")
        for name, filler in kind.fillers.items():
            value = stored[name]
            if value is not None or name == "helpers":
                try:
                    stored[name] = filler.check(value)
                except ValueError as wanted:
                    raise ValueError(f"{title}.{name} must be {wanted}, not {value!r}") from None
        if kind.form_for(values_of(self)) is None:
            sentences = "; ".join(form.sentence for form in kind.forms)
            raise ValueError(f"No sentence says {self!r}. Its fields must fit one of: {sentences}")

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in values_of(self).items())
        return f"{type(self).__name__}({shown})"


def kind_of(message: BaseMessage) -> Kind:
    return message._declared


def values_of(message: BaseMessage) -> dict[str, Any]:
    """The fields that are set."""
    stored = vars(message)
    return {name: stored[name] for name in message._declared.fillers if stored[name] not in _UNSET}


_UNSET = (None, ())
_M = TypeVar("_M", bound=BaseMessage)


@dataclass_transform(frozen_default=True)
def declare(
    group: Group,
    says: Mapping[str, str],
    *,
    also: tuple[str, ...] = (),
    codes: str = "",
    hears: tuple[str, ...] = (),
    maybe: tuple[str, ...] = (),
    hears_in_tasks: tuple[str, ...] = (),
    maybe_in_tasks: tuple[str, ...] = (),
    replies: tuple[str, ...] = (),
    choices: Mapping[str, Filler] | None = None,
    routine: bool = False,
    request: bool = False,
    answer: Answer | None = None,
    withdraws: bool = False,
    job: Job | None = None,
    needs_decision: bool | None = None,
    with_object: str | None = None,
    needs: Needs | None = None,
    without_sensing: Mapping[str, tuple[str, str]] | None = None,
    listed: bool = True,
) -> Callable[[type[_M]], type[_M]]:
    """Make a class a message. `says` maps each button label to its canonical sentence.

    `also` has further canonical sentences, which get no button.
    `codes` has each sentence's code in CommLang, with spaces between. Recordings hold them, so a
    code never changes, and nor does the order of a sentence's slots or of a choice's options.
    A kind that is not `listed` is left out of `KINDS`, and so of the grammar and the composer.
    `Kind` explains the other arguments.
    """

    def register(cls: Any) -> Any:
        name, meaning = cls.kind, cls.__doc__
        cls.kind = field(default=name, kw_only=True)
        cls = dataclass(frozen=True, repr=False)(cls)
        known = {**FILLERS, **(choices or {})}
        names = [each.name for each in fields(cls) if each.name not in ("kind", "to")]
        fillers = {each: known[each] for each in (*names, "to")}
        kind = Kind(
            name,
            cls,
            meaning,
            group,
            fillers,
            hears=hears,
            maybe=maybe,
            hears_in_tasks=hears_in_tasks,
            maybe_in_tasks=maybe_in_tasks,
            replies=replies,
            routine=routine,
            request=request,
            answer=answer,
            withdraws=withdraws,
            job=job,
            needs_decision=request if needs_decision is None else needs_decision,
            with_object=with_object,
            needs=needs,
            without_sensing=without_sensing or {},
        )
        sentences = [*says.items(), *(("", sentence) for sentence in also)]
        coded = zip(sentences, codes.split() or [""] * len(sentences), strict=True)
        kind.forms.extend(Form(kind, sentence, label, code) for (label, sentence), code in coded)
        cls._declared = kind
        if listed:
            (NAMING_KINDS if needs == "kinds" else KINDS)[name] = kind
        return cls

    return register
