"""Who is at work on what. A recording has each job's end, and the action that began it."""

from teamcollab.protocol import Refused, Work, Worked
from teamcollab.recording.records import ActionRecord, EventRecord, Record


class Jobs:
    def __init__(self) -> None:
        self.began: int | None = None
        """When the job that ended last had begun."""
        self._since: dict[tuple[str, int], int] = {}
        self._asked: dict[str, tuple[int, int]] = {}

    def of(self, robot: str) -> int | None:
        return next((thing for doer, thing in self._since if doer == robot), None)

    def take(self, record: Record) -> None:
        match record:
            case ActionRecord(action=Work(object=thing), robot=robot):
                self._asked[robot] = thing, record.tick
                self._since.setdefault((robot, thing), record.tick)
            case EventRecord(event=Refused(action="work", object=int(thing)), to=[robot]):
                if self._since.get((robot, thing)) == record.tick:
                    del self._since[robot, thing]
            case EventRecord(event=Worked(robot=robot, object=thing) as worked):
                self.began = self._since.pop((robot, thing), None)
                for helper in worked.helpers if worked.done else ():
                    self._since.pop((helper, thing), None)
                # It gave one job on this thing up for another.
                is_switch = self._asked.get(robot) == (thing, record.tick) and not worked.done
                if is_switch and self.began != record.tick:
                    self._since[robot, thing] = record.tick
