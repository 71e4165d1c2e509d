"""A strategy on the shared skills. Answering, helping, obeying and giving way come with `Member`.

teamcollab run --team examples/lightest_first.py:LightestFirst
"""

from teamcollab import cnl
from teamcollab.controllers.skills import Job, Member, survey, unread


class LightestFirst(Member):
    """Senses every room itself, then collects the suspects from the lightest up."""

    def next_job(self) -> Job:
        # Under a limited view, a room with lookouts left may hold objects not yet seen.
        rooms = [r for r in self.picture.rooms if unread(self.mind, r) or self.picture.lookouts(r)]
        if rooms:
            room = min(rooms, key=lambda each: self.picture.distance_to(self.picture.centre(each)))
            return Job(survey(self.mind, room), cnl.Status("sensing", room=room), "unsensed")
        if suspects := self.suspects():
            return self.collecting(min(suspects, key=self.mind.weight))
        return self.finishing()
