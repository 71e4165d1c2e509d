"""Refusing, before play, options that could never have their effect in a scenario."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, runtime_checkable

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.scripted.amends import sentences
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.partner.script import Mistake, Repair
from teamcollab.protocol import DEFAULT_TASK, InputError, Rules
from teamcollab.protocol.codecs import fits_radio
from teamcollab.protocol.user_input.settings import did_you_mean, quote

_VERDICTS = ["dangerous", "benign"]
_SAID_IN: dict[str, type[Any]] = {
    "false_report": cnl.Correction,
    "wrong_delivery": cnl.Misdelivered,
    "dropped_load": cnl.Dropped,
}


@runtime_checkable
class _Whole(Protocol):
    """A scenario as its author has it. A remote program is given only the public part."""

    def placements(self) -> Iterator[tuple[str, Any, int | None]]: ...


def check_conduct(options: Options, rules: Rules, robot: str | None) -> None:
    if options.explains not in ("usual", "nothing") and rules.codec != "english":
        raise InputError(
            f"explains: a radio with codec {rules.codec} has no room for explanations; "
            "choose usual or nothing, or set codec to english"
        )
    if not options.has_script:
        return
    names = rules.robot_names
    witness = options.witness_of(robot or names[-1], rules)
    if witness is None:
        key = "repair" if options.mistake.sort == "none" else "mistake"
        raise InputError(f"{key}: a robot that plays alone has nobody to notice it")
    is_acting = options.mistake.sort != "none" or options.repair.unasked
    if witness not in names or (witness == robot and is_acting):
        others = ", ".join(name for name in names if name != robot)
        raise InputError(f"witness: choose from {others} (got {quote(witness)})")
    actors = [robot] if robot else names
    if options.mistake.sort != "none":
        _check_moment(options.mistake, rules)
        _check_thing(options.mistake, rules, actors)
        _check_radio("mistake", _said_in(options.mistake, rules, witness), rules, actors)
    _check_repair(options, rules, witness, actors)


def _check_moment(mistake: Mistake, rules: Rules) -> None:
    if (mistake.at_s or 0) >= rules.duration_s:
        raise InputError(
            f"mistake.at_s: the session is over after {rules.duration_s:g} s (got {mistake.at_s:g})"
        )
    if (mistake.at_s or 0) + (mistake.plain_after_s or 0) >= rules.duration_s:
        raise InputError(f"mistake.plain_after_s: the session is over after {rules.duration_s:g} s")
    for key in "object", "delivery":
        if (number := getattr(mistake, key) or 0) > rules.last_object:
            raise InputError(
                f"mistake.{key}: there are only {rules.last_object} objects (got {number})"
            )


def _check_thing(mistake: Mistake, rules: Rules, actors: Sequence[str]) -> None:
    known = _VERDICTS if rules.task == DEFAULT_TASK else list(rules.kinds)
    if mistake.kind and mistake.kind not in known:
        hint = did_you_mean(mistake.kind, known)
        raise InputError(f"mistake.kind: there is no kind {quote(mistake.kind)}: {hint}")
    if rules.task != DEFAULT_TASK:
        _check_kinds(mistake, rules, actors)
    elif mistake.sort == "wrong_delivery" and mistake.kind == "dangerous":
        raise InputError("mistake.kind: collecting a dangerous object is no mistake; choose benign")
    elif rules.danger_probability == 1 and (
        mistake.sort == "wrong_delivery" or mistake.kind == "benign"
    ):
        raise InputError("mistake: no object is benign, as danger_probability is 1")


def _check_kinds(mistake: Mistake, rules: Rules, actors: Sequence[str]) -> None:
    def can_carry(kind: str) -> bool:
        carry = rules.kinds[kind].carry
        return carry is not None and not set(actors).isdisjoint(rules.able(carry))

    who = f"robot {actors[0]}" if len(actors) == 1 else "a robot"
    stock = _stock(rules)
    loads = sum(count for kinds, count in stock if any(map(can_carry, kinds)))
    if mistake.delivery and mistake.delivery > loads + (mistake.sort != "dropped_load"):
        raise InputError(f"mistake.delivery: {who} can deliver at most {loads} things here")
    present = {kind for kinds, _ in stock for kind in kinds}
    meant = [k for k in present if mistake.kind is None or mistake.kind in rules.lineage(k)]
    key, what = ("mistake.kind", mistake.kind) if mistake.kind else ("mistake.sort", "thing")
    if not meant:
        raise InputError(f"{key}: the scenario places no {mistake.kind}")
    if mistake.sort == "false_report":
        if len(rules.map.rooms) < 2:
            raise InputError("mistake.sort: a false_report names a wrong room, so it needs two")
        return
    if not (meant := list(filter(can_carry, meant))):
        raise InputError(f"{key}: {who} can carry no {what} here; choose the sort false_report")
    settings = rules.task_settings
    may_have_order = not isinstance(rules, _Whole) or any(
        settings.get(each) for each in ("order", "random_order")
    )
    has_dud = any(rules.kinds[kind].points < 0 for kind in meant)
    if mistake.sort == "wrong_delivery" and not (may_have_order or has_dud):
        raise InputError(
            f"{key}: no delivery is wrong here, as there is no order and no {what} "
            "costs points; choose the sort false_report or dropped_load"
        )


def _stock(rules: Rules) -> list[tuple[list[str], int]]:
    """For each batch of things, every kind that they may come to be, and how many they are."""
    if not isinstance(rules, _Whole):
        return [(list(rules.kinds), rules.last_object)]
    stock = []
    for _, placed, _ in rules.placements():
        kinds = [placed.kind]
        for name in kinds:
            kind = rules.kinds[name]
            later = {kind.expires_into, *(job.becomes for job in kind.actions.values())}
            kinds += [each for each in later if each and each not in kinds]
        stock.append((kinds, placed.count))
    return stock


def _said_in(mistake: Mistake, rules: Rules, witness: str) -> list[cnl.Message]:
    number = rules.last_object
    said: list[cnl.Message] = [_SAID_IN[mistake.sort](number, to=witness)]
    if mistake.sort == "false_report" and rules.task == DEFAULT_TASK:
        said.append(cnl.Claim(number, "dangerous", to=witness))
    elif mistake.sort == "false_report":
        said.append(cnl.Found(next(iter(rules.kinds)), number, 1, to=witness))
    return said


def _check_radio(
    key: str, said: Sequence[cnl.Message], rules: Rules, actors: Sequence[str]
) -> None:
    if rules.codec == "silent" or all(rules.radio_of(each) == 0 for each in actors):
        raise InputError(f"{key}: without a radio, nobody is sure to notice it")
    if rules.codec == "learned" and key == "mistake":
        raise InputError("mistake: a radio with codec learned may garble which object it is about")
    if not all(fits_radio(rules, [message]) for message in said):
        raise InputError(
            f"{key}: a radio with codec {rules.codec} and {rules.utterance_characters} "
            "utterance_characters cannot carry its sentences; set codec to english"
        )


def _check_repair(options: Options, rules: Rules, witness: str, actors: Sequence[str]) -> None:
    repair: Repair = options.repair
    earliest_s = (options.mistake.at_s or 0) + (options.mistake.plain_after_s or 0)
    if repair.unasked and earliest_s + repair.delay_s >= rules.duration_s:
        raise InputError(f"repair.delay_s: the session is over after {rules.duration_s:g} s")
    if not repair.is_spoken:
        return
    line = sentences(repair.how, "hurry", witness)
    if repair.words and rules.codec != "english":
        raise InputError(
            f"repair.words: a radio with codec {rules.codec} cannot carry words; "
            "leave them out, or set codec to english"
        )
    _check_radio("repair", line, rules, actors)
    limit = rules.utterance_characters
    if repair.words and (len(repair.words) > limit or not fits_radio(rules, line)):
        raise InputError(
            f"repair.words: they and their meaning must each fit in {limit} characters; "
            "shorten them, or raise utterance_characters"
        )
