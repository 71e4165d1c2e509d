"""Warnings about the data. Each says where its threshold lies, and whom it concerns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isclose

from teamcollab.experiments.study_report import attrition
from teamcollab.experiments.study_report.measures import Section
from teamcollab.experiments.study_report.reading import Control, Note, QuizAttempt, Seat, StaffLoss
from teamcollab.experiments.study_report.sample import Sample
from teamcollab.experiments.study_report.sittings import Sitting
from teamcollab.protocol.reports import WARNING
from teamcollab.recording.tables.columns import seconds
from teamcollab.studies.layers import setup_name
from teamcollab.studies.probe_check import never_asked

STRAIGHT_ITEMS = 5
FAST_ITEMS, FAST_S = 3, 1.0
HIDDEN_SHARE, IDLE_SHARE = 0.1, 0.25
DELAY_MS = 300
UNANSWERED_SHARE = UNFIRED_SHARE = 0.2
ABSENT_S = 5
UNEVEN_GROUPS, UNEVEN_SHARE = 2, 0.2
LEAST_UNITS, LOSS_GAP, SATURATED_SHARE = 10, 0.15, 0.3

Findings = Iterator[tuple[str, str]]
"""An id, with what is amiss."""


@dataclass(frozen=True)
class Check:
    title: str
    threshold: str
    noun: str
    """What its ids are of."""
    found: dict[str, list[str]]


def checks(sample: Sample, sittings: Sequence[Sitting], sections: Sequence[Section]) -> list[Check]:
    """The faults of the study first, and then those of its participants."""
    probes = [each for each in sittings if each.instrument.kind == "probe"]
    return [
        _check(
            "Scripted mistakes that never came",
            "A round finished before a step of its scripted mistake or repair.",
            "round",
            ((id, each.script_missed) for id, each in sample.rounds.items() if each.script_missed),
        ),
        _check(
            "Failed controllers",
            "A controller raised an exception or warned of a fault, a wizard or a fleet was lost, "
            f"or a seat that is no participant's stood empty for over {ABSENT_S} s.",
            "round",
            _failed_controllers(sample),
        ),
        _check(
            "Damaged recordings and broken rounds",
            "A recording cannot be read to its end, its task raised, its staff were lost for "
            "good, or the server gave it up.",
            "round",
            _damaged(sample),
        ),
        _check(
            "Probes that did not fire",
            f"A probe was put to nobody in over {UNFIRED_SHARE:.0%} of the finished rounds of one "
            "condition and phase.",
            "round",
            _unfired(sample, probes),
        ),
        _check(
            "Mixed revisions",
            "Participants consented under different definitions of the study. The means pool them.",
            "participant",
            _earlier_revisions(sample),
        ),
        _check(
            "Unbalanced cells",
            f"A cell has over {UNEVEN_GROUPS} groups and over {UNEVEN_SHARE:.0%} fewer than the "
            "largest, without those that broke up or do not count.",
            "cell",
            _unbalanced(sample),
        ),
        _check(
            "Uneven attrition",
            f"Of two conditions with {LEAST_UNITS} groups or more, the shares that lost someone "
            f"differ by over {LOSS_GAP * 100:.0f} points.",
            "condition",
            _uneven_attrition(sample),
        ),
        _check(
            "Ceiling or floor effects",
            f"In a condition and phase with n of {LEAST_UNITS} or more, over {SATURATED_SHARE:.0%} "
            "have the highest or the lowest possible quality, scale or lone rating.",
            "measure",
            _saturated(sections),
        ),
        _check(
            "Groups filled with AI",
            "AI took a seat that was meant for a person, as the lobby had timed out.",
            "group",
            (
                (id, g.cell)
                for id, g in sample.groups.items()
                if g.filled and id not in sample.spoilt
            ),
        ),
        _check(
            "Dropouts and stand-ins",
            "Someone was away from a round beyond the grace period, or AI drove their robot.",
            "participant",
            _dropouts(sample),
        ),
        _check(
            "Failed quizzes",
            "An attempt at a comprehension quiz did not pass.",
            "participant",
            _failed_quizzes(sample),
        ),
        _check(
            "Straight-lining",
            f"The same answer to every item of a scale with {STRAIGHT_ITEMS} items or more.",
            "participant",
            _straight_lines(sittings),
        ),
        _check(
            "Very fast answers",
            f"Under {FAST_S:g} s for each answer, in a survey or probe with {FAST_ITEMS} or more.",
            "participant",
            _fast(sittings),
        ),
        _check(
            "Unanswered probes",
            f"Someone let over {UNANSWERED_SHARE:.0%} of their probes time out, or was away.",
            "participant",
            _unanswered(probes),
        ),
        _check(
            "Hidden tabs and idleness",
            f"In a round, the page was hidden for over {HIDDEN_SHARE:.0%} of someone's time, or "
            f"had no input for over {IDLE_SHARE:.0%}.",
            "participant",
            _inattentive(sample),
        ),
        _check(
            "High delay",
            f"In a round, the mean round trip to the server was over {DELAY_MS} ms.",
            "participant",
            (
                (person, f"{seat.mean_delay_ms:,.0f} ms in round {number}")
                for person, number, seat in _seated(sample)
                if seat.mean_delay_ms > DELAY_MS
            ),
        ),
    ]


def _check(title: str, threshold: str, noun: str, findings: Iterable[tuple[str, str]]) -> Check:
    found: dict[str, list[str]] = {}
    for id, detail in findings:
        if detail not in found.setdefault(id, []):
            found[id].append(detail)
    return Check(title, threshold, noun, found)


def _seated(sample: Sample) -> Iterator[tuple[str, int, Seat]]:
    """Each participant who counts, with the number of a round and their seat in it."""
    for seat in sample.seats:
        session = sample.sessions.get(seat.session_id)
        if session and not session.practice and seat.participant_id in sample.people:
            yield seat.participant_id, session.round, seat


def _failed_controllers(sample: Sample) -> Findings:
    """Without their messages, which may quote a participant."""
    taken = {(each.session_id, each.robot) for each in sample.seats if each.participant_id}
    absent: Counter[tuple[str, str]] = Counter()
    for span in sample.export.lines(Control):
        seat = span.session_id, span.robot
        if span.controlled_by == "nobody" and span.session_id in sample.played:
            if span.controller:
                when = f"{seconds(span.from_tick):.0f} s"
                yield seat[0], f"{span.robot} ({span.controller}) stopped at {when}; see events.csv"
            elif seat not in taken:
                absent[seat] += span.until_tick - span.from_tick
    for (session, robot), ticks in absent.items():
        if seconds(ticks) > ABSENT_S:
            yield session, f"nobody drove {robot} for {seconds(ticks):.0f} s"
    for note in sample.export.lines(Note):
        if note.kind == WARNING and note.session_id in sample.played:
            yield note.session_id, f"{note.robot} warned of a fault; see notes.csv"
    for loss in sample.export.lines(StaffLoss):
        if loss.session_id in sample.played:
            what = ", then ".join(filter(None, (loss.cause, loss.outcome)))
            yield loss.session_id, f"{loss.robot} was lost ({what}); see staff_losses.csv"


def _damaged(sample: Sample) -> Findings:
    for id, session in sample.sessions.items():
        if session.status in ("damaged", "failed", "interrupted"):
            yield id, ": ".join(filter(None, (session.status, session.problem)))


def _unfired(sample: Sample, probes: Sequence[Sitting]) -> Findings:
    fired = {(each.where, each.instrument.name) for each in probes}
    definitions: dict[str | None, int] = {}
    for person in sample.people.values():
        definitions[person.group_id] = max(person.definition, definitions.get(person.group_id, 0))
    due = defaultdict(list)
    for id, session in sample.rounds.items():
        plan = sample.export.plans.get(definitions.get(session.group_id, 0), sample.plan)
        name = setup_name(session.condition, session.phase)
        for probe in plan.conditions[name].probes if name in plan.conditions else ():
            due[name, probe.name].append(id)
    for key in never_asked(sample.plan):
        due.pop(key, None)
    for (name, probe_name), rounds in due.items():
        missed = [id for id in rounds if (id, probe_name) not in fired]
        if len(missed) > UNFIRED_SHARE * len(rounds):
            detail = f"{probe_name} fired in {len(rounds) - len(missed)} of {len(rounds)} of {name}"
            yield from ((id, detail) for id in missed)


def _earlier_revisions(sample: Sample) -> Findings:
    latest = max((each.definition for each in sample.people.values()), default=0)
    for id, person in sample.people.items():
        if person.definition != latest:
            revision = sample.plan_of(person).definition.revision
            yield id, f"definition {person.definition} of {latest} (revision {revision})"


def _unbalanced(sample: Sample) -> Findings:
    sizes = Counter(
        each.cell
        for id, each in sample.groups.items()
        if id not in sample.spoilt and each.status != "broke_up"
    )
    most = max(sizes.values(), default=0)
    for cell in sample.cells:
        if most - sizes[cell] > max(UNEVEN_GROUPS, UNEVEN_SHARE * most):
            yield cell, f"{sizes[cell]} against {most}"


def _uneven_attrition(sample: Sample) -> Findings:
    arms = [arm for arm in attrition.by_condition(sample) if arm.groups >= LEAST_UNITS]
    shares = {arm.name: arm.losses / arm.groups for arm in arms}
    for name, share in shares.items():
        best = min(shares, key=shares.__getitem__)
        if share - shares[best] > LOSS_GAP:
            yield name, f"{share:.0%}, against {shares[best]:.0%} in {best}"


def _saturated(sections: Sequence[Section]) -> Findings:
    for section in sections:
        for measure in (each for b in section.blocks for each in b.measures if each.may_saturate):
            for (condition, occasion), units in measure.units().items():
                for end, bound in zip(("floor", "ceiling"), measure.bounds, strict=True):
                    there = sum(isclose(value, bound) for value in units.values())
                    if len(units) >= LEAST_UNITS and there > SATURATED_SHARE * len(units):
                        detail = f"{there} of {len(units)} at the {end} in {condition}, {occasion}"
                        yield f"{section.title}: {measure.title}", detail


def _dropouts(sample: Sample) -> Findings:
    for id, person in sample.people.items():
        if person.dropouts:
            yield id, "away once" if person.dropouts == 1 else f"away {person.dropouts} times"
    seated = {(seat.session_id, seat.robot): (id, number) for id, number, seat in _seated(sample)}
    driven: Counter[tuple[str, int]] = Counter()
    for span in sample.export.lines(Control):
        if span.controlled_by == "controller" and (
            who := seated.get((span.session_id, span.robot))
        ):
            driven[who] += span.until_tick - span.from_tick
    for (id, number), ticks in driven.items():
        yield id, f"a stand-in drove for {seconds(ticks):.0f} s of round {number}"


def _failed_quizzes(sample: Sample) -> Findings:
    attempts: defaultdict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
    for attempt in sample.export.lines(QuizAttempt):
        if attempt.participant_id in sample.people:
            attempts[attempt.participant_id, attempt.step][attempt.attempt] = attempt.passed
    for (id, step), each in attempts.items():
        if not all(results := [*each.values()]):
            end = "then passed" if any(results) else "not passed"
            yield id, f"{step}: {results.count(False)} failed, {end}"


def _straight_lines(sittings: Sequence[Sitting]) -> Findings:
    for sitting in sittings:
        for scale in sitting.instrument.scales:
            first, *others = (item.value(sitting.answers) for item in scale.items)
            if len(scale.items) >= STRAIGHT_ITEMS and first is not None and set(others) == {first}:
                yield sitting.person, f"all {first:g} in {_named(sitting)}"


def _fast(sittings: Sequence[Sitting]) -> Findings:
    for sitting in sittings:
        count, taken = len(sitting.answers), sitting.seconds
        if count >= FAST_ITEMS and taken is not None and taken < FAST_S * count:
            yield sitting.person, f"{count} answers in {taken:.1f} s in {_named(sitting)}"


def _unanswered(probes: Sequence[Sitting]) -> Findings:
    """One that is still open, or that the round's end cut off, is nobody's fault."""
    asked = Counter(each.person for each in probes if each.outcome not in ("open", "ended"))
    missed = Counter(each.person for each in probes if each.outcome in ("timed_out", "absent"))
    for id, count in missed.items():
        if count > UNANSWERED_SHARE * asked[id]:
            yield id, f"{count} of {asked[id]}"


def _inattentive(sample: Sample) -> Findings:
    for id, number, seat in _seated(sample):
        for word, time_s, most in (
            ("hidden", seat.hidden_s, HIDDEN_SHARE),
            ("idle", seat.idle_s, IDLE_SHARE),
        ):
            if time_s > most * seat.person_s > 0:
                yield id, f"{word} for {time_s / seat.person_s:.0%} of round {number}"


def _named(sitting: Sitting) -> str:
    is_probe = sitting.instrument.kind == "probe"
    return f"{sitting.instrument.title} of {sitting.where}" if is_probe else sitting.where
