"""What a scenario's author is told of its order and its points."""

from collections.abc import Iterator
from typing import Any

from teamcollab.protocol.user_input.settings import quote
from teamcollab.tasks.delivery.worth import best_points, outcomes
from teamcollab.world import Scenario


def sentences(scenario: Scenario, options: Any) -> Iterator[str]:
    length = len(options.order) or options.random_order
    if not length:
        yield from _points(scenario)
        yield "Play ends once there is nothing more to earn."
        return
    if options.order:
        yield f"Things are due in this order: {', '.join(options.order)}."
    else:
        yield f"Each seed draws an order of {length} from the things that can be carried."
    fate = "is lost" if options.out_of_order == "lost" else "lands outside, and can be used later"
    yield f"A thing that is delivered out of turn {fate}."
    yield f"Each delivery in turn is worth 1 point, so the most is {length}."
    yield "Quality is the share of the order that is done. Play ends once all of it is."


def cautions(scenario: Scenario, options: Any) -> Iterator[str]:
    kinds = scenario.kinds
    if not (options.order or options.random_order):
        if options.out_of_order == "lost":
            yield "out_of_order: there is no order, so it does nothing; set order or random_order."
        return
    for name, kind in kinds.items():
        if kind.points or any(job.points for job in kind.actions.values()):
            yield f"kinds.{name}: its points do not count, as only the order does."
    stock = [placed.kind for _, placed, _ in scenario.placements() for _ in range(placed.count)]
    for wanted in dict.fromkeys(options.order):
        serving = [k for k in kinds if kinds[k].carry and wanted in scenario.lineage(k)]
        for name in dict.fromkeys(each for each in stock if each in serving):
            for verb in (verb for verb, job in kinds[name].actions.items() if not job.becomes):
                yield (
                    f"kinds.{name}.actions.{verb}: it removes a thing that the order needs; "
                    "say what that 'becomes'."
                )
        needed = sum(wanted in scenario.lineage(each) for each in options.order)
        there = sum(not set(serving).isdisjoint(outcomes(kinds, first)) for first in stock)
        if options.out_of_order == "lost" and there <= needed and len(set(options.order)) > 1:
            yield (
                f"order: it takes every {quote(wanted)} there is, so one delivered out of turn "
                "makes it impossible; add a spare to 'things', or set out_of_order to returned."
            )
    if options.out_of_order == "lost" and options.random_order > 1:
        portable = [kind for kind in stock if kinds[kind].carry]
        scarce = [kind for kind in portable if portable.count(kind) == 1]
        if len(set(portable)) > 1 and (scarce or options.random_order == len(portable)):
            yield (
                f"random_order: it can take every {quote([*scarce, *portable][0])} there is, so "
                "one delivered out of turn makes it impossible; add a spare to 'things', or set "
                "out_of_order to returned."
            )


def _points(scenario: Scenario) -> Iterator[str]:
    best, sure, triggered = best_points(scenario.kinds), 0.0, 0.0
    for _, placed, index in scenario.placements():
        event = None if index is None else scenario.events[index]
        if event and event.at_s is None:
            triggered += placed.count * best[placed.kind]
        elif not event or (event.at_s or 0) + event.after_s < scenario.duration_s:
            sure += placed.count * best[placed.kind]
    more = f", or {sure + triggered:g} if every event is set off" if triggered else ""
    yield f"The most points that a team can earn is {sure:g}{more}. Quality is its share of that."
