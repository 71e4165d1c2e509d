"""Telling the witness something that the partner knows to be wrong."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.blunder import Blunder
from teamcollab.controllers.partner.conduct.scripted.stage import Stage, Steering
from teamcollab.controllers.partner.script import Mistake
from teamcollab.protocol import Event, Heard, Revealed, Said, Sense

_CHOOSY_S = 8
"""How long it holds out for an object of which the witness has heard nothing."""
_BEFORE_SENSING_S = 20
_LONGEST_EXTRA_S = 45
_LOOKING_S = 2


class FalseReport(Blunder):
    sort = "false_report"
    admission = cnl.Correction
    usual_wait_s = 15

    def __init__(self, stage: Stage, options: Mistake) -> None:
        super().__init__(stage, options)
        self._talked_of: set[int | None] = set()
        self._report: cnl.Claim | cnl.Found | None = None
        self._entered_at: int | None = None

    def see(self, event: Event) -> None:
        if isinstance(event, Said | Heard):
            self._talked_of.update(getattr(each, "object", None) for each in event.messages)
        super().see(event)

    def choose(self, due_s: float) -> int | None:
        stage, named = self.stage, self.options.object
        if named:
            is_worth_a_walk = due_s > _BEFORE_SENSING_S and stage.player.has_to_sense(named)
            is_ready = named in stage.known.resting and (is_worth_a_walk or self._falsehood(named))
            return named if is_ready and self.suits(named) else None
        ease = {n: stage.player.ease_of_lying(n) for n in stage.known.resting if self.suits(n)}
        numbers = [n for n in ease if ease[n] > 0 and self._falsehood(n)]
        if due_s < _CHOOSY_S:
            numbers = [n for n in numbers if n not in self._talked_of and ease[n] >= 1]
        return max(numbers, key=lambda n: (ease[n], n not in self._talked_of), default=None)

    def make(self, number: int) -> Steering:
        stage, place = self.stage, self.stage.known.resting.get(number)
        if place and self._falsehood(number):
            return stage.tell(lambda: self._falsehood(number), stage.since(self.begun_at))
        if not (place and stage.player.has_to_sense(number)):
            self.void(stage.state.tick)
        elif stage.is_free:
            is_near = dist(stage.here, place) < stage.rules.sensing_radius
            return [*stage.walker.go(stage.state, place), *([Sense()] if is_near else [])]
        return None

    def judge(self, event: Event, number: int) -> None:
        if self.made_at is None:
            report = self.told(event, cnl.Claim) or self.told(event, cnl.Found)
            if report and report.to:
                self._report = report
                self.made(event.tick, getattr(report, "room", None))
        elif isinstance(event, Revealed) and event.object == number:
            was_right = isinstance(self._report, cnl.Claim) and event.dangerous == (
                self._report.verdict == "dangerous"
            )
            if was_right:
                self.void(event.tick)
            self.is_challenged = not was_right

    def is_ripe(self, number: int, waited_s: float) -> bool:
        """Sooner once the witness has looked for itself, and later while it acts on the report."""
        stage, place = self.stage, self.stage.walker.sees
        room = getattr(self._report, "room", None)
        if room and place and stage.rules.map.room_at(*place) == room:
            self._entered_at = self._entered_at or stage.state.tick
        if self._entered_at and stage.since(self._entered_at) > _LOOKING_S:
            return True
        is_misled = not room and any(
            view.name == stage.witness and view.carrying == number for view in stage.state.robots
        )
        return super().is_ripe(number, waited_s - _LONGEST_EXTRA_S * is_misled)

    def admit(self, number: int) -> Line:
        return cnl.Correction(number, to=self.stage.witness), *self.stage.player.truth(number)

    def _falsehood(self, number: int) -> Line:
        stage = self.stage
        near = stage.walker.last_seen or stage.here
        return tuple(stage.player.falsehood(number, stage.witness, near))
