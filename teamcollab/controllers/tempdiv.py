"""Temporary leadership with divisional roles."""

from pydantic import Field

from teamcollab import cnl
from teamcollab.controllers.skills import Job, Member, errands
from teamcollab.controllers.skills.limits import require_open_hazards
from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import Whole


class TempDiv(Member):
    """Everyone roams, senses and collects. Whoever finds a heavy object leads its squad."""

    class Options(Member.Options):
        readings: Whole = Field(default=2, ge=1, le=26)
        """How many robots' readings of an object are enough."""

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        require_open_hazards(scenario)

    def next_job(self) -> Job:
        return self.collect_nearest() or self.survey_next_room() or self.finishing()

    def collect_nearest(self) -> Job | None:
        picture = self.picture
        if suspects := self.suspects():
            return self.collecting(
                min(suspects, key=lambda n: picture.distance_to(picture.resting[n]))
            )
        return None

    def lacks_readings(self, number: int) -> bool:
        enough: int = self.options.readings
        return len(self.mind.beliefs.readings(number)) < enough

    def rooms_to_survey(self) -> list[int]:
        mind = self.mind
        wanted = {
            mind.picture.room_of[number]
            for number in mind.picture.resting
            if number not in mind.sensed
            and number not in mind.failures
            and self.lacks_readings(number)
        }
        return [
            room for room in mind.picture.rooms if room in wanted or mind.picture.lookouts(room)
        ]

    def survey_next_room(self) -> Job | None:
        """Survey the room that fewest have been to, going round from a room of one's own."""
        mind, picture = self.mind, self.picture
        rooms = self.rooms_to_survey()
        if not rooms:
            return None
        current = self.scenario.map.room_at(*picture.here)
        first = (current or self.first_room()) - 1

        def preference(room: int) -> tuple[bool, bool, bool, int]:
            is_read = all(map(mind.beliefs.knows_of, picture.objects_in(room)))
            is_taken = any(mate.room == room for mate in mind.teammates.mates.values())
            turn = (room - 1 - first) % len(picture.rooms)
            return mind.teammates.is_ceded(room), room != current, is_read or is_taken, turn

        room = min(rooms, key=preference)
        status = cnl.Status("sensing", room=room)
        mind.say(status)
        return Job(errands.survey(mind, room, self.lacks_readings), status, "unsensed")

    def first_room(self) -> int:
        rooms = len(self.picture.rooms)
        return self.index * max(rooms // self.scenario.robots, 1) % rooms + 1
