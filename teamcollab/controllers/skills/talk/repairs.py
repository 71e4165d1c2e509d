"""Putting talk right: saying a thing again, and being told of a mistake."""

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk import answers, orders
from teamcollab.controllers.skills.talk.questions import answer_once, footing_by_words
from teamcollab.controllers.skills.talk.worker import Worker


def say_again(member: Worker, asked: Remark) -> None:
    mind = member.mind
    last = [each.message for each in mind.recent.last_words(mind.robot, asked.speaker, asked.tick)]
    footing = footing_by_words(mind, asked)
    answer_once(mind, asked, footing, object, lambda: last or [member.current.status])


def own_up(member: Worker, told: Remark) -> None:
    """Apologise, and think again about the object in question."""
    mind, named = member.mind, getattr(told.message, "object", None)
    number = named or answers.topic(member, told)
    footing = footing_by_words(mind, told)
    if named:
        is_ours = mind.picture.carrier(named) == mind.robot
        has_read = named in mind.sensed
        footing = Footing.CONCERNED if is_ours else Footing.ABLE if has_read else Footing.BUSY

    def words() -> list[cnl.Message]:
        is_open = number in mind.picture.resting or number == mind.picture.me.carrying
        return [
            cnl.Sorry(),
            *(_reconsider(member, number, told.speaker) if number and is_open else ()),
        ]

    answer_once(mind, told, footing, cnl.Sorry, words)


def drop_if_cleared(member: Worker, number: int) -> None:
    """Stop fetching, of our own accord, an object that no longer seems dangerous."""
    mind = member.mind
    is_ours = number in (mind.fetching, mind.picture.me.carrying)
    if is_ours and member.order is None and not member.is_suspect(number):
        mind.abandon(number)


def _reconsider(member: Worker, number: int, critic: str) -> list[cnl.Message]:
    """A sensor reads an object the same way each time, so only a first reading is worth a walk."""
    mind = member.mind
    if mind.beliefs.knows_of(number) and critic not in mind.beliefs.claims(number):
        other: cnl.Verdict = "benign" if member.is_suspect(number) else "dangerous"
        mind.beliefs.add_claim(critic, cnl.Claim(number, other))
        drop_if_cleared(member, number)
    is_free = not (member.order or member.helping.escort or mind.picture.me.carrying)
    if number not in mind.sensed and is_free:
        mind.disband()
        member.order, member.job = (
            orders.job_for(mind, cnl.SenseObject(number), critic, "asked"),
            None,
        )
        return [member.order.status]
    return [mind.belief(number)] if mind.beliefs.knows_of(number) else []
