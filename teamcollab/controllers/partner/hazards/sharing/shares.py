"""A share of the work, and the words that give it, claim it or ask after it."""

from typing import Literal, NamedTuple

from teamcollab import cnl


class Share(NamedTuple):
    kind: Literal["room", "reading", "load"]
    number: int
    """The room's or the object's."""

    @property
    def subject(self) -> tuple[int | None, int | None]:
        """The room and the object, as a message takes them."""
        return (self.number, None) if self.kind == "room" else (None, self.number)

    def request(self, name: str, *, is_order: bool) -> cnl.Message:
        if self.kind == "room":
            return cnl.SenseRoom(self.number, to=name)
        if self.kind == "load":
            return cnl.Collect(self.number, to=name)
        return (cnl.SenseObject if is_order else cnl.AskReading)(self.number, to=name)


def given_by(message: cnl.Message) -> Share | None:
    match message:
        case cnl.SenseRoom():
            return Share("room", message.room)
        case cnl.AskReading() | cnl.SenseObject():
            return Share("reading", message.object)
        case cnl.Collect():
            return Share("load", message.object)
    return None


def claimed_by(message: cnl.Message) -> Share | None:
    match message:
        case cnl.Status(activity="sensing", room=int(room)):
            return Share("room", room)
        case cnl.Status(activity="sensing", object=int(number)):
            return Share("reading", number)
        case (
            cnl.Status(activity="collecting", object=int(number)) | cnl.NeedHelp(object=int(number))
        ):
            return Share("load", number)
    return None
