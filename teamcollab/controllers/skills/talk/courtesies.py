"""Greetings, thanks and apologies, and making room for a teammate."""

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.mind import Mind
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk.questions import answer_once, footing_by_words
from teamcollab.protocol.knowledge import NEVER

_IN_THE_WAY_M = 2


class Courtesies:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._greeted: set[str] = set()

    def respond(self, remark: Remark) -> None:
        mind, speaker = self._mind, remark.speaker
        match remark.message:
            case cnl.Hello() if speaker not in self._greeted:
                self._greeted.add(speaker)
                answer_once(mind, remark, Footing.ABLE, cnl.Hello, lambda: [cnl.Hello()])
            case cnl.Praise():
                self._reply(remark, cnl.Thanks())
            case cnl.Thanks():
                self._reply(remark, cnl.NoWorries())
            case cnl.Sorry():
                mind.teammates.mates[speaker].unreliable_until = NEVER
                self._reply(remark, cnl.NoWorries())
            case cnl.MakeWay() if is_beside(mind, speaker):
                if mind.travel.make_room(speaker):
                    mind.say(cnl.GivingWay(to=speaker))
                elif remark.message.to:
                    mind.say(cnl.Stuck(to=speaker))
            case cnl.Stuck() if is_beside(mind, speaker):
                if mind.travel.make_room(speaker, backwards=True):
                    mind.say(cnl.GivingWay(to=speaker))

    def _reply(self, remark: Remark, words: cnl.Message) -> None:
        """Only to a courtesy on its own. Beside a request, the answer to that is reply enough."""
        mind = self._mind
        if len(mind.recent.alongside(remark)) <= 1:
            answer_once(mind, remark, footing_by_words(mind, remark), type(words), lambda: [words])


def is_beside(mind: Mind, name: str) -> bool:
    view = mind.picture.others.get(name)
    return view is not None and mind.picture.distance_to((view.x, view.y)) < _IN_THE_WAY_M
