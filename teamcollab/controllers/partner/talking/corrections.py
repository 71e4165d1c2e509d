"""Hearing "I meant 8": the slip is undone, and what was meant is taken in."""

from teamcollab import cnl
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.listening import take_back
from teamcollab.controllers.partner.talking.requests import Requests
from teamcollab.controllers.skills.knowledge.recent import Recent, Remark
from teamcollab.protocol import to_ticks

_ORDER_S = 45


def put_right(
    mind: Mind, requests: Requests, recent: Recent, meant: Remark
) -> list[tuple[Remark, cnl.Message]]:
    """Returns each message that had the slip, and what it should have been."""
    corrections = _naming(recent, meant) or recent.corrections(meant)
    for slip, fixed in corrections:
        take_back(mind, meant.speaker, slip.message)
        requests.take_back(meant.speaker, slip.message)
        mind.things.hear(meant.speaker, fixed, meant.tick)
    return corrections


def _naming(recent: Recent, meant: Remark) -> list[tuple[Remark, cnl.Message]]:
    """After "clear the rock", "I meant 8" gives the number that the order lacked."""
    number = getattr(meant.message, "object", None)
    lately = recent.by(meant.speaker, meant.tick - to_ticks(_ORDER_S))
    for each in (r for r in lately if number and r != meant):
        match each.message:
            case cnl.Fetch() if number:
                return [(each, cnl.Collect(number, to=each.message.to))]
            case cnl.Do(object=None):
                return [(each, cnl.Do(each.message.verb, number, to=each.message.to))]
            case said if getattr(said, "object", None):
                break
    return []
