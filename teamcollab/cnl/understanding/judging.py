"""Decides whether the likeliest reading is sent, and otherwise which are offered."""

from collections import Counter
from collections.abc import Sequence

from teamcollab.cnl.message import Message
from teamcollab.cnl.situation import Situation, Understanding
from teamcollab.cnl.understanding.references import Kinds, Messages, settled
from teamcollab.cnl.understanding.sentences import Run

# A reading is sent unasked only if it is this many times likelier than any other.
_LEAD = 3
# A suggestion needs this chance, and this share of the likeliest reading's, small talk included.
_LEAST_CHANCE = 0.04
_LEAST_SHARE = 0.05
_MOST_SUGGESTIONS = 5
_POLITENESS = ("yes", "thanks", "sorry", "hello")

Gist = frozenset[Message]


def gist(messages: Sequence[Message]) -> Gist:
    """What is said, in any order, and without the politeness round it."""
    return frozenset([each for each in messages if each.kind not in _POLITENESS] or messages)


def judged(runs: Sequence[Run], situation: Situation, kinds: Kinds) -> Understanding:
    """`runs` has the likeliest first."""
    chances: dict[Gist, float] = {}
    wordings: dict[Gist, Messages] = {}
    sure: dict[Gist, Messages] = {}
    lost: list[Run] = []
    for run in runs:
        options = settled(run.clauses, situation, kinds)
        lost += [] if options else [run]
        for messages in options:
            said = gist(messages)
            chances[said] = chances.get(said, 0) + run.chance / len(options)
            wordings.setdefault(said, messages)
            if run.is_sure and not options[1:]:
                sure.setdefault(said, messages)
    ranked = Counter(chances).most_common()
    unsaid = lost[0].chance if lost else 0
    rival = max([unsaid, *(chance for _, chance in ranked[1:])])
    if ranked and ranked[0][0] in sure and ranked[0][1] >= _LEAD * rival:
        return situation.checked(sure[ranked[0][0]])
    least = max(_LEAST_CHANCE, _LEAST_SHARE * max([unsaid, *chances.values()]))
    near = [wordings[said] for said, chance in ranked if chance >= least]
    possible = [each for each in near if not situation.absent_from(each)]
    return Understanding(
        suggestions=tuple(possible[:_MOST_SUGGESTIONS]),
        absent=situation.absent_from(near[0]) if near and not possible else None,
        needs_object=any(run is runs[0] and run.clauses and run.is_sure for run in lost),
    )
