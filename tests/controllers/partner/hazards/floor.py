"""A small hazards game in which the test plays A, and `partner` the others."""

from teamcollab import cnl
from teamcollab.protocol import Heard, Sense, Sensed
from tests.controllers.table import Table
from tests.controllers.transcripts import Transcript

PLACES = {1: (-7, 7), 2: (7, 7), 3: (7, -7), 4: (-7, -7)}


class Floor(Table):
    """Object n lies in room n. Every sensor reads it rightly, and the radio reaches everywhere."""

    def __init__(self, dangerous=(1,), weights=None, options=None, partners=2, me=None, **settings):
        names = "ABCDE"[: partners + 1]
        objects = {
            number: {
                "position": place,
                "dangerous": number in dangerous,
                "weight": (weights or {}).get(number, 1),
                "verdicts": dict.fromkeys(names, "dangerous" if number in dangerous else "benign"),
            }
            for number, place in PLACES.items()
        }
        usual = {"sensor_accuracy": [0.9, 0.9], "communication_radius": None, "max_speed": 2}
        team = [{"controller": "partner", "options": options or {}}] * partners
        super().__init__(team, me=me, objects=4, scripted_objects=objects, **usual | settings)
        self.transcript = Transcript(self.session)

    def asked(self, kind):
        """What has been put to A."""
        return [message for _, message in self.heard(kind) if message.to == "A"]

    def first(self, kind, seconds=90):
        self.until(lambda: self.asked(kind), seconds)
        return self.asked(kind)[0]

    def when(self, kind):
        events = (event for event in self.session.logs["A"] if isinstance(event, Heard))
        return next(e.tick / 20 for e in events if any(isinstance(m, kind) for m in e.messages))

    def has_sensed(self, number, robots="BC"):
        events = (e for name in robots for e in self.session.logs[name] if isinstance(e, Sensed))
        return any(each.object == number for event in events for each in event.readings)

    def have_voted(self):
        return all(self.session.state(name).me.voted for name in list(self.session.seats)[1:])

    def sense(self, number, report=True):
        self.walk(*PLACES[number])
        self.do(Sense())
        self.wait(0.2)
        if report:
            sensed = [e for e in self.session.logs["A"] if isinstance(e, Sensed)][-1].readings[0]
            self.say(cnl.render(cnl.Reading(number, sensed.verdict, 90, None, sensed.weight)))
