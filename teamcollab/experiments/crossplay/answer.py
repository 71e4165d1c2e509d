"""What a cross-play found, and how it was seated, in sentences."""

from teamcollab.experiments.comparison.inference import ALPHA, paired_p
from teamcollab.experiments.console import listed
from teamcollab.experiments.crossplay.matrix import CrossPlay, Matrix

_MOST_NAMED = 4


def answer(matrix: Matrix) -> list[str]:
    return [sentence for sentence in (_ranking(matrix), _gap(matrix)) if sentence]


def seating_text(played: CrossPlay) -> str:
    seating, robots = played.grid.seating, played.results.cells[0].condition.scenario.robots
    others = "the other seat" if robots == 2 else "every other seat"
    turns = listed(f"as {turn}" for turn in seating) if len(seating) < 4 else listed(seating)
    turns = f"as each of {turns}" if len(seating) >= 4 else turns
    averaged = " A seed's sessions are averaged." if len(seating) > 1 else ""
    return f"On each seed the agent plays {turns}, with its partner in {others}.{averaged}"


def _ranking(matrix: Matrix) -> str:
    metric, count = matrix.metric, len(matrix.partners)
    means = {
        name: each.all_partners.mean
        for name, each in matrix.summaries.items()
        if each.all_partners.mean is not None
    }
    over = f"Over the {count} partners" if count > 1 else f"With {matrix.partners[0]}"
    if not means:
        return f"No agent has a {metric.noun} with every partner on any seed."
    best = max(means, key=lambda name: means[name] * (metric.better or 1))
    figure = metric.interval_text(matrix.summaries[best].all_partners)
    leads = {
        each.second if each.first == best else each.first: each
        for each in matrix.leads
        if best in (each.first, each.second)
    }
    if not leads:
        return f"{over}, the mean {metric.noun} of {best} is {figure}."
    if all(each.difference.is_nothing for each in leads.values()):
        return f"{over}, all the agents have the same {metric.noun} on every seed."
    close = [name for name, each in leads.items() if not each.significant]
    rivals = listed(close, "or") if len(close) <= _MOST_NAMED else f"{len(close)} other agents"
    verdict = f"It does not differ clearly from {rivals}." if close else "Its lead is clear."
    end = "lowest" if metric.better < 0 else "highest"
    return f"{over}, {best} has the {end} mean {metric.noun}, {figure}. {verdict}"


def _gap(matrix: Matrix) -> str | None:
    metric, overall = matrix.metric, matrix.overall
    if overall.gap.mean is None:
        return None
    p = paired_p(overall.gap)
    side = "higher" if overall.gap.mean > 0 else "lower"
    verdict = f"Self-play is clearly {side}" if p is not None and p < ALPHA else ""
    return (
        f"Mean {metric.noun} is {metric.text(overall.self_play.mean)} in self-play and "
        f"{metric.text(overall.cross_play.mean)} in cross-play. "
        f"{verdict or 'They do not differ clearly'}: "
        f"self-play less cross-play is {metric.interval_text(overall.gap)}."
    )
