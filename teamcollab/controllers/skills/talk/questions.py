"""Who answers which question. One that is put to all gets one answer, unless it asks of each."""

from collections.abc import Callable, Sequence
from types import UnionType

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.mind import Mind
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk import answers
from teamcollab.controllers.skills.talk.worker import Worker
from teamcollab.protocol.knowledge import NEVER

Kinds = type | UnionType
Words = Callable[[], Sequence[cnl.Message]]

_NO_NEWS = cnl.Unknown | cnl.NotKnown | cnl.Refuse | cnl.Status
_OF_AN_OBJECT = cnl.ObjectIn | cnl.Weight | cnl.Belief | cnl.Collected | cnl.Has | _NO_NEWS
_ADVICE = cnl.NeedHelp | cnl.Collect | cnl.SenseRoom | cnl.AskReading | cnl.Status | cnl.ProposeEnd


def answer_once(mind: Mind, asked: Remark, footing: Footing, kinds: Kinds, words: Words) -> None:
    """Say something to the speaker, unless another has by then answered with one of `kinds`."""

    def reply(heard: list[cnl.Message]) -> None:
        if not _answers_to(asked, heard, kinds):
            mind.tell(asked.speaker, *words())

    mind.turns.take(asked, footing, reply)


def footing_by_words(mind: Mind, asked: Remark) -> Footing:
    """For a remark on what was just said: whoever said that goes first."""
    is_ours = mind.recent.last_to_speak(asked.speaker, asked.tick) == mind.robot
    return Footing.CONCERNED if is_ours else Footing.ABLE


def answer(member: Worker, asked: Remark) -> None:
    mind, (asker, question, _) = member.mind, asked
    number: int | None = getattr(question, "object", None)
    match question:
        case cnl.AskStatus():
            mind.tell(asker, member.current.status)
        case cnl.AskWhereabouts():
            mind.tell(asker, answers.whereabouts(mind))
        case cnl.AskSensor():
            mind.tell(asker, *answers.sensor(mind))
        case cnl.AskReady():
            mind.tell(asker, answers.readiness(member, asker))
        case cnl.AskTrust():
            mind.tell(asker, *answers.trust(mind, question.robot or asker, asker))
        case cnl.AskWhomTrusted():
            mind.tell(asker, *answers.trust_in_all(mind, asker))
        case cnl.CheckIn() if question.to:
            status = member.current.status
            is_on_it = (status.object, status.room) == (question.object, question.room)
            mind.tell(asker, cnl.Yes() if is_on_it else cnl.No())
        case cnl.AskConfirm(object=n) if question.to:
            stands = member.is_suspect(n) or not mind.beliefs.knows_of(n)
            mind.tell(asker, cnl.Yes() if stands else cnl.No())
        case cnl.AskObject() | cnl.AskWhoHas() | cnl.AskWhy() | cnl.AskCertainty() if (
            number and number > mind.scenario.objects
        ):
            refusal = [cnl.Refuse("unknown_object", number)]
            answer_once(mind, asked, Footing.ABLE, cnl.Refuse, lambda: refusal)
        case cnl.AskObject(object=n):
            footing = _footing_on(mind, n)
            _add(mind, asked, footing, _OF_AN_OBJECT, lambda: answers.about(mind, n))
        case cnl.AskWhoHas(object=n):
            footing = Footing.ABLE if answers.holder(mind, n) else Footing.BUSY
            footing = Footing.CONCERNED if answers.holder(mind, n) == mind.robot else footing
            kinds = cnl.Has | cnl.Status | cnl.Collected
            answer_once(mind, asked, footing, kinds, lambda: [answers.who_has(mind, n)])
        case cnl.AskFindings():
            knows = any(map(mind.beliefs.knows_of, mind.picture.resting))
            footing = Footing.ABLE if knows else Footing.BUSY
            _add(mind, asked, footing, cnl.Belief | cnl.Status, lambda: answers.findings(member))
        case cnl.AskRemaining():
            answer_once(mind, asked, Footing.ABLE, cnl.Remaining, lambda: answers.left(member))
        case cnl.AskWhy():
            footing = _footing_on(mind, number) if number else footing_by_words(mind, asked)
            answer_once(mind, asked, footing, cnl.Explain, lambda: answers.why(member, number))
        case cnl.AskCertainty():
            footing = _footing_on(mind, number) if number else footing_by_words(mind, asked)
            topic = number or answers.topic(member, asked)
            answer_once(mind, asked, footing, cnl.Certainty, lambda: answers.certainty(mind, topic))
        case cnl.AskWork():
            mind.teammates.mates[asker].unreliable_until = NEVER
            leads = mind.robot in mind.scenario.with_role("leader")[:1]
            footing = Footing.CONCERNED if leads else Footing.ABLE
            answer_once(
                mind,
                asked,
                footing,
                _ADVICE,
                lambda: answers.work_for(mind, asker, member.suspects()),
            )


def _footing_on(mind: Mind, number: int) -> Footing:
    if mind.picture.me.carrying == number:
        return Footing.CONCERNED
    knows = mind.beliefs.knows_of(number) or number in mind.picture.collected
    return Footing.ABLE if knows else Footing.BUSY


def _add(mind: Mind, asked: Remark, footing: Footing, kinds: Kinds, words: Words) -> None:
    """Answer; or, if another has, say only what it left out."""

    def reply(heard: list[cnl.Message]) -> None:
        ours = words()
        if given := _answers_to(asked, heard, kinds):
            covered = {_subject(each) for each in heard}
            is_settled = any(isinstance(each, cnl.Collected) for each in given)
            ours = [m for m in ours if _subject(m) not in covered and _is_news(m, asked)]
            ours = [] if is_settled else ours
        mind.tell(asked.speaker, *ours)

    mind.turns.take(asked, footing, reply)


def _is_news(message: cnl.Message, asked: Remark) -> bool:
    if isinstance(asked.message, cnl.AskFindings):
        return isinstance(message, cnl.Belief) and message.percent >= 50
    return isinstance(message, cnl.ObjectIn | cnl.Weight | cnl.Belief | cnl.Collected)


def _subject(message: cnl.Message) -> tuple[str, int | None]:
    return message.kind, getattr(message, "object", None)


def _answers_to(asked: Remark, heard: list[cnl.Message], kinds: Kinds) -> list[cnl.Message]:
    number = getattr(asked.message, "object", None)
    return [
        each
        for each in heard
        if each.to
        and isinstance(each, kinds)
        and (number is None or getattr(each, "object", None) in (None, number))
    ]
