"""What this robot is doing and where it is, in words."""

from teamcollab import cnl
from teamcollab.controllers.partner.aims import (
    Assist,
    Check,
    Deliver,
    Inspect,
    Join,
    Search,
    Tackle,
    Visit,
)
from teamcollab.controllers.partner.doing.tackling import intention
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.scenario import CARRY


def status(mind: Mind) -> cnl.Message:
    match aim := mind.choice.aim:
        case Deliver():
            return cnl.Status("collecting", aim.number)
        case Tackle():
            return intention(aim.number, aim.verb)
        case Assist(number=int(number)) if mind.things.effort(number, CARRY):
            return cnl.Status("helping", number)
        case Assist(number=int(number)):
            return cnl.OfferHelp(number, to=aim.mate)
        case Assist() | Join() if aim.mate not in mind.helpers():
            return cnl.OnMyWay(to=aim.mate)
        case Inspect() | Check():
            return cnl.Status("sensing", aim.number)
        case Join() | Visit():
            return whereabouts(mind)
        case Search():
            return cnl.Status("sensing", room=aim.patch.room)
    return cnl.Status("finished" if mind.me.voted else "waiting")


def whereabouts(mind: Mind) -> cnl.Message:
    if room := mind.rules.map.room_at(*mind.here):
        return cnl.Whereabouts(room)
    return cnl.Whereabouts(area="goal" if mind.rules.is_in(None, *mind.here) else "outside")
