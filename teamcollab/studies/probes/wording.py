"""A probe as one person reads it."""

import re

from teamcollab.protocol.words import Words
from teamcollab.studies.probes.definition import Probe
from teamcollab.studies.probes.schedule import Due

_GAP = re.compile(r"\{(object|kind|verdict)\}")


def worded(due: Due, words: Words) -> Probe:
    """Its gaps are filled with what the person knew. Only a shipped questionnaire is reworded."""
    probe, is_known = due.probe, due.knows_object and due.object is not None
    gaps = {
        "object": str(due.object) if is_known else words.say("study.probe.unknown_object"),
        "kind": due.kind or words.say("study.probe.unknown_kind"),
        "verdict": words.terms.apply(due.verdict) if due.verdict else "?",
    }

    def filled(text: str) -> str:
        return _GAP.sub(lambda gap: gaps[gap[1]], text)

    reworded = words.terms.apply if probe.questionnaire else filled
    questions = [each.model_copy(update={"text": reworded(each.text)}) for each in probe.questions]
    changes = {"text": probe.text and filled(probe.text), "questions": tuple(questions)}
    return probe.model_copy(update=changes)
